//! The AXI slaves: every address answers, and any legal traffic reads and writes the right bytes.

use std::collections::VecDeque;

use fastrand::Rng;
use frazil_fabric::axi::{Burst, BurstKind, ReadBeat, Request, WriteBeat};
use frazil_fabric::{Bridge, Error, Fabric};
use frazil_registers::gpu::Shape;
use frazil_registers::{BLOCK_BYTES, BLOCKS, system, video};

use crate::bench::{Bench, register};
use crate::gpu::submit;

const LIGHTWEIGHT_BYTES: u32 = 2 << 20;
const MAIN_BYTES: u32 = 960 << 20;

#[test]
fn the_design_names_itself_on_the_gpi_wires_and_in_a_register() {
    let mut fabric = Fabric::new(false);
    assert_eq!(fabric.gp_in(), system::IDENTITY_WORD);
    assert_eq!(fabric.get(register!(system, identity)), fabric.gp_in());
}

#[test]
fn each_interrupt_line_can_be_forced() {
    let mut fabric = Fabric::new(false);
    for line in 0..system::IRQ_COUNT {
        fabric.set(register!(system, irq_force), 1 << line);
        assert_eq!(fabric.get(register!(system, irq_lines)), 1 << line);
        assert_eq!(fabric.irq_lines(), 1 << line);
    }
}

#[test]
fn every_word_of_the_lightweight_window_answers_and_the_undeclared_ones_do_nothing() {
    let is_declared = |offset: usize| {
        let block = BLOCKS
            .iter()
            .find(|block| block.index == offset / BLOCK_BYTES);
        block
            .iter()
            .flat_map(|block| block.registers)
            .any(|register| {
                let bytes = 4 * register.words.unwrap_or(1);
                (register.offset..register.offset + bytes).contains(&(offset % BLOCK_BYTES))
            })
    };
    let mut fabric = Fabric::new(false);
    for offset in (0..LIGHTWEIGHT_BYTES).step_by(4) {
        if is_declared(offset as usize) {
            fabric.get(offset);
        } else {
            fabric.set(offset, u32::MAX);
            assert_eq!(fabric.get(offset), 0, "at {offset:#x}");
        }
    }
    assert_eq!(fabric.irq_lines(), 0);
    assert_eq!(fabric.get(register!(system, scratch)), 0);
    fabric.set(register!(video, overlays), video::Overlays::TEXT::SET.value);
    assert_eq!(fabric.picture(), Default::default());
}

#[test]
fn the_main_window_answers_beyond_video_ram_without_mirroring_it() {
    let mut fabric = Fabric::new(false);
    let first = video::RAM_BYTES as u32;
    fabric.set_words(Bridge::Main, 0, [0x0101_0101]);
    let powers_of_two = (19..30).map(|bit| 1 << bit);
    let sweep = (first..MAIN_BYTES).step_by(4 * 4099);
    for offset in sweep.chain(powers_of_two).chain([MAIN_BYTES - 4]) {
        fabric.set_words(Bridge::Main, offset, [u32::MAX]);
        assert_eq!(fabric.read(Bridge::Main, offset, 4), Ok(0));
    }
    assert!(!fabric.video_ram().contains(&0xff));
}

#[test]
fn video_ram_takes_every_width_but_a_register_only_whole_words() {
    let mut fabric = Fabric::new(false);
    fabric
        .write(Bridge::Main, 28, 8, 0x8877_6655_4433_2211)
        .unwrap();
    fabric.write(Bridge::Main, 30, 2, 0xbbaa).unwrap();
    fabric.write(Bridge::Main, 33, 1, 0xcc).unwrap();
    assert_eq!(fabric.read(Bridge::Main, 28, 8), Ok(0x8877_cc55_bbaa_2211));
    assert_eq!(fabric.read(Bridge::Main, 31, 1), Ok(0xbb));

    let scratch = register!(system, scratch);
    fabric.set(scratch, 0x1234_5678);
    fabric.write(Bridge::Lightweight, scratch, 2, 0).unwrap();
    assert_eq!(fabric.get(scratch), 0x1234_5678);
}

#[test]
fn a_bridge_into_a_design_in_reset_times_out() {
    let mut fabric = Fabric::new(false);
    fabric.set_hps_reset(true);
    let (bridge, offset) = (Bridge::Main, 8);
    let timeout = Error::Timeout { bridge, offset };
    assert_eq!(fabric.read(bridge, offset, 4), Err(timeout));
}

#[test]
fn a_master_that_withdraws_its_request_trips_an_assertion() {
    let mut fabric = Fabric::new(false);
    fabric.run_for(10);
    let request = Request {
        read: Some(random_burst(&mut Rng::with_seed(0), 0)),
        ..Request::default()
    };
    while fabric.drive(Bridge::Main, &request).unwrap().takes_read {}
    let outcome = fabric.drive(Bridge::Main, &Request::default());
    assert!(matches!(outcome, Err(Error::Assertion(text)) if text.contains("AR changed")));
}

/// Bursts start within so many bytes of their region's start, and end within twice as many.
const REGION_BYTES: u32 = 128;

fn random_burst(rng: &mut Rng, region: u32) -> Burst {
    let beat_bytes = 1 << rng.u32(..3);
    let address = region + rng.u32(..REGION_BYTES);
    let (kind, beats, address) = match rng.u8(..5) {
        0 => (BurstKind::Fixed, rng.u32(1..=16), address),
        1 | 2 => (BurstKind::Incrementing, rng.u32(1..=16), address),
        _ => (
            BurstKind::Wrapping,
            2 << rng.u32(..4),
            address & !(beat_bytes - 1),
        ),
    };
    let id = rng.u16(..1 << 12);
    Burst {
        id,
        address,
        beats,
        beat_bytes,
        kind,
    }
}

/// The address of a beat, by the formulas of Arm IHI 0022, A3.4.1.
fn beat_address(burst: Burst, beat: u32) -> u32 {
    let aligned = burst.address / burst.beat_bytes * burst.beat_bytes;
    let total = burst.beats * burst.beat_bytes;
    match burst.kind {
        _ if beat == 0 => burst.address,
        BurstKind::Fixed => burst.address,
        BurstKind::Incrementing => aligned + beat * burst.beat_bytes,
        BurstKind::Wrapping => {
            aligned / total * total + (aligned + beat * burst.beat_bytes) % total
        }
    }
}

/// What a master has yet to send and to receive.
#[derive(Default)]
struct Traffic {
    writes: VecDeque<Burst>,
    write_beats: VecDeque<WriteBeat>,
    reads: VecDeque<Burst>,
    write_responses: VecDeque<u16>,
    read_beats: VecDeque<ReadBeat>,
}

impl Traffic {
    fn add_write(&mut self, burst: Burst, rng: &mut Rng, memory: &mut impl Memory) {
        self.writes.push_back(burst);
        self.write_responses.push_back(burst.id);
        for beat in 0..burst.beats {
            let address = beat_address(burst, beat);
            let lanes = address % 4..=(address | (burst.beat_bytes - 1)) % 4;
            let allowed: u8 = lanes.map(|lane| 1 << lane).sum();
            let beat = WriteBeat {
                data: rng.u32(..),
                strobes: allowed & if rng.bool() { rng.u8(..) } else { u8::MAX },
                last: beat + 1 == burst.beats,
            };
            memory.store(address / 4, beat);
            self.write_beats.push_back(beat);
        }
    }

    fn add_read(&mut self, burst: Burst, memory: &impl Memory) {
        self.reads.push_back(burst);
        self.read_beats
            .extend((0..burst.beats).map(|beat| ReadBeat {
                id: burst.id,
                data: memory.load(beat_address(burst, beat) / 4),
                last: beat + 1 == burst.beats,
            }));
    }

    /// Each channel dawdles at a rate of its own, so data often comes before its address.
    fn play(mut self, fabric: &mut Fabric, bridge: Bridge, rng: &mut Rng) {
        let eagerness: [f32; 5] = std::array::from_fn(|_| 0.1 + 1.2 * rng.f32());
        let mut request = Request::default();
        let deadline = fabric.clock() + 10_000;
        while !(self.write_responses.is_empty() && self.read_beats.is_empty()) {
            assert!(fabric.clock() < deadline, "the slave hangs");
            let [aw, w, ar, b, r] = eagerness.map(|chance| rng.f32() < chance);
            request.write = request.write.or_else(|| self.writes.pop_front_if(|_| aw));
            request.write_beat = request
                .write_beat
                .or_else(|| self.write_beats.pop_front_if(|_| w));
            request.read = request.read.or_else(|| self.reads.pop_front_if(|_| ar));
            (request.takes_write_response, request.takes_read_beat) = (b, r);

            let response = fabric.drive(bridge, &request).unwrap();
            request.write.take_if(|_| response.takes_write);
            request.write_beat.take_if(|_| response.takes_write_beat);
            request.read.take_if(|_| response.takes_read);
            if b && response.write_response.is_some() {
                assert_eq!(response.write_response, self.write_responses.pop_front());
            }
            if r && response.read_beat.is_some() {
                assert_eq!(response.read_beat, self.read_beats.pop_front());
            }
        }
    }
}

/// What should be behind a bridge, by word address.
trait Memory {
    fn load(&self, word: u32) -> u32;
    fn store(&mut self, word: u32, beat: WriteBeat);
}

struct VideoRam(Vec<[u8; 4]>);

impl Memory for VideoRam {
    fn load(&self, word: u32) -> u32 {
        self.0
            .get(word as usize)
            .map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    fn store(&mut self, word: u32, beat: WriteBeat) {
        if let Some(bytes) = self.0.get_mut(word as usize) {
            for lane in (0..4).filter(|lane| beat.strobes >> lane & 1 != 0) {
                bytes[lane] = beat.data.to_le_bytes()[lane];
            }
        }
    }
}

#[derive(Default)]
struct SystemBlock {
    scratch: u32,
    forced: u32,
}

impl Memory for SystemBlock {
    fn load(&self, word: u32) -> u32 {
        let registers = [
            system::IDENTITY_WORD,
            self.scratch,
            self.forced,
            self.forced,
            frazil_registers::DIGEST,
        ];
        registers.get(word as usize).copied().unwrap_or(0)
    }

    fn store(&mut self, word: u32, beat: WriteBeat) {
        match (word, beat.strobes) {
            (1, 0xf) => self.scratch = beat.data,
            (3, 0xf) => self.forced = beat.data % (1 << system::IRQ_COUNT),
            _ => {}
        }
    }
}

/// AXI does not order reads against writes, so each round writes one region and reads the other.
fn storm(fabric: &mut Fabric, bridge: Bridge, memory: &mut impl Memory, mut regions: [u32; 2]) {
    let mut rng = Rng::with_seed(4);
    for _ in 0..600 {
        let mut traffic = Traffic::default();
        for _ in 0..4 {
            traffic.add_write(random_burst(&mut rng, regions[0]), &mut rng, memory);
            traffic.add_read(random_burst(&mut rng, regions[1]), memory);
        }
        traffic.play(fabric, bridge, &mut rng);
        regions.reverse();
    }
}

#[test]
fn random_bursts_reach_video_ram_while_scan_out_and_the_gpu_compete() {
    let mut fabric = Fabric::new(false);
    let mut memory = VideoRam(vec![[0; 4]; video::RAM_BYTES / 4]);
    submit(
        &mut fabric,
        &[(Shape::Rectangle((0, 9), (639, 470)), 0); 10],
    );
    // The end of video RAM is also the end of a 4 KiB page, which no burst may cross.
    let end = video::RAM_BYTES as u32;
    for regions in [[0, end - 2 * REGION_BYTES], [end, 0]] {
        storm(&mut fabric, Bridge::Main, &mut memory, regions);
    }
    fabric.run_for(1);
    assert!(fabric.video_ram() == memory.0.as_flattened());
}

#[test]
fn random_bursts_reach_the_registers() {
    let mut fabric = Fabric::new(false);
    let mut memory = SystemBlock::default();
    let regions = [0, LIGHTWEIGHT_BYTES / 2];
    storm(&mut fabric, Bridge::Lightweight, &mut memory, regions);
    assert_ne!(memory.scratch, 0);
}
