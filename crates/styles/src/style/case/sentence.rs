//! Sentence case for English titles that are in title case or all in capitals.

use std::borrow::Cow;

use bibreformat_token::Text;

use super::usage::{WordUse, Words, make_name, owner, use_of};
use super::word::{Place, Word, with_edits, words_of};
use bibreformat_transform::language::{ENGLISH_WORDS, is_foreign};

/// In a list whose titles are sentences, up to so many capitals in a row are more likely a name.
const LONGEST_NAME: usize = 4;

/// What sentence case does to the word that opens a subtitle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::style) enum AfterColon {
    Capital,
    Small,
    AsItIs,
}

/// Whether a title has a capital on nearly every word, if it has words that show this.
pub fn is_in_title_case(title: &Text) -> Option<bool> {
    Capitals::of(words_of(title)).show_title_case()
}

/// How many of the words that tell title case from sentence case have a capital, and how many none.
#[derive(Clone, Copy, Default)]
struct Capitals {
    with: usize,
    without: usize,
}

impl Capitals {
    fn of<'t>(words: impl Iterator<Item = Word<'t>>) -> Self {
        words.filter(Word::tells_case).fold(Self::default(), |Self { with, without }, word| Self {
            with: with + usize::from(word.is_capitalized()),
            without: without + usize::from(word.is_small_letters()),
        })
    }

    fn show_title_case(self) -> Option<bool> {
        (self.with + self.without > 0).then_some(self.with >= 4 * self.without)
    }
}

/// Lowers the ordinary words of English titles, and collects the words that it cannot tell.
pub(in crate::style) struct Recasing<'w> {
    words: Words<'w>,
    expects_title_case: Option<bool>,
    /// The words that keep a capital which may be wrong.
    pub doubtful: Vec<String>,
}

impl<'w> Recasing<'w> {
    pub fn new(words: Words<'w>, expects_title_case: Option<bool>) -> Self {
        Self { words, expects_title_case, doubtful: Vec::new() }
    }

    /// A title that is all in capitals, in sentence case. Any other stays as it is.
    pub fn without_shouting<'t>(&mut self, title: &'t Text) -> Cow<'t, Text> {
        if title.as_str().contains(char::is_lowercase) {
            return Cow::Borrowed(title);
        }
        let words: Vec<_> = words_of(title).filter(Word::is_editable).collect();
        if words.len() < 3 || !self.is_english(title, &words) {
            return Cow::Borrowed(title);
        }
        let edits = words.iter().filter_map(|word| {
            let (first, rest) = word.text.split_at(word.text.chars().next()?.len_utf8());
            match self.use_of(word) {
                _ if rest.is_empty() && first != "A" => None,
                WordUse::Unknown => {
                    self.doubtful.push(word.text.into());
                    None
                }
                WordUse::Common | WordUse::Either if word.place != Place::Start => {
                    Some(word.spelled(word.text.to_lowercase()))
                }
                _ => Some(word.spelled(first.to_owned() + &rest.to_lowercase())),
            }
        });
        with_edits(title, edits)
    }

    /// An English title with capitals only for its first word, its names and perhaps its subtitle.
    pub fn in_sentence_case<'t>(
        &mut self,
        title: &'t Text,
        after_colon: AfterColon,
    ) -> Cow<'t, Text> {
        if let Cow::Owned(lowered) = self.without_shouting(title) {
            return Cow::Owned(self.in_sentence_case(&lowered, after_colon).into_owned());
        }
        // Most titles have no capital to lower and no subtitle.
        if !title.as_str().bytes().skip(1).any(|it| it.is_ascii_uppercase() || it == b':') {
            return Cow::Borrowed(title);
        }
        let words: Vec<_> = words_of(title).collect();
        let capitals = Capitals::of(words.iter().copied());
        let is_titled = capitals.show_title_case() == Some(true);
        let has_subtitle = words.iter().any(|word| word.place == Place::Colon);
        if !(is_titled || has_subtitle) || !self.is_english(title, &words) {
            return Cow::Borrowed(title);
        }
        let has_ordinary_capital = || {
            words.iter().any(|it| {
                it.is_capitalized() && it.tells_case() && self.use_of(it) == WordUse::Common
            })
        };
        let is_sure = capitals.with > LONGEST_NAME
            || self.expects_title_case.unwrap_or_else(has_ordinary_capital);
        let edits = (0..words.len()).filter_map(|index| {
            let word = &words[index];
            let is_lowered = match (word.place, after_colon) {
                (Place::Colon, AfterColon::Capital) => {
                    let is_symbol = word.text.len() == 1 && word.text != "a";
                    return (word.is_small_letters() && !is_symbol).then(|| word.raised());
                }
                _ if !word.is_capitalized() || word.emphasis.italic => false,
                (Place::Colon, AfterColon::Small) if is_titled => self.lowers(&words, index, true),
                // In a sentence, a capital on the next word as well makes a name of the two.
                (Place::Colon, AfterColon::Small) => {
                    let opens_name = words.get(index + 1).is_some_and(Word::is_capitalized);
                    word.is_minor || !opens_name && self.use_of(word) == WordUse::Common
                }
                (Place::Space | Place::Hyphen, _) => {
                    is_titled && self.lowers(&words, index, is_sure)
                }
                _ => false,
            };
            is_lowered.then(|| word.spelled(word.text.to_lowercase()))
        });
        with_edits(title, edits)
    }

    /// Whether to lower a capitalized word of a title that seems to be in title case.
    fn lowers(&mut self, words: &[Word], index: usize, is_sure: bool) -> bool {
        let word = &words[index];
        let is_joined = |it: &&Word| !it.follows_mark;
        let before = index.checked_sub(1).map(|it| &words[it]).filter(|_| is_joined(&word));
        let after = words.get(index + 1).filter(is_joined);
        if word.text.len() == 1 {
            // "Vitamin A" names a letter, and ": A Study" does not.
            return word.text == "A" && word.place == Place::Colon && !word.opens_compound;
        }
        if before.is_some_and(|it| make_name(it, word, self.words))
            || after.is_some_and(|it| make_name(word, it, self.words))
        {
            return false;
        }
        let is_beside_name = [before, after]
            .into_iter()
            .flatten()
            .any(|it| it.is_capitalized() && self.use_of(it) == WordUse::Name);
        let is_doubtful = match self.use_of(word) {
            WordUse::Name => return false,
            _ if word.is_minor => false,
            // With no ordinary word in capitals, this is a sentence that ends in names.
            WordUse::Unknown if !is_sure => return false,
            WordUse::Unknown => true,
            WordUse::Either => !is_sure || is_beside_name || owner(word.text).is_some(),
            WordUse::Common => !is_sure,
        };
        if is_doubtful {
            self.doubtful.push(word.text.into());
        }
        !is_doubtful
    }

    fn use_of(&self, word: &Word) -> WordUse {
        use_of(word, self.words)
    }

    /// Whether a title has the small words of English, or else mostly known words.
    fn is_english(&self, title: &Text, words: &[Word]) -> bool {
        let is_known =
            |word: &&Word| matches!(self.use_of(word), WordUse::Common | WordUse::Either);
        words.iter().any(|word| word.is_among(ENGLISH_WORDS))
            || !is_foreign(title.as_str())
                && (words.iter().any(|word| word.is_minor)
                    || 2 * words.iter().filter(is_known).count() >= words.len())
    }
}
