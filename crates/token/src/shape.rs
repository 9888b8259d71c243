use serde::{Deserialize, Serialize};

/// What a token looks like, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// One capital: `D`.
    Initial,
    /// One small letter: `a`.
    Letter,
    /// Small letters: `reversible`.
    Lower,
    /// A capital, then small letters: `Angluin`.
    Capitalized,
    /// Two or more capitals: `ACM`.
    Upper,
    /// Any other mix of cases: `mRNA`, `McKay`.
    Mixed,
    /// Letters of a script without case.
    Uncased,
    /// So many digits; five stands for five or more.
    Digits(u8),
    /// Digits, then letters: `2nd`, `1998a`.
    Suffixed,
    /// Any other mix of letters and digits: `S114`.
    Code,
    /// A stretch of white space.
    Space,
    /// Any other single character.
    Mark(char),
}

impl Shape {
    /// The shape of a run of letters and digits.
    pub fn of_word(word: &str) -> Shape {
        let mut tally = Tally::default();
        word.chars().for_each(|c| tally.add(c));
        tally.shape()
    }

    /// Whether the token is a run of letters and digits.
    pub const fn is_word(self) -> bool {
        !matches!(self, Shape::Space | Shape::Mark(_))
    }

    /// Whether the token holds a digit.
    pub const fn has_digit(self) -> bool {
        matches!(self, Shape::Digits(_) | Shape::Suffixed | Shape::Code)
    }

    /// Whether the token holds only small letters.
    pub const fn is_lower(self) -> bool {
        matches!(self, Shape::Letter | Shape::Lower)
    }
}

/// Counts the characters of a word as they are read.
#[derive(Default)]
struct Tally {
    upper: usize,
    lower: usize,
    digits: usize,
    uncased: usize,
    opens_upper: bool,
    digit_after_letter: bool,
}

impl Tally {
    #[inline]
    fn add(&mut self, c: char) {
        if c.is_lowercase() {
            self.lower += 1;
        } else if c.is_uppercase() {
            self.opens_upper |= self.letters() == 0;
            self.upper += 1;
        } else if c.is_numeric() {
            self.digit_after_letter |= self.letters() > 0;
            self.digits += 1;
        } else if c.is_alphabetic() {
            self.uncased += 1;
        }
    }

    fn letters(&self) -> usize {
        self.upper + self.lower + self.uncased
    }

    #[inline]
    fn shape(&self) -> Shape {
        match (self.digits, self.upper, self.lower) {
            (0, 0, 0) => Shape::Uncased,
            (0, 1, 0) if self.uncased == 0 => Shape::Initial,
            (0, 0, 1) => Shape::Letter,
            (0, 0, _) => Shape::Lower,
            (0, _, 0) => Shape::Upper,
            (0, 1, _) if self.opens_upper => Shape::Capitalized,
            (0, _, _) => Shape::Mixed,
            (digits, _, _) if self.letters() == 0 => Shape::Digits(digits.min(5) as u8),
            _ if self.digit_after_letter => Shape::Code,
            _ => Shape::Suffixed,
        }
    }
}
