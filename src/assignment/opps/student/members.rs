//! The fields and methods of a student's classes, as reflection lists them.

use crate::assignment::opps::names::{Name, Names};

/// The adapter's type for a Python variable that holds nothing yet, or for the items of an empty list.
const UNTYPED: &str = "?";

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

    /// Reflection can set a final field of an object, and not one of a class.
    pub fn can_be_set(&self) -> bool {
        !(self.is_final && self.is_static)
    }

    pub fn is_untyped(&self) -> bool {
        self.nesting().1 == UNTYPED
    }

    /// Whether it is of this type, or may come to be.
    pub fn may_be(&self, type_name: &str) -> bool {
        self.type_name == type_name || self.is_untyped() && self.nesting().0 <= nesting(type_name).0
    }

    fn is_list(&self) -> bool {
        self.type_name.starts_with("List<")
            || self.type_name.starts_with("java.util.") && self.type_name.contains("List")
    }

    pub fn is_named(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.name.to_lowercase().contains(word))
    }
}

pub fn nesting(type_name: &str) -> (usize, &str) {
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
    /// The names that it was written with.
    pub names: Names,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The `main` methods that mention it, then the others.
    pub mains: Vec<Method>,
}

impl Subject {
    /// The method of that name with the fewest parameters, in any letter case.
    pub fn method(&self, name: Name) -> Option<&Method> {
        let named = self.methods.iter().filter(|method| self.names.is(name, &method.name));
        named.min_by_key(|method| (method.class != self.class, method.parameter_types().len()))
    }

    /// Like [`Self::method`], where another solution's method will not do.
    pub fn own_method(&self, name: Name) -> Option<&Method> {
        self.method(name).filter(|method| method.class == self.class)
    }

    /// The field whose one object has this field in it.
    pub fn holder_of(&self, field: &Field) -> Option<&Field> {
        let (path, _) = field.path.rsplit_once('#')?;
        self.fields.iter().find(|holder| holder.path == path && holder.nesting().0 == 0 && holder.can_be_set())
    }

    /// Whether a field's name is a variation on that of the memory.
    pub fn is_like_memory(&self, name: &str) -> bool {
        let stem = if self.names.is_changed(Name::Memory) { self.names.of(Name::Memory) } else { "mem" };
        self.names.folded(name).contains(&self.names.folded(stem))
    }

    pub fn memory(&self) -> Option<&Field> {
        let lists = || self.fields.iter().filter(|field| field.is_list());
        let named = || self.fields.iter().filter(|field| self.names.is(Name::Memory, &field.name));
        (named().find(|field| field.is_list() || field.is_untyped()))
            .or_else(|| lists().find(|field| self.is_like_memory(&field.name)))
    }

    /// Of some things that have names, the one that is named for an array of the handout's.
    pub fn array_among<T>(
        &self,
        array: Name,
        things: impl Iterator<Item = T> + Clone,
        name_of: impl Fn(&T) -> &str,
    ) -> Option<T> {
        let stem = &array.naming().handouts[..3];
        (things.clone().find(|thing| self.names.is(array, name_of(thing))))
            .or_else(|| things.clone().find(|thing| name_of(thing).to_lowercase().contains(stem)))
    }

    /// Whether an array of numbers is named like the handout's.
    pub fn holds_scores(&self, field: &Field) -> bool {
        field.is_named(&["opps", "def", "off", "score"])
            || field.is_named(&["sum"]) && field.nesting().0 == 2
            || [Name::Defensive, Name::Offensive, Name::Sum].into_iter().any(|array| self.names.is(array, &field.name))
    }

    /// Whether it has the name of Part II's class, and nothing of Part III.
    pub fn is_part_two(&self) -> bool {
        self.class.rsplit('.').next().is_some_and(|name| self.names.is(Name::Player, name)) && !self.has_part_three()
    }

    /// Whether this class attempts Part III.
    pub fn has_part_three(&self) -> bool {
        self.own_method(Name::Convert).is_some()
            || self.memory().is_some_and(|field| field.path.starts_with(&format!("{}#", self.class)))
    }
}
