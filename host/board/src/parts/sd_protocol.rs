//! A card's side of the SD bus (SD Physical Layer Simplified Specification 3.01, chapters 4, 5).

use super::card::{BLOCK_BYTES, Card};
use crate::Violation;
use crate::bits::{bit, field, flag};
use crate::time::{Cycles, MICROSECOND, MILLISECOND, to_cycles};

const GO_IDLE: u32 = 0;
const ALL_SEND_CID: u32 = 2;
const SEND_RELATIVE_ADDRESS: u32 = 3;
const SWITCH_FUNCTION: u32 = 6;
const SELECT: u32 = 7;
const SEND_INTERFACE_CONDITION: u32 = 8;
const SEND_CSD: u32 = 9;
const SEND_CID: u32 = 10;
const STOP: u32 = 12;
const SEND_STATUS: u32 = 13;
const SET_BLOCK_LENGTH: u32 = 16;
const READ_BLOCK: u32 = 17;
const READ_BLOCKS: u32 = 18;
const WRITE_BLOCK: u32 = 24;
const WRITE_BLOCKS: u32 = 25;
const APPLICATION: u32 = 55;
// These follow `APPLICATION`.
const SET_BUS_WIDTH: u32 = 6;
const SEND_SD_STATUS: u32 = 13;
const SEND_OPERATING_CONDITION: u32 = 41;
const SEND_SCR: u32 = 51;

const OUT_OF_RANGE: u32 = 1 << 31;
const ADDRESS_ERROR: u32 = 1 << 30;
const BLOCK_LENGTH_ERROR: u32 = 1 << 29;
const ILLEGAL_COMMAND: u32 = 1 << 22;
const GENERAL_ERROR: u32 = 1 << 19;
const READY_FOR_DATA: u32 = 1 << 8;
const APPLICATION_NEXT: u32 = 1 << 5;

const VOLTAGES: u32 = 0x00FF_8000;
const HIGH_CAPACITY: u32 = 1 << 30;
const POWERED_UP: u32 = 1 << 31;

const RELATIVE_ADDRESS: u32 = 0xB368;
const IDENTIFICATION: [u8; 16] = *b"\x00FZVIRTL\x10\x00\x00\x00\x01\x01\xA1\x01";
/// Version 2.00, with a bus of one or four bits.
const CONFIGURATION: [u8; 8] = [0x02, 0x05, 0, 0, 0, 0, 0, 0];
const STATUS_BLOCK_BYTES: usize = 64;

// Assumed: real cards vary widely, and most are slower.
const POWER_UP_TIME: Cycles = 2 * MILLISECOND;
const PROGRAMMING_TIME: Cycles = 100 * MICROSECOND;
// Just within the limits of 4.2.3 and 4.6.2.1.
const SLOW_POWER_UP_TIME: Cycles = 950 * MILLISECOND;
const SLOW_ACCESS_TIME: Cycles = 95 * MILLISECOND;

/// The value is the state's number in the card status.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle = 0,
    Ready = 1,
    Identified = 2,
    Standby = 3,
    Transfer = 4,
    Sending = 5,
    Receiving = 6,
    Programming = 7,
}

pub(crate) enum Response {
    None,
    Short(u32),
    /// R3, which carries no CRC.
    Unprotected(u32),
    Long(u128),
}

/// Why a block did not cross the bus.
pub(crate) enum Trouble {
    Silence,
    BadCrc,
    Host(Violation),
}

impl From<std::io::Error> for Trouble {
    fn from(error: std::io::Error) -> Self {
        Self::Host(Violation::CardFile(error.to_string()))
    }
}

#[derive(Default)]
struct Session {
    state: State,
    application_next: bool,
    ready_at: Option<Cycles>,
    errors: u32,
    wide: bool,
    high_speed: bool,
    /// A register on its way out instead of a block.
    register: Option<Vec<u8>>,
    block: u64,
    multiple: bool,
    busy_until: Cycles,
}

/// A card in the slot.
pub(crate) struct SdCard {
    pub card: Card,
    session: Session,
}

impl SdCard {
    pub fn new(mut card: Card) -> Self {
        card.lost_power = false;
        let session = Session::default();
        Self { card, session }
    }

    pub fn is_wide(&self) -> bool {
        self.session.wide
    }

    pub fn busy_until(&self) -> Cycles {
        self.session.busy_until
    }

    /// How long after a read command its first block starts.
    pub fn access_time(&self) -> Cycles {
        let reads_flash = self.session.state == State::Sending && self.session.register.is_none();
        Cycles::from(self.card.is_slow && reads_flash) * SLOW_ACCESS_TIME
    }

    /// Whether command `index` would stop it in the middle of programming (4.3.4).
    pub fn is_harmed_by(&self, index: u32, now: Cycles) -> bool {
        index == GO_IDLE && now < self.session.busy_until
    }

    /// The fastest clock that it takes with command `index`.
    pub fn fastest_clock_hz(&self, index: u32) -> u64 {
        match self.session.state {
            _ if index == GO_IDLE => 400_000,
            State::Idle | State::Ready | State::Identified => 400_000,
            _ if self.session.high_speed => 50_000_000,
            _ => 25_000_000,
        }
    }

    pub fn stop(&mut self, now: Cycles) -> Response {
        self.command(STOP, 0, now)
    }

    pub fn command(&mut self, index: u32, argument: u32, now: Cycles) -> Response {
        let busy = now < self.session.busy_until;
        let state = match self.session.state {
            State::Transfer if busy => State::Programming,
            state => state,
        };
        let application = std::mem::take(&mut self.session.application_next);
        let status = (state as u32) << 9 | flag(!busy, READY_FOR_DATA);
        let special = application.then(|| self.application_command(index, argument, state, now));
        let reply = match special.flatten() {
            Some(reply) => Some(reply),
            None => self.basic_command(index, argument, state),
        };
        match reply {
            Some(Reply::Status) => {
                let application = application || self.session.application_next;
                let errors = std::mem::take(&mut self.session.errors);
                Response::Short(status | errors | flag(application, APPLICATION_NEXT))
            }
            Some(Reply::Other(response)) => response,
            None => {
                self.session.errors |= ILLEGAL_COMMAND;
                Response::None
            }
        }
    }

    /// `None` if the command is not legal in `state`.
    fn basic_command(&mut self, index: u32, argument: u32, state: State) -> Option<Reply> {
        use State::{Identified, Idle, Programming, Ready, Receiving, Sending, Standby, Transfer};
        let ours = field(argument, 31, 16) == flag(state != Idle, RELATIVE_ADDRESS);
        let identification = Response::Long(u128::from_be_bytes(IDENTIFICATION));
        let (next, reply) = match (index, state) {
            (GO_IDLE, _) => {
                self.session = Session::default();
                (Idle, Response::None.into())
            }
            (SEND_INTERFACE_CONDITION, Idle) => {
                (Idle, Response::Short(field(argument, 11, 0)).into())
            }
            (ALL_SEND_CID, Ready) => (Identified, identification.into()),
            (SEND_RELATIVE_ADDRESS, Identified | Standby) => {
                let status = (state as u32) << 9 | READY_FOR_DATA;
                (
                    Standby,
                    Response::Short(RELATIVE_ADDRESS << 16 | status).into(),
                )
            }
            (SELECT, Standby | Transfer) if !ours => (Standby, Response::None.into()),
            (SEND_CSD | SEND_CID | SEND_STATUS | APPLICATION, _) if !ours => {
                (state, Response::None.into())
            }
            (SEND_CSD, Standby) => (Standby, Response::Long(self.specific_data()).into()),
            (SEND_CID, Standby) => (Standby, identification.into()),
            (SELECT, Standby) | (STOP, Sending | Receiving) => (Transfer, Reply::Status),
            (SEND_STATUS, Standby | Transfer | Sending | Receiving | Programming) => {
                (state, Reply::Status)
            }
            (APPLICATION, Idle | Standby | Transfer) => {
                self.session.application_next = true;
                (state, Reply::Status)
            }
            (SET_BLOCK_LENGTH, Transfer) => {
                self.session.errors |= flag(argument as usize != BLOCK_BYTES, BLOCK_LENGTH_ERROR);
                (Transfer, Reply::Status)
            }
            (SWITCH_FUNCTION, Transfer) => {
                self.session.register = Some(self.switch_function(argument));
                (Sending, Reply::Status)
            }
            (READ_BLOCK | READ_BLOCKS | WRITE_BLOCK | WRITE_BLOCKS, Transfer) => {
                (self.begin_transfer(index, argument), Reply::Status)
            }
            _ => return None,
        };
        self.session.state = if next == Programming { Transfer } else { next };
        Some(reply)
    }

    fn application_command(
        &mut self,
        index: u32,
        argument: u32,
        state: State,
        now: Cycles,
    ) -> Option<Reply> {
        let register = match (index, state) {
            (SEND_OPERATING_CONDITION, State::Idle) => {
                return Some(Response::Unprotected(self.power_up(argument, now)).into());
            }
            (SET_BUS_WIDTH, State::Transfer) => {
                self.session.wide = bit(argument, 1);
                return Some(Reply::Status);
            }
            (SEND_SD_STATUS, State::Transfer) => {
                let mut status = vec![0; STATUS_BLOCK_BYTES];
                status[0] = u8::from(self.session.wide) << 7;
                status
            }
            (SEND_SCR, State::Transfer) => CONFIGURATION.to_vec(),
            _ => return None,
        };
        self.session.register = Some(register);
        self.session.state = State::Sending;
        Some(Reply::Status)
    }

    /// The operating conditions register. A high-capacity card stays busy for a host that does not
    /// offer to handle one.
    fn power_up(&mut self, offer: u32, now: Cycles) -> u32 {
        let capacity = flag(self.card.high_capacity, HIGH_CAPACITY);
        if offer & VOLTAGES == 0 || offer & capacity != capacity {
            return VOLTAGES;
        }
        let time = if self.card.is_slow {
            SLOW_POWER_UP_TIME
        } else {
            POWER_UP_TIME
        };
        if now < *self.session.ready_at.get_or_insert(now + time) {
            return VOLTAGES;
        }
        self.session.state = State::Ready;
        VOLTAGES | capacity | POWERED_UP
    }

    /// The CSD register, in version 2 for a high-capacity card and version 1 for any other.
    fn specific_data(&self) -> u128 {
        /// 25 MHz, command classes 0, 2, 4, 5, 7, 8 and 10, and blocks of 512 bytes.
        const COMMON: u128 = 0x0E << 112 | 0x32 << 96 | 0x5B5 << 84 | 9 << 80 | 9 << 22 | 1;
        let size_in = |unit| u128::from(self.card.blocks().div_ceil(unit).saturating_sub(1));
        if self.card.high_capacity {
            COMMON | 1 << 126 | size_in(1024) << 48
        } else {
            const UNITS_OF_512_BLOCKS: u128 = 7 << 47;
            COMMON | UNITS_OF_512_BLOCKS | size_in(512) << 62
        }
    }

    /// The switch status. The only function on offer is high speed, in group 1.
    fn switch_function(&mut self, argument: u32) -> Vec<u8> {
        const GROUP_1_SUPPORT: usize = 13;
        const GROUP_1_SELECTION: usize = 16;
        const KEEP: u32 = 0xF;
        let selected = match field(argument, 3, 0) {
            KEEP => self.session.high_speed.into(),
            function @ (0 | 1) => function,
            _ => KEEP,
        };
        if bit(argument, 31) && selected != KEEP {
            self.session.high_speed = selected == 1;
        }
        let mut status = vec![0; STATUS_BLOCK_BYTES];
        status[GROUP_1_SUPPORT] = 0b11;
        status[GROUP_1_SELECTION] = selected as u8;
        status
    }

    fn begin_transfer(&mut self, index: u32, address: u32) -> State {
        let unit = if self.card.high_capacity {
            1
        } else {
            BLOCK_BYTES as u32
        };
        self.session.block = (address / unit).into();
        self.session.multiple = matches!(index, READ_BLOCKS | WRITE_BLOCKS);
        self.session.register = None;
        let errors = flag(!address.is_multiple_of(unit), ADDRESS_ERROR)
            | flag(self.session.block >= self.card.blocks(), OUT_OF_RANGE);
        self.session.errors |= errors;
        match index {
            _ if errors != 0 => State::Transfer,
            READ_BLOCK | READ_BLOCKS => State::Sending,
            _ => State::Receiving,
        }
    }

    /// The block to transfer now, if the card is in `state`.
    fn next_block(&mut self, state: State) -> Result<u64, Trouble> {
        if self.session.state != state {
            return Err(Trouble::Silence);
        }
        if !self.session.multiple {
            self.session.state = State::Transfer;
        }
        self.session.block += 1;
        Ok(self.session.block - 1)
    }

    pub fn send_block(&mut self) -> Result<Vec<u8>, Trouble> {
        if let Some(register) = self.session.register.take() {
            self.session.state = State::Transfer;
            return Ok(register);
        }
        let block = self.next_block(State::Sending)?;
        if block >= self.card.blocks() {
            self.session.errors |= OUT_OF_RANGE;
            return Err(Trouble::Silence);
        }
        self.card.read(block)?.ok_or(Trouble::BadCrc)
    }

    /// A block that arrives intact is acknowledged. Only the status tells whether it was stored.
    pub fn receive_block(&mut self, bytes: &[u8], now: Cycles) -> Result<(), Trouble> {
        let block = self.next_block(State::Receiving)?;
        if bytes.len() != BLOCK_BYTES {
            return Err(Trouble::BadCrc);
        }
        self.session.errors |= flag(!self.card.write(block, bytes)?, GENERAL_ERROR);
        let stall = self.card.next_stall.take();
        self.session.busy_until = now + stall.map_or(PROGRAMMING_TIME, to_cycles);
        Ok(())
    }
}

enum Reply {
    /// R1, the card status.
    Status,
    Other(Response),
}

impl From<Response> for Reply {
    fn from(response: Response) -> Self {
        Self::Other(response)
    }
}
