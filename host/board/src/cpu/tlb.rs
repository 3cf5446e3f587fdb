//! Answers Unicorn's TLB misses: the one place that sees every page a core touches.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use unicorn_engine::{HookType, MemType, Prot, RegisterARM, TlbEntry, Unicorn, uc_error};

use super::exception::Exception;
use super::hooks::{EVERYWHERE, stop};
use super::link::{Exit, Link};
use super::mmu::{FaultStatus, Intent};
use super::registers::{CPSR_IF_THEN, RegisterFile};
use super::{Engine, coprocessor};
use crate::Violation;
use crate::bus::Bus;
use crate::ram::PAGE_BYTES;

/// A miss tells only the page. So a refused page is mapped here, where nothing is, and the failed
/// access that follows tells the address.
const TRAP_BASE: u64 = 1 << 32;

/// Why a page cannot be used.
#[derive(Clone, Copy)]
enum Denial {
    Abort(FaultStatus),
    NotCode,
    FilteredOut,
    Mapping { page: u32, found: &'static str },
}

impl Denial {
    fn exit(self, intent: Intent, address: u32) -> Exit {
        match self {
            Self::Abort(status) if intent == Intent::Fetch => {
                Exit::Exception(Exception::PrefetchAbort(status))
            }
            Self::Abort(status) => Exit::Exception(Exception::DataAbort { status, address }),
            Self::NotCode => Exit::Violation(Violation::NotCode(address)),
            Self::FilteredOut => Exit::Violation(Violation::FilteredOut(address)),
            Self::Mapping { page, found } => Exit::Violation(Violation::Mapping {
                address: page | (address % PAGE_BYTES),
                found,
            }),
        }
    }
}

struct Tlb {
    link: Rc<Link>,
    /// Physical pages that have been run. Only these are entered as executable, because Unicorn
    /// checks every store to an executable page for code that it has translated.
    code_pages: BTreeSet<u32>,
    denial: Rc<Cell<Option<(Denial, Intent)>>>,
}

pub(super) fn add(engine: &mut Engine, link: &Rc<Link>) -> Result<(), uc_error> {
    let (link, denial) = (link.clone(), Rc::new(Cell::new(None)));
    let mut tlb = Tlb {
        link: link.clone(),
        code_pages: BTreeSet::new(),
        denial: denial.clone(),
    };
    let (start, end) = EVERYWHERE;
    engine.add_tlb_hook(start, end, move |engine, page, kind| {
        tlb.miss(engine, page as u32, kind)
    })?;
    let trapped = HookType::MEM_READ_UNMAPPED | HookType::MEM_WRITE_UNMAPPED;
    // Unicorn takes its slow path for every store to an address that a memory hook covers.
    let trap_end = TRAP_BASE | u64::from(u32::MAX);
    engine.add_mem_hook(trapped, TRAP_BASE, trap_end, move |_, _, address, _, _| {
        if let Some((denial, intent)) = denial.take() {
            link.stop(denial.exit(intent, address as u32));
        }
        false
    })?;
    Ok(())
}

impl Tlb {
    fn miss(&mut self, engine: &mut Unicorn<()>, page: u32, kind: MemType) -> Option<TlbEntry> {
        let intent = match kind {
            MemType::FETCH => Intent::Fetch,
            MemType::WRITE => Intent::Write,
            _ => Intent::Read,
        };
        let link = self.link.clone();
        link.misses.set(link.misses.get() + 1);
        match link.with_bus(|bus| self.look_up(engine, bus, page, intent)) {
            Ok(entry) => {
                if intent != Intent::Fetch {
                    forget_if_then_state(engine);
                }
                Some(entry)
            }
            Err(denial) if intent == Intent::Fetch => {
                let exit = denial.exit(intent, engine.pc());
                stop(engine, &link, exit);
                None
            }
            Err(denial) => {
                self.denial.set(Some((denial, intent)));
                Some(TlbEntry {
                    paddr: TRAP_BASE | u64::from(page),
                    perms: Prot::READ | Prot::WRITE,
                })
            }
        }
    }

    fn look_up(
        &mut self,
        engine: &mut Unicorn<()>,
        bus: &mut Bus,
        page: u32,
        intent: Intent,
    ) -> Result<TlbEntry, Denial> {
        let mapping = engine
            .mmu()
            .translate(&mut bus.ram, page, intent)
            .map_err(Denial::Abort)?;
        let physical = mapping.physical;
        if bus.hps.l2_cache.hides_sdram(physical) {
            return Err(Denial::FilteredOut);
        }
        match (
            bus.ram.slice(physical, PAGE_BYTES as usize),
            mapping.unfit_for_device,
        ) {
            (Ok(code), _) if intent == Intent::Fetch => {
                let is_new = self.code_pages.insert(physical);
                if is_new {
                    coprocessor::correct_page(engine, &self.link, page, code);
                }
            }
            (Err(_), _) if intent == Intent::Fetch => return Err(Denial::NotCode),
            (Err(_), Some(found)) => {
                let page = physical;
                return Err(Denial::Mapping { page, found });
            }
            _ => {}
        }
        let mut perms = Prot::READ;
        if mapping.writable {
            perms |= Prot::WRITE;
        }
        if mapping.executable && self.code_pages.contains(&physical) {
            perms |= Prot::EXEC;
        }
        Ok(TlbEntry {
            paddr: physical.into(),
            perms,
        })
    }
}

/// Before a miss or a memory hook, Unicorn writes the If-Then state to CPSR. The translated code that then carries
/// on expects it to be clear, and would leave it standing for the next block.
pub(super) fn forget_if_then_state(engine: &mut Unicorn<()>) {
    let cpsr = engine.cpsr();
    if cpsr & CPSR_IF_THEN != 0 {
        engine.set(RegisterARM::CPSR, cpsr & !CPSR_IF_THEN);
    }
}
