//! The ways to read one or two chunks as a name, each with a cost in nats.

use bibreformat_token::Span;

use super::items::{Item, ItemKind, is_particle};
use super::list::Parts;
use crate::{Usage, Vocabulary};

/// A name, and how odd it would be.
pub(super) type Reading = (Parts, f32);

pub(super) struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) words: &'a dyn Vocabulary,
    /// Whether the style writes no given name out, if that is known.
    pub(super) initials_only: Option<bool>,
}

fn span_of(items: &[Item]) -> Span {
    items
        .first()
        .zip(items.last())
        .map_or(Span::default(), |(first, last)| Span::new(first.span.start, last.span.end))
}

fn split_suffix(items: &[Item]) -> (&[Item], Span) {
    match items {
        [rest @ .., last] if last.kind == ItemKind::Suffix && !rest.is_empty() => (rest, last.span),
        _ => (items, Span::default()),
    }
}

fn is_initials(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Initials | ItemKind::Capitals)
}

impl Reader<'_> {
    fn usage(&self, item: &Item) -> Option<Usage> {
        let word = item.span.of(self.text);
        self.words.usage(word.split('-').next().unwrap_or(word))
    }

    fn is_shouted(&self, item: &Item) -> bool {
        let word = item.span.of(self.text);
        item.kind != ItemKind::Initials
            && word.contains(char::is_uppercase)
            && !word.contains(char::is_lowercase)
    }

    /// The particle, the family name and their cost.
    fn family(&self, items: &[Item]) -> Option<(Span, Span, f32)> {
        let (particle, family) =
            items.split_at(items.iter().position(|item| item.kind != ItemKind::Particle)?);
        let mut cost =
            (family.iter().filter(|item| item.kind != ItemKind::Particle).count() - 1) as f32 * 1.5;
        for item in family {
            cost += match item.kind {
                ItemKind::Word | ItemKind::Particle => 0.0,
                ItemKind::Capitals => 1.0,
                ItemKind::Dotted if matches!(item.span.of(self.text), "St." | "Ste.") => 0.0,
                ItemKind::Dotted if item.span.end == self.text.len() => 3.0,
                ItemKind::Dotted | ItemKind::Initials => 8.0,
                ItemKind::Suffix | ItemKind::Foreign => return None,
            };
        }
        (family[family.len() - 1].kind != ItemKind::Particle)
            .then(|| (span_of(particle), span_of(family), cost))
    }

    fn given_cost(&self, items: &[Item]) -> Option<f32> {
        let mut names = 0.0;
        let mut cost = 0.0;
        for item in items {
            match item.kind {
                ItemKind::Initials => {}
                // Initials that are run together end with their dot: "Tiwari DK. E. coli …".
                ItemKind::Capitals
                    if item.span.of(self.text).ends_with('.')
                        && item.span != items[items.len() - 1].span =>
                {
                    cost += 8.0
                }
                ItemKind::Capitals => cost += 0.3,
                ItemKind::Word => names += 1.0,
                ItemKind::Particle => cost += 2.0,
                ItemKind::Dotted if item.span.len() <= 5 && item.span.end < self.text.len() => {
                    cost += 4.0
                }
                ItemKind::Dotted => cost += 8.0,
                ItemKind::Suffix | ItemKind::Foreign => return None,
            }
        }
        let unexpected = if self.initials_only == Some(true) { 2.0 * names } else { 0.0 };
        (!items.is_empty()).then_some(cost + unexpected + f32::max(names - 1.0, 0.0).powi(2) * 0.8)
    }

    fn name(&self, whole: Span, given: &[Item], family: &[Item], suffix: Span) -> Option<Reading> {
        let (particle, family, family_cost) = self.family(family)?;
        Some((
            Parts { whole, given: span_of(given), particle, family, suffix },
            family_cost + self.given_cost(given)?,
        ))
    }

    /// `J. P. van der Molenaar Jr.`
    pub(super) fn natural(&self, chunk: &[Item]) -> Option<Reading> {
        let (items, suffix) = split_suffix(chunk);
        let last = items
            .len()
            .checked_sub(1)
            .filter(|&last| last > 0 && items[last].kind != ItemKind::Initials)?;
        let (given, family) = items.split_at(self.family_start(items, last));
        let (parts, cost) = self.name(span_of(chunk), given, family, suffix)?;
        let may_be_initials = items[last].kind == ItemKind::Capitals && !is_initials(&items[0]);
        Some((parts, cost + if may_be_initials { 1.0 } else { 0.0 }))
    }

    fn family_start(&self, items: &[Item], last: usize) -> usize {
        if last == 1 {
            return 1;
        }
        let opens_family = |index: &usize| {
            let item = &items[*index];
            let word = item.span.of(self.text);
            // "Ben" and "Al" are given names first of all.
            let is_capital_particle = word.len() <= 5
                && !matches!(word, "Ben" | "Al" | "Bin")
                && item.kind == ItemKind::Word;
            item.kind == ItemKind::Particle
                || word == "St."
                || (is_capital_particle && is_particle(&word.to_lowercase()))
                || (item.kind == ItemKind::Word
                    && self.is_shouted(item)
                    && !self.is_shouted(&items[0]))
        };
        let after_initials = items[..last].iter().rposition(is_initials).map(|index| index + 1);
        let marked = (after_initials.unwrap_or(1)..last).find(opens_family);
        let marked = marked.map(|index| {
            index
                - usize::from(
                    index > 1 && matches!(items[index].span.of(self.text), "y" | "i" | "e"),
                )
        });
        match after_initials {
            Some(start) if self.initials_only == Some(true) && is_initials(&items[0]) => start,
            Some(start) if start < last && marked.is_none() => {
                // "J. Bradford DeLong" goes by a middle name; "Jean E. Fox Tree" has two family names.
                let by_middle_name = is_initials(&items[0]);
                let spells_out = by_middle_name && self.initials_only == Some(false);
                let is_listed = |usage: Usage| usage.given || (by_middle_name && !usage.family);
                let is_given =
                    spells_out || self.usage(&items[start]).map_or(by_middle_name, is_listed);
                if is_given { last } else { start }
            }
            _ => marked.unwrap_or(last),
        }
    }

    /// `van der Molenaar JP Jr`, and `MOLENAAR Jan`.
    pub(super) fn trailing(&self, chunk: &[Item]) -> Option<Reading> {
        let (items, suffix) = split_suffix(chunk);
        let last_word = items.iter().rposition(|item| !is_initials(item)).unwrap_or(0);
        let (family, given) = items.split_at(last_word + 1);
        if !given.is_empty() {
            let (family, inner_suffix) = split_suffix(family);
            return self.name(span_of(chunk), given, family, suffix.max(inner_suffix));
        }
        let split = items
            .iter()
            .position(|item| item.kind != ItemKind::Particle && !self.is_shouted(item))?;
        let (parts, cost) = self.name(span_of(chunk), &items[split..], &items[..split], suffix)?;
        Some((parts, cost + if items[0].kind == ItemKind::Capitals { 1.5 } else { -0.5 }))
    }

    /// `Molenaar Jr., J. P. van der`
    pub(super) fn inverted(&self, family: &[Item], given: &[Item]) -> Option<Reading> {
        let whole = Span::new(family[0].span.start, given[given.len() - 1].span.end);
        let ((family, suffix), (given, last_suffix)) = (split_suffix(family), split_suffix(given));
        let (given, particle) =
            given.split_at(given.iter().rposition(|item| item.kind != ItemKind::Particle)? + 1);
        let (mut parts, mut cost) = self.name(whole, given, family, suffix.max(last_suffix))?;
        if !particle.is_empty() {
            parts.family = span_of(family);
            parts.particle = span_of(particle);
        }
        // "Smith, A. Jones" is likelier two names than one.
        if given.len() > 1 && is_initials(&given[0]) && !is_initials(&given[given.len() - 1]) {
            cost += 1.5;
        }
        Some((parts, cost))
    }

    /// The cost of taking `items` for one organisation, or a name that has no parts.
    pub(super) fn literal(&self, items: &[Item]) -> Reading {
        let span = span_of(items);
        let text = span.of(self.text);
        let count = |kind| items.iter().filter(|item| item.kind == kind).count() as f32;
        let (initials, dotted) = (count(ItemKind::Initials), count(ItemKind::Dotted));
        let cost =
            if !text.contains(|c: char| c.is_lowercase() || c.is_uppercase() || c.is_numeric()) {
                0.0
            } else if !text.contains(char::is_uppercase) || initials == items.len() as f32 {
                14.0
            } else if initials > 0.0 {
                5.0 + 3.0 * (initials + dotted)
            } else if items.len() == 1 {
                if self.is_shouted(&items[0]) { 2.0 } else { 4.0 + 3.0 * dotted }
            } else {
                let last = self.usage(&items[items.len() - 1]);
                let ends_like_a_body = last.is_some_and(|usage| usage.common && !usage.family)
                    && self.usage(&items[0]).is_some_and(|usage| !usage.given);
                4.0 * dotted + if ends_like_a_body { 0.5 } else { 4.0 }
            };
        (Parts::literal(span), cost)
    }
}
