//! Words, marks and shapes as numbers that every model agrees on.

use bibreformat_record::{ClassId, Form};
use bibreformat_token::fold;
use serde::{Deserialize, Serialize};

/// A hash of some text. Saved knowledge holds these, so the function must never change.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Symbol(u32);

impl Symbol {
    /// The empty text.
    pub(crate) const EMPTY: Symbol = Symbol(0x811c_9dc5);

    /// The symbol of a word, whatever its case and accents.
    #[inline]
    pub fn of_word(word: &str) -> Symbol {
        if word.is_ascii() {
            word.bytes()
                .fold(Self::EMPTY, |symbol, byte| symbol.then_byte(byte.to_ascii_lowercase()))
        } else {
            Self::of(&fold(word))
        }
    }

    /// The symbol of this very text.
    #[inline]
    pub fn of(text: &str) -> Symbol {
        Self::EMPTY.then_text(text)
    }

    #[inline]
    pub(crate) fn then_text(self, text: &str) -> Symbol {
        text.bytes().fold(self, Self::then_byte)
    }

    pub(crate) fn then(self, other: Symbol) -> Symbol {
        other.0.to_le_bytes().into_iter().fold(self, Self::then_byte)
    }

    /// One step of FNV-1a.
    #[inline]
    pub(crate) const fn then_byte(self, byte: u8) -> Symbol {
        Symbol((self.0 ^ byte as u32).wrapping_mul(0x0100_0193))
    }

    pub(crate) const fn numbered(number: u32) -> Symbol {
        Symbol(number)
    }
}

impl From<ClassId> for Symbol {
    fn from(class: ClassId) -> Self {
        Symbol(class.index() as u32)
    }
}

impl From<Form> for Symbol {
    fn from(form: Form) -> Self {
        Symbol((ClassId::COUNT + form as usize) as u32)
    }
}

impl From<bool> for Symbol {
    fn from(flag: bool) -> Self {
        Symbol(flag.into())
    }
}
