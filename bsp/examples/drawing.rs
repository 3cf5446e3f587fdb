//! Draws on the monitor with `embedded-graphics`.

#![no_std]
#![no_main]

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use embedded_graphics::text::{Alignment, Text};
use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    let mut fabric = board.fpga.start(&mut board.card).unwrap();
    let mut display = fabric.display();
    let centre = display.bounding_box().center();

    display.clear(Rgb888::BLUE).unwrap();
    let sun =
        Circle::with_center(centre, 240).into_styled(PrimitiveStyle::with_fill(Rgb888::YELLOW));
    sun.draw(&mut display).unwrap();
    let ink = MonoTextStyle::new(&FONT_10X20, Rgb888::BLACK);
    let greeting = Text::with_alignment("Hello, DE1-SoC", centre, ink, Alignment::Center);
    greeting.draw(&mut display).unwrap();
    loop {
        board.delay.delay_ms(1000);
    }
}
