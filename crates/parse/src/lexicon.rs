//! Words: the lists that hold them, and how often each class of field has them.

use bibreformat_record::ClassId;
use bibreformat_transform::{Usage, Vocabulary};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::Symbol;
use crate::lanes::Lanes;

/// A list that a word can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordList {
    /// Given names.
    Given,
    /// Family names.
    Family,
    /// Words in the names of places.
    Place,
    /// Ordinary words.
    Common,
    /// Words that are cut short with a dot.
    Abbreviation,
    /// Articles, prepositions and conjunctions, with which no field ends.
    Linking,
    /// Words that stand between fields, such as "pp" and "editors".
    Cue,
    /// Words that belong to a field, though some styles write them of their own accord: "Proceedings".
    Content,
}

/// The lists that a word is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lists(u8);

impl Lists {
    #[inline]
    pub(crate) const fn has(self, list: WordList) -> bool {
        self.0 >> list as u8 & 1 == 1
    }

    pub(crate) const fn with(self, list: WordList) -> Lists {
        Lists(self.0 | 1 << list as u8)
    }

    pub(crate) const fn union(self, other: Lists) -> Lists {
        Lists(self.0 | other.0)
    }
}

/// Words that compete with each other for probability; their shapes are modelled apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Letter,
    Code,
    Word(Lists),
}

impl Group {
    /// Letters, codes, and words by the first four lists.
    pub(crate) const KINDS: usize = 2 + 16;

    pub(crate) const fn index(self) -> usize {
        match self {
            Group::Letter => 0,
            Group::Code => 1,
            Group::Word(lists) => 2 + (lists.0 & 15) as usize,
        }
    }
}

/// What is known of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry<'l> {
    pub(crate) lists: Lists,
    pub(crate) counts: &'l [(ClassId, f32)],
}

/// A word's lists in the low byte, and above them the number of its counts, or 0 if it has none.
///
/// So small a value keeps the table in the processor's cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Packed(u32);

/// Known words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lexicon {
    #[serde(serialize_with = "sorted", deserialize_with = "collected")]
    entries: FxHashMap<Symbol, Packed>,
    counts: Vec<SmallVec<[(ClassId, f32); 2]>>,
    /// For each kind of word and class, the weight seen.
    pub(crate) tokens: [Lanes; Group::KINDS],
    /// For each kind of word and class, the number of distinct words seen.
    pub(crate) types: [Lanes; Group::KINDS],
}

impl Lexicon {
    /// Puts `word` on `list`.
    pub fn list(&mut self, word: &str, list: WordList) {
        self.entries.entry(Symbol::of_word(word)).or_default().0 |= 1 << list as u8;
    }

    /// Whether `word` is on `list`.
    pub fn is_on(&self, word: &str, list: WordList) -> bool {
        self.get(Symbol::of_word(word)).lists.has(list)
    }

    /// Whether `word` is on any list, or was seen in any field.
    pub fn knows(&self, word: &str) -> bool {
        self.entries.contains_key(&Symbol::of_word(word))
    }

    #[inline]
    pub(crate) fn get(&self, word: Symbol) -> Entry<'_> {
        let Packed(packed) = self.entries.get(&word).copied().unwrap_or_default();
        let counts = self.counts.get(((packed >> 8) as usize).wrapping_sub(1));
        Entry { lists: Lists(packed as u8), counts: counts.map_or(&[], SmallVec::as_slice) }
    }

    pub(crate) fn count(&mut self, word: Symbol, group: Group, class: ClassId, weight: f32) {
        let Packed(packed) = self.entries.entry(word).or_default();
        if *packed >> 8 == 0 && self.counts.len() < (u32::MAX >> 8) as usize {
            self.counts.push(SmallVec::new());
            *packed |= (self.counts.len() as u32) << 8;
        }
        let Some(counts) = self.counts.get_mut(((*packed >> 8) as usize).wrapping_sub(1)) else {
            return;
        };
        match counts.iter_mut().find(|(known, _)| *known == class) {
            Some((_, count)) => *count += weight,
            None => {
                counts.push((class, weight));
                self.types[group.index()][class.index()] += weight.min(1.0);
            }
        }
        self.tokens[group.index()][class.index()] += weight;
    }
}

impl Vocabulary for Lexicon {
    fn usage(&self, word: &str) -> Option<Usage> {
        let lists = self.get(Symbol::of_word(word)).lists;
        let [given, family, common] =
            [WordList::Given, WordList::Family, WordList::Common].map(|list| lists.has(list));
        Some(Usage { given, family, common })
    }
}

fn sorted<S: Serializer>(
    entries: &FxHashMap<Symbol, Packed>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_unstable_by_key(|(word, _)| **word);
    serializer.collect_seq(entries)
}

fn collected<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<FxHashMap<Symbol, Packed>, D::Error> {
    Ok(Vec::<(Symbol, Packed)>::deserialize(deserializer)?.into_iter().collect())
}
