//! What samples show only beside the list: the fields that their style drops, and its edits.

use bibreformat_record::{Class, ClassId, ClassSet, Form, Kind};
use bibreformat_render::Lesson;
use bibreformat_transform::{Context, Evidence, Facet, Haystack, Value, Vocabulary, find};

use crate::study::Row;

/// What would be rarer than this by chance is the style's doing.
const CHANCE: f32 = 0.12;
/// The chance that a sample seems to lack a field, though its style prints it.
const MISREAD: f32 = 0.2;
/// So many values of the list show how its case runs.
const CASES_ASKED: usize = 60;
/// A style has one way to write each of these, so samples that agree have not been left alone.
const ALWAYS_CHOSEN: [Facet; 5] =
    [Facet::Dash, Facet::Shorten, Facet::Rank, Facet::Month, Facet::Given];

/// Completes the lessons of samples, whose inputs are unknown, by comparing them with the list's `rows`.
pub(crate) fn complete(
    lessons: &mut [Lesson],
    rows: &[Row],
    classes: &[Class],
    words: &dyn Vocabulary,
) {
    if !lessons.iter().any(Lesson::is_sample) {
        return;
    }
    mark_dropped(lessons, rows, classes);
    for (id, class) in ClassId::all().zip(classes) {
        let shown = merged(lessons.iter(), id);
        let agreed = ALWAYS_CHOSEN.into_iter().filter(|&facet| shown.common_edit(facet).is_some());
        agreed.for_each(|facet| rule_out_keeping(lessons, id, None, facet));
        for &kind in Kind::ALL.iter().filter(|_| class.form == Form::Text) {
            if is_recased(lessons, rows, id, kind, words) {
                rule_out_keeping(lessons, id, Some(kind), Facet::Case);
            }
        }
    }
}

fn merged<'l>(lessons: impl Iterator<Item = &'l Lesson>, class: ClassId) -> Evidence {
    let mut all = Evidence::default();
    lessons
        .flat_map(|lesson| &lesson.edits)
        .filter(|(of, _)| *of == class)
        .for_each(|(_, evidence)| all.merge(evidence));
    all
}

fn rule_out_keeping(lessons: &mut [Lesson], class: ClassId, kind: Option<Kind>, facet: Facet) {
    let samples = lessons.iter_mut().filter(|lesson| {
        lesson.is_sample() && kind.is_none_or(|kind| lesson.signature.kind == kind)
    });
    samples
        .flat_map(|lesson| &mut lesson.edits)
        .filter(|(of, _)| *of == class)
        .for_each(|(_, evidence)| evidence.rule_out_keeping(facet));
}

/// Whether the samples' values share a case that the list's values would seldom all have.
fn is_recased(
    lessons: &[Lesson],
    rows: &[Row],
    class: ClassId,
    kind: Kind,
    words: &dyn Vocabulary,
) -> bool {
    let alike = || {
        lessons.iter().filter(|lesson| {
            lesson.signature.kind == kind && lesson.layout.classes().contains(class)
        })
    };
    let Some(shown) = merged(alike(), class).common_edit(Facet::Case) else { return false };
    let context = Context { words, ..Context::default() };
    let has_that_case = |value: &str| {
        let itself = find(Value::new(value, Form::Text), &Haystack::new(value), &context);
        itself.first().is_none_or(|found| found.evidence.conflicts(&shown) == 0)
    };
    let values = rows
        .iter()
        .filter(|row| row.kind == kind)
        .filter_map(|row| row.value(class))
        .take(CASES_ASKED);
    share(values.map(has_that_case)).powi(alike().count() as i32) < CHANCE / 2.0
}

/// Gives each sample the fields that so many samples would hardly all lack.
fn mark_dropped(lessons: &mut [Lesson], rows: &[Row], classes: &[Class]) {
    let printed = |kind: Option<Kind>| {
        let alike =
            lessons.iter().filter(|lesson| kind.is_none_or(|kind| lesson.signature.kind == kind));
        alike.fold(ClassSet::default(), |printed, lesson| printed.union(lesson.layout.classes()))
    };
    let lacking = |kind: Kind, class: ClassId| {
        let samples = lessons
            .iter()
            .filter(|lesson| lesson.is_sample() && lesson.signature.kind == kind)
            .count();
        // One sample may be misread, so it alone proves nothing.
        share(rows.iter().filter(|row| row.kind == kind).map(|row| row.value(class).is_none()))
            .max(MISREAD)
            .powi(samples as i32)
    };
    let dropped = |&kind: &Kind| -> ClassSet {
        let is_dropped = |&class: &ClassId| {
            let everywhere = || Kind::ALL.iter().map(|&kind| lacking(kind, class)).product::<f32>();
            let chance =
                if printed(None).contains(class) { lacking(kind, class) } else { everywhere() };
            !printed(Some(kind)).contains(class) && chance < CHANCE && lacking(kind, class) < 0.8
        };
        ClassId::all().take(classes.len()).filter(is_dropped).collect()
    };
    let dropped: Vec<_> = Kind::ALL.iter().map(dropped).collect();
    for lesson in lessons.iter_mut().filter(|lesson| lesson.is_sample()) {
        lesson.signature.present =
            lesson.signature.present.union(dropped[lesson.signature.kind as usize]);
    }
}

/// The share of `true`, as if there had been one more of them.
fn share(answers: impl Iterator<Item = bool>) -> f32 {
    let (yes, all) =
        answers.fold((1.0, 1.0), |(yes, all), answer| (yes + f32::from(answer), all + 1.0));
    yes / all
}
