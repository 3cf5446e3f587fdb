//! The controls show what the board has, and do no more than they were asked to.

use anyhow::Result;
use frazil_testkit::{Browser, LiveBoard};

use super::{BETA_SLIDER, reply, wait_for_value};

pub fn check(page: &mut Browser, board: &mut LiveBoard) -> Result<()> {
    the_selected_tab_keeps_the_scene(page)?;
    no_report_undoes_a_key_press(page)?;
    an_emptied_box_gives_its_range(page)?;
    swatches_have_the_firmware_s_colours(page)?;
    a_long_command_locks_the_controls(page, board)?;
    a_story_moves_the_sliders(page)?;
    a_click_outlives_a_change_of_scene(page, board)
}

fn the_selected_tab_keeps_the_scene(page: &mut Browser) -> Result<()> {
    let before = reply(page, "hash")?;
    page.click("[data-scene=snow]")?;
    assert_eq!(reply(page, "hash")?, before);
    Ok(())
}

fn no_report_undoes_a_key_press(page: &mut Browser) -> Result<()> {
    reply(page, "set beta 0")?;
    wait_for_value(page, "beta", "0")?;
    page.focus(BETA_SLIDER)?;
    for _ in 0..20 {
        page.press("ArrowRight")?;
    }
    assert_eq!(reply(page, "get beta")?, "beta=0.099");
    Ok(())
}

fn an_emptied_box_gives_its_range(page: &mut Browser) -> Result<()> {
    page.evaluate("{ const box = document.querySelector('.value[aria-label=beta]'); box.focus(); box.select() }")?;
    page.press("Backspace")?;
    page.wait_for_element(".value[placeholder='0…0.99']:placeholder-shown")?;
    page.press("Enter")?;
    page.wait_for_text("#transcript", "0 to 0.99")?;
    wait_for_value(page, "beta", "0.099")
}

fn swatches_have_the_firmware_s_colours(page: &mut Browser) -> Result<()> {
    for (name, rgb) in [
        ("mint", "#7fffc8"),
        ("green", "#00ff00"),
        ("ice", "#7cc8ff"),
    ] {
        reply(page, &format!("set color {name}"))?;
        page.wait_for(&format!(
            "document.querySelector('[type=color]').value === '{rgb}'"
        ))?;
    }
    Ok(())
}

fn a_long_command_locks_the_controls(page: &mut Browser, board: &mut LiveBoard) -> Result<()> {
    board.type_keys("step 1000000\r")?;
    page.wait_for_text("#busy", "step 1000000")?;
    page.wait_for_element("#commands[inert]")?;
    // As a click would that came just before the lock.
    page.evaluate("document.querySelector('[data-line=reset]').click()")?;
    page.wait_for_text("#transcript", "`reset` was not sent")?;
    page.enter("#command", "set beta 0.5")?;
    page.wait_for_text("#waiting", "set beta 0.5")?;

    page.wait_for_text("#play", "Stop")?;
    page.click("#play")?;
    page.wait_for_text("#transcript", "error: interrupted")?;
    page.wait_for_element("#waiting[hidden]")?;
    assert_eq!(reply(page, "get beta")?, "beta=0.099");
    page.wait_for_text("#play", "Play")
}

fn a_story_moves_the_sliders(page: &mut Browser) -> Result<()> {
    for line in ["reset", "preset fall", "play"] {
        reply(page, line)?;
    }
    wait_for_value(page, "beta", "0.35")?;
    reply(page, "pause").map(drop)
}

fn a_click_outlives_a_change_of_scene(page: &mut Browser, board: &mut LiveBoard) -> Result<()> {
    page.hold("[data-scene=snow]")?;
    board.type_keys("scene fire\r")?;
    wait_for_value(page, "level", "1")?;
    page.release("[data-scene=snow]")?;
    wait_for_value(page, "beta", "0.4")
}
