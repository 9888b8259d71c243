//! Tells the titles that are not in English. Other languages have no title case, and German keeps
//! the capitals of its nouns.

/// Common words of English. One of them settles the matter.
#[rustfmt::skip]
pub const ENGLISH_WORDS: &[&str] = &[
    "about", "and", "between", "for", "from", "how", "into", "its", "of", "on", "than", "that", "the",
    "their", "through", "to", "what", "when", "why", "with", "without",
];

/// Common words of other languages.
#[rustfmt::skip]
const FOREIGN_WORDS: &[&str] = &[
    "als", "auf", "aus", "aux", "bei", "da", "dans", "das", "de", "degli", "dei", "del", "della",
    "delle", "dem", "der", "des", "di", "die", "dos", "du", "durch", "een", "ein", "eine", "einer",
    "eines", "el", "em", "en", "et", "für", "het", "il", "im", "la", "las", "le", "les", "los", "mit",
    "nach", "nel", "nella", "och", "og", "para", "pela", "pelo", "por", "pour", "sobre", "sur", "uma",
    "una", "und", "une", "vom", "voor", "zu", "zum", "zur", "zwischen", "über",
];

/// How the words and phrases start that English has borrowed with their foreign spelling.
#[rustfmt::skip]
const LOANS: &[&str] = &[
    "café", "de facto", "de jure", "de novo", "el niño", "en bloc", "en route", "et al.", "la niña",
    "las vegas", "los angeles", "naïve", "rôle", "élite",
];

/// A word with so many letters outside ASCII is in another script, and no symbol such as `αβγ`.
const LEAST_OF_A_SCRIPT: usize = 4;

/// Whether `title` shows another language, and has none of the common words of English.
pub fn is_foreign(title: &str) -> bool {
    let pieces =
        || title.split([' ', ':', ',']).map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    if pieces().any(|word| is_listed(word, ENGLISH_WORDS)) {
        return false;
    }
    // `EM`, `ALS` and `MIT` are no small words, unless the whole title is in capitals.
    let has_small_letters = title.contains(char::is_lowercase);
    let is_acronym = |word: &str| has_small_letters && word.chars().skip(1).any(char::is_uppercase);
    let signs = pieces().filter(|word| looks_foreign(word) && !is_acronym(word)).count();
    signs > 0 && signs > loans_in(title)
}

/// Whether `word` is in `list`, which is in small letters and in order.
pub fn is_listed(word: &str, list: &[&str]) -> bool {
    let small = || word.bytes().map(|byte| byte.to_ascii_lowercase());
    list.binary_search_by(|listed| listed.bytes().cmp(small())).is_ok()
}

fn looks_foreign(word: &str) -> bool {
    if word.is_ascii() {
        return is_listed(word, FOREIGN_WORDS);
    }
    // With a capital, a word with an accent may well be a name: `Gödel`.
    let is_accented = |c: char| c.is_alphabetic() && ('À'..='ɏ').contains(&c);
    word.starts_with(char::is_lowercase) && word.contains(is_accented)
        || word.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count() >= LEAST_OF_A_SCRIPT
        || is_listed(&word.to_lowercase(), FOREIGN_WORDS)
}

fn loans_in(title: &str) -> usize {
    let title = title.to_lowercase();
    let opens_word = |&(at, _): &(usize, &str)| !title[..at].ends_with(char::is_alphabetic);
    LOANS.iter().flat_map(|loan| title.match_indices(loan)).filter(opens_word).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_that_are_searched_are_in_order() {
        assert!(FOREIGN_WORDS.is_sorted() && ENGLISH_WORDS.is_sorted());
    }
}
