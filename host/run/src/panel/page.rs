//! What one open page asks for.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use frazil_fabric::Picture;
use serde_json::{Value, json};

use super::hub::{Hub, Outgoing};
use crate::Error;
use crate::live::{Input, Receipt, Request};
use crate::script::{Action, Point, Step, Stroke};
use crate::wire::INTERRUPT;

pub struct Page {
    hub: Arc<Hub>,
    number: u64,
    /// What would let go of all that its controls hold.
    releases: Vec<Action>,
}

impl Page {
    pub fn join(hub: &Arc<Hub>, jobs: Sender<Outgoing>) -> Self {
        Self {
            hub: Arc::clone(hub),
            number: hub.join(jobs),
            releases: Vec::new(),
        }
    }

    /// A page that is closed or reloaded has no chance to let go by itself.
    pub fn leave(mut self) {
        for release in std::mem::take(&mut self.releases) {
            self.pass_on(Input::Action(release).into());
        }
        self.hub.leave(self.number);
    }

    pub fn obey(&mut self, message: &Value) {
        let input = match message["topic"].as_str().unwrap_or_default() {
            "drawn" => return self.hub.send(self.number, Outgoing::PictureDrawn),
            "film" => return self.hub.film(message["on"] == true, self.number),
            "claim" => return drop(self.hub.claim()),
            "line" => return self.take_line(message),
            "interrupt" => Input::Keys(vec![INTERRUPT]),
            "point" => pointing(message),
            "script" => {
                let answer = self.answerer();
                Input::SaveScript(Box::new(move |text| {
                    answer(json!({"topic": "script", "text": text}));
                }))
            }
            _ => return,
        };
        self.pass_on(input.into());
    }

    fn take_line(&mut self, message: &Value) {
        let (answer, ticket) = (self.answerer(), message["ticket"].clone());
        let done = move || answer(json!({"topic": "done", "ticket": ticket}));
        let receipt = Receipt(Some(Box::new(done)));
        let is_typed = message["typed"] == true;
        match input_for(message["text"].as_str().unwrap_or_default()) {
            Ok(Some(input)) => {
                if let (Input::Action(action), false) = (&input, is_typed) {
                    self.releases.retain(|release| release != action);
                    self.releases.extend(release_of(action));
                }
                self.pass_on(Request {
                    input,
                    is_typed,
                    receipt,
                });
            }
            Ok(None) => {}
            Err(error) => self.hub.log("error", &format!("error: {error}")),
        }
    }

    fn answerer(&self) -> impl FnOnce(Value) + Send + use<> {
        let (hub, number) = (Arc::clone(&self.hub), self.number);
        move |message| hub.send(number, Outgoing::Message(message))
    }

    fn pass_on(&self, request: Request) {
        // The send fails only while the program is ending.
        let _ = self.hub.requests.send(request);
    }
}

fn pointing(message: &Value) -> Input {
    let (right, bottom) = (Picture::WIDTH as i64 - 1, Picture::HEIGHT as i64 - 1);
    let field = |name, low, high| message[name].as_i64().unwrap_or(0).clamp(low, high) as i32;
    let (x, y) = (field("x", 0, right), field("y", 0, bottom));
    let by = (field("dx", -right, right), field("dy", -bottom, bottom));
    Input::Point(Point { x, y }, by)
}

fn release_of(action: &Action) -> Option<Action> {
    match *action {
        Action::Press(button) => Some(Action::Release(button)),
        Action::Key(index, Stroke::Down) => Some(Action::Key(index, Stroke::Up)),
        Action::Shake(amplitude) if amplitude > 0.0 => Some(Action::Shake(0.0)),
        _ => None,
    }
}

/// The page may work the board, but not write the host's files or hold up other input.
fn input_for(line: &str) -> Result<Option<Input>, Error> {
    use Action::{Frames, Record, Screenshot, Trace, Watch};
    match Step::parse(line)? {
        None => Ok(None),
        Some(Step::Command(line)) => Ok(Some(Input::Command(line))),
        Some(
            Step::Quiet(_)
            | Step::Expect(_)
            | Step::Repeat(_)
            | Step::Action(Frames(_) | Screenshot(_) | Record(_) | Trace(_) | Watch(_)),
        ) => Err(Error::line(format_args!(
            "`{line:.40}` is for scripts only"
        ))),
        Some(Step::Action(action)) => Ok(Some(Input::Action(action))),
    }
}
