//! The sandbox's parameters, and the packets and forces that they describe.

use frazil_models::launch::fixed::{POSITION_BITS, VELOCITY_BITS};
use frazil_models::launch::{Forces, Packet, Pair, SLOTS, Scatter};

use crate::scenes::{Setting, Settings, parameters};

parameters! {
    /// particles in a packet
    COUNT: u16 = integer("count", 1..=SLOTS as u16, 256);
    /// where packets start from the left
    ORIGIN_X: f64 = number("origin-x", 0.0..=639.0, 0.0) in "px";
    /// where packets start from the bottom
    ORIGIN_Y: f64 = number("origin-y", 0.0..=479.0, 0.0) in "px";
    /// the first particle's velocity to the right
    VX: f64 = number("vx", -30.0..=30.0, 4.6) in "px/step";
    /// the first particle's velocity upwards
    VY: f64 = number("vy", -30.0..=30.0, 8.9) in "px/step";
    /// how vx grows along the packet
    SPREAD_X: f64 = number("spread-x", -30.0..=30.0, 1.0) in "px/step";
    /// how vy grows along the packet
    SPREAD_Y: f64 = number("spread-y", -30.0..=30.0, 1.0) in "px/step";
    /// the most that chance alters vx
    RANDOM_X: f64 = number("random-x", 0.0..=30.0, 0.0) in "px/step";
    /// the most that chance alters vy
    RANDOM_Y: f64 = number("random-y", 0.0..=30.0, 0.0) in "px/step";
    /// the shape that random velocities fill
    SCATTER: Scatter as { Box = "box", Round = "round" } = choice("scatter");
    /// acceleration upwards
    GRAVITY: f64 = number("gravity", -2.0..=2.0, -0.2) in "px/step^2";
    /// acceleration to the right
    WIND: f64 = number("wind", -2.0..=2.0, 0.0) in "px/step^2";
    /// the share of velocity lost in a step
    DRAG: f64 = number("drag", 0.0..=1.0, 0.0);
    /// the share of speed kept at the floor
    BOUNCE: f64 = number("bounce", 0.0..=1.0, 0.0);
    /// leave the paths on the screen
    TRACE: bool = switch("trace", false);
    /// start each particle up to this far right of the origin
    WIDTH: f64 = number("width", 0.0..=640.0, 0.0) in "px";
    /// launch by itself this often; 0 is never
    EVERY: u32 = integer("every", 0..=3600, 0) in "steps";
    /// move each such launch sideways by up to this
    WANDER: f64 = number("wander", 0.0..=320.0, 0.0) in "px";
    /// copies that follow each particle, a step apart
    TAIL: u8 = integer("tail", 0..=63, 0);
    /// the particles' palette
    COLORS: Scheme {
        /// By its place in the packet.
        Rainbow = "rainbow",
        /// By its packet: a white flash, then the packet's own colour, then black.
        Bursts = "bursts",
        /// By its age, from white to blue.
        Water = "water",
        /// By its age, from white heat to black.
        Embers = "embers",
    } = choice("colors");
    /// how long particles take to age, in all colors but rainbow
    FADE: u16 = integer("fade", 1..=3600, 120) in "steps";
    /// show the ground, the scale and the launcher
    SCENERY: bool = switch("scenery", true);
}

pub fn pair(settings: &Settings, x: Setting<f64>, y: Setting<f64>) -> Pair<f64> {
    Pair::new(settings.get(x), settings.get(y))
}

pub fn forces(settings: &Settings) -> Forces {
    Forces::new(
        settings.get(WIND),
        settings.get(GRAVITY),
        settings.get(DRAG),
    )
    .with_bounce(settings.get(BOUNCE))
}

/// The packet that `launch` fires.
pub fn packet(settings: &Settings) -> Packet {
    packet_of(settings.get(COUNT), pair(settings, VX, VY), settings)
}

/// The same with `count` particles, of which the first has `velocity`.
pub fn packet_of(count: u16, velocity: Pair<f64>, settings: &Settings) -> Packet {
    Packet {
        count,
        origin: pair(settings, ORIGIN_X, ORIGIN_Y).to_fixed(POSITION_BITS),
        line: Pair::new(settings.get(WIDTH), 0.0).to_fixed(POSITION_BITS),
        velocity: velocity.to_fixed(VELOCITY_BITS),
        fan: Packet::fan(pair(settings, SPREAD_X, SPREAD_Y), count),
        random: pair(settings, RANDOM_X, RANDOM_Y).to_fixed(VELOCITY_BITS),
        scatter: settings.get(SCATTER),
    }
}
