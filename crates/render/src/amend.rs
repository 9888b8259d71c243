//! Amends a known style where the lessons contradict it, so that a near miss of a famous style
//! keeps its own marks in the kinds of work that no lesson shows.

use bibreformat_record::{ClassId, ClassSet, Form, Kind};
use bibreformat_transform::{Votes, inflected};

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
    /// Whether the joint had a label, which a delimiter goes with.
    is_labelled: bool,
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
///
/// If the style `is_close` to them, one lesson that differs is likelier misread, and speaks only for its own kind.
pub(crate) fn amend(style: &mut [Witness], lessons: &[Witness], forms: &[Form], is_close: bool) {
    let (amendments, disputed) = (amendments(style, lessons, is_close), disputed(style, lessons));
    let reordered = reordered(style, lessons);
    let (habits, ending) = if is_close {
        (Vec::new(), None)
    } else {
        (habits(lessons, forms), ending(lessons, forms))
    };
    for probe in style {
        let kind = probe.signature.kind;
        (probe.disputed, probe.reordered) = (disputed, reordered);
        for (before, joint, after) in probe.joints.iter_mut() {
            let amended = |part: Part| {
                let applies = |amendment: &&Amendment| {
                    amendment.part == part
                        && (part != Part::Delimiter
                            || amendment.before.is_some()
                            || amendment.is_labelled == has_words(joint.prefix()))
                        && amendment.before.is_none_or(|class| class == *before)
                        && amendment.after.is_none_or(|class| class == *after)
                };

                amendments
                    .iter()
                    .filter(applies)
                    .find_map(|amendment| amendment.apply(part.of(joint), kind, forms))
            };
            let mut parts = [Part::Suffix, Part::Delimiter, Part::Prefix].map(amended);
            let leads_on = forms.get(after.index()).is_some_and(|form| form.is_prose())
                && joint.delimiter().len() > 1;
            let habit = habits.iter().find(|(class, _)| class == before && leads_on);
            parts[1] = habit.map(|(_, delimiter)| delimiter.to_string()).or(parts[1].take());
            if *after == ClassId::EDGE && forms.get(before.index()) != Some(&Form::Link) {
                parts[1] = ending.map(str::to_owned).or(parts[1].take());
            }
            if parts.iter().any(Option::is_some) {
                let [suffix, delimiter, prefix] = parts.each_ref().map(Option::as_deref);
                *joint = joint.with_parts([suffix, delimiter, prefix]);
            }
        }
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

impl Amendment {
    fn apply(&self, text: &str, kind: Kind, forms: &[Form]) -> Option<String> {
        let owner = if self.part == Part::Suffix { self.before } else { self.after };
        let is_prose =
            owner.and_then(|class| forms.get(class.index())).is_none_or(|form| form.is_prose());

        // The quotation marks of an article's title are no book's, and a thesis's label is its own.
        let stays_in_kind = self.part != Part::Delimiter
            && is_prose
            && if has_words(&self.to) {
                kind != self.kind
                    && !(kind.is_part() && self.kind.is_part() && has_words(&self.from))
            } else {
                kind.is_part() != self.kind.is_part()
            };
        let owns_delimiter = |class: Option<ClassId>| {
            class
                .and_then(|class| forms.get(class.index()))
                .is_some_and(|form| !matches!(form, Form::Count | Form::Month | Form::Ordinal))
        };
        let is_one_sided = self.part == Part::Delimiter && self.before.zip(self.after).is_none();
        let stays_in_pair = is_one_sided
            && (!owns_delimiter(self.before.or(self.after))
                || !self.from.ends_with(' ')
                || !self.to.ends_with(' ')
                || self.to == " ");
        if stays_in_kind || stays_in_pair {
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

fn amendments(style: &[Witness], lessons: &[Witness], is_close: bool) -> Vec<Amendment> {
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
            let has_pair = alike
                .iter()
                .flat_map(|probe| &probe.joints)
                .any(|(a, _, b)| (a, b) == (before, after));
            let pair @ (before, after) = (Some(*before), Some(*after));
            for (part, before, after) in [
                (Part::Delimiter, before, after),
                (Part::Delimiter, before, None),
                (Part::Delimiter, None, after),
                (Part::Suffix, before, None),
                (Part::Prefix, None, after),
            ] {
                // Parts are compared where both neighbours are the same, if the style has such a place.
                let (left, right) =
                    if part == Part::Delimiter || has_pair { pair } else { (before, after) };
                let at_that_place = |(a, _, b): &&(ClassId, Joint, ClassId)| {
                    left.is_none_or(|class| class == *a) && right.is_none_or(|class| class == *b)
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
                    is_labelled: has_words(joint.prefix()),
                    from: from.to_owned(),
                    to: part.of(joint).to_owned(),
                };
                let peers = lessons
                    .iter()
                    .filter(|peer| peer.signature.kind.is_part() == amendment.kind.is_part())
                    .flat_map(|peer| &peer.joints);
                let mut there = peers.filter(|(a, _, b)| {
                    before.is_none_or(|class| class == *a) && after.is_none_or(|class| class == *b)
                });
                let is_respelled = has_words(from)
                    && from
                        .chars()
                        .filter(|c| c.is_alphabetic())
                        .eq(amendment.to.chars().filter(|c| c.is_alphabetic()));
                let is_seconded = !is_close
                    || is_respelled
                    || lesson.weight > 1.0
                    || there
                        .clone()
                        .filter(|(_, shown, _)| part.of(shown) == amendment.to)
                        .nth(1)
                        .is_some();
                if is_seconded
                    && !amendments.contains(&amendment)
                    && there.all(|(_, shown, _)| part.of(shown) != from)
                {
                    amendments.push(amendment);
                }
            }
        }
    }
    // Amendments for both neighbours come first, and so win; then those for the field before.
    amendments.sort_by_key(|amendment| (amendment.before.is_none(), amendment.after.is_none()));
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

/// The classes that `style` puts in another order than a lesson of the same kind does.
fn reordered(style: &[Witness], lessons: &[Witness]) -> ClassSet {
    let mut reordered = ClassSet::default();
    for lesson in lessons {
        let nearness =
            |probe: &&Witness| probe.signature.present.differing(lesson.signature.present).len();
        let Some(probe) = style
            .iter()
            .filter(|probe| probe.signature.kind == lesson.signature.kind)
            .min_by_key(nearness)
        else {
            continue;
        };
        let before = |witness: &Witness, class| {
            witness.order().take_while(|&other| other != class).collect::<ClassSet>()
        };
        let shared = lesson.printed.shared(probe.printed);
        let moved = shared.iter().filter(|&class| {
            !before(lesson, class).differing(before(probe, class)).shared(shared).is_empty()
        });
        reordered = reordered.union(moved.collect());
    }
    reordered
}

/// The delimiters that several lessons, and all of them, put between some class and the words after it.
fn habits<'l>(lessons: &'l [Witness], forms: &[Form]) -> Vec<(ClassId, &'l str)> {
    const SEVERAL: f32 = 2.0;
    let habit = |class: ClassId| {
        let leads_on = |(before, _, after): &&(ClassId, Joint, ClassId)| {
            *before == class && forms.get(after.index()).is_some_and(|form| form.is_prose())
        };
        let seen = lessons.iter().flat_map(|lesson| {
            lesson
                .joints
                .iter()
                .filter(leads_on)
                .map(|(_, joint, _)| (joint.delimiter(), lesson.weight))
        });
        let votes = Votes::from_iter(seen);
        (votes.total() >= SEVERAL)
            .then(|| votes.winner())?
            .filter(|&(delimiter, share)| share == 1.0 && delimiter.len() > 1)
            .map(|(delimiter, _)| (class, delimiter))
    };
    ClassId::all().take(forms.len()).filter_map(habit).collect()
}

/// The mark with which all the lessons end, but for those that end with an address.
fn ending<'l>(lessons: &'l [Witness], forms: &[Form]) -> Option<&'l str> {
    let last = lessons.iter().filter_map(|lesson| lesson.joints.last());
    let mut marks = last
        .filter(|(class, ..)| forms.get(class.index()) != Some(&Form::Link))
        .map(|(_, joint, _)| joint.delimiter());
    marks.next().filter(|first| marks.all(|other| other == *first))
}
