//! The fields and methods of a student's classes, as reflection lists them.

use serde::Deserialize;

use crate::drive::java::{Classes, CompiledClass, Jvm};
use crate::drive::{Fault, caught};

const MOST_SUBJECTS: usize = 4;
const SIGNS_OF_A_SOLUTION: [&str; 3] = ["makeMove", "assessDefensiveOpps", "convertTTTArrayToString"];

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As the adapter takes it: a class, then fields, separated by `#`.
    pub path: String,
    pub name: String,
    pub type_name: String,
    pub is_static: bool,
    pub is_final: bool,
    /// The constants of its type or of its cells' type, if that is an enum.
    pub constants: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub class: String,
    /// `new` for a constructor.
    pub name: String,
    /// Types, separated by commas.
    pub parameters: String,
}

impl Field {
    /// How many arrays or lists deep its cells lie, and their type.
    pub fn nesting(&self) -> (usize, &str) {
        nesting(&self.type_name)
    }
}

fn nesting(type_name: &str) -> (usize, &str) {
    let in_list = type_name.split_once("List<").and_then(|(_, inner)| inner.strip_suffix('>'));
    match type_name.strip_suffix("[]").or(in_list).map(nesting) {
        Some((depth, cell)) => (depth + 1, cell),
        None => (0, type_name.trim_start_matches("java.lang.")),
    }
}

impl Method {
    pub fn request<'a>(&'a self, arguments: &'a [String]) -> Vec<&'a str> {
        ["call", &self.class, &self.name, &self.parameters]
            .into_iter()
            .chain(arguments.iter().map(String::as_str))
            .collect()
    }

    pub fn parameter_types(&self) -> Vec<&str> {
        self.parameters.split(',').filter(|name| !name.is_empty()).collect()
    }
}

/// A class that has the handout's methods, and all that it can reach. Its own and inherited members come first.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Which set of the submission's classes it is in.
    pub unit: usize,
    pub class: String,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The `main` methods that mention it, then the others.
    pub mains: Vec<Method>,
}

/// As the adapter lists it.
#[derive(Deserialize, PartialEq)]
struct Member {
    kind: MemberKind,
    name: String,
    /// The class that declares it.
    owner: String,
    type_name: String,
    is_static: bool,
    is_final: bool,
    parameters: String,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum MemberKind {
    Field,
    Constant,
    Method,
}

/// The classes of one unit, each with its own and its inherited members.
struct Listing<'a>(Vec<(&'a CompiledClass, Vec<Member>)>);

impl<'a> Listing<'a> {
    fn of(jvm: &Jvm, unit: usize, classes: &'a [CompiledClass]) -> Result<Self, Fault> {
        jvm.fresh(unit, None, "a list of the members", None)?;
        let inspect = |class: &'a CompiledClass| {
            let reply = caught(jvm.ask(&["inspect", &class.name], ""))?.ok();
            Ok((class, reply.and_then(|reply| serde_json::from_value(reply.value).ok()).unwrap_or_default()))
        };
        classes.iter().map(inspect).collect::<Result<_, Fault>>().map(Self)
    }

    fn members_of(&self, name: &str) -> &[Member] {
        self.0.iter().find(|(class, _)| class.name == name).map_or(&[], |(_, members)| members)
    }

    /// A class that merely inherits the handout's methods, as a test class may, is no second solution.
    fn solutions(&self) -> impl Iterator<Item = &str> {
        let is_the_handouts = |name: &str| SIGNS_OF_A_SOLUTION.iter().any(|sign| sign.eq_ignore_ascii_case(name));
        let declares_one = move |class: &&str| {
            self.members_of(class).iter().any(|member| member.owner == *class && is_the_handouts(&member.name))
        };
        self.0.iter().map(|(class, _)| class.name.as_str()).filter(declares_one)
    }

    fn field(&self, holder: &str, member: &Member) -> Field {
        let of_its_type = self.members_of(nesting(&member.type_name).1).iter();
        Field {
            path: format!("{holder}#{}", member.name),
            name: member.name.clone(),
            type_name: member.type_name.clone(),
            is_static: member.is_static,
            is_final: member.is_final,
            constants: of_its_type
                .filter(|inner| inner.kind == MemberKind::Constant)
                .map(|inner| inner.name.clone())
                .collect(),
        }
    }

    /// A field, then the fields of the student's own object that it holds.
    fn with_inner_fields(&self, outer: Field) -> Vec<Field> {
        let is_held =
            |inner: &&Member| inner.kind == MemberKind::Field && !inner.is_static && outer.constants.is_empty();
        let held = self.members_of(&outer.type_name).iter().filter(is_held);
        [outer.clone()]
            .into_iter()
            .chain(held.map(|inner| Field { is_static: outer.is_static, ..self.field(&outer.path, inner) }))
            .collect()
    }

    fn subject(&self, unit: usize, class: &str) -> Subject {
        let own = self.members_of(class);
        let declared =
            self.0.iter().flat_map(|(other, members)| members.iter().filter(|member| member.owner == other.name));
        let elsewhere = declared.filter(|member| member.is_static && !own.contains(member));
        let mut subject = Subject { unit, class: class.to_owned(), fields: vec![], methods: vec![], mains: vec![] };
        for member in own.iter().chain(elsewhere) {
            match member.kind {
                MemberKind::Field => {
                    let holder = if member.is_static { &member.owner } else { class };
                    subject.fields.extend(self.with_inner_fields(self.field(holder, member)));
                }
                MemberKind::Method => subject.add_method(member, own.contains(member)),
                MemberKind::Constant => {}
            }
        }
        self.keep_related_mains(&mut subject);
        subject
    }

    fn keep_related_mains(&self, subject: &mut Subject) {
        let mentions = |main: &Method| {
            self.0.iter().any(|(class, _)| class.name == main.class && class.mentions.contains(&subject.class))
        };
        subject.mains.sort_by_key(|main| (!mentions(main), !main.class.contains("Test")));
        let unrelated = subject.mains.iter().position(|main| !mentions(main)).filter(|&first| first > 0);
        subject.mains.truncate(unrelated.unwrap_or(2));
    }
}

impl Subject {
    pub fn find(jvm: &Jvm, classes: &Classes) -> Result<Vec<Self>, Fault> {
        let mut subjects = Vec::new();
        for (unit, classes) in classes.units.iter().enumerate() {
            let listing = Listing::of(jvm, unit, classes)?;
            subjects.extend(listing.solutions().map(|class| listing.subject(unit, class)));
        }
        subjects.sort_by_key(|subject| {
            (subject.method("makeMove").is_none(), !subject.class.contains("Intelligent"), subject.class.len())
        });
        subjects.truncate(MOST_SUBJECTS);
        Ok(subjects)
    }

    fn add_method(&mut self, member: &Member, is_own: bool) {
        let class = if is_own && member.name != "main" { &self.class } else { &member.owner };
        let method = Method { class: class.clone(), name: member.name.clone(), parameters: member.parameters.clone() };
        let is_main = member.name == "main" && ["java.lang.String[]", ""].contains(&member.parameters.as_str());
        let list = if is_main { &mut self.mains } else { &mut self.methods };
        if !list.contains(&method) {
            list.push(method);
        }
    }

    /// The method of that name with the fewest parameters, in any letter case.
    pub fn method(&self, name: &str) -> Option<&Method> {
        let named = self.methods.iter().filter(|method| method.name.eq_ignore_ascii_case(name));
        named.min_by_key(|method| (method.class != self.class, method.parameter_types().len()))
    }

    /// Like [`Self::method`], where another solution's method will not do.
    pub fn own_method(&self, name: &str) -> Option<&Method> {
        self.method(name).filter(|method| method.class == self.class)
    }

    pub fn memory(&self) -> Option<&Field> {
        let is_list = |field: &&Field| field.type_name.starts_with("java.util.") && field.type_name.contains("List");
        let lists = || self.fields.iter().filter(is_list);
        lists()
            .find(|field| field.name.eq_ignore_ascii_case("memory"))
            .or_else(|| lists().find(|field| field.name.to_lowercase().contains("mem")))
    }

    /// Whether this class attempts Part III.
    pub fn has_part_three(&self) -> bool {
        self.own_method("convertTTTArrayToString").is_some()
            || self.memory().is_some_and(|field| field.path.starts_with(&format!("{}#", self.class)))
    }
}
