use bibreformat_token::Span;
use serde::{Deserialize, Serialize};

/// A stretch of an output, and where it came from. The pieces of an output tile it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// Where it stands in the output.
    pub span: Span,
    /// Where it came from.
    pub origin: Origin,
}

/// Where a piece of an output came from. Spans are in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// Copied letter for letter.
    Copied(Span),
    /// Copied with an edit, such as names cut to initials.
    Edited(Span),
    /// What an example wrote for this very value.
    LookedUp(Span),
    /// Punctuation or a label of the target style.
    Constant,
}

impl Origin {
    /// The span of the input behind the piece, unless it is a constant.
    pub const fn source(self) -> Option<Span> {
        match self {
            Origin::Copied(span) | Origin::Edited(span) | Origin::LookedUp(span) => Some(span),
            Origin::Constant => None,
        }
    }

    /// The same origin with its span passed through `map`.
    pub fn map_source(self, map: impl FnOnce(Span) -> Span) -> Self {
        match self {
            Origin::Copied(span) => Origin::Copied(map(span)),
            Origin::Edited(span) => Origin::Edited(map(span)),
            Origin::LookedUp(span) => Origin::LookedUp(map(span)),
            Origin::Constant => Origin::Constant,
        }
    }
}
