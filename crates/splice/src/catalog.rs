//! The cuts that hit a place in the first example, and where they fall in the others.

use std::rc::Rc;

use bibreformat_token::Span;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::Pair;
use crate::class::splits_run;
use crate::context::Context;
use crate::landmark::{Landmark, LandmarkId, Survey};
use crate::slice::{Cut, Direction, Slice, shifted};

/// An offset in each example.
pub(crate) type Offsets = SmallVec<[usize; 4]>;
/// A span in each example.
pub(crate) type Spans = SmallVec<[Span; 4]>;

/// How many characters a cut may lie off its landmark, and what that costs.
const MOST_SHIFT: isize = 3;
const SHIFT: f32 = 2.0;
/// How many equivalent cuts are kept.
const KEPT_CUTS: usize = 12;
/// How many places a cut that is counted from another may pass.
const MOST_PASSED: usize = 3;

/// Cuts that the examples cannot tell apart, cheapest first.
pub(crate) struct Equals {
    pub(crate) offsets: Offsets,
    pub(crate) cuts: Vec<(Cut, f32)>,
}

type Priced = Rc<[(LandmarkId, f32)]>;

pub(crate) struct Catalog<'t> {
    pub(crate) landmarks: Vec<Landmark>,
    surveys: Vec<Survey<'t>>,
    ids: FxHashMap<Landmark, LandmarkId>,
    landmarks_at: FxHashMap<usize, Priced>,
    cuts_at: FxHashMap<usize, Rc<[Equals]>>,
}

impl<'t> Catalog<'t> {
    pub(crate) fn new(pairs: &[Pair<'t>]) -> Self {
        Self {
            landmarks: vec![Landmark::default()],
            surveys: pairs.iter().map(|(input, _)| Survey::new(input, 1)).collect(),
            ids: FxHashMap::default(),
            landmarks_at: FxHashMap::default(),
            cuts_at: FxHashMap::default(),
        }
    }

    /// The cuts at `at` that are counted from an end of the text, cheapest first.
    pub(crate) fn cuts(&mut self, at: usize) -> Rc<[Equals]> {
        if let Some(known) = self.cuts_at.get(&at) {
            return Rc::clone(known);
        }
        let mut cuts = Vec::new();
        for (place, shift, landmarks) in self.landmarks_near(at) {
            for &(landmark, cost) in landmarks.iter() {
                let cost = cost + if shift == 0 { 0.0 } else { SHIFT + 0.2 * shift.abs() as f32 };
                for direction in [Direction::Forward, Direction::Backward] {
                    let cut = self.cut(landmark, direction, None, place);
                    cuts.extend(cut.map(|cut| (Cut { shift, ..cut }, cost + count_cost(cut))));
                }
            }
        }
        let groups: Rc<[Equals]> = self.group(cuts, None).into();
        self.cuts_at.insert(at, Rc::clone(&groups));
        groups
    }

    /// The cuts at `at` that are counted from `origins`, cheapest first.
    pub(crate) fn cuts_from(&mut self, origins: &Offsets, at: usize) -> Vec<Equals> {
        let direction = if origins[0] < at { Direction::Forward } else { Direction::Backward };
        let landmarks = self.landmarks_at(at);
        // Counting from an end of the text is what `cuts` does, and no program should vote twice.
        let mut texts = self.surveys.iter().map(|survey| survey.text).zip(origins);
        let from_edge = texts.all(|(text, &origin)| origin == 0 || origin == text.len());
        let cuts = landmarks.iter().filter_map(|&(landmark, cost)| {
            let cut = self.cut(landmark, direction, Some(origins[0]), at)?;
            let near =
                (cut.passed <= MOST_PASSED && !from_edge) || landmark == LandmarkId::CHARACTERS;
            near.then(|| (cut, cost + reach_cost(cut)))
        });
        self.group(cuts.collect(), Some(origins))
    }

    /// The slices that pick `span` as a match of its own shape, and what they pick elsewhere.
    pub(crate) fn matches(&mut self, span: Span) -> Vec<(Spans, Slice, f32)> {
        let shapes = self.context().shapes(span);
        let mut found = Vec::new();
        for &(landmark, cost) in self.intern(shapes).iter() {
            for direction in [Direction::Forward, Direction::Backward] {
                let Some(cut) = self.cut(landmark, direction, None, span.start) else { continue };
                let slice = Slice::Match(cut);
                let spans: Option<Spans> =
                    self.surveys.iter().map(|survey| slice.find(survey, &self.landmarks)).collect();
                found.extend(spans.map(|spans| (spans, slice, cost + count_cost(cut))));
            }
        }
        found
    }

    fn context(&self) -> Context<'_> {
        Context { survey: &self.surveys[0], alone: self.surveys.len() == 1 }
    }

    /// The landmarks at `at` and, inside a word, those a few characters off, with their places.
    fn landmarks_near(&mut self, at: usize) -> Vec<(usize, isize, Priced)> {
        let text = self.surveys[0].text;
        let mut near = vec![(at, 0, self.landmarks_at(at))];
        for shift in (-MOST_SHIFT..=MOST_SHIFT).filter(|_| splits_run(text, at)) {
            if let Some(place) = shifted(text, at, -shift).filter(|&at| !splits_run(text, at)) {
                let landmarks = self.context().simple_landmarks(place);
                near.push((place, shift, self.intern(landmarks).into()));
            }
        }
        near
    }

    fn landmarks_at(&mut self, at: usize) -> Priced {
        if let Some(known) = self.landmarks_at.get(&at) {
            return Rc::clone(known);
        }
        let mut landmarks = self.intern(self.context().landmarks(at));
        landmarks.push((LandmarkId::CHARACTERS, 0.0));
        Rc::clone(self.landmarks_at.entry(at).or_insert(landmarks.into()))
    }

    /// The ids of those of `landmarks` that every example has.
    fn intern(&mut self, landmarks: Vec<(Landmark, f32)>) -> Vec<(LandmarkId, f32)> {
        let shared = landmarks.into_iter().filter_map(|(landmark, cost)| {
            let id = *self.ids.entry(landmark).or_insert_with_key(|landmark| {
                self.landmarks.push(landmark.clone());
                self.surveys.iter_mut().for_each(Survey::make_room_for_landmark);
                LandmarkId(self.landmarks.len() - 1)
            });
            let has = |survey: &Survey<'_>| !survey.places(id, &self.landmarks).is_empty();
            self.surveys[1..].iter().all(has).then_some((id, cost))
        });
        shared.collect()
    }

    /// The cut that counts its way to `at` in the first example.
    fn cut(
        &self,
        landmark: LandmarkId,
        direction: Direction,
        origin: Option<usize>,
        at: usize,
    ) -> Option<Cut> {
        let places = self.surveys[0].places(landmark, &self.landmarks);
        let places = Cut::beyond(places, origin, direction);
        let index = places.binary_search(&at).ok()?;
        let passed = if direction == Direction::Forward { index } else { places.len() - 1 - index };
        Some(Cut { landmark, direction, passed, shift: 0 })
    }

    fn group(&self, mut cuts: Vec<(Cut, f32)>, origins: Option<&Offsets>) -> Vec<Equals> {
        cuts.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut groups = IndexMap::<Offsets, Vec<_>, FxBuildHasher>::default();
        for (cut, cost) in cuts {
            let find = |(example, survey)| {
                cut.find(survey, &self.landmarks, origins.map(|origins| origins[example]))
            };
            if let Some(offsets) = self.surveys.iter().enumerate().map(find).collect() {
                let equals = groups.entry(offsets).or_default();
                equals.extend((equals.len() < KEPT_CUTS).then_some((cut, cost)));
            }
        }
        groups.into_iter().map(|(offsets, cuts)| Equals { offsets, cuts }).collect()
    }
}

/// The cost of a count from an end of the text.
fn count_cost(cut: Cut) -> f32 {
    let backward = f32::from(cut.direction == Direction::Backward);
    match (cut.landmark, cut.passed) {
        (LandmarkId::CHARACTERS, 0) => 0.3,
        (LandmarkId::CHARACTERS, passed) => 2.4 + 0.1 * backward + 0.25 * (passed as f32).ln(),
        (_, 0) => 0.1 * backward,
        (_, passed) => 0.6 + 0.3 * backward + 0.5 * (passed as f32).ln(),
    }
}

/// The cost of a count from another cut.
fn reach_cost(cut: Cut) -> f32 {
    let backward = f32::from(cut.direction == Direction::Backward);
    0.1 * backward
        + match (cut.landmark, cut.passed) {
            (LandmarkId::CHARACTERS, 0) => 1.1,
            (LandmarkId::CHARACTERS, passed) => 1.7 + 0.3 * (passed as f32).ln(),
            (_, 0) => 0.0,
            (_, passed) => 0.7 + 0.3 * passed as f32,
        }
}
