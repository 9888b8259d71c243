//! Documents as TF-IDF vectors.

use crate::table::Table;
use crate::{Collection, WordId};

pub(crate) struct Vectors {
    rows: Table<(WordId, f32)>,
    vocabulary: usize,
}

impl Vectors {
    pub fn new(collection: &Collection) -> Self {
        let cells = collection.words.rows().flatten();
        let vocabulary = cells.clone().map(|(word, _)| word.index() + 1).max().unwrap_or(0);
        let mut frequency = vec![0.0_f32; vocabulary];
        cells.for_each(|(word, _)| frequency[word.index()] += 1.0);
        let rarity: Vec<_> =
            frequency.iter().map(|count| (collection.words.len() as f32 / count).ln()).collect();
        let mut rows = Table::default();
        for row in collection.words.rows() {
            let weights =
                row.iter().map(|&(word, count)| (word, (1.0 + count.ln()) * rarity[word.index()]));
            let length = weights
                .clone()
                .map(|(_, weight)| weight * weight)
                .sum::<f32>()
                .sqrt()
                .max(f32::EPSILON);
            rows.push(weights.map(|(word, weight)| (word, weight / length)));
        }
        Self { rows, vocabulary }
    }

    /// How much nearer each document is to the centroid under `weights` than to that of all documents.
    pub fn nearness(&self, weights: &[f64]) -> Vec<f64> {
        let total = weights.iter().sum::<f64>().max(f64::EPSILON);
        let mut direction = vec![0.0; self.vocabulary];
        for (row, weight) in self.rows.rows().zip(weights) {
            let share = weight / total - 1.0 / weights.len() as f64;
            row.iter()
                .for_each(|&(word, value)| direction[word.index()] += share * f64::from(value));
        }
        self.rows
            .rows()
            .map(|row| {
                row.iter().map(|&(word, value)| direction[word.index()] * f64::from(value)).sum()
            })
            .collect()
    }
}
