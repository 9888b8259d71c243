//! Which words of a rewritten entry or citation get the links that the old one had.

use bibreformat_token::{Span, Text, fold, words};

use crate::line::Link;
use crate::read::doi_in;
use crate::split::is_address;

/// These bound the time that one entry takes.
const MOST_LINKS: usize = 32;
const MOST_WORDS: usize = 100;

/// A link that keeps only some of its words needs so many in a row.
const FEWEST_WORDS: usize = 3;

/// A link in a new text.
#[derive(Clone, Copy)]
pub(super) struct Placed<'l> {
    pub span: Span,
    pub target: &'l str,
}

/// Those of an entry's own `links` whose words or address `text` still has, in order and apart.
pub(super) fn place<'l>(links: &'l [Link], text: &Text) -> Vec<Placed<'l>> {
    let placed = |link: &'l Link| {
        let span = match link.shown.split(' ').any(is_address) {
            true => address(link, text.as_str()),
            false => {
                shared_words(&link.shown, text.as_str()).or_else(|| address(link, text.as_str()))
            }
        }?;
        let cuts_formula =
            [span.start, span.end - 1].iter().any(|&at| text.emphasis_at(at).formula);
        (!cuts_formula).then_some(Placed { span, target: &link.target })
    };
    let own = links
        .iter()
        .filter(|it| !it.is_service && !it.target.is_empty() && !it.target.starts_with('#'));
    let mut all: Vec<_> = own.take(MOST_LINKS).filter_map(placed).collect();
    all.sort_by_key(|it| it.span.start);
    all.dedup_by(|next, last| next.span.start < last.span.end);
    all
}

/// The pieces of `text`, each with the target of the link that it is.
pub(super) fn pieces<'l>(text: &Text, links: &[Placed<'l>]) -> Vec<(Text, Option<&'l str>)> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for link in links {
        pieces.push((text.slice(done..link.span.start), None));
        pieces.push((text.slice(link.span), Some(link.target)));
        done = link.span.end;
    }
    pieces.push((text.slice(done..text.len()), None));
    pieces.retain(|piece| !piece.0.is_empty());
    pieces
}

/// The citation in the `text` of an edit, without the space and the punctuation that moved with it.
pub(super) fn citation<'l>(text: &Text, target: &'l str) -> Option<Placed<'l>> {
    let is_outside = |c: char| c.is_whitespace() || ".,;:?!".contains(c);
    let start = text.as_str().find(|c| !is_outside(c))?;
    let span = Span::new(start, text.as_str().trim_end_matches(is_outside).len());
    Some(Placed { span, target })
}

/// Where `text` has the address that `link` shows or leads to. A style may write a DOI in another way.
fn address(link: &Link, text: &str) -> Option<Span> {
    let doi = doi_in(&link.target);
    let shown = link.shown.split(' ').rfind(|word| is_address(word));
    let shown = shown.map(|it| it.trim_end_matches(['.', ',', ';']));
    let lowered = text.to_ascii_lowercase();
    let find = |form: &str| {
        lowered.find(&form.to_ascii_lowercase()).map(|at| Span::new(at, at + form.len()))
    };
    let in_full = doi.as_ref().map(|doi| format!("https://doi.org/{doi}"));
    [Some(link.target.as_str()), in_full.as_deref(), shown, doi.as_deref()]
        .into_iter()
        .flatten()
        .find_map(find)
}

/// The longest run of the words of `shown` that `text` has, whatever their case.
fn shared_words(shown: &str, text: &str) -> Option<Span> {
    let wanted: Vec<_> = words(shown).take(MOST_WORDS).map(|it| fold(it.span.of(shown))).collect();
    let spans: Vec<_> = words(text).map(|word| word.span).collect();
    // For each wanted word, the length of the run that ends with it at the current word of `text`.
    let (mut lengths, mut longest, mut last) = (vec![0; wanted.len() + 1], 0, 0);
    for (index, span) in spans.iter().enumerate() {
        let word = fold(span.of(text));
        for at in (0..wanted.len()).rev() {
            lengths[at + 1] = if wanted[at] == word { lengths[at] + 1 } else { 0 };
            if lengths[at + 1] > longest {
                (longest, last) = (lengths[at + 1], index);
            }
        }
    }
    let is_enough = longest >= wanted.len().clamp(1, FEWEST_WORDS);
    is_enough.then(|| Span::new(spans[last + 1 - longest].start, spans[last].end))
}
