//! A save whose checksum is right. If it loads, it must run, be drawn and load again from its own
//! save; if not, nothing may have changed.

#![no_main]

use std::cell::RefCell;

use frazil_fuzz::{Discard, SAVE_BYTES, with_system};
use frazil_kernel::card::BLOCK_BYTES;

thread_local!(static BUFFERS: RefCell<[Vec<u8>; 2]> = RefCell::new([(); 2].map(|()| vec![0; SAVE_BYTES])));

libfuzzer_sys::fuzz_target!(|file: &[u8]| with_system(|system| BUFFERS.with_borrow_mut(
    |[undo, again]| {
        let (stage, devices) = (&mut system.stage, &mut system.devices);
        stage.enter(devices, "launch").unwrap();
        let before = stage.hash(devices);
        if stage
            .load(devices, file.get(BLOCK_BYTES..).unwrap_or_default(), undo)
            .is_err()
        {
            return assert_eq!(stage.hash(devices), before);
        }
        let _ = stage.step_slice(devices, &mut 1);
        let _ = stage.present(devices);
        stage.status(devices, &mut Discard);
        let (hash, length) = (stage.hash(devices), stage.save(devices, again).unwrap());
        stage.load(devices, &again[..length], undo).unwrap();
        assert_eq!(stage.hash(devices), hash);
    }
)));
