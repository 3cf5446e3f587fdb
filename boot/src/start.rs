//! The first instructions of each core.
//!
//! The preloader leaves core 0 in secure supervisor mode, with the watchdog running and the MMU,
//! data caches and SCU off. aarch32-rt sets up the vectors, variables, stacks and VFP.

use core::arch::{asm, naked_asm};

use aarch32_cpu::asm::dsb;

use crate::{l2_cache, mmu, platform, scu};

// DesignWare watchdog (Cyclone V HPS manual, "Watchdog Timer").
const WATCHDOG_RANGE: usize = 0x04;
const WATCHDOG_RESTART: usize = 0x0C;
const WATCHDOG_KEY: u32 = 0x76;
/// 2^(16 + 10) ticks of 25 MHz, which is 2.7 s, in both the first and the later period's field.
const WATCHDOG_PERIOD: u32 = 0xAA;

// Cortex-A9 TRM (DDI 0388I), chapter 4.
const SCTLR_MMU: u32 = 1 << 0;
const SCTLR_ALIGNMENT_CHECK: u32 = 1 << 1;
const SCTLR_DATA_CACHE: u32 = 1 << 2;
const SCTLR_BRANCH_PREDICTION: u32 = 1 << 11;
const SCTLR_INSTRUCTION_CACHE: u32 = 1 << 12;
const SCTLR_HIGH_VECTORS: u32 = 1 << 13;
const CPACR_VFP_AND_NEON: u32 = 0xF << 20;
const ACTLR_BROADCAST_MAINTENANCE: u32 = 1 << 0;
const ACTLR_L1_PREFETCH: u32 = 1 << 2;
const ACTLR_COHERENT: u32 = 1 << 6;
const DIAGNOSTIC_ERRATUM_794072: u32 = 1 << 4;
const DIAGNOSTIC_ERRATUM_845369: u32 = 1 << 22;
/// Table walks are shareable and write-back in both caches, like the RAM that holds the tables.
const TTBR_WALK_ATTRIBUTES: u32 = 0x4A;
/// Domain 0 obeys the tables' permissions.
const DACR_CLIENT: u32 = 1;
// The L1 data cache has four ways of 256 lines.
const L1_LINE_BYTES: u32 = 32;
const L1_WAY_BYTES: u32 = 256 * L1_LINE_BYTES;
const L1_WAY_STEP: u32 = 1 << 30;

/// `ldr pc, [pc, #-4]`: jumps to the address in the next word.
const JUMP_TO_NEXT_WORD: u32 = 0xE51F_F004;

/// The entry point of both cores.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn _start() -> ! {
    naked_asm!(
        // Another preloader may leave the timeout nearly spent, and zeroing the variables takes a while.
        "ldr r0, =FRAZIL_PLATFORM",
        "ldr r0, [r0]",
        "cmp r0, #0",
        "movne r1, #{period}",
        "strne r1, [r0, #{range}]",
        "movne r1, #{key}",
        "strne r1, [r0, #{restart}]",
        "mrc p15, 0, r0, c1, c0, 0",
        "bic r0, r0, #{high_vectors}",
        "bic r0, r0, #{alignment_check}",
        "mcr p15, 0, r0, c1, c0, 0",
        // aarch32-rt grants this too, but with no ISB before its first VFP instruction.
        "mov r0, #{vfp_and_neon}",
        "mcr p15, 0, r0, c1, c0, 2",
        "isb",
        "b _default_start",
        ".ltorg",
        period = const WATCHDOG_PERIOD,
        range = const WATCHDOG_RANGE,
        key = const WATCHDOG_KEY,
        restart = const WATCHDOG_RESTART,
        high_vectors = const SCTLR_HIGH_VECTORS,
        alignment_check = const SCTLR_ALIGNMENT_CHECK,
        vfp_and_neon = const CPACR_VFP_AND_NEON,
    )
}

/// Turns on this core's errata fixes, coherency, MMU and caches.
///
/// aarch32-rt calls this on core 1, where it must keep r4, before it has a stack. That order
/// matters: a stack written with the cache off could be hidden by a line that core 0 had fetched.
///
/// # Safety
///
/// The SCU must be on and the translation tables built, and this core's data cache must be off.
#[unsafe(naked)]
#[unsafe(export_name = "_asm_secondary_core_park")]
unsafe extern "C" fn join_coherent_memory() {
    naked_asm!(
        "mrc p15, 0, r0, c15, c0, 1",
        "orr r0, r0, #{erratum_794072}",
        "orr r0, r0, #{erratum_845369}",
        "mcr p15, 0, r0, c15, c0, 1",
        // Reset leaves garbage in the data cache: invalidate each set of each way.
        "mov r0, #0",
        "2:",
        "mov r1, #0",
        "3:",
        "orr r2, r0, r1",
        "mcr p15, 0, r2, c7, c6, 2",
        "add r1, r1, #{line_bytes}",
        "cmp r1, #{way_bytes}",
        "bne 3b",
        "adds r0, r0, #{way_step}",
        "bne 2b",
        // With r0 now zero: the instruction cache, the branch predictor, the TLB, then TTBCR.
        "mcr p15, 0, r0, c7, c5, 0",
        "mcr p15, 0, r0, c7, c5, 6",
        "mcr p15, 0, r0, c8, c7, 0",
        "mcr p15, 0, r0, c2, c0, 2",
        "ldr r0, ={sections}",
        "orr r0, r0, #{walk_attributes}",
        "mcr p15, 0, r0, c2, c0, 0",
        "mov r0, #{client}",
        "mcr p15, 0, r0, c3, c0, 0",
        "mrc p15, 0, r0, c1, c0, 1",
        "orr r0, r0, #{actlr}",
        "mcr p15, 0, r0, c1, c0, 1",
        "dsb",
        "isb",
        "mrc p15, 0, r0, c1, c0, 0",
        "movw r1, #{sctlr}",
        "orr r0, r0, r1",
        "mcr p15, 0, r0, c1, c0, 0",
        "isb",
        // A bus error on a posted write arrives as an asynchronous abort; let it report itself.
        "cpsie a",
        "bx lr",
        ".ltorg",
        erratum_794072 = const DIAGNOSTIC_ERRATUM_794072,
        erratum_845369 = const DIAGNOSTIC_ERRATUM_845369,
        line_bytes = const L1_LINE_BYTES,
        way_bytes = const L1_WAY_BYTES,
        way_step = const L1_WAY_STEP,
        sections = sym mmu::SECTIONS,
        walk_attributes = const TTBR_WALK_ATTRIBUTES,
        client = const DACR_CLIENT,
        actlr = const ACTLR_BROADCAST_MAINTENANCE | ACTLR_L1_PREFETCH | ACTLR_COHERENT,
        sctlr = const SCTLR_MMU | SCTLR_DATA_CACHE | SCTLR_BRANCH_PREDICTION | SCTLR_INSTRUCTION_CACHE,
    )
}

#[unsafe(no_mangle)]
extern "C" fn kmain() -> ! {
    let platform = platform();
    // SAFETY: only core 0 runs, once, with the data caches off. Everything written here therefore
    // lies in SDRAM itself, where table walks and core 1's first fetches find it, and no cache
    // maintenance is needed later. The addresses are the platform's.
    unsafe {
        if let Some(vector) = platform.second_core_reset_vector {
            plant_jump(vector);
        }
        mmu::build_tables(platform);
        dsb();
        scu::enable(platform.private_peripherals);
        l2_cache::enable(platform.l2_controller);
        join_coherent_memory();
    }
    // SAFETY: `entry` defines this symbol, with this type.
    unsafe extern "Rust" {
        safe fn frazil_entry() -> !;
    }
    // SAFETY: this is start-up, on core 0, once.
    unsafe { (platform.prepare)() };
    frazil_entry()
}

#[unsafe(no_mangle)]
extern "C" fn kmain_secondary() -> ! {
    // SAFETY: this is start-up, on core 1, once.
    unsafe { (platform().second_main)() }
}

#[unsafe(no_mangle)]
extern "C" fn _irq_handler() {
    // SAFETY: this is the IRQ exception.
    unsafe { (platform().interrupt)() };
    // The return from an exception does not end an exclusive access that it interrupted.
    // SAFETY: this only makes such an access try again.
    unsafe { asm!("clrex", options(nostack, preserves_flags)) };
}

/// Writes a jump to `_start` at `address`, which may be 0 and so cannot be a Rust pointer.
unsafe fn plant_jump(address: usize) {
    // SAFETY: the caller vouches for two words of otherwise unused RAM.
    unsafe {
        asm!(
            "str {jump}, [{address}]",
            "str {target}, [{address}, #4]",
            address = in(reg) address,
            jump = in(reg) JUMP_TO_NEXT_WORD,
            target = in(reg) _start as *const (),
            options(nostack, preserves_flags),
        );
    }
}
