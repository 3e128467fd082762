#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| planlens_fuzz::go_parser(text));
