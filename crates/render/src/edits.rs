//! The edit of each class in each kind of work, from the lessons and the nearest styles.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bibreformat_record::{ClassId, Form, Kind};
use bibreformat_transform::{Edit, Evidence, Facet};

use crate::nearest::Near;
use crate::{Catalog, Lesson};

/// The weight of what the lessons show of the same class in other kinds of work.
const OTHER_KIND: f32 = 0.25;
/// The weight of what they show of other classes.
const OTHER_CLASS: f32 = 0.12;

/// The further weight of the joints between other lists' names, which a style seldom varies.
const OTHER_JOINTS: f32 = 0.4;
/// The weight of the known styles together, if they fit perfectly.
const STYLE_WEIGHT: f32 = 6.0;
/// What is left of a style's weight for each facet that it gets wrong in another list of people.
const WRONG_ELSEWHERE: f32 = 0.05;

#[derive(Clone, Debug)]
pub(crate) struct Edits {
    shown: BTreeMap<(ClassId, Kind), Evidence>,
    /// Learned when first needed, as most pairs of a kind and a class never occur.
    learned: Vec<OnceLock<Edit>>,
    shows_emphasis: bool,
}

/// Whether a style may choose `facet` anew for each kind of work, as it does the case of titles.
fn varies_by_kind(facet: Facet) -> bool {
    matches!(
        facet,
        Facet::Case
            | Facet::Setting
            | Facet::Shorten
            | Facet::Periods
            | Facet::FirstOrder
            | Facet::Order
            | Facet::Joints
            | Facet::Given
    )
}

impl Edits {
    pub(crate) fn new(lessons: &[Lesson]) -> Self {
        let mut shown: BTreeMap<_, Evidence> = BTreeMap::new();
        for lesson in lessons {
            for (class, evidence) in &lesson.edits {
                shown.entry((*class, lesson.signature.kind)).or_default().merge(evidence);
            }
        }
        let shows_emphasis = shown.values().any(|evidence| evidence.speaks_of(Facet::Setting));
        Self {
            shown,
            learned: vec![OnceLock::new(); ClassId::COUNT * Kind::ALL.len()],
            shows_emphasis,
        }
    }

    #[inline]
    pub(crate) fn get(
        &self,
        class: ClassId,
        kind: Kind,
        forms: &[Form],
        styles: Option<(&Catalog, &[Near])>,
    ) -> &Edit {
        self.learned[class.index() * Kind::ALL.len() + kind as usize]
            .get_or_init(|| self.learn(class, kind, forms, styles))
    }

    fn learn(
        &self,
        class: ClassId,
        kind: Kind,
        forms: &[Form],
        styles: Option<(&Catalog, &[Near])>,
    ) -> Edit {
        let form = forms[class.index()];
        let (mut own, mut other_kinds, mut other_classes) =
            (Evidence::default(), Evidence::default(), Evidence::default());
        for (&(shown_class, shown_kind), evidence) in &self.shown {
            // Editors stand first in a book and later in a chapter, so only the first list of people is the same everywhere.
            let is_same_everywhere =
                form == Form::People && !forms[..class.index()].contains(&form);
            match (shown_class == class, shown_kind == kind || is_same_everywhere) {
                (true, true) => own.merge(evidence),
                (true, false) => {
                    own.merge(&evidence.only(|facet| !varies_by_kind(facet)));
                    other_kinds.merge(&evidence.only(varies_by_kind));
                }
                (false, _) if form == Form::People && forms[shown_class.index()] == form => {
                    other_classes.merge(&evidence.only(|facet| facet != Facet::Setting))
                }
                (false, _) => other_classes.merge(
                    &evidence
                        .only(|facet| matches!(facet, Facet::Dash | Facet::Curl | Facet::Escape)),
                ),
            }
        }
        let mut priors = vec![
            (OTHER_KIND, other_kinds.summary()),
            (OTHER_CLASS, other_classes.summary()),
            (OTHER_JOINTS, other_classes.only(|facet| facet == Facet::Joints).summary()),
        ];
        for (catalog, near) in styles
            .into_iter()
            .flat_map(|(catalog, near)| near.iter().map(move |near| (catalog, near)))
        {
            let style = &catalog.styles[near.style];
            let Some(known) = Catalog::edit(style, kind, class).map(|edit| &catalog.edits[edit])
            else {
                continue;
            };
            // A style that is wrong about the authors' joints and initials is wrong about the editors'.
            let others = self.shown.iter().filter(|((other, _), _)| {
                *other != class && form == Form::People && forms[other.index()] == form
            });
            let conflicts = others
                .filter_map(|(&(other, kind), shown)| {
                    Some(
                        shown
                            .summary()
                            .conflicts(&catalog.edits[Catalog::edit(style, kind, other)?]),
                    )
                })
                .max();
            let (weight, is_order) = (near.share * near.fit * STYLE_WEIGHT, |facet| {
                matches!(facet, Facet::FirstOrder | Facet::Order)
            });
            // Examples in plain text say nothing of italics, so each field keeps those that it has.
            let rest = known
                .only(|facet| !is_order(facet) && (self.shows_emphasis || facet != Facet::Setting));
            priors.extend([
                (weight, known.only(is_order)),
                (weight * WRONG_ELSEWHERE.powi(conflicts.unwrap_or(0) as i32), rest),
            ]);
        }
        Edit::learn(
            &own,
            &priors.iter().map(|(weight, evidence)| (*weight, evidence)).collect::<Vec<_>>(),
        )
    }

    /// The classes and kinds of which the lessons show something.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (ClassId, Kind)> {
        self.shown.keys().copied()
    }
}
