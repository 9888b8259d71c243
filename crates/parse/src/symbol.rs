//! Words and marks as numbers that every model agrees on.

use bibreformat_record::ClassId;
use bibreformat_token::fold;

/// A hash of some text. Saved knowledge holds these, so the function must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty text.
    pub(crate) const EMPTY: Symbol = Symbol(0x811c_9dc5);

    /// The symbol of a word, whatever its case and accents.
    #[inline]
    pub fn of_word(word: &str) -> Symbol {
        let (symbol, bits) = word.bytes().fold((Self::EMPTY, 0_u8), |(symbol, bits), byte| {
            (symbol.then_byte(byte.to_ascii_lowercase()), bits | byte)
        });
        if bits.is_ascii() { symbol } else { Self::of_folded(word) }
    }

    #[inline(never)]
    fn of_folded(word: &str) -> Symbol {
        Self::of(&fold(word))
    }

    /// The symbol of this very text.
    #[inline]
    pub const fn of(text: &str) -> Symbol {
        Self::EMPTY.then_text(text)
    }

    #[inline]
    pub(crate) const fn then_text(self, text: &str) -> Symbol {
        self.then_bytes(text.as_bytes())
    }

    #[inline]
    pub(crate) const fn then_bytes(mut self, mut bytes: &[u8]) -> Symbol {
        while let [first, rest @ ..] = bytes {
            (self, bytes) = (self.then_byte(*first), rest);
        }
        self
    }

    /// One step of FNV-1a.
    #[inline]
    const fn then_byte(self, byte: u8) -> Symbol {
        Symbol((self.0 ^ byte as u32).wrapping_mul(0x0100_0193))
    }

    /// The symbol of a sequence that goes on with `next`.
    #[inline]
    pub(crate) const fn then(self, next: u32) -> Symbol {
        let mixed = (self.0.rotate_left(5) ^ next).wrapping_mul(0x9e37_79b1);
        Symbol(mixed ^ mixed >> 15)
    }
}

impl From<ClassId> for Symbol {
    #[inline]
    fn from(class: ClassId) -> Self {
        Symbol(class.index() as u32)
    }
}
