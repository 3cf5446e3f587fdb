//! The PS/2 port, and the mouse on it.

use frazil_hal::bridges::{self, Line};
use frazil_hal::interrupt::{self, Handler};
use frazil_hal::timer::Instant;
use frazil_registers::ps2::Report::KIND::Value as Kind;
use frazil_registers::ps2::{IRQ, OFFSET, Registers, Report};
use heapless::Deque;
use tock_registers::interfaces::{Readable, Writeable};

use super::backlog::Backlog;
use crate::input::Input;
use crate::mouse::{MAX_INPUTS, Mouse, Received};

/// Over a second of continuous movement.
static REPORTS: Backlog<Received, 512> = Backlog::new();

/// Sets up whatever mouse is plugged in, whenever that happens, and reports what it does.
pub struct Ps2 {
    registers: &'static Registers,
    mouse: Mouse,
    inputs: Deque<Input, MAX_INPUTS>,
}

impl Ps2 {
    pub(super) fn new(registers: &'static Registers, mut line: Line<IRQ>) -> Self {
        registers.irq_enable.set(1);
        interrupt::bind::<_, Self>(&mut line);
        Self {
            registers,
            mouse: Mouse::default(),
            inputs: Deque::new(),
        }
    }

    /// Whether a mouse answers.
    pub fn has_mouse(&self) -> bool {
        self.mouse.is_present()
    }

    /// Has [`has_mouse`](Self::has_mouse) brought up to date now, and not when the next probe is due.
    pub fn ask_for_mouse(&mut self) {
        self.mouse.ask();
    }

    /// Whether the answer to [`ask_for_mouse`](Self::ask_for_mouse) is still to come.
    pub fn is_asking_for_mouse(&self) -> bool {
        self.mouse.is_asking()
    }

    /// Whether [`next_input`](Self::next_input) has anything new to look at.
    pub fn has_work(&self) -> bool {
        !self.inputs.is_empty() || !REPORTS.is_empty()
    }

    /// The next thing that the user did. Call it until it returns `None`, every frame and whenever
    /// there is work: it also keeps the dialogue with the mouse going.
    pub fn next_input(&mut self) -> Option<Input> {
        // Read before the queue is, so that no reply that came in time can be judged late.
        let now = Instant::now().since_start();
        while self.inputs.is_empty() {
            let keep = |input| self.inputs.extend([input]);
            if let Some(received) = REPORTS.take(&self.registers.irq_enable) {
                self.mouse.on_byte(received, now, keep);
            } else {
                if let Some(byte) = self.mouse.poll(now, keep) {
                    self.registers.send.set(byte.into());
                }
                break;
            }
        }
        self.inputs.pop_front()
    }
}

impl Handler<Line<IRQ>> for Ps2 {
    fn on_interrupt() {
        // SAFETY: only `new` binds this handler, with the bridges open to our design.
        let registers: &Registers = unsafe { bridges::lightweight(OFFSET) };
        REPORTS.fill(&registers.irq_enable, || {
            let report = registers.report.extract();
            match report.read_as_enum(Report::KIND)? {
                Kind::Empty => None,
                Kind::Byte => Some(Received::Byte(report.read(Report::DATA) as u8)),
                Kind::Damaged => Some(Received::Damaged),
                Kind::Pause => Some(Received::Pause),
                Kind::Sent => Some(Received::Sent),
                Kind::Unanswered => Some(Received::Unanswered),
            }
        });
    }
}
