//! CSL's letter cases. Only `lowercase` lowers a letter, so names and `mRNA` keep their spelling.

use bibreformat_token::Text;
use hayagriva::citationberg::TextCase;

/// The words that stay small inside an English title.
#[rustfmt::skip]
const SMALL_WORDS: &[&str] = &[
    "a", "about", "above", "across", "after", "against", "along", "among", "an", "and", "around",
    "as", "at", "before", "behind", "below", "beneath", "beside", "between", "beyond", "but", "by",
    "de", "despite", "down", "during", "et", "except", "for", "from", "in", "inside", "into", "like",
    "near", "nor", "of", "off", "on", "onto", "or", "out", "over", "per", "since", "so", "than",
    "the", "through", "throughout", "till", "to", "toward", "towards", "under", "until", "up",
    "upon", "v", "van", "versus", "via", "von", "vs", "with", "within", "without", "yet",
];

/// Common words of languages that have no title case.
#[rustfmt::skip]
const FOREIGN_WORDS: &[&str] = &[
    "als", "aus", "das", "dem", "der", "des", "die", "ein", "eine", "für", "im", "und", "über",
    "zum", "zur", "aux", "dans", "du", "et", "la", "le", "les", "pour", "sur", "une", "del", "el",
    "en", "las", "los", "para", "una", "da", "dos", "em", "uma", "della", "di", "il", "het", "een",
];

const ENGLISH_WORDS: &[&str] = &["and", "for", "from", "of", "on", "the", "to", "with"];

pub(super) fn recased(text: &Text, case: TextCase) -> Text {
    let capitals = match case {
        TextCase::Lowercase => return each_run(text, str::to_lowercase),
        TextCase::Uppercase => return each_run(text, str::to_uppercase),
        TextCase::TitleCase if is_foreign(text.as_str()) => {
            capitals(text.as_str(), TextCase::CapitalizeFirst)
        }
        _ => capitals(text.as_str(), case),
    };
    let mut recased = Text::with_capacity(text.len());
    let mut done = 0;
    for (at, letter) in capitals {
        recased.append(&text.slice(done..at));
        recased.push(&letter.to_uppercase().to_string(), text.emphasis_at(at));
        done = at + letter.len_utf8();
    }
    recased.append(&text.slice(done..text.len()));
    recased
}

fn each_run(text: &Text, edit: fn(&str) -> String) -> Text {
    text.runs().map(|(run, emphasis)| (edit(run), emphasis)).collect()
}

fn is_foreign(title: &str) -> bool {
    let title = title.to_lowercase();
    let has_any = |list: &[&str]| title.split_whitespace().any(|word| list.contains(&word));
    has_any(FOREIGN_WORDS) && !has_any(ENGLISH_WORDS)
}

/// The letters to raise, with their offsets.
fn capitals(text: &str, case: TextCase) -> Vec<(usize, char)> {
    let mut capitals = Vec::new();
    let (mut offset, mut opens_clause) = (0, true);
    for piece in text.split_inclusive([' ', '\u{a0}', '-', '–', '—', '/']) {
        let from_word = piece.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = from_word.trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_last = offset + piece.len() == text.len();
        let is_raised = match case {
            TextCase::TitleCase => opens_clause || is_last || !SMALL_WORDS.contains(&word),
            TextCase::CapitalizeAll => true,
            _ => offset == 0,
        };
        let is_symbol = word.chars().count() == 1 && word != "a";
        if is_raised && is_ordinary(word) && !(is_symbol && case == TextCase::TitleCase) {
            let at = offset + piece.len() - from_word.len();
            capitals.extend(word.chars().next().map(|letter| (at, letter)));
        }
        opens_clause = piece.trim_end().ends_with([':', '?', '!']);
        offset += piece.len();
    }
    capitals
}

/// Whether `word` is all small letters. `mRNA`, `p53`, `β` and `arxiv.org` are not.
fn is_ordinary(word: &str) -> bool {
    let is_lone_greek = word.chars().count() == 1 && matches!(word.chars().next(), Some('α'..='ω'));
    let is_address = word.split('.').skip(1).any(|part| part.len() > 1);
    !is_lone_greek && !is_address && !word.contains(|c: char| c.is_uppercase() || c.is_numeric())
}
