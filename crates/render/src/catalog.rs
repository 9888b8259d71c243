//! How real styles lay out the same probe references: the renderer's prior.

use bibreformat_record::{ClassId, ClassSet, Form, Kind};
use bibreformat_transform::Evidence;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use crate::merged::Unmerged;
use crate::{Layout, Lesson, Signature, Slot};

/// A class, or the edge for the opening, with the number of the joint after it.
pub(crate) type Step = (ClassId, u32);

/// The layouts and edits of known styles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub(crate) signatures: Vec<Signature>,
    pub(crate) joints: Vec<String>,
    steps: Vec<Step>,
    /// Where each layout ends in `steps`.
    layout_ends: Vec<u32>,
    pub(crate) edits: Vec<Evidence>,
    pub(crate) styles: Vec<Style>,
    /// The classes that no style prints, and that are left out unless an example keeps them.
    pub(crate) unprinted: ClassSet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Style {
    pub(crate) name: String,
    pub(crate) weight: f32,
    /// The numbers of a signature and of its layout.
    pub(crate) layouts: Vec<(u32, u32)>,
    /// The number of the edit's summary for each kind and class, in that order.
    pub(crate) edits: Vec<((Kind, ClassId), u32)>,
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

    /// Whether every number points into its table, as it may not in a damaged file.
    pub fn is_sound(&self) -> bool {
        let within = |number: u32, length: usize| (number as usize) < length;
        let is_sound = |style: &Style| {
            style.layouts.iter().all(|&(signature, layout)| {
                within(signature, self.signatures.len()) && within(layout, self.layout_ends.len())
            }) && style.edits.iter().all(|&(_, edit)| within(edit, self.edits.len()))
        };
        self.layout_ends.is_sorted()
            && self.layout_ends.last().is_none_or(|&end| end as usize == self.steps.len())
            && self.steps.iter().all(|&(_, joint)| within(joint, self.joints.len()))
            && self.styles.iter().all(is_sound)
    }

    #[inline]
    pub(crate) fn steps(&self, layout: u32) -> &[Step] {
        let start =
            (layout as usize).checked_sub(1).map_or(0, |previous| self.layout_ends[previous]);
        &self.steps[start as usize..self.layout_ends[layout as usize] as usize]
    }

    /// The layouts of one style, each with the signature that it is for.
    pub(crate) fn layouts(&self, style: usize) -> impl Iterator<Item = (Signature, Layout)> {
        self.styles[style]
            .layouts
            .iter()
            .map(|&(signature, layout)| (self.signatures[signature as usize], self.layout(layout)))
    }

    fn layout(&self, layout: u32) -> Layout {
        let joint = |number: u32| self.joints[number as usize].clone();
        let Some((&(_, opening), slots)) = self.steps(layout).split_first() else {
            return Layout::default();
        };
        let slots = slots.iter().map(|&(class, number)| Slot {
            class,
            joint: joint(number),
            merged: false,
        });
        Layout { opening: joint(opening), slots: slots.collect() }
    }

    /// The number of the summary of how `style` edits `class` in a work of `kind`.
    pub(crate) fn edit(style: &Style, kind: Kind, class: ClassId) -> Option<usize> {
        let index = style.edits.binary_search_by_key(&(kind, class), |&(key, _)| key).ok()?;
        Some(style.edits[index].1 as usize)
    }
}

/// Gathers a [`Catalog`], keeping each distinct joint, layout and edit once.
#[derive(Debug)]
pub struct CatalogBuilder {
    forms: Vec<Form>,
    signatures: IndexSet<Signature>,
    joints: IndexSet<String>,
    layouts: IndexSet<Vec<Step>>,
    edits: IndexSet<Evidence>,
    styles: Vec<Style>,
}

fn number<T: Eq + std::hash::Hash>(set: &mut IndexSet<T>, value: T) -> u32 {
    set.insert_full(value).0 as u32
}

impl CatalogBuilder {
    /// A builder for classes of these forms, which starts with the styles of `base`.
    pub fn new(forms: Vec<Form>, base: &Catalog) -> Self {
        Self {
            forms,
            signatures: base.signatures.iter().copied().collect(),
            joints: base.joints.iter().cloned().collect(),
            layouts: (0..base.layout_ends.len() as u32)
                .map(|layout| base.steps(layout).to_vec())
                .collect(),
            edits: base.edits.iter().cloned().collect(),
            styles: base.styles.clone(),
        }
    }

    /// Adds a style. Of the lessons with one signature, the first gives the layout.
    pub fn add(&mut self, name: &str, weight: f32, lessons: &[Lesson]) {
        let mut unmerged = Unmerged::default();
        lessons.iter().for_each(|lesson| unmerged.add(&lesson.layout, 1.0));
        let (mut layouts, mut by_kind, mut by_class) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for lesson in lessons {
            layouts.entry(number(&mut self.signatures, lesson.signature)).or_insert_with(|| {
                let mut layout = lesson.layout.clone();
                unmerged.restore(&mut layout, &self.forms);
                let steps = layout
                    .joints()
                    .map(|(class, joint, _)| (class, number(&mut self.joints, joint.to_owned())));
                number(&mut self.layouts, steps.collect())
            });
            for (class, evidence) in &lesson.edits {
                by_kind
                    .entry((lesson.signature.kind, *class))
                    .or_insert_with(Evidence::default)
                    .merge(evidence);
                by_class.entry(*class).or_insert_with(Evidence::default).merge(evidence);
            }
        }
        let by_class: BTreeMap<_, _> =
            by_class.into_iter().map(|(class, evidence)| (class, evidence.summary())).collect();
        let summary = |((kind, class), evidence): ((Kind, ClassId), Evidence)| {
            (
                (kind, class),
                number(&mut self.edits, evidence.summary().narrowed_by(&by_class[&class])),
            )
        };
        let edits = by_kind.into_iter().map(summary).collect();
        self.styles.push(Style {
            name: name.to_owned(),
            weight,
            layouts: layouts.into_iter().collect(),
            edits,
        });
    }

    /// The catalog. `unprinted` are the classes that are left out unless an example keeps them.
    pub fn finish(self, unprinted: ClassSet) -> Catalog {
        let ends = self.layouts.iter().scan(0, |end, steps| {
            *end += steps.len() as u32;
            Some(*end)
        });
        Catalog {
            layout_ends: ends.collect(),
            steps: self.layouts.into_iter().flatten().collect(),
            signatures: self.signatures.into_iter().collect(),
            joints: self.joints.into_iter().collect(),
            edits: self.edits.into_iter().collect(),
            styles: self.styles,
            unprinted,
        }
    }
}
