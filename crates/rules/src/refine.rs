//! The search among the subsets of a most specific clause: branch and bound, shortest bodies first.

use rustc_hash::FxHashMap;

use crate::Literal;
use crate::bottom::{Bottom, Moded};
use crate::examples::{Cover, Examples};
use crate::inducer::Limits;

/// What each literal over the head's variables covers. It is the same for every seed.
pub(crate) type Covers = FxHashMap<Literal, Cover>;

pub(crate) struct Outcome {
    /// The best acceptable body, and every subject for which it holds.
    pub(crate) best: Option<(Vec<Literal>, Cover)>,
    pub(crate) out_of_budget: bool,
}

/// A body so far: the examples that it covers and the variables that it binds.
pub(crate) struct Node {
    pub(crate) positives: Cover,
    pub(crate) negatives: Cover,
    pub(crate) bound: u128,
}

struct Candidate<'r> {
    moded: &'r Moded,
    /// Known in advance for a literal with none but the head's variables.
    cover: Option<&'r Cover>,
}

/// Greater is better: compression, then the positives covered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score(isize, usize);

impl Score {
    fn new(positives: usize, negatives: usize, length: usize) -> Self {
        Self(positives.cast_signed() - (negatives + length).cast_signed(), positives)
    }
}

/// Finds the subset of `bottom` that compresses most, starting from `root`, the empty body.
pub(crate) fn refine(
    bottom: &Bottom,
    root: &Node,
    examples: &Examples,
    covers: &mut Covers,
    limits: Limits,
) -> Outcome {
    for Moded { literal, .. } in &bottom.body {
        if literal.variable_mask() & !examples.subject_mask() == 0 && !covers.contains_key(literal)
        {
            covers.insert(literal.clone(), examples.satisfying(literal));
        }
    }
    let candidates: Vec<_> = (bottom.body.iter())
        .map(|moded| Candidate { moded, cover: covers.get(&moded.literal) })
        .filter(|candidate| candidate.can_help(root))
        .collect();
    let mut search = Refinement {
        examples,
        stubborn: &stubborn(&candidates, root),
        candidates: &candidates,
        needed: bottom.head.outputs,
        limits,
        tried: 0,
        body: Vec::new(),
        best: None,
    };
    let (positives, negatives) = (root.positives.count_ones(..), root.negatives.count_ones(..));
    search.offer(positives, negatives, root.bound);
    for length in 1..=limits.length.min(candidates.len()) {
        if search.is_promising(positives, length) {
            search.extend(root, 0, length);
        }
    }
    let best = search.best.map(|(_, body)| {
        (body.iter().copied().cloned().collect(), coverage(&body, examples, covers))
    });
    Outcome { best, out_of_budget: search.tried > limits.budget }
}

fn coverage(body: &[&Literal], examples: &Examples, covers: &Covers) -> Cover {
    let mut covered = examples.all();
    let mut chained = Vec::new();
    for &literal in body {
        match covers.get(literal) {
            Some(cover) => covered.intersect_with(cover),
            None => chained.push(literal),
        }
    }
    if chained.is_empty() { covered } else { examples.proving(&chained, covered.ones()) }
}

impl Candidate<'_> {
    /// A literal that stands alone, binds nothing and excludes no negative only lengthens a body.
    fn can_help(&self, node: &Node) -> bool {
        self.moded.outputs & !node.bound != 0
            || self.cover.is_none_or(|cover| !node.negatives.is_subset(cover))
    }
}

/// For each candidate, the negatives that surely remain even if it and all after it are added.
fn stubborn(candidates: &[Candidate], root: &Node) -> Vec<Cover> {
    let remaining = candidates.iter().rev().scan(root.negatives.clone(), |left, candidate| {
        match candidate.cover {
            Some(cover) => left.intersect_with(cover),
            None => left.clear(),
        }
        Some(left.clone())
    });
    let mut stubborn: Vec<_> = remaining.collect();
    stubborn.reverse();
    stubborn
}

struct Refinement<'r> {
    examples: &'r Examples<'r>,
    candidates: &'r [Candidate<'r>],
    stubborn: &'r [Cover],
    /// The head's outputs, which a body must bind.
    needed: u128,
    limits: Limits,
    tried: usize,
    body: Vec<&'r Literal>,
    best: Option<(Score, Vec<&'r Literal>)>,
}

impl Refinement<'_> {
    /// Tries each way to lengthen the body to `length` with candidates from `first` on.
    fn extend(&mut self, node: &Node, first: usize, length: usize) {
        for (index, candidate) in self.candidates.iter().enumerate().skip(first) {
            if node.negatives.intersection_count(&self.stubborn[index]) > self.limits.noise {
                break;
            }
            if candidate.moded.inputs & !node.bound != 0 {
                continue;
            }
            self.tried += 1;
            if self.tried > self.limits.budget {
                break;
            }
            if candidate.can_help(node) {
                self.body.push(&candidate.moded.literal);
                self.visit(node, index, length);
                self.body.pop();
            }
        }
    }

    /// Judges the body, whose last literal is candidate `index`, and lengthens it if that may pay.
    fn visit(&mut self, parent: &Node, index: usize, length: usize) {
        let Candidate { moded, cover } = self.candidates[index];
        let cover = match cover {
            Some(cover) => cover,
            None => &self.examples.proving(&self.body, parent.positives.union(&parent.negatives)),
        };
        let positives = parent.positives.intersection_count(cover);
        if !self.is_promising(positives, length) {
            return;
        }
        let bound = parent.bound | moded.outputs;
        if self.body.len() == length {
            self.offer(positives, parent.negatives.intersection_count(cover), bound);
        } else {
            let (positives, negatives) = (&parent.positives & cover, &parent.negatives & cover);
            self.extend(&Node { positives, negatives, bound }, index + 1, length);
        }
    }

    /// Whether a body of this length would be the best so far if it lost its negatives for free.
    fn is_promising(&self, positives: usize, length: usize) -> bool {
        positives >= self.limits.support && self.beats_best(Score::new(positives, 0, length))
    }

    fn beats_best(&self, score: Score) -> bool {
        self.best.as_ref().is_none_or(|&(best, _)| score > best)
    }

    fn offer(&mut self, positives: usize, negatives: usize, bound: u128) {
        let score = Score::new(positives, negatives, self.body.len());
        let acceptable = positives >= self.limits.support
            && negatives <= self.limits.noise
            && negatives < positives
            && self.needed & !bound == 0;
        if acceptable && self.beats_best(score) {
            self.best = Some((score, self.body.clone()));
        }
    }
}
