//! The mesh of a fish's file whose checksum is right. If it is accepted, it must be drawn.

#![no_main]

use std::cell::RefCell;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use frazil_models::ocean::art::{DAY, Look};
use frazil_models::ocean::assets::{Texture, file};
use frazil_models::ocean::render::{Canvas, View};
use frazil_models::ocean::school::Fish;
use frazil_models::ocean::{Camera, Sea, Vec3};

/// The magic, the version and the kind.
const HEADER: &[u8] = b"FRZASSET\x01\0\0\0\x01\0\0\0";
static CRC32: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);

thread_local!(static STUDIO: RefCell<Box<(Look, Canvas)>> = RefCell::new(bytemuck::zeroed_box()));

libfuzzer_sys::fuzz_target!(|mesh: &[u8]| STUDIO.with_borrow_mut(|studio| {
    let (look, canvas) = &mut **studio;
    // Any bytes are a valid skin, so it is left out of the input.
    let mut bytes = [HEADER, &vec![0; size_of::<Texture>()], mesh].concat();
    bytes.extend(CRC32.checksum(&bytes).to_le_bytes());
    if file::decode(&bytes, &mut look.fish).is_err() {
        return;
    }
    let camera = Camera {
        position: Vec3::Y * -100.0,
        ..Camera::START
    };
    let fish = [0.1, 0.4, 9.0].map(|x| Fish {
        position: camera.position + Vec3::X * x,
        velocity: Vec3::ONE,
    });
    let view = View {
        camera: &camera,
        sea: &Sea::default(),
        step: 0,
        fish: &fish,
        weather: &DAY,
        ripples: 1.0,
        visibility: 30.0,
    };
    canvas.paint(&view, look, &mut [[0; _]; _]);
}));
