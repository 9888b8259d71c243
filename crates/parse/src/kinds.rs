//! Scores the kinds of work that a parse may be.

use bibreformat_record::{ClassId, Field, Kind, Role, separators};

use crate::model::Model;
use crate::words::{Look, Words};
use crate::{Feature, Symbol, UNITS_PER_NAT};

/// The costs of each kind of work, in the order of [`Kind::ALL`].
pub type KindCosts = [f32; Kind::ALL.len()];

/// The words of these fields say little of the kind.
const SILENT: [Role; 5] = [Role::Author, Role::Editor, Role::Translator, Role::Title, Role::Place];
/// The first words of a field say enough.
const MOST_WORDS: usize = 12;

/// The index of the cheapest kind other than `but`.
pub fn cheapest(costs: &KindCosts, but: Option<usize>) -> usize {
    let others = costs.iter().enumerate().filter(|&(kind, _)| Some(kind) != but);
    others.reduce(|least, other| if other.1 < least.1 { other } else { least }).map_or(0, |it| it.0)
}

/// Calls `visit` with each feature that tells the kind of a work.
pub(crate) fn each_feature(
    model: &Model,
    text: &str,
    words: &Words,
    fields: &[Field],
    mut visit: impl FnMut(Feature),
) {
    let lane = |class: ClassId| model.lane(class) as u32;
    for (before, separator, after) in separators(text, fields) {
        let separator = Symbol::of(separator.trim_start_matches('.')).0;
        visit(Feature::new(name!("kind class"), [lane(after)]));
        visit(Feature::lexical(name!("kind place"), [lane(before), separator, lane(after)]));
        visit(Feature::lexical(name!("kind separator"), [separator, lane(after)]));
    }
    for field in
        fields.iter().filter(|field| SILENT.iter().all(|&role| role as u32 != lane(field.class)))
    {
        for word in words.all[words.within(field.span)].iter().take(MOST_WORDS) {
            let symbol = match word.look {
                // The host of an address, or the registrant of a DOI.
                Look::Url | Look::Doi => Symbol::of(
                    word.span
                        .of(text)
                        .split('/')
                        .find(|part| part.contains('.'))
                        .unwrap_or_default(),
                ),
                _ => word.symbol_in(text),
            };
            if !word.look.is_number() {
                visit(Feature::lexical(name!("kind word"), [lane(field.class), symbol.0]));
            }
        }
    }
}

pub(crate) fn costs(model: &Model, text: &str, words: &Words, fields: &[Field]) -> KindCosts {
    let mut costs = [0; Kind::ALL.len().next_multiple_of(8)];
    each_feature(model, text, words, fields, |feature| {
        model.prior.weights.add(feature, &mut costs)
    });
    std::array::from_fn(|kind| f32::from(costs[kind]) / UNITS_PER_NAT)
}
