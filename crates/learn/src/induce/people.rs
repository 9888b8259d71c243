//! Finds lists of names in an input: text that reads as names, and that the output treats as one field.

use bibreformat_token::{Shape, Span};
use bibreformat_transform::{Context, Haystack, NameHabits, NameList, Value, find};

use super::labels::Labels;
use crate::runs::Word;

/// Text that is odder than this is no list of names.
const ODDEST: f32 = 3.2;
/// The scan stops after so many ends in a row that are none.
const MOST_MISSES: usize = 4;
/// In a long list, only ends that are followed by more than a comma are tried.
const LONG: usize = 80;

/// Where in its reference a list would stand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Start,
    FirstList,
    /// After another list. Without a label beside it, that is likelier "MIT Press, Cambridge".
    Later,
}

/// The longest list of names that opens `words`: its span and its number of words.
pub(super) fn list_at(
    input: &str,
    output: &Haystack,
    words: &[Word],
    labels: &Labels,
    place: Place,
    follows_label: bool,
) -> Option<(Span, usize)> {
    let (mut best, mut misses) = (None::<(Span, usize, usize)>, 0);
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1);
        let gap =
            &input[word.token.span.end..next.map_or(input.len(), |next| next.token.span.start)];
        let meets_other = next.is_none_or(|next| {
            next.token.shape.has_digit() || labels.contains(next.token.span.of(input))
        });
        if word.token.shape.has_digit() || misses > MOST_MISSES {
            break;
        }
        if (matches!(gap, " " | " (" | "-" | "’" | "'" | ".-" | ".") && !meets_other)
            || (index > LONG && matches!(gap, ", " | "., " | "; ") && !meets_other)
        {
            continue;
        }
        let text = word.token.span.of(input);
        let is_shortened = word.token.shape == Shape::Initial || matches!(text, "Jr" | "Sr" | "al");
        let span = Span::new(
            words[0].token.span.start,
            word.token.span.end + usize::from(is_shortened && gap.starts_with('.')),
        );
        let is_open = span.of(input).matches('(').count() > span.of(input).matches(')').count();
        let span = Span::new(
            span.start,
            span.end + usize::from(is_open && input[span.end..].starts_with(')')),
        );
        let list = NameList::read(span.of(input), NameHabits::default(), &());
        misses = if list.oddness() > 2.0 * ODDEST { misses + 1 } else { 0 };
        let has_label = next.is_some_and(|next| {
            labels.contains(next.token.span.of(input))
                && gap.contains([',', '('])
                && words.get(index + 2).is_none_or(|after| !after.token.shape.has_digit())
        });
        let is_marked = place == Place::Start || has_label || follows_label;
        if list.oddness() <= ODDEST
            && list.has_person()
            && (is_marked || place == Place::FirstList)
            && is_treated_as_names(
                span.of(input),
                &list,
                output,
                place == Place::Start || has_label,
            )
        {
            let is_better = best.is_none_or(|(.., names)| list.len() >= names);
            best = if is_better { Some((span, index + 1, list.len())) } else { best };
        }
    }
    best.map(|(span, words, _)| (span, words))
}

/// Whether the output has the names; if it only copies them, they must be `marked` as names or have initials.
fn is_treated_as_names(text: &str, list: &NameList, output: &Haystack, is_marked: bool) -> bool {
    let looks_like_names =
        is_marked || text.contains(". ") || text.ends_with('.') || list.len() > 1;
    let found = find(Value::people(text, list), output, &Context::default());
    match found.iter().min_by_key(|found| found.flaws) {
        None => is_marked,
        Some(found) if found.flaws > list.len() / 3 => false,
        Some(found) => looks_like_names || found.span.of(output.text()).contains(['.', ',']),
    }
}
