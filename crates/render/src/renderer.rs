//! Fits the lessons and the known styles to each other, and plans a layout for each sort of reference.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bibreformat_record::{Ablation, Class, ClassId, ClassSet, Form, Kind, Part, Role};
use bibreformat_token::Emphasis;
use bibreformat_transform::{Certainty, Edit, Ruling};
use rustc_hash::FxHashMap;

use crate::clauses::{Case, Clauses};
use crate::compose::{Composer, Groups, Plan, Source, Voter};
use crate::edits::{self, Edits};
use crate::exemplar::{Exemplar, Shown};
use crate::layout::FullJoints;
use crate::styles::{NearStyle, nearest};
use crate::weights::when;
use crate::{Catalog, InducedRule, Layout, Lesson, Signature, Weights};

/// The caches are emptied at this size.
const MOST_ENTRIES: usize = 4096;

/// A known style that fits worse says nothing of fine points, such as the marks that values swallow.
const LEAST_FIT: f32 = 0.3;

/// What a renderer needs to know beside its lessons.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The parts of the method to do without.
    pub ablation: Ablation,
    /// How much each vote counts.
    pub weights: Weights,
    /// Whether the style has curly quotation marks and apostrophes, unless a lesson shows otherwise.
    pub typeset: bool,
    /// The words of joints and of "et al." that the style emphasises.
    pub emphasised: Vec<(String, Emphasis)>,
}

/// Writes fields in the style that some lessons show.
#[derive(Clone, Debug)]
pub struct Renderer {
    id: u64,
    pub(crate) classes: Vec<Class>,
    groups: Groups,
    pub(crate) settings: Settings,
    pub(crate) catalog: Option<Arc<Catalog>>,
    pub(crate) near: Vec<NearStyle>,
    pub(crate) edits: Edits,
    shown: Vec<Shown>,
    clauses: Clauses,
    /// The classes that make no difference to a layout, as no example prints them.
    ignored: ClassSet,
    /// The lists of people whose length makes no difference to a layout.
    uncounted: ClassSet,
    /// The share of the examples' joints that are their inputs' own.
    kept: f32,
    /// Whether a question mark takes the place of a comma, as it does of a full stop.
    pub(crate) swallows_commas: bool,
}

pub(crate) type Journals = FxHashMap<Box<str>, (Box<str>, Certainty)>;

/// What was worked out for earlier references. Use one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    renderer: u64,
    /// By the signature, and a hash of how the input was written.
    pub(crate) plans: FxHashMap<(Signature, u64), Arc<Plan>>,
    /// The same plans by all that they depend on, in which several inputs agree.
    composed: FxHashMap<(Signature, Layout), Arc<Plan>>,
    pub(crate) rulings: FxHashMap<(edits::Key, usize), Arc<Ruling>>,
    /// How each journal's name was edited. They recur, and recasing or shortening one takes long.
    pub(crate) journals: FxHashMap<(edits::Key, Option<char>), Journals>,
    pub(crate) journal_count: usize,
    pub(crate) buffer: String,
}

impl Renderer {
    /// Learns from `lessons`. The styles in `catalog` fill in what they do not show.
    pub fn new(classes: &[Class], catalog: Option<Arc<Catalog>>, lessons: &[Lesson]) -> Self {
        Self::with_settings(classes, catalog, lessons, Settings::default())
    }

    /// As [`new`](Self::new), with other settings than the default.
    pub fn with_settings(
        classes: &[Class],
        catalog: Option<Arc<Catalog>>,
        lessons: &[Lesson],
        settings: Settings,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let near = |catalog: &Catalog| {
            nearest(catalog, lessons, &settings.weights)
                .into_iter()
                .map(|rank| NearStyle::new(rank, catalog))
                .collect()
        };
        let near: Vec<NearStyle> = catalog.as_deref().map_or(Vec::new(), near);
        let known = catalog
            .as_deref()
            .zip(near.first().filter(|style| style.rank.fit > LEAST_FIT))
            .map_or(Vec::new(), |(catalog, style)| style.layouts(catalog));
        let (full, mut alike) = (
            FullJoints::new(lessons.iter().map(|lesson| &lesson.layout))
                .before(FullJoints::new(&known)),
            BTreeMap::new(),
        );
        let mut swallows_commas = false;
        for lesson in lessons {
            let layout = full.restored(&lesson.layout, classes);
            swallows_commas |= lesson
                .layout
                .slots
                .iter()
                .zip(&layout.slots)
                .any(|(seen, whole)| seen.merged && whole.joint.starts_with(','));
            let key =
                (lesson.signature, layout, FullJoints::default().restored(&lesson.input, classes));
            *alike.entry(key).or_insert(0.0) += 1.0;
        }
        let kept = |layout: &Layout, input: &Layout| {
            layout.joints().filter(|place| input.joints().any(|own| own == *place)).count() as f32
                / (layout.slots.len() + 1) as f32
        };
        let kept = alike
            .iter()
            .map(|((_, layout, input), count)| count * kept(layout, input))
            .sum::<f32>()
            / lessons.len().max(1) as f32;
        let shown = |((signature, layout, input), count)| Shown {
            exemplar: Exemplar::new(signature, &layout, &input, classes),
            count,
            input,
        };
        let shown: Vec<_> = alike.into_iter().map(shown).collect();
        let union = |of: fn(&Exemplar) -> ClassSet| {
            shown.iter().map(|shown| of(&shown.exemplar)).fold(ClassSet::default(), ClassSet::union)
        };
        let clauses = Clauses::new(&shown);
        // Only the authors go without a label in every known style.
        let uncounted = ClassId::all().zip(classes).filter(|&(id, class)| {
            let is_labelled = |shown: &Shown| {
                shown.exemplar.places().any(|(before, joint, after)| {
                    (before == id || after == id) && joint.whole.contains(char::is_alphabetic)
                })
            };
            class.role == Some(Role::Author)
                && !clauses.are_open_beside(id)
                && !shown.iter().any(is_labelled)
        });
        Self {
            uncounted: uncounted.map(|(id, _)| id).collect(),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            classes: classes.to_vec(),
            groups: Groups::new(classes),
            ignored: union(|exemplar| exemplar.signature.present)
                .without(union(|exemplar| exemplar.printed)),
            clauses,
            edits: Edits::new(lessons),
            settings,
            catalog,
            near,
            shown,
            kept,
            swallows_commas,
        }
    }

    pub(crate) fn has_rules(&self) -> bool {
        self.settings.ablation.keeps(Part::Rules)
    }

    /// The known style that is most like the target, and how well it fits, from 0 to 1.
    pub fn nearest_style(&self) -> Option<(&str, f32)> {
        let rank = self.near.first()?.rank;
        Some((&self.catalog.as_ref()?.styles[rank.style].name, rank.fit))
    }

    /// The induced rules.
    pub fn rules(&self) -> Vec<InducedRule> {
        let mut lists: Vec<_> =
            self.edits.shown().map(|(class, is_later, _)| (class, is_later)).collect();
        lists.dedup();
        let lists = lists.into_iter().flat_map(|(class, is_later)| {
            self.edits.list_rules(class, is_later).rules(&self.classes[class.index()])
        });
        self.clauses
            .rules(&self.classes)
            .into_iter()
            .chain(lists)
            .filter(|_| self.has_rules())
            .collect()
    }

    /// The edit of each class in each kind of work that a lesson shows.
    pub fn edits(&self) -> impl Iterator<Item = (ClassId, Kind, &Edit)> {
        self.edits
            .shown()
            .filter(|(_, is_later, _)| !is_later)
            .map(|key @ (class, _, kind)| (class, kind, self.edit(key)))
    }

    /// Empties `scratch` if it is full, or was used with another renderer.
    pub(crate) fn prepare(&self, scratch: &mut Scratch) {
        if scratch.journal_count >= MOST_ENTRIES {
            (scratch.journals, scratch.journal_count) = Default::default();
        }
        if scratch.renderer != self.id
            || scratch.plans.len() + scratch.rulings.len() >= MOST_ENTRIES
        {
            *scratch = Scratch { renderer: self.id, ..Scratch::default() };
        }
    }

    /// The plan for a reference with this signature, whose input was written so.
    pub(crate) fn plan(
        &self,
        mut signature: Signature,
        input: &Layout,
        scratch: &mut Scratch,
    ) -> Arc<Plan> {
        signature.plural = signature.plural.union(self.uncounted.shared(signature.present));
        let key = (signature, FullJoints::default().restored(input, &self.classes));
        let compose = |(signature, input): &(_, Layout)| Arc::new(self.compose(*signature, input));
        Arc::clone(scratch.composed.entry(key).or_insert_with_key(compose))
    }

    fn compose(&self, signature: Signature, input: &Layout) -> Plan {
        let (weights, catalog) = (&self.settings.weights, self.catalog.as_deref());
        let own = Exemplar::new(signature, input, input, &self.classes);
        let is_new_kind =
            self.shown.iter().all(|shown| shown.exemplar.signature.kind != signature.kind);
        let examples = self.shown.iter().map(|shown| {
            let own = shown.exemplar.signature;
            let is_list = |class: ClassId| self.classes[class.index()].form == Form::People;
            // The slots go first, as the opening is mostly empty and so slow to compare (see `Literal`).
            let is_twin = !input.slots.is_empty()
                && shown.input.slots == input.slots
                && shown.input.opening == input.opening
                && (is_new_kind || own.kind == signature.kind)
                && own.plural.differing(signature.plural).iter().all(is_list);
            self.voter(
                &shown.exemplar,
                Source::Example(&shown.input),
                weights.repeats * shown.count.ln() + when(is_twin, weights.same_input),
                signature,
            )
        });
        let mut voters: Vec<_> = examples.collect();
        if let Some(catalog) = catalog {
            NearStyle::each(
                &self.near,
                (catalog, &self.shown, &self.classes),
                signature,
                |rank, amendments, exemplars| {
                    let (source, weight) = (
                        Source::Style(rank.fit.ln(), amendments),
                        weights.style + rank.share.ln() + weights.style_fit * rank.fit.ln(),
                    );
                    voters.extend(
                        exemplars
                            .into_iter()
                            .map(|exemplar| self.voter(exemplar, source, weight, signature)),
                    );
                },
            );
        }
        if !input.slots.is_empty() {
            voters.push(self.voter(
                &own,
                Source::Input,
                weights.input + weights.input_kept * self.kept,
                signature,
            ));
        }
        let composer = Composer {
            target: Case { signature, input },
            clauses: Some(&self.clauses).filter(|_| self.has_rules()),
            classes: &self.classes,
            groups: &self.groups,
            unnumbered: self.unnumbered(signature),
            plurals: catalog.map_or(&[], |catalog| &catalog.plurals),
            voters,
            weights,
        };
        composer.plan()
    }

    /// Few styles have a plural for a double issue or volume, so it takes an example, or a style that fits, to show one.
    fn unnumbered(&self, target: Signature) -> ClassSet {
        let is_known = self.near.iter().any(|style| style.rank.fit > LEAST_FIT);
        let is_unshown = |&class: &ClassId| {
            self.classes[class.index()].form == Form::Count
                && self.shown.iter().all(|shown| !shown.exemplar.signature.plural.contains(class))
        };
        target.plural.iter().filter(|_| !is_known).filter(is_unshown).collect()
    }

    fn voter<'e>(
        &self,
        exemplar: &'e Exemplar,
        source: Source<'e>,
        weight: f32,
        target: Signature,
    ) -> Voter<'e> {
        let (weights, own) = (&self.settings.weights, exemplar.signature);
        let kind_distance = Catalog::kind_distance(self.catalog.as_deref(), own.kind, target.kind);
        let fields = own.present.differing(target.present).without(self.ignored).len() as f32;
        let is_same =
            matches!(source, Source::Example(_)) && own.kind == target.kind && fields == 0.0;
        let weight = weight - weights.kind * kind_distance + when(is_same, weights.same_fields);
        Voter {
            exemplar,
            source,
            kind_distance,
            on_fields: weight - weights.field_on_fields * fields,
            on_joints: weight - weights.field_on_joints * fields,
        }
    }
}
