//! Leaves a dot at each click of the mouse, and copies the switches to the red LEDs.

#![no_std]
#![no_main]

use frazil_bsp::fabric::Shape;
use frazil_bsp::input::Controls;
use frazil_bsp::{Board, entry};

const BLACK: u8 = 0;
const ORANGE: u8 = 1;

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    let mut fabric = board.fpga.start(&mut board.card).unwrap();
    fabric.video.set_color(ORANGE, 0xFF8000);
    fabric.video.show_overlays(false, true);
    fabric.gpu.draw(Shape::Clear, BLACK);
    let mut controls = Controls::default();
    loop {
        while let Some(input) = fabric.next_input() {
            controls.apply(input);
            if let Some(at) = input.click() {
                let centre = (at.x.into(), at.y.into());
                fabric.gpu.draw(Shape::Disc(centre, 20), ORANGE);
            }
        }
        fabric.panel.set_leds(controls.switches());
        fabric.finish().unwrap();
        fabric.video.wait_for_blanking().unwrap();
    }
}
