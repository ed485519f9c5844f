//! The evidence rule, which `docs/grading.md` states in words. A judge says what it found and what it had to assume, and
//! only [`resolve`] decides whether that stands.

use std::cmp::{Ordering, Reverse};

use super::check::{Check, Verdict};
use super::code::Code;
use super::finding::Finding;

/// One way of understanding what a program did.
#[derive(Clone, Debug)]
pub struct Reading<About = ()> {
    /// The checks as they come out if this reading is the true one.
    pub found: Vec<Check>,
    pub support: Support,
    /// What it takes for granted, and nothing has borne out.
    pub open: Vec<Assumption>,
    /// Whatever the judge wants to know of the reading that prevails.
    pub about: About,
}

/// How much of the output a reading explains.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    /// How many pieces of the output it gives a place to, such as nodes or arrays.
    pub placed: usize,
    /// How fully it accounts for those pieces, on the judge's own scale.
    pub fit: usize,
    /// How many of them do not follow from the rest. This only chooses whose evidence is shown.
    pub misfits: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub code: Code,
    /// What may be untrue, and the setting that would close the question if there is one.
    pub doubt: String,
    /// Whether it stands in for the very fact that a pass needs. Any other assumption holds back only a failure, since
    /// no misreading makes a right answer.
    is_unseen_fact: bool,
}

impl Assumption {
    pub fn new(code: Code, doubt: impl Into<String>) -> Self {
        Self { code, doubt: doubt.into(), is_unseen_fact: false }
    }

    pub fn unseen(code: Code, doubt: impl Into<String>) -> Self {
        Self { is_unseen_fact: true, ..Self::new(code, doubt) }
    }

    pub fn finding(&self) -> Finding {
        Finding::new(self.code.clone(), crate::text::plain(&self.doubt))
    }
}

impl Reading {
    pub fn of(found: impl IntoIterator<Item = Check>) -> Self {
        Self { found: found.into_iter().collect(), support: Support::default(), open: Vec::new(), about: () }
    }
}

impl<About> Reading<About> {
    pub fn assuming(mut self, open: impl IntoIterator<Item = Assumption>) -> Self {
        self.open.extend(open);
        self
    }

    /// The checks that stand, where this is the only reading.
    pub fn settled(self) -> Vec<Check> {
        resolve(vec![self]).map(|reading| reading.found).unwrap_or_default()
    }

    pub fn fails(&self) -> bool {
        self.found.iter().any(Check::costs_points)
    }

    /// Whether it could make nothing of the output, and so has no say.
    fn abstains(&self) -> bool {
        !self.found.is_empty() && self.found.iter().all(|check| check.verdict == Verdict::Review)
    }

    /// The assumption that keeps what it found from standing.
    fn obstacle(&self) -> Option<&Assumption> {
        self.open.iter().find(|assumption| self.fails() || assumption.is_unseen_fact)
    }

    /// Hands what rests on the assumption to a person, with the evidence.
    fn held_back(mut self, assumption: &Assumption) -> Self {
        let rests_on_it = |check: &&mut Check| check.costs_points() || assumption.is_unseen_fact && check.passed();
        for (index, check) in self.found.iter_mut().filter(rests_on_it).enumerate() {
            (check.verdict, check.credit) = (Verdict::Review, None);
            for finding in check.findings.iter_mut().filter(|finding| !finding.code.is_note()) {
                finding.message.insert_str(0, "As it was read: ");
            }
            check.findings.splice(0..0, (index == 0).then(|| assumption.finding()));
        }
        self
    }
}

/// The readings that explain the most, whatever they lead to. One that leaves out half of what another places is
/// dropped however well it fits the rest; of the others, those that fit best are kept.
pub fn most_explaining<T>(mut readings: Vec<T>, support: impl Fn(&T) -> Support) -> Vec<T> {
    let most = readings.iter().map(|reading| support(reading).placed).max().unwrap_or(0);
    readings.retain(|reading| most == 0 || support(reading).placed * 2 > most);
    let best = readings.iter().map(|reading| support(reading).fit).max();
    readings.retain(|reading| Some(support(reading).fit) == best);
    readings
}

/// Settles rival readings of one thing, and gives the one whose evidence is shown. Their order does not matter.
pub fn resolve<About>(readings: Vec<Reading<About>>) -> Option<Reading<About>> {
    let kept = most_explaining(readings, |reading| reading.support);
    let speaking = || kept.iter().filter(|reading| !reading.abstains());
    let disagree = speaking().any(Reading::fails) && !speaking().all(Reading::fails);
    let plainest = |reading: &Reading<About>| {
        let Support { placed, misfits, .. } = reading.support;
        (reading.abstains(), !reading.fails(), reading.obstacle().is_some(), Reverse(placed), misfits)
    };
    let words = |reading: &Reading<About>| format!("{:?}{:?}", reading.found, reading.open);
    // Many readings say the same, and comparing them is far cheaper than writing them out.
    let by_words = |a: &Reading<About>, b: &Reading<About>| match a.found == b.found && a.open == b.open {
        true => Ordering::Equal,
        false => words(a).cmp(&words(b)),
    };
    let shown = kept.into_iter().min_by(|a, b| plainest(a).cmp(&plainest(b)).then_with(|| by_words(a, b)))?;
    let rivalry =
        || Assumption::new(Code::ReadingsDisagree, "The output can be read two ways, and one of them is right.");
    Some(match shown.obstacle().cloned().or_else(|| disagree.then(rivalry)) {
        Some(assumption) => shown.held_back(&assumption),
        None => shown,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn reading(verdict: Verdict, placed: usize, fit: usize) -> Reading {
        let found = Check::new("play", verdict, Finding::new(Code::WrongMove, format!("{placed}")));
        Reading { support: Support { placed, fit, misfits: 0 }, ..Reading::of([found]) }
    }

    fn guess() -> Option<Assumption> {
        Some(Assumption::new(Code::OpeningGuessed, "A guess."))
    }

    fn outcome(readings: Vec<Reading>) -> (Verdict, Code) {
        let check = resolve(readings).unwrap().found.remove(0);
        (check.verdict, check.findings[0].code.clone())
    }

    #[test]
    fn a_reading_that_leaves_out_half_cannot_win_by_being_kind() {
        assert_eq!(outcome(vec![reading(Verdict::Pass, 10, 9), reading(Verdict::Fail, 20, 1)]).0, Verdict::Fail);
        assert_eq!(outcome(vec![reading(Verdict::Pass, 19, 9), reading(Verdict::Fail, 20, 1)]).0, Verdict::Pass);
    }

    #[test]
    fn a_pass_needs_the_fact_and_no_more() {
        let unseen = Some(Assumption::unseen(Code::MoveNotSeen, "Not seen."));
        assert_eq!(outcome(vec![reading(Verdict::Pass, 1, 1).assuming(unseen)]), (Verdict::Review, Code::MoveNotSeen));
        assert_eq!(outcome(vec![reading(Verdict::Pass, 1, 1).assuming(guess())]).0, Verdict::Pass);
    }

    #[test]
    fn a_failure_needs_a_reading_that_is_borne_out() {
        let (sure, unsure) = (reading(Verdict::Fail, 5, 1), reading(Verdict::Fail, 6, 1).assuming(guess()));
        assert_eq!(outcome(vec![unsure.clone()]), (Verdict::Review, Code::OpeningGuessed));
        assert_eq!(
            outcome(vec![unsure, sure.clone(), reading(Verdict::Review, 6, 1)]),
            (Verdict::Fail, Code::WrongMove)
        );
    }

    #[test]
    fn readings_that_disagree_go_to_a_person_with_the_open_assumption() {
        let (right, wrong) = (reading(Verdict::Pass, 5, 1), reading(Verdict::Fail, 5, 1));
        assert_eq!(outcome(vec![right.clone(), wrong.clone()]), (Verdict::Review, Code::ReadingsDisagree));
        assert_eq!(outcome(vec![right, wrong.assuming(guess())]), (Verdict::Review, Code::OpeningGuessed));
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]
        #[test]
        fn the_order_of_readings_does_not_matter(drawn in prop::collection::vec((0..3usize, 0..6usize, 0..2usize, any::<bool>()), 1..6)) {
            let make = |&(verdict, placed, fit, guesses): &(usize, usize, usize, bool)| {
                reading([Verdict::Pass, Verdict::Fail, Verdict::Review][verdict], placed, fit).assuming(guess().filter(|_| guesses))
            };
            let forwards = resolve(drawn.iter().map(make).collect()).unwrap().found;
            prop_assert_eq!(forwards, resolve(drawn.iter().rev().map(make).collect()).unwrap().found);
        }
    }
}
