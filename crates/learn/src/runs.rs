//! Which words of an input the output copies, and which of them stay side by side.

use bibreformat_align::{Edit, Options, Source, align};
use bibreformat_token::{Span, Token, fold, words};

/// How a word stands to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bond {
    /// Both are copied, with the same marks between.
    Kept,
    /// The same, but that the dot between them is gone.
    Undotted,
    /// Neither is copied.
    Dropped,
    /// The output parts them.
    Broken,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) token: Token,
    /// Where the output has the whole word.
    pub(crate) copy: Option<Span>,
    pub(crate) bond: Bond,
}

/// The words of `input`, aligned with `output`. A pair too long to align has no copies.
pub(crate) fn aligned_words(input: &str, output: &str) -> Vec<Word> {
    let mut aligned: Vec<_> =
        words(input).map(|token| Word { token, copy: None, bond: Bond::Broken }).collect();
    let alignments = align(input, output, &Options::default()).unwrap_or_default();
    for segment in alignments.iter().take(1).flat_map(|alignment| alignment.segments()) {
        let (Source::Copy(source) | Source::Edit(source, Edit::Case)) = segment.source else {
            continue;
        };
        let first = aligned.partition_point(|word| word.token.span.start < source.start);
        for (word, copy) in aligned[first..].iter_mut().zip(words(segment.output.of(output))) {
            word.copy = word.copy.or(Some(copy.span.shifted(segment.output.start)));
        }
    }
    heal(&mut aligned, input, output);
    for index in 1..aligned.len() {
        let (left, right) = (aligned[index - 1], aligned[index]);
        let gap = &input[left.token.span.end..right.token.span.start];
        aligned[index].bond = match (left.copy, right.copy) {
            (None, None) => Bond::Dropped,
            (Some(a), Some(b)) if a.end <= b.start => bond(gap, &output[a.end..b.start]),
            _ => Bond::Broken,
        };
    }
    aligned
}

/// Gives a small word the copy that stands beside its neighbour's, where the alignment took another.
fn heal(words: &mut [Word], input: &str, output: &str) {
    let is_at = |word: &Word, copy: Span| {
        output
            .get(copy.range())
            .is_some_and(|copy| copy.eq_ignore_ascii_case(word.token.span.of(input)))
    };
    for index in 1..words.len().saturating_sub(1) {
        let (previous, word, next) = (words[index - 1], words[index], words[index + 1]);
        let between = previous.copy.zip(next.copy).filter(|(a, b)| {
            b.start.checked_sub(a.end) == Some(next.token.span.start - previous.token.span.end)
        });
        let copy = between.map(|(a, _)| {
            Span::new(0, word.token.span.len())
                .shifted(a.end + word.token.span.start - previous.token.span.end)
        });
        words[index].copy = copy.filter(|&copy| is_at(&word, copy)).or(word.copy);
    }
}

fn bond(gap: &str, copied: &str) -> Bond {
    let plain = |text: &str| {
        fold(text)
            .replace(['’', '‘', '“', '”', '"'], "'")
            .replace(bibreformat_transform::is_dash, "-")
            .replace("--", "-")
    };
    if gap == copied || plain(gap) == plain(copied) {
        Bond::Kept
    } else if gap.replace('.', "") == copied {
        Bond::Undotted
    } else {
        Bond::Broken
    }
}

/// Whether the word is one of many that the output drops together, as it may a whole title.
pub(crate) fn is_in_long_gap(words: &[Word], index: usize) -> bool {
    let dropped = |word: &&Word| word.copy.is_none() && !word.token.shape.has_digit();
    words[..index].iter().rev().take(5).take_while(dropped).count()
        + words[index..].iter().take(5).take_while(dropped).count()
        > 4
}
