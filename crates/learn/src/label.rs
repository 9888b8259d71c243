//! Names the fields of the examples with the knowledge's roles. This replaces the thesis's oracle.
//!
//! Each pair has a few likely accounts. Of those, the ones are chosen that make the pairs agree.

use std::cell::LazyCell;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Breadth, Counter, Hints, Parser, Priors, Scratch};
use bibreformat_record::{Class, ClassId, Field, Form, separators};
use rustc_hash::FxHashMap;

use crate::account::{Account, Locator, Source};
use crate::pair::Pair;
use crate::runs::{Bond, aligned_words};

const BREADTH: Breadth = Breadth { parses: 12, margin: 12.0 };
/// The cost of keeping two words in one field that the output parts.
const PARTED: f32 = 6.0;
/// How much the output's unexplained text counts, and the likelihood of its joints.
const UNEXPLAINED_SCALE: f32 = 4.0;
const JOINT_SCALE: f32 = 0.5;
/// The cost of a field that the output leaves out, and of a second field of one class.
const DROPPED: f32 = 2.0;
const REPEATED: f32 = 6.0;
/// The cost of a separator or joint that no other example has.
const UNSHARED: f32 = 2.5;
const ROUNDS: usize = 2;

/// The best account of each pair.
pub(crate) fn label(pairs: &[Pair], classes: &[Class], knowledge: &Knowledge) -> Vec<Account> {
    let prior = LazyCell::new(|| {
        Parser::new(
            classes,
            Priors { general: Some(knowledge.counts().clone()), style: None },
            Counter::new(classes, Some(knowledge.counts())),
        )
    });
    let mut scratch = Scratch::default();
    let accounts = |pair: &Pair| {
        pair.example.accounts[pair.preparation as usize]
            .get_or_init(|| accounts(pair, classes, &prior, &mut scratch))
            .clone()
    };
    let rivals: Vec<_> = pairs.iter().map(accounts).collect();
    agreeing(pairs, &rivals)
        .into_iter()
        .zip(rivals)
        .map(|(choice, mut rivals)| rivals.swap_remove(choice))
        .collect()
}

/// The likely accounts of one pair, best first. There is always one.
fn accounts(
    pair: &Pair,
    classes: &[Class],
    parser: &Parser,
    scratch: &mut Scratch,
) -> Vec<Account> {
    let (input, output) = (pair.input.as_str(), pair.output.as_str());
    let mut locator = Locator::new(input, output, classes, parser.vocabulary());
    if !pair.named.is_empty() {
        let fields =
            pair.named.iter().map(|named| Field { span: named.span, class: named.role.into() });
        let names = |field: Field| {
            (classes[field.class.index()].form == Form::People)
                .then(|| parser.read_names(field.span.of(input), field.class))
        };
        return vec![
            locator.account(fields.map(|field| Source { field, names: names(field) }).collect()),
        ];
    }
    let parses = parser.parse(&pair.input, &hints(pair), BREADTH, scratch);
    let locate = |parse: &bibreformat_parse::Parse| {
        let account = locator.account(
            parse
                .fields
                .iter()
                .map(|&field| Source { field, names: parses.names(field).cloned() })
                .collect(),
        );
        Account { cost: parse.cost + UNEXPLAINED_SCALE * account.cost, ..account }
    };
    let mut accounts: Vec<_> = parses.all().iter().map(locate).collect();
    for account in accounts.iter_mut().filter(|_| !pair.is_sample) {
        let fields = account.output_fields();
        let joints = separators(output, &fields).map(|(before, joint, after)| {
            parser.separator_cost(before, joint, after, scratch).min(20.0)
        });
        let loss = |index: usize| {
            let field = account.sources[index].field;
            let is_new = |other: &Source| {
                other.field.class == field.class
                    && other.field.span.of(input) != field.span.of(input)
            };
            if account.sources.iter().any(is_new) { REPEATED } else { DROPPED }
        };
        account.cost +=
            JOINT_SCALE * joints.sum::<f32>() + account.unplaced().map(loss).sum::<f32>();
    }
    accounts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    accounts.resize_with(accounts.len().max(1), Account::default);
    accounts
}

fn hints(pair: &Pair) -> Hints {
    let mut hints = Hints::default();
    if !pair.is_sample {
        let broken = aligned_words(pair.input.as_str(), pair.output.as_str())
            .into_iter()
            .filter(|word| word.bond == Bond::Broken);
        broken.for_each(|word| hints.part_before(word.token.span.start, PARTED));
    }
    hints
}

/// A separator of an input or, if the flag is set, a joint of an output.
type Habit<'t> = (bool, ClassId, &'t str, ClassId);

fn habits<'t>(pair: &'t Pair, account: &Account) -> Vec<Habit<'t>> {
    let side = |is_output: bool, text: &'t str, fields: Vec<Field>| -> Vec<Habit<'t>> {
        separators(text, &fields)
            .map(|(before, between, after)| (is_output, before, between, after))
            .collect()
    };
    let mut habits = side(true, pair.output.as_str(), account.output_fields());
    if !pair.is_sample {
        habits.extend(side(false, pair.input.as_str(), account.input_fields()));
    }
    habits
}

/// For each pair, the index of the account that best suits its own costs and the others' habits.
fn agreeing(pairs: &[Pair], rivals: &[Vec<Account>]) -> Vec<usize> {
    let habits: Vec<Vec<_>> = pairs
        .iter()
        .zip(rivals)
        .map(|(pair, accounts)| accounts.iter().map(|account| habits(pair, account)).collect())
        .collect();
    let mut choices = vec![0; pairs.len()];
    let mut counts: FxHashMap<Habit, f32> = FxHashMap::default();
    habits
        .iter()
        .flat_map(|of_pair| &of_pair[0])
        .for_each(|&habit| *counts.entry(habit).or_default() += 1.0);
    for index in (0..pairs.len()).cycle().take(ROUNDS * pairs.len()) {
        habits[index][choices[index]]
            .iter()
            .for_each(|&habit| *counts.entry(habit).or_default() -= 1.0);
        let cost = |choice: usize| {
            let unshared = |habit| {
                UNSHARED / (1.0 + 2.0 * counts.get(habit).copied().unwrap_or(0.0)) - 0.4 * UNSHARED
            };
            rivals[index][choice].cost + habits[index][choice].iter().map(unshared).sum::<f32>()
        };
        choices[index] =
            (0..rivals[index].len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        habits[index][choices[index]]
            .iter()
            .for_each(|&habit| *counts.entry(habit).or_default() += 1.0);
    }
    choices
}
