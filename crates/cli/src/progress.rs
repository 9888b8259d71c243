//! A progress bar that shows only on a terminal, and only once the work has proved long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(500);

/// It clears its line when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// A count of `things`, with a bar if their `total` is known.
    pub fn new(things: &'static str, total: Option<usize>) -> Self {
        let template = match total {
            Some(_) => "{bar:30} {human_pos}/{human_len} {msg}, {eta} left",
            None => "{spinner} {human_pos} {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        let total = total.map(|total| total as u64);
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(things))
    }

    pub fn advance(&self, count: usize) {
        if self.0.is_hidden() && self.0.elapsed() > QUIET_START {
            // This target hides itself where standard error is no terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(count as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
