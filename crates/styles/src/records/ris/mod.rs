//! RIS, with the tags that Zotero and EndNote use for each type of work.

mod read;
mod write;

use bibreformat_record::{Kind, Role};
use bibreformat_transform::marks::is_dash;

use crate::type_names::TypeNames;
pub(super) use read::read;
pub(super) use write::entry;

/// The tag for the pairs of [`extra`](super::extra). Zotero puts its lines into "Extra".
const EXTRA: &str = "M2";

/// RIS's types of work.
#[rustfmt::skip]
const TYPES: TypeNames = TypeNames(&[
    ("JOUR", Kind::Article), ("BOOK", Kind::Book), ("CHAP", Kind::Chapter),
    ("CONF", Kind::Conference), ("THES", Kind::Thesis), ("RPRT", Kind::Report), ("ELEC", Kind::Web),
    ("GEN", Kind::Other), ("UNPB", Kind::Preprint), ("COMP", Kind::Software),
    ("DATA", Kind::Dataset), ("NEWS", Kind::Newspaper), ("SLIDE", Kind::Talk), ("PAT", Kind::Patent),
    ("STAND", Kind::Standard), ("CASE", Kind::Case), ("STAT", Kind::Statute),
    ("EJOUR", Kind::Article), ("JFULL", Kind::Article), ("ABST", Kind::Article),
    ("INPR", Kind::Article), ("EBOOK", Kind::Book), ("EDBOOK", Kind::Book), ("CLSWK", Kind::Book),
    ("SER", Kind::Book), ("PAMP", Kind::Book), ("ECHAP", Kind::Chapter), ("DICT", Kind::Chapter),
    ("ENCYC", Kind::Chapter), ("CPAPER", Kind::Conference), ("GOVDOC", Kind::Report),
    ("WEB", Kind::Web), ("BLOG", Kind::Web), ("DBASE", Kind::Dataset), ("AGGR", Kind::Dataset),
    ("MGZN", Kind::Newspaper), ("BILL", Kind::Statute), ("LEGAL", Kind::Statute),
]);

/// The tag of `role` in a work of this `kind`, if there is one. Dates of issue have two.
fn tag(role: Role, kind: Kind) -> Option<&'static str> {
    use Kind::*;
    let is_numbered = matches!(kind, Report | Patent | Standard);
    let counts_pages = matches!(kind, Book | Thesis);
    Some(match (role, kind) {
        (Role::Author, _) => "AU",
        (Role::Editor, _) => "ED",
        (Role::Translator, _) => "A4",
        (Role::Title, _) => "TI",
        (Role::TranslatedTitle, _) => "TT",
        (Role::Journal | Role::Booktitle, Book | Report) => return None,
        (Role::Journal | Role::Booktitle, Conference) => "C3",
        (Role::Journal | Role::Booktitle, Case) => "A2",
        (Role::Journal | Role::Booktitle, _) | (Role::Series, Report) => "T2",
        (Role::Series, _) => "T3",
        (Role::SeriesNumber, Book) | (Role::Number, Statute) => "M1",
        (Role::SeriesNumber, Chapter) | (Role::Number, Case) => "SV",
        (Role::Volume, _) => "VL",
        (Role::Volumes, _) => "NV",
        (Role::Issue, _) if !is_numbered => "IS",
        (Role::Number, _) if is_numbered => "SN",
        (Role::Isbn, _) if !is_numbered => "SN",
        (Role::Pages, _) if !counts_pages => "SP",
        (Role::PageCount, _) if counts_pages => "SP",
        (Role::Version, Software) => "ET",
        (Role::Edition, _) if kind != Software => "ET",
        (Role::Publisher, _) => "PB",
        (Role::Place, _) => "CY",
        (Role::Genre, _) => "M3",
        (Role::Doi, _) => "DO",
        (Role::Url, _) => "UR",
        (Role::Accessed, _) => "Y2",
        (Role::Identifier, _) => "CN",
        (Role::Note, _) => "N1",
        _ => return None,
    })
}

/// The tag and value of a line such as `TY  - JOUR`.
pub(super) fn tagged(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.split_at_checked(2)?;
    let is_tag = matches!(tag.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9']);
    let value = rest.strip_prefix(char::is_whitespace)?.trim_start().strip_prefix(is_dash)?;
    is_tag.then(|| (tag, value.trim()))
}
