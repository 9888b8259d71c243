//! Cuts a list of names into chunks at commas and conjunctions, and the chunks into typed items.

use std::ops::Range;

use bibreformat_token::{Shape, Span, is_word_char, words};
use smallvec::SmallVec;

use crate::range::is_dash;

/// Ways to say that names were left out, without their last dot.
const OTHERS: [&str; 16] = [
    "et al",
    "et. al",
    "et alii",
    "et coll",
    "et autres",
    "and others",
    "& others",
    "u. a",
    "u.a",
    "und andere",
    "y otros",
    "y col",
    "e outros",
    "& al",
    "и др",
    "等",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// `J.`, `J.-P.`, `J`.
    Initials,
    /// `JRT`: initials run together, or a short name in capitals.
    Capitals,
    /// `Smith`, `O’Neil`, `SCHMIDT`.
    Word,
    /// `Smith.`: an abbreviation, or the end of the list.
    Dotted,
    Particle,
    Suffix,
    /// A word that no person's name holds.
    Foreign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) span: Span,
    pub(super) kind: ItemKind,
}

/// What follows a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    Comma,
    Semicolon,
    And,
    Ellipsis,
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) items: Range<usize>,
    pub(super) then: Option<Break>,
}

#[derive(Default)]
pub(super) struct Chunks {
    pub(super) items: SmallVec<[Item; 24]>,
    pub(super) chunks: SmallVec<[Chunk; 16]>,
}

/// The length of a phrase such as "et al." at the start of `text`.
pub(super) fn others_phrase(text: &str) -> Option<usize> {
    let opens = |phrase: &&&str| {
        text.get(..phrase.len()).is_some_and(|start| start.eq_ignore_ascii_case(phrase))
    };
    let length = OTHERS
        .iter()
        .filter(opens)
        .map(|phrase| phrase.len())
        .find(|&length| !text[length..].starts_with(is_word_char))?;
    Some(
        length
            + usize::from(
                text[length..].starts_with('.')
                    && text[..length].rsplit(' ').next().is_some_and(|word| word.len() < 5),
            ),
    )
}

/// `text` without a closing "et al.", and whether it had one.
pub(super) fn without_others(text: &str) -> (&str, bool) {
    let bare = text.trim_end_matches(['.', ']', ')', '*']);
    let before = OTHERS.iter().find_map(|phrase| {
        bare.strip_suffix(phrase).filter(|before| !before.ends_with(is_word_char))
    });
    before.map_or((text, false), |before| {
        (before.trim_end_matches([' ', ',', ';', '[', '(', '*', '/']), true)
    })
}

impl Chunks {
    pub(super) fn new(text: &str) -> Self {
        let mut chunks = Self::default();
        let (mut at, mut closer) = (0, None);
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            at += match c {
                ' ' => 1,
                ',' | '，' | '、' => chunks.close(Break::Comma, c.len_utf8()),
                ';' | '/' | '|' | '·' | '；' => chunks.close(Break::Semicolon, c.len_utf8()),
                '&' => chunks.close(Break::And, 1),
                // "Smith (A.)" is read as "Smith, A.".
                '(' if chunks.open_start() < chunks.items.len()
                    && holds_given_names(&rest[1..]) =>
                {
                    closer = rest.find(')').map(|offset| at + offset);
                    chunks.close(Break::Comma, 1)
                }
                ')' if closer == Some(at) => 1,
                '…' | '.' => chunks.close(Break::Ellipsis, c.len_utf8()),
                _ => {
                    let length = item_length(
                        &rest[..closer
                            .filter(|&closer| closer > at)
                            .map_or(rest.len(), |closer| closer - at)],
                    );
                    if chunks.is_conjunction(&rest[..length], text, &rest[length..]) {
                        chunks.close(Break::And, length)
                    } else {
                        chunks.items.push(Item {
                            span: Span::new(at, at + length),
                            kind: kind_of(&rest[..length]),
                        });
                        length
                    }
                }
            };
        }
        chunks.close_with(None);
        chunks
    }

    fn open_start(&self) -> usize {
        self.chunks.last().map_or(0, |chunk| chunk.items.end)
    }

    fn close(&mut self, mark: Break, length: usize) -> usize {
        self.close_with(Some(mark));
        length
    }

    fn close_with(&mut self, then: Option<Break>) {
        let items = self.open_start()..self.items.len();
        match self.chunks.last_mut() {
            Some(last) if items.is_empty() => last.then = last.then.max(then),
            _ if items.is_empty() => {}
            _ => self.chunks.push(Chunk { items, then }),
        }
    }

    fn is_conjunction(&self, word: &str, text: &str, after: &str) -> bool {
        match word {
            "and" | "And" | "AND" | "und" | "et" | "u." | "и" | "och" | "og" | "with" | "+"
            | "–" | "-" => !self.items.is_empty(),
            // These also join the halves of a family name: "Ortega y Gasset, J.".
            "y" | "e" | "i" | "en" => {
                let is_alone = self.items.len() == self.open_start() + 1
                    && self.chunks.last().is_none_or(|last| last.then != Some(Break::Comma));
                let ends_name = !after.trim_start().contains([' ', ',']) && !text.contains(',');
                let after_name =
                    self.items.last().is_some_and(|last| !is_alone || last.kind != ItemKind::Word);
                after_name && !ends_name
            }
            _ => false,
        }
    }
}

/// Whether a few given names or initials open `text`, and a bracket closes them.
fn holds_given_names(text: &str) -> bool {
    let is_given = |item: &str| match kind_of(item) {
        ItemKind::Word => item.contains(char::is_lowercase) && !crate::is_numbered_label(item),
        kind => kind == ItemKind::Initials,
    };
    text[..text.floor_char_boundary(32)]
        .split_once(')')
        .is_some_and(|(inside, _)| inside.split(' ').all(is_given))
}

/// An item runs to the next space or break, or to the dot of an initial that a name follows.
fn item_length(text: &str) -> usize {
    let ends =
        |c: char| matches!(c, ' ' | ',' | ';' | '/' | '&' | '|' | '·' | '，' | '、' | '；' | '…');
    let length = text.find(ends).unwrap_or(text.len());
    let glued = text[..length].rfind('.').filter(|&dot| {
        let name = &text[dot + 1..length];
        name.len() > 2 && name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
    });
    glued.map_or(length, |dot| dot + 1)
}

fn kind_of(item: &str) -> ItemKind {
    if let [first, rest @ ..] = item.as_bytes()
        && first.is_ascii_uppercase()
    {
        match rest {
            [] | [b'.'] => return ItemKind::Initials,
            [_, _, ..] if rest.iter().all(u8::is_ascii_lowercase) => return ItemKind::Word,
            _ => {}
        }
    }
    if matches!(
        item.trim_end_matches('.'),
        "Jr" | "Sr" | "jr" | "Jnr" | "jun" | "II" | "III" | "IV" | "2nd" | "3rd" | "4th"
    ) {
        return ItemKind::Suffix;
    }
    if is_particle(item) {
        return ItemKind::Particle;
    }
    if !item.chars().all(|c| {
        (is_word_char(c) && !c.is_numeric())
            || is_dash(c)
            || matches!(c, '.' | '\'' | '’' | '`' | '´')
    }) {
        return ItemKind::Foreign;
    }
    let parts: SmallVec<[_; 4]> = words(item).collect();
    let letters = |span: Span| span.of(item).chars().filter(|c| c.is_alphabetic()).count();
    let dotted = |span: Span| item[span.end..].starts_with('.');
    let is_initial = |part: &bibreformat_token::Token| match part.shape {
        Shape::Initial => true,
        Shape::Letter => part.span.start > 0,
        Shape::Capitalized => dotted(part.span) && is_digraph(part.span.of(item)),
        _ => false,
    };
    match parts.as_slice() {
        [] => ItemKind::Foreign,
        parts if parts.iter().all(is_initial) => ItemKind::Initials,
        parts
            if parts.iter().all(|part| matches!(part.shape, Shape::Upper | Shape::Initial))
                && parts.iter().map(|part| letters(part.span)).sum::<usize>() <= 4 =>
        {
            ItemKind::Capitals
        }
        parts if parts.iter().all(|part| part.shape.is_lower()) => ItemKind::Foreign,
        [.., last] if dotted(last.span) && last.shape != Shape::Initial => ItemKind::Dotted,
        _ => ItemKind::Word,
    }
}

/// Whether a word of several letters, followed by a dot, stands for a given name.
pub(super) fn is_digraph(word: &str) -> bool {
    matches!(
        word,
        "Th" | "Ch"
            | "Chr"
            | "Ph"
            | "Wm"
            | "Yu"
            | "Ya"
            | "Zh"
            | "Sh"
            | "Kh"
            | "Ts"
            | "Fr"
            | "Cs"
            | "Gy"
            | "Sz"
            | "Zs"
    )
}

/// Whether `word` is a small word that opens family names.
pub(super) fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "van"
            | "von"
            | "vom"
            | "v."
            | "de"
            | "der"
            | "den"
            | "dem"
            | "del"
            | "della"
            | "delle"
            | "dei"
            | "degli"
            | "di"
            | "da"
            | "das"
            | "do"
            | "dos"
            | "du"
            | "des"
            | "la"
            | "las"
            | "le"
            | "los"
            | "ten"
            | "ter"
            | "te"
            | "zu"
            | "zum"
            | "zur"
            | "op"
            | "het"
            | "'t"
            | "’t"
            | "af"
            | "av"
            | "al"
            | "el"
            | "bin"
            | "ben"
            | "ibn"
            | "y"
            | "e"
            | "i"
    )
}
