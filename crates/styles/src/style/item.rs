//! A record as the variables that a style asks for.

use std::borrow::Cow;

use bibreformat_record::{Kind, People, Record, Role};
use bibreformat_token::Text;
use bibreformat_transform::ordinal_number;

use crate::date::Date;
use crate::needs::PEOPLE;
use crate::variable::{Variable, Variables};
use crate::work::{fields, has, inner_emphasis, is_issn, kind, value};

pub(super) const ARXIV: &str = "arXiv";

/// What stands between the numbers of a field that has several.
pub(super) const SEPARATORS: [char; 4] = ['-', '–', ',', '&'];

/// All that a style can test about an item. Items of one shape are laid out by one plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub kind: Kind,
    /// The kind that the style is told, which is another where the style has no layout for `kind`.
    pub shown_as: Kind,
    pub present: Variables,
    pub numeric: Variables,
    /// The dates that have a month, and those that also have a day.
    pub months: Variables,
    pub days: Variables,
    pub editors_translate: bool,
    pub authors_are_editors: bool,
}

#[derive(Clone)]
enum Value<'a> {
    Text(Cow<'a, Text>),
    Date(Date<'a>),
    People(&'a People),
}

#[derive(Clone)]
pub(super) struct Item<'a> {
    pub record: &'a Record,
    pub shape: Shape,
    /// Each with the field that it comes from.
    values: Vec<(Role, Value<'a>)>,
    /// The place among them of each variable that is present.
    places: [u8; Variable::ALL.len()],
    /// The fields that share the variable of another.
    guests: Vec<(Role, Variable)>,
}

impl<'a> Item<'a> {
    pub fn new(record: &'a Record) -> Self {
        Self::shown_as(record, kind(record))
    }

    pub fn shown_as(record: &'a Record, shown_as: Kind) -> Self {
        let none = Variables::default();
        let shape = Shape {
            kind: kind(record),
            shown_as,
            present: none,
            numeric: none,
            months: none,
            days: none,
            editors_translate: !record.editors.is_empty() && record.editors == record.translators,
            authors_are_editors: false,
        };
        let values = Vec::with_capacity(record.fields.len() + 6);
        let mut item = Self { record, shape, values, places: [0; _], guests: Vec::new() };
        for role in PEOPLE {
            let people = record.people(role).filter(|people| !people.is_empty());
            if let Some((variable, people)) = Variable::of(role, shown_as).zip(people) {
                item.put(variable, role, Value::People(people));
            }
        }
        fields(record).for_each(|(role, text)| item.add_field(role, text));
        item.add_issued();
        match shape.kind {
            Kind::Preprint => item.add_server(),
            Kind::Talk => item.add_meeting(),
            Kind::Report | Kind::Dataset | Kind::Standard | Kind::Other => {
                item.fill(Variable::Number, Variable::CallNumber);
            }
            _ => {}
        }
        item
    }

    /// The same with its editors in the place of authors, for a style that has no other for them.
    pub fn with_editors_as_authors(mut self) -> Self {
        self.fill(Variable::Author, Variable::Editor);
        self.shape.authors_are_editors = true;
        self
    }

    /// The same with the field `role` inside another variable, for a style that has no place of
    /// its own for it. `version` is the word for a version.
    pub fn with_field_moved(mut self, role: Role, version: &str) -> Option<Self> {
        let (host, before, after) = match (role, self.shape.kind) {
            (Role::EventPlace, _) if !has(self.record, Role::Publisher) => {
                self.fill(Variable::PublisherPlace, Variable::EventPlace);
                return Some(self);
            }
            (Role::Genre, Kind::Patent | Kind::Standard | Kind::Statute) => {
                (Variable::Number, format!("{} ", self.text(Variable::Genre)?), String::new())
            }
            (Role::Version, _) => (
                Variable::Title,
                String::new(),
                format!(" ({version} {})", self.text(Variable::Version)?),
            ),
            _ => return None,
        };
        let mut text = Text::from(before);
        text.append(self.text(host)?);
        text.append(&after.into());
        self.take(Variable::of(role, self.shape.shown_as)?);
        self.put_text(host, self.role(host)?, Cow::Owned(text));
        self.guests.push((role, host));
        Some(self)
    }

    /// Whether `variable` holds the field `role`, alone or beside another.
    pub fn holds(&self, variable: Variable, role: Role) -> bool {
        self.role(variable) == Some(role) || self.guests.contains(&(role, variable))
    }

    /// Sets a variable that comes from the list or from a citation, and not from the record.
    pub fn set(&mut self, variable: Variable, text: &str) {
        if !text.is_empty() {
            self.put_text(variable, Role::Label, Cow::Owned(text.into()));
        }
    }

    fn get(&self, variable: Variable) -> Option<&(Role, Value<'a>)> {
        let place = usize::from(self.places[variable as usize]);
        self.shape.present.contains(variable).then(|| &self.values[place])
    }

    pub fn role(&self, variable: Variable) -> Option<Role> {
        self.get(variable).map(|(role, _)| *role)
    }

    pub fn text(&self, variable: Variable) -> Option<&Text> {
        if let Some((_, Value::Text(text))) = self.get(variable) { Some(text) } else { None }
    }

    pub fn date(&self, variable: Variable) -> Option<Date<'a>> {
        if let Some(&(_, Value::Date(date))) = self.get(variable) { Some(date) } else { None }
    }

    pub fn people(&self, variable: Variable) -> Option<&'a People> {
        if let Some((_, Value::People(people))) = self.get(variable) { Some(people) } else { None }
    }

    fn add_field(&mut self, role: Role, text: &'a Text) {
        let Some(variable) = Variable::of(role, self.shape.shown_as) else { return };
        let variable = match variable {
            Variable::Issued => return,
            Variable::Medium if is_mark_of_source_style(text.as_str()) => return,
            _ if variable.is_date() => {
                return self.put(variable, role, Value::Date(Date::read(text.as_str())));
            }
            Variable::Isbn if is_issn(text.as_str()) => Variable::Issn,
            Variable::ContainerTitle
                if role != Role::Journal && has(self.record, Role::Journal) =>
            {
                Variable::VolumeTitle
            }
            Variable::ContainerTitle if self.shape.shown_as == Kind::Article => {
                self.put_text(Variable::ContainerTitleShort, role, inner_emphasis(text));
                variable
            }
            Variable::Page => {
                self.put_text(Variable::PageFirst, role, Cow::Borrowed(text));
                variable
            }
            _ => variable,
        };
        self.put_text(variable, role, inner_emphasis(text));
    }

    /// The date of issue, or else what a reference gives in its place.
    fn add_issued(&mut self) {
        let stand_in = |role| Some((role, Date::read(value(self.record, role)?)));
        let issued = match Date::issued(self.record) {
            Some(date) => (!date.is_undated()).then_some((Role::Year, date)),
            None => {
                [Role::OnlineDate, Role::EventDate, Role::Status].into_iter().find_map(stand_in)
            }
        };
        let Some((role, date)) = issued else { return };
        if role == Role::Status {
            self.take(Variable::Status);
        }
        self.put(Variable::Issued, role, Value::Date(date));
    }

    /// A talk is dated by its meeting, and placed by it.
    fn add_meeting(&mut self) {
        self.fill(Variable::EventPlace, Variable::PublisherPlace);
        let dates = self.date(Variable::Issued).zip(self.date(Variable::EventDate));
        if let Some((issued, meeting)) = dates
            && meeting.month.is_some()
            && meeting.numbers().starts_with(&issued.numbers())
            && let Some(role) = self.role(Variable::Issued)
        {
            self.take(Variable::EventDate);
            self.put(Variable::Issued, role, Value::Date(Date { year: issued.year, ..meeting }));
            self.guests.push((Role::EventDate, Variable::Issued));
        }
    }

    /// CSL takes a preprint's server for its publisher, and the identifier for its number. A style
    /// with no layout for preprints gets both in the place of a journal.
    fn add_server(&mut self) {
        let as_article = self.shape.shown_as == Kind::Article;
        let Some(id) = value(self.record, Role::Arxiv) else {
            return match as_article {
                true => self.fill(Variable::ContainerTitle, Variable::Publisher),
                false => self.fill(Variable::Publisher, Variable::ContainerTitle),
            };
        };
        let owned = |text: String| Cow::Owned(Text::from(text));
        let names_arxiv = |text: &Text| text.as_str().to_lowercase().contains("arxiv");
        let mut server = Role::Arxiv;
        for variable in
            [Variable::ContainerTitle, Variable::ContainerTitleShort, Variable::Publisher]
        {
            if self.text(variable).is_some_and(names_arxiv) {
                server = self.take(variable).map_or(server, |(role, _)| role);
            }
        }
        let labelled = if as_article { Variable::ContainerTitle } else { Variable::Number };
        if self.role(labelled).is_none() {
            self.put_text(labelled, Role::Arxiv, owned(format!("{ARXIV}:{id}")));
        }
        if !as_article && self.role(Variable::Publisher).is_none() {
            let role = if server == Role::Arxiv { Role::Label } else { server };
            self.put_text(Variable::Publisher, role, owned(ARXIV.into()));
        }
        if !as_article && !has(self.record, Role::Url) && !has(self.record, Role::Doi) {
            self.put_text(Variable::Url, Role::Arxiv, owned(format!("https://arxiv.org/abs/{id}")));
        }
    }

    /// Moves the value of `source` into `variable`, if that has none.
    fn fill(&mut self, variable: Variable, source: Variable) {
        if self.role(variable).is_none()
            && let Some((role, value)) = self.take(source)
        {
            self.shape.numeric.set(variable, self.shape.numeric.contains(source));
            self.put(variable, role, value);
        }
    }

    fn take(&mut self, variable: Variable) -> Option<(Role, Value<'a>)> {
        let taken = self.get(variable).cloned();
        self.shape.present.set(variable, false);
        taken
    }

    fn put_text(&mut self, variable: Variable, role: Role, text: Cow<'a, Text>) {
        let is_number = |part: &str| {
            let digits = part.trim().trim_matches(char::is_alphabetic);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let short = if text.len() < 30 { text.as_str() } else { "" };
        let digits = short.bytes().filter(u8::is_ascii_digit).count();
        let is_numeric = digits > 0
            && (digits == short.len() || short.split(SEPARATORS).all(is_number))
            || role == Role::Edition && ordinal_number(text.as_str()).is_some();
        self.shape.numeric.set(variable, is_numeric);
        self.put(variable, role, Value::Text(text));
    }

    fn put(&mut self, variable: Variable, role: Role, value: Value<'a>) {
        if let Value::Date(date) = value {
            self.shape.months.set(variable, date.month.is_some());
            self.shape.days.set(variable, date.month.and(date.day).is_some());
        }
        self.shape.present.set(variable, true);
        self.places[variable as usize] = self.values.len() as u8;
        self.values.push((role, value));
    }
}

/// Whether a medium only says that the work is online, or is a code for its kind such as GB/T's
/// `J/OL`. Each style has its own words for those.
fn is_mark_of_source_style(medium: &str) -> bool {
    let is_code = medium.split('/').all(|code| {
        code.len() <= 2
            && !matches!(code, "CD" | "LP")
            && code.bytes().all(|it| it.is_ascii_uppercase())
    });
    let medium = medium.to_lowercase();
    let words = ["internet", "online", "en ligne", "en línea", "электронный ресурс"];
    is_code
        || words.iter().any(|word| medium.ends_with(word))
        || ["web", "print"].contains(&&*medium)
}
