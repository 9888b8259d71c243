//! Follows a list of names through an output, and notes how each name and joint is written.

use bibreformat_token::Span;

use super::person::{Placed, Wanted};
use super::write::joint_facet;
use super::{GIVEN, ListLayout, NameList};
use crate::facet::MOST_OPTIONS;
use crate::haystack::letters_of;
use crate::marks::Mark;
use crate::{Context, Facet, Found, Haystack};

/// No joint has more words, nor has what stands for the names left out.
const MOST_WORDS: usize = 3;
/// A list is looked for at so many places at most.
const MOST_STARTS: usize = 4;

struct Finder<'a> {
    text: &'a str,
    list: &'a NameList,
    output: &'a Haystack<'a>,
    context: &'a Context<'a>,
}

pub(crate) fn find_list(
    text: &str,
    list: &NameList,
    output: &Haystack,
    context: &Context,
) -> Vec<Found> {
    let Some(first) = list.names.first() else { return Vec::new() };
    let rule = first.family.of(text);
    if !rule.contains(char::is_alphanumeric) {
        let start = output.text().starts_with(rule).then(|| Placed {
            span: Span::new(0, rule.len()),
            next: 0,
            evidence: Some(Default::default()),
        });
        return start
            .into_iter()
            .flat_map(|start| Finder { text, list, output, context }.follow(start))
            .collect();
    }
    let (finder, wanted) =
        (Finder { text, list, output, context }, Wanted::new(text, first, output));
    let places = |at: &dyn Fn(usize) -> Option<Placed>| {
        (0..output.len()).filter_map(at).take(MOST_STARTS).collect::<Vec<_>>()
    };
    let mut starts = places(&|atom| wanted.at(atom, 0, true, context));
    if starts.is_empty() {
        starts = places(&|atom| wanted.loosely_at(atom));
    }
    starts.into_iter().flat_map(|start| finder.follow(start)).collect()
}

impl Finder<'_> {
    /// The name `index`, if it follows `previous` with only a joint between.
    fn next(&self, index: usize, previous: &Placed, loosely: bool) -> Option<Placed> {
        let wanted = Wanted::new(self.text, self.list.names.get(index)?, self.output);
        let is_wordy = |&atom: &usize| {
            atom == previous.next || !self.output.folded(atom - 1).starts_with(char::is_numeric)
        };
        let mut atoms =
            (previous.next..self.output.len()).take(MOST_WORDS + 1).take_while(is_wordy);
        let exact =
            atoms.clone().find_map(|atom| wanted.at(atom, previous.span.end, false, self.context));
        let placed =
            exact.or_else(|| atoms.find_map(|atom| wanted.loosely_at(atom).filter(|_| loosely)))?;
        (placed.span.start > previous.span.end).then_some(placed)
    }

    /// The ways in which the list can go on from its first name.
    fn follow(&self, first: Placed) -> Vec<Found> {
        let (list, mut placed) = (self.list, vec![first]);
        while let Some(next) = self
            .next(placed.len(), &placed[placed.len() - 1], true)
            .filter(|_| placed.len() < list.leading())
        {
            placed.push(next);
        }
        let (shown, last) = (placed.len(), &placed[placed.len() - 1]);
        let is_whole = shown == list.len() && list.others.is_none();
        let mut found = self.names(&placed, is_whole);
        if is_whole {
            found.evidence.add_options(
                Facet::CutFrom,
                u64::MAX.checked_shl(shown as u32 + 1).unwrap_or(0) | 1,
            );
            return vec![found];
        }
        if shown < list.leading() {
            found
                .evidence
                .add_cut(if list.others.is_some() { MOST_OPTIONS } else { list.len() }, shown);
        }
        if let Some(ending) = self.next(list.len() - 1, last, false).filter(|_| shown < list.len())
        {
            found.evidence.add_literal(
                Facet::Ellipsis,
                &self.output.text()[last.span.end..ending.span.start],
            );
            found.span.end = ending.span.end;
            return vec![found];
        }
        let ended = |last: &Placed, facet: Facet, end: usize| {
            let mut found = Found { span: Span::new(found.span.start, end), ..found.clone() };
            found.evidence.add_literal(facet, &self.output.text()[last.span.end..end]);
            found.evidence.add_literal(Facet::Ellipsis, "");
            found
        };
        let facet = if shown == 1 { Facet::OthersAfterOne } else { Facet::Others };
        let mut ways: Vec<_> =
            self.endings(last).into_iter().map(|end| ended(last, facet, end)).collect();
        for more in self.unlisted(last).into_iter().filter(|_| shown == list.leading()) {
            let span = Span::new(found.span.start, more.span.end);
            let others =
                self.endings(&more).into_iter().map(|end| ended(&more, Facet::Others, end));
            let all = others.chain([Found { span, ..found.clone() }]);
            ways.extend(all.map(|way| Found { has_unlisted: true, flaws: way.flaws + 1, ..way }));
        }
        let unmarked = ended(last, facet, last.span.end).evidence;
        // Names that are missing with nothing to say so may be anywhere.
        found.if_repeated = Some(unmarked);
        found.evidence =
            found.evidence.only(|facet| !matches!(facet, Facet::CutFrom | Facet::CutTo));
        found.flaws += (list.len() - shown).clamp(1, MOST_WORDS);
        ways.push(found);
        ways
    }

    fn names(&self, placed: &[Placed], is_whole: bool) -> Found {
        let output = self.output.text();
        let span = Span::new(placed[0].span.start, placed[placed.len() - 1].span.end);
        let mut found = Found { span, ..Found::default() };
        // The dot after the last initial of all may be the style's own full stop.
        let is_final =
            !output[span.end..].starts_with(|c| matches!(Mark::of(c), Mark::Pause | Mark::Close));
        let may_be_stop = is_whole && span.of(output).ends_with('.') && is_final;
        for (index, (name, parts)) in placed.iter().zip(&self.list.names).enumerate() {
            let Some(evidence) = &name.evidence else {
                found.flaws += 1;
                found.respelled.push((parts.whole(), name.span));
                continue;
            };
            let is_doubtful = may_be_stop
                && index + 1 == placed.len()
                && name.span.of(output).matches('.').count() == 1;
            evidence
                .options
                .iter()
                .for_each(|&(facet, mask)| found.evidence.add_options(facet, mask));
            let literals = evidence.literals().filter(|&(facet, _)| {
                !is_doubtful
                    || !matches!(
                        facet,
                        Facet::Dot | Facet::BetweenInitials | Facet::HyphenatedInitials
                    )
            });
            literals.for_each(|(facet, text)| found.evidence.add_literal(facet, text));
        }
        let initials = placed[placed.len() - 1]
            .span
            .of(output)
            .trim_end_matches('.')
            .rsplit(char::is_lowercase)
            .next()
            .unwrap_or_default();
        let has_bare_initial = !initials.contains('.')
            && initials.matches(char::is_uppercase).count() > 1
            && span.of(output).contains(char::is_lowercase);
        if may_be_stop
            && placed[placed.len() - 1].span.of(output).matches('.').count() == 1
            && found.evidence.literals_of(Facet::Dot).next().map_or(has_bare_initial, str::is_empty)
        {
            found.span.end -= 1;
            // So the initials have no dots, and all that stands between them is theirs.
            let last =
                placed[placed.len() - 1].evidence.iter().flat_map(|evidence| evidence.literals());
            for (facet, text) in last.filter(|(facet, _)| {
                matches!(facet, Facet::BetweenInitials | Facet::HyphenatedInitials)
            }) {
                found
                    .evidence
                    .add_literal(facet, &format!("{GIVEN}{}", text.trim_start_matches(GIVEN)));
                found.evidence.add_literal(Facet::Dot, "");
            }
        }
        if found.flaws == 0 {
            let joints = placed
                .windows(2)
                .map(|pair| output[pair[0].span.end..pair[1].span.start].to_owned());
            let layout =
                ListLayout { length: self.list.len(), is_cut: !is_whole, joints: joints.collect() };
            for (index, joint) in (1..).zip(&layout.joints) {
                found
                    .evidence
                    .add_literal(joint_facet(index, is_whole.then_some(placed.len())), joint);
            }
            found.evidence.lists.extend(self.list.others.is_none().then_some(layout));
        }
        found
    }

    /// The words after `last` that may be the last of more names, where the input has "et al.". The likeliest are
    /// those before some text that can be no name.
    fn unlisted(&self, last: &Placed) -> Vec<Placed> {
        let Some(others) = self.list.others else { return Vec::new() };
        let (output, others) = (self.output, letters_of(others.of(self.text)));
        let is_inverted =
            !last.span.of(output.text()).trim_end_matches('.').ends_with(char::is_lowercase);
        let (mut ends, mut small) = (Vec::new(), 0);
        for atom in
            (last.next..output.len()).take_while(|&atom| output.after(&others, atom).is_none())
        {
            let (mut span, gap) = (output.stretch(atom, atom + 1), output.gap_before(atom));
            let word = span.of(output.text());
            small = if word.starts_with(char::is_uppercase) { 0 } else { small + 1 };
            let opens =
                |c| Mark::of(c) == Mark::Open || Mark::of(c) == Mark::Quote && gap.contains(' ');
            // A dot ends the list, unless it is that of an initial inside a name.
            let is_in_name =
                output.folded(atom - 1).len() == 1 && (word.len() == 1 || !is_inverted);
            let follows_stop = matches!(gap, ". " | ": ") && !is_in_name;
            if follows_stop
                || small > MOST_WORDS
                || word.starts_with(char::is_numeric)
                || gap.contains(opens)
            {
                break;
            }
            let after = output.gap_before(atom + 1);
            if small == 0 && !matches!(after, " " | "-") {
                span.end += usize::from(output.folded(atom).len() == 1 && after.starts_with('.'));
                ends.push(Placed { span, next: atom + 1, evidence: None });
            }
        }
        ends.split_off(ends.len().saturating_sub(2 * MOST_STARTS))
    }

    /// Where the words that stand for the names left out may end: after each of the next few, or its dot.
    fn endings(&self, last: &Placed) -> Vec<usize> {
        let (output, mut ends) = (self.output.text(), Vec::new());
        for atom in (last.next..self.output.len()).take(MOST_WORDS) {
            let (Some(word), gap) = (self.output.span(atom), self.output.gap_before(atom)) else {
                break;
            };
            let runs_on = atom == last.next || gap.chars().all(|c| c == ' ' || c == '.');
            let written = word.of(output);
            let is_small = match self.list.others {
                _ if !written.starts_with(char::is_uppercase) => {
                    !written.starts_with(char::is_numeric)
                }
                // Where the input is cut short itself, a word with a capital may be a name that it lacks.
                Some(own) => {
                    letters_of(own.of(self.text)).contains(self.output.folded(atom))
                        && word.len() > 1
                }
                None => atom == last.next || !written.contains(char::is_lowercase),
            };
            if !runs_on || !is_small || word.start < last.span.end {
                break;
            }
            let end = word.end + usize::from(output[word.end..].starts_with('.'));
            let opener = output
                [last.span.end..self.output.span(last.next).map_or(end, |first| first.start)]
                .chars()
                .next_back();
            let closer = output[end..]
                .chars()
                .next()
                .filter(|&closer| opener.is_some_and(|opener| crate::marks::pairs(opener, closer)));
            ends.extend([end + closer.map_or(0, char::len_utf8), word.end]);
        }
        ends.dedup();
        ends
    }
}
