//! DOIs and web addresses, which are copied whole whatever marks they hold.

use std::ops::RangeInclusive;

use crate::marks::Mark;

/// What an address at the start of some text is, with its length in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// The address that resolves DOIs, such as `https://doi.org/`. A DOI follows it.
    Resolver(usize),
    /// A DOI, from its `10.` on.
    Doi(usize),
    /// The identifier of a paper on arXiv: `2011.09127v2`, `hep-ph/9607731`.
    Arxiv(usize),
    /// Any other web address.
    Url(usize),
}

impl Link {
    /// Its length in bytes.
    pub const fn length(self) -> usize {
        let (Link::Resolver(length) | Link::Doi(length) | Link::Arxiv(length) | Link::Url(length)) =
            self;
        length
    }

    /// The link that opens `text`, without the punctuation that follows it.
    #[inline]
    pub fn at_start(text: &str) -> Option<Link> {
        match text.as_bytes() {
            [b'1', b'0', b'.', ..] if is_doi(text) => Some(Link::Doi(length(text))),
            [b'h' | b'H', b't', b't', b'p', ..]
            | [b'w', b'w', b'w', b'.', ..]
            | [b'f', b't', b'p', b':', ..]
            | [b'd', b'o' | b'x', b'i' | b'.', b'.' | b'd', ..] => address(text),
            [b'0'..=b'3', _, b'0' | b'1', _, b'.', b'0'..=b'9', ..] => arxiv(text, 5, 4..=5),
            [b'a'..=b'z', ..] => old_arxiv(text),
            _ => None,
        }
    }
}

/// The identifier whose last number starts at `start`, and has so many digits.
fn arxiv(text: &str, start: usize, digits: RangeInclusive<usize>) -> Option<Link> {
    let count =
        |from: usize| text.as_bytes()[from..].iter().take_while(|b| b.is_ascii_digit()).count();
    let end = start + count(start);
    let version =
        if text[end..].starts_with('v') && count(end + 1) > 0 { 1 + count(end + 1) } else { 0 };
    let is_dated = start > 5 || !text.as_bytes()[0].is_ascii_digit() || count(0) == 4;
    (digits.contains(&(end - start)) && is_dated).then_some(Link::Arxiv(end + version))
}

#[inline]
fn old_arxiv(text: &str) -> Option<Link> {
    let archive =
        text.bytes().take(17).position(|b| !b.is_ascii_alphabetic() && b != b'-' && b != b'.')?;
    (text.as_bytes()[archive] == b'/').then(|| arxiv(text, archive + 1, 7..=7))?
}

fn address(text: &str) -> Option<Link> {
    let whole = &text[..length(text)];
    let host = whole.split_once("://").map_or(whole, |(_, host)| host);
    let path = ["doi.org/", "dx.doi.org/", "www.doi.org/"]
        .iter()
        .find_map(|resolver| host.strip_prefix(resolver));
    match path {
        Some(doi) if is_doi(doi) => Some(Link::Resolver(whole.len() - doi.len())),
        _ => (host.len() < whole.len() || whole.starts_with("www."))
            .then_some(Link::Url(whole.len())),
    }
}

fn is_doi(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("10.") else { return false };
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    digits >= 4 && rest[digits..].starts_with('/')
}

/// Up to the next space, less closing punctuation and brackets that the link did not open.
fn length(text: &str) -> usize {
    let mut link = text.split(char::is_whitespace).next().unwrap_or(text);
    if link.ends_with(char::is_alphanumeric) {
        return link.len();
    }
    let mut unopened = [('(', ')'), ('[', ']'), ('<', '>'), ('{', '}')].map(|(open, close)| {
        (close, link.matches(close).count().saturating_sub(link.matches(open).count()))
    });
    while let Some(last) = link.chars().next_back() {
        match unopened.iter_mut().find(|(close, count)| *close == last && *count > 0) {
            Some((_, count)) => *count -= 1,
            None if !last.is_alphanumeric()
                && !matches!(Mark::of(last), Mark::Close)
                && !"/=#_-".contains(last) => {}
            None if Mark::of(last) == Mark::Close && !last.is_ascii() => {}
            None => break,
        }
        link = &link[..link.len() - last.len_utf8()];
    }
    link.len()
}
