//! The audit's second half: nothing of a field is lost or changed, and nothing is added, in silence.
//!
//! It goes by the two texts and the pieces alone, and trusts neither the parser nor the renderer.

use bibreformat_record::{ClassSet, Form, Kind, Origin, Role};
use bibreformat_render::{Item, Rendered};
use bibreformat_token::{fold, is_word_char, words};
use bibreformat_transform::marks::Mark;
use bibreformat_transform::{atoms, is_variant};

use super::{LeftOut, Prediction, Rewriter};
use crate::reason::{Reason, Remark};

/// A reference cannot do without these.
const ESSENTIAL: [Role; 4] = [Role::Author, Role::Title, Role::Year, Role::Pages];

impl Rewriter {
    /// Lists what was left out, and flags what is unplaced, changed or added.
    pub(super) fn audit(
        &self,
        items: &[Item],
        kind: Kind,
        rendered: &Rendered,
        prediction: &mut Prediction,
    ) {
        let output = prediction.output.as_str();
        for item in items {
            let (class, text) =
                (&self.reader.classes[item.field.class.index()], || item.value.text.to_owned());
            let is_cut = item.value.names.is_some_and(|list| list.others.is_some());
            if is_cut && self.target.unlisted.contains(item.field.class) {
                prediction.remarks.push(Remark::Unlisted(class.into()));
            }
            let is_shown = self.target.grain.shown.contains(item.field.class);
            let is_stray = class.role == Some(Role::Note) || class.role.is_none() && !is_shown;
            let is_again = || {
                items.iter().any(|other| {
                    other.field.class == item.field.class && other.field.span < item.field.span
                })
            };
            let mut pieces = rendered
                .pieces
                .iter()
                .filter(|piece| piece.origin.source() == Some(item.field.span))
                .peekable();
            if pieces.peek().is_none() {
                prediction.left_out.push(LeftOut {
                    field: class.name.clone(),
                    role: class.role,
                    text: text(),
                    span: item.field.span,
                });
                let is_creator = class.role == Some(Role::Editor)
                    && items.iter().all(|item| item.field.class != Role::Author.into());
                let is_needed = is_creator
                    || class.role.is_some_and(|role| ESSENTIAL.contains(&role))
                    || class.role.is_none() && class.form.is_prose();
                let is_plain = self.dropped[kind as usize].contains(item.field.class) && !is_stray;
                let is_lost = is_stray || is_needed || rendered.printed.contains(item.field.class);
                prediction
                    .reasons
                    .extend((is_lost && !is_plain).then(|| Reason::NewTextLeftOut(text())));
            } else if is_stray || is_again() && !self.repeated.contains(item.field.class) {
                prediction.reasons.push(Reason::Unplaced(text()));
            } else if pieces.any(|piece| {
                matches!(piece.origin, Origin::Edited(_)) && !is_edit(item, piece.span.of(output))
            }) {
                prediction.reasons.push(Reason::Changed(text()));
            }
        }
        for (field, facet) in &rendered.failed {
            let own = items.iter().filter(|item| item.field == *field);
            prediction
                .reasons
                .extend(own.map(|item| Reason::NotEdited(item.value.text.to_owned(), *facet)));
        }
        if !self.target.doubtful_words.is_empty() {
            let literals = rendered
                .pieces
                .iter()
                .filter(|piece| piece.origin == Origin::Constant)
                .map(|piece| piece.span.of(output));
            let words =
                literals.flat_map(|literal| words(literal).map(|word| word.span.of(literal)));
            prediction.reasons.extend(
                words
                    .filter(|word| self.target.doubtful_words.contains(*word))
                    .map(|word| Reason::Added(word.to_owned())),
            );
        }
        let present: ClassSet = items.iter().map(|item| item.field.class).collect();
        for id in self.always_printed[kind as usize]
            .unwrap_or(self.printed_by_all)
            .without(present)
            .iter()
        {
            let class = &self.reader.classes[id.index()];
            let is_needed = match class.role {
                _ if self.target.added.contains(id) => true,
                Some(Role::Author) => !present.contains(Role::Editor.into()),
                role => matches!(role, Some(Role::Title | Role::Year)),
            };
            prediction.remarks.extend(is_needed.then(|| Remark::Missing(class.into())));
        }
    }
}

/// Whether two texts have the same letters, digits and symbols, which no edit of running text may change but for their case.
fn have_same_substance(a: &str, b: &str) -> bool {
    let kept = |text| {
        str::chars(text).filter(|&c| is_word_char(c) || Mark::of(c) == Mark::Other && c != '\\')
    };
    match a.is_ascii() && b.is_ascii() {
        _ if a.eq_ignore_ascii_case(b) => true,
        true => kept(a).map(|c| c.to_ascii_uppercase()).eq(kept(b).map(|c| c.to_ascii_uppercase())),
        false => kept(a).flat_map(char::to_uppercase).eq(kept(b).flat_map(char::to_uppercase)),
    }
}

/// Whether `written` is the value under one of the named edits.
fn is_edit(item: &Item, written: &str) -> bool {
    let value = item.value.text;
    let digits = |text| {
        atoms(text)
            .map(move |(span, _)| span.of(text))
            .filter(|atom| atom.starts_with(char::is_numeric))
            .map(|atom| atom.trim_start_matches('0'))
    };
    match (item.value.form, item.value.names) {
        // Whatever a style cuts, it keeps the first family name.
        (_, Some(list)) => {
            list.names.first().map(|name| name.family.of(value)).is_none_or(|family| {
                let plain = |text: &str| fold(text).replace(|c| !is_word_char(c), "");
                written.contains(family) || plain(written).contains(&plain(family))
            })
        }
        (Form::Periodical, _) if !have_same_substance(value, written) => {
            let main = |text| {
                words(text)
                    .filter(|word| !word.shape.is_lower())
                    .map(move |word| fold(word.span.of(text)))
            };
            let (short, long) =
                if value.len() < written.len() { (value, written) } else { (written, value) };
            main(short).next().is_none_or(|first| {
                words(long).any(|word| is_variant(&first, &fold(word.span.of(long))))
                    || short.len() < 8
            })
        }
        (Form::Range | Form::Count | Form::Year, _) => {
            digits(value).zip(digits(written)).all(|(a, b)| a.ends_with(b) || b.ends_with(a))
        }
        (Form::Month | Form::Ordinal | Form::Date, _) => !written.is_empty(),
        _ => have_same_substance(value, written),
    }
}
