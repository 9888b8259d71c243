//! A graph's paths as a search problem. The bound is the cheapest way on if reuse were free.

use std::iter::successors;

use bibreformat_search::{Limits, Problem, Search, Successors};
use rustc_hash::FxHashMap;

use crate::{Edge, Path};

/// Spare visits, shared among the positions.
const BUDGET: usize = 4096;
const LEAST_SPARE_VISITS: usize = 4;
/// With more sources than bits, an earlier use is looked for among so many edges of a path.
const LOOK_BACK: usize = 256;
/// With more sources than bits, spare visits go only so many positions behind the furthest visit.
/// One reuse near the end would otherwise reopen every choice before it.
const HORIZON: usize = 32;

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
    /// Where each source is first offered, if two sources may share a bit.
    first_offers: Option<FxHashMap<u32, usize>>,
    reuse_cost: f32,
    wanted: usize,
    /// How many more visits than `wanted` a position may have.
    spare: usize,
    /// The positions before this one have no spare visits.
    settled: usize,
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

fn first_offers<L>(edges: &[Edge<L>]) -> FxHashMap<u32, usize> {
    let mut firsts = FxHashMap::default();
    for (source, start) in edges.iter().filter_map(|edge| Some((edge.source?, edge.span.start))) {
        let first = firsts.entry(source).or_insert(start);
        *first = start.min(*first);
    }
    firsts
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
        let shares_bits = edges.iter().any(|edge| edge.source >= Some(Sources::BITS));
        Self {
            edges,
            siblings,
            positions,
            visits: Vec::with_capacity(len),
            first_offers: shares_bits.then(|| first_offers(edges)),
            reuse_cost,
            wanted,
            spare: (BUDGET / len.max(1)).max(LEAST_SPARE_VISITS),
            settled: 0,
        }
    }

    fn is_full(&self, position: usize) -> bool {
        let spare = if position < self.settled { 0 } else { self.spare };
        self.positions[position].visits >= self.wanted.saturating_add(spare)
    }

    /// Records a visit, unless the position has had enough, or enough that leave as much open.
    fn visit(&mut self, prefix: Prefix) -> Option<&Visit> {
        if self.is_full(prefix.position) {
            return None;
        }
        let used = prefix
            .last
            .map_or(0, |(edge, visit)| self.visits[visit].at_risk | bit(self.edges[edge].source));
        let position = &mut self.positions[prefix.position];
        let at_risk = used & position.sources;
        if self.first_offers.is_some() {
            self.settled = self.settled.max(prefix.position.saturating_sub(HORIZON));
        } else {
            // Rivals were here first, so they are no dearer.
            let rivals = successors(position.latest_visit, |&visit| self.visits[visit].rival);
            let mut better = rivals.filter(|&visit| self.visits[visit].at_risk & !at_risk == 0);
            if better.nth(self.wanted - 1).is_some() {
                return None;
            }
        }
        position.visits += 1;
        let rival = position.latest_visit.replace(self.visits.len());
        self.visits.push(Visit { prefix, at_risk, rival });
        self.visits.last()
    }

    /// Whether a `source` whose bit is set in `prefix` was itself used.
    fn has_used(&self, prefix: Prefix, source: u32) -> bool {
        let Some(first_offers) = &self.first_offers else { return true };
        let first = first_offers[&source];
        let taken = successors(prefix.last, |&(_, visit)| self.visits[visit].prefix.last);
        (taken.take(LOOK_BACK).map(|(edge, _)| &self.edges[edge]))
            .take_while(|edge| edge.span.start >= first)
            .any(|edge| edge.source == Some(source))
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
            if !self.is_full(span.end) {
                let reuses = at_risk & bit(source) != 0
                    && source.is_some_and(|source| self.has_used(prefix, source));
                let cost = if reuses { cost + self.reuse_cost } else { cost };
                let longer = Prefix { position: span.end, last: Some((edge, visit)) };
                next.push(cost, longer, self.positions[span.end].bound);
            }
        }
    }
}
