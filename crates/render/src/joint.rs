//! Takes the joints of a layout apart: into brackets, which come and go in pairs; labels, which come and
//! go with one field; and the delimiter between.
//!
//! "pages " belongs to the pages and goes when they go, which the thesis's whole separators get wrong (§5.2.1).

use bibreformat_record::{Class, ClassId, Form};
use bibreformat_token::{Span, words};
use bibreformat_transform::marks::{Mark, bracket_depth, is_quote, pairs};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::Layout;

/// Words as short as this are taken for abbreviations, whose dot is their own.
const SHORT: usize = 4;

/// A short text of a style. Votes compare many, most of them empty, and `memcmp` with AVX-512 stalls on an
/// empty `String`, which points nowhere.
pub(crate) type Literal = SmolStr;

pub(crate) static EMPTY: Literal = Literal::new_inline("");

/// What stands between two fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Joint {
    pub(crate) whole: Literal,
    /// The label of the field before, the delimiter, and the label of the field after.
    pub(crate) parts: [Literal; 3],
    /// Whether the delimiter is only space.
    pub(crate) is_blank: bool,
    /// The marks of the wraps that it closes, and of those that it opens, in order.
    pub(crate) closes: Marks,
    pub(crate) opens: Marks,
}

pub(crate) type Marks = SmallVec<[char; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Suffix,
    Delimiter,
    Prefix,
}

impl Joint {
    pub(crate) fn part(&self, part: Part) -> &Literal {
        &self.parts[part as usize]
    }
}

/// A pair of brackets, or of any marks, around one field or several.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wrap<S = Literal> {
    /// The places of its first and last field.
    pub(crate) first: usize,
    pub(crate) last: usize,
    pub(crate) open: S,
    pub(crate) close: S,
    /// The closing bracket, which stands for the pair.
    pub(crate) mark: char,
    /// The outermost one, where several close side by side.
    pub(crate) outer: Option<char>,
}

impl<S> Wrap<S> {
    /// Its closing marks, from the inside out.
    pub(crate) fn marks(&self) -> impl DoubleEndedIterator<Item = char> + use<S> {
        [self.mark].into_iter().chain(self.outer)
    }
}

/// The joints of a layout, its wraps from the innermost out, and whether it tucks stops into quotations.
pub(crate) fn split(layout: &Layout, classes: &[Class]) -> (Vec<Joint>, Vec<Wrap>, Option<bool>) {
    let (texts, tucked): (Vec<_>, Vec<_>) =
        layout.joints().map(|(_, text, _)| untucked(text)).unzip();
    let found = brackets(&texts);
    let wrap = |&Pair { open, close, mark, outer }: &Pair| Wrap {
        first: open.0,
        last: close.0 - 1,
        open: Literal::default(),
        close: Literal::default(),
        mark,
        outer,
    };
    let mut wraps: Vec<_> = found.iter().map(wrap).collect();
    let mut joints = Vec::with_capacity(texts.len());
    for (place, ((before, whole, after), text)) in layout.joints().zip(&texts).enumerate() {
        let closing: SmallVec<[usize; 2]> =
            (0..found.len()).filter(|&pair| found[pair].close.0 == place).collect();
        let opening: SmallVec<[usize; 2]> =
            (0..found.len()).rev().filter(|&pair| found[pair].open.0 == place).collect();
        let start = closing.last().map_or(0, |&pair| found[pair].close.1.end);
        let end = opening.first().map_or(text.len(), |&pair| found[pair].open.1.start).max(start);
        // A label outside a bracket goes with the bracket.
        let side = |class: ClassId| classes.get(class.index());
        let mut parts = labels(&text[start..end], side(before), side(after));
        let mut at =
            closing.first().map_or(0, |&pair| text[..found[pair].close.1.start].trim_end().len());
        let inner_suffix = text[..at].into();
        for &pair in &closing {
            wraps[pair].close =
                text[std::mem::replace(&mut at, found[pair].close.1.end)..at].into();
        }
        if let Some(&outermost) = closing.last() {
            let outer_suffix = std::mem::replace(&mut parts[0], inner_suffix);
            wraps[outermost].close = Literal::from_iter([&*wraps[outermost].close, &outer_suffix]);
        }
        at = end;
        for &pair in &opening {
            let inner = text.len() - text[found[pair].open.1.end.max(at)..].trim_start().len();
            wraps[pair].open = text[std::mem::replace(&mut at, inner)..inner].into();
        }
        if let Some(&outermost) = opening.first() {
            let outer_prefix = std::mem::replace(&mut parts[2], text[at..].into());
            wraps[outermost].open = Literal::from_iter([&*outer_prefix, &wraps[outermost].open]);
        }
        joints.push(Joint {
            whole: whole.into(),
            is_blank: parts[Part::Delimiter as usize].trim().is_empty(),
            parts,
            closes: closing.iter().flat_map(|&pair| wraps[pair].marks()).collect(),
            opens: opening.iter().flat_map(|&pair| wraps[pair].marks().rev()).collect(),
        });
    }
    (joints, wraps, tucked.into_iter().flatten().next())
}

/// `text` with a comma or full stop moved out of the closing quotation mark, and whether it was inside.
fn untucked(text: &str) -> (String, Option<bool>) {
    let mut marks = text.chars();
    match (marks.next(), marks.next()) {
        (Some(mark @ ('.' | ',')), Some(quote))
            if is_quote(quote) && !marks.as_str().starts_with(char::is_alphanumeric) =>
        {
            (format!("{quote}{mark}{}", marks.as_str()), Some(true))
        }
        (Some(quote), Some('.' | ',')) if is_quote(quote) => (text.to_owned(), Some(false)),
        _ => (text.to_owned(), None),
    }
}

/// The text of a joint with these parts: what closes the field before, the delimiter, and what opens the next.
pub(crate) fn join(left: &str, delimiter: &str, right: &str, tucks: bool) -> Literal {
    let delimiter = if left.ends_with('.') {
        delimiter.strip_prefix('.').unwrap_or(delimiter)
    } else {
        delimiter
    };
    if tucks
        && left.chars().count() == 1
        && left.starts_with(is_quote)
        && delimiter.starts_with(['.', ','])
    {
        Literal::from_iter([&delimiter[..1], left, &delimiter[1..], right])
    } else {
        Literal::from_iter([left, delimiter, right])
    }
}

/// Two marks in different joints that belong together, each as the joint's place and its bytes there.
struct Pair {
    open: (usize, Span),
    close: (usize, Span),
    mark: char,
    outer: Option<char>,
}

/// The pairs in `joints`, in the order in which they close. Marks that stand side by side count as one.
fn brackets(joints: &[String]) -> Vec<Pair> {
    let (mut open, mut found) = (Vec::<(char, usize, Span)>::new(), Vec::<Pair>::new());
    for (place, joint) in joints.iter().enumerate() {
        for (offset, mark) in joint.char_indices().filter(|(_, mark)| !mark.is_alphanumeric()) {
            let span = Span::new(offset, offset + mark.len_utf8());
            let hugs_left = place > 0 && !joint[..offset].contains(' ');
            let hugs_right =
                place + 1 < joints.len() && !joint[span.end..].contains(' ') && !hugs_left;
            let closes = |&(opener, at, _): &(char, usize, Span)| {
                pairs(opener, mark)
                    && (Mark::of(mark) == Mark::Close
                        || at < place
                            && (hugs_left || !hugs_right && joint[..offset].trim().is_empty()))
            };
            if let Some(depth) = open.iter().rposition(closes) {
                let (_, at, opener) = open[depth];
                open.truncate(depth);
                match found.last_mut() {
                    _ if at == place => {}
                    Some(inner)
                        if (inner.open.0, inner.open.1.start, inner.close.0, inner.close.1.end)
                            == (at, opener.end, place, offset) =>
                    {
                        (inner.open.1.start, inner.close.1.end, inner.outer) =
                            (opener.start, span.end, Some(mark));
                    }
                    _ => found.push(Pair {
                        open: (at, opener),
                        close: (place, span),
                        mark,
                        outer: None,
                    }),
                }
            } else if Mark::of(mark) == Mark::Open
                || Mark::of(mark) == Mark::Quote && !hugs_left
                || Mark::of(mark) == Mark::Other && hugs_right
            {
                open.push((mark, place, span));
            }
        }
    }
    found
}

/// The suffix, delimiter and prefix of a joint that has no open bracket. `None` stands for an end of the reference.
fn labels(text: &str, before: Option<&Class>, after: Option<&Class>) -> [Literal; 3] {
    let Some(before) = before else { return ["", "", text].map(Literal::new) };
    let words: SmallVec<[Span; 4]> = words(text).map(|word| word.span).collect();
    let gap = |index: usize| {
        Span::new(
            index.checked_sub(1).map_or(0, |left| words[left].end),
            words.get(index).map_or(text.len(), |word| word.start),
        )
    };
    // Where the delimiter would stand after so many words, without the marks that cling to those words.
    let delimiter = |index: usize| {
        let (Span { start, end }, marks) = (gap(index), gap(index).of(text));
        let is_short = index > 0 && words[index - 1].of(text).chars().count() <= SHORT;
        let own = marks
            .rfind(|c| Mark::of(c) == Mark::Close)
            .filter(|_| index > 0)
            .map_or(usize::from(is_short && marks.starts_with('.')), |at| {
                marks.ceil_char_boundary(at + 1)
            });
        let clings = |c: char| matches!(Mark::of(c), Mark::Open | Mark::Other);
        let is_apart = marks[own..].contains(' ') && (after.is_some() || index < words.len());
        Span::new(
            start + own,
            if is_apart { start + marks.trim_end_matches(clings).len() } else { end },
        )
    };
    let strength = |index: usize| {
        let (marks, is_last) = (delimiter(index).of(text), index == words.len());
        let own = match marks.trim().chars().next().map(Mark::of) {
            _ if bracket_depth(&text[..delimiter(index).start]) > 0 => return -1,
            _ if index > 0 && gap(index).of(text).contains(|c| Mark::of(c) == Mark::Close) => 7,
            _ if index > 0 && is_last && matches!(marks.trim(), ":" | "=" | "/")
                || !marks.contains(' ') && index > 0 =>
            {
                0
            }
            None => 1 + i32::from(delimiter(index).start > gap(index).start),
            Some(Mark::Pause) => 4,
            Some(_) => 6,
        };
        let leads_number = is_last
            && after.is_some_and(|class| !class.form.is_prose() && class.form != Form::Year);
        let bonus = match before.form {
            _ if index == 0 => 0,
            _ if !before.like.label_follows() => {
                -2 * i32::from(leads_number && marks.trim().is_empty())
            }
            Form::People if leads_number || gap(0).of(text).contains('.') => 0,
            Form::People => 3,
            _ => 5 * i32::from(!gap(0).of(text).contains(',')),
        };
        own + bonus
    };
    let index = if after.is_none() || words.is_empty() {
        words.len()
    } else {
        (0..=words.len()).rev().max_by_key(|&index| strength(index)).unwrap_or(0)
    };
    let Span { start, end } = delimiter(index);
    // An abbreviation's dot may have swallowed the full stop.
    let swallowed =
        if index > 0 && text[..start].ends_with('.') && text[start..end].trim().is_empty() {
            "."
        } else {
            ""
        };
    [text[..start].into(), Literal::from_iter([swallowed, &text[start..end]]), text[end..].into()]
}

#[cfg(test)]
mod tests {
    use bibreformat_record::Role::{self, *};

    use super::*;
    use crate::Slot;

    #[test]
    fn labels_go_with_their_fields() {
        let cases = [
            (", editors, ", Editor, Title, [", editors", ", ", ""]),
            (", editors. In ", Editor, Booktitle, [", editors", ". ", "In "]),
            (" (Eds.). ", Editor, Year, [" (Eds.)", ". ", ""]),
            (". Thesis, ", Title, Publisher, ["", ". ", "Thesis, "]),
            (", S. ", Editor, Pages, ["", ", ", "S. "]),
            (". In: ", Title, Booktitle, ["", ". ", "In: "]),
            (" ed., ", Edition, Place, [" ed.", ", ", ""]),
            (". Aufl. ", Edition, Place, [". Aufl.", ". ", ""]),
            (" ~ sivut ", Volume, Pages, ["", " ~ ", "sivut "]),
            (" pp. ", Year, Pages, ["", " ", "pp. "]),
            (" §", Volume, Issue, ["", " ", "§"]),
        ];
        for (text, before, after, parts) in cases {
            assert_eq!(labels(text, Some(&before.into()), Some(&after.into())), parts, "{text}");
            assert_eq!(join(parts[0], parts[1], parts[2], false), text);
        }
    }

    #[test]
    fn marks_that_come_in_pairs_are_wraps() {
        let slots: [(Role, &str); 4] =
            [(Title, ",” ~~"), (Journal, "~~ ⟦at "), (Place, ": "), (Publisher, "⟧.")];
        let slots = slots.map(|(role, joint)| Slot {
            class: role.into(),
            joint: joint.into(),
            merged: false,
        });
        let (joints, wraps, tucks) =
            split(&Layout { opening: "“".into(), slots: slots.into() }, &Class::of_roles());
        let wraps: Vec<_> = wraps
            .iter()
            .map(|wrap| (wrap.open.as_str(), wrap.first, wrap.last, wrap.close.as_str()))
            .collect();
        assert_eq!(wraps, [("“", 0, 0, "”"), ("~~", 1, 1, "~~"), ("⟦", 2, 3, "⟧")]);
        assert_eq!(
            (&**joints[1].part(Part::Delimiter), &**joints[2].part(Part::Prefix), tucks),
            (", ", "at ", Some(true))
        );
    }
}
