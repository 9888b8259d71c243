//! Lists of family names alone, such as "Kang, Korda, Platt". Their marks are those of inverted names.

use super::{NamePart, Parts};
use crate::WordList;
use crate::words::{Look, Word};

/// `parts` with a name for each word, if the words that they take for given names are family names.
pub(super) fn family_names(text: &str, words: &[Word], parts: &[NamePart]) -> Option<Parts> {
    let names = || words.iter().zip(parts).filter(|(_, part)| !part.is_literal());
    let given = || names().filter(|(_, part)| **part == NamePart::TrailingGiven).map(|it| it.0);
    let is_apart = |(pair, parts): (&[Word], &[NamePart])| {
        parts.iter().any(|part| part.is_literal())
            || text[pair[0].span.end..pair[1].span.start] == *", "
    };
    let is_bare = |(word, part): (&Word, &NamePart)| {
        let is_suffix = matches!(part, NamePart::InnerSuffix | NamePart::TrailingSuffix);
        word.look == Look::Capitalized && !(is_suffix && word.span.len() <= "Jnr".len())
    };
    let (is_given, is_family) = (
        |word: &Word| word.lists.has(WordList::Given),
        |word: &Word| word.lists.has(WordList::Family),
    );
    // Two words are nearly always one person, and words that do not pair up nearly never are people.
    let are_families = || match names().count() == 2 * given().count() {
        true => given().count() > 1 && given().all(is_family) && !given().any(is_given),
        false => {
            names().any(|(word, _)| is_family(word))
                && given().all(|word| is_family(word) || !is_given(word))
        }
    };
    let is_so = names().all(is_bare)
        && given().next().is_some()
        && words.windows(2).zip(parts.windows(2)).all(is_apart)
        && are_families();
    let alone = |&part: &NamePart| match part {
        NamePart::Others => part,
        NamePart::Joint | NamePart::InvertedJoint => NamePart::Joint,
        _ => NamePart::Body,
    };
    is_so.then(|| parts.iter().map(alone).collect())
}
