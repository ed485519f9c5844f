//! Feeds any bytes to each of our own parsers. None may panic, and what one reads must read back the same.

use crate::assignment::opps::Opps;
use crate::assignment::search::Search;
use crate::assignment::search::tree::TreeJudge;
use crate::game::board_file::{self, FileForm};
use crate::game::{Position, Shape};
use crate::record::{Exchange, Output};
use crate::suite::{Handout, Rules, Snapshot, script};
use crate::text::Moment;
use crate::text::sheet::Sheet;
use crate::transcript::boards::{self, Page};
use crate::transcript::{arrays, prompts};
use crate::{submission, text};

/// The first byte chooses the parser.
pub fn parse(data: &[u8]) {
    let Some((&choice, rest)) = data.split_first() else { return };
    let source = text::decode(rest).0;
    match choice % 16 {
        0 => board_file::parse(&source).into_iter().for_each(|position| {
            assert_eq!(board_file::parse(&board_file::write(&position, FileForm::Bare)), Ok(position));
        }),
        1 => drop(script::parse(&source).map_err(|problem| problem.of_file("x".as_ref()).render())),
        2 => drop(Snapshot::parse(&source, &Opps::default()).map(|snapshot| snapshot.to_string())),
        3 => {
            let page = Page::of(&[Exchange { output: source.into(), ..Exchange::default() }]);
            let drawings = boards::drawings();
            assert!(
                page.plausible(&drawings, Shape::square(3))
                    .flat_map(|drawing| page.boards(drawing, Shape::square(3)))
                    .all(|board| board.size() == 3)
            );
        }
        4 => {
            assert!(prompts::question(&source, false).is_none_or(|question| !question.answers.is_empty()));
            assert!(
                arrays::read(&source, 3).is_none_or(|read| read.defensive.size() == 3 && read.offensive.size() == 3)
            );
        }
        5 => {
            let position: Position = "XOX/XOO/--- X".parse().expect("a valid position");
            let (output, facts) = (Output::from(source), Search::unchanged(true).facts(&position));
            TreeJudge::default().read(&[&output], &position, &facts).expect("text in memory can be read");
        }
        6 => submission::read_lms_name(&source),
        7 => submission::Language::Java.split(&source).code.truncate(0),
        8 => {
            let read =
                |bytes: &[u8]| Sheet::parse("x".as_ref(), bytes, "a name", |row| row.column(&["name"]).is_some());
            let cells = |sheet: &Sheet| Vec::from_iter(sheet.filled().map(|(_, row)| (row.get(0), row.get(1))));
            if let Ok(sheet) = read(rest)
                && let Ok(again) = read(&sheet.to_bytes())
            {
                assert_eq!(cells(&again), cells(&sheet));
            }
        }
        9 => drop(Rules::parse(&source).map_err(|problem| problem.of_file("x".as_ref()).render())),
        10 => drop(Moment::parse(&source).and_then(|moment| moment.in_zone(&jiff::tz::TimeZone::UTC))),
        11 => drop(crate::tape::read(rest)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    /// Each seed of the fuzzer, whose finds are kept among them.
    fn seeds() -> Vec<Vec<u8>> {
        let folder = std::fs::read_dir("fuzz/seeds").unwrap();
        let mut seeds: Vec<Vec<u8>> = folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        seeds.sort();
        seeds
    }

    #[test]
    fn every_seed_is_parsed() {
        assert!(seeds().iter().inspect(|seed| super::parse(seed)).count() >= 8);
    }

    proptest! {
        #![proptest_config(crate::seeded(400))]
        #[test]
        fn no_damage_to_a_seed_makes_a_parser_panic(
            mut data in prop::sample::select(seeds()),
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[XO0-9 \n|{}(),\\[\\]\":é─-]{0,4}"), 1..6),
        ) {
            for (at, removed, inserted) in edits {
                let start = 1 + at.index(data.len());
                data.splice(start..(start + removed).min(data.len()), inserted.bytes());
            }
            super::parse(&data);
        }
    }
}
