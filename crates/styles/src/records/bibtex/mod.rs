//! BibTeX, with biblatex's types and fields for what BibTeX has none for.

mod names;
mod read;
mod syntax;
mod write;

use bibreformat_record::{Kind, Record, Role};

use super::writer::stored;
use crate::type_names::TypeNames;
use crate::work::{kind, value};
pub(super) use read::read;
pub(super) use syntax::opens_entry;
pub(super) use write::entry;

/// Entry types. A kind of work that has none is written as `@misc` with an `entrysubtype`.
#[rustfmt::skip]
const TYPES: TypeNames = TypeNames(&[
    ("article", Kind::Article), ("book", Kind::Book), ("incollection", Kind::Chapter),
    ("inproceedings", Kind::Conference), ("phdthesis", Kind::Thesis), ("techreport", Kind::Report),
    ("software", Kind::Software), ("dataset", Kind::Dataset), ("patent", Kind::Patent),
    ("standard", Kind::Standard), ("jurisdiction", Kind::Case), ("legislation", Kind::Statute),
    ("mvbook", Kind::Book), ("collection", Kind::Book), ("mvcollection", Kind::Book),
    ("proceedings", Kind::Book), ("booklet", Kind::Book), ("manual", Kind::Book),
    ("inbook", Kind::Chapter), ("inreference", Kind::Chapter), ("bookinbook", Kind::Chapter),
    ("conference", Kind::Conference), ("mastersthesis", Kind::Thesis), ("thesis", Kind::Thesis),
    ("report", Kind::Report), ("review", Kind::Article), ("legal", Kind::Statute),
]);

/// Values of `entrysubtype`.
#[rustfmt::skip]
const SUBTYPES: TypeNames = TypeNames(&[
    ("newspaper", Kind::Newspaper), ("magazine", Kind::Newspaper), ("preprint", Kind::Preprint),
    ("talk", Kind::Talk), ("webpage", Kind::Web), ("journal", Kind::Article),
]);

/// The field for the letter in `1998a`, which is no part of a year to biber, pandoc and Zotero.
const YEAR_LETTER: &str = "yearsuffix";
/// The field that marks a note as text, where it looks like a list of fields.
const PRINTS_NOTE: &str = "printnote";

/// The field that `role` is written in. What `number` holds depends on the work.
fn field_name(role: Role, kind: Kind, has_series: bool) -> &'static str {
    let in_number = match kind {
        Kind::Article | Kind::Newspaper => Role::Issue,
        Kind::Book | Kind::Chapter | Kind::Conference if has_series => Role::SeriesNumber,
        _ => Role::Number,
    };
    match (role, kind) {
        _ if role == in_number => "number",
        (Role::Number, _) => "documentnumber",
        (Role::SeriesNumber, _) => "seriesnumber",
        (Role::Booktitle, Kind::Talk) => "eventtitle",
        (Role::Publisher, Kind::Thesis) => "school",
        (Role::Publisher, Kind::Report | Kind::Case) => "institution",
        (Role::Place, _) => "address",
        (Role::Genre, _) => "type",
        (Role::Accessed, _) => "urldate",
        (Role::Arxiv, _) => "eprint",
        (Role::Identifier, _) => "library",
        (Role::OriginalYear, _) => "origdate",
        (Role::OriginalPublisher, _) => "origpublisher",
        (Role::OriginalPlace, _) => "origlocation",
        (Role::TranslatedTitle, _) => "titleaddon",
        (Role::Volumes, _) => "volumes",
        (Role::PageCount, _) => "pagetotal",
        (Role::EventPlace, _) => "venue",
        (Role::EventDate, _) => "eventdate",
        (Role::Status, _) => "pubstate",
        (Role::OnlineDate, _) => "onlinedate",
        _ => role.name(),
    }
}

/// The genre that an entry type, or a keyword in a `type` field, stands for.
fn implied_genre(keyword: &str) -> Option<&'static str> {
    match keyword {
        "phdthesis" => Some("PhD thesis"),
        "mastersthesis" | "mathesis" => Some("Master’s thesis"),
        "techreport" => Some("Technical Report"),
        _ => None,
    }
}

/// What identifies a work of a type that BibTeX's own styles do not know. They print it as they
/// print a `@misc`, of which `howpublished` is the only field that can say this.
fn how_published(record: &Record) -> Option<String> {
    let roles: &[Role] = match kind(record) {
        Kind::Preprint if let Some(id) = value(record, Role::Arxiv) => {
            return Some(format!("arXiv:{id}"));
        }
        Kind::Preprint | Kind::Talk => &[Role::Journal, Role::Booktitle],
        Kind::Patent | Kind::Standard | Kind::Statute => &[Role::Genre, Role::Number],
        Kind::Case => &[Role::Volume, Role::Journal, Role::Pages],
        _ => &[],
    };
    let parts: Vec<_> =
        roles.iter().filter_map(|&role| Some(stored(record, role)?.to_string())).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}
