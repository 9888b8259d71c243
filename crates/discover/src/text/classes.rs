//! Concept classes: words that take each other's place in a scenario's clauses (slides, §4, "Generalisierung").

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::pattern::{Pattern, TRIPLE, notation};
use super::vocabulary::Vocabulary;

/// Words that fill one slot between the same two others, as in `C-Company {hire,fire} C-Person`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ConceptClass<'a> {
    /// The whole pattern, in the notation of seeds.
    pub pattern: String,
    /// The words, the best supported first.
    pub members: Vec<&'a str>,
    /// The relevant documents of each member, added up.
    pub support: usize,
}

/// Groups triples, each given with its support, that differ in one slot. The best supported class comes first.
pub(super) fn group<'a>(
    triples: &[(Pattern, usize)],
    vocabulary: &'a Vocabulary,
) -> Vec<ConceptClass<'a>> {
    let mut frames: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(triple, support) in triples {
        for slot in TRIPLE {
            let mut frame = triple.words(vocabulary);
            let member = std::mem::take(&mut frame[slot]);
            frames.entry((frame, slot)).or_default().push((Reverse(support), member));
        }
    }
    frames.retain(|_, members| members.len() > 1);
    let mut classes: Vec<_> =
        frames.into_iter().map(|((frame, slot), members)| class(frame, slot, members)).collect();
    classes.sort_by_key(|class| Reverse(class.support));
    classes
}

fn class<'a>(
    frame: [&str; 4],
    slot: usize,
    mut members: Vec<(Reverse<usize>, &'a str)>,
) -> ConceptClass<'a> {
    members.sort_unstable();
    let support = members.iter().map(|(Reverse(support), _)| support).sum();
    let members: Vec<_> = members.into_iter().map(|(_, member)| member).collect();
    let braced = format!("{{{}}}", members.join(","));
    let mut slots = frame;
    slots[slot] = &braced;
    ConceptClass { pattern: notation(&slots), members, support }
}
