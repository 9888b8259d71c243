//! Orders the fields and chooses their separators (§4.2.3): the output of greatest weight that obeys the clauses.

use bibreformat_rules::Symbol;
use bibreformat_search::{Limits, Problem, Search, Successors};

use super::Field;
use super::grammar::Grammar;
use super::translation::{Situation, Translation};

/// The cost of going against the clauses, which is done only where no output obeys them all.
const DISOBEDIENCE: f32 = 10.0;
const EXPANSIONS: usize = 5_000;

/// An output so far.
#[derive(Clone)]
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
}

pub fn reformulate(
    input: &str,
    fields: &[Field],
    grammar: &Grammar,
    translation: &Translation,
) -> Option<String> {
    let mut search = Search::new();
    let limits = Limits { expansions: EXPANSIONS, ..Limits::default() };
    search.run(&mut Arrangement { fields, grammar, translation }, limits);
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
        let mut choices = match (draft.elements % 2, &draft.rest[..]) {
            (0, _) => self.grammar.separators.keys().copied().collect(),
            (_, []) => vec![self.grammar.edge],
            (_, rest) => rest.to_vec(),
        };
        choices.dedup();
        let advice =
            self.translation.advice(Situation { context: draft.context, rest: &draft.rest });
        for element in choices {
            let obeys = advice.is_none_or(|advised| advised == element);
            let cost =
                self.grammar.cost(draft.context, element) + if obeys { 0.0 } else { DISOBEDIENCE };
            let mut rest = draft.rest.clone();
            if let Ok(written) = rest.binary_search(&element) {
                rest.remove(written);
            }
            let context = [draft.context[1], element];
            next.push(cost, Draft { context, rest, elements: draft.elements + 1 }, 0.0);
        }
    }
}
