//! Orders the fields and chooses their separators (§4.2.3): the output of greatest weight that obeys the clauses.

use std::collections::HashSet;

use bibreformat_rules::Symbol;
use bibreformat_search::{Limits, Problem, Search, Successors};

use super::Field;
use super::grammar::Grammar;
use super::translation::{Situation, Translation};

/// The drafts grow exponentially with the classes of field; past this many there is no output.
const EXPANSIONS: usize = 1_000_000;

/// An output so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Draft {
    context: [Symbol; 2],
    /// The classes of the fields that are not written yet.
    rest: Vec<Symbol>,
    elements: usize,
}

struct Arrangement<'m> {
    fields: &'m [Field],
    grammar: &'m Grammar,
    translation: &'m Translation,
    /// Without a bound, the first path to a draft is its cheapest.
    expanded: HashSet<Draft>,
}

pub fn reformulate(
    input: &str,
    fields: &[Field],
    grammar: &Grammar,
    translation: &Translation,
) -> Option<String> {
    let mut search = Search::new();
    let mut problem = Arrangement { fields, grammar, translation, expanded: HashSet::new() };
    search.run(&mut problem, Limits { expansions: EXPANSIONS, ..Limits::default() });
    let (mut output, mut unwritten) = (String::new(), fields.to_vec());
    for Draft { context: [_, element], .. } in search.best()?.path() {
        if let Some(separator) = grammar.separators.get(&element) {
            output += separator;
        } else if let Some(next) = unwritten.iter().position(|field| field.class == element) {
            output += unwritten.remove(next).span.of(input);
        }
    }
    Some(output)
}

impl Problem for Arrangement<'_> {
    type State = Draft;

    fn start(&mut self) -> Draft {
        let mut rest: Vec<_> = self.fields.iter().map(|field| field.class).collect();
        rest.sort_unstable();
        Draft { context: [self.grammar.edge; 2], rest, elements: 0 }
    }

    fn bound(&mut self, _: &Draft) -> f32 {
        0.0
    }

    fn is_goal(&self, draft: &Draft) -> bool {
        draft.elements > 0 && draft.context[1] == self.grammar.edge
    }

    fn successors(&mut self, draft: &Draft, next: &mut Successors<'_, Draft>) {
        if !self.expanded.insert(draft.clone()) {
            return;
        }
        let mut choices = match (draft.elements % 2, &draft.rest[..]) {
            (0, _) => self.grammar.separators.keys().copied().collect(),
            (_, []) => vec![self.grammar.edge],
            (_, rest) => rest.to_vec(),
        };
        choices.dedup();
        let situation = Situation { context: draft.context, rest: &draft.rest };
        let advice = self.translation.advice(situation).into_iter().find(|it| choices.contains(it));
        for element in advice.map_or(choices, |advised| vec![advised]) {
            let cost = self.grammar.cost(draft.context, element);
            let mut rest = draft.rest.clone();
            if let Ok(written) = rest.binary_search(&element) {
                rest.remove(written);
            }
            let context = [draft.context[1], element];
            next.push(cost, Draft { context, rest, elements: draft.elements + 1 }, 0.0);
        }
    }
}
