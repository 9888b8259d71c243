//! The independent choices that make up an edit, each with its options and their usual shares.

use serde::{Deserialize, Serialize};

/// The typed options of one facet.
pub(crate) trait Choice: Copy + 'static {
    const FACET: Facet;
    const ALL: &[Self];
}

macro_rules! facets {
    (
        named { $($(#[$doc:meta])* $facet:ident = $topic:literal { $($option:ident = $share:literal $words:literal,)* })* }
        numbered { $($(#[$open_doc:meta])* $open:ident = $open_topic:literal,)* }
    ) => {
        /// One choice that a style makes about a field, such as its letter case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Facet {
            $($(#[$doc])* $facet,)*
            $($(#[$open_doc])* $open,)*
        }

        impl Facet {
            pub(crate) const ALL: &[Facet] = &[$(Facet::$facet,)* $(Facet::$open,)*];

            /// What the choice is about, in plain words.
            pub const fn topic(self) -> &'static str {
                match self {
                    $(Facet::$facet => $topic,)*
                    $(Facet::$open => $open_topic,)*
                }
            }

            const fn named_options(self) -> &'static [(f32, &'static str)] {
                match self {
                    $(Facet::$facet => &[$(($share, $words)),*],)*
                    _ => &[],
                }
            }
        }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub(crate) enum $facet { $($option,)* }

            impl Choice for $facet {
                const FACET: Facet = Facet::$facet;
                const ALL: &[Self] = &[$($facet::$option),*];
            }
        )*
    };
}

facets! {
    named {
        /// The letter case of running words.
        Case = "letter case" {
            Keep = 0.8 "",
            Title = 0.08 "in Title Case",
            TitleLong = 0.01 "in Title Case, long prepositions too",
            Sentence = 0.03 "in sentence case, sparing proper names",
            SentenceUpper = 0.01 "in sentence case with a capital after a colon, sparing proper names",
            SentenceLower = 0.01 "in sentence case with no capital after a colon, sparing proper names",
            Plain = 0.02 "in sentence case",
            PlainLower = 0.005 "in sentence case with no capital after a colon",
            First = 0.02 "with a capital first",
            Upper = 0.01 "in capitals",
            Lower = 0.005 "in small letters",
        }
        /// Whether apostrophes and quotation marks are straight or curly.
        Curl = "apostrophes" {
            Keep = 0.3 "",
            AsAround = 0.55 "",
            Curly = 0.1 "with curly apostrophes",
            Straight = 0.05 "with straight apostrophes",
        }
        /// Quotation marks inside a field that is itself quoted.
        Nested = "quotation marks inside quotation marks" {
            Swap = 0.8 "",
            Keep = 0.2 "with inner quotation marks unchanged",
        }
        /// Single quotation marks inside a field that is not quoted.
        Unnested = "inner quotation marks" {
            Keep = 0.8 "",
            Double = 0.2 "with double inner quotation marks",
        }
        /// The dots of abbreviations.
        Periods = "dots of abbreviations" {
            Keep = 0.95 "",
            Strip = 0.05 "without the dots of abbreviations",
        }
        /// Characters that mean something to LaTeX.
        Escape = "LaTeX's special characters" {
            Keep = 0.99 "",
            Latex = 0.01 "escaped for LaTeX",
        }
        /// The dash of a range.
        Dash = "the dash of a range" {
            Keep = 0.3 "",
            En = 0.38 "with an en dash",
            Hyphen = 0.27 "with a hyphen",
            Double = 0.03 "with two hyphens",
            Em = 0.005 "with an em dash",
            SpacedEn = 0.005 "with a spaced en dash",
            SpacedHyphen = 0.005 "with a spaced hyphen",
            NoBreak = 0.005 "with a no-break hyphen",
        }
        /// How much of the last page of a range is written.
        Shorten = "the length of a page range" {
            Keep = 0.35 "",
            Full = 0.4 "in full (321–328)",
            Minimal = 0.1 "as short as can be (321–8)",
            Two = 0.04 "short, but for two digits (321–28)",
            Chicago = 0.06 "short by Chicago's rule (101–8, 321–28)",
            OldChicago = 0.02 "short by Chicago's older rule (321–28, 1496–1504)",
            First = 0.03 "with the first page only",
        }
        /// The letter of `1998a`.
        YearLetter = "the letter after a year" {
            IfLeading = 0.8 "",
            Keep = 0.1 "with the letter after a year",
            Drop = 0.1 "without the letter after a year",
        }
        /// Two or four digits in a year.
        Century = "the digits of a year" {
            Keep = 0.98 "",
            Drop = 0.01 "in two digits",
            Add = 0.01 "in four digits",
        }
        /// The spelling of an edition.
        Rank = "the spelling of an edition" {
            Keep = 0.2 "",
            English = 0.45 "as 2nd",
            Digits = 0.15 "as 2",
            Word = 0.1 "as second",
            CapitalWord = 0.06 "as Second",
            French = 0.02 "as 2e",
            Iberian = 0.02 "as 2ª",
        }
        /// Italics and bold on a whole field.
        Setting = "italics and bold" {
            Keep = 0.6 "",
            Upright = 0.2 "",
            Italic = 0.15 "in italics",
            Bold = 0.04 "in bold",
            BoldItalic = 0.01 "in bold italics",
        }
        /// The order of the first name's parts.
        FirstOrder = "the order of the first person's name" {
            Natural = 0.4 "the first as A. Smith",
            Comma = 0.45 "the first as Smith, A.",
            Space = 0.14 "the first as Smith A.",
            Bracket = 0.01 "the first as Smith (A.)",
        }
        /// The order of the other names' parts.
        Order = "the order of the other people's names" {
            AsFirst = 0.8 "",
            Natural = 0.18 "the others as A. Smith",
            Comma = 0.01 "the others as Smith, A.",
            Space = 0.009 "the others as Smith A.",
            Bracket = 0.001 "the others as Smith (A.)",
        }
        /// Given names whole or as initials.
        Given = "whole given names or initials" {
            Keep = 0.4 "",
            Initials = 0.59 "given names as initials",
            FirstInitial = 0.007 "only the first initial",
            Drop = 0.003 "no given names",
        }
        /// Dots after initials.
        Dots = "dots after initials" {
            With = 0.75 "",
            Without = 0.25 "no dots after initials",
        }
        /// Spaces between initials.
        Spaces = "spaces between initials" {
            IfDotted = 0.7 "",
            Without = 0.28 "no spaces between initials",
            With = 0.02 "spaces between initials",
        }
        /// The initials of a hyphenated given name.
        Hyphen = "hyphens between initials" {
            IfDotted = 0.8 "",
            Keep = 0.1 "hyphens between initials",
            Drop = 0.08 "no hyphens between initials",
            Bare = 0.02 "hyphenated initials as J-P.",
        }
        /// Capitals in names.
        Capitals = "capitals in names" {
            Usual = 0.9 "",
            Family = 0.08 "family names in capitals",
            All = 0.02 "names in capitals",
        }
        /// The place of `van` in an inverted name.
        Particle = "the place of a particle such as \"van\"" {
            Before = 0.8 "",
            After = 0.2 "particles after the given name",
        }
        /// What stands before `Jr.` in a name in natural order.
        Suffix = "the comma before \"Jr.\"" {
            Space = 0.6 "",
            Comma = 0.4 "a comma before Jr.",
        }
        /// The place of `Jr.` in an inverted name.
        InvertedSuffix = "the place of \"Jr.\"" {
            Last = 0.8 "",
            LastSpace = 0.05 "Jr. last, with no comma",
            Middle = 0.07 "Jr. after the family name",
            MiddleComma = 0.08 "Jr. after the family name and a comma",
        }
        /// The dot of `Jr.`.
        SuffixDot = "the dot of \"Jr.\"" {
            AsInitials = 0.8 "",
            Keep = 0.2 "",
        }
        /// Whether a shortened list ends with its last name.
        Ellipsis = "the end of a shortened list of names" {
            No = 0.95 "",
            Last = 0.05 "the last name after an ellipsis",
        }
    }
    numbered {
        /// What stands between names. Its options are texts, and are kept apart.
        Joints = "what stands between names",
        /// The spelling of a month.
        Month = "the spelling of a month",
        /// The least number of names at which a list is shortened; 0 is never.
        CutFrom = "when a list of names is shortened",
        /// How many names a shortened list keeps.
        CutTo = "how many names a shortened list keeps",
    }
}

/// The most options that a facet has, so that a set of them fits a `u64`.
pub(crate) const MOST_OPTIONS: usize = 64;

impl Facet {
    pub(crate) const COUNT: usize = Self::ALL.len();

    pub(crate) fn option_count(self) -> usize {
        match self {
            Facet::Joints => 1,
            Facet::Month => crate::date::MONTH_SPELLINGS,
            Facet::CutFrom | Facet::CutTo => MOST_OPTIONS,
            _ => self.named_options().len(),
        }
    }

    pub(crate) fn every_option(self) -> u64 {
        u64::MAX >> (MOST_OPTIONS - self.option_count())
    }

    /// How common an option is when nothing else is known.
    pub(crate) fn usual_share(self, option: usize) -> f32 {
        match (self, option) {
            (Facet::Joints, _) => 1.0,
            (Facet::Month, 0) => 0.3,
            (Facet::Month, _) => 0.25 / (option as f32 + 0.5),
            (Facet::CutFrom, 0) => 0.7,
            (Facet::CutFrom, 3..=8) => 0.04,
            (Facet::CutFrom, 2 | 9..=11 | 21) => 0.01,
            (Facet::CutTo, 1) => 0.5,
            (Facet::CutTo, 2..=6) => 0.09,
            (Facet::CutFrom | Facet::CutTo, _) => 0.0003,
            _ => self.named_options()[option].0,
        }
    }

    /// The option in plain words; empty if it is not worth a mention.
    pub(crate) fn describe(self, option: usize) -> String {
        match (self, option) {
            (Facet::Joints | Facet::Month | Facet::CutFrom | Facet::CutTo, 0) => String::new(),
            (Facet::Month, _) => format!("as {}", crate::date::spell_month(9, option)),
            (Facet::CutFrom, _) => format!("lists of {option} or more shortened"),
            (Facet::CutTo, _) => format!("{option} kept of a shortened list"),
            _ => self.named_options()[option].1.to_owned(),
        }
    }
}
