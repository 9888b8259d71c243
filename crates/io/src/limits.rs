//! The sizes past which input is refused.

const MIB: usize = 1 << 20;

/// The bytes of one reference that the learner takes. A longer one is still read and written.
pub const REFERENCE_BYTES: usize = 256 << 10;

/// The bytes of any file that is read whole, and of one line of a streamed list.
pub const FILE_BYTES: usize = 256 * MIB;

/// The lines or paragraphs of any file that is read whole.
pub const LINES: usize = 2_000_000;

/// The bytes of Markdown, HTML, LaTeX or pairs, whose parsers need many times their size.
pub const MARKUP_BYTES: usize = 32 * MIB;

/// The line ends and characters of markup in Markdown, each of which costs its parser 60 bytes or so.
pub const MARKDOWN_MARKS: usize = 2_000_000;

/// The lines of Markdown, times the widest run of indentation and list or quotation marks that opens one.
pub const MARKDOWN_NESTING: usize = 500_000_000;

/// The cells of a table of pairs, without the empty ones at the ends of rows.
pub const CELLS: usize = 500_000;

/// The bytes of one pair in JSON Lines.
pub const JSON_LINE_BYTES: usize = 4 * MIB;

/// The bytes that the text of a Word or Excel file may unpack to. Pictures do not count.
pub const WORD_XML_BYTES: usize = 128 * MIB;

/// The bytes of text in one equation of a Word file. A longer one in MathML is read as plain text.
pub const FORMULA_BYTES: usize = 64 << 10;

/// The tags in the text, notes and headers of a Word file that is edited. A page has about a thousand.
pub const WORD_TAGS: usize = 5_000_000;
