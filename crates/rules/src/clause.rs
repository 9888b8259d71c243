use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use crate::prove::{prove, unify};
use crate::{Facts, Symbol, Tuple};

/// A variable of one clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable(u8);

impl Variable {
    /// How many a clause may have: one for each bit of a mask.
    pub(crate) const LIMIT: usize = u128::BITS as usize;

    pub(crate) fn new(index: usize) -> Self {
        assert!(index < Self::LIMIT, "the most specific clause stops at the limit");
        Self(index as u8)
    }

    /// Its number. A clause numbers its variables from 0 as they appear.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn mask(self) -> u128 {
        1 << self.0
    }
}

/// An argument of a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// Stands for the same symbol throughout its clause.
    Variable(Variable),
    /// Stands for itself.
    Constant(Symbol),
}

/// A predicate with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub(crate) predicate: Symbol,
    pub(crate) terms: SmallVec<[Term; 4]>,
}

impl Literal {
    /// Its predicate.
    pub fn predicate(&self) -> Symbol {
        self.predicate
    }

    /// Its arguments.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Those of its arguments that are constants.
    pub fn constants(&self) -> impl Iterator<Item = Symbol> {
        self.terms.iter().filter_map(|term| match *term {
            Term::Constant(symbol) => Some(symbol),
            Term::Variable(_) => None,
        })
    }

    pub(crate) fn variable_mask(&self) -> u128 {
        self.terms.iter().fold(0, |mask, term| match term {
            Term::Variable(variable) => mask | variable.mask(),
            Term::Constant(_) => mask,
        })
    }
}

/// A Horn clause: its head holds wherever all of its body does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    head: Literal,
    body: Vec<Literal>,
    variables: usize,
}

impl Clause {
    pub(crate) fn new(mut head: Literal, mut body: Vec<Literal>) -> Self {
        let mut seen = IndexSet::with_hasher(FxBuildHasher);
        for term in [&mut head].into_iter().chain(&mut body).flat_map(|literal| &mut literal.terms)
        {
            if let Term::Variable(variable) = term {
                *variable = Variable::new(seen.insert_full(*variable).0);
            }
        }
        Self { head, body, variables: seen.len() }
    }

    /// What it concludes.
    pub fn head(&self) -> &Literal {
        &self.head
    }

    /// Its conditions. A clause without any always holds.
    pub fn body(&self) -> &[Literal] {
        &self.body
    }

    /// The first instance of the head that agrees with `query` and follows from `facts`.
    ///
    /// `query` has an item for each argument of the head: `Some` at every input, and `None` where an
    /// answer is wanted. Nothing is allocated for up to 4 arguments and 16 variables.
    pub fn answer(&self, facts: &Facts, query: &[Option<Symbol>]) -> Option<Tuple> {
        let mut bindings: SmallVec<[_; 16]> = smallvec![None; self.variables];
        let fits = query.len() == self.head.terms.len()
            && self.head.terms.iter().zip(query).all(|(&term, given)| {
                given.is_none_or(|symbol| unify(term, symbol, &mut bindings))
            });
        if !(fits && prove(&self.body, facts, &mut bindings)) {
            return None;
        }
        self.head.terms.iter().map(|term| term.value(&bindings)).collect()
    }
}
