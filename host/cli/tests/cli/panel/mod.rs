//! The panel in a real browser. Starting one is costly, so the checks share it.

mod console;
mod following;
mod growth;
mod motion;

use std::fs::{self, File};

use anyhow::Result;
use frazil_testkit::{Browser, LiveBoard};

use crate::{FRAZIL, frazil_in};

/// What is left of a 1366x768 laptop's screen inside the browser's own bars.
const LAPTOP: (u32, u32) = (1366, 650);

const BETA_SLIDER: &str = "[type=range][aria-label=beta]";
const SW9: &str = "[aria-label=SW9]";

#[test]
fn the_panel_works_the_board() -> Result<()> {
    let mut board = LiveBoard::start(FRAZIL, 0, &[])?;
    let page = &mut Browser::open(board.address(), LAPTOP.0, LAPTOP.1)?;
    page.wait_for_element(BETA_SLIDER)?;

    everything_fits_a_laptop(page)?;
    a_click_grows_ice_at_that_spot(page)?;
    a_slider_sets_its_parameter(page, &mut board)?;
    board_text_stays_text(page)?;
    a_reload_keeps_the_board_as_it_was(page)?;
    work_a_key_and_a_grabbed_mouse(page)?;
    a_saved_session_replays_to_the_same_picture(page, &board)?;
    console::check(page)?;
    following::check(page, &mut board)?;
    a_switch_reaches_the_firmware(page)?;
    motion::check(page, &mut board)?;
    growth::check(page)?;
    a_long_session_replays_to_the_same_hash(page, &board)?;
    the_page_finds_a_restarted_board(page, board)?;
    assert!(page.errors().is_empty(), "{:?}", page.errors());
    Ok(())
}

fn command(page: &mut Browser, line: &str, answer: &str) -> Result<()> {
    page.enter("#command", line)?;
    page.wait_for_text("#transcript", answer)
}

/// Enters a line, and returns the body of its reply.
fn reply(page: &mut Browser, line: &str) -> Result<String> {
    page.evaluate("document.querySelector('#transcript').replaceChildren()")?;
    page.enter("#command", line)?;
    let lines = "[...document.querySelectorAll('#transcript div')].map((line) => line.textContent)";
    let after = format!("{lines}.slice({lines}.indexOf('{line}') + 1 || Infinity)");
    page.wait_for(&format!("{after}.includes('ok')"))?;
    let body = page.evaluate(&format!(
        "{after}.slice(0, {after}.indexOf('ok')).join('\\n')"
    ))?;
    Ok(body.as_str().unwrap_or_default().to_owned())
}

/// Waits until the box of a parameter shows this value.
fn wait_for_value(page: &mut Browser, name: &str, value: &str) -> Result<()> {
    page.wait_for(&format!(
        "document.querySelector('.value[aria-label={name}]')?.value === '{value}'"
    ))
}

fn take_script(page: &mut Browser) -> Result<String> {
    page.click("#save-script")?;
    let path = page.download("txt")?;
    let script = fs::read_to_string(&path)?;
    fs::remove_file(path)?;
    Ok(script)
}

fn brightness(x: u32, y: u32) -> String {
    let context = "document.querySelector('#screen').getContext('2d')";
    format!("{context}.getImageData({x}, {y}, 1, 1).data[2]")
}

fn everything_fits_a_laptop(page: &mut Browser) -> Result<()> {
    let size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]";
    assert_eq!(page.evaluate(size)?, serde_json::json!(LAPTOP));
    let overflowing = "[...document.querySelectorAll('.segments')]
        .filter((row) => row.scrollWidth > row.clientWidth).map((row) => row.textContent)";
    assert_eq!(page.evaluate(overflowing)?, serde_json::json!([]));
    Ok(())
}

fn a_click_grows_ice_at_that_spot(page: &mut Browser) -> Result<()> {
    page.click("#film")?;
    command(page, "set cursor off", "set cursor offok")?;
    page.wait_for(&format!("{} > 128", brightness(320, 240)))?;
    page.wait_for(&format!("{} < 128", brightness(160, 360)))?;
    page.click_at("#screen", 160.9 / 640.0, 360.9 / 480.0)?;
    page.wait_for(&format!("{} > 128", brightness(160, 360)))?;

    page.click("#play")?;
    page.wait_for_text("#play", "Play")?;
    page.reload()?;
    page.wait_for_text("#film", "Stop GIF")?;
    page.click("#film")?;
    let gif = gif::Decoder::new(File::open(page.download("gif")?)?)?;
    assert!(gif.into_iter().count() > 1);
    Ok(())
}

fn a_slider_sets_its_parameter(page: &mut Browser, board: &mut LiveBoard) -> Result<()> {
    page.focus(BETA_SLIDER)?;
    page.press("ArrowRight")?;
    command(page, "get beta", "beta=0.406")?;

    board.type_keys("set beta 0.25\r")?;
    page.wait_for_element(&format!("{BETA_SLIDER}[aria-valuetext='0.25']"))?;
    let terminal = board.wait_for("frazil> set beta 0.406")?;
    assert!(
        !terminal.contains("status"),
        "the panel's own questions showed: {terminal}"
    );
    Ok(())
}

fn board_text_stays_text(page: &mut Browser) -> Result<()> {
    command(page, "<img src=x>", "<img src=x>error: ")?;
    assert_eq!(
        page.evaluate("document.querySelector('#transcript img') === null")?,
        true
    );
    command(page, "@screenshot a.png", "is for scripts only")
}

fn a_reload_keeps_the_board_as_it_was(page: &mut Browser) -> Result<()> {
    page.click(SW9)?;
    page.focus("#tilt")?;
    page.press("ArrowDown")?;
    command(page, "@stats", "instructions=")?;
    page.reload()?;
    page.wait_for_element(&format!("{SW9}[aria-checked=true]"))?;
    page.wait_for_text("#angles", "0° 5°")?;
    page.wait_for_text("#transcript", "beta=0.406")?;
    page.wait_for(&format!("{} > 128", brightness(160, 360)))
}

/// The saved session shows what came of it.
fn work_a_key_and_a_grabbed_mouse(page: &mut Browser) -> Result<()> {
    page.click("#grab")?;
    page.wait_for_text("#grab", "Esc lets go")?;
    page.evaluate(
        "for (const event of [
            new PointerEvent('pointermove', {movementX: 7, movementY: -3}),
            new KeyboardEvent('keydown', {code: 'Digit3'}),
            new KeyboardEvent('keyup', {code: 'Digit3'}),
        ]) document.querySelector('#screen').dispatchEvent(event);
        document.exitPointerLock()",
    )?;
    page.wait_for_text("#grab", "Grab mouse")
}

fn a_saved_session_replays_to_the_same_picture(
    page: &mut Browser,
    board: &LiveBoard,
) -> Result<()> {
    let script = take_script(page)?;
    for line in ["@nudge 7 -3", "@key 3 down", "@key 3 up"] {
        assert!(script.contains(line), "no {line} in {script}");
    }
    page.click("#screenshot")?;
    let live = image::open(page.download("png")?)?.into_rgb8();

    let script = format!("{script}@screenshot replay.png\n");
    let replay = frazil_in(board.home(), &["run", "--headless"], &script);
    assert!(
        script.contains("@expect ") && replay.status == 0,
        "{script}{replay:?}"
    );
    assert!(live == image::open(board.home().join("replay.png"))?.into_rgb8());
    Ok(())
}

/// The panel's questions run beside everything else, and must fall on the same instants again.
fn a_long_session_replays_to_the_same_hash(page: &mut Browser, board: &LiveBoard) -> Result<()> {
    reply(page, "get speed")?;
    let script = take_script(page)?;
    let replay = frazil_in(board.home(), &["run", "--headless"], &script);
    assert!(
        script.contains("@quiet hash\n@expect ") && replay.status == 0,
        "{script}{replay:?}"
    );
    Ok(())
}

fn a_switch_reaches_the_firmware(page: &mut Browser) -> Result<()> {
    page.click("[data-scene=launch]")?;
    page.wait_for_element("[type=range][aria-label=drag]")?;
    page.click("[aria-label=SW2]")?;
    page.wait_for_element("[aria-label='LEDR2 on']")
}

fn the_page_finds_a_restarted_board(page: &mut Browser, mut board: LiveBoard) -> Result<()> {
    page.click("#film")?;
    page.wait_for_text("#film", "Stop GIF")?;
    assert!(board.quit()?.success());
    gif::Decoder::new(File::open(board.announced("The recording is kept in ")?)?)?;
    page.wait_for_element("body.offline")?;
    let _restarted = board.restart(FRAZIL)?;
    page.wait_for_element(BETA_SLIDER)?;
    page.wait_for_element(&format!("body:not(.offline) {SW9}[aria-checked=false]"))
}
