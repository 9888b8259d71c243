//! Follows a list of names through an output, and notes how each name and joint is written.

use bibreformat_token::{Span, fold, is_word_char, words};

use super::items::others_phrase;
use super::list::{NameList, Parts};
use super::write::write_name;
use crate::evidence::Joint;
use crate::facet::{Ellipsis, FirstOrder, MOST_OPTIONS, Order};
use crate::settings::{Matching, Settings, each_variant};
use crate::{Context, Evidence, Facet, Found, Haystack};

/// How far the next family name may lie past the end of a name.
const REACH: usize = 64;
/// A list is looked for at so many places at most.
const MOST_STARTS: usize = 6;

struct Finder<'a> {
    text: &'a str,
    list: &'a NameList,
    output: &'a Haystack<'a>,
    context: &'a Context<'a>,
}

/// One name in the output; `matching` is empty if no edit explains it.
struct Placed {
    span: Span,
    matching: Matching,
}

pub(crate) fn find_list(
    text: &str,
    list: &NameList,
    output: &Haystack,
    context: &Context,
) -> Vec<Found> {
    let finder = Finder { text, list, output, context };
    let Some(first) = list.names.first() else { return Vec::new() };
    let starts = finder.families(first, Span::new(0, output.text().len()));
    starts.into_iter().take(MOST_STARTS).map(|family| finder.follow(family)).collect()
}

impl Finder<'_> {
    fn families(&self, name: &Parts, within: Span) -> Vec<Span> {
        let family = name.family.of(self.text);
        if family.contains(is_word_char) {
            return self.output.occurrences(family, within);
        }
        let dash = self.output.text().starts_with(family) && within.start == 0;
        Vec::from_iter(dash.then(|| Span::new(0, family.len())))
    }

    fn follow(&self, first_family: Span) -> Found {
        let output = self.output.text();
        let mut placed = vec![self.place(0, first_family, 0)];
        while let Some(next) = self.next(placed.len(), placed[placed.len() - 1].span.end) {
            placed.push(next);
        }
        let mut span = Span::new(placed[0].span.start, placed[placed.len() - 1].span.end);
        let is_whole = placed.len() == self.list.len() && !self.list.others;
        let mut found =
            Found { span, evidence: Evidence::default(), flaws: 0, respelled: Vec::new() };
        self.note_names(&placed, &mut found);
        for (index, pair) in placed.windows(2).enumerate() {
            let is_last = index + 2 == placed.len();
            let text = &output[pair[0].span.end..pair[1].span.start];
            let joint = match (is_whole && is_last, index) {
                _ if is_ellipsis(text) => Joint::Others,
                (true, 0) => Joint::Pair,
                (true, _) => Joint::Last,
                (false, _) => Joint::Middle,
            };
            if !pair[0].matching.is_empty() && !pair[1].matching.is_empty() {
                found.evidence.joints.push((joint, text.to_owned()));
            }
        }
        if is_whole {
            let longer = u64::MAX.checked_shl(placed.len() as u32 + 1).unwrap_or(0);
            found.evidence.options.push((Facet::CutFrom, longer | 1));
        } else if placed.len() < self.list.len() || !self.list.last_after_gap {
            match self.ending(span.end, placed.len(), &mut found.evidence) {
                Some(end) => span.end = end,
                None => found.flaws += (self.list.len() - placed.len()).clamp(1, 4),
            }
        }
        Found { span, ..found }
    }

    fn note_names(&self, placed: &[Placed], found: &mut Found) {
        let first = placed[0].matching.telling().find(|(facet, _)| *facet == Facet::FirstOrder);
        for (name, parts) in placed.iter().zip(&self.list.names) {
            if name.matching.is_empty() {
                found.flaws += 1;
                found.respelled.push((parts.whole, name.span));
            }
            for (facet, mut mask) in name.matching.telling() {
                // "As the first" only explains a name that is ordered as the first one is.
                if facet == Facet::Order && first.is_some_and(|(_, first)| first << 1 & mask == 0) {
                    mask &= !(1 << Order::AsFirst as u8);
                }
                if !found.evidence.options.contains(&(facet, mask)) {
                    found.evidence.options.push((facet, mask));
                }
            }
        }
        const _: () = assert!(Order::Natural as u8 == FirstOrder::Natural as u8 + 1);
    }

    /// The name at `index`, if it follows `end` with only a joint between.
    fn next(&self, index: usize, end: usize) -> Option<Placed> {
        let families = self.families(self.list.names.get(index)?, Span::new(end, end + REACH));
        let placed = self.place(index, *families.first()?, end);
        let joint = &self.output.text()[end..placed.span.start];
        let is_joint = joint.len() <= 12
            && words(joint).count() <= 1
            && !joint.is_empty()
            && !joint.contains(char::is_numeric);
        is_joint.then_some(placed)
    }

    /// Reads what stands for the names left out, and returns its end.
    fn ending(&self, end: usize, shown: usize, evidence: &mut Evidence) -> Option<usize> {
        let output = self.output.text();
        let last = self
            .next(self.list.len() - 1, end)
            .filter(|last| is_ellipsis(&output[end..last.span.start]));
        let (joint_end, new_end) = match &last {
            Some(last) => (last.span.start, last.span.end),
            None => {
                let start = output.len()
                    - output[end..].trim_start_matches([' ', ',', ';', '/', '[', '*']).len();
                let phrase_end = start + others_phrase(&output[start..])?;
                let closed = phrase_end
                    + usize::from(
                        output[end..start].ends_with(['[', '*'])
                            && output[phrase_end..].starts_with([']', '*']),
                    );
                (closed, closed)
            }
        };
        let joint =
            if shown == 1 && last.is_none() { Joint::OthersAfterOne } else { Joint::Others };
        evidence.joints.push((joint, output[end..joint_end].to_owned()));
        evidence.options.push((
            Facet::Ellipsis,
            1 << if last.is_some() { Ellipsis::Last } else { Ellipsis::No } as u8,
        ));
        if shown < self.list.len() {
            evidence
                .add_cut_of(if self.list.others { MOST_OPTIONS } else { self.list.len() }, shown);
        }
        Some(new_end)
    }

    /// The spelling of a name that covers `family` and starts first, then reaches furthest.
    fn place(&self, index: usize, family: Span, floor: usize) -> Placed {
        let (name, output) = (&self.list.names[index], self.output.text());
        let mut matches: Vec<(Span, Settings)> = Vec::new();
        let write = |settings: &mut Settings, out: &mut String| {
            write_name(self.text, name, index == 0, self.context, settings, out)
        };
        each_variant(write, |variant, settings| {
            let offsets =
                variant.rfind(family.of(output)).into_iter().chain(variant.find(family.of(output)));
            let mut starts = offsets.filter_map(|offset| family.start.checked_sub(offset));
            if let Some(start) =
                starts.find(|&start| start >= floor && self.output.has_at(variant, start))
            {
                matches.push((Span::new(start, start + variant.len()), settings.clone()));
            }
        });
        let best = matches
            .iter()
            .map(|(span, _)| *span)
            .min_by_key(|span| (span.start, usize::MAX - span.end));
        let loose = self.stretch(name, family, floor);
        // An edit that leaves a part of the name standing beside it does not explain it.
        let is_complete =
            |span: &Span| words(span.of(output)).count() >= words(loose.of(output)).count();
        let Some(span) = best.filter(is_complete) else {
            return Placed { span: loose, matching: Matching::NONE };
        };
        // The dot after the last name may be an initial's or the style's.
        let spare = usize::from(
            index + 1 == self.list.len()
                && span.of(output).ends_with('.')
                && !output[span.end..].starts_with([',', ':', ';']),
        );
        let mut matching = Matching::NONE;
        let fitting = matches
            .iter()
            .filter(|(other, _)| other.start == span.start && other.end + spare >= span.end);
        fitting.for_each(|(_, settings)| matching.add(settings));
        Placed { span, matching }
    }

    /// `family` with the words before it, or else after it, that open as the name's other words do.
    fn stretch(&self, name: &Parts, family: Span, floor: usize) -> Span {
        let output = self.output.text();
        let initial = |word: &str| fold(word).chars().next();
        let parts = [name.given, name.particle].map(|part| part.of(self.text));
        let mut unused: Vec<_> = parts
            .iter()
            .flat_map(|part| words(part).map(|word| initial(word.span.of(part))))
            .collect();
        let mut takes = |word: Span| {
            let position = unused.iter().position(|&letter| letter == initial(word.of(output)));
            let is_name =
                !matches!(word.of(output), "and" | "et" | "und" | "in" | "In" | "by" | "y" | "e");
            position.filter(|_| is_name).map(|position| unused.remove(position)).is_some()
        };
        let is_tight = |gap: &str, after: Span| {
            matches!(gap, " " | "-")
                || (matches!(gap, "." | ". " | ".-") && after.of(output).chars().count() == 1)
        };
        let from = output.ceil_char_boundary(floor.max(family.start.saturating_sub(REACH)));
        let before: Vec<_> =
            words(&output[from..family.start]).map(|word| word.span.shifted(from)).collect();
        let mut span = family;
        for &word in before.iter().rev() {
            if !(is_tight(&output[word.end..span.start], word) && takes(word)) {
                break;
            }
            span.start = word.start;
        }
        let has_given = span.of(output).starts_with(char::is_uppercase) && span != family;
        let mut previous = family;
        for word in words(&output[family.end..])
            .map(|word| word.span.shifted(family.end))
            .take_while(|_| !has_given)
        {
            let gap = &output[previous.end..word.start];
            let follows_initial = gap == ". " && word.of(output).chars().count() > 1;
            if follows_initial
                || !((is_tight(gap, previous) || (previous == family && gap == ", "))
                    && takes(word))
            {
                break;
            }
            let is_dotted =
                word.of(output).chars().count() == 1 && output[word.end..].starts_with('.');
            (span.end, previous) = (word.end + usize::from(is_dotted), word);
        }
        span
    }
}

fn is_ellipsis(joint: &str) -> bool {
    joint.contains('…') || joint.matches('.').count() >= 3
}
