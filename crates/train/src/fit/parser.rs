//! Fits the parser's weights, so that the right parse is the likeliest of its n best by a margin.

use std::collections::BTreeMap;
use std::sync::Arc;

use bibreformat_parse::{Hints, Lexicon, Prior, Scratch, Weights};

use super::Side;
use super::descent::{Descent, Gradient};
use super::episode::{Episode, Episodes, Setting};
use super::trial::Trial;
use crate::report::percent;

/// Late in the fitting, a real row whose labels cost so much more than the best parse is taken for mislabelled.
const MISLABELLED: f32 = 14.0;

/// How often each setting is drawn: with real references, and with written ones.
type Mixture = [(Setting, [usize; 2]); 5];
const WITH_KNOWLEDGE: Mixture = [
    (Setting::Alone, [24, 9]),
    (Setting::Listed, [14, 3]),
    (Setting::Taught, [6, 16]),
    (Setting::Paired, [5, 14]),
    (Setting::Sampled, [3, 6]),
];
const WITHOUT: Mixture = [
    (Setting::Alone, [1, 1]),
    (Setting::Listed, [0, 0]),
    (Setting::Taught, [6, 36]),
    (Setting::Paired, [8, 42]),
    (Setting::Sampled, [1, 5]),
];

fn mixture(lexicon: &Lexicon) -> Mixture {
    if lexicon.is_empty() { WITHOUT } else { WITH_KNOWLEDGE }
}

/// The weights for a lexicon, after so many episodes. With an empty one they know forms and no roles.
pub fn fit(side: &Side, lexicon: Lexicon, episodes: usize) -> Prior {
    let draws = |(setting, [real, written]): (Setting, [usize; 2])| {
        std::iter::repeat_n((setting, true), real)
            .chain(std::iter::repeat_n((setting, false), written))
    };
    let settings: Vec<_> = mixture(&lexicon).into_iter().flat_map(draws).collect();
    let (mut prior, mut descent) =
        (Arc::new(Prior { weights: Weights::default(), lexicon }), Descent::default());
    let (mut source, mut scratch) = (Episodes::new(side, 1), Default::default());
    for number in 0..episodes {
        let (progress, (setting, is_real)) =
            (number as f32 / episodes as f32, *source.dice.pick(&settings));
        let mut gradient = Gradient::default();
        let mut trial = Trial::draw(&mut source, setting, is_real, &prior, &mut scratch);
        trial.tolerance = if is_real && progress > 0.3 { MISLABELLED } else { f32::INFINITY };
        trial.each_row(|trial, row, hints| trial.learn(row, hints, &mut scratch, &mut gradient));
        // Smaller steps at the end average out the last episodes.
        descent.step(
            gradient,
            (2.5 * (1.0 - progress)).min(1.0),
            &mut Arc::get_mut(&mut prior).expect("the episode is over").weights,
        );
    }
    Prior { weights: descent.finish(), lexicon: prior.lexicon.clone() }
}

/// For each setting, the percentages of real and of written references whose best parse is right.
pub fn figures(side: &Side, prior: &Arc<Prior>) -> Vec<(Setting, [f32; 2])> {
    const EPISODES: usize = 120;
    let share = |setting, is_real| {
        let (mut source, mut scratch, mut outcomes) =
            (Episodes::new(side, 2), Default::default(), Vec::new());
        for _ in 0..EPISODES {
            Trial::draw(&mut source, setting, is_real, prior, &mut scratch).each_row(
                |trial, row, hints| outcomes.push(trial.reads_right(row, hints, &mut scratch[0])),
            );
        }
        percent(outcomes)
    };
    mixture(&prior.lexicon)
        .into_iter()
        .filter(|(_, draws)| draws[1] > 1)
        .map(|(setting, _)| (setting, [true, false].map(|is_real| share(setting, is_real))))
        .collect()
}

/// For each source, the percentage of its held-out references whose best parse is right, once their list is studied.
pub fn figures_by_source(side: &Side, prior: &Arc<Prior>) -> Vec<(String, f32)> {
    let (mut outcomes, mut scratch) = (BTreeMap::<_, Vec<_>>::new(), Scratch::default());
    for list in side.lists() {
        let rows = list.rows.iter().map(|row| (row.clone(), Hints::default())).collect();
        Trial::new(
            Episode { studied: list.rows.clone(), rows, ..Episode::default() },
            Setting::Listed,
            prior,
            &mut scratch,
        )
        .each_row(|trial, row, hints| {
            let is_right = trial.reads_right(row, hints, &mut scratch);
            [list.source.as_str(), "all"]
                .into_iter()
                .for_each(|source| outcomes.entry(source).or_default().push(is_right));
        });
    }
    outcomes.into_iter().map(|(source, outcomes)| (source.to_owned(), percent(outcomes))).collect()
}
