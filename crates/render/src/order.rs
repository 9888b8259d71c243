//! Which fields are printed, and in what order: precedence learned pair by pair.

use bibreformat_record::{ClassId, ClassSet};
use bibreformat_transform::Votes;

use crate::clauses::{Question, order_question, printed_answer};
use crate::plan::Panel;
use crate::witness::{Say, Source};
use crate::{Doubts, Guess};

/// The weight of what no witness foresees.
const UNFORESEEN: f32 = 0.002;
/// Votes on an order that weigh less than this yield to what follows from other pairs.
const FAINT: f32 = 1e-10;
/// A known style that fits worse than this may not leave a field out.
const FIT_TO_DROP: f32 = 0.1;

/// A class, and which of its occurrences this is.
type Occurrence = (ClassId, usize);

impl Panel<'_> {
    /// The classes to print, in order. A class may come twice.
    pub(crate) fn order(&self, unprinted: ClassSet, doubts: &mut Doubts) -> Vec<ClassId> {
        let mut rest = Vec::new();
        for class in self.target.present.iter() {
            let (times, probability) = self.times_printed(class, unprinted);
            doubts.add(Guess::Printed(self.target.kind, class), probability);
            rest.extend((0..times).map(|nth| (class, nth)));
        }
        let before = self.precedence(&rest);
        let lead = |a: usize, b: usize| {
            (before[a][b] - before[b][a]) / (before[a][b] + before[b][a] + FAINT)
        };
        let (mut waiting, mut order): (Vec<usize>, Vec<usize>) =
            ((0..rest.len()).collect(), Vec::new());
        while !waiting.is_empty() {
            let objection = |candidate: usize| {
                waiting
                    .iter()
                    .filter(|&&other| other != candidate)
                    .map(|&other| lead(other, candidate))
                    .fold(-1.0, f32::max)
            };
            let next = (0..waiting.len())
                .min_by(|&a, &b| objection(waiting[a]).total_cmp(&objection(waiting[b])))
                .unwrap_or(0);
            order.push(waiting.remove(next));
        }
        for pair in order.windows(2) {
            let (kept, swapped) = (before[pair[0]][pair[1]], before[pair[1]][pair[0]]);
            doubts.add(
                Guess::Order(self.target.kind, rest[pair[0]].0, rest[pair[1]].0),
                (kept + 1e-4) / (kept + swapped + 2e-4),
            );
        }
        order.into_iter().map(|index| rest[index].0).collect()
    }

    fn times_printed(&self, class: ClassId, unprinted: ClassSet) -> (usize, f32) {
        let (mut votes, mut may_drop) = (Votes::default(), false);
        for Say { witness, on_fields, .. } in
            self.says.iter().filter(|say| say.witness.signature.present.contains(class))
        {
            let times = witness.order().filter(|&printed| printed == class).count();
            let credit = match witness.source {
                _ if witness.disputed.contains(class) => Self::DISPUTED,
                Source::Input => 0.0,
                _ => self.credit(witness, Question::Printed(class), printed_answer(times > 0)),
            };
            may_drop |=
                times == 0 && !matches!(witness.source, Source::Style { fit } if fit < FIT_TO_DROP);
            votes.add(times, on_fields * credit);
        }
        let total = votes.total();
        if total == 0.0 {
            return if unprinted.contains(class) { (0, 1.0) } else { (1, 0.3) };
        }
        let chosen = votes.ranked().into_iter().find(|&(times, _)| times > 0 || may_drop);
        let (times, share) = chosen.unwrap_or((1, 0.0));
        (times, (share * total + 0.6 * UNFORESEEN) / (total + UNFORESEEN))
    }

    /// For each two occurrences, the weight of the witnesses that put the first before the second.
    fn precedence(&self, occurrences: &[Occurrence]) -> Vec<Vec<f32>> {
        let mut before = vec![vec![0.0; occurrences.len()]; occurrences.len()];
        let mut earlier: Vec<usize> = Vec::new();
        for say in &self.says {
            let mut seen = [0; ClassId::COUNT];
            earlier.clear();
            for class in say.witness.order() {
                let occurrence = (class, seen[class.index()]);
                seen[class.index()] += 1;
                if let Some(index) = occurrences.iter().position(|&wanted| wanted == occurrence) {
                    for &first in &earlier {
                        let is_disputed = [occurrences[first].0, class]
                            .iter()
                            .all(|&class| say.witness.reordered.contains(class));
                        let (question, answer) = order_question(occurrences[first].0, class);
                        before[first][index] += say.on_fields
                            * f32::from(!is_disputed)
                            * self.credit(say.witness, question, answer);
                    }
                    earlier.push(index);
                }
            }
        }
        before
    }
}
