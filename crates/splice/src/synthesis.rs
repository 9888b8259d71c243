//! Finds the cheapest sequences of steps that write every example's output.
//!
//! A node says how much of each output is written. Every step moves all the outputs on, so the
//! nodes form an alignment graph in the order of the first output.

use std::collections::BTreeMap;

use bibreformat_align::{Graph, Path};
use bibreformat_token::{Span, is_word_char};

use crate::Pair;
use crate::catalog::{Catalog, Offsets};
use crate::class::splits_run;
use crate::constants::Constants;
use crate::each::Each;
use crate::landmark::Landmark;
use crate::proposals::{self, Copying};
use crate::wordy::Seams;

/// The cost of a copy, beyond that of its slice.
const COPY: f32 = 2.5;
/// The cost of a copy that starts inside a word of the input, where letters agree by chance.
const INSIDE_WORD: f32 = 1.0;
/// The cost of a copy's end that is always a mark or a space, which a constant could write.
const RAGGED_END: f32 = 1.2;
/// The cost of two copies that overlap.
const REUSE: f32 = 3.0;
/// The cost of ignoring the input.
const ALL_CONSTANT: f32 = 6.0;
/// How many sequences are kept, and how much dearer than the best they may be.
const KEPT: usize = 6;
const MARGIN: f32 = 4.0;
/// How many paths are checked for reuse.
const CHECKED: usize = 32;
/// How many nodes are followed at each offset of the first output.
const BEAM: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Constant(String),
    Copy(Copying),
    Each(Each),
}

impl Step {
    pub(crate) fn copying(&self) -> Option<&Copying> {
        match self {
            Step::Copy(copying) => Some(copying),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub(crate) steps: Vec<Step>,
    pub(crate) cost: f32,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    written: Offsets,
    /// Two constants in a row would only be one constant spelled another way.
    after_constant: bool,
}

struct Move {
    from: Node,
    to: Node,
    cost: f32,
    step: Step,
}

struct Synthesis<'p> {
    pairs: &'p [Pair<'p>],
    catalog: Catalog<'p>,
    constants: Constants<'p>,
    seams: Seams,
    /// The cheapest way known to each node.
    reached: BTreeMap<Node, f32>,
    goal: Node,
    moves: Vec<Move>,
}

/// The sequences that fit `pairs`, cheapest first, and the landmarks that they refer to.
pub(crate) fn sequences(pairs: &[Pair<'_>], budget: &mut usize) -> (Vec<Sequence>, Vec<Landmark>) {
    let node = |written| Node { written, after_constant: false };
    let mut synthesis = Synthesis {
        pairs,
        catalog: Catalog::new(pairs),
        constants: Constants::new(pairs),
        seams: Seams::of(pairs[0]),
        reached: BTreeMap::from([(node(pairs.iter().map(|_| 0).collect()), 0.0)]),
        goal: node(pairs.iter().map(|pair| pair.1.len()).collect()),
        moves: Vec::new(),
    };
    for offset in 0..pairs[0].1.len() {
        for (node, cost) in synthesis.beam_at(offset) {
            synthesis.expand(&node, cost, budget);
        }
    }
    (synthesis.cheapest(), synthesis.catalog.landmarks)
}

impl Synthesis<'_> {
    fn beam_at(&self, offset: usize) -> Vec<(Node, f32)> {
        let first = |at| Node { written: [at].into_iter().collect(), after_constant: false };
        let bound = self.reached.get(&self.goal).map_or(f32::INFINITY, |best| best + MARGIN);
        let nodes = self.reached.range(first(offset)..first(offset + 1));
        let mut beam: Vec<_> =
            nodes.filter(|&(_, &cost)| cost < bound).map(|(n, &cost)| (n.clone(), cost)).collect();
        beam.sort_by(|a, b| a.1.total_cmp(&b.1));
        beam.truncate(BEAM);
        beam
    }

    fn expand(&mut self, node: &Node, so_far: f32, budget: &mut usize) {
        let rests = self.pairs.iter().zip(&node.written);
        let rests: Vec<_> = rests.map(|(pair, &at)| (pair.0, &pair.1[at..])).collect();
        let mut steps = Vec::new();
        for (copying, lengths) in proposals::copies(&rests, &self.seams, &mut self.catalog, budget)
        {
            let cost = copy_cost(&copying, self.pairs);
            steps.push((Step::Copy(copying), lengths, cost));
        }
        if *budget > 0 {
            let loops = Each::fitting(&rests).into_iter();
            steps.extend(loops.map(|(each, lengths, cost)| (Step::Each(each), lengths, cost)));
        }
        if !node.after_constant {
            for (text, cost) in self.constants.shared(&rests) {
                let cost = cost + ALL_CONSTANT * f32::from(text.len() == self.goal.written[0]);
                let lengths = rests.iter().map(|_| text.len()).collect();
                steps.push((Step::Constant(text.to_owned()), lengths, cost));
            }
        }
        for (step, lengths, cost) in steps {
            let Some(to) = self.after(node, &step, &lengths) else { continue };
            let best = self.reached.entry(to.clone()).or_insert(f32::INFINITY);
            *best = best.min(so_far + cost);
            if so_far + cost <= *best + MARGIN {
                self.moves.push(Move { from: node.clone(), to, cost, step });
            }
        }
    }

    /// The node that a step leads to, unless it finishes only some of the outputs.
    fn after(&self, node: &Node, step: &Step, lengths: &Offsets) -> Option<Node> {
        let written: Offsets =
            node.written.iter().zip(lengths).map(|(at, more)| at + more).collect();
        if written == self.goal.written {
            return Some(self.goal.clone());
        }
        let open = written.iter().zip(&self.goal.written).all(|(at, end)| at < end);
        let open = open && self.seams.allows_rest(self.goal.written[0] - written[0]);
        open.then_some(Node { written, after_constant: matches!(step, Step::Constant(_)) })
    }

    fn cheapest(&self) -> Vec<Sequence> {
        if !self.reached.contains_key(&self.goal) {
            return Vec::new();
        }
        let nodes: Vec<_> = self.reached.keys().collect();
        let position = |node| nodes.partition_point(|&other| other < node);
        let mut graph = Graph::new(position(&self.goal));
        for Move { from, to, cost, step } in &self.moves {
            graph.add(Span::new(position(from), position(to)), *cost, None, step);
        }
        let paths = graph.cheapest(CHECKED, 0.0);
        let mut paths: Vec<_> =
            paths.iter().map(|path| (path.cost() + reuse_cost(path), path)).collect();
        paths.sort_by(|a, b| a.0.total_cmp(&b.0));
        let kept = paths.iter().take(KEPT).filter(|(cost, _)| *cost <= paths[0].0 + MARGIN);
        let steps =
            |path: &Path<'_, &Step>| path.edges().iter().map(|edge| edge.label.clone()).collect();
        kept.map(|&(cost, path)| Sequence { steps: steps(path), cost }).collect()
    }
}

fn copy_cost(copying: &Copying, pairs: &[Pair<'_>]) -> f32 {
    let sources = || pairs.iter().map(|pair| pair.0).zip(&copying.spans);
    let inside = sources().any(|(input, span)| splits_run(input, span.start));
    let opens =
        sources().any(|(input, span)| span.start == 0 || span.of(input).starts_with(is_word_char));
    let closes = sources()
        .any(|(input, span)| span.end == input.len() || span.of(input).ends_with(is_word_char));
    COPY + copying.slices[0].1
        + copying.case.cost()
        + INSIDE_WORD * f32::from(inside)
        + RAGGED_END * (f32::from(!opens) + f32::from(!closes))
}

fn reuse_cost(path: &Path<'_, &Step>) -> f32 {
    let copies = path.edges().iter().filter_map(|edge| edge.label.copying());
    let overlap =
        |a: &Copying, b: &Copying| a.spans.iter().zip(&b.spans).all(|(a, &b)| a.overlaps(b));
    let reuses = copies
        .clone()
        .enumerate()
        .filter(|&(at, copy)| copies.clone().take(at).any(|earlier| overlap(copy, earlier)));
    REUSE * reuses.count() as f32
}
