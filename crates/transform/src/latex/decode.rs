//! Runs a source through the stages, within an allowance that keeps the time linear.

use bibreformat_token::{Span, Text};

use super::expand::Expander;
use super::input::Input;
use super::macros::Definitions;
use super::page::Page;
use super::setter::Setter;

/// Turns LaTeX into text, piece after piece. What one piece defines holds for those after it.
///
/// ```
/// let mut decoder = bibreformat_transform::latex::Decoder::new();
/// decoder.decode(r"\newcommand{\jacm}{J.~ACM}");
/// let decoded = decoder.decode(r"Spin $\frac{1}{2}$. \odd{Heat}. \jacm");
/// assert_eq!(decoded.text.as_str(), r"Spin $\frac{1}{2}$. Heat. J. ACM");
/// assert!(decoded.text.emphasis_at(5).formula);
/// assert_eq!(decoded.unknown, [r"\odd"]);
/// ```
#[derive(Clone, Debug)]
pub struct Decoder {
    definitions: Definitions,
    keeps_formulas: bool,
    /// What earlier pieces left of their allowance: of tokens to expand, and of bytes to print.
    fuel: usize,
    room: isize,
}

/// What a piece of LaTeX sets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, with runs of white space as one space.
    pub text: Text,
    /// For each byte of the text, and then for its end, the offset in the source. They never fall.
    pub origins: Vec<usize>,
    /// The text of each `\href`, and its target.
    pub links: Vec<(Span, String)>,
    /// The first few commands that could not be followed, each once.
    pub unknown: Vec<String>,
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new()
    }
}

impl Decoder {
    /// A decoder that keeps a formula, or a macro that it cannot expand, as it is written, with
    /// [`Emphasis::formula`](bibreformat_token::Emphasis::formula).
    /// Mere symbols and raised or lowered digits become ordinary text.
    pub fn new() -> Self {
        Self {
            definitions: Definitions::default(),
            keeps_formulas: true,
            fuel: 20_000,
            room: 20_000,
        }
    }

    /// A decoder that spells formulas out on one line, as in `1/2`.
    pub(super) fn spelling_formulas() -> Self {
        Self { keeps_formulas: false, ..Self::new() }
    }

    /// Sets `source`. An unknown command leaves its arguments, or stays as written if it has none.
    /// A `%` is a comment only at the end of a line.
    pub fn decode(&mut self, source: &str) -> Decoded {
        const FUEL_PER_BYTE: usize = 32;
        const ROOM_PER_BYTE: usize = 4;
        const MOST_FUEL: usize = 4 << 20;
        let fuel = source.len().saturating_mul(FUEL_PER_BYTE).saturating_add(self.fuel);
        let input = Input::new(source, fuel.min(MOST_FUEL));
        let mut setter =
            Setter::new(Expander::new(input, &mut self.definitions), self.keeps_formulas);
        self.room = self.room.saturating_add_unsigned(source.len().saturating_mul(ROOM_PER_BYTE));
        loop {
            if self.room.saturating_sub_unsigned(setter.page.text.len()) < 0 {
                setter.tokens.input.fuel = 0;
            }
            let Some(token) = setter.tokens.next() else { break };
            setter.set(&token);
        }
        self.room = self.room.saturating_sub_unsigned(setter.page.text.len());
        self.fuel = setter.tokens.input.fuel;
        let Page { text, mut origins, .. } = setter.page;
        origins.push(source.len());
        Decoded { text, origins, ..setter.found }
    }
}
