//! Plain RAM in the place of every register, on both sides of the bridges.
//!
//! The HPS's devices never answer, so every wait for one runs into its timeout. The FPGA claims to
//! hold our design, and has always finished. Its engines compute nothing: the RTL's own tests give
//! them every value that a driver lets through.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{ptr, thread};

use frazil_boot::Platform;
use frazil_bsp::fabric::Video;
use frazil_bsp::hal::interrupt::Handler;
use frazil_bsp::hal::platform::{CYCLONE_V, DEVICES};
use frazil_registers::{DIGEST, gpu, system, video};
use rustix::mm::{self, MapFlags, ProtFlags};

/// The upper word of the global timer's count, in which 1 is 21 seconds.
const TIMER_HIGH: usize = CYCLONE_V.private_peripherals + 0x204;
const FPGA_MODE: usize = 0xFF70_6000;
const USER_MODE: u32 = 4;
const FPGA_IDENTITY: usize = 0xFF70_6014;
const LIGHTWEIGHT_BRIDGE: usize = 0xFF20_0000;

// SAFETY: start-up never runs, so only the timer's address and `interrupt` are used, and
// `power_on` maps all that they touch.
frazil_boot::platform!(unsafe {
    Platform {
        interrupt: finish_work,
        ..CYCLONE_V
    }
});

/// A register of the FPGA design, by its block and its name.
macro_rules! fabric {
    ($block:ident.$name:ident) => {
        register(
            LIGHTWEIGHT_BRIDGE + $block::OFFSET + std::mem::offset_of!($block::Registers, $name),
        )
    };
}

pub fn power_on() {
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
    register(FPGA_MODE).store(USER_MODE, Ordering::Relaxed);
    register(FPGA_IDENTITY).store(system::IDENTITY_WORD, Ordering::Relaxed);
    fabric!(system.digest).store(DIGEST, Ordering::Relaxed);
    // Time must also pass for those who spin, and for slices of work.
    thread::spawn(|| {
        loop {
            register(TIMER_HIGH).fetch_add(1, Ordering::Relaxed);
            thread::sleep(Duration::from_micros(500));
        }
    });
}

fn register(address: usize) -> &'static AtomicU32 {
    // SAFETY: each address above is aligned and within the mapping, which is never unmapped.
    unsafe { AtomicU32::from_ptr(ptr::with_exposed_provenance_mut(address)) }
}

/// While the kernel sleeps, the GPU empties its queue, a frame ends and any timeout runs out.
fn finish_work() {
    let copy = |from: &AtomicU32, to: &AtomicU32| {
        to.store(from.load(Ordering::Relaxed), Ordering::Relaxed)
    };
    copy(fabric!(gpu.submitted), fabric!(gpu.completed));
    let page = fabric!(video.page).load(Ordering::Relaxed);
    fabric!(video.status).store(video::Status::PAGE.val(page).value, Ordering::Relaxed);
    Video::on_interrupt();
    register(TIMER_HIGH).fetch_add(1, Ordering::Relaxed);
}
