//! Signs of life, on standard error. A terminal gets a spinner or a bar, and a pipe gets lines.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::text;

/// A submission is named once it has taken this long, and again after each such time.
const SLOW: Duration = Duration::from_secs(20);

pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn new(message: &'static str) -> Self {
        let spinner = ProgressBar::new_spinner().with_message(message);
        spinner.enable_steady_tick(Duration::from_millis(120));
        Self(spinner)
    }

    pub fn tell(&self, line: &str) {
        tell_above(&self.0, line);
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

pub fn while_spinning<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = Spinner::new(message);
    let outcome = work();
    spinner.clear();
    outcome
}

fn tell_above(bar: &ProgressBar, line: &str) {
    use std::io::Write;
    // Nobody reading is no reason to stop grading.
    let _ = bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
}

pub struct ClassProgress {
    bar: ProgressBar,
    at_work: Mutex<BTreeMap<String, AtWork>>,
}

struct AtWork {
    since: Instant,
    times_named: u32,
}

impl ClassProgress {
    /// Names the slow submissions for as long as `work` lasts.
    pub fn during<T>(length: usize, work: impl FnOnce(&Self) -> T) -> T {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = &Self { bar: ProgressBar::new(length as u64).with_style(style), at_work: Mutex::default() };
        let outcome = std::thread::scope(|scope| {
            let (_working, end_of_work) = mpsc::channel::<()>();
            scope.spawn(move || {
                while end_of_work.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                    progress.name_the_slow();
                }
            });
            work(progress)
        });
        progress.bar.finish_and_clear();
        outcome
    }

    pub fn start(&self, id: &str) {
        self.at_work().insert(id.to_owned(), AtWork { since: Instant::now(), times_named: 0 });
        self.bar.set_message(text::one_line(id));
    }

    /// It will be started again later.
    pub fn put_off(&self, id: &str) {
        self.at_work().remove(id);
    }

    pub fn finish(&self, id: &str, outcome: &str) {
        // Held to the end, so that the lines come in the order of their numbers.
        let mut at_work = self.at_work();
        let took = at_work.remove(id).map(|work| format!(" ({:.1} s)", work.since.elapsed().as_secs_f64()));
        self.bar.inc(1);
        if self.bar.is_hidden() {
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
            tell_above(
                &self.bar,
                &format!("[{done}/{all}] {}: {outcome}{}", text::one_line(id), took.unwrap_or_default()),
            );
        }
    }

    fn name_the_slow(&self) {
        self.bar.tick();
        for (id, work) in self.at_work().iter_mut().filter(|(_, it)| it.since.elapsed() > SLOW * (it.times_named + 1)) {
            work.times_named += 1;
            let seconds = work.since.elapsed().as_secs();
            tell_above(&self.bar, &format!("Still running {}, after {seconds} s.", text::one_line(id)));
        }
    }

    fn at_work(&self) -> MutexGuard<'_, BTreeMap<String, AtWork>> {
        self.at_work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_submission_is_named_once_for_each_long_wait() {
        ClassProgress::during(2, |progress| {
            progress.start("quick");
            progress.at_work().insert("slow".into(), AtWork { since: Instant::now() - SLOW, times_named: 0 });
            progress.name_the_slow();
            progress.name_the_slow();
            assert_eq!(progress.at_work().values().map(|work| work.times_named).collect::<Vec<_>>(), [0, 1]);
        });
    }
}
