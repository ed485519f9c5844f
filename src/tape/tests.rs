use std::io::{BufRead, Write};

use super::*;
use crate::record::Spool;

fn typed(text: &str) -> Request {
    Request::Type(text.to_owned())
}

fn says(text: &str) -> impl FnOnce() -> Result<Reply, Fault> {
    let printed = text.to_owned().into();
    || Ok(Reply { printed, ..Reply::default() })
}

/// Three games with a program that opens with `a` or with `b`, by chance.
fn recorded() -> Vec<Take> {
    let tape = Tape::blank(MOST_BYTES);
    for [opening, answer, reply] in [["a", "1", "a1"], ["b", "2", "b2"], ["a", "3", "a3"]] {
        let mut track = Track::new("game".into(), None);
        track.step(&tape, Request::Start, says(opening)).unwrap();
        track.step(&tape, typed(answer), says(reply)).unwrap();
    }
    tape.into_takes().unwrap()
}

fn replay(tape: &Tape, answer: &str) -> Result<String, Fault> {
    let mut track = Track::new("game".into(), None);
    let mut step =
        |request| track.step(tape, request, || panic!("a replay runs nothing")).map(|reply| reply.printed.ends());
    Ok(step(Request::Start)? + " " + &step(typed(answer))?)
}

#[test]
fn a_random_program_is_replayed_as_it_ran() {
    let tape = Tape::replaying(read(&write(Conditions::default(), recorded()).unwrap()).unwrap().1);
    assert_eq!(["1", "2", "3"].map(|answer| replay(&tape, answer).unwrap()), ["a a1", "b b2", "a a3"]);
}

#[test]
fn a_replay_may_change_to_a_take_that_went_alike_and_to_no_other() {
    assert_eq!(replay(&Tape::replaying(recorded()), "3").unwrap(), "a a3");
    assert!(matches!(replay(&Tape::replaying(recorded()), "2"), Err(Fault::Untaped(_))));
}

#[test]
fn long_output_comes_back_byte_for_byte() {
    let mut spool = Spool::default();
    (0..100_000).for_each(|line| spool.write_all(&[format!("line {line} ").as_bytes(), b"\xff\n"].concat()).unwrap());
    let (output, tape) = (spool.finish().unwrap(), Tape::blank(MOST_BYTES));
    let reply = Reply { files: vec![output.clone()], ..says("short")().unwrap() };
    Track::new("game".into(), Some("case")).step(&tape, Request::Files, || Ok(reply)).unwrap();
    let bytes = write(Conditions::default(), tape.into_takes().unwrap()).unwrap();
    assert!((bytes.len() as u64) < output.len() / 5, "{}", bytes.len());
    let restored = read(&bytes).unwrap().1.remove(0).steps.remove(0).reply.files.remove(0);
    assert!(restored.reader().unwrap().split(b'\n').flatten().eq(output.reader().unwrap().split(b'\n').flatten()));
}

#[test]
fn a_tape_past_its_limit_is_dropped_and_the_run_goes_on() {
    let tape = Tape::blank(2000);
    let mut track = Track::new("game".into(), None);
    for length in [10, 3000, 10] {
        assert_eq!(track.step(&tape, typed("1"), says(&"x".repeat(length))).unwrap().printed.len(), length as u64);
    }
    assert!(tape.into_takes().is_none());
}

#[test]
fn no_damage_to_a_tape_changes_what_it_says() {
    let bytes = write(Conditions::default(), recorded()).unwrap();
    let said = |bytes: &[u8]| read(bytes).map(|(_, takes)| format!("{takes:?}"));
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        assert!(said(&damaged).is_err() || said(&damaged) == said(&bytes), "{at}");
        assert!(read(&bytes[..at]).is_err());
    }
}
