//! Composes the joint between two fields from parts that were seen apart.

use std::borrow::Cow;

use bibreformat_record::{ClassId, Form};
use bibreformat_transform::{Votes, inflected};

use crate::Signature;
use crate::clauses::Question;
use crate::joint::{Joint, join};
use crate::plan::Panel;
use crate::witness::Say;

/// The say of a witness on an affix that it shows beside another neighbour.
const OTHER_NEIGHBOUR: f32 = 0.02;
/// Its say on a delimiter that it shows with only one of the two neighbours.
const ONE_SIDE: f32 = 0.004;
/// The weight of what no witness foresees.
const UNFORESEEN: f32 = 0.0006;

/// A part that is at least so likely was seen in this very place.
const SHOWN: f32 = 0.9;

/// A text for a joint, with its probability.
pub(crate) type Candidate = (String, f32);

#[derive(Default)]
struct Ballots<'w> {
    suffix: Votes<Cow<'w, str>>,
    delimiter: Votes<Cow<'w, str>>,
    prefix: Votes<Cow<'w, str>>,
}

impl<'w> Panel<'w> {
    /// The likely joints between two classes, the likeliest first.
    pub(crate) fn joints(&self, before: ClassId, after: ClassId, tucks: bool) -> Vec<Candidate> {
        let mut ballots = Ballots::default();
        for say in &self.says {
            for (index, (left, _, right)) in say.witness.joints.iter().enumerate() {
                if *left == before || *right == after {
                    self.vote(say, index, (before, after), &mut ballots);
                }
            }
        }
        let is_inside = before != ClassId::EDGE && after != ClassId::EDGE;
        let suffixes = likeliest(ballots.suffix, "", before == ClassId::EDGE);
        let delimiters = likeliest(
            ballots.delimiter,
            if is_inside { ", " } else { "" },
            before == ClassId::EDGE,
        );
        let prefixes = likeliest(ballots.prefix, "", after == ClassId::EDGE);
        let mut joints = Votes::default();
        for (suffix, a) in &suffixes {
            for (delimiter, b) in &delimiters {
                for (prefix, c) in &prefixes {
                    let text = join(suffix, delimiter, prefix, tucks);
                    // A bare space was seen beside a bracket or a number; before words it would part nothing.
                    let runs_on = text.trim().is_empty()
                        && is_inside
                        && *b < SHOWN
                        && (text.is_empty() || self.form(after).is_some_and(Form::is_prose));
                    joints.add(
                        if runs_on { ", ".to_owned() } else { text },
                        a * b * c * if runs_on { 0.3 } else { 1.0 },
                    );
                }
            }
        }
        let total = joints.total();
        joints.ranked().into_iter().map(|(text, share)| (text, share * total)).collect()
    }

    fn vote(
        &self,
        say: &Say<'w>,
        index: usize,
        (before, after): (ClassId, ClassId),
        ballots: &mut Ballots<'w>,
    ) {
        let witness = say.witness;
        let (left, joint, right) = &witness.joints[index];
        let is_same_pair = (*left, *right) == (before, after);
        let weight = say.on_joints
            * if is_same_pair {
                self.credit(witness, Question::Joint(before, after), joint.text())
            } else {
                1.0
            };
        let of_affix = if is_same_pair { weight } else { weight * OTHER_NEIGHBOUR };
        if *left == before {
            self.vote_label(&mut ballots.suffix, joint.suffix(), say, before, of_affix);
        }
        if *right == after {
            // What opens a whole reference is no prefix elsewhere, nor the other way round.
            let moved =
                if (*left == ClassId::EDGE) == (before == ClassId::EDGE) { 1.0 } else { 0.05 };
            self.vote_label(&mut ballots.prefix, joint.prefix(), say, after, of_affix * moved);
        }
        if let Some(next) = witness.joints.get(index + 1).filter(|_| *left == before)
            && self.opens_group(*right, next, after)
        {
            ballots.prefix.add(joint.prefix().into(), weight * 3.0 * OTHER_NEIGHBOUR);
        }
        let shares_ends = (*left == ClassId::EDGE) == (before == ClassId::EDGE)
            && (*right == ClassId::EDGE) == (after == ClassId::EDGE);
        if shares_ends {
            let share = if is_same_pair {
                1.0
            } else {
                ONE_SIDE * self.likeness((*left, *right), (before, after), joint)
            };
            ballots.delimiter.add(joint.delimiter().into(), weight * share);
        }
    }

    /// Whether the prefix of `skipped` opens a group that goes on with `after`, as "In" does for editors and their book.
    fn opens_group(
        &self,
        skipped: ClassId,
        (_, joint, next): &(ClassId, Joint, ClassId),
        after: ClassId,
    ) -> bool {
        *next == after
            && self.form(skipped) == Some(Form::People)
            && !self.target.present.contains(skipped)
            && joint.prefix().is_empty()
            && !joint.suffix().is_empty()
    }

    /// How far a delimiter that shares one neighbour with the wanted pair carries over to it.
    fn likeness(&self, seen: (ClassId, ClassId), wanted: (ClassId, ClassId), joint: &Joint) -> f32 {
        let (other, replaced) =
            if seen.0 == wanted.0 { (seen.1, wanted.1) } else { (seen.0, wanted.0) };
        let (other, replaced) = (self.form(other), self.form(replaced));
        let alike = match (other, replaced) {
            _ if other == replaced => 4.0,
            (Some(Form::Link), _) | (_, Some(Form::Link)) if wanted.1 == ClassId::EDGE => 0.3,
            _ if wanted.1 == ClassId::EDGE => 30.0,
            _ if other.map(Form::is_prose) == replaced.map(Form::is_prose) => 2.0,
            _ => 1.0,
        };
        // A delimiter mostly goes with the field after it, and one without a space with both.
        let is_tight = wanted.1 != ClassId::EDGE && !joint.delimiter().ends_with(' ');
        let is_labelled = !joint.prefix().is_empty();
        alike
            * match (seen.1 == wanted.1, is_labelled) {
                (true, true) => 8.0,
                (true, false) => 2.0,
                (false, _) => 1.0,
            }
            * if is_tight && other != replaced { 0.3 } else { 1.0 }
    }

    /// Votes for `label`, put into the number that the target's field has.
    fn vote_label(
        &self,
        votes: &mut Votes<Cow<'w, str>>,
        label: &'w str,
        say: &Say,
        class: ClassId,
        weight: f32,
    ) {
        let own = say.witness.signature;
        // Words beside a title or a publisher are mostly about the kind of work: "Thesis, ".
        let is_near = Signature::kind_distance(own.kind, self.target.kind)
            <= if self.labelled_by_kind.contains(class) { 0.0 } else { 2.0 };
        let is_foreign = !is_near && self.form(class) == Some(Form::Text);
        if is_foreign && label.contains(char::is_alphabetic) && !label.contains('=') {
            return votes.add("".into(), weight * 0.3);
        }
        let plural = self.target.plural.contains(class);
        let differs = own.plural.contains(class) != plural && label.contains(char::is_alphabetic);
        match differs.then(|| inflected(label, plural)) {
            Some(Some(changed)) => {
                votes.add(changed.into(), weight * 0.02);
                votes.add(label.into(), weight * if plural { 0.005 } else { 0.002 });
            }
            Some(None) => votes.add(label.into(), weight * 0.2),
            None => votes.add(label.into(), weight),
        }
    }
}

/// The best few texts with their probabilities. A part that cannot be there is certain to be `fallback`.
fn likeliest<'w>(
    votes: Votes<Cow<'w, str>>,
    fallback: &'w str,
    is_certain: bool,
) -> Vec<(Cow<'w, str>, f32)> {
    let total = votes.total();
    if is_certain || total == 0.0 {
        return vec![(fallback.into(), if is_certain { 1.0 } else { 0.5 })];
    }
    let probability = |share: f32| share * (total + 0.6 * UNFORESEEN) / (total + UNFORESEEN);
    votes.ranked().into_iter().take(3).map(|(text, share)| (text, probability(share))).collect()
}
