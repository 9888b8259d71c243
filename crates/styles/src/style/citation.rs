//! The form of a style's citations and list numbers, read off its plans for a sample work.

use bibreformat_record::{Kind, Name, Person, Record, Role};
use bibreformat_token::Emphasis;
use serde::Serialize;

use super::Style;
use super::item::Item;
use super::plan::{Action, Look, NameFormat, Section, Step, issued_part};
use super::sheet::layout;
use crate::variable::Variable;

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

/// How a style cites works in the text. [`Style::citations`] gives the names and year of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CitationForm {
    /// What stands for a work.
    pub kind: CitationKind,
    /// What opens a whole citation: `(`, `[` or nothing.
    pub prefix: String,
    /// What closes it.
    pub suffix: String,
    /// What stands between its works: `; `, `,`.
    pub delimiter: String,
    /// What opens each number, where the style writes `[1], [2]`.
    pub number_prefix: String,
    /// What closes each number.
    pub number_suffix: String,
    /// How the whole citation is set, with its marks. A superscript is raised.
    pub emphasis: Emphasis,
    /// How a number is set.
    pub number_emphasis: Emphasis,
    /// What stands between the names and the year: `, ` or a space.
    pub before_year: String,
    /// What stands between the year or number and a page: `, p. `, `:`. Empty if pages are not cited.
    pub before_page: String,
    /// The word before the last of several names: `&`, `and` or nothing.
    pub and: String,
    /// How a long list of names is shortened in the first citation of a work.
    pub et_al: Option<EtAl>,
    /// How it is shortened in later ones.
    pub et_al_subsequent: Option<EtAl>,
    /// What the works of one citation are sorted by, the weightiest first. Empty if they keep their order.
    pub sorted_by: Vec<CitationKey>,
    /// What is merged within one citation.
    pub collapse: Collapse,
    /// What stands between the years of one author, if they are merged.
    pub year_delimiter: String,
    /// What stands between the letters of one year, if they are merged.
    pub letter_delimiter: String,
}

/// What stands for a work in a citation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CitationKind {
    /// Its number in the list.
    Numeric,
    /// Its authors and year.
    AuthorDate,
    /// Its authors alone.
    Author,
    /// A label such as `Angl82`.
    Label,
    /// A footnote.
    Note,
}

/// Something that the works of one citation are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CitationKey {
    /// Their numbers in the list.
    Number,
    /// Their authors.
    Author,
    /// Their years, the oldest first.
    Year,
    /// Their years, the newest first.
    YearDescending,
}

/// When a list of names is shortened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EtAl {
    /// A list of at least so many names is.
    pub min: usize,
    /// So many names are kept.
    pub use_first: usize,
    /// The words for the others: `et al.`.
    pub term: String,
}

/// What a style merges within one citation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collapse {
    /// Nothing.
    None,
    /// Three or more numbers in a row, into a range: `1–3`.
    Numbers,
    /// The names of works by the same authors: `Smith 2001, 2002`.
    Names,
    /// Those names, and equal years: `Smith 2001a, b`.
    Years,
    /// Those names and years, and three or more letters in a row: `Smith 2001a–c`.
    Letters,
}

/// An ordinary article.
pub(super) fn sample() -> Record {
    let mut record = Record::new(Kind::Article);
    record.authors.names.push(Name::Person(Person::new("A.", "Author")));
    [Role::Title, Role::Journal].into_iter().for_each(|role| record.set(role, "Words"));
    [Role::Year, Role::Volume, Role::Pages].into_iter().for_each(|role| record.set(role, "2000"));
    record
}

impl Style {
    /// How the style cites works in the text.
    pub fn citation_form(&self) -> CitationForm {
        let (rules, record) = (self.sheet.citation(), sample());
        let layout = layout(rules);
        let mut item = Item::new(&record);
        self.add_labels(&mut item, "");
        item.set(Variable::CitationNumber, "1");
        let [first, later] = [false, true]
            .map(|is_subsequent| self.plan(Section::Cite { is_subsequent }, item.shape));
        item.set(Variable::Locator, "1");
        let with_page = self.plan(Section::Cite { is_subsequent: false }, item.shape);

        let number = position(&first.steps, Variable::CitationNumber)
            .or(position(&first.steps, Variable::CitationLabel));
        let year = first.steps.iter().position(|step| issued_part(step).is_some());
        let emphasis = Look::default().inside(layout).emphasis;
        let attribute = |name| layout.get(name).unwrap_or_default().to_owned();
        CitationForm {
            kind: match () {
                () if self.sheet.root.get("class") == Some("note") => CitationKind::Note,
                () if first.printed.contains(Variable::CitationNumber) => CitationKind::Numeric,
                () if number.is_some() => CitationKind::Label,
                () if year.is_some() => CitationKind::AuthorDate,
                () => CitationKind::Author,
            },
            prefix: attribute("prefix"),
            suffix: attribute("suffix"),
            delimiter: attribute("delimiter"),
            number_prefix: literals_before(&first.steps, number),
            number_suffix: literals_after(&first.steps, number),
            emphasis,
            number_emphasis: number.map_or(emphasis, |at| {
                let own = first.steps[at].look.emphasis;
                if own == Emphasis::NONE { emphasis } else { own }
            }),
            before_year: literals_before(&first.steps, year),
            before_page: literals_before(
                &with_page.steps,
                position(&with_page.steps, Variable::Locator),
            ),
            and: name_format(&first.steps).map(|it| it.and.clone()).unwrap_or_default(),
            et_al: name_format(&first.steps).and_then(et_al),
            et_al_subsequent: name_format(&later.steps).and_then(et_al),
            sorted_by: self.citation_keys(&item),
            collapse: match rules.get("collapse") {
                Some("citation-number") => Collapse::Numbers,
                Some("year") => Collapse::Names,
                Some("year-suffix") => Collapse::Years,
                Some("year-suffix-ranged") => Collapse::Letters,
                _ => Collapse::None,
            },
            year_delimiter: rules.get("cite-group-delimiter").unwrap_or(", ").into(),
            letter_delimiter: rules
                .get("year-suffix-delimiter")
                .map_or(attribute("delimiter"), String::from),
        }
    }

    /// Whether a raised number stands before a period or comma, which CSL cannot say. Nature's
    /// journals have it so, and most others put it behind.
    pub fn raises_before_punctuation(&self) -> bool {
        self.sheet.name().starts_with("nature")
    }

    fn citation_keys(&self, item: &Item) -> Vec<CitationKey> {
        let keys = self.sheet.citation().child("sort").into_iter().flat_map(|sort| &sort.children);
        let keys = keys.enumerate().filter_map(|(index, key)| {
            let plan = self.plan(Section::CiteKey(index), item.shape);
            Some(match plan.steps.iter().find_map(|step| step.action.variable())? {
                Variable::CitationNumber => CitationKey::Number,
                Variable::Author => CitationKey::Author,
                Variable::Issued if key.get("sort") == Some("descending") => {
                    CitationKey::YearDescending
                }
                Variable::Issued => CitationKey::Year,
                _ => return None,
            })
        });
        let mut keys: Vec<_> = keys.collect();
        keys.dedup();
        keys
    }

    /// The marks around the number with which an entry opens, if it has one.
    pub(super) fn find_numbering(&self) -> Option<Numbering> {
        let record = sample();
        let mut item = Item::new(&record);
        item.set(Variable::CitationNumber, "1");
        let steps = &self.plan(Section::Entry, item.shape).steps;
        let first = steps.iter().position(|step| step.action.variable().is_some());
        let number =
            Some(position(steps, Variable::CitationNumber)?).filter(|&at| Some(at) == first)?;
        let after = literals_after(steps, Some(number));
        let after = after.split(char::is_whitespace).next().unwrap_or_default().to_owned();
        Some(Numbering { before: literals_before(steps, Some(number)).trim().into(), after })
    }
}

fn position(steps: &[Step], variable: Variable) -> Option<usize> {
    steps.iter().position(|step| step.action.variable() == Some(variable))
}

/// The marks and words between the step `at` and the value before it.
fn literals_before(steps: &[Step], at: Option<usize>) -> String {
    let before = steps[..at.unwrap_or(0)].iter().rev().map_while(|step| step.action.literal());
    before.collect::<Vec<_>>().into_iter().rev().collect()
}

fn literals_after(steps: &[Step], at: Option<usize>) -> String {
    let after = at.map_or(&[][..], |at| &steps[at + 1..]);
    after.iter().map_while(|step| step.action.literal()).collect()
}

fn name_format(steps: &[Step]) -> Option<&NameFormat> {
    steps.iter().find_map(|step| match &step.action {
        Action::Names { format, .. } => Some(&**format),
        _ => None,
    })
}

fn et_al(format: &NameFormat) -> Option<EtAl> {
    let (min, use_first) = (format.et_al_min, format.et_al_use_first);
    (min.max(use_first) < usize::MAX).then(|| EtAl { min, use_first, term: format.et_al.clone() })
}
