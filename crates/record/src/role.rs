use crate::named::named_enum;

named_enum! {
    /// What a field says about the work.
    Role {
        /// Who wrote it.
        Author = "author",
        /// Who edited it, or the book that holds it.
        Editor = "editor",
        /// Who translated it.
        Translator = "translator",
        /// Its own title.
        Title = "title",
        /// The periodical that holds it.
        Journal = "journal",
        /// The book or proceedings that hold it.
        Booktitle = "booktitle",
        /// The series of a book.
        Series = "series",
        /// The volume of a journal, series or book.
        Volume = "volume",
        /// The issue of a journal.
        Issue = "issue",
        /// A page, a range of pages or an article number.
        Pages = "pages",
        /// The year, with any letter (`1998a`), or words in its place (`in press`).
        Year = "year",
        /// The month or season.
        Month = "month",
        /// The day of the month.
        Day = "day",
        /// The publisher, or the institution behind a thesis or report.
        Publisher = "publisher",
        /// Where it was published.
        Place = "place",
        /// The edition, without its label: `2nd`, `second`.
        Edition = "edition",
        /// What sort of thesis or report it is: `PhD thesis`.
        Genre = "genre",
        /// The number of a report.
        Number = "number",
        /// A DOI, from its `10.` on.
        Doi = "doi",
        /// A web address.
        Url = "url",
        /// The date on which the address was visited.
        Accessed = "accessed",
        /// An ISBN or ISSN.
        Isbn = "isbn",
        /// Text that fits no other field.
        Note = "note",
        /// The number or key that a list puts before the reference.
        Label = "label",
    }
}

named_enum! {
    /// The kind of a work.
    Kind {
        /// An article in a periodical.
        Article = "article",
        /// A whole book, written or edited.
        Book = "book",
        /// A part of a book.
        Chapter = "chapter",
        /// A paper in proceedings.
        Conference = "conference paper",
        /// A thesis.
        Thesis = "thesis",
        /// A report or working paper.
        Report = "report",
        /// A web page.
        Web = "web page",
        /// Anything else, or unknown.
        Other = "other work",
    }
}

impl Kind {
    /// Whether the work is part of a larger one.
    pub const fn is_part(self) -> bool {
        matches!(self, Kind::Article | Kind::Chapter | Kind::Conference)
    }
}
