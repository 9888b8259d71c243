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

    /// The classes before which the examples, and the list, have this very separator after `before`.
    pub(crate) fn seen(&self, model: &Model, before: ClassId) -> Seen {
        let mut seen = Seen::default();
        for (source, counts) in model.layers() {
            let places = self.places(counts, before).into_iter();
            seen.0[source as usize] = places
                .filter(|&(_, count)| source.size(count) > 0)
                .map(|(class, _)| class)
                .collect();
        }
        seen
    }

    /// The classes after which the examples or the list have it.
    pub(crate) fn usual_after(&self, model: &Model) -> ClassSet {
        let is_known = model.layers().any(|(source, counts)| self.anywhere(source, counts) > 0);
        let classes = model.in_use.with(ClassId::EDGE).iter().take_while(|_| is_known);
        classes.filter(|&before| self.seen(model, before) != Seen::default()).collect()
    }

    /// Its features after a field of class `before`, for the class that follows.
    pub(crate) fn features(
        &self,
        model: &Model,
        before: ClassId,
        is_hinted: bool,
        sink: &mut dyn Sink,
    ) {
        let seen = self.seen(model, before);
        self.own_features(model, seen, is_hinted, sink);
        self.features_after(model, before, seen, is_hinted, sink);
    }

    /// Those that do not name the class before it.
    pub(crate) fn own_features(
        &self,
        model: &Model,
        seen: Seen,
        is_hinted: bool,
        sink: &mut dyn Sink,
    ) {
        for (source, counts) in model.layers() {
            let (unseen, whole) = (seen.unseen(source), self.spellings[0].0);
            let closing = counts
                .classes(Gram::Closing, self.closing)
                .filter(|_| self.closing != Symbol::EMPTY);
            let uses = counts.classes.iter().map(|class| (class, counts.uses[class.index()]));
            among(
                name!("shown before"),
                source,
                unseen,
                counts.classes(Gram::Separator, whole),
                sink,
            );
            among(name!("closing shown"), source, unseen, closing, sink);
            among(name!("class shown"), source, unseen, uses, sink);
            for &word in &self.literals {
                let after = counts.classes(Gram::BeforeClass, word);
                among(name!("literal shown before"), source, unseen, after, sink);
            }
            let (size, anywhere) = (source.size(counts.references), self.anywhere(source, counts));
            let numbers = [source as u32, size, anywhere, self.is_blank.into()];
            sink.some(Feature::new(name!("unshown among"), numbers), unseen);
        }
        let ([marks, classes], setting) =
            (self.marks.map(|symbol| symbol.0), setting(model, is_hinted));
        let count = self.literals.len().min(3) as u32;
        let mut add = |feature| sink.some(feature, seen.unseen(Source::Examples));
        add(Feature::new(name!("marks"), [marks, count.min(1)]));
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
        self.literals.iter().for_each(|word| add(Feature::lexical(name!("literal"), [word.0])));
    }

    /// Those that do.
    pub(crate) fn features_after(
        &self,
        model: &Model,
        before: ClassId,
        seen: Seen,
        is_hinted: bool,
        sink: &mut dyn Sink,
    ) {
        for (source, counts) in model.layers() {
            self.counted_after(source, counts, before, seen, sink);
        }
        let (a, [marks, classes]) = (model.lane(before) as u32, self.marks.map(|symbol| symbol.0));
        let has_literal = u32::from(!self.literals.is_empty());
        let mut add = |feature| sink.some(feature, seen.unseen(Source::Examples));
        add(Feature::new(name!("succession"), [a]));
        add(Feature::new(name!("succession in setting"), [a, setting(model, is_hinted)]));
        add(Feature::new(name!("marks after"), [a, marks, has_literal, self.after_stop.into()]));
        add(Feature::new(name!("mark classes after"), [a, classes, has_literal]));
        self.literals
            .iter()
            .for_each(|word| add(Feature::lexical(name!("literal after"), [a, word.0])));
    }

    /// What one source of counts says of it after `before`.
    fn counted_after(
        &self,
        source: Source,
        counts: &Counts,
        before: ClassId,
        seen: Seen,
        sink: &mut dyn Sink,
    ) {
        let (a, layer, unseen) = (Symbol::from(before), source as u32, seen.unseen(source));
        let all = counts.total(Gram::Succession, a);
        if !seen.0[source as usize].is_empty() {
            let marks = [layer, self.is_blank.into(), self.literals.len().min(3) as u32];
            for (class, count) in
                self.places(counts, before).into_iter().filter(|&(_, count)| source.size(count) > 0)
            {
                let numbers = [layer, source.size(count), (3.9 * count / all) as u32];
                sink.one(Feature::new(name!("shown"), numbers), class);
                sink.one(Feature::new(name!("shown marks"), marks), class);
            }
        }
        among(name!("shown otherwise"), source, unseen, counts.classes(Gram::Succession, a), sink);
        let opening =
            self.spellings.iter().map(|&(_, opening)| counts.count(Gram::Opening, a, opening));
        let numbers =
            [layer, source.size(all), most(source, opening), self.anywhere(source, counts)];
        sink.some(Feature::new(name!("unshown"), numbers), unseen);
        for &word in &self.literals {
            let [after, any] =
                [counts.count(Gram::AfterClass, word, a), counts.total(Gram::AfterClass, word)]
                    .map(|count| source.size(count).min(2));
            sink.some(Feature::new(name!("literal shown after"), [layer, after, any]), unseen);
        }
    }

    /// Roughly how often the counts have it between any two classes.
    fn anywhere(&self, source: Source, counts: &Counts) -> u32 {
        most(source, self.spellings.iter().map(|&(whole, _)| counts.total(Gram::Separator, whole)))
    }
}

/// For each source of counts, the classes before which it has some separator.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seen([ClassSet; 2]);

impl Seen {
    /// The classes for which neither `source` nor a weightier one has it. Only there do weaker signs have a say.
    fn unseen(self, source: Source) -> ClassSet {
        ClassSet::ALL.without(self.0[0]).without(self.0[source as usize])
    }
}

/// Whether the reference is an example that is being cut, and whether there are examples.
fn setting(model: &Model, is_hinted: bool) -> u32 {
    u32::from(is_hinted)
        + 2 * u32::from(model.layers().any(|(source, _)| source == Source::Examples))
}

fn most(source: Source, counts: impl Iterator<Item = f32>) -> u32 {
    source.size(counts.fold(0.0, f32::max)).min(2)
}

/// A feature of its count for each class that was `found` and is `unseen`.
fn among(
    name: Symbol,
    source: Source,
    unseen: ClassSet,
    found: impl Iterator<Item = (ClassId, f32)>,
    sink: &mut dyn Sink,
) {
    for (class, size) in found.map(|(class, count)| (class, source.size(count))) {
        if unseen.contains(class) && size > 0 {
            sink.one(Feature::new(name, [source as u32, size.min(4)]), class);
        }
    }
}
