//! A layout that was seen, ready to vote on how another reference is written.

use std::sync::OnceLock;

use bibreformat_record::{Class, ClassId, ClassSet};
use smallvec::SmallVec;

use crate::joint::{EMPTY, Joint, Literal, Wrap, split};
use crate::{Layout, Signature};

/// A class, and which of its fields in a layout this is, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence {
    pub(crate) class: ClassId,
    pub(crate) nth: usize,
}

impl Occurrence {
    pub(crate) const EDGE: Self = Self { class: ClassId::EDGE, nth: 0 };
}

/// How many of a class's values a layout prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Printing {
    Each,
    /// Each, and the last so many times more.
    Again(usize),
    First,
    Never,
}

#[derive(Clone, Debug)]
pub(crate) struct Exemplar {
    pub(crate) signature: Signature,
    /// The fields, between two edges. The joint with one place stands before the field with the next.
    pub(crate) fields: Vec<Occurrence>,
    pub(crate) joints: Vec<Joint>,
    /// For each joint of a known style, how far the examples bear it out. Worked out when first needed.
    pub(crate) trust: Vec<OnceLock<f32>>,
    pub(crate) wraps: Vec<Wrap>,
    pub(crate) printed: ClassSet,
    /// Whether a comma or full stop stands inside a closing quotation mark, if it shows that.
    pub(crate) tucks: Option<bool>,
    /// Whether it prints some class more than once.
    repeats: bool,
    /// The place of the first field of each class that it prints.
    firsts: [u8; ClassId::COUNT],
    /// The classes of which it does not print each value once.
    unusual: SmallVec<[(ClassId, Printing); 2]>,
}

/// The occurrences of `classes`, between two edges.
pub(crate) fn occurrences(classes: impl IntoIterator<Item = ClassId>) -> Vec<Occurrence> {
    let mut seen = [0; ClassId::COUNT];
    let fields = classes.into_iter().map(|class| {
        seen[class.index()] += 1;
        Occurrence { class, nth: seen[class.index()] - 1 }
    });
    [Occurrence::EDGE].into_iter().chain(fields).chain([Occurrence::EDGE]).collect()
}

impl Exemplar {
    /// `input` says how many values each class has; one that it lacks has one.
    pub(crate) fn new(
        signature: Signature,
        layout: &Layout,
        input: &Layout,
        classes: &[Class],
    ) -> Self {
        let (joints, wraps, tucks) = split(layout, classes);
        let printing = |class| match (layout.count(class), input.count(class).max(1)) {
            (0, _) => Printing::Never,
            (printed, values) if printed > values => Printing::Again(printed - values),
            (printed, values) if printed < values => Printing::First,
            _ => Printing::Each,
        };
        let all = signature.present.iter().map(|class| (class, printing(class)));
        let mut firsts = [0; ClassId::COUNT];
        for (place, slot) in layout.slots.iter().enumerate().rev() {
            firsts[slot.class.index()] = u8::try_from(place).unwrap_or(u8::MAX);
        }
        Self {
            signature,
            firsts,
            repeats: layout.classes().len() < layout.slots.len(),
            fields: occurrences(layout.slots.iter().map(|slot| slot.class)),
            printed: layout.classes(),
            unusual: all.filter(|&(_, printing)| printing != Printing::Each).collect(),
            trust: vec![OnceLock::new(); joints.len()],
            joints,
            wraps,
            tucks,
        }
    }

    /// How it prints `class`, if its reference had that.
    pub(crate) fn printing(&self, class: ClassId) -> Option<Printing> {
        let unusual = self.unusual.iter().find(|(known, _)| *known == class);
        self.signature
            .present
            .contains(class)
            .then(|| unusual.map_or(Printing::Each, |&(_, printing)| printing))
    }

    /// Each joint with the fields on its two sides.
    pub(crate) fn places(&self) -> impl Iterator<Item = (ClassId, &Joint, ClassId)> {
        self.fields
            .windows(2)
            .zip(&self.joints)
            .map(|(pair, joint)| (pair[0].class, joint, pair[1].class))
    }

    /// The place of a field among its fields, from 0.
    #[inline]
    pub(crate) fn position(&self, field: Occurrence) -> Option<usize> {
        let first = usize::from(self.firsts[field.class.index()]);
        let later = self.printed.contains(field.class).then(|| &self.fields[first + 1..])?;
        Some(first + later.iter().position(|&own| own == field)?)
    }

    /// The places of its joints between two classes.
    #[inline]
    pub(crate) fn between(&self, before: ClassId, after: ClassId) -> impl Iterator<Item = usize> {
        let classes = self.printed.with(ClassId::EDGE);
        let start = match before {
            _ if !classes.contains(before) || !classes.contains(after) => self.joints.len(),
            ClassId::EDGE => 0,
            _ => usize::from(self.firsts[before.index()]) + 1,
        };
        let end =
            if self.repeats || start == self.joints.len() { self.joints.len() } else { start + 1 };
        (start..end).filter(move |&place| {
            (self.fields[place].class, self.fields[place + 1].class) == (before, after)
        })
    }

    /// What opens the innermost wrap that starts with the field at this place, if there is one.
    pub(crate) fn opening_at(&self, place: usize) -> &Literal {
        self.wraps.iter().find(|wrap| wrap.first == place).map_or(&EMPTY, |wrap| &wrap.open)
    }
}

/// An example's exemplar, which stands for all the examples that were laid out alike.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub(crate) exemplar: Exemplar,
    pub(crate) count: f32,
    /// How its input was written.
    pub(crate) input: Layout,
}

/// What stands before the first field of `class` in an input.
pub(crate) fn cue(input: &Layout, class: ClassId) -> Option<Literal> {
    input
        .joints()
        .find(|&(.., after)| after == class)
        .map(|(_, text, _)| text.trim_start_matches('.').into())
}
