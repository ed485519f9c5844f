//! Whose fault it is that no way of building a program worked.

use std::sync::LazyLock;

use regex::Regex;

use super::inferred::Refusals;
use super::made::Setback;
use super::project::{NativeProject, NativeTarget};
use crate::process::Finished;
use crate::submission::build::newer;
use crate::submission::build::unbuilt::{Unbuilt, failure, rejected};

static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"fatal error: .*(No such file|not found)|main. must return|(added\.c|added\.cpp|borrowed\.h):\d+:\d+: error|",
        r"\b(\w+_s|_?getche?|Sleep|_kbhit|_TCHAR|_?itoa|_?stricmp)\b.*(not declared|undeclared|requires \d+ arguments)|",
        r"undefined reference to .(\w+_s|_?getche?|Sleep|initscr)\b|\bfor each *\(|",
        r"\b(__cdecl|__stdcall|__forceinline|__declspec|CALLBACK|APIENTRY)\b",
    ))
    .expect("a valid pattern")
});
/// An error that no header, macro or library would have mended.
static SLIP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"error: (expected (.[;,=)}].[ ,]|initializer before|declaration or statement at end)|",
        r"missing terminating|stray|.else. without)",
    ))
    .expect("a valid pattern")
});
static COMPILER_ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^.*:\d+:\d+: (fatal )?error: .*").expect("a valid pattern"));

pub fn explain(
    project: &NativeProject,
    target: &NativeTarget,
    refusals: &Refusals,
    setback: Option<&Setback>,
) -> Unbuilt {
    let name = &target.main.path;
    // The attempt that came nearest shows the student's own mistakes, and not those of a wrong guess at the standard.
    let by_build_file = match setback {
        Some(Setback::Failed { finished, .. }) => Some(finished).filter(|finished| error_count(finished) > 0),
        _ => None,
    };
    let nearest = refusals.by_standard.iter().chain(by_build_file).min_by_key(|finished| error_count(finished));
    let Some(nearest) = nearest else { return rejected(name, "") };
    let refusal = failure(nearest, name).unwrap_or_else(|| rejected(name, ""));
    let is_a_slip = COMPILER_ERROR.find(&nearest.stderr).is_some_and(|first| SLIP.is_match(first.as_str()));
    let is_too_new = refusals.of_newest_standard().is_some_and(|newest| newer::NATIVE.is_match(&newest.stderr));
    let need = match setback {
        _ if is_too_new => "a version of the compiler".to_owned(),
        _ if is_a_slip => return refusal.excused(&FOREIGN, name, "a header or function"),
        Some(Setback::NoTool { file, tool }) => format!("`{tool}` for its {file}, a tool"),
        Some(Setback::Failed { file, .. }) if by_build_file.is_none() && !is_unlinked(setback) => {
            format!("something for its {file}")
        }
        _ if project.is_for_windows_alone() => "a part of Windows".to_owned(),
        _ => return refusal.excused(&FOREIGN, name, "a header or function"),
    };
    refusal.excused_if(|_| true, name, &need)
}

fn error_count(finished: &Finished) -> usize {
    COMPILER_ERROR.find_iter(&finished.stderr).count()
}

/// Whether the build file ran as its author meant, and the sources lack a definition.
fn is_unlinked(setback: Option<&Setback>) -> bool {
    matches!(setback, Some(Setback::Failed { finished, .. }) if finished.stderr.contains("undefined reference"))
}
