//! What a document's words say of its relevance.
//!
//! The seeds' documents are a small and one-sided sample of the scenario, and no document is known to be off it.
//! So a first, rough ranking picks documents that are surely in and surely out, and a classifier draws the border.

use crate::vectors::Vectors;

/// Nearness, as a share of the seed documents' mean, above which a document is surely in.
const SURELY_IN: f64 = 0.7;
/// And below which it is surely out.
const SURELY_OUT: f64 = 0.45;
/// Holding out lowers that mean to no less than this share, or one seed document would let in any that shares a word.
const LEAST_HELD_OUT: f64 = 0.25;
/// The seeds' centroid starts from this many average documents, so that a few seeds' chance words weigh less.
const PRIOR_DOCUMENTS: f64 = 10.0;
/// Added to both sides of a ratio of mean weights, so that the rarest words do not get the highest ratios.
const WEIGHT_FLOOR: f64 = 1e-3;
/// Steps of gradient ascent. Stopping early is the classifier's only regularisation.
const STEPS: usize = 10;
/// A slope below this is rounding error, and following it would tip documents at random.
const FLAT: f64 = 1e-12;
/// The value of the constant feature that carries the intercept, about that of a weighty word.
const INTERCEPT: f64 = 0.2;

/// The log-odds of each document being relevant. `seeds` is 1 for the seeds' documents and 0 for the rest.
pub(crate) fn log_odds(vectors: &Vectors, seeds: &[f64]) -> Vec<f64> {
    let profile = Profile::new(vectors, seeds);
    let nearness = vectors.project(&profile.direction());
    // A seed document is near the profile partly because it is in it, so each is measured against the others.
    let held_out: f64 = (0..seeds.len())
        .filter(|&at| seeds[at] > 0.0)
        .map(|at| profile.nearness_without(vectors.row(at)))
        .sum();
    let typical = held_out.max(LEAST_HELD_OUT * dot(&nearness, seeds)).max(0.0) / profile.count;
    let label = |(&near, &seed): (&f64, &f64)| {
        if seed > 0.0 || near > SURELY_IN * typical {
            Some(true)
        } else {
            (near <= SURELY_OUT * typical).then_some(false)
        }
    };
    let labels: Vec<_> = nearness.iter().zip(seeds).map(label).collect();
    logistic_regression(vectors, &labels)
}

/// The words of the seeds' documents, beside those of the average document.
struct Profile {
    sums: Vec<f64>,
    count: f64,
    averages: Vec<f64>,
}

impl Profile {
    fn new(vectors: &Vectors, seeds: &[f64]) -> Self {
        let averages = vectors.sum(std::iter::repeat(1.0 / seeds.len() as f64));
        Self { sums: vectors.sum(seeds.iter().copied()), count: seeds.iter().sum(), averages }
    }

    fn direction(&self) -> Vec<f64> {
        self.sums
            .iter()
            .zip(&self.averages)
            .map(|(&sum, &average)| contrast(sum, self.count, average))
            .collect()
    }

    /// How near a seed's document is to the profile of the other seeds' documents.
    fn nearness_without(&self, row: impl Iterator<Item = (usize, f64)>) -> f64 {
        row.map(|(word, value)| {
            value * contrast(self.sums[word] - value, self.count - 1.0, self.averages[word])
        })
        .sum()
    }
}

/// How far a word, whose weights in `count` documents add up to `sum`, sets them apart from the average document.
fn contrast(sum: f64, count: f64, average: f64) -> f64 {
    let mean = (sum + PRIOR_DOCUMENTS * average) / (count + PRIOR_DOCUMENTS);
    (mean - average) * ((mean + WEIGHT_FLOOR) / (average + WEIGHT_FLOOR)).ln().abs()
}

/// Fits the labelled documents, both labels weighing the same in all, and returns every document's log-odds.
fn logistic_regression(vectors: &Vectors, labels: &[Option<bool>]) -> Vec<f64> {
    let sizes = [false, true]
        .map(|side| labels.iter().filter(|&&label| label == Some(side)).count() as f64);
    let weights: Vec<_> = labels
        .iter()
        .map(|label| label.map_or(0.0, |side| 1.0 / sizes[usize::from(side)]))
        .collect();
    let mut odds = vec![0.0; labels.len()];
    for _ in 0..STEPS {
        let error =
            |at: usize| weights[at] * (f64::from(labels[at] == Some(true)) - probability(odds[at]));
        let errors: Vec<_> = (0..labels.len()).map(error).collect();
        let shift = INTERCEPT * INTERCEPT * errors.iter().sum::<f64>();
        let mut change = vectors.project(&vectors.sum(errors.iter().copied()));
        change.iter_mut().for_each(|change| *change += shift);

        // The logistic loss curves by at most 1/4, so this step never overshoots.
        let curvature: f64 = change
            .iter()
            .zip(&weights)
            .map(|(change, weight)| weight * change * change / 4.0)
            .sum();
        let slope = dot(&errors, &change);
        if slope < FLAT {
            break;
        }
        let step = slope / curvature;
        odds.iter_mut().zip(change).for_each(|(odds, change)| *odds += step * change);
    }
    odds
}

pub(crate) fn probability(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
