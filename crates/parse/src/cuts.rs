//! Where one field can end and the next begin.

use bibreformat_token::{Shape, Span, Text};

use crate::WordList;
use crate::words::{Look, Word};

/// No separator has more cue words than this.
pub(crate) const MOST_CUES: usize = 6;

/// The marks from the end of the word before `index` to the start of that word.
#[inline]
pub(crate) fn gap_before(text: &str, words: &[Word], index: usize) -> Span {
    let start = index.checked_sub(1).map_or(0, |previous| words[previous].span.end);
    Span::new(start, words.get(index).map_or(text.len(), |word| word.span.start))
}

/// Whether the emphasis changes from one word to the next.
pub(crate) fn emphasis_changes(text: &Text, left: &Word, right: &Word) -> bool {
    !text.is_plain() && text.emphasis_at(left.span.start) != text.emphasis_at(right.span.start)
}

/// Whether a separator may start or end in the gap before `index`, other than at a cue word.
#[inline]
pub(crate) fn may_part(text: &Text, words: &[Word], index: usize, spaces_part: bool) -> bool {
    let (Some(left), Some(right)) =
        (index.checked_sub(1).map(|previous| &words[previous]), words.get(index))
    else {
        return true;
    };
    match &text.as_str()[left.span.end..right.span.start] {
        " " => {
            spaces_part
                || !(left.look.is_spelled() && right.look.is_spelled())
                || emphasis_changes(text, left, right)
        }
        gap => !is_binding(gap),
    }
}

/// Whether the word `index` may stand between fields. A lone capital may only label a number: "S. 12".
#[inline]
pub(crate) fn may_be_cue(words: &[Word], index: usize) -> bool {
    let labels_number = || {
        words.get(index + 1).is_some_and(|next| {
            matches!(
                next.look,
                Look::Year
                    | Look::Word(Shape::Digits(_) | Shape::Code | Shape::Suffixed | Shape::Lower)
            ) || next.look == Look::Short(Shape::Upper)
        })
    };
    words.get(index).is_some_and(|word| {
        word.is_cue() && (word.look != Look::Word(Shape::Initial) || labels_number())
    })
}

/// Whether the gap joins two parts of one word.
#[inline]
pub(crate) fn is_binding(gap: &str) -> bool {
    matches!(gap, "-" | "’" | "'" | "‐" | "‑")
}

/// Calls `visit` with the length of each start of `gap` that may belong to the field before it.
#[inline]
pub(crate) fn each_tail(word: &Word, gap: &str, mut visit: impl FnMut(usize)) {
    // No style writes a question mark of its own.
    if !gap.starts_with(['?', '!']) {
        visit(0);
    }
    for (offset, mark) in gap.char_indices().take(4) {
        let end = offset + mark.len_utf8();
        match mark {
            // A style's own mark, tucked into a quotation that ends the field: “On ‘Grammar,’” in …
            '.' | ',' if offset == 0 && gap[1..].starts_with("’”") => {}
            '.' if offset == 0 && !may_be_shortened(word, &gap[1..]) => {}
            '.' if offset > 0 && !gap[..offset].ends_with('.') => {}
            '.' | '?' | '!' | ')' | ']' | '”' | '’' | '"' | '\'' | '»' | '“' | '+' | '*' | '#'
            | '%' | '…' | '}' | '$' => visit(end),
            _ => return,
        }
    }
}

fn may_be_shortened(word: &Word, after_dot: &str) -> bool {
    match word.look {
        _ if after_dot.starts_with([',', ';', ':', ')', '.']) => true,
        Look::Word(Shape::Lower) => {
            !word.lists.has(WordList::Common)
                && word.span.len() <= 5
                && word.lists.has(WordList::Abbreviation)
        }
        Look::Word(Shape::Digits(_)) | Look::Year | Look::Doi | Look::Url | Look::Dash => false,
        _ => true,
    }
}

/// Calls `visit` with the length of each end of `gap` that may belong to the field after it.
#[inline]
pub(crate) fn each_head(gap: &str, mut visit: impl FnMut(usize)) {
    visit(0);
    for (offset, mark) in gap.char_indices().rev().take(2) {
        if !matches!(
            mark,
            '(' | '[' | '“' | '‘' | '"' | '\'' | '„' | '«' | '¿' | '¡' | '*' | '#' | '$' | '{'
        ) {
            return;
        }
        visit(gap.len() - offset);
    }
}

/// The marks of the style that may have merged with the `tail` of a field, before `rest`.
#[inline]
pub(crate) fn merged_marks(tail: &str, rest: &str) -> &'static [&'static str] {
    if tail.is_empty() || rest.starts_with(['.', ',', ';', ':']) {
        return &[""];
    }
    match tail.trim_end_matches(['”', '’', '"']).as_bytes().last() {
        Some(b'.') => &["", "."],
        Some(b',') => &[","],
        Some(b'?' | b'!') => &["", ".", ","],
        _ => &[""],
    }
}

/// The offsets of each pair of brackets or quotation marks.
pub(crate) fn find_brackets(text: &str, words: &[Word], pairs: &mut Vec<(usize, usize)>) {
    const DEEPEST: usize = 8;
    // Each pair is checked against each field tried, and no reference has nearly so many.
    const MOST: usize = 64;
    pairs.clear();
    let mut open: smallvec::SmallVec<[(char, usize); DEEPEST]> = smallvec::SmallVec::new();
    for index in 0..=words.len() {
        if pairs.len() >= MOST {
            return pairs.truncate(MOST);
        }
        let gap = gap_before(text, words, index);
        let marks = gap.of(text);
        if matches!(marks, " " | ", " | ". " | "., ")
            || (is_binding(marks) && index > 0 && index < words.len())
        {
            continue;
        }
        for (offset, mark) in marks.char_indices() {
            let closes = |&(opener, _): &(char, usize)| {
                matches!(
                    (opener, mark),
                    ('(', ')')
                        | ('[', ']')
                        | ('{', '}')
                        | ('“', '”')
                        | ('‘', '’')
                        | ('„', '“' | '”' | '"')
                        | ('«', '»')
                        | ('»', '«')
                        | ('"', '"')
                        | ('\'', '\'')
                        | ('*', '*')
                )
            };
            let follows_word = offset == 0 && index > 0;
            match open.iter().rposition(closes) {
                Some(depth) => {
                    pairs.push((open[depth].1, gap.start + offset));
                    open.truncate(depth);
                }
                None if matches!(mark, '"' | '\'') && follows_word => {}
                None if open.len() < DEEPEST
                    && matches!(
                        mark,
                        '(' | '[' | '{' | '“' | '‘' | '„' | '«' | '»' | '"' | '\'' | '*'
                    ) =>
                {
                    open.push((mark, gap.start + offset))
                }
                None => {}
            }
        }
    }
}
