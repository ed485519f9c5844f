//! What the names of a submission's programs say about them.

use std::sync::LazyLock;

use regex::Regex;

use crate::submission::{Language, SourceFile};

/// A submission with more programs than this has only the likeliest built.
pub const MOST_ENTRIES: usize = 6;

static PRUNING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i:alpha|prun)|(^|[^A-Za-z])(ab|AB)|(AB|Ab)\b").expect("a valid pattern"));
static INCIDENTAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)test|bench|count|setup|demo|gui|old|backup|copy|generat|stat|bonus").expect("a valid pattern")
});
static LIKELY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)main|tic|ttt|game|play|minimax|program").expect("a valid pattern"));

/// Whether an entry's name says that it is the alpha-beta version.
pub fn is_named_for_pruning(name: &str) -> bool {
    PRUNING.is_match(name)
}

/// Whether two names are for one source file or class, whatever their folders, package, extension and letter case.
pub fn is_called(name: &str, wanted: &str) -> bool {
    let stem = |name: &str| {
        let name = name.replace('\\', "/").trim_start_matches("./").to_lowercase();
        let bare =
            if Language::of(&name).is_some() { name.rsplit_once('.').map_or(&*name, |(stem, _)| stem) } else { &name };
        format!("/{}", bare.replace('.', "/"))
    };
    stem(name).ends_with(&stem(wanted)) || stem(wanted).ends_with(&stem(name))
}

/// Smaller for a name that is more likely to be the program's.
pub fn unlikeliness(name: &str) -> (bool, bool, bool, usize) {
    (INCIDENTAL.is_match(name), PRUNING.is_match(name), !LIKELY.is_match(name), name.len())
}

/// The likeliest of some sources that each start a program.
pub fn likeliest(mut mains: Vec<&SourceFile>) -> Vec<&SourceFile> {
    mains.sort_by_key(|source| unlikeliness(&source.path));
    mains.truncate(MOST_ENTRIES);
    mains
}
