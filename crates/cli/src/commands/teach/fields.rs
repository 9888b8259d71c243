//! The view of a reference's fields, in which a wrong split or name is put right (§4.2.1.3-4).

use anyhow::{Context, Result};
use bibreformat::{NamedField, Role, Span};

use super::terminal::{Key, Terminal, heading, hint, say};
use crate::report;

/// The fields of one input, in order and without overlap.
pub struct Fields<'i> {
    input: &'i str,
    pub named: Vec<NamedField>,
}

impl<'i> Fields<'i> {
    pub fn new(input: &'i str, named: Vec<NamedField>) -> Self {
        Self { input, named }
    }

    /// Lets the user change fields until a key leaves the view, and returns that key.
    pub fn edit(&mut self, terminal: &mut Terminal) -> Result<Key> {
        self.show();
        hint("Type a number to edit that field, or `name: text` to add one. Enter goes back.");
        let (mut chosen, mut draft) = (None, String::new());
        loop {
            let (key, line) = terminal.edit("field> ", &draft)?;
            if key != Key::Enter || (line.is_empty() && chosen.is_none()) {
                return Ok(key);
            }
            let number = line.parse::<usize>().ok().filter(|n| (1..=self.named.len()).contains(n));
            if let Some(number) = number {
                let NamedField { span, role } = self.named[number - 1];
                hint("Change the name or the text. An empty line removes the field.");
                (chosen, draft) = (Some(number - 1), format!("{role}: {}", span.of(self.input)));
            } else if let Err(error) = self.change(chosen, &line) {
                report::warning(error);
                draft = line;
            } else {
                self.show();
                (chosen, draft) = (None, String::new());
            }
        }
    }

    /// Lists the fields, and the words between them that belong to none.
    fn show(&self) {
        heading("Fields");
        let show_gap = |start, end| {
            if let Some(gap) = self.trimmed(Span::new(start, end)) {
                hint(format_args!("     {:<10} {}", "(no field)", gap.of(self.input)));
            }
        };
        let mut end = 0;
        for (number, NamedField { span, role }) in (1..).zip(&self.named) {
            show_gap(end, span.start);
            say(format_args!("{number:>3}  {role:<10} {}", span.of(self.input)));
            end = span.end;
        }
        show_gap(end, self.input.len());
    }

    /// Puts the field that `line` describes in place of the `chosen` one. Its neighbours give way.
    fn change(&mut self, chosen: Option<usize>, line: &str) -> Result<()> {
        let old = chosen.map(|index| self.named[index]);
        let new = (!line.is_empty()).then(|| self.parse(line, old)).transpose()?;
        self.named.retain(|&field| Some(field) != old);
        if let Some(new) = new {
            let kept = self.named.iter().flat_map(|&field| self.outside(field, new.span));
            self.named = kept.chain([new]).collect();
            self.named.sort_unstable();
        }
        Ok(())
    }

    fn parse(&self, line: &str, old: Option<NamedField>) -> Result<NamedField> {
        let (name, text) =
            line.split_once(':').context("give a field's number, or `name: text`")?;
        let role = Role::from_name(name.trim()).with_context(|| {
            let names: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
            format!("no field is called “{name}”; the names are {}", names.join(", "))
        })?;
        let text = text.trim();
        let span = self.locate(text, old).with_context(|| {
            format!("“{text}” is not in the reference; a field is a part of it, letter for letter")
        })?;
        Ok(NamedField { span, role })
    }

    /// Of the places where `text` stands, prefers whole words, then the `old` field's, then a free one.
    fn locate(&self, text: &str, old: Option<NamedField>) -> Option<Span> {
        let places = self.input.match_indices(text).map(|(at, _)| Span::new(at, at + text.len()));
        places.filter(|span| !span.is_empty()).min_by_key(|&span| {
            let cuts_word = self.input[..span.start].ends_with(char::is_alphanumeric)
                || self.input[span.end..].starts_with(char::is_alphanumeric);
            let touches = |field: &NamedField| field.span.overlaps(span);
            (cuts_word, !old.as_ref().is_some_and(touches), self.named.iter().any(touches))
        })
    }

    /// What is left of `field` before and after `taken`.
    fn outside(&self, field: NamedField, taken: Span) -> Vec<NamedField> {
        let NamedField { span, role } = field;
        if !span.overlaps(taken) {
            return vec![field];
        }
        let parts = [(span.start, taken.start), (taken.end, span.end)].into_iter();
        let parts = parts.filter(|(start, end)| start < end);
        let parts = parts.filter_map(|(start, end)| self.trimmed(Span::new(start, end)));
        parts.map(|span| NamedField { span, role }).collect()
    }

    /// `span` from its first letter or digit to its last, if it has any.
    fn trimmed(&self, span: Span) -> Option<Span> {
        let text = span.of(self.input);
        let start = text.find(char::is_alphanumeric)?;
        let end = text.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
        Some(Span::new(start, end).shifted(span.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUT: &str = "Nix, R. (1985). Editing by example. TOPLAS, 8, 8.";

    fn after(changes: &[(Option<usize>, &str)]) -> Vec<(usize, Role, &'static str)> {
        let mut fields = Fields::new(INPUT, Vec::new());
        changes.iter().for_each(|&(chosen, line)| fields.change(chosen, line).unwrap());
        fields.named.iter().map(|it| (it.span.start, it.role, it.span.of(INPUT))).collect()
    }

    #[test]
    fn a_new_field_splits_the_one_that_held_its_text() {
        let fields =
            after(&[(None, "title: Editing by example. TOPLAS"), (None, "Journal:TOPLAS")]);
        assert_eq!(
            fields,
            [(16, Role::Title, "Editing by example"), (36, Role::Journal, "TOPLAS")]
        );
    }

    #[test]
    fn repeated_text_is_taken_as_a_whole_word_that_is_free_or_was_chosen() {
        let fields = after(&[(None, "volume: 8"), (None, "issue: 8"), (Some(1), "pages: 8")]);
        assert_eq!(fields, [(44, Role::Volume, "8"), (47, Role::Pages, "8")]);
    }

    #[test]
    fn an_empty_line_removes_the_chosen_field() {
        assert_eq!(after(&[(None, "year: 1985"), (Some(0), "")]), []);
    }

    #[test]
    fn a_bad_line_changes_nothing() {
        let mut fields = Fields::new(INPUT, Vec::new());
        fields.change(None, "year: 1985").unwrap();
        for line in ["1985", "date: 1985", "year: 1986", "year:"] {
            assert!(fields.change(Some(0), line).is_err(), "{line}");
            assert_eq!(fields.named.len(), 1);
        }
    }
}
