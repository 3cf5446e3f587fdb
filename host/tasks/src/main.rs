//! The tasks of `cargo xtask`: every job in the repository, with the set-up that it needs.

mod dist;
mod errata;
mod fpga;
mod fuzz;
mod image;
mod licences;
mod lint;
mod python;
mod renode;
mod soak;
mod test;
mod web;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use frazil_card::Preloader;
use frazil_toolchain::{Program, build_firmware, firmware_target_dir, workspace_root};
use xshell::{Shell, cmd};
use xtask::build;
use xtask::packages::{self, Installer};

use fpga::witness::Witness;

/// Builds, runs and checks Frazil.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// Install missing system packages without asking
    #[arg(long, global = true)]
    yes: bool,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Build, then boot the virtual board; the arguments go to `frazil run`
    #[command(disable_help_flag = true)]
    Run {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Run all tests, or those whose names contain FILTER
    Test { filter: Option<String> },
    /// Let a seeded monkey loose on the virtual board, printing its moves
    Monkey {
        /// Emulated minutes
        #[arg(long, default_value_t = 60)]
        minutes: u32,
        /// The same seed makes the same moves
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Leave the exhibit running on the virtual board, and fail at a reset or a write to the card
    Exhibit {
        /// Emulated minutes
        #[arg(long, default_value_t = 60)]
        minutes: u32,
    },
    /// Build target/release/frazil, with the firmware inside it
    Build,
    /// Start a program of your own: copy template/ to a new folder, where `cargo run` boots it
    New { folder: PathBuf },
    /// Build the firmware alone and print where its ELF file is
    Firmware,
    /// Build the preloader and write the SD card image, target/frazil.img
    Image,
    /// Pack the program, the card image, the Quartus project, the manual and their source into an archive in target/
    Dist,
    /// Measure every speed and memory target, or those whose names contain FILTER
    Bench { filter: Option<String> },
    /// Remake the manual's screenshots from the scripts in scripts/
    Gallery,
    /// Boot the kernel on Renode, and compare its results with the virtual board's
    Renode,
    /// Fuzz every parser, or those whose names contain FILTER
    Fuzz {
        filter: Option<String>,
        /// How long to spend on each
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Run rustfmt and every linter
    Lint,
    /// Check that the licence of every crate fits the program that it goes into
    Licences,
    /// Check the firmware for the ARM target: clippy, rustdoc and erratum 782772
    LintArm,
    /// Check the panel's page with Prettier, ESLint and TypeScript
    LintWeb,
    /// Lint the RTL with Verilator and for Quartus, and check the top level against the pin file
    LintRtl,
    /// Check the Python scripts with Ruff, mypy and their own tests, and the Tcl one with tclint
    LintPython,
    /// Follow the FPGA tutorial in a copy of the checkout, and lint the result
    LintTutorial,
    /// Map the RTL to Cyclone V cells with Yosys, and fail if it is too large or too slow
    Synth,
    /// Have other tools judge the RTL: those named, or all but the slow ones
    Witness { witnesses: Vec<Witness> },
    /// Write the Quartus project, and compile it with Quartus Prime Lite to target/frazil.rbf
    Bitstream,
}

fn main() -> Result<ExitCode> {
    let Arguments { yes, task } = Arguments::parse();
    let installer = Installer { assume_yes: yes };
    let shell = Shell::new()?;
    shell.change_dir(workspace_root());

    match task {
        Task::Run { arguments } => match xtask::run(&installer, &arguments)? {},
        Task::Test { filter } => return test::all(&shell, &installer, filter),
        Task::Monkey { minutes, seed } => soak::monkey(&shell, &installer, minutes, seed)?,
        Task::Exhibit { minutes } => soak::exhibit(&shell, &installer, minutes)?,
        Task::Build => println!("{}", build(&installer)?.display()),
        Task::New { folder } => {
            frazil_toolchain::copy_template(&folder, &build(&installer)?)?;
            eprintln!("Made {}. In it, try: cargo run", folder.display());
        }
        Task::Firmware => {
            let elf = build_firmware(Program::Kernel, &firmware_target_dir())?;
            println!("{}", elf.display());
        }
        Task::Image => image::build(&installer)?,
        Task::Dist => dist::build(&shell, &installer)?,
        Task::Bench { filter } => {
            installer.ensure(&[packages::BUILD, packages::BENCH, Preloader::PACKAGES].concat())?;
            cmd!(
                shell,
                "cargo bench --workspace --bench targets -- {filter...}"
            )
            .run()?;
        }
        Task::Gallery => {
            let frazil = build(&installer)?;
            for script in shell.read_dir("scripts")? {
                if shell.read_file(&script)?.contains("@screenshot") {
                    cmd!(shell, "{frazil} run --headless {script}").run()?;
                }
            }
        }
        Task::Renode => renode::compare(&shell, &build(&installer)?)?,
        Task::Fuzz { filter, seconds } => {
            installer.ensure(packages::BUILD)?;
            fuzz::run(&shell, &filter.unwrap_or_default(), seconds)?;
        }
        Task::Lint => {
            installer.ensure(&[packages::BUILD, packages::LINT].concat())?;
            lint::all(&shell, &installer)?;
            web::lint(&shell, &installer)?;
        }
        Task::Licences => licences::check(&shell)?,
        Task::LintArm => lint::firmware(&shell)?,
        Task::LintWeb => web::lint(&shell, &installer)?,
        Task::LintRtl => fpga::lint::run(&shell, &installer)?,
        Task::LintTutorial => fpga::tutorial::check(&shell, &installer)?,
        Task::LintPython => python::lint(&shell, &installer)?,
        Task::Synth => fpga::witness::run(&shell, &installer, &[Witness::Synth])?,
        Task::Witness { witnesses } => fpga::witness::run(&shell, &installer, &witnesses)?,
        Task::Bitstream => fpga::bitstream::run(&shell, &installer)?,
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tasks_in_the_manual_of_0_1_0_are_still_understood() {
        let lines = include_str!("../../../tests/samples/0.1.0/tasks.txt").lines();
        for line in lines {
            let parsed = Arguments::try_parse_from(line.split(' ').skip(1));
            assert_eq!(parsed.err().map(|error| error.to_string()), None, "{line}");
        }
    }
}
