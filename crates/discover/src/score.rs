//! The slides' measures of a pattern.

use crate::DocumentId;

/// A pattern in fewer relevant documents is too rare.
pub(crate) const MIN_SUPPORT: usize = 2;

/// The slides' `L(p) = P(p) · ln |H ∩ R|`, for a pattern whose documents H have a mean relevance of `precision`, and
/// of which `support` are in the relevant set R. A support below 2 scores 0.
pub fn pattern_score(precision: f64, support: usize) -> f64 {
    if support < MIN_SUPPORT {
        return 0.0;
    }
    precision * (support as f64).ln()
}

/// The slides' `Prec`: the mean relevance of some documents.
pub(crate) fn precision(documents: &[DocumentId], relevance: &[f64]) -> f64 {
    documents.iter().map(|document| relevance[document.index()]).sum::<f64>()
        / documents.len() as f64
}
