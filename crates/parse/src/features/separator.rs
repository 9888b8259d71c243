//! The outer grammar (§4.2.2.1): which class follows which, and with what between them.

use bibreformat_record::{ClassId, ClassSet};
use bibreformat_token::Span;
use bibreformat_transform::marks::Mark;
use smallvec::SmallVec;

use super::{Feature, Sink};
use crate::Symbol;
use crate::counts::{Counts, Gram};
use crate::model::{Model, Source};
use crate::words::{Word, mark_classes, marks_symbol};

/// What stands between two fields: marks, then any literal words, each with the marks after it.
#[derive(Clone, Debug)]
pub(crate) struct Separator {
    /// The symbols of the whole and of its opening marks: with a full stop that the value before may have
    /// swallowed, and as it stands.
    pub(crate) spellings: SmallVec<[(Symbol, Symbol); 2]>,
    pub(crate) literals: SmallVec<[Symbol; 3]>,
    /// The marks after its last word, or after its first space.
    pub(crate) closing: Symbol,
    pub(crate) is_blank: bool,
    /// The opening marks as the prior knows them: with look-alikes merged, and by their classes.
    marks: [Symbol; 2],
    closing_marks: Symbol,
    /// Each mark that is no space, stop or pause.
    rare: SmallVec<[(Mark, Symbol); 2]>,
    after_stop: bool,
}

impl Separator {
    /// The separator at `span`, whose words are `words`.
    pub(crate) fn new(text: &str, span: Span, words: &[Word], after_stop: bool) -> Self {
        let whole = span.of(text);
        let opening = &text
            [span.start..words.first().map_or(span.end, |word| word.span.start.max(span.start))];
        let closing = words.last().map_or_else(
            || whole.split_once(' ').map_or(whole, |(_, rest)| rest),
            |word| &text[word.span.end..span.end],
        );
        let after_stop =
            after_stop && !whole.starts_with(|c| matches!(Mark::of(c), Mark::Stop | Mark::Pause));
        let stops = &[".", ""][usize::from(!after_stop)..];
        let gaps =
            words.iter().zip(words.iter().skip(1).map(|word| word.span.start).chain([span.end]));
        let marks =
            opening.chars().chain(gaps.flat_map(|(word, end)| text[word.span.end..end].chars()));
        let rare =
            marks.filter(|&c| !matches!(Mark::of(c), Mark::Space | Mark::Stop | Mark::Pause));
        let full = [stops[0], opening].concat();
        Self {
            spellings: stops
                .iter()
                .map(|stop| {
                    (Symbol::of(stop).then_text(whole), Symbol::of(stop).then_text(opening))
                })
                .collect(),
            literals: words.iter().map(|word| word.symbol).collect(),
            closing: Symbol::of(closing),
            is_blank: whole.trim().is_empty(),
            marks: [marks_symbol(&full), mark_classes(&full)],
            closing_marks: marks_symbol(closing),
            rare: rare
                .take(8)
                .map(|c| (Mark::of(c), marks_symbol(c.encode_utf8(&mut [0; 4]))))
                .collect(),
            after_stop,
        }
    }

    /// How often the counts have the separator `text` between two classes, after a swallowed `stop`.
    #[inline]
    pub(crate) fn count(
        stop: &str,
        text: &str,
        counts: &Counts,
        before: ClassId,
        after: ClassId,
    ) -> f32 {
        let place = Symbol::of(stop).then_text(text).then(before.index() as u32);
        counts.count(Gram::Place, place, after.into())
    }

    /// How often the counts have it between a field of class `before` and each class.
    fn places(&self, counts: &Counts, before: ClassId) -> SmallVec<[(ClassId, f32); 4]> {
        let mut places: SmallVec<[(ClassId, f32); 4]> = SmallVec::new();
        for (class, count) in self
            .spellings
            .iter()
            .flat_map(|(whole, _)| counts.classes(Gram::Place, whole.then(before.index() as u32)))
        {
            match places.iter_mut().find(|(known, _)| *known == class) {
                Some((_, most)) => *most = most.max(count),
                None => places.push((class, count)),
            }
        }
        places
    }

    /// Its features after a field of class `before`, for the class that follows.
    pub(crate) fn features(
        &self,
        model: &Model,
        before: ClassId,
        is_hinted: bool,
        sink: &mut dyn Sink,
    ) {
        // Where an example has this very separator, the prior has no say.
        let (mut unshown, mut setting) = (ClassSet::ALL, u32::from(is_hinted));
        for (source, counts) in model.layers() {
            let seen = self.counted(source, counts, before, unshown, sink);
            if source == Source::Examples {
                (unshown, setting) = (unshown.without(seen), setting + 2);
            }
        }
        let (a, [marks, classes]) = (model.lane(before) as u32, self.marks.map(|symbol| symbol.0));
        let count = self.literals.len().min(3) as u32;
        let mut add = |feature| sink.some(feature, unshown);
        add(Feature::new(name!("succession"), [a]));
        add(Feature::new(name!("succession in setting"), [a, setting]));
        add(Feature::new(name!("marks"), [marks, count.min(1)]));
        add(Feature::new(name!("marks after"), [a, marks, count.min(1), self.after_stop.into()]));
        add(Feature::new(name!("mark classes after"), [a, classes, count.min(1)]));
        add(Feature::new(name!("mark classes in setting"), [classes, count, setting]));
        add(Feature::new(name!("closing"), [self.closing_marks.0, count.min(1)]));
        for &(class, mark) in &self.rare {
            add(Feature::new(name!("rare class"), [class as u32, setting]));
            add(Feature::new(name!("rare mark"), [mark.0, setting]));
        }
        if let Some(phrase) =
            self.literals.iter().copied().reduce(|phrase, word| phrase.then(word.0))
        {
            add(Feature::lexical(name!("phrase"), [phrase.0, self.closing_marks.0]));
            add(Feature::lexical(name!("phrase after"), [phrase.0, marks]));
        }
        for word in &self.literals {
            add(Feature::lexical(name!("literal"), [word.0]));
            add(Feature::lexical(name!("literal after"), [a, word.0]));
        }
    }

    /// The features of one source of counts. Returns the classes before which it has this very separator.
    fn counted(
        &self,
        source: Source,
        counts: &Counts,
        before: ClassId,
        classes: ClassSet,
        sink: &mut dyn Sink,
    ) -> ClassSet {
        let (a, layer) = (Symbol::from(before), source as u32);
        let (all, mut seen) = (counts.total(Gram::Succession, a), ClassSet::default());
        for (class, count) in
            self.places(counts, before).into_iter().filter(|&(_, count)| source.size(count) > 0)
        {
            sink.one(
                Feature::new(
                    name!("shown"),
                    [layer, source.size(count), (3.9 * count / all) as u32],
                ),
                class,
            );
            sink.one(
                Feature::new(
                    name!("shown marks"),
                    [layer, self.is_blank.into(), self.literals.len().min(3) as u32],
                ),
                class,
            );
            seen = seen.with(class);
        }
        let unseen = classes.without(seen);
        let mut among = |name, found: &mut dyn Iterator<Item = (ClassId, f32)>| {
            let found =
                found.filter(|&(class, count)| unseen.contains(class) && source.size(count) > 0);
            found.for_each(|(class, count)| {
                sink.one(Feature::new(name, [layer, source.size(count).min(4)]), class)
            });
        };
        among(name!("shown otherwise"), &mut counts.classes(Gram::Succession, a));
        among(name!("shown before"), &mut counts.classes(Gram::Separator, self.spellings[0].0));
        among(
            name!("closing shown"),
            &mut counts
                .classes(Gram::Closing, self.closing)
                .filter(|_| self.closing != Symbol::EMPTY),
        );
        among(
            name!("class shown"),
            &mut counts.classes.iter().map(|class| (class, counts.uses[class.index()])),
        );
        self.literals.iter().for_each(|&word| {
            among(name!("literal shown before"), &mut counts.classes(Gram::BeforeClass, word))
        });

        let most = |count: &dyn Fn(&(Symbol, Symbol)) -> f32| {
            source.size(self.spellings.iter().map(count).fold(0.0, f32::max)).min(2)
        };
        let opening = most(&|&(_, opening)| counts.count(Gram::Opening, a, opening));
        let anywhere = most(&|&(whole, _)| counts.total(Gram::Separator, whole));
        sink.some(
            Feature::new(name!("unshown"), [layer, source.size(all), opening, anywhere]),
            unseen,
        );
        sink.some(
            Feature::new(
                name!("unshown among"),
                [layer, source.size(counts.references), anywhere, self.is_blank.into()],
            ),
            unseen,
        );
        for &word in &self.literals {
            let [after, any] =
                [counts.count(Gram::AfterClass, word, a), counts.total(Gram::AfterClass, word)]
                    .map(|count| source.size(count).min(2));
            sink.some(Feature::new(name!("literal shown after"), [layer, after, any]), unseen);
        }
        seen
    }
}
