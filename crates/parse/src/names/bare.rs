//! Lists of family names alone, such as "Kang, Korda, Platt". Their marks are those of inverted names.

use super::{NamePart, Parts};
use crate::WordList;
use crate::words::{Look, Word};

/// `parts` with a name for each word, if no word that they take for a given name is known as one.
pub(super) fn family_names(text: &str, words: &[Word], parts: &[NamePart]) -> Option<Parts> {
    let names = || words.iter().zip(parts).filter(|(_, part)| !part.is_literal());
    let given = || names().filter(|(_, part)| **part == NamePart::TrailingGiven).map(|it| it.0);
    let is_apart = |(pair, parts): (&[Word], &[NamePart])| {
        parts.iter().any(|part| part.is_literal())
            || text[pair[0].span.end..pair[1].span.start] == *", "
    };
    let is_bare = |(word, part): (&Word, &NamePart)| {
        word.look == Look::Capitalized
            && !matches!(part, NamePart::InnerSuffix | NamePart::TrailingSuffix)
    };
    let count = given().count();
    // Where the words do not pair up, a known family name among them is enough.
    let is_family = |word: &Word| word.lists.has(WordList::Family);
    let are_families = match names().count() == 2 * count {
        true => given().all(is_family),
        false => names().any(|(word, _)| is_family(word)),
    };
    let is_so = count > 0
        && names().all(is_bare)
        && words.windows(2).zip(parts.windows(2)).all(is_apart)
        && !given().any(|word| word.lists.has(WordList::Given))
        && are_families;
    let alone = |&part: &NamePart| match part {
        NamePart::Others => part,
        NamePart::Joint | NamePart::InvertedJoint => NamePart::Joint,
        _ => NamePart::Body,
    };
    is_so.then(|| parts.iter().map(alone).collect())
}
