//! Given names in the form that BibTeX and CSL abbreviate rightly.

/// Whether `word` is initials with nothing between them, as in "Smith JA".
pub(crate) fn is_bare_initials(word: &str) -> bool {
    let letters = word.chars().filter(|&c| c != '-');
    (1..=3).contains(&letters.clone().count()) && letters.into_iter().all(char::is_uppercase)
}

/// `given` with a dot and a space for each initial: `JA` and `J.A.` become `J. A.`.
pub(crate) fn spaced(given: &str) -> String {
    let is_bare = given.split_whitespace().all(is_bare_initials)
        && given.split_whitespace().all(|word| word.chars().count() == 1 || word == given);
    let mut spaced = String::with_capacity(given.len() + 4);
    for c in given.chars() {
        if c.is_uppercase() && spaced.ends_with('.') {
            spaced.push(' ');
        }
        spaced.push(c);
        if is_bare && c.is_uppercase() {
            spaced.push('.');
        }
    }
    spaced
}
