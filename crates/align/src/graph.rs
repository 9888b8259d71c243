use bibreformat_token::Span;

use crate::paths;

/// One way to write a stretch of the output.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge<L> {
    /// The positions of the output that it writes.
    pub span: Span,
    /// What taking it costs.
    pub cost: f32,
    /// What it uses up, if anything.
    pub source: Option<u32>,
    /// The caller's description of it.
    pub label: L,
}

/// The ways to write an output, as edges between its positions (§4.2.1.2).
#[derive(Clone, Debug)]
pub struct Graph<L> {
    len: usize,
    edges: Vec<Edge<L>>,
}

/// Edges that together write the whole output.
#[derive(Clone, Debug)]
pub struct Path<'g, L> {
    pub(crate) cost: f32,
    pub(crate) edges: Vec<&'g Edge<L>>,
}

impl<L> Graph<L> {
    /// A graph without edges over the positions `0..=len`.
    pub fn new(len: usize) -> Self {
        Self { len, edges: Vec::with_capacity(len) }
    }

    /// Adds an edge. One that is empty, ends past the last position or has no finite cost can lie
    /// on no path, and is left out.
    pub fn add(&mut self, span: Span, cost: f32, source: Option<u32>, label: L) {
        if span.start < span.end && span.end <= self.len && cost.is_finite() {
            self.edges.push(Edge { span, cost, source, label });
        }
    }

    /// The edges, in the order they were added.
    pub fn edges(&self) -> &[Edge<L>] {
        &self.edges
    }

    /// Up to `n` paths from the first position to the last, cheapest first. Each use of a source
    /// after the first costs `reuse_cost` extra; infinity forbids it. Ties go to earlier edges.
    ///
    /// With a `reuse_cost` of zero the result is exact. Otherwise the problem is NP-hard, and the
    /// result is exact within a budget: the search follows the cheapest `n + 4096 / len` ways to
    /// each position, at least `n + 4`. If any source is 128 or more, it looks only 256 edges back
    /// for an earlier use, and follows only `n` ways to a position once it is 32 further on.
    pub fn cheapest(&self, n: usize, reuse_cost: f32) -> Vec<Path<'_, L>> {
        paths::cheapest(&self.edges, self.len, n, reuse_cost.max(0.0))
    }
}

impl<'g, L> Path<'g, L> {
    /// The costs of the edges, plus those of reuse.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The edges, from left to right.
    pub fn edges(&self) -> &[&'g Edge<L>] {
        &self.edges
    }
}
