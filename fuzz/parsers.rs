#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tictac::fuzzing::parse(data));
