//! The kernel on the host, with a blank FPGA and with plain RAM in the place of the HPS's registers.
//!
//! No device answers, so every wait runs into its timeout. A thread hurries the timer along.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{ptr, thread};

use frazil_bsp::Board;
use frazil_bsp::hal::platform::{CYCLONE_V, DEVICES};
use frazil_bsp::sensors::Accelerometers;
use frazil_kernel::card::{Card, Staging};
use frazil_kernel::commands::{Exhibit, Scripts, System};
pub use frazil_kernel::console::Discard;
use frazil_kernel::devices::{Devices, Fpga};
use frazil_kernel::scenes::{self, Stage};
use rustix::mm::{self, MapFlags, ProtFlags};

/// The upper word of the global timer's count, in which 1 is 21 seconds.
const TIMER_HIGH: usize = CYCLONE_V.private_peripherals + 0x204;
/// The largest saves of the scenes that run without the FPGA fit in this.
pub const SAVE_BYTES: usize = Staging::BYTES;

// SAFETY: start-up never runs, so only the timer's address is used, and `power_on` maps it.
frazil_boot::platform!(unsafe { CYCLONE_V });

/// Runs `work` on the one system, whose scenes can be handed out only once.
pub fn with_system(work: impl FnOnce(&mut System)) {
    thread_local!(static SYSTEM: RefCell<Box<System>> = RefCell::new(power_on()));
    SYSTEM.with_borrow_mut(|system| work(system));
}

fn power_on() -> Box<System> {
    let (start, end) = DEVICES.into_inner();
    let (rights, kind) = (
        ProtFlags::READ | ProtFlags::WRITE,
        MapFlags::PRIVATE | MapFlags::FIXED_NOREPLACE,
    );
    // SAFETY: the mapping replaces none.
    let mapped = unsafe {
        mm::mmap_anonymous(
            ptr::without_provenance_mut(start),
            end - start + 1,
            rights,
            kind,
        )
    };
    mapped
        .expect("the devices' addresses are free")
        .expose_provenance();
    thread::spawn(|| {
        // SAFETY: it is aligned, within the mapping, and never unmapped.
        let timer = unsafe { AtomicU32::from_ptr(ptr::with_exposed_provenance_mut(TIMER_HIGH)) };
        loop {
            timer.fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_micros(500));
        }
    });
    let board = Board::take().expect("there is one system");
    let mut devices = Devices {
        fpga: Fpga(board.fpga.open()),
        card: Card(board.card),
        second_core: board.second_core,
        accelerometers: Accelerometers::new(
            board.accelerometer_bus,
            board.header_bus,
            board.ticker,
        ),
    };
    Box::new(System {
        stage: Stage::new(scenes::take_all(), &mut devices),
        devices,
        reset: board.reset,
        cycles: board.cycles,
        staging: Staging::default(),
        scripts: Scripts::default(),
        exhibit: Exhibit::default(),
    })
}
