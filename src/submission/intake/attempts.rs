//! Turns one student's share of an LMS download into a submission: who, when, and which files count.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::item::Item;
use super::naming::{Label, Lms};
use super::{Handin, paths, receipts};
use crate::evidence::Person;
use crate::text::{self, Moment};

pub type Share = Vec<(Label, Item)>;

/// None for a student whom the LMS lists, and who handed nothing in.
pub fn handin(lms: Lms, mut share: Share, submitters: &receipts::Submitters) -> Option<Handin> {
    let first = share.first()?.0.clone();
    let mut handin = Handin::of(&first.id, Vec::new());
    let mut person = Person { name: first.name.clone(), ..Person::default() };
    handin.origin.late = share.iter().any(|(label, _)| label.is_late);
    share.retain(|(label, item)| !item.is_folder() || paths::clutter(&label.file).is_some());
    (handin.origin.anonymous, handin.origin.download_name) = (first.is_anonymous, download_name(lms, &share));
    match lms {
        Lms::Canvas => {
            person.id = first.id.clone();
            drop_counters(&mut handin, &mut share);
        }
        Lms::Brightspace if first.is_group => {
            let members: BTreeSet<&String> = share.iter().map(|(label, _)| &label.member).collect();
            handin
                .origin
                .people
                .extend(members.into_iter().map(|name| Person { name: name.clone(), ..Person::default() }));
            (handin.origin.group, person) = (Some(first.name.clone()), Person::default());
        }
        Lms::Moodle | Lms::Brightspace => person.id = first.id.clone(),
        Lms::Blackboard => person = read_receipts(&mut handin, &mut share),
        Lms::Sakai => {
            if first.is_group {
                handin.origin.group = Some(first.name.clone());
            } else {
                person.login = first.id.clone();
            }
            keep_attachments(&mut handin, &mut share);
            if share.is_empty() {
                return None;
            }
        }
        Lms::Gradescope => {
            let (people, time) = submitters.get(&first.id).cloned().unwrap_or_default();
            (handin.origin.people, handin.origin.submitted) = (people, time.map(|time| time.to_string()));
            if handin.origin.people.is_empty() {
                handin.origin.flags.push("submission_metadata.yml does not say who handed this in.".to_owned());
            }
        }
    }
    handin.origin.people.extend((person != Person::default()).then_some(person));
    handin.origin.lms = Some(lms.to_string());
    keep_latest(&mut handin, share);
    Some(handin)
}

/// The latest file's path, less what the student called it. Canvas shows feedback under that file's name, so there an
/// attachment is preferred that can hold a page or text.
fn download_name(lms: Lms, share: &Share) -> Option<String> {
    let suits =
        |file: &str| [paths::extension(file) == "zip", paths::is_source(file) || paths::extension(file) == "txt"];
    let (label, item) =
        share.iter().max_by_key(|(label, _)| (Moment::parse(&label.time), suits(&label.file), label.upload))?;
    let start = item.path.strip_suffix(&label.file)?;
    Some(match lms {
        Lms::Canvas => format!("{start}*{}", paths::extension(&label.file)),
        Lms::Sakai => format!("{}/*", start.strip_suffix(['/', '_'])?),
        _ => format!("{start}*"),
    })
}

/// Canvas adds a counter to a name that the student has used before, in any attempt.
fn drop_counters(handin: &mut Handin, share: &mut Share) {
    static COUNTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([^/]+?)(?:-\d\d?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*)$")
            .expect("a valid pattern")
    });
    let mut versions: BTreeMap<String, Share> = BTreeMap::new();
    for (label, item) in share.drain(..) {
        // `Part-1.txt` is how some name a written part.
        let counted = COUNTER.captures(&label.file).filter(|found| !found[1].eq_ignore_ascii_case("part"));
        let bare = counted.map_or_else(|| label.file.clone(), |found| format!("{}{}", &found[1], &found[2]));
        versions.entry(bare).or_default().push((label, item));
    }
    for (bare, mut same) in versions {
        // `test-1.txt` and `test-2.txt` are two files, unless there is a `test.txt` too.
        let is_one_file =
            same.len() == 1 || bare.ends_with(".java") || same.iter().any(|(label, _)| label.file == bare);
        same.sort_by_key(|(label, _)| label.upload);
        if is_one_file && !paths::may_hold_program(&bare) {
            handin.may_be_opened.push(same.iter().map(|(label, item)| item.named(&label.file)).collect());
        }
        if is_one_file && let Some((latest, item)) = same.pop() {
            for (earlier, _) in same.drain(..) {
                handin.notes.flag("Left out, for a later upload of the same name", earlier.file);
            }
            if latest.file != bare {
                handin.notes.list("Renamed", format!("{} to {bare}", latest.file));
            }
            same.push((Label { file: bare, ..latest }, item));
        }
        share.extend(same);
    }
}

/// Blackboard's names join the title and the login, and either may hold an underscore, so the receipt decides.
fn read_receipts(handin: &mut Handin, share: &mut Share) -> Person {
    let (stubs, mut files): (Share, Share) = share.drain(..).partition(|(label, _)| label.file == ".txt");
    let mut person = Person::default();
    for (label, item) in stubs {
        let receipt = receipts::blackboard(&item);
        if handin.id.ends_with(&format!("_{}", receipt.person.login)) {
            person = receipt.person;
        }
        for (file, item) in &mut files {
            let original = receipt.original_names.get(&item.path).filter(|name| **name != file.file);
            if let Some(original) = original {
                handin.notes.list("Renamed", format!("{} to {original}", file.file));
                file.file = original.clone();
            }
        }
        // An attempt with no file may have its answer typed into the receipt.
        if files.iter().any(|(file, _)| file.time == label.time) {
            handin.notes.list("Read as Blackboard's receipt", item.path);
        } else {
            files.push((Label { file: "receipt.txt".to_owned(), ..label }, item));
        }
    }
    *share = files;
    if person.login.is_empty() {
        person.login = handin.id.rsplit('_').next().unwrap_or_default().to_owned();
        handin.origin.flags.push(format!("No receipt gives the login, so it was taken from `{}`.", handin.id));
    }
    handin.id = person.login.clone();
    person
}

/// Sakai keeps the student's files in a folder, beside its own records and the marker's feedback.
fn keep_attachments(handin: &mut Handin, share: &mut Share) {
    share.retain_mut(|(label, item)| {
        let inside = label.file.split_once("(s)_").or_else(|| label.file.split_once('/'));
        match inside.map(|(folder, file)| (folder.to_lowercase().contains("feedback"), file.to_owned())) {
            Some((false, file)) => label.file = file,
            None if label.file.contains("submissionText") && item.read(1).is_ok_and(|bytes| !bytes.is_empty()) => {}
            None if paths::may_hold_program(&label.file) => {}
            _ => {
                if label.file.ends_with("timestamp.txt") {
                    handin.origin.submitted = receipts::sakai(item).map(|time| time.to_string());
                }
                handin.notes.list("Left out, as Sakai's own", label.file.clone());
                return false;
            }
        }
        true
    });
}

/// The latest attempt counts. If it holds no program, as when a readme was sent after it, so do those before it, back
/// to one that does.
fn keep_latest(handin: &mut Handin, share: Share) {
    let mut attempts: BTreeMap<(Option<Moment>, String), Vec<Item>> = BTreeMap::new();
    for (label, item) in share {
        attempts.entry((Moment::parse(&label.time), label.time)).or_default().push(item.named(&label.file));
    }
    if attempts.len() > 1 && attempts.keys().any(|(time, _)| time.is_none()) {
        let times: Vec<&String> = attempts.keys().map(|(_, written)| written).collect();
        handin.unreadable = Some(format!("the latest of its attempts cannot be told: {}", text::some_of(&times)));
    }
    for ((time, written), items) in attempts.into_iter().rev() {
        handin.origin.submitted = handin.origin.submitted.take().or(time.map(|time| time.to_string()));
        let has_program = handin.items.iter().any(|item| paths::may_hold_program(&item.path));
        let is_latest = handin.items.is_empty();
        for item in items {
            let is_replaced = !is_latest && handin.items.iter().any(|later| later.path == item.path);
            let name = format!("{} ({written})", item.path);
            if !is_replaced && !has_program {
                if !is_latest {
                    handin.notes.flag("Taken from an earlier attempt, since the latest has no program", name);
                }
                handin.items.push(item);
            } else if !is_replaced && paths::is_source(&item.path) {
                handin.notes.flag("Left out with an earlier attempt, and missing from the latest", name);
            } else {
                handin.notes.list("Left out with an earlier attempt", name);
            }
        }
    }
}
