//! Rewrites the references of one list, batch by batch.

use std::hint::black_box;

use bibreformat_learn::{Learner, MOST_STUDIED, Scratch};
use bibreformat_record::{Name, Record, Role};
use bibreformat_styles::{self as styles, Options, RecordFormat, Style, WordUse, is_in_title_case};
use bibreformat_token::Text;

use super::dashes::Dashes;
use super::workers::{SHARE, Workers};
use super::{Converter, Target, read};
use crate::learning::{doubts_and_remarks, word_uses};
use crate::list::is_blank;
use crate::{Doubt, Error, LeftOut, Reference, Remark, Row, Taught};

/// A list needs so many titles that show their case before it has a habit.
const FEWEST_TITLES: usize = 3;

pub(super) struct Rewriter<'c> {
    converter: &'c Converter,
    pub learner: &'c Learner,
    /// Whether a style may write a dash for the authors of the entry before.
    pub has_dashes: bool,
    dashes: Dashes,
    /// The year letters of the references that are yet to come, if the style has chosen them.
    letters: Option<std::vec::IntoIter<String>>,
    /// The record of the last reference of the batch before.
    previous: Option<Record>,
    /// Whether the list has title case in the titles of whole works, and in those of parts, if it
    /// has a habit.
    has_title_case: [Option<bool>; 2],
}

impl<'c> Rewriter<'c> {
    pub fn new(converter: &'c Converter, learner: &'c Learner) -> Self {
        let (has_dashes, dashes, letters, previous, has_title_case) = Default::default();
        Self { converter, learner, has_dashes, dashes, letters, previous, has_title_case }
    }

    pub fn set_letters(&mut self, letters: Vec<String>) {
        self.letters = Some(letters.into_iter());
    }

    /// Looks at the case of the titles with which the list opens, before it is sorted.
    pub fn see_habits(
        &mut self,
        references: &mut [Reference],
        workers: &Workers,
    ) -> Result<(), Error> {
        if self.converter.style().is_none() {
            return Ok(());
        }
        let count = references.len().min(MOST_STUDIED);
        read(&mut references[..count], self.learner, workers, &mut self.dashes)?;
        self.has_title_case = [false, true].map(|are_parts| {
            let records = references[..count].iter().filter_map(Reference::record);
            let titles = records
                .filter(|it| it.kind.is_part() == are_parts)
                .filter_map(|it| it.fields.get(&Role::Title));
            let cases: Vec<_> = titles.filter_map(is_in_title_case).collect();
            let titled = cases.iter().filter(|&&is_titled| is_titled).count();
            // Two in three must agree.
            let is_habit = cases.len() >= FEWEST_TITLES
                && 3 * titled.max(cases.len() - titled) >= 2 * cases.len();
            is_habit.then_some(2 * titled > cases.len())
        });
        Ok(())
    }

    pub fn rewrite(
        &mut self,
        mut batch: Vec<Reference>,
        workers: &Workers,
    ) -> Result<Vec<Row>, Error> {
        if !matches!(self.converter.target, Target::Examples(_)) {
            read(&mut batch, self.learner, workers, &mut self.dashes)?;
        }
        match &self.converter.target {
            Target::Examples(taught) => {
                workers.map(batch, |scratch, it| predicted(taught, scratch, it))
            }
            Target::Style(style) => self.in_style(style, batch, workers),
            Target::Records(format) => {
                Ok(batch.into_iter().map(|it| as_record(*format, it)).collect())
            }
        }
    }

    fn in_style(
        &mut self,
        style: &Style,
        batch: Vec<Reference>,
        workers: &Workers,
    ) -> Result<Vec<Row>, Error> {
        let letters: Vec<_> =
            batch.iter().map(|_| self.letters.as_mut().and_then(Iterator::next)).collect();
        let words = word_uses(self.learner.config()).filter(|_| self.converter.recases_titles);
        let entries = workers.map((0..batch.len()).collect(), |_, position| {
            if position.is_multiple_of(SHARE) {
                fetch(&batch[position..batch.len().min(position + SHARE)]);
            }
            let reference = &batch[position];
            let Some(record) = reference.record() else { return Ok(None) };
            let names = reference.stored.as_ref().map(|it| &it.proper_names);
            let own_words = words.as_ref().map(|words| {
                move |word: &str| {
                    if names.is_some_and(|it| it.contains(word)) {
                        WordUse::Name
                    } else {
                        words(word)
                    }
                }
            });
            let previous =
                position.checked_sub(1).map_or(self.previous.as_ref(), |it| batch[it].record());
            let mut options = Options::default()
                .respelling_journals(self.converter.respells_journals)
                .expecting_title_case(self.has_title_case[usize::from(record.kind.is_part())]);
            options = own_words.as_ref().map_or(options, |words| options.recasing(words));
            options =
                letters[position].as_ref().map_or(options, |letter| options.year_letter(letter));
            options = previous.filter(|_| self.has_dashes).map_or(options, |it| options.after(it));
            Ok::<_, Error>(Some(style.render_with(record, &options)))
        })?;
        self.previous = batch.last().and_then(Reference::record).cloned();
        let rows = batch.into_iter().zip(entries).zip(letters);
        Ok(rows
            .map(|((reference, entry), year_letter)| Row {
                year_letter,
                ..styled(reference, entry)
            })
            .collect())
    }
}

/// Brings the records of `batch` into the processor's cache. Those of a sorted list lie all over
/// memory, and only in loops this short does it wait for many of them at once.
fn fetch(batch: &[Reference]) {
    let records = || batch.iter().filter_map(Reference::record);
    let first = |text: &str| usize::from(text.bytes().next().unwrap_or_default());
    let of_name = |name: &Name| match name {
        Name::Person(person) => first(&person.given) + first(&person.family),
        _ => 0,
    };
    let touch = |part: &dyn Fn(&Record) -> usize| black_box(records().map(part).sum::<usize>());
    let opening = |it: &Reference| {
        let role = it.reading.as_ref().and_then(|it| it.fields.first()).map(|field| field.role);
        first(it.entry.text.as_str()) + role.map_or(0, |role| role as usize)
    };
    black_box(batch.iter().map(opening).sum::<usize>());
    touch(&|record| record.fields.first_key_value().map_or(0, |(_, text)| text.len()));
    touch(&|record| record.fields.values().map(|text| first(text.as_str())).sum());
    touch(&|record| record.creators().names.iter().map(of_name).sum());
}

fn predicted(taught: &Taught, scratch: &mut Scratch, reference: Reference) -> Result<Row, Error> {
    if is_blank(&reference.entry) {
        return Ok(unchanged(reference));
    }
    let input = taught.labelling.input(&reference.entry);
    let prediction = match reference.reading.as_ref().filter(|_| reference.stored.is_some()) {
        Some(reading) => taught.learner.predict_record(&reading.record)?,
        None => taught.learner.predict_with(scratch, &input)?,
    };
    let first_author = prediction.first_author().map(|span| span.of(input.as_str()).to_owned());
    let mut row = Row::new(reference, prediction.output().clone());
    row.first_author = first_author;
    let (doubts, remarks) = doubts_and_remarks(&prediction);
    row.doubts.extend(doubts);
    row.remarks = remarks;
    row.left_out.extend(prediction.left_out().iter().map(|it| LeftOut::new(&it.field, &it.text)));
    row.confidence = prediction.confidence();
    row.prediction = Some(prediction);
    Ok(row)
}

fn unchanged(reference: Reference) -> Row {
    let text = reference.entry.text.clone();
    Row::new(reference, text)
}

/// The row of a reference that has been read, with this `output`.
fn from_reading(mut reference: Reference, output: Text) -> Row {
    let (mut reasons, entry) = (Vec::new(), &mut reference.entry);
    if let Some(reading) = &mut reference.reading {
        reasons = std::mem::take(&mut reading.reasons);
        // In a list that is read by lines, the label is still in the text.
        if let [label, next, ..] = &reading.fields[..]
            && label.role == Role::Label
            && !reading.is_unread
        {
            entry.label.get_or_insert_with(|| entry.text.as_str()[..next.span.start].trim().into());
        }
    }
    let mut row = Row::new(reference, output);
    row.doubts.extend(reasons.into_iter().map(Doubt::Learner));
    row
}

/// The row for a record format. Its text is written once its key is known.
fn as_record(format: RecordFormat, reference: Reference) -> Row {
    let mut row = from_reading(reference, Text::new());
    row.remarks
        .extend(row.record.iter().flat_map(|record| format.missing(record)).map(Remark::Target));
    row
}

fn styled(reference: Reference, entry: Option<styles::Entry>) -> Row {
    let Some(entry) = entry else { return unchanged(reference) };
    let mut row = from_reading(reference, entry.text);
    // What the parser could not place is a note, and the parser has said so.
    let is_told = row.doubts.iter().any(|doubt| matches!(doubt, Doubt::Learner(_)));
    let doubts = entry
        .doubts
        .into_iter()
        .filter(|it| !(is_told && matches!(it, styles::Doubt::Note { .. })));
    row.doubts.extend(doubts.map(Doubt::Style));
    row.remarks.extend(entry.missing.into_iter().map(Remark::Target));
    if let Some(record) = &row.record {
        row.left_out.extend(entry.left_out.into_iter().map(|role| field(record, role)));
        row.left_out.extend(entry.shortened.into_iter().map(|(role, dropped)| {
            let names = record.people(role).map_or(&[][..], |people| &people.names[dropped]);
            LeftOut { field: format!("further {role}s"), text: joined(names) }
        }));
    }
    row
}

fn field(record: &Record, role: Role) -> LeftOut {
    match record.people(role) {
        Some(people) => LeftOut::new(role, joined(&people.names)),
        None => LeftOut::new(role, record.get(role).unwrap_or_default()),
    }
}

fn joined(names: &[Name]) -> String {
    names.iter().map(Name::to_string).collect::<Vec<_>>().join(", ")
}
