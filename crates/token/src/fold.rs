use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `word` in small letters without accents or ligatures, so that its spellings compare equal.
pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    fold_into(word, &mut folded);
    folded
}

/// Appends [`fold`] of `word` to `folded`.
#[inline]
pub fn fold_into(word: &str, folded: &mut String) {
    if word.is_ascii() {
        let start = folded.len();
        folded.push_str(word);
        folded[start..].make_ascii_lowercase();
        return;
    }
    // Through capitals first, so that "ß" meets "SS" and a final sigma meets any other.
    let bare = word.nfkd().filter(|&c| !is_combining_mark(c));
    folded.extend(bare.flat_map(char::to_uppercase).flat_map(char::to_lowercase));
}
