//! Unusual programs and small changes to the samples, each of a kind that could earn a wrong mark, get their filed verdicts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::common;
use crate::common::{by_id, codes, repository, write};
use serde_json::Value;

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Variation {
    /// A sample or a fixture of the same assignment. Without one, the fixture of this name is taken.
    from: Option<String>,
    /// A file, some of its text, and what replaces that text.
    edit: Vec<[String; 3]>,
    /// Put at the top of every file.
    prepend: Option<String>,
    add: BTreeMap<String, String>,
    rename: BTreeMap<String, String>,
    remove: Vec<String>,
    /// By part, or `others`. A part that is not named must pass.
    verdicts: BTreeMap<String, String>,
    /// A finding that some part must have.
    code: Option<String>,
    /// A finding that no part may have.
    never: Option<String>,
    /// The total, which every variation must file.
    points: Option<f64>,
    /// A toolchain and its version. On a machine with that one or a newer, `where_supported` replaces `verdicts`.
    needs: Option<(String, u32)>,
    where_supported: BTreeMap<String, String>,
}

impl Variation {
    fn write(&self, assignment: &str, id: &str, folder: &Path) {
        let name = self.from.as_deref().unwrap_or(id);
        let places = ["tests/fixtures", "examples"].map(|top| format!("{top}/{assignment}/{name}"));
        common::copy(places.iter().find(|place| repository(place).exists()).expect(name), folder);
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|_| self.prepend.is_some())
        {
            fs::write(&file, self.prepend.clone().unwrap() + &fs::read_to_string(&file).unwrap()).unwrap();
        }
        self.add.iter().for_each(|(file, text)| drop(write(folder, file, text)));
        for [file, old, new] in &self.edit {
            let text = fs::read_to_string(folder.join(file)).unwrap();
            assert!(text.contains(old), "{}: no {old:?} in {file}", folder.display());
            write(folder, file, text.replace(old, new));
        }
        for (old, new) in &self.rename {
            fs::create_dir_all(folder.join(new).parent().unwrap()).unwrap();
            fs::rename(folder.join(old), folder.join(new)).unwrap();
        }
        self.remove.iter().for_each(|file| fs::remove_file(folder.join(file)).unwrap());
    }

    fn misjudgements(&self, result: &Value) -> Vec<String> {
        let (parts, mut wrong) = (result["parts"].as_array().unwrap(), Vec::new());
        let is_supported =
            self.needs.as_ref().is_some_and(|(tool, version)| common::toolchain_version(tool) >= *version);
        let verdicts = if is_supported { &self.where_supported } else { &self.verdicts };
        for part in parts {
            let (id, given) = (part["id"].as_str().unwrap(), part["verdict"].as_str().unwrap());
            let filed = verdicts.get(id).or(verdicts.get("others")).map_or("pass", String::as_str);
            let is_unjudged = given == "manual" || given == "absent" && part["bonus"] == true;
            if filed != given && (!is_unjudged || verdicts.contains_key(id)) {
                wrong.push(format!("{id} is filed as {filed}, and got {given}: {}", part["findings"][0]));
            }
        }
        let has = |code: &&String| parts.iter().any(|part| codes(part).contains(&code.as_str()));
        wrong.extend(self.code.iter().filter(|code| !has(code)).map(|code| format!("no finding is {code}")));
        wrong.extend(self.never.iter().filter(has).map(|code| format!("a finding is {code}")));
        let total = result["points"].as_f64();
        wrong.extend(
            (total != self.points && !is_supported)
                .then(|| format!("{:?} points are filed, and it got {total:?}", self.points)),
        );
        wrong
    }
}

fn grade(assignment: &str) {
    let filed = fs::read_to_string(repository(&format!("tests/fixtures/variations/{assignment}.yaml"))).unwrap();
    let filed: BTreeMap<String, Variation> = serde_yaml::from_str(&filed).unwrap();
    let folder = tempfile::tempdir().unwrap();
    filed.iter().for_each(|(id, variation)| variation.write(assignment, id, &folder.path().join("class").join(id)));
    let results = crate::taped::grade_by_built_in(folder.path(), "class", assignment);

    let mut wrong = Vec::new();
    for (id, variation) in &filed {
        let lines = variation.misjudgements(by_id(&results["submissions"], id));
        wrong.extend(lines.iter().map(|line| format!("{id}: {line}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn opps() {
    grade("opps");
}

#[test]
fn minimax() {
    grade("minimax");
}
