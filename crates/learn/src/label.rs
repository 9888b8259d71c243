//! Names the fields of the examples with the knowledge's roles. This replaces the thesis's oracle.
//!
//! Each pair has a few likely accounts. Of those, the ones are chosen that make the pairs agree.

use std::cell::LazyCell;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Breadth, Hints, Parse, Parser, Priors, Scratch, Symbol};
use bibreformat_record::{Ablation, Class, Field, Form, Part, separators};
use bibreformat_token::Shape;

use crate::account::{Account, Locator, Source};
use crate::agree::{Candidate, Habit, agreeing};
use crate::pair::Pair;
use crate::runs::{Bond, aligned_words, is_in_long_gap};

const BREADTH: Breadth = Breadth { parses: 12, margin: 10.0 };
/// How much the separators count in the search, where those of a new style must not be out of reach.
const SEARCH_SCALE: f32 = 0.9;
/// How much the separators of the input count in the choice, and the joints of the output.
const INPUT_SCALE: f32 = 1.6;
const OUTPUT_SCALE: f32 = 0.6;
/// The cost of keeping two words in one field that the output parts.
const PARTED: f32 = 6.0;
/// How much the output's unexplained text counts.
const UNEXPLAINED_SCALE: f32 = 4.0;
/// The cost of a field that the output leaves out, and of a second field of one class.
const DROPPED: f32 = 2.0;
const REPEATED: f32 = 6.0;

/// The best account of each pair.
pub(crate) fn label(
    pairs: &[Pair],
    classes: &[Class],
    knowledge: &Knowledge,
    ablation: Ablation,
) -> Vec<Account> {
    let priors = Priors { general: Some(knowledge.counts().clone()), style: None, ablation };
    let parser = LazyCell::new(|| Parser::open_minded(classes, priors, SEARCH_SCALE));
    let mut scratch = Scratch::default();
    let mut rivals = Vec::with_capacity(pairs.len());
    for pair in pairs {
        let cached = &pair.example.accounts[pair.preparation as usize];
        let is_hinted = !pair.is_sample && ablation.keeps(Part::Alignment);
        rivals.push(
            cached
                .get_or_init(|| candidates(pair, is_hinted, classes, &parser, &mut scratch))
                .as_slice(),
        );
    }
    agreeing(&rivals)
        .into_iter()
        .zip(rivals)
        .map(|(choice, rivals)| rivals[choice].account.clone())
        .collect()
}

/// The likely accounts of one pair. There is always one.
fn candidates(
    pair: &Pair,
    is_hinted: bool,
    classes: &[Class],
    parser: &Parser,
    scratch: &mut Scratch,
) -> Vec<Candidate> {
    let (input, output) = (pair.input.as_str(), pair.output.as_str());
    let mut locator = Locator::new(input, output, classes, parser.vocabulary());
    let accounts: Vec<_> = if pair.named.is_empty() {
        let hints = if is_hinted { hints(pair) } else { Hints::default() };
        let parses = parser.parse(&pair.input, &hints, BREADTH, scratch);
        let locate = |parse: &Parse| {
            let account = locator.account(
                parse
                    .fields
                    .iter()
                    .map(|&field| Source { field, names: parses.names(field).cloned() })
                    .collect(),
            );
            Account {
                cost: parse.cost + UNEXPLAINED_SCALE * account.cost + losses(&account, input),
                ..account
            }
        };
        parses.all().iter().map(locate).collect()
    } else {
        let fields =
            pair.named.iter().map(|named| Field { span: named.span, class: named.role.into() });
        let names = |field: Field| {
            (classes[field.class.index()].form == Form::People)
                .then(|| parser.read_names(field.span.of(input), field.class))
        };
        vec![locator.account(fields.map(|field| Source { field, names: names(field) }).collect())]
    };
    let mut candidates: Vec<_> =
        accounts.into_iter().map(|account| with_habits(account, pair, parser, scratch)).collect();
    candidates.resize_with(candidates.len().max(1), Candidate::default);
    candidates
}

/// The cost of the fields that the output lacks.
fn losses(account: &Account, input: &str) -> f32 {
    let loss = |index: usize| {
        let field = account.sources[index].field;
        let mut twins = account
            .sources
            .iter()
            .map(|other| other.field)
            .filter(|other| other.class == field.class && *other != field);
        match twins.next() {
            Some(twin) if twin.span.of(input) == field.span.of(input) => 0.0,
            Some(_) => REPEATED,
            None => DROPPED,
        }
    };
    account.unplaced().map(loss).sum()
}

/// Moves the cost of the separators from the account to its habits.
fn with_habits(
    mut account: Account,
    pair: &Pair,
    parser: &Parser,
    scratch: &mut Scratch,
) -> Candidate {
    let mut habits = Vec::new();
    let sides = [
        (false, pair.input.as_str(), account.input_fields()),
        (true, pair.output.as_str(), account.output_fields()),
    ];
    for (is_output, text, fields) in sides.iter().take(if pair.is_sample { 1 } else { 2 }) {
        let values = [""].into_iter().chain(fields.iter().map(|field| field.span.of(text)));
        for (value, (before, between, after)) in values.zip(separators(text, fields)) {
            let mut cost = parser.separator_cost(before, between, after, scratch);
            if value.ends_with(['.', '?', '!']) {
                cost =
                    cost.min(parser.separator_cost(before, &format!(".{between}"), after, scratch));
            }
            account.cost -= if *is_output { 0.0 } else { cost };
            let habit = Habit {
                is_output: *is_output || pair.is_sample,
                before,
                text: Symbol::of(between.trim_start_matches('.')),
                after,
            };
            habits.push((
                habit,
                (cost / SEARCH_SCALE).min(30.0)
                    * if *is_output { OUTPUT_SCALE } else { INPUT_SCALE },
            ));
        }
    }
    Candidate { account, habits }
}

/// Fields are likely to part where the output parts them, and a small word that it drops may be a label.
fn hints(pair: &Pair) -> Hints {
    let mut hints = Hints::default();
    let words = aligned_words(pair.input.as_str(), pair.output.as_str());
    for (index, word) in words.iter().enumerate() {
        if word.bond == Bond::Broken {
            hints.part_before(word.token.span.start, PARTED);
        }
        if word.copy.is_none() && word.token.shape == Shape::Lower && !is_in_long_gap(&words, index)
        {
            hints.allow_cue(word.token.span.start);
        }
    }
    hints
}
