//! The things that a script can do to the board from outside.

use std::fmt;
use std::path::PathBuf;

use frazil_board::Reset;
pub use frazil_fabric::mouse::Button;

/// A pixel of the monitor, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The column, 0 to 639.
    pub x: i32,
    /// The row, 0 to 479.
    pub y: i32,
}

/// What a finger does to a push button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Presses and holds it.
    Down,
    /// Lets it go.
    Up,
    /// Presses and releases it.
    Tap,
}

/// An `@` line that needs the virtual board.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Moves the mouse to a pixel and clicks.
    Click(Point, Button),
    /// Moves the mouse to a pixel.
    Move(Point),
    /// Moves from one pixel to another with the left button held.
    Drag(Point, Point),
    /// Holds a mouse button.
    Press(Button),
    /// Lets a mouse button go.
    Release(Button),
    /// Turns the wheel by so many notches.
    Wheel(i32),
    /// Moves the mouse by so many counts, right and down.
    Nudge(i32, i32),
    /// Plugs the mouse in.
    Plug,
    /// Pulls the mouse's cable.
    Unplug,
    /// Has the mouse send these bytes.
    Ps2(Vec<u8>),
    /// Slides a switch on or off.
    Switch(usize, bool),
    /// Works a key.
    Key(usize, Stroke),
    /// Holds the HPS's own key down, or lets it go.
    HpsKey(bool),
    /// Prints the HPS's own LED.
    HpsLed,
    /// Presses one of the HPS's reset buttons.
    Reset(Reset),
    /// Prints the LEDs.
    Leds,
    /// Prints the seven-segment displays.
    Hex,
    /// Lowers the screen's right and bottom edges by so many degrees.
    Tilt(f64, f64),
    /// The same as part of a movement, with no wait for the firmware's filter to settle.
    Swing(f64, f64),
    /// Shakes the board up and down with this amplitude, in g.
    Shake(f64),
    /// Lets so many video frames pass.
    Frames(u32),
    /// Saves the monitor's picture as a PNG file.
    Screenshot(PathBuf),
    /// Starts recording the monitor to a GIF file, or stops.
    Record(Option<Recording>),
    /// Starts or stops writing the waveform that `--trace` names.
    Trace(bool),
    /// Types on the terminal without waiting for an answer.
    Type(String),
    /// Starts or stops the panel's unseen questions to the console.
    Watch(bool),
    /// Switches the board off and on.
    PowerCycle,
    /// Prints the work done since power-up.
    Stats,
}

/// A GIF to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Where it goes.
    pub path: PathBuf,
    /// While `step` runs, it takes a picture after so many steps, instead of by the clock.
    pub every: Option<u32>,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

fn name(button: &Button) -> &'static str {
    match button {
        Button::Left => "left",
        Button::Right => "right",
        Button::Middle => "middle",
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on_off = |on: bool| if on { "on" } else { "off" };
        match self {
            Self::Click(at, button) => write!(f, "@click {at} {}", name(button)),
            Self::Move(to) => write!(f, "@move {to}"),
            Self::Drag(from, to) => write!(f, "@drag {from} {to}"),
            Self::Press(button) => write!(f, "@press {}", name(button)),
            Self::Release(button) => write!(f, "@release {}", name(button)),
            Self::Wheel(notches) => write!(f, "@wheel {notches}"),
            Self::Nudge(dx, dy) => write!(f, "@nudge {dx} {dy}"),
            Self::Plug => f.write_str("@plug mouse"),
            Self::Unplug => f.write_str("@unplug mouse"),
            Self::Ps2(bytes) => {
                f.write_str("@ps2")?;
                bytes.iter().try_for_each(|byte| write!(f, " {byte:02x}"))
            }
            Self::Switch(index, on) => write!(f, "@switch {index} {}", on_off(*on)),
            Self::Key(index, Stroke::Down) => write!(f, "@key {index} down"),
            Self::Key(index, Stroke::Up) => write!(f, "@key {index} up"),
            Self::Key(index, Stroke::Tap) => write!(f, "@key {index}"),
            Self::HpsKey(true) => f.write_str("@hps-key down"),
            Self::HpsKey(false) => f.write_str("@hps-key up"),
            Self::HpsLed => f.write_str("@hps-led"),
            Self::Reset(Reset::Warm) => f.write_str("@reset warm"),
            Self::Reset(Reset::Cold) => f.write_str("@reset cold"),
            Self::Leds => f.write_str("@leds"),
            Self::Hex => f.write_str("@hex"),
            Self::Tilt(x, y) => write!(f, "@tilt {x} {y}"),
            Self::Swing(x, y) => write!(f, "@swing {x} {y}"),
            Self::Shake(amplitude) => write!(f, "@shake {amplitude}"),
            Self::Frames(count) => write!(f, "@frames {count}"),
            Self::Screenshot(path) => write!(f, "@screenshot \"{}\"", path.display()),
            Self::Record(Some(Recording { path, every })) => {
                write!(f, "@record \"{}\"", path.display())?;
                every.map_or(Ok(()), |steps| write!(f, " every {steps}"))
            }
            Self::Record(None) => f.write_str("@record off"),
            Self::Trace(on) => write!(f, "@trace {}", on_off(*on)),
            Self::Type(keys) => write!(f, "@type {}", serde_json::Value::from(keys.as_str())),
            Self::Watch(on) => write!(f, "@watch {}", on_off(*on)),
            Self::PowerCycle => f.write_str("@power-cycle"),
            Self::Stats => f.write_str("@stats"),
        }
    }
}
