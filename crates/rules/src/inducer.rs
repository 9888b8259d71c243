use crate::bottom::Bottom;
use crate::examples::{Cover, Example, Examples};
use crate::refine::{Covers, Node, refine};
use crate::{Clause, Error, Facts, Mode, Rule, Symbol, Theory};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) length: usize,
    pub(crate) depth: usize,
    pub(crate) noise: usize,
    pub(crate) support: usize,
    pub(crate) budget: usize,
}

/// The language of the clauses to learn, and the limits of the search for them.
#[derive(Clone, Debug)]
pub struct Inducer {
    head: Mode,
    body: Vec<Mode>,
    limits: Limits,
}

impl Inducer {
    /// Learns clauses whose head has this mode.
    pub fn new(head: Mode) -> Self {
        let limits = Limits { length: 3, depth: 2, noise: 0, support: 1, budget: 10_000 };
        Self { head, body: Vec::new(), limits }
    }

    /// Allows literals of this mode in a body. Earlier modes win ties.
    pub fn body(mut self, mode: Mode) -> Self {
        self.body.push(mode);
        self
    }

    /// The most literals in a body. The default is 3; the search grows exponentially with it.
    pub fn max_length(mut self, literals: usize) -> Self {
        self.limits.length = literals;
        self
    }

    /// The longest chain of literals that lead from the head through new variables.
    /// The default is 2; each step more can multiply the size of the most specific clause.
    pub fn max_depth(mut self, steps: usize) -> Self {
        self.limits.depth = steps;
        self
    }

    /// How many negative examples a clause may cover, if it explains more positive ones.
    /// The default is none.
    pub fn noise(mut self, negatives: usize) -> Self {
        self.limits.noise = negatives;
        self
    }

    /// How many positive examples a clause must explain that no earlier clause does.
    /// The default is 1; more leaves rare cases unexplained.
    pub fn min_support(mut self, positives: usize) -> Self {
        self.limits.support = positives;
        self
    }

    /// The most clauses to try for one seed. The default is 10,000.
    pub fn budget(mut self, clauses: usize) -> Self {
        self.limits.budget = clauses;
        self
    }

    /// Finds clauses that, with `facts`, imply the positive examples and not the negative ones.
    /// An example is the arguments of the head.
    pub fn induce<E: AsRef<[Symbol]>>(
        &self,
        facts: &Facts,
        positives: &[E],
        negatives: &[E],
    ) -> Result<Theory, Error> {
        let mut examples = Examples::new(&self.head, facts);
        let seeds = examples.add(positives)?;
        let negatives = examples.add(negatives)?;
        Ok(self.cover(facts, positives, &seeds, &examples, &examples.by_class(&negatives)))
    }

    /// Finds clauses that choose the head's constants. The negative examples are implied: the
    /// variables of one example with the constants of another, unless that is an example too.
    pub fn classify(
        &self,
        facts: &Facts,
        positives: &[impl AsRef<[Symbol]>],
    ) -> Result<Theory, Error> {
        let mut examples = Examples::new(&self.head, facts);
        let seeds = examples.add(positives)?;
        let mut negatives = examples.by_class(&seeds);
        negatives.iter_mut().for_each(|class| class.toggle_range(..));
        Ok(self.cover(facts, positives, &seeds, &examples, &negatives))
    }

    /// The covering loop. `seeds` are the `arguments` as `examples` numbers them.
    fn cover(
        &self,
        facts: &Facts,
        arguments: &[impl AsRef<[Symbol]>],
        seeds: &[Example],
        examples: &Examples,
        negatives: &[Cover],
    ) -> Theory {
        let positives = examples.by_class(seeds);
        let mut open = positives.clone();
        let (mut rules, mut covers, mut out_of_budget) = (Vec::new(), Covers::default(), false);
        for (seed, &Example { subject, class }) in arguments.iter().zip(seeds) {
            if !open[class].contains(subject) {
                continue;
            }
            let bottom =
                Bottom::new(&self.head, &self.body, facts, seed.as_ref(), self.limits.depth);
            let fitting = examples.fitting(&bottom.head.literal);
            let root = Node {
                positives: &open[class] & &fitting,
                negatives: &negatives[class] & &fitting,
                bound: bottom.head.inputs,
            };
            let outcome = refine(&bottom, &root, examples, &mut covers, self.limits);
            out_of_budget |= outcome.out_of_budget;
            if let Some((body, covered)) = outcome.best {
                let covered = &covered & &fitting;
                open[class].difference_with(&covered);
                rules.push(Rule {
                    clause: Clause::new(bottom.head.literal, body),
                    support: positives[class].intersection_count(&covered),
                    errors: negatives[class].intersection_count(&covered),
                });
            }
        }
        let unexplained =
            (0..seeds.len()).filter(|&at| open[seeds[at].class].contains(seeds[at].subject));
        Theory::new(rules, unexplained.collect(), out_of_budget)
    }
}
