//! The tilt pad, Shake, and the pointer in a scene that looks around.

use anyhow::Result;
use frazil_testkit::{Browser, LiveBoard, eventually};

use super::{reply, take_script};

pub fn check(page: &mut Browser, board: &mut LiveBoard) -> Result<()> {
    tilt_and_shake_work_at_first_touch_and_end_with_the_page(page, board)?;
    the_pointer_turns_the_view_only_as_far_as_it_moves(page)
}

fn enter_scene(page: &mut Browser, scene: &str, parameter: &str) -> Result<()> {
    page.click(&format!("[data-scene={scene}]"))?;
    page.wait_for_element(&format!("#settings:not([inert]) [aria-label={parameter}]"))
}

fn tilt_and_shake_work_at_first_touch_and_end_with_the_page(
    page: &mut Browser,
    board: &mut LiveBoard,
) -> Result<()> {
    enter_scene(page, "dla", "walkers")?;
    page.click_at("#tilt", 0.75, 0.5)?;
    board.wait_for("set tilt on\r\nok")?;
    page.hold("#shake")?;
    board.wait_for("set shake on\r\nok")?;
    page.reload()?;
    page.wait_for_element("[aria-label=walkers]")?;
    page.release("#shake")?;
    eventually("the shaking to end", || {
        Ok(take_script(page)?.contains("@shake 0").then_some(()))
    })
}

fn yaw(page: &mut Browser) -> Result<f64> {
    let status = reply(page, "status")?;
    let mut lines = status.lines();
    Ok(lines
        .find_map(|line| line.strip_prefix("camera_yaw="))
        .unwrap()
        .parse()?)
}

fn the_pointer_turns_the_view_only_as_far_as_it_moves(page: &mut Browser) -> Result<()> {
    enter_scene(page, "ocean", "fish")?;
    let before = yaw(page)?;
    page.hover("#screen", 10.5 / 640.0, 0.1)?;
    page.hover("#transcript", 0.5, 0.5)?;
    page.hover("#screen", 600.5 / 640.0, 0.9)?;
    page.hover("#screen", 620.5 / 640.0, 0.9)?;
    let turn = eventually("the view to turn", || {
        Ok(Some(yaw(page)? - before).filter(|&turn| turn != 0.0))
    })?;
    // Twenty counts of 0.15°.
    assert!((turn.abs() - 3.0).abs() < 0.2, "{turn}");
    Ok(())
}
