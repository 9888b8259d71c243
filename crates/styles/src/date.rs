//! Dates in their parts, from the words that a reference uses.

use bibreformat_record::{Record, Role};
use bibreformat_transform::marks::is_dash;
use bibreformat_transform::month_number;

use crate::work::value;

/// The names of the months.
#[rustfmt::skip]
pub(crate) const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

/// A date whose parts keep their spelling, because not all of them are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date<'a> {
    /// `1998`, `1998a` or `in press`; the whole text, if it could not be taken apart.
    pub year: &'a str,
    /// `Mar.`, `03` or `Spring`.
    pub month: Option<&'a str>,
    /// `17` or `17–19`.
    pub day: Option<&'a str>,
}

impl<'a> Date<'a> {
    pub fn issued(record: &'a Record) -> Option<Self> {
        let get = |role| value(record, role);
        Some(Self { year: get(Role::Year)?, month: get(Role::Month), day: get(Role::Day) })
    }

    /// Takes `text` apart, unless that needs a guess, as `05/06/2020` does.
    pub fn read(text: &'a str) -> Self {
        let has_name = text.contains(char::is_alphabetic);
        let words = text.split(|c: char| !(c.is_alphanumeric() || has_name && is_dash(c)));
        // Beside the name of a month, a dash joins only two days: "12–15 June", but "12-Jun-2019".
        let words = words.flat_map(|word| {
            let is_range = word.split(is_dash).all(|day| day_number(day).is_some());
            word.split(move |c| !is_range && is_dash(c))
        });
        let words: Vec<_> = words.filter(|word| !matches!(*word, "" | "de" | "of")).collect();
        let is_name = |word: &str| word.starts_with(char::is_alphabetic);
        let is_past_months = |word: &str| word.parse().is_ok_and(|number: u8| number > 12);
        let (year, month, day) = match words[..] {
            [year, month] if is_year(year) => (year, month, None),
            [month, year] => (year, month, None),
            [year, month, day] if is_year(year) => (year, month, Some(day)),
            [month, day, year] if is_name(month) || is_past_months(day) => (year, month, Some(day)),
            [day, month, year] if is_name(month) || is_past_months(day) || text.contains('.') => {
                (year, month, Some(day))
            }
            _ => (text, "", None),
        };
        let are_days = |days: &str| days.split(is_dash).all(|day| day_number(day).is_some());
        if is_year(year) && month_number(month).is_some() && day.is_none_or(are_days) {
            Self { year, month: Some(month), day }
        } else {
            Self { year: text, month: None, day: None }
        }
    }

    /// The year without its letter, and the letter or nothing: `1998a`, `n.d.-b`.
    pub fn year_and_letter(&self) -> (&'a str, &'a str) {
        let is_letter = |text: &str| matches!(text.as_bytes(), [b'a'..=b'z']);
        if !self.year.ends_with(|c: char| c.is_ascii_lowercase()) {
            return (self.year, "");
        }
        match (self.year.split_at_checked(4), self.year.rsplit_once('-')) {
            (Some((year, letter)), _) if is_year(year) && is_letter(letter) => (year, letter),
            (_, Some((words, letter))) if is_letter(letter) => (words, letter),
            _ => (self.year, ""),
        }
    }

    /// Whether it only says that the work has no date, for which each style has its own words.
    pub fn is_undated(&self) -> bool {
        const SPELLINGS: [&str; 9] =
            ["nd", "nodate", "undated", "oj", "od", "sd", "sf", "sa", "zj"];
        let (year, _) = self.year_and_letter();
        !year.starts_with(|c: char| c.is_ascii_digit())
            && SPELLINGS
                .contains(&&*year.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""))
    }

    pub fn month_number(&self) -> Option<u8> {
        month_number(self.month?)
    }

    pub fn day_number(&self) -> Option<u8> {
        day_number(self.day?)
    }

    /// Year, month and day, as far as they are numbers.
    pub fn numbers(&self) -> Vec<u16> {
        let (year, _) = self.year_and_letter();
        let year = year.parse().ok().filter(|_| is_year(year));
        let parts = [year, self.month_number().map(u16::from), self.day_number().map(u16::from)];
        parts.into_iter().map_while(|part| part).collect()
    }

    /// Whether [`numbers`](Self::numbers) holds every part.
    pub fn is_numeric(&self) -> bool {
        self.numbers().len() == 1 + self.month.iter().chain(&self.day).count()
    }

    /// The numbers with `separator` between them, as in ISO 8601; or else the parts as spelled.
    pub fn joined(&self, separator: &str) -> String {
        if self.is_numeric() {
            let parts: Vec<_> = self.numbers().iter().map(|part| format!("{part:02}")).collect();
            return parts.join(separator);
        }
        let parts: Vec<_> = [self.day, self.month, Some(self.year)].into_iter().flatten().collect();
        parts.join(" ")
    }
}

/// The year as a record holds it, with `letter` on it.
pub(crate) fn lettered(year: &str, letter: &str) -> String {
    let is_joined = letter.is_empty() || year.ends_with(|c: char| c.is_ascii_digit());
    [year, if is_joined { "" } else { "-" }, letter].concat()
}

fn day_number(day: &str) -> Option<u8> {
    let day = day.trim_end_matches(|c: char| c.is_alphabetic() || c == '.');
    day.parse().ok().filter(|number| (1..=31).contains(number))
}

pub(crate) fn is_year(word: &str) -> bool {
    word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_that_need_no_guess() {
        for text in [
            "2020-05-17",
            "17 May 2020",
            "May 17th, 2020",
            "17.05.2020",
            "5/17/2020",
            "2020 May 17",
            "17-May-2020",
        ] {
            assert_eq!(Date::read(text).joined("-"), "2020-05-17", "{text}");
        }
        for text in ["05/06/2020", "yesterday", "Spring 2020", "2020-13-01", "2019/2020", ""] {
            assert_eq!(Date::read(text).joined("-"), text);
        }
    }

    #[test]
    fn keeps_a_range_of_days_together() {
        for text in ["12–15 June 2019", "June 12–15, 2019", "2019 June 12–15"] {
            let wanted = Date { year: "2019", month: Some("June"), day: Some("12–15") };
            assert_eq!(Date::read(text), wanted);
        }
        assert_eq!(Date::read("June 30–July 2, 2019").month, None);
    }
}
