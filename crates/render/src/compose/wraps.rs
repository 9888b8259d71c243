//! Votes on the brackets around each field. A pair that holds several fields grows and shrinks with them.

use bibreformat_transform::Votes;
use bibreformat_transform::marks::Mark;
use smallvec::SmallVec;

use super::{Composer, Source, Voter, certainty};
use crate::exemplar::Occurrence;
use crate::joint::{Literal, Wrap};
use crate::styles::Subject;
use crate::weights::when;

type Wraps<'e> = SmallVec<[Wrap<&'e Literal>; 2]>;

impl<'e> Composer<'e> {
    /// The wraps around `fields`, from the innermost out, each with its probability.
    pub(super) fn wraps(&self, fields: &[Occurrence]) -> Vec<(Wrap<&'e Literal>, f32)> {
        let mut verdicts: Vec<_> =
            (0..fields.len() - 2).filter_map(|place| self.wraps_around(fields, place)).collect();
        verdicts.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut chosen: Vec<(Wrap<&Literal>, f32)> = Vec::new();
        for (wrap, probability) in verdicts.into_iter().flat_map(|(wraps, probability, _)| {
            wraps.into_iter().map(move |wrap| (wrap, probability))
        }) {
            let holds =
                |a: &Wrap<&Literal>, b: &Wrap<&Literal>| a.first <= b.first && b.last <= a.last;
            let clashes = |(known, _): &(Wrap<&Literal>, f32)| {
                let overlaps = known.first <= wrap.last && wrap.first <= known.last;
                overlaps
                    && (known.open == wrap.open
                        || holds(known, &wrap) == holds(&wrap, known) && known.mark != wrap.mark
                        || !holds(known, &wrap) && !holds(&wrap, known))
            };
            if !chosen.iter().any(clashes) {
                chosen.push((wrap, probability));
            }
        }
        chosen.sort_by_key(|(wrap, _)| wrap.last - wrap.first);
        chosen
    }

    /// The likeliest wraps that hold the field at `place`, with their probability and weight.
    fn wraps_around(&self, fields: &[Occurrence], place: usize) -> Option<(Wraps<'e>, f32, f32)> {
        let (weights, field, mut votes) =
            (self.weights, fields[place + 1], Votes::<Wraps>::default());
        for voter in &self.voters {
            let own = &voter.exemplar.fields;
            let same = || {
                voter
                    .exemplar
                    .position(field)
                    .or_else(|| voter.exemplar.position(Occurrence { nth: 0, ..field }))
            };
            let kin = || {
                own[1..].iter().position(|other| {
                    self.share_brackets(other, &field)
                        && !self.target.signature.present.contains(other.class)
                })
            };
            let others = voter.exemplar.printed.without(self.target.signature.present);
            let has_kin = !self.groups.kin[field.class.index()].shared(others).is_empty();
            let Some(at) = same().or_else(|| has_kin.then(kin)?) else { continue };
            let neighbours = [0, 2]
                .iter()
                .filter(|&&step| own[at + step].class == fields[place + step].class)
                .count();
            let mut weight = voter.on_joints
                + neighbours as f32 * weights.wrap_neighbour
                + when(own[at + 1] != field, weights.kin);
            let around =
                voter.exemplar.wraps.iter().filter(|wrap| (wrap.first..=wrap.last).contains(&at));
            let wraps = around.filter(|wrap| {
                own[at + 1].class == field.class || Mark::of(wrap.mark) == Mark::Close
            });
            let wraps: Wraps =
                wraps.map(|wrap| self.projected(voter, wrap, fields, place)).collect();
            if let Source::Style(_, amendments) = voter.source {
                let open = voter.exemplar.opening_at(at);
                weight += self
                    .kept(
                        amendments.instead(
                            Subject::wrap(field.class, voter.exemplar.signature.kind, self.classes),
                            open,
                        ),
                        open,
                    )
                    .ln()
                    * 2.0;
            }
            votes.add(wraps, weight.exp());
        }
        let total = votes.total();
        votes.winner().map(|(wraps, share)| {
            (wraps, certainty(share, total, weights.unforeseen_parts), share * total)
        })
    }

    /// Editors stand outside the marks around their book, but any other group shares its brackets.
    fn share_brackets(&self, a: &Occurrence, b: &Occurrence) -> bool {
        self.are_kin(a.class, b.class) && !self.is_of_container(a.class)
    }

    /// The voter's wrap around those of `fields` that it would hold, of which the one at `place` is one.
    fn projected(
        &self,
        voter: &Voter,
        wrap: &'e Wrap,
        fields: &[Occurrence],
        place: usize,
    ) -> Wrap<&'e Literal> {
        let members = &voter.exemplar.fields[wrap.first + 1..=wrap.last + 1];
        let is_whole = members.len() + 2 == voter.exemplar.fields.len();
        let holds = |index: &usize| {
            let field = &fields[index + 1];
            let is_new_kin = || {
                !voter.exemplar.printed.contains(field.class)
                    && members.iter().any(|member| self.share_brackets(member, field))
            };
            let is_member = members.iter().any(|member| member.class == field.class)
                && field.nth == fields[place + 1].nth;
            is_whole || is_member || Mark::of(wrap.mark) == Mark::Close && is_new_kin()
        };
        // A field that the voter lacks is passed over.
        let may_hold = |index: &usize| {
            holds(index) || !voter.exemplar.printed.contains(fields[index + 1].class)
        };
        let first = (0..place).rev().take_while(may_hold).filter(holds).last().unwrap_or(place);
        let last = (place + 1..fields.len() - 2)
            .take_while(may_hold)
            .filter(holds)
            .last()
            .unwrap_or(place);
        Wrap {
            first,
            last,
            open: &wrap.open,
            close: &wrap.close,
            mark: wrap.mark,
            outer: wrap.outer,
        }
    }
}
