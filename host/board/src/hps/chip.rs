//! Brings accesses, resets and time to the peripherals, and their interrupts to the controller.

use frazil_fabric::Bridge;

use super::gic::PRIVATE_INTERRUPTS;
use super::map::{BLOCKS, Hps};
use super::peripheral::{Context, Peripheral};
use super::reset_manager::ResetCause;
use crate::access::{Access, CORES};
use crate::bits::{bit, field};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER};
use crate::{Refusal, Violation};

impl Hps {
    /// Resets every peripheral.
    pub fn reset(&mut self, cause: ResetCause) {
        for (_, model) in BLOCKS {
            model(self).reset();
            if cause.is_cold() {
                model(self).reset_cold();
            }
        }
        self.reset_manager.record(cause);
        self.fpga_manager.bridges_open = false;
        self.rewire_all();
    }

    pub fn requested_reset(&self) -> Option<ResetCause> {
        match [self.watchdog0.expired, self.watchdog1.expired] {
            [true, _] => Some(ResetCause::Watchdog0),
            [_, true] => Some(ResetCause::Watchdog1),
            _ => self.reset_manager.request,
        }
    }

    pub fn next_event(&self) -> Cycles {
        self.next_event
    }

    pub fn handle_next_event(&mut self, ram: &mut Ram) -> Result<(), Violation> {
        let now = self.next_event;
        for (index, (_, model)) in BLOCKS.iter().enumerate() {
            if self.events[index] == now {
                model(self).handle_event(now, ram)?;
                self.rewire(index);
            }
        }
        Ok(())
    }

    pub fn read(&mut self, access: &Access) -> Result<u32, Violation> {
        let index = find(access.address)?;
        self.access(index, access, |model, offset, context| {
            let word = model.read(offset & !3, context)?;
            Ok(field(word >> (8 * (offset % 4)), 8 * access.bytes - 1, 0))
        })
    }

    pub fn write(&mut self, access: &Access, value: u32) -> Result<(), Violation> {
        let index = find(access.address)?;
        let held_before = self.reset_manager.held_peripherals();
        self.access(index, access, |model, offset, context| match access.bytes {
            4 => model.write(offset, value, context),
            bytes => model.write_narrow(offset, bytes, value, context),
        })?;
        let newly_held = self.reset_manager.held_peripherals() & !held_before;
        if newly_held != 0 {
            self.reset_peripherals(newly_held);
        }
        if BLOCKS[index].0.has_pins {
            self.rewire_all();
        }
        self.fpga_manager.bridges_open = [Bridge::Main, Bridge::Lightweight]
            .into_iter()
            .any(|bridge| !self.reset_manager.holds_bridge(bridge));
        Ok(())
    }

    fn reset_peripherals(&mut self, reset_bits: u32) {
        for (wiring, model) in BLOCKS {
            if wiring.reset_bit.is_some_and(|own| bit(reset_bits, own)) {
                model(self).reset();
            }
        }
    }

    fn access<T>(
        &mut self,
        index: usize,
        access: &Access,
        perform: impl FnOnce(&mut dyn Peripheral, u32, Context) -> Result<T, Refusal>,
    ) -> Result<T, Violation> {
        let &Access {
            address, core, now, ..
        } = access;
        let (wiring, model) = &BLOCKS[index];
        let offset = address - wiring.base;
        let held = self.reset_manager.held_peripherals();
        let model = model(self);
        let result = match wiring.reset_bit {
            Some(own) if bit(held, own) => Err(Refusal::InReset(own)),
            _ if access.bytes < 4 && !model.takes_narrow_access(offset) => Err(Refusal::Width),
            _ => perform(model, offset, Context { now, core }),
        };
        self.rewire(index);
        result.map_err(|refusal| Violation::Register {
            peripheral: wiring.name,
            address,
            refusal,
        })
    }

    /// Notes a block's interrupt line and next event, after anything that may have changed them.
    fn rewire(&mut self, index: usize) {
        let (wiring, model) = &BLOCKS[index];
        if let Some(id) = wiring.interrupt {
            let copies = if id < PRIVATE_INTERRUPTS { CORES } else { 1 };
            for core in 0..copies {
                let level = model(self).irq(core);
                self.gic.set_line(core, id, level);
            }
        }
        let event = model(self).next_event();
        if std::mem::replace(&mut self.events[index], event) != event {
            self.next_event = self.events.into_iter().min().unwrap_or(NEVER);
        }
    }

    /// Call this after changing a peripheral or a pin from outside.
    pub fn rewire_all(&mut self) {
        self.connect_pins();
        for index in 0..BLOCKS.len() {
            self.rewire(index);
        }
    }
}

fn find(address: u32) -> Result<usize, Violation> {
    let found = BLOCKS.iter().position(|(wiring, _)| wiring.holds(address));
    found.ok_or(Violation::Unmodelled(address))
}
