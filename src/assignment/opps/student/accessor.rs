//! A board that no field shows as a grid, such as a map or a set of bits. It is read through a method of the student's
//! that gives one square, and written through `updateTTT`.

use super::members::{Method, Subject};
use super::update::UpdateForm;
use crate::game::{Board, Mark};

const MOST_GETTERS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Accessor {
    pub getter: Method,
    getter_form: UpdateForm,
    pub update_form: UpdateForm,
    /// The paths of the fields that `updateTTT` changes. Putting them back empties the board, and leaves `memory` alone.
    pub fields: Vec<String>,
}

impl Accessor {
    pub fn candidates(subject: &Subject) -> Vec<Self> {
        let getters = subject.methods.iter().filter(|method| method.parameters == "int,int" && method.name != "new");
        let under_each_form = |getter: &Method| {
            let getter = getter.clone();
            UpdateForm::of_a_square().map(move |getter_form| Self {
                getter: getter.clone(),
                getter_form,
                update_form: UpdateForm::default(),
                fields: Vec::new(),
            })
        };
        getters.take(MOST_GETTERS).flat_map(under_each_form).collect()
    }

    pub fn writing(self, update_form: UpdateForm, fields: Vec<String>) -> Self {
        Self { update_form, fields, ..self }
    }

    /// The arguments of one call of the getter for each square, row after row.
    pub fn arguments(&self, size: usize) -> Vec<String> {
        let of_square = |square| self.getter_form.arguments(&self.getter, square, Mark::X, "");
        Board::empty(size).squares().flat_map(of_square).collect()
    }
}
