//! A steady interrupt, from core 0's private timer (Arm DDI 0407, chapter 4).

use core::marker::PhantomData;

use frazil_boot::platform;
use tock_registers::interfaces::Writeable;
use tock_registers::registers::ReadWrite;
use tock_registers::{register_bitfields, register_structs};

use crate::interrupt::{self, Handler, Source};
use crate::peripherals::PrivateTimer;
use crate::registers::registers_at;
use crate::timer::TICKS_PER_SECOND;

const PRIVATE_TIMER_OFFSET: usize = 0x600;

register_structs! {
    Registers {
        (0x00 => load: ReadWrite<u32>),
        (0x04 => _reserved0),
        (0x08 => control: ReadWrite<u32, Control::Register>),
        (0x0C => flag: ReadWrite<u32>),
        (0x10 => @END),
    }
}

register_bitfields![u32, Control [COUNT 0, RELOAD 1, INTERRUPT 2]];

fn registers() -> &'static Registers {
    // SAFETY: the MPCore has each core's own timer at this offset.
    unsafe { registers_at(platform().private_peripherals + PRIVATE_TIMER_OFFSET) }
}

// SAFETY: this is its number, and `Peripherals::take` makes the only one.
unsafe impl Source for PrivateTimer {
    const ID: u8 = 29;
}

/// Calls a handler at a steady rate.
pub struct Ticker(PrivateTimer);

impl Ticker {
    /// A ticker at rest.
    pub fn new(timer: PrivateTimer) -> Self {
        Self(timer)
    }

    /// Calls `H` so many times a second, from 1 to a million. The ticker clears the cause itself.
    pub fn start<H: Handler<PrivateTimer>>(&mut self, hertz: u32) {
        let timer = registers();
        // The count passes through zero, which takes a tick too.
        timer
            .load
            .set(TICKS_PER_SECOND as u32 / hertz.clamp(1, 1_000_000) - 1);
        let all = Control::COUNT::SET + Control::RELOAD::SET + Control::INTERRUPT::SET;
        timer.control.write(all);
        interrupt::bind::<_, Clearing<H>>(&mut self.0);
    }

    /// Stops it. One call may still be pending.
    pub fn stop(&mut self) {
        registers().control.set(0);
        registers().flag.set(1);
    }
}

struct Clearing<H>(PhantomData<H>);

impl<H: Handler<PrivateTimer>> Handler<PrivateTimer> for Clearing<H> {
    fn on_interrupt() {
        registers().flag.set(1);
        H::on_interrupt();
    }
}
