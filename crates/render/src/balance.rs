//! Picks one joint for each place so that every bracket that opens also closes.

use bibreformat_search::{Limits, Problem, Search, Successors};
use smallvec::SmallVec;

use crate::affixes::Candidate;

/// The probability of a bracket that is added or taken away against all witnesses.
const REPAIR: f32 = 0.02;

type Open = SmallVec<[char; 4]>;

fn closer(opener: char) -> Option<char> {
    [('(', ')'), ('[', ']'), ('{', '}'), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»'), ('"', '"')]
        .into_iter()
        .find(|pair| pair.0 == opener)
        .map(|pair| pair.1)
}

/// The closers that are due after `text`, or `None` if it closes what is not open.
fn after(open: &Open, text: &str) -> Option<Open> {
    let mut open = open.clone();
    for mark in text.chars() {
        if open.last() == Some(&mark) {
            open.pop();
        } else if let Some(closer) = closer(mark) {
            open.push(closer);
        } else if matches!(mark, ')' | ']' | '}' | '”' | '»') {
            return None;
        }
    }
    Some(open)
}

/// Whether the joints, read in order, close all that they open.
pub(crate) fn is_balanced<'j>(joints: impl IntoIterator<Item = &'j str>) -> bool {
    joints
        .into_iter()
        .try_fold(Open::new(), |open, joint| after(&open, joint))
        .is_some_and(|open| open.is_empty())
}

struct Balance<'c> {
    places: &'c [Vec<Candidate>],
    /// The least cost of all places from each one on.
    rest: Vec<f32>,
}

#[derive(Clone)]
struct State {
    placed: usize,
    open: Open,
    joint: Candidate,
}

impl Problem for Balance<'_> {
    type State = State;

    fn start(&mut self) -> State {
        State { placed: 0, open: Open::new(), joint: Candidate::default() }
    }

    fn bound(&mut self, state: &State) -> f32 {
        self.rest[state.placed]
    }

    fn is_goal(&self, state: &State) -> bool {
        state.placed == self.places.len()
    }

    fn successors(&mut self, state: &State, next: &mut Successors<'_, State>) {
        let (placed, candidates) = (state.placed + 1, &self.places[state.placed]);
        let (likeliest, probability) = &candidates[0];
        let bare = likeliest.replace(['(', ')', '[', ']', '“', '”', '„', '«', '»'], "");
        let closed = state.open.last().map(|closer| format!("{closer}{likeliest}"));
        let repairs = [Some(bare).filter(|bare| !bare.is_empty()), closed]
            .into_iter()
            .flatten()
            .map(|text| (text, probability * REPAIR));
        for joint in candidates.iter().cloned().chain(repairs) {
            let open = after(&state.open, &joint.0)
                .filter(|open| placed < self.places.len() || open.is_empty());
            if let Some(open) = open {
                next.push(-joint.1.ln(), State { placed, open, joint }, self.rest[placed]);
            }
        }
    }
}

/// The likeliest joints that balance, if there are any.
pub(crate) fn balanced(places: &[Vec<Candidate>]) -> Option<Vec<Candidate>> {
    let mut rest = vec![0.0; places.len() + 1];
    for (index, candidates) in places.iter().enumerate().rev() {
        rest[index] = rest[index + 1] - candidates[0].1.ln();
    }
    let mut search = Search::new();
    search.run(&mut Balance { places, rest }, Limits { expansions: 500, ..Limits::default() });
    Some(search.best()?.path().into_iter().skip(1).map(|state| state.joint).collect())
}
