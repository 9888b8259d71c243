//! The independent choices that make up an edit. Changes of a value are a closed set; the marks and
//! words that stand inside a value are open.

use serde::{Deserialize, Serialize};

use crate::settings::OptionSet;

/// The typed options of one facet.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const FACET: Facet;
    const ALL: &[Self];

    fn bit(self) -> OptionSet;
}

macro_rules! facets {
    (
        named { $($facet:ident = $topic:literal { $($option:ident $words:literal,)* })* }
        numbered { $($numbered:ident = $numbered_topic:literal,)* }
        open { $($open:ident = $open_topic:literal,)* }
    ) => {
        /// One choice that a style makes about a field, such as its letter case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Facet {
            $(#[doc = $topic] $facet,)*
            $(#[doc = $numbered_topic] $numbered,)*
            $(#[doc = $open_topic] $open,)*
        }

        impl Facet {
            /// The facets whose options are numbered.
            pub(crate) const CLOSED: &[Facet] = &[$(Facet::$facet,)* $(Facet::$numbered,)*];
            /// The facets whose option is any text.
            pub(crate) const OPEN: &[Facet] = &[$(Facet::$open,)*];

            /// What the choice is about, in plain words.
            pub const fn topic(self) -> &'static str {
                match self {
                    $(Facet::$facet => $topic,)*
                    $(Facet::$numbered => $numbered_topic,)*
                    $(Facet::$open => $open_topic,)*
                }
            }

            const fn named_options(self) -> &'static [&'static str] {
                match self {
                    $(Facet::$facet => &[$($words),*],)*
                    _ => &[],
                }
            }
        }

        $(
            #[doc = $topic]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[allow(missing_docs, reason = "each option is described by the words beside it")]
            pub enum $facet { $($option,)* }

            impl Choice for $facet {
                const FACET: Facet = Facet::$facet;
                const ALL: &[Self] = &[$($facet::$option),*];

                fn bit(self) -> OptionSet {
                    1 << self as u32
                }
            }
        )*
    };
}

// The options of each facet stand in order of how common they are.
facets! {
    named {
        Case = "letter case" {
            Keep "",
            Title "in Title Case",
            Sentence "in sentence case, sparing proper names",
            Plain "in sentence case",
            First "with a capital first",
            TitleLong "in Title Case, long prepositions too",
            SentenceUpper "in sentence case with a capital after a colon, sparing proper names",
            SentenceLower "in sentence case with no capital after a colon, sparing proper names",
            Upper "in capitals",
            PlainLower "in sentence case with no capital after a colon",
            Lower "in small letters",
            TitleAnywhere "in Title Case, other languages too",
        }
        Curl = "straight or curly apostrophes" {
            AsAround "",
            Keep "",
            Curly "with curly apostrophes",
            Straight "with straight apostrophes",
        }
        Nested = "quotation marks inside quotation marks" {
            Swap "",
            Keep "with inner quotation marks unchanged",
        }
        Unnested = "inner quotation marks" {
            Keep "",
            Double "with double inner quotation marks",
        }
        Periods = "the dots of abbreviations" {
            Keep "",
            Strip "without the dots of abbreviations",
        }
        Abbreviation = "a journal's full or short name" {
            Keep "",
            Undotted "abbreviated without dots",
            Dotted "abbreviated with dots",
            Full "spelled out",
        }
        Escape = "LaTeX's special characters" {
            Keep "",
            Latex "escaped for LaTeX",
        }
        Shorten = "the length of a page range" {
            Full "in full (321–328)",
            Keep "",
            Minimal "as short as can be (321–8)",
            Chicago "short by Chicago's rule (101–8, 321–28)",
            Two "short, but for two digits (321–28)",
            First "with the first page only",
            OldChicago "short by Chicago's older rule (321–28, 1496–1504)",
        }
        YearLetter = "the letter after a year" {
            IfLeading "",
            Keep "with the letter after a year",
            Drop "without the letter after a year",
        }
        Century = "the digits of a year" {
            Keep "",
            Drop "in two digits",
            Add "in four digits",
        }
        Padding = "a zero before the day" {
            Without "",
            With "with a zero before a day of one digit",
        }
        Rank = "the spelling of an edition" {
            Keep "",
            English "as 2nd",
            Digits "as 2",
            Word "as second",
            CapitalWord "as Second",
        }
        Given = "whole given names or initials" {
            Keep "",
            Initials "given names as initials",
            FirstInitial "only the first initial",
        }
        Capitals = "capitals in names" {
            Usual "",
            Family "family names in capitals",
            All "names in capitals",
        }
        Particle = "the place of a particle such as \"van\"" {
            Before "",
            After "particles after the given name",
        }
        SuffixDot = "the dot of \"Jr.\"" {
            AsInitials "",
            Keep "",
        }
    }
    numbered {
        Month = "the spelling of a month",
        CutFrom = "when a list of names is shortened",
        CutTo = "how many names a shortened list keeps",
    }
    open {
        Emphasis = "italics and bold",
        Dash = "the dash of a range",
        DateLayout = "the layout of a date",
        FirstName = "the layout of the first name",
        OtherNames = "the layout of the other names",
        Dot = "the mark after an initial",
        BetweenInitials = "what stands between initials",
        HyphenatedInitials = "what stands between hyphenated initials",
        Suffix = "what stands before \"Jr.\"",
        InvertedSuffix = "the place of \"Jr.\" in an inverted name",
        PairJoint = "what stands between two names",
        MiddleJoint = "what stands between names",
        LastJoint = "what stands before the last name",
        OthersAfterOne = "what follows one name for those left out",
        Others = "what follows several names for those left out",
        Ellipsis = "what stands before the last name of a shortened list",
    }
}

/// The most options that a facet has, so that a set of them fits a `u64`.
pub(crate) const MOST_OPTIONS: usize = 64;

impl Facet {
    pub(crate) fn option_count(self) -> usize {
        match self {
            Facet::Month => crate::date::MONTH_SPELLINGS,
            Facet::CutFrom | Facet::CutTo => MOST_OPTIONS,
            _ => self.named_options().len(),
        }
    }

    pub(crate) fn every_option(self) -> u64 {
        u64::MAX >> (MOST_OPTIONS - self.option_count())
    }

    /// Its place in [`OPEN`](Self::OPEN).
    pub(crate) const fn open_index(self) -> usize {
        self as usize - Self::CLOSED.len()
    }

    /// How common an option is, by its rank alone. The known styles have the counts.
    pub(crate) fn usual_weight(self, option: usize) -> f32 {
        let rank = match (self, option) {
            (Facet::CutFrom, 1) | (Facet::CutTo, 0) => MOST_OPTIONS,
            (Facet::CutTo, _) => option - 1,
            (Facet::Escape | Facet::Century | Facet::Abbreviation | Facet::Periods, 1..) => {
                option + 3
            }
            _ => option,
        };
        ((rank + 1) as f32).powi(-2)
    }

    /// Facets with one number stand or fall together: a style that is wrong about one says nothing of the others.
    pub const fn family(self) -> u32 {
        use Facet::*;
        (match self {
            FirstName | OtherNames => FirstName,
            Dot | BetweenInitials | HyphenatedInitials => Dot,
            PairJoint | MiddleJoint | LastJoint | OthersAfterOne | Others | Ellipsis => PairJoint,
            CutFrom | CutTo => CutFrom,
            other => other,
        }) as u32
    }

    /// The option in plain words; empty if it is not worth a mention.
    pub(crate) fn describe(self, option: usize) -> String {
        match (self, option) {
            (Facet::Month | Facet::CutFrom | Facet::CutTo, 0) => String::new(),
            (Facet::Month, _) => format!("as {}", crate::date::spell_month(9, option)),
            (Facet::CutFrom, _) => format!("lists of {option} or more shortened"),
            (Facet::CutTo, _) => format!("{option} kept of a shortened list"),
            _ => self.named_options()[option].to_owned(),
        }
    }
}
