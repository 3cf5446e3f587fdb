//! Turns the bytes that the firmware sends into what they mean.

use super::PROMPT;

const BACKSPACE: u8 = 0x08;

/// One thing that the firmware said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A new prompt is up. Redrawing one does not count.
    Prompt,
    /// The line that was entered at the prompt.
    Echo(String),
    /// A line of a reply's body.
    Body(String),
    /// The command succeeded.
    Ok,
    /// The command failed, for this reason.
    Error(String),
    /// A warning or notice, without its `note: `.
    Note(String),
    /// The firmware's report of its own crash, without its `crash: `.
    Crash(String),
    /// A line outside any reply, such as the preloader's or the banner.
    Banner(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    AwaitingPrompt,
    AtPrompt,
    Answering,
}

/// Follows the wire as a terminal would, and classifies each line as it ends.
#[derive(Default)]
pub struct Reader {
    parser: vte::Parser,
    screen: Screen,
}

impl Reader {
    /// Takes more bytes, split anywhere, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        self.parser.advance(&mut self.screen, bytes);
        std::mem::take(&mut self.screen.events)
    }

    /// What stands after the prompt, if the prompt is up.
    pub fn typed(&self) -> Option<String> {
        let line = String::from_iter(&self.screen.line);
        let typed = line.strip_prefix(PROMPT)?;
        (self.screen.phase == Phase::AtPrompt).then(|| typed.trim_end().to_owned())
    }
}

/// The terminal's current line.
#[derive(Default)]
struct Screen {
    line: Vec<char>,
    column: usize,
    phase: Phase,
    events: Vec<Event>,
}

impl Screen {
    fn end_line(&mut self) {
        let line = String::from_iter(self.line.drain(..));
        self.column = 0;
        let (event, phase) = self.classify(line);
        self.events.push(event);
        self.phase = phase;
    }

    fn classify(&self, line: String) -> (Event, Phase) {
        let after = |prefix| line.strip_prefix(prefix).map(str::to_owned);
        if let Some(report) = after("crash: ") {
            (Event::Crash(report), Phase::AwaitingPrompt)
        } else if let Some(note) = after("note: ") {
            (Event::Note(note), self.phase)
        } else if let Some(typed) = after(PROMPT) {
            (Event::Echo(typed), Phase::Answering)
        } else if self.phase != Phase::Answering {
            (Event::Banner(line), Phase::AwaitingPrompt)
        } else if line == "ok" {
            (Event::Ok, Phase::AwaitingPrompt)
        } else if let Some(cause) = after("error: ") {
            (Event::Error(cause), Phase::AwaitingPrompt)
        } else {
            (Event::Body(line), Phase::Answering)
        }
    }
}

impl vte::Perform for Screen {
    fn print(&mut self, character: char) {
        match self.line.get_mut(self.column) {
            Some(cell) => *cell = character,
            None => self.line.push(character),
        }
        self.column += 1;
        if self.phase != Phase::AtPrompt && self.line.iter().copied().eq(PROMPT.chars()) {
            self.phase = Phase::AtPrompt;
            self.events.push(Event::Prompt);
        }
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\n' => self.end_line(),
            b'\r' => self.column = 0,
            BACKSPACE => self.column = self.column.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, _: &[u8], _: bool, function: char) {
        let first = parameters.iter().flatten().next();
        let count = first.map_or(1, |&count| usize::from(count).max(1));
        match function {
            'K' => self.line.truncate(self.column),
            'C' => self.column = (self.column + count).min(self.line.len()),
            'D' => self.column = self.column.saturating_sub(count),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const EXCHANGE: &[u8] = "Frazil\r\nfrazil> gex\x08 \x08t\r\x1b[Knote: ice\r\nfrazil> get\r\n\
        α=1\r\nok\r\nfrazil> x\r\nerror: what?\r\nfrazil> "
        .as_bytes();

    #[test]
    fn classifies_lines_and_ignores_a_redrawn_prompt() {
        assert_eq!(
            Reader::default().feed(EXCHANGE),
            [
                Event::Banner("Frazil".into()),
                Event::Prompt,
                Event::Note("ice".into()),
                Event::Echo("get".into()),
                Event::Body("α=1".into()),
                Event::Ok,
                Event::Prompt,
                Event::Echo("x".into()),
                Event::Error("what?".into()),
                Event::Prompt,
            ]
        );
    }

    #[test]
    fn knows_what_is_typed_at_the_prompt() {
        let mut reader = Reader::default();
        assert_eq!(reader.typed(), None);
        reader.feed(b"frazil> set b\x1b[2Dup\x1b[K");
        assert_eq!(reader.typed().as_deref(), Some("setup"));
        reader.feed(b"\r\n");
        assert_eq!(reader.typed(), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn chunking_does_not_matter(size in 1..EXCHANGE.len()) {
            let mut reader = Reader::default();
            let events: Vec<_> = EXCHANGE.chunks(size).flat_map(|part| reader.feed(part)).collect();
            prop_assert_eq!(events, Reader::default().feed(EXCHANGE));
        }
    }
}
