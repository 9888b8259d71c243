//! Draws records: the fields of real works, mixed with other people, journals and words that nobody knows.

use std::collections::BTreeMap;

use bibreformat_generate::Dice;
use bibreformat_journals::Journals;
use bibreformat_record::{Form, Kind, Name, People, Person, Record, Role};
use bibreformat_token::words;

use crate::labelled::Labelled;
use crate::sources::{MODEL_WRITTEN, SCANNED, Sources};

/// The values of these roles are prose that any other value of the role can stand for.
const SWAPPED: [Role; 7] = [
    Role::Title,
    Role::Journal,
    Role::Booktitle,
    Role::Publisher,
    Role::Place,
    Role::Series,
    Role::EventPlace,
];

/// Records and values, either of the papers that are fitted to or of those held out.
pub struct Stock<'s> {
    sources: &'s Sources,
    /// Each with the roles that people have in it.
    records: BTreeMap<Kind, Vec<(Record, Vec<Role>)>>,
    values: BTreeMap<(Role, Option<Kind>), Vec<&'s str>>,
    people: Vec<Person>,
    journals: Vec<(&'static str, String)>,
}

impl<'s> Stock<'s> {
    pub fn new(sources: &'s Sources, is_held_out: bool) -> Self {
        let journals =
            Journals::built_in().pairs().map(|(full, short)| (full, short.into_owned())).collect();
        let mut stock = Self {
            sources,
            records: BTreeMap::new(),
            values: BTreeMap::new(),
            people: Vec::new(),
            journals,
        };
        // Scanned text has too many slips to be written in other styles.
        let lists = sources
            .lists
            .iter()
            .filter(|list| list.is_held_out == is_held_out && list.source != SCANNED);
        for (row, is_written) in
            lists.flat_map(|list| list.rows.iter().map(|row| (row, list.source == MODEL_WRITTEN)))
        {
            let Some(record) = row.record().filter(|record| {
                record.has(Role::Title) && !record.has(Role::Note) && is_tidy(row)
            }) else {
                continue;
            };
            let persons = record.authors.names.iter().filter_map(|name| {
                if let Name::Person(person) = name { Some(person.clone()) } else { None }
            });
            stock.people.extend(persons.take(2));
            row.values().for_each(|(role, value)| {
                stock.values.entry((role, kind_for(role, row.kind))).or_default().push(value)
            });
            let roles: Vec<_> = row
                .values()
                .map(|(role, _)| role)
                .filter(|role| role.form() == Form::People)
                .collect();
            // The model-written rows have the rarer fields.
            stock
                .records
                .entry(record.kind)
                .or_default()
                .extend(std::iter::repeat_n((record, roles), if is_written { 3 } else { 1 }));
        }
        stock
    }

    /// A record of any kind, or only of those that every style has a layout for.
    pub fn record(&self, dice: &mut Dice, may_be_rare: bool) -> Record {
        use Kind::*;
        let common = [
            Article, Article, Article, Article, Article, Article, Article, Book, Book, Book,
            Chapter, Chapter, Conference, Conference, Report, Thesis,
        ];
        let kind = *if may_be_rare && dice.chance(0.12) {
            dice.pick(Kind::ALL)
        } else {
            dice.pick(&common)
        };
        let (mut record, roles) =
            dice.pick(self.records.get(&kind).unwrap_or(&self.records[&Article])).clone();
        for role in roles {
            let is_body = matches!(
                record.people(role).map(|people| &people.names[..]),
                Some([Name::Literal(_)])
            );
            let people = self.people(dice, role);
            record
                .people_mut(role)
                .into_iter()
                .filter(|_| !is_body)
                .for_each(|own| own.clone_from(&people));
        }
        let kind = Some(record.kind);
        for (&role, value) in &mut record.fields {
            *value = self
                .varied(dice, role, kind, value.as_str())
                .map_or_else(|| value.clone(), Into::into);
        }
        // An article may have pages before it has a volume.
        if may_be_rare && dice.chance(0.03) {
            record.fields.retain(|role, _| !matches!(role, Role::Volume | Role::Issue));
        }
        // The roles up to the DOI are the common ones.
        if !may_be_rare {
            record.fields.retain(|role, _| {
                *role as u8 <= Role::Doi as u8 && !matches!(role, Role::Month | Role::Day)
            });
        }
        // Styles lay the two kinds out by what a record says, whatever the words of its book.
        if matches!(record.kind, Chapter | Conference) && may_be_rare && dice.chance(0.1) {
            record.kind = if record.kind == Chapter { Conference } else { Chapter };
        }
        record
    }

    /// `row` with some of its values changed.
    pub fn variant(&self, dice: &mut Dice, row: &Labelled) -> Labelled {
        // A mark at a value's end may have swallowed the separator's, and capitals may be the style's.
        let is_plain = |value: &str| {
            value.ends_with(char::is_alphanumeric) && value.contains(char::is_lowercase)
        };
        row.with_values(|role, value| {
            self.varied(dice, role, row.kind, value)
                .filter(|other| is_plain(value) && is_plain(other))
        })
    }

    /// Another value to stand for `value`, if the dice say so.
    fn varied(
        &self,
        dice: &mut Dice,
        role: Role,
        kind: Option<Kind>,
        value: &str,
    ) -> Option<String> {
        if !SWAPPED.contains(&role) || dice.chance(0.45) {
            return None;
        }
        let value = match dice.between(0, 9) {
            0..3 if role == Role::Journal && kind == Some(Kind::Article) => {
                let (full, short) = dice.pick(&self.journals);
                dice.pick(&[
                    full.to_string(),
                    full.to_string(),
                    short.clone(),
                    short.replace('.', ""),
                ])
                .clone()
            }
            0..8 => self.value(dice, role, kind).to_owned(),
            _ => value.to_owned(),
        };
        let value = if dice.chance(0.25) { with_unknown_words(dice, &value) } else { value };
        Some(if role == Role::Title && dice.chance(0.04) {
            with_symbol(dice, &value)
        } else {
            value
        })
    }

    /// Some value of a role that is no list of people.
    pub fn value(&self, dice: &mut Dice, role: Role, kind: Option<Kind>) -> &'s str {
        let file = match (role, kind) {
            (Role::Booktitle, Some(Kind::Conference)) => "conference",
            (Role::Publisher, Some(Kind::Thesis | Kind::Report)) => "institution",
            (Role::Booktitle | Role::Journal, Some(kind))
                if !matches!(kind, Kind::Chapter | Kind::Article) =>
            {
                ""
            }
            _ => role.name(),
        };
        let (listed, seen) = (
            self.sources.lines(&format!("values/{file}")),
            self.values.get(&(role, kind_for(role, kind))),
        );
        match seen.filter(|_| listed.is_empty() || role.form().is_prose() && dice.chance(0.65)) {
            Some(seen) => dice.pick::<&str>(seen),
            None if listed.is_empty() => dice.pick::<&str>(&self.values[&(Role::Title, None)]),
            None => dice.pick::<String>(listed),
        }
    }

    pub fn people(&self, dice: &mut Dice, role: Role) -> People {
        let body = |dice: &mut Dice| {
            Name::Literal(dice.pick(self.sources.lines("values/organisation")).clone())
        };
        if role == Role::Author && dice.chance(0.03) {
            return People { names: vec![body(dice)], others: false };
        }
        let lengths: &[usize] = if role == Role::Author {
            &[1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9]
        } else {
            &[1, 1, 1, 2, 2, 3, 4]
        };
        let has_initials = dice.chance(0.2);
        let mut names: Vec<_> = (0..*dice.pick(lengths))
            .map(|_| Name::Person(self.person(dice, has_initials)))
            .collect();
        names.extend((role == Role::Author && dice.chance(0.015)).then(|| body(dice)));
        People { names, others: role == Role::Author && dice.chance(0.02) }
    }

    fn person(&self, dice: &mut Dice, has_initials: bool) -> Person {
        let listed = |dice: &mut Dice, file: &str| match dice.chance(0.1) {
            true => dice.name(),
            false => {
                bibreformat_generate::capitalized(dice.pick::<String>(self.sources.lines(file)))
            }
        };
        let (first, second) = (listed(dice, "words/given"), listed(dice, "words/given"));

        let given = match (has_initials, dice.between(0, 39)) {
            (true, 0..2) => format!("{}-{}", initial(&first), initial(&second)),
            (true, 2..18) => format!("{} {}", initial(&first), initial(&second)),
            (true, 18..21) => {
                format!("{} {} {}", initial(&first), initial(&second), initial(&dice.name()))
            }
            (true, _) => initial(&first),
            (false, 0..2) => format!("{first}-{second}"),
            (false, 2..5) => format!("{first} {second}"),
            (false, 5 | 6) => format!("{} {second}", initial(&first)),
            (false, 7..16) => format!("{first} {}", initial(&second)),
            (false, _) => first,
        };
        let suffix =
            if dice.chance(0.008) { dice.among("Jr.|Jr.|Jr.|Sr.|II|III") } else { "" }.to_owned();
        match dice.between(0, 49) {
            0..20 if !self.people.is_empty() => {
                Person { given, suffix, ..dice.pick(&self.people).clone() }
            }
            20 | 21 => Person {
                given,
                suffix,
                particle: dice
                    .among("van|von|de|van der|van den|de la|da|di|del|dos|ten|le|du|ter")
                    .into(),
                family: listed(dice, "words/family"),
            },
            22 => Person::new(
                given,
                format!(
                    "{}{}",
                    listed(dice, "words/family"),
                    dice.among("-W|-W|-w| W| W| y W| de W")
                        .replace('W', &listed(dice, "words/family"))
                        .replace("-w", &format!("-{}", dice.name().to_lowercase()))
                ),
            ),
            _ => Person { suffix, ..Person::new(given, listed(dice, "words/family")) },
        }
    }
}

/// The first letter of `name`, with a dot.
pub fn initial(name: &str) -> String {
    name.chars().take(1).chain(['.']).collect()
}

/// The kind of work, if the values of `role` differ by it.
fn kind_for(role: Role, kind: Option<Kind>) -> Option<Kind> {
    kind.filter(|_| matches!(role, Role::Journal | Role::Booktitle | Role::Publisher | Role::Genre))
}

/// Whether no value has marks at its ends that look like a slip of the labels.
fn is_tidy(row: &Labelled) -> bool {
    let is_balanced = |value: &str| {
        [('(', ')'), ('[', ']'), ('“', '”')]
            .into_iter()
            .all(|(open, close)| value.matches(open).count() == value.matches(close).count())
    };
    row.values().all(|(role, value)| {
        let has_separator =
            value.ends_with([',', ';', ':', '-']) || role == Role::Title && value.ends_with('.');
        is_balanced(value) && !has_separator && !value.contains("doi.org/")
    })
}

fn with_unknown_words(dice: &mut Dice, value: &str) -> String {
    let (mut changed, mut end) = (String::new(), 0);
    for word in words(value).filter(|word| word.span.len() > 4 && !word.shape.has_digit()) {
        if dice.chance(0.5) {
            let name = dice.name();
            changed.extend([
                &value[end..word.span.start],
                &if word.shape.is_lower() { name.to_lowercase() } else { name },
            ]);
            end = word.span.end;
        }
    }
    changed + &value[end..]
}

/// `title` with a symbol that clings to its first or its last word.
fn with_symbol(dice: &mut Dice, title: &str) -> String {
    match dice.chance(0.3) {
        true => format!("{}{title}", dice.among("#|$|¿|¡|@|+|*|…|%|€")),
        false if title.ends_with(char::is_alphanumeric) => {
            format!("{title}{}", dice.among("+|++|#|*|%|™|®|′|°|!|?|…|$"))
        }
        false => title.to_owned(),
    }
}
