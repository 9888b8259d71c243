//! The joint of each place: one that was seen there whole, or one put together from parts.

use bibreformat_record::ClassId;

use super::balance::{balanced, is_balanced};
use super::{Composer, Source, Voter};
use crate::clauses::Question;
use crate::exemplar::{Exemplar, Occurrence, cue};
use crate::joint::{EMPTY, Joint, Literal, Marks, Part, join};
use crate::styles::{Amendments, Subject};
use crate::weights::when;

/// Where whole joints outweigh a composed one so far, none is composed.
const SETTLED: f32 = 50.0;
/// A rival with smaller odds is not worth a mention.
const LEAST_RIVAL: f32 = 0.1;

/// A text for a joint.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidate {
    pub(super) text: Literal,
    /// Its weight, until the weights of one place are made to add up to 1.
    pub(super) probability: f32,
    pub(super) closes: Marks,
    pub(super) opens: Marks,
}

fn add(candidates: &mut Vec<Candidate>, text: &Literal, marks: (&Marks, &Marks), weight: f32) {
    match candidates.iter_mut().find(|known| known.text == *text) {
        Some(known) => known.probability += weight,
        None => candidates.push(Candidate {
            text: text.clone(),
            probability: weight,
            closes: marks.0.clone(),
            opens: marks.1.clone(),
        }),
    }
}

fn total(candidates: &[Candidate]) -> f32 {
    candidates.iter().map(|candidate| candidate.probability).sum()
}

fn rank(candidates: &mut [Candidate]) {
    candidates
        .sort_by(|a, b| b.probability.total_cmp(&a.probability).then_with(|| a.text.cmp(&b.text)));
}

impl<'e> Composer<'e> {
    /// The joint after each of `fields` but the last, with its rival.
    pub(super) fn joints(
        &self,
        fields: &[Occurrence],
        tucks: bool,
    ) -> Vec<(Candidate, Option<Candidate>)> {
        let composed = self.weights.composed.exp();
        let mut places: Vec<_> =
            fields.windows(2).map(|pair| self.whole_joints(pair[0], pair[1])).collect();
        let totals: Vec<_> = places.iter().map(|candidates| total(candidates) + composed).collect();
        let is_settled = |candidates: &[Candidate]| total(candidates) > SETTLED * composed;
        let is_whole = places.iter().all(|candidates| is_settled(candidates))
            && is_balanced(places.iter().map(|candidates| &candidates[0]));
        let wraps = if is_whole { Vec::new() } else { self.wraps(fields) };
        for (place, candidates) in places.iter_mut().enumerate() {
            let closing = wraps.iter().filter(|(wrap, _)| wrap.last + 1 == place);
            let opening = wraps.iter().rev().filter(|(wrap, _)| wrap.first == place);
            let marks = (
                closing.clone().flat_map(|(wrap, _)| wrap.marks()).collect::<Marks>(),
                opening.clone().flat_map(|(wrap, _)| wrap.marks().rev()).collect::<Marks>(),
            );
            if is_whole
                || is_settled(candidates)
                    && (&candidates[0].closes, &candidates[0].opens) == (&marks.0, &marks.1)
            {
                candidates[0].probability += composed;
                continue;
            }
            let sure: f32 = opening.clone().map(|(_, probability)| probability).product();
            let (close, open) = (
                closing.map(|(wrap, _)| &**wrap.close).collect::<String>(),
                opening.map(|(wrap, _)| &**wrap.open).collect::<String>(),
            );
            for ([suffix, delimiter, prefix], probability) in
                self.parts(fields, place, [!close.is_empty(), !open.is_empty()])
            {
                let text = join(
                    &[&*suffix, &close].concat(),
                    &delimiter,
                    &[&open, &*prefix].concat(),
                    tucks,
                );
                // Only a joint that was seen whole may let two fields run together.
                let text = if text.is_empty() && place > 0 && place + 2 < fields.len() {
                    " ".into()
                } else {
                    text
                };
                add(candidates, &text, (&marks.0, &marks.1), composed * probability * sure);
            }
            rank(candidates);
        }
        for (candidates, total) in places.iter_mut().zip(totals) {
            candidates.iter_mut().for_each(|candidate| candidate.probability /= total);
        }
        let choices = balanced(&places).unwrap_or_else(|| vec![0; places.len()]);
        let choose = |(mut candidates, choice): (Vec<Candidate>, usize)| {
            let chosen = candidates.remove(choice);
            let is_rival = |other: &Candidate| {
                (&other.closes, &other.opens) == (&chosen.closes, &chosen.opens)
                    && other.probability > LEAST_RIVAL * chosen.probability
            };
            let rival = candidates.into_iter().find(is_rival);
            (chosen, rival)
        };
        places.into_iter().zip(choices).map(choose).collect()
    }

    /// Whether a label of `class` in an exemplar may be in another number than the reference needs.
    pub(super) fn differs_in_number(&self, voter: &Voter, class: ClassId, label: &str) -> bool {
        let differing = voter.exemplar.signature.plural.differing(self.target.signature.plural);
        differing.contains(class)
            && !(voter.is_example() && self.unnumbered.contains(class))
            && label.contains(char::is_alphabetic)
    }

    /// The logarithm of the trust in a joint of a known style, which falls where the examples write its parts otherwise.
    fn trust(&self, exemplar: &Exemplar, amendments: &Amendments, place: usize) -> f32 {
        let (Joint { parts: [suffix, delimiter, prefix], .. }, kind) =
            (&exemplar.joints[place], exemplar.signature.kind);
        let [before, after] = [place, place + 1].map(|index| exemplar.fields[index].class);
        let open = |place| exemplar.opening_at(place);
        let subjects = [
            (Subject::label(Part::Suffix, before, kind, self.classes), suffix),
            (Subject::label(Part::Prefix, after, kind, self.classes), prefix),
            (Subject::wrap(before, kind, self.classes), place.checked_sub(1).map_or(&EMPTY, open)),
            (Subject::wrap(after, kind, self.classes), open(place)),
            (Subject::After(before), delimiter),
            (Subject::Before(after), delimiter),
        ];
        let kept = |(subject, text)| self.kept(amendments.instead(subject, text), text);
        subjects.into_iter().map(kept).product::<f32>().ln()
    }

    /// The share of a known style's `text` that is left beside what the examples write `instead`.
    pub(super) fn kept<'t>(
        &self,
        instead: impl Iterator<Item = (&'t Literal, f32)>,
        text: &Literal,
    ) -> f32 {
        let start = self.weights.doubt_of_style.abs();
        let (same, all) = instead.fold((start, start), |(same, all), (written, count)| {
            (same + when(written == text, count), all + count)
        });
        same / all
    }

    /// What the examples write where a known style writes `joint`, each with its share of the style's vote.
    fn amended(
        &self,
        voter: &Voter,
        pair: (ClassId, ClassId),
        joint: &Joint,
    ) -> Vec<(&'e Joint, f32)> {
        let Source::Style(_, amendments) = voter.source else { return Vec::new() };
        let instead = amendments.instead(Subject::Between(pair.0, pair.1), &joint.whole);
        let total = instead
            .clone()
            .fold(self.weights.doubt_of_style.abs(), |total, (_, count)| total + count);
        let shown = |(text, count): (&Literal, f32)| {
            let mut places = self
                .voters
                .iter()
                .filter(|voter| voter.is_example())
                .flat_map(|voter| voter.exemplar.places());
            places
                .find(|&(a, own, b)| (a, b) == pair && own.whole == *text)
                .map(|(_, own, _)| (own, count / total))
        };
        // Words may belong to the example's own kind of work or number, and are amended as labels.
        let is_plain = |text: &str| !text.contains(char::is_alphabetic);
        instead
            .filter(|&(text, _)| *text != joint.whole && is_plain(text) && is_plain(&joint.whole))
            .filter_map(shown)
            .collect()
    }

    /// The joints that were seen between these two classes, the weightiest first.
    fn whole_joints(&self, before: Occurrence, after: Occurrence) -> Vec<Candidate> {
        let (weights, pair) = (self.weights, (before.class, after.class));
        let is_other_number = |voter: &Voter, joint: &Joint| {
            self.differs_in_number(voter, before.class, joint.part(Part::Suffix))
                || self.differs_in_number(voter, after.class, joint.part(Part::Prefix))
        };
        let answer = |voter: &Voter<'e>| {
            let joints =
                voter.exemplar.between(pair.0, pair.1).map(|place| &voter.exemplar.joints[place]);
            joints.filter(|joint| !is_other_number(voter, joint)).map(|joint| &joint.whole).next()
        };
        let (verdict, own_cue) = (
            self.verdict(Question::Joint(pair.0, pair.1), answer),
            cue(self.target.input, after.class),
        );
        let mut candidates = Vec::new();
        for voter in &self.voters {
            for place in voter.exemplar.between(pair.0, pair.1) {
                let joint = &voter.exemplar.joints[place];
                let is_other_turn = [(place, before), (place + 1, after)]
                    .iter()
                    .any(|&(index, own)| voter.exemplar.fields[index].nth.min(1) != own.nth.min(1));
                let doubts =
                    when(is_other_number(voter, joint), weights.other_number + weights.composed)
                        + when(is_other_turn, weights.kin)
                        - self.foreignness(voter, pair, &joint.whole);
                let credit = match voter.source {
                    Source::Example(input) => {
                        when(verdict.overrules(&joint.whole), weights.overruled)
                            + when(
                                own_cue.is_some() && cue(input, after.class) == own_cue,
                                weights.same_cue,
                            )
                    }
                    Source::Style(fit, amendments) => {
                        let trust = || self.trust(voter.exemplar, amendments, place);
                        weights.style_whole * fit + voter.exemplar.trust[place].get_or_init(trust)
                    }
                    Source::Input => 0.0,
                };
                for (amended, share) in self.amended(voter, pair, joint) {
                    let weight = share * (voter.on_joints + weights.amended + doubts).exp();
                    add(&mut candidates, &amended.whole, (&amended.closes, &amended.opens), weight);
                }
                add(
                    &mut candidates,
                    &joint.whole,
                    (&joint.closes, &joint.opens),
                    (voter.on_joints + credit + doubts).exp(),
                );
            }
        }
        rank(&mut candidates);
        candidates
    }
}
