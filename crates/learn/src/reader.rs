//! The reading half of a model: the parser fitted to the examples and the list.

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Breadth, Counter, Parse, Parser, Priors};
use bibreformat_record::{Ablation, Class, Field, Kind, separators};
use bibreformat_token::{Span, Text, words};
use smallvec::SmallVec;

use crate::account::Account;
use crate::pair::{Pair, Preparation};
use crate::source_style::SourceStyle;
use crate::study::{self, Row};

/// The parses that a prediction weighs.
pub(crate) const BREADTH: Breadth = Breadth { parses: 4, margin: 5.0 };
/// The parser counts some evidence twice, so its costs are divided by this to give fair odds.
const TEMPERATURE: f32 = 1.4;

/// The penalties of a parse that can still be trusted.
const ODDEST: f32 = 9.0;

#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub(crate) classes: Vec<Class>,
    pub(crate) knowledge: Option<Arc<Knowledge>>,
    pub(crate) preparation: Preparation,
    pub(crate) parser: Parser,
    style: SourceStyle,
}

impl Reader {
    /// Fits the parser to the inputs of `pairs`, and then to `list`, whose rows it returns as first read.
    pub(crate) fn fit(
        classes: Vec<Class>,
        knowledge: Option<Arc<Knowledge>>,
        ablation: Ablation,
        pairs: &[Pair],
        accounts: &[Account],
        list: &[Text],
    ) -> (Self, Vec<Row>) {
        let examples = || pairs.iter().zip(accounts).filter(|(pair, _)| !pair.is_sample);
        let general = knowledge.as_ref().map(|knowledge| knowledge.counts().clone());
        // Without knowledge the last class is for text that only outputs have.
        let readable = classes[..classes.len() - usize::from(knowledge.is_none())].to_vec();
        let mut counter = Counter::new(&readable, general.as_deref());
        examples().for_each(|(pair, account)| {
            study::count(pair.input.as_str(), &account.sources, 1.0, &mut counter)
        });
        let inputs =
            examples().map(|(pair, account)| (pair.input.as_str(), account.input_fields()));
        let style = knowledge
            .as_ref()
            .map(|knowledge| SourceStyle::of(inputs, &classes, knowledge))
            .unwrap_or_default();
        let priors = |style: &SourceStyle| Priors {
            general: general.clone(),
            style: style.counts.clone(),
            ablation,
        };
        let parser = Parser::new(&readable, priors(&style), counter.clone());
        let preparation =
            examples().next().map_or_else(Preparation::default, |(pair, _)| pair.preparation);
        let mut reader = Self { classes, knowledge, preparation, parser, style };

        let mut rows = study::read_rows(&reader, list);
        if let Some(knowledge) =
            reader.knowledge.as_ref().filter(|_| reader.style.counts.is_none() && !rows.is_empty())
        {
            reader.style = SourceStyle::of(study::sure_inputs(&rows), &reader.classes, knowledge);
            reader.parser = Parser::new(&readable, priors(&reader.style), counter.clone());
            rows = study::read_rows(&reader, list);
        }
        if !rows.is_empty() {
            study::count_rows(&rows, &mut counter);
            reader.parser = Parser::new(&readable, priors(&reader.style), counter);
        }
        (reader, rows)
    }

    /// Whether even the best parse is no reference as the model knows them.
    pub(crate) fn is_implausible(&self, parse: &Parse) -> bool {
        parse.oddness > ODDEST
    }

    /// The words between the fields of `parse` that no style is known to write together: they may be content.
    pub(crate) fn strange_labels(&self, text: &str, parse: &Parse) -> impl Iterator<Item = Span> {
        let starts = [0].into_iter().chain(parse.fields.iter().map(|field| field.span.end));
        separators(text, &parse.fields).zip(starts).filter_map(|((_, separator, _), start)| {
            // Labels are mostly cut short, and an address that resolves DOIs is none.
            let is_strange = separator.len() > 5
                && words(separator).any(|word| word.span.len() > 4)
                && !separator.contains("//")
                && !self.parser.knows_phrase(separator);
            let spans =
                is_strange.then(|| words(separator).map(|word| word.span.shifted(start)))?;
            spans.reduce(|first, last| Span::new(first.start, last.end))
        })
    }

    pub(crate) fn kind(&self, text: &str, fields: &[Field]) -> Kind {
        self.knowledge.as_ref().map_or(Kind::Other, |knowledge| {
            self.style.corrected(knowledge.kinds().of(text, fields), text, fields)
        })
    }
}

/// The probability of each parse among those given, which are cheapest first.
pub(crate) fn shares(parses: &[Parse]) -> SmallVec<[f32; 4]> {
    let mut shares: SmallVec<[f32; 4]> =
        parses.iter().map(|parse| ((parses[0].cost - parse.cost) / TEMPERATURE).exp()).collect();
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
