//! Page ranges: their dash, and how much of the last page is written.

use std::borrow::Cow;

use crate::facet::{Dash, Shorten};
use crate::settings::Settings;

/// Whether `c` is a hyphen or a dash of any length.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// Two ends with a dash between.
struct Range<'t> {
    first: &'t str,
    dash: &'t str,
    last: &'t str,
}

impl<'t> Range<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let first = text[..text.find(is_dash)?].trim_end();
        let last = text[first.len()..].trim_start_matches(|c| is_dash(c) || c == ' ');
        let dash = &text[first.len()..text.len() - last.len()];
        let is_end = |end: &str| !end.is_empty() && !end.contains(|c| is_dash(c) || c == ' ');
        (is_end(first) && is_end(last)).then_some(Self { first, dash, last })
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

    fn write(&self, dash: Dash, shorten: Shorten, out: &mut String) {
        out.push_str(self.first);
        if shorten == Shorten::First {
            return;
        }
        out.push_str(match dash {
            Dash::Keep => self.dash,
            Dash::En => "–",
            Dash::Hyphen => "-",
            Dash::Double => "--",
            Dash::Em => "—",
            Dash::SpacedEn => " – ",
            Dash::SpacedHyphen => " - ",
            Dash::NoBreak => "\u{2011}",
        });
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
        let Some((range, (before, after))) = Range::read(bare).zip(part.split_once(bare)) else {
            out.push_str(part);
            continue;
        };
        let shorten = settings.get::<Shorten>();
        let dash = if shorten == Shorten::First { Dash::Keep } else { settings.get() };
        out.push_str(before);
        range.write(dash, shorten, out);
        out.push_str(after);
    }
}

/// Appends a number; in a double one, such as `3-4`, only the dash may change.
pub(crate) fn write_count(text: &str, settings: &mut Settings, out: &mut String) {
    match Range::read(text).filter(|range| range.first.starts_with(|c: char| c.is_ascii_digit())) {
        Some(range) => range.write(settings.get(), Shorten::Keep, out),
        None => out.push_str(text),
    }
}

/// `pages` with every range in full and with an en dash: `157-81` gives `157–181`.
pub fn full_range(pages: &str) -> String {
    let mut settings = Settings::new([0; crate::Facet::COUNT]);
    settings.options[crate::Facet::Dash as usize] = Dash::En as u8;
    settings.options[crate::Facet::Shorten as usize] = Shorten::Full as u8;
    let mut full = String::with_capacity(pages.len() + 4);
    write_pages(pages, &mut settings, &mut full);
    full
}

/// Whether `pages` names more than one page, and so takes a plural label.
pub fn is_several(pages: &str) -> bool {
    pages.contains(|c| is_dash(c) || c == ',') || pages.trim_end_matches('.').ends_with('f')
}
