//! The PS/2 mouse, from what the port receives to clicks on the screen.
//!
//! Nothing here touches hardware. The main loop hands [`Mouse::on_byte`] everything the port has
//! received, then calls [`Mouse::poll`] and sends the byte it returns.

#![forbid(unsafe_code)]

mod dialogue;
mod packet;
mod pointer;
#[cfg(test)]
mod tests;

use core::time::Duration;

use crate::input::Input;
use dialogue::{Dialogue, Progress, Topic};
use packet::{Burst, Format};
use pointer::Pointer;

/// The most inputs that one call can emit.
pub const MAX_INPUTS: usize = packet::MAX_PACKETS_A_BURST * pointer::MAX_INPUTS_A_PACKET;

/// PS/2 gives no sign of a pulled cable, so a port that has been silent this long is asked.
const PROBE_INTERVAL: Duration = Duration::from_millis(500);

/// What the PS/2 port reports, in the order in which it happened on the wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// A byte that arrived intact.
    Byte(u8),
    /// A byte was lost: to a parity or framing error, a stalled clock or a full queue.
    Damaged,
    /// The wires have gone quiet, which they do between packets but not within one.
    Pause,
    /// The device has taken our byte; what follows is its reply.
    Sent,
    /// No device took our byte.
    Unanswered,
}

/// Finds the mouse, sets it up, and turns its packets into [`Input`]s.
#[derive(Debug, Default)]
pub struct Mouse {
    /// The exchange of commands and replies in progress, if any.
    dialogue: Option<Dialogue>,
    /// The packet format, once the mouse is set up.
    format: Option<Format>,
    present: bool,
    next_probe: Duration,
    burst: Burst,
    pointer: Pointer,
}

impl Mouse {
    /// Whether a mouse answered when it was last spoken to.
    pub fn is_present(&self) -> bool {
        self.present
    }

    /// Asks the mouse now whether it is there, unless it is being spoken to already.
    pub fn ask(&mut self) {
        let topic = self.format.map_or(Topic::SetUp, |_| Topic::Probe);
        self.dialogue.get_or_insert(Dialogue::new(topic));
    }

    /// Whether it is being spoken to, so that [`is_present`](Self::is_present) may yet change.
    pub fn is_asking(&self) -> bool {
        self.dialogue.is_some()
    }

    /// The time before which [`poll`](Self::poll) has nothing to do.
    fn deadline(&self) -> Duration {
        self.dialogue
            .as_ref()
            .map_or(self.next_probe, Dialogue::deadline)
    }

    /// Takes one report from the port and passes what the user did to `emit`.
    pub fn on_byte(&mut self, received: Received, now: Duration, mut emit: impl FnMut(Input)) {
        self.next_probe = now + PROBE_INTERVAL;
        let progress = self
            .dialogue
            .as_mut()
            .and_then(|dialogue| dialogue.hear(received, now));
        match progress {
            Some(progress) => self.advance(progress, now, &mut emit),
            None => self.on_unprompted(received, &mut emit),
        }
    }

    /// Handles timeouts, and returns the byte to send to the mouse, if there is one.
    ///
    /// Hand over everything received first, or a waiting reply may be taken for a missing one.
    pub fn poll(&mut self, now: Duration, mut emit: impl FnMut(Input)) -> Option<u8> {
        if now < self.deadline() {
            return None;
        }
        match &self.dialogue {
            Some(dialogue) if dialogue.is_waiting() => {
                self.advance(Progress::Confused, now, &mut emit);
            }
            Some(_) => {}
            None if self.format.is_some() => self.dialogue = Some(Dialogue::new(Topic::Probe)),
            None => self.begin_again(Topic::SetUp, &mut emit),
        }
        self.dialogue.as_mut()?.speak(now)
    }

    fn advance(&mut self, progress: Progress, now: Duration, emit: &mut impl FnMut(Input)) {
        let Some(topic) = self.dialogue.as_ref().map(Dialogue::topic) else {
            return;
        };
        match (progress, topic) {
            (Progress::Waiting, _) => {}
            (Progress::Accepted, _) => self.present = true,
            // Another identity means another mouse, or one that reset itself unnoticed.
            (Progress::Finished(format), Topic::Probe) if Some(format) != self.format => {
                self.begin_again(Topic::SetUp, emit);
            }
            (Progress::Finished(format), _) => {
                self.dialogue = None;
                self.format = Some(format);
            }
            (Progress::Confused, Topic::Probe) => self.begin_again(Topic::SetUp, emit),
            (Progress::Confused, Topic::SetUp) => self.begin_again(Topic::Reset, emit),
            (Progress::Confused, Topic::Reset) | (Progress::Gone, _) => {
                self.forget_mouse(emit);
                self.present = false;
                self.next_probe = now + PROBE_INTERVAL;
            }
        }
    }

    fn on_unprompted(&mut self, received: Received, emit: &mut impl FnMut(Input)) {
        match received {
            Received::Byte(byte) => {
                // A mouse that never pauses must still be heard.
                if self.burst.is_full() {
                    self.end_burst(emit);
                }
                self.burst.push(byte);
            }
            Received::Damaged => self.burst.spoil(),
            Received::Pause => self.end_burst(emit),
            Received::Sent | Received::Unanswered => {}
        }
    }

    fn end_burst(&mut self, emit: &mut impl FnMut(Input)) {
        let burst = core::mem::take(&mut self.burst);
        if let Some(packets) = self.format.and_then(|format| burst.packets(format)) {
            packets.for_each(|packet| self.pointer.apply(packet, emit));
        } else if burst.announces_mouse() && self.dialogue.is_none() {
            self.begin_again(Topic::SetUp, emit);
        }
    }

    fn begin_again(&mut self, topic: Topic, emit: &mut impl FnMut(Input)) {
        self.forget_mouse(emit);
        self.dialogue = Some(Dialogue::new(topic));
    }

    /// Lets go of the buttons too: a mouse that is gone will never report their release.
    fn forget_mouse(&mut self, emit: &mut impl FnMut(Input)) {
        self.dialogue = None;
        self.format = None;
        self.pointer.release_buttons(emit);
    }
}
