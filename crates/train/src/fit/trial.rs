//! One episode put to the parser: how it reads each row, and how its weights should change.

use std::sync::Arc;

use bibreformat_learn::training::generic_classes;
use bibreformat_parse::{
    Breadth, Counter, Feature, Hints, NameReading, Parser, Prior, Priors, Scorer, Scratch,
    UNITS_PER_NAT, WordList,
};
use bibreformat_record::{Class, ClassId, Field, Form, Kind, Record, Role};
use bibreformat_token::words;

use super::descent::{Gradient, Lanes};
use super::episode::{Episode, Episodes, Setting};
use crate::labelled::{Labelled, role_of};

const RIVALS: Breadth = Breadth { parses: 6, margin: 5.0 };
/// How much less than a rival the right parse should cost, in nats.
const MARGIN: f32 = 1.0;
/// What a nat of penalties on the right parse adds to the loss. They loosen the search's bound, and so cost time.
const SLACK: f32 = 0.02;

/// The record of a labelled row, with the names that `parser` reads where the labels give none.
fn record_of(row: &Labelled, parser: &Parser, scratch: &mut Scratch) -> Option<Record> {
    let (mut scorer, mut named) =
        (parser.scorer(&row.text, &Hints::default(), scratch), row.clone());
    for (field, names) in row
        .fields
        .iter()
        .zip(&mut named.names)
        .filter(|(field, names)| role_of(field).form() == Form::People && names.is_none())
    {
        *names = Some(scorer.fits(&[*field]).then(|| scorer.names(field.span).list.clone())?);
    }
    named.record()
}

/// An episode with the parser that it gives.
pub struct Trial {
    prior: Arc<Prior>,
    classes: Vec<Class>,
    /// The class of each role.
    ids: Vec<ClassId>,
    parser: Parser,
    rows: Vec<(Labelled, Hints)>,
    /// A row whose labels cost so much more than its best parse teaches nothing about its fields.
    pub tolerance: f32,
}

impl Trial {
    pub fn draw(
        source: &mut Episodes,
        setting: Setting,
        is_real: bool,
        prior: &Arc<Prior>,
        [scratch, _]: &mut [Scratch; 2],
    ) -> Self {
        let untaught = Self::new(Episode::default(), setting, prior, scratch).parser;
        Self::new(
            source.draw(setting, is_real, |row| record_of(row, &untaught, scratch)),
            setting,
            prior,
            scratch,
        )
    }

    pub fn new(
        Episode { shown, studied, rows }: Episode,
        setting: Setting,
        prior: &Arc<Prior>,
        scratch: &mut Scratch,
    ) -> Self {
        let mut classes =
            if prior.lexicon.is_empty() { generic_classes() } else { Class::of_roles() };
        let counter = |classes: &[Class]| Counter::new(classes, Some(prior.clone()));
        let parser = |classes: &[Class], counter| {
            Parser::new(
                classes,
                Priors { general: Some(prior.clone()), ..Priors::default() },
                counter,
            )
        };
        let untaught = parser(&classes, counter(&classes));
        let id = |&role: &Role| {
            // Without knowledge, each role that the examples show has become a class of its own.
            if prior.lexicon.is_empty()
                && setting == Setting::Taught
                && shown.iter().flat_map(Labelled::values).any(|(own, _)| own == role)
            {
                classes.push(Class::unnamed(role.form().typical(), role.name()));
                return ClassId::new(classes.len() - 1)
                    .filter(|&id| id != ClassId::EDGE)
                    .unwrap_or_default();
            }
            let like = if prior.lexicon.is_empty() { role.form().typical() } else { role };
            classes
                .iter()
                .position(|class| class.like == like)
                .and_then(ClassId::new)
                .unwrap_or_default()
        };
        let ids = Role::ALL.iter().map(id).collect();
        let mut trial = Self {
            prior: prior.clone(),
            ids,
            parser: untaught,
            rows,
            tolerance: f32::INFINITY,
            classes,
        };
        let mut examples = counter(&trial.classes);
        for row in &shown {
            let mut scorer = trial.parser.scorer(&row.text, &Hints::default(), scratch);
            if scorer.fits(&row.fields) {
                examples.reference(row.text.as_str(), &trial.fields(row), 1.0);
                for (field, names) in row
                    .fields
                    .iter()
                    .zip(&row.names)
                    .filter(|(field, _)| role_of(field).form() == Form::People)
                {
                    let known =
                        names.as_ref().and_then(|names| scorer.reading_of(field.span, names));
                    examples.names(&known.unwrap_or_else(|| scorer.names(field.span).clone()), 1.0);
                }
            }
        }
        trial.parser = parser(&trial.classes, examples);
        let mut list = counter(&trial.classes);
        studied.iter().for_each(|row| list.study(&row.text, &trial.parser, scratch, |_, _| {}));
        if !studied.is_empty() {
            trial.parser = trial.parser.studied(list);
        }
        trial
    }

    pub fn each_row(self, mut visit: impl FnMut(&Self, &Labelled, &Hints)) {
        self.rows.iter().for_each(|(row, hints)| visit(&self, row, hints));
    }

    fn fields(&self, row: &Labelled) -> Vec<Field> {
        row.fields
            .iter()
            .map(|field| Field { class: self.ids[field.class.index()], ..*field })
            .collect()
    }

    /// Whether the best parse of `row` is right.
    pub fn reads_right(&self, row: &Labelled, hints: &Hints, scratch: &mut Scratch) -> bool {
        let best = self.parser.parse(&row.text, hints, RIVALS, scratch).all().first();
        best.is_some_and(|best| self.is_right(row, &best.fields))
    }

    /// Whether `fields` are the row's but for the dots at their ends, on which the sources differ.
    fn is_right(&self, row: &Labelled, fields: &[Field]) -> bool {
        let bare = |field: &Field| {
            (
                field.class,
                field.span.start,
                field.span.of(row.text.as_str()).trim_end_matches('.').len(),
            )
        };
        self.fields(row).iter().map(bare).eq(fields.iter().map(bare))
    }

    /// Whether the parser could take the words between the fields of `row` for literals.
    fn knows_literals(&self, row: &Labelled, is_hinted: bool) -> bool {
        let is_known = |word: &str| {
            let [is_cue, is_content] =
                self.prior.lexicon.among(word, [WordList::Cue, WordList::Content]);
            !is_content && (is_cue || is_hinted || self.parser.is_literal(word))
        };
        row.separators().all(|separator| {
            separator.contains("doi.org")
                || words(separator)
                    .all(|word| !word.shape.has_digit() && is_known(word.span.of(separator)))
        })
    }

    /// Adds to `gradient` what would make the right names, kind and fields of `row` cheaper.
    pub fn learn(
        &self,
        row: &Labelled,
        hints: &Hints,
        [parsing, scoring]: &mut [Scratch; 2],
        gradient: &mut Gradient,
    ) {
        let (right, has_words) = (self.fields(row), !self.prior.lexicon.is_empty());
        let mut scorer = self.parser.scorer(&row.text, hints, scoring);
        if right.is_empty() || !scorer.fits(&right) {
            return;
        }
        let mut add = |feature: Feature, lanes, lane, slope| {
            if slope != 0.0 && (has_words || !feature.is_lexical()) {
                gradient.add(feature, lanes, lane, slope);
            }
        };
        for (field, names) in row.fields.iter().zip(&row.names) {
            let reading = names.as_ref().and_then(|names| scorer.reading_of(field.span, names));
            reading.into_iter().for_each(|reading| {
                self.learn_names(&mut scorer, *field, &reading, &mut |feature, lane, slope| {
                    add(feature, Lanes::Others, lane, slope)
                })
            });
        }
        if let Some(kind) = row.kind.filter(|_| has_words) {
            let shares = softmax(&scorer.kinds(&right));
            let slopes =
                Kind::ALL.iter().zip(shares).map(|(&own, share)| f32::from(own == kind) - share);
            for (lane, slope) in slopes.enumerate().filter(|(_, slope)| slope.abs() > 0.005) {
                scorer
                    .kind_features(&right, &mut |feature| add(feature, Lanes::Others, lane, slope));
            }
        }
        if !self.knows_literals(row, !hints.words.is_empty()) {
            return;
        }
        scorer.features(&right, &mut |feature, lane| {
            add(feature, Lanes::Roles, lane, if feature.is_penalty() { SLACK } else { 0.0 })
        });
        let parses = self.parser.parse(&row.text, hints, RIVALS, parsing).all();
        let rivals: Vec<_> = parses
            .iter()
            .filter(|parse| !self.parser.is_same(&parse.fields, &right, row.text.as_str()))
            .collect();
        let own = if rivals.is_empty() { return } else { scorer.cost(&right) };
        let shares = softmax(
            &[own]
                .into_iter()
                .chain(rivals.iter().map(|rival| rival.cost - MARGIN))
                .collect::<Vec<_>>(),
        );
        if own - rivals[0].cost < self.tolerance {
            let parses = [(&right[..], 1.0 - shares[0])].into_iter().chain(
                rivals.iter().zip(&shares[1..]).map(|(rival, share)| (&rival.fields[..], -share)),
            );
            parses.for_each(|(fields, slope)| {
                scorer
                    .features(fields, &mut |feature, lane| add(feature, Lanes::Roles, lane, slope))
            });
        }
    }

    fn learn_names(
        &self,
        scorer: &mut Scorer,
        field: Field,
        right: &NameReading,
        add: &mut dyn FnMut(Feature, usize, f32),
    ) {
        let rival = scorer.rival_names(field.span, &right.parts);
        if rival[..] == right.parts[..] {
            return;
        }
        let cost = |parts: &[_]| {
            let mut sum = 0.0;
            scorer.name_features(field.span, parts, &mut |feature, lane| {
                sum += f32::from(self.prior.weights.cost(feature, lane))
            });
            sum / UNITS_PER_NAT
        };
        let blame = softmax(&[cost(&right.parts), cost(&rival) - MARGIN])[1];
        for (parts, slope) in [(&right.parts[..], blame), (&rival[..], -blame)] {
            scorer.name_features(field.span, parts, &mut |feature, lane| add(feature, lane, slope));
        }
    }
}

/// The probabilities that costs stand for.
fn softmax(costs: &[f32]) -> Vec<f32> {
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    let total: f32 = costs.iter().map(|cost| (least - cost).exp()).sum();
    costs.iter().map(|cost| (least - cost).exp() / total).collect()
}
