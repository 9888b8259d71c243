//! Months in six languages, and years.

use std::borrow::Cow;

use crate::facet::{Century, YearLetter};
use crate::settings::Settings;
use crate::{Context, Facet};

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
    if let Ok(number) = text.parse() {
        return (1..=12).contains(&number).then_some(number);
    }
    let names = |name: &&str| name.trim_end_matches('.').eq_ignore_ascii_case(text);
    MONTHS.iter().find_map(|row| row.iter().position(names)).map(|index| index as u8 + 1)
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
