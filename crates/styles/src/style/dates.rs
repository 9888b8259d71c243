//! Date variables. hayagriva knows only numbers, so each part is set on its own.

use bibreformat_record::Role;
use hayagriva::citationberg::json::{DateValue, FixedDate, FixedDateRange, Value};
use hayagriva::citationberg::taxonomy::DateVariable;
use hayagriva::citationberg::{
    self as csl, DatePart, DatePartName, DateStrongAnyForm, LayoutRenderingElement as Element,
    LongShortForm,
};

use super::elements::Frame;
use super::tailor::Tailor;
use crate::date::Date;

impl<'a> Tailor<'a> {
    pub fn date_of(&self, variable: DateVariable) -> Option<Date<'a>> {
        match variable {
            DateVariable::Issued => Date::issued(self.record),
            DateVariable::Accessed => Date::accessed(self.record),
            _ => None,
        }
    }

    pub fn date(&mut self, element: &csl::Date) -> Option<Element> {
        let variable = element.variable?;
        let date = self.date_of(variable)?;
        self.item.0.insert(variable.to_string(), month_and_day(&date));
        let formats = &self.style.locale.date;
        let localized =
            formats.iter().find(|format| element.is_localized() && format.form == element.form);
        let parts =
            localized.map_or(element.date_part.clone(), |format| overridden(format, element));
        let parts = parts.into_iter().filter_map(|part| self.date_part(part, element, &date));
        let parts = parts.collect();
        let delimiter = localized.unwrap_or(element).delimiter.as_deref();
        Frame::new(element.formatting, &element.affixes, element.display).around(parts, delimiter)
    }

    fn date_part(&mut self, part: DatePart, element: &csl::Date, date: &Date) -> Option<Element> {
        let (role, spelled, is_number) = match part.name {
            DatePartName::Year => (Role::Year, self.year(date, &part), false),
            DatePartName::Month => (Role::Month, date.month?, date.month_number().is_some()),
            DatePartName::Day => {
                (Role::Day, date.month.and(date.day)?, date.day_number().is_some())
            }
        };
        let is_accessed = element.variable == Some(DateVariable::Accessed);
        self.printed.push(if is_accessed { Role::Accessed } else { role });
        if !is_number {
            let frame = Frame::new(part.formatting, &part.affixes, None);
            return frame.around(vec![self.content(spelled.into())], None);
        }
        Some(Element::Date(csl::Date {
            variable: element.variable,
            form: None,
            parts: None,
            date_part: vec![part],
            formatting: Default::default(),
            affixes: Default::default(),
            delimiter: None,
            display: None,
            text_case: element.text_case,
        }))
    }

    fn year<'d>(&self, date: &Date<'d>, part: &DatePart) -> &'d str {
        let year = if self.style.uses_year_letters { date.year } else { date.year_and_letter().0 };
        let is_short = part.form() == DateStrongAnyForm::Year(LongShortForm::Short);
        if is_short && !date.numbers().is_empty() { &year[2..] } else { year }
    }
}

/// The parts of a locale's date `format` that `element` asks for, with its own forms.
fn overridden(format: &csl::Date, element: &csl::Date) -> Vec<DatePart> {
    let wanted = element.parts.unwrap_or_default();
    let parts = format.date_part.iter().filter(|part| match part.name {
        DatePartName::Year => true,
        DatePartName::Month => wanted.has_month(),
        DatePartName::Day => wanted.has_day(),
    });
    let parts = parts.map(|part| {
        let own = element.date_part.iter().find(|own| own.name == part.name);
        let mut chosen = own.unwrap_or(part).clone();
        chosen.affixes = part.affixes.clone();
        chosen
    });
    parts.collect()
}

fn month_and_day(date: &Date) -> Value {
    let (month, day) = (date.month_number().map(|n| n - 1), date.day_number().map(|n| n - 1));
    let start = FixedDate { year: 0, month, day, season: None, circa: false };
    let raw = FixedDateRange { start, end: None };
    Value::Date(DateValue::Raw { raw, literal: None, season: None })
}
