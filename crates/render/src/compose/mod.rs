//! The layout for one reference, put together from the votes of the exemplars that are like it.

mod balance;
mod joints;
mod order;
mod parts;
mod wraps;

use bibreformat_record::{Class, ClassId, ClassSet, Group};

use crate::clauses::{Case, Clauses};
use crate::exemplar::{Exemplar, Occurrence};
use crate::styles::Amendments;
use crate::{Doubts, Guess, Layout, Slot, Weights};

/// A composed layout, with what had to be guessed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) layout: Layout,
    pub(crate) printed: ClassSet,
    pub(crate) doubts: Doubts,
    /// Whether commas and full stops go inside closing quotation marks.
    pub(crate) tucks: bool,
    /// The place and text of the likeliest other joint, with its odds against the chosen one.
    pub(crate) runner_up: Option<(usize, String, f32)>,
}

/// Where an exemplar comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'e> {
    /// An example or sample, with how its input was written.
    Example(&'e Layout),
    /// A known style, with the logarithm of its fit.
    Style(f32, &'e Amendments),
    /// The reference's own input, which has the last word on what nothing else has seen.
    Input,
}

/// An exemplar with the logarithm of its weight for one reference.
#[derive(Clone, Copy)]
pub(crate) struct Voter<'e> {
    pub(crate) exemplar: &'e Exemplar,
    pub(crate) source: Source<'e>,
    /// On which fields are printed and in what order, which depends on all the fields at hand.
    pub(crate) on_fields: f32,
    /// On joints, which depend mostly on their two neighbours.
    pub(crate) on_joints: f32,
    /// How unlike its kind of work is, from 0 to 1.
    pub(crate) kind_distance: f32,
}

impl Voter<'_> {
    fn is_example(&self) -> bool {
        matches!(self.source, Source::Example(_))
    }
}

/// Which classes belong together.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    /// For each class, itself and the others of its group.
    kin: [ClassSet; ClassId::COUNT],
    container: ClassSet,
}

impl Groups {
    pub(crate) fn new(classes: &[Class]) -> Self {
        let group = |class: ClassId| classes.get(class.index())?.group();
        let members = |of| ClassId::all().filter(|&class| group(class) == Some(of)).collect();
        let mut kin = [ClassSet::default(); ClassId::COUNT];
        for class in ClassId::all() {
            kin[class.index()] = group(class).map_or(ClassSet::default(), members).with(class);
        }
        Self { kin, container: members(Group::Container) }
    }
}

/// All that has a say on one reference.
pub(crate) struct Composer<'e> {
    pub(crate) target: Case<'e>,
    pub(crate) voters: Vec<Voter<'e>>,
    pub(crate) clauses: Option<&'e Clauses>,
    pub(crate) classes: &'e [Class],
    pub(crate) groups: &'e Groups,
    pub(crate) plurals: &'e [(String, String)],
    pub(crate) weights: &'e Weights,
    /// The classes of numbers whose labels no voter shows in the plural, as a double issue would need.
    pub(crate) unnumbered: ClassSet,
}

impl Composer<'_> {
    fn class(&self, class: ClassId) -> Option<&Class> {
        self.classes.get(class.index())
    }

    /// Whether two classes are one, or belong to one group.
    #[inline]
    fn are_kin(&self, a: ClassId, b: ClassId) -> bool {
        self.groups.kin[a.index()].contains(b)
    }

    #[inline]
    fn is_of_container(&self, class: ClassId) -> bool {
        self.groups.container.contains(class)
    }

    pub(crate) fn plan(&self) -> Plan {
        let mut doubts = Doubts::default();
        let (fields, tucks) = (self.order(&mut doubts), self.tucks());
        let places = self.joints(&fields, tucks);
        let rivals = places.iter().enumerate().filter_map(|(place, (chosen, rival))| {
            let rival = rival.as_ref()?;
            Some((place, rival.text.to_string(), (rival.probability / chosen.probability).min(1.0)))
        });
        let runner_up = rivals.max_by(|a, b| a.2.total_cmp(&b.2));
        for (pair, (chosen, _)) in fields.windows(2).zip(&places) {
            doubts.add(
                Guess::Joint(self.target.signature.kind, pair[0].class, pair[1].class),
                chosen.probability,
            );
        }
        let mut joints = places.into_iter().map(|(chosen, _)| chosen.text.into());
        let opening = joints.next().unwrap_or_default();
        let slots = fields[1..].iter().zip(joints).map(|(&Occurrence { class, .. }, joint)| Slot {
            class,
            joint,
            merged: false,
        });
        let layout = Layout { opening, slots: slots.collect() };
        Plan { printed: layout.classes(), layout, doubts, tucks, runner_up }
    }

    fn tucks(&self) -> bool {
        let lean = |voter: &Voter| {
            let weight = if voter.is_example() {
                1.0
            } else {
                voter.on_joints.min(0.0).exp() / self.voters.len() as f32
            };
            voter.exemplar.tucks.map_or(0.0, |tucks| if tucks { weight } else { -weight })
        };
        self.voters.iter().map(lean).sum::<f32>() > 0.0
    }
}

/// The probability of an answer that has `share` of the votes' `total`, beside what no vote foresees.
fn certainty(share: f32, total: f32, unforeseen: f32) -> f32 {
    (share * total + unforeseen.exp() / 2.0) / (total + unforeseen.exp())
}
