//! Long pairs, on which a full search would be slow. Their alignments rule out most of it.

use bibreformat_align::{Options, Source, align};
use bibreformat_token::{Span, words};

use crate::Pair;
use crate::class::splits_run;
use crate::each::Each;

const MANY_WORDS: usize = 12;
/// How many fields a long output may have, and by how many those of two outputs may differ.
const MOST_FIELDS: usize = 16;
const LEEWAY: usize = 2;

/// Where one piece of an output may give way to the next.
pub(crate) struct Seams {
    /// For a long output, the spans of its fields, counted in bytes from its end.
    fields: Option<Vec<Span>>,
}

impl Seams {
    pub(crate) fn of(pair @ (input, output): Pair<'_>) -> Self {
        let aligned = is_wordy(&[pair]).then(|| align(input, output, &Options::default()).ok());
        let fields = aligned.flatten().map(|alignments| {
            let fields =
                alignments[0].segments().iter().filter(|piece| piece.source != Source::Constant);
            let len = output.len();
            fields
                .map(|field| Span::new(len - field.output.end, len - field.output.start))
                .collect()
        });
        Self { fields }
    }

    /// Whether a piece may end with `rest` bytes still to write: a field stays whole.
    pub(crate) fn allows_rest(&self, rest: usize) -> bool {
        !self.fields.iter().flatten().any(|field| field.start < rest && rest < field.end)
    }

    /// Whether `piece` of the input is worth trying, with `rest` bytes still to write.
    pub(crate) fn allows_piece(&self, input: &str, piece: Span, rest: usize) -> bool {
        let opens_field = |fields: &Vec<Span>| fields.iter().any(|field| field.end == rest);
        let opens = |fields| {
            (piece.start == 0 || opens_field(fields))
                && (piece.end == input.len()
                    || !splits_run(input, piece.start)
                    || !splits_run(input, piece.end))
        };
        self.fields.as_ref().is_none_or(opens) && self.allows_rest(rest.saturating_sub(piece.len()))
    }
}

pub(crate) fn is_wordy(pairs: &[Pair<'_>]) -> bool {
    pairs.iter().any(|pair| words(pair.1).nth(MANY_WORDS).is_some())
}

/// Whether one sequence might write all the outputs: they have about as many fields, and the
/// constants between one's fields stand in the others too. A loop has any number of fields.
pub(crate) fn may_share_program(pairs: &[Pair<'_>]) -> bool {
    let (mut fewest, mut most) = (usize::MAX, 0);
    let aligns_alike = |&(input, output): &Pair<'_>| {
        let Ok(alignments) = align(input, output, &Options::default()) else { return false };
        let segments = alignments[0].segments();
        let fields = segments.iter().filter(|piece| piece.source != Source::Constant).count();
        (fewest, most) = (fewest.min(fields), most.max(fields));
        let inner = segments.get(1..segments.len().saturating_sub(1)).unwrap_or_default();
        let constants = inner.iter().filter(|piece| piece.source == Source::Constant);
        let constants: String = constants.map(|piece| piece.output.of(output)).collect();
        most <= MOST_FIELDS.min(fewest + LEEWAY)
            && pairs.iter().all(|pair| is_subsequence(&constants, pair.1))
    };
    pairs.iter().all(aligns_alike) || loops_over_most(pairs)
}

fn is_subsequence(part: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    part.chars().all(|wanted| rest.any(|c| c == wanted))
}

fn loops_over_most(pairs: &[Pair<'_>]) -> bool {
    Each::fitting(pairs).iter().any(|(_, lengths, _)| 2 * lengths[0] > pairs[0].1.len())
}
