//! Messages on standard error, and the exit status of a failure.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};

/// The exit status under `--strict` when something needs review.
pub const NEEDS_REVIEW: u8 = 3;

/// How many messages of one kind are printed.
pub const MOST_SHOWN: usize = 10;

/// Prints an error with its causes as one line. A reader that closed the pipe has all it wants: that is no failure.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    line(AnsiColor::Red, "error", format_args!("{error:#}"));
    ExitCode::FAILURE
}

/// Prints something that the user should know, though the command goes on.
pub fn warning(message: impl Display) {
    line(AnsiColor::Yellow, "warning", message);
}

/// Prints what was done or decided, where nothing is amiss.
pub fn note(message: impl Display) {
    line(AnsiColor::Cyan, "note", message);
}

/// Prints why a reference needs a look.
pub fn review(message: impl Display) {
    line(AnsiColor::Yellow, "review", message);
}

/// Prints what a reference lacks.
pub fn incomplete(message: impl Display) {
    line(AnsiColor::Blue, "incomplete", message);
}

/// Prints the outcome of a command.
pub fn done(message: impl Display) {
    line(AnsiColor::Green, "done", message);
}

/// Prints the first of `messages` with `print`, and the number of the rest.
pub fn capped(print: fn(String), messages: impl IntoIterator<Item = impl Display>) {
    let mut messages = messages.into_iter();
    messages.by_ref().take(MOST_SHOWN).for_each(|message| print(message.to_string()));
    match messages.count() {
        0 => {}
        more => print(format!("and {more} more like these")),
    }
}

/// `count` and `noun`, which takes an "s" unless there is one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text`, cut to fit in a message.
pub fn brief(text: &str) -> String {
    bibreformat_token::brief(text, 500)
}

fn line(colour: AnsiColor, label: &str, message: impl Display) {
    let style = Style::new().fg_color(Some(colour.into())).bold();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        printable(&message.to_string())
    );
}

/// Text without the control characters that would break a line or steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let direct = cause.downcast_ref::<io::Error>().map(io::Error::kind);
    let of_list = || match cause.downcast_ref()? {
        bibreformat_list::Error::Write(error) => Some(error.kind()),
        _ => None,
    };
    let in_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
    direct.or_else(of_list).or_else(in_json) == Some(io::ErrorKind::BrokenPipe)
}
