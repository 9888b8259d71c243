//! A list of names, put together from the part that each word plays.

use bibreformat_automaton::Automaton;
use bibreformat_token::Span;
use bibreformat_transform::marks::pairs;
use bibreformat_transform::{NameList, NameParts};
use smallvec::SmallVec;

use super::features::{Gap, is_leading};
use super::part::NamePart::{self, *};
use crate::Symbol;
use crate::counts::Gram;
use crate::model::Model;
use crate::words::{Look, Word};

/// How the text of one field was read as names.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NameReading {
    /// The names, as spans of the field's text.
    pub list: NameList,
    /// The part that each word plays.
    pub parts: SmallVec<[NamePart; 16]>,
    /// How much more the next best reading costs, in nats.
    pub margin: f32,
    /// Whether the automaton of the examples' lists accepts it.
    pub is_accepted: bool,
    /// Each step from one part to another, with its symbol.
    pub(crate) steps: SmallVec<[(NamePart, Symbol); 12]>,
    pub(crate) literals: SmallVec<[Symbol; 1]>,
    pub(crate) is_leading: bool,
    /// How many people have initials only, and how many a whole given name.
    pub(crate) given_names: [u8; 2],
    /// How many names are organisations beside people, are long organisations, change the order, follow the
    /// one after a conjunction, have very many words, have initials unlike the name before, and are all small letters.
    pub(crate) oddities: [u8; 7],
}

impl NameReading {
    /// A number for each step from one part of a name to another, with the marks between.
    pub fn steps(&self) -> impl Iterator<Item = Symbol> {
        self.steps_from().map(|(before, symbol)| symbol.then(before as u32))
    }

    /// The symbol of each step, after the part that it leads from.
    pub(crate) fn steps_from(&self) -> impl Iterator<Item = (NamePart, Symbol)> {
        let befores = [Edge].into_iter().chain(self.steps.iter().map(|&(part, _)| part));
        befores.zip(self.steps.iter().map(|&(_, symbol)| symbol))
    }

    pub(super) fn is_accepted_by(&self, automaton: &Automaton<Symbol>) -> bool {
        automaton.accepts(self.steps.iter().map(|&(_, symbol)| symbol))
    }

    /// Whether the examples or the list have each of its steps.
    pub(super) fn has_known_steps(&self, model: &Model) -> bool {
        self.steps_from().all(|(before, symbol)| {
            model.layers().any(|(source, counts)| {
                source.size(counts.count(Gram::NameStep, before.symbol(), symbol)) > 0
            })
        })
    }

    /// The list at `span`, whose `words` play these `parts`.
    pub(super) fn new(
        text: &str,
        span: Span,
        words: &[Word],
        parts: SmallVec<[NamePart; 16]>,
    ) -> Self {
        let (mut reading, mut previous) = (Self::default(), Edge);
        let relative = |own: Span| Span::new(own.start - span.start, own.end - span.start);
        for (index, &part) in parts.iter().chain(&[Edge]).enumerate() {
            let gap = Gap::before(text, span, words, index);
            if let Some(symbol) =
                gap.symbol(previous, part, || Some(words.get(index)?.symbol_in(text)))
            {
                reading.steps.push((part, symbol));
            }
            let Some(word) = words.get(index) else { break };
            if previous.parts_from(part) || reading.list.is_empty() {
                reading.list.names.push(NameParts::default());
                if index > 0 && has_ellipsis(gap.marks) {
                    let start = word.span.start - gap.marks.trim_start_matches('.').len();
                    reading.list.others = Some(relative(Span::new(start, word.span.start)));
                }
            }
            let keeps_dot = text.as_bytes()[word.span.end..span.end].starts_with(b".")
                && part != TrailingFamily;
            let own = relative(Span::new(word.span.start, word.span.end + usize::from(keeps_dot)));
            let name = reading.list.names.last_mut().expect("a name was just opened");
            let grown = match part {
                LeadingGiven | TrailingGiven => &mut name.given,
                LeadingParticle | InnerParticle | TrailingParticle => &mut name.particle,
                LeadingFamily | TrailingFamily | Body | MoreBody => &mut name.family,
                InnerSuffix | TrailingSuffix => &mut name.suffix,
                Others => reading.list.others.get_or_insert_default(),
                Joint | InvertedJoint | Edge => &mut Span::default(),
            };
            *grown = Span::new(if grown.is_empty() { own.start } else { grown.start }, own.end);
            if part.is_literal() {
                reading.literals.push(word.symbol_in(text));
            }
            previous = part;
        }
        for name in reading.list.names.iter_mut().filter(|name| name.given.is_empty()) {
            name.family = with_own_marks(span.of(text), name.family);
        }
        for name in
            reading.list.names.iter().filter(|name| !name.given.is_empty()).take(u8::MAX.into())
        {
            reading.given_names
                [usize::from(name.given.of(span.of(text)).contains(char::is_lowercase))] += 1;
        }
        reading.oddities = oddities(words, &parts);
        (reading.parts, reading.is_leading) = (parts, is_leading(span));
        reading
    }
}

fn has_ellipsis(marks: &str) -> bool {
    marks.bytes().filter(|&byte| byte == b'.').count() >= 3
        || !marks.is_ascii() && marks.contains('…')
}

/// An organisation keeps the marks that close what it opens, and those at the ends of a field that is all its own.
fn with_own_marks(text: &str, mut name: Span) -> Span {
    let has_words = |rest: &str| rest.contains(char::is_alphanumeric);
    if !has_words(&text[..name.start]) && !has_words(&text[name.end..]) {
        return Span::new(0, text.len());
    }
    if let Some(close) = text[name.end..]
        .chars()
        .next()
        .filter(|&close| name.of(text).contains(|open| pairs(open, close)))
    {
        name.end += close.len_utf8();
    }
    name
}

fn oddities(words: &[Word], parts: &[NamePart]) -> [u8; 7] {
    /// The first part of a name, its number of words, whether it has an initial, and whether a word led to it.
    type Outline = (NamePart, u8, bool, bool);
    let (mut names, mut previous) = (SmallVec::<[Outline; 8]>::new(), Edge);
    for (word, &part) in words.iter().zip(parts) {
        if previous.parts_from(part) {
            names.push((
                if part == LeadingParticle { LeadingFamily } else { part },
                0,
                false,
                previous.is_literal(),
            ));
        }
        if let Some((_, length, has_initial, _)) = names.last_mut().filter(|_| !part.is_literal()) {
            *length = length.saturating_add(u8::from(word.look != Look::Initial));
            *has_initial |= matches!(word.look, Look::Initial | Look::Short);
        }
        previous = part;
    }
    let count = |is_odd: fn(&Outline) -> bool| {
        names.iter().filter(|name| is_odd(name)).take(3).count() as u8
    };
    let changes = |from: usize, differ: fn(&[Outline]) -> bool| {
        names.windows(2).skip(from).filter(|pair| differ(pair)).take(3).count() as u8
    };
    let mut rest = words;
    let small = parts.chunk_by(|a, b| a == b).filter(|part| {
        let own = rest.split_off(..part.len()).unwrap_or_default();
        matches!(part[0], LeadingFamily | TrailingFamily)
            && own.iter().all(|word| word.look.is_lower())
    });
    let bodies = count(|name| name.0 == Body);
    [
        if usize::from(bodies) < names.len() { bodies } else { 0 },
        count(|name| name.0 == Body && name.1 > 8),
        changes(1, |pair| pair[0].0 != pair[1].0),
        changes(0, |pair| pair[0].3 && !pair[1].3),
        count(|name| name.0 != Body && name.1 > 4),
        changes(0, |pair| pair[0].2 && !pair[1].2),
        small.take(3).count() as u8,
    ]
}
