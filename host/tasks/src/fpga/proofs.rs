//! Proves the properties in fpga/witness/proofs by induction, and shows that each proof can fail.
//!
//! A mutant is the module with one slip in it. It must break a property that is stated at the
//! ports, on a trace from power-up: the facts that only help the induction are left out.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use frazil_toolchain::workspace_root;
use xshell::Shell;

use super::{REPORTS, yosys};
use crate::python::Python;

struct Proof {
    module: &'static str,
    /// The modules that it is made of.
    parts: &'static [&'static str],
    /// How many clocks from power-up its mutants may take to go wrong.
    clocks: u32,
    /// Some of its text, and the slip that replaces it.
    mutants: &'static [(&'static str, &'static str)],
}

const PROOFS: [Proof; 4] = [
    Proof {
        module: "axi_slave",
        parts: &["axi_burst"],
        clocks: 10,
        mutants: &[
            ("else if (axi_i.b_ready) b_valid_q", "else b_valid_q"),
            ("b_valid_q <= write_last", "b_valid_q <= 1'b1"),
            ("!fetching_q && !r_q.valid", "!fetching_q"),
            ("id: read_id", "id: write_id"),
            ("reads = reading && !writes", "reads = reading && !writing"),
        ],
    },
    Proof {
        module: "event_queue",
        parts: &[],
        clocks: 6,
        mutants: &[
            ("pop_i && !empty_o", "pop_i"),
            ("entries[head_q", "entries[tail_q"),
            ("{1'b1, {INDEX_BITS{1'b0}}}", "2"),
        ],
    },
    Proof {
        module: "gpu",
        parts: &["gpu_disc", "gpu_fill", "gpu_line"],
        clocks: 6,
        mutants: &[
            ("WAITING && backlog != '0", "WAITING"),
            ("queue_write && !bus_i.offset[2]", "queue_write"),
        ],
    },
    Proof {
        module: "video_ram_arbiter",
        parts: &[],
        clocks: 3,
        mutants: &[
            ("snow_ready_o = !scan_read_i.valid &&", "snow_ready_o ="),
            (
                "!bridge_write_i.valid && !solver_writes",
                "!bridge_write_i.valid",
            ),
            ("lanes_q <= word_write.lanes", "lanes_q <= '1"),
        ],
    },
];

/// Leaves a flat circuit of gates and registers. A register with no initial value may start as
/// anything, which nothing here may optimise away.
const PREPARE: &str =
    "proc\nchformal -lower\nopt_clean\nmemory_map\nopt_expr -keepdc\nopt_clean\nasync2sync\n";
const SAT: &str = "sat -prove-asserts -set-assumes";

pub fn run(shell: &Shell, python: &Python) -> Result<String> {
    let sources = frazil_rtl::sources(workspace_root())?;
    let file_of = |module: &str| {
        let found = sources
            .iter()
            .find(|path| path.ends_with(format!("{module}.sv")));
        found.with_context(|| format!("the RTL has no {module}.sv"))
    };
    let is_package = |path: &&PathBuf| {
        ["_pkg.sv", "_regs.sv"]
            .iter()
            .any(|end| path.to_string_lossy().ends_with(end))
    };

    let (mut script, mut mutants) = (String::new(), 0);
    for proof in &PROOFS {
        let Proof { module, clocks, .. } = proof;
        let top = format!("{module}_proof");
        let mut setting = Vec::from_iter(sources.iter().filter(is_package).cloned());
        setting.push(format!("fpga/witness/proofs/{top}.sv").into());
        for part in proof.parts {
            setting.push(file_of(part)?.clone());
        }
        let mut attempt = |title: &str, design: &[PathBuf], options: &str| {
            let read = yosys::read(&top, setting.iter().chain(design));
            write!(script, "log {title}\ndesign -reset\n{read}{PREPARE}")?;
            writeln!(script, "select -assert-any t:$assert\n{SAT} {options}")
        };

        let file = file_of(module)?;
        let induction = "-tempinduct -maxsteps 4 -verify -show-public";
        attempt(
            &format!("Proving {module}."),
            &[file.clone(), "-DINDUCTION".into()],
            induction,
        )?;

        let text = shell.read_file(file)?;
        for (number, (right, wrong)) in proof.mutants.iter().enumerate() {
            ensure!(
                text.matches(right).count() == 1,
                "a mutant needs `{right}` once in {module}.sv"
            );
            let mutant = format!("{REPORTS}/mutants/{module}_{number}.sv");
            shell.write_file(&mutant, text.replace(right, wrong))?;
            let search = format!("-tempinduct-baseonly -maxsteps {clocks} -falsify");
            attempt(&format!("Refuting {mutant}."), &[mutant.into()], &search)?;
            mutants += 1;
        }
    }
    let path = format!("{REPORTS}/proofs.ys");
    shell.write_file(&path, script)?;
    yosys::run(shell, python, "proofs", &path)?;

    // A search that runs out of clocks ends without a verdict, and without an error.
    let log = shell.read_file(format!("{REPORTS}/proofs.log"))?;
    let proved = log.matches("Induction step proven: SUCCESS!").count();
    let caught = log.matches("model found for base case: FAIL!").count();
    ensure!(
        (proved, caught) == (PROOFS.len(), mutants),
        "{proved} of {} proofs hold, and catch {caught} of {mutants} mutants; see {REPORTS}/proofs.log",
        PROOFS.len()
    );
    Ok(format!("proofs={proved} mutants_caught={caught}"))
}
