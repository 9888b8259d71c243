//! Reads the form of citations off a sample, or off a paper's own.

use std::str::FromStr;

use bibreformat_io::document::Paragraph;
use bibreformat_styles::Style;
use bibreformat_token::{Emphasis, Position};
use quick_xml::escape::escape;

use super::form::{Form, Kind, Side};
use super::numbers::Numbers;
use crate::citation::Setting;
use crate::find::{CONJUNCTIONS, ET_AL};
use crate::prose::DASHES;
use crate::{Citation, Error};

impl FromStr for Form {
    type Err = Error;

    fn from_str(sample: &str) -> Result<Self, Error> {
        let whole = sample.trim();
        let (core, side) = match (whole.strip_prefix(['.', ',']), whole.strip_suffix(['.', ','])) {
            (Some(core), _) => (core.trim(), Some(Side::After)),
            (_, Some(core)) => (core.trim(), Some(Side::Before)),
            _ => (whole, None),
        };
        let between = |open, close| core.strip_prefix(open)?.strip_suffix(close);
        let marked_raised = between("^", "^").or_else(|| between("<sup>", "</sup>"));
        let plain = on_baseline(marked_raised.unwrap_or(core));
        let emphasis = if plain == core { Emphasis::NONE } else { Emphasis::RAISED };
        let kind = match plain.contains(char::is_uppercase) {
            true => author_year(core).map(|style| Kind::Names(Box::new(style))),
            false => numbers([plain.as_str()], emphasis).map(Kind::Numbers),
        };
        Ok(Self { kind: kind.ok_or_else(|| Error::Sample(sample.into()))?, side })
    }
}

impl Form {
    /// The form of a paper's own numbered `citations`.
    pub(crate) fn of_numbered(citations: &[Citation], paragraphs: &[Paragraph]) -> Option<Self> {
        let marked = citations.iter().filter(|it| {
            it.setting == Setting::Marked && it.mentions.iter().all(|it| it.pages.is_none())
        });
        let texts: Vec<_> = marked.map(|it| paragraphs[it.paragraph].text.slice(it.span)).collect();
        let samples: Vec<_> = texts.iter().map(|it| on_baseline(it.as_str())).collect();
        let (first, is_typed_raised) = (texts.first()?, texts[0].as_str() != samples[0]);
        let position =
            if is_typed_raised { Position::Raised } else { first.emphasis_at(0).position };
        let mut numbers =
            numbers(samples.iter().map(String::as_str), Emphasis { position, ..Emphasis::NONE })?;
        numbers.number_emphasis = first
            .emphasis_at(numbers.marks[0].len())
            .within(first.emphasis_at(0))
            .within(numbers.emphasis);
        Some(Self { kind: Kind::Numbers(numbers), side: None })
    }
}

/// `text` with ordinary characters in place of raised ones such as `¹`.
fn on_baseline(text: &str) -> String {
    text.chars().map(|c| Position::of_form(c).map_or(c, |it| it.1)).collect()
}

/// The form that has the marks of the first of `samples`, and the first joint and dash of any.
fn numbers<'s>(
    samples: impl IntoIterator<Item = &'s str> + Clone,
    emphasis: Emphasis,
) -> Option<Numbers> {
    let first = samples
        .clone()
        .into_iter()
        .next()
        .filter(|it| it.contains(|c: char| c.is_ascii_digit()))?;
    let marks = match (first.chars().next()?, first.chars().next_back()?) {
        ('[', ']') => ["[", "]"],
        ('(', ')') => ["(", ")"],
        ('0'..='9', '0'..='9') if emphasis.position == Position::Raised => ["", ""],
        _ => return None,
    };
    let (mut delimiter, mut dash, mut marks_each, mut lists_runs) = (None, None, false, false);
    for sample in samples {
        let gaps = sample
            .trim_matches(|c: char| !c.is_ascii_digit())
            .split(|c: char| c.is_ascii_digit())
            .filter(|it| !it.is_empty());
        for gap in gaps.filter(|gap| !gap.contains(char::is_alphabetic)) {
            let joint = gap.trim_start_matches([']', ')']).trim_end_matches(['[', '(']);
            marks_each |= joint.len() < gap.len();
            (if joint.contains(DASHES) { &mut dash } else { &mut delimiter }).get_or_insert(joint);
        }
        let values: Vec<u32> =
            sample.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        lists_runs |= values
            .windows(3)
            .any(|it| it[1].checked_sub(it[0]) == Some(1) && it[2].checked_sub(it[1]) == Some(1));
    }
    let (marks, none) = (marks.map(String::from), Default::default());
    let (marks, number_marks) = if marks_each { (none, marks) } else { (marks, none) };
    Some(Numbers {
        marks,
        number_marks,
        delimiter: delimiter.unwrap_or(if marks_each { ", " } else { "," }).into(),
        dash: dash.or((!lists_runs).then_some("–")).map(String::from),
        before_page: String::new(),
        emphasis,
        number_emphasis: emphasis,
    })
}

/// A style that cites as `sample` does. What the sample does not show is as most styles have it.
fn author_year(sample: &str) -> Option<Style> {
    let is_italic = sample.contains(['*', '_']);
    let sample = sample.replace(['*', '_'], "");
    let (open, close) = [("(", ")"), ("[", "]")]
        .into_iter()
        .find(|it| sample.starts_with(it.0) && sample.ends_with(it.1))?;
    let works = works(&sample[1..sample.len() - 1]);
    let names = || works.iter().map(|work| work.names);

    let et_al =
        ET_AL.iter().chain(&["and others"]).find(|term| names().any(|it| it.ends_with(*term)));
    let and = names()
        .filter(|it| et_al.is_none_or(|term| !it.ends_with(term)))
        .flat_map(|it| it.split(' '));
    let and =
        and.into_iter().find(|word| *word == "&" || CONJUNCTIONS.contains(word)).unwrap_or("and");
    let listed = |names: &str| {
        names
            .replace(&format!(" {and} "), ",")
            .split(',')
            .filter(|it| !it.trim().is_empty())
            .count()
    };
    let most_names = names()
        .filter(|it| et_al.is_none_or(|term| !it.ends_with(term)))
        .map(listed)
        .max()
        .unwrap_or(0)
        .max(2);
    let serial_comma =
        if names().any(|it| it.contains(&format!(", {and} "))) { "contextual" } else { "never" };
    let delimiter = works.get(1).map_or("; ", |work| work.delimiter);
    let repeats = works.windows(2).any(|it| it[0].names == it[1].names);
    let is_dated_in_order =
        works.len() > 1 && works.is_sorted_by_key(|it| it.year) && !names().is_sorted();
    let before_page = works.iter().find_map(|work| work.before_page).unwrap_or(", p. ");

    let [and, et_al, delimiter, before_year, before_page] =
        [and, et_al.unwrap_or(&"et al."), delimiter, works.first()?.before_year, before_page]
            .map(escape);
    let font = if is_italic { "italic" } else { "normal" };
    let collapse = if repeats { "" } else { r#"collapse="year""# };
    let (by_author, by_year) = (r#"<key macro="author"/>"#, r#"<key variable="issued"/>"#);
    let keys = if is_dated_in_order { [by_year, by_author] } else { [by_author, by_year] }.concat();
    let csl = format!(
        r#"<style class="in-text" version="1.0"><info><title>sample</title><id>sample</id></info>
<locale><terms><term name="and">{and}</term><term name="et-al">{et_al}</term></terms></locale>
<macro name="author"><names variable="author">
  <name form="short" and="text" delimiter=", " delimiter-precedes-last="{serial_comma}" delimiter-precedes-et-al="never"/>
  <et-al font-style="{font}"/><substitute><names variable="editor"/><text variable="title"/></substitute>
</names></macro>
<macro name="year"><choose><if variable="issued"><date variable="issued"><date-part name="year"/></date></if>
  <else><text term="no date" form="short"/></else></choose></macro>
<citation et-al-min="{}" et-al-use-first="1" disambiguate-add-year-suffix="true" {collapse}><sort>{keys}</sort>
  <layout prefix="{open}" suffix="{close}" delimiter="{delimiter}">
    <group delimiter="{before_year}"><text macro="author"/><text macro="year"/></group>
    <text variable="locator" prefix="{before_page}"/>
</layout></citation>
<bibliography><layout><text macro="author"/><text macro="year"/></layout></bibliography></style>"#,
        most_names + 1
    );
    Style::from_csl(&csl).ok()
}

/// One work of a sample.
struct Work<'s> {
    /// What stands before it.
    delimiter: &'s str,
    names: &'s str,
    before_year: &'s str,
    year: &'s str,
    before_page: Option<&'s str>,
}

fn works(mut rest: &str) -> Vec<Work<'_>> {
    let mut works = Vec::<Work>::new();
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, number) = rest.split_at(start);
        rest = number.trim_start_matches(|c: char| c.is_alphanumeric() || DASHES.contains(&c));
        let (is_year, names) = (
            number.bytes().take_while(u8::is_ascii_digit).count() == 4,
            before.trim_start_matches([',', ';', ' ']),
        );
        let (delimiter, own) =
            (&before[..before.len() - names.len()], names.trim_end_matches([',', ' ']));
        match works.last_mut() {
            _ if is_year && own.contains(char::is_uppercase) => {
                works.push(Work {
                    delimiter,
                    names: own,
                    before_year: &names[own.len()..],
                    year: &number[..4],
                    before_page: None,
                });
            }
            Some(work) if !is_year => work.before_page = Some(before),
            _ => {}
        }
    }
    works
}
