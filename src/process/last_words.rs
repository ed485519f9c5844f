//! What a program that is about to be stopped says when it is asked where it is.

use std::time::{Duration, Instant};

use memchr::memmem;

use super::event::{ChildEvent, Inquiry};
use super::platform::Child;
use super::stack;

/// A runtime answers in a few hundredths of a second, unless the machine is loaded.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(20);
const MOST_BYTES: usize = 4 << 20;
const END_OF_JAVAS_STACKS: &[u8] = b"JNI global ref";

#[derive(Default)]
pub struct LastWords {
    /// On either stream.
    pub text: String,
    pub place: Option<String>,
}

impl LastWords {
    /// Only Java and Python are asked. Neither is left running.
    pub(super) fn of(child: &mut Child) -> Self {
        let mut said = Vec::new();
        if child.ask(Inquiry::WhereAreYou) {
            listen(child, &mut said, Some(END_OF_JAVAS_STACKS));
            if child.ask(Inquiry::AnythingElse) {
                listen(child, &mut said, None);
            }
        }
        let text = String::from_utf8_lossy(&said).into_owned();
        Self { place: stack::place(&text), text }
    }
}

/// Until the program ends, or says the closing words.
fn listen(child: &mut Child, said: &mut Vec<u8>, closing: Option<&[u8]>) {
    let began = Instant::now();
    while began.elapsed() < PATIENCE && said.len() < MOST_BYTES {
        match child.next_event(POLL) {
            Ok(ChildEvent::Stdout(bytes) | ChildEvent::Stderr(bytes)) => said.extend_from_slice(bytes),
            Ok(ChildEvent::Quiet) => {}
            Ok(ChildEvent::Ended(_)) | Err(_) => return,
        }
        if closing.is_some_and(|words| memmem::rfind(said, words).is_some()) {
            return;
        }
    }
}
