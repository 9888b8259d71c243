//! Months in seven languages, years, and whole dates.

use std::borrow::Cow;
use std::sync::LazyLock;

use bibreformat_token::Span;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::facet::{Century, Padding, YearLetter};
use crate::marks::is_dash;
use crate::settings::Settings;
use crate::{Context, Facet, Haystack, atoms};

/// What stands for each part in the layout of a date.
pub(crate) const DAY: char = '\u{3}';
pub(crate) const MONTH: char = '\u{4}';
pub(crate) const YEAR: char = '\u{5}';

/// No name of a month has more bytes.
const LONGEST_MONTH: usize = 10;

/// The likelier spellings come first.
const MONTHS: [[&str; 12]; 16] = [
    [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ],
    [
        "Jan.", "Feb.", "Mar.", "Apr.", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.",
        "Dec.",
    ],
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    ["Jan.", "Feb.", "Mar.", "Apr.", "May", "Jun.", "Jul.", "Aug.", "Sep.", "Oct.", "Nov.", "Dec."],
    ["Jan", "Feb", "Mar", "Apr", "May", "June", "July", "Aug", "Sept", "Oct", "Nov", "Dec"],
    [
        "Januar",
        "Februar",
        "März",
        "April",
        "Mai",
        "Juni",
        "Juli",
        "August",
        "September",
        "Oktober",
        "November",
        "Dezember",
    ],
    [
        "janvier",
        "février",
        "mars",
        "avril",
        "mai",
        "juin",
        "juillet",
        "août",
        "septembre",
        "octobre",
        "novembre",
        "décembre",
    ],
    [
        "enero",
        "febrero",
        "marzo",
        "abril",
        "mayo",
        "junio",
        "julio",
        "agosto",
        "septiembre",
        "octubre",
        "noviembre",
        "diciembre",
    ],
    [
        "jan.", "fev.", "mar.", "abr.", "maio", "jun.", "jul.", "ago.", "set.", "out.", "nov.",
        "dez.",
    ],
    [
        "janeiro",
        "fevereiro",
        "março",
        "abril",
        "maio",
        "junho",
        "julho",
        "agosto",
        "setembro",
        "outubro",
        "novembro",
        "dezembro",
    ],
    ["Jan.", "Feb.", "März", "Apr.", "Mai", "Juni", "Juli", "Aug.", "Sep.", "Okt.", "Nov.", "Dez."],
    [
        "janv.", "févr.", "mars", "avr.", "mai", "juin", "juill.", "août", "sept.", "oct.", "nov.",
        "déc.",
    ],
    ["ene.", "feb.", "mar.", "abr.", "may", "jun.", "jul.", "ago.", "sep.", "oct.", "nov.", "dic."],
    [
        "gennaio",
        "febbraio",
        "marzo",
        "aprile",
        "maggio",
        "giugno",
        "luglio",
        "agosto",
        "settembre",
        "ottobre",
        "novembre",
        "dicembre",
    ],
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"],
    ["01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"],
];

/// As written, each row of the table, and a bare number.
pub(crate) const MONTH_SPELLINGS: usize = MONTHS.len() + 2;

/// The number of a month, from its name, abbreviation or digits.
pub fn month_number(text: &str) -> Option<u8> {
    let text = text.trim_end_matches('.');
    if !text.starts_with(char::is_alphabetic) {
        return text.parse().ok().filter(|number| (1..=12).contains(number));
    }
    static NUMBERS: LazyLock<FxHashMap<Vec<u8>, u8>> = LazyLock::new(|| {
        let names = MONTHS.iter().rev().flat_map(|row| row.iter().zip(1..));
        names
            .map(|(name, number)| (name.trim_end_matches('.').to_lowercase().into(), number))
            .collect()
    });
    let mut letters = [0; LONGEST_MONTH];
    let letters = letters.get_mut(..text.len())?;
    if !text.is_ascii() {
        return NUMBERS.get(text.to_lowercase().as_bytes()).copied();
    }
    letters.iter_mut().zip(text.bytes()).for_each(|(small, own)| *small = own.to_ascii_lowercase());
    NUMBERS.get(&*letters).copied()
}

pub(crate) fn spell_month(number: u8, spelling: usize) -> Cow<'static, str> {
    let row = MONTHS.get(spelling - 1);
    row.map_or_else(|| number.to_string().into(), |row| row[usize::from(number) - 1].into())
}

pub(crate) fn write_month(text: &str, settings: &mut Settings, out: &mut String) {
    match month_number(text).map(|number| (number, settings.number(Facet::Month))) {
        Some((number, spelling)) if spelling > 0 => out.push_str(&spell_month(number, spelling)),
        _ => out.push_str(text),
    }
}

pub(crate) fn write_year(text: &str, context: &Context, settings: &mut Settings, out: &mut String) {
    let (digits, letter) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_lettered = letter.len() == 1 && letter.starts_with(|c: char| c.is_ascii_lowercase());
    if !matches!(digits.len(), 2 | 4) || !(letter.is_empty() || is_lettered) {
        return out.push_str(text);
    }
    match (settings.get::<Century>(), digits.len()) {
        (Century::Drop, 4) => out.push_str(&digits[2..]),
        (Century::Add, 2) => out.extend([if digits < "40" { "20" } else { "19" }, digits]),
        _ => out.push_str(digits),
    }
    // The letter tells citations apart, which only a style that cites by year needs.
    let keeps_letter = is_lettered
        && match settings.get::<YearLetter>() {
            YearLetter::IfLeading => context.leading,
            YearLetter::Keep => true,
            YearLetter::Drop => false,
        };
    if keeps_letter {
        out.push_str(letter);
    }
}

/// Whether `word` is a year of printing, with a letter after it or none.
#[inline]
pub fn is_year(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'1', b'5'..=b'9', b'0'..=b'9', b'0'..=b'9', letter @ ..]
        | [b'2', b'0', b'0'..=b'4', b'0'..=b'9', letter @ ..] if matches!(letter, [] | [b'a'..=b'z'])
    )
}

/// A whole date in its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Date<'t> {
    /// The year.
    pub year: &'t str,
    /// The month, from 1.
    pub month: u8,
    /// The day or range of days, as it was written.
    pub day: &'t str,
    /// The marks for the three parts, each with its place in the text.
    parts: [(Span, char); 3],
}

impl<'t> Date<'t> {
    /// The date that `text` is. `03/04/2020` is none, as it may be in March or in April.
    pub fn read(text: &'t str) -> Option<Self> {
        let mut parts: SmallVec<[Span; 4]> = SmallVec::new();
        let is_number = |span: Span| span.of(text).starts_with(char::is_numeric);
        let is_named =
            atoms(text).any(|(span, _)| !is_number(span) && month_number(span.of(text)).is_some());
        for (span, _) in atoms(text)
            .take(8)
            .filter(|&(span, _)| is_number(span) || month_number(span.of(text)).is_some())
        {
            match parts.last_mut() {
                Some(day)
                    if is_named
                        && is_number(*day)
                        && is_number(span)
                        && day.len().max(span.len()) <= 2
                        && text[day.end..span.start].chars().all(is_dash) =>
                {
                    day.end = span.end
                }
                _ => parts.push(span),
            }
        }
        let (year, [first, second]) = match parts[..] {
            [year, month, day] if is_year(year.of(text)) => {
                (year, if is_number(day) { [day, month] } else { [month, day] })
            }
            [first, second, year] if is_year(year.of(text)) => (year, [first, second]),
            _ => return None,
        };
        let fits = |month: Span| month_number(month.of(text)).is_some();
        let day_leads = year.start < first.start
            || text[first.end..].starts_with('.')
            || first.of(text) == second.of(text);
        let (day, month) = match (is_number(first), is_number(second)) {
            (false, true) => (second, first),
            (true, false) => (first, second),
            (true, true) if !fits(second) => (second, first),
            (true, true) if !fits(first) || day_leads => (first, second),
            _ => return None,
        };
        let mut parts = [(day, DAY), (month, MONTH), (year, YEAR)];
        parts.sort_unstable();
        Some(Self {
            year: year.of(text),
            month: month_number(month.of(text))?,
            day: day.of(text),
            parts,
        })
    }

    fn first_day(&self) -> Option<u8> {
        self.day.split(is_dash).next()?.parse().ok()
    }
}

/// The layouts in which `output` has the date `text`. A month's dot goes with its spelling.
pub(crate) fn layouts(text: &str, output: &Haystack) -> Vec<String> {
    let Some(date) = Date::read(text) else { return Vec::new() };
    let stretches = (0..output.len())
        .flat_map(|first| (first + 3..=output.len().min(first + 6)).map(move |end| (first, end)));
    let layout = |(first, end): (usize, usize)| {
        let is_bounded = [first, end - 1].iter().any(|&atom| output.folded(atom) == date.year);
        let written = is_bounded.then(|| output.stretch(first, end).of(output.text()))?;
        let found = Date::read(written)?;
        let [(a, first), (b, second), (c, third)] = found.parts;
        let between = |left: Span, part: char, right: Span| {
            let marks = &written[left.end..right.start];
            let is_dotted = part == MONTH && !left.of(written).starts_with(char::is_numeric);
            marks.strip_prefix('.').filter(|_| is_dotted).unwrap_or(marks)
        };
        ((found.month, found.first_day(), a.start, c.end)
            == (date.month, date.first_day(), 0, written.len()))
            .then(|| {
                format!("{first}{}{second}{}{third}", between(a, first, b), between(b, second, c))
            })
    };
    stretches.filter_map(layout).collect()
}

pub(crate) fn write_date(text: &str, settings: &mut Settings, out: &mut String) {
    let Some(layout) = settings.literal(Facet::DateLayout) else { return out.push_str(text) };
    let Some(date) = Date::read(text) else {
        settings.failed = (atoms(text).count() > 2).then_some(Facet::DateLayout);
        return out.push_str(text);
    };
    for c in layout.chars() {
        match c {
            YEAR => out.push_str(date.year),
            MONTH => out.push_str(&spell_month(date.month, settings.number(Facet::Month).max(1))),
            DAY => {
                let day = date.day.trim_start_matches('0');
                let is_padded = day.len() == 1 && settings.get::<Padding>() == Padding::With;
                out.extend([if is_padded { "0" } else { "" }, day]);
            }
            _ => out.push(c),
        }
    }
}
