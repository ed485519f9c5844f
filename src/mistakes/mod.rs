//! The catalogue of deliberately wrong players. A student whose answers match one is told which, and `audit` tests a
//! suite against them all.

pub mod opps;
pub mod search;

/// A mistake's stable code, and a sentence that a student can act on.
#[derive(Clone, Copy, Debug)]
pub struct Mistake<F> {
    pub flaw: F,
    pub code: &'static str,
    pub advice: &'static str,
}

const fn mistake<F>(flaw: F, code: &'static str, advice: &'static str) -> Mistake<F> {
    Mistake { flaw, code, advice }
}
