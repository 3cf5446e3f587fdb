//! Output rules and exit statuses of `--headless` and `--raw`.

use std::fs::{self, File};

use tempfile::TempDir;

use crate::{Outcome, frazil, frazil_in};

fn headless(flags: &[&str], script: &str) -> Outcome {
    frazil(&[&["run", "--headless", "-"], flags].concat(), script)
}

#[test]
fn standard_output_carries_only_bodies() {
    let run = headless(
        &[],
        "# a comment\npause\n\nscene snow\ndump\n@quiet status\n",
    );
    assert_eq!(
        (run.status, &*run.stdout),
        (0, "col,row\n160,120\n"),
        "{run:?}"
    );
}

#[test]
fn quiet_with_nothing_but_a_comment_asks_for_a_command() {
    let run = headless(&[], "@quiet # x\n");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("COMMAND is missing"), "{run:?}");
}

#[test]
fn a_failed_line_is_named_and_stops_the_script() {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("a.txt"),
        "pause\r\nset alpha 99\r\nget\r\n",
    )
    .unwrap();
    let run = frazil_in(folder.path(), &["run", "--headless", "a.txt"], "");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(
        run.stderr.contains("a.txt:2: ") && run.stderr.contains("2.6"),
        "{run:?}"
    );
}

#[test]
fn keep_going_reports_every_failure() {
    let script = "nonsense\n@expect error: \n@click 900 0\nget alpha\n@expect beta\n";
    let run = headless(&["--keep-going"], script);
    assert_eq!((run.status, &*run.stdout), (1, "alpha=1\n"));
    let places = ["stdin:1:", "stdin:2:", "stdin:3:", "stdin:4:", "stdin:5:"];
    let failed = places.map(|place| run.stderr.contains(place));
    assert_eq!(failed, [true, false, true, false, true], "{run:?}");
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [
        &["run", "--headless", "missing.txt"][..],
        &["run", "--headless", "--timeout", "-1"],
        &["run", "--headless", "--fpga", "empty"],
        &["run", "--headless", "--image", "missing.img"],
        &["run", "--headless", "--elf", crate::FRAZIL],
        &["run", "--raw", "-"],
        &["walk"],
    ] {
        let run = frazil(arguments, "");
        assert_eq!(
            (run.status, &*run.stdout),
            (2, ""),
            "{arguments:?}: {run:?}"
        );
    }
}

#[test]
fn a_card_with_nothing_to_boot_is_a_fault() {
    let folder = TempDir::new().unwrap();
    let card = folder.path().join("card.img");
    frazil_card::Image::formatted().save(&card).unwrap();
    let run = frazil_in(
        folder.path(),
        &["run", "--headless", "--image", "card.img"],
        "",
    );
    assert_eq!(run.status, 3, "{run:?}");
}

#[test]
fn a_timeout_is_status_4_and_names_the_line() {
    let run = headless(&["--timeout", "1.5"], "pause\n@frames 1000000\n");
    assert_eq!(run.status, 4);
    assert!(
        run.stderr.contains("stdin:2: gave up after 1.5 s"),
        "{run:?}"
    );
}

#[test]
fn the_console_works_without_our_design_in_the_fpga() {
    for (flag, state) in [("blank", "fpga=blank\n"), ("foreign", "fpga=mismatch\n")] {
        let run = headless(&["--fpga", flag], "@click 5 5\n@frames 2\nstatus\n");
        assert!(run.status == 0 && run.stdout.contains(state), "{run:?}");
    }
}

#[test]
fn raw_answers_every_line_before_it_ends() {
    let run = frazil(&["run", "--raw"], "pause\rstep 30\n\r\nget alphx\x7fa\r\n");
    assert_eq!(run.status, 0);
    assert!(
        run.stdout.contains("frazil> step 30\r\nok\r\nfrazil> \r\n"),
        "{run:?}"
    );
    assert!(
        run.stdout.ends_with("\r\nalpha=1\r\nok\r\nfrazil> "),
        "{run:?}"
    );
}

#[test]
fn a_recording_can_take_a_picture_every_so_many_steps() {
    let folder = TempDir::new().unwrap();
    let script = "pause\nscene snow\npreset lace\n@record a.gif every 4\nstep 30\nstep 12\n\
                  @record off\nstatus\n";
    let run = frazil_in(folder.path(), &["run", "--headless"], script);
    assert!(run.stdout.contains("step=42\n"), "{run:?}");
    let file = File::open(folder.path().join("a.gif")).unwrap();
    let pictures = gif::DecodeOptions::new().read_info(file).unwrap();
    // Steps 0, 4 and so on to 40, and 42.
    assert_eq!(pictures.into_iter().count(), 12);
}

#[test]
fn a_recording_ends_on_the_screenshot_s_picture() {
    let folder = TempDir::new().unwrap();
    let script = "scene snow\nset hud off\n@record a.gif\n@frames 30\npause\n\
                  @screenshot a.png\n@frames 2\n";
    let run = frazil_in(folder.path(), &["run", "--headless"], script);
    assert_eq!(run.status, 0, "{run:?}");

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = File::open(folder.path().join("a.gif")).unwrap();
    let mut shown = image::RgbaImage::new(640, 480);
    let mut pictures = 0;
    for frame in options.read_info(file).unwrap() {
        let frame = frame.unwrap();
        let (width, height) = (frame.width.into(), frame.height.into());
        let part = image::RgbaImage::from_raw(width, height, frame.buffer.into()).unwrap();
        image::imageops::replace(&mut shown, &part, frame.left.into(), frame.top.into());
        pictures += 1;
    }
    assert!(pictures > 2);
    assert!(
        shown
            == image::open(folder.path().join("a.png"))
                .unwrap()
                .into_rgba8()
    );
}

#[test]
fn a_picture_that_cannot_be_written_fails_its_line() {
    let run = headless(
        &["--keep-going"],
        "@screenshot no/a.png\n@record no/a.gif\n",
    );
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("stdin:1: cannot write no/a.png"),
        "{run:?}"
    );
    assert!(
        run.stderr.contains("stdin:2: cannot write no/a.gif"),
        "{run:?}"
    );
}

#[test]
fn a_profile_names_the_function_that_does_the_work() {
    let folder = TempDir::new().unwrap();
    let script = "pause\nscene dla\nstep 5\nhash\n";
    let arguments = ["run", "--headless", "--profile", "p.json"];
    let run = frazil_in(folder.path(), &arguments, script);
    assert_eq!((run.status, run.stdout), (0, headless(&[], script).stdout));

    let file = fs::read(folder.path().join("p.json")).unwrap();
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let totals = [0, 1, 2].map(|measure| file["profiles"][measure]["endValue"].as_u64().unwrap());
    assert!(
        totals.is_sorted_by(|more, fewer| more > fewer) && totals[2] > 0,
        "{totals:?}"
    );
    let samples = file["profiles"][0]["samples"].as_array().unwrap();
    let name = |frame: &serde_json::Value| {
        file["shared"]["frames"][frame.as_u64().unwrap() as usize]["name"]
            .as_str()
            .unwrap()
    };
    let mut stacks = samples
        .iter()
        .map(|stack| Vec::from_iter(stack.as_array().unwrap().iter().map(name)));
    assert!(stacks.any(|stack| stack[0] == "core 1" && stack.concat().contains("dla")));

    let again = frazil_in(folder.path(), &[&arguments[..], &["p.json"]].concat(), "");
    assert!(
        again.status == 2 && again.stderr.contains("would replace"),
        "{again:?}"
    );
}
