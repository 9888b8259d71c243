use bibreformat_token::Span;

use crate::case::Case;

/// What a program makes of one input.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spliced {
    /// The output.
    pub text: String,
    /// Its pieces, in order. They tile the text.
    pub pieces: Vec<Piece>,
    /// From 0 to 1: the share of the well-ranked programs that give this text, lowered for few
    /// examples and for an input unlike any of them.
    pub confidence: f32,
    /// What other programs give, likeliest first.
    pub runners_up: Vec<RunnerUp>,
    /// The stretches of the input that no piece uses, in order.
    pub gaps: Vec<Span>,
    /// Whether a gap holds a word or a number, where no example left one out.
    pub new_text_in_gap: bool,
}

/// A piece of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its bytes in the output.
    pub output: Span,
    /// The bytes of the input that it copies, or `None` for a constant.
    pub input: Option<Span>,
    /// Whether its letter case differs from the input's.
    pub recased: bool,
}

/// Another output that the examples allow.
#[derive(Clone, Debug, PartialEq)]
pub struct RunnerUp {
    /// The output.
    pub text: String,
    /// Its confidence, on the scale of [`Spliced::confidence`].
    pub confidence: f32,
}

impl Spliced {
    pub(crate) fn push_constant(&mut self, text: &str) {
        self.push(text, None, false);
    }

    pub(crate) fn push_copy(&mut self, input: &str, span: Span, case: Case) {
        let text = case.apply(span.of(input));
        self.push(&text, Some(span), text != span.of(input));
    }

    fn push(&mut self, text: &str, input: Option<Span>, recased: bool) {
        if !text.is_empty() {
            let output = Span::new(0, text.len()).shifted(self.text.len());
            self.pieces.push(Piece { output, input, recased });
            self.text.push_str(text);
        }
    }
}
