//! Fits the confidence of each route to what the whole learner gets right on papers and styles held out.

use std::sync::Arc;

use bibreformat_generate::Dice;
use bibreformat_knowledge::Knowledge;
use bibreformat_learn::training::{Fitted, Route, Signs};
use bibreformat_learn::{Example, Material, Model, Parser, Scratch};
use bibreformat_record::{Name, Record, Role};
use bibreformat_token::Text;
use rayon::prelude::*;

use super::Side;
use crate::labelled::Labelled;
use crate::sources::SCANNED;
use crate::stock::initial;
use crate::styles::Style;

const ROWS: usize = 30;
/// How hard each weight but the first is drawn to 0, in rows.
const RIDGE: f32 = 2.0;

/// The signs of a row, and whether it came out right.
pub type Outcome = (Signs, bool);

/// The outcomes of each list that is read into records: real ones, and as many rows again in published styles.
fn readings(side: &Side, knowledge: &Arc<Knowledge>) -> Vec<Vec<Outcome>> {
    let (mut dice, mut lists) = (Dice::new(4), Vec::<Vec<Labelled>>::new());
    lists.extend(side.lists().filter(|list| list.source != SCANNED).map(|list| list.rows.clone()));
    for _ in 0..lists.len() / 4 {
        let mut style = side.styles.draw(&mut dice, 0.0, 0.0);
        lists.push(
            (0..ROWS).map(|_| style.write(&side.stock.record(&mut dice, true)).cleaned()).collect(),
        );
    }
    let read = |(rows, is_studied): (&Vec<Labelled>, bool)| {
        let parser = Parser::with_knowledge(knowledge.clone())
            .study(rows.iter().filter(|_| is_studied).map(|row| &row.text));
        let outcome = |row: &Labelled| {
            let (reading, text) = (parser.read(&row.text), row.text.as_str());
            let bare = |(role, value): (Role, &str)| {
                (role, value.replace(|c: char| !c.is_alphanumeric(), ""))
            };
            (
                reading.signs,
                reading
                    .fields
                    .iter()
                    .map(|field| (field.role, field.span.of(text)))
                    .map(bare)
                    .eq(row.values().map(bare)),
            )
        };
        rows.iter().map(outcome).collect()
    };
    lists
        .par_iter()
        .flat_map(|rows| [true, false].map(|is_studied| read((rows, is_studied))))
        .collect()
}

/// The outcomes of one task: a real or a written list, some of it given as pairs or as samples.
fn rewriting(
    side: &Side,
    knowledge: Option<&Arc<Knowledge>>,
    fitted: &Fitted,
    seed: u64,
) -> Vec<Outcome> {
    let mut dice = Dice::new(seed);
    let (examples, mut target) =
        (*dice.pick(&[2, 3, 3, 5, 10, 10, 10, 20, 30]), side.styles.draw(&mut dice, 0.35, 0.6));
    let named: Vec<_> = side
        .lists()
        .filter(|list| {
            list.is_one_style
                && list.rows.iter().filter(|row| row.names.iter().any(Option::is_some)).count() > 20
        })
        .collect();
    let mut rows: Vec<(Labelled, Record)> = match dice.chance(0.15) && !named.is_empty() {
        true => dice
            .pick(&named)
            .rows
            .iter()
            .filter_map(|row| {
                Some((row.clone(), row.record().filter(|record| !record.authors.is_empty())?))
            })
            .collect(),
        false => {
            let (mut source, may_be_rare) =
                (side.styles.draw(&mut dice, 0.35, 0.6), dice.chance(0.3));
            if let (Style::Invented(source), Style::Invented(target)) = (&mut source, &target) {
                **source = source.clone().showing_all_of(target);
            }
            (0..examples + ROWS)
                .map(|_| side.stock.record(&mut dice, may_be_rare))
                .map(|record| (source.write(&record), record))
                .map(as_shown)
                .collect()
        }
    };
    dice.shuffle(&mut rows);
    let pairs: Vec<(Text, Text)> = rows
        .iter()
        .map(|(row, record)| (row.text.as_str().into(), target.write(record).text.as_str().into()))
        .filter(|(a, b): &(Text, Text)| !a.is_empty() && !b.is_empty())
        .collect();
    let ((shown, rest), is_sampled) =
        (pairs.split_at(examples.min(pairs.len() / 2)), knowledge.is_some() && dice.chance(0.15));
    let shown: Vec<_> = shown
        .iter()
        .cloned()
        .map(|(input, output)| {
            if is_sampled {
                Example::sample(output)
            } else {
                Example::new(input, output, Vec::new())
            }
        })
        .collect();
    let list: Vec<_> = rest
        .iter()
        .filter(|_| is_sampled || !seed.is_multiple_of(4))
        .map(|(input, _)| input.clone())
        .collect();
    let material = Material {
        list: &list,
        knowledge: knowledge.cloned(),
        fitted: Some(fitted.clone()),
        ..Material::default()
    };
    let (shown, mut scratch) = (shown.iter().collect(), Scratch::default());
    let model = Model::fit(if is_sampled {
        Material { samples: shown, ..material }
    } else {
        Material { examples: shown, ..material }
    });
    let outcome = |(input, output): &(Text, Text)| {
        let prediction = model.rewrite(input, &mut scratch);
        (prediction.signs, prediction.text() == output.as_str())
    };
    rest.iter().take(ROWS).map(outcome).collect()
}

/// A row with only as much of its record as it shows, since no learner can write the rest.
fn as_shown((row, mut record): (Labelled, Record)) -> (Labelled, Record) {
    record.fields.retain(|role, _| row.values().any(|(own, _)| own == *role));
    for (role, value) in row.values().filter(|(role, _)| {
        matches!(
            role,
            Role::Title
                | Role::Booktitle
                | Role::Journal
                | Role::Series
                | Role::Genre
                | Role::Month
        )
    }) {
        record.set(role, value);
    }
    for role in [Role::Author, Role::Editor, Role::Translator] {
        let value = row
            .values()
            .find(|(own, _)| *own == role)
            .map_or(String::new(), |(_, value)| value.to_lowercase());
        let Some(people) = record.people_mut(role) else { continue };
        let is_shown = |name: &&Name| {
            !value.is_empty()
                && !matches!(name, Name::Person(person) if !value.contains(&person.family.to_lowercase()))
        };
        let shown = people.names.iter().take_while(is_shown).count();
        people.others = shown > 0 && (people.others || shown < people.names.len());
        people.names.truncate(shown);
        for name in &mut people.names {
            if let Name::Person(person) = name
                && !value.contains(&person.given.to_lowercase())
            {
                let initials =
                    |word: &str| word.split('-').map(initial).collect::<Vec<_>>().join("-");
                person.given = person.given.split(' ').map(initials).collect::<Vec<_>>().join(" ");
            }
        }
    }
    (row, record)
}

/// The outcomes of each of so many lists on `route`.
pub fn outcomes(
    side: &Side,
    route: Route,
    knowledge: &Arc<Knowledge>,
    fitted: &Fitted,
    tasks: u64,
) -> Vec<Vec<Outcome>> {
    let mut lists = match route {
        Route::Reading => readings(side, knowledge),
        _ => (0..tasks)
            .into_par_iter()
            .map(|seed| {
                rewriting(side, Some(knowledge).filter(|_| route == Route::Rewriting), fitted, seed)
            })
            .collect(),
    };
    // What came back unread has no signs.
    lists.iter_mut().for_each(|outcomes| outcomes.retain(|(signs, _)| *signs != Signs::default()));
    lists
}

/// The weights of a logistic regression, by coordinate descent. No sign of doubt may speak for a row.
pub fn fit(outcomes: &[Outcome]) -> Signs {
    let rows: Vec<_> =
        outcomes.iter().map(|(signs, is_right)| (signs.values(), f32::from(*is_right))).collect();
    let (mut weights, mut odds) = (Signs::default().values(), vec![0.0_f32; rows.len()]);
    for index in (0..weights.len()).cycle().take(200 * weights.len()) {
        let ridge = if index == 0 { 0.0 } else { RIDGE };
        let (slope, curvature) = rows.iter().zip(&odds).fold(
            (ridge * weights[index], ridge + 1.0),
            |(slope, curvature), ((signs, right), odds)| {
                let probability = 1.0 / (1.0 + (-odds).exp());
                (
                    slope + (probability - right) * signs[index],
                    curvature + probability * (1.0 - probability) * signs[index].powi(2),
                )
            },
        );
        let weight = (weights[index] - (slope / curvature).clamp(-0.5, 0.5)).min(if index == 0 {
            f32::MAX
        } else {
            0.0
        });
        odds.iter_mut()
            .zip(&rows)
            .for_each(|(odds, (signs, _))| *odds += (weight - weights[index]) * signs[index]);
        weights[index] = weight;
    }
    Signs::of_values(weights.map(|weight| (weight * 1000.0).round() / 1000.0))
}
