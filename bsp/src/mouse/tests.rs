//! The mouse protocol, byte by byte, without a port.

use proptest::prelude::*;

use super::Received::{Byte, Damaged, Pause, Sent, Unanswered};
use super::*;
use crate::input::Button;

const WHEEL_SET_UP: [u8; 13] = [
    0xF6, 0xF3, 200, 0xF3, 100, 0xF3, 80, 0xF2, 0xE8, 3, 0xF3, 80, 0xF4,
];
const LEFT_DOWN: [u8; 4] = [0x09, 0, 0, 0];

/// The driver, with a test in the place of the port.
#[derive(Default)]
struct Bench {
    mouse: Mouse,
    now: Duration,
    inputs: Vec<Input>,
}

impl Bench {
    fn with_mouse(id: u8) -> Self {
        let mut bench = Self::default();
        bench.answer_commands(id);
        bench
    }

    fn receive(&mut self, reports: impl IntoIterator<Item = Received>) {
        for report in reports {
            self.mouse
                .on_byte(report, self.now, |input| self.inputs.push(input));
        }
    }

    fn burst(&mut self, bytes: &[u8]) {
        self.receive(bytes.iter().copied().map(Byte).chain([Pause]));
    }

    fn reply(&mut self, bytes: &[u8]) {
        self.receive([Sent]);
        self.burst(bytes);
    }

    fn poll(&mut self) -> Option<u8> {
        self.mouse.poll(self.now, |input| self.inputs.push(input))
    }

    fn poll_at_deadline(&mut self) -> Option<u8> {
        self.now = self.now.max(self.mouse.deadline());
        self.poll()
    }

    /// Plays a willing mouse until the driver has no more to say, and returns what it said.
    fn answer_commands(&mut self, id: u8) -> Vec<u8> {
        let mut commands = Vec::new();
        while let Some(command) = self.poll() {
            commands.push(command);
            match command {
                0xF2 => self.reply(&[0xFA, id]),
                _ => self.reply(&[0xFA]),
            }
        }
        commands
    }

    fn take_inputs(&mut self) -> Vec<Input> {
        core::mem::take(&mut self.inputs)
    }
}

fn moved(x: u16, y: u16, dx: i16, dy: i16) -> Input {
    Input::Moved { x, y, dx, dy }
}

fn left(pressed: bool, x: u16, y: u16) -> Input {
    let button = Button::Left;
    Input::Button {
        button,
        pressed,
        x,
        y,
    }
}

#[test]
fn set_up_unlocks_the_wheel_and_enables_reporting() {
    let mut bench = Bench::default();
    assert!(!bench.mouse.is_present());
    assert_eq!(bench.answer_commands(3), WHEEL_SET_UP);
    assert!(bench.mouse.is_present());
}

#[test]
fn a_packet_moves_then_clicks_then_scrolls() {
    let mut bench = Bench::with_mouse(3);
    bench.burst(&[0x19, 0xF6, 5, 0xFF]);
    let expected = [
        moved(310, 235, -10, -5),
        left(true, 310, 235),
        Input::Wheel(-1),
    ];
    assert_eq!(bench.take_inputs(), expected);
}

#[test]
fn a_mouse_without_a_wheel_sends_three_bytes() {
    let mut bench = Bench::with_mouse(0);
    bench.burst(&[0x28, 1, 0xFE]);
    assert_eq!(bench.take_inputs(), [moved(321, 242, 1, 2)]);
}

#[test]
fn the_cursor_stops_at_the_edges_but_the_counts_do_not() {
    let mut bench = Bench::with_mouse(0);
    bench.burst(&[0x18, 0, 255, 0x18, 0, 255]);
    assert_eq!(bench.take_inputs()[1], moved(0, 0, -256, -255));
    bench.burst(&[0x28, 255, 0].repeat(3));
    assert_eq!(bench.take_inputs()[2], moved(639, 479, 255, 256));
}

#[test]
fn overflowed_packets_do_nothing() {
    let mut bench = Bench::with_mouse(3);
    for packet in [[0x48, 200, 1, 0], [0x88, 1, 200, 0], [0xFF; 4]] {
        bench.burst(&packet);
    }
    assert_eq!(bench.take_inputs(), []);
}

#[test]
fn a_mouse_that_never_pauses_is_still_heard() {
    let mut bench = Bench::with_mouse(3);
    bench.receive([0x08, 1, 0, 0].repeat(31).into_iter().map(Byte));
    assert_eq!(bench.inputs.last(), Some(&moved(350, 240, 1, 0)));
}

#[test]
fn a_refused_byte_is_sent_again_and_then_the_mouse_is_reset() {
    let mut bench = Bench::default();
    for _ in 0..4 {
        assert_eq!(bench.poll(), Some(0xF6));
        bench.reply(&[0xFE]);
    }
    assert_eq!(bench.poll(), Some(0xFF));
    bench.reply(&[0xFA]);
    bench.now += Duration::from_secs(3);
    assert_eq!(bench.poll(), None);
    bench.burst(&[0xAA, 0x00]);
    assert_eq!(bench.answer_commands(3), WHEEL_SET_UP);
}

#[test]
fn a_keyboard_is_not_taken_for_a_mouse() {
    let mut bench = Bench::with_mouse(0xAB);
    bench.burst(&[0xAA]);
    assert_eq!(bench.poll_at_deadline(), None);
    assert!(!bench.mouse.is_present());
}

#[test]
fn silence_at_any_step_leads_to_a_reset_and_then_to_absence() {
    for (answered, &next) in WHEEL_SET_UP.iter().enumerate() {
        let mut bench = Bench::default();
        for _ in 0..answered {
            let is_id_request = bench.poll() == Some(0xF2);
            bench.reply(if is_id_request { &[0xFA, 3] } else { &[0xFA] });
        }
        assert_eq!(bench.poll(), Some(next));
        assert_eq!(bench.poll_at_deadline(), Some(0xFF));
        assert_eq!(bench.poll_at_deadline(), None);
        assert!(!bench.mouse.is_present());
        assert_eq!(bench.poll_at_deadline(), Some(0xF6));
    }
}

#[test]
fn a_pulled_cable_is_noticed_and_lets_go_of_the_buttons() {
    let mut bench = Bench::with_mouse(3);
    bench.burst(&LEFT_DOWN);
    assert_eq!(bench.poll_at_deadline(), Some(0xF2));
    bench.receive([Unanswered]);
    assert!(!bench.mouse.is_present());
    let expected = [left(true, 320, 240), left(false, 320, 240)];
    assert_eq!(bench.take_inputs(), expected);
}

#[test]
fn packets_on_either_side_of_a_probe_are_kept() {
    let mut bench = Bench::with_mouse(3);
    assert_eq!(bench.poll_at_deadline(), Some(0xF2));
    bench.burst(&LEFT_DOWN);
    bench.reply(&[0xFA, 3, 0x08, 0, 0, 0]);
    let expected = [left(true, 320, 240), left(false, 320, 240)];
    assert_eq!(bench.take_inputs(), expected);
    assert_eq!(bench.answer_commands(3), [0xF4]);
}

#[test]
fn a_greeting_starts_the_set_up_but_a_packet_like_one_does_not() {
    let mut bench = Bench::with_mouse(3);
    bench.burst(&[0x08, 0, 0xAA, 0x00]);
    assert_eq!(bench.poll(), None);
    bench.burst(&[0xAA, 0x00]);
    assert_eq!(bench.answer_commands(3), WHEEL_SET_UP);
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_report() -> impl Strategy<Value = Received> {
    let replies = prop::sample::select(&[0xFA, 0xFE, 0xAA, 0, 3][..]);
    prop_oneof![
        any::<u8>().prop_map(Byte),
        replies.prop_map(Byte),
        prop::sample::select(&[Damaged, Pause, Sent, Unanswered][..]),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_packet_with_a_byte_lost_damaged_or_added_does_nothing(
        (x, y, stray) in any::<(u8, u8, u8)>(),
        position in 0..4_usize,
        harm in 0..3,
    ) {
        let mut reports = [0x08, x, y, 1].map(Byte).to_vec();
        match harm {
            0 => drop(reports.remove(position)),
            1 => reports[position] = Damaged,
            _ => reports.insert(position, Byte(stray)),
        }
        let mut bench = Bench::with_mouse(3);
        bench.receive(reports.into_iter().chain([Pause]));
        prop_assert_eq!(bench.take_inputs(), []);
        bench.burst(&LEFT_DOWN);
        prop_assert_eq!(bench.take_inputs(), [left(true, 320, 240)]);
    }

    #[test]
    fn the_mouse_works_again_after_any_noise(noise in prop::collection::vec(any_report(), 0..80)) {
        let mut bench = Bench::default();
        for report in noise {
            bench.poll();
            bench.receive([report]);
        }
        bench.receive([Pause]);
        for _ in 0..4 {
            bench.now = bench.now.max(bench.mouse.deadline());
            bench.answer_commands(3);
        }
        bench.burst(&[0x08, 0, 0, 2]);
        prop_assert_eq!(bench.inputs.last(), Some(&Input::Wheel(2)));
    }
}
