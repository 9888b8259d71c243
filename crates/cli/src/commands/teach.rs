//! `bibreformat teach`: learns a style from corrections, as the agent of Mansfeld 2000, §4.1, does.

mod dialogue;
mod fields;
mod markup;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bibreformat_io::{AtomicFile, Format, check_output};
use bibreformat_list::{ModelFile, Output, Session};

use super::convert;
use crate::input::ReadArgs;
use crate::learner::KnowledgeArgs;
use crate::lessons::LessonArgs;
use crate::output::{OutputArgs, location};
use crate::{list, report};
use dialogue::{Dialogue, Ending};
use markup::Markup;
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
#[command(
    after_help = EXAMPLES,
    mut_arg("model", |model| model.help("Where the answers are saved, and resumed from [default: LIST.model.json]")),
)]
pub struct Args {
    /// The list, as a text, Markdown, HTML, LaTeX or Word file
    list: PathBuf,

    #[command(flatten)]
    lessons: LessonArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let usual = args.list.with_added_extension("model.json");
    let path = args.lessons.model.get_or_insert(usual).clone();
    args.check_files(&path)?;
    let file = ModelFile::lock(&path)?;
    let saved = args.knowledge.learner(path.try_exists()?.then_some(&path))?;
    let list = list::whole(&args.read, &args.list, saved.config())?;
    let mut terminal = Terminal::open()?;

    let examples = args.lessons.examples(saved, &args.read)?;
    let mut session = Session::new(examples, &list)?.saving_to(file);
    let writes_emphasis =
        !matches!(args.output.kind()?, Output::JsonLines | Output::List(Format::Text));
    let markup =
        if writes_emphasis || has_emphasis(&session) { Markup::Stars } else { Markup::Plain };

    if Dialogue::new(&mut session, &mut terminal, markup, list.name(), &path).run()?
        == Ending::Stopped
    {
        report::note("stopped; your answers are saved, and the same command resumes");
        return Ok(INTERRUPTED.into());
    }
    ensure!(session.is_trained(), "there is no example yet, so nothing was written");
    session.save()?;
    report::note(format_args!("the model is in {}", path.display()));
    let Args { list, lessons, read, output, knowledge } = args;
    let (target, strict) = (Default::default(), false);
    convert::run(&convert::Args { list, target, strict, lessons, read, output, knowledge })
}

fn has_emphasis(session: &Session) -> bool {
    session.rows().iter().any(|row| !row.input.is_plain() || !row.output().is_plain())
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
        for output in self.output.output.iter().chain(&self.output.report) {
            let is_model = location(output)? == location(model)?;
            ensure!(!is_model, "{}: the list and the model need a file each", output.display());
        }
        inputs.push(model);
        self.output.report_destination(&inputs)?;
        self.output.destination(&inputs).map(drop)
    }
}
