//! Where the examples contradict a known style. A near miss of a famous style then keeps its own marks
//! in the kinds of work that no example shows.

use std::sync::OnceLock;

use bibreformat_record::{Class, ClassId, ClassSet, Kind};
use bibreformat_transform::Votes;
use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::rank::Rank;
use crate::exemplar::{Exemplar, Shown};
use crate::joint::{Literal, Part};
use crate::{Layout, Signature};

/// So many of a style's probes vote on one reference, and are compared with one example.
const VOTERS: usize = 4;
const COMPARED: usize = 3;

/// Something that a style writes, by what it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// A label or the opening of a wrap, of one class. Those of running text differ between whole works and parts.
    Label(Part, ClassId, bool),
    Wrap(ClassId, bool),
    /// A delimiter after one class, and one before a class.
    After(ClassId),
    Before(ClassId),
    /// A whole joint between two classes.
    Between(ClassId, ClassId),
}

impl Subject {
    fn family(classes: &[Class], class: ClassId, kind: Kind) -> bool {
        kind.is_part() && classes.get(class.index()).is_some_and(|class| class.form.is_prose())
    }

    pub(crate) fn label(part: Part, class: ClassId, kind: Kind, classes: &[Class]) -> Self {
        Self::Label(part, class, Self::family(classes, class, kind))
    }

    pub(crate) fn wrap(class: ClassId, kind: Kind, classes: &[Class]) -> Self {
        Self::Wrap(class, Self::family(classes, class, kind))
    }
}

/// For what a style writes, what the examples write in the same places.
#[derive(Clone, Debug, Default)]
pub(crate) struct Amendments {
    written: FxHashMap<Subject, Vec<(Literal, Votes<Literal>)>>,
    /// The classes that the style prints or drops against an example, and those that it orders against one.
    pub(crate) disputed: ClassSet,
    pub(crate) reordered: ClassSet,
}

impl Amendments {
    fn note(&mut self, subject: Subject, theirs: &Literal, ours: &Literal, weight: f32) {
        let texts = self.written.entry(subject).or_default();
        let index = texts.iter().position(|(text, _)| text == theirs).unwrap_or_else(|| {
            texts.push((theirs.clone(), Votes::default()));
            texts.len() - 1
        });
        texts[index].1.add(ours.clone(), weight);
    }

    /// What the examples write where the style writes `text`, and how often.
    pub(crate) fn instead(
        &self,
        subject: Subject,
        text: &Literal,
    ) -> impl Iterator<Item = (&Literal, f32)> + Clone + use<'_> {
        let votes = self
            .written
            .get(&subject)
            .and_then(|texts| texts.iter().find(|(theirs, _)| theirs == text));
        votes.into_iter().flat_map(|(_, votes)| votes.iter())
    }

    /// Compares one example with the style's probes that are like it, the nearest first.
    fn compare(
        &mut self,
        Shown { exemplar: ours, count, .. }: &Shown,
        probes: &[&Exemplar],
        classes: &[Class],
    ) {
        let kind = ours.signature.kind;
        for (place, (before, joint, after)) in ours.places().enumerate() {
            let theirs = |is_alike: &dyn Fn(ClassId, ClassId) -> bool| {
                probes.iter().find_map(|probe| {
                    let at = probe.places().position(|(a, _, b)| is_alike(a, b))?;
                    Some((*probe, at))
                })
            };
            let same = theirs(&|a, b| (a, b) == (before, after));
            if let Some((probe, at)) = same {
                self.note(
                    Subject::Between(before, after),
                    &probe.joints[at].whole,
                    &joint.whole,
                    *count,
                );
                for subject in [Subject::After(before), Subject::Before(after)] {
                    self.note(
                        subject,
                        probe.joints[at].part(Part::Delimiter),
                        joint.part(Part::Delimiter),
                        *count,
                    );
                }
            }
            if let Some((probe, at)) = same.or_else(|| theirs(&|a, _| a == before)) {
                self.note(
                    Subject::label(Part::Suffix, before, kind, classes),
                    probe.joints[at].part(Part::Suffix),
                    joint.part(Part::Suffix),
                    *count,
                );
            }
            if let Some((probe, at)) = same.or_else(|| theirs(&|_, b| b == after)) {
                self.note(
                    Subject::label(Part::Prefix, after, kind, classes),
                    probe.joints[at].part(Part::Prefix),
                    joint.part(Part::Prefix),
                    *count,
                );
                let [theirs, own] = [probe.opening_at(at), ours.opening_at(place)];
                self.note(Subject::wrap(after, kind, classes), theirs, own, *count);
            }
        }
        let alike = || probes.iter().filter(|probe| probe.signature.kind == kind);
        for class in ours.signature.present.iter() {
            let mut printings = alike().filter_map(|probe| probe.printing(class)).peekable();
            if printings.peek().is_some()
                && printings.all(|printing| Some(printing) != ours.printing(class))
            {
                self.disputed = self.disputed.with(class);
            }
        }
        if let Some(probe) = alike().next() {
            let shared = ours.printed.shared(probe.printed);
            let before = |exemplar: &Exemplar, class| {
                exemplar
                    .fields
                    .iter()
                    .map(|field| field.class)
                    .take_while(|&other| other != class)
                    .collect::<ClassSet>()
            };
            let moved = shared.iter().filter(|&class| {
                !before(ours, class).differing(before(probe, class)).shared(shared).is_empty()
            });
            self.reordered = self.reordered.union(moved.collect());
        }
    }
}

/// A known style that has a vote.
#[derive(Clone, Debug)]
pub(crate) struct NearStyle {
    pub(crate) rank: Rank,
    /// Each is worked out when first needed, as a list uses few.
    exemplars: Vec<OnceLock<Option<Box<Exemplar>>>>,
    amendments: OnceLock<Amendments>,
}

impl NearStyle {
    pub(crate) fn new(rank: Rank, catalog: &Catalog) -> Self {
        Self {
            rank,
            exemplars: vec![OnceLock::new(); catalog.styles[rank.style].layouts.len()],
            amendments: OnceLock::new(),
        }
    }

    /// Some of its layouts, which are enough to show each class with its usual joints.
    pub(crate) fn layouts(&self, catalog: &Catalog) -> Vec<Layout> {
        catalog.styles[self.rank.style]
            .layouts
            .iter()
            .step_by(2)
            .filter_map(|&layout| catalog.layout(layout))
            .collect()
    }

    fn exemplars(&self, probes: &[usize], catalog: &Catalog, classes: &[Class]) -> Vec<&Exemplar> {
        let style = &catalog.styles[self.rank.style];
        let read = |probe: usize| {
            let layout = catalog.layout(style.layouts[probe])?;
            Some(Box::new(Exemplar::new(
                catalog.probes[style.probes as usize][probe],
                &layout,
                &Layout::default(),
                classes,
            )))
        };
        probes
            .iter()
            .filter_map(|&probe| self.exemplars[probe].get_or_init(|| read(probe)).as_deref())
            .collect()
    }

    /// Calls `visit` with each of `styles`, what the examples say against it, and its probes that are like `target`.
    pub(crate) fn each<'s>(
        styles: &'s [NearStyle],
        (catalog, shown, classes): (&Catalog, &[Shown], &[Class]),
        target: Signature,
        mut visit: impl FnMut(Rank, &'s Amendments, Vec<&'s Exemplar>),
    ) {
        let mut known = FxHashMap::default();
        for style in styles {
            let set = catalog.styles[style.rank.style].probes;
            let mut like = |target, few| {
                known
                    .entry((set, target, few))
                    .or_insert_with(|| catalog.probes_like(set, target, few))
                    .clone()
            };
            let amendments = style.amendments.get_or_init(|| {
                let mut amendments = Amendments::default();
                for shown in shown {
                    amendments.compare(
                        shown,
                        &style.exemplars(
                            &like(shown.exemplar.signature, COMPARED),
                            catalog,
                            classes,
                        ),
                        classes,
                    );
                }
                amendments
            });
            visit(style.rank, amendments, style.exemplars(&like(target, VOTERS), catalog, classes));
        }
    }
}
