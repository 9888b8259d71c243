//! Messages on standard error, and the exit status of a failure.
//!
//! The status is 0 when done, 1 on an error and 2 on wrong usage, which clap reports. 3 is reserved for `--strict`.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};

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
    let in_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
    direct.or_else(in_json) == Some(io::ErrorKind::BrokenPipe)
}
