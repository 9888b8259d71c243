//! Features of the words in a list of names, and of the marks between them.

use bibreformat_transform::marks::Mark;

use super::part::NamePart;
use crate::counts::Gram;
use crate::model::Model;
use crate::words::{Look, Word, mark_classes, marks_symbol};
use crate::{Feature, Symbol};

/// The marks between two words, or between a word and an end of the list.
#[derive(Clone, Copy)]
pub(super) struct Gap<'t> {
    pub(super) left: Look,
    pub(super) marks: &'t str,
    pub(super) right: Look,
    pub(super) is_leading: bool,
}

/// Whether only a list's number can stand before the names at `span`. Styles often write those otherwise than later ones.
pub(super) fn is_leading(span: bibreformat_token::Span) -> bool {
    span.start < "[1000] ".len()
}

impl<'t> Gap<'t> {
    /// The gap before the word `index` of a field that spans `start..end`.
    #[inline]
    pub(super) fn before(
        text: &'t str,
        span: bibreformat_token::Span,
        words: &[Word],
        index: usize,
    ) -> Self {
        let (left, right) = (index.checked_sub(1).map(|left| &words[left]), words.get(index));
        let marks = &text[left.map_or(span.start, |word| word.span.end)
            ..right.map_or(span.end, |word| word.span.start)];
        let look = |word: Option<&Word>| word.map_or(Look::Edge, |word| word.look);
        Self { left: look(left), marks, right: look(right), is_leading: is_leading(span) }
    }

    /// Whether it has a comma that cannot stand inside one part: among given names, or in a script whose
    /// names have no spaces.
    pub(super) fn parts(&self, previous: NamePart, next: NamePart) -> bool {
        let is_given =
            previous == next && matches!(next, NamePart::LeadingGiven | NamePart::TrailingGiven);
        let is_uncased =
            next == NamePart::MoreBody && [self.left, self.right] == [Look::Uncased; 2];
        (is_given || is_uncased) && self.marks.contains(|c| Mark::of(c) == Mark::Pause)
    }

    /// Whether a given name after this blank would invert a name in a list that hardly ever does so. Nothing
    /// in two capitalised words says which is which, so the list has to.
    pub(super) fn is_against_order(&self, model: &Model, previous: NamePart) -> bool {
        let count = |from: NamePart, to| {
            let symbol = self.symbol(from, to, || None).unwrap_or_default();
            model
                .layers()
                .map(|(_, counts)| counts.count(Gram::NameStep, from.symbol(), symbol))
                .sum::<f32>()
        };
        previous == NamePart::LeadingFamily
            && (self.left, self.marks, self.right) == (Look::Capitalized, " ", Look::Capitalized)
            && count(NamePart::LeadingGiven, NamePart::TrailingFamily)
                > 8.0 * (1.0 + count(previous, NamePart::TrailingGiven))
    }

    /// What automata and n-grams see of the step from `previous` to `part`; nothing inside one part.
    /// With the symbol of the `word` that it leads to, they see a literal too.
    #[inline]
    pub(super) fn symbol(
        &self,
        previous: NamePart,
        part: NamePart,
        word: impl FnOnce() -> Option<Symbol>,
    ) -> Option<Symbol> {
        let goes_on = previous == part && part != NamePart::Body && !part.is_literal()
            || part == NamePart::MoreBody;
        let marks = self.marks.strip_prefix('.').unwrap_or(self.marks);
        let is_inside =
            goes_on && (part == NamePart::MoreBody || matches!(marks, "" | " " | "-" | "’" | "'"));
        let symbol = (!is_inside).then(|| Symbol::of(marks).then(part as u32))?;
        Some(part.is_literal().then(word).flatten().map_or(symbol, |word| symbol.then(word.0)))
    }
}

/// The features of a word, for any part.
#[inline]
pub(super) fn word(
    model: &Model,
    text: &str,
    word: &Word,
    is_hinted: bool,
    mut visit: impl FnMut(Feature),
) {
    visit(Feature::new(name!("name lists"), [word.sort.into(), word.lists.of_word()]));
    visit(Feature::lexical(name!("name word"), [word.symbol.0]));
    if let [_, _, .., a, b, c] = word.span.of(text).as_bytes() {
        visit(Feature::lexical(
            name!("name suffix"),
            [u32::from_le_bytes([*a, *b, *c, 0]) | 0x20_2020],
        ));
    }
    if word.phrases != 0 {
        visit(Feature::new(
            name!("name phrase"),
            [word.phrases.into(), (word.phrase_ends == [true; 2]).into()],
        ));
    }
    if !model.examples.name_literals.is_empty() {
        let is_literal = model.examples.name_literals.contains(&word.symbol);
        if is_literal || word.look.is_lower() {
            visit(Feature::new(
                name!("name literal"),
                [is_literal.into(), word.look.is_lower().into()],
            ));
        }
    }
    if is_hinted {
        visit(Feature::new(
            name!("name fate"),
            [word.fate as u32, word.look as u32, word.recurrence.min(2).into()],
        ));
    }
}

/// The features of a gap after `previous`: for any part that follows, or for one.
pub(super) fn step(
    model: &Model,
    previous: NamePart,
    gap: Gap,
    mut visit: impl FnMut(Feature, Option<NamePart>),
) {
    let (part, marks, [left, right]) =
        (previous as u32, marks_symbol(gap.marks).0, [gap.left as u32, gap.right as u32]);
    let classes = mark_classes(gap.marks.strip_prefix('.').unwrap_or(gap.marks)).0;
    visit(Feature::new(name!("name succession"), [part]), None);
    visit(Feature::new(name!("name gap"), [part, marks]), None);
    visit(Feature::new(name!("name gap classes"), [part, classes]), None);
    visit(
        Feature::new(
            name!("name looks"),
            [part, left, right, matches!(gap.marks, " " | ". " | "." | "-").into()],
        ),
        None,
    );
    visit(Feature::new(name!("name step"), [part, left, classes, right]), None);
    let given = model
        .layers()
        .map(|(_, counts)| counts.given_names)
        .fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
    let style =
        if given[0] + given[1] < 2.0 { 0 } else { 1 + u32::from(4.0 * given[1] > given[0]) };
    visit(
        Feature::new(
            name!("name looks in style"),
            [part, left, right, matches!(gap.marks, " " | ". ").into(), style],
        ),
        None,
    );
    for (source, counts) in model.layers() {
        let contexts = [previous.symbol(), previous.symbol().then(gap.is_leading.into())];
        let [all, here] =
            contexts.map(|context| source.size(counts.total(Gram::NameStep, context)));
        let lists = source.size(counts.total(Gram::NameStep, NamePart::Edge.symbol()));
        for next in
            NamePart::ALL.into_iter().filter(|&next| previous.allows(next) && !next.is_literal())
        {
            if let Some(symbol) = gap.symbol(previous, next, || None) {
                let [seen, seen_here] = contexts
                    .map(|context| source.size(counts.count(Gram::NameStep, context, symbol)));
                visit(
                    Feature::new(
                        name!("name counted"),
                        [source as u32, seen.min(4), all.min(2), lists / 2],
                    ),
                    Some(next),
                );
                visit(
                    Feature::new(
                        name!("name counted here"),
                        [source as u32, seen_here.min(3), here.min(3)],
                    ),
                    Some(next),
                );
            }
        }
    }
}
