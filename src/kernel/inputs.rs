//! Brings the mouse, the switches and the keys to the stage.

use crate::devices::{Devices, Fpga};
use crate::scenes::Stage;

/// A scene that is slower than the mouse must not keep the main loop from its other duties.
const INPUTS_A_TURN: usize = 16;

pub fn are_waiting(fpga: &Fpga) -> bool {
    fpga.0.as_ref().is_ok_and(|fabric| fabric.has_input())
}

pub fn deliver(stage: &mut Stage, devices: &mut Devices) {
    let had_mouse = devices.fpga.has_mouse();
    for _ in 0..INPUTS_A_TURN {
        let Some(input) = devices.fpga.fabric().and_then(|fabric| fabric.next_input()) else {
            break;
        };
        stage.input(devices, input);
    }
    match (had_mouse, devices.fpga.has_mouse()) {
        (false, true) => defmt::info!("mouse present"),
        (true, false) => defmt::warn!("mouse absent"),
        _ => {}
    }
}
