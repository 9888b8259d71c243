//! The copies that could be the next piece of every example's output.

use bibreformat_token::Span;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Pair;
use crate::case::{Case, shared_start};
use crate::catalog::{Catalog, Equals, Offsets, Spans};
use crate::class::{character_edges, splits_run};
use crate::slice::{Cut, Slice};
use crate::wordy::Seams;

/// How many of the shortest and of the longest pieces from one start are tried.
const SHORTEST: usize = 7;
const LONGEST: usize = 5;
/// The longest part of a word that is tried though the output goes on to agree with the word.
const SHORT_PART: usize = 4;
/// How many different ends a start is counted back from.
const ORIGINS: usize = 4;
/// A piece takes one more unit of the budget for so many bytes of its input.
const BYTES_PER_UNIT: usize = 64;
/// How many equivalent slices are kept.
const KEPT_SLICES: usize = 96;
/// The cost of a match beyond its one cut, where other slices pay for a second cut.
const MATCH: f32 = 0.3;

/// Slices that the examples cannot tell apart, cheapest first.
#[derive(Clone, Debug)]
pub(crate) struct Copying {
    pub(crate) slices: Vec<(Slice, f32)>,
    pub(crate) case: Case,
    /// What they pick in the examples.
    pub(crate) spans: Spans,
}

/// Collects the copies that write the start of each pair's output.
struct Proposals<'p> {
    pairs: &'p [Pair<'p>],
    found: IndexMap<Spans, (Copying, Offsets), FxBuildHasher>,
}

/// Each copy, with the bytes it writes in each example. Each piece tried draws on `budget`.
pub(crate) fn copies(
    pairs: &[Pair<'_>],
    seams: &Seams,
    catalog: &mut Catalog<'_>,
    budget: &mut usize,
) -> impl Iterator<Item = (Copying, Offsets)> + use<> {
    let mut proposals = Proposals { pairs, found: IndexMap::default() };
    let (input, wanted) = pairs[0];
    let spans = character_edges(input).flat_map(|start| pieces_from(input, start, wanted, seams));
    let price = 1 + input.len() / BYTES_PER_UNIT;
    for span in spans.take(budget.div_ceil(price)) {
        *budget = budget.saturating_sub(price);
        proposals.try_piece(span, catalog);
    }
    proposals.found.into_values().map(|(mut copying, lengths)| {
        copying.slices.sort_by(|a, b| a.1.total_cmp(&b.1));
        copying.slices.truncate(KEPT_SLICES);
        (copying, lengths)
    })
}

/// The pieces of `input` from `start` that are worth trying as the start of `wanted`.
fn pieces_from(input: &str, start: usize, wanted: &str, seams: &Seams) -> Vec<Span> {
    let shared = shared_start(&input[start..], wanted);
    if shared == 0 {
        return Vec::new();
    }
    let ends = character_edges(&input[start..start + shared]).enumerate().skip(1);
    let mut pieces: Vec<_> = ends
        .filter(|&(characters, length)| {
            length == shared
                || !splits_run(input, start + length)
                || (characters <= SHORT_PART && (characters > 1 || !splits_run(input, start)))
        })
        .map(|(_, length)| Span::new(start, start + length))
        .filter(|&piece| seams.allows_piece(input, piece, wanted.len()))
        .collect();
    if pieces.len() > SHORTEST + LONGEST {
        pieces.drain(SHORTEST..pieces.len() - LONGEST);
    }
    pieces
}

impl Proposals<'_> {
    fn try_piece(&mut self, span: Span, catalog: &mut Catalog<'_>) {
        for (spans, slice, cost) in catalog.matches(span) {
            self.offer(spans, [(slice, cost + MATCH)]);
        }
        for starts in catalog.cuts(span.start).iter() {
            if !self.may_start_at(&starts.offsets) {
                continue;
            }
            for ends in catalog.cuts(span.end).iter() {
                self.offer_all(starts, ends, crossed(starts, ends, Slice::Between));
            }
            for ends in &catalog.cuts_from(&starts.offsets, span.end) {
                self.offer_all(starts, ends, crossed(starts, ends, Slice::Reach));
            }
        }
        for ends in catalog.cuts(span.end).iter().take(ORIGINS) {
            if !self.may_end_at(&ends.offsets) {
                continue;
            }
            for starts in &catalog.cuts_from(&ends.offsets, span.start) {
                self.offer_all(starts, ends, crossed(ends, starts, Slice::Reach));
            }
        }
    }

    fn may_start_at(&self, starts: &Offsets) -> bool {
        let mut places = self.pairs.iter().zip(starts);
        places.all(|(&(input, wanted), &at)| shared_start(&input[at..], wanted) > 0)
    }

    fn may_end_at(&self, ends: &Offsets) -> bool {
        self.pairs.iter().zip(ends).all(|(&(input, wanted), &end)| {
            let mut sources =
                character_edges(&input[..end]).rev().skip(1).map(|at| &input[at..end]);
            sources.any(|source| shared_start(source, wanted) == source.len())
        })
    }

    fn offer_all(
        &mut self,
        starts: &Equals,
        ends: &Equals,
        slices: impl Iterator<Item = (Slice, f32)>,
    ) {
        let bounds = starts.offsets.iter().zip(&ends.offsets);
        let spans = bounds.map(|(&start, &end)| (start < end).then(|| Span::new(start, end)));
        if let Some(spans) = spans.collect() {
            self.offer(spans, slices);
        }
    }

    /// Keeps `slices` if the `spans` that they pick fit.
    fn offer(&mut self, spans: Spans, slices: impl IntoIterator<Item = (Slice, f32)>) {
        if let Some((copying, _)) = self.found.get_mut(&spans) {
            copying.slices.extend(slices);
        } else if let Some((case, lengths)) = self.fit(&spans) {
            let copying =
                Copying { slices: slices.into_iter().collect(), case, spans: spans.clone() };
            self.found.insert(spans, (copying, lengths));
        }
    }

    /// The simplest case in which `spans` start the outputs, and the bytes that they write.
    fn fit(&self, spans: &Spans) -> Option<(Case, Offsets)> {
        let texts = || self.pairs.iter().zip(spans).map(|(pair, span)| (span.of(pair.0), pair.1));
        if texts().any(|(source, wanted)| shared_start(source, wanted) < source.len()) {
            return None;
        }
        Case::ALL.into_iter().find_map(|case| {
            let lengths = texts().map(|(source, wanted)| {
                let written = case.apply(source);
                wanted.starts_with(&*written).then(|| written.len())
            });
            Some((case, lengths.collect::<Option<_>>()?))
        })
    }
}

fn crossed(
    first: &Equals,
    second: &Equals,
    slice: fn(Cut, Cut) -> Slice,
) -> impl Iterator<Item = (Slice, f32)> {
    first.cuts.iter().flat_map(move |&(a, cost)| {
        second.cuts.iter().map(move |&(b, more)| (slice(a, b), cost + more))
    })
}
