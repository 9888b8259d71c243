//! The edit of each class in each kind of work, from the lessons and the known styles.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bibreformat_record::{ClassId, Form, Kind};
use bibreformat_transform::{Edit, Evidence, Facet};

use crate::clauses::ListRules;
use crate::exemplar::occurrences;
use crate::{Catalog, Lesson, Renderer};

/// A class, whether this is a later field of it in its reference, and the kind of work.
pub(crate) type Key = (ClassId, bool, Kind);

#[derive(Clone, Debug)]
pub(crate) struct Edits {
    shown: BTreeMap<Key, Evidence>,
    /// Learned when first needed, as most pairs of a kind and a class never occur.
    learned: Vec<OnceLock<Box<Edit>>>,
    lists: Vec<OnceLock<Box<ListRules>>>,
    shows_emphasis: bool,
}

/// Whether a style may choose `facet` anew for each kind of work, as it does the case of titles.
fn varies_by_kind(facet: Facet, form: Form, is_first_list: bool) -> bool {
    match form {
        // Editors stand first in a book and later in a chapter.
        Form::People => {
            !is_first_list
                && [
                    Facet::FirstName,
                    Facet::PairJoint,
                    Facet::Given,
                    Facet::Capitals,
                    Facet::CutFrom,
                ]
                .iter()
                .any(|own| own.family() == facet.family())
        }
        _ => matches!(facet, Facet::Case | Facet::Emphasis | Facet::Shorten | Facet::Periods),
    }
}

impl Edits {
    pub(crate) fn new(lessons: &[Lesson]) -> Self {
        let mut shown: BTreeMap<_, Evidence> = BTreeMap::new();
        for lesson in lessons {
            for ((_, evidence), field) in lesson
                .edits
                .iter()
                .zip(&occurrences(lesson.edits.iter().map(|(class, _)| *class))[1..])
            {
                shown
                    .entry((field.class, field.nth > 0, lesson.signature.kind))
                    .or_default()
                    .merge(evidence);
            }
        }
        Self {
            shows_emphasis: shown.values().any(|evidence| evidence.speaks_of(Facet::Emphasis)),
            learned: vec![OnceLock::new(); 2 * ClassId::COUNT * Kind::ALL.len()],
            lists: vec![OnceLock::new(); 2 * ClassId::COUNT],
            shown,
        }
    }

    /// The classes and kinds of which the lessons show something.
    pub(crate) fn shown(&self) -> impl Iterator<Item = Key> {
        self.shown.keys().copied()
    }

    /// The rules for the lists of names in `class`.
    pub(crate) fn list_rules(&self, class: ClassId, is_later: bool) -> &ListRules {
        self.lists[2 * class.index() + usize::from(is_later)].get_or_init(|| {
            let own = self
                .shown
                .iter()
                .filter(|((other, later, _), _)| (*other, *later) == (class, is_later));
            Box::new(ListRules::new(
                own.flat_map(|(&(.., kind), evidence)| {
                    evidence.lists().iter().map(move |list| (kind, list))
                })
                .collect(),
            ))
        })
    }
}

impl Renderer {
    #[inline]
    pub(crate) fn edit(&self, key @ (class, is_later, kind): Key) -> &Edit {
        let index = (2 * class.index() + usize::from(is_later)) * Kind::ALL.len() + kind as usize;
        self.edits.learned[index].get_or_init(|| Box::new(self.learn_edit(key)))
    }

    fn learn_edit(&self, (class, is_later, kind): Key) -> Edit {
        let (weights, catalog, form) =
            (&self.settings.weights, self.catalog.as_deref(), self.classes[class.index()].form);
        let is_first_list =
            self.classes[..class.index()].iter().all(|class| class.form != Form::People);
        let varies = |facet| varies_by_kind(facet, form, is_first_list);
        let (mut own, mut priors) = (Evidence::default(), Vec::new());
        for (&(other, later, other_kind), evidence) in &self.edits.shown {
            let near =
                (-weights.kind / 2.0 * Catalog::kind_distance(catalog, kind, other_kind)).exp();
            let is_list = form == Form::People && self.classes[other.index()].form == form;
            match ((other, later) == (class, is_later), other_kind == kind) {
                (true, true) => own.merge(evidence),
                (true, false) => {
                    own.merge(&evidence.only(|facet| !varies(facet)));
                    priors.push((
                        weights.edit_other_kind.exp() * near,
                        evidence.only(varies).summary(),
                    ));
                }
                _ if other == class => {
                    priors.push((weights.edit_style.exp() * near, evidence.summary()))
                }
                _ if is_list => priors.push((
                    weights.edit_other_class.exp() * near,
                    evidence.only(|facet| facet != Facet::Emphasis).summary(),
                )),
                _ => {
                    let shared = evidence.only(|facet| {
                        matches!(
                            facet,
                            Facet::Dash
                                | Facet::Curl
                                | Facet::Escape
                                | Facet::Month
                                | Facet::DateLayout
                        )
                    });
                    priors.extend(
                        (shared != Evidence::default())
                            .then(|| (weights.edit_other_class.exp() * near, shared.summary())),
                    );
                }
            }
        }
        // Examples in plain text say nothing of italics, so each field keeps those that it has.
        let known = catalog.into_iter().flat_map(|catalog| self.known_edits(catalog, class, kind));
        priors.extend(known.map(|(weight, edit)| {
            (weight, edit.only(|facet| self.edits.shows_emphasis || facet != Facet::Emphasis))
        }));
        Edit::learn(
            &own,
            &priors.iter().map(|(weight, evidence)| (*weight, evidence)).collect::<Vec<_>>(),
        )
    }

    /// The edits of the nearest styles, and the commonest of all styles, with their weights.
    fn known_edits<'c>(
        &self,
        catalog: &'c Catalog,
        class: ClassId,
        kind: Kind,
    ) -> Vec<(f32, &'c Evidence)> {
        let weights = &self.settings.weights;
        let is_list = |class: ClassId| self.classes[class.index()].form == Form::People;
        let others: Vec<_> = (self.edits.shown.iter())
            .filter(|((other, later, _), _)| {
                *other != class && !later && is_list(class) && is_list(*other)
            })
            .map(|(&(other, _, kind), shown)| (other, kind, shown.summary()))
            .collect();
        let near = self.near.iter().filter_map(|near| {
            let style = &catalog.styles[near.rank.style];
            // A style that is wrong about the authors' joints and initials is wrong about the editors'.
            let conflicts = others.iter().filter_map(|(other, kind, shown)| {
                Some(shown.conflicts(&catalog.edits[style.edit(*kind, *other)?]).count())
            });
            let weight = near.rank.share
                * (weights.edit_style
                    + weights.edit_fit * near.rank.fit.ln()
                    + weights.kin * conflicts.max().unwrap_or(0) as f32)
                    .exp();
            Some((weight, &catalog.edits[style.edit(kind, class)?]))
        });
        near.chain(
            catalog
                .popular_edits(kind, class)
                .map(|(edit, share)| (share * weights.edit_popular.exp(), edit)),
        )
        .collect()
    }
}
