//! Fits the lessons and the known styles to each other, and plans a layout for each signature.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bibreformat_record::{Ablation, Class, ClassId, ClassSet, Form, Kind, Part};
use bibreformat_token::Emphasis;
use bibreformat_transform::Edit;
use rustc_hash::FxHashMap;

use crate::amend::amend;
use crate::clauses::{Case, Clauses};
use crate::edits::Edits;
use crate::merged::Unmerged;
use crate::nearest::{Near, nearest};
use crate::plan::{Panel, Plan};
use crate::witness::{Say, Source, Witness, always_dropped, labelled_by_kind};
use crate::{Catalog, Layout, Lesson, Signature};

/// The say of a known style that explains every lesson, where one example has 1.
const STYLE_WEIGHT: f32 = 0.3;
/// A style that fits at least so well is taken for the target itself.
const CLOSE_FIT: f32 = 0.3;
/// The say of the input's own layout.
const INPUT_WEIGHT: f32 = 1e-12;
/// A witness with a smaller share of the greatest say is not asked, unless it is a lesson.
const LEAST_SAY: f32 = 1e-9;
/// The cache of plans is emptied at this size.
const MOST_PLANS: usize = 4096;

/// Writes fields in the style that some lessons show.
#[derive(Clone, Debug)]
pub struct Renderer {
    id: u64,
    classes: Vec<Class>,
    forms: Vec<Form>,
    catalog: Option<Arc<Catalog>>,
    near: Vec<Near>,
    witnesses: Vec<Witness>,
    /// The classes that some witness has seen, printed or not.
    seen: ClassSet,
    /// The classes that make no difference to a layout, as they are never printed.
    ignored: ClassSet,
    labelled_by_kind: ClassSet,
    pub(crate) clauses: Clauses,
    edits: Edits,
    /// Whether the style has curly quotation marks or real dashes.
    pub(crate) typeset: bool,
    /// Whether values are copied, whatever the edits say.
    pub(crate) copies: bool,
    /// The words of joints and of "et al." that the style emphasises.
    pub(crate) emphasised: Vec<(String, Emphasis)>,
}

/// The plans made so far. Use one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    renderer: u64,
    plans: FxHashMap<(Signature, u64), Arc<Plan>>,
    pub(crate) buffer: String,
}

impl Renderer {
    /// Learns from `lessons`. The styles in `catalog` fill in what they do not show.
    pub fn new(classes: &[Class], catalog: Option<Arc<Catalog>>, lessons: &[Lesson]) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let forms: Vec<_> = classes.iter().map(|class| class.form).collect();
        let near = catalog.as_deref().map_or(Vec::new(), |catalog| nearest(catalog, lessons));
        let layouts = |near: &Near| {
            catalog.as_deref().map_or(Vec::new(), |catalog| catalog.layouts(near.style).collect())
        };
        let styles: Vec<Vec<(Signature, Layout)>> = near.iter().map(layouts).collect();

        let mut unmerged = Unmerged::default();
        lessons.iter().for_each(|lesson| unmerged.add(&lesson.layout, 1.0));
        styles.iter().take(1).flatten().for_each(|(_, layout)| unmerged.add(layout, 1e-3));
        let witness = |lesson: &Lesson| {
            let mut layout = lesson.layout.clone();
            unmerged.restore(&mut layout, &forms);
            Witness::new(lesson.signature, &layout, &forms, 1.0, Source::Lesson)
        };
        let shown: Vec<_> = lessons.iter().map(witness).collect();
        let cases = lessons.iter().zip(&shown).map(|(lesson, witness)| Case {
            witness,
            cues: lesson.input.joints().map(|(_, text, after)| (text, after)).collect(),
        });
        let clauses = Clauses::induce(&cases.collect::<Vec<_>>(), classes);
        let mut witnesses = distinct(shown);
        let ignored = always_dropped(&witnesses)
            .union(catalog.as_ref().map_or_else(ClassSet::default, |catalog| catalog.unprinted));
        let labelled_by_kind = labelled_by_kind(&witnesses);
        let known: Vec<_> = near
            .iter()
            .zip(&styles)
            .flat_map(|(near, layouts)| style_witnesses(near, layouts, &witnesses, &forms))
            .collect();
        witnesses.extend(known);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            classes: classes.to_vec(),
            seen: witnesses
                .iter()
                .fold(ignored, |seen, witness| seen.union(witness.signature.present)),
            edits: Edits::new(lessons),
            typeset: false,
            copies: false,
            emphasised: Vec::new(),
            forms,
            catalog,
            near,
            witnesses,
            ignored,
            labelled_by_kind,
            clauses,
        }
    }

    /// Says that the style sets curly quotation marks and apostrophes, unless a lesson shows otherwise.
    #[must_use]
    pub fn typeset(self, typeset: bool) -> Self {
        Self { typeset, ..self }
    }

    /// Does without the rules or the edits, as `ablation` says.
    #[must_use]
    pub fn ablated(self, ablation: Ablation) -> Self {
        let clauses = if ablation.keeps(Part::Rules) { self.clauses } else { Clauses::default() };
        Self { clauses, copies: !ablation.keeps(Part::Edits), ..self }
    }

    /// Says how the style sets some of its own words, such as "et al." in italics.
    #[must_use]
    pub fn emphasising(self, words: Vec<(String, Emphasis)>) -> Self {
        Self { emphasised: words, ..self }
    }

    /// The known style that is most like the target, and how well it fits, from 0 to 1.
    pub fn nearest_style(&self) -> Option<(&str, f32)> {
        let near = self.near.first()?;
        Some((&self.catalog.as_ref()?.styles[near.style].name, near.fit))
    }

    /// Whether some lesson or known style says what to do with `class`.
    pub fn has_seen(&self, class: ClassId) -> bool {
        self.seen.contains(class)
    }

    /// The induced rules, as sentences.
    pub fn rules(&self) -> Vec<String> {
        self.clauses.describe(&self.classes)
    }

    /// The edit of each class in each kind of work that a lesson shows.
    pub fn edits(&self) -> impl Iterator<Item = (ClassId, Kind, &Edit)> {
        self.edits.shown().map(|(class, kind)| (class, kind, self.edit(class, kind)))
    }

    pub(crate) fn edit(&self, class: ClassId, kind: Kind) -> &Edit {
        self.edits.get(
            class,
            kind,
            &self.forms,
            self.catalog.as_deref().map(|catalog| (catalog, &self.near[..])),
        )
    }

    /// The plan for a signature and set of cues. `input` is asked for only if some class is new to every witness.
    pub(crate) fn plan(
        &self,
        target: Signature,
        cues: u64,
        input: impl FnOnce() -> Layout,
        scratch: &mut Scratch,
    ) -> Arc<Plan> {
        if !target.present.without(self.seen).is_empty() {
            let input = Witness::new(target, &input(), &self.forms, INPUT_WEIGHT, Source::Input);
            return Arc::new(self.compose(target, cues, Some(&input)));
        }
        if scratch.renderer != self.id || scratch.plans.len() >= MOST_PLANS {
            scratch.renderer = self.id;
            scratch.plans.clear();
        }
        scratch
            .plans
            .entry((target, cues))
            .or_insert_with(|| Arc::new(self.compose(target, cues, None)))
            .clone()
    }

    fn compose(&self, target: Signature, cues: u64, input: Option<&Witness>) -> Plan {
        let says = self
            .witnesses
            .iter()
            .chain(input)
            .map(|witness| Say::new(witness, target, self.ignored));
        let says = says
            .filter(|say| {
                say.on_joints > LEAST_SAY || !matches!(say.witness.source, Source::Style { .. })
            })
            .collect();
        let panel = Panel {
            target,
            says,
            answers: self.clauses.answers(target, cues, &self.classes),
            forms: &self.forms,
            labelled_by_kind: self.labelled_by_kind,
        };
        panel
            .plan(self.catalog.as_ref().map_or_else(ClassSet::default, |catalog| catalog.unprinted))
    }
}

/// Each distinct lesson once. Repeats add weight, but slowly, so that the commonest layout does not drown the nearest.
fn distinct(lessons: Vec<Witness>) -> Vec<Witness> {
    let mut counted = BTreeMap::new();
    for lesson in lessons {
        let joints: Vec<_> = lesson
            .joints
            .iter()
            .map(|(class, joint, _)| (*class, joint.text().to_owned()))
            .collect();
        counted.entry((lesson.signature, joints)).or_insert((lesson, 0.0_f32)).1 += 1.0;
    }
    counted
        .into_values()
        .map(|(lesson, count)| Witness { weight: count.powf(0.7), ..lesson })
        .collect()
}

fn style_witnesses(
    near: &Near,
    layouts: &[(Signature, Layout)],
    lessons: &[Witness],
    forms: &[Form],
) -> Vec<Witness> {
    let weight = STYLE_WEIGHT * near.share * near.fit;
    let witness = |(signature, layout): &(Signature, Layout)| {
        Witness::new(*signature, layout, forms, weight, Source::Style { fit: near.fit })
    };
    let mut witnesses: Vec<_> = layouts.iter().map(witness).collect();
    // Only the very style should pass on what it writes around a missing field.
    let is_blemished =
        |joint: &str| [",.", ". .", ". ,"].iter().any(|blemish| joint.contains(blemish));
    witnesses.retain(|probe| {
        near.fit >= CLOSE_FIT
            || !probe.joints.iter().any(|(_, joint, _)| is_blemished(joint.text()))
    });
    amend(&mut witnesses, lessons, forms, near.fit >= CLOSE_FIT);
    witnesses
}
