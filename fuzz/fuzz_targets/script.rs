//! A script file, as the firmware reads it from the card and as `frazil run` reads it.

#![no_main]

use std::io::Cursor;

use frazil_kernel::card::script::Lines;
use frazil_run::script::{Script, Step};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(mut lines) = Lines::start(text) {
        while let Ok(Some(_)) = lines.next_command(text) {}
    }
    for line in Script::new("script", Cursor::new(text.to_vec())).map_while(Result::ok) {
        if let Ok(Some(step)) = Step::parse(&line.text) {
            assert_eq!(Step::parse(&step.to_string()).unwrap(), Some(step));
        }
    }
});
