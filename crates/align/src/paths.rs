//! A* over a graph's paths. The bound is the cheapest way on if sources could be reused freely.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;

use crate::{Edge, Path};

/// Spare visits, shared among the positions.
const BUDGET: usize = 4096;
const LEAST_SPARE_VISITS: usize = 4;
const LOOK_BACK: usize = 256;

/// A path from the start, as its last edge and the path before that.
#[derive(Clone, Copy, Default)]
struct Prefix {
    parent: usize,
    edge: usize,
    /// One bit for each source used, modulo 128: a clear bit saves looking back.
    used: u128,
}

/// The empty path.
const ROOT: usize = 0;

/// A prefix that waits to be followed. Among equals the one that has come furthest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// By how much its bound exceeds the root's; exactly zero along a cheapest way.
    detour: Reverse<OrderedFloat<f32>>,
    position: usize,
    prefix: Reverse<usize>,
}

pub(crate) struct Search<'g, L> {
    edges: &'g [Edge<L>],
    reuse_cost: f32,
    /// For each position the first edge that leaves it, and for each edge the next such.
    first: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
    /// For each position, the bound on the cost from there to the end.
    ahead: Vec<f32>,
    prefixes: Vec<Prefix>,
}

impl<'g, L> Search<'g, L> {
    pub(crate) fn new(edges: &'g [Edge<L>], len: usize, reuse_cost: f32) -> Self {
        let (mut first, mut next) = (vec![None; len + 1], vec![None; edges.len()]);
        for (index, edge) in edges.iter().enumerate().rev() {
            next[index] = first[edge.span.start].replace(index);
        }
        let mut prefixes = Vec::with_capacity(edges.len() + 1);
        prefixes.push(Prefix::default());
        let ahead = vec![0.0; len + 1];
        let mut search = Self { edges, reuse_cost, first, next, ahead, prefixes };
        for position in (0..len).rev() {
            let leaving = std::iter::successors(search.first[position], |&at| search.next[at]);
            search.ahead[position] =
                leaving.map(|at| search.bound_through(at)).fold(f32::INFINITY, f32::min);
        }
        search
    }

    pub(crate) fn cheapest(mut self, n: usize) -> Vec<Path<'g, L>> {
        let len = self.first.len() - 1;
        let width = n.saturating_add((BUDGET / len.max(1)).max(LEAST_SPARE_VISITS));
        let mut visits = vec![0; len + 1];
        let mut paths = Vec::new();
        let mut frontier = BinaryHeap::with_capacity(self.edges.len());
        frontier.push(Waiting { detour: Reverse(0.0.into()), position: 0, prefix: Reverse(ROOT) });
        while paths.len() < n
            && let Some(waiting) = frontier.pop()
        {
            if waiting.position == len {
                paths.push(self.path(&waiting));
            } else if visits[waiting.position] < width {
                visits[waiting.position] += 1;
                let mut leaving = self.first[waiting.position];
                while let Some(edge) = leaving {
                    leaving = self.next[edge];
                    if visits[self.edges[edge].span.end] < width {
                        frontier.extend(self.follow(&waiting, edge));
                    }
                }
            }
        }
        paths
    }

    fn bound_through(&self, edge: usize) -> f32 {
        self.edges[edge].cost + self.ahead[self.edges[edge].span.end]
    }

    /// The prefix lengthened by `edge`, unless that leads nowhere.
    fn follow(&mut self, waiting: &Waiting, edge: usize) -> Option<Waiting> {
        let (parent, Edge { span, source, .. }) = (waiting.prefix.0, &self.edges[edge]);
        let bit = source.map_or(0, |source| 1 << (source % u128::BITS));
        let used = self.prefixes[parent].used;
        let reuses = used & bit != 0
            && self.backwards(parent).take(LOOK_BACK).any(|earlier| earlier.source == *source);
        let detour = waiting.detour.0
            + (self.bound_through(edge) - self.ahead[span.start])
            + if reuses { self.reuse_cost } else { 0.0 };
        detour.is_finite().then(|| {
            self.prefixes.push(Prefix { parent, edge, used: used | bit });
            let prefix = Reverse(self.prefixes.len() - 1);
            Waiting { detour: Reverse(detour), position: span.end, prefix }
        })
    }

    fn backwards(&self, prefix: usize) -> impl Iterator<Item = &'g Edge<L>> {
        std::iter::successors(Some(prefix), |&at| Some(self.prefixes[at].parent))
            .take_while(|&at| at != ROOT)
            .map(|at| &self.edges[self.prefixes[at].edge])
    }

    fn path(&self, arrived: &Waiting) -> Path<'g, L> {
        let mut edges: Vec<_> = self.backwards(arrived.prefix.0).collect();
        edges.reverse();
        Path { cost: self.ahead[0] + arrived.detour.0.0, edges }
    }
}
