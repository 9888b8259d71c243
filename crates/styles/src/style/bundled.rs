//! The styles that come with hayagriva, by name.

use bibreformat_token::fold;
use hayagriva::archive::ArchivedStyle;

use super::StyleError;

/// Short names, beyond hayagriva's own, and the styles that they stand for.
const SHORT_NAMES: &[(&str, &str)] = &[
    ("abnt", "associacao-brasileira-de-normas-tecnicas"),
    ("acm", "association-for-computing-machinery"),
    ("acs", "american-chemical-society"),
    ("agu", "american-geophysical-union"),
    ("ama", "american-medical-association"),
    ("apa-7", "apa"),
    ("aps", "american-physics-society"),
    ("apsa", "american-political-science-association"),
    ("asa", "american-sociological-association"),
    ("bmc", "biomed-central"),
    ("chicago", "chicago-author-date"),
    ("cse", "cse-name-year"),
    ("dgps", "deutsche-gesellschaft-für-psychologie"),
    ("harvard", "harvard-cite-them-right"),
    ("iso-690", "iso-690-author-date"),
    ("lancet", "the-lancet"),
    ("lncs", "springer-lecture-notes-in-computer-science"),
    ("mdpi", "multidisciplinary-digital-publishing-institute"),
    ("mhra", "modern-humanities-research-association-notes"),
    ("mla-9", "mla"),
    ("nlm", "nlm-citation-sequence"),
    ("turabian", "turabian-author-date"),
];

/// Styles that are not offered, and what they leave out.
const LOSSY: &[(&str, &str)] = &[
    ("alphanumeric", "authors"),
    ("angewandte-chemie", "titles"),
    ("future-medicine", "titles"),
    ("royal-society-of-chemistry", "titles"),
];

fn loss(style: ArchivedStyle) -> Option<&'static str> {
    LOSSY.iter().find(|(name, _)| style.names().contains(name)).map(|&(_, loses)| loses)
}

fn all() -> impl Iterator<Item = (&'static str, ArchivedStyle)> {
    let styles = ArchivedStyle::all().iter();
    let own = styles.flat_map(|&style| style.names().iter().map(move |&name| (name, style)));
    let short = |&(short, name)| Some((short, ArchivedStyle::by_name(name)?));
    own.chain(SHORT_NAMES.iter().filter_map(short))
}

pub(super) fn names() -> Vec<&'static str> {
    let offered = all().filter(|&(_, style)| loss(style).is_none());
    let mut names: Vec<_> = offered.map(|(name, _)| name).collect();
    names.sort_unstable();
    names
}

pub(super) fn find(name: &str) -> Result<ArchivedStyle, StyleError> {
    let wanted = key(name);
    let Some((_, style)) = all().find(|(name, _)| key(name) == wanted) else {
        return Err(StyleError::Unknown { name: name.into(), near: near(&wanted) });
    };
    loss(style).map_or(Ok(style), |loses| Err(StyleError::Lossy { name: name.into(), loses }))
}

/// A name without its case, accents and separators.
fn key(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).take(100).collect()
}

fn near(wanted: &str) -> Vec<&'static str> {
    let likeness = |name: &str| {
        let name = key(name);
        strsim::jaro_winkler(&name, wanted) + f64::from(u8::from(name.contains(wanted)))
    };
    let mut names = names();
    names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    names.truncate(4);
    names
}

#[cfg(test)]
mod tests;
