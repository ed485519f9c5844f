//! What goes into a kit. Each file of the suite is written anew from what it means, so that no comment comes along.

use std::path::Path;

use serde_yaml::{Mapping, Value};

use crate::assignment::Exam;
use crate::game::board_file::{self, FileForm};
use crate::submission::{KIT_BINARIES, KIT_FILE, KIT_INSTRUCTIONS};
use crate::suite::{Suite, snapshot};
use crate::text::{self, Problem, yaml};

const MOST_BINARY_BYTES: u64 = 256 << 20;
const LINUX_PROGRAM: &str = "tictac-x86_64-linux";

/// A path in the kit, and its content.
pub type KitFile = (String, Vec<u8>);

pub fn all(Exam { suite, .. }: &Exam, binaries: Vec<KitFile>) -> Result<Vec<KitFile>, Problem> {
    let (name, mut texts) = (&suite.name, Vec::new());
    for case in suite.cases.iter().filter(|case| !case.hidden) {
        let (stem, moves) =
            (format!("{name}/{}", case.name), String::from_iter(case.script.iter().map(|entry| format!("{entry}\n"))));
        texts.push((format!("cases/{stem}.board"), board_file::write(&case.position, FileForm::Bare)));
        texts.extend((!moves.is_empty()).then(|| (format!("cases/{stem}.moves"), moves)));
        let lines = suite.source.snapshot_text(&case.name)?;
        let uncommented = text::lines(&lines)
            .filter(|(_, line)| !line.trim_start().starts_with('#'))
            .map(|(_, line)| format!("{line}\n"));
        texts.push((format!("snapshots/{stem}.{}", snapshot::EXTENSION), uncommented.collect()));
    }
    texts.extend(suite.provided.iter().map(|file| (format!("cases/{name}/provided/{}", file.name), file.text.clone())));
    texts.extend([
        (format!("cases/{name}/suite.yaml"), public_rules(suite)?),
        (
            KIT_FILE.to_owned(),
            "# This file marks a kit, so that `tictac check` finds the suite under cases.\nversion: 1\n".to_owned(),
        ),
        (KIT_INSTRUCTIONS.to_owned(), instructions(suite, &binaries)),
        (".github/workflows/tictac.yml".to_owned(), include_str!("workflow.yml").replace('\r', "")),
    ]);
    let files: Vec<KitFile> = texts.into_iter().map(|(path, text)| (path, text.into_bytes())).chain(binaries).collect();
    match files.iter().enumerate().find(|(index, (path, _))| files[..*index].iter().any(|(earlier, _)| earlier == path))
    {
        Some((_, (path, _))) => Err(Problem::new(format!("two files would be called {path}"))),
        None => Ok(files),
    }
}

fn public_rules(suite: &Suite) -> Result<String, Problem> {
    let mut rules: Mapping = suite.source.read_rules(yaml::parse)?;
    rules.retain(|key, _| !["hidden", "seed", "reference"].iter().any(|secret| key == secret));
    let parts = rules.get_mut("parts").and_then(Value::as_sequence_mut).into_iter().flatten();
    parts
        .filter_map(Value::as_mapping_mut)
        .for_each(|part| part.retain(|key, _| key != "rubric" && key != "answer_key"));
    serde_yaml::to_string(&rules).map_err(|error| Problem::new(error.to_string()))
}

/// A bare program for Linux gets the name under which the kit's workflow looks for it.
pub fn binary(path: &Path) -> Result<KitFile, Problem> {
    let (content, name) =
        (text::read_bytes(path, MOST_BINARY_BYTES)?, path.file_name().unwrap_or_default().to_string_lossy());
    let name = if crate::cli::gradescope::is_static(&content).is_some() { LINUX_PROGRAM } else { &name };
    Ok((format!("{KIT_BINARIES}{name}"), content))
}

pub fn is_for_linux(path: &str) -> bool {
    path.starts_with(KIT_BINARIES) && path.contains("linux") && path.contains("x86_64")
}

pub fn make_runnable(kit: &Path) -> std::io::Result<()> {
    match kit.join(KIT_BINARIES).join(LINUX_PROGRAM) {
        #[cfg(unix)]
        program if program.exists() => {
            std::fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        }
        _ => Ok(()),
    }
}

fn instructions(suite: &Suite, binaries: &[KitFile]) -> String {
    let how = |(path, _): &KitFile| {
        let quoted = shlex::try_quote(path).unwrap_or_default();
        match path.rsplit('.').next() {
            Some("whl") => format!("- `pipx install {quoted}`, or `uv tool install {quoted}`\n"),
            Some("zip" | "gz") => format!("- Unpack `{path}`, and put the program in a folder on your `PATH`.\n"),
            _ => format!("- Copy `{path}` to a folder on your `PATH`, under the name `tictac`.\n"),
        }
    };
    let install = match binaries {
        [] => "Your instructor will say where to get `tictac`.\n".to_owned(),
        _ => format!(
            "Choose one line, whose file is named for your system:\n\n{}",
            binaries.iter().map(how).collect::<String>()
        ),
    };
    let parts: Vec<&str> = suite.rules.parts.iter().filter(|part| !part.manual).map(|part| part.id.as_str()).collect();
    include_str!("instructions.md").replace("{parts}", &parts.join(", ")).replace("{install}", &install)
}
