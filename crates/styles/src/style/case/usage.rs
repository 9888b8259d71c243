//! Tells the ordinary words of an English title from its proper names.

use super::word::Word;

/// How an English word is used, in whatever case it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordUse {
    /// As an ordinary word: `theory`.
    Common,
    /// As a proper name: `Europe`.
    Name,
    /// As both: `field`, `Turkey`.
    Either,
    /// It is not known.
    Unknown,
}

/// Tells how a word is used.
pub type Words<'a> = &'a (dyn Fn(&str) -> WordUse + Sync);

/// Ordinary words that are part of the proper name which follows them.
#[rustfmt::skip]
const NAME_OPENERS: &[&str] = &[
    "cape", "central", "east", "eastern", "fort", "great", "lake", "latin", "mount", "new", "north",
    "northern", "port", "saint", "south", "southeast", "southern", "west", "western",
];

/// Ordinary words that are part of the proper name which they follow.
#[rustfmt::skip]
const NAME_CLOSERS: &[&str] = &[
    "basin", "bay", "city", "county", "empire", "island", "islands", "mountains", "ocean",
    "peninsula", "plateau", "province", "republic", "revolution", "river", "sea", "union",
    "university", "valley", "war",
];

/// Proper names that are made of ordinary words.
#[rustfmt::skip]
const NAMES_OF_TWO: &[[&str; 2]] = &[
    ["Civil", "War"], ["Cold", "War"], ["Middle", "Ages"], ["Middle", "East"], ["New", "Deal"],
    ["North", "Sea"], ["Supreme", "Court"], ["Third", "World"], ["United", "Kingdom"],
    ["United", "Nations"], ["United", "States"], ["World", "Bank"], ["World", "War"],
];

/// Endings that ordinary words have, and names hardly ever.
#[rustfmt::skip]
const COMMON_ENDINGS: &[&str] = &[
    "ability", "able", "ally", "ase", "ases", "ated", "ating", "cyte", "cytes", "emia", "genic", "ical",
    "itis", "ities", "ity", "ive", "ized", "izing", "logy", "ment", "ments", "metric", "ness", "omic",
    "omics", "osis", "ous", "pathy", "scopy", "sion", "tion", "tional", "tions", "tomy", "tory", "ular",
];

/// Endings of technical terms. Among shorter words than [`SHORTEST_TERM`], names have them too.
const TERM_ENDINGS: &[&str] = &["al", "ate", "ed", "ene", "ic", "ide", "ing", "ose", "some"];
const SHORTEST_TERM: usize = 9;

/// The endings of plurals and verbs, each with what it has taken the place of.
const INFLECTIONS: [(&str, &str); 7] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")];

/// How `word` is used: as `words` say, or else as its stem or its ending suggests.
pub(super) fn use_of(word: &Word, words: Words) -> WordUse {
    if word.is_minor {
        return WordUse::Common;
    }
    let bare = owner(word.text).unwrap_or(word.text);
    match words(bare) {
        WordUse::Unknown => {
            let small = bare.to_lowercase();
            let has_ending = |it: &&str| small.len() > it.len() + 3 && small.ends_with(it);
            let is_long_term = small.len() >= SHORTEST_TERM && TERM_ENDINGS.iter().any(has_ending);
            let mut stems = INFLECTIONS
                .iter()
                .filter_map(|(ending, end)| Some(small.strip_suffix(ending)?.to_owned() + end));
            let is_inflected = stems.any(|stem| stem.len() > 3 && words(&stem) == WordUse::Common);
            let is_common = is_inflected || is_long_term || COMMON_ENDINGS.iter().any(has_ending);
            if is_common { WordUse::Common } else { WordUse::Unknown }
        }
        known => known,
    }
}

/// Whether two neighbours are one proper name, though either may be an ordinary word: `New York`.
pub(super) fn make_name(first: &Word, second: &Word, words: Words) -> bool {
    let is_name = |it: &Word| {
        it.is_capitalized() && matches!(use_of(it, words), WordUse::Name | WordUse::Unknown)
    };
    NAMES_OF_TWO.contains(&[first.text, second.text])
        || first.is_among(NAME_OPENERS) && is_name(second)
        || is_name(first) && second.is_among(NAME_CLOSERS)
}

/// `Down` in `Down’s`.
pub(super) fn owner(word: &str) -> Option<&str> {
    word.strip_suffix(['s', 'S'])?.strip_suffix(['\'', '’'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_that_are_searched_are_in_order() {
        assert!(NAME_OPENERS.is_sorted() && NAME_CLOSERS.is_sorted());
    }
}
