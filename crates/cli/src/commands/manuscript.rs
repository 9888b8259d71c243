//! `bibreformat manuscript`: a paper in, the same paper in another style out.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bibreformat_io::{Format, NoticeKind, check_output};
use bibreformat_list::{Converter, Output};
use bibreformat_manuscript::{Finding, Form, Links, Manuscript, Order, Restyled, Restyler, System};
use clap::ArgGroup;

use crate::input::{self, ReadArgs};
use crate::learner::KnowledgeArgs;
use crate::lessons::{self, LessonArgs};
use crate::output::{self, Destination};
use crate::report::{self, counted};
use crate::summary::Mentions;
use crate::target::TargetArgs;

const EXAMPLES: &str = r#"Examples:
  bibreformat manuscript paper.docx --to vancouver -o resubmission.docx
  bibreformat manuscript paper.docx --like samples.docx --cite "(Smith et al. 2001)" -o out.docx
  bibreformat manuscript paper.docx --to apa --track -o tracked.docx
  bibreformat manuscript paper.md --check

All but the citations and the list comes back as it was. A citation that matches no entry, or
several, stays as it is and is named on standard error."#;

/// Rewrite a paper's citations and its reference list, and nothing else
#[derive(clap::Args)]
#[command(
    override_usage = "bibreformat manuscript PAPER <--to STYLE | --like FILE | --examples PAIRS | \
        --model FILE | --check> [OPTIONS]",
    after_help = EXAMPLES,
    group = ArgGroup::new("taught").args(["examples", "side_by_side", "like", "model"]).multiple(true),
    group = ArgGroup::new("job").args(["examples", "side_by_side", "like", "model", "to", "check"])
        .multiple(true).required(true),
    mut_arg("to", |to| to.help("A style's or a journal's name (see `bibreformat styles`), or a .csl file")),
    mut_arg("split", |split| split.help("How --like and --side-by-side are cut into references")),
    mut_arg("no_knowledge", |it| it.hide(true).conflicts_with("paper")),
)]
pub struct Args {
    /// The paper: Word, Markdown, plain text or LaTeX; - reads standard input
    paper: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    /// A citation as it should be: "(Smith et al. 2001; Lee and Park 2003)", "[1,3-5]" or "^1^"
    #[arg(long, value_name = "SAMPLE")]
    cite: Option<Form>,
    /// Only list the citations that have no entry or several, and the entries that nothing cites
    #[arg(long, conflicts_with_all = ["to", "taught", "cite", "output", "sort", "track", "report"])]
    check: bool,
    /// Exit with status 3 if a citation or a reference needs review, or a reference is incomplete
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    lessons: LessonArgs,

    #[command(flatten)]
    read: ReadArgs,
    /// Write to FILE, in the paper's own format, in place of standard output
    #[arg(long, short, value_name = "FILE", help_heading = "Writing")]
    output: Option<PathBuf>,
    /// The order of the list [default: what the style or the sample citation needs, else input]
    #[arg(long, value_enum, value_name = "ORDER", help_heading = "Writing")]
    sort: Option<OrderChoice>,
    /// In a Word file, make the edits as tracked changes
    #[arg(long, help_heading = "Writing")]
    track: bool,
    /// In a Word file, put no comment on what needs review
    #[arg(long, help_heading = "Writing")]
    no_comments: bool,
    /// Also write a web page that shows each reference before and after, the doubtful ones first
    #[arg(long, value_name = "FILE.html", help_heading = "Writing")]
    report: Option<PathBuf>,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OrderChoice {
    Cited,
    Author,
    Input,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let inputs = args.lessons.inputs(&args.knowledge, [Some(&*args.paper), args.target.file()])?;
    let named = args.target.converter(&args.read)?;
    let mut destination = Destination::new(args.output.as_deref(), &inputs)?;
    let page = output::report_destination(args.report.as_deref(), args.output.as_deref(), &inputs)?;
    let learner = args.knowledge.learner(args.lessons.model.as_deref())?;
    let manuscript = Manuscript::read(args.read.source(&args.paper)?, learner.config())?;
    let document = manuscript.document();
    let skipped = document.list().notices.iter().filter(|it| {
        matches!(it.kind, NoticeKind::GuessedEncoding { .. } | NoticeKind::SkippedReferences { .. })
    });
    input::report_notices(skipped.map(|notice| (document.name(), notice)));
    if args.check {
        return check(&manuscript, args.strict);
    }
    args.check_format(document.format(), &destination)?;
    for output in args.output.iter().chain(&args.report) {
        check_output(output, document.includes().iter().filter_map(|it| it.path.as_ref()))?;
    }

    let (converter, taught) =
        args.lessons.converter(named, learner, &args.read, &manuscript.list())?;
    let restyled = args.restyler(converter).restyle(&manuscript)?;
    destination.write_all(&restyled.written.bytes)?;
    if let Some(mut page) = page {
        page.write_all(restyled.list.report().as_bytes())?;
        page.commit()?;
    }
    destination.commit()?;

    let suspects = taught.map_or(0, |taught| lessons::report_suspects(&taught));
    summarize(args, &manuscript, &restyled);
    let is_clean =
        restyled.list.summary.is_clean() && restyled.links.findings.is_empty() && suspects == 0;
    Ok(status(args.strict && !is_clean))
}

impl Args {
    fn check_format(&self, format: Format, destination: &Destination) -> Result<()> {
        let is_word = format == Format::Docx;
        ensure!(
            is_word || !self.track,
            "only a Word file can have tracked changes; leave out --track"
        );
        ensure!(!is_word || !destination.is_terminal(), "a Word file needs a name; give -o FILE");
        let Some(path) = &self.output else { return Ok(()) };
        let is_own = match (Output::from_path(path), Format::from_path(path)) {
            (Ok(Output::List(_)), None) => true,
            (_, named) => named == Some(format) || named == Some(Format::Text) && !is_word,
        };
        ensure!(
            is_own,
            "{}: a paper comes back in its own format; end the name as the paper's ends",
            path.display()
        );
        Ok(())
    }

    fn restyler(&self, converter: Converter) -> Restyler {
        let restyler = Restyler::new(converter).tracking(self.track).commenting(!self.no_comments);
        let restyler = self.cite.clone().into_iter().fold(restyler, Restyler::form);
        match self.sort {
            Some(OrderChoice::Cited) => restyler.order(Order::Cited),
            Some(OrderChoice::Author) => restyler.order(Order::Author),
            Some(OrderChoice::Input) => restyler.order(Order::Input),
            None => restyler,
        }
    }
}

fn check(manuscript: &Manuscript, is_strict: bool) -> Result<ExitCode> {
    let (links, mut out) = (manuscript.links()?, io::stdout().lock());
    for finding in &links.findings {
        writeln!(out, "{}", report::printable(&located(manuscript, finding)))?;
    }
    let entries = counted(manuscript.document().list().entries.len(), "reference");
    report::done(format_args!("{}, {entries}, {}", citations(manuscript, &links), queries(&links)));
    Ok(status(is_strict && !links.findings.is_empty()))
}

fn summarize(args: &Args, manuscript: &Manuscript, restyled: &Restyled) {
    let Restyled { written, links, list, completed_entries, .. } = restyled;
    let mut mentions = Mentions::new(manuscript.document().name());
    list.rows.iter().for_each(|row| mentions.add(row));
    mentions.report_rows(&list.summary, args.report.as_deref());
    links.findings.iter().for_each(|finding| report::warning(located(manuscript, finding)));
    if written.fields_made_text > 0 {
        report::note(format_args!(
            "{} became text, which a reference manager or Word no longer updates",
            counted(written.fields_made_text, "field")
        ));
    }
    if *completed_entries > 0 {
        let entries = counted(*completed_entries, "reference");
        report::note(format_args!("{entries} got the authors behind “et al.” from the fields"));
    }
    if let Some(encoding) = written.former_encoding {
        report::note(format_args!(
            "the file is now in UTF-8, as {encoding} lacks some of the new characters"
        ));
    }
    let has_natbib_labels =
        links.system == System::Commands && list.rows.iter().all(|it| it.output.label.is_none());
    if has_natbib_labels && !written.bytes.windows(6).any(|it| it == b"natbib") {
        report::note("a list that is cited by author and year needs \\usepackage{natbib}");
    }
    report::note(format_args!("{}, {}", citations(manuscript, links), queries(links)));
    mentions.report_advice(&list.summary, Output::List(manuscript.document().format()), None);
}

fn citations(manuscript: &Manuscript, links: &Links) -> String {
    let citations = counted(links.citations.len(), "citation");
    match links.system {
        System::Brackets => format!("{citations} in brackets"),
        System::Parentheses => format!("{citations} by number in parentheses"),
        System::Superscript => format!("{citations} by raised number"),
        System::Commands => {
            format!("{} in \\cite", counted(manuscript.document().keys().len(), "key"))
        }
        _ => format!("{citations} by author and year"),
    }
}

fn queries(links: &Links) -> String {
    match links.findings.len() {
        0 => "all linked".into(),
        count => format!("{count} to check"),
    }
}

fn located(manuscript: &Manuscript, finding: &Finding) -> String {
    format!("{}:{}: {finding}", manuscript.document().name(), finding.line)
}

fn status(needs_review: bool) -> ExitCode {
    if needs_review { report::NEEDS_REVIEW.into() } else { ExitCode::SUCCESS }
}
