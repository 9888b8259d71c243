//! Reads the text sources of the knowledge: word lists, values, signs of kinds and typed layouts.

use bibreformat_parse::WordList;
use bibreformat_record::{ClassId, Kind, Role};

use super::KnowledgeBuilder;
use crate::source_style::has_content;

/// How many references one typed layout counts for.
const TYPED_WEIGHT: f32 = 7.0;
/// The share of references that still have their list's label, and the ways it is written.
const LABELLED: f32 = 0.06;
const LABELS: [(&str, &str); 8] = [
    ("", ". "),
    ("", ". "),
    ("[", "] "),
    ("[", "] "),
    ("", " "),
    ("", ") "),
    ("(", ") "),
    ("", "."),
];
const BULLETS: [&str; 6] = ["• ", "- ", "* ", "– ", "· ", "▪ "];

/// A source that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// The name is none of the known ones.
    #[error("{0} is no known source; see SOURCES.md for their names")]
    Unknown(String),
    /// A line names a role or kind that does not exist, or has the wrong form.
    #[error("{name}, line {line}: expected known roles and kinds, written as in the other lines")]
    Line {
        /// The source's name.
        name: String,
        /// The line's number.
        line: usize,
    },
}

impl KnowledgeBuilder {
    /// Reads text sources, each with its name: `words/LIST`, `values/ROLE`, `kinds` or `typed`.
    ///
    /// # Errors
    /// If a name or a line is of no known form.
    pub fn add_sources(&mut self, sources: &[(String, String)]) -> Result<(), SourceError> {
        let mut sources: Vec<_> = sources.iter().collect();
        // The word lists shape how everything else is counted.
        sources.sort_by_key(|(name, _)| (!name.starts_with("words/"), name));
        for (name, text) in sources {
            let unknown = || SourceError::Unknown(name.clone());
            let mut lines =
                text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty());
            let bad_line = match name.split_once('/').unwrap_or((name, "")) {
                ("words", list) => {
                    let list = word_list(list).ok_or_else(unknown)?;
                    lines.for_each(|(_, word)| self.add_word(list, word));
                    None
                }
                ("values", role) => {
                    let (role, weight) = value_role(role).ok_or_else(unknown)?;
                    lines.for_each(|(_, value)| self.counter.value(role.into(), value, weight));
                    None
                }
                ("kinds", "") => lines.find(|(_, line)| self.add_sign(line).is_none()),
                ("typed", "") => lines.find(|&(index, line)| self.add_typed(line, index).is_none()),
                _ => return Err(unknown()),
            };
            if let Some((index, _)) = bad_line {
                return Err(SourceError::Line { name: name.clone(), line: index + 1 });
            }
        }
        Ok(())
    }

    fn add_word(&mut self, list: WordList, word: &str) {
        self.counter.lexicon_mut().list(word, list);
        match list {
            WordList::Given => self.given.push(word.to_owned()),
            WordList::Family => self.family.push(word.to_owned()),
            _ => {}
        }
    }

    /// `kind: role`, or `kind: role = word word …`.
    fn add_sign(&mut self, line: &str) -> Option<()> {
        let (kind, rest) = line.split_once(':')?;
        let (role, words) = rest.split_once('=').unwrap_or((rest, ""));
        self.kinds.add(
            Kind::from_name(kind)?,
            Role::from_name(role.trim())?,
            words.split_whitespace(),
        );
        Some(())
    }

    /// A layout with `{role}` for each field.
    fn add_typed(&mut self, line: &str, index: usize) -> Option<()> {
        let mut parts = line.split('{');
        let opening = parts.next()?;
        let slot = |part| {
            str::split_once(part, '}')
                .and_then(|(role, joint)| Some((ClassId::from(Role::from_name(role)?), joint)))
        };
        let slots: Vec<_> = parts.map(slot).collect::<Option<_>>()?;
        let followers = slots.iter().skip(1).map(|&(class, _)| class).chain([ClassId::EDGE]);
        for (&(class, joint), next) in slots.iter().zip(followers) {
            if !has_content(joint, self.counter.lexicon_mut()) {
                self.counter.separator(class, joint, next, TYPED_WEIGHT);
            }
        }
        let (first, label, labelled) =
            (slots.first()?.0, ClassId::from(Role::Label), TYPED_WEIGHT * LABELLED * 2.0);
        let (before_label, after_label) = LABELS[index % LABELS.len()];
        self.counter.separator(ClassId::EDGE, opening, first, TYPED_WEIGHT);
        self.counter.separator(
            ClassId::EDGE,
            &[BULLETS[index % BULLETS.len()], opening].concat(),
            first,
            labelled / 4.0,
        );
        self.counter.separator(ClassId::EDGE, before_label, label, labelled);
        self.counter.separator(label, &[after_label, opening].concat(), first, labelled);
        self.counter.company(slots.iter().map(|&(class, _)| class), TYPED_WEIGHT);
        self.counter.company(slots.iter().map(|&(class, _)| class).chain([label]), labelled);
        Some(())
    }
}

fn word_list(name: &str) -> Option<WordList> {
    Some(match name {
        "given" => WordList::Given,
        "family" => WordList::Family,
        "place" => WordList::Place,
        "common" => WordList::Common,
        "abbreviation" => WordList::Abbreviation,
        "content" => WordList::Content,
        "linking" => WordList::Linking,
        _ => return None,
    })
}

/// The role of a list of values, and the weight of each.
fn value_role(name: &str) -> Option<(Role, f32)> {
    Some(match name {
        "conference" => (Role::Booktitle, 1.0),
        "institution" => (Role::Publisher, 0.6),
        "organisation" => (Role::Author, 0.3),
        _ => (Role::from_name(name)?, 1.0),
    })
}
