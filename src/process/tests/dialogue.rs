//! Starting, sending, reading and ending.

use super::*;

#[test]
fn a_dialogue_stops_at_each_read() {
    for bench in benches() {
        for terminal in [false, true] {
            let launch = bench.shell("printf 'a? '; read a; printf \"$a\\nb? \"; read b; echo $b");
            let mut session = Session::start(&Launch { terminal, ..launch }).unwrap();
            assert_eq!(reply(&mut session, ""), waits("a? "));
            assert_eq!(reply(&mut session, ""), waits(""));
            assert_eq!(reply(&mut session, "1\n"), waits("1\nb? "));
            assert_eq!(reply(&mut session, "2\n"), exits("2\n"));
            assert_eq!(reply(&mut session, "3\n"), exits(""));
        }
    }
}

#[test]
fn a_build_reads_nothing() {
    for bench in benches() {
        assert_eq!(output(&bench.shell("cat; echo done")), "done\n");
    }
}
