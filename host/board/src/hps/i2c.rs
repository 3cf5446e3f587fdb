//! An I2C controller as bus master (Cyclone V HPS manual, "I2C Controller").

use std::collections::VecDeque;

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::bits::{bit, field, flag};
use crate::parts::I2cBus;
use crate::ram::Ram;
use crate::time::{Cycles, L4_TICK, NEVER, SECOND, nanoseconds};
use crate::{Refusal, Violation};

const CONTROL: u32 = 0x00;
const TARGET: u32 = 0x04;
const OWN_ADDRESS: u32 = 0x08;
const DATA_COMMAND: u32 = 0x10;
const STANDARD_HIGH: u32 = 0x14;
const STANDARD_LOW: u32 = 0x18;
const FAST_HIGH: u32 = 0x1C;
const FAST_LOW: u32 = 0x20;
const MASKED_STATUS: u32 = 0x2C;
const INTERRUPT_MASK: u32 = 0x30;
const RAW_STATUS: u32 = 0x34;
const RECEIVE_THRESHOLD: u32 = 0x38;
const TRANSMIT_THRESHOLD: u32 = 0x3C;
const CLEAR_ALL: u32 = 0x40;
/// Each of these clears one event, in the order of [`CLEARED`].
const FIRST_CLEAR: u32 = 0x44;
const LAST_CLEAR: u32 = 0x68;
const CLEARED: [u32; 10] = [0, 1, 3, 5, 6, 7, 8, 9, 10, 11];
const ENABLE: u32 = 0x6C;
const STATUS: u32 = 0x70;
const TRANSMIT_LEVEL: u32 = 0x74;
const RECEIVE_LEVEL: u32 = 0x78;
const SDA_HOLD: u32 = 0x7C;
const ABORT_SOURCE: u32 = 0x80;
const SDA_SETUP: u32 = 0x94;
const ACKNOWLEDGE_GENERAL_CALL: u32 = 0x98;
const ENABLE_STATUS: u32 = 0x9C;
const SPIKE_LENGTH: u32 = 0xA0;

const CONTROL_MASTER: u32 = 0;
const CONTROL_TEN_BIT: u32 = 4;
const CONTROL_SLAVE_DISABLED: u32 = 6;
const TARGET_TEN_BIT: u32 = 12;
const SPEED_STANDARD: u32 = 1;
const COMMAND_READ: u32 = 8;
const COMMAND_STOP: u32 = 9;
const COMMAND_RESTART: u32 = 10;

const RECEIVE_FULL: u32 = 1 << 2;
const TRANSMIT_EMPTY: u32 = 1 << 4;
const ABORTED: u32 = 1 << 6;
const ACTIVITY: u32 = 1 << 8;
const STOP_SEEN: u32 = 1 << 9;
const START_SEEN: u32 = 1 << 10;
const ADDRESS_NOT_ACKNOWLEDGED: u32 = 1 << 0;
const DATA_NOT_ACKNOWLEDGED: u32 = 1 << 3;
const ARBITRATION_LOST: u32 = 1 << 12;

const FIFO_ENTRIES: usize = 64;
/// Eight bits and the acknowledgement.
const CLOCKS_PER_BYTE: Cycles = 9;
/// What the controller adds to its high and low counts, besides the spike length.
const EXTRA_TICKS: u32 = 7;
const FASTEST_CLOCK_HZ: u64 = 400_000;
/// The longest that SCL may take to fall. SDA must hold still meanwhile.
const SLOWEST_FALL: Cycles = nanoseconds(300);

static SETTINGS: Layout = Layout {
    offsets: &[
        CONTROL..=OWN_ADDRESS,
        STANDARD_HIGH..=FAST_LOW,
        INTERRUPT_MASK..=INTERRUPT_MASK,
        RECEIVE_THRESHOLD..=TRANSMIT_THRESHOLD,
        SDA_HOLD..=SDA_HOLD,
        0x84..=ACKNOWLEDGE_GENERAL_CALL, // for slave mode and DMA
        SPIKE_LENGTH..=SPIKE_LENGTH,
    ],
    initial: &[
        (CONTROL, 0x7D),
        (TARGET, 0x1055),
        (STANDARD_HIGH, 400),
        (STANDARD_LOW, 470),
        (FAST_HIGH, 60),
        (FAST_LOW, 130),
        (INTERRUPT_MASK, 0x8FF),
        (SDA_HOLD, 1),
        (OWN_ADDRESS, 0x55),
        (SDA_SETUP, 100),
        (ACKNOWLEDGE_GENERAL_CALL, 1),
        (SPIKE_LENGTH, 2),
    ],
    // Its build options, its version and its type.
    constants: &[
        (0xF4, 0x003F_3FEA),
        (0xF8, 0x3132_302A),
        (0xFC, 0x4457_0140),
    ],
};

#[derive(Default)]
struct State {
    enabled: bool,
    commands: VecDeque<u32>,
    received: VecDeque<u8>,
    /// The command on the wires, and when it will be done.
    current: Option<(u32, Cycles)>,
    /// Between a start and a stop: whether the part was addressed for reading.
    reading: Option<bool>,
    events: u32,
    abort_source: u32,
}

pub(crate) struct I2c {
    pub bus: I2cBus,
    settings: Storage,
    state: State,
}

impl Default for I2c {
    fn default() -> Self {
        Self {
            bus: I2cBus::default(),
            settings: Storage::new(&SETTINGS),
            state: State::default(),
        }
    }
}

impl I2c {
    fn clock_period(&self) -> Cycles {
        let counts = match field(self.settings.get(CONTROL), 2, 1) {
            SPEED_STANDARD => [STANDARD_HIGH, STANDARD_LOW, SPIKE_LENGTH],
            _ => [FAST_HIGH, FAST_LOW, SPIKE_LENGTH],
        };
        let ticks = counts.map(|offset| field(self.settings.get(offset), 15, 0));
        L4_TICK * Cycles::from(ticks.iter().sum::<u32>() + EXTRA_TICKS)
    }

    fn active(&self) -> bool {
        self.state.current.is_some() || self.state.reading.is_some()
    }

    fn raw_status(&self) -> u32 {
        let threshold = |offset| self.settings.get(offset) as usize;
        let state = &self.state;
        let room = state.commands.len() <= threshold(TRANSMIT_THRESHOLD);
        state.events
            | flag(
                state.received.len() > threshold(RECEIVE_THRESHOLD),
                RECEIVE_FULL,
            )
            | flag(state.enabled && room, TRANSMIT_EMPTY)
    }

    fn status(&self) -> u32 {
        const ACTIVE: u32 = 1 << 0 | 1 << 5;
        const TRANSMIT_NOT_FULL: u32 = 1 << 1;
        const TRANSMIT_DRAINED: u32 = 1 << 2;
        const RECEIVE_NOT_EMPTY: u32 = 1 << 3;
        flag(self.active(), ACTIVE)
            | flag(self.state.commands.len() < FIFO_ENTRIES, TRANSMIT_NOT_FULL)
            | flag(self.state.commands.is_empty(), TRANSMIT_DRAINED)
            | flag(!self.state.received.is_empty(), RECEIVE_NOT_EMPTY)
    }

    fn clear(&mut self, events: u32) -> u32 {
        self.state.events &= !events;
        self.state.abort_source &= !flag(events & ABORTED != 0, u32::MAX);
        0
    }

    fn check_settings(&self) -> Result<(), Refusal> {
        let (control, target) = (self.settings.get(CONTROL), self.settings.get(TARGET));
        let rate = SECOND / self.clock_period();
        let hold = L4_TICK * Cycles::from(self.settings.get(SDA_HOLD));
        let broken = if !self.state.enabled {
            "the controller is disabled, so the command would be lost".into()
        } else if !bit(control, CONTROL_MASTER) || !bit(control, CONTROL_SLAVE_DISABLED) {
            "only master mode is modelled".into()
        } else if bit(control, CONTROL_TEN_BIT) || bit(target, TARGET_TEN_BIT) {
            "the sensors have 7-bit addresses".into()
        } else if rate > FASTEST_CLOCK_HZ {
            format!("SCL would run at {rate} Hz, and the sensors take {FASTEST_CLOCK_HZ} at most")
        } else if self.bus.has_slow_edges && self.bus.has_parts() && hold < SLOWEST_FALL {
            "SDA would change while SCL still falls, which a part on a cable takes for a start or \
             a stop; set ic_sda_hold to 300 ns"
                .into()
        } else if self.state.commands.len() == FIFO_ENTRIES {
            "the transmit FIFO is full, so the command would be lost".into()
        } else {
            return Ok(());
        };
        Err(Refusal::Misuse(broken))
    }

    fn needs_start(&self, command: u32) -> bool {
        self.state.reading != Some(bit(command, COMMAND_READ)) || bit(command, COMMAND_RESTART)
    }

    fn begin_next(&mut self, now: Cycles) {
        if self.state.current.is_none()
            && let Some(command) = self.state.commands.pop_front()
        {
            let bytes = 1 + Cycles::from(self.needs_start(command));
            let end = now + bytes * CLOCKS_PER_BYTE * self.clock_period();
            self.state.current = Some((command, end));
            self.state.events |= ACTIVITY;
        }
    }

    /// Carries out a command, and gives the cause if it is aborted.
    fn finish(&mut self, command: u32, now: Cycles) -> Result<Option<u32>, Violation> {
        let reads = bit(command, COMMAND_READ);
        if self.bus.is_data_held() {
            return Ok(Some(ARBITRATION_LOST));
        }
        if self.needs_start(command) {
            self.state.events |= START_SEEN;
            let address = field(self.settings.get(TARGET), 6, 0) as u8;
            if !self.bus.start(address, reads, now) {
                return Ok(Some(ADDRESS_NOT_ACKNOWLEDGED));
            }
            self.state.reading = Some(reads);
        }
        if reads {
            self.receive()?;
        } else if !self.bus.write(command as u8, now)? {
            return Ok(Some(DATA_NOT_ACKNOWLEDGED));
        }
        if bit(command, COMMAND_STOP) {
            self.stop();
        }
        Ok(None)
    }

    fn receive(&mut self) -> Result<(), Violation> {
        if self.state.received.len() == FIFO_ENTRIES {
            let problem = "an I2C receive FIFO overflowed, so a byte was lost";
            return Err(Violation::Sensor(problem.into()));
        }
        self.state.received.push_back(self.bus.read()?);
        Ok(())
    }

    fn abort(&mut self, cause: u32) {
        self.state.abort_source = cause;
        self.state.events |= ABORTED;
        self.flush();
        self.stop();
    }

    fn flush(&mut self) {
        self.state.commands.clear();
        self.state.received.clear();
    }

    fn stop(&mut self) {
        self.state.reading = None;
        self.state.events |= STOP_SEEN;
        self.bus.stop();
    }
}

impl Peripheral for I2c {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        Ok(match offset {
            DATA_COMMAND => (self.state.received.pop_front())
                .ok_or_else(|| Refusal::misuse("the receive FIFO is empty, and was read"))?
                .into(),
            MASKED_STATUS => self.raw_status() & self.settings.get(INTERRUPT_MASK),
            RAW_STATUS => self.raw_status(),
            CLEAR_ALL => self.clear(u32::MAX),
            FIRST_CLEAR..=LAST_CLEAR => {
                self.clear(1 << CLEARED[(offset - FIRST_CLEAR) as usize / 4])
            }
            ENABLE => self.state.enabled.into(),
            STATUS => self.status(),
            TRANSMIT_LEVEL => self.state.commands.len() as u32,
            RECEIVE_LEVEL => self.state.received.len() as u32,
            ABORT_SOURCE => self.state.abort_source,
            ENABLE_STATUS => (self.state.enabled || self.active()).into(),
            _ => self.settings.load(offset)?,
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        match offset {
            DATA_COMMAND => {
                self.check_settings()?;
                // After an abort the FIFO stays flushed until the abort is cleared.
                if self.state.events & ABORTED == 0 {
                    self.state.commands.push_back(value);
                    self.begin_next(context.now);
                }
            }
            ENABLE => {
                self.state.enabled = bit(value, 0);
                if !self.state.enabled {
                    self.flush();
                    // U-Boot counts on this to end an abort.
                    self.clear(u32::MAX);
                    self.state.reading = None;
                    self.state.current.take_if(|_| !self.bus.is_clock_held);
                    self.bus.stop();
                }
            }
            // Only a read clears, but Intel's driver writes too.
            CLEAR_ALL..=LAST_CLEAR => {}
            MASKED_STATUS | RAW_STATUS | STATUS..=RECEIVE_LEVEL | ABORT_SOURCE | ENABLE_STATUS => {
                return Err(Refusal::ReadOnly);
            }
            CONTROL..=OWN_ADDRESS | STANDARD_HIGH..=FAST_LOW | SDA_HOLD | SPIKE_LENGTH
                if self.state.enabled =>
            {
                return Err(Refusal::misuse(
                    "the register may be written only while the controller is disabled",
                ));
            }
            _ => self.settings.store(offset, value)?,
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.settings.reset();
        self.state = State::default();
        self.bus.abandon();
    }

    fn next_event(&self) -> Cycles {
        match self.state.current {
            Some((_, end)) if !self.bus.is_clock_held => end,
            _ => NEVER,
        }
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        if let Some((command, _)) = self.state.current.take()
            && let Some(cause) = self.finish(command, now)?
        {
            self.abort(cause);
        }
        self.begin_next(now);
        Ok(())
    }

    fn irq(&self, _: usize) -> bool {
        self.raw_status() & self.settings.get(INTERRUPT_MASK) != 0
    }
}
