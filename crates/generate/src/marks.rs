//! The marks and words of a made-up style: the usual ones, or any at all.

use crate::Dice;
use crate::dice::capitalized;

const SYMBOLS: &str = "/|–—-·•~=+*#@§^_\\¦‖†>:;";
const BRACKETS: &str = "()|[]|{}|<>|⟨⟩|〈〉|【】|「」|⟦⟧";
const QUOTES: &str = "“”|‘’|\"\"|''|«»|‹›|„“|„”|»«|›‹|””|‚‘|『』";

/// Picks the marks and words of one style.
pub(crate) struct Picker<'d> {
    pub(crate) dice: &'d mut Dice,
    /// The chance that a choice is not one of the usual.
    pub(crate) oddness: f32,
    /// Whether its words are made up.
    pub(crate) is_foreign: bool,
}

impl Picker<'_> {
    pub(crate) fn is_odd(&mut self) -> bool {
        self.dice.chance(self.oddness)
    }

    /// A picker of the same style whose choices are unusual with this chance.
    pub(crate) fn with_oddness(&mut self, oddness: f32) -> Picker<'_> {
        Picker { dice: self.dice, oddness, is_foreign: self.is_foreign }
    }

    /// One of the `usual` delimiters, or a symbol with spaces around it or not.
    pub(crate) fn delimiter(&mut self, usual: &str) -> String {
        if !self.is_odd() {
            return self.dice.among(usual).to_owned();
        }
        let symbol =
            self.dice.letter(SYMBOLS).to_string().repeat(1 + usize::from(self.dice.chance(0.15)));
        // `S` stands for the symbol.
        self.dice.among(" S | S | S | S |. S |S |, S ").replace('S', &symbol)
    }

    /// The same for a place where no space is needed.
    pub(crate) fn tight(&mut self, usual: &str) -> String {
        match self.is_odd() {
            true if self.dice.chance(0.5) => self.dice.letter("/.:#|;_=").to_string(),
            true => self.with_oddness(1.0).delimiter(""),
            false => self.dice.among(usual).to_owned(),
        }
    }

    /// What opens and closes a field: one of the `usual` pairs, or any brackets, quotation marks or symbol.
    pub(crate) fn wrap(&mut self, usual: &str, may_quote: bool) -> (String, String) {
        let symbol = self.dice.letter("*_~=+^").to_string().repeat(2);
        let pair = match self.is_odd().then(|| self.dice.between(0, 3)) {
            None => self.dice.among(usual),
            Some(0) if may_quote => &symbol,
            Some(1 | 2) if may_quote => self.dice.among(QUOTES),
            Some(_) => self.dice.among(BRACKETS),
        };
        let (open, close) = pair.split_at(pair.ceil_char_boundary(1.min(pair.len())));
        match (pair.is_empty() || !self.is_odd(), self.dice.between(0, 3)) {
            (false, 0) if !pair.starts_with(['"', '\'']) => (open.repeat(2), close.repeat(2)),
            (false, 1) if pair.starts_with(['«', '‹']) => {
                (format!("{open} "), format!(" {close}"))
            }
            _ => (open.to_owned(), close.to_owned()),
        }
    }

    /// A label in the singular and the plural. `usual` has pairs parted by `/`.
    pub(crate) fn label(&mut self, usual: &str) -> [String; 2] {
        let pair = self.dice.among(usual);
        let (one, many) = pair.split_once('/').unwrap_or((pair, pair));
        if !self.is_foreign || self.dice.chance(0.2) {
            return [one, many].map(str::to_owned);
        }
        let mut words = Vec::new();
        for word in one.split(' ') {
            let (letters, is_dotted) = (self.dice.between(2, 7), self.dice.chance(0.5));
            let made_up = self.dice.word(if is_dotted { letters.div_ceil(2) } else { letters });
            let made_up =
                if word.starts_with(char::is_uppercase) && (made_up.len() > 1 || is_dotted) {
                    capitalized(&made_up)
                } else {
                    made_up
                };
            words.push((
                made_up,
                if word.ends_with(':') {
                    ":"
                } else if is_dotted && word != "and" {
                    "."
                } else {
                    ""
                },
            ));
        }
        let ending = if one == many { "" } else { self.dice.among("s|en|i|") };
        ["", ending].map(|ending| {
            words
                .iter()
                .map(|(word, mark)| format!("{word}{ending}{mark}"))
                .collect::<Vec<_>>()
                .join(" ")
        })
    }
}
