//! CSL's variables, and which field of a record fills each.

use bibreformat_record::{Kind, Role};

use crate::type_names::TypeNames;

macro_rules! variables {
    ($($variable:ident = $name:literal $(| $alias:literal)*,)*) => {
        /// The variables that a record can fill. To a style, all others are empty.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Variable { $($variable,)* }

        impl Variable {
            pub const ALL: &[Self] = &[$(Self::$variable,)*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variable => $name,)* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $alias)* => Some(Self::$variable),)*
                    _ => None,
                }
            }
        }
    };
}

variables! {
    Author = "author",
    Editor = "editor",
    Translator = "translator",
    Issued = "issued",
    Accessed = "accessed",
    OriginalDate = "original-date",
    EventDate = "event-date",
    AvailableDate = "available-date",
    Title = "title",
    ContainerTitle = "container-title",
    ContainerTitleShort = "container-title-short" | "journalAbbreviation",
    VolumeTitle = "volume-title",
    CollectionTitle = "collection-title",
    EventTitle = "event-title" | "event",
    EventPlace = "event-place",
    Publisher = "publisher",
    PublisherPlace = "publisher-place",
    OriginalPublisher = "original-publisher",
    OriginalPublisherPlace = "original-publisher-place",
    Authority = "authority",
    Genre = "genre",
    Medium = "medium",
    Status = "status",
    Volume = "volume",
    Issue = "issue",
    Page = "page",
    PageFirst = "page-first",
    Edition = "edition",
    Number = "number",
    Version = "version",
    CollectionNumber = "collection-number",
    NumberOfVolumes = "number-of-volumes",
    NumberOfPages = "number-of-pages",
    Doi = "DOI",
    Url = "URL",
    Isbn = "ISBN",
    Issn = "ISSN",
    Pmid = "PMID",
    Pmcid = "PMCID",
    CallNumber = "call-number",
    YearSuffix = "year-suffix",
    CitationNumber = "citation-number",
    CitationLabel = "citation-label",
    Locator = "locator",
    // CSL has no such variable. The translation follows the title in brackets.
    TranslatedTitle = "translated-title",
}

impl Variable {
    /// The variable for `role` in a work of this `kind`. An arXiv identifier, a note and a label
    /// have none of their own.
    pub fn of(role: Role, kind: Kind) -> Option<Self> {
        Some(match (role, kind) {
            (Role::Author, _) => Self::Author,
            (Role::Editor, _) => Self::Editor,
            (Role::Translator, _) => Self::Translator,
            (Role::Year | Role::Month | Role::Day, _) => Self::Issued,
            (Role::Accessed, _) => Self::Accessed,
            (Role::OriginalYear, _) => Self::OriginalDate,
            (Role::EventDate, _) => Self::EventDate,
            (Role::OnlineDate, _) => Self::AvailableDate,
            (Role::Title, _) => Self::Title,
            (Role::TranslatedTitle, _) => Self::TranslatedTitle,
            (Role::Booktitle, Kind::Talk) => Self::EventTitle,
            (Role::Journal | Role::Booktitle, _) => Self::ContainerTitle,
            (Role::Series, _) => Self::CollectionTitle,
            (Role::SeriesNumber, _) => Self::CollectionNumber,
            (Role::EventPlace, _) => Self::EventPlace,
            (Role::Publisher, Kind::Case) => Self::Authority,
            (Role::Publisher, _) => Self::Publisher,
            (Role::Place, _) => Self::PublisherPlace,
            (Role::OriginalPublisher, _) => Self::OriginalPublisher,
            (Role::OriginalPlace, _) => Self::OriginalPublisherPlace,
            (Role::Genre, _) => Self::Genre,
            (Role::Medium, _) => Self::Medium,
            (Role::Status, _) => Self::Status,
            (Role::Volume, _) => Self::Volume,
            (Role::Issue, _) => Self::Issue,
            (Role::Pages, _) => Self::Page,
            (Role::Edition, _) => Self::Edition,
            (Role::Number, _) => Self::Number,
            (Role::Version, _) => Self::Version,
            (Role::Volumes, _) => Self::NumberOfVolumes,
            (Role::PageCount, _) => Self::NumberOfPages,
            (Role::Doi, _) => Self::Doi,
            (Role::Url, _) => Self::Url,
            (Role::Isbn, _) => Self::Isbn,
            (Role::Pmid, _) => Self::Pmid,
            (Role::Pmcid, _) => Self::Pmcid,
            (Role::Identifier, _) => Self::CallNumber,
            _ => return None,
        })
    }

    pub fn is_people(self) -> bool {
        matches!(self, Self::Author | Self::Editor | Self::Translator)
    }

    pub fn is_date(self) -> bool {
        use Variable::*;
        matches!(self, Issued | Accessed | OriginalDate | EventDate | AvailableDate)
    }

    /// Whether it is an address or identifier, which no style may edit.
    pub fn is_verbatim(self) -> bool {
        use Variable::*;
        matches!(self, Doi | Url | Isbn | Issn | Pmid | Pmcid | CallNumber | Version)
    }
}

/// A set of variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variables(u64);

const _: () = assert!(Variable::ALL.len() <= u64::BITS as usize);

impl Variables {
    pub fn contains(self, variable: Variable) -> bool {
        self.0 >> variable as u8 & 1 == 1
    }

    pub fn set(&mut self, variable: Variable, is_in: bool) {
        self.0 = self.0 & !(1 << variable as u8) | u64::from(is_in) << variable as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Variable> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let next = Variable::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(*next)
        })
    }
}

impl Extend<Variable> for Variables {
    fn extend<I: IntoIterator<Item = Variable>>(&mut self, variables: I) {
        variables.into_iter().for_each(|variable| self.set(variable, true));
    }
}

/// CSL's types of work.
const TYPES: TypeNames = TypeNames(&[
    ("article-journal", Kind::Article),
    ("book", Kind::Book),
    ("chapter", Kind::Chapter),
    ("paper-conference", Kind::Conference),
    ("thesis", Kind::Thesis),
    ("report", Kind::Report),
    ("webpage", Kind::Web),
    ("document", Kind::Other),
    ("article", Kind::Preprint),
    ("software", Kind::Software),
    ("dataset", Kind::Dataset),
    ("article-newspaper", Kind::Newspaper),
    ("speech", Kind::Talk),
    ("patent", Kind::Patent),
    ("standard", Kind::Standard),
    ("legal_case", Kind::Case),
    ("legislation", Kind::Statute),
    ("article-magazine", Kind::Newspaper),
    ("review", Kind::Article),
    ("review-book", Kind::Article),
    ("classic", Kind::Book),
    ("pamphlet", Kind::Book),
    ("entry", Kind::Chapter),
    ("entry-dictionary", Kind::Chapter),
    ("entry-encyclopedia", Kind::Chapter),
    ("post", Kind::Web),
    ("post-weblog", Kind::Web),
    ("bill", Kind::Statute),
    ("regulation", Kind::Statute),
    ("treaty", Kind::Statute),
]);

pub(crate) fn csl_type(kind: Kind) -> &'static str {
    TYPES.name(kind).unwrap_or("document")
}

pub(crate) fn kind_of_type(name: &str) -> Option<Kind> {
    TYPES.kind(name)
}
