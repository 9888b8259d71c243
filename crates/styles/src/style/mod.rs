//! Records in a CSL style.
//!
//! [`tailor`] cuts the style down to what one record uses, and puts a placeholder where each field
//! goes. hayagriva sets that small style, and [`assemble`] puts the fields in. So a field's text
//! never passes through hayagriva, which would change its case, dashes and punctuation.

mod assemble;
mod bundled;
mod case;
mod dates;
mod elements;
mod fields;
mod locale;
mod macros;
mod names;
mod repair;
mod tailor;

use bibreformat_record::{Kind, Name, Record, Role};
use bibreformat_token::{Emphasis, Text};
use hayagriva::archive::ArchivedStyle;
use hayagriva::citationberg::{
    self, Citation, DemoteNonDroppingParticle, IndependentStyle, InheritableNameOptions, Layout,
    Locale, LocaleCode, PurgeLevel,
};
use hayagriva::{CitationItem, CitationRequest, standalone_citation};
use thiserror::Error;

use crate::Missing;
use crate::needs::{absent_essentials, unresolved_dashes};
use crate::variables::{field, has, work_roles};
use macros::Macros;
use repair::{loses_creators, loses_year, repaired};
use tailor::Tailor;

/// Why a style cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StyleError {
    /// No bundled style has this name.
    #[error("no style is called `{name}`; the nearest names are {}", near.join(", "))]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// Bundled styles with similar names, the nearest first.
        near: Vec<&'static str>,
    },
    /// The style is not offered, because it leaves out authors, titles or years.
    #[error(
        "`{name}` is not offered, because it leaves out {loses}; to use it anyway, give its .csl file"
    )]
    Lossy {
        /// The name that was asked for.
        name: String,
        /// What it leaves out.
        loses: &'static str,
    },
    /// The file only points to another style, which is not bundled.
    #[error("this style only points to {parent}; give the .csl file of that style")]
    Dependent {
        /// The address of the other style.
        parent: String,
    },
    /// The file is no valid CSL.
    #[error("this is no valid CSL style: {reason}")]
    Invalid {
        /// What is wrong with it.
        reason: String,
    },
}

/// How a numbered style writes the number of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    before: String,
    after: String,
}

impl Numbering {
    /// The label of an entry, without the space after it: `[7]`, `7.`.
    pub fn label(&self, number: usize) -> String {
        format!("{}{number}{}", self.before, self.after)
    }
}

/// A record as a style sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The reference, without a list number. The record's note stands at its end.
    pub text: Text,
    /// What the style would print, and the record lacks.
    pub missing: Vec<Missing>,
    /// The record's fields that the style does not print.
    pub left_out: Vec<Role>,
    /// Whether something is missing, the record has a note, or the style has no place for the
    /// work's creators or year.
    pub needs_review: bool,
}

/// A CSL style, ready to render records from any number of threads.
#[derive(Clone, Debug)]
pub struct Style {
    title: String,
    layout: Layout,
    macros: Macros,
    locale: Locale,
    name_options: InheritableNameOptions,
    demotes_particles: bool,
    is_for_notes_alone: bool,
    /// A user's own file is followed even where it drops a field; a bundled style is repaired.
    is_bundled: bool,
    /// Whether citations in the text tell works apart by the letter in `1998a`.
    uses_year_letters: bool,
    numbering: Option<Numbering>,
    /// The settings alone, to hold each record's tailored layout.
    shell: IndependentStyle,
}

impl Style {
    /// The bundled style with this name: `apa`, `Vancouver`, `chicago notes`.
    pub fn named(name: &str) -> Result<Self, StyleError> {
        Self::bundled(bundled::find(name)?)
    }

    /// The names of all bundled styles, with their short forms, in alphabetical order.
    pub fn names() -> Vec<&'static str> {
        bundled::names()
    }

    /// The style in the text of a `.csl` file.
    pub fn from_csl(xml: &str) -> Result<Self, StyleError> {
        let style = citationberg::Style::from_xml(xml);
        let style = style.map_err(|error| StyleError::Invalid { reason: error.to_string() })?;
        Self::new(independent(style)?)
    }

    /// The style's own title: `IEEE`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How the style numbers its entries, if it does.
    pub fn numbering(&self) -> Option<&Numbering> {
        self.numbering.as_ref()
    }

    /// Renders `record` as if it stood alone in the list.
    pub fn render(&self, record: &Record) -> Entry {
        let mut entry = self.entry(Tailor::new(self, record));
        let loses = |entry: &Entry| loses_creators(entry, record) || loses_year(entry, record);
        let needs_review = loses(&entry) || entry.text.is_empty() || has(record, Role::Note);
        if self.is_bundled {
            entry = repaired(self, record, entry);
        }
        entry
            .missing
            .extend(self.missing_fields(record).into_iter().chain(unresolved_dashes(record)));
        entry.missing.sort_unstable();
        entry.missing.dedup();
        entry.needs_review = needs_review || !entry.missing.is_empty();
        entry
    }

    fn entry(&self, mut tailor: Tailor) -> Entry {
        let mut text = self.set(&mut tailor);
        if let Some(note) = field(tailor.record, Role::Note) {
            text.push(if text.is_empty() { "" } else { " " }, Emphasis::NONE);
            text.append(note);
            tailor.printed.push(Role::Note);
        }
        let is_left_out = |role: &Role| has(tailor.record, *role) && !tailor.printed.contains(role);
        let left_out = work_roles().filter(is_left_out).collect();
        Entry { text, missing: tailor.missing, left_out, needs_review: false }
    }

    fn bundled(style: ArchivedStyle) -> Result<Self, StyleError> {
        let mut csl = independent(style.get())?;
        // Cite Them Right is a British guide, but its file names no language.
        if style == ArchivedStyle::HarvardCiteThemRight {
            csl.default_locale = Some(LocaleCode("en-GB".into()));
        }
        Ok(Self { is_bundled: true, ..Self::new(csl)? })
    }

    fn new(mut shell: IndependentStyle) -> Result<Self, StyleError> {
        let citation = Citation::with_layout(Layout::with_elements(Vec::new()));
        let citation = std::mem::replace(&mut shell.citation, citation);
        let is_for_notes_alone = shell.bibliography.is_none();
        // A style for footnotes alone gives the whole reference in its first note.
        let (layout, name_options) = match shell.bibliography.take() {
            Some(bibliography) => (bibliography.layout, bibliography.name_options),
            None => (citation.layout, citation.name_options),
        };
        let name_options = std::mem::take(&mut shell.settings.options).apply(&name_options);
        shell.citation.name_options = names::without_list_rules(name_options.clone());
        let demotion = &mut shell.settings.demote_non_dropping_particle;
        let demotion = std::mem::replace(demotion, DemoteNonDroppingParticle::Never);
        let title = std::mem::take(&mut shell.info.title.value);
        shell.purge(PurgeLevel::Full);
        let mut style = Self {
            title,
            macros: Macros::new(std::mem::take(&mut shell.macros), &layout)?,
            layout,
            locale: locale::merged(shell.default_locale.clone(), std::mem::take(&mut shell.locale)),
            name_options,
            demotes_particles: demotion == DemoteNonDroppingParticle::DisplayAndSort,
            is_for_notes_alone,
            is_bundled: false,
            uses_year_letters: citation.disambiguate_add_year_suffix,
            numbering: None,
            shell,
        };
        style.numbering = style.find_numbering();
        Ok(style)
    }

    fn set(&self, tailor: &mut Tailor) -> Text {
        let mut shell = self.shell.clone();
        shell.citation.layout.elements = tailor.layout().into_iter().collect();
        shell.macros = std::mem::take(&mut tailor.macros);
        let items = vec![CitationItem::with_entry(&tailor.item)];
        let request =
            CitationRequest::from_items(items, &shell, std::slice::from_ref(&self.locale));
        assemble::assemble(&standalone_citation(request), &tailor.contents, &self.locale)
    }

    /// The essential fields that the record lacks and the style would print if it had them.
    fn missing_fields(&self, record: &Record) -> Vec<Missing> {
        let mut absent = absent_essentials(record);
        if !absent.is_empty() {
            let completed = completed(record.clone(), &absent);
            let mut tailor = Tailor::new(self, &completed);
            tailor.layout();
            absent.retain(|role| tailor.printed.contains(role));
        }
        absent.into_iter().map(Missing::Field).collect()
    }

    /// Renders a numbered sample, and looks at the marks around its number.
    fn find_numbering(&self) -> Option<Numbering> {
        let sample = completed(Record::new(Kind::Article), &[Role::Author, Role::Title]);
        let text = self.set(&mut Tailor::new(self, &sample).numbered("7"));
        let opening = text.as_str().split(char::is_alphabetic).next()?;
        let (before, after) = opening.split_once('7')?;
        let after = after.trim_end().to_owned();
        Some(Numbering { before: before.trim().to_owned(), after })
    }
}

fn independent(style: citationberg::Style) -> Result<IndependentStyle, StyleError> {
    match style {
        citationberg::Style::Independent(style) => Ok(style),
        citationberg::Style::Dependent(style) => {
            let parent = style.parent_link.href;
            let found = ArchivedStyle::by_id(&parent).ok_or(StyleError::Dependent { parent })?;
            let mut found = independent(found.get())?;
            found.info.title = style.info.title;
            found.default_locale = style.default_locale.or(found.default_locale);
            Ok(found)
        }
    }
}

/// `record` with a stand-in for each of `roles`.
fn completed(mut record: Record, roles: &[Role]) -> Record {
    for &role in roles {
        match record.people_mut(role) {
            Some(people) => people.names.push(Name::Literal("X".into())),
            None => record.set(role, "X"),
        }
    }
    record
}
