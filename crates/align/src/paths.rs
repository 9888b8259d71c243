//! A graph's paths as a search problem. The bound is the cheapest way on if reuse were free.

use std::iter::successors;

use bibreformat_search::{Limits, Problem, Search, Successors};

use crate::{Edge, Path};

/// Spare visits, shared among the positions.
const BUDGET: usize = 4096;
const LEAST_SPARE_VISITS: usize = 4;
const LOOK_BACK: usize = 256;

/// A set of sources, each as one bit modulo 128.
type Sources = u128;

/// A path from the start: its last edge, and the visit that it left by that edge.
#[derive(Clone, Copy, Default)]
struct Prefix {
    position: usize,
    last: Option<(usize, usize)>,
}

/// A prefix whose successors were offered.
struct Visit {
    prefix: Prefix,
    /// The sources that it has used and that an edge further on could use again.
    at_risk: Sources,
    /// The visit to the same position before this one.
    rival: Option<usize>,
}

#[derive(Clone, Default)]
struct Position {
    /// The last of the edges that leave it.
    leaving: Option<usize>,
    /// The bound on the cost from here to the end, and the sources of the edges on the way.
    bound: f32,
    sources: Sources,
    visits: usize,
    latest_visit: Option<usize>,
}

struct Paths<'g, L> {
    edges: &'g [Edge<L>],
    /// For each edge, the one before it that leaves the same position.
    siblings: Vec<Option<usize>>,
    positions: Vec<Position>,
    visits: Vec<Visit>,
    /// Whether no two sources share a bit.
    bits_are_exact: bool,
    reuse_cost: f32,
    wanted: usize,
    width: usize,
}

pub(crate) fn cheapest<L>(
    edges: &[Edge<L>],
    len: usize,
    n: usize,
    reuse_cost: f32,
) -> Vec<Path<'_, L>> {
    let mut search = Search::new();
    let limits = Limits { results: n, expansions: usize::MAX, ..Limits::default() };
    search.run(&mut Paths::new(edges, len, n, reuse_cost), limits);
    let paths = search.solutions().map(|found| {
        let taken = found.path().into_iter().filter_map(|prefix| prefix.last);
        Path { cost: found.cost(), edges: taken.map(|(edge, _)| &edges[edge]).collect() }
    });
    paths.collect()
}

fn bit(source: Option<u32>) -> Sources {
    source.map_or(0, |source| 1 << (source % Sources::BITS))
}

impl<'g, L> Paths<'g, L> {
    fn new(edges: &'g [Edge<L>], len: usize, wanted: usize, reuse_cost: f32) -> Self {
        let mut positions = vec![Position::default(); len + 1];
        let linked = edges.iter().enumerate();
        let siblings: Vec<_> =
            linked.map(|(at, edge)| positions[edge.span.start].leaving.replace(at)).collect();
        for at in (0..len).rev() {
            let (mut bound, mut sources) = (f32::INFINITY, 0);
            for edge in successors(positions[at].leaving, |&edge| siblings[edge]) {
                let Edge { span, cost, source, .. } = edges[edge];
                bound = bound.min(cost + positions[span.end].bound);
                sources |= bit(source) | positions[span.end].sources;
            }
            (positions[at].bound, positions[at].sources) = (bound, sources);
        }
        Self {
            edges,
            siblings,
            positions,
            visits: Vec::with_capacity(len),
            bits_are_exact: edges.iter().all(|edge| edge.source < Some(Sources::BITS)),
            reuse_cost,
            wanted,
            width: wanted.saturating_add((BUDGET / len.max(1)).max(LEAST_SPARE_VISITS)),
        }
    }

    /// Records a visit, unless the position has had enough, or enough that leave as much open.
    fn visit(&mut self, prefix: Prefix) -> Option<&Visit> {
        let used = prefix
            .last
            .map_or(0, |(edge, visit)| self.visits[visit].at_risk | bit(self.edges[edge].source));
        let position = &mut self.positions[prefix.position];
        let at_risk = used & position.sources;
        // Rivals were here first, so they are no dearer.
        let rivals = successors(position.latest_visit, |&visit| self.visits[visit].rival);
        let mut better = rivals.filter(|&visit| self.visits[visit].at_risk & !at_risk == 0);
        if position.visits == self.width
            || (self.bits_are_exact && better.nth(self.wanted - 1).is_some())
        {
            return None;
        }
        position.visits += 1;
        let rival = position.latest_visit.replace(self.visits.len());
        self.visits.push(Visit { prefix, at_risk, rival });
        self.visits.last()
    }

    fn has_used(&self, prefix: Prefix, source: Option<u32>) -> bool {
        let taken = successors(prefix.last, |&(_, visit)| self.visits[visit].prefix.last);
        taken.take(LOOK_BACK).any(|(edge, _)| self.edges[edge].source == source)
    }
}

impl<L> Problem for Paths<'_, L> {
    type State = Prefix;

    fn start(&mut self) -> Prefix {
        Prefix::default()
    }

    fn bound(&mut self, prefix: &Prefix) -> f32 {
        self.positions[prefix.position].bound
    }

    fn is_goal(&self, prefix: &Prefix) -> bool {
        prefix.position + 1 == self.positions.len()
    }

    fn successors(&mut self, &prefix: &Prefix, next: &mut Successors<'_, Prefix>) {
        let visit = self.visits.len();
        let Some(&Visit { at_risk, .. }) = self.visit(prefix) else { return };
        // Last edge first, as among equals the search takes the newest.
        for edge in successors(self.positions[prefix.position].leaving, |&edge| self.siblings[edge])
        {
            let Edge { span, cost, source, .. } = self.edges[edge];
            let end = &self.positions[span.end];
            if end.visits < self.width {
                let reuses = at_risk & bit(source) != 0
                    && (self.bits_are_exact || self.has_used(prefix, source));
                let longer = Prefix { position: span.end, last: Some((edge, visit)) };
                next.push(if reuses { cost + self.reuse_cost } else { cost }, longer, end.bound);
            }
        }
    }
}
