//! A streaming reader of CoNLL-U.

use std::io::{BufRead, Read};

use super::error::{Error, Fault, excerpt};
use super::labels::{Name, Relation, Tag};
use super::sentence::{BrokenTree, Sentence, Token};
use super::vocabulary::Vocabulary;

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The longest sentence that is read, in tokens.
pub const MAX_SENTENCE_TOKENS: usize = 10_000;

pub(super) enum Item {
    /// A `# newdoc` comment, with its id if it has one.
    Document(Option<String>),
    /// The sentence passed to [`Reader::next`] is complete.
    Sentence,
}

pub(super) struct Reader<'a, R> {
    input: R,
    file: &'a str,
    line: usize,
    bytes: Vec<u8>,
    /// `bytes` holds a comment that ended the last sentence and is still to be read.
    held: bool,
}

impl<'a, R: BufRead> Reader<'a, R> {
    pub fn new(file: &'a str, input: R) -> Self {
        Self { input, file, line: 0, bytes: Vec::new(), held: false }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn next(
        &mut self,
        sentence: &mut Sentence,
        vocabulary: &mut Vocabulary,
    ) -> Result<Option<Item>, Error> {
        sentence.clear();
        while self.advance().map_err(|fault| fault.at(self.file, self.line))? {
            let located = |fault: Fault| fault.at(self.file, self.line);
            let line = str::from_utf8(&self.bytes).map_err(|_| located(Fault::Encoding))?;
            let line = line.trim_start_matches('\u{feff}').trim_ascii();
            if !line.is_empty() && !line.starts_with('#') {
                push_token(line, self.line, sentence, vocabulary).map_err(located)?;
            } else if line.contains("\r1\t") {
                return Err(located(Fault::LineEnds));
            } else if !sentence.tokens.is_empty() {
                self.held = !line.is_empty();
                break;
            } else if let Some(item) = new_document(line) {
                return Ok(Some(item));
            }
        }
        if sentence.tokens.is_empty() {
            return Ok(None);
        }
        self.link(sentence).map(|()| Some(Item::Sentence))
    }

    /// Moves to the next line; false at the end of the input.
    fn advance(&mut self) -> Result<bool, Fault> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        self.line += 1;
        self.bytes.clear();
        let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        match bounded.read_until(b'\n', &mut self.bytes)? {
            length if length > MAX_LINE_BYTES => Err(Fault::LongLine),
            length => Ok(length > 0),
        }
    }

    fn link(&self, sentence: &mut Sentence) -> Result<(), Error> {
        sentence.link().map_err(|broken| {
            let (token, fault) = match broken {
                BrokenTree::MissingHead { token, head } => {
                    (token, Fault::Head((head + 1).to_string()))
                }
                BrokenTree::Cycle { token } => (token, Fault::Cycle),
            };
            fault.at(self.file, sentence.tokens[token].line)
        })
    }
}

fn new_document(comment: &str) -> Option<Item> {
    let comment = comment.strip_prefix('#')?.trim_start();
    let (key, rest) = comment.split_at_checked("newdoc".len())?;
    let id = rest.split_once('=').map(|(_, id)| id.trim()).filter(|id| !id.is_empty());
    key.eq_ignore_ascii_case("newdoc").then(|| Item::Document(id.map(str::to_owned)))
}

fn columns(line: &str) -> Result<[&str; 10], Fault> {
    let mut columns = [""; 10];
    let (mut start, mut count) = (0, 0);
    // Columns are a few bytes long: a plain loop beats the searcher behind `str::split`.
    for (at, byte) in line.bytes().enumerate() {
        if byte == b'\t' {
            columns[count.min(9)] = &line[start..at];
            (start, count) = (at + 1, count + 1);
        }
    }
    columns[9] = &line[start..];
    if count == 9 { Ok(columns.map(str::trim_ascii)) } else { Err(Fault::Columns(count + 1)) }
}

fn push_token(
    text: &str,
    line: usize,
    sentence: &mut Sentence,
    vocabulary: &mut Vocabulary,
) -> Result<(), Fault> {
    let [id, form, lemma, universal, treebank, features, head, relation, _, misc] = columns(text)?;
    let expected = sentence.tokens.len() + 1;
    if id.parse() != Ok(expected) {
        return if is_range_or_empty_node(id) {
            Ok(())
        } else {
            Err(Fault::TokenNumber { expected, found: excerpt(id) })
        };
    }
    if expected > MAX_SENTENCE_TOKENS {
        return Err(Fault::LongSentence);
    }
    let head: usize = head.parse().map_err(|_| Fault::Head(excerpt(head)))?;
    let start = sentence.text.len();
    sentence.text.push_str(form);
    let (name, space_after) = read_misc(misc);
    sentence.tokens.push(Token {
        span: start..sentence.text.len(),
        lemma: vocabulary.intern_lower_case(if matches!(lemma, "_" | "-PRON-") {
            form
        } else {
            lemma
        }),
        tag: Tag::read(universal, treebank, features),
        head: head.checked_sub(1),
        relation: Relation::read(relation),
        name,
        line,
    });
    if space_after {
        sentence.text.push(' ');
    }
    Ok(())
}

/// Multiword tokens (`1-2`) and empty nodes (`1.1`) are no part of the basic tree.
fn is_range_or_empty_node(id: &str) -> bool {
    let is_number = |part: &str| part.parse::<usize>().is_ok();
    id.split_once(['-', '.']).is_some_and(|(left, right)| is_number(left) && is_number(right))
}

/// The token's part in a name, and whether a space follows it.
fn read_misc(misc: &str) -> (Option<Name>, bool) {
    if misc == "_" {
        return (None, true);
    }
    misc.split('|').fold((None, true), |(name, space_after), attribute| {
        (name.or_else(|| Name::read(attribute)), space_after && attribute != "SpaceAfter=No")
    })
}
