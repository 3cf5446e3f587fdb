//! The commands about the board itself.

use frazil_boot::Stamp;

use super::{Job, Outcome, System};
use crate::console::{Arguments, Output};
use crate::log;
use crate::wording::Word;

pub fn status(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    let (stage, fpga) = (&system.stage, &system.devices.fpga);
    let mouse = if fpga.has_mouse() {
        "present"
    } else {
        "absent"
    };
    writeln!(out, "scene={}", stage.description().name);
    writeln!(out, "step={}", stage.run.step());
    writeln!(out, "paused={}", !stage.run.is_playing());
    writeln!(out, "exhibit={}", system.exhibit.word());
    writeln!(out, "mouse={mouse}");
    writeln!(out, "fpga={}", fpga.word());
    writeln!(out, "reset_cause={}", system.reset.cause().word());
    system.stage.status(&mut system.devices, out);
    Ok(None)
}

pub fn log(_: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    for entry in log::numbers().filter_map(log::entry) {
        if let Some((&stamp, frame)) = entry.split_first_chunk() {
            out.put("defmt ");
            frame.iter().for_each(|byte| write!(out, "{byte:02x}"));
            writeln!(out, "{}", Stamp(stamp));
        }
    }
    Ok(None)
}

pub fn reboot(_: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    Ok(Some(Job::Reboot))
}
