//! What a runtime's dying words say about whose fault the crash is.

use std::sync::LazyLock;

use regex::Regex;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static TRACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"Traceback \(most recent|Exception in thread|Unhandled exception|terminate called|ERROR: \w+Sanitizer|(?m)^\s+at [\w.$<>]+\(",
    )
});
static MEMORY: LazyLock<Regex> = LazyLock::new(|| pattern(r"OutOfMemory|Out of memory|MemoryError|bad_alloc"));
static SURROUNDINGS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"ModuleNotFoundError|ImportError|NoClassDefFoundError|ClassNotFound|Headless|TclError|DllNotFound|",
        r"PlatformNotSupported|FileNotFound|DirectoryNotFound|No such file|NoSuchFile|Permission denied|PermissionError|",
        r"Read-only file|Operation not permitted|UnauthorizedAccess|Cannot run program|raw_input|xrange|",
        r"Sanitizer failed to allocate|ReserveShadowMemoryRange|LeakSanitizer has encountered",
    ))
});
static INDEX_ERROR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^ +(.*\w.*)\n(?:[ ~^\r]*\n)?IndexError"));
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"argv\[(\d+)\]"));

/// Whether the text holds a runtime's report of an error that nothing caught.
pub fn has_crashed(text: &str) -> bool {
    TRACE.is_match(text) || ran_out_of_memory(text)
}

pub fn ran_out_of_memory(text: &str) -> bool {
    MEMORY.is_match(text)
}

/// What the program wanted from its surroundings, if it may well run on its author's machine. It was given so many
/// arguments. Only the error's own words count, and not the indented lines of source and frames that lead up to it.
pub fn missing_here(text: &str, arguments: usize) -> Option<&str> {
    let mut own_words = text.lines().rev().filter(|line| !line.starts_with(char::is_whitespace));
    own_words.find(|line| SURROUNDINGS.is_match(line)).or_else(|| missing_argument(text, arguments)).map(str::trim)
}

/// The line of Python that failed for reaching past the last argument.
fn missing_argument(text: &str, arguments: usize) -> Option<&str> {
    let failed_line = INDEX_ERROR.captures_iter(text).last()?.get(1)?.as_str();
    let mut indices = ARGUMENT.captures_iter(failed_line).filter_map(|found| found[1].parse::<usize>().ok());
    indices.any(|index| index > arguments).then_some(failed_line)
}

#[cfg(test)]
mod tests {
    use super::missing_here;

    #[test]
    fn a_line_that_the_crash_only_passed_through_is_no_cause() {
        let trace = |last: &str, error: &str| {
            format!(
                "Traceback (most recent call last):\n    except FileNotFoundError: play(sys.argv[2])\n    {last}\n    ~~^^\n{error}"
            )
        };
        let out_of_range = "IndexError: list index out of range";
        assert_eq!(missing_here(&trace("rows[3]", out_of_range), 1), None);
        assert_eq!(missing_here(&trace("load(sys.argv[1])[9]", out_of_range), 1), None);
        assert_eq!(missing_here(&trace("load(sys.argv[1])", out_of_range), 0), Some("load(sys.argv[1])"));
        assert_eq!(missing_here(&trace("import numpy", "ImportError: no"), 1), Some("ImportError: no"));
    }
}
