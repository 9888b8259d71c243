//! How one reference was laid out, and what it was made of.

use bibreformat_record::{Class, ClassId, ClassSet, Field, Form, Kind};
use bibreformat_token::Text;
use bibreformat_transform::marks::{Mark, ends_with_stop, is_quote};
use bibreformat_transform::{Evidence, Placed};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Reference;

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
    /// How unlike two signatures of one kind are. A plural counts for less than a field.
    pub(crate) fn distance(self, other: Signature) -> usize {
        4 * self.present.differing(other.present).len() + self.plural.differing(other.plural).len()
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
            Slot {
                class: field.class,
                joint: joint.to_owned(),
                merged: ends_with_stop(field.span.of(text))
                    && !joint.starts_with(|c| {
                        matches!(Mark::of(c), Mark::Stop | Mark::Pause | Mark::Close)
                    }),
            }
        };
        let opening = text[..starts().next().unwrap_or(0)].to_owned();
        Self { opening, slots: fields.iter().zip(starts().skip(1)).map(slot).collect() }
    }

    /// The classes that it prints.
    pub fn classes(&self) -> ClassSet {
        self.slots.iter().map(|slot| slot.class).collect()
    }

    /// How many slots `class` has.
    pub(crate) fn count(&self, class: ClassId) -> usize {
        self.slots.iter().filter(|slot| slot.class == class).count()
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
    /// How its input was written, with one slot for each distinct value; empty for a sample.
    pub input: Layout,
    /// How each field was edited, in the order of the layout.
    pub edits: Vec<(ClassId, Evidence)>,
}

impl Lesson {
    /// Whether it was seen without an input, and so cannot show a field being left out.
    pub fn is_sample(&self) -> bool {
        self.input.slots.is_empty()
    }
}

/// How often each joint was seen in full after each class. After "Smith, J." a style's ". " shows as " ".
#[derive(Default)]
pub(crate) struct FullJoints(FxHashMap<(ClassId, String), Vec<ClassId>>, Option<Box<FullJoints>>);

impl FullJoints {
    pub(crate) fn new<'l>(layouts: impl IntoIterator<Item = &'l Layout>) -> Self {
        let mut seen = Self::default();
        for layout in layouts {
            for (slot, (.., after)) in
                layout.slots.iter().zip(layout.joints().skip(1)).filter(|(slot, _)| !slot.merged)
            {
                seen.0.entry((slot.class, slot.joint.clone())).or_default().push(after);
            }
        }
        seen
    }

    /// These joints, and those of `fallback` where these do not decide.
    pub(crate) fn before(self, fallback: FullJoints) -> Self {
        Self(self.0, Some(Box::new(fallback)))
    }

    /// How often `joint` was seen between two classes, and after the first.
    fn count(&self, before: ClassId, joint: &str, after: ClassId) -> (usize, usize) {
        if self.0.is_empty() {
            return (0, 0);
        }
        let followers = self.0.get(&(before, joint.to_owned())).map_or(&[][..], Vec::as_slice);
        (followers.iter().filter(|&&class| class == after).count(), followers.len())
    }

    /// `layout` with the marks that its values swallowed, as they were seen in full or else as is likeliest.
    pub(crate) fn restored(&self, layout: &Layout, classes: &[Class]) -> Layout {
        let restore = |(slot, (.., after)): (&Slot, (ClassId, &str, ClassId))| {
            let is_number = classes
                .get(after.index())
                .is_some_and(|class| matches!(class.form, Form::Count | Form::Range));
            let runs_on = slot.joint.trim_start().starts_with(|c| Mark::of(c) == Mark::Open)
                || slot.joint.trim().is_empty() && is_number;
            let marks =
                if slot.joint.starts_with(is_quote) { &["", ".", ","][..] } else { &["", "."] };
            let support = |mark: &&&str| {
                let joint = format!("{mark}{}", slot.joint);
                let counts = [Some(self), self.1.as_deref()]
                    .map(|seen| seen.map(|seen| seen.count(slot.class, &joint, after)));
                (counts, mark.len() == usize::from(!runs_on), **mark == ".")
            };
            let mark =
                slot.merged.then(|| marks.iter().max_by_key(support)).flatten().unwrap_or(&"");
            Slot { class: slot.class, joint: format!("{mark}{}", slot.joint), merged: false }
        };
        Layout {
            opening: layout.opening.clone(),
            slots: layout.slots.iter().zip(layout.joints().skip(1)).map(restore).collect(),
        }
    }
}

impl Lesson {
    /// The lesson of an `output` in which the `items` of a reference are `placed`. The `added` fields are
    /// text of the output that no item gives.
    pub fn new(
        reference: &Reference,
        output: &Text,
        placed: &[Placed],
        added: &[Field],
        shows_emphasis: bool,
    ) -> Self {
        let own = placed.iter().map(|placed| {
            (
                Field {
                    span: placed.found.span,
                    class: reference.items[placed.source].field.class,
                },
                placed.found.evidence.clone(),
            )
        });
        let mut fields: Vec<_> =
            own.chain(added.iter().map(|&field| (field, Evidence::default()))).collect();
        fields.sort_unstable();
        for (field, evidence) in fields.iter_mut().filter(|_| shows_emphasis) {
            evidence.add_emphasis(output.main_emphasis(field.span));
        }
        let layout = Layout::of(
            output.as_str(),
            &fields.iter().map(|(field, _)| *field).collect::<Vec<_>>(),
        );
        let signature = reference.signature();
        Self {
            signature: Signature {
                present: signature.present.union(layout.classes()),
                ..signature
            },
            input: reference.input(),
            edits: fields.into_iter().map(|(field, evidence)| (field.class, evidence)).collect(),
            layout,
        }
    }
}
