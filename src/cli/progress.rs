//! The progress line, on a terminal only.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Budget, Progress};
use indicatif::{ProgressBar, ProgressStyle};

/// Quick answers show no progress at all.
const QUIET: Duration = Duration::from_millis(400);

struct Line {
    bar: Option<ProgressBar>,
    quiet_since: Option<Instant>,
}

fn line() -> MutexGuard<'static, Line> {
    static LINE: Mutex<Line> = Mutex::new(Line { bar: None, quiet_since: None });
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes `budget` show progress on stderr, if that is a terminal.
pub(crate) fn observe(budget: Budget) -> Budget {
    if std::io::stderr().is_terminal() { budget.with_progress(show) } else { budget }
}

fn show(progress: Progress<'_>) {
    let mut line = line();
    if line.quiet_since.get_or_insert_with(Instant::now).elapsed() < QUIET {
        return;
    }
    if let Some(other) = line.bar.take_if(|bar| bar.message() != progress.units() || bar.length() != progress.total()) {
        other.finish_and_clear();
    }
    let bar = line.bar.get_or_insert_with(|| {
        let (bar, template) = match progress.total() {
            Some(total) => {
                (ProgressBar::new(total), "{bar:24} {human_pos} of {human_len} {msg}, {per_sec:0}, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}, {per_sec:0}, {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = bar.with_style(style).with_message(progress.units().to_owned()).with_position(progress.done());
        bar.reset_eta();
        bar
    });
    bar.set_position(progress.done());
}

/// Removes the progress line, before anything else is printed.
pub(crate) fn clear() {
    let mut line = line();
    line.quiet_since = None;
    if let Some(bar) = line.bar.take() {
        bar.finish_and_clear();
    }
}
