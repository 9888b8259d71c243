//! The order of a list: by a style's keys, or by author, year and title.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::mem::take;
use std::ops::Range;

use bibreformat_record::{Name, People, Record, Role};
use icu_collator::options::{CollatorOptions, Strength};
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use icu_locale_core::Locale;
use rustc_hash::FxBuildHasher;

use super::Style;
use super::item::Item;
use super::plan::{Action, DatePart, NameForm, NameFormat, Section};
use crate::date::{Date, is_year};
use crate::person::{particle_and_family, spaced, surname};
use crate::variable::Variable;
use crate::work::value;

/// These sort before a space, and in this order. So "Brown, Z." comes before "Brown Smith, A.", and
/// all works by "Lee, K." with others before those by "Lee, K. A.".
const BETWEEN_NAMES: char = '\t';
const BETWEEN_PARTS: char = '\n';

/// A date in words, such as "in press", comes after every year.
const AFTER_ALL_YEARS: &str = "9999";

impl Style {
    /// Whether the style puts its list into an order of its own, and not into that of the citations.
    pub fn sorts(&self) -> bool {
        let record = super::citation::sample();
        let mut item = Item::new(&record);
        item.set(Variable::CitationNumber, "1");
        let first = (!self.sheet.sort_keys().is_empty())
            .then(|| self.plan(Section::SortKey(0), item.shape));
        first.is_some_and(|plan| !plan.printed.contains(Variable::CitationNumber))
    }

    /// The indices of `records` in the style's order. Those that it does not tell apart keep theirs.
    pub fn order(&self, records: &[&Record]) -> Vec<usize> {
        let keys = if self.sorts() { self.sheet.sort_keys() } else { &[] };
        let descending: Vec<_> =
            keys.iter().map(|key| key.get("sort") == Some("descending")).collect();
        sorted(records, self.locale(), &descending, |record, level, key| {
            self.sort_key(record, level, key)
        })
    }

    fn sort_key(&self, record: &Record, level: usize, key: &mut String) {
        let mut item = Item::new(record);
        self.add_labels(&mut item, "");
        for step in &self.plan(Section::SortKey(level), item.shape).steps {
            match step.action {
                Action::Words(ref words) => push_words(key, words),
                Action::Field { variable, .. } | Action::Number { variable, .. } => {
                    push_words(
                        key,
                        without_article(item.text(variable).map_or("", |it| it.as_str())),
                    );
                }
                Action::Names { variable, ref format } => {
                    item.people(variable)
                        .into_iter()
                        .for_each(|people| push_list(key, people, format));
                }
                Action::DatePart { variable, part } => {
                    item.date(variable)
                        .into_iter()
                        .for_each(|date| push_date_part(key, &date, part));
                }
                _ => continue,
            }
            key.push(BETWEEN_NAMES);
        }
    }
}

/// The indices of `records` by their authors (or else editors, or else titles), then by year and
/// title, in the alphabet of `locale`. A particle counts only if it has a capital.
pub fn author_order(records: &[&Record], locale: &str) -> Vec<usize> {
    sorted(records, locale, &[false; 3], |record, level, key| match (level, record.creators()) {
        (0, people) if !people.is_empty() => {
            people.names.iter().for_each(|name| push_name(key, name, true, |it| spaced(it).into()));
        }
        (1, _) => {
            // A work without a year comes first.
            let year = Date::issued(record).filter(|date| !date.is_undated());
            let (year, letter) = year.map_or(("0000", ""), |date| date.year_and_letter());
            key.extend([if is_year(year) { year } else { AFTER_ALL_YEARS }, letter]);
        }
        _ => push_words(key, without_article(value(record, Role::Title).unwrap_or_default())),
    })
}

/// Sorts by one key after the other. A key is worked out only for the records that still tie.
fn sorted(
    records: &[&Record],
    locale: &str,
    descending: &[bool],
    write_key: impl Fn(&Record, usize, &mut String),
) -> Vec<usize> {
    let (collator, mut text) = (collator(locale), String::new());
    let mut order: Vec<_> = (0..records.len()).collect();
    let mut ties = Vec::from_iter((records.len() > 1).then_some(0..records.len()));
    let mut digests = Vec::new();
    for (level, &is_descending) in descending.iter().enumerate() {
        // No key parts the copies of one record.
        if level == 1 {
            digests = of_tied(records, &order, &ties, |record| FxBuildHasher.hash_one(record));
        }
        let differ = |pair: &[usize]| level == 0 || digests[pair[0]] != digests[pair[1]];
        ties.retain(|tie| order[tie.clone()].windows(2).any(differ));
        if ties.is_empty() {
            break;
        }
        let mut keys = of_tied(records, &order, &ties, |record| {
            text.clear();
            write_key(record, level, &mut text);
            Key::new(text.trim_end(), &collator)
        });
        for tie in take(&mut ties) {
            let (mut at, run) = (tie.start, &mut order[tie]);
            let mut keyed: Vec<_> = run.iter().map(|&it| (take(&mut keys[it]), it)).collect();
            keyed.sort_unstable_by(|a, b| a.0.compare(&b.0, is_descending).then(a.1.cmp(&b.1)));
            run.iter_mut().zip(&keyed).for_each(|(place, (_, index))| *place = *index);
            for tie in keyed.chunk_by(|a, b| a.0 == b.0) {
                ties.extend((tie.len() > 1).then_some(at..at + tie.len()));
                at += tie.len();
            }
        }
    }
    order
}

/// What `work` gives for each record in the `ties` of `order`, by its index. The records are taken
/// as they lie in memory, which is much faster than in any other order.
fn of_tied<T: Default>(
    records: &[&Record],
    order: &[usize],
    ties: &[Range<usize>],
    mut work: impl FnMut(&Record) -> T,
) -> Vec<T> {
    let mut is_tied = vec![false; records.len()];
    ties.iter().flat_map(|tie| &order[tie.clone()]).for_each(|&index| is_tied[index] = true);
    let own =
        |(record, is_tied): (&&Record, bool)| if is_tied { work(record) } else { T::default() };
    records.iter().zip(is_tied).map(own).collect()
}

/// A collation key. Its first bytes stand apart, so that most comparisons follow no pointer.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    head: u64,
    bytes: Vec<u8>,
}

impl Key {
    fn new(text: &str, collator: &CollatorBorrowed) -> Self {
        let (mut head, mut bytes) = ([0; 8], Vec::with_capacity(text.len() + 8));
        let Ok(()) = collator.write_sort_key_to(text, &mut bytes);
        head.iter_mut().zip(&bytes).for_each(|(place, byte)| *place = *byte);
        Self { head: u64::from_be_bytes(head), bytes }
    }

    /// An empty key comes last in either direction.
    fn compare(&self, other: &Self, is_descending: bool) -> Ordering {
        let by_bytes = || if is_descending { other.cmp(self) } else { self.cmp(other) };
        self.bytes.is_empty().cmp(&other.bytes.is_empty()).then_with(by_bytes)
    }
}

/// Compares letters as `locale` does, ignores case and accents, and takes digits as numbers.
fn collator(locale: &str) -> CollatorBorrowed<'static> {
    let mut preferences = CollatorPreferences::from(locale.parse().unwrap_or(Locale::UNKNOWN));
    preferences.numeric_ordering = Some(CollationNumericOrdering::True);
    let mut options = CollatorOptions::default();
    options.strength = Some(Strength::Primary);
    Collator::try_new(preferences, options).expect("every locale falls back on the root collation")
}

fn push_list(key: &mut String, people: &People, format: &NameFormat) {
    let shown = format.shown(people);
    if format.form == NameForm::Count {
        return key.push_str(&shown.first.len().to_string());
    }
    let given = |given: &str| match format.form {
        NameForm::Short => String::new(),
        _ => format.given_names(given).into(),
    };
    for name in shown.first.iter().chain(shown.last) {
        push_name(key, name, format.demotes_particle, given);
    }
}

fn push_name(
    key: &mut String,
    name: &Name,
    demotes_particle: bool,
    given: impl Fn(&str) -> String,
) {
    match name {
        Name::Person(person) => {
            let surname = surname(person);
            let (particle, family) =
                if demotes_particle { particle_and_family(&surname) } else { ("", &*surname) };
            for part in [family, particle, &given(&person.given), &person.suffix] {
                push_words(key, part);
                key.push(BETWEEN_PARTS);
            }
            key.truncate(key.trim_end_matches(BETWEEN_PARTS).len());
        }
        Name::Literal(name) | Name::Repeated(name) => push_words(key, without_article(name)),
    }
    key.push(BETWEEN_NAMES);
}

fn push_date_part(key: &mut String, date: &Date, part: DatePart) {
    let number = match part {
        DatePart::Year { .. } => {
            let is_number = date.year.starts_with(|c: char| c.is_ascii_digit());
            return key.push_str(if is_number {
                date.year_and_letter().0
            } else {
                AFTER_ALL_YEARS
            });
        }
        DatePart::Month(_) => date.month_number(),
        DatePart::Day(_) => date.day_number(),
    };
    key.push_str(&number.unwrap_or(0).to_string());
}

/// Appends the words of `text` with single spaces. An apostrophe or hyphen parts no words.
fn push_words(key: &mut String, text: &str) {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !matches!(c, '\'' | '-');
    for (index, word) in
        text.split(is_gap).filter(|word| word.contains(char::is_alphanumeric)).enumerate()
    {
        key.extend((index > 0).then_some(' '));
        key.extend(
            word.chars().filter(|&c| c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}')),
        );
    }
}

fn without_article(text: &str) -> &str {
    ["The ", "A ", "An "].iter().find_map(|article| text.strip_prefix(article)).unwrap_or(text)
}
