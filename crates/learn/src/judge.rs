//! How far to trust the best draft, and why not further.

use std::hash::BuildHasher;

use bibreformat_parse::Parse;
use bibreformat_record::{ClassId, ClassSet, Role, separators};
use bibreformat_render::{Doubt, Guess};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::prediction::SURE;
use crate::reason::a;
use crate::rewriter::{Draft, Rewriter};
use crate::{LeftOut, Prediction, Reason, RunnerUp};

/// The chance that a row is right when nothing about it is in doubt, with knowledge and without.
const AT_BEST: [f32; 2] = [0.995, 0.92];
/// The guesses of one layout stand or fall together, so their product is too low; this power of it is fair.
const TOGETHER: [f32; 2] = [0.65, 1.0];
/// What is left of the confidence for each separator that the list has not shown, with knowledge and without.
const UNFAMILIAR: [f32; 2] = [0.95, 0.55];
/// A separator with a smaller count in the examples and the list is unfamiliar.
const FAMILIAR: f32 = 0.45;
/// What is left of it if content is unplaced, or the whole parse is implausible.
const UNPLACED: f32 = 0.25;
/// A reference cannot do without these, if the style prints them.
const ESSENTIAL: [Role; 3] = [Role::Author, Role::Title, Role::Year];
const MOST_REASONS: usize = 3;

impl Rewriter {
    /// The prediction from `drafts`, which are the likeliest first. Its spans are in `text`.
    pub(crate) fn judge(&self, text: &str, mut drafts: SmallVec<[Draft; 2]>) -> Prediction {
        let mut best = drafts.remove(0);
        let mut prediction = Prediction::new(
            std::mem::take(&mut best.rendered.text),
            AT_BEST[self.setting()] * best.share,
            std::mem::take(&mut best.rendered.pieces),
        );
        prediction.confidence *= best.rendered.doubts.probability.powf(TOGETHER[self.setting()]);
        self.weigh_content(text, &best, &mut prediction);
        let is_familiar = self.weigh_separators(text, best.parse, &mut prediction);
        prediction.questions.extend(
            best.rendered
                .doubts
                .open
                .iter()
                .map(|doubt| (FxBuildHasher.hash_one(doubt.guess), 1.0 - doubt.probability)),
        );
        if let Some(rival) = drafts.first() {
            prediction
                .questions
                .push((FxBuildHasher.hash_one(contested(best.parse, rival.parse)), rival.share));
        }
        if prediction.confidence < SURE {
            self.give_reasons(text, &best, drafts.first(), is_familiar, &mut prediction.reasons);
        }
        prediction.runners_up = runners_up(&prediction, &best, &drafts);
        prediction
    }

    /// The index into the constants that differ with knowledge and without.
    fn setting(&self) -> usize {
        usize::from(self.reader.knowledge.is_none())
    }

    /// Lists what was left out, and flags what is unplaced, added or missing.
    fn weigh_content(&self, text: &str, best: &Draft, prediction: &mut Prediction) {
        let mut present = ClassSet::default();
        for field in &best.parse.fields {
            let (class, value) = (&self.reader.classes[field.class.index()], field.span.of(text));
            let is_stray = class.role == Some(Role::Note) || !self.renderer.has_seen(field.class);
            present = present.with(field.class);
            if !best.rendered.printed.contains(field.class) {
                prediction.left_out.push(LeftOut {
                    field: class.name.clone(),
                    text: value.to_owned(),
                    span: field.span,
                });
                prediction
                    .reasons
                    .extend(is_stray.then(|| Reason::NewTextLeftOut(value.to_owned())));
            } else if best.carried.contains(field) || !self.renderer.has_seen(field.class) {
                prediction.reasons.push(Reason::Unplaced(value.to_owned()));
                prediction.confidence *= UNPLACED;
            }
        }
        for span in self.reader.strange_labels(text, best.parse) {
            prediction.left_out.push(LeftOut {
                field: "label".into(),
                text: span.of(text).to_owned(),
                span,
            });
            prediction.reasons.push(Reason::NewTextLeftOut(span.of(text).to_owned()));
        }
        prediction.reasons.extend(best.added.iter().cloned().map(Reason::Added));
        for class in self.missing(best, present).iter() {
            prediction.reasons.push(Reason::Missing(self.class_name(class, "").to_owned()));
            prediction.confidence *= 0.6;
        }
        debug_assert!(prediction.reasons.iter().all(Reason::concerns_content));
    }

    /// The classes that the target needs and the input lacks.
    fn missing(&self, best: &Draft, present: ClassSet) -> ClassSet {
        let everywhere = || {
            self.always_printed
                .iter()
                .flatten()
                .copied()
                .reduce(ClassSet::shared)
                .unwrap_or_default()
        };
        let lacking = self.always_printed[best.kind as usize]
            .unwrap_or_else(everywhere)
            .without(best.rendered.printed)
            .without(present);
        let is_needed = |class: &ClassId| match self.reader.classes[class.index()].role {
            _ if self.teaching.added.contains(*class) => true,
            Some(Role::Author) => !present.contains(Role::Editor.into()),
            role => role.is_some_and(|role| ESSENTIAL.contains(&role)),
        };
        lacking.iter().filter(is_needed).collect()
    }

    /// Lowers the confidence for each separator that is new to the list. Returns whether there was none.
    fn weigh_separators(&self, text: &str, parse: &Parse, prediction: &mut Prediction) -> bool {
        let (factor, before) = (UNFAMILIAR[self.setting()], prediction.confidence);
        for (left, separator, right) in separators(text, &parse.fields) {
            if self.reader.parser.familiarity(left, separator, right) < FAMILIAR {
                prediction.confidence *= factor;
                prediction
                    .questions
                    .push((FxBuildHasher.hash_one((left, separator, right)), 1.0 - factor));
            }
        }
        if self.reader.is_implausible(parse) {
            prediction.confidence *= UNPLACED;
        }
        prediction.confidence == before
    }

    fn give_reasons(
        &self,
        text: &str,
        best: &Draft,
        rival: Option<&Draft>,
        is_familiar: bool,
        reasons: &mut Vec<Reason>,
    ) {
        let is_new_kind = self.always_printed[best.kind as usize].is_none();
        reasons.extend(is_new_kind.then_some(Reason::UnseenKind(best.kind)));
        reasons.extend(
            rival
                .filter(|rival| rival.share > 0.08)
                .map(|rival| ambiguity(text, best.parse, rival.parse)),
        );
        let mut doubts: SmallVec<[&Doubt; 8]> = best
            .rendered
            .doubts
            .open
            .iter()
            .filter(|doubt| !is_new_kind || matches!(doubt.guess, Guess::Edit(..)))
            .collect();
        doubts.sort_by(|a, b| a.probability.total_cmp(&b.probability));
        let room = MOST_REASONS.saturating_sub(reasons.len()).min(2);
        reasons.extend(
            doubts
                .iter()
                .filter(|doubt| doubt.probability < 0.93)
                .take(room)
                .map(|doubt| Reason::Guessed(self.describe(doubt.guess))),
        );
        if reasons.is_empty() {
            let slightest = doubts
                .first()
                .filter(|_| is_familiar)
                .map(|doubt| Reason::Guessed(self.describe(doubt.guess)));
            reasons.push(slightest.unwrap_or(Reason::Unfamiliar));
        }
    }

    fn describe(&self, guess: Guess) -> String {
        let name = |class| self.class_name(class, "");
        let of = |kind| {
            if kind == bibreformat_record::Kind::Other {
                String::new()
            } else {
                format!(" of {}", a(kind))
            }
        };
        match guess {
            Guess::Printed(kind, class) => {
                format!("whether the {}{} is printed", name(class), of(kind))
            }
            Guess::Order(kind, first, second) => {
                format!("the order of the {} and the {}{}", name(first), name(second), of(kind))
            }
            Guess::Joint(kind, before, after) => {
                format!(
                    "what stands between the {} and the {}{}",
                    self.class_name(before, "start"),
                    self.class_name(after, "end"),
                    of(kind)
                )
            }
            Guess::Edit(class, facet) => format!("{} ({})", facet.topic(), name(class)),
        }
    }
}

/// The classes of the first fields on which two parses differ.
fn contested(best: &Parse, rival: &Parse) -> Option<(ClassId, ClassId)> {
    best.fields.iter().zip(&rival.fields).find(|(a, b)| a != b).map(|(a, b)| (a.class, b.class))
}

/// Names the text on which two parses differ.
pub(crate) fn ambiguity(text: &str, best: &Parse, rival: &Parse) -> Reason {
    let mut differing =
        best.fields.iter().filter(|field| !rival.fields.contains(field)).map(|field| field.span);
    let first = differing.next().unwrap_or(bibreformat_token::Span::new(0, text.len()));
    Reason::Ambiguous(
        differing
            .next()
            .filter(|second| second.len() < first.len())
            .unwrap_or(first)
            .of(text)
            .to_owned(),
    )
}

fn runners_up(prediction: &Prediction, best: &Draft, others: &[Draft]) -> Vec<RunnerUp> {
    let (output, confidence) = (prediction.text(), prediction.confidence);
    let parsed = others
        .iter()
        .map(|draft| (draft.rendered.text.as_str().to_owned(), draft.share / best.share));
    let written = best.rendered.rivals.iter().filter(|(.., odds)| *odds > 0.05).filter_map(
        |(span, rival, odds)| {
            Some(([output.get(..span.start)?, rival, output.get(span.end..)?].concat(), *odds))
        },
    );
    let mut rivals: Vec<_> = parsed
        .chain(written)
        .filter(|(text, _)| text != output)
        .map(|(text, odds)| RunnerUp { text, confidence: confidence * odds })
        .collect();
    rivals.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    rivals.truncate(MOST_REASONS);
    let excess = rivals.iter().map(|rival| rival.confidence).sum::<f32>() / (1.0 - confidence);
    rivals.iter_mut().for_each(|rival| rival.confidence /= excess.max(1.0));
    rivals
}
