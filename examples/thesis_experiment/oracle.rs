//! The user who names the fields of each example (§4.2.1.4), simulated from bare pairs.
//!
//! The alignment says which stretches move as one. Their names come from the built-in knowledge,
//! which stands in for a person who knows what references look like.

use std::mem;

use bibreformat::{Learner, NamedField, Reading, Role};
use bibreformat_align::{Edit, Options, Source, align};
use bibreformat_token::{Shape, Span, is_word_char, words};

use crate::Result;

/// A reference in two formats, with its atomic fields in the order of the input.
pub struct Pair {
    pub input: String,
    pub output: String,
    pub atoms: Vec<Atom>,
}

/// A field that has no smaller parts.
#[derive(Clone, Copy)]
pub struct Atom {
    pub input: Span,
    pub output: Span,
    pub role: Role,
    /// Whether it is the initials of a name.
    pub is_given: bool,
}

/// The pairs with their fields, named on the side whose format is the easier to read.
pub fn label(pairs: &[(&str, &str)]) -> Result<Vec<Pair>> {
    let (inputs, outputs): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let (inputs, outputs) = (read(&inputs)?, read(&outputs)?);
    let ease = |readings: &[Reading]| readings.iter().map(|one| one.confidence).sum::<f32>();
    let by_input = ease(&inputs) >= ease(&outputs);
    let pair = |(row, &(input, output)): (usize, _)| {
        if by_input {
            Pair::new(input, output, &inputs[row].fields)
        } else {
            Pair::new(output, input, &outputs[row].fields).map(Pair::reversed)
        }
    };
    pairs.iter().enumerate().map(pair).collect()
}

fn read(list: &[&str]) -> Result<Vec<Reading>> {
    let mut reader = Learner::new();
    reader.study(list.iter().copied());
    list.iter().map(|&reference| Ok(reader.read(reference)?)).collect()
}

impl Pair {
    /// Cuts the stretches that both sides share at the bounds of the input's `fields`.
    fn new(input: &str, output: &str, fields: &[NamedField]) -> Result<Self> {
        let mut pair = Self { input: input.into(), output: output.into(), atoms: Vec::new() };
        let alignments = align(input, output, &Options::default().reuse_cost(f32::INFINITY))?;
        for segment in alignments.iter().flat_map(|alignment| alignment.segments()) {
            let (Source::Copy(source) | Source::Edit(source, Edit::Case)) = segment.source else {
                continue;
            };
            for field in fields.iter().filter(|field| field.span.overlaps(source)) {
                let (start, end) =
                    (field.span.start.max(source.start), field.span.end.min(source.end));
                let moved = Span::new(start - source.start, end - source.start);
                let written = moved.shifted(segment.output.start);
                if segment.output.contains(written) && output.get(written.range()).is_some() {
                    pair.add(Span::new(start, end), written, field);
                }
            }
        }
        pair.atoms.sort_by_key(|atom| atom.input);
        Ok(pair)
    }

    fn reversed(mut self) -> Self {
        mem::swap(&mut self.input, &mut self.output);
        self.atoms.iter_mut().for_each(|atom| mem::swap(&mut atom.input, &mut atom.output));
        self.atoms.sort_by_key(|atom| atom.input);
        self
    }

    fn add(&mut self, input: Span, output: Span, field: &NamedField) {
        let text = input.of(&self.input);
        let is_name = matches!(field.role, Role::Author | Role::Editor | Role::Translator);
        if is_name && matches!(text, "and" | "et al") {
            return;
        }
        let is_given = is_name && words(text).all(|word| word.shape == Shape::Initial);
        // An alignment ends on a word; the stop of an initial and a closing bracket belong to it too.
        let mark = if is_given { "." } else { ")" };
        let is_open = is_given || text.matches('(').count() > text.matches(')').count();
        let follows = |rest: &str| {
            rest.strip_prefix(mark).is_some_and(|rest| {
                !(rest.starts_with(is_word_char) || is_given && rest.is_empty())
            })
        };
        let extra = usize::from(
            is_open && follows(&self.input[input.end..]) && follows(&self.output[output.end..]),
        );
        let [input, output] = [input, output].map(|span| Span::new(span.start, span.end + extra));
        self.atoms.push(Atom { input, output, role: field.role, is_given });
    }

    /// Whether `right` follows `left` in both formats, with the same text between.
    pub fn moves_as_one(&self, left: &Atom, right: &Atom) -> bool {
        let between = self.input.get(left.input.end..right.input.start);
        between.is_some() && between == self.output.get(left.output.end..right.output.start)
    }
}

/// The name of the class of a field that is made of `atoms`, such as `title+publisher`.
pub fn class_name(atoms: &[Atom]) -> String {
    let name =
        |atom: &Atom| format!("{}{}", atom.role, if atom.is_given { " initials" } else { "" });
    atoms.iter().map(name).collect::<Vec<_>>().join("+")
}
