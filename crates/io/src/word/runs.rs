//! Writes text with emphasis as runs.

use bibreformat_token::{Emphasis, Position, Text};
use bibreformat_transform::latex::{Formula, decode};

use super::math;
use crate::xml::escape;

pub(crate) fn text(out: &mut String, text: &Text) {
    text_by(out, text, run);
}

/// Writes the formulas of `text`, and has `run` write the rest.
pub(crate) fn text_by(out: &mut String, text: &Text, run: impl Fn(&mut String, &str, Emphasis)) {
    for (text, emphasis) in text.runs() {
        match emphasis.formula.then(|| Formula::of_run(text)) {
            None => run(out, text, emphasis),
            // A longer one might not be read again: each byte of its source may give a character.
            Some(Some(formula))
                if char::MAX_LEN_UTF8 * text.len() <= crate::limits::FORMULA_BYTES =>
            {
                math::write(out, &formula)
            }
            Some(_) => run(out, &decode(text).to_plain(), emphasis),
        }
    }
}

pub(crate) fn run(out: &mut String, text: &str, emphasis: Emphasis) {
    out.push_str("<w:r>");
    if emphasis != Emphasis::NONE {
        out.push_str("<w:rPr>");
        properties(out, emphasis);
        out.push_str("</w:rPr>");
    }
    content(out, text);
    out.push_str("</w:r>");
}

pub(crate) fn content(out: &mut String, text: &str) {
    for (index, part) in text.split('\t').enumerate() {
        if index > 0 {
            out.push_str("<w:tab/>");
        }
        if !part.is_empty() {
            out.push_str(r#"<w:t xml:space="preserve">"#);
            escape(out, part);
            out.push_str("</w:t>");
        }
    }
}

/// In the order that the schema prescribes.
fn properties(out: &mut String, emphasis: Emphasis) {
    let all = [
        (emphasis.bold, "<w:b/><w:bCs/>"),
        (emphasis.italic, "<w:i/><w:iCs/>"),
        (emphasis.small_caps, "<w:smallCaps/>"),
        (emphasis.position == Position::Raised, r#"<w:vertAlign w:val="superscript"/>"#),
        (emphasis.position == Position::Lowered, r#"<w:vertAlign w:val="subscript"/>"#),
    ];
    out.extend(all.into_iter().filter_map(|(is_set, xml)| is_set.then_some(xml)));
}
