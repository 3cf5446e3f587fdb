//! An OBJ file that is also its own MTL file. If it is converted, the firmware must take the result.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use frazil_assets::Pose;
use frazil_models::ocean::assets::{Model, file};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let skin = include_bytes!("../../tests/samples/assets/clownfish.png");
    fs::write(folder.path().join("skin.png"), skin).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // A model names other files, and none outside the folder should be opened.
    let leads_away = |pair: &[u8]| match pair {
        [b'/' | b'\\', next] => next.is_ascii_alphabetic(),
        _ => pair == b"..",
    };
    let letters = Vec::from_iter(text.iter().copied().filter(|&byte| byte != 0));
    if letters.windows(2).any(leads_away) {
        return;
    }
    let path = FOLDER.path().join("fish.obj");
    fs::write(&path, text).unwrap();
    if let Ok(fish) = frazil_assets::fish(
        &path,
        Pose {
            nose: None,
            up: None,
        },
    ) {
        file::decode(&fish.contents, &mut *bytemuck::zeroed_box::<Model>()).unwrap();
    }
});
