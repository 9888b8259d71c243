//! Text and number variables.

use bibreformat_record::Role;
use bibreformat_token::Text;
use bibreformat_transform::{full_range, ordinal_number};
use hayagriva::citationberg::json::Value;
use hayagriva::citationberg::taxonomy::{NumberVariable, OtherTerm, StandardVariable, Variable};
use hayagriva::citationberg::{
    Label, LayoutRenderingElement as Element, Number, NumberForm, PageRangeFormat, TextCase,
};

use super::case::recased;
use super::elements::Frame;
use super::locale::sign;
use super::tailor::{Context, Tailor};
use crate::variables::{FIELDS, field, inner_emphasis, is_issn};

const PAGE_FIRST: Variable = Variable::Number(NumberVariable::PageFirst);
const ISSN: Variable = Variable::Standard(StandardVariable::ISSN);

impl<'a> Tailor<'a> {
    pub fn has(&self, variable: Variable) -> bool {
        match variable {
            Variable::Name(variable) => self.people(variable).is_some(),
            Variable::Date(variable) => self.date_of(variable).is_some(),
            _ => self.field(variable).is_some(),
        }
    }

    fn field(&self, variable: Variable) -> Option<(Role, &'a Text)> {
        let roles = FIELDS.iter().filter(|&&(role, wanted)| match role {
            Role::Pages if variable == PAGE_FIRST => true,
            Role::Isbn if self.record.get(role).is_some_and(is_issn) => variable == ISSN,
            Role::Note => false,
            _ => wanted == variable,
        });
        roles.into_iter().find_map(|&(role, _)| Some((role, field(self.record, role)?)))
    }

    /// Whether the variable holds only numbers, which may have letters on them: `2`, `S2`, `2–3`.
    pub fn is_numeric(&self, variable: Variable) -> bool {
        let is_number = |part: &str| {
            let digits = part.trim().trim_matches(char::is_alphabetic);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        self.field(variable).is_some_and(|(role, text)| {
            number_of(role, text).is_some() || text.as_str().split(SEPARATORS).all(is_number)
        })
    }

    pub fn variable(&mut self, variable: Variable) -> Option<Element> {
        if variable == NumberVariable::CitationNumber.into() {
            return Some(self.content(self.list_number?.into()));
        }
        let (role, text) = self.take(variable)?;
        let text = match role {
            Role::Url | Role::Doi => text.as_str().into(),
            Role::Pages => self.pages(text.as_str(), variable == PAGE_FIRST).into(),
            Role::Edition if let Some(number) = number_of(role, text) => number.to_string().into(),
            Role::Volume | Role::Issue if self.is_numeric(variable) => {
                text.as_str().replace('-', "–").into()
            }
            _ => self.edited(inner_emphasis(text)),
        };
        Some(self.content(text))
    }

    /// The field for `variable`, noted as printed.
    fn take(&mut self, variable: Variable) -> Option<(Role, &'a Text)> {
        let (role, text) = self.field(variable).filter(|(role, _)| !self.spent.contains(role))?;
        self.printed.push(role);
        Some((role, text))
    }

    pub fn number(&mut self, number: &Number) -> Option<Element> {
        let variable = Variable::from(number.variable);
        let plain = self.field(variable).and_then(|(role, text)| number_of(role, text));
        let inner = match plain.filter(|_| number.form != NumberForm::Numeric) {
            Some(plain) if matches!(variable, Variable::Number(_)) && variable != PAGE_FIRST => {
                self.take(variable)?;
                self.item.0.insert(variable.to_string(), Value::Number(plain.into()));
                let (formatting, affixes) = Default::default();
                let text_case = number.text_case.or(self.take_case());
                Element::Number(Number { formatting, affixes, display: None, text_case, ..*number })
            }
            _ => {
                let own = Context { case: number.text_case, ..Context::default() };
                self.within(own, |tailor| tailor.variable(variable))?
            }
        };
        Frame::new(number.formatting, &number.affixes, number.display).around(vec![inner], None)
    }

    pub fn number_label(&mut self, label: &Label) -> Option<Element> {
        let (_, text) = self.field(label.variable.into())?;
        let has_digit = |part: &&str| part.contains(|c: char| c.is_ascii_digit());
        let is_roman = |part: &&str| part.trim().chars().all(|c| "ivxlcIVXLC".contains(c));
        let parts = text.as_str().split(SEPARATORS).filter(|part| !part.is_empty());
        let is_plural = parts.filter(|part| has_digit(part) || is_roman(part)).count() > 1;
        self.label(&label.label, label.variable.into(), is_plural)
    }

    fn pages(&self, pages: &str, is_first_alone: bool) -> String {
        let pages = full_range(pages);
        if is_first_alone {
            return pages.split(['–', ',']).next().unwrap_or_default().to_owned();
        }
        let dash = sign(&self.style.locale, OtherTerm::PageRangeDelimiter).unwrap_or("–");
        let format = self.style.shell.settings.page_range_format;
        let ranges = pages.split(", ").map(|range| {
            shortened(range, format.unwrap_or_default(), dash).unwrap_or(range.replace('–', dash))
        });
        ranges.collect::<Vec<_>>().join(", ")
    }

    /// The case for the next words. One that touches only the first word is then used up.
    pub fn take_case(&mut self) -> Option<TextCase> {
        let case = self.context.case;
        if matches!(case, Some(TextCase::CapitalizeFirst | TextCase::SentenceCase)) {
            self.context.case = None;
        }
        let is_english = self.style.locale.lang.as_ref().is_none_or(|code| code.is_english());
        case.filter(|&case| is_english || case != TextCase::TitleCase)
    }

    /// `text` in the case, and with the periods and quotation marks, that its place asks for.
    pub fn edited(&mut self, mut text: Text) -> Text {
        if let Some(case) = self.take_case() {
            text = recased(&text, case);
        }
        let replace = |text: &Text, from: char, to: &str| -> Text {
            text.runs().map(|(run, emphasis)| (run.replace(from, to), emphasis)).collect()
        };
        if self.context.strips_periods {
            text = replace(&text, '.', "");
        }
        let mark = |term| sign(&self.style.locale, term);
        let has_pair = text.as_str().contains('“') && text.as_str().contains('”');
        if self.context.is_quoted && has_pair {
            let (open, close) = (mark(OtherTerm::OpenInnerQuote), mark(OtherTerm::CloseInnerQuote));
            let closed = replace(&text, '”', close.unwrap_or("’"));
            text = replace(&closed, '“', open.unwrap_or("‘"));
        }
        text
    }
}

const SEPARATORS: [char; 4] = ['-', '–', ',', '&'];

/// The one number that a field stands for. An edition may be spelled `2nd` or `second`.
fn number_of(role: Role, text: &Text) -> Option<u32> {
    let spelled = (role == Role::Edition).then(|| ordinal_number(text.as_str())).flatten();
    spelled.or(text.as_str().parse().ok()).filter(|number| (1..4000).contains(number))
}

/// A rising range in `format`. Both ends may start with the same letters, as in `S160–S163`.
fn shortened(range: &str, format: PageRangeFormat, dash: &str) -> Option<String> {
    let (first, last) = range.split_once('–')?;
    let digits = first.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let last_digits = last.strip_prefix(&first[..first.len() - digits.len()])?;
    let is_rising = digits.parse::<u64>().ok()? < last_digits.parse().ok()?;
    let mut short = String::new();
    let is_short = is_rising
        && first.len() == last.len()
        && format.format(&mut short, first, last, Some(dash)).is_ok();
    is_short.then_some(short)
}
