//! Letter case. CSL's cases stand here, and lower a letter only in `lowercase`. [`sentence`] case
//! needs to know which words are names. `mRNA`, `p53` and formulas keep their spelling in all.

mod sentence;
mod usage;
mod word;

use std::borrow::Cow;

use bibreformat_token::{Emphasis, Text};

use bibreformat_transform::language::is_foreign;
pub use sentence::is_in_title_case;
pub(super) use sentence::{AfterColon, Recasing};
pub use usage::{WordUse, Words};
use word::{Place, Word, with_edits, words_of};

/// A value of CSL's `text-case`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Lower,
    Upper,
    FirstWord,
    EveryWord,
    Sentence,
    Title,
}

impl Case {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "lowercase" => Self::Lower,
            "uppercase" => Self::Upper,
            "capitalize-first" => Self::FirstWord,
            "capitalize-all" => Self::EveryWord,
            "sentence" => Self::Sentence,
            "title" => Self::Title,
            _ => return None,
        })
    }

    pub fn is_for_first_word(self) -> bool {
        matches!(self, Self::FirstWord | Self::Sentence)
    }

    pub fn is_for_all_letters(self) -> bool {
        matches!(self, Self::Lower | Self::Upper)
    }
}

/// `text` in one of CSL's cases.
pub(super) fn recased(text: &Text, case: Case) -> Cow<'_, Text> {
    if case.is_for_all_letters() {
        let edit = |run, own: Emphasis| {
            if own.formula { Cow::Borrowed(run) } else { recased_str(run, case) }
        };
        return Cow::Owned(text.runs().map(|(run, own)| (edit(run, own), own)).collect());
    }
    let case =
        if case == Case::Title && is_foreign(text.as_str()) { Case::FirstWord } else { case };
    let end = text.as_str().trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    let is_raised = |word: &Word| match case {
        // One capital would spoil an abbreviation with inner dots: `n.s.`, `i.e.`.
        Case::Title | Case::EveryWord if word.text.contains('.') => false,
        Case::Title if word.text.chars().count() == 1 && word.text != "a" => false,
        Case::Title => {
            let opens_clause = matches!(word.place, Place::Start | Place::Colon)
                || text.as_str()[..word.offset].ends_with("? ");
            let opens_compound = word.opens_compound && word.place != Place::Hyphen;
            let is_last = word.offset + word.text.len() == end;
            opens_clause || opens_compound || is_last || !word.is_minor
        }
        Case::EveryWord => true,
        _ => word.place == Place::Start,
    };
    let words = words_of(text).take(if case.is_for_first_word() { 1 } else { usize::MAX });
    with_edits(
        text,
        words.filter(|it| it.is_small_letters() && is_raised(it)).map(|it| it.raised()),
    )
}

/// As [`recased`], for text without emphasis.
pub(super) fn recased_str(text: &str, case: Case) -> Cow<'_, str> {
    Cow::Owned(match case {
        Case::Lower => text.to_lowercase(),
        // In capitals, a micro sign would read as "mega".
        Case::Upper => text.split('µ').map(str::to_uppercase).collect::<Vec<_>>().join("µ"),
        _ => recased(&text.into(), case).to_string(),
    })
}
