use std::cmp::Reverse;

use crate::facts::Pattern;
use crate::{Clause, Facts, Symbol, Tuple};

/// A clause with the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(crate) clause: Clause,
    pub(crate) support: usize,
    pub(crate) errors: usize,
}

impl Rule {
    /// The clause.
    pub fn clause(&self) -> &Clause {
        &self.clause
    }

    /// The number of distinct positive examples that it covers.
    pub fn support(&self) -> usize {
        self.support
    }

    /// The number of distinct negative examples that it covers, which is at most the noise.
    pub fn errors(&self) -> usize {
        self.errors
    }
}

/// The rules induced for one predicate. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Theory {
    rules: Vec<Rule>,
    unexplained: Vec<usize>,
    out_of_budget: bool,
}

impl Theory {
    pub(crate) fn new(mut rules: Vec<Rule>, unexplained: Vec<usize>, out_of_budget: bool) -> Self {
        rules.sort_by_key(|rule| Reverse(rule.support));
        Self { rules, unexplained, out_of_budget }
    }

    /// Its rules, the best supported first.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The positions of the positive examples that no rule covers.
    pub fn unexplained(&self) -> &[usize] {
        &self.unexplained
    }

    /// Whether some search was cut short, so that a larger budget might find better rules.
    pub fn out_of_budget(&self) -> bool {
        self.out_of_budget
    }

    /// Each rule that has an [answer](Clause::answer) to `query`, the best supported first.
    pub fn answers<'t>(
        &'t self,
        facts: &Facts,
        query: &[Option<Symbol>],
    ) -> impl Iterator<Item = (&'t Rule, Tuple)> {
        self.rules.iter().filter_map(move |rule| Some((rule, rule.clause.answer(facts, query)?)))
    }

    /// Whether `example` follows from the rules and `facts`.
    pub fn covers(&self, facts: &Facts, example: &[Symbol]) -> bool {
        let query: Pattern = example.iter().copied().map(Some).collect();
        self.answers(facts, &query).next().is_some()
    }
}
