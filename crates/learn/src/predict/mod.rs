//! Rewrites one reference: parse it, write each likely parse, audit the best, and say how sure it is.

mod audit;
mod prediction;
mod priority;
mod values;
mod verdict;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use bibreformat_parse::{Hints, Parse};
use bibreformat_record::{ClassSet, Field, Kind, Origin, Piece, Record};
use bibreformat_render::{Reference, Rendered, Renderer, Settings, Spread};
use bibreformat_token::Text;
use bibreformat_transform::Cleaned;
pub use prediction::{LeftOut, Prediction, RunnerUp};
pub use priority::Priorities;
use smallvec::SmallVec;
use values::Respelled;

use crate::examples::{Items, coarse, items};
use crate::reason::Reason;
use crate::scratch::Scratch;
use crate::source::audit::Between;
use crate::source::confidence::Signs;
use crate::source::kinds::laid_out_as;
use crate::source::{BREADTH, Reader, shares};
use crate::target::Target;

/// A parse and kind with a smaller share are not written out.
const LEAST_SHARE: f32 = 0.04;

/// The model for references: a parser and a renderer, fitted to the same examples.
#[derive(Debug)]
pub(crate) struct Rewriter {
    pub(crate) reader: Reader,
    pub(crate) renderer: Renderer,
    pub(crate) target: Target,
    /// For each kind of work, the classes that every lesson of it prints; `None` if there is no such lesson.
    always_printed: Vec<Option<ClassSet>>,
    printed_by_all: ClassSet,
    /// For each kind of work, the classes that its lessons plainly leave out.
    dropped: Vec<ClassSet>,
    /// The classes that some lesson prints twice.
    repeated: ClassSet,
    /// For a kind of work with some fields, the share of the examples that the model fails to reproduce.
    pub(crate) unexplained: BTreeMap<(Kind, ClassSet), f32>,
}

/// What is to be written of one parse or record.
struct Values<'t> {
    fields: SmallVec<[Field; 10]>,
    items: Items<'t>,
    /// The text that look-ups have added to them.
    added: &'t [String],
}

/// One parse, written out as one kind of work.
struct Draft<'p, 't> {
    /// None for a record.
    parse: Option<&'p Parse>,
    /// The values that it holds.
    values: &'p Values<'t>,
    /// The probability of all the parses and kinds that give this text.
    share: f32,
    rendered: Rendered,
}

impl Rewriter {
    pub(crate) fn new(reader: Reader, target: Target, settings: Settings) -> Self {
        let catalog = reader.knowledge.as_ref().map(|knowledge| knowledge.catalog().clone());
        let union = |kind: Option<Kind>, of: &dyn Fn(&bibreformat_render::Lesson) -> ClassSet| {
            let alike = target
                .lessons
                .iter()
                .filter(|lesson| kind.is_none_or(|kind| lesson.signature.kind == kind));
            alike.map(of).fold(ClassSet::default(), ClassSet::union)
        };
        let never = |kind| {
            union(kind, &|lesson| lesson.signature.present)
                .without(union(kind, &|lesson| lesson.layout.classes()))
        };
        let twice = |lesson: &bibreformat_render::Lesson| {
            let slots = &lesson.layout.slots;
            (1..slots.len())
                .filter(|&index| slots[..index].iter().any(|slot| slot.class == slots[index].class))
                .map(|index| slots[index].class)
                .collect()
        };
        Self {
            renderer: Renderer::with_settings(&reader.classes, catalog, &target.lessons, settings),
            always_printed: Kind::ALL
                .iter()
                .map(|&kind| target.always_printed(Some(kind)))
                .collect(),
            printed_by_all: target.always_printed(None).unwrap_or_default(),
            dropped: Kind::ALL.iter().map(|&kind| never(Some(kind)).union(never(None))).collect(),
            repeated: union(None, &twice),
            unexplained: BTreeMap::new(),
            reader,
            target,
        }
    }

    pub(crate) fn predict(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        let cleaned = self.reader.preparation.apply(input);
        let (text, string) = (cleaned.text(), cleaned.text().as_str());
        let parses = self.reader.parser.parse(text, &Hints::default(), BREADTH, &mut scratch.parse);
        if !parses.all().first().is_some_and(|best| self.reader.is_reference(string, best)) {
            return Prediction::unchanged(input, Reason::Unreadable);
        }
        let shares = shares(parses.all());
        let likely =
            &parses.all()[..shares.iter().take_while(|&&share| share >= LEAST_SHARE).count()];
        let respelled = [const { OnceCell::new() }; BREADTH.parses];
        let mut values = Vec::with_capacity(likely.len());
        for (parse, respelled) in likely.iter().zip(&respelled) {
            let fields = coarse(string, &parse.fields, self.target.grain, &self.reader.classes);
            let named = fields.iter().map(|&field| (field, parses.names(field)));
            let items = items(string, named, &self.reader.classes);
            self.look_up(values.push_mut(Values { fields, items, added: &[] }), respelled);
        }
        let mut drafts: SmallVec<[Draft; 2]> = SmallVec::new();
        for ((parse, values), share) in likely.iter().zip(&values).zip(shares) {
            let fields = &values.fields;
            let kinds = self
                .reader
                .kinds(|| self.target.kind_cues.added(parses.kinds(string, fields), string, fields))
                .map(|(kind, share)| (laid_out_as(kind, fields), share));
            for (rank, (kind, of_kind)) in kinds
                .into_iter()
                .enumerate()
                .filter(|&(rank, (_, own))| rank == 0 || share * own >= LEAST_SHARE)
            {
                let share = share
                    * if rank == 0 && share * kinds[1].1 < LEAST_SHARE { 1.0 } else { of_kind };
                let draft = self.draft(text, values, kind, &mut scratch.render);
                match drafts.iter_mut().find(|known| known.rendered.text == draft.rendered.text) {
                    Some(known) => known.share += share,
                    None => drafts.push(Draft { parse: Some(parse), share, ..draft }),
                }
            }
        }
        drafts.sort_by(|a, b| b.share.total_cmp(&a.share));
        let Some(parse) = drafts
            .first()
            .filter(|best| !best.rendered.printed.is_empty())
            .and_then(|best| best.parse)
        else {
            return Prediction::unchanged(input, Reason::Unreadable);
        };
        let between = self.reader.between(string, &parse.fields, parses);
        let signs = Signs::of(&self.reader, string, (parse, drafts[0].share), parses, &between);
        let fields = &drafts[0].values.fields;
        let mut prediction = self.verdict(string, &mut drafts, &between, signs);
        prediction
            .pieces
            .iter_mut()
            .for_each(|piece| piece.origin = in_original(piece, &cleaned, input));
        prediction.left_out.iter_mut().for_each(|field| field.span = cleaned.origin(field.span));
        let family = |&field: &Field| {
            Some(parses.names(field)?.list.names.first()?.family.shifted(field.span.start))
        };
        prediction.first_author =
            fields.iter().take(2).find_map(family).map(|span| cleaned.origin(span));
        prediction
    }

    /// Writes a record. The classes must be roles.
    pub(crate) fn predict_record(&self, record: &Record, scratch: &mut Scratch) -> Prediction {
        let spread = Spread::new(record);
        let respelled = OnceCell::new();
        let mut values = Values { fields: SmallVec::new(), items: spread.items(), added: &[] };
        self.look_up(&mut values, &respelled);
        let draft = self.draft(spread.text(), &values, record.kind, &mut scratch.render);
        let (text, signs) = (spread.text().as_str(), Signs { base: 1.0, ..Signs::default() });
        let mut prediction = self.verdict(text, &mut [draft], &Between::default(), signs);
        prediction.pieces.clear();
        prediction.left_out.iter_mut().for_each(|field| field.span = Default::default());
        prediction
    }

    /// Replaces the values that an example wrote otherwise. The new ones are kept in `respelled`.
    fn look_up<'t>(&'t self, values: &mut Values<'t>, respelled: &'t OnceCell<Respelled>) {
        let lookups = &self.target.lookups;
        if !lookups.is_empty() {
            let respelled = respelled.get_or_init(|| Respelled::new(&values.items, lookups));
            respelled.apply(&mut values.items, lookups, &self.reader.classes);
            values.added = &respelled.added;
        }
    }

    fn draft<'p, 't>(
        &self,
        text: &Text,
        values: &'p Values<'t>,
        kind: Kind,
        scratch: &mut bibreformat_render::Scratch,
    ) -> Draft<'p, 't> {
        let Values { fields, items, .. } = values;
        let reference = Reference { text, fields, kind, items, words: self.reader.words() };
        let rendered = self.renderer.render(&reference, scratch);
        Draft { parse: None, values, share: 1.0, rendered }
    }
}

/// The origin of a piece in the input as it was given; what cleaning changed is an edit.
fn in_original(piece: &Piece, cleaned: &Cleaned, input: &Text) -> Origin {
    match piece.origin {
        Origin::Copied(span)
            if cleaned.origin(span).of(input.as_str()) != span.of(cleaned.text().as_str()) =>
        {
            Origin::Edited(cleaned.origin(span))
        }
        origin => origin.map_source(|span| cleaned.origin(span)),
    }
}
