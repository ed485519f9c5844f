//! How each LMS names the files of a download.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::item::Item;
use super::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lms {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Sakai,
    Gradescope,
}

impl std::fmt::Display for Lms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, f)
    }
}

/// What one path says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The same for all of one student's or one group's files.
    pub id: String,
    pub name: String,
    pub is_late: bool,
    pub is_group: bool,
    pub is_anonymous: bool,
    /// Who uploaded a group's file, where the path says.
    pub member: String,
    /// As written; it tells attempts apart.
    pub time: String,
    /// Higher for a later upload.
    pub upload: u64,
    /// The path inside the submission.
    pub file: String,
}

pub struct Scheme {
    pub lms: Lms,
    /// The first that fits a path is used.
    patterns: Vec<Regex>,
    /// Where the patterns could fit folders that a person named, some path must also fit this.
    proof: Regex,
}

static SCHEMES: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
    let compiled = |pattern: &str| Regex::new(&format!("(?s){pattern}")).expect("a valid pattern");
    let scheme = |lms, proof, patterns: &[&str]| Scheme {
        lms,
        proof: compiled(proof),
        patterns: patterns.iter().map(|pattern| compiled(&format!("^{pattern}(?<file>.*)$"))).collect(),
    };
    let brightspace = |ids: &str| {
        let time = r"(?<time>\w+ \d+, \d{4} \d+ ?[AP]M)";
        let dated = format!(r"{ids} - (?<name>[^/]+?)(?: - (?<member>[^/]+?))?? - {time}(?:/| - )");
        let in_another_language = format!(r"{ids} - (?<name>[^/]+) - (?<time>[^/]*\b20\d\d\b[^/]*)/");
        scheme(Lms::Brightspace, "", &[&dated, &in_another_language, &format!("{ids} - (?<name>[^/]+?)(?:/| - )")])
    };
    vec![
        scheme(
            Lms::Moodle,
            "",
            &[r"(?:Participant|(?<name>[^/]+?))(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_/|/|_)"],
        ),
        scheme(Lms::Blackboard, "", &[r"(?<id>[^/]+?)_\pL+_(?<time>\d{4}(?:-\d\d){5})_?"]),
        // Sources differ on which of the two numbers is the student's.
        brightspace(r"(?<id>\d+)-\d+"),
        brightspace(r"\d+-(?<id>\d+)"),
        scheme(Lms::Gradescope, r"^submission_metadata\.", &[r"submission_(?<id>\d+)/"]),
        scheme(
            Lms::Sakai,
            r"[/_]timestamp\.txt$|attachment\(s\)",
            &[r"(?<name>[^/]+?)(?<group> )?\((?<id>[^()/]+)\)[/_]", r"(?<id>[0-9a-f-]{36}) [^/]+/"],
        ),
        scheme(
            Lms::Canvas,
            "",
            &[
                r"(?<late>(?i:late)_)?(?<anon>anon)_(?<id>[A-Za-z0-9]+)_(?:(?<upload>\d+)_)?",
                // A group's name may end in a number.
                r"(?<name>[^/ A-Z]+?_\d{1,3})_(?<late>(?i:late)_)?(?<id>[1-9]\d{3,})_(?<upload>[1-9]\d{3,})_",
                r"(?<name>[^/ A-Z]*?)_(?<late>(?i:late)_)?(?<id>[1-9]\d*)_(?:(?<upload>[1-9]\d*)_|(?<entry>text|link)\.html$)",
            ],
        ),
    ]
});

impl Scheme {
    pub fn label(&self, path: &str) -> Option<Label> {
        let found = self.patterns.iter().find_map(|pattern| pattern.captures(path))?;
        let text = |group: &str| found.name(group).map(|found| found.as_str().to_owned());
        Some(Label {
            id: text("id").or_else(|| text("name"))?,
            name: text("name").unwrap_or_default(),
            is_late: text("late").is_some(),
            is_group: text("group").or_else(|| text("member")).is_some(),
            is_anonymous: text("anon").is_some(),
            member: text("member").unwrap_or_default(),
            time: text("time").unwrap_or_default(),
            upload: text("upload").and_then(|digits| digits.parse().ok()).unwrap_or(0),
            file: text("entry").map(|entry| format!("{entry}.html")).or_else(|| text("file"))?,
        })
    }

    /// How many students it finds. None if it would take two names for one student, as `a_2026_1_x` and `b_2026_1_x`.
    fn students(&self, items: &[Item]) -> Option<usize> {
        let mut names = BTreeMap::new();
        for label in items.iter().filter_map(|item| self.label(&item.path)) {
            if *names.entry(label.id).or_insert_with(|| label.name.clone()) != label.name {
                return None;
            }
        }
        (!names.is_empty() && items.iter().any(|item| self.proof.is_match(&item.path))).then_some(names.len())
    }
}

/// The scheme that fits the most students, and their number.
pub fn recognise(items: &[Item]) -> Option<(&'static Scheme, usize)> {
    let fitting = SCHEMES.iter().filter_map(|scheme| Some((scheme, scheme.students(items)?)));
    fitting.min_by_key(|&(_, students)| std::cmp::Reverse(students))
}

/// Whether an archive holds several students' programs, which must not be marked as one.
pub fn whole_class(items: &[Item]) -> Option<Lms> {
    let programs: Vec<Item> = items.iter().filter(|item| paths::may_hold_program(&item.path)).cloned().collect();
    let (scheme, _) = recognise(&programs).filter(|&(_, students)| students > 1)?;
    // A student's own `test_3_1_win.py` and `test_4_1_win.py` fit Canvas's pattern.
    let is_plausible = |label: Label| scheme.lms != Lms::Canvas || label.upload > 999;
    programs.iter().all(|item| scheme.label(&item.path).is_some_and(is_plausible)).then_some(scheme.lms)
}

/// Reads one path as each system would name it.
#[cfg(any(test, fuzzing))]
pub fn read_lms_name(path: &str) {
    SCHEMES.iter().for_each(|scheme| drop(scheme.label(path)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::item::Place;
    use super::*;

    fn read(paths: &[&str]) -> Option<(Lms, Label)> {
        let items: Vec<Item> = paths.iter().map(|path| Item::new(path, Place::Link)).collect();
        recognise(&items).and_then(|(scheme, _)| Some((scheme.lms, scheme.label(paths[0])?)))
    }

    #[test]
    fn names_that_a_person_chose_are_not_an_lms_s() {
        assert_eq!(read(&["a_2026_1_hw.zip", "b_2026_1_hw.zip"]), None);
        assert_eq!(
            read(&["Student A (1)/Main.java", "submission_1/Main.java", "b/x_1_2_y.py", "c_2026_04_hw.zip"]),
            None
        );
    }

    #[test]
    fn rarer_forms_give_their_ids() {
        for (path, id, file) in [
            ("LATE_anon_Qx7Lp_9917345_hw4.zip", "Qx7Lp", "hw4.zip"),
            ("team_7_48213_9917345_hw4.zip", "48213", "hw4.zip"),
            ("hw5_1_48213_9917345_a.py", "48213", "a.py"),
            ("astudent_48213_link.html", "48213", "link.html"),
            ("Default group_assignsubmission_file/hw5.zip", "Default group", "hw5.zip"),
            ("Participant_583920_assignsubmission_onlinetext/onlinetext.html", "583920", "onlinetext.html"),
            ("204817-390155 - A, Student - hw4.zip", "204817", "hw4.zip"),
            ("204817-390155 - Student A - 5 avril 2026 2341/hw4.zip", "204817", "hw4.zip"),
        ] {
            let (_, label) = read(&[path]).unwrap();
            assert_eq!((label.id.as_str(), label.file.as_str()), (id, file));
        }
        assert_eq!(read(&["39-201 - Student A - a.py", "39-202 - Student B - a.py"]).unwrap().1.id, "201");
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn whatever_an_lms_writes_is_read_back(
            name in "[A-ZÉ][a-zí'-]{1,6}(,? [A-Z李][a-z]{1,6}){1,2}",
            id in "[1-9][0-9]{0,6}",
            file in r"([a-zA-Z0-9é]{1,4}( |_|-| - |\(1\)|_12_34_)?){1,4}\.(java|zip|tar\.gz)",
            is_late: bool,
        ) {
            let squeezed = crate::text::sheet::squeezed(&name);
            let late = if is_late { "_LATE" } else { "" };
            let attempt = format!("HW_4_{id}");
            for (lms, path, wanted_name, wanted_id) in [
                (Lms::Canvas, format!("{squeezed}{late}_{id}_9917345_{file}"), squeezed.as_str(), &id),
                (Lms::Moodle, format!("{name}_{id}_assignsubmission_file/{file}"), &name, &id),
                (Lms::Moodle, format!("{name}_{id}_assignsubmission_file_/{file}"), &name, &id),
                (Lms::Moodle, format!("{name}_{id}_assignsubmission_file_{file}"), &name, &id),
                (Lms::Blackboard, format!("{attempt}_attempt_2026-04-05-23-41-07_{file}"), "", &attempt),
                (Lms::Brightspace, format!("{id}-390155 - {name} - Apr 5, 2026 926 PM/{file}"), &name, &id),
                (Lms::Brightspace, format!("{id}-390155 - {name} - {file}"), &name, &id),
                (Lms::Sakai, format!("{name}({id})/{file}"), &name, &id),
            ] {
                let (found, label) = read(&[&path, "x/timestamp.txt"]).unwrap();
                prop_assert_eq!((found, label.name.as_str(), &label.id, &label.file), (lms, wanted_name, wanted_id, &file));
                prop_assert_eq!(label.is_late, is_late && lms == Lms::Canvas);
            }
        }
    }
}
