//! Puts back the mark that a value swallowed: after "Smith, J." a style's ". " shows as " ".

use bibreformat_record::{ClassId, Form};
use bibreformat_transform::Votes;
use rustc_hash::FxHashMap;

use crate::Layout;

/// How often each joint was seen in full after each class.
#[derive(Default)]
pub(crate) struct Unmerged(FxHashMap<(ClassId, String), f32>);

impl Unmerged {
    pub(crate) fn add(&mut self, layout: &Layout, weight: f32) {
        for slot in layout.slots.iter().filter(|slot| !slot.merged) {
            *self.0.entry((slot.class, slot.joint.clone())).or_default() += weight;
        }
    }

    /// Rewrites each merged joint of `layout` as it was seen in full, or else as it is likeliest.
    pub(crate) fn restore(&self, layout: &mut Layout, forms: &[Form]) {
        let followers: Vec<_> =
            layout.joints().skip(1).map(|(.., after)| forms.get(after.index())).collect();
        for (slot, next) in layout.slots.iter_mut().zip(followers).filter(|(slot, _)| slot.merged) {
            let is_bare = slot.joint.trim().is_empty();
            let opens_bracket = slot.joint.trim_start().starts_with(['(', '[']);
            let runs_on =
                opens_bracket || (is_bare && matches!(next, Some(Form::Count | Form::Range)));
            let mut votes = Votes::from_iter([(if runs_on { "" } else { "." }, 1e-6)]);
            for mark in ["", ".", ","]
                .into_iter()
                .filter(|&mark| mark != "," || slot.joint.starts_with(['”', '’', '"']))
            {
                votes.add(
                    mark,
                    self.0
                        .get(&(slot.class, format!("{mark}{}", slot.joint)))
                        .copied()
                        .unwrap_or(0.0),
                );
            }
            slot.joint.insert_str(0, votes.winner().map_or("", |(mark, _)| mark));
            slot.merged = false;
        }
    }
}
