//! The edit that best explains the evidence, and how sure it is of each value.

use bibreformat_token::Emphasis;
use smallvec::SmallVec;

use crate::evidence::emphasis_named;
use crate::facet::MOST_OPTIONS;
use crate::names::{FAMILY, GIVEN, analogies};
use crate::settings::{Literals, Options, Settings};
use crate::{Context, Evidence, Facet, Value, Votes};

/// The weight of what is usual or analogous, beside priors whose weights add up to about 1.
const FALLBACK: f32 = 0.05;
/// What is left of a prior for each facet that it gets wrong, and of an option for each example that it misses.
const WRONG_PRIOR: f32 = 0.2;
const SLIP: f32 = 0.02;
/// A rival with a smaller share is not worth writing out.
const LEAST_RIVAL: f32 = 0.03;
/// The chance that a value is right though its edit could not be carried out.
const FAILED: f32 = 0.4;

/// How the values of one class are rewritten.
#[derive(Clone, Debug)]
pub struct Edit {
    options: Options,
    literals: Literals,
    /// Options that lost but may be right, with their probabilities.
    rivals: Vec<(Facet, Vec<(u8, f32)>)>,
    /// Literals that are not certain, with their probabilities.
    guesses: Vec<(Facet, f32)>,
    /// The facets of both, as bits.
    open: u64,
    /// The facets that the evidence speaks of.
    shown: Vec<Facet>,
}

/// How sure an edit is of one value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Certainty {
    /// The probability that the style writes the value so.
    pub probability: f32,
    /// The weightiest open question, and what the value would be if it went the other way.
    pub doubt: Option<(Facet, Option<String>)>,
    /// A facet whose option could not be carried out, such as the spelling out of an unknown journal.
    pub failed: Option<Facet>,
}

/// A summary with its weight, and the families of facets on which the evidence has refuted it.
struct Prior<'e> {
    weight: f32,
    summary: &'e Evidence,
    refuted: u64,
}

impl Prior<'_> {
    fn weight_on(&self, facet: Facet) -> f32 {
        self.weight * if self.refuted >> facet.family() & 1 == 1 { SLIP * SLIP } else { 1.0 }
    }
}

impl Edit {
    /// The edit that `evidence` shows. Where it is silent, the weighted summaries in `priors` decide.
    pub fn learn(evidence: &Evidence, priors: &[(f32, &Evidence)]) -> Self {
        let summary = evidence.summary();
        let weigh = |&(weight, prior): &(f32, _)| {
            let start = Prior { weight, summary: prior, refuted: 0 };
            summary.conflicts(prior).fold(start, |prior, facet| Prior {
                weight: prior.weight * WRONG_PRIOR,
                refuted: prior.refuted | 1 << facet.family(),
                ..prior
            })
        };
        let priors: Vec<_> = priors.iter().map(weigh).collect();
        let facets = Facet::CLOSED.iter().chain(Facet::OPEN).copied();
        let mut edit = Edit {
            options: Options::default(),
            literals: Literals::default(),
            rivals: Vec::new(),
            guesses: Vec::new(),
            open: 0,
            shown: facets.filter(|&facet| summary.speaks_of(facet)).collect(),
        };
        for &facet in Facet::CLOSED {
            edit.choose_option(facet, &posterior(facet, evidence, &priors));
        }
        // What is shown comes first, as the guesses are made by analogy with it.
        let (shown, unshown) =
            Facet::OPEN.iter().partition::<Vec<Facet>, _>(|&&facet| summary.speaks_of(facet));
        for facet in shown.into_iter().chain(unshown) {
            edit.choose_literal(facet, evidence, &priors);
        }
        let open =
            edit.rivals.iter().map(|rival| rival.0).chain(edit.guesses.iter().map(|guess| guess.0));
        edit.open = open.fold(0, |bits, facet| bits | 1 << facet as u32);
        edit
    }

    fn choose_option(&mut self, facet: Facet, shares: &[f32]) {
        let likeliest = (0..shares.len()).rev().max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        // Each list should be cut if that is likelier than not, which the median threshold does.
        let median = || {
            let mut sum = 0.0;
            (1..shares.len()).find(|&option| (sum += shares[option], sum > 0.5).1)
        };
        let best = if facet == Facet::CutFrom { median() } else { likeliest }.unwrap_or(0);
        self.options[facet as usize] = best as u8;
        let rivals = (0..)
            .zip(shares)
            .filter(|&(option, &share)| usize::from(option) != best && share >= LEAST_RIVAL);
        let rivals: Vec<_> = rivals.map(|(option, &share)| (option, share)).collect();
        self.rivals.extend((!rivals.is_empty()).then_some((facet, rivals)));
    }

    fn choose_literal(&mut self, facet: Facet, evidence: &Evidence, priors: &[Prior]) {
        let mut votes: Votes<_> =
            evidence.literals_of(facet).map(|text| (text.to_owned(), 1.0)).collect();
        let scale = if votes.total() > 0.0 { SLIP * SLIP } else { 1.0 };
        for prior in priors {
            let texts = prior.summary.literals_of(facet);
            texts.for_each(|text| votes.add(text.to_owned(), scale * prior.weight_on(facet)));
        }
        for (text, share) in analogies(facet, &self.literals) {
            votes.add(text, scale * share * FALLBACK);
        }
        if let Some((text, share)) = votes.winner() {
            self.literals[facet.open_index()] = Some(text);
            self.guesses.extend((share < 1.0 - LEAST_RIVAL).then_some((facet, share)));
        }
    }

    /// Appends the edited value to `out`.
    pub fn apply(&self, value: Value, context: &Context, out: &mut String) -> Certainty {
        let start = out.len();
        let mut settings = Settings::new(self.options, &self.literals);
        value.write(context, &mut settings, out);
        let probability = if settings.failed.is_some() { FAILED } else { 1.0 };
        let mut certainty = Certainty { probability, doubt: None, failed: settings.failed };
        if !settings.was_any_asked(self.open) {
            return certainty;
        }
        let mut weightiest = 0.0;
        let mut doubt = |facet, against: f32, rival: Option<&str>| {
            certainty.probability *= 1.0 - against;
            if against > weightiest {
                (weightiest, certainty.doubt) = (against, Some((facet, rival.map(str::to_owned))));
            }
        };
        for &(facet, share) in self.guesses.iter().filter(|(facet, _)| settings.was_asked(*facet)) {
            doubt(facet, 1.0 - share, None);
        }
        let asked = self.rivals.iter().filter(|(facet, _)| settings.was_asked(*facet));
        for (facet, &(option, share)) in
            asked.flat_map(|(facet, rivals)| rivals.iter().map(|it| (*facet, it)))
        {
            if !settings.depends_on(facet, option)
                || facet == Facet::CutFrom && self.cuts_alike(value, option)
            {
                continue;
            }
            let (end, mut rival) = (out.len(), Settings::new(self.options, &self.literals));
            rival.options[facet as usize] = option;
            value.write(context, &mut rival, out);
            if out[start..end] != out[end..] {
                doubt(facet, share, Some(&out[end..]));
            }
            out.truncate(end);
        }
        certainty
    }

    fn cuts_alike(&self, value: Value, rival: u8) -> bool {
        let cuts = |from: u8| value.names.is_some_and(|list| list.is_cut(from.into()));
        cuts(rival) == cuts(self.options[Facet::CutFrom as usize])
    }

    /// The emphasis of the whole field, or `None` to keep what the input has.
    pub fn emphasis(&self) -> Option<Emphasis> {
        self.literals[Facet::Emphasis.open_index()].as_deref().map(emphasis_named)
    }

    /// The words and marks that the edit may write of its own accord.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.literals.iter().flatten().map(String::as_str)
    }

    /// What the evidence showed, each facet with plain words; empty if values are copied.
    pub fn describe(&self) -> Vec<(Facet, String)> {
        let phrase = |&facet: &Facet| {
            let Some(index) = Facet::OPEN.iter().position(|&open| open == facet) else {
                return (facet, facet.describe(self.options[facet as usize].into()));
            };
            let phrase = match (facet, self.literals[index].as_deref().unwrap_or_default()) {
                (Facet::Emphasis, "") => String::new(),
                (Facet::Emphasis, words) => format!("in {words}"),
                (Facet::Dot, "") => "no dots after initials".to_owned(),
                (_, text) => format!("{} is \"{}\"", facet.topic(), with_parts_named(text)),
            };
            (facet, phrase)
        };
        self.shown.iter().map(phrase).filter(|(_, phrase)| !phrase.is_empty()).collect()
    }
}

fn with_parts_named(literal: &str) -> String {
    use crate::date::{DAY, MONTH, YEAR};
    let parts = [
        (FAMILY, "<family>"),
        (GIVEN, "<given>"),
        (DAY, "<day>"),
        (MONTH, "<month>"),
        (YEAR, "<year>"),
    ];
    parts.iter().fold(literal.to_owned(), |text, &(part, name)| text.replace(part, name))
}

fn posterior(facet: Facet, evidence: &Evidence, priors: &[Prior]) -> SmallVec<[f32; MOST_OPTIONS]> {
    let usual: SmallVec<[f32; MOST_OPTIONS]> =
        (0..facet.option_count()).map(|option| facet.usual_weight(option)).collect();
    let misses = evidence.misses(facet);
    let mut shares: SmallVec<[f32; MOST_OPTIONS]> = SmallVec::from_elem(0.0, usual.len());
    let said = priors
        .iter()
        .filter_map(|prior| Some((prior.weight_on(facet), prior.summary.mask(facet)?)));
    for (weight, mask) in said.chain([(FALLBACK, facet.every_option())]) {
        let allowed = || (0..usual.len()).filter(move |option| mask >> option & 1 == 1);
        let total: f32 = allowed().map(|option| usual[option]).sum();
        allowed().for_each(|option| shares[option] += weight * usual[option] / total);
    }
    // No prior may outweigh an example, however sure the prior is.
    let fitting: f32 =
        shares.iter().zip(misses).filter(|(_, missed)| *missed == 0).map(|(share, _)| share).sum();
    let all: f32 = shares.iter().sum();
    for (share, missed) in shares.iter_mut().zip(misses) {
        *share *= if missed == 0 { 1.0 / fitting } else { SLIP.powi(missed.min(12) as i32) / all };
    }
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
