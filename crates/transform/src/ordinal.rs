//! The ranks of editions.

use crate::case::push_capitalized;
use crate::facet::Rank;
use crate::settings::Settings;

const WORDS: [&[&str]; 5] = [
    &[
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth", "eleventh", "twelfth",
    ],
    &["erste", "zweite", "dritte", "vierte", "fünfte", "sechste"],
    &["première", "deuxième", "troisième", "quatrième", "cinquième"],
    &["primera", "segunda", "tercera", "cuarta", "quinta"],
    &["primeira", "segunda", "terceira", "quarta", "quinta"],
];

/// The number behind `2`, `2nd`, `2e` or `second`.
pub fn ordinal_number(text: &str) -> Option<u32> {
    let (digits, ending) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if !digits.is_empty() {
        return digits
            .parse()
            .ok()
            .filter(|_| ending.chars().count() <= 3 && !ending.contains(char::is_numeric));
    }
    let position = |row: &&[&str]| row.iter().position(|word| word.eq_ignore_ascii_case(text));
    WORDS.iter().find_map(position).map(|index| index as u32 + 1)
}

pub(crate) fn write_ordinal(text: &str, settings: &mut Settings, out: &mut String) {
    let Some(number) = ordinal_number(text) else { return out.push_str(text) };
    let word = WORDS[0].get((number as usize).wrapping_sub(1));
    let ending = match (settings.get::<Rank>(), word) {
        (Rank::Keep, _) => return out.push_str(text),
        (Rank::Word, Some(word)) => return out.push_str(word),
        (Rank::CapitalWord, Some(word)) => return push_capitalized(word, out),
        (Rank::Digits, _) => "",
        _ => bibreformat_token::ordinal_ending(number.into()),
    };
    out.extend([&number.to_string(), ending]);
}
