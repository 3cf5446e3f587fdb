//! The card in the microSD slot (SD Physical Layer Simplified Specification, chapter 4).

mod controller;
mod disk;

use core::time::Duration;

use tock_registers::{LocalRegisterCopy, register_bitfields};

pub use disk::{BLOCK_BYTES, Block, Disk, DiskError};

use crate::peripherals::Sdmmc;
use crate::timer::{self, Instant};
use controller::{BLOCK_TIMEOUT, Controller, Fault, Kind};

const GO_IDLE_STATE: u8 = 0;
const ALL_SEND_CID: u8 = 2;
const SEND_RELATIVE_ADDR: u8 = 3;
const SELECT_CARD: u8 = 7;
const SEND_IF_COND: u8 = 8;
const STOP_TRANSMISSION: u8 = 12;
const SEND_STATUS: u8 = 13;
const SET_BLOCKLEN: u8 = 16;
const READ_SINGLE_BLOCK: u8 = 17;
const READ_MULTIPLE_BLOCK: u8 = 18;
const WRITE_BLOCK: u8 = 24;
const WRITE_MULTIPLE_BLOCK: u8 = 25;
const APP_CMD: u8 = 55;
const APP_SET_BUS_WIDTH: u8 = 6;
const APP_SEND_OP_COND: u8 = 41;

const IDENTIFICATION_HZ: u32 = 400_000;
const DEFAULT_SPEED_HZ: u32 = 25_000_000;
const POWER_SETTLING: Duration = Duration::from_millis(1);
const START_TIMEOUT: Duration = Duration::from_secs(1);
const START_POLL_INTERVAL: Duration = Duration::from_millis(2);

/// "2.7 to 3.6 V", and a pattern that the card echoes.
const INTERFACE_CONDITION: u32 = 0x1AA;
const INTERFACE_CONDITION_MASK: u32 = 0xFFF;
const FOUR_BIT_BUS: u32 = 2;
/// The half of a response or an argument that holds the card's address.
const ADDRESS_MASK: u32 = 0xFFFF_0000;
/// The error bits of the card status (table 4-42), but for the two about the command before.
const STATUS_ERRORS: u32 = 0xFD39_8008;

register_bitfields![u32,
    Conditions [
        VOLTS_3_2_TO_3_4 OFFSET(20) NUMBITS(2) [],
        HIGH_CAPACITY OFFSET(30) NUMBITS(1) [],
        READY OFFSET(31) NUMBITS(1) [],
    ],
    CardStatus [
        STATE OFFSET(9) NUMBITS(4) [Transfer = 4],
        WRITE_PROTECTED OFFSET(26) NUMBITS(1) [],
    ],
];

type Status = LocalRegisterCopy<u32, CardStatus::Register>;

/// Why one attempt at something failed.
enum Failure {
    Bus(Fault),
    WriteProtected,
    Refused,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Bus(fault)
    }
}

/// A card that has been started and selected.
#[derive(Clone, Copy)]
struct Selected {
    identity: [u32; 4],
    address: u32,
    /// Cards up to 2 GB are addressed in bytes, larger ones in blocks.
    units_per_block: u32,
}

/// The slot, and whatever card is in it.
pub struct SdMmc {
    controller: Controller,
    card: Option<Selected>,
}

impl SdMmc {
    /// Takes the controller. The slot is left alone until [`Disk::connect`].
    pub fn new(sdmmc: Sdmmc) -> Self {
        Self {
            controller: Controller::new(sdmmc),
            card: None,
        }
    }

    /// Has `hook` called often during every wait. Each is bounded, but may last for seconds.
    pub fn while_waiting(&mut self, hook: fn()) {
        self.controller.while_waiting = hook;
    }

    fn start_card(&mut self) -> Result<Selected, Failure> {
        self.controller.reset()?;
        self.controller.set_clock(IDENTIFICATION_HZ)?;
        timer::sleep(POWER_SETTLING);
        self.controller.command(GO_IDLE_STATE, 0, Kind::Wake)?;
        let high_capacity = self.await_power_up()?;

        self.controller.command(ALL_SEND_CID, 0, Kind::Long)?;
        let identity = self.controller.long_response();
        let address = self
            .controller
            .command(SEND_RELATIVE_ADDR, 0, Kind::Short)?
            & ADDRESS_MASK;
        self.checked(SELECT_CARD, address, Kind::Short)?;
        self.controller.await_card()?;

        self.checked(APP_CMD, address, Kind::Short)?;
        self.checked(APP_SET_BUS_WIDTH, FOUR_BIT_BUS, Kind::Short)?;
        self.controller.widen_bus();
        self.checked(SET_BLOCKLEN, BLOCK_BYTES as u32, Kind::Short)?;
        self.controller.set_clock(DEFAULT_SPEED_HZ)?;
        Ok(Selected {
            identity,
            address,
            units_per_block: if high_capacity { 1 } else { BLOCK_BYTES as u32 },
        })
    }

    /// Agrees the voltage, and returns whether the card is of high capacity.
    fn await_power_up(&mut self) -> Result<bool, Failure> {
        let controller = &mut self.controller;
        let offer = match controller.command(SEND_IF_COND, INTERFACE_CONDITION, Kind::Short) {
            Ok(echo) if echo & INTERFACE_CONDITION_MASK == INTERFACE_CONDITION => {
                Conditions::VOLTS_3_2_TO_3_4::SET + Conditions::HIGH_CAPACITY::SET
            }
            // Cards from before version 2 of the specification do not know the command.
            Err(Fault::Silence) => Conditions::VOLTS_3_2_TO_3_4::SET,
            _ => return Err(Failure::Refused),
        };

        let deadline = Instant::now() + START_TIMEOUT;
        while Instant::now() < deadline {
            controller.command(APP_CMD, 0, Kind::Short)?;
            let answer = controller.command(APP_SEND_OP_COND, offer.value, Kind::Unchecked)?;
            if Conditions::READY.is_set(answer) {
                return Ok(Conditions::HIGH_CAPACITY.is_set(answer));
            }
            timer::sleep(START_POLL_INTERVAL);
        }
        Err(Failure::Refused)
    }

    /// Sends a command whose response is the card's status, and fails on any error in that.
    fn checked(&mut self, index: u8, argument: u32, kind: Kind) -> Result<Status, Failure> {
        let status = Status::new(self.controller.command(index, argument, kind)?);
        if status.is_set(CardStatus::WRITE_PROTECTED) {
            Err(Failure::WriteProtected)
        } else if status.get() & STATUS_ERRORS != 0 {
            Err(Failure::Refused)
        } else {
            Ok(status)
        }
    }

    fn is_ready(&mut self, card: Selected) -> Result<bool, Failure> {
        let status = self.checked(SEND_STATUS, card.address, Kind::Short)?;
        Ok(status.matches_all(CardStatus::STATE::Transfer))
    }

    /// The slot has no switch, but a card just put in does not answer to the old address. Such a
    /// card takes only the slow clock.
    fn is_still_in(&mut self, card: Selected) -> Result<bool, Failure> {
        self.controller.set_clock(IDENTIFICATION_HZ)?;
        let is_ready = self.is_ready(card)?;
        self.controller.set_clock(DEFAULT_SPEED_HZ)?;
        Ok(is_ready)
    }

    fn read_once(&mut self, position: u32, blocks: &mut [Block]) -> Result<(), Failure> {
        let several = blocks.len() > 1;
        let index = if several {
            READ_MULTIPLE_BLOCK
        } else {
            READ_SINGLE_BLOCK
        };
        self.checked(index, position, Kind::Read(blocks.len()))?;
        self.controller.receive(blocks)?;
        if several {
            // Unchecked: a card that read ahead past its last block reports that here (4.3.3).
            self.controller.command(STOP_TRANSMISSION, 0, Kind::Stop)?;
            self.controller.await_card()?;
        }
        Ok(())
    }

    fn write_once(
        &mut self,
        card: Selected,
        position: u32,
        blocks: &[Block],
    ) -> Result<(), Failure> {
        let several = blocks.len() > 1;
        let index = if several {
            WRITE_MULTIPLE_BLOCK
        } else {
            WRITE_BLOCK
        };
        self.checked(index, position, Kind::Write(blocks.len()))?;
        self.controller.send(blocks)?;
        if several {
            self.checked(STOP_TRANSMISSION, 0, Kind::Stop)?;
        }

        // Only the status after programming tells whether the blocks were stored.
        let deadline = Instant::now() + BLOCK_TIMEOUT;
        while Instant::now() < deadline {
            self.controller.await_card()?;
            if self.is_ready(card)? {
                return Ok(());
            }
        }
        Err(Fault::Garbled.into())
    }

    /// Runs a transfer, with a second try in case the first met noise on the lines.
    fn transfer(
        &mut self,
        first: u32,
        mut attempt: impl FnMut(&mut Self, Selected, u32) -> Result<(), Failure>,
    ) -> Result<(), DiskError> {
        const TRIES: usize = 2;
        for _ in 0..TRIES {
            let card = self.card.ok_or(DiskError::Absent)?;
            let position = first.checked_mul(card.units_per_block);
            let Err(failure) = attempt(self, card, position.ok_or(DiskError::Damaged(first))?)
            else {
                return Ok(());
            };
            // Starting afresh clears any state. Another card must not get this one's blocks.
            let restarted = self.start_card();
            self.card =
                (restarted.as_ref().ok().copied()).filter(|it| it.identity == card.identity);
            if matches!(restarted, Err(Failure::Bus(Fault::Busy))) {
                return Err(DiskError::Busy);
            }
            if matches!(failure, Failure::WriteProtected) {
                return Err(DiskError::WriteProtected);
            }
        }
        Err(DiskError::Damaged(first))
    }
}

impl Disk for SdMmc {
    fn connect(&mut self) -> Result<(), DiskError> {
        if let Some(card) = self.card
            && matches!(self.is_still_in(card), Ok(true))
        {
            return Ok(());
        }
        self.card = None;
        self.card = Some(self.start_card().map_err(|failure| match failure {
            Failure::Bus(Fault::Silence) => DiskError::Absent,
            Failure::Bus(Fault::Busy) => DiskError::Busy,
            _ => DiskError::Unusable,
        })?);
        Ok(())
    }

    fn read(&mut self, first: u32, blocks: &mut [Block]) -> Result<(), DiskError> {
        self.transfer(first, |slot, _, position| slot.read_once(position, blocks))
    }

    fn write(&mut self, first: u32, blocks: &[Block]) -> Result<(), DiskError> {
        self.transfer(first, |slot, card, position| {
            slot.write_once(card, position, blocks)
        })
    }
}
