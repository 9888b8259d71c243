//! Votes on the suffix, delimiter and prefix of a joint, each of which may have been seen apart.

use bibreformat_record::{ClassId, Form};
use bibreformat_transform::Votes;
use smallvec::SmallVec;

use super::{Composer, Source, Voter, certainty};
use crate::exemplar::Occurrence;
use crate::joint::{Joint, Literal, Part};
use crate::styles::{Subject, inflected};
use crate::weights::when;

/// So many texts of each part are combined.
const MOST_TEXTS: usize = 2;

/// An example that weighs so much less than the nearest is unlike the reference. In nats.
const FAR: f32 = 4.0;

type Ballot = Votes<Literal>;

/// One place between two fields.
#[derive(Clone, Copy)]
struct Place {
    sides: [ClassId; 2],
    /// Whether a wrap closes there, and whether one opens.
    brackets: [bool; 2],
}

impl Composer<'_> {
    /// The likely parts of the joint after the field at `place`, with their probabilities.
    pub(super) fn parts(
        &self,
        fields: &[Occurrence],
        place: usize,
        brackets: [bool; 2],
    ) -> Vec<([Literal; 3], f32)> {
        let wanted = Place { sides: [fields[place].class, fields[place + 1].class], brackets };
        let suffixes = self.likeliest(self.labels(Part::Suffix, wanted), "");
        let prefixes = self.likeliest(self.labels(Part::Prefix, wanted), "");
        let fallback = if wanted.sides.contains(&ClassId::EDGE) { "" } else { ", " };
        let delimiters =
            self.likeliest(self.delimiters(wanted, !prefixes[0].0.is_empty()), fallback);
        let mut all = Vec::new();
        for (suffix, a) in &suffixes {
            for (delimiter, b) in &delimiters {
                all.extend(prefixes.iter().map(|(prefix, c)| {
                    ([suffix, delimiter, prefix].map(Literal::clone), a * b * c)
                }));
            }
        }
        all
    }

    fn likeliest(&self, votes: Ballot, fallback: &str) -> Vec<(Literal, f32)> {
        let total = votes.total();
        if total == 0.0 {
            return vec![(fallback.into(), if fallback.is_empty() { 1.0 } else { 0.5 })];
        }
        let ranked = votes.ranked().into_iter().take(MOST_TEXTS);
        ranked
            .map(|(text, share)| {
                (text, share * certainty(1.0, total, self.weights.unforeseen_parts))
            })
            .collect()
    }

    /// How far words beside running text belong to the voter's own kind of work, as "Thesis, " does.
    pub(super) fn foreignness(
        &self,
        voter: &Voter,
        (before, after): (ClassId, ClassId),
        text: &str,
    ) -> f32 {
        let is_text = |class| {
            self.class(class).is_none_or(|class| {
                matches!(class.form, Form::Text | Form::Periodical | Form::Year)
            })
        };
        let is_foreign = voter.kind_distance > 0.0
            && is_text(before)
            && is_text(after)
            && text.contains(char::is_alphabetic);
        when(is_foreign, self.weights.words_of_kind * voter.kind_distance)
    }

    /// Whether the two sides of a place are of one group.
    fn is_inside_group(&self, [before, after]: [ClassId; 2]) -> bool {
        before != after && self.are_kin(before, after)
    }

    /// Votes for `text`, or for what the examples write in its place where a known style has it.
    fn vote(
        &self,
        votes: &mut Ballot,
        voter: &Voter,
        subjects: &[Subject],
        text: &Literal,
        weight: f32,
    ) {
        let Source::Style(_, amendments) = voter.source else {
            return votes.add(text.clone(), weight);
        };
        let written: SmallVec<[(&Literal, f32); 4]> =
            subjects.iter().flat_map(|&subject| amendments.instead(subject, text)).collect();
        let instead = || written.iter().copied();
        let (kept, others) =
            (self.kept(instead(), text), instead().filter(|(written, _)| *written != text));
        let count: f32 = others.clone().map(|(_, count)| count).sum();
        others.for_each(|(written, own)| {
            votes.add(written.clone(), weight * (1.0 - kept) * own / count)
        });
        votes.add(text.clone(), weight * kept);
    }

    fn labels(&self, part: Part, wanted: Place) -> Ballot {
        let (weights, side, mut votes) =
            (self.weights, usize::from(part == Part::Prefix), Ballot::default());
        let class = wanted.sides[side];
        // "In" opens whichever of the editors and their book comes first.
        let leads = |sides: [ClassId; 2]| {
            self.is_of_container(sides[1])
                && !self.is_inside_group(sides)
                && sides[0] != ClassId::EDGE
        };
        let has_kin = part == Part::Prefix && leads(wanted.sides);
        for voter in
            self.voters.iter().filter(|voter| has_kin || voter.exemplar.printed.contains(class))
        {
            for (before, joint, after) in voter.exemplar.places() {
                let is_kin = [before, after][side] != class;
                if is_kin && !(has_kin && leads([before, after])) {
                    continue;
                }
                let (seen, label) = (place_of(before, joint, after), joint.part(part));
                let is_edge = |place: Place| place.sides[1 - side] == ClassId::EDGE;
                let weight = voter.on_joints
                    + when(seen.sides[1 - side] != wanted.sides[1 - side], weights.other_neighbour)
                    + when(is_kin, weights.kin)
                    + when(seen.brackets[side] != wanted.brackets[side], weights.other_brackets)
                    + when(is_edge(seen) != is_edge(wanted), weights.other_edge)
                    + when(
                        part == Part::Prefix
                            && self.is_inside_group(seen.sides)
                                != self.is_inside_group(wanted.sides),
                        weights.other_lead,
                    );
                // Words that belong to the voter's own kind of work speak for no label in another.
                let foreignness = self.foreignness(voter, (class, class), label);
                if foreignness > 0.0 && voter.is_example() {
                    votes.add(
                        "".into(),
                        (weight + weights.unlabelled).exp() * (1.0 - (-foreignness).exp()),
                    );
                }
                let weight = weight - foreignness;
                let subject = [Subject::label(
                    part,
                    seen.sides[side],
                    voter.exemplar.signature.kind,
                    self.classes,
                )];
                if is_kin || !self.differs_in_number(voter, class, label) {
                    self.vote(&mut votes, voter, &subject, label, weight.exp());
                    continue;
                }
                let mut other = Ballot::default();
                self.vote(&mut other, voter, &subject, label, weight.exp());
                for (label, weight) in other.iter() {
                    votes.add(label.clone(), weight * weights.other_number.exp());
                    let changed = inflected(
                        label,
                        self.target.signature.plural.contains(class),
                        self.plurals,
                    );
                    votes.add(
                        changed.map_or(label.clone(), Literal::from),
                        weight * weights.inflected.exp(),
                    );
                }
            }
        }
        votes
    }

    fn delimiters(&self, wanted: Place, has_label: bool) -> Ballot {
        let (weights, mut votes) = (self.weights, Ballot::default());
        let consistent = [0, 1].map(|side| self.is_consistent(side, wanted.sides[side]));
        let edges = |place: Place| place.sides.map(|class| class == ClassId::EDGE);
        let kin = wanted.sides.map(|class| self.groups.kin[class.index()]);
        let examples = self.voters.iter().filter(|voter| voter.is_example());
        let nearest = examples.map(|voter| voter.on_joints).fold(f32::MIN, f32::max);
        for voter in self.voters.iter().filter(|_| wanted.sides[0] != ClassId::EDGE) {
            // Only the examples that are like the reference have a say with joints between other fields.
            let is_near = voter.is_example() && voter.on_joints > nearest - FAR;
            for (index, (before, joint, after)) in voter.exemplar.places().enumerate() {
                if !is_near && !kin[0].contains(before) && !kin[1].contains(after) {
                    continue;
                }
                let (seen, delimiter) =
                    (place_of(before, joint, after), joint.part(Part::Delimiter));
                let shared = [0, 1].map(|side| seen.sides[side] == wanted.sides[side]);
                // Outside a group, its first and its last field stand for it.
                let is_outside =
                    !self.is_inside_group(seen.sides) && !self.is_inside_group(wanted.sides);
                let akin = [0, 1].map(|side| {
                    shared[side] || is_outside && self.are_kin(seen.sides[side], wanted.sides[side])
                });
                if edges(seen) != edges(wanted) || akin == [false; 2] && !is_near {
                    continue;
                }
                let mut weight = voter.on_joints
                    + when(seen.brackets[1] != wanted.brackets[1], 2.0 * weights.other_brackets)
                    + when(
                        self.is_inside_group(seen.sides) != self.is_inside_group(wanted.sides),
                        weights.other_lead,
                    )
                    + when(akin != shared, weights.kin / 2.0);
                weight += match akin {
                    [true, true] => 0.0,
                    [false, false] => weights.neither,
                    [is_left, _] => {
                        let (side, other) = (usize::from(!is_left), usize::from(is_left));
                        let [theirs, ours] = [seen, wanted]
                            .map(|place| self.class(place.sides[other]).map(|class| class.form));
                        // Only fields that the reference lacks stand between the voter's two.
                        let fields = &voter.exemplar.fields;
                        let is_there = |field: &&Occurrence| {
                            field.class == ClassId::EDGE
                                || self.target.signature.present.contains(field.class)
                        };
                        let beyond = if is_left {
                            fields[index + 1..].iter().find(is_there)
                        } else {
                            fields[..=index].iter().rfind(is_there)
                        };
                        (if is_left { weights.left_only } else { weights.right_only })
                            + when(theirs == ours, weights.same_form)
                            + when(
                                theirs.map(Form::is_prose) == ours.map(Form::is_prose),
                                weights.same_prose,
                            )
                            + when(
                                beyond.is_some_and(|field| field.class == wanted.sides[other]),
                                weights.skipped,
                            )
                            + when(consistent[side] && voter.is_example(), weights.consistent)
                    }
                };
                if akin != [true; 2] && wanted.sides[1] != ClassId::EDGE {
                    // A bare space was seen beside a bracket or a number; between words it would part nothing.
                    let is_prose =
                        |class| self.class(class).is_some_and(|class| class.form.is_prose());
                    let runs_on = wanted.brackets == [false; 2]
                        && !has_label
                        && joint.is_blank
                        && (delimiter.is_empty() || is_prose(wanted.sides[1]));
                    weight +=
                        when(has_label != joint.part(Part::Prefix).is_empty(), weights.same_label)
                            + when(!delimiter.ends_with(' '), weights.tight)
                            + when(runs_on, weights.refuted);
                }
                self.vote(
                    &mut votes,
                    voter,
                    &[Subject::After(before), Subject::Before(after)],
                    delimiter,
                    weight.exp(),
                );
            }
        }
        votes
    }

    /// Whether the examples have one delimiter on this side of `class`, beside several other classes.
    fn is_consistent(&self, side: usize, class: ClassId) -> bool {
        let places = self
            .voters
            .iter()
            .filter(|voter| voter.is_example())
            .flat_map(|voter| voter.exemplar.places());
        let mut own = places
            .filter(|&(a, _, b)| [a, b][side] == class && b != ClassId::EDGE)
            .map(|(a, joint, b)| ([b, a][side], joint.part(Part::Delimiter)));
        let Some((neighbour, delimiter)) = own.next() else { return false };
        own.try_fold(false, |varies, (other, text)| {
            (text == delimiter).then_some(varies || other != neighbour)
        })
        .unwrap_or(false)
    }
}

fn place_of(before: ClassId, joint: &Joint, after: ClassId) -> Place {
    Place { sides: [before, after], brackets: [!joint.closes.is_empty(), !joint.opens.is_empty()] }
}
