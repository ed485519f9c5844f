use super::*;
use crate::assignment::search::Search;
use crate::evidence::{Code, Credit, Verdict, resolve};
use crate::game::Position;
use crate::suite::Handout;

/// X wins at 6. After 7, O holds the draw at 6; after 8, O wins at 7.
const START: &str = "XOX/XOO/--- X";
const WIN: &str = "XOXXOOX-- value=1\n";
const DRAW: &str = "XOXXOO-X- value=0\nXOXXOOOX- value=0\nXOXXOOOXX value=0\n";
const REST_OF_DRAW: &str = "XOXXOO-XO value=1\nXOXXOOXXO value=1\n";
const LOSS: &str = "XOXXOO--X value=-1\nXOXXOOO-X value=0\nXOXXOOOXX value=0\nXOXXOO-OX value=-1\n";

fn judge(pieces: &[&str], prunes: bool) -> TreeReading {
    let (position, mut judge): (Position, _) = (START.parse().unwrap(), TreeJudge::default());
    judge.prunes = prunes;
    resolve(judge.read(&[&pieces.concat().into()], &position, &Search::unchanged(true).facts(&position)).unwrap())
        .unwrap()
}

fn outcome(pieces: &[&str], prunes: bool) -> (Verdict, Option<Code>, Option<Credit>) {
    let check = judge(pieces, prunes).found.remove(0);
    (check.verdict, check.findings.first().map(|finding| finding.code.clone()), check.credit)
}

#[test]
fn a_whole_tree_is_right_in_any_order() {
    for pieces in [[WIN, DRAW, REST_OF_DRAW, LOSS], [LOSS, DRAW, REST_OF_DRAW, WIN]] {
        assert_eq!(judge(&pieces, false).about.pruning, Pruning::None);
        assert_eq!(outcome(&pieces, false), (Verdict::Pass, None, None));
    }
}

#[test]
fn a_cut_needs_some_order_that_justifies_it() {
    for pieces in [[WIN, DRAW, LOSS], [DRAW, LOSS, WIN]] {
        assert_eq!(judge(&pieces, true).about.pruning, Pruning::AlphaBeta);
        assert_eq!(outcome(&pieces, true), (Verdict::Pass, None, None));
    }
    assert_eq!(outcome(&[DRAW, REST_OF_DRAW, LOSS], true), (Verdict::Fail, Some(Code::UnsoundCut), None));
}

#[test]
fn a_program_that_does_not_prune_has_left_the_move_out() {
    assert_eq!(outcome(&[DRAW, LOSS, WIN], false), (Verdict::Fail, Some(Code::MissingMove), None));
}

#[test]
fn two_cuts_cannot_each_rest_on_the_other() {
    // With the win left out, each reply's cut would need the other reply to have been searched first.
    let cut_loss = "XOXXOO--X value=0\nXOXXOOO-X value=0\nXOXXOOOXX value=0\n";
    let reading = judge(&[DRAW, cut_loss], true);
    assert_eq!((reading.found[0].verdict, reading.support.misfits), (Verdict::Fail, 2));
}

#[test]
fn wrong_labels_and_first_levels_earn_their_own_credit() {
    let mislabelled = LOSS.replacen("value=-1", "value=0", 1);
    let wrong = outcome(&[WIN, DRAW, REST_OF_DRAW, &mislabelled], false);
    assert_eq!(wrong, (Verdict::Fail, Some(Code::ValueNotBackedUp), Some(Credit::WrongLabels)));
    let shallow = outcome(&[WIN, "XOXXOO-X- value=0\n", "XOXXOO--X value=-1\n"], false);
    assert_eq!(shallow, (Verdict::Fail, Some(Code::ShallowTree), Some(Credit::ShallowTree)));
}

#[test]
fn a_fault_amid_output_that_has_no_place_goes_to_a_person() {
    let noise = "thinking hard\n".repeat(100);
    assert_eq!(
        outcome(&[DRAW, REST_OF_DRAW, &noise, LOSS], false),
        (Verdict::Review, Some(Code::UnreadableTree), None)
    );
}
