//! OBJ and MTL files.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;
use std::fs;

use anyhow::Result;
use frazil_assets::{Converted, Pose};
use frazil_models::ocean::assets::{Level, MAX_TRIANGLES, Model, Vertex};
use frazil_models::ocean::{Rgb, Vec3};
use image::RgbImage;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::{assert_refused, decoded, sample};

const TRIANGLE: &str = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";
const RED: Rgb = 0xFF_0000;
const GREEN: Rgb = 0x00_FF00;
const BLUE: Rgb = 0x00_00FF;
const WHITE: Rgb = 0xFF_FFFF;

fn text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

/// Converts the texts beside the clownfish's texture and quarters.png: red, green; blue, white.
fn convert_posed(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>, pose: Pose) -> Result<Converted> {
    let folder = TempDir::new()?;
    let path = |name| folder.path().join(name);
    fs::write(path("fish.obj"), obj)?;
    fs::write(path("clownfish.mtl"), mtl)?;
    fs::copy(sample("clownfish.png"), path("clownfish.png"))?;
    fs::copy(sample("clownfish.png"), path("Material #25 - Base.png"))?;
    let quarters = RgbImage::from_fn(2, 2, |x, y| {
        let [_, color @ ..] = [RED, GREEN, BLUE, WHITE][(2 * y + x) as usize].to_be_bytes();
        color.into()
    });
    quarters.save(path("quarters.png"))?;
    frazil_assets::fish(&path("fish.obj"), pose)
}

fn convert(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>) -> Result<Converted> {
    convert_posed(obj, mtl, Pose::default())
}

fn model(obj: &str, mtl: &str) -> Box<Model> {
    decoded(&convert(obj, mtl).unwrap().contents)
}

fn triangles(level: Level) -> Vec<[Vertex; 3]> {
    let corners = |triangle: &[u16; 3]| triangle.map(|index| level.vertices[usize::from(index)]);
    level.triangles.iter().map(corners).collect()
}

fn finest(model: &Model) -> Vec<[Vertex; 3]> {
    triangles(model.levels().next().unwrap())
}

/// The skin in the middle of a triangle.
fn color(model: &Model, [a, b, c]: [Vertex; 3]) -> Rgb {
    let texel = (a.uv + b.uv + c.uv) / 3.0 * 256.0;
    model.skin.texel(texel.x as i32, texel.y as i32)
}

fn colors(model: &Model) -> Vec<Rgb> {
    finest(model)
        .into_iter()
        .map(|triangle| color(model, triangle))
        .collect()
}

fn area(triangles: &[[Vertex; 3]]) -> f32 {
    let doubled =
        |[a, b, c]: &[Vertex; 3]| (b.position - a.position).cross(c.position - a.position);
    triangles
        .iter()
        .map(|triangle| doubled(triangle).length() / 2.0)
        .sum()
}

/// The clownfish with every vertex moved.
fn moved(change: impl Fn([f64; 3]) -> [f64; 3]) -> String {
    let line = |line: &str| match line.strip_prefix("v ") {
        Some(numbers) => {
            let numbers = Vec::from_iter(numbers.split(' ').map(|word| word.parse().unwrap()));
            let [x, y, z] = change(numbers.try_into().unwrap());
            format!("v {x:e} {y:e} {z:e}\n")
        }
        None => format!("{line}\n"),
    };
    text("clownfish.obj").lines().map(line).collect()
}

/// A spindle along x without normals, red above and blue below, of `2 * rings * 50` triangles.
fn spindle(rings: usize) -> String {
    const AROUND: usize = 50;
    let mut obj = String::from("mtllib clownfish.mtl\n");
    for ring in 0..=rings {
        let (radius, x) = (PI * (ring as f32 + 0.5) / (rings + 1) as f32).sin_cos();
        for step in 0..AROUND {
            let (y, z) = (TAU * step as f32 / AROUND as f32).sin_cos();
            writeln!(obj, "v {x} {} {}", 0.3 * radius * y, 0.1 * radius * z).unwrap();
        }
    }
    for first in 0..rings * AROUND {
        let next = first / AROUND * AROUND + (first + 1) % AROUND;
        let side = if first % AROUND < AROUND / 2 {
            "red"
        } else {
            "blue"
        };
        let [a, b, c, d] = [first, next, next + AROUND, first + AROUND].map(|index| index + 1);
        writeln!(obj, "usemtl {side}\nf {a} {b} {c} {d}").unwrap();
    }
    obj
}

#[test]
fn any_scale_place_and_heading_give_the_same_fish_nose_first() {
    let mtl = text("clownfish.mtl");
    let expected = model(&text("clownfish.obj"), &mtl);
    let tail = finest(&expected)
        .into_iter()
        .filter(|corners| corners.iter().any(|corner| corner.position.x == -0.5));
    let tail_colors = Vec::from_iter(tail.map(|triangle| color(&expected, triangle)));
    assert!(!tail_colors.is_empty() && tail_colors.iter().all(|&color| color == 0x99_3300));

    let changes: [fn([f64; 3]) -> [f64; 3]; 6] = [
        |point| point.map(|value| value * 1e-20),
        |point| point.map(|value| value * 1e40),
        |point| point.map(|value| value + 4e6),
        |[x, y, z]| [-x, y, -z],
        |[x, y, z]| [-z, y, x],
        |[x, y, z]| [x, -z, y],
    ];
    let [expected_points, points @ ..] = std::array::from_fn::<_, 7, _>(|index| {
        let obj = index
            .checked_sub(1)
            .map_or(text("clownfish.obj"), |index| moved(changes[index]));
        Vec::from_iter(
            finest(&model(&obj, &mtl))
                .into_iter()
                .flatten()
                .map(|corner| corner.position),
        )
    });
    for (index, points) in points.iter().enumerate() {
        let is_known = |point: &Vec3| {
            expected_points
                .iter()
                .any(|known| known.distance(*point) < 1e-5)
        };
        assert!(
            points.len() == expected_points.len() && points.iter().all(is_known),
            "change {index}"
        );
    }
}

#[test]
fn a_given_pose_overrides_the_shape() {
    let posed = |nose: &str, up: &str| {
        convert_posed(
            format!("{TRIANGLE}f 1 2 3"),
            "",
            Pose {
                nose: nose.parse().ok(),
                up: up.parse().ok(),
            },
        )
    };
    let model: Box<Model> = decoded(&posed("-Y", "+x").unwrap().contents);
    let positions = finest(&model)[0].map(|corner| corner.position.to_array());
    assert_eq!(
        positions,
        [[0.25, -0.5, 0.0], [0.25, 0.5, 0.0], [-0.25, -0.5, 0.0]]
    );
    assert_refused(posed("z", "-z"), "lie on one axis");
}

#[test]
fn other_ways_to_write_a_file_give_the_same_bytes() {
    let (obj, mtl) = (text("clownfish.obj"), text("clownfish.mtl"));
    let expected = convert(&obj, &mtl).unwrap().contents;
    let rewrites: [fn(&str) -> Vec<u8>; 14] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| [b"# mod\xE8le\n", text.trim_end().as_bytes()].concat(),
        |text| text.to_uppercase().into(),
        |text| text.replace(' ', " \t").replace('\n', " \n\n  ").into(),
        |text| text.replace("\nf ", " # a face\nf \\\n").into(),
        |text| text.replace("\nf ", "\nf\\\n").into(),
        |text| text.replace('\n', " # so\n").into(),
        |text| {
            text.replace("clownfish.png", "Material #25 - Base.png #skin")
                .into()
        },
        |text| {
            text.replace("clownfish.png", "clownfish.png -s 1 1 1 -clamp on")
                .into()
        },
        |text| text.replace("Kd 0.6 0.2 0", "Kd 153 51 0\nmap_Kd").into(),
        |text| {
            text.replace("map_Kd ", "map_Kd -bm 1 -clamp off -s 1 1 1 C:\\My Art\\")
                .into()
        },
        |text| {
            text.replace("Scales", "Material #25")
                .replace("o Fins", "l 1 2 3\np 1")
                .into()
        },
    ];
    for (index, rewrite) in rewrites.iter().enumerate() {
        let converted = convert(rewrite(&obj), rewrite(&mtl)).unwrap();
        assert!(
            converted.contents == expected && converted.notes.is_empty(),
            "rewrite {index}"
        );
    }
}

#[test]
fn a_concave_polygon_keeps_its_notch() {
    let fork = "v 0 0.5 0\nv 0.5 0 0\nv 0 -0.5 0\nv 1 0 0\n";
    for face in ["f 1 2 3 4", "f 2 3 4 1", "f -1 -2 -3 -4"] {
        assert_eq!(area(&finest(&model(&format!("{fork}{face}"), ""))), 0.25);
    }
}

#[test]
fn each_face_shows_its_own_part_of_its_own_material() {
    let mtl = "newmtl map\nKd 0 0 0\nmap_Kd quarters.png\n\
               newmtl shifted\nmap_Kd -o 0.5 0 quarters.png\n\
               newmtl scales\nmap_Kd clownfish.png\n\
               newmtl grey\nKd 0.2";
    let mut obj = format!("mtllib clownfish.mtl\n{TRIANGLE}");
    let faces = [
        ("map", 0.25, 0.75, RED),
        ("map", 0.75, 0.75, GREEN),
        ("map", 0.25, 0.25, BLUE),
        ("map", 100.75, -2.75, WHITE),
        ("shifted", 0.25, 0.75, GREEN),
        ("scales", 0.57, 0.5, WHITE),
        ("grey", 0.25, 0.25, 0x33_3333),
    ];
    for (material, u, v, _) in faces {
        writeln!(obj, "usemtl {material}\nvt {u} {v}\nf 1/-1 2/-1 3/-1").unwrap();
    }
    assert_eq!(colors(&model(&obj, mtl)), faces.map(|(.., color)| color));
}

#[test]
fn names_that_differ_in_any_byte_are_different_materials() {
    let cp1251: [&[u8]; 2] = [b"\xD2\xE5\xEB\xEE", b"\xC3\xEB\xE0\xE7"];
    for [red, blue] in [cp1251, [b"Skin", b"skin"], [b"No # 1", b"No # 2"]] {
        let start = format!("mtllib clownfish.mtl\n{TRIANGLE}usemtl ");
        let obj = [
            start.as_bytes(),
            red,
            b"\nf 1 2 3\nusemtl ",
            blue,
            b"\nf 1 2 3",
        ];
        let mtl = [b"newmtl ", red, b"\nKd 1 0 0\nnewmtl ", blue, b"\nKd 0 0 1"];
        let fish: Box<Model> = decoded(&convert(obj.concat(), mtl.concat()).unwrap().contents);
        assert_eq!(colors(&fish), [RED, BLUE]);
    }
}

#[test]
fn a_face_gets_the_colour_that_its_author_meant() {
    const SILVER: Rgb = 0xB8_C7D1;
    let obj = format!("mtllib clownfish.mtl\n{TRIANGLE}vt 0.75 0.75\nf 1/1 2/1 3/1");
    for (mtl, color, notes) in [
        ("map_Kd quarters.png", GREEN, 0),
        ("Kd 200 100 20", 0xC8_6414, 0),
        ("Kd 1.2 0 0\nmap_Kd", RED, 0),
        ("Kd 0 0 0\nmap_Kd gone.png", SILVER, 1),
        ("Kd 0 0 1\nmap_Kd gone.png", BLUE, 1),
        ("Kd 1 0 0\nnewmtl other", SILVER, 1),
    ] {
        let fish = convert(&obj, format!("newmtl only\n{mtl}")).unwrap();
        let shown = colors(&decoded(&fish.contents));
        assert_eq!((shown[0], fish.notes.len()), (color, notes), "{mtl}");
    }
    assert_refused(convert(&obj, "newmtl only\nKd 3.5 1 1"), "from 0 to 1");
}

#[test]
fn a_normal_that_is_no_number_is_worked_out() {
    let expected = convert(format!("{TRIANGLE}f 1 2 3"), "").unwrap().contents;
    for nan in ["nan", "-nan(ind)", "1.#QNAN0", "-1.#IND00"] {
        let obj = format!("{TRIANGLE}vn {nan} {nan} {nan}\nf 1//1 2//1 3//1");
        assert!(convert(obj, "").unwrap().contents == expected, "{nan}");
    }
}

/// A body of elliptical rings, each with its place along x, its height and its width.
fn rings(profile: &[[f32; 3]], way: f32) -> String {
    const AROUND: usize = 8;
    let mut obj = String::new();
    for (ring, [x, height, width]) in profile.iter().enumerate() {
        for step in 0..AROUND {
            let (y, z) = (TAU * step as f32 / AROUND as f32).sin_cos();
            writeln!(obj, "v {} {} {}", way * x, height * y, width * z).unwrap();
        }
        for step in (0..AROUND).filter(|_| ring > 0) {
            let [a, b] = [step, (step + 1) % AROUND].map(|step| ring * AROUND + step + 1);
            writeln!(obj, "f {a} {b} {} {}", b - AROUND, a - AROUND).unwrap();
        }
    }
    obj
}

#[test]
fn fish_of_every_build_swim_nose_first() {
    // From the nose to the tail.
    #[rustfmt::skip]
    let builds: [(&str, &[[f32; 3]]); 6] = [
        ("butterflyfish", &[[0., 0.1, 0.1], [1.5, 0.3, 0.2], [3., 2., 0.5], [5., 3.2, 0.55], [7., 3.6, 0.4], [8.4, 3.2, 0.2], [8.6, 0.4, 0.1], [10., 1.3, 0.02]]),
        ("swordfish", &[[0., 0.01, 0.02], [4., 0.05, 0.1], [6., 0.8, 0.5], [9., 0.2, 0.1], [10., 1.5, 0.02]]),
        ("hammerhead", &[[0., 0.1, 1.2], [1., 0.2, 1.2], [1.2, 0.4, 0.4], [4., 0.8, 0.7], [8.5, 0.2, 0.2], [10., 1.4, 0.02]]),
        ("dolphin", &[[0., 0.1, 0.1], [2., 0.8, 0.7], [5., 0.9, 0.8], [9., 0.2, 0.1], [10., 0.02, 1.3]]),
        ("ray", &[[0., 0.15, 0.8], [1., 0.4, 2.], [3., 0.5, 4.], [5., 0.2, 0.4], [10., 0.02, 0.02]]),
        ("tadpole", &[[0., 0.3, 0.3], [1.5, 1., 1.], [4., 0.3, 0.3], [10., 0.05, 0.05]]),
    ];
    for (name, profile) in builds {
        for (way, nose) in [(1.0, "--nose -x"), (-1.0, "--nose x")] {
            let summary = convert(rings(profile, way), "").unwrap().summary;
            assert!(summary.contains(nose), "{name}: {summary}");
        }
    }
}

#[test]
fn vertex_colours_show_however_many_they_are() {
    for white in [1.0, 255.0] {
        let wanted = Vec::from_iter(
            (0..512).map(|index| [index >> 6, index >> 3, index].map(|bits| (bits as u8 & 7) * 8)),
        );
        let mut obj = String::new();
        for (index, color) in wanted.iter().enumerate() {
            let [r, g, b] = color.map(|channel| f32::from(channel) / 255.0 * white);
            for corner in ["0 0", "1 0", "0 1"] {
                writeln!(obj, "v {index} {corner} {r} {g} {b}").unwrap();
            }
            obj += "f -3 -2 -1\n";
        }
        for (shown, wanted) in colors(&model(&obj, "")).into_iter().zip(wanted) {
            let mut channels = shown.to_be_bytes().into_iter().skip(1).zip(wanted);
            assert!(
                channels.all(|(a, b)| a.abs_diff(b) <= 16),
                "{shown:06X} for {wanted:?}"
            );
        }
    }
}

#[test]
fn what_is_missing_is_noted_and_the_fish_is_still_made() {
    let obj = text("clownfish.obj");
    for (obj, mtl, note) in [
        (
            obj.replace("clownfish.mtl", "lost.mtl"),
            "",
            "lost.mtl is missing",
        ),
        (obj.clone(), "newmtl scales", "material Dark fins"),
        (
            obj.clone(),
            "newmtl scales\nmap_Kd lost.png\nnewmtl dark fins",
            "lost.png is missing",
        ),
        (
            obj,
            "newmtl scales\nnewmtl dark fins\nmap_Kd quarters.png",
            "without texture coordinates",
        ),
    ] {
        let notes = convert(obj, mtl).unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains(note), "{notes:?}");
    }
}

#[test]
fn a_model_at_the_limit_keeps_its_shape_and_colours_down_to_two_dozen_triangles() {
    let obj = spindle(MAX_TRIANGLES / 100);
    let model = model(&obj, "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1");
    let counts = Vec::from_iter(model.levels().map(|level| level.triangles.len()));
    assert_eq!(counts[0], MAX_TRIANGLES);
    assert!(
        counts.is_sorted_by(|fine, coarse| (2..=5).contains(&(fine / coarse))),
        "{counts:?}"
    );
    assert!(counts[counts.len() - 1] <= 24, "{counts:?}");

    let whole_area = area(&finest(&model));
    for level in model.levels().map(triangles) {
        assert!(area(&level) > 0.7 * whole_area, "{} triangles", level.len());
        for triangle in level {
            let middle = triangle.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0;
            let normal = triangle.iter().map(|corner| corner.normal).sum::<Vec3>();
            assert!(normal.dot(middle) > 0.0, "{triangle:?} faces inwards");
            if middle.y.abs() > 0.06 {
                assert_eq!(
                    color(&model, triangle),
                    if middle.y > 0.0 { RED } else { BLUE }
                );
            }
        }
    }
    assert_refused(
        convert(obj + "f 1 2 3", ""),
        "20001 triangles, and the limit is 20000",
    );
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    for (ending, cause) in [
        ("", "no faces"),
        ("f 1 2", "line 4: a face needs three corners"),
        ("f 1 2 4", "line 4: the face names a vertex"),
        ("f 0 1 2\nf 1 2 3", "line 4: the face names a vertex"),
        ("f 1 2 3\n\nf -4 1 2", "line 6: the face names a vertex"),
        (
            "vt 0 0\nf 1/1 2/1 3/2",
            "line 5: the face names texture coordinates",
        ),
        (
            "vn 0 0 1\nf 1//1 2//1 3",
            "line 5: the face's corners are not all of one form",
        ),
        ("v 1,5 0 0\nf 1 2 3", "line 4: a vertex needs three numbers"),
        ("f 1 2 3\nv 1 2", "line 5: a vertex needs three numbers"),
        (
            "v nan 0 0\nf 1 2 4",
            "line 5: a vertex of the face is not a number",
        ),
        ("v 1 0 0\nf 1 2 4", "none of its faces has any area"),
        ("f 1 2 3\n\0\0\0\0", "not text"),
    ] {
        assert_refused(convert(format!("{TRIANGLE}{ending}"), ""), cause);
    }
    let obj = text("clownfish.obj");
    assert_refused(
        convert(&obj, "newmtl scales\nKd 1 0"),
        "clownfish.mtl: line 2: Kd takes",
    );
    assert_refused(
        convert(&obj, "newmtl scales\nmap_Kd fish.obj"),
        "fish.obj: ",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_changed_word_gives_a_sound_fish_or_an_error(
        places: [Index; 2],
        word in select(&["", "0", "-1", "7", "1e99", "-1e308", "inf", "nan", "1/1/1", "\n", "\\\n", "f", "é"][..]),
    ) {
        let [obj, mtl] = [("clownfish.obj", places[0]), ("clownfish.mtl", places[1])].map(|(name, place)| {
            let text = text(name);
            let mut words = Vec::from_iter(text.split(' '));
            *place.get_mut(&mut words) = word;
            words.join(" ")
        });
        for outcome in [convert(obj, text("clownfish.mtl")), convert(text("clownfish.obj"), mtl)] {
            match outcome {
                Ok(converted) => prop_assert!(decoded::<Model>(&converted.contents).levels().len() > 1),
                Err(error) => prop_assert!(format!("{error:#}").contains("line "), "{error:#}"),
            }
        }
    }

    #[test]
    fn any_tangle_of_faces_reduces_to_two_dozen(faces in prop::collection::vec([1..12, 1..12, 12..72], 25..200)) {
        let mut obj = String::from_iter(text("clownfish.obj").lines().filter(|line| line.starts_with("v ")).flat_map(|line| [line, "\n"]));
        for [a, b, c] in faces {
            writeln!(obj, "f {a} {b} {c}").unwrap();
        }
        prop_assert!(model(&obj, "").levels().last().unwrap().triangles.len() <= 24);
    }
}
