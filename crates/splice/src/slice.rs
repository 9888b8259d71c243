//! Ways to pick one stretch of an input.

use bibreformat_token::Span;

use crate::class::character_edges;
use crate::landmark::{Landmark, LandmarkId, Survey};

/// Which way to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// One of a landmark's places, found by passing so many others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) landmark: LandmarkId,
    pub(crate) direction: Direction,
    pub(crate) passed: usize,
    /// Characters to move right from there.
    pub(crate) shift: isize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Slice {
    /// The pattern that follows a cut's landmark.
    Match(Cut),
    /// Two cuts, each counted from an end of the text.
    Between(Cut, Cut),
    /// A cut, and another that is counted from it.
    Reach(Cut, Cut),
}

impl Cut {
    /// The places of a landmark that lie beyond `origin` in `direction`, or else all of them.
    pub(crate) fn beyond(
        places: &[usize],
        origin: Option<usize>,
        direction: Direction,
    ) -> &[usize] {
        match (origin, direction) {
            (None, _) => places,
            (Some(at), Direction::Forward) => &places[places.partition_point(|&p| p <= at)..],
            (Some(at), Direction::Backward) => &places[..places.partition_point(|&p| p < at)],
        }
    }

    /// The cut's offset, counting from `origin` or else from an end of the text.
    pub(crate) fn find(
        self,
        survey: &Survey<'_>,
        landmarks: &[Landmark],
        origin: Option<usize>,
    ) -> Option<usize> {
        let places = Cut::beyond(survey.places(self.landmark, landmarks), origin, self.direction);
        let place = match self.direction {
            Direction::Forward => places.get(self.passed),
            Direction::Backward => places.iter().nth_back(self.passed),
        };
        shifted(survey.text, *place?, self.shift)
    }
}

/// The offset `shift` characters to the right of `at`.
pub(crate) fn shifted(text: &str, at: usize, shift: isize) -> Option<usize> {
    match usize::try_from(shift) {
        Ok(0) => Some(at),
        Ok(right) => character_edges(&text[at..]).nth(right).map(|offset| at + offset),
        Err(_) => character_edges(&text[..at]).nth_back(shift.unsigned_abs()),
    }
}

impl Slice {
    /// The stretch that it picks, which is never empty.
    pub(crate) fn find(self, survey: &Survey<'_>, landmarks: &[Landmark]) -> Option<Span> {
        let find = |cut: Cut, origin| cut.find(survey, landmarks, origin);
        let (start, end) = match self {
            Slice::Match(cut) => {
                let start = find(cut, None)?;
                (start, survey.end_of(&landmarks[cut.landmark.0].after, start)?)
            }
            Slice::Between(start, end) => (find(start, None)?, find(end, None)?),
            Slice::Reach(anchor, other) => {
                let anchor = find(anchor, None)?;
                let other = find(other, Some(anchor))?;
                (anchor.min(other), anchor.max(other))
            }
        };
        (start < end).then(|| Span::new(start, end))
    }
}
