//! Whatever a PS/2 port can report, at any pace. The cursor must stay on the screen.

#![no_main]

use std::time::Duration;

use frazil_bsp::input::{Input, Pixel};
use frazil_bsp::mouse::{MAX_INPUTS, Mouse, Received};

libfuzzer_sys::fuzz_target!(|reports: &[u8]| {
    let (mut mouse, mut now) = (Mouse::default(), Duration::ZERO);
    for &[kind, byte] in reports.as_chunks().0 {
        let mut inputs = 0;
        let check = |input| {
            inputs += 1;
            assert!(inputs <= MAX_INPUTS);
            if let Input::Moved { x, y, .. } | Input::Button { x, y, .. } = input {
                assert!(x < 2 * Pixel::CENTRE.x && y < 2 * Pixel::CENTRE.y);
            }
        };
        let received = match kind % 8 {
            0 => Received::Damaged,
            1 => Received::Pause,
            2 => Received::Sent,
            3 => Received::Unanswered,
            4 => {
                now += Duration::from_millis(4 * u64::from(byte));
                mouse.poll(now, check);
                continue;
            }
            _ => Received::Byte(byte),
        };
        mouse.on_byte(received, now, check);
    }
});
