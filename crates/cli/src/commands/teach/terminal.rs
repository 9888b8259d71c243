//! Reads an edited line or a command key, and prints what stands between the prompts.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, ensure};
use clap::builder::styling::Style;
use rustyline::error::ReadlineError;
use rustyline::{
    Behavior, Cmd, ConditionalEventHandler, Config, DefaultEditor, Event, EventContext,
    EventHandler, KeyEvent, RepeatCount,
};

use crate::report::printable;

/// The terminals on which rustyline shows no prefilled line.
const UNFIT_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Enter,
    Skip,
    Undo,
    Fields,
    GoTo,
    Finish,
    Stop,
}

const CONTROL_KEYS: [(char, Key); 5] =
    [('N', Key::Skip), ('Z', Key::Undo), ('O', Key::Fields), ('G', Key::GoTo), ('D', Key::Finish)];

pub struct Terminal {
    editor: DefaultEditor,
    pressed: Receiver<Key>,
}

/// Ends the line as Enter does, and says which key did so.
struct Command(Key, Sender<Key>);

impl ConditionalEventHandler for Command {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        self.1.send(self.0).ok().map(|()| Cmd::AcceptLine)
    }
}

impl Terminal {
    pub fn open() -> Result<Self> {
        let kind = std::env::var("TERM").unwrap_or_default().to_lowercase();
        ensure!(
            io::stdin().is_terminal()
                && io::stderr().is_terminal()
                && !UNFIT_TERMINALS.contains(&&*kind),
            "teach needs a terminal that can edit a line; in a script, use `convert --examples`"
        );
        // Standard output may be redirected to take the converted list.
        let config = Config::builder().behavior(Behavior::PreferTerm).build();
        let mut editor = DefaultEditor::with_config(config)?;
        let (sender, pressed) = mpsc::channel();
        for (letter, key) in CONTROL_KEYS {
            let command = Box::new(Command(key, sender.clone()));
            editor.bind_sequence(KeyEvent::ctrl(letter), EventHandler::Conditional(command));
        }
        Ok(Self { editor, pressed })
    }

    /// Lets the user edit `line`. Returns the key that ended that, and the line without outer spaces.
    pub fn edit(&mut self, prompt: &str, line: &str) -> Result<(Key, String)> {
        match self.editor.readline_with_initial(prompt, (&printable(line), "")) {
            // Text pasted from a page may bring its line breaks.
            Ok(line) => {
                Ok((self.pressed.try_recv().unwrap_or(Key::Enter), printable(&line).trim().into()))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok((Key::Stop, String::new())),
            Err(error) => Err(error.into()),
        }
    }
}

pub fn say(message: impl Display) {
    styled(Style::new(), message);
}

pub fn heading(message: impl Display) {
    say("");
    styled(Style::new().bold(), message);
}

pub fn hint(message: impl Display) {
    styled(Style::new().dimmed(), message);
}

fn styled(style: Style, message: impl Display) {
    // A terminal that is gone ends the next prompt.
    let _ = writeln!(anstream::stderr(), "{style}{}{style:#}", printable(&message.to_string()));
}
