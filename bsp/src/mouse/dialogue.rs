//! The commands that we send a mouse, and the replies that they must get.
//!
//! Codes and timings follow Adam Chapweske, "The PS/2 Mouse Interface", and Linux's psmouse.

use core::time::Duration;

use super::Received;
use super::packet::{Format, SELF_TEST_PASSED};

const SET_RESOLUTION: u8 = 0xE8;
const GET_ID: u8 = 0xF2;
const SET_SAMPLE_RATE: u8 = 0xF3;
const ENABLE_REPORTING: u8 = 0xF4;
const SET_DEFAULTS: u8 = 0xF6;
const RESET: u8 = 0xFF;

const ACKNOWLEDGE: u8 = 0xFA;
const RESEND: u8 = 0xFE;

const EIGHT_COUNTS_A_MILLIMETRE: u8 = 3;
/// Above the frame rate, yet slow enough to leave a pause after each packet.
const SAMPLES_A_SECOND: u8 = 80;

/// A device has 15 ms to start clocking and 20 ms to reply; the rest is margin.
const REPLY_TIMEOUT: Duration = Duration::from_millis(100);
/// A self-test typically takes half a second. Linux allows this long.
const SELF_TEST_TIMEOUT: Duration = Duration::from_secs(4);
const MAX_RESENDS: u8 = 3;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Send a byte, and have it acknowledged.
    Send(u8),
    AwaitSelfTest,
    AwaitId,
}
use Step::{AwaitId, AwaitSelfTest, Send};

const RESET_AND_SET_UP: &[Step] = &[
    Send(RESET),
    AwaitSelfTest,
    AwaitId,
    Send(SET_DEFAULTS),
    // These three rates in a row make a wheel mouse own up to its wheel.
    Send(SET_SAMPLE_RATE),
    Send(200),
    Send(SET_SAMPLE_RATE),
    Send(100),
    Send(SET_SAMPLE_RATE),
    Send(80),
    Send(GET_ID),
    AwaitId,
    Send(SET_RESOLUTION),
    Send(EIGHT_COUNTS_A_MILLIMETRE),
    Send(SET_SAMPLE_RATE),
    Send(SAMPLES_A_SECOND),
    Send(ENABLE_REPORTING),
];
const RESET_STEPS: usize = 3;

/// What a dialogue is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Sets the mouse up without the half second that a reset costs.
    SetUp,
    /// Resets a mouse that made no sense, then sets it up.
    Reset,
    /// Asks a silent mouse whether it is still there, and makes sure that it reports.
    Probe,
}

impl Topic {
    fn steps(self) -> &'static [Step] {
        match self {
            Self::SetUp => &RESET_AND_SET_UP[RESET_STEPS..],
            Self::Reset => RESET_AND_SET_UP,
            Self::Probe => &[Send(GET_ID), AwaitId, Send(ENABLE_REPORTING)],
        }
    }
}

/// What a report from the port did to a dialogue.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Nothing is decided yet.
    Waiting,
    /// The mouse gave the right reply, and there is more to do.
    Accepted,
    /// The mouse gave the last reply, and sends packets of this format.
    Finished(Format),
    /// The reply was wrong, damaged or late.
    Confused,
    /// Nothing is plugged in.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    Ours,
    /// The port has our byte. Whatever arrives meanwhile was sent before it, and is no reply.
    Port,
    Mouse,
}

/// One run through a topic's steps.
#[derive(Debug)]
pub struct Dialogue {
    topic: Topic,
    step: usize,
    turn: Turn,
    deadline: Duration,
    resends: u8,
    format: Format,
}

impl Dialogue {
    pub fn new(topic: Topic) -> Self {
        Self {
            topic,
            step: 0,
            turn: Turn::Ours,
            deadline: Duration::ZERO,
            resends: 0,
            format: Format::Plain,
        }
    }

    pub fn topic(&self) -> Topic {
        self.topic
    }

    /// When we should speak, or give up waiting.
    pub fn deadline(&self) -> Duration {
        self.deadline
    }

    pub fn is_waiting(&self) -> bool {
        self.turn != Turn::Ours
    }

    /// Returns the byte to send, if it is our turn.
    pub fn speak(&mut self, now: Duration) -> Option<u8> {
        let (Turn::Ours, Some(Send(byte))) = (self.turn, self.current_step()) else {
            return None;
        };
        self.pass_turn(Turn::Port, now + REPLY_TIMEOUT);
        Some(byte)
    }

    /// Takes a report from the port, or returns `None` if it is no part of the dialogue.
    pub fn hear(&mut self, received: Received, now: Duration) -> Option<Progress> {
        match (self.turn, received) {
            (Turn::Port, Received::Sent) => {
                self.pass_turn(Turn::Mouse, now + REPLY_TIMEOUT);
                Some(Progress::Waiting)
            }
            (Turn::Port, Received::Unanswered) => Some(Progress::Gone),
            (Turn::Mouse, Received::Byte(byte)) => Some(self.on_reply(byte, now)),
            (Turn::Mouse, Received::Damaged) => Some(Progress::Confused),
            _ => None,
        }
    }

    fn on_reply(&mut self, byte: u8, now: Duration) -> Progress {
        match (self.current_step(), byte, Format::from_id(byte)) {
            (Some(Send(_)), ACKNOWLEDGE, _) | (Some(AwaitSelfTest), SELF_TEST_PASSED, _) => {
                self.next_step(now)
            }
            (Some(Send(_)), RESEND, _) if self.resends < MAX_RESENDS => {
                self.resends += 1;
                self.pass_turn(Turn::Ours, now);
                Progress::Waiting
            }
            (Some(AwaitId), _, Some(format)) => {
                self.format = format;
                self.next_step(now)
            }
            _ => Progress::Confused,
        }
    }

    fn next_step(&mut self, now: Duration) -> Progress {
        self.step += 1;
        self.resends = 0;
        match self.current_step() {
            Some(Send(_)) => self.pass_turn(Turn::Ours, now),
            Some(AwaitSelfTest) => self.pass_turn(Turn::Mouse, now + SELF_TEST_TIMEOUT),
            Some(AwaitId) => self.pass_turn(Turn::Mouse, now + REPLY_TIMEOUT),
            None => return Progress::Finished(self.format),
        }
        Progress::Accepted
    }

    fn current_step(&self) -> Option<Step> {
        self.topic.steps().get(self.step).copied()
    }

    fn pass_turn(&mut self, turn: Turn, deadline: Duration) {
        self.turn = turn;
        self.deadline = deadline;
    }
}
