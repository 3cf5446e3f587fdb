//! Skipping idle clocks, and storing straight into video RAM, must change nothing that the ARM or the board can see.

use fastrand::Rng;
use frazil_fabric::{Bridge, FRAME_CLOCKS, Fabric};
use frazil_registers::{gpu, video};

use crate::bench::{Bench, register};
use crate::gpu::{random_shape, submit, wait_for_backlog};

/// Stores of every size, a few of them beyond video RAM.
fn store_some(fabric: &mut Fabric, rng: &mut Rng) {
    for _ in 0..300 {
        let size = 1 << rng.u8(..4);
        let offset = rng.usize(..video::RAM_BYTES + 4096) / size * size;
        let written = fabric.write(Bridge::Main, offset as u32, size, rng.u64(..));
        written.unwrap();
    }
}

/// Uses bridges, pins and the mouse at random, and notes all that can be observed, with its time.
fn observe(exact: bool) -> (Vec<[u64; 4]>, Vec<u8>) {
    let mut fabric = Fabric::new(exact);
    let mut rng = Rng::with_seed(3);
    let mut log = Vec::new();
    fabric.set(register!(video, irq_enable), 1);

    while fabric.frames() < 3 {
        let mut seen = 0;
        match rng.u8(..11) {
            0 => {
                submit(&mut fabric, &[random_shape(&mut rng)]);
                wait_for_backlog(&mut fabric, 0);
            }
            1 => {
                for _ in 0..50 {
                    let offset = rng.u32(..video::RAM_BYTES as u32);
                    seen += fabric.read(Bridge::Main, offset, 1).unwrap();
                }
            }
            2 => seen = fabric.get(register!(video, status)).into(),
            3 => fabric.set(register!(video, irq_pending), 1),
            4 => fabric.set_switch(rng.usize(..10), rng.bool()),
            5 => fabric.mouse().send_raw(&[rng.u8(..)]),
            // Every register of the blocks that watch pins, which also drains their queues.
            6 => {
                for block in [frazil_registers::ps2::BLOCK, frazil_registers::panel::BLOCK] {
                    for register in block.registers {
                        let offset = block.index * frazil_registers::BLOCK_BYTES + register.offset;
                        seen = seen.rotate_left(7) ^ u64::from(fabric.get(offset as u32));
                    }
                }
            }
            7 => store_some(&mut fabric, &mut rng),
            // Stores that meet a shape being drawn, or else the start of blanking.
            8 => {
                if fabric.next_frame() - fabric.clock() < 100_000 {
                    fabric.run_for((fabric.next_frame() - fabric.clock()).saturating_sub(40));
                } else {
                    submit(&mut fabric, &[random_shape(&mut rng)]);
                }
                store_some(&mut fabric, &mut rng);
            }
            _ => {
                let pause = rng.u64(..40_000) >> rng.u8(..4);
                fabric.run_until(fabric.clock() + pause).unwrap();
            }
        }
        let irq_lines = fabric.irq_lines().into();
        log.push([fabric.clock(), fabric.busy_clocks(), irq_lines, seen]);
    }
    (log, fabric.video_ram())
}

#[test]
fn fast_and_exact_agree_on_every_value_and_its_clock() {
    let (fast_log, fast_ram) = observe(false);
    let (exact_log, exact_ram) = observe(true);
    for (event, (fast, exact)) in fast_log.iter().zip(&exact_log).enumerate() {
        assert_eq!(
            fast, exact,
            "clock, busy clocks, IRQs, value of event {event}"
        );
    }
    assert!(fast_ram == exact_ram);
}

#[test]
fn an_idle_design_wakes_only_for_blanking() {
    let mut fabric = Fabric::new(false);
    fabric.set(register!(video, irq_enable), 1);
    for frame in 1..=1000 {
        fabric.wait_for_irq(video::IRQ);
        assert_eq!(fabric.clock() % FRAME_CLOCKS, 480 * 1600 + 2);
        assert_eq!(fabric.frames(), frame);
        assert_eq!(u64::from(fabric.get(register!(video, frames))), frame);
        fabric.set(register!(video, irq_pending), 1);
    }
    assert!(fabric.busy_clocks() < 20 * 1000, "{}", fabric.busy_clocks());
}

#[test]
fn a_reset_stops_the_blocks_and_keeps_video_ram_but_a_power_cycle_keeps_nothing() {
    let mut fabric = Fabric::new(false);
    submit(&mut fabric, &[(gpu::Shape::Clear, 7); 2]);
    fabric.run_for(100);
    fabric.set_hps_reset(true);
    fabric.set_key(0, true);
    let busy_before = fabric.busy_clocks();
    fabric.run_for(100 * FRAME_CLOCKS);
    assert!(fabric.busy_clocks() - busy_before < 20);

    fabric.set_hps_reset(false);
    assert_eq!(fabric.get(register!(gpu, submitted)), 0);
    let ram = fabric.video_ram();
    assert_eq!((ram[0], ram[video::RAM_BYTES - 1]), (7, 0));

    fabric.power_cycle();
    assert_eq!(fabric.read(Bridge::Main, 0, 4), Ok(0));
}

#[test]
fn a_waveform_keeps_true_time_across_skipped_clocks() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("skipped.vcd");
    let mut fabric = Fabric::new(false);
    assert!(fabric.start_waveform(&path.join("no/such/folder")).is_err());
    fabric.start_waveform(&path).unwrap();
    fabric.run_for(100_000);
    fabric.stop_waveform();

    let waveform = std::fs::read_to_string(path).unwrap();
    assert!(waveform.contains("u_timebase"));
    let last_time = waveform.lines().rfind(|line| line.starts_with('#'));
    assert_eq!(last_time, Some("#2000000"));
}
