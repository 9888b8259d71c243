//! Converts a whole list: reads it, orders it, rewrites each reference and labels the rows.

mod dashes;
mod finish;
mod order;
mod rewrite;
mod workers;

use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;

use bibreformat_io::{AtomicFile, Labels, Split};
use bibreformat_learn::{Config, Learner, MOST_STUDIED};
use bibreformat_styles::{RecordFormat, Style, author_order};

use crate::learning::parse;
use crate::list::is_blank;
use crate::{Error, List, Output, Reference, Report, Row, RowWriter, Summary, Taught};
use dashes::Dashes;
pub(crate) use dashes::spell_out_stray_dashes;
use finish::Finisher;
pub use order::Order;
use rewrite::Rewriter;
use workers::Workers;

/// A batch ends at this size, if it has not all the rows that the workers take.
const BATCH_BYTES: usize = 1 << 20;

/// Each thread's caches take about 7 MB, and a stream should stay under 100 MB.
const MOST_THREADS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Examples(Arc<Taught>),
    Style(Box<Style>),
    Records(RecordFormat),
}

/// Converts lists to one target: the style of some examples, a named style or a record format.
#[derive(Clone, Debug)]
#[must_use]
pub struct Converter {
    pub(crate) target: Target,
    config: Config,
    studies: bool,
    order: Option<Order>,
    finishes: Option<bool>,
    renews_year_letters: bool,
    labels: Option<Labels>,
    recases_titles: bool,
    respells_journals: bool,
    threads: Option<NonZero<usize>>,
}

/// A converted list, in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The rows, in the order in which they are to be written.
    pub rows: Vec<Row>,
    /// What there is to say about them all.
    pub summary: Summary,
    name: String,
    converter: Converter,
}

impl Converter {
    /// Writes references as the examples show.
    pub fn by_examples(taught: impl Into<Arc<Taught>>) -> Self {
        Self::new(Target::Examples(taught.into()))
    }

    /// Writes references in a CSL style.
    pub fn to_style(style: Style) -> Self {
        Self::new(Target::Style(Box::new(style)))
    }

    /// Writes references as records.
    pub fn to_records(format: RecordFormat) -> Self {
        Self::new(Target::Records(format))
    }

    fn new(target: Target) -> Self {
        Self {
            target,
            config: Config::default(),
            studies: true,
            order: None,
            finishes: None,
            renews_year_letters: false,
            labels: None,
            recases_titles: true,
            respells_journals: true,
            threads: None,
        }
    }

    /// Sets the knowledge with which references are read for a style or a record format.
    pub fn config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Whether the list's own habits are studied first, to read it for a style or a record format.
    /// By default they are.
    pub fn studying(self, studies: bool) -> Self {
        Self { studies, ..self }
    }

    /// Sets the order. By default it is the style's, but the input's for a list read by lines.
    pub fn order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Whether a style adds year letters and repeated-author dashes. By default it does in its own order.
    pub fn finishing(self, finishes: bool) -> Self {
        Self { finishes: Some(finishes), ..self }
    }

    /// Whether the style also chooses anew the year letters that the list has. By default they stay,
    /// since the text cites by them.
    pub fn renewing_year_letters(self, renews: bool) -> Self {
        Self { renews_year_letters: renews, ..self }
    }

    /// Sets what becomes of numbers, keys and bullets. By default the pairs or the style decide.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// Whether titles are put into sentence case where a style asks for it. By default they are.
    pub fn recasing_titles(self, recases: bool) -> Self {
        Self { recases_titles: recases, ..self }
    }

    /// Whether journal names are abbreviated or spelled out as a style asks. By default they are.
    pub fn respelling_journals(self, respells: bool) -> Self {
        Self { respells_journals: respells, ..self }
    }

    /// Sets how many threads a long list gets. By default it is one for each core, up to eight.
    /// The rows are the same on any number.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The named style, if that is the target.
    pub fn style(&self) -> Option<&Style> {
        if let Target::Style(style) = &self.target { Some(style) } else { None }
    }

    /// Whether the target is a record format.
    pub fn writes_records(&self) -> bool {
        matches!(self.target, Target::Records(_))
    }

    /// Converts `list` in memory.
    pub fn convert(&self, list: List) -> Result<Converted, Error> {
        let (name, mut rows) = (list.name().to_owned(), Vec::new());
        let summary = self.stream(list, |batch| {
            rows.extend(batch);
            Ok::<_, Error>(())
        })?;
        Ok(Converted { rows, summary, name, converter: self.clone() })
    }

    /// Converts `list`, and hands its rows to `take` in batches. A list that is read by lines and
    /// keeps its order takes no more memory the longer it is.
    pub fn stream<E: From<Error> + Send>(
        &self,
        mut list: List,
        mut take: impl FnMut(Vec<Row>) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        let (learner, workers) = (self.learner_for(&list), self.workers());
        let mut summary = Summary { skipped: list.skipped(), ..Summary::default() };
        let mut rewriter = Rewriter::new(self, &learner);
        self.arrange(&mut list, &mut rewriter, &workers, &mut summary)?;

        let first: Vec<_> =
            list.references.drain(..list.references.len().min(MOST_STUDIED)).collect();
        let mut rest = list.references.into_iter().map(Ok).chain(list.rest.into_iter().flatten());
        let mut rows = rewriter.rewrite(first, &workers)?;
        let mut finisher = Finisher::new(self, &rows, summary);
        let (mut done, mut next) = (rows.len(), batch(&mut rest, &workers)?);
        while !next.is_empty() {
            workers.expect(done);
            done += next.len();
            let exchange =
                || take(finisher.finish(rows)).and_then(|()| Ok(batch(&mut rest, &workers)?));
            let (read, rewritten) = workers.join(exchange, || rewriter.rewrite(next, &workers));
            (next, rows) = (read?, rewritten?);
        }
        take(finisher.finish(rows))?;
        Ok(finisher.summary)
    }

    /// Reads every reference of `list` into its [record](Reference::record), with the names behind
    /// any repeated-author dash. The whole list is then in memory, without its blank lines.
    pub fn read(&self, list: &mut List) -> Result<(), Error> {
        list.load()?;
        self.read_all(list, &self.learner_for(list), &self.workers())
    }

    /// The positions of the references of `list` in `order`, as [`List::reorder`] takes them.
    /// The list is [read](Self::read) first.
    pub fn sort(&self, list: &mut List, order: Order) -> Result<Vec<usize>, Error> {
        self.read(list)?;
        Ok(self.positions(&list.references, order))
    }

    /// The learner that reads and, by examples, writes the references of `list`.
    fn learner_for(&self, list: &List) -> Learner {
        match &self.target {
            Target::Examples(taught) => taught.learner.clone(),
            _ if !self.studies => Learner::with_config(self.config.clone()),
            _ => {
                let typed =
                    list.references.iter().take(MOST_STUDIED).filter(|it| it.stored.is_none());
                let usable =
                    typed.map(|it| &it.entry).filter(|it| !it.is_too_long() && !is_blank(it));
                let mut learner = Learner::with_config(self.config.clone());
                learner.study(usable.map(|entry| &entry.text));
                learner
            }
        }
    }

    fn workers(&self) -> Workers {
        let cores =
            || std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        Workers::new(self.threads.map_or_else(cores, NonZero::get))
    }

    /// Does all that needs the whole list, if anything does: the order and the year letters.
    fn arrange(
        &self,
        list: &mut List,
        rewriter: &mut Rewriter,
        workers: &Workers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let usual = if list.split == Split::Auto { Order::Style } else { Order::Input };
        let order = self.order.unwrap_or(usual);
        let finishing = self.style().filter(|_| self.finishes.unwrap_or(order == Order::Style));
        let sorts = order == Order::Author
            || order == Order::Style && self.style().is_some_and(Style::sorts);
        let lettering = finishing.filter(|style| style.uses_year_letters());
        if sorts || lettering.is_some() {
            list.load()?;
            self.read_all(list, rewriter.learner, workers).map_err(|error| match error {
                Error::Learner(refusal) if sorts => Error::Unsortable(refusal),
                other => other,
            })?;
        }
        rewriter.see_habits(&mut list.references, workers)?;
        // In the order in which they were read, the records lie close together in memory.
        let positions = self.positions(&list.references, if sorts { order } else { Order::Input });
        if let Some(style) = lettering {
            rewriter.set_letters(order::letters(
                style,
                &list.references,
                &positions,
                self.renews_year_letters,
            ));
        }
        if !positions.is_sorted() {
            summary.is_reordered = true;
            summary.breaks_numbering = list.entries().any(finish::is_cited_by_number);
            list.reorder(&positions)?;
        }
        rewriter.has_dashes = finishing.is_some();
        Ok(())
    }

    fn read_all(&self, list: &mut List, learner: &Learner, workers: &Workers) -> Result<(), Error> {
        workers.expect(list.references.len());
        read(&mut list.references, learner, workers, &mut Dashes::default())
    }

    fn positions(&self, references: &[Reference], order: Order) -> Vec<usize> {
        match (order, self.style()) {
            (Order::Author, style) => order::sorted(references, |records| {
                author_order(records, style.map_or("en", Style::locale))
            }),
            (Order::Style, Some(style)) if style.sorts() => {
                let mut positions = order::sorted(references, |records| style.order(records));
                if style.uses_year_letters() && !self.renews_year_letters {
                    order::follow_letters(&mut positions, references);
                }
                positions
            }
            _ => (0..references.len()).collect(),
        }
    }
}

/// Reads those of `references` that have no record yet. They go on from where `dashes` has got to.
fn read(
    references: &mut [Reference],
    learner: &Learner,
    workers: &Workers,
    dashes: &mut Dashes,
) -> Result<(), Error> {
    let is_open =
        |reference: &&mut Reference| reference.reading.is_none() && !is_blank(&reference.entry);
    let mut read =
        workers.map(references.iter_mut().filter(is_open).collect(), |scratch, reference| {
            reference.reading = Some(parse(learner, scratch, &reference.entry.text)?.into());
            Ok::<_, Error>(reference)
        })?;
    dashes.resolve(&mut read);
    Ok(())
}

/// The next references. There are none at the end of the list.
fn batch(
    references: &mut impl Iterator<Item = Result<Reference, bibreformat_io::Error>>,
    workers: &Workers,
) -> Result<Vec<Reference>, Error> {
    let rows = workers.batch_rows();
    let (mut batch, mut bytes) = (Vec::with_capacity(rows), 0);
    while batch.len() < rows && bytes < BATCH_BYTES {
        let Some(reference) = references.next().transpose()? else { break };
        bytes += reference.entry.text.len();
        batch.push(reference);
    }
    Ok(batch)
}

impl Converted {
    /// Writes the list to `out`. A Word file gets a comment on each doubtful reference.
    pub fn write<W: Write>(&self, out: W, output: Output) -> Result<W, Error> {
        let mut writer = RowWriter::new(out, output, &self.converter)?;
        self.rows.iter().try_for_each(|row| writer.write(row))?;
        writer.finish()
    }

    /// Writes the list to the file at `path`, in the format that its name ends in. An existing
    /// file is replaced only once all is written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let output = Output::for_file(path.as_ref(), &self.converter)?;
        Ok(self.write(AtomicFile::create(path)?, output)?.commit()?)
    }

    /// A web page that shows each reference before and after, the doubtful ones first.
    pub fn report(&self) -> String {
        let mut report = Report::new(&self.name);
        self.rows.iter().for_each(|row| report.add(row));
        report.page(&self.summary)
    }
}
