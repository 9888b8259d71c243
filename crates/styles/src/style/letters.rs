//! Tells apart the works of a list that a style would cite alike: by more names, by given names,
//! and last by letters after the year.

use std::hash::{BuildHasher, Hash};

use bibreformat_record::{Name, Record};
use bibreformat_token::Text;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::item::Item;
use super::plan::{Action, Inversion, NameForm, NameFormat, Section, Step, issued_part};
use super::set::Setter;
use super::{Options, Style};
use crate::date::Date;
use crate::variable::Variable;
use crate::work::{filed_under, is_unread};

/// A citation is not made longer than this to tell two works apart.
const MOST_NAMES: usize = 25;

/// How a style cites one work of a list in the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cited {
    /// All of it, without the marks around a whole citation: `Smith et al., 2001a`.
    pub text: Text,
    /// The names or the title that it opens with: `Smith et al.`. Empty in a numbered style.
    pub names: Text,
    /// The year or the words in its place, with any letter: `2001a`, `n.d.`. Empty if there is none.
    pub year: String,
}

/// What a citation shows beyond the style's usual form.
#[derive(Clone, Copy, Default)]
struct Detail {
    /// The least number of names.
    names: usize,
    given: Given,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Given {
    #[default]
    AsUsual,
    Initials,
    Whole,
}

impl Style {
    /// Whether the style tells works apart by letters, as in `1998a`.
    pub fn uses_year_letters(&self) -> bool {
        self.sheet.uses_year_letters
    }

    /// The letter after the year, or nothing, for each of `records`, which are in the list's order.
    /// The letters that the records have themselves are ignored.
    pub fn year_letters(&self, records: &[&Record]) -> Vec<String> {
        let mut letters = vec![String::new(); records.len()];
        for group in self.cited_alike(records) {
            group
                .into_iter()
                .enumerate()
                .for_each(|(rank, index)| letters[index] = year_letter(rank));
        }
        letters
    }

    /// The groups of `records` that only year letters can tell apart, as indices in rising order.
    pub fn cited_alike(&self, records: &[&Record]) -> Vec<Vec<usize>> {
        if self.uses_year_letters() { self.disambiguate(records).1 } else { Vec::new() }
    }

    /// How each of `records` is cited, if they are a list in this order with these year `letters`.
    /// `is_subsequent` asks for the form of every citation of a work but its first.
    pub fn citations(
        &self,
        records: &[&Record],
        letters: &[String],
        is_subsequent: bool,
    ) -> Vec<Cited> {
        let (mut details, _) = self.disambiguate(records);
        self.add_initials_to_namesakes(records, &mut details);
        let cited = records.iter().zip(details).enumerate().map(|(index, (record, detail))| {
            let mut item = Item::new(record);
            self.add_labels(&mut item, letters.get(index).map_or("", String::as_str));
            item.set(Variable::CitationNumber, &(index + 1).to_string());
            let steps = &self.plan(Section::Cite { is_subsequent }, item.shape).steps;
            let (names, year) = names_and_year(steps);
            let [text, names, year] =
                [&steps[..], names, year].map(|it| self.cite(&item, it, detail));
            Cited { text, names, year: year.to_string() }
        });
        cited.collect()
    }

    /// The detail that each record needs, and the groups that no detail tells apart.
    fn disambiguate(&self, records: &[&Record]) -> (Vec<Detail>, Vec<Vec<usize>>) {
        let mut details = vec![Detail::default(); records.len()];
        let year = |record| {
            Date::issued(record).filter(|it| !it.is_undated()).map(|it| it.year_and_letter().0)
        };
        // A hash will do, as the citations themselves decide.
        let rough = groups(0..records.len(), |index| {
            let name = (!self.sheet.uses_labels).then(|| filed_under(records[index]));
            FxBuildHasher.hash_one((name, year(records[index])))
        });
        let mut alike = Vec::new();
        for group in
            rough.into_iter().filter(|group| group.len() > 1 && !is_unread(records[group[0]]))
        {
            if are_copies(records, &group) {
                alike.push(group);
                continue;
            }
            let mut open = self.split(records, &group, Detail::default());
            open.retain(|group| group.len() > 1);
            let most_names = group.iter().map(|&it| records[it].creators().names.len()).max();
            let same_people =
                group.windows(2).all(|it| records[it[0]].creators() == records[it[1]].creators());
            for detail in self.further_details(most_names.unwrap_or(0)).filter(|_| !same_people) {
                for group in std::mem::take(&mut open) {
                    let parts = self.split(records, &group, detail);
                    if parts.len() > 1 {
                        group.iter().for_each(|&index| details[index] = detail);
                    }
                    open.extend(parts.into_iter().filter(|part| part.len() > 1));
                }
            }
            alike.append(&mut open);
        }
        (details, alike)
    }

    /// What the style may add to a citation, the least first.
    fn further_details(&self, most_names: usize) -> impl Iterator<Item = Detail> {
        let rules = self.sheet.citation();
        let most_names =
            if rules.is("disambiguate-add-names") { most_names.clamp(1, MOST_NAMES) } else { 1 };
        let givens: &[Given] = match rules.get("givenname-disambiguation-rule") {
            _ if !rules.is("disambiguate-add-givenname") => &[Given::AsUsual],
            Some(rule) if rule.ends_with("with-initials") => &[Given::AsUsual, Given::Initials],
            _ => &[Given::AsUsual, Given::Initials, Given::Whole],
        };
        (1..=most_names)
            .flat_map(move |names| givens.iter().map(move |&given| Detail { names, given }))
            .skip(1)
    }

    /// Some styles give initials to first authors who share a family name, in whatever years.
    fn add_initials_to_namesakes(&self, records: &[&Record], details: &mut [Detail]) {
        let rules = self.sheet.citation();
        let rule = rules.get("givenname-disambiguation-rule").unwrap_or("by-cite");
        if !rules.is("disambiguate-add-givenname") || rule == "by-cite" {
            return;
        }
        let initial = |index: usize| match records[index].creators().names.first() {
            Some(Name::Person(person)) => person.given.chars().next(),
            _ => None,
        };
        for group in groups((0..records.len()).filter(|&it| initial(it).is_some()), |it| {
            filed_under(records[it])
        }) {
            if group.windows(2).any(|it| initial(it[0]) != initial(it[1])) {
                for index in group {
                    if details[index].given == Given::AsUsual {
                        details[index].given = Given::Initials;
                    }
                }
            }
        }
    }

    /// `group` in parts that are cited alike with so much `detail`.
    fn split(&self, records: &[&Record], group: &[usize], detail: Detail) -> Vec<Vec<usize>> {
        if are_copies(records, group) {
            return vec![group.to_vec()];
        }
        groups(group.iter().copied(), |index| {
            let mut item = Item::new(records[index]);
            self.add_labels(&mut item, "");
            item.set(Variable::CitationNumber, &index.to_string());
            let plan = self.plan(Section::Cite { is_subsequent: true }, item.shape);
            self.cite(&item, &plan.steps, detail).to_string()
        })
    }

    fn cite(&self, item: &Item, steps: &[Step], detail: Detail) -> Text {
        let options = Options::default();
        let mut setter = Setter::new(self, item, &options);
        let rule = self.sheet.citation().get("givenname-disambiguation-rule");
        let is_for_first_alone = rule.is_some_and(|rule| rule.starts_with("primary-name"));
        for step in steps {
            match &step.action {
                Action::Names { variable, format }
                    if detail.names > 1 || detail.given != Given::AsUsual =>
                {
                    setter.names(
                        *variable,
                        &detailed(format, detail, is_for_first_alone),
                        step.look,
                        false,
                    );
                }
                _ => setter.step(step),
            }
        }
        setter.line.finish()
    }
}

fn are_copies(records: &[&Record], group: &[usize]) -> bool {
    group.windows(2).all(|it| records[it[0]] == records[it[1]])
}

fn detailed(format: &NameFormat, detail: Detail, is_for_first_alone: bool) -> NameFormat {
    let mut format = format.clone();
    format.et_al_use_first = format.et_al_use_first.max(detail.names);
    if detail.given != Given::AsUsual && format.form != NameForm::Count {
        if format.form == NameForm::Short {
            format.inversion = Inversion::None;
            format.form = if is_for_first_alone { NameForm::FirstLong } else { NameForm::Long };
        }
        format.initializes &= detail.given == Given::Initials;
    }
    format
}

/// The steps of a citation that write who made the work, and those that write when.
pub(super) fn names_and_year(steps: &[Step]) -> (&[Step], &[Step]) {
    let is_marks = |step: &Step| matches!(step.action, Action::Marks(_));
    let is_year = |step: &Step| {
        issued_part(step).is_some() || step.action.variable() == Some(Variable::YearSuffix)
    };
    let is_name = |step: &Step| {
        step.action.variable().is_some_and(|it| it.is_people() || it == Variable::Title)
    };
    // Without a date, the last words say so.
    let last_words = steps.iter().rposition(|step| matches!(step.action, Action::Words(_)));
    let dated = steps.iter().position(|step| issued_part(step).is_some());
    let year_start =
        dated.or(last_words.filter(|&at| steps[..at].iter().any(is_name))).unwrap_or(steps.len());
    let year_end = steps.iter().rposition(is_year).unwrap_or(year_start).max(year_start) + 1;
    let before_year = &steps[..year_start];
    let names_end = before_year.iter().rposition(|step| !is_marks(step)).map_or(0, |at| at + 1);
    let names = if before_year.iter().any(is_name) { &steps[..names_end] } else { &[] };
    (names, &steps[year_start..year_end.min(steps.len())])
}

/// `indices` in groups of equal `key`, each group and its members in the order of their appearance.
fn groups<K: Eq + Hash>(
    indices: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<usize>>::new());
    for index in indices {
        let place = *places.entry(key(index)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(index);
    }
    groups
}

/// The letter for the work with this `rank`, from 0, among those cited alike: `a` to `z`, then `aa`.
pub fn year_letter(rank: usize) -> String {
    let last = char::from(b'a' + (rank % 26) as u8);
    format!("{}{last}", (rank / 26).checked_sub(1).map(year_letter).unwrap_or_default())
}

/// Four letters of the family names and two digits of the year, as citeproc-js makes them: `AnSm83`.
pub(super) fn citation_label(record: &Record) -> String {
    let family = |name: &'_ Name| match name {
        Name::Person(person) => person.family.clone(),
        Name::Literal(name) | Name::Repeated(name) => name.clone(),
    };
    let mut names: Vec<_> = record.creators().names.iter().take(4).map(family).collect();
    names.extend(names.is_empty().then(|| filed_under(record).to_owned()));
    let shares: &[usize] = [&[4][..], &[2, 2], &[2, 1, 1], &[1; 4]][names.len() - 1];
    let letters = names
        .iter()
        .zip(shares)
        .flat_map(|(name, &share)| name.chars().filter(|c| c.is_alphabetic()).take(share));
    let year = Date::issued(record).and_then(|date| date.numbers().first().copied());
    format!("{}{:02}", letters.collect::<String>(), year.unwrap_or(0) % 100)
}
