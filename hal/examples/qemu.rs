//! Our start-up, MMU, GIC, timer and fault handlers on QEMU's Versatile Express, a Cortex-A9 model
//! that others wrote.
//!
//! It checks that all of them work, then commits the fault that a letter on the UART names.

#![no_std]
#![no_main]

use core::arch::{asm, naked_asm};
use core::fmt::Write;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};
use core::time::Duration;

use frazil_boot::{Platform, cpu};
use frazil_hal::cores::SecondCore;
use frazil_hal::platform::CYCLONE_V;
use frazil_hal::timer::{self, Instant};
use frazil_hal::{Peripherals, entry};

const RAM: usize = 0x6000_0000;
const SYSTEM_FLAGS: *mut u32 = 0x1000_0030 as _;
const SYSTEM_CONTROL: *mut u32 = 0x1000_00A4 as _;
const SHUT_DOWN: u32 = 0xC080_0000;
const UART_DATA: *mut u32 = 0x1000_9000 as _;
const UART_FLAGS: *mut u32 = 0x1000_9018 as _;
const UART_RECEIVE_EMPTY: u32 = 1 << 4;

// SAFETY: these are the addresses of QEMU's vexpress-a9.
frazil_boot::platform!(unsafe {
    Platform {
        watchdog: 0,
        private_peripherals: 0x1E00_0000,
        l2_controller: 0x1E00_A000,
        second_core_reset_vector: Some(RAM),
        devices: &[0x1000_0000..=0x1FFF_FFFF],
        buffered_devices: &[],
        interrupt,
        halt,
        ..CYCLONE_V
    }
});

static TIMER_INTERRUPTS: AtomicU32 = AtomicU32::new(0);
static INITIALISED: AtomicU32 = AtomicU32::new(0xC0FF_EE00);

/// QEMU starts both cores at once. This holds the second, as the Cyclone V's reset manager does.
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn machine_reset() -> ! {
    naked_asm!(
        "mrc p15, 0, r0, c0, c0, 5",
        "tst r0, #0xFF",
        "beq _start",
        "ldr r0, =0x10000030",
        "2:",
        "ldr r1, [r0]",
        "cmp r1, #0",
        "beq 2b",
        "mov pc, #{reset_vector}",
        ".ltorg",
        reset_vector = const RAM,
    )
}

struct Uart;

impl Write for Uart {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        // SAFETY: this is the PL011's data register, and QEMU's never fills.
        text.bytes()
            .for_each(|byte| unsafe { UART_DATA.write_volatile(byte.into()) });
        Ok(())
    }
}

#[entry]
fn main() -> ! {
    assert_eq!(INITIALISED.fetch_add(1, Ordering::Relaxed), 0xC0FF_EE00);
    assert_eq!(black_box(1.5_f64) * 3.0, 4.5);
    critical_section::with(|_| critical_section::with(|_| {}));
    check_sleep();
    check_second_core();
    let _ = writeln!(Uart, "healthy");

    // SAFETY: these are the PL011's registers.
    let letter = unsafe {
        let has_letter = || UART_FLAGS.read_volatile() & UART_RECEIVE_EMPTY == 0;
        timer::poll_until(
            Duration::from_secs(10),
            Duration::from_millis(1),
            has_letter,
        )
        .expect("no letter came");
        UART_DATA.read_volatile() as u8
    };
    commit_fault(letter);
    halt("no fault")
}

fn check_sleep() {
    let nap_ends_in_an_interrupt = |_| {
        let (start, nap) = (Instant::now(), Duration::from_millis(5));
        timer::sleep(nap);
        assert!(start.elapsed() >= nap);
        TIMER_INTERRUPTS.load(Ordering::Relaxed) != 0
    };
    // A busy host may let a whole nap pass before the core has lain down.
    assert!((0..10).any(nap_ends_in_an_interrupt));
}

fn check_second_core() {
    fn core_number() -> u32 {
        let affinity: u32;
        // SAFETY: this only reads MPIDR.
        unsafe { asm!("mrc p15, 0, {}, c0, c0, 5", out(reg) affinity) };
        affinity & 0xFF
    }

    // SAFETY: this is the flag that `machine_reset` waits for.
    let release = || unsafe { SYSTEM_FLAGS.write_volatile(1) };
    let mut second = SecondCore::start_with(Peripherals::take().unwrap().core1, release);
    assert!(Peripherals::take().is_none());
    // QEMU's clock is the host's, and a busy host may take longer than silicon is given.
    timer::wait_until(Duration::from_secs(10), || second.is_running()).expect("no core 1");
    assert_eq!(second.join(core_number, core_number), (0, 1));
}

fn commit_fault(letter: u8) {
    let variable = INITIALISED.as_ptr().addr();
    let (culprit, operand): (extern "C" fn(usize), usize) = match letter {
        b'u' => (undefined, 0),
        b'n' => (store, 0),
        b'c' => (store, (main as *const ()).addr()),
        b's' => (push_for_ever, 0),
        b'x' => {
            let _ = writeln!(Uart, "culprit pc={variable:#010x}");
            return jump(variable);
        }
        b'p' => panic!("asked for on line {}", line!()),
        _ => return,
    };
    let _ = writeln!(Uart, "culprit pc={:#010x}", (culprit as *const ()).addr());
    culprit(operand);
}

#[unsafe(naked)]
extern "C" fn undefined(_: usize) {
    naked_asm!("udf #0")
}

#[unsafe(naked)]
extern "C" fn store(_address: usize) {
    naked_asm!("str r0, [r0]", "bx lr")
}

#[unsafe(naked)]
extern "C" fn jump(_address: usize) {
    naked_asm!("bx r0")
}

#[unsafe(naked)]
extern "C" fn push_for_ever(_: usize) {
    naked_asm!("2:", "push {{r0-r7}}", "b 2b")
}

/// Until core 1 starts, only the timer raises any.
unsafe fn interrupt() {
    TIMER_INTERRUPTS.fetch_add(1, Ordering::Relaxed);
    // SAFETY: this is the IRQ exception.
    unsafe { (CYCLONE_V.interrupt)() };
}

fn halt(report: &str) -> ! {
    let _ = writeln!(Uart, "{report}");
    // SAFETY: this is the motherboard's control register.
    unsafe { SYSTEM_CONTROL.write_volatile(SHUT_DOWN) };
    loop {
        cpu::wait_for_interrupt();
    }
}
