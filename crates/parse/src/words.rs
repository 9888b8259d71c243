//! A reference as the parser sees it: words with their looks, and the gaps between them.

use bibreformat_token::{Shape, Span, tokens};
use bibreformat_transform::{Link, is_dash, is_year};

use crate::lexicon::{Entry, Group, Lists};
use crate::{Lexicon, Symbol, WordList};

/// The shape of a word, refined by what else tells where a field can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Before the first word of a field.
    Start,
    Word(Shape),
    Short(Shape),
    Abbreviation(Shape),
    Linking(Shape),
    Year,
    Doi,
    Url,
    Resolver,
    /// The dash that stands for a repeated author.
    Dash,
}

impl Look {
    #[inline]
    pub(crate) fn symbol(self) -> Symbol {
        let code = |shape| match shape {
            Shape::Digits(count) => u32::from(count),
            Shape::Initial => 6,
            Shape::Letter => 7,
            Shape::Lower => 8,
            Shape::Capitalized => 9,
            Shape::Upper => 10,
            Shape::Mixed => 11,
            Shape::Suffixed => 12,
            Shape::Code => 13,
            Shape::Uncased | Shape::Space | Shape::Mark(_) => 14,
        };
        Symbol::numbered(match self {
            Look::Word(shape) => code(shape),
            Look::Short(shape) => 16 + code(shape),
            Look::Abbreviation(shape) => 32 + code(shape),
            Look::Linking(shape) => 48 + code(shape),
            Look::Start => 64,
            Look::Year => 65,
            Look::Doi => 66,
            Look::Url => 67,
            Look::Resolver => 68,
            Look::Dash => 69,
        })
    }

    /// Whether the word is spelled out in letters, and so is no initial, number or address.
    pub(crate) fn is_spelled(self) -> bool {
        use Shape::*;
        matches!(
            self,
            Look::Word(Lower | Capitalized | Mixed | Upper | Letter)
                | Look::Abbreviation(_)
                | Look::Linking(_)
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) look: Look,
    pub(crate) look_symbol: Symbol,
    pub(crate) symbol: Symbol,
    pub(crate) lists: Lists,
    /// `None` for numbers and addresses, whose spelling says nothing.
    pub(crate) group: Option<Group>,
}

impl Word {
    pub(crate) fn is_cue(&self) -> bool {
        self.lists.has(WordList::Cue) || self.look == Look::Resolver
    }

    #[inline]
    fn new(word: &str, span: Span, shape: Shape) -> Self {
        let (look, group) = match shape {
            Shape::Digits(4) | Shape::Suffixed if is_year(word) => {
                return Word::unspelled(span, Look::Year);
            }
            Shape::Digits(_) => return Word::unspelled(span, Look::Word(shape)),
            Shape::Suffixed | Shape::Code => (Look::Word(shape), Group::Code),
            Shape::Initial | Shape::Letter => (Look::Word(shape), Group::Letter),
            Shape::Upper if word.chars().count() <= 3 => (Look::Short(shape), Group::Code),
            _ => (Look::Word(shape), Group::Word(Lists::default())),
        };
        Self { symbol: Symbol::of_word(word), group: Some(group), ..Self::unspelled(span, look) }
    }

    #[inline]
    pub(crate) fn entry_in<'l>(&self, lexicon: Option<&'l Lexicon>) -> Entry<'l> {
        lexicon
            .filter(|_| self.group.is_some())
            .map(|lexicon| lexicon.get(self.symbol))
            .unwrap_or_default()
    }

    /// Refines the word by the lists that it is on.
    #[inline]
    pub(crate) fn put_on(&mut self, lists: Lists) {
        self.look = match (self.look, self.group) {
            (Look::Word(Shape::Letter), _) if lists.has(WordList::Linking) => {
                Look::Linking(Shape::Lower)
            }
            (Look::Word(shape), Some(Group::Word(_))) if lists.has(WordList::Linking) => {
                Look::Linking(shape)
            }
            (Look::Word(Shape::Capitalized), _) if lists.has(WordList::Abbreviation) => {
                Look::Abbreviation(Shape::Capitalized)
            }
            (look, _) => look,
        };
        if let Some(Group::Word(own)) = &mut self.group {
            *own = lists;
        }
        (self.lists, self.look_symbol) = (lists, self.look.symbol());
    }

    fn unspelled(span: Span, look: Look) -> Self {
        Self {
            span,
            look,
            look_symbol: look.symbol(),
            symbol: look.symbol(),
            lists: Lists::default(),
            group: None,
        }
    }
}

/// Appends the words of `text` to `words`, as they look before any list is asked. An address is one word.
#[inline]
pub(crate) fn cut_words(text: &str, most: usize, words: &mut Vec<Word>) {
    let mut at = repeated_author_dash(text);
    if at > 0 {
        words.push(Word::unspelled(Span::new(0, at), Look::Dash));
    }
    'rest: while at < text.len() && words.len() < most {
        for token in
            tokens(&text[at..]).filter(|token| token.shape.is_word()).take(most - words.len())
        {
            let span = token.span.shifted(at);
            if let Some(link) = Link::at_start(&text[span.start..]) {
                let (length, look) = match link {
                    Link::Doi(length) => (length, Look::Doi),
                    Link::Url(length) => (length, Look::Url),
                    Link::Resolver(length) => (length, Look::Resolver),
                };
                at = span.start + length;
                words.push(Word::unspelled(Span::new(span.start, at), look));
                continue 'rest;
            }
            words.push(Word::new(span.of(text), span, token.shape));
        }
        return;
    }
}

/// The length of an opening dash that stands for the authors; a lone one before a space is a bullet.
fn repeated_author_dash(text: &str) -> usize {
    let rest = text.trim_start_matches(|c| is_dash(c) || matches!(c, '_' | '⸻' | '⸺'));
    let dash = &text[..text.len() - rest.len()];
    let is_bullet = dash.chars().count() == 1
        && rest.starts_with(' ')
        && !rest[1..].starts_with(['(', '1', '2']);
    if is_bullet { 0 } else { dash.len() }
}

/// The symbol of the marks between two words of a field. All dashes are alike, and all apostrophes.
#[inline]
pub(crate) fn gap_symbol(gap: &str) -> Symbol {
    if gap.is_ascii() {
        return Symbol::of(gap);
    }
    let plain = |c| match c {
        '’' | '‘' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        _ if is_dash(c) => '-',
        _ => c,
    };
    gap.chars().fold(Symbol::EMPTY, |symbol, c| symbol.then_text(plain(c).encode_utf8(&mut [0; 4])))
}

/// The symbol of the marks with which a field ends.
pub(crate) fn tail_symbol(tail: &str) -> Symbol {
    let plain = match tail {
        "!" => "?",
        ",’" | ".’" => "’",
        _ => tail,
    };
    gap_symbol(plain).then_byte(0)
}

/// The symbol of a whole value: roughly how long it is, and whether it is all names of places.
pub(crate) fn outline_symbol(words: &[Word]) -> Symbol {
    let length = match words.len() {
        length @ ..=3 => length,
        4..=6 => 4,
        7..=12 => 5,
        _ => 6,
    };
    let is_place = length < 5 && words.iter().all(|word| word.lists.has(WordList::Place));
    Symbol::numbered(2 * length as u32 + u32::from(is_place))
}
