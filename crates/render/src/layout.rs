//! How one reference was laid out, and what it was made of.

use bibreformat_record::{ClassId, ClassSet, Field, Kind};
use bibreformat_transform::Evidence;
use serde::{Deserialize, Serialize};

/// What a layout may depend on: the kind of work and the fields at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Signature {
    /// The kind of work.
    pub kind: Kind,
    /// The classes that the reference has.
    pub present: ClassSet,
    /// Those of them that hold several names or pages.
    pub plural: ClassSet,
}

impl Signature {
    /// How unlike two kinds of work are laid out, in nats.
    pub(crate) fn kind_distance(a: Kind, b: Kind) -> f32 {
        use Kind::*;
        match (a.min(b), a.max(b)) {
            _ if a == b => 0.0,
            (Chapter, Conference) => 1.5,
            (Thesis, Report) => 2.5,
            (Book, Thesis | Report) | (Book | Web, Other) => 3.0,
            (Book, Chapter | Conference) => 3.5,
            _ => 4.5,
        }
    }
}

/// A field in a layout, with the text that follows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// The class of the field.
    pub class: ClassId,
    /// The text up to the next field.
    pub joint: String,
    /// Whether the value ended with a mark that may have swallowed the joint's first.
    pub merged: bool,
}

/// The order of the fields in one reference, and the text around them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    /// The text before the first field.
    pub opening: String,
    /// The fields.
    pub slots: Vec<Slot>,
}

impl Layout {
    /// The layout of `text`, whose `fields` are in order and do not overlap.
    pub fn of(text: &str, fields: &[Field]) -> Self {
        let starts = || fields.iter().map(|field| field.span.start).chain([text.len()]);
        let slot = |(field, next): (&Field, usize)| {
            let joint = &text[field.span.end..next];
            let stops = field.span.of(text).trim_end_matches(['”', '’']).ends_with(['.', '?', '!']);
            Slot {
                class: field.class,
                joint: joint.to_owned(),
                merged: stops && !joint.starts_with(['.', ',', ';', ':', ')', ']', '}']),
            }
        };
        let opening = text[..starts().next().unwrap_or(0)].to_owned();
        Self { opening, slots: fields.iter().zip(starts().skip(1)).map(slot).collect() }
    }

    /// The classes that it prints.
    pub fn classes(&self) -> ClassSet {
        self.slots.iter().map(|slot| slot.class).collect()
    }

    /// Each joint with the classes on its two sides; the ends are [`ClassId::EDGE`].
    pub fn joints(&self) -> impl Iterator<Item = (ClassId, &str, ClassId)> {
        let before = [(ClassId::EDGE, self.opening.as_str())].into_iter();
        let before = before.chain(self.slots.iter().map(|slot| (slot.class, slot.joint.as_str())));
        let after = self.slots.iter().map(|slot| slot.class).chain([ClassId::EDGE]);
        before.zip(after).map(|((before, joint), after)| (before, joint, after))
    }
}

/// What one example or sample shows of the target style.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lesson {
    /// What the reference was made of.
    pub signature: Signature,
    /// How it was written.
    pub layout: Layout,
    /// How its input was written; empty for a sample.
    pub input: Layout,
    /// How each class was edited.
    pub edits: Vec<(ClassId, Evidence)>,
}

impl Lesson {
    /// Whether it was seen without an input, and so cannot show a field being left out.
    pub fn is_sample(&self) -> bool {
        self.input.slots.is_empty()
    }
}
