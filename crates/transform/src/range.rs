//! Page ranges: their dash, and how much of the last page is written.

use std::borrow::Cow;

use bibreformat_token::{Span, is_word_char};

use crate::facet::Shorten;
use crate::find::MOST_PLACES;
use crate::marks::{Mark, is_dash};
use crate::settings::{Literals, Settings};
use crate::{Facet, Haystack};

/// No dash of a range has more bytes.
const LONGEST_DASH: usize = 9;

/// Two ends with a dash between.
struct Range<'t> {
    first: &'t str,
    dash: &'t str,
    last: &'t str,
}

impl<'t> Range<'t> {
    /// Any marks may be the dash, but for those that part a list or a number.
    fn read(text: &'t str) -> Option<Self> {
        let first = &text[..text.find(|c| !is_word_char(c))?];
        let last = text[first.len()..].trim_start_matches(|c| !is_word_char(c));
        let dash = &text[first.len()..text.len() - last.len()];
        let is_end = |end: &str| !end.is_empty() && !end.contains(|c| is_dash(c) || c == ' ');
        (is_end(first) && is_end(last) && may_be_dash(dash)).then_some(Self { first, dash, last })
    }

    /// The letters before both numbers, the first number, and the last with its omitted digits.
    fn numbers(&self) -> Option<(&'t str, &'t str, Cow<'t, str>)> {
        let (prefix, first) = self.first.split_at(self.first.find(|c: char| c.is_ascii_digit())?);
        let last = self.last.strip_prefix(prefix).unwrap_or(self.last);
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        if !is_number(first) || !is_number(last) {
            return None;
        }
        let omitted = &first[..first.len().saturating_sub(last.len())];
        let last =
            if omitted.is_empty() { Cow::from(last) } else { Cow::from([omitted, last].concat()) };
        // A range that runs backwards is a code or a slip, and is left as it is.
        (last.len() > first.len() || *last >= *first).then_some((prefix, first, last))
    }

    fn write(&self, shorten: Shorten, settings: &mut Settings, out: &mut String) {
        out.push_str(self.first);
        if shorten == Shorten::First {
            return;
        }
        out.push_str(settings.literal(Facet::Dash).unwrap_or(self.dash));
        let Some((prefix, first, last)) = self.numbers().filter(|_| shorten != Shorten::Keep)
        else {
            return out.push_str(self.last);
        };
        let kept = digits_kept(first, &last, shorten);
        if kept == last.len() && (shorten == Shorten::Full || self.last.starts_with(prefix)) {
            out.push_str(prefix);
        }
        out.push_str(&last[last.len() - kept..]);
    }
}

fn may_be_dash(marks: &str) -> bool {
    let mut inner = marks.trim().chars().map(Mark::of);
    let is_lone_stop = inner.clone().eq([Mark::Stop]);
    !marks.trim().is_empty()
        && marks.len() <= LONGEST_DASH
        && !is_lone_stop
        && inner.all(|mark| matches!(mark, Mark::Dash | Mark::Other | Mark::Stop))
}

/// The marks in `output` that may be the dash of the range `text`.
pub(crate) fn dashes(text: &str, output: &Haystack) -> Vec<String> {
    let Some(range) = text.split([',', ';']).find_map(|part| Range::read(part.trim())) else {
        return Vec::new();
    };
    let after = |first: Span| {
        let rest = &output.text()[first.end..];
        Some(&rest[..rest.find(is_word_char)?])
            .filter(|marks| may_be_dash(marks))
            .map(str::to_owned)
    };
    output.occurrences(range.first).take(MOST_PLACES).filter_map(after).collect()
}

fn digits_kept(first: &str, last: &str, shorten: Shorten) -> usize {
    let all = last.len();
    if first.len() != all {
        return all;
    }
    let changed =
        (all - first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count()).max(1);
    match shorten {
        Shorten::Minimal => changed,
        Shorten::Two => changed.max(2).min(all),
        Shorten::Chicago | Shorten::OldChicago if all < 3 || first.ends_with("00") => all,
        Shorten::OldChicago if all == 4 && changed == 3 => all,
        Shorten::Chicago | Shorten::OldChicago if first.as_bytes()[all - 2] == b'0' => changed,
        Shorten::Chicago | Shorten::OldChicago => changed.max(2),
        Shorten::Keep | Shorten::Full | Shorten::First => all,
    }
}

/// Appends a page, a range, or a list of them.
pub(crate) fn write_pages(text: &str, settings: &mut Settings, out: &mut String) {
    for part in text.split_inclusive([',', ';']) {
        let bare = part.trim_matches([',', ';', ' ']);
        let Some(range) = Range::read(bare) else {
            out.push_str(part);
            continue;
        };
        let start = part.len() - part.trim_start_matches([',', ';', ' ']).len();
        out.push_str(&part[..start]);
        range.write(settings.get(), settings, out);
        out.push_str(&part[start + bare.len()..]);
    }
}

/// Appends a number; in a double one, such as `3-4`, only the dash may change.
pub(crate) fn write_count(text: &str, settings: &mut Settings, out: &mut String) {
    let is_double =
        |range: &Range| range.first.starts_with(char::is_numeric) && range.dash.contains(is_dash);
    match Range::read(text).filter(is_double) {
        Some(range) => range.write(Shorten::Keep, settings, out),
        None => out.push_str(text),
    }
}

/// `pages` with every range in full and with an en dash: `157-81` gives `157–181`.
pub fn full_range(pages: &str) -> String {
    let mut literals = Literals::default();
    literals[Facet::Dash.open_index()] = pages.contains(is_dash).then(|| "–".to_owned());
    let mut full = String::with_capacity(pages.len() + 4);
    write_pages(pages, &mut Settings::usual(&literals), &mut full);
    full
}

/// Whether `pages` names more than one page, and so takes a plural label.
pub(crate) fn is_several(pages: &str) -> bool {
    if pages.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    pages.contains(|c| is_dash(c) || c == ',')
        || pages.trim_end_matches('.').ends_with('f')
        || Range::read(pages).is_some()
}
