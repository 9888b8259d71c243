//! The kind of a work, beyond what the knowledge says. A pair's output may tell its kind where the input misleads
//! the knowledge, so the separators of such an input come to speak for that kind.

use bibreformat_parse::{KindCosts, Symbol, cheapest_kind};
use bibreformat_record::{ClassId, Field, Kind, Role, separators};
use rustc_hash::FxHashMap;

/// By how much an example's own kind should win, and the most that it may be behind at first. In nats.
const MARGIN: f32 = 2.0;
const HOPELESS: f32 = 12.0;
const ROUNDS: usize = 4;

type Place = (ClassId, Symbol, ClassId);

/// What each separator adds to the costs of the kinds.
#[derive(Clone, Debug, Default)]
pub(crate) struct KindCues(FxHashMap<Place, KindCosts>);

/// The input of an example, with the costs that the knowledge gives it and the kind that it has.
pub(crate) struct Told<'a> {
    pub(crate) text: &'a str,
    pub(crate) fields: &'a [Field],
    pub(crate) costs: KindCosts,
    pub(crate) kind: Kind,
}

fn places(text: &str, fields: &[Field]) -> impl Iterator<Item = Place> {
    separators(text, fields).map(|(before, between, after)| {
        (before, Symbol::of(between.trim_start_matches('.')), after)
    })
}

fn has(fields: &[Field], role: Role) -> bool {
    fields.iter().any(|field| field.class == role.into())
}

/// `kind`, unless the fields rule it out: a book in another book is a chapter, and what a periodical has on
/// some day, with nothing else to find it by, is a piece in a newspaper.
pub(crate) fn fitting(kind: Kind, fields: &[Field]) -> Kind {
    use Role::*;
    match kind {
        Kind::Book if has(fields, Title) && has(fields, Booktitle) => Kind::Chapter,
        Kind::Article
            if has(fields, Day)
                && ![Volume, Issue, Doi, Status, Pmid].iter().any(|&role| has(fields, role)) =>
        {
            Kind::Newspaper
        }
        kind => kind,
    }
}

/// The kind of work that a reference is laid out as. Styles take a preprint that names a journal for an article.
pub(crate) fn laid_out_as(kind: Kind, fields: &[Field]) -> Kind {
    if kind == Kind::Preprint && has(fields, Role::Journal) {
        Kind::Article
    } else {
        fitting(kind, fields)
    }
}

impl KindCues {
    /// A passive-aggressive perceptron: each step is the least that puts one example right.
    pub(crate) fn new(examples: &[Told]) -> Self {
        let mut cues = Self::default();
        for Told { text, fields, costs, kind } in
            examples.iter().cycle().take(ROUNDS * examples.len())
        {
            let (own, costs) = (*kind as usize, cues.added(*costs, text, fields));
            let rival = cheapest_kind(&costs, Some(own));
            let loss = costs[own] - costs[rival] + MARGIN;
            for place in places(text, fields).filter(|_| 0.0 < loss && loss < HOPELESS) {
                let (cue, step) =
                    (cues.0.entry(place).or_default(), loss / (2 * fields.len() + 2) as f32);
                cue[own] -= step;
                cue[rival] += step;
            }
        }
        cues
    }

    /// `costs` with the cues of one reference.
    pub(crate) fn added(&self, mut costs: KindCosts, text: &str, fields: &[Field]) -> KindCosts {
        if !self.0.is_empty() {
            for cue in places(text, fields).filter_map(|place| self.0.get(&place)) {
                costs.iter_mut().zip(cue).for_each(|(cost, cue)| *cost += cue);
            }
        }
        costs
    }
}
