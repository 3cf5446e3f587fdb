//! Skies and water, in every layout and format.

use std::f32::consts::{PI, TAU};
use std::fs;

use frazil_assets::{sky, water};
use frazil_models::ocean::assets::{Skybox, Texture};
use frazil_models::ocean::{Rgb, Vec3};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, Rgb32FImage, RgbImage, imageops};
use tempfile::TempDir;

use super::{assert_refused, decoded};

const SIDE: u32 = 48;

/// A sky whose red, green and blue tell how far a direction goes along x, y and z.
fn compass(way: Vec3) -> [u8; 3] {
    way.normalize()
        .to_array()
        .map(|part| (128.0 + 127.0 * part) as u8)
}

fn is_near(texel: Rgb, color: [u8; 3]) -> bool {
    let [glare, channels @ ..] = texel.to_be_bytes();
    glare == 0
        && channels
            .into_iter()
            .zip(color)
            .all(|(a, b)| a.abs_diff(b) <= 6)
}

#[track_caller]
fn assert_is_compass(path: &std::path::Path) {
    let mut expected = bytemuck::zeroed_box::<Skybox>();
    expected.paint(|way| {
        let [red, green, blue] = compass(way);
        Rgb::from_be_bytes([0, red, green, blue])
    });
    let skybox: Box<Skybox> = decoded(&sky(path).unwrap().contents);
    let [texels, expected]: [&[Rgb]; 2] =
        [&skybox, &expected].map(|sky| bytemuck::cast_slice(&sky.0));
    for (&texel, expected) in texels.iter().zip(expected) {
        let [_, color @ ..] = expected.to_be_bytes();
        assert!(
            is_near(texel, color),
            "{path:?}: {texel:06X} for {expected:06X}"
        );
    }
}

/// Photographs of the compass to the right, left, top, bottom, front and back.
fn faces() -> [RgbImage; 6] {
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    [(z, y), (-z, y), (y, -x), (-y, x), (x, y), (-x, y)].map(|(ahead, up)| {
        RgbImage::from_fn(SIDE, SIDE, |column, row| {
            let [right, down] =
                [column, row].map(|pixel| (2 * pixel + 1) as f32 / SIDE as f32 - 1.0);
            compass(ahead + ahead.cross(up) * right - up * down).into()
        })
    })
}

#[test]
fn every_layout_of_one_picture_gives_the_same_sky() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sky.png");
    let panorama = RgbImage::from_fn(256, 128, |x, y| {
        let (right, ahead) = (TAU * ((x as f32 + 0.5) / 256.0 - 0.5)).sin_cos();
        let (level, up) = (PI * (y as f32 + 0.5) / 128.0).sin_cos();
        compass(Vec3::new(ahead * level, up, right * level)).into()
    });
    panorama.save(&path).unwrap();
    assert_is_compass(&path);

    // The letters stand for the faces, and small ones for faces that are turned.
    for layout in [
        ".U../LFRB/.D..",
        "..u./LFRB/..d.",
        "..u./LFRB/.D..",
        ".U./LFR/.D./.k.",
        ".U./LFR/.D./.B.",
        ".k./.U./LFR/.D.",
        "RLUDFB",
        "LRudFB",
        "R/L/U/D/F/B",
    ] {
        let rows = Vec::from_iter(layout.split('/'));
        let mut picture = RgbImage::new(rows[0].len() as u32 * SIDE, rows.len() as u32 * SIDE);
        let mut faces = faces().to_vec();
        faces.push(imageops::rotate180(&faces[5]));
        faces.push(imageops::rotate90(&faces[2]));
        faces.push(imageops::rotate270(&faces[3]));
        for (y, row) in (0..).step_by(SIDE as usize).zip(rows) {
            for (x, letter) in (0..).step_by(SIDE as usize).zip(row.chars()) {
                if let Some(face) = "RLUDFBkud".find(letter) {
                    imageops::replace(&mut picture, &faces[face], x, y);
                }
            }
        }
        picture.save(&path).unwrap();
        assert_is_compass(&path);
    }

    RgbImage::new(160, 90).save(&path).unwrap();
    assert_refused(sky(&path), "it is 160x90, and a sky is");
}

#[test]
fn a_folder_of_faces_is_fitted_together_in_any_convention() {
    let [right, left, top, bottom, front, back] = faces();
    let turned = [
        left,
        right,
        imageops::rotate90(&top),
        imageops::rotate270(&bottom),
        front,
        back,
    ];
    for (names, faces) in [
        (["px", "nx", "py", "ny", "pz", "nz"], faces()),
        (["right", "left", "top", "bottom", "front", "back"], faces()),
        (
            ["1 right", "2 left", "3 up", "4 down", "5 front", "6 back"],
            faces(),
        ),
        (
            [
                "castlert", "castlelf", "castleup", "castledn", "castleft", "castlebk",
            ],
            faces(),
        ),
        (
            ["Sea_RT", "Sea_LF", "Sea_UP", "Sea_DN", "Sea_FT", "Sea_BK"],
            turned,
        ),
    ] {
        let folder = TempDir::new().unwrap();
        let path = |name| folder.path().join(format!("{name}.tga"));
        for (name, face) in names.into_iter().zip(faces) {
            face.save(path(name)).unwrap();
        }
        fs::write(folder.path().join("readme_top.txt"), "").unwrap();
        for preview in ["sunny", "desert", "setup"] {
            RgbImage::new(2, 1).save(path(preview)).unwrap();
        }
        assert_is_compass(folder.path());

        fs::copy(path(names[2]), path(names[2]).with_extension("png")).unwrap();
        assert_refused(sky(folder.path()), "could be the top face");
        fs::remove_file(path(names[0])).unwrap();
        assert_refused(sky(folder.path()), "no right face");
    }
}

#[test]
fn a_picture_of_any_format_is_read_and_half_of_one_is_refused() {
    const HALVES: [[u8; 3]; 2] = [[40, 120, 200], [10, 60, 90]];
    let folder = TempDir::new().unwrap();
    let picture = RgbImage::from_fn(200, 120, |_, y| HALVES[y as usize / 60].into());
    let linear = picture
        .iter()
        .map(|&channel| (f32::from(channel) / 255.0).powf(2.2));
    let linear = Rgb32FImage::from_vec(200, 120, linear.collect()).unwrap();
    let (picture, linear) = (DynamicImage::from(picture), DynamicImage::from(linear));

    for format in "bmp exr ff gif hdr ico jpg png ppm qoi tga tiff webp".split(' ') {
        let path = folder.path().join(format!("water.{format}"));
        match format {
            "exr" | "hdr" => linear.save(&path).unwrap(),
            "ff" => picture.to_rgba16().save(&path).unwrap(),
            "ico" => picture.to_rgba8().save(&path).unwrap(),
            _ => picture.save(&path).unwrap(),
        }
        let map: Box<Texture> = decoded(&water(&path).unwrap().contents);
        let [above, below] = [map.texel(128, 10), map.texel(128, 245)];
        assert!(
            is_near(above, HALVES[0]) && is_near(below, HALVES[1]),
            "{format}"
        );

        let file = fs::read(&path).unwrap();
        fs::write(&path, &file[..file.len() * 3 / 4]).unwrap();
        let refusal = water(&path).err().map(|error| error.to_string());
        assert_eq!(
            refusal.as_deref(),
            Some("the picture is damaged"),
            "{format}"
        );
    }
}

#[test]
fn a_picture_is_known_by_its_contents_and_refused_by_its_size() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("water.png");
    fs::write(&path, "P3 1 1 255 1 2 3\n").unwrap();
    let map: Box<Texture> = decoded(&water(&path).unwrap().contents);
    assert!(is_near(map.texel(0, 0), [1, 2, 3]));
    for header in [
        "P6 30000 30000 255\n",
        "P4 46000 23000\n",
        "#?RGBE\n\n-Y 9999 +X 9999\n",
    ] {
        fs::write(&path, header).unwrap();
        assert_refused(water(&path), "limit of 1024 MiB");
    }
}

#[test]
fn a_picture_is_shown_as_a_viewer_shows_it() {
    // A TIFF header and one tag: the orientation is 3, upside down.
    const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x03\0\0\0\0\0\0\0";
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(EXIF.into()).unwrap();
    (encoder.write_image(&[0, 255], 1, 2, ExtendedColorType::L8)).unwrap();
    let radiance = b"#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\x80\x80\x80\x81\0\0\0\0";

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("water");
    for file in [&png[..], radiance] {
        fs::write(&path, file).unwrap();
        let map: Box<Texture> = decoded(&water(&path).unwrap().contents);
        assert_eq!([map.texel(128, 10), map.texel(128, 245)], [0xFF_FFFF, 0]);
    }
}

#[test]
fn a_kind_of_dds_that_is_not_read_is_told_which_are() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("water.dds");
    let convert = |four_cc: &[u8; 4], caps2| {
        let mut words = [0; 34];
        words[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, 4, 4]);
        words[19..22].copy_from_slice(&[
            32,
            if four_cc[0] == 0 { 0x40 } else { 4 },
            u32::from_le_bytes(*four_cc),
        ]);
        words[28] = caps2;
        fs::write(&path, words.map(u32::to_le_bytes).as_flattened()).unwrap();
        water(&path)
    };
    assert_eq!(convert(b"DXT1", 0).unwrap().summary, "a sphere map of 4x4");
    assert_refused(convert(&[0; 4], 0), "DXT1, DXT3 or DXT5");
    assert_refused(convert(b"DXT1", 0xFE00), "it is a cube map");
}
