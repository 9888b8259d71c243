use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::smallvec;

use crate::facts::Pattern;
use crate::mode::Place;
use crate::{Facts, Literal, Mode, Symbol, Term, Variable};

/// A literal with the masks of the variables that it needs and that it binds.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Moded {
    pub(crate) literal: Literal,
    pub(crate) inputs: u128,
    pub(crate) outputs: u128,
}

/// The most specific clause of an example: all that the facts say of it within the modes.
pub(crate) struct Bottom {
    pub(crate) head: Moded,
    /// Every literal comes after one that binds its inputs.
    pub(crate) body: IndexSet<Moded, FxBuildHasher>,
    /// The symbol and the type behind each variable.
    variables: Vec<(Symbol, Symbol)>,
}

impl Bottom {
    /// Follows the facts from `example` for `depth` layers of new variables.
    pub(crate) fn new(
        head: &Mode,
        modes: &[Mode],
        facts: &Facts,
        example: &[Symbol],
        depth: usize,
    ) -> Self {
        // Each variable place of the head takes a number, even one that repeats an earlier symbol.
        let typed = head.places.iter().zip(example).filter_map(|(place, &symbol)| match *place {
            Place::Input(sort) | Place::Output(sort) => Some((symbol, sort)),
            Place::Constant => None,
        });
        let mut variables = typed.collect();
        let head =
            lift(head, example, &mut variables, u128::MAX).expect("the head's variables are known");
        let mut bottom = Self { head, body: IndexSet::default(), variables };

        let mut bound = bottom.head.inputs;
        for _ in 0..depth {
            let reached =
                modes.iter().fold(bound, |mask, mode| mask | bottom.add(mode, facts, bound));
            if std::mem::replace(&mut bound, reached) == reached {
                break;
            }
        }
        bottom
    }

    /// Adds the literals of `mode` whose inputs are `bound`, and returns the variables that they bind.
    fn add(&mut self, mode: &Mode, facts: &Facts, bound: u128) -> u128 {
        let mut outputs = 0;
        for pattern in self.patterns(mode, bound) {
            for arguments in facts.matching(mode.predicate, &pattern) {
                let known = self.variables.len();
                if let Some(moded) = lift(mode, arguments, &mut self.variables, bound) {
                    outputs |= moded.outputs;
                    self.body.insert(moded);
                } else {
                    self.variables.truncate(known);
                }
            }
        }
        outputs
    }

    /// One pattern for each bound variable that fits the mode's first input.
    fn patterns(&self, mode: &Mode, bound: u128) -> Vec<Pattern> {
        let free: Pattern = smallvec![None; mode.places.len()];
        let Some(at) = mode.places.iter().position(|place| matches!(place, Place::Input(_))) else {
            return vec![free];
        };
        let fitting = self.variables.iter().enumerate().filter(|&(index, &(_, sort))| {
            bound & Variable::new(index).mask() != 0 && mode.places[at] == Place::Input(sort)
        });
        let pattern = |(_, &(symbol, _))| {
            let mut pattern = free.clone();
            pattern[at] = Some(symbol);
            pattern
        };
        fitting.map(pattern).collect()
    }
}

/// Puts variables for the symbols of a fact. `None` if an input is not `bound`, or variables run out.
fn lift(
    mode: &Mode,
    arguments: &[Symbol],
    variables: &mut Vec<(Symbol, Symbol)>,
    bound: u128,
) -> Option<Moded> {
    let (mut inputs, mut outputs) = (0, 0);
    let terms = mode.places.iter().zip(arguments).map(|(&place, &symbol)| {
        let (mask, sort) = match place {
            Place::Input(sort) => (&mut inputs, sort),
            Place::Output(sort) => (&mut outputs, sort),
            Place::Constant => return Some(Term::Constant(symbol)),
        };
        let index =
            variables.iter().position(|&known| known == (symbol, sort)).unwrap_or_else(|| {
                variables.push((symbol, sort));
                variables.len() - 1
            });
        let variable = (index < Variable::LIMIT).then(|| Variable::new(index))?;
        *mask |= variable.mask();
        Some(Term::Variable(variable))
    });
    let literal = Literal { predicate: mode.predicate, terms: terms.collect::<Option<_>>()? };
    (inputs & !bound == 0).then_some(Moded { literal, inputs, outputs })
}
