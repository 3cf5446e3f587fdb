//! `cargo xtask witness`: tools that others wrote, judging the RTL and the Verilog made from it.

use std::thread;

use anyhow::{Context, Result};
use clap::ValueEnum;
use frazil_toolchain::workspace_root;
use xshell::{Shell, cmd};
use xtask::packages::{self, Installer};

use super::{HAND_WRITTEN, PRIMITIVES_FILE, REPORTS, project, proofs, route, synth};
use crate::python::{COCOTB, NEXTPNR, Python, YOSYS};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Witness {
    /// Yosys maps it to Cyclone V cells, which must fit and be fast enough
    Synth,
    /// Yosys proves the AXI slave, the queues and the arbiter, and refutes mutants of them
    Proofs,
    /// Icarus runs it in four states, under cocotbext-axi's master
    FourState,
    /// nextpnr places and routes it for an ECP5 (slow)
    Route,
    /// The card image boots on it, passes selftest, and grows the processor's snowflake (slow)
    Snowflake,
}

/// Those that CI has time for.
const QUICK: [Witness; 3] = [Witness::Synth, Witness::Proofs, Witness::FourState];

/// Runs the witnesses side by side, since each uses one core.
pub fn run(shell: &Shell, installer: &Installer, chosen: &[Witness]) -> Result<()> {
    let chosen = if chosen.is_empty() { &QUICK } else { chosen };
    let mut programs = YOSYS.to_vec();
    for witness in chosen {
        match witness {
            Witness::Synth | Witness::Proofs => {}
            Witness::FourState => {
                installer.ensure(&["iverilog", "libpython3-dev"])?;
                programs.extend(COCOTB);
            }
            Witness::Route => programs.extend(NEXTPNR),
            Witness::Snowflake => {
                installer.ensure(&[packages::BUILD, frazil_card::Preloader::PACKAGES].concat())?;
            }
        }
    }
    let python = &Python::with(shell, installer, &programs)?;
    project::write(shell, python)?;

    thread::scope(|scope| {
        let running = chosen
            .iter()
            .map(|witness| scope.spawn(|| witness.testify(python)));
        let running = Vec::from_iter(running);
        running
            .into_iter()
            .try_for_each(|it| it.join().expect("no witness panics"))
    })
}

impl Witness {
    /// Prints one line of figures, or fails.
    fn testify(self, python: &Python) -> Result<()> {
        let shell = &Shell::new()?;
        shell.change_dir(workspace_root());
        let figures = match self {
            Self::Synth => synth::run(shell, python),
            Self::Proofs => proofs::run(shell, python),
            Self::FourState => four_state(shell, python),
            Self::Route => route::run(shell, python),
            Self::Snowflake => snowflake(shell),
        }?;
        println!("{figures}");
        Ok(())
    }
}

fn four_state(shell: &Shell, python: &Python) -> Result<String> {
    let folder = format!("{REPORTS}/four-state");
    let digest = frazil_rtl::digest(workspace_root())?.to_string();
    let [netlist, _, ram_model] = frazil_rtl::NETLIST;
    python
        .program(shell, "python")
        .args(["fpga/witness/four_state.py", &folder, &digest])
        .args([netlist, ram_model, PRIMITIVES_FILE, "fpga/witness/bench.v"])
        .args(HAND_WRITTEN)
        .read()
        .ok()
        .with_context(|| format!("the design fails in four states; see {folder}"))
}

fn snowflake(shell: &Shell) -> Result<String> {
    const TEST: &str = "the_cards_fpga_passes_selftest_and_grows_the_processors_snowflake";
    let output = cmd!(
        shell,
        "cargo test --release --workspace --features frazil-fabric/netlist --test system {TEST} -- --nocapture"
    )
    .read()?;
    let hash = output
        .lines()
        .find_map(|line| line.split_once("snowflake: "));
    let (_, hash) = hash.with_context(|| format!("{TEST} did not run"))?;
    Ok(format!("snowflake {hash}"))
}
