//! Amends a known style where the lessons contradict it, so that a near miss of a famous style
//! keeps its own marks in the kinds of work that no lesson shows.

use bibreformat_record::{ClassId, ClassSet, Form, Kind};
use bibreformat_transform::inflected;

use crate::joint::Joint;
use crate::witness::Witness;

/// A part of a joint that the style writes otherwise than a lesson.
#[derive(PartialEq)]
struct Amendment {
    part: Part,
    /// The classes on the two sides, as far as they matter.
    before: Option<ClassId>,
    after: Option<ClassId>,
    kind: Kind,
    from: String,
    to: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Suffix,
    Delimiter,
    Prefix,
}

impl Part {
    fn of(self, joint: &Joint) -> &str {
        match self {
            Part::Suffix => joint.suffix(),
            Part::Delimiter => joint.delimiter(),
            Part::Prefix => joint.prefix(),
        }
    }
}

/// Rewrites the layouts of one `style` so that they agree with `lessons`.
pub(crate) fn amend(style: &mut [Witness], lessons: &[Witness], forms: &[Form]) {
    let (amendments, disputed) = (amendments(style, lessons), disputed(style, lessons));
    for probe in style {
        let kind = probe.signature.kind;
        probe.disputed = disputed;
        for (before, joint, after) in probe.joints.iter_mut().filter(|_| !amendments.is_empty()) {
            let amended = |part: Part| {
                let applies = |amendment: &&Amendment| {
                    amendment.part == part
                        && amendment.before.is_none_or(|class| class == *before)
                        && amendment.after.is_none_or(|class| class == *after)
                };
                // Amendments for both neighbours come first, and so win.
                amendments
                    .iter()
                    .filter(applies)
                    .find_map(|amendment| amendment.apply(part.of(joint), kind, forms))
            };
            let parts = [Part::Suffix, Part::Delimiter, Part::Prefix].map(amended);
            if parts.iter().any(Option::is_some) {
                let [suffix, delimiter, prefix] = parts.each_ref().map(Option::as_deref);
                *joint = joint.with_parts([suffix, delimiter, prefix]);
            }
        }
    }
}

impl Amendment {
    fn apply(&self, text: &str, kind: Kind, forms: &[Form]) -> Option<String> {
        let owner = if self.part == Part::Suffix { self.before } else { self.after };
        let is_prose =
            owner.and_then(|class| forms.get(class.index())).is_none_or(|form| form.is_prose());
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        // The quotation marks of an article's title are no book's, and a thesis's label is its own.
        let stays_in_kind = self.part != Part::Delimiter
            && is_prose
            && if has_words(&self.to) {
                kind != self.kind
                    && !(kind.is_part() && self.kind.is_part() && has_words(&self.from))
            } else {
                kind.is_part() != self.kind.is_part()
            };
        if stays_in_kind {
            return None;
        }
        if text == self.from {
            return Some(self.to.clone());
        }
        let in_number = |plural| {
            (inflected(&self.from, plural)? == text)
                .then(|| inflected(&self.to, plural).unwrap_or_else(|| self.to.clone()))
        };
        let relabelled = || {
            (!is_prose && self.part == Part::Prefix && has_words(text) && has_words(&self.to))
                .then(|| self.to.clone())
        };
        [true, false].into_iter().find_map(in_number).or_else(relabelled)
    }
}

fn amendments(style: &[Witness], lessons: &[Witness]) -> Vec<Amendment> {
    let mut amendments = Vec::new();
    for lesson in lessons {
        let mut alike: Vec<_> =
            style.iter().filter(|probe| probe.signature.kind == lesson.signature.kind).collect();
        let differing = |probe: &&Witness| {
            4 * probe.signature.present.differing(lesson.signature.present).len()
                + probe.signature.plural.differing(lesson.signature.plural).len()
        };
        alike.sort_by_key(differing);
        for (before, joint, after) in &lesson.joints {
            let (before, after) = (Some(*before), Some(*after));
            for (part, before, after) in [
                (Part::Delimiter, before, after),
                (Part::Suffix, before, None),
                (Part::Prefix, None, after),
            ] {
                let at_that_place = |(left, _, right): &&(ClassId, Joint, ClassId)| {
                    before.is_none_or(|class| class == *left)
                        && after.is_none_or(|class| class == *right)
                };
                let mut theirs = alike
                    .iter()
                    .flat_map(|probe| &probe.joints)
                    .filter(at_that_place)
                    .map(|(_, theirs, _)| part.of(theirs));
                let Some(from) = theirs.next().filter(|&from| {
                    from != part.of(joint) && theirs.all(|other| other != part.of(joint))
                }) else {
                    continue;
                };
                let amendment = Amendment {
                    part,
                    before,
                    after,
                    kind: lesson.signature.kind,
                    from: from.to_owned(),
                    to: part.of(joint).to_owned(),
                };
                if !amendments.contains(&amendment) {
                    amendments.push(amendment);
                }
            }
        }
    }
    amendments
}

/// The classes that `style` always prints where a lesson drops them, or the other way round.
fn disputed(style: &[Witness], lessons: &[Witness]) -> ClassSet {
    let in_lesson = |lesson: &Witness| -> ClassSet {
        let contradicts = |&class: &ClassId| {
            let mut probes = style
                .iter()
                .filter(|probe| {
                    probe.signature.kind == lesson.signature.kind
                        && probe.signature.present.contains(class)
                })
                .peekable();
            probes.peek().is_some()
                && probes
                    .all(|probe| probe.printed.contains(class) != lesson.printed.contains(class))
        };
        lesson.signature.present.iter().filter(contradicts).collect()
    };
    lessons.iter().map(in_lesson).fold(ClassSet::default(), ClassSet::union)
}
