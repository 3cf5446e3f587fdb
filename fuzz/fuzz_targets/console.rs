//! Bytes from a terminal, through the line editor and into the commands.

#![no_main]

use frazil_fuzz::{Discard, with_system};
use frazil_kernel::commands::{self, candidates};
use frazil_kernel::console::editor::Editor;
use frazil_kernel::console::inbox::Received;

/// Stands for bytes that the UART lost.
const LOST: u8 = 0xFF;

libfuzzer_sys::fuzz_target!(|typed: &[u8]| with_system(|system| {
    system.stage.enter(&mut system.devices, "snow").unwrap();
    let mut editor = Editor::default();
    for &byte in typed {
        let received = if byte == LOST {
            Received::Lost
        } else {
            Received::Byte(byte)
        };
        let complete = |earlier: &str| candidates(&system.stage, earlier);
        let Some(Ok(line)) = editor.feed(received, &mut Discard, complete) else {
            continue;
        };
        // One slice of a long command, and then as good as Ctrl-C.
        if let Ok(Some(mut job)) = commands::execute(system, line, &mut Discard) {
            let _ = job.advance(system, &mut Discard);
            job.abandon(system);
        }
    }
}));
