use std::fmt;

/// Something that a reader skipped or had to guess. Its message leaves out the file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The line, counted from 1.
    pub line: usize,
    /// The index of the entry that a wrong guess would spoil. Skipped text has none.
    pub entry: Option<usize>,
    /// What happened.
    pub kind: NoticeKind,
    /// The start of the text concerned.
    pub excerpt: String,
}

/// What a reader skipped or guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// A heading or title was skipped.
    Heading,
    /// A page number, running head or rule was skipped.
    PageFurniture,
    /// The text from here to `last_line` is outside the reference section.
    OutsideList {
        /// The last line skipped.
        last_line: usize,
    },
    /// A row of pairs has no output and was skipped.
    NoOutput,
    /// The line was joined to the one before, but may start a reference.
    DoubtfulJoin,
    /// The line starts an entry, but may belong to the one before.
    DoubtfulBreak,
    /// Nothing shows whether a hyphen at the end of the line belongs to its word.
    DoubtfulHyphen,
}

impl Notice {
    pub(crate) fn new(line: usize, kind: NoticeKind, text: &str) -> Self {
        const SHOWN: usize = 50;
        let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut excerpt: String = chars.by_ref().take(SHOWN).collect();
        excerpt.extend(chars.next().map(|_| '…'));
        Self { line, entry: None, kind, excerpt }
    }

    pub(crate) fn about(self, entry: usize) -> Self {
        Self { entry: Some(entry), ..self }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            NoticeKind::Heading => write!(f, "skipped a heading"),
            NoticeKind::PageFurniture => write!(f, "skipped a page number, running head or rule"),
            NoticeKind::OutsideList { last_line } => {
                write!(f, "skipped text outside the reference list, up to line {last_line}")
            }
            NoticeKind::NoOutput => write!(f, "skipped a row that has no output"),
            NoticeKind::DoubtfulJoin => write!(f, "joined a line that may start a reference"),
            NoticeKind::DoubtfulBreak => write!(f, "this line may belong to the reference before"),
            NoticeKind::DoubtfulHyphen => write!(f, "guessed at a word broken by a hyphen"),
        }?;
        write!(f, ": “{}”", self.excerpt)
    }
}
