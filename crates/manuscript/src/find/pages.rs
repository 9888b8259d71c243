//! The pages that a citation points to.

use std::ops::RangeInclusive;

use crate::prose::{DASHES, starts_with_decimals};

/// The pages that `text` starts with after a label such as "p.", and what follows them.
pub(super) fn labelled(text: &str) -> Option<(&str, &str)> {
    const LABELS: [&str; 7] = ["pages", "page", "pp.", "pp", "p.", "p", "S."];
    let label = LABELS.iter().find(|&label| text.starts_with(label))?;
    let rest = text[label.len()..].trim_start();
    let is_set_off = rest.len() + 1 < text.len() && !text.starts_with("pp") || label.ends_with('.');
    let is_plural = matches!(*label, "pages" | "pp." | "pp");
    let (mut pages, mut after) = range(rest, is_set_off)?;
    while is_plural
        && let Some((more, end)) =
            after.strip_prefix(',').and_then(|it| range(it.trim_start(), false))
        && more.parse::<u32>().map_or(true, |page| page < 1500)
    {
        (pages, after) = (&rest[..rest.len() - end.len()], end);
    }
    Some((pages, after))
}

/// The pages from the first to the last of `1973–95`.
pub(super) fn numbers(range: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = range.split_once(DASHES)?;
    let first = first.parse().ok()?;
    Some(first..=completed(first, last.parse().ok()?))
}

/// The end of a range that may leave out what it has in common with the start: 115 for `112–5`.
pub(super) fn completed(first: usize, last: usize) -> usize {
    let unit = 10_usize.saturating_pow(last.max(1).ilog10() + 1);
    if last < first { (first - first % unit).saturating_add(last) } else { last }
}

/// The page or range that `text` starts with, and what follows it.
pub(super) fn range(text: &str, may_be_roman: bool) -> Option<(&str, &str)> {
    let page = |text: &str| {
        let digits = text.bytes().take(7).take_while(u8::is_ascii_digit).count();
        let roman =
            text.bytes().take(7).take_while(|it| may_be_roman && b"ivxl".contains(it)).count();
        Some(digits.max(roman)).filter(|&length| length > 0)
    };
    let mut rest = &text[page(text)?..];
    let after_dash = rest.trim_start_matches(DASHES);
    if let Some(length) = page(after_dash).filter(|_| after_dash.len() < rest.len()) {
        rest = &after_dash[length..];
    }
    rest = ["ff.", "ff", "f.", " ff.", " f."]
        .iter()
        .find_map(|it| rest.strip_prefix(it))
        .unwrap_or(rest);

    let goes_on =
        starts_with_decimals(rest) || rest.starts_with(|c: char| c.is_alphanumeric() || c == '%');
    (!goes_on).then(|| text.split_at(text.len() - rest.len()))
}
