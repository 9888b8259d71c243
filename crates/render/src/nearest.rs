//! Weighs the known styles by how well they explain the lessons.

use std::collections::BTreeMap;

use bibreformat_record::{ClassId, ClassSet, Kind};
use bibreformat_transform::Evidence;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::catalog::Style;
use crate::{Catalog, Layout, Lesson, Signature};

/// So many styles have a say.
const MOST_STYLES: usize = 12;
/// How fast a style loses its say to better ones, for each point of misfit.
const RIVALRY: f32 = 3.0;
/// How much that slackens as even the best style fits badly.
const HUMILITY: f32 = 4.0;
/// The fit of a style that has nothing in common with the lessons.
const LEAST_FIT: f32 = 0.01;
/// How fast it loses trust with the share of facts that it gets wrong, however bad the others are.
const DISTRUST: f32 = 10.0;
/// The misfit of a joint that has the same build in a style, but other words or marks.
const LIKE_JOINT: f32 = 0.55;
/// The misfit of a joint that a style writes otherwise, and of one whose classes never meet in it.
const OTHER_JOINT: f32 = 1.0;
const NO_SUCH_JOINT: f32 = 0.8;
/// What no style explains may be a slip of the example, so it counts for less.
const UNEXPLAINED: f32 = 0.5;

/// A known style that is like the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near {
    pub(crate) style: usize,
    /// Its probability among the known styles.
    pub(crate) share: f32,
    /// 1 if it explains every lesson, and less the more it gets wrong.
    pub(crate) fit: f32,
}

/// One joint that the lessons show.
struct Shown {
    kind: Kind,
    /// The numbers of the catalog's joints that it may be.
    joints: SmallVec<[u32; 3]>,
    build: u32,
    weight: f32,
}

/// What the lessons show, each fact once.
struct Facts {
    joints: Vec<Shown>,
    /// For each pair of classes, its part of `joints`.
    by_pair: Vec<std::ops::Range<u16>>,
    /// The build of each of the catalog's joints.
    builds: Vec<u32>,
    dropped: Vec<(Kind, ClassId)>,
    edits: Vec<((Kind, ClassId), Evidence)>,
}

fn pair_index(before: ClassId, after: ClassId) -> usize {
    before.index() * ClassId::COUNT + after.index()
}

/// Which of words, quotation marks and brackets a joint has.
fn build_of(joint: &str) -> u32 {
    let bit = |c: char| match c {
        '(' | '[' => 1,
        ')' | ']' => 2,
        '“' | '”' | '‘' | '’' | '„' | '«' | '»' | '"' => 4,
        _ => u32::from(c.is_alphabetic()) * 8,
    };
    joint.chars().fold(0, |build, c| build | bit(c))
}

impl Catalog {
    /// The styles that are most like `lessons`, the likeliest first.
    pub fn resembling(&self, lessons: &[Lesson]) -> impl Iterator<Item = Resemblance> {
        let resemblance = |near: Near| Resemblance {
            share: near.share,
            fit: near.fit,
            layouts: self.layouts(near.style).collect(),
        };
        nearest(self, lessons).into_iter().map(resemblance)
    }
}

/// A known style that is like some lessons.
#[derive(Clone, Debug)]
pub struct Resemblance {
    /// Its probability among the known styles.
    pub share: f32,
    /// 1 if it explains every lesson, and less the more it gets wrong.
    pub fit: f32,
    /// Its layouts, each with the signature that it is for.
    pub layouts: Vec<(Signature, Layout)>,
}

pub(crate) fn nearest(catalog: &Catalog, lessons: &[Lesson]) -> Vec<Near> {
    let facts = Facts::new(catalog, lessons);
    let mut conflicts = FxHashMap::default();
    let misfits: Vec<_> =
        catalog.styles.iter().map(|style| facts.misfits(catalog, style, &mut conflicts)).collect();
    let least =
        |fact: usize| misfits.iter().map(|of_style| of_style[fact]).fold(f32::INFINITY, f32::min);
    let unexplained: f32 = (0..misfits.first().map_or(0, Vec::len)).map(least).sum();
    let totals: Vec<f32> = misfits
        .iter()
        .map(|of_style| of_style.iter().sum::<f32>() - unexplained * (1.0 - UNEXPLAINED))
        .collect();
    let best = totals.iter().copied().fold(f32::INFINITY, f32::min);
    let shown = facts.joints.iter().map(|shown| shown.weight).sum::<f32>().max(1.0);
    let weigh = |(style, misfit): (usize, &f32)| Near {
        style,
        share: catalog.styles[style].weight
            * (RIVALRY / (1.0 + HUMILITY * best / shown) * (best - misfit)).exp(),
        fit: (-DISTRUST * misfit / shown).exp().max(LEAST_FIT),
    };
    let mut near: Vec<_> = totals.iter().enumerate().map(weigh).collect();
    near.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.style.cmp(&b.style)));
    near.truncate(MOST_STYLES);
    let total: f32 = near.iter().map(|near| near.share).sum();
    near.iter_mut().for_each(|near| near.share /= total);
    near.retain(|near| near.share > 0.003);
    near
}

impl Facts {
    fn new(catalog: &Catalog, lessons: &[Lesson]) -> Self {
        let (mut counts, mut dropped, mut edits) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
        for Lesson { signature, layout, edits: shown, .. } in lessons {
            let merged = [false].into_iter().chain(layout.slots.iter().map(|slot| slot.merged));
            for ((before, joint, after), merged) in layout.joints().zip(merged) {
                *counts
                    .entry((pair_index(before, after), signature.kind, joint, merged))
                    .or_insert(0.0_f32) += 1.0;
            }
            dropped.extend(
                signature
                    .present
                    .without(layout.classes())
                    .without(catalog.unprinted)
                    .iter()
                    .map(|class| (signature.kind, class)),
            );
            for (class, evidence) in shown {
                edits
                    .entry((signature.kind, *class))
                    .or_insert_with(Evidence::default)
                    .merge(evidence);
            }
        }
        dropped.sort_unstable();
        dropped.dedup();
        let numbers: FxHashMap<&str, u32> =
            catalog.joints.iter().map(String::as_str).zip(0..).collect();
        let (mut joints, mut by_pair) = (Vec::new(), vec![0..0; ClassId::COUNT * ClassId::COUNT]);
        for ((pair, kind, joint, merged), count) in counts.into_iter().take(u16::MAX.into()) {
            let marks = ["", ".", ","].into_iter().take(if merged { 3 } else { 1 });
            let known =
                marks.filter_map(|mark| numbers.get(format!("{mark}{joint}").as_str()).copied());
            joints.push(Shown {
                kind,
                joints: known.collect(),
                build: build_of(joint),
                weight: count.powf(0.3).min(1.5),
            });
            let end = joints.len() as u16;
            by_pair[pair] =
                if by_pair[pair].is_empty() { end - 1 } else { by_pair[pair].start }..end;
        }
        let edits = edits.into_iter().map(|(key, evidence)| (key, evidence.summary())).collect();
        Self {
            joints,
            by_pair,
            builds: catalog.joints.iter().map(|joint| build_of(joint)).collect(),
            dropped,
            edits,
        }
    }

    /// How badly `style` fits each fact.
    fn misfits(
        &self,
        catalog: &Catalog,
        style: &Style,
        conflicts: &mut FxHashMap<(usize, usize), f32>,
    ) -> Vec<f32> {
        // For each joint: the least misfit of a match, and whether the style has a joint there at all.
        let mut joints = vec![(f32::INFINITY, false); self.joints.len()];
        let mut drops = [ClassSet::default(); Kind::ALL.len()];
        for &(signature, layout) in &style.layouts {
            let (signature, steps) =
                (catalog.signatures[signature as usize], catalog.steps(layout));
            let mut printed = ClassSet::default();
            for (index, &(before, joint)) in steps.iter().enumerate() {
                printed = printed.with(before);
                let after = steps.get(index + 1).map_or(ClassId::EDGE, |&(class, _)| class);
                for fact in self.by_pair[pair_index(before, after)].clone().map(usize::from) {
                    let shown = &self.joints[fact];
                    joints[fact].1 |= shown.kind == signature.kind;
                    let unlike = if shown.joints.contains(&joint) {
                        0.0
                    } else if shown.build == self.builds[joint as usize] {
                        LIKE_JOINT
                    } else {
                        continue;
                    };
                    joints[fact].0 = joints[fact]
                        .0
                        .min(unlike + 0.15 * Signature::kind_distance(shown.kind, signature.kind));
                }
            }
            drops[signature.kind as usize] =
                drops[signature.kind as usize].union(signature.present.without(printed));
        }
        let joints = joints.into_iter().zip(&self.joints).map(|((matched, exists), shown)| {
            shown.weight * matched.min(if exists { OTHER_JOINT } else { NO_SUCH_JOINT })
        });
        let dropped = self
            .dropped
            .iter()
            .map(|&(kind, class)| f32::from(!drops[kind as usize].contains(class)));
        let edits = self.edits.iter().enumerate().map(|(fact, ((kind, class), shown))| {
            let conflict = |edit: usize| {
                *conflicts
                    .entry((fact, edit))
                    .or_insert_with(|| 0.7 * shown.conflicts(&catalog.edits[edit]) as f32)
            };
            Catalog::edit(style, *kind, *class).map_or(0.0, conflict)
        });
        joints.chain(dropped).chain(edits).collect()
    }
}
