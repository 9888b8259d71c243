//! How real styles lay out the same probe references: the renderer's prior.

use bibreformat_record::{ClassId, Kind};
use bibreformat_token::words;
use bibreformat_transform::Evidence;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Layout, Signature, Slot};

/// For a kind and a class, the commonest edits of all styles with their shares.
pub(super) type Popular = ((Kind, ClassId), Vec<(u32, f32)>);

/// A class, or the edge for the opening, with the number of the joint after it.
pub(super) type Step = (ClassId, u32);

/// The layouts and edits of known styles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    /// Sets of probe references. The built-in styles share one.
    pub(super) probes: Vec<Vec<Signature>>,
    pub(super) joints: Vec<String>,
    pub(super) steps: Vec<Step>,
    /// Where each layout ends in `steps`. The first is empty, and stands for a probe that was not rendered.
    pub(super) layout_ends: Vec<u32>,
    pub(crate) edits: Vec<Evidence>,
    pub(crate) styles: Vec<Style>,
    /// For each two kinds of work, the share of their joints that differ.
    pub(super) kind_distances: Vec<f32>,
    /// In the order of their kinds and classes.
    pub(super) popular: Vec<Popular>,
    /// Words of labels, in the singular and the plural.
    pub(crate) plurals: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Style {
    pub(crate) name: String,
    pub(crate) weight: f32,
    /// The number of its set of probes, and that of its layout for each of them.
    pub(super) probes: u32,
    pub(super) layouts: Vec<u32>,
    /// The number of the edit's summary for each kind and class, in that order.
    pub(super) edits: Vec<((Kind, ClassId), u32)>,
}

impl Style {
    /// The number of the summary of how it edits `class` in a work of `kind`.
    pub(crate) fn edit(&self, kind: Kind, class: ClassId) -> Option<usize> {
        let index = self.edits.binary_search_by_key(&(kind, class), |&(key, _)| key).ok()?;
        Some(self.edits[index].1 as usize)
    }
}

impl Catalog {
    /// The number of styles.
    pub fn len(&self) -> usize {
        self.styles.len()
    }

    /// Whether there is no style.
    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }

    /// The name of each style.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.styles.iter().map(|style| style.name.as_str())
    }

    /// The catalog without the styles whose names `keep` rejects.
    #[must_use]
    pub fn only(&self, keep: impl Fn(&str) -> bool) -> Catalog {
        let mut catalog = self.clone();
        catalog.styles.retain(|style| keep(&style.name));
        catalog
    }

    #[inline]
    pub(super) fn steps(&self, layout: u32) -> &[Step] {
        let start =
            (layout as usize).checked_sub(1).map_or(0, |previous| self.layout_ends[previous]);
        &self.steps[start as usize..self.layout_ends[layout as usize] as usize]
    }

    pub(super) fn layout(&self, layout: u32) -> Option<Layout> {
        let joint = |number: u32| self.joints[number as usize].clone();
        let (&(_, opening), slots) = self.steps(layout).split_first()?;
        let slots = slots.iter().map(|&(class, number)| Slot {
            class,
            joint: joint(number),
            merged: false,
        });
        Some(Layout { opening: joint(opening), slots: slots.collect() })
    }

    /// The commonest edits of `class` in a work of `kind`, each with its share.
    pub(crate) fn popular_edits(
        &self,
        kind: Kind,
        class: ClassId,
    ) -> impl Iterator<Item = (&Evidence, f32)> {
        let index = self.popular.binary_search_by_key(&(kind, class), |(key, _)| *key).ok();
        index
            .into_iter()
            .flat_map(|index| &self.popular[index].1)
            .map(|&(edit, share)| (&self.edits[edit as usize], share))
    }

    /// How unlike two kinds of work are laid out, from 0 to 1.
    pub(crate) fn kind_distance(catalog: Option<&Catalog>, a: Kind, b: Kind) -> f32 {
        let counted = catalog.and_then(|catalog| {
            catalog.kind_distances.get(a as usize * Kind::ALL.len() + b as usize)
        });
        counted.copied().unwrap_or(f32::from(a != b))
    }

    /// The probes of one set that are most like `target`: the nearest few, and the nearest that has each of its classes.
    pub(super) fn probes_like(
        &self,
        set: u32,
        target: Signature,
        few: usize,
    ) -> SmallVec<[usize; 12]> {
        let probes = &self.probes[set as usize];
        let of_kinds: SmallVec<[usize; 16]> = (Kind::ALL.iter())
            .map(|&kind| (40.0 * Self::kind_distance(Some(self), kind, target.kind)) as usize)
            .collect();
        let distance = |probe: &Signature| of_kinds[probe.kind as usize] + probe.distance(target);
        let mut ranked: Vec<(usize, usize)> = probes.iter().map(distance).zip(0..).collect();
        let few = few.min(ranked.len());
        if few < ranked.len() {
            ranked.select_nth_unstable(few);
        }
        ranked[..few].sort_unstable();
        let mut chosen: SmallVec<_> = ranked[..few].iter().map(|&(_, probe)| probe).collect();
        for class in target.present.iter() {
            let has = |probe: &usize| probes[*probe].present.contains(class);
            if !chosen.iter().any(has) {
                chosen.extend(ranked.iter().filter(|(_, probe)| has(probe)).min().map(|it| it.1));
            }
        }
        chosen
    }
}

/// `label` in the plural or the singular, if it holds a word that changes.
///
/// A plural that no known style has is taken to lose its `s`, or its doubled letter.
pub(crate) fn inflected(label: &str, plural: bool, plurals: &[(String, String)]) -> Option<String> {
    words(label).find_map(|word| {
        let own = word.span.of(label);
        let listed = plurals
            .iter()
            .map(|(one, many)| if plural { (one, many) } else { (many, one) })
            .find(|(from, _)| from.eq_ignore_ascii_case(own));
        let changed = match (listed, own.as_bytes()) {
            (Some((from, to)), _) if from == own => to.clone(),
            (Some((_, to)), _) => own.chars().take(1).chain(to.chars().skip(1)).collect(),
            (None, [_, _, .., b's']) if !plural => own[..own.len() - 1].to_owned(),
            (None, [a, b]) if !plural && a.is_ascii() && a.eq_ignore_ascii_case(b) => {
                own[..1].to_owned()
            }
            _ => return None,
        };
        Some([&label[..word.span.start], &changed, &label[word.span.end..]].concat())
    })
}
