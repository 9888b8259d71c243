//! What stands between names, and guesses at the joints that no example shows.

use crate::evidence::Joint;
use crate::facet::{FirstOrder, Order};
use crate::{Evidence, Facet};

/// The joints of an edit. They note which of them were written.
pub(crate) struct Joints<'e> {
    texts: &'e [String; Joint::ALL.len()],
    used: [bool; Joint::ALL.len()],
}

impl<'e> Joints<'e> {
    pub(crate) fn new(texts: &'e [String; Joint::ALL.len()]) -> Self {
        Self { texts, used: Default::default() }
    }

    pub(super) fn get(&mut self, joint: Joint) -> &'e str {
        self.used[joint as usize] = true;
        &self.texts[joint as usize]
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = Joint> + use<> {
        let used = self.used;
        Joint::ALL.into_iter().filter(move |&joint| used[joint as usize])
    }
}

/// The mark that a joint opens with, with its spaces, and the conjunction after it.
fn split(joint: &str) -> (&str, &str) {
    joint.split_at(joint.find(|c: char| c.is_alphabetic() || c == '&').unwrap_or(joint.len()))
}

/// Likely texts for `joint` with their shares, from the joints that `seen` does show.
pub(crate) fn guess_joint(joint: Joint, seen: &Evidence, options: &[u8]) -> Vec<(String, f32)> {
    let shown = |joint| seen.joints_at(joint).next().map(split);
    let ending = shown(Joint::Last).or(shown(Joint::Pair));
    let mark = shown(Joint::Middle)
        .or(ending)
        .map(|(mark, _)| mark)
        .filter(|mark| !mark.trim().is_empty())
        .unwrap_or(", ");
    let first_is_inverted = options[Facet::FirstOrder as usize] == FirstOrder::Comma as u8;
    let with_mark_or_not = |words: &str, share: f32| {
        vec![(format!("{mark}{words}"), share), (format!(" {words}"), 1.0 - share)]
    };
    match (joint, ending) {
        (Joint::Middle, _) => vec![(mark.to_owned(), 1.0)],
        (Joint::Pair | Joint::Last, Some((_, ""))) => vec![(mark.to_owned(), 1.0)],
        (Joint::Pair | Joint::Last, None) => vec![(" and ".into(), 0.6), (mark.to_owned(), 0.4)],
        (Joint::Pair, Some((" ", and))) => with_mark_or_not(and, 0.03),
        (Joint::Pair, Some((_, and))) => {
            let only_first = options[Facet::Order as usize] == Order::Natural as u8;
            with_mark_or_not(
                and,
                if first_is_inverted && (only_first || and.starts_with('&')) { 0.8 } else { 0.15 },
            )
        }
        (Joint::Last, Some((" ", and))) => {
            with_mark_or_not(and, if and == "and " && !first_is_inverted { 0.6 } else { 0.25 })
        }
        (Joint::Last, Some((_, and))) => with_mark_or_not(and, 0.97),
        (Joint::OthersAfterOne | Joint::Others, _) => {
            let words = shown(Joint::Others)
                .or(shown(Joint::OthersAfterOne))
                .map_or("et al.", |(_, words)| words);
            with_mark_or_not(words, if joint == Joint::Others && mark == ", " { 0.7 } else { 0.3 })
        }
    }
}
