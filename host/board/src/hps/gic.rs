//! The interrupt controller: a GICv1 with two CPU interfaces, as secure code sees it (ARM IHI 0048A, and
//! chapter 3 of the Cortex-A9 MPCore manual, DDI 0407).

use super::peripheral::{Context, Peripheral};
use crate::Refusal;
use crate::access::CORES;
use crate::bits::{bit, field, flag};
use crate::ram::word_at;

const WORDS: usize = 8;
const INTERRUPTS: usize = 32 * WORDS;
const SOFTWARE_INTERRUPTS: usize = 16;
pub(super) const PRIVATE_INTERRUPTS: usize = 32;
const SOFTWARE_BITS: u32 = 0xFFFF;
const SPURIOUS: u32 = 1023;
/// What is read in place of an interrupt of group 1 that may not be acknowledged.
const OTHER_GROUP: u32 = 1022;
/// The Cortex-A9 implements the top five bits of a priority.
const PRIORITY_BITS: u8 = 0xF8;
const IDLE_PRIORITY: u8 = 0xFF;
const ALL_CORES: u32 = (1 << CORES) - 1;

const CPU_CONTROL: u32 = 0x00;
const PRIORITY_MASK: u32 = 0x04;
const BINARY_POINT: u32 = 0x08;
const ACKNOWLEDGE: u32 = 0x0C;
const END_OF_INTERRUPT: u32 = 0x10;
const RUNNING_PRIORITY: u32 = 0x14;
const HIGHEST_PENDING: u32 = 0x18;
const GROUP_1_BINARY_POINT: u32 = 0x1C;
const CPU_IDENTITY: u32 = 0xFC;
/// The bit of `CPU_CONTROL` that lets secure code acknowledge group 1. Below it, as in `CONTROL`,
/// each group has its enable.
const ACKNOWLEDGE_BOTH: u32 = 2;

/// The distributor's distance from the CPU interface, where offsets start.
const DISTRIBUTOR: u32 = 0xF00;
const CONTROL: u32 = 0x000;
const TYPE: u32 = 0x004;
const IDENTITY: u32 = 0x008;
const SECURITY: u32 = 0x080;
const SET_ENABLE: u32 = 0x100;
const CLEAR_ENABLE: u32 = 0x180;
const SET_PENDING: u32 = 0x200;
const CLEAR_PENDING: u32 = 0x280;
const ACTIVE: u32 = 0x300;
const PRIORITY: u32 = 0x400;
const TARGETS: u32 = 0x800;
const CONFIGURATION: u32 = 0xC00;
const LEVELS: u32 = 0xD00;
const SOFTWARE_INTERRUPT: u32 = 0xF00;
const PRIMECELL: u32 = 0xFD0;
const PRIMECELL_IDENTITY: [u32; 12] = [4, 0, 0, 0, 0x90, 0xB3, 0x1B, 0, 0x0D, 0xF0, 0x05, 0xB1];

const SECURITY_EXTENSIONS: u32 = 1 << 10;
const TYPE_VALUE: u32 = SECURITY_EXTENSIONS | (CORES as u32 - 1) << 5 | (WORDS as u32 - 1);
/// Software interrupts and the timers' are edge-triggered, and cannot be changed.
const PRIVATE_CONFIGURATION: [u32; 2] = [0xAAAA_AAAA, 0x7DC0_0000];
/// The global timer, private timer and private watchdog.
const PRIVATE_EDGES: u32 = 1 << 27 | 1 << 29 | 1 << 30;

/// The state of 32 interrupts.
#[derive(Clone, Copy, Default)]
struct Bank {
    in_group_1: u32,
    enabled: u32,
    /// Pending because of an edge or a write, until acknowledged.
    latched: u32,
    level: u32,
    active: u32,
    edge_triggered: u32,
    priority: [u8; 32],
    targets: [u8; 32],
}

impl Bank {
    fn private(core: usize) -> Self {
        Self {
            enabled: SOFTWARE_BITS,
            edge_triggered: SOFTWARE_BITS | PRIVATE_EDGES,
            targets: [1 << core; 32],
            ..Self::default()
        }
    }

    fn pending(&self) -> u32 {
        self.latched | self.level & !self.edge_triggered
    }
}

#[derive(Default)]
struct CpuInterface {
    control: u32,
    priority_mask: u8,
    binary_point: u32,
    group_1_binary_point: u32,
    /// What was acknowledged and not yet ended, with its priority; the innermost is last.
    in_service: Vec<(u32, u8)>,
    /// For each software interrupt, the cores that have sent it.
    senders: [u32; SOFTWARE_INTERRUPTS],
}

impl CpuInterface {
    fn running_priority(&self) -> u8 {
        self.in_service.last().map_or(IDLE_PRIORITY, |last| last.1)
    }
}

pub(crate) struct Gic {
    control: u32,
    private: [Bank; CORES],
    shared: [Bank; WORDS - 1],
    cpus: [CpuInterface; CORES],
    /// The cores' IRQ inputs, kept because they are asked for at every access.
    outputs: [bool; CORES],
}

impl Default for Gic {
    fn default() -> Self {
        Self {
            control: 0,
            private: std::array::from_fn(Bank::private),
            shared: Default::default(),
            cpus: Default::default(),
            outputs: [false; CORES],
        }
    }
}

impl Gic {
    fn bank(&self, core: usize, word: usize) -> &Bank {
        match word {
            0 => &self.private[core],
            _ => &self.shared[word - 1],
        }
    }

    fn bank_mut(&mut self, core: usize, word: usize) -> &mut Bank {
        match word {
            0 => &mut self.private[core],
            _ => &mut self.shared[word - 1],
        }
    }

    /// Drives an interrupt's input. `core` matters only for a private one.
    pub fn set_line(&mut self, core: usize, id: usize, high: bool) {
        let bank = self.bank_mut(core, id / 32);
        let mask = 1 << (id % 32);
        let level = bank.level & !mask | flag(high, mask);
        if level != bank.level {
            bank.latched |= level & mask & bank.edge_triggered;
            bank.level = level;
            self.update_outputs();
        }
    }

    /// Makes a shared interrupt pending once, whatever its input does.
    pub fn glitch(&mut self, id: usize) {
        self.bank_mut(0, id / 32).latched |= 1 << (id % 32);
        self.update_outputs();
    }

    fn update_outputs(&mut self) {
        self.outputs = std::array::from_fn(|core| self.signalled(core).is_some());
    }

    /// The IRQ input of `core`.
    pub fn interrupts(&self, core: usize) -> bool {
        self.outputs[core]
    }

    /// The priority and ID of the most urgent interrupt that waits for `core`.
    fn most_urgent(&self, core: usize) -> Option<(u8, usize)> {
        let mut best: Option<(u8, usize)> = None;
        for word in 0..WORDS {
            let bank = self.bank(core, word);
            let groups = self.control & self.cpus[core].control;
            let admitted =
                flag(bit(groups, 0), !bank.in_group_1) | flag(bit(groups, 1), bank.in_group_1);
            let mut waiting = bank.pending() & bank.enabled & !bank.active & admitted;
            while waiting != 0 {
                let index = waiting.trailing_zeros() as usize;
                waiting &= waiting - 1;
                let candidate = (bank.priority[index], 32 * word + index);
                if bank.targets[index] & 1 << core != 0 && best.is_none_or(|best| candidate < best)
                {
                    best = Some(candidate);
                }
            }
        }
        best
    }

    /// The same, if it is urgent enough to interrupt the core.
    fn signalled(&self, core: usize) -> Option<(u8, usize)> {
        let cpu = &self.cpus[core];
        let threshold = cpu.priority_mask.min(cpu.running_priority());
        self.most_urgent(core)
            .filter(|&(priority, _)| priority < threshold)
    }

    fn acknowledge(&mut self, core: usize) -> u32 {
        let Some((priority, id)) = self.signalled(core) else {
            return SPURIOUS;
        };
        let is_group_1 = bit(self.bank(core, id / 32).in_group_1, id as u32 % 32);
        if is_group_1 && !bit(self.cpus[core].control, ACKNOWLEDGE_BOTH) {
            return OTHER_GROUP;
        }
        let mut token = id as u32;
        let mut sent_again = false;
        if let Some(senders) = self.cpus[core].senders.get_mut(id) {
            token |= senders.trailing_zeros() << 10;
            *senders &= *senders - 1;
            sent_again = *senders != 0;
        }
        let bank = self.bank_mut(core, id / 32);
        let mask = 1 << (id % 32);
        bank.latched &= !flag(!sent_again, mask);
        bank.active |= mask;
        self.cpus[core].in_service.push((token, priority));
        self.update_outputs();
        token
    }

    fn end_interrupt(&mut self, core: usize, token: u32) -> Result<(), Refusal> {
        let id = field(token, 9, 0);
        if id >= OTHER_GROUP {
            return Ok(());
        }
        if self.cpus[core].in_service.pop().map(|last| last.0) != Some(token) {
            return Err(Refusal::misuse(format!(
                "end of interrupt {token:#x}, which is not the value last acknowledged"
            )));
        }
        self.bank_mut(core, id as usize / 32).active &= !(1 << (id % 32));
        Ok(())
    }

    fn send_software_interrupt(&mut self, sender: usize, request: u32) {
        let targets = match field(request, 25, 24) {
            0 => field(request, 23, 16),
            1 => !(1 << sender),
            2 => 1 << sender,
            _ => 0,
        };
        let id = field(request, 3, 0);
        for core in (0..CORES).filter(|&core| bit(targets, core as u32)) {
            self.cpus[core].senders[id as usize] |= 1 << sender;
            self.private[core].latched |= 1 << id;
        }
    }

    fn read_distributor(&self, offset: u32, core: usize) -> Result<u32, Refusal> {
        let (array, id) = decode(offset)?;
        let bank = self.bank(core, id / 32);
        let four = |bytes: &[u8; 32]| word_at(bytes, id % 32);
        Ok(match array {
            CONTROL => self.control,
            IDENTITY => 0x0102_043B,
            // The private inputs, 27 to 31, show in bits 11 to 15.
            LEVELS if id == 0 => bank.level >> 16,
            LEVELS => bank.level,
            PRIMECELL => PRIMECELL_IDENTITY[(offset - PRIMECELL) as usize / 4],
            TYPE => TYPE_VALUE,
            SECURITY => bank.in_group_1,
            SET_ENABLE | CLEAR_ENABLE => bank.enabled,
            SET_PENDING | CLEAR_PENDING => bank.pending(),
            ACTIVE => bank.active,
            PRIORITY => four(&bank.priority),
            TARGETS => four(&bank.targets),
            CONFIGURATION if id < PRIVATE_INTERRUPTS => PRIVATE_CONFIGURATION[id / 16],
            CONFIGURATION => (0..16)
                .map(|n| flag(bit(bank.edge_triggered, id as u32 % 32 + n), 2) | 1)
                .rfold(0, |word, pair| word << 2 | pair),
            _ => return Err(Refusal::WriteOnly),
        })
    }

    fn write_distributor(&mut self, offset: u32, value: u32, core: usize) -> Result<(), Refusal> {
        let (array, id) = decode(offset)?;
        let changeable = value & !flag(id == 0, SOFTWARE_BITS);
        let bank = self.bank_mut(core, id / 32);
        match array {
            CONTROL => self.control = field(value, 1, 0),
            SECURITY => bank.in_group_1 = value,
            SET_ENABLE => bank.enabled |= changeable,
            CLEAR_ENABLE => bank.enabled &= !changeable,
            SET_PENDING => bank.latched |= changeable,
            CLEAR_PENDING => bank.latched &= !changeable,
            TARGETS | CONFIGURATION if id < PRIVATE_INTERRUPTS => {}
            PRIORITY => {
                let priorities = value.to_le_bytes().map(|byte| byte & PRIORITY_BITS);
                bank.priority[id % 32..][..4].copy_from_slice(&priorities);
            }
            TARGETS => {
                let targets = value.to_le_bytes().map(|byte| byte & ALL_CORES as u8);
                bank.targets[id % 32..][..4].copy_from_slice(&targets);
            }
            CONFIGURATION => {
                for n in 0..16 {
                    let mask = 1 << (id as u32 % 32 + n);
                    bank.edge_triggered &= !mask;
                    bank.edge_triggered |= flag(bit(value, 2 * n + 1), mask);
                }
            }
            SOFTWARE_INTERRUPT => self.send_software_interrupt(core, value),
            _ => return Err(Refusal::ReadOnly),
        }
        Ok(())
    }
}

/// The distributor's array of registers that holds `offset`, and the first ID that it covers.
fn decode(offset: u32) -> Result<(u32, usize), Refusal> {
    let (array, bits_per_id) = match offset {
        CONTROL | TYPE | IDENTITY | SOFTWARE_INTERRUPT => return Ok((offset, 0)),
        PRIMECELL.. => return Ok((PRIMECELL, 0)),
        LEVELS..SOFTWARE_INTERRUPT => (LEVELS, 1),
        SECURITY..PRIORITY if offset & !0x7F <= ACTIVE => (offset & !0x7F, 1),
        PRIORITY..CONFIGURATION => (offset & !0x3FF, 8),
        CONFIGURATION..LEVELS => (CONFIGURATION, 2),
        _ => return Err(Refusal::Unmodelled),
    };
    let id = ((offset - array) * 8 / bits_per_id) as usize;
    if id < INTERRUPTS {
        Ok((array, id))
    } else {
        Err(Refusal::Unmodelled)
    }
}

impl Peripheral for Gic {
    fn read(&mut self, offset: u32, Context { core, .. }: Context) -> Result<u32, Refusal> {
        let cpu = &self.cpus[core];
        Ok(match offset {
            CPU_CONTROL => cpu.control,
            GROUP_1_BINARY_POINT => cpu.group_1_binary_point,
            CPU_IDENTITY => 0x3901_243B,
            PRIORITY_MASK => cpu.priority_mask.into(),
            BINARY_POINT => cpu.binary_point,
            ACKNOWLEDGE => self.acknowledge(core),
            END_OF_INTERRUPT => return Err(Refusal::WriteOnly),
            RUNNING_PRIORITY => cpu.running_priority().into(),
            HIGHEST_PENDING => self.most_urgent(core).map_or(SPURIOUS, |(_, id)| id as u32),
            DISTRIBUTOR.. => self.read_distributor(offset - DISTRIBUTOR, core)?,
            _ => return Err(Refusal::Unmodelled),
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        const FIQ_ENABLE: u32 = 3;
        let core = context.core;
        let cpu = &mut self.cpus[core];
        match offset {
            CPU_CONTROL if bit(value, FIQ_ENABLE) => {
                return Err(Refusal::misuse("signalling by FIQ is not modelled"));
            }
            CPU_CONTROL => cpu.control = field(value, 4, 0),
            GROUP_1_BINARY_POINT => cpu.group_1_binary_point = field(value, 2, 0),
            PRIORITY_MASK => cpu.priority_mask = value as u8 & PRIORITY_BITS,
            BINARY_POINT => cpu.binary_point = field(value, 2, 0),
            END_OF_INTERRUPT => self.end_interrupt(core, value)?,
            ACKNOWLEDGE | RUNNING_PRIORITY | HIGHEST_PENDING | CPU_IDENTITY => {
                return Err(Refusal::ReadOnly);
            }
            DISTRIBUTOR.. => self.write_distributor(offset - DISTRIBUTOR, value, core)?,
            _ => return Err(Refusal::Unmodelled),
        }
        self.update_outputs();
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn takes_narrow_access(&self, offset: u32) -> bool {
        (DISTRIBUTOR + PRIORITY..DISTRIBUTOR + CONFIGURATION).contains(&offset)
    }

    fn write_narrow(
        &mut self,
        offset: u32,
        bytes: u32,
        value: u32,
        context: Context,
    ) -> Result<(), Refusal> {
        let (lane, bytes) = (offset as usize % 4, bytes as usize);
        let mut word = self.read(offset & !3, context)?.to_le_bytes();
        word[lane..][..bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
        self.write(offset & !3, u32::from_le_bytes(word), context)
    }
}
