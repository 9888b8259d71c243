//! The cost and the features of a given parse: what comparing parses and fitting the weights need.

use bibreformat_record::{ClassId, Field};
use bibreformat_token::{Span, Text};
use bibreformat_transform::NameList;
use bibreformat_transform::marks::ends_with_stop;

use crate::features::{self, Boundary, For, Progress, Separator};
use crate::model::Model;
use crate::structure::whole_field;
use crate::words::{Look, Word, Words};
use crate::{Feature, Hints, NamePart, NameReading, Parser, Scratch, UNITS_PER_NAT, kinds, names};

type Visit<'v> = &'v mut dyn FnMut(Feature, usize);

/// One text, ready to be asked about any of its parses.
#[derive(Debug)]
pub struct Scorer<'a> {
    model: &'a Model,
    text: &'a str,
    scratch: &'a mut Scratch,
}

impl Parser {
    /// Prepares to score given parses of `text`.
    pub fn scorer<'a>(
        &'a self,
        text: &'a Text,
        hints: &Hints,
        scratch: &'a mut Scratch,
    ) -> Scorer<'a> {
        scratch.words.read(&self.model, text, hints);
        scratch.names.prepare(&self.model);
        Scorer { model: &self.model, text: text.as_str(), scratch }
    }
}

impl Scorer<'_> {
    /// Whether each field holds whole words, and at least one.
    pub fn fits(&self, fields: &[Field]) -> bool {
        let words = &self.scratch.words;
        let splits = |offset: usize| {
            words.all.iter().any(|word| word.span.start < offset && offset < word.span.end)
        };
        fields.iter().all(|field| {
            !words.within(field.span).is_empty()
                && !splits(field.span.start)
                && !splits(field.span.end)
        })
    }

    /// The cost of a parse, in nats. Its fields must [fit](Self::fits).
    pub fn cost(&mut self, fields: &[Field]) -> f32 {
        let (weights, mut sum) = (&self.model.prior.weights, 0);
        self.features(fields, &mut |feature, lane| sum += i32::from(weights.cost(feature, lane)));
        sum as f32 / UNITS_PER_NAT
    }

    /// The names at `span`.
    pub fn names(&mut self, span: Span) -> &NameReading {
        self.scratch.names.read_anyway(self.model, self.text, &self.scratch.words, span)
    }

    /// The parts that come nearest to beating the `right` ones for the names at `span`, or those if none is near.
    pub fn rival_names(&mut self, span: Span, right: &[NamePart]) -> Vec<NamePart> {
        self.scratch.names.rival(self.model, self.text, &self.scratch.words, span, right).into_vec()
    }

    /// The cost of each kind of work, for a reference with these fields.
    pub fn kinds(&self, fields: &[Field]) -> kinds::KindCosts {
        kinds::costs(self.model, self.text, &self.scratch.words, fields)
    }

    /// Calls `visit` with each feature that tells the kind of work.
    pub fn kind_features(&self, fields: &[Field], visit: &mut dyn FnMut(Feature)) {
        kinds::each_feature(self.model, self.text, &self.scratch.words, fields, visit);
    }

    /// Calls `visit` with each feature of a list of names whose words play these `parts`, and its lane.
    pub fn name_features(&self, span: Span, parts: &[NamePart], visit: Visit) {
        names::each_feature(self.model, self.text, &self.scratch.words, span, parts, visit);
    }

    /// The reading of the field at `span` that gives `list`, if there is one.
    pub fn reading_of(&self, span: Span, list: &NameList) -> Option<NameReading> {
        use NamePart::*;
        let (words, mut parts, mut previous) = (&self.scratch.words, Vec::new(), Edge);
        for word in &words.all[words.within(span)] {
            let holds = |part: Span| part.shifted(span.start).contains(word.span);
            let name = list.names.iter().find(|name| {
                [name.given, name.particle, name.family, name.suffix].into_iter().any(holds)
            });
            let part = match name.map(|name| (name, name.family.start < name.given.start)) {
                None if list.others.is_some_and(holds) => Others,
                None if previous.allows(Joint) => Joint,
                None => InvertedJoint,
                Some((name, _))
                    if name.given.is_empty()
                        && words
                            .within(name.whole().shifted(span.start))
                            .map(|index| words.all[index].span)
                            .next()
                            == Some(word.span) =>
                {
                    Body
                }
                Some((name, _)) if name.given.is_empty() => MoreBody,
                Some((name, inverted)) if holds(name.given) => {
                    if inverted {
                        TrailingGiven
                    } else {
                        LeadingGiven
                    }
                }
                Some((name, inverted)) if holds(name.family) => {
                    if inverted {
                        LeadingFamily
                    } else {
                        TrailingFamily
                    }
                }
                Some((name, inverted)) if holds(name.suffix) => {
                    if inverted && name.suffix.start < name.given.start {
                        InnerSuffix
                    } else {
                        TrailingSuffix
                    }
                }
                Some((name, true)) => {
                    if name.particle.start < name.family.start {
                        LeadingParticle
                    } else {
                        TrailingParticle
                    }
                }
                Some((_, false)) => InnerParticle,
            };
            previous = previous.allows(part).then_some(part)?;
            parts.push(part);
        }
        previous.allows(Edge).then(|| names::reading(self.text, words, span, &parts))
    }

    /// Calls `visit` with each feature of a parse, and its lane. The fields must [fit](Self::fits).
    pub fn features(&mut self, fields: &[Field], visit: Visit) {
        let (model, text, Scratch { words, names, .. }) =
            (self.model, self.text, &mut *self.scratch);
        let (mut later, mut next) = (
            Progress::new(model),
            Field { span: Span::new(text.len(), text.len()), class: ClassId::EDGE },
        );
        let start = Field { span: Span::default(), class: ClassId::EDGE };
        for &field in fields.iter().rev().chain([&start]) {
            let between = Span::new(field.span.end, next.span.start);
            let literals = &words.all[words.within(between)];
            let after_stop = words
                .within(field.span)
                .next_back()
                .is_some_and(|last| words.all[last].span.end < field.span.end)
                && ends_with_stop(&text[..field.span.end]);
            Separator::new(text, between, literals, after_stop).features(
                model,
                field.class,
                words.is_hinted,
                &mut sink(model, next.class, visit),
            );
            let mut outer = sink(model, ClassId::EDGE, visit);
            literals
                .iter()
                .for_each(|word| features::word(model, text, word, words.is_hinted, &mut outer));
            later.follow(model, field.class, between.of(text), &mut outer);
            if field.class != ClassId::EDGE {
                inner_features(model, text, words, field, visit);
                let (inside, mut own) = (words.within(field.span), sink(model, field.class, visit));
                whole_field(model, text, words, names, field, inside.clone(), &mut own);
                for other in later
                    .add(model, field.class, words.all[inside.start].span.of(text), &mut own)
                    .iter()
                {
                    features::company(model, other, &mut own);
                }
            }
            next = field;
        }
        let missing = model.in_use.without(later.classes);
        for present in later.classes.iter() {
            features::complete(model, present, &mut Among { model, classes: missing, visit });
        }
    }
}

fn sink<'v>(model: &Model, class: ClassId, visit: Visit<'v>) -> For<Visit<'v>> {
    For { class, lane: model.lane(class), visit }
}

/// Passes on the features that count for any of some classes.
struct Among<'a> {
    model: &'a Model,
    classes: bibreformat_record::ClassSet,
    visit: Visit<'a>,
}

impl features::Sink for Among<'_> {
    fn some(&mut self, feature: Feature, classes: bibreformat_record::ClassSet) {
        classes
            .shared(self.classes)
            .iter()
            .for_each(|class| (self.visit)(feature, self.model.lane(class)));
    }
}

/// The features of the words of a field, and of its two ends.
fn inner_features(
    model: &Model,
    text: &str,
    words: &Words,
    Field { span, class }: Field,
    visit: Visit,
) {
    let own = &mut sink(model, class, visit);
    let (inside, is_hinted) = (words.within(span), words.is_hinted);
    let gap = |index: usize| words.gap(text, index).of(text);
    let (first, last): (&Word, &Word) = (&words.all[inside.start], &words.all[inside.end - 1]);
    let (head, tail) = (&text[span.start..first.span.start], &text[last.span.end..span.end]);
    features::opening(head, first, own);
    features::looks(model, Look::Edge, head, first.look, own);
    features::boundary(Boundary::Start, first, head, is_hinted, own);
    features::ending(last, gap(inside.end), tail.len(), own);
    features::looks(model, last.look, tail, Look::Edge, own);
    features::boundary(Boundary::End, last, tail, is_hinted, own);
    features::word(model, text, first, is_hinted, own);
    for index in inside.start + 1..inside.end {
        let (left, right) = (&words.all[index - 1], &words.all[index]);
        let own = &mut sink(model, model.payer(class, index), visit);
        features::word(model, text, right, is_hinted, own);
        features::step(left, gap(index), right, own);
        features::looks(model, left.look, gap(index), right.look, own);
        features::step_in_context(text, left, gap(index), right, own);
    }
}
