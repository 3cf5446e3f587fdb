//! The commands about the board itself.

use super::{Job, Outcome, System};
use crate::console::{Arguments, Output};
use crate::log;

pub fn status(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    let (stage, context) = (&system.stage, &system.stage.context);
    writeln!(out, "scene={}", stage.description().name);
    writeln!(out, "step={}", context.step());
    writeln!(out, "paused={}", !context.is_playing());
    writeln!(
        out,
        "mouse={}",
        if context.fpga.has_mouse() {
            "present"
        } else {
            "absent"
        }
    );
    writeln!(out, "fpga={}", context.fpga.name());
    writeln!(out, "reset_cause={}", system.reset_cause.name());
    system.stage.status(out);
    Ok(None)
}

pub fn log(_: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    for entry in log::numbers().filter_map(log::entry) {
        out.put("defmt ");
        entry.iter().for_each(|byte| write!(out, "{byte:02x}"));
        out.put("\n");
    }
    Ok(None)
}

pub fn reboot(_: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    Ok(Some(Job::Reboot))
}
