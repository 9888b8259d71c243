//! Numbers and ranges with commas between them: `1, 3–5`, `2, p. 56`, `13(p100)`.

use std::ops::RangeInclusive;

use crate::find::pages;
use crate::prose::{DASHES, starts_with_decimals};

/// No citation has more works.
const MOST_WORKS: usize = 500;

#[derive(Clone, Debug, Default)]
pub(super) struct Series {
    pub parts: Vec<(RangeInclusive<usize>, Option<String>)>,
}

impl Series {
    /// The series that `text` starts with, and what follows it.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let (mut series, mut rest, mut next) = (Self::default(), text, Some(text));
        while let Some((range, after)) =
            next.and_then(range).filter(|_| series.parts.len() < MOST_WORKS)
        {
            let (pages, after) =
                locator(after).map_or((None, after), |it| (Some(it.0.into()), it.1));
            series.parts.push((range, pages));
            (rest, next) = (after, separator(after));
        }
        (1..=MOST_WORKS).contains(&series.count()).then_some((series, rest))
    }

    pub fn of(number: usize) -> Self {
        Self { parts: vec![(number..=number, None)] }
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| part.0.clone())
    }

    pub fn count(&self) -> usize {
        self.parts.iter().map(|(range, _)| range.end() + 1 - range.start()).sum()
    }

    pub fn single(&self) -> Option<usize> {
        self.numbers().next().filter(|_| self.count() == 1)
    }

    /// Its two ends, if it could be an interval: `2, 5` or `2–5`.
    pub fn bounds(&self) -> Option<(usize, usize)> {
        let ends = (self.numbers().next()?, *self.parts.last()?.0.end());
        let is_pair = self.parts.len() == 1 || self.count() == 2;
        (is_pair && ends.0 < ends.1 && self.parts.iter().all(|it| it.1.is_none())).then_some(ends)
    }

    /// Adds `next`, which stands behind `gap`, if that joins them: `[1], [3]` or `[1]–[3]`.
    pub fn join(&mut self, gap: &str, next: &Self) -> bool {
        let (Some(last), Some(first)) = (self.parts.last(), next.parts.first()) else {
            return false;
        };
        let span = *last.0.start()..=*first.0.end();
        match gap.trim() {
            _ if self.count() + next.count() > MOST_WORKS => return false,
            "" | "," | ";" => self.parts.extend_from_slice(&next.parts),
            gap if gap.trim_matches(DASHES).is_empty()
                && (2..MOST_WORKS).contains(&span.clone().count()) =>
            {
                self.parts.pop();
                self.parts.push((span, first.1.clone()));
                self.parts.extend_from_slice(&next.parts[1..]);
            }
            _ => return false,
        }
        true
    }
}

/// A whole number that can be an entry's.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take(6).take_while(u8::is_ascii_digit).count());

    let goes_on = starts_with_decimals(rest)
        || rest.starts_with(|c: char| c.is_alphanumeric() || "%/°×".contains(c));
    Some((digits.parse().ok()?, rest)).filter(|_| !goes_on && !digits.starts_with('0'))
}

fn range(text: &str) -> Option<(RangeInclusive<usize>, &str)> {
    let (first, rest) = number(text)?;
    let Some(after_dash) = rest.trim_start().strip_prefix(DASHES) else {
        return Some((first..=first, rest));
    };
    let (last, rest) = number(after_dash.trim_start_matches(DASHES).trim_start())?;
    let last = pages::completed(first, last);
    (first < last).then_some((first..=last, rest))
}

fn locator(text: &str) -> Option<(&str, &str)> {
    if let Some(inside) = text.strip_prefix('(') {
        let (pages, rest) = pages::labelled(inside)?;
        return Some((pages, rest.strip_prefix(')')?));
    }
    pages::labelled(text.strip_prefix([',', ':']).unwrap_or(text).trim_start())
}

fn separator(text: &str) -> Option<&str> {
    let after_mark = text.trim_start().strip_prefix([',', ';', '，']).map(str::trim_start);
    let rest = after_mark.unwrap_or(text.trim_start());
    ["and ", "& "].iter().find_map(|word| rest.strip_prefix(word)).or(after_mark)
}
