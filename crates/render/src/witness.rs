//! Layouts that have a say in how a new reference is written, and how much say each has.

use bibreformat_record::{ClassId, ClassSet, Form, Kind};

use crate::joint::Joint;
use crate::{Layout, Signature};

/// A layout with its joints split, and the signature that it was used for.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) signature: Signature,
    /// Each joint with the classes before and after it.
    pub(crate) joints: Vec<(ClassId, Joint, ClassId)>,
    pub(crate) printed: ClassSet,
    pub(crate) weight: f32,
    pub(crate) source: Source,
    /// The classes that it prints or drops against the lessons.
    pub(crate) disputed: ClassSet,
    /// The classes that it orders against them.
    pub(crate) reordered: ClassSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// An example or sample.
    Lesson,
    /// A known style, with how well it fits.
    Style { fit: f32 },
    /// The reference's own input, which has the last word on a class that nothing else has seen.
    Input,
}

impl Witness {
    pub(crate) fn new(
        signature: Signature,
        layout: &Layout,
        forms: &[Form],
        weight: f32,
        source: Source,
    ) -> Self {
        let form = |class: ClassId| forms.get(class.index()).copied();
        let split =
            |(before, text, after)| (before, Joint::new(text, form(before), form(after)), after);
        Self {
            signature,
            joints: layout.joints().map(split).collect(),
            printed: layout.classes(),
            weight,
            source,
            disputed: ClassSet::default(),
            reordered: ClassSet::default(),
        }
    }

    /// The classes that it prints, in order.
    pub(crate) fn order(&self) -> impl Iterator<Item = ClassId> {
        self.joints.iter().skip(1).map(|&(class, ..)| class)
    }
}

/// A witness with its say on one signature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Say<'w> {
    pub(crate) witness: &'w Witness,
    /// On which fields are printed and in what order, which depends on all the fields at hand.
    pub(crate) on_fields: f32,
    /// On joints, which depend mostly on their two neighbours.
    pub(crate) on_joints: f32,
}

/// An example with the very same fields outweighs whatever else there is.
const SAME_FIELDS: f32 = 20.0;
/// How much each field that only one of two signatures has parts them, in nats.
const PER_FIELD_ON_FIELDS: f32 = 2.0;
const PER_FIELD_ON_JOINTS: f32 = 0.6;

impl<'w> Say<'w> {
    /// `ignored` are the classes whose presence makes no difference.
    pub(crate) fn new(witness: &'w Witness, target: Signature, ignored: ClassSet) -> Self {
        let own = witness.signature;
        let kind = Signature::kind_distance(own.kind, target.kind);
        let differing = own.present.differing(target.present);
        let fields =
            differing.without(ignored).len() as f32 + 0.1 * differing.shared(ignored).len() as f32;
        let is_same = witness.source == Source::Lesson && kind == 0.0 && fields < 0.9;
        let weight = witness.weight * if is_same { SAME_FIELDS } else { 1.0 };
        Self {
            witness,
            on_fields: weight * (-kind - PER_FIELD_ON_FIELDS * fields).exp(),
            on_joints: weight * (-kind - PER_FIELD_ON_JOINTS * fields).exp(),
        }
    }
}

/// The classes that no lesson prints, though some had them.
pub(crate) fn always_dropped(lessons: &[Witness]) -> ClassSet {
    let union = |of: fn(&Witness) -> ClassSet| {
        lessons.iter().map(of).fold(ClassSet::default(), ClassSet::union)
    };
    union(|lesson| lesson.signature.present).without(union(|lesson| lesson.printed))
}

/// The classes that have words before them in lessons of one kind, and never in those of another.
pub(crate) fn labelled_by_kind(lessons: &[Witness]) -> ClassSet {
    let (mut labelled, mut printed) =
        ([ClassSet::default(); Kind::ALL.len()], [ClassSet::default(); Kind::ALL.len()]);
    for lesson in lessons {
        let kind = lesson.signature.kind as usize;
        let with_words = lesson
            .joints
            .iter()
            .filter(|(_, joint, _)| joint.prefix().contains(char::is_alphabetic));
        labelled[kind] = labelled[kind].union(with_words.map(|&(.., class)| class).collect());
        printed[kind] = printed[kind].union(lesson.printed);
    }
    let bare = printed.iter().zip(labelled).map(|(printed, labelled)| printed.without(labelled));
    bare.fold(ClassSet::default(), ClassSet::union)
        .shared(labelled.into_iter().fold(ClassSet::default(), ClassSet::union))
}
