//! The parts of a name in the form that BibTeX and CSL abbreviate and sort rightly.

use std::borrow::Cow;

use bibreformat_record::Person;

/// Whether `word` is initials with nothing between them, as in "Smith JA".
pub(crate) fn is_bare_initials(word: &str) -> bool {
    let mut letters = word.chars().filter(|&c| c != '-');
    (1..=3).contains(&letters.clone().count()) && letters.all(char::is_uppercase)
}

/// `given` with a dot and a space for each initial: `JA` and `J.A.` become `J. A.`.
pub(crate) fn spaced(given: &str) -> Cow<'_, str> {
    // Most are one or two initials that are spaced already.
    if matches!(given.as_bytes(), [_, b'.'] | [_, b'.', b' ', _, b'.']) {
        return Cow::Borrowed(given);
    }
    let is_bare = given
        .split_whitespace()
        .all(|word| is_bare_initials(word) && (word.chars().count() == 1 || word == given));
    let is_crowded = || given.split('.').skip(1).any(|rest| rest.starts_with(char::is_uppercase));
    if !is_bare && !is_crowded() {
        return Cow::Borrowed(given);
    }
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
    Cow::Owned(spaced)
}

/// The family name with its particle: `van der Walt`, `d’Alembert`.
pub fn surname(person: &Person) -> Cow<'_, str> {
    match person.particle.as_str() {
        "" => Cow::Borrowed(&person.family),
        particle => [particle, gap_after(particle), &person.family].concat().into(),
    }
}

/// What stands between a particle and the family name.
pub(crate) fn gap_after(particle: &str) -> &'static str {
    if particle.is_empty() || particle.ends_with(['\'', '’', '-']) { "" } else { " " }
}

/// A [`surname`] as its small words and the rest. A particle with a capital is part of the name.
pub(crate) fn particle_and_family(surname: &str) -> (&str, &str) {
    let mut family = surname;
    while family.starts_with(char::is_lowercase)
        && let Some((_, rest)) = family.split_once([' ', '\'', '’', '-'])
    {
        family = rest;
    }
    if family.starts_with(char::is_uppercase) {
        (surname[..surname.len() - family.len()].trim_end(), family)
    } else {
        ("", surname)
    }
}

/// The person with these given names and this [`surname`].
pub(crate) fn person(given: &str, surname: &str, suffix: &str) -> Person {
    let (particle, family) = particle_and_family(surname.trim());
    Person {
        given: spaced(given.trim()).into(),
        particle: particle.into(),
        family: family.into(),
        suffix: suffix.trim().into(),
    }
}
