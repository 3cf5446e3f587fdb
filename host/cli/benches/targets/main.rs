//! Measures every speed and memory target: `cargo xtask bench [FILTER]`.

mod baselines;
mod board;
mod card;
mod dla;
mod fabric;
mod ocean;
mod panel;
mod particles;
mod real_time;
mod report;
mod silicon;
mod snow;
mod snow_view;
mod stacks;

use std::process::ExitCode;

use report::{Report, Target};

type Bench = fn(&mut Report) -> anyhow::Result<()>;

const BENCHES: &[(&str, Bench)] = &[
    ("board", board::measure),
    ("card", card::measure),
    ("fabric", fabric::measure),
    ("fire", particles::measure_fire),
    ("launch", particles::measure_launch),
    ("ocean", ocean::measure),
    ("dla-crowd", dla::measure_crowd),
    ("dla-single", dla::measure_single),
    ("panel", panel::measure),
    ("real-time", real_time::measure),
    ("silicon", silicon::measure),
    ("snow-step", snow::measure),
    ("snow-view", snow_view::measure),
    ("stacks", stacks::measure),
];

fn main() -> ExitCode {
    // Cargo passes `--bench` along with the filter.
    let filter = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let chosen = Vec::from_iter(BENCHES.iter().filter(|(name, _)| name.contains(&filter)));
    if chosen.is_empty() {
        let names = Vec::from_iter(BENCHES.iter().map(|(name, _)| *name));
        eprintln!("error: `{filter}` matches none of {}", names.join(", "));
        return ExitCode::FAILURE;
    }

    let mut report = Report::default();
    for (name, measure) in chosen {
        println!("{name}");
        if let Err(error) = measure(&mut report) {
            println!("  FAILED: {error:#}");
            report.misses += 1;
        }
    }
    if report.misses > 0 {
        eprintln!("error: {} missed or failed", report.misses);
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
