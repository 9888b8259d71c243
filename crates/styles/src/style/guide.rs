//! What the best-known style guides say about titles, and their CSL files cannot.

use super::case::AfterColon;
use super::sheet::Sheet;

#[derive(Clone, Copy, Debug)]
pub(super) struct Guide {
    /// Whether books, reports and the like have sentence case too, and not only articles and chapters.
    pub lowers_whole_works: bool,
    pub after_colon: AfterColon,
}

/// Words in the name of a style, and the guide that they show it to follow.
const GUIDES: [(&[&str], Guide); 3] = [
    (&["apa"], Guide { lowers_whole_works: true, after_colon: AfterColon::Capital }),
    (
        &["nlm", "vancouver", "national-library-of-medicine", "cse", "plos", "cite-them-right"],
        Guide { lowers_whole_works: true, after_colon: AfterColon::Small },
    ),
    (
        &["american-medical-association", "nature"],
        Guide { lowers_whole_works: false, after_colon: AfterColon::Small },
    ),
];

impl Guide {
    pub fn of(sheet: &Sheet) -> Self {
        let name = format!("-{}-", sheet.name());
        let is_named =
            |words: &[&str]| words.iter().any(|word| name.contains(&format!("-{word}-")));
        let known = GUIDES.iter().find(|(words, _)| is_named(words)).map(|&(_, guide)| guide);
        known.unwrap_or(Self { lowers_whole_works: false, after_colon: AfterColon::AsItIs })
    }
}
