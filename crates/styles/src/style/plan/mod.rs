//! Evaluates a style for one shape of item, into a flat list of steps.
//!
//! Every choice, group and substitute in CSL depends only on which variables an item has. So they
//! are settled once for each shape, and writing a record is one pass over a few dozen steps.

mod claims;
mod dates;
mod names;
mod planner;
mod step;

use super::Style;
use super::item::Shape;
use crate::variable::{Variable, Variables};
pub(super) use names::{Before, Inversion, NameForm, NameFormat, NamePart};
use planner::Planner;
pub(super) use step::{Action, DateForm, DatePart, Look, NumberForm, Step};

/// The part of a style to evaluate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Section {
    /// An entry of the list.
    Entry,
    /// One work of a citation, without the marks around the whole citation.
    Cite { is_subsequent: bool },
    /// The key with this index of those that the list is sorted by.
    SortKey(usize),
    /// The same for the works of one citation.
    CiteKey(usize),
}

#[derive(Debug)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub printed: Variables,
    /// Whether the month and the day of issue are printed.
    pub prints_month: bool,
    pub prints_day: bool,
    /// Words of the style that say something about the work which the item does not.
    pub claims: Vec<String>,
}

impl Plan {
    pub fn new(style: &Style, section: Section, shape: Shape) -> Self {
        let mut steps = Planner::new(style, section, shape).steps();
        if section == Section::Entry && !shape.present.contains(Variable::Accessed) {
            claims::drop_dateless_visit(&mut steps);
        }
        if section == Section::Entry {
            part_adjoining_fields(&mut steps);
        }
        if shape.present.contains(Variable::YearSuffix) {
            place_year_letter(&mut steps);
        }
        let mut printed = Variables::default();
        printed.extend(steps.iter().filter_map(|step| step.action.variable()));
        let prints = |is_it: fn(DatePart) -> bool| steps.iter().filter_map(issued_part).any(is_it);
        Self {
            printed,
            prints_month: prints(|part| matches!(part, DatePart::Month(_))),
            prints_day: prints(|part| matches!(part, DatePart::Day(_))),
            claims: claims::unfounded(&steps, &shape),
            steps,
        }
    }

    /// The index of the step that writes the names which the entry is filed under.
    pub fn lead(&self) -> Option<usize> {
        let is_content =
            |it: Variable| !matches!(it, Variable::CitationNumber | Variable::CitationLabel);
        let first = self.steps.iter().position(|it| it.action.variable().is_some_and(is_content));
        first.filter(|&index| matches!(self.steps[index].action, Action::Names { .. }))
    }
}

pub(super) fn issued_part(step: &Step) -> Option<DatePart> {
    match step.action {
        Action::DatePart { variable: Variable::Issued, part } => Some(part),
        _ => None,
    }
}

/// Where the style has no place of its own for the letter, it follows the label or the first year.
fn place_year_letter(steps: &mut Vec<Step>) {
    let writes = |step: &Step, variable| step.action.variable() == Some(variable);
    if steps.iter().any(|step| writes(step, Variable::YearSuffix)) {
        return;
    }
    let takes_letter = |step: &Step| {
        matches!(issued_part(step), Some(DatePart::Year { .. }))
            || writes(step, Variable::CitationLabel)
    };
    if let Some(index) = steps.iter().position(takes_letter) {
        let action = Action::Field { variable: Variable::YearSuffix, is_short: false };
        let look = Look { emphasis: steps[index].look.emphasis, ..Look::default() };
        steps.insert(index + 1, Step { action, look });
    }
}

/// Puts a space between two fields that the style would run together, as NLM's does with a
/// journal's series and volume.
fn part_adjoining_fields(steps: &mut Vec<Step>) {
    let is_field = |step: &Step| {
        matches!(step.action, Action::Field { variable, .. } | Action::Number { variable, .. }
            if variable != Variable::YearSuffix)
    };
    for index in (1..steps.len()).rev() {
        if is_field(&steps[index - 1]) && is_field(&steps[index]) {
            steps.insert(index, Step { action: Action::Marks(" ".into()), look: Look::default() });
        }
    }
}
