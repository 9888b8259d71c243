//! Changes of letter case.

use std::borrow::Cow;

use crate::class::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Case {
    Kept,
    Upper,
    Lower,
    /// Each word starts with a capital, and the rest is small.
    Title,
    /// Only the first letter is a capital.
    Sentence,
    /// The first letter is a capital, and the rest is kept.
    Opening,
}

impl Case {
    /// Simplest first.
    pub(crate) const ALL: [Case; 6] =
        [Case::Kept, Case::Upper, Case::Lower, Case::Title, Case::Sentence, Case::Opening];

    pub(crate) fn cost(self) -> f32 {
        if self == Case::Kept { 0.0 } else { 1.0 }
    }

    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        Cow::Owned(match self {
            Case::Kept => return text.into(),
            Case::Upper => text.to_uppercase(),
            Case::Lower => text.to_lowercase(),
            Case::Title => capitalize(&text.to_lowercase(), usize::MAX),
            Case::Sentence => capitalize(&text.to_lowercase(), 1),
            Case::Opening => capitalize(text, 1),
        })
    }
}

/// `text` with a capital at the start of its first `count` words.
fn capitalize(text: &str, count: usize) -> String {
    let (mut written, mut at) = (String::with_capacity(text.len()), 0);
    for word in Class::Alphanumeric.runs(text).take(count) {
        let mut letters = word.of(text).chars();
        let before = &text[at..word.start];
        written.push_str(before);
        // The "s" of "Nix's" starts no word, but the "Neil" of "O'Neil" does.
        if !(at > 0 && matches!(before, "'" | "’") && word.len() <= 2) {
            written.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        written.push_str(letters.as_str());
        at = word.end;
    }
    written + &text[at..]
}

/// How many bytes at the start of `source` could, in some case, be the start of `target`.
pub(crate) fn shared_start(source: &str, target: &str) -> usize {
    let plain = |(a, b): &(u8, u8)| a.is_ascii() && a.eq_ignore_ascii_case(b);
    let skipped = source.bytes().zip(target.bytes()).take_while(plain).count();
    let goes_on_plainly = |text: &str| text.as_bytes().get(skipped).is_none_or(u8::is_ascii);
    if goes_on_plainly(source) && goes_on_plainly(target) {
        return skipped;
    }
    let mut wanted = target[skipped..].chars().flat_map(char::to_uppercase);
    let differs = |c: char| c.to_uppercase().any(|capital| wanted.next() != Some(capital));
    source[skipped..].find(differs).map_or(source.len(), |at| skipped + at)
}
