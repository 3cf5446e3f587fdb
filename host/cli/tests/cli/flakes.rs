//! `frazil svg`, `png` and `stl`.

use std::fs::{self, File};

use anyhow::Result;
use tempfile::TempDir;

use crate::{frazil, frazil_in};

/// What those lines print in the snow scene.
fn grown(lines: &str) -> String {
    frazil(
        &["run", "--headless"],
        format!("pause\nscene snow\n{lines}\n"),
    )
    .stdout
}

#[test]
fn the_firmware_s_hexagon_is_cut_as_a_regular_one() {
    let run = frazil(
        &["svg", "-", "--cell", "2"],
        grown("preset hexagon\nstep 12\ndump"),
    );
    // It is 25 cells high, and 24 columns of √3/2 and a cell's 2/√3 wide.
    assert_eq!(
        run.stderr,
        "43.9 x 50.0 mm, cells of 2.000 mm; pieces: 1, holes: 0\n"
    );
    let corners = run.stdout.matches(['M', 'L']).count();
    assert_eq!(corners, 6 * 25, "{}", run.stdout);
}

#[test]
fn a_square_lattice_s_flakes_are_not_drawn_as_hexagons() {
    let run = frazil(
        &["svg", "-"],
        grown("set lattice square\nseed 100 90\nstep 30\ndump"),
    );
    assert!(
        run.status == 2 && run.stderr.contains("lattice square"),
        "{run:?}"
    );
}

#[test]
fn a_refused_drawing_replaces_no_file() -> Result<()> {
    let folder = TempDir::new()?;
    let files = [
        ("a.csv", "col,row\n1,2\n"),
        ("b.csv", "x,y\n1,2\n"),
        ("c.svg", "mine"),
        ("d", "col,row\n1,2\n"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text)?;
    }
    for arguments in [
        "svg d -o ./d",
        "svg a.csv -o b.csv",
        "svg a.csv -o k.stl",
        "svg b.csv -o c.svg",
        "png a.csv -o c.svg",
        "png a.csv -o e.png --size 8193",
        "stl d -o d",
        "svg a.csv -o c.svg --min-width 200",
        "svg a.csv -o c.svg --cell 1 --kerf 1",
    ] {
        let run = frazil_in(folder.path(), &Vec::from_iter(arguments.split(' ')), "");
        assert_eq!(run.status, 2, "{run:?}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name))?, text);
    }
    Ok(())
}

#[test]
fn a_picture_has_the_screen_s_colours_and_follows_its_light() -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    let script = "pause\nscene snow\npreset hexagon\nstep 12\nset color gold\nstep 12\n\
                  set light 90\nset cursor off\nzoom 4\n@screenshot screen.png\ndump relief\n";
    let dump = frazil_in(folder, &["run", "--headless"], script).stdout;
    let draw = |flags: &str| {
        let arguments = format!("png - -o a.png {flags}");
        let run = frazil_in(folder, &Vec::from_iter(arguments.split(' ')), &dump);
        assert_eq!(run.status, 0, "{run:?}");
        image::open(folder.join("a.png")).map(|picture| picture.into_rgb8())
    };
    // The flake takes 94% of the side: 49 cells of 8 pixels, as on the screen.
    let (lit, screen) = (
        draw("--size 417 --light 90")?,
        image::open(folder.join("screen.png"))?.into_rgb8(),
    );
    for (across, down) in [
        (0, 0),
        (0, 80),
        (0, -160),
        (139, 0),
        (-139, 0),
        (-55, 0),
        (200, 0),
    ] {
        let at = |(x, y): (i32, i32)| ((x + across) as u32, (y + down) as u32);
        assert_eq!(
            lit[at((208, 208))],
            screen[at((322, 242))],
            "{across}, {down}"
        );
    }
    assert!(draw("--size 417 --light 270")?[(347, 208)] != lit[(347, 208)]);
    assert_eq!(draw("--size 3")?.dimensions(), (3, 3));
    Ok(())
}

#[test]
fn a_solid_is_closed_and_has_its_size_its_relief_and_its_hole() -> Result<()> {
    let folder = TempDir::new()?;
    let dump = grown("step 400\ndump relief");
    let build = |flags: &str| -> Result<_> {
        let arguments = format!("stl - -o a.stl --size 60 --min-hole 999 {flags}");
        let run = frazil_in(
            folder.path(),
            &Vec::from_iter(arguments.split_whitespace()),
            &dump,
        );
        assert_eq!(run.status, 0, "{run:?}");
        let mesh = stl_io::read_stl(&mut File::open(folder.path().join("a.stl"))?)?;
        mesh.validate()?;
        let extent =
            [0, 1, 2].map(|axis| mesh.vertices.iter().map(|it| it[axis]).fold(0.0, f32::max));
        // By Euler's formula, for one piece.
        let holes = (mesh.faces.len() / 2 + 2 - mesh.vertices.len()) / 2;
        let volume: f32 = (mesh.faces.iter())
            .map(|face| {
                face.vertices
                    .map(|index| glam::Vec3::from(mesh.vertices[index].0))
            })
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum();
        assert!((extent[1] - 60.0).abs() < 0.01, "{extent:?}");
        Ok((extent[2], holes, volume))
    };
    let (top, holes, volume) = build("")?;
    assert!((3.0..=3.5).contains(&top) && holes == 0, "{top} {holes}");
    let (top, _, flat) = build("--relief 0")?;
    assert!(top == 2.0 && 0.0 < flat && flat < volume);
    assert_eq!(build("--hole 3")?.1, 1);
    assert!(build("--relief 0 --min-width 6")?.2 > 1.05 * flat);
    Ok(())
}
