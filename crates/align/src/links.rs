//! The graph of a pair: for each word of the output, the words it may come from, and their costs.

use bibreformat_token::{Shape, Span};

use crate::anchors::{Anchor, Anchors};
use crate::pair::Pair;
use crate::{Edit, Graph};

/// The cost of using a word of the input again (rule 4 of §4.2.1.1).
pub(crate) const REUSE: f32 = 1.0;
/// The cost of starting or ending a field (rules 3 and 6).
const BOUNDARY: f32 = 0.25;
/// The cost of a constant word, and of each of its first letters (rule 5).
const CONSTANT: f32 = 1.2;
const CONSTANT_LETTER: f32 = 0.25;
const COUNTED_LETTERS: usize = 8;
/// The cost of a source far from those of the word's neighbours, and the distance that costs half.
const FAR: f32 = 1.0;
const HALF_FAR: f32 = 8.0;
/// The cost of equal words changing their order.
const REORDER: f32 = 0.02;
/// How many words around an anchor's source are tried, and how many equal words around each word.
const WINDOW: usize = 5;
const EQUALS: usize = 3;

/// The word of the input that a word of the output comes from, and how.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) input: usize,
    pub(crate) edit: Option<Edit>,
}

/// A graph over the output's words, in which an edge without a link is a constant.
pub(crate) fn graph(pair: &Pair<'_>) -> Graph<Option<Link>> {
    let anchors = Anchors::of(pair);
    let mut graph = Graph::new(pair.output.words.len());
    let mut sources = Vec::new();
    for (output, word) in pair.output.words.iter().enumerate() {
        let (span, near) = (Span::new(output, output + 1), anchors.around(output));
        gather_sources(pair, output, near, &mut sources);
        for &input in &sources {
            let Some(link) = link(pair, output, input) else { continue };
            // A part of a word that is copied whole elsewhere is more likely a coincidence.
            if !(anchors.takes(input) && link.edit.is_some_and(Edit::shortens)) {
                graph.add(span, cost(pair, output, link, near), Some(input as u32), Some(link));
            }
        }
        let counted = if word.is_small() { 1 } else { COUNTED_LETTERS };
        let letters = word.span.of(pair.output.text).chars().take(counted).count();
        graph.add(span, CONSTANT + CONSTANT_LETTER * letters as f32, None, None);
    }
    graph
}

/// Lists the words of the input that are worth trying for word `output`.
fn gather_sources(pair: &Pair<'_>, output: usize, near: &[Anchor], sources: &mut Vec<usize>) {
    sources.clear();
    if let [anchor] = near
        && anchor.output == output
    {
        return sources.push(anchor.input);
    }
    let around = |at: usize, reach, len: usize| at.saturating_sub(reach)..len.min(at + reach + 1);
    let len = pair.input.words.len();
    for anchor in near {
        sources.extend(around(anchor.input, WINDOW, len));
    }
    if near.is_empty() {
        sources.extend(around(output, WINDOW, len));
    }
    let word = &pair.output.words[output];
    let equals = pair.input.occurrences(word.class);
    // A frequent word, such as an initial in a long list of names, belongs with its neighbours.
    let is_placed = equals.len() > 2 * EQUALS + 1
        && sources.iter().any(|&input| pair.input.words[input].class == word.class);
    if !is_placed {
        sources.extend(&equals[around(word.rank.min(equals.len()), EQUALS, equals.len())]);
    }
    sources.sort_unstable();
    sources.dedup();
}

fn link(pair: &Pair<'_>, output: usize, input: usize) -> Option<Link> {
    let (from, to) = (&pair.input.words[input], &pair.output.words[output]);
    let (whole, part) = (pair.input.folded(input), pair.output.folded(output));
    let edit = match (from.shape, to.shape) {
        _ if from.class == to.class => {
            (from.span.of(pair.input.text) != to.span.of(pair.output.text)).then_some(Edit::Case)
        }
        (Shape::Digits(_), Shape::Digits(_)) if whole.ends_with(part) => Some(Edit::Suffix),
        (Shape::Digits(_), _) => return None,
        // Labels such as "p." are small letters; initials and most abbreviations are not.
        (_, Shape::Letter) if !from.shape.is_lower() => return None,
        _ if whole.starts_with(part) => Some(Edit::Prefix),
        _ => return None,
    };
    Some(Link { input, edit })
}

fn cost(pair: &Pair<'_>, output: usize, Link { input, edit }: Link, near: &[Anchor]) -> f32 {
    let joined = |o, i| pair.output.continues(o) && pair.input.continues(i);
    let opens = !(joined(output, input) && link(pair, output - 1, input - 1).is_some());
    let closes = !(joined(output + 1, input + 1) && link(pair, output + 1, input + 1).is_some());
    let distance = near
        .iter()
        .map(|at| pair.output.distance(at.output, output) + pair.input.distance(at.input, input))
        .min()
        .unwrap_or(output.abs_diff(input)) as f32;
    let reordered = pair.input.words[input].rank != pair.output.words[output].rank;
    let editing = match edit {
        None => 0.0,
        Some(Edit::Case) => 0.1,
        Some(Edit::Prefix | Edit::Suffix) => 0.3,
    };
    editing
        + BOUNDARY * (f32::from(opens) + f32::from(closes))
        + FAR * distance / (distance + HALF_FAR)
        + REORDER * f32::from(reordered)
}
