//! Asks the adapter for every class's members, and finds the classes that are solutions.

use serde::Deserialize;

use super::members::{Field, Method, Subject, nesting};
use crate::assignment::opps::names::{Name, NameKind, Names};
use crate::drive::adapter::{Classes, CompiledClass, Inspector};
use crate::drive::{Fault, Trouble, caught};

const MOST_SUBJECTS: usize = 4;
const SIGNS_OF_A_SOLUTION: [Name; 3] = [Name::MakeMove, Name::AssessDefensive, Name::Convert];

pub struct Solutions {
    pub subjects: Vec<Subject>,
    /// The names that it has from the handout, if it was written for that and not for the suite.
    pub stale_names: Vec<Name>,
    /// Why the first class that could not be loaded could not.
    pub trouble: Option<Trouble>,
}

pub fn find_solutions(inspector: &Inspector, classes: &Classes, names: &Names) -> Result<Solutions, Fault> {
    let list = |(unit, classes): (usize, _)| Listing::of(inspector, unit, Vec::as_slice(classes));
    let listings: Vec<Listing> = classes.units.iter().enumerate().map(list).collect::<Result<_, _>>()?;
    let stale_names = stale_names(&listings, names);
    let names = names.reverting(&stale_names);
    let mut subjects = Vec::new();
    for (unit, listing) in listings.iter().enumerate() {
        subjects.extend(listing.solutions(&names).map(|class| listing.subject(unit, class, &names)));
    }
    let player = names.folded(if names.is_changed(Name::Player) { names.of(Name::Player) } else { "Intelligent" });
    subjects.sort_by_key(|subject| {
        (subject.method(Name::MakeMove).is_none(), !names.folded(&subject.class).contains(&player), subject.class.len())
    });
    subjects.truncate(MOST_SUBJECTS);
    Ok(Solutions { subjects, stale_names, trouble: listings.into_iter().find_map(|listing| listing.trouble) })
}

/// Anyone may hit on one of the handout's names, so they count only where they outnumber the suite's.
fn stale_names(listings: &[Listing], names: &Names) -> Vec<Name> {
    let has = |name: Name, names: &Names| listings.iter().any(|listing| listing.declares(name, names));
    let (fresh, lacking): (Vec<Name>, Vec<Name>) = names.telling().into_iter().partition(|&name| has(name, names));
    let former = names.reverting(&lacking);
    let stale: Vec<Name> = lacking.into_iter().filter(|&name| has(name, &former)).collect();
    if stale.len() > fresh.len() { stale } else { Vec::new() }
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
struct Listing<'a> {
    classes: Vec<(&'a CompiledClass, Vec<Member>)>,
    trouble: Option<Trouble>,
}

impl<'a> Listing<'a> {
    fn of(inspector: &Inspector, unit: usize, classes: &'a [CompiledClass]) -> Result<Self, Fault> {
        let begin = || inspector.fresh(unit, None, "a list of the members", None);
        let mut listing = Self { classes: Vec::new(), trouble: None };
        begin()?;
        for class in classes {
            // Loading a Python module runs it, so it may ask for the size, or bring the runtime down.
            let members = match caught(inspector.ask(&["inspect", &class.name], "4"))? {
                Ok(reply) => serde_json::from_value(reply.value).unwrap_or_default(),
                Err(trouble) => {
                    listing.trouble.get_or_insert(trouble);
                    begin().map(|()| Vec::new())?
                }
            };
            listing.classes.push((class, members));
        }
        Ok(listing)
    }

    fn declares(&self, name: Name, names: &Names) -> bool {
        let has_member = |kind: MemberKind| {
            self.classes
                .iter()
                .flat_map(|(_, members)| members)
                .any(|member| member.kind == kind && names.is(name, &member.name))
        };
        match name.naming().kind {
            NameKind::Class => self
                .classes
                .iter()
                .filter_map(|(class, _)| class.name.rsplit(['.', '$']).next())
                .any(|class| names.is(name, class)),
            NameKind::Method => has_member(MemberKind::Method),
            NameKind::Field => has_member(MemberKind::Field),
        }
    }

    fn members_of(&self, name: &str) -> &[Member] {
        self.classes.iter().find(|(class, _)| class.name == name).map_or(&[], |(_, members)| members)
    }

    /// A class that merely inherits the handout's methods, as a test class may, is no second solution.
    fn solutions(&self, names: &Names) -> impl Iterator<Item = &str> {
        let is_the_handouts = |name: &str| SIGNS_OF_A_SOLUTION.iter().any(|&sign| names.is(sign, name));
        let declares_one = move |class: &&str| {
            self.members_of(class).iter().any(|member| member.owner == *class && is_the_handouts(&member.name))
        };
        self.classes.iter().map(|(class, _)| class.name.as_str()).filter(declares_one)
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

    /// A field, then the fields of the student's own objects that it holds. Those of an array of objects are arrays too.
    fn with_inner_fields(&self, outer: Field) -> Vec<Field> {
        let class = outer.type_name.trim_end_matches("[]");
        let brackets = &outer.type_name[class.len()..];
        let is_held = |inner: &&Member| {
            let is_a_cell = !inner.is_final && nesting(&inner.type_name).0 == 0;
            inner.kind == MemberKind::Field && !inner.is_static && (brackets.is_empty() || is_a_cell)
        };
        let held = self.members_of(class).iter().filter(is_held).filter(|_| outer.constants.is_empty());
        let as_field = |inner: &Member| Field {
            name: if brackets.is_empty() { inner.name.clone() } else { format!("{}.{}", outer.name, inner.name) },
            type_name: format!("{}{brackets}", inner.type_name),
            is_static: outer.is_static,
            ..self.field(&outer.path, inner)
        };
        [outer.clone()].into_iter().chain(held.map(as_field)).collect()
    }

    fn subject(&self, unit: usize, class: &str, names: &Names) -> Subject {
        let own = self.members_of(class);
        let declared =
            self.classes.iter().flat_map(|(other, members)| members.iter().filter(|member| member.owner == other.name));
        let elsewhere = declared.filter(|member| member.is_static && !own.contains(member));
        let mut subject = Subject {
            unit,
            class: class.to_owned(),
            names: names.clone(),
            fields: vec![],
            methods: vec![],
            mains: vec![],
        };
        for member in own.iter().chain(elsewhere) {
            match member.kind {
                MemberKind::Field => {
                    let holder = if member.is_static { &member.owner } else { class };
                    subject.fields.extend(self.with_inner_fields(self.field(holder, member)));
                }
                MemberKind::Method => add_method(&mut subject, member, own.contains(member)),
                MemberKind::Constant => {}
            }
        }
        self.keep_related_mains(&mut subject);
        subject
    }

    fn keep_related_mains(&self, subject: &mut Subject) {
        let mentions = |main: &Method| {
            self.classes.iter().any(|(class, _)| class.name == main.class && class.mentions.contains(&subject.class))
        };
        let test = subject.names.folded(if subject.names.is_changed(Name::Test) {
            subject.names.of(Name::Test)
        } else {
            "Test"
        });
        let is_test = |main: &Method| subject.names.folded(&main.class).contains(&test);
        subject.mains.sort_by_key(|main| (!mentions(main), !is_test(main)));
        let unrelated = subject.mains.iter().position(|main| !mentions(main)).filter(|&first| first > 0);
        subject.mains.truncate(unrelated.unwrap_or(2));
    }
}

fn add_method(subject: &mut Subject, member: &Member, is_own: bool) {
    let class = if is_own && member.name != "main" { &subject.class } else { &member.owner };
    let method = Method { class: class.clone(), name: member.name.clone(), parameters: member.parameters.clone() };
    let is_main = member.name == "main" && ["java.lang.String[]", ""].contains(&member.parameters.as_str());
    let list = if is_main { &mut subject.mains } else { &mut subject.methods };
    if !list.contains(&method) {
        list.push(method);
    }
}
