//! `bibreformat teach`: learns a style from corrections, as the agent of Mansfeld 2000, §4.1, does.

mod dialogue;
mod fields;
mod markup;
mod model;
mod session;
mod terminal;

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bibreformat_io::{AtomicFile, Format, check_output};

use super::convert::{self, Order};
use crate::input::ReadArgs;
use crate::learner::KnowledgeArgs;
use crate::lessons::{LessonArgs, Setting};
use crate::output::OutputArgs;
use crate::report;
use dialogue::{Dialogue, Ending};
use markup::Markup;
use model::Model;
use session::Session;
use terminal::Terminal;

/// The exit status after Ctrl-C, as a shell would report it.
const INTERRUPTED: u8 = 130;

const EXAMPLES: &str = "\
Examples:
  bibreformat teach list.txt -o new.txt
  bibreformat teach paper.docx --like samples.docx --model house.json -o references.docx

Keys:
  Enter   accept the line, as proposed or as you edited it
  Ctrl-N  skip this reference
  Ctrl-Z  undo the last answer or skip
  Ctrl-O  show the reference's fields, and put them right
  Ctrl-G  go to another reference
  Ctrl-D  finish, and write the converted list
  Ctrl-C  stop with status 130; every answer is saved, and the same command resumes";

/// Convert a list by correcting one proposal at a time
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The list, as a text, Markdown, HTML, LaTeX or Word file
    list: PathBuf,
    /// Where the answers are saved, and resumed from [default: LIST.model.json]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    lessons: LessonArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// The order of the references
    #[arg(long, value_enum, value_name = "ORDER", default_value_t = Order::Input)]
    sort: Order,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let path = args.model.clone().unwrap_or_else(|| args.list.with_added_extension("model.json"));
    args.check_files(&path)?;
    let saved = args.knowledge.learner(path.try_exists()?.then_some(&path))?;
    let (name, list) = args.read.whole(&args.list, saved.config())?;
    let mut terminal = Terminal::open()?;

    let setting = Setting { read: &args.read, model: Some(&path), name: &name, list: &list };
    let model = Model::new(path.clone(), saved, &args.lessons, &setting)?;
    let mut session = Session::new(model, &list)?;
    let writes_emphasis = args.output.list_format()?.is_some_and(|format| format != Format::Text);
    let markup =
        if writes_emphasis || session.has_emphasis() { Markup::Stars } else { Markup::Plain };

    if Dialogue::new(&mut session, &mut terminal, markup, &name).run()? == Ending::Stopped {
        report::note("stopped; your answers are saved, and the same command resumes");
        return Ok(INTERRUPTED.into());
    }
    ensure!(session.model().is_trained(), "there is no example yet, so nothing was written");
    session.model().save()?;
    report::note(format_args!("the model is in {}", path.display()));
    let Args { list, lessons, read, output, sort, knowledge, .. } = args;
    let (model, to, strict) = (Some(path), None, false);
    convert::run(&convert::Args { list, to, strict, lessons, model, read, output, sort, knowledge })
}

impl Args {
    /// Refuses now what would otherwise fail after the user's work.
    fn check_files(&self, model: &Path) -> Result<()> {
        let mut inputs: Vec<_> = self.lessons.files().chain([self.list.as_path()]).collect();
        inputs.extend(self.knowledge.knowledge.as_deref());
        for &path in inputs.iter().chain([&model]) {
            let is_stream = path == "-" || (path.exists() && !path.is_file());
            ensure!(!is_stream, "{}: teach reads this twice, so it must be a file", path.display());
        }
        check_output(model, &inputs)?;
        drop(AtomicFile::create(model)?);
        if let Some(output) = &self.output.output {
            let is_model = location(output)? == location(model)?;
            ensure!(!is_model, "{}: the list and the model need a file each", output.display());
        }
        inputs.push(model);
        self.output.destination(&inputs).map(drop)
    }
}

/// One name for a file that need not exist yet.
fn location(file: &Path) -> Result<PathBuf> {
    let file = path::absolute(file)?;
    let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
    Ok(folder.zip(file.file_name()).map_or(file.clone(), |(folder, name)| folder.join(name)))
}
