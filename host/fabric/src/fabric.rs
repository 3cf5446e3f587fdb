//! The FPGA on its board: time, pins and the shortcut over idle clocks.

use std::path::Path;
use std::{array, io};

use crate::axi::{Request, RequestBits, Response};
use crate::model::{Inputs, Model, Outputs};
use crate::monitor::Monitor;
use crate::mouse::{Mouse, Pulls};
use crate::{Bridge, Error, Picture, VgaPins, compose, timebase};

const SWITCHES: usize = 10;
const KEYS: usize = 4;
const SEGMENTS: usize = 7;
/// What `axi_slave.sv` takes for a lone write that nothing holds up.
const WRITE_CLOCKS: u64 = 3;

/// The configured FPGA, with a mouse and a monitor plugged in.
pub struct Fabric {
    model: Model,
    inputs: Inputs,
    outputs: Outputs,
    /// An input has changed since the last clock, so `outputs.idle` is out of date.
    disturbed: bool,
    /// The inputs under which the design came to rest, while its timebase lags behind `clock`.
    resting: Option<Inputs>,
    /// A waveform must show every transaction.
    is_traced: bool,
    clock: u64,
    busy_clocks: u64,
    mouse: Mouse,
    /// When the mouse is next due; 0 after anything that may have changed that.
    mouse_due: u64,
    /// Only an exact fabric has its VGA pins watched.
    monitor: Option<Monitor>,
}

impl Fabric {
    /// A design that has just been configured, with the HPS out of reset. An `exact` one runs every
    /// clock, and takes its picture from the VGA pins.
    pub fn new(exact: bool) -> Self {
        let mut fabric = Self {
            model: Model::new(),
            inputs: Inputs {
                keys_n: (1 << KEYS) - 1,
                hps_reset_n: true,
                ..Inputs::default()
            },
            outputs: Outputs::default(),
            disturbed: true,
            resting: None,
            is_traced: false,
            clock: 0,
            busy_clocks: 0,
            mouse: Mouse::new(),
            mouse_due: 0,
            monitor: exact.then(Monitor::default),
        };
        fabric.power_up();
        fabric
    }

    /// Switches the board off and on, which ends any waveform. The clock counts on, and switches,
    /// keys and the mouse's cable stay as they are.
    pub fn power_cycle(&mut self) {
        let was_plugged = self.mouse.is_plugged();
        self.mouse = Mouse::new();
        if !was_plugged {
            self.mouse.unplug();
        }
        self.monitor = self.monitor.take().map(|_| Monitor::default());
        self.model = Model::new();
        (self.resting, self.is_traced) = (None, false);
        self.power_up();
    }

    /// Gives a new model the present time, and with that its first outputs.
    fn power_up(&mut self) {
        (self.inputs.ps2_clock, self.inputs.ps2_data) = (true, true);
        self.inputs.jump = timebase::jump_to(self.clock);
        self.model
            .clock(self.clock, &self.inputs, &mut self.outputs)
            .expect("nothing is asserted during reset");
        self.inputs.jump = 0;
        self.disturbed = true;
        self.mouse_due = 0;
    }

    /// Clocks since the first power-up.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// How many of those clocks the design was not idle in.
    pub fn busy_clocks(&self) -> u64 {
        self.busy_clocks
    }

    /// Runs until `clock`, or until the interrupt lines change if that is sooner.
    #[inline]
    pub fn run_until(&mut self, clock: u64) -> Result<(), Error> {
        let irq = self.outputs.irq;
        while self.clock < clock && self.outputs.irq == irq {
            self.serve_mouse();
            let next = clock.min(self.quiet_until());
            if next > self.clock && self.monitor.is_none() {
                self.rest_until(next);
            } else {
                self.advance()?;
            }
            if self.is_traced {
                self.catch_up()?;
            }
        }
        Ok(())
    }

    /// Until this clock nothing happens unless a bridge or a pin is used. It is the present clock
    /// while the design is busy.
    #[inline]
    pub fn quiet_until(&self) -> u64 {
        if !self.is_idle() {
            return self.clock;
        }
        let mut event = timebase::next_vblank(self.clock).min(self.mouse_due);
        if self.outputs.wants_tick {
            event = event.min(timebase::next_tick(self.clock));
        }
        event.max(self.clock)
    }

    /// Runs one clock with `request` on a bridge's wires, and returns what the slave drove in it.
    /// [`read`](Self::read) and [`write`](Self::write) are made of this.
    pub fn drive(&mut self, bridge: Bridge, request: &Request) -> Result<Response, Error> {
        self.catch_up()?;
        let response = Response::from_bits(self.outputs.responses[bridge as usize]);
        self.inputs.requests[bridge as usize] = request.bits();
        self.disturbed = true;
        self.serve_mouse();
        let outcome = self.advance();
        self.inputs.requests[bridge as usize] = RequestBits::default();
        outcome.map(|()| response)
    }

    #[inline]
    fn is_idle(&self) -> bool {
        self.outputs.idle && !self.disturbed
    }

    /// Does what a write of up to a word to video RAM would, if the design has nothing else to do
    /// meanwhile, and tells whether it did.
    #[inline]
    pub(crate) fn store_at_rest(&mut self, offset: u32, bytes: &[u8]) -> bool {
        let end = self.clock + WRITE_CLOCKS;
        let has_shortcut = self.monitor.is_none() && !self.is_traced && !cfg!(feature = "netlist");
        if !has_shortcut || !self.inputs.hps_reset_n || self.quiet_until() < end {
            return false;
        }
        self.model.store(offset as usize, bytes);
        self.busy_clocks += WRITE_CLOCKS;
        self.rest_until(end);
        true
    }

    /// Lets quiet clocks pass without the design.
    #[inline]
    fn rest_until(&mut self, clock: u64) {
        self.resting.get_or_insert_with(|| self.inputs.clone());
        self.clock = clock;
    }

    /// Moves the timebase over the clocks that have passed without it, in one edge.
    fn catch_up(&mut self) -> Result<(), Error> {
        let Some(mut inputs) = self.resting.take() else {
            return Ok(());
        };
        inputs.jump = timebase::jump_to(self.clock);
        self.model.clock(self.clock - 1, &inputs, &mut self.outputs)
    }

    /// Runs one clock.
    fn advance(&mut self) -> Result<(), Error> {
        self.catch_up()?;
        self.busy_clocks += u64::from(!self.is_idle());
        let pulls = self.host_pulls();
        let outcome = self
            .model
            .clock(self.clock, &self.inputs, &mut self.outputs);
        self.clock += 1;
        self.disturbed = false;
        if self.host_pulls() != pulls {
            self.mouse_due = 0;
        }
        if let Some(monitor) = &mut self.monitor {
            monitor.watch(VgaPins::from_bits(self.outputs.vga));
        }
        outcome
    }

    fn host_pulls(&self) -> Pulls {
        Pulls {
            clock_low: self.outputs.ps2_clock_low,
            data_low: self.outputs.ps2_data_low,
        }
    }

    /// Lets the mouse act if it is due. Either end can pull a PS/2 wire low.
    #[inline]
    fn serve_mouse(&mut self) {
        if self.clock >= self.mouse_due {
            self.update_mouse();
        }
    }

    fn update_mouse(&mut self) {
        let host = self.host_pulls();
        let mouse = self.mouse.update(self.clock, host);
        self.mouse_due = self.mouse.next_event();
        let wires = (
            !(host.clock_low || mouse.clock_low),
            !(host.data_low || mouse.data_low),
        );
        self.disturbed |= wires != (self.inputs.ps2_clock, self.inputs.ps2_data);
        (self.inputs.ps2_clock, self.inputs.ps2_data) = wires;
    }

    /// The FPGA-to-HPS interrupt lines, a bit each.
    #[inline]
    pub fn irq_lines(&self) -> u32 {
        self.outputs.irq
    }

    /// What the design shows in the FPGA manager's GPI register.
    #[inline]
    pub fn gp_in(&self) -> u32 {
        self.outputs.identity
    }

    /// Asserts or releases `h2f_rst_n`.
    pub fn set_hps_reset(&mut self, asserted: bool) {
        self.disturbed |= self.inputs.hps_reset_n == asserted;
        self.inputs.hps_reset_n = !asserted;
    }

    /// Slides switch `number`.
    ///
    /// # Panics
    ///
    /// Unless `number` is 0 to 9.
    pub fn set_switch(&mut self, number: usize, on: bool) {
        assert!(number < SWITCHES, "there is no SW{number}");
        self.inputs.switches = self.inputs.switches & !(1 << number) | u16::from(on) << number;
        self.disturbed = true;
    }

    /// Presses or releases key `number`.
    ///
    /// # Panics
    ///
    /// Unless `number` is 0 to 3.
    pub fn set_key(&mut self, number: usize, down: bool) {
        assert!(number < KEYS, "there is no KEY{number}");
        self.inputs.keys_n = self.inputs.keys_n & !(1 << number) | u8::from(!down) << number;
        self.disturbed = true;
    }

    /// The LEDs that are lit, with LEDR0 in bit 0.
    pub fn leds(&self) -> u16 {
        self.outputs.leds
    }

    /// The segments that are lit on HEX0 to HEX5, with segment a in bit 0.
    pub fn hex(&self) -> [u8; 6] {
        let lit = !self.outputs.hex_n;
        array::from_fn(|digit| (lit >> (SEGMENTS * digit)) as u8 & ((1 << SEGMENTS) - 1))
    }

    /// The mouse on the PS/2 wires.
    pub fn mouse(&mut self) -> &mut Mouse {
        self.mouse_due = 0;
        &mut self.mouse
    }

    /// How often vertical blanking has started.
    pub fn frames(&self) -> u64 {
        timebase::frames_before(self.clock)
    }

    /// The clock at which [`frames`](Self::frames) next goes up.
    pub fn next_frame(&self) -> u64 {
        timebase::next_vblank(self.clock) + 1
    }

    /// What the monitor shows. An exact fabric gives the last whole frame on its pins, and any
    /// other what its memories hold now; the two agree once nothing has changed for two frames.
    pub fn picture(&self) -> Picture {
        match &self.monitor {
            Some(monitor) => monitor.picture().clone(),
            None => compose::picture(&self.model),
        }
    }

    /// The text overlay's memory, a line for each row, with spaces for all but ASCII.
    pub fn text(&self) -> String {
        compose::text(&self.model)
    }

    /// A copy of video RAM, taken without a clock passing.
    pub fn video_ram(&self) -> Vec<u8> {
        self.model.video_ram()
    }

    /// The VGA pins, which make sense only on an exact fabric.
    pub fn vga_pins(&self) -> VgaPins {
        VgaPins::from_bits(self.outputs.vga)
    }

    /// Records every signal of the design from now on, in a VCD file. The VGA pins are unknown
    /// in it unless the fabric is exact.
    pub fn start_waveform(&mut self, path: &Path) -> io::Result<()> {
        self.model.start_waveform(path, self.monitor.is_some())?;
        self.is_traced = true;
        Ok(())
    }

    /// Closes the waveform file, if there is one.
    pub fn stop_waveform(&mut self) {
        self.model.stop_waveform();
        self.is_traced = false;
    }
}
