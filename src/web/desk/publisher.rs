//! Writes a results folder's reports after a save. In a large class that takes seconds, so the marker does not wait.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::batch::{self, Folder};
use crate::text::Problem;

/// Up to this many submissions, the reports are written before a save answers.
const SMALL_CLASS: usize = 30;
const PAUSE: Duration = Duration::from_secs(2);

pub struct Publisher {
    folder: Folder,
    wake: Sender<()>,
    failure: Arc<Mutex<Option<Problem>>>,
}

impl Publisher {
    pub fn start(folder: &Folder) -> Self {
        let ((wake, saves), failure) = (mpsc::channel(), Arc::<Mutex<Option<Problem>>>::default());
        let (own_folder, own_failure) = (folder.clone(), failure.clone());
        std::thread::spawn(move || {
            while wait_for_a_pause(&saves) {
                *own_failure.lock().unwrap_or_else(PoisonError::into_inner) = publish(&own_folder).err();
            }
        });
        Self { folder: folder.clone(), wake, failure }
    }

    pub fn after_a_save(&self, submissions: usize) {
        if submissions <= SMALL_CLASS || self.wake.send(()).is_err() {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = publish(&self.folder).err();
        }
    }

    pub fn take_notice(&self) -> Option<String> {
        let problem = self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(format!(
            "The marks are saved, and the reports are not yet up to date: {problem}. `tictac report` or the next mark updates them."
        ))
    }
}

/// False once the desk has gone.
fn wait_for_a_pause(saves: &Receiver<()>) -> bool {
    let is_open = saves.recv().is_ok();
    while saves.recv_timeout(PAUSE).is_ok() {}
    is_open
}

fn publish(folder: &Folder) -> Result<(), Problem> {
    let _lock = folder.lock()?;
    batch::publish(folder, &batch::results(folder, &folder.graded()?)?)
}
