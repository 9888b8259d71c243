//! How far to trust the best draft, and why not further.

use bibreformat_parse::Symbol;
use bibreformat_record::ClassId;
use bibreformat_render::{Doubt, Guess};
use smallvec::SmallVec;

use super::prediction::Open;
use super::{Draft, LeftOut, Prediction, Rewriter, RunnerUp, Values};
use crate::reason::{FieldName, Question, Reason};
use crate::source::ambiguity;
use crate::source::audit::Between;
use crate::source::confidence::{Route, SURE, Signs, doubt};

const MOST_REASONS: usize = 3;
/// A rival or a guess with a smaller chance of being right instead is not worth a mention.
const LEAST_DOUBT: f32 = 0.07;

impl Rewriter {
    /// The prediction from `drafts`, which are the likeliest first. Its spans are in `text`.
    pub(super) fn verdict(
        &self,
        text: &str,
        drafts: &mut [Draft],
        between: &Between,
        signs: Signs,
    ) -> Prediction {
        let (best, drafts) = drafts.split_first_mut().expect("there is a draft");
        let Values { items, added, .. } = best.values;
        let (kind, mut prediction) = (
            best.rendered.signature.kind,
            Prediction::new(std::mem::take(&mut best.rendered.text), 0.0, Vec::new()),
        );
        self.audit(items, kind, &best.rendered, &mut prediction);
        for &span in &between.strange {
            prediction.left_out.push(LeftOut {
                field: "label".into(),
                role: None,
                text: span.of(text).to_owned(),
                span,
            });
            prediction.reasons.push(Reason::NewTextLeftOut(span.of(text).to_owned()));
        }
        let guesses = doubt(best.rendered.doubts.probability);
        let new_style = self.renderer.nearest_style().map_or(0.0, |(_, fit)| 1.0 - fit.powf(0.3));
        prediction.signs = Signs {
            guesses,
            new_style,
            guesses_in_new_style: guesses * new_style,
            few_examples: 1.0 / self.target.lessons.len() as f32,
            new_kind: f32::from(self.always_printed[kind as usize].is_none()),
            unexplained: self
                .unexplained
                .get(&(kind, best.rendered.signature.present))
                .copied()
                .unwrap_or(0.0),
            fault: f32::from(prediction.needs_review()),
            ..signs
        };
        prediction.confidence = prediction.signs.confidence(if self.reader.knowledge.is_some() {
            Route::Rewriting
        } else {
            Route::Unknowing
        });
        prediction.reasons.extend(added.iter().cloned().map(Reason::Added));
        prediction
            .reasons
            .extend((prediction.signs.unexplained > 0.5).then_some(Reason::Unexplained));
        if prediction.confidence < SURE {
            self.give_reasons(text, best, drafts.first(), between, &mut prediction.reasons);
        }
        prediction.questions = questions(text, best, drafts.first(), between);
        prediction.runners_up = runners_up(&prediction, best, drafts);
        prediction.pieces = std::mem::take(&mut best.rendered.pieces);
        prediction
    }

    fn give_reasons(
        &self,
        text: &str,
        best: &Draft,
        rival: Option<&Draft>,
        between: &Between,
        reasons: &mut Vec<Reason>,
    ) {
        let is_new_kind = self.always_printed[best.rendered.signature.kind as usize].is_none();
        reasons.extend(is_new_kind.then_some(Reason::UnseenKind(best.rendered.signature.kind)));
        let parses = best
            .parse
            .zip(rival.filter(|rival| rival.share > LEAST_DOUBT).and_then(|rival| rival.parse));
        reasons.extend(
            parses
                .filter(|(best, rival)| best.fields != rival.fields)
                .map(|(best, rival)| ambiguity(text, best, rival)),
        );
        let open = best
            .rendered
            .doubts
            .open
            .iter()
            .filter(|doubt| !is_new_kind || matches!(doubt.guess, Guess::Edit(..)));
        let mut doubts: SmallVec<[&Doubt; 8]> = open.collect();
        doubts.sort_by(|a, b| a.probability.total_cmp(&b.probability));
        let is_worth = |(rank, doubt): &(usize, &&Doubt)| {
            doubt.probability < 1.0 - LEAST_DOUBT || *rank == 0 && between.unfamiliar.is_empty()
        };
        let room = MOST_REASONS.saturating_sub(reasons.len()).min(2);
        reasons.extend(
            doubts
                .iter()
                .enumerate()
                .filter(is_worth)
                .take(room)
                .filter_map(|(_, doubt)| self.question(doubt.guess).map(Reason::Guessed)),
        );
        reasons.extend(reasons.is_empty().then_some(Reason::Unfamiliar));
    }

    fn question(&self, guess: Guess) -> Option<Question> {
        let name = |class: ClassId| self.reader.classes.get(class.index()).map(FieldName::from);
        Some(match guess {
            Guess::Printed(_, class) => Question::Printed(name(class)?),
            Guess::Order(_, first, second) => Question::Order(name(first)?, name(second)?),
            Guess::Joint(_, before, after) => Question::Joint(name(before), name(after)),
            Guess::Edit(class, facet) => Question::Edit(name(class)?, facet),
            _ => return None,
        })
    }
}

/// What an example of this reference would settle, each with how open it is.
fn questions(
    text: &str,
    best: &Draft,
    rival: Option<&Draft>,
    between: &Between,
) -> SmallVec<[(Open, f32); 2]> {
    let guesses = best
        .rendered
        .doubts
        .open
        .iter()
        .map(|doubt| (Open::Guess(doubt.guess), 1.0 - doubt.probability));
    let contested = best.parse.zip(rival).and_then(|(parse, rival)| {
        let (a, b) = parse.fields.iter().zip(&rival.parse?.fields).find(|(a, b)| a != b)?;
        Some((Open::Class(a.class, b.class), rival.share))
    });
    let class = |place: usize| {
        best.parse
            .and_then(|parse| parse.fields.get(place))
            .map_or(ClassId::EDGE, |field| field.class)
    };
    let separators = between.unfamiliar.iter().map(|&(span, place)| {
        (Open::Separator(Symbol::of(span.of(text)), class(place)), LEAST_DOUBT)
    });
    guesses.chain(contested).chain(separators).collect()
}

fn runners_up(prediction: &Prediction, best: &Draft, others: &[Draft]) -> Vec<RunnerUp> {
    let (output, confidence) = (prediction.text(), prediction.confidence);
    let parsed = others
        .iter()
        .map(|draft| (draft.rendered.text.as_str().to_owned(), draft.share / best.share));
    let written = best.rendered.rivals.iter().filter(|(.., odds)| *odds > LEAST_DOUBT);
    let written = written.filter_map(|(span, rival, odds)| {
        Some(([output.get(..span.start)?, rival, output.get(span.end..)?].concat(), *odds))
    });
    let rivals = parsed.chain(written).filter(|(text, _)| text != output);
    let mut rivals: Vec<_> =
        rivals.map(|(text, odds)| RunnerUp { text, confidence: confidence * odds }).collect();
    rivals.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    rivals.truncate(MOST_REASONS);
    let excess = rivals.iter().map(|rival| rival.confidence).sum::<f32>() / (1.0 - confidence);
    rivals.iter_mut().for_each(|rival| rival.confidence /= excess.max(1.0));
    rivals
}
