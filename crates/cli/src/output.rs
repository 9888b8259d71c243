//! Where a list is written, in which format, and with which labels.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use bibreformat_io::{AtomicFile, Entry, Format, Labels, Writer, check_output, split_label};

use crate::labels::{self, Frame, Labelling};

/// The options of every command that writes a converted list.
#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct OutputArgs {
    /// Write to FILE in place of standard output; it is replaced only once all is written
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format to write [default: by the name after -o, else text]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<OutputFormat>,
    /// What to do with numbers, keys and bullets [default: as the pairs or the style do, else keep]
    #[arg(long, value_enum, value_name = "HOW")]
    pub labels: Option<LabelChoice>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    #[value(alias = "txt")]
    Text,
    Jsonl,
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(alias = "latex")]
    Bbl,
    Docx,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LabelChoice {
    Keep,
    Drop,
    Number,
}

impl OutputArgs {
    /// The format of the list, or `None` for JSON Lines.
    pub fn list_format(&self) -> Result<Option<Format>> {
        Ok(Some(match self.format {
            Some(OutputFormat::Jsonl) => return Ok(None),
            Some(OutputFormat::Text) => Format::Text,
            Some(OutputFormat::Markdown) => Format::Markdown,
            Some(OutputFormat::Html) => Format::Html,
            Some(OutputFormat::Bbl) => Format::Bbl,
            Some(OutputFormat::Docx) => Format::Docx,
            None => return self.output.as_deref().map_or(Ok(Some(Format::Text)), format_by_name),
        }))
    }

    /// Starts the output. Fails at once if it is one of `inputs`, or could not be written.
    pub fn destination(&self, inputs: &[&Path]) -> Result<Destination> {
        let destination = Destination::new(self.output.as_deref(), inputs)?;
        let is_binary = self.list_format()? == Some(Format::Docx);
        ensure!(
            !(is_binary && destination.is_terminal()),
            "a Word file needs a name; give -o FILE"
        );
        Ok(destination)
    }
}

/// The format that the extension of `path` names, or `None` for JSON Lines.
pub fn format_by_name(path: &Path) -> Result<Option<Format>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "jsonl" | "ndjson" => Ok(None),
        "doc" | "odt" | "pdf" | "rtf" | "xlsx" => bail!(
            "{}: cannot write .{extension}; end the name in .docx, .html, .md, .bbl or .txt",
            path.display()
        ),
        _ => Ok(Some(Format::from_path(path).unwrap_or_default())),
    }
}

/// Standard output, or a file that takes its place only at [`commit`](Self::commit).
pub enum Destination {
    Standard(io::Stdout),
    File(AtomicFile, PathBuf),
}

impl Destination {
    /// The file at `path`, which must be none of `inputs`. No path, or `-`, is standard output.
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self::Standard(io::stdout()));
        };
        check_output(path, inputs)?;
        Ok(Self::File(AtomicFile::create(path)?, path.into()))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard(out) if out.is_terminal())
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Standard(mut out) => Ok(out.flush()?),
            Self::File(file, _) => Ok(file.commit()?),
        }
    }

    /// `error` with the name of what could not be written.
    fn named(&self, error: io::Error) -> io::Error {
        let name = match self {
            Self::Standard(_) => Path::new("standard output"),
            Self::File(_, path) => path,
        };
        io::Error::new(error.kind(), format!("cannot write to {}: {error}", name.display()))
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(out) => out,
            Self::File(file, _) => file,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush().map_err(|error| self.named(error))
    }
}

/// Gives each written reference its label: by `--labels`, or else as the pairs or the style do.
pub struct Labeller {
    choice: Option<LabelChoice>,
    shown: Labelling,
    /// The frame for `--labels number`, once the first reference has settled it.
    frame: Option<Frame>,
    count: usize,
}

impl Labeller {
    pub fn new(choice: Option<LabelChoice>, shown: Labelling) -> Self {
        Self { choice, shown, frame: None, count: 0 }
    }

    /// Replaces the label of `entry`, whose text is the converted one.
    pub fn relabel(&mut self, entry: &mut Entry) {
        if crate::input::is_blank(entry) {
            return;
        }
        self.count += 1;
        let renews = matches!(self.choice, Some(LabelChoice::Drop | LabelChoice::Number));
        if renews && entry.label.is_none() {
            // With `--split lines` any label is still in the text.
            (entry.label, entry.text) = split_label(&entry.text);
        }
        let own = entry.label.take();
        let shown = || self.shown.label(own.as_deref(), self.count);
        entry.label = match self.choice {
            None => shown(),
            Some(LabelChoice::Keep) => own,
            Some(LabelChoice::Drop) => None,
            Some(LabelChoice::Number) => {
                let frame = self.frame.get_or_insert_with(|| {
                    let numeric = |label: &String| labels::number(label).is_some();
                    let model = shown().filter(numeric).or(own.clone().filter(numeric));
                    model.and_then(|label| Frame::of(&label)).unwrap_or_else(Frame::brackets)
                });
                Some(frame.around(self.count))
            }
        };
    }
}

/// Writes a converted list in any format but JSON Lines.
pub struct ListWriter {
    writer: Writer<Destination>,
    format: Format,
    labeller: Labeller,
}

impl ListWriter {
    pub fn new(destination: Destination, format: Format, labeller: Labeller) -> Result<Self> {
        Ok(Self { writer: Writer::new(destination, format, Labels::Keep)?, format, labeller })
    }

    /// Adds `entry`: the converted text, with the label and key that the reference came with.
    pub fn write(&mut self, mut entry: Entry) -> Result<()> {
        let own = entry.label.clone();
        self.labeller.relabel(&mut entry);
        if let Some(key) = entry.key.as_mut().filter(|_| self.format == Format::Bbl) {
            match own {
                // The option of such a `\bibitem` tells natbib how to cite, and must stay.
                None if key.option.is_some() => entry.label = None,
                _ if own != entry.label => key.option = None,
                _ => {}
            }
        }
        Ok(self.writer.write(&entry)?)
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finish()?.commit()
    }
}
