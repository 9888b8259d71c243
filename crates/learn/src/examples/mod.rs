//! Cuts the examples into fields, the same way with and without knowledge.
//!
//! 1. [`alignment`]: which words of an input the output has, and which stay side by side.
//! 2. [`candidates`]: the likeliest parses of the input under those hints, each placed in the output.
//! 3. [`consensus`]: one candidate for each example, so that they need the fewest literals together.
//! 4. [`classes`]: fields that have no role are grouped into new classes.

mod alignment;
mod backoff;
mod candidates;
mod classes;
mod consensus;
mod cut;
mod example;
mod matching;
mod memo;
mod pair;

pub use alignment::hints;
pub(crate) use backoff::{Grain, coarse, echoes};
use bibreformat_parse::{Counter, Parser, Priors, Scratch};
use bibreformat_record::{Class, Part};
use bibreformat_transform::Vocabulary;
use candidates::Cutter;
pub use classes::generic_classes;
pub(crate) use cut::{Cut, Fields, Items, items};
pub use example::{Example, NamedField};
pub use matching::sources_of;
pub(crate) use memo::Memo;
pub(crate) use pair::{Pair, Preparation};

/// The field table, and the cut of each pair.
pub(crate) fn cut(
    pairs: &[Pair],
    has_roles: bool,
    priors: &Priors,
    words: &dyn Vocabulary,
    memo: Option<&Memo>,
) -> (Vec<Class>, Vec<Cut>) {
    let classes = if has_roles { Class::of_roles() } else { generic_classes() };
    let counter = || Counter::new(&classes, priors.general.clone());
    let parser = Parser::new(&classes, priors.clone(), counter());
    let is_aligned = |pair: &Pair| !pair.is_sample && priors.ablation.keeps(Part::Alignment);
    let texts: Vec<_> = pairs
        .iter()
        .map(|pair| {
            (pair.input.as_str(), is_aligned(pair).then(|| pair.output.as_str()), pair.is_sample)
        })
        .collect();
    let outputs: Vec<_> = pairs.iter().map(|pair| (pair.output.as_str(), None, true)).collect();
    let hints = hints(&texts).into_iter().zip(hints(&outputs));
    let mut cutters: Vec<_> = pairs
        .iter()
        .zip(hints)
        .map(|(pair, hints)| Cutter::new(pair, hints, &classes, &parser, words))
        .collect();
    let mut scratch = [Scratch::default(), Scratch::default()];
    let last = memo.map(Memo::last).unwrap_or_default();
    for cutter in &mut cutters {
        match (!last.is_empty()).then(|| last.get(&cutter.key())).flatten() {
            Some(candidates) => cutter.candidates.clone_from(candidates),
            None => cutter.propose(&parser, &mut scratch),
        }
    }
    if let Some(memo) = memo {
        memo.keep(cutters.iter().map(|cutter| (cutter.key(), cutter.candidates.clone())));
    }
    let mut choices = consensus::choose(&cutters);
    // What the others agree on may not have been among an example's own likeliest parses.
    for samples in [false, true] {
        let doubtful = consensus::doubtful(&cutters, &choices);
        let doubtful: Vec<_> =
            doubtful.into_iter().filter(|&index| pairs[index].is_sample == samples).collect();
        let alike = || (0..pairs.len()).filter(|&index| pairs[index].is_sample == samples);
        if doubtful.is_empty() || alike().count() < 2 {
            continue;
        }
        // Each part is parsed with the counts of all the others, so that no example confirms itself.
        for part in doubtful.chunks(doubtful.len().div_ceil(PARTS)) {
            let mut others = counter();
            for index in alike().filter(|index| part.binary_search(index).is_err()) {
                cutters[index].candidates[choices[index]]
                    .cut
                    .input
                    .count(pairs[index].input.as_str(), &mut others);
            }
            let informed = Parser::new(&classes, priors.clone(), others);
            part.iter().for_each(|&index| cutters[index].propose(&informed, &mut scratch));
        }
        choices = consensus::choose(&cutters);
    }
    let cuts = cutters
        .into_iter()
        .zip(choices)
        .map(|(mut cutter, choice)| cutter.candidates.swap_remove(choice).cut)
        .collect();
    classes::with_new_classes(classes, pairs, cuts)
}

/// The doubtful examples are parsed again in so many parts.
const PARTS: usize = 3;
