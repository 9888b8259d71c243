//! Which fields are printed, and in what order: precedence learned pair by pair.

use bibreformat_record::{ClassId, Role};
use bibreformat_transform::Votes;

use super::{Composer, Source, Voter, certainty};
use crate::clauses::{Question, Verdict, order_answer, printing_answer};
use crate::exemplar::{Occurrence, Printing, occurrences};
use crate::weights::when;
use crate::{Doubts, Guess};

impl<'e> Composer<'e> {
    /// What the rules say, unless the examples of this kind of work give one answer.
    pub(super) fn verdict<A: PartialEq>(
        &self,
        question: Question,
        answer: impl Fn(&Voter<'e>) -> Option<A>,
    ) -> Verdict<'e> {
        let Some(clauses) = self.clauses.filter(|clauses| clauses.is_open(question)) else {
            return Verdict::default();
        };
        let examples = || self.voters.iter().filter(|voter| voter.is_example());
        let mut alike = examples().filter(|voter| voter.kind_distance == 0.0).filter_map(&answer);
        let is_settled = alike.next().is_some_and(|first| alike.all(|other| other == first));
        if is_settled {
            Verdict::default()
        } else {
            clauses.verdict(question, &self.target, self.classes)
        }
    }

    /// The fields to print, in order, between two edges.
    pub(super) fn order(&self, doubts: &mut Doubts) -> Vec<Occurrence> {
        let (kind, mut fields) = (self.target.signature.kind, Vec::new());
        for class in self.target.signature.present.iter() {
            let (printing, probability) = self.printing(class);
            doubts.add(Guess::Printed(kind, class), probability);
            let values = self.target.input.count(class).max(1);
            let times = match printing {
                Printing::Each => values,
                Printing::Again(more) => values + more,
                Printing::First => 1,
                Printing::Never => 0,
            };
            fields.extend((0..times).map(|nth| Occurrence { class, nth }));
        }
        let (before, faint) = (self.precedence(&fields), self.weights.unforeseen_order.exp());
        let lead = |a: usize, b: usize| {
            (before[a][b] - before[b][a]) / (before[a][b] + before[b][a] + faint)
        };
        let (mut waiting, mut order): (Vec<usize>, Vec<usize>) =
            ((0..fields.len()).collect(), Vec::new());
        while !waiting.is_empty() {
            let objection = |&candidate: &usize| {
                let others = waiting.iter().filter(|&&other| other != candidate);
                others.map(|&other| lead(other, candidate)).fold(-1.0, f32::max)
            };
            let next = waiting.iter().map(objection).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            order.push(waiting.remove(next.map_or(0, |(index, _)| index)));
        }
        for pair in order.windows(2) {
            doubts.add(
                Guess::Order(kind, fields[pair[0]].class, fields[pair[1]].class),
                (1.0 + lead(pair[0], pair[1])) / 2.0,
            );
        }
        occurrences(order.into_iter().map(|index| fields[index].class))
    }

    fn printing(&self, class: ClassId) -> (Printing, f32) {
        let weights = self.weights;
        let verdict =
            self.verdict(Question::Printed(class), |voter| voter.exemplar.printing(class));
        let mut votes = Votes::default();
        for voter in &self.voters {
            let Some(printing) = voter.exemplar.printing(class) else { continue };
            let credit = match voter.source {
                Source::Example(_) => {
                    when(verdict.overrules(printing_answer(printing)), weights.overruled)
                }
                Source::Style(fit, amendments) => {
                    when(amendments.disputed.contains(class), weights.refuted)
                        + when(printing == Printing::Never, weights.style_drop * fit)
                }
                // A list's number is no part of the reference, unless an example keeps it.
                Source::Input
                    if self.class(class).is_some_and(|class| class.role == Some(Role::Label)) =>
                {
                    votes.add(Printing::Never, weights.unforeseen_fields.exp());
                    continue;
                }
                Source::Input => 0.0,
            };
            votes.add(printing, (voter.on_fields + credit).exp());
        }
        let total = votes.total();
        votes.winner().map_or((Printing::Each, 0.5), |(printing, share)| {
            (printing, certainty(share, total, weights.unforeseen_fields))
        })
    }

    /// For each two fields, the weight of the exemplars that put the first before the second.
    fn precedence(&self, fields: &[Occurrence]) -> Vec<Vec<f32>> {
        let mut before = vec![vec![0.0; fields.len()]; fields.len()];
        let places = |voter: &Voter, first: bool| -> Vec<Option<usize>> {
            fields
                .iter()
                .map(|&field| {
                    voter
                        .exemplar
                        .position(Occurrence { nth: if first { 0 } else { field.nth }, ..field })
                })
                .collect()
        };
        let has_repeats = fields.iter().any(|field| field.nth > 0);
        let ballots: Vec<_> = self
            .voters
            .iter()
            .map(|voter| {
                (
                    voter,
                    voter.on_fields.exp(),
                    places(voter, false),
                    has_repeats.then(|| places(voter, true)),
                )
            })
            .collect();
        for (a, b) in (0..fields.len()).flat_map(|a| (0..a).map(move |b| (b, a))) {
            let classes = [fields[a].class, fields[b].class];
            let leads = |places: &[Option<usize>]| places[a].zip(places[b]).map(|(a, b)| a < b);
            let verdict = match fields[a].nth + fields[b].nth {
                0 => self.verdict(Question::Order(classes[0], classes[1]), |voter| {
                    voter
                        .exemplar
                        .position(fields[a])
                        .zip(voter.exemplar.position(fields[b]))
                        .map(|(a, b)| a < b)
                }),
                _ => Verdict::default(),
            };
            for (voter, weight, own, firsts) in &ballots {
                // A second work in one entry is ordered as the first is.
                let alike = || {
                    leads(firsts.as_ref().filter(|_| fields[a].nth == fields[b].nth)?)
                        .map(|leads| (leads, self.weights.kin))
                };
                let Some((leads, credit)) = leads(own).map(|leads| (leads, 0.0)).or_else(alike)
                else {
                    continue;
                };
                let credit = credit
                    + match voter.source {
                        Source::Example(_) => {
                            when(verdict.overrules(order_answer(leads)), self.weights.overruled)
                        }
                        Source::Style(_, amendments) => when(
                            classes.iter().all(|&class| amendments.reordered.contains(class)),
                            self.weights.refuted,
                        ),
                        Source::Input => 0.0,
                    };
                before[if leads { a } else { b }][if leads { b } else { a }] +=
                    if credit == 0.0 { *weight } else { weight * credit.exp() };
            }
        }
        before
    }
}
