//! Java: which files compile together, and which classes start a program.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::bench::{Bench, BuiltPrograms};
use super::class_data::ClassData;
use super::dialogs::write_classes;
use super::javac::{Compiler, runtime};
use crate::submission::{DataFile, SourceFile};

const MOST_UNITS: usize = 4;
/// Since this version, a file with no class around its methods is a program.
const CLASSLESS_SINCE: u32 = 25;

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)").expect("a valid pattern"));
static TYPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(?:\w+ )*(?:class|interface|enum) +(\w+)").expect("a valid pattern"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"void\s+main\s*\(").expect("a valid pattern"));
static NO_CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new("class, interface").expect("a valid pattern"));

fn declared(source: &SourceFile) -> Vec<String> {
    let package = PACKAGE.captures(&source.code).map(|found| format!("{}.", &found[1])).unwrap_or_default();
    TYPE.captures_iter(&source.code).map(|found| format!("{package}{}", &found[1])).collect()
}

/// The sets of files that can be compiled together. Where a class is declared twice, each folder or file that declares
/// it gives a set, filled out with whatever does not clash.
pub fn units<'a>(sources: &[&'a SourceFile]) -> Vec<Vec<&'a SourceFile>> {
    let is_used = |source: &&SourceFile| source.stem() != "module-info" && !source.code.contains("org.junit");
    let sources: Vec<(&SourceFile, Vec<String>)> =
        sources.iter().copied().filter(is_used).map(|source| (source, declared(source))).collect();
    let mut units: Vec<Vec<&SourceFile>> = Vec::new();
    while let Some((seed, _)) =
        sources.iter().find(|(source, _)| !units.iter().flatten().any(|used| used.path == source.path))
    {
        let mut nearest: Vec<_> = sources.iter().collect();
        nearest.sort_by_key(|(source, _)| (source.path != seed.path, source.folder() != seed.folder()));
        let mut names = BTreeSet::new();
        nearest.retain(|(_, own)| {
            own.iter().all(|name| !names.contains(name)) && {
                names.extend(own);
                true
            }
        });
        // A folder that declares some of the same classes is another program, and lends only what this one names.
        let is_rival = |folder: &str| {
            folder != seed.folder()
                && sources.iter().any(|(other, _)| {
                    other.folder() == folder && nearest.iter().all(|(kept, _)| kept.path != other.path)
                })
        };
        let (mut lent, mut nearest): (Vec<_>, Vec<_>) =
            nearest.iter().copied().partition(|(source, _)| is_rival(source.folder()));
        let names = |user: &SourceFile, class: &str| {
            user.code
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| Some(word) == class.rsplit('.').next())
        };
        while let Some(next) =
            lent.iter().position(|(_, own)| own.iter().any(|class| nearest.iter().any(|(user, _)| names(user, class))))
        {
            nearest.push(lent.remove(next));
        }
        units.push(nearest.into_iter().map(|&(source, _)| source).collect());
        if units.len() == MOST_UNITS {
            break;
        }
    }
    units
}

/// A stray brace also leaves `main` outside, so only a file whose braces match is taken to mean it.
fn is_in_a_class(source: &SourceFile) -> bool {
    let before = &source.code[..MAIN.find(&source.code).map_or(0, |main| main.start())];
    let is_balanced = |code: &str| code.matches('{').count() == code.matches('}').count();
    source.code.contains("class ") && !(is_balanced(before) && is_balanced(&source.code))
}

pub(super) fn entries(
    bench: &Bench,
    javac: &Compiler,
    class_data: &ClassData,
    sources: &[&SourceFile],
    data: &[DataFile],
) -> BuiltPrograms {
    let (mut programs, units) = (Vec::new(), units(sources));
    let mut started: Vec<&str> = Vec::new();
    for (number, unit) in units.iter().enumerate() {
        let files: Vec<(&str, &str)> = unit.iter().map(|source| (source.path.as_str(), source.text.as_str())).collect();
        let compiled = javac.compile_leniently(bench.confines, bench.tool, &files)?;
        let folder = format!(".tictac/classes{number}");
        let classes = write_classes(bench, javac, unit, &compiled, &folder)?;
        // A resource is looked for among the classes.
        bench.folder.place(&folder, data)?;
        let holds = |bytes: &[u8], text: &str| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        for source in unit.iter().filter(|source| MAIN.is_match(&source.code)) {
            if started.contains(&source.path.as_str()) {
                continue;
            }
            started.push(&source.path);
            let has_main = |bytes: &[u8], descriptor: &str| {
                holds(bytes, &format!("{}{}", char::from(source.name().len().min(127) as u8), source.name()))
                    && holds(bytes, "\x04main")
                    && holds(bytes, descriptor)
            };
            // Since Java 25, `main` needs no parameter.
            let main = ["([Ljava/lang/String;)V", "()V"]
                .into_iter()
                .find_map(|descriptor| compiled.classes.iter().find(|(_, bytes)| has_main(bytes, descriptor)));
            let program = match (main, compiled.failure()) {
                (Some((class, _)), _) => Ok(class_data.speed_up(
                    bench,
                    javac,
                    runtime(bench.tool, bench.confines, &classes).with_args([class]),
                )?),
                (None, Some(unbuilt)) if bench.tool.version.major < CLASSLESS_SINCE && !is_in_a_class(source) => {
                    Err(unbuilt.excused(&NO_CLASS, &source.path, "a version of Java"))
                }
                (None, Some(unbuilt)) => Err(unbuilt),
                (None, None) => continue,
            };
            programs.push((source.path.clone(), program));
        }
        if let (true, Some(unbuilt)) = (programs.is_empty(), compiled.failure()) {
            programs.push((unit[0].path.clone(), Err(unbuilt)));
        }
    }
    Ok(programs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::Submission;

    #[test]
    fn a_rival_folder_lends_only_what_is_named() {
        let files = [
            ("bonus/Board.java", "class Board extends Grid {}"),
            ("bonus/Pruner.java", "class Pruner { Board b; }"),
            ("plain/Board.java", "class Board {}"),
            ("plain/Grid.java", "class Grid {}"),
            ("plain/Main.java", "class Main { Board b; }"),
        ];
        let sources =
            Submission { files: files.map(|(path, text)| (path.into(), text.into())).into(), ..Submission::default() }
                .sources();
        let paths =
            |unit: &Vec<&SourceFile>| unit.iter().map(|source| source.path.as_str()).collect::<Vec<_>>().join(" ");
        let units: Vec<String> = units(&sources.iter().collect::<Vec<_>>()).iter().map(paths).collect();
        assert_eq!(
            units,
            ["bonus/Board.java bonus/Pruner.java plain/Grid.java", "plain/Board.java plain/Grid.java plain/Main.java"]
        );
    }
}
