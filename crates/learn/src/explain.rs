//! What a model has learned, and how it reads one reference, in words.

use std::collections::BTreeMap;
use std::fmt;

use bibreformat_parse::Hints;
use bibreformat_record::Kind;
use bibreformat_render::Layout;
use bibreformat_token::Text;
use serde::Serialize;

use crate::model::Engine;
use crate::reader::BREADTH;
use crate::rewriter::Rewriter;
use crate::{MAX_REFERENCE_BYTES, Model, Scratch};

/// A known style that fits worse than this is not named.
const LEAST_FIT: f32 = 0.05;

/// Some titled lists of plain sentences. Its `Display` prints them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// Each title with its lines. No list is empty.
    pub sections: Vec<(String, Vec<String>)>,
}

impl Explanation {
    fn add(&mut self, title: &str, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<_> = lines.into_iter().collect();
        self.sections.extend((!lines.is_empty()).then(|| (title.to_owned(), lines)));
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (title, lines)) in self.sections.iter().enumerate() {
            writeln!(f, "{}{title}", if index > 0 { "\n" } else { "" })?;
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        Ok(())
    }
}

impl Model {
    /// What was learned: fields, layouts, edits, rules and look-ups.
    pub fn explain(&self) -> Explanation {
        let mut explanation = Explanation::default();
        match &self.engine {
            Engine::Table(program) => explanation.add(
                "The examples are no references, so each output is put together from",
                program.to_string().lines().map(str::to_owned),
            ),
            Engine::References(rewriter) => {
                explanation.add("Fields", rewriter.fields());
                explanation.add("Layouts", rewriter.layouts());
                explanation.add("Edits", rewriter.edits());
                explanation.add("Rules", rewriter.renderer.rules());
                explanation.add("Look-ups, for these values only", rewriter.lookups());
                let nearest =
                    rewriter.renderer.nearest_style().filter(|&(_, fit)| fit >= LEAST_FIT);
                explanation.add(
                    "Nearest known style",
                    nearest.map(|(name, fit)| {
                        format!(
                            "{name}, which fits {}",
                            if fit > 0.9 { "every example" } else { "the examples in part" }
                        )
                    }),
                );
            }
        }
        let suspects = self.suspects();
        explanation.add(
            "Examples that look wrong",
            suspects.iter().map(|suspect| {
                format!("{}: {suspect}", crate::reason::brief(suspect.input.as_str()))
            }),
        );
        explanation
    }

    /// How one reference is read and rewritten.
    pub fn explain_reference(&self, input: &Text) -> Explanation {
        let (mut explanation, mut scratch) = (Explanation::default(), Scratch::default());
        explanation.add("Input", [input.to_string()]);
        if let (Engine::References(rewriter), true) =
            (&self.engine, input.len() <= MAX_REFERENCE_BYTES)
        {
            rewriter.explain_parse(input, &mut scratch, &mut explanation);
        }
        let prediction = self.predict(input, &mut scratch);
        explanation.add(
            &format!("Output, {:.0}% sure", 100.0 * prediction.confidence()),
            [prediction.text().to_owned()],
        );
        explanation.add(
            "Left out",
            prediction.left_out().iter().map(|field| format!("{}: {}", field.field, field.text)),
        );
        explanation.add("Needs review", prediction.reasons().iter().map(ToString::to_string));
        explanation.add(
            "Other outputs",
            prediction
                .runners_up()
                .iter()
                .map(|rival| format!("{:.0}%  {}", 100.0 * rival.confidence, rival.text)),
        );
        explanation
    }
}

impl Rewriter {
    fn explain_parse(&self, input: &Text, scratch: &mut Scratch, explanation: &mut Explanation) {
        let cleaned = self.reader.preparation.apply(input);
        let (text, parses) = (
            cleaned.text().as_str(),
            self.reader.parser.parse(
                cleaned.text(),
                &Hints::default(),
                BREADTH,
                &mut scratch.parse,
            ),
        );
        let Some(parse) = parses.all().first() else { return };
        let line = |&field: &bibreformat_record::Field| {
            let value = field.span.of(text);
            let names = parses.names(field).map(|list| {
                list.people(value)
                    .names
                    .iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(" | ")
            });
            format!("{}: {}", self.class_name(field.class, ""), names.as_deref().unwrap_or(value))
        };
        let kind = self.reader.kind(text, &parse.fields);
        let title = if kind == Kind::Other {
            "Read as".to_owned()
        } else {
            format!("Read as {}", crate::reason::a(kind))
        };
        explanation.add(&title, parse.fields.iter().map(line));
    }

    fn fields(&self) -> Vec<String> {
        let lessons = &self.teaching.lessons;
        let line = |(id, class): (_, &bibreformat_record::Class)| {
            let having =
                lessons.iter().filter(|lesson| lesson.signature.present.contains(id)).count();
            let fate = match lessons
                .iter()
                .filter(|lesson| lesson.layout.classes().contains(id))
                .count()
            {
                0 => ", always left out".to_owned(),
                printed if printed < having => format!(", printed in {printed}"),
                _ => String::new(),
            };
            (having > 0)
                .then(|| format!("{class}: in {having} of {} examples{fate}", lessons.len()))
        };
        bibreformat_record::ClassId::all().zip(&self.reader.classes).filter_map(line).collect()
    }

    fn layouts(&self) -> Vec<String> {
        let template = |layout: &Layout| {
            let slots = layout
                .slots
                .iter()
                .map(|slot| format!("<{}>{}", self.class_name(slot.class, ""), slot.joint));
            layout.opening.clone() + &slots.collect::<String>()
        };
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        self.teaching.lessons.iter().for_each(|lesson| {
            *counts.entry((lesson.signature.kind, template(&lesson.layout))).or_default() += 1
        });
        let line = |((kind, template), count): ((Kind, String), usize)| match kind {
            Kind::Other => format!("{template}  ({count})"),
            _ => format!("{kind}: {template}  ({count})"),
        };
        counts.into_iter().map(line).collect()
    }

    fn edits(&self) -> Vec<String> {
        let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (class, kind, edit) in self.renderer.edits() {
            kinds.entry((class, edit.describe().join("; "))).or_default().push(kind.name());
        }
        let line = |((class, edit), of): (&(_, String), &Vec<&str>)| {
            let varies = kinds.keys().filter(|(other, _)| other == class).count() > 1;
            let which = if varies { format!(" ({})", of.join(", ")) } else { String::new() };
            (!edit.is_empty()).then(|| format!("{}{which}: {edit}", self.class_name(*class, "")))
        };
        kinds.iter().filter_map(line).collect()
    }

    fn lookups(&self) -> Vec<String> {
        let lookups = &self.teaching.lookups;
        let replaced = lookups
            .replaced
            .iter()
            .flat_map(|table| table.iter())
            .map(|(value, written)| format!("'{value}' is written '{written}'"));
        let added = lookups
            .added
            .iter()
            .flat_map(|table| table.iter())
            .map(|(value, (_, written))| format!("'{value}' comes with '{written}'"));
        let names = lookups
            .names
            .iter()
            .filter(|(name, written)| name.to_string() != written.to_string())
            .map(|(name, written)| format!("'{name}' is '{written}'"));
        let mut lines: Vec<_> = replaced.chain(added).chain(names).collect();
        lines.sort_unstable();
        lines
    }
}
