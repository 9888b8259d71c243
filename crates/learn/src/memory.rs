//! The examples are the truth: an input that was observed gets its own output.

use bibreformat_record::{Class, Origin, Piece};
use bibreformat_token::Span;

use crate::account::Account;
use crate::pair::Pair;
use crate::rewriter::in_original;
use crate::{Example, LeftOut, Prediction};

/// An example's output, with the pieces of a prediction that gave the same text, or else as one look-up.
pub(crate) fn recalled(example: &Example, predicted: Prediction) -> Prediction {
    let output = example.output().clone();
    if predicted.text() == output.as_str() {
        return Prediction {
            left_out: predicted.left_out,
            ..Prediction::new(output, 1.0, predicted.pieces)
        };
    }
    let whole = Piece {
        span: Span::new(0, output.len()),
        origin: Origin::LookedUp(Span::new(0, example.input().len())),
    };
    Prediction::new(output, 1.0, vec![whole])
}

/// An example's output, with the pieces that its account shows.
pub(crate) fn accounted(pair: &Pair, account: &Account, classes: &[Class]) -> Prediction {
    let (original, input, output) =
        (pair.example.input(), pair.input.as_str(), pair.output.as_str());
    let (cleaned, mut pieces, mut end) = (pair.preparation.apply(original), Vec::new(), 0);
    for placed in &account.placed {
        let (source, span) = (account.sources[placed.source].field.span, placed.found.span);
        let origin = if source.of(input) == span.of(output) {
            Origin::Copied(source)
        } else {
            Origin::Edited(source)
        };
        pieces.extend([
            Piece { span: Span::new(end, span.start), origin: Origin::Constant },
            Piece { span, origin },
        ]);
        end = span.end;
    }
    pieces.push(Piece { span: Span::new(end, output.len()), origin: Origin::Constant });
    pieces.retain(|piece| !piece.span.is_empty());
    pieces.iter_mut().for_each(|piece| piece.origin = in_original(piece, &cleaned, original));
    let printed: bibreformat_record::ClassSet =
        account.output_fields().iter().map(|field| field.class).collect();
    let dropped = account.input_fields().into_iter().filter(|field| !printed.contains(field.class));
    let left_out = dropped.map(|field| LeftOut {
        field: classes[field.class.index()].name.clone(),
        text: field.span.of(input).to_owned(),
        span: cleaned.origin(field.span),
    });
    recalled(
        pair.example,
        Prediction {
            left_out: left_out.collect(),
            ..Prediction::new(pair.output.clone(), 1.0, pieces)
        },
    )
}
