//! Watches the board on the pages' behalf. It only looks, so it cannot upset a replay.

use std::sync::Arc;
use std::time::{Duration, Instant};

use frazil_board::Board;
use serde_json::json;

use super::hub::Hub;
use crate::kept::Folder;
use crate::session::Observer;
use crate::wire::Event;
use crate::{Animation, Error};

/// Taking a picture costs more than emulating a paused frame. After this many frames without a
/// change or an input, the camera only glances at the monitor now and then.
const WATCHFUL_FRAMES: u32 = 40;
const GLANCE_EVERY: u32 = 10;

const SPEED_INTERVAL: Duration = Duration::from_millis(500);

/// A GIF is kept in memory, and ends by itself at this size.
const MAX_GIF_BYTES: usize = 64 << 20;

pub struct Camera {
    hub: Arc<Hub>,
    still_frames: u32,
    /// The wall and emulated times at which the speed was last measured.
    lap: (Instant, Duration),
    film: Option<Animation<Vec<u8>>>,
    /// For a GIF that no page has taken when the run ends.
    kept: Folder,
}

impl Camera {
    pub(super) fn new(hub: Arc<Hub>, kept: Folder) -> Self {
        Self {
            hub,
            still_frames: 0,
            lap: (Instant::now(), Duration::ZERO),
            film: None,
            kept,
        }
    }

    fn watch_monitor(&mut self, board: &mut Board) {
        if self.hub.take_expectation() {
            self.still_frames = 0;
        }
        let looks =
            self.still_frames < WATCHFUL_FRAMES || self.still_frames.is_multiple_of(GLANCE_EVERY);
        self.still_frames = match looks && self.hub.show(board.fabric_mut().picture()) {
            true => 0,
            false => self.still_frames.wrapping_add(1),
        };
    }

    fn measure_speed(&mut self, emulated: Duration) {
        let wall = self.lap.0.elapsed();
        if wall >= SPEED_INTERVAL {
            let ratio = (emulated - self.lap.1).div_duration_f64(wall);
            let seconds = emulated.as_secs();
            let message = json!({"topic": "speed", "ratio": ratio, "seconds": seconds});
            self.hub.publish("speed", message);
            self.lap = (Instant::now(), emulated);
        }
    }

    fn film(&mut self, board: &mut Board) -> Result<(), Error> {
        self.film = match (self.film.take(), self.hub.is_filming()) {
            (None, false) => return Ok(()),
            (None, true) => Some(Animation::start(Vec::new(), board.fabric_mut().picture())?),
            (Some(mut gif), true) if gif.output().len() < MAX_GIF_BYTES => {
                gif.frame(|| board.fabric_mut().picture())?;
                Some(gif)
            }
            (Some(gif), _) => {
                self.hub.offer(gif.finish()?.into());
                None
            }
        };
        let message = json!({"topic": "filming", "on": self.film.is_some()});
        self.hub.publish("filming", message);
        Ok(())
    }
}

impl Observer for Camera {
    fn wire(&mut self, _: &[u8], events: &[Event]) -> Result<(), Error> {
        for event in events {
            match event {
                Event::Prompt => self.hub.expect_change(),
                Event::Echo(line) => self.hub.log("echo", line),
                Event::Body(line) => self.hub.log("body", line),
                Event::Banner(line) => self.hub.log("banner", line),
                Event::Ok => self.hub.log("ok", "ok"),
                Event::Error(cause) => self.hub.log("error", &format!("error: {cause}")),
                Event::Crash(report) => self.hub.log("error", &format!("crash: {report}")),
                Event::Note(note) => self.hub.log("note", &format!("note: {note}")),
            }
        }
        Ok(())
    }

    fn frame(&mut self, board: &mut Board) -> Result<(), Error> {
        self.measure_speed(board.now());
        if self.hub.is_watched() {
            self.watch_monitor(board);
            let fabric = board.fabric();
            let message = json!({"topic": "lights", "leds": fabric.leds(), "hex": fabric.hex()});
            self.hub.publish("lights", message);
        }
        self.film(board)
    }

    fn finish(&mut self, _: &mut Board) -> Result<(), Error> {
        let unfinished = self.film.take().map(Animation::finish).transpose()?;
        if let Some(gif) = unfinished.map(Arc::from).or_else(|| self.hub.claim()) {
            let path = self.kept.write("frazil-recording.gif", &gif)?;
            eprintln!("The recording is kept in {}", path.display());
        }
        Ok(())
    }
}
