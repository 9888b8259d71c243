//! A rewritten reference, with all that is needed to trust it or not.

use bibreformat_record::{Origin, Piece};
use bibreformat_token::{Span, Text};
use serde::Serialize;
use smallvec::SmallVec;

use crate::Reason;

/// A prediction with less confidence than this needs review.
pub(crate) const SURE: f32 = 0.85;

/// A rewritten reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub(crate) output: Text,
    pub(crate) confidence: f32,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) runners_up: Vec<RunnerUp>,
    pub(crate) left_out: Vec<LeftOut>,
    /// What an example of this reference would settle, each with how open it is.
    pub(crate) questions: SmallVec<[(u64, f32); 2]>,
}

/// Another output that may be right.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunnerUp {
    /// The output.
    pub text: String,
    /// The probability that it is right.
    pub confidence: f32,
}

/// A field of the input that the output does not have, as the style does not print it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    /// The name of the field.
    pub field: String,
    /// Its text.
    pub text: String,
    /// Its bytes in the input.
    #[serde(skip)]
    pub span: Span,
}

impl Prediction {
    pub(crate) fn new(output: Text, confidence: f32, pieces: Vec<Piece>) -> Self {
        Self {
            output,
            confidence,
            pieces,
            reasons: Vec::new(),
            runners_up: Vec::new(),
            left_out: Vec::new(),
            questions: SmallVec::new(),
        }
    }

    /// The input as it is, flagged.
    pub(crate) fn unchanged(input: &Text, reason: Reason) -> Self {
        let span = Span::new(0, input.len());
        let pieces = Vec::from_iter(
            (!span.is_empty()).then_some(Piece { span, origin: Origin::Copied(span) }),
        );
        Self { reasons: vec![reason], ..Self::new(input.clone(), 0.0, pieces) }
    }

    /// The output as plain text.
    pub fn text(&self) -> &str {
        self.output.as_str()
    }

    /// The output with its italics and bold.
    pub fn output(&self) -> &Text {
        &self.output
    }

    /// The probability that the output is exactly right.
    pub fn confidence(&self) -> f32 {
        self.confidence
    }

    /// Whether a person should look at the output. If so, there are [`reasons`](Self::reasons).
    pub fn needs_review(&self) -> bool {
        !self.reasons.is_empty()
    }

    /// Why the output needs review, the weightiest first.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// The pieces of the output in order, each with its origin.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Other outputs that may be right, the likeliest first.
    pub fn runners_up(&self) -> &[RunnerUp] {
        &self.runners_up
    }

    /// Every field of the input that the output lacks.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }
}
