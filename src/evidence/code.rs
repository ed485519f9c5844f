//! What kind of thing a finding reports. In JSON a code is its name in kebab case, and never changes.

use serde::{Deserialize, Serialize};

use crate::record::Limit;

#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(from = "String", into = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Notes, which cost nothing.
    Proved,
    NotAProof,
    ArraysNotSeen,
    InvalidMoveNoted,

    // Nothing was judged.
    #[default]
    GraderFault,
    BadSettings,
    EmptySubmission,
    NoCases,
    NoClass,
    NoSource,
    NoToolchain,
    NotGraded,
    NotReached,
    NotRun,
    OutOfTime,
    UnreadableSubmission,
    UnusableCase,

    // Building.
    CompilerFailed,
    DoesNotCompile,
    NeedsAnotherPlatform,
    NeedsEarlierClasses,
    #[strum(serialize = "python-2")]
    Python2,

    // The program stopped.
    CpuLimit,
    WallLimit,
    MemoryLimit,
    ProcessesLimit,
    OutputLimit,
    DiskLimit,
    Crashed,
    Exited,
    Killed,
    StoppedEarly,

    // What could not be read, or had to be assumed.
    AlphaBetaNotFound,
    ArraysOfPartThree,
    CutsOnlyAtWins,
    DialectUnknown,
    FixedSize,
    LostTrack,
    MergedPositions,
    MoveNotSeen,
    OpeningGuessed,
    OtherReading,
    ReadingsDisagree,
    SeveralClasses,
    SeveralPrograms,
    StateNotFound,
    Unreachable,
    UnreadableArrays,
    UnreadableTree,

    /// The answers are right by the handout that the suite has changed.
    LastTermsRules,
    KnowsBoardsByHeart,

    // Games.
    BoardMisread,
    CIgnored,
    ExtraMarks,
    MovedAfterTheEnd,
    NoMove,
    NotOptimal,
    PlaysOnAfterTheEnd,
    SquareOverwritten,
    TextDiffers,
    WrongMark,
    WrongMove,

    // Methods and memory.
    ArraysNotPrinted,
    BoardChanged,
    MemoryArraysSwapped,
    MemoryClearedByC,
    MemoryEntryChanged,
    MemoryEntryCount,
    MemoryIgnoresMover,
    MemoryNeverRead,
    MemoryNeverWritten,
    MemoryWrongArrays,
    MemoryWrongState,
    MissingMember,
    WrongArray,
    WrongPathValue,
    WrongReturnValue,
    WrongState,

    // Trees.
    DepthLimit,
    IllegalMoveInTree,
    MinAndMaxSwapped,
    MissingMove,
    NeverPrunes,
    NoTree,
    SearchesPastDepth,
    SearchesPastFinishedGame,
    ShallowTree,
    StopsBeforeGameEnds,
    UnsoundCut,
    ValueNotBackedUp,
    WrongLeafValue,
    WrongNodeCount,
    WrongPlayerInTree,
    WrongValue,

    /// A name that no decision depends on: one of a catalogue's mistakes, or a code that another release stored.
    #[strum(default)]
    Named(String),
}

impl Code {
    pub fn named(name: &str) -> Self {
        name.parse().unwrap_or_else(|_| Self::Named(name.to_owned()))
    }

    /// Whether a review for this reason can be settled by a `tictac.yaml`.
    pub fn wants_settings(&self) -> bool {
        use Code::*;
        let of_play = matches!(self, DialectUnknown | LostTrack | OpeningGuessed | UnreadableTree | AlphaBetaNotFound);
        of_play || matches!(self, BadSettings | SeveralPrograms | NoSource | NoClass | CompilerFailed)
    }

    pub fn for_passing(limit: Limit) -> Self {
        match limit {
            Limit::Cpu => Self::CpuLimit,
            Limit::Wall => Self::WallLimit,
            Limit::Memory => Self::MemoryLimit,
            Limit::Processes => Self::ProcessesLimit,
            Limit::Output => Self::OutputLimit,
            Limit::Disk => Self::DiskLimit,
            Limit::Budget => Self::OutOfTime,
        }
    }

    /// Whether it only remarks on something, and costs nothing.
    pub fn is_note(&self) -> bool {
        matches!(self, Self::Proved | Self::NotAProof | Self::ArraysNotSeen | Self::InvalidMoveNoted)
    }

    /// Whether the program crashed or passed a limit, in place of answering.
    pub fn is_breakdown(&self) -> bool {
        use Code::*;
        matches!(self, Crashed | CpuLimit | WallLimit | MemoryLimit | ProcessesLimit | OutputLimit | DiskLimit)
    }
}

impl From<String> for Code {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_keep_their_released_names() {
        let codes = [Code::NotAProof, Code::CIgnored, Code::MemoryClearedByC, Code::Python2, Code::named("a-new-one")];
        let json = r#"["not-a-proof","c-ignored","memory-cleared-by-c","python-2","a-new-one"]"#;
        assert_eq!(serde_json::to_string(&codes).unwrap(), json);
        assert_eq!(serde_json::from_str::<Vec<Code>>(json).unwrap(), codes);
    }
}
