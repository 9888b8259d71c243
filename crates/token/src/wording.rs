//! Small pieces of English that messages and edits share.

/// The ending of `number` as a rank: "st" for 21.
pub const fn ordinal_ending(number: u64) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// `text`, cut to so many characters and an ellipsis.
pub fn brief(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
