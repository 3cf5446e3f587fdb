//! The plot shows what the firmware has measured.

use anyhow::Result;
use frazil_testkit::Browser;

use super::reply;

pub fn check(page: &mut Browser) -> Result<()> {
    a_flake_s_curves_have_their_shapes(page)?;
    an_aggregate_has_its_history_and_its_slope(page)?;
    reply(page, "scene fire")?;
    page.wait_for_element("#growth[hidden]")
}

/// With γ = 1 the radius is the step, and there are 1 + 3t(t + 1) cells of ice.
fn a_flake_s_curves_have_their_shapes(page: &mut Browser) -> Result<()> {
    for line in [
        "pause",
        "scene snow",
        "set beta 0",
        "set gamma 1",
        "step 20",
    ] {
        reply(page, line)?;
    }
    let points = "document.querySelector('#plot .curve').points";
    page.wait_for(&format!("{points}.length === 21"))?;
    let rise = |step| format!("({points}[0].y - {points}[{step}].y)");
    for (measure, halfway) in [("ice", 330.0 / 1260.0), ("radius", 0.5)] {
        page.click(&format!("#measures [value={measure}]"))?;
        page.wait_for(&format!(
            "Math.abs({} / {} - {halfway}) < 1e-3",
            rise(10),
            rise(20)
        ))?;
    }
    Ok(())
}

fn an_aggregate_has_its_history_and_its_slope(page: &mut Browser) -> Result<()> {
    for line in ["pause", "scene dla", "set mode single", "step 1500"] {
        reply(page, line)?;
    }
    let history = reply(page, "dump growth")?;
    let radii = history
        .lines()
        .filter_map(|row| row.rsplit(',').next()?.parse().ok());
    let count = radii.filter(|radius: &f64| *radius >= 1.0).count();
    let dots = "document.querySelectorAll('#plot circle').length";
    page.wait_for(&format!("{dots} === {count}"))?;

    let status = reply(page, "status")?;
    let dimension = status
        .lines()
        .find_map(|line| line.strip_prefix("dimension="));
    let dimension: f64 = dimension.unwrap_or_default().parse()?;
    page.wait_for_text("#dimension", &format!("slope {dimension:.2}"))?;
    // On log axes the fitted line ends by the newest point.
    let miss = page.evaluate(
        "{
            const dot = [...document.querySelectorAll('#plot circle')].pop().getBBox();
            const end = document.querySelector('#plot .fit').points[1];
            Math.hypot(dot.x + dot.width / 2 - end.x, dot.y + dot.height / 2 - end.y)
        }",
    )?;
    assert!(miss.as_f64().is_some_and(|pixels| pixels < 10.0), "{miss}");

    reply(page, "set speed 20")?;
    reply(page, "play")?;
    page.wait_for(&format!("{dots} > {count} + 6"))?;
    reply(page, "pause").map(drop)
}
