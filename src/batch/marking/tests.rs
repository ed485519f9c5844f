//! Two laptops mark one class, while files are deleted, damaged and left half written.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use tempfile::TempDir;

use super::standing::MarkState;
use super::{Journal, MarkBook, NewMark, SeenPart};
use crate::batch::folder::{Folder, Manifest, Stored, Taping};
use crate::evidence::{Examination, Origin};
use crate::record::Containment;
use crate::suite::Rules;

const IDS: [&str; 3] = ["a", "b", "c"];
const PART: &str = "essay";
const FILES: [&str; 4] = ["marks.csv", Journal::FILES[0], Journal::FILES[1], ".marks-seen"];

#[derive(Clone, Debug)]
enum Mishap {
    Save(usize),
    Edit(usize),
    /// A save that dies once it has written so many of its files.
    KilledSave(usize, usize),
    Merge,
    Resubmit(usize),
    Delete(usize),
    /// Keeps this many hundredths of a journal.
    Cut(usize, usize),
    Scribble(usize, usize),
}

/// A mark that somebody gave. No two have the same points.
#[derive(Clone)]
struct Known {
    id: &'static str,
    files: u32,
    replaces: Vec<u32>,
}

struct Laptop {
    top: TempDir,
    /// By their points, all the marks that this copy has heard of.
    known: BTreeMap<u32, Known>,
    files: BTreeMap<&'static str, u32>,
}

fn manifest() -> Manifest {
    let rules =
        "version: 1\nassignment: classic\nparts: [{id: build, points: 0}, {id: essay, points: 999, manual: true}]";
    Manifest {
        suite: "short".to_owned(),
        suite_argument: "short".to_owned(),
        rules: Rules::parse(rules).unwrap(),
        seed: 1,
        containment: Containment::None,
        notices: Vec::new(),
        ids: IDS.map(str::to_owned).to_vec(),
    }
}

impl Laptop {
    fn new() -> Self {
        let mut laptop = Self { top: TempDir::new().unwrap(), known: BTreeMap::new(), files: BTreeMap::new() };
        laptop.folder().save_manifest(&manifest()).unwrap();
        IDS.into_iter().for_each(|id| laptop.resubmit(id));
        laptop
    }

    fn folder(&self) -> Folder {
        Folder::at(self.top.path())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.top.path().join(name)
    }

    fn book(&self) -> MarkBook {
        MarkBook::open(&self.folder(), &manifest()).unwrap()
    }

    fn resubmit(&mut self, id: &'static str) {
        self.book();
        let files_digest = self.files.entry(id).and_modify(|files| *files += 1).or_default().to_string();
        let (origin, examination) = (Origin { files_digest, ..Origin::default() }, Examination::default());
        self.folder()
            .store(&Stored { id: id.to_owned(), fingerprint: String::new(), origin, examination, tape: Taping::None })
            .unwrap();
    }

    fn heads(&self, id: &str) -> Vec<u32> {
        let is_head = |points: &u32| self.known.values().all(|other| !other.replaces.contains(points));
        self.known
            .iter()
            .filter(|(points, known)| known.id == id && is_head(points))
            .map(|(&points, _)| points)
            .collect()
    }

    fn note(&mut self, id: &'static str, points: u32) {
        self.known.insert(points, Known { id, files: self.files[id], replaces: self.heads(id) });
    }

    fn save(&self, id: &str, points: u32) {
        let mut book = self.book();
        let seen = SeenPart { id: id.to_owned(), part: PART.to_owned(), mark: book.mark_now(id, PART), files: None };
        let new = NewMark { points: points.into(), comment: "=why, and\nhow".to_owned(), items: Vec::new() };
        book.save(&[seen], Some(&new), "").unwrap();
    }

    /// As a spreadsheet would: the whole file is written again, in its own manner.
    fn edit(&self, id: &str, points: u32) {
        self.book();
        let mut rows: Vec<Vec<String>> =
            (csv::ReaderBuilder::new().has_headers(false).from_path(self.path(FILES[0])).unwrap())
                .deserialize()
                .map(Result::unwrap)
                .collect();
        rows.retain(|row| row[0] != id);
        rows.push([id, PART, &points.to_string(), "typed"].map(str::to_owned).to_vec());
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_path(self.path(FILES[0])).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
    }

    /// True where the mark reached the disk whole.
    fn die_while_saving(&self, id: &str, points: u32, written: usize) -> bool {
        self.book();
        let in_order = [FILES[1], FILES[2], FILES[0], FILES[3]].map(|name| self.path(name));
        let before = in_order.each_ref().map(|path| fs::read(path).unwrap_or_default());
        self.save(id, points);
        for (index, (path, before)) in in_order.iter().zip(before).enumerate().skip(written) {
            let is_torn = index == written && index < 2;
            fs::write(path, if is_torn { fs::read(path).unwrap()[..before.len() + 40].to_vec() } else { before })
                .unwrap();
        }
        written > 0
    }

    fn spoil(&self, file: usize, spoil: impl FnOnce(&mut Vec<u8>)) {
        self.book();
        let mut bytes = fs::read(self.path(FILES[file])).unwrap_or_default();
        spoil(&mut bytes);
        fs::write(self.path(FILES[file]), bytes).unwrap();
    }

    fn merge(&mut self, other: &Self) {
        self.book().merge(&[other.top.path().to_owned()]).unwrap();
        self.known.extend(other.known.clone());
    }

    /// Each mark that nobody replaced counts or is shown in a conflict, and none counts for other files.
    fn check(&self) {
        let book = self.book();
        for id in IDS {
            let files = self.files[id].to_string();
            let fresh =
                Vec::from_iter(self.heads(id).into_iter().filter(|points| self.known[points].files == self.files[id]));
            let counting = book.standings().marks_of(id, &files).counting.get(PART).map(|mark| mark.points as u32);
            assert_eq!(counting, fresh.first().copied().filter(|_| fresh.len() == 1), "{id}: {:#?}", book.history());
            if fresh.len() > 1 {
                let MarkState::Disputed(sides) = book.standings().state(id, PART, || Some(files)) else {
                    panic!("no conflict")
                };
                assert!(fresh.iter().all(|points| sides.contains(&format!("gave {points} "))), "{sides}");
            }
        }
        let told: String = book.history().into_iter().map(|change| change.change).collect();
        assert!(self.known.keys().all(|points| told.contains(&format!(" {points} ("))), "{told}");
    }
}

fn mishap() -> impl Strategy<Value = Mishap> {
    let id = || 0..IDS.len();
    prop_oneof![
        3 => id().prop_map(Mishap::Save),
        3 => id().prop_map(Mishap::Edit),
        2 => (id(), 0..4usize).prop_map(|(id, written)| Mishap::KilledSave(id, written)),
        2 => Just(Mishap::Merge),
        1 => id().prop_map(Mishap::Resubmit),
        2 => (0..FILES.len()).prop_map(Mishap::Delete),
        1 => (1..3usize, 0..100usize).prop_map(|(file, kept)| Mishap::Cut(file, kept)),
        1 => (1..4usize, 0..100usize).prop_map(|(file, at)| Mishap::Scribble(file, at)),
    ]
}

fn suffer(laptop: &mut Laptop, other: &Laptop, mishap: Mishap, points: u32) {
    match mishap {
        Mishap::Save(id) => {
            laptop.save(IDS[id], points);
            laptop.note(IDS[id], points);
        }
        Mishap::Edit(id) => {
            laptop.edit(IDS[id], points);
            laptop.note(IDS[id], points);
        }
        Mishap::KilledSave(id, written) => {
            if laptop.die_while_saving(IDS[id], points, written) {
                laptop.note(IDS[id], points);
            }
        }
        Mishap::Merge => laptop.merge(other),
        Mishap::Resubmit(id) => laptop.resubmit(IDS[id]),
        Mishap::Delete(file) => {
            laptop.book();
            fs::remove_file(laptop.path(FILES[file])).ok();
        }
        Mishap::Cut(file, kept) => laptop.spoil(file, |bytes| bytes.truncate(bytes.len() * kept / 100)),
        Mishap::Scribble(file, at) => laptop.spoil(file, |bytes| {
            let at = bytes.len() * at / 100;
            bytes.iter_mut().skip(at).take(3).for_each(|byte| *byte = b'7');
        }),
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]
    #[test]
    fn no_mark_is_lost_and_no_stale_one_returns(mishaps in prop::collection::vec((any::<bool>(), mishap(), any::<bool>()), 1..24)) {
        let (mut first, mut second) = (Laptop::new(), Laptop::new());
        for (points, (is_first, mishap, is_checked)) in (1..).zip(mishaps) {
            let (laptop, other) = if is_first { (&mut first, &second) } else { (&mut second, &first) };
            suffer(laptop, other, mishap, points);
            if is_checked {
                laptop.check();
            }
        }
        first.merge(&second);
        second.merge(&first);
        first.check();
        second.check();
    }
}

#[test]
fn a_sheet_that_is_cut_anywhere_but_before_its_last_row_is_restored() {
    let mut laptop = Laptop::new();
    for (id, points) in IDS.into_iter().zip(10..) {
        laptop.save(id, points);
        laptop.note(id, points);
    }
    let whole = fs::read_to_string(laptop.path(FILES[0])).unwrap();
    let last_row = whole.find("\nc,").unwrap();
    for length in (0..whole.len() - 1).filter(|length| !(last_row..=last_row + 1).contains(length)) {
        laptop.spoil(0, |bytes| bytes.truncate(length));
        assert!(laptop.book().notices.concat().contains("has been restored"), "{length}");
        laptop.check();
    }
}

#[test]
fn an_old_copy_of_the_sheet_takes_back_nothing_that_the_desk_saved() {
    let mut laptop = Laptop::new();
    laptop.save("a", 1);
    let old = fs::read_to_string(laptop.path(FILES[0])).unwrap();
    laptop.save("a", 2);
    laptop.save("b", 3);
    fs::write(laptop.path(FILES[0]), old + "c,essay,4,typed\n").unwrap();
    assert!(laptop.book().notices.concat().contains("kept for a (essay), b (essay)"));
    [("a", 1), ("a", 2), ("b", 3), ("c", 4)].into_iter().for_each(|(id, points)| laptop.note(id, points));
    laptop.check();
}
