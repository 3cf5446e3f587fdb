//! What people do to a live session.

use crate::script::{Action, Point};

pub enum Input {
    /// Bytes from a terminal.
    Keys(Vec<u8>),
    /// A whole console line.
    Command(String),
    Action(Action),
    /// The pointer has come to a pixel, having moved so far over the monitor.
    Point(Point, (i32, i32)),
    /// A request for the session so far, as a script.
    SaveScript(Box<dyn FnOnce(String) + Send>),
}

pub struct Request {
    pub input: Input,
    /// A typed line waits its turn, however long. What a control sends is meant for now.
    pub is_typed: bool,
    pub receipt: Receipt,
}

impl From<Input> for Request {
    fn from(input: Input) -> Self {
        Self {
            input,
            is_typed: false,
            receipt: Receipt(None),
        }
    }
}

/// Reports, as it is dropped, that its request has been answered or will never be sent.
pub struct Receipt(pub Option<Box<dyn FnOnce() + Send>>);

impl Drop for Receipt {
    fn drop(&mut self) {
        if let Some(report) = self.0.take() {
            report();
        }
    }
}
