//! The model for references: a parser and a renderer, fitted to the same examples.

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Hints, Parse, Parses};
use bibreformat_record::{Ablation, Class, ClassId, ClassSet, Field, Kind, Origin, Piece};
use bibreformat_render::{Reference, Rendered, Renderer};
use bibreformat_token::{Emphasis, Span, Text};
use smallvec::SmallVec;

use crate::account::Account;
use crate::pair::Pair;
use crate::reader::{BREADTH, Reader, shares};
use crate::teach::{Teaching, teach};
use crate::values::{Respelled, Values};
use crate::{Prediction, Reason, Scratch, induce, label, samples, twins};

/// A parse with a smaller share is not written out.
const LEAST_SHARE: f32 = 0.02;

#[derive(Debug)]
pub(crate) struct Rewriter {
    pub(crate) reader: Reader,
    pub(crate) renderer: Renderer,
    pub(crate) teaching: Teaching,
    /// For each kind of work, the classes that every lesson of it prints; `None` if there is no such lesson.
    pub(crate) always_printed: [Option<ClassSet>; Kind::ALL.len()],
}

/// One parse, written out.
pub(crate) struct Draft<'p> {
    pub(crate) parse: &'p Parse,
    /// The probability of all the parses that give this text.
    pub(crate) share: f32,
    pub(crate) kind: Kind,
    pub(crate) rendered: Rendered,
    /// The fields that were carried to the end of the output, as they have no place in it.
    pub(crate) carried: SmallVec<[Field; 1]>,
    pub(crate) added: Vec<String>,
}

impl Rewriter {
    /// Fits all parts, and returns the account of each pair.
    pub(crate) fn fit(
        pairs: &[Pair],
        list: &[Text],
        knowledge: Option<Arc<Knowledge>>,
        ablation: Ablation,
    ) -> (Self, Vec<Account>) {
        let (classes, mut accounts) = match &knowledge {
            Some(knowledge) => {
                (Class::of_roles(), label::label(pairs, &Class::of_roles(), knowledge, ablation))
            }
            None => induce::induce(pairs),
        };

        twins::untangle(pairs, &mut accounts);
        let (reader, rows) = Reader::fit(classes, knowledge, ablation, pairs, &accounts, list);
        let mut teaching = teach(pairs, &accounts, &reader);
        samples::complete(
            &mut teaching.lessons,
            &rows,
            &reader.classes,
            reader.parser.vocabulary(),
        );

        let catalog = reader.knowledge.as_ref().map(|knowledge| knowledge.catalog().clone());
        let renderer = Renderer::new(&reader.classes, catalog, &teaching.lessons).ablated(ablation);
        let renderer = renderer.emphasising(teaching.emphasised.clone()).typeset(is_typeset(pairs));
        let mut always_printed = [None::<ClassSet>; Kind::ALL.len()];
        for lesson in &teaching.lessons {
            let (printed, always) =
                (lesson.layout.classes(), &mut always_printed[lesson.signature.kind as usize]);
            *always = Some(always.map_or(printed, |always| always.shared(printed)));
        }
        (Self { reader, renderer, teaching, always_printed }, accounts)
    }

    pub(crate) fn predict(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        let cleaned = self.reader.preparation.apply(input);
        let parses = self.reader.parser.parse(
            cleaned.text(),
            &Hints::default(),
            BREADTH,
            &mut scratch.parse,
        );
        let mut drafts: SmallVec<[Draft; 2]> = SmallVec::new();
        for (parse, share) in
            parses.all().iter().zip(shares(parses.all())).filter(|&(_, share)| share >= LEAST_SHARE)
        {
            let draft = self.draft(cleaned.text(), parse, share, parses, &mut scratch.render);
            match drafts
                .iter_mut()
                .find(|known| known.rendered.text.as_str() == draft.rendered.text.as_str())
            {
                Some(known) => known.share += share,
                None => drafts.push(draft),
            }
        }
        drafts.sort_by(|a, b| b.share.total_cmp(&a.share));
        if drafts.first().is_none_or(|best| best.rendered.printed.is_empty()) {
            return Prediction::unchanged(input, Reason::Unreadable);
        }
        let mut prediction = self.judge(cleaned.text().as_str(), drafts);
        prediction
            .pieces
            .iter_mut()
            .for_each(|piece| piece.origin = in_original(piece, &cleaned, input));
        prediction.left_out.iter_mut().for_each(|field| field.span = cleaned.origin(field.span));
        prediction
    }

    fn draft<'p>(
        &self,
        text: &Text,
        parse: &'p Parse,
        share: f32,
        parses: Parses,
        scratch: &mut bibreformat_render::Scratch,
    ) -> Draft<'p> {
        let (reader, lookups) = (&self.reader, &self.teaching.lookups);
        let respelled = Respelled::new(text.as_str(), parse, parses, lookups);
        let values =
            Values::new(text.as_str(), parse, parses, &respelled, &reader.classes, lookups);
        let kind = reader.kind(text.as_str(), &parse.fields);
        let reference = Reference {
            text,
            fields: &parse.fields,
            kind,
            items: &values.items,
            words: reader.parser.vocabulary(),
        };
        let mut rendered = self.renderer.render(&reference, scratch);
        let carried: SmallVec<[Field; 1]> = values
            .surplus
            .iter()
            .copied()
            .filter(|field| rendered.printed.contains(field.class))
            .collect();
        carried.iter().for_each(|field| carry(field.span, text, &mut rendered));
        Draft {
            parse,
            share,
            kind,
            rendered,
            carried,
            added: values.added.iter().map(|&added| added.to_owned()).collect(),
        }
    }

    pub(crate) fn class_name(&self, class: ClassId, edge: &'static str) -> &str {
        self.reader.classes.get(class.index()).map_or(edge, |class| &class.name)
    }
}

/// Whether the outputs are set with curly quotation marks or real dashes, and never with straight marks.
fn is_typeset(pairs: &[Pair]) -> bool {
    let any = |marks: &[char]| pairs.iter().any(|pair| pair.output.as_str().contains(marks));
    any(&['“', '’', '‘', '–', '«', '„']) && !any(&['"', '\''])
}

fn carry(span: Span, text: &Text, rendered: &mut Rendered) {
    let start = rendered.text.len();
    rendered.text.push(" ", Emphasis::NONE);
    rendered.text.append(&text.slice(span));
    rendered.pieces.push(Piece { span: Span::new(start, start + 1), origin: Origin::Constant });
    rendered.pieces.push(Piece {
        span: Span::new(start + 1, rendered.text.len()),
        origin: Origin::Copied(span),
    });
}

/// The origin of a piece in the input as it was given; what cleaning changed is an edit.
pub(crate) fn in_original(
    piece: &Piece,
    cleaned: &bibreformat_transform::Cleaned,
    input: &Text,
) -> Origin {
    match piece.origin {
        Origin::Copied(span)
            if cleaned.origin(span).of(input.as_str()) != span.of(cleaned.text().as_str()) =>
        {
            Origin::Edited(cleaned.origin(span))
        }
        origin => origin.map_source(|span| cleaned.origin(span)),
    }
}
