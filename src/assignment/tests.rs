use super::opps::Opps;
use super::search::Search;
use crate::game::Position;
use crate::game::board_file::FileForm;
use crate::suite::script::Entry;
use crate::suite::{Handout, Snapshot, Source};

fn sample(handout: &dyn Handout) -> Snapshot {
    let position: Position = "X--/-O-/--X O".parse().unwrap();
    Snapshot {
        rules: Some(r#"{"game":{"run":3}}"#.to_owned()),
        script: vec![Entry::Typed("k".into())],
        file: FileForm::Labelled,
        turns: vec![(position.clone(), handout.facts(&position))],
        transcript: vec![(None, vec!["  a".into(), String::new()]), (Some("1 2\n".into()), vec!["> b".into()])],
    }
}

#[test]
fn a_snapshot_reads_back_as_it_was_written() {
    for handout in [&Opps::default() as &dyn Handout, &Search::unchanged(true), &Search::unchanged(false)] {
        assert_eq!(Snapshot::parse(&sample(handout).to_string(), handout), Ok(sample(handout)));
    }
}

#[test]
fn a_snapshot_that_lacks_any_fact_is_refused() {
    for (handout, key) in [
        (&Opps::default() as &dyn Handout, "move"),
        (&Opps::default(), "offensive"),
        (&Search::unchanged(true), "value"),
    ] {
        let text = sample(handout).to_string();
        let damaged: Vec<_> = text.lines().filter(|line| !line.starts_with(key)).collect();
        assert!(Snapshot::parse(&damaged.join("\n"), handout).is_err(), "{key}");
    }
    assert!(Snapshot::parse("", &Opps::default()).is_err());
}

#[test]
fn a_suite_must_set_a_known_assignment_and_parts_that_it_judges() {
    let refusal = |rules: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("suite.yaml"), format!("version: 1\n{rules}")).unwrap();
        super::read_rules(&Source::Folder { cases: folder.path().into(), snapshots: folder.path().into() })
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("parts: [{id: build, points: 0}]\nassignment: chess").contains("3: assignment: expected opps"));
    assert!(
        refusal("assignment: classic\nparts: [{id: build, points: 0}, {id: tree, points: 1}]")
            .contains("add `manual: true` to `tree`")
    );
}
