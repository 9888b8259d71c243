//! What Unicode says about punctuation, and how a style's mark meets the end of a value.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// The part that a mark can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// White space.
    Space,
    /// An opening bracket.
    Open,
    /// A closing bracket.
    Close,
    /// A quotation mark, which opens in one language and closes in another.
    Quote,
    /// A hyphen or a dash of any length.
    Dash,
    /// The end of a sentence.
    Stop,
    /// A comma, semicolon or colon.
    Pause,
    /// Anything else.
    Other,
}

impl Mark {
    /// The part that `c` can play.
    #[inline]
    pub fn of(c: char) -> Mark {
        const ASCII: [Mark; 128] = {
            let (mut table, mut byte) = ([Mark::Other; 128], 0_u8);
            while byte.is_ascii() {
                table[byte as usize] = match byte {
                    b' ' | b'\t'..=b'\r' => Mark::Space,
                    b'.' | b'?' | b'!' => Mark::Stop,
                    b',' | b';' | b':' => Mark::Pause,
                    b'(' | b'[' | b'{' | b'<' => Mark::Open,
                    b')' | b']' | b'}' | b'>' => Mark::Close,
                    b'"' | b'\'' => Mark::Quote,
                    b'-' => Mark::Dash,
                    _ => Mark::Other,
                };
                byte += 1;
            }
            table
        };
        ASCII.get(c as usize).copied().unwrap_or_else(|| Mark::beyond_ascii(c))
    }

    fn beyond_ascii(c: char) -> Mark {
        match c {
            '。' | '．' | '？' | '！' => Mark::Stop,
            '，' | '；' | '：' | '、' => Mark::Pause,
            '‘'..='‟' => Mark::Quote,
            '−' | '‐'..='―' => Mark::Dash,
            'À'..='ɏ' => Mark::Other,
            _ if c.is_whitespace() => Mark::Space,
            _ => match c.general_category() {
                GeneralCategory::OpenPunctuation => Mark::Open,
                GeneralCategory::ClosePunctuation => Mark::Close,
                GeneralCategory::InitialPunctuation | GeneralCategory::FinalPunctuation => {
                    Mark::Quote
                }
                GeneralCategory::DashPunctuation => Mark::Dash,
                _ => Mark::Other,
            },
        }
    }
}

/// Whether `c` is a hyphen or a dash of any length.
#[inline]
pub fn is_dash(c: char) -> bool {
    Mark::of(c) == Mark::Dash
}

/// Whether `c` is a quotation mark.
#[inline]
pub fn is_quote(c: char) -> bool {
    Mark::of(c) == Mark::Quote
}

/// Whether `c` is a sign of mathematics or of a currency, or a picture, and not in ASCII.
pub fn is_sign(c: char) -> bool {
    use GeneralCategory::*;
    !c.is_ascii() && matches!(c.general_category(), MathSymbol | CurrencySymbol | OtherSymbol)
}

/// Whether `close` can end what `open` began: a bracket, a quotation, or one mark on both sides.
pub fn pairs(open: char, close: char) -> bool {
    let is_single = |quote| matches!(quote, '\'' | '‘' | '’' | '‚' | '‛' | '‹' | '›');
    match (Mark::of(open), Mark::of(close)) {
        (Mark::Open, Mark::Close) => (close as u32).wrapping_sub(open as u32) <= 2,
        (Mark::Quote, Mark::Quote) => is_single(open) == is_single(close),
        (Mark::Other, Mark::Other) => open == close && !open.is_alphanumeric(),
        _ => false,
    }
}

/// How many more brackets `text` opens than it closes.
pub fn bracket_depth(text: &str) -> isize {
    let step = |c| isize::from(Mark::of(c) == Mark::Open) - isize::from(Mark::of(c) == Mark::Close);
    text.chars().map(step).sum()
}

/// Whether `value` ends a sentence, so that a style's full stop after it is not written.
#[inline]
pub fn ends_with_stop(value: &str) -> bool {
    !value.as_bytes().last().is_none_or(u8::is_ascii_alphanumeric)
        && without_own_quotes(value).ends_with(|c| Mark::of(c) == Mark::Stop)
}

/// `value` without the quotation marks that it ends with. An apostrophe is none.
pub fn without_own_quotes(value: &str) -> &str {
    let bare = value.trim_end_matches(is_quote);
    let is_quoted = bare.len() < value.len() && bare.contains(|c| is_quote(c) && c != '’');
    if is_quoted { bare } else { value }
}

/// The quotation mark that stands right before `offset`.
pub fn opening_quote(text: &str, offset: usize) -> Option<char> {
    let before = &text[..offset];
    before.chars().next_back().filter(|&c| is_quote(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_pair_by_their_category() {
        for (open, close) in
            [('(', ')'), ('⟦', '⟧'), ('《', '》'), ('»', '«'), ('„', '“'), ('~', '~')]
        {
            assert!(pairs(open, close), "{open}{close}");
        }
        for (open, close) in
            [('(', ']'), (')', '('), ('-', '-'), ('.', '.'), ('*', '_'), ('“', '’')]
        {
            assert!(!pairs(open, close), "{open}{close}");
        }
    }

    #[test]
    fn a_stop_counts_inside_a_quotation_but_not_before_an_apostrophe() {
        assert!(ends_with_stop("Who is “he?”"));
        assert!(!ends_with_stop("The Bros.’"));
    }
}
