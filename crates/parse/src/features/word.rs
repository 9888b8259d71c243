//! Features of the words inside a field, and of its two ends (§4.2.2.2).

use bibreformat_record::ClassSet;
use bibreformat_transform::marks::{Mark, is_dash};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Feature, Sink};
use crate::counts::{Gram, step_symbol};
use crate::model::Model;
use crate::words::{Look, Word, mark_classes, marks_symbol};
use crate::{Bond, Symbol};

/// The features of each word that the counts have.
pub(crate) fn word_counts(model: &Model) -> FxHashMap<Symbol, SmallVec<[(Feature, ClassSet); 2]>> {
    let mut features: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
    for (source, counts) in model.layers() {
        for (&word, classes) in &counts.words {
            let total: f32 = classes.iter().map(|(_, count)| count).sum();
            for &(class, count) in classes.iter().filter(|(_, count)| source.size(*count) > 0) {
                let numbers = [source as u32, source.size(count), (2.9 * count / total) as u32];
                features.entry(word).or_default().push((
                    Feature::new(name!("counted word"), numbers),
                    model.sharers[class.index()],
                ));
            }
        }
    }
    features
}

/// A word anywhere in a field. The edge's lane is for a word in a separator.
#[inline]
pub(crate) fn word(
    model: &Model,
    text: &str,
    word: &Word,
    is_hinted: bool,
    sink: &mut (impl Sink + ?Sized),
) {
    sink.all(Feature::new(name!("lists"), [word.sort.into(), word.lists.of_word()]));
    if word.look.is_spelled() {
        sink.all(Feature::lexical(name!("word"), [word.symbol.0]));
        if let [_, _, .., a, b, c] = word.span.of(text).as_bytes() {
            sink.all(Feature::lexical(
                name!("suffix"),
                [u32::from_le_bytes([*a, *b, *c, 0]) | 0x20_2020],
            ));
        }
        for &(feature, classes) in model.words.get(&word.symbol).into_iter().flatten() {
            sink.some(feature, classes);
        }
    }
    if is_hinted {
        sink.all(Feature::new(name!("fate"), [word.fate as u32, word.look as u32]));
        sink.all(Feature::new(
            name!("recurrence"),
            [word.fate as u32, word.recurrence.into(), word.look.is_lower().into()],
        ));
    }
}

/// Going on inside a field from one sort of word to another. This is the same in every reference.
pub(crate) fn step(left: &Word, gap: &str, right: &Word, sink: &mut dyn Sink) {
    let (marks, [a, b]) = (marks_symbol(gap), [left.sort, right.sort].map(u32::from));
    sink.all(Feature::new(name!("gap"), [marks.0]));
    sink.all(Feature::new(name!("gap after"), [a, marks.0]));
    sink.all(Feature::new(name!("gap before"), [marks.0, b]));
    sink.all(Feature::new(name!("step"), [left.look as u32, marks.0, right.look as u32]));
    match gap {
        " " | ". " | ", " => sink.all(Feature::new(name!("common step"), [a, marks.0, b])),
        _ => sink.all(Feature::new(
            name!("gap classes"),
            [left.look as u32, mark_classes(gap).0, right.look as u32],
        )),
    }
}

/// What the counts say of these marks between two looks. The edge stands for an end of the field.
pub(crate) fn looks(model: &Model, left: Look, marks: &str, right: Look, sink: &mut dyn Sink) {
    counted_step(model, left, marks, right, sink);
    if left != Look::Edge && right != Look::Edge {
        counted_gap(model, marks, sink);
    }
}

/// How often the counts have `gap` inside each class, and between fields.
fn counted_gap(model: &Model, gap: &str, sink: &mut dyn Sink) {
    let marks = marks_symbol(gap);
    for (source, counts) in model.layers() {
        let (as_separator, is_blank) =
            (source.size(counts.total(Gram::Separator, Symbol::of(gap))), gap == " ");
        let mut others = model.in_use;
        for class in counts.classes.iter().filter(|class| !model.sharers[class.index()].is_empty())
        {
            let [seen, all] =
                [counts.count(Gram::Gap, class.into(), marks), counts.uses[class.index()]]
                    .map(|count| source.size(count));
            let numbers =
                [source as u32, seen.min(4), all / 2, as_separator.min(2), is_blank.into()];
            sink.some(Feature::new(name!("counted gap"), numbers), model.sharers[class.index()]);
            others = others.without(model.sharers[class.index()]);
        }
        sink.some(
            Feature::new(
                name!("gap in a new class"),
                [source as u32, as_separator.min(2), is_blank.into()],
            ),
            others,
        );
    }
}

/// How often the counts have these marks and this look after a look, in each class.
fn counted_step(model: &Model, left: Look, marks: &str, right: Look, sink: &mut dyn Sink) {
    let (next, place) = (
        step_symbol(marks, right),
        u32::from(left == Look::Edge) + 2 * u32::from(right == Look::Edge),
    );
    for (source, counts) in model.layers() {
        for class in model
            .in_use
            .iter()
            .filter(|class| !model.sharers[class.index()].shared(counts.classes).is_empty())
        {
            let context = Symbol::from(class).then(left as u32);
            let (seen, all) =
                (counts.count(Gram::Step, context, next), counts.total(Gram::Step, context));
            let share = if source.size(seen) > 0 { 1 + (3.9 * seen / all) as u32 } else { 0 };
            let numbers = [source as u32, place, share, source.size(all)];
            sink.some(Feature::new(name!("counted step"), numbers), model.sharers[class.index()]);
        }
    }
}

/// What else speaks for or against going on to the word `right`.
#[inline]
pub(crate) fn step_in_context(
    text: &str,
    left: &Word,
    gap: &str,
    right: &Word,
    sink: &mut (impl Sink + ?Sized),
) {
    let is_blank = gap == " ";
    if right.phrases != 0 || left.phrases != 0 {
        let numbers = [left.phrase_ends[1], right.phrase_ends[0]].map(u32::from);
        sink.all(Feature::new(
            name!("name goes on"),
            [left.phrases.into(), right.phrases.into(), numbers[0], numbers[1], is_blank.into()],
        ));
    }
    if right.bond != Bond::Unknown {
        sink.all(Feature::new(name!("bond"), [right.bond as u32, mark_classes(gap).0]));
        sink.all(Feature::new(
            name!("bond of fates"),
            [right.bond as u32, left.fate as u32, right.fate as u32, is_blank.into()],
        ));
    }
    if right.is_reset {
        sink.all(Feature::new(name!("emphasis changes"), [is_blank.into()]));
    }
    if is_blank {
        return;
    }
    if right.enclosed != 0 {
        sink.all(Feature::new(name!("enclosed"), [right.enclosed.into()]));
    }
    if left.look.is_spelled() && gap.starts_with('.') {
        sink.all(Feature::lexical(name!("dotted"), [left.symbol.0]));
    }
    if right.look.is_spelled() && gap.ends_with(' ') {
        sink.all(Feature::lexical(name!("resumes"), [right.symbol.0]));
    }
    if left.look.is_number() && right.look.is_number() && gap.contains(is_dash) {
        let (first, last) = (left.span.of(text), right.span.of(text));
        let rises = (last.len(), last)
            > (
                first.len().min(last.len()),
                &first[first.ceil_char_boundary(first.len().saturating_sub(last.len()))..],
            );
        sink.all(Feature::new(
            name!("range"),
            [rises.into(), first.len().cmp(&last.len()) as u32, (left.look == Look::Year).into()],
        ));
    }
}

/// Opening a field with `head` and a sort of word.
pub(crate) fn opening(head: &str, first: &Word, sink: &mut dyn Sink) {
    sink.all(Feature::new(name!("opening"), [marks_symbol(head).0, first.sort.into()]));
    sink.all(Feature::new(name!("opening look"), [mark_classes(head).0, first.look as u32]));
    sink.all(Feature::new(name!("head"), [marks_symbol(head).0]));
    sink.all(Feature::new(name!("head classes"), [mark_classes(head).0]));
}

/// Ending a field with a sort of word and the first `length` bytes of `gap`.
pub(crate) fn ending(last: &Word, gap: &str, length: usize, sink: &mut dyn Sink) {
    let (tail, next) =
        (&gap[..length], gap[length..].chars().next().map_or(0, |c| Mark::of(c) as u32 + 1));
    sink.all(Feature::new(name!("ending"), [last.sort.into(), marks_symbol(tail).0]));
    sink.all(Feature::new(name!("ending look"), [last.look as u32, mark_classes(tail).0, next]));
    sink.all(Feature::new(name!("tail"), [marks_symbol(tail).0, next]));
    sink.all(Feature::new(name!("tail classes"), [mark_classes(tail).0, next]));
    sink.all(Feature::new(
        name!("mark left"),
        [marks_symbol(&gap[length..gap.ceil_char_boundary(length + 1)]).0],
    ));
}

/// One end of a field.
#[derive(Clone, Copy)]
pub(crate) enum Boundary {
    Start,
    End,
}

/// What this very word says of a field that starts or ends with it and with `marks`.
#[inline]
pub(crate) fn boundary(
    side: Boundary,
    word: &Word,
    marks: &str,
    is_hinted: bool,
    sink: &mut (impl Sink + ?Sized),
) {
    let (side, is_dotted) = (side as usize, marks == ".");
    if word.look.is_spelled() {
        sink.all(Feature::lexical(
            name!("boundary"),
            [side as u32, word.symbol.0, is_dotted.into()],
        ));
        sink.all(Feature::new(
            name!("boundary lists"),
            [side as u32, word.lists.of_word(), is_dotted.into(), word.abbreviations.into()],
        ));
        sink.all(Feature::new(
            name!("boundary after abbreviations"),
            [side as u32, word.look as u32, is_dotted.into(), word.abbreviations.into()],
        ));
    }
    if word.phrases != 0 {
        let is_alone = word.phrase_ends == [true; 2];
        sink.all(Feature::new(
            name!("name ends"),
            [side as u32, word.phrases.into(), word.phrase_ends[side].into(), is_alone.into()],
        ));
    }
    if is_hinted {
        let shared = marks.len().cmp(&word.shared[side].into()) as u32;
        sink.all(Feature::new(
            name!("shared marks"),
            [side as u32, word.fate as u32, shared, mark_classes(marks).0],
        ));
        sink.all(Feature::new(
            name!("recurring boundary"),
            [side as u32, word.fate as u32, word.recurrence.into()],
        ));
    }
}
