//! Brings the mouse, the switches and the keys to the menu, and through it to the stage.

use crate::commands::System;
use crate::devices::Fpga;
use crate::menu::Menu;

/// A scene that is slower than the mouse must not keep the main loop from its other duties.
const INPUTS_A_TURN: usize = 16;

pub fn are_waiting(fpga: &Fpga) -> bool {
    fpga.0.as_ref().is_ok_and(|fabric| fabric.has_input())
}

pub fn deliver(menu: &mut Menu, system: &mut System) {
    let had_mouse = system.devices.fpga.has_mouse();
    for _ in 0..INPUTS_A_TURN {
        let fabric = system.devices.fpga.fabric().filter(|_| !menu.is_busy());
        let Some(input) = fabric.and_then(|fabric| fabric.next_input()) else {
            break;
        };
        menu.input(system, input);
    }
    match (had_mouse, system.devices.fpga.has_mouse()) {
        (false, true) => defmt::info!("mouse present"),
        (true, false) => defmt::warn!("mouse absent"),
        _ => {}
    }
}
