use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::decode::DecodedLines;
use crate::document::Document;
use crate::entry::ListBuilder;
use crate::read::{self, Content};
use crate::{
    Encoding, Entry, Error, ErrorKind, Format, List, Notice, Pairs, UnknownName, WordTest, limits,
    pairs, split,
};

/// How a list is cut into references.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Split {
    /// Find the references, join their lines and take their labels off. Reads the whole file.
    #[default]
    Auto,
    /// Each line is an entry as it stands, even a blank one, so that rows out match rows in.
    /// Plain text is streamed. In other formats each paragraph or `\bibitem` is an entry.
    Lines,
}

impl FromStr for Split {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name {
            "auto" => Ok(Self::Auto),
            "lines" => Ok(Self::Lines),
            _ => Err(UnknownName::new(name, "auto or lines")),
        }
    }
}

/// A file or stream, to be read as a list, as pairs or as a string.
pub struct Source<'a> {
    name: String,
    bytes: Box<dyn Read + Send + 'a>,
    encoding: Encoding,
    format: Option<Format>,
    follows_links: bool,
    /// The folder of a file that was opened by its path.
    folder: Option<PathBuf>,
}

impl<'a> Source<'a> {
    /// Opens the file at `path`, or standard input if that is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let file = File::open(path).map_err(|error| Error::new(path.display(), error))?;
        let folder = path.parent().map(PathBuf::from);
        Ok(Self { folder, ..Self::new(path.display().to_string(), file) })
    }

    /// Reads from `bytes`. Messages use `name`, and its extension chooses the format.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'a) -> Self {
        let name = name.into();
        // People save anything as .txt, so that extension leaves it to the content.
        let format = Format::from_path(&name).filter(|&format| format != Format::Text);
        Self {
            name,
            bytes: Box::new(bytes),
            encoding: Encoding::default(),
            format,
            follows_links: true,
            folder: None,
        }
    }

    /// Names the encoding, in place of a guess. A byte order mark or valid UTF-8 overrules it.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the format of a list, in place of what its name or content suggests.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads only what the file shows, and no DOI from behind a link. Samples of a style need this.
    pub fn as_shown(self) -> Self {
        Self { follows_links: false, ..self }
    }

    /// The name used in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads the references one by one. `is_word` helps with hyphens at line ends.
    pub fn entries(mut self, how: Split, is_word: Option<WordTest>) -> Result<Entries<'a>, Error> {
        if self.is_zip()? {
            self.format = Some(Format::Docx);
        }
        if how == Split::Lines && self.format.unwrap_or_default() == Format::Text {
            let mut lines = self.decoded();
            let notices = lines.early_guess().into_iter().collect();
            return Ok(Entries { entries: Box::new(lines), notices });
        }
        let (follows_links, mut list) = (self.follows_links, ListBuilder::default());
        let (content, guess) = self.content()?;
        list.follows_links = follows_links;
        list.notices.extend(guess);
        match content {
            Content::Items(items, notices) => {
                list.notices.extend(notices);
                items.into_iter().for_each(|(entry, links)| list.push(entry, &links));
            }
            Content::Plain(lines) => split::split(lines, is_word, &mut list),
            Content::Lines(mut lines, notices) => {
                list.notices.extend(notices);
                read::tidy(&mut lines, how, &mut list.notices);
                match how {
                    Split::Auto => split::split(lines, is_word, &mut list),
                    Split::Lines => lines.into_iter().for_each(|line| list.push_line(line)),
                }
            }
        }
        let List { entries, notices } = list.finish();
        Ok(Entries { entries: Box::new(entries.into_iter().map(Ok)), notices })
    }

    /// Reads all [`entries`](Self::entries) at once.
    pub fn list(self, how: Split, is_word: Option<WordTest>) -> Result<List, Error> {
        let Entries { entries, notices } = self.entries(how, is_word)?;
        Ok(List { entries: entries.collect::<Result<_, _>>()?, notices })
    }

    /// Reads a whole manuscript, to be written back with other citations and another list.
    ///
    /// The files that LaTeX includes are searched for keys, if the source was [opened](Self::open) by its path.
    pub fn document(mut self, is_word: Option<WordTest>) -> Result<Document, Error> {
        let format = if self.is_zip()? { Some(Format::Docx) } else { self.format };
        Document::read(
            self.name,
            self.folder.as_deref(),
            self.bytes,
            format,
            self.encoding,
            is_word,
        )
    }

    /// Reads example pairs from TSV, CSV or JSON Lines, or from a table in Excel, Word, HTML or Markdown.
    pub fn pairs(mut self) -> Result<Pairs, Error> {
        let name = self.name.clone();
        if self.is_zip()? {
            self.format = Some(Format::Docx);
        }
        let (mut pairs, guess) =
            if matches!(self.format, Some(Format::Docx | Format::Html | Format::Markdown)) {
                let (content, guess) = self.content()?;
                (pairs::from_table(&name, content)?, guess)
            } else {
                let (text, guess) = self.string_within(limits::MARKUP_BYTES)?;
                (pairs::read(&name, &text)?, guess)
            };
        pairs.notices.extend(guess.map(|guess| (name, guess)));
        Ok(pairs)
    }

    /// Reads the whole text, with `\n` between its lines.
    pub fn string(self) -> Result<String, Error> {
        Ok(self.string_with_notice()?.0)
    }

    /// Reads the whole text as [`string`](Self::string) does, and tells if its encoding was a guess.
    pub fn string_with_notice(self) -> Result<(String, Option<Notice>), Error> {
        self.string_within(limits::FILE_BYTES)
    }

    fn string_within(mut self, limit: usize) -> Result<(String, Option<Notice>), Error> {
        if self.is_zip()? {
            let found = "a Word, spreadsheet or zip file";
            let advice = "save it as CSV or plain text";
            return Err(Error::new(&self.name, ErrorKind::Unsupported { found, advice }));
        }
        let (lines, guess) = self.decoded().all(limit)?;
        Ok((lines.join("\n"), guess))
    }

    fn decoded(self) -> DecodedLines<'a> {
        DecodedLines::new(self.name, self.bytes, self.encoding)
    }

    /// Looks at the first bytes, and refuses the kinds of file that they rule out. They reach the
    /// decoder in one piece, which lets it tell a binary file from text in another encoding.
    fn is_zip(&mut self) -> Result<bool, Error> {
        let mut start = Vec::new();
        let read = self.bytes.by_ref().take(1024).read_to_end(&mut start);
        read.map_err(|error| Error::new(&self.name, error))?;
        read::refuse_foreign(&start).map_err(|kind| Error::new(&self.name, kind))?;
        let is_zip = start.starts_with(b"PK\x03\x04");
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = Box::new(Cursor::new(start).chain(rest));
        Ok(is_zip)
    }

    fn content(self) -> Result<(Content, Option<Notice>), Error> {
        let (name, format) = (self.name.clone(), self.format);
        let named = |kind| Error::new(&name, kind);
        let limit = match format {
            Some(Format::Docx) => return Ok((read::office(self.bytes).map_err(named)?, None)),
            None | Some(Format::Text) => limits::FILE_BYTES,
            Some(_) => limits::MARKUP_BYTES,
        };
        let (lines, guess) = self.decoded().all(limit)?;
        Ok((read::text(lines, format).map_err(named)?, guess))
    }
}

/// The references of a [`Source`], in order. It ends after an error.
pub struct Entries<'a> {
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send + 'a>,
    notices: Vec<Notice>,
}

impl Entries<'_> {
    /// What was skipped or guessed, by line. It is complete before the first entry is read, except
    /// that a streamed entry may have a guess at the encoding among its own doubts.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}
