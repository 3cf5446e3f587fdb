//! A PS/2 wheel mouse on the fabric's clock and data wires.
//!
//! It follows Adam Chapweske's "The PS/2 Mouse/Keyboard Protocol" and "The PS/2 Mouse Interface",
//! and shares no code with the firmware's driver. It is event-driven: a mouse at rest has no next
//! event, and costs the simulation nothing.

mod commands;
mod hand;
mod wire;

use std::collections::VecDeque;

use commands::{Reply, Settings};
pub use hand::Button;
use hand::{Gesture, Hand};
pub use wire::{Damage, Pulls};
use wire::{Frame, Outcome, Wire};

/// Times are in clocks of the 50 MHz fabric.
const MICROSECOND: u64 = 50;
const MILLISECOND: u64 = 1000 * MICROSECOND;
const SECOND: u64 = 1000 * MILLISECOND;
const NEVER: u64 = u64::MAX;

const SELF_TEST: u64 = 500 * MILLISECOND;
const REPLY_DELAY: u64 = 500 * MICROSECOND;
const BYTE_GAP: u64 = 200 * MICROSECOND;
/// Long enough for a host to see that a packet has ended.
const SETTLE: u64 = 6 * MILLISECOND;
/// Raw bytes may provoke commands from the host, so they get longer.
const SETTLE_AFTER_RAW: u64 = 30 * MILLISECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Power {
    Unplugged(Search),
    /// Plugged in or reset since the last update, which will start the self-test.
    Starting,
    SelfTest {
        until: u64,
    },
    Ready,
}

/// How far the host has got in finding out that the mouse is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Search {
    NotBegun,
    Calling,
    GivenUp,
}

/// Bytes that go out back to back, and from the start again if the host interrupts them.
#[derive(Debug)]
struct Chunk {
    frames: Vec<Frame>,
    sent: usize,
    is_raw: bool,
}

/// The mouse, and the hand that works it.
///
/// What the hand does is reported in order, once the host has enabled reporting.
#[derive(Debug)]
pub struct Mouse {
    power: Power,
    has_wheel: bool,
    settings: Settings,
    hand: Hand,
    wire: Wire,
    host: Pulls,
    replies: VecDeque<u8>,
    chunk: Option<Chunk>,
    damage: Option<(usize, Damage)>,
    now: u64,
    next_byte: u64,
    next_sample: u64,
    settles_at: u64,
}

impl Default for Mouse {
    fn default() -> Self {
        Self::new()
    }
}

impl Mouse {
    /// A mouse that was powered with the board, and passed its self-test before anything listened.
    pub fn new() -> Self {
        Self {
            power: Power::Ready,
            has_wheel: true,
            settings: Settings::default(),
            hand: Hand::default(),
            wire: Wire::default(),
            host: Pulls::default(),
            replies: VecDeque::new(),
            chunk: None,
            damage: None,
            now: 0,
            next_byte: 0,
            next_sample: 0,
            settles_at: 0,
        }
    }

    /// Moves the mouse by so many counts to the right and down.
    pub fn move_by(&mut self, dx: i32, dy: i32) {
        self.perform(Gesture::Move { dx, dy });
    }

    /// Presses or releases a button.
    pub fn set_button(&mut self, button: Button, pressed: bool) {
        self.perform(Gesture::Button { button, pressed });
    }

    /// Turns the wheel; positive is towards the user, which scrolls down.
    pub fn scroll(&mut self, notches: i32) {
        self.perform(Gesture::Scroll(notches));
    }

    /// Sends these bytes back to back, whether or not they make sense.
    pub fn send_raw(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.perform(Gesture::Raw(bytes.to_vec()));
        }
    }

    /// Damages the byte at `position`, counted from 0, of the next packet or raw bytes.
    pub fn damage_next_packet(&mut self, position: usize, damage: Damage) {
        self.damage = Some((position, damage));
    }

    /// Plugs the mouse in, unless it is in already. It announces itself after its self-test.
    pub fn plug(&mut self) {
        self.plug_model(true);
    }

    /// Like [`plug`](Self::plug), but with an older mouse that knows only three-byte packets.
    pub fn plug_without_wheel(&mut self) {
        self.plug_model(false);
    }

    /// Pulls the cable, in the middle of a byte if need be. Whatever was not yet sent is lost.
    pub fn unplug(&mut self) {
        if self.is_plugged() {
            *self = Self {
                power: Power::Unplugged(Search::NotBegun),
                host: self.host,
                now: self.now,
                // An update is due at once, to let go of the wires.
                settles_at: self.now + 1,
                ..Self::new()
            };
        }
    }

    /// Whether the cable is in.
    pub fn is_plugged(&self) -> bool {
        !matches!(self.power, Power::Unplugged(_))
    }

    /// Whether the host has heard all there is to hear: the mouse is set up and has nothing left to
    /// send, or is unplugged and the host has called it in vain.
    pub fn is_settled(&self) -> bool {
        match self.power {
            Power::Unplugged(search) => search == Search::GivenUp,
            Power::Starting | Power::SelfTest { .. } => false,
            Power::Ready => {
                self.settings.is_reporting()
                    && self.wire.is_idle()
                    && self.next_frame_due().is_none()
                    && self.now >= self.settles_at
            }
        }
    }

    /// Whether the host has enabled reports and taken all so far. It may be amid a command.
    pub fn is_listened_to(&self) -> bool {
        self.power == Power::Ready
            && self.settings.is_reporting()
            && self.chunk.is_none()
            && !self.hand.has_news(true)
    }

    /// The clock at which [`update`](Self::update) is next due, which may have passed, or
    /// `u64::MAX` if nothing is to happen.
    pub fn next_event(&self) -> u64 {
        let work = match self.power {
            Power::Unplugged(_) => None,
            Power::Starting => Some(self.now),
            Power::SelfTest { until } => Some(until),
            Power::Ready if !self.wire.is_idle() => Some(self.wire.next_event()),
            Power::Ready if self.host != Pulls::default() => None,
            Power::Ready => self.next_frame_due(),
        };
        let settling = (self.settles_at > self.now).then_some(self.settles_at);
        work.unwrap_or(NEVER).min(settling.unwrap_or(NEVER))
    }

    /// Brings the mouse up to `now` and returns the wires that it pulls low. Call it when the next
    /// event is due and whenever the host's pulls change.
    pub fn update(&mut self, now: u64, host: Pulls) -> Pulls {
        self.now = now;
        self.host = host;
        match self.power {
            Power::Unplugged(Search::NotBegun) if host.data_low => {
                self.power = Power::Unplugged(Search::Calling);
            }
            Power::Unplugged(Search::Calling) if !host.data_low => {
                self.power = Power::Unplugged(Search::GivenUp);
            }
            Power::Starting => {
                let until = now + SELF_TEST;
                self.power = Power::SelfTest { until };
            }
            Power::SelfTest { until } if now >= until => {
                self.power = Power::Ready;
                self.replies.extend(commands::GREETING);
                self.converse();
            }
            Power::Ready => self.converse(),
            Power::Unplugged(_) | Power::SelfTest { .. } => {}
        }
        self.wire.pulls()
    }

    fn plug_model(&mut self, has_wheel: bool) {
        if !self.is_plugged() {
            self.power = Power::Starting;
            self.has_wheel = has_wheel;
        }
    }

    fn perform(&mut self, gesture: Gesture) {
        if self.is_plugged() {
            self.hand.perform(gesture);
        }
    }

    fn converse(&mut self) {
        match self.wire.update(self.now, self.host) {
            Some(Outcome::Sent) => self.on_sent(),
            Some(Outcome::Received(byte)) => self.on_command(byte),
            None => {}
        }
        if self.host.clock_low {
            self.next_byte = self.now + BYTE_GAP;
            if let Some(chunk) = &mut self.chunk {
                chunk.sent = 0;
            }
        }
        let is_free = self.wire.is_idle() && self.host == Pulls::default();
        if is_free
            && self.next_frame_due().is_some_and(|due| due <= self.now)
            && let Some(frame) = self.next_frame()
        {
            self.wire.send(self.now, frame);
        }
    }

    fn next_frame_due(&self) -> Option<u64> {
        if !self.replies.is_empty() || self.chunk.is_some() {
            Some(self.next_byte)
        } else if self.hand.has_news(self.settings.is_reporting()) {
            Some(self.next_byte.max(self.next_sample))
        } else {
            None
        }
    }

    fn next_frame(&mut self) -> Option<Frame> {
        if let Some(&reply) = self.replies.front() {
            return Some(Frame::new(reply));
        }
        if self.chunk.is_none() {
            self.chunk = self.sample();
        }
        self.chunk.as_ref().map(|chunk| chunk.frames[chunk.sent])
    }

    fn sample(&mut self) -> Option<Chunk> {
        let report = self.hand.report(self.settings.sends_wheel())?;
        let mut frames: Vec<Frame> = report.bytes.into_iter().map(Frame::new).collect();
        if let Some((position, damage)) = self.damage.take() {
            damage.inflict(&mut frames, position);
        }
        self.next_sample = self.now + SECOND / self.settings.samples_a_second();
        Some(Chunk {
            frames,
            sent: 0,
            is_raw: report.is_raw,
        })
    }

    fn on_sent(&mut self) {
        self.next_byte = self.now + BYTE_GAP;
        self.settles_at = self.now + SETTLE;
        if self.replies.pop_front().is_some() {
            if self.settings.take_reset() {
                self.power = Power::Starting;
            }
        } else if let Some(chunk) = &mut self.chunk {
            chunk.sent += 1;
            if chunk.sent == chunk.frames.len() {
                if chunk.is_raw {
                    self.settles_at = self.now + SETTLE_AFTER_RAW;
                    self.next_sample = self.settles_at;
                }
                self.chunk = None;
            }
        }
    }

    /// `byte` is `None` if it arrived damaged.
    fn on_command(&mut self, byte: Option<u8>) {
        self.replies = match self
            .settings
            .obey(byte, self.has_wheel, self.hand.buttons())
        {
            Reply::Bytes(bytes) => bytes.into(),
            Reply::Packet => {
                let packet = self.hand.packet(self.settings.sends_wheel());
                [commands::ACKNOWLEDGE].into_iter().chain(packet).collect()
            }
        };
        if !self.settings.is_reporting() {
            self.chunk = None;
        }
        self.next_byte = self.now + REPLY_DELAY;
    }
}
