//! Movement packets, and the framing that keeps a damaged one from becoming a click.
//!
//! A packet has no checksum and only one fixed bit, so a stream that has slipped by a byte can look
//! sound. The pauses on the wire are the reliable boundary: the bytes between two of them are
//! believed only if they are whole, plausible packets.

use core::ops::RangeInclusive;

use heapless::Vec;

/// The first byte from a mouse that has just been plugged in or reset; its identity follows.
pub const SELF_TEST_PASSED: u8 = 0xAA;
const PLAIN_ID: u8 = 0x00;
const WHEEL_ID: u8 = 0x03;

const BUTTONS: u8 = 0b111;
const ALWAYS_SET: u8 = 1 << 3;
const X_NEGATIVE: u8 = 1 << 4;
const Y_NEGATIVE: u8 = 1 << 5;
const OVERFLOW: u8 = 0b11 << 6;
const WHEEL_RANGE: RangeInclusive<i8> = -8..=7;

/// A whole number of packets in either format.
const BURST_BYTES: usize = 24;
pub const MAX_PACKETS_A_BURST: usize = BURST_BYTES / Format::Plain.packet_bytes();

/// The layout of a mouse's packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Flags, X and Y.
    Plain,
    /// Flags, X, Y and the wheel.
    Wheel,
}

impl Format {
    pub fn from_id(id: u8) -> Option<Self> {
        match id {
            PLAIN_ID => Some(Self::Plain),
            WHEEL_ID => Some(Self::Wheel),
            _ => None,
        }
    }

    const fn packet_bytes(self) -> usize {
        match self {
            Self::Plain => 3,
            Self::Wheel => 4,
        }
    }
}

/// One report, with movement in the screen's directions: right and down.
#[derive(Clone, Copy, Debug)]
pub struct Packet {
    /// Left, right and middle, from bit 0 up.
    pub buttons: u8,
    pub dx: i16,
    pub dy: i16,
    pub wheel: i8,
}

impl Packet {
    /// An overflowed packet is dropped whole. Its counts mean nothing, noise and stray replies tend
    /// to look like one, and a mouse moving that fast repeats its buttons in the next packet.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let &[flags, x, y, ..] = bytes else {
            return None;
        };
        let nine_bits =
            |low: u8, sign: u8| i16::from(low) - if flags & sign == 0 { 0 } else { 256 };
        (flags & OVERFLOW == 0).then(|| Self {
            buttons: flags & BUTTONS,
            dx: nine_bits(x, X_NEGATIVE),
            dy: -nine_bits(y, Y_NEGATIVE),
            wheel: wheel(bytes),
        })
    }
}

fn wheel(packet: &[u8]) -> i8 {
    packet.get(3).map_or(0, |byte| byte.cast_signed())
}

/// The bytes received since the last pause.
#[derive(Debug, Default)]
pub struct Burst {
    bytes: Vec<u8, BURST_BYTES>,
    spoiled: bool,
}

impl Burst {
    pub fn push(&mut self, byte: u8) {
        self.spoiled |= self.bytes.push(byte).is_err();
    }

    /// Records that a byte is missing, so that the rest are ignored up to the next pause.
    pub fn spoil(&mut self) {
        self.spoiled = true;
    }

    /// Whether the burst is sound so far and has no room for more.
    pub fn is_full(&self) -> bool {
        self.bytes.is_full() && !self.spoiled
    }

    /// The burst's packets, or `None` unless every byte belongs to a plausible one.
    pub fn packets(&self, format: Format) -> Option<impl Iterator<Item = Packet>> {
        let packets = self.bytes.chunks(format.packet_bytes());
        let is_plausible = |packet: &[u8]| {
            packet.len() == format.packet_bytes()
                && packet[0] & ALWAYS_SET != 0
                && WHEEL_RANGE.contains(&wheel(packet))
        };
        (!self.spoiled && packets.clone().all(is_plausible))
            .then(|| packets.filter_map(Packet::decode))
    }

    /// Whether this is a newly plugged mouse's greeting, which a slow one splits with a pause.
    pub fn announces_mouse(&self) -> bool {
        matches!(
            self.bytes[..],
            [SELF_TEST_PASSED] | [.., SELF_TEST_PASSED, PLAIN_ID]
        )
    }
}
