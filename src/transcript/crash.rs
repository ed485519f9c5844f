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
        r"Sanitizer failed to allocate|ReserveShadowMemoryRange|LeakSanitizer has encountered|",
        r"NoSuchMethodError.*tictac\.swing",
    ))
});
static NO_TERMINAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"input has been redirected|Inappropriate ioctl for device|"java\.io\.Console\.\w+\([^"]*" because"#)
});
/// What one version of Python 3 has and another lacks. A name that none has is a mistake.
static OTHER_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"module '[\w.]+' has no attribute '(batched|pairwise|cache|cached_property|Placeholder|sumprod|cbrt|exp2|fma|",
        r"lcm|comb|perm|isqrt|prod|dist|binomialvariate|heap\w+_max|replace|StrEnum|Self|override|Literal|Never|TypeAlias|",
        r"TypeIs|ReadOnly|assert_never|clock|getargspec|(Mutable)?(Mapping|Sequence|Set)|Iterable|Callable)'|",
        r"object has no attribute '(bit_count|removeprefix|removesuffix)'|'int' object has no attribute 'is_integer'|",
        r"\b(zip|map)\(\) takes no keyword|dataclass\(\) got an unexpected keyword argument '(slots|kw_only)'|",
        r"unsupported operand type\(s\) for \|=?: '(type|dict|types\.GenericAlias|str' and 'NoneType)'|",
        r"Population must be a sequence\. +For dicts or sets|name 'frozendict' is not defined",
    ))
});
static UNDEFINED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^ +(.*\w.*)\n(?:[ ~^\r]*\n)?(NameError: name '(\w+)' is not defined)"));
/// What follows the arrow of a signature, or the colon of a parameter or a variable.
static ANNOTATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:->|(?:^|[(,]) *\*{0,2}\w+ *:) *((?:\[[^=:]*\]|[\w.| ])+)"));
/// Before Python 3.12, the bounds of a random number could be whole floats.
static FLOAT_BOUND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:\brand(?:int|range)\(.*|in randrange\n.*)\n(?:[ ~^\r]*\n)?(TypeError: 'float' object cannot be.*)")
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

pub fn wants_a_terminal(text: &str) -> bool {
    NO_TERMINAL.is_match(text)
}

/// What the program wanted from its surroundings, if it may well run on its author's machine. It was given so many
/// arguments. Only the error's own words count, and not the indented lines of source and frames that lead up to it.
pub fn missing_here(text: &str, arguments: usize) -> Option<&str> {
    let mut own_words = text.lines().rev().filter(|line| !line.starts_with(char::is_whitespace));
    let said = own_words.find(|line| [&SURROUNDINGS, &NO_TERMINAL, &OTHER_PYTHON].iter().any(|it| it.is_match(line)));
    let said = said.or_else(|| Some(FLOAT_BOUND.captures(text)?.get(1)?.as_str()));
    said.or_else(|| missing_argument(text, arguments)).or_else(|| early_annotation(text)).map(str::trim)
}

/// How staff can give a program what it missed, as words to follow the cause. Empty where there is no way.
pub fn remedy(text: &str) -> &'static str {
    if text.contains("No module named") {
        " (Staff can supply a package: install it in a virtual environment, and set TICTAC_PYTHON to its python.)"
    } else if OTHER_PYTHON.is_match(text) {
        " (Another version of Python may run it: staff can set TICTAC_PYTHON to one.)"
    } else if wants_a_terminal(text) {
        " (`terminal: true` in a tictac.yaml gives it a terminal.)"
    } else {
        ""
    }
}

/// Since Python 3.14 an annotation may name what is not defined yet, as a method's does its own class.
fn early_annotation(text: &str) -> Option<&str> {
    let found = UNDEFINED.captures_iter(text).last()?;
    let (line, error, name) = (found.get(1)?.as_str(), found.get(2)?.as_str(), &found[3]);
    let is_a_clause = ["else", "try", "finally", "except"].iter().any(|word| line.starts_with(&format!("{word}:")));
    let names_it = |annotation: &str| annotation.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
    (!is_a_clause && ANNOTATION.captures_iter(line).any(|annotation| names_it(&annotation[1]))).then_some(error)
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

    #[test]
    fn only_what_another_python_takes_is_excused() {
        let is_excused = |line: &str, error: &str| missing_here(&format!("    {line}\n    ^^^\n{error}"), 1).is_some();
        let undefined = "NameError: name 'Node' is not defined";
        let signatures =
            ["def best(self) -> Node:", "def add(n=1, to: dict[int, Node] = None):", "n=1) -> list[Node]:"];
        for line in signatures.into_iter().chain(["depth, up: Node):", "up: Node | None = None"]) {
            assert!(is_excused(line, undefined), "{line}");
        }
        for line in ["root = Node()", "else: Node", "def add(n: int = Node):", "up: int = Node()", "if a: Node()"] {
            assert!(!is_excused(line, undefined), "{line}");
        }
        assert!(is_excused("rows(b)", "AttributeError: module 'itertools' has no attribute 'batched'"));
        let not_whole = "TypeError: 'float' object cannot be interpreted as an integer";
        assert!(is_excused("randint(0, n / 2)", not_whole) && !is_excused("range(n / 2)", not_whole));
        assert!(!is_excused("rows(b)", "AttributeError: module 'random' has no attribute 'randInt'"));
    }
}
