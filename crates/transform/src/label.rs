//! Labels that agree in number with their field: "p." and "pp.", "editor" and "editors".

use bibreformat_token::words;

use crate::case::push_capitalized;

const NUMBERED: [(&str, &str); 18] = [
    ("no", "nos"),
    ("p", "pp"),
    ("page", "pages"),
    ("pág", "págs"),
    ("página", "páginas"),
    ("seite", "seiten"),
    ("ed", "eds"),
    ("editor", "editors"),
    ("éd", "éds"),
    ("éditeur", "éditeurs"),
    ("coord", "coords"),
    ("org", "orgs"),
    ("comp", "comps"),
    ("dir", "dirs"),
    ("edit", "edits"),
    ("tran", "trans"),
    ("translator", "translators"),
    ("pg", "pgs"),
];

/// `label` in the plural or the singular, if it holds a word that changes.
pub fn inflected(label: &str, plural: bool) -> Option<String> {
    // "ed. by" is short for "edited by", and the name before "=" never changes.
    words(label).filter(|_| !label.contains(" by") && !label.contains('=')).find_map(|token| {
        let word = token.span.of(label);
        let small = word.to_lowercase();
        let pairs =
            NUMBERED.iter().map(|&(one, many)| if plural { (one, many) } else { (many, one) });
        let (from, wanted) = pairs.into_iter().find(|(from, _)| *from == small)?;
        // Few styles write "nos.", and a contraction such as "(eds)" has no dot where "(ed.)" has one.
        if wanted == "nos" {
            return None;
        }
        let dot = if from == "eds" && label[token.span.end..].starts_with(')') { "." } else { "" };
        let mut changed = label[..token.span.start].to_owned();
        if word == small {
            changed.push_str(wanted)
        } else {
            push_capitalized(wanted, &mut changed)
        }
        Some(changed + dot + &label[token.span.end..])
    })
}

/// Whether `word` is a label that has a singular and a plural.
pub fn is_numbered_label(word: &str) -> bool {
    let small = word.to_lowercase();
    NUMBERED.iter().any(|&(one, many)| small == one || small == many)
}
