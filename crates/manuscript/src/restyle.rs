//! Rewrites a paper's list and its citations together.

use std::path::{Path, PathBuf};

use bibreformat_io::document::{Comment, Document, NewEntry, Revision, Written};
use bibreformat_io::{Format, Labels};
use bibreformat_list::{self as list, Converted, Converter, Doubt, List, Output, Row, as_sentence};
use bibreformat_record::{Name, People, Record, Role};
use bibreformat_styles::{CitationKind, Style, filed_under, year_and_letter};
use bibreformat_token::Text;
use rustc_hash::FxHashMap;

use crate::write::{self, Kind, Names, Target};
use crate::{Citation, Error, Form, Links, Manuscript, Problem, System};

/// The order of the new list. Entries stay under their own headings, if the list has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// By first citation. Entries that nothing cites come last.
    Cited,
    /// By author, then by year and title.
    Author,
    /// As it was.
    Input,
}

/// Restyles manuscripts: the list as a [`Converter`] does, and the citations to match.
#[derive(Clone, Debug)]
#[must_use]
pub struct Restyler {
    converter: Converter,
    form: Option<Form>,
    order: Option<Order>,
    is_tracked: bool,
    has_comments: bool,
}

/// A restyled manuscript, in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Restyled {
    /// The file, in the format that it came in.
    pub written: Written,
    /// The citations as they were, and what needs a look.
    pub links: Links,
    /// The new list, with the doubts about each entry.
    pub list: Converted,
    /// How many entries got the authors behind their "et al." from a reference manager's field.
    pub completed_entries: usize,
    /// The manuscript's file, and those that it includes.
    sources: Vec<PathBuf>,
}

impl Restyler {
    /// Writes lists with `converter`, whose own order and labels do not count.
    pub fn new(converter: Converter) -> Self {
        Self { converter, form: None, order: None, is_tracked: false, has_comments: true }
    }

    /// Sets the form of the citations. By default it is that of the named style; by examples,
    /// they keep their form and only follow the list.
    pub fn form(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    /// Sets the order of the list. By default it is that of a named style that sorts; else by
    /// citation for numbers and by author for names; and as it was, if the citations keep their form.
    pub fn order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Whether a Word file gets the edits as tracked changes. By default it does not.
    pub fn tracking(self, is_tracked: bool) -> Self {
        Self { is_tracked, ..self }
    }

    /// Whether a Word file gets a comment on all that needs a look. By default it does.
    pub fn commenting(self, has_comments: bool) -> Self {
        Self { has_comments, ..self }
    }

    /// Restyles `manuscript`.
    pub fn restyle(&self, manuscript: &Manuscript) -> Result<Restyled, Error> {
        let document = manuscript.document();
        let is_latex = document.format() == Format::Bbl;
        let form = self.chosen_form(is_latex)?;
        let mut list = manuscript.list();
        self.converter.read(&mut list)?;
        let (links, authors) = manuscript.link(&list)?;
        let completed_entries = complete_authors(&mut list, authors);

        let order = self.positions(&mut list, &links, form.as_ref(), &document.list_parts())?;
        list.reorder(&order)?;
        let mut converter = self.converter.clone().order(list::Order::Input).finishing(true);
        converter = converter.renewing_year_letters(form.is_some());
        if let Some(labels) =
            self.labels(manuscript, links.system, form.as_ref(), order.is_sorted())
        {
            converter = converter.labels(labels);
        }
        let mut converted = converter.convert(list)?;
        // The citations follow the list, so its new labels and letters part none from its entry.
        (converted.summary.relettered, converted.summary.loses_labels) = (0, false);

        let mut revision = Revision { is_tracked: self.is_tracked, ..Revision::default() };
        let own_form = || match links.system {
            _ if manuscript.labels.has_keys() => None,
            System::AuthorYear | System::Commands => None,
            _ => Form::of_numbered(&links.citations, document.paragraphs()).or("[1]".parse().ok()),
        };
        let keeps_form = form.is_none();
        // Citations that stay need the letters that they have, whatever the examples show.
        for row in converted.rows.iter_mut().filter(|_| keeps_form) {
            let letter = row.record.as_ref().map_or("", |it| year_and_letter(it).1).to_owned();
            set_letter(row, &letter);
        }
        if let Some(form) = form.or_else(own_form) {
            let mut positions = vec![0; order.len()];
            order.iter().enumerate().for_each(|(position, &entry)| positions[entry] = position);
            let moves = |citation: &Citation| {
                citation
                    .mentions
                    .iter()
                    .any(|it| it.number != it.link.entry().map(|entry| positions[entry] + 1))
            };
            let citations =
                links.citations.iter().filter(|it| it.is_linked() && (!keeps_form || moves(it)));
            let target = self.target(&form, &mut converted.rows, keeps_form);
            revision.edits = write::edits(
                citations,
                document.paragraphs(),
                (links.system, &form, target),
                &positions,
            );
        }
        settle_links(document, &mut converted);
        if is_latex {
            let mut linked = converted.clone();
            for Row { index, output, .. } in &mut linked.rows {
                output.text = document.linked_for_latex(*index, &output.text);
            }
            let bytes = linked.write(Vec::new(), Output::List(Format::Bbl))?;
            revision.bibliography = Some(String::from_utf8_lossy(&bytes).into_owned());
        } else {
            self.add_list_and_comments(&mut revision, &converted.rows, &links);
        }
        let included = document.includes().iter().filter_map(|it| it.path.clone());
        Ok(Restyled {
            written: document.write(&revision)?,
            links,
            list: converted,
            completed_entries,
            sources: included.chain([document.name().into()]).collect(),
        })
    }

    fn chosen_form(&self, is_latex: bool) -> Result<Option<Form>, Error> {
        match (&self.form, self.converter.style()) {
            _ if self.converter.writes_records() => Err(Error::Records),
            (Some(form), _) => Ok(Some(form.clone())),
            // LaTeX makes the notes.
            (None, Some(style)) if is_latex && style.citation_form().kind == CitationKind::Note => {
                Ok(None)
            }
            (None, style) => style.map(Form::of_style).transpose(),
        }
    }

    /// The old positions of the entries, in their new order.
    fn positions(
        &self,
        list: &mut List,
        links: &Links,
        form: Option<&Form>,
        parts: &[usize],
    ) -> Result<Vec<usize>, Error> {
        let count = list.references().len();
        let is_numbered = form.map(Form::is_numbered);
        let sorts = self.converter.style().is_some_and(|style| {
            style.sorts() && (style.numbering().is_some() || is_numbered != Some(true))
        });
        let usual =
            is_numbered.map_or(Order::Input, |it| if it { Order::Cited } else { Order::Author });
        let converter = self.converter.clone().renewing_year_letters(form.is_some());
        let mut order = match self.order.unwrap_or(usual) {
            _ if sorts && self.order.is_none() => converter.sort(list, list::Order::Style)?,
            Order::Author => converter.sort(list, list::Order::Author)?,
            Order::Input => (0..count).collect(),
            Order::Cited => {
                let mut ranks = vec![count; count];
                links.cited.iter().enumerate().for_each(|(rank, &entry)| ranks[entry] = rank);
                let mut order: Vec<_> = (0..count).collect();
                order.sort_by_key(|&entry| ranks[entry]);
                order
            }
        };
        order.sort_by_key(|&entry| parts[entry]);
        Ok(order)
    }

    /// What the citations need of the list's labels, if anything.
    fn labels(
        &self,
        manuscript: &Manuscript,
        system: System,
        form: Option<&Form>,
        keeps_order: bool,
    ) -> Option<Labels> {
        let has_numbered_style = self.converter.style().is_some_and(|it| it.numbering().is_some());
        match (form.map(Form::is_numbered), system) {
            (Some(true), _) => Some(Labels::Number),
            (Some(false), _) if has_numbered_style && self.form.is_none() => Some(Labels::Number),
            (Some(false), _) => Some(Labels::Drop),
            (None, _) if manuscript.labels.has_keys() => Some(Labels::Keep),
            (None, System::AuthorYear | System::Commands)
                if keeps_order || !manuscript.labels.are_shown =>
            {
                None
            }
            (None, _) => Some(Labels::Number),
        }
    }

    /// What `form` makes of citations of `rows`. It gives their years the letters that it needs.
    fn target<'f>(&self, form: &'f Form, rows: &mut [Row], keeps_letters: bool) -> Target<'f> {
        let style = match &form.kind {
            Kind::Names(style) => style,
            Kind::Numbers(numbers) => {
                rows.iter_mut().filter(|_| !keeps_letters).for_each(|row| set_letter(row, ""));
                return Target::Numbers(numbers);
            }
        };
        let records: Vec<_> = rows.iter().map(citable).collect();
        let records: Vec<_> = records.iter().collect();
        let letters = self.letters(style, rows, &records);
        rows.iter_mut().zip(&letters).for_each(|(row, letter)| set_letter(row, letter));
        Target::Names(Box::new(Names::new(style, &records, &letters)))
    }

    fn letters(&self, style: &Style, rows: &[Row], records: &[&Record]) -> Vec<String> {
        let chosen = rows.iter().map(|row| row.year_letter.clone()).collect::<Option<_>>();
        chosen.filter(|_| self.form.is_none()).unwrap_or_else(|| style.year_letters(records))
    }

    fn add_list_and_comments(&self, revision: &mut Revision, rows: &[Row], links: &Links) {
        let mut uncited = FxHashMap::default();
        for finding in links.findings.iter().filter(|_| self.has_comments) {
            match (&finding.problem, finding.place) {
                (Problem::Uncited { index }, _) => {
                    drop(uncited.insert(*index, "Nothing cites this entry.".to_owned()))
                }
                (_, Some((paragraph, span))) => {
                    revision.comments.push(Comment {
                        paragraph,
                        span,
                        text: as_sentence(&finding.to_string()),
                    });
                }
                _ => {}
            }
        }
        revision.entries.extend(rows.iter().map(|row| {
            let doubts = (self.has_comments && row.needs_review()).then(|| list::comment(row));
            let comment =
                uncited.remove(&row.index).into_iter().chain(doubts).reduce(|a, b| a + "\n" + &b);
            let text = if row.output.text.is_empty() { &row.input.text } else { &row.output.text };
            NewEntry {
                origin: row.index,
                label: row.output.label.clone(),
                text: text.clone(),
                comment,
            }
        }));
    }
}

impl Restyled {
    /// Writes the file at `path`. It refuses to replace the manuscript or a file that it includes,
    /// and replaces any other only once all is written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        bibreformat_io::check_output(path.as_ref(), &self.sources)?;
        Ok(bibreformat_io::write_atomically(path, &self.written.bytes)?)
    }
}

/// Takes back the doubts about links that stay on their words.
fn settle_links(document: &Document, list: &mut Converted) {
    for Row { index, output, doubts, .. } in &mut list.rows {
        doubts.retain(|doubt| !matches!(doubt, Doubt::File(it) if document.keeps_link(*index, &output.text, it)));
    }
    list.summary.to_review = list.rows.iter().filter(|row| row.needs_review()).count();
}

/// Gives the entries that end their authors with "et al." the `stored` ones, and counts them.
fn complete_authors(list: &mut List, stored: FxHashMap<usize, People>) -> usize {
    let mut count = 0;
    for (index, authors) in stored {
        let reference = &mut list.references_mut()[index];
        let is_cut = |own: &People| own.others && own.names.len() < authors.names.len();
        if reference.record().is_some_and(|it| is_cut(&it.authors)) {
            reference.set_authors(authors);
            count += 1;
        }
    }
    count
}

/// The record that `row` is cited by. An entry that could not be read goes by its first words.
fn citable(row: &Row) -> Record {
    let mut record =
        row.record.clone().unwrap_or_else(|| Record::new(bibreformat_record::Kind::Other));
    if filed_under(&record).is_empty() {
        let text = row.input.text.as_str();
        let opening =
            text.split([',', '.', '(']).next().unwrap_or_default().split_whitespace().take(4);
        record.authors.names.push(Name::Literal(opening.collect::<Vec<_>>().join(" ")));
        if let Some(year) = crate::find::first_year(text).filter(|_| !record.has(Role::Year)) {
            record.set(Role::Year, year);
        }
    }
    record
}

/// Has `letter` follow the year of `row`, where the list's own style has written another or none.
fn set_letter(row: &mut Row, letter: &str) {
    let Some((year, own)) = row.record.as_ref().map(year_and_letter).filter(|it| !it.0.is_empty())
    else {
        return;
    };
    let (written, text) = (row.year_letter.as_deref().unwrap_or(own), &row.output.text);
    let find = |letter: &str| {
        let dated = [year, letter].concat();
        let stands_alone = |&at: &usize| {
            !text.as_str()[..at].ends_with(char::is_alphanumeric)
                && !text.as_str()[at + dated.len()..].starts_with(char::is_alphanumeric)
        };
        text.as_str()
            .match_indices(&dated)
            .map(|it| it.0)
            .find(stands_alone)
            .map(|at| at + year.len()..at + dated.len())
    };
    if let Some(old) =
        find(written).or_else(|| find("")).filter(|old| text.as_str()[old.clone()] != *letter)
    {
        let mut new: Text = text.slice(0..old.start);
        new.push(letter, text.emphasis_at(old.start - 1));
        new.append(&text.slice(old.end..text.len()));
        row.output.text = new;
    }
}
