//! A dependency tree over the text of one sentence.

use std::iter::successors;
use std::ops::Range;

use super::labels::{Name, Relation, Tag};
use crate::WordId;

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// The form's bytes in the sentence's text.
    pub span: Range<usize>,
    pub lemma: WordId,
    pub tag: Tag,
    pub head: Option<usize>,
    pub relation: Relation,
    pub name: Option<Name>,
    pub line: usize,
}

/// Why heads make no tree, with the token at fault.
pub(super) enum BrokenTree {
    MissingHead { token: usize, head: usize },
    Cycle { token: usize },
}

/// Reused from sentence to sentence, so that reading allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    first_child: Vec<Option<usize>>,
    next_sibling: Vec<Option<usize>>,
    top_down: Vec<usize>,
}

/// A name or noun phrase is followed for at most this many tokens on either side of its head.
const PHRASE_REACH: usize = 16;

impl Sentence {
    pub fn clear(&mut self) {
        self.text.clear();
        self.tokens.clear();
    }

    /// Builds the tree from the tokens' heads.
    pub fn link(&mut self) -> Result<(), BrokenTree> {
        let count = self.tokens.len();
        for links in [&mut self.first_child, &mut self.next_sibling] {
            links.clear();
            links.resize(count, None);
        }
        self.top_down.clear();
        for token in (0..count).rev() {
            match self.tokens[token].head {
                None => self.top_down.push(token),
                Some(head) if head >= count => return Err(BrokenTree::MissingHead { token, head }),
                Some(head) => self.next_sibling[token] = self.first_child[head].replace(token),
            }
        }
        let mut visited = 0;
        while let Some(&token) = self.top_down.get(visited) {
            self.top_down.extend(successors(self.first_child[token], |&at| self.next_sibling[at]));
            visited += 1;
        }
        if visited == count {
            return Ok(());
        }
        self.top_down.sort_unstable();
        let token = (0..visited).find(|&at| self.top_down[at] != at).unwrap_or(visited);
        Err(BrokenTree::Cycle { token })
    }

    /// Every token, heads before their dependents.
    pub fn top_down(&self) -> &[usize] {
        &self.top_down
    }

    /// The dependents of `head` that bear `relation`, from left to right.
    pub fn children(&self, head: usize, relation: Relation) -> impl Iterator<Item = usize> {
        successors(self.first_child[head], |&at| self.next_sibling[at])
            .filter(move |&child| self.tokens[child].relation == relation)
    }

    pub fn child(&self, head: usize, relation: Relation) -> Option<usize> {
        self.children(head, relation).next()
    }

    /// The bytes of the name that `head` is part of, or else of `head` with its adjoining modifiers.
    pub fn phrase(&self, head: usize) -> Range<usize> {
        let tokens = &self.tokens;
        let (mut first, mut last) = (head, head);
        while first > head.saturating_sub(PHRASE_REACH) && self.joins(first - 1, first, head) {
            first -= 1;
        }
        while last + 1 < tokens.len().min(head + PHRASE_REACH) && self.joins(last + 1, last, head) {
            last += 1;
        }
        tokens[first].span.start..tokens[last].span.end
    }

    /// Whether `outer` belongs to the phrase of `head`, which has grown as far as `inner`.
    fn joins(&self, outer: usize, inner: usize, head: usize) -> bool {
        if self.tokens[head].name.is_some() {
            let (left, right) = (&self.tokens[outer.min(inner)], &self.tokens[outer.max(inner)]);
            let names = left.name.zip(right.name);
            return names.is_some_and(|(left, right)| left.class == right.class && !right.begins);
        }
        let token = &self.tokens[outer];
        let inside = inner.min(head)..=inner.max(head);
        token.relation == Relation::Modifier && token.head.is_some_and(|at| inside.contains(&at))
    }
}
