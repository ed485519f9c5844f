//! Decides from samples of a quiet program's activity whether it waits for input.
//!
//! A blocked read is proof. Anything else is a guess from idleness, and time spent ready to run is never idleness, so
//! a loaded machine delays a guess and does not cause one.

use std::time::Duration;

use super::event::Activity;

/// Longer than the pauses that programs make for effect.
const FIRST_GUESS: Duration = Duration::from_secs(4);
/// Enough once a guess has been borne out, or when all that can be seen is a prompt.
const QUICK_GUESS: Duration = Duration::from_millis(250);
/// For systems that never give proof, where every move pays this.
const BLIND_GUESS: Duration = Duration::from_millis(1500);
/// A loop that looks for input wakes again and again. A pause does not.
const WAKINGS_OF_A_LOOP: u32 = 8;
/// A program that uses more than one part in this many of a core is working.
const IDLE_SHARE: u32 = 4;

#[derive(Default)]
pub struct Watch {
    spell: Option<QuietSpell>,
    /// The last stop was a guess, so this program does not block on its input.
    pub guessed_before: bool,
    at_prompt: bool,
}

/// The time since the program last wrote, was written to or worked.
struct QuietSpell {
    cpu_at_start: Duration,
    idle: Duration,
    wakings: u32,
    last_sleep: Option<u64>,
}

impl Watch {
    pub fn saw_input(&mut self) {
        self.spell = None;
        self.at_prompt = false;
    }

    pub fn saw_output(&mut self, bytes: &[u8]) {
        self.spell = None;
        if let Some(last) = bytes.trim_ascii_end().last() {
            self.at_prompt = b":?>".contains(last);
        }
    }

    /// Takes a sample that followed `quiet` without output. `wall` is the longest that it may be idle, which a guess must fit into.
    pub fn is_waiting(
        &mut self,
        activity: Activity,
        quiet: Duration,
        wall: Duration,
        mut cpu: impl FnMut() -> Duration,
    ) -> bool {
        let patience = match activity {
            Activity::Busy => return false,
            Activity::Reading => {
                self.guessed_before = false;
                return true;
            }
            Activity::Unknown if self.at_prompt => QUICK_GUESS,
            Activity::Unknown => BLIND_GUESS,
            _ if self.guessed_before => QUICK_GUESS,
            _ => FIRST_GUESS,
        };
        let fresh = || QuietSpell { cpu_at_start: cpu(), idle: Duration::ZERO, wakings: 0, last_sleep: None };
        let spell = self.spell.get_or_insert_with(fresh);
        spell.idle += quiet;
        if let Activity::Sleeping(sleep) = activity {
            spell.wakings += u32::from(spell.last_sleep.replace(sleep) != Some(sleep));
            if spell.wakings < WAKINGS_OF_A_LOOP {
                return false;
            }
        }
        if spell.idle < patience.min(wall / 2) {
            return false;
        }
        let worked = cpu().saturating_sub(spell.cpu_at_start) > spell.idle / IDLE_SHARE;
        if worked {
            self.spell = None;
        } else {
            self.guessed_before = true;
        }
        !worked
    }
}
