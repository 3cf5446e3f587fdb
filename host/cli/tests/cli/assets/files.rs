//! The asset files, and their way onto the card.

use std::fs::{self, File};
use std::io::Read;

use flate2::read::GzDecoder;
use frazil_card::Image;
use frazil_models::ocean::Vec3;
use frazil_models::ocean::assets::file::{Asset, Error, decode};
use frazil_models::ocean::assets::{Model, Skybox, Texture};
use tempfile::TempDir;

use super::{decoded, sample};
use crate::frazil_in;

/// A file of format version 1, as it is on users' cards.
fn kept<A: Asset>() -> Vec<u8> {
    let packed = File::open(sample(&format!("v1/{}.gz", A::FILE_NAME))).unwrap();
    let mut file = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut file).unwrap();
    file
}

#[test]
fn the_kept_samples_are_read() {
    let fish: Box<Model> = decoded(&kept::<Model>());
    let counts = Vec::from_iter(fish.levels().map(|level| level.triangles.len()));
    assert_eq!(counts, [140, 46, 24]);
    let nose = fish.levels().next().unwrap().vertices[0];
    assert_eq!(nose.position, Vec3::new(0.5, -0.025, -0.0125));
    assert_eq!(fish.skin.texel(8, 248), 0x99_3300);

    let sky: Box<Skybox> = decoded(&kept::<Skybox>());
    let middles = sky.0.each_ref().map(|face| face.texel(128, 128));
    assert_eq!(
        middles,
        [
            0xFF_0000, 0x00_FFFF, 0x00_FF00, 0xFF_00FF, 0x00_00FF, 0xFF_FF00
        ]
    );

    let water: Box<Texture> = decoded(&kept::<Texture>());
    assert_eq!(
        [water.texel(128, 10), water.texel(128, 245)],
        [0x28_78C8, 0x0A_3C5A]
    );
}

#[test]
fn damage_to_a_file_is_named() {
    let file = kept::<Model>();
    let mut model = bytemuck::zeroed_box::<Model>();
    for place in (8..16).chain((16..file.len()).rev().step_by(4999)) {
        let mut changed = file.clone();
        changed[place] ^= 0x10;
        assert_eq!(decode(&changed, &mut *model), Err(Error::Damaged));
        assert_eq!(decode(&file[..place], &mut *model), Err(Error::Damaged));
    }
    assert_eq!(decode(b"v 0 0 0", &mut *model), Err(Error::NotAsset));
    assert_eq!(
        decode(&kept::<Texture>(), &mut *model),
        Err(Error::WrongKind)
    );

    // Another program could write nonsense under a good checksum.
    let levels = 16 + size_of::<Texture>();
    for (place, word, error) in [
        (8, 2, Error::NewerFormat(2)),
        (levels, 0, Error::BadMesh),
        (levels, 9, Error::Damaged),
        (levels + 4, u32::MAX, Error::Damaged),
        (levels + 12, f32::NAN.to_bits(), Error::BadMesh),
        (file.len() - 8, u32::MAX, Error::BadMesh),
    ] {
        let mut changed = file[..file.len() - 4].to_vec();
        changed[place..][..4].copy_from_slice(&word.to_le_bytes());
        let mut checksum = flate2::Crc::new();
        checksum.update(&changed);
        changed.extend(checksum.sum().to_le_bytes());
        assert_eq!(decode(&changed, &mut *model), Err(error));
    }
}

#[test]
fn the_options_put_all_their_files_on_the_card_or_none() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let [obj, png] =
        ["clownfish.obj", "clownfish.png"].map(|name| sample(name).display().to_string());
    let options = ["--model", &obj, "--nose", "-z", "--skybox", &png, "--water"];
    let path = folder.join("card.img");
    fs::write(folder.join("broken.png"), "").unwrap();

    for command in [
        &["image", "card.img"][..],
        &["run", "--headless", "--image", "card.img"],
    ] {
        frazil_in(folder, &["image", "fresh.img"], "");
        fs::rename(folder.join("fresh.img"), &path).unwrap();
        let before = Image::open(&path).unwrap();
        let refused = frazil_in(folder, &[command, &options, &["broken.png"]].concat(), "");
        assert!(
            refused.status == 2 && refused.stderr.contains("cannot use broken.png"),
            "{refused:?}"
        );
        assert!(Image::open(&path).unwrap() == before);

        let made = frazil_in(folder, &[command, &options, &[&png]].concat(), "");
        assert!(
            made.status == 0 && made.stderr.contains("140 triangles, with --nose -z --up y"),
            "{made:?}"
        );
        let image = Image::open(&path).unwrap();
        decoded::<Model>(&image.read_file("fish.asset").unwrap());
        decoded::<Skybox>(&image.read_file("sky.asset").unwrap());
        decoded::<Texture>(&image.read_file("water.asset").unwrap());
    }

    let shown = frazil_in(
        folder,
        &["run", "--headless", "--model", &obj],
        "pause\nscene ocean\nstatus",
    );
    assert!(
        shown.stdout.contains("model=card\nskybox=built-in"),
        "{shown:?}"
    );
}

#[test]
fn what_is_extracted_is_what_the_same_command_put_there() {
    let folder = TempDir::new().unwrap();
    let obj = sample("clownfish.obj").display().to_string();
    for nose in ["z", "-z"] {
        let line = [
            "image",
            "--model",
            &obj,
            "--nose",
            nose,
            "--extract",
            "fish.asset",
            "--force",
        ];
        assert_eq!(frazil_in(folder.path(), &line, "").status, 0);
        let card = Image::open(&folder.path().join("frazil.img")).unwrap();
        let extracted = fs::read(folder.path().join("fish.asset")).unwrap();
        assert!(extracted == card.read_file("fish.asset").unwrap());
    }
}
