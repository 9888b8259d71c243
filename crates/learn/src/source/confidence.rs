//! The probability that a row is right: a logistic regression on a few signs, which `bibreformat-train` fits.

use std::sync::LazyLock;

use bibreformat_parse::{Parse, Parses};
use bibreformat_record::{Form, Role};
use bibreformat_search::Stop;
use bibreformat_token::words;
use serde::{Deserialize, Serialize};

use super::Reader;
use super::audit::Between;

/// A row with less confidence than this needs review.
pub(crate) const SURE: f32 = 0.8;
/// The same for a record. It asks a little less, since a field with the wrong role often prints the same.
pub(crate) const SURELY_READ: f32 = 0.75;

macro_rules! signs {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What speaks for or against one row, each 0 where there is no doubt; or the weight of each.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Signs {
            $($(#[$doc])* pub(crate) $name: f32,)*
        }

        const SIGNS: usize = [$(stringify!($name)),*].len();

        impl Signs {
            /// The signs in the order in which they are declared.
            pub fn values(&self) -> [f32; SIGNS] {
                [$(self.$name),*]
            }

            /// The signs that have these [`values`](Self::values).
            pub fn of_values([$($name),*]: [f32; SIGNS]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

signs! {
    /// Always 1.
    base,
    /// How far the other parses, kinds and readings of names come to the best, and the writer's other choices.
    rivals,
    kind,
    names,
    guesses,
    /// How unlike every known style the target is, and the writer's other choices in such a style.
    new_style,
    guesses_in_new_style,
    /// The penalties of the parse.
    oddness,
    /// Separators that the examples lack, and that the list lacks too.
    unshown,
    unfamiliar,
    /// Whether the automata reject the layout, and a list of names.
    new_layout,
    new_names,
    /// One over the number of examples, and whether no list was studied.
    few_examples,
    no_list,
    /// Whether no example is of this kind of work, and the share of those with these fields that the model fails on.
    new_kind,
    unexplained,
    /// Whether the audit found a fault, and whether the search gave up.
    fault,
    gave_up,
    /// Whether it is no article with a volume and pages, and how many fields of running text it has.
    unusual,
    texts,
    /// Marks and numbers inside running text, where a field might have ended.
    inner_marks,
    /// Whether an organisation is among the names, and fields that only a space parts.
    bodies,
    run_on,
}

/// How a row is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Read into a record.
    Reading,
    /// Rewritten by examples, with knowledge and without.
    Rewriting,
    /// See `Rewriting`.
    Unknowing,
}

/// The weight of each sign on each route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration(pub [Signs; 3]);

/// A probability as a doubt: 0 if it is sure, and about 1 for each nat that its odds fall short of that.
pub(crate) fn doubt(probability: f32) -> f32 {
    (1.0 + 50.0 * (1.0 / probability.max(0.01) - 1.0).max(0.0)).ln()
}

impl Signs {
    /// The signs of one parse, which has `share` of the probability.
    pub(crate) fn of(
        reader: &Reader,
        text: &str,
        (parse, share): (&Parse, f32),
        parses: Parses,
        between: &Between,
    ) -> Self {
        let lists = || parse.fields.iter().filter_map(|&field| parses.names(field));
        let class = |field: &bibreformat_record::Field| &reader.classes[field.class.index()];
        let has = |role| parse.fields.iter().any(|field| class(field).role == Some(role));
        let texts = || parse.fields.iter().filter(|field| class(field).form.is_running_text());
        let inner_marks = |field: &bibreformat_record::Field| {
            let value = field.span.of(text);
            // One pass finds the marks and digits, as bits. Letters and the bytes beyond ASCII share the last.
            let held = value.bytes().fold(0_u64, |held, byte| held | 1 << byte.min(63));
            let holds = |marks: &[u8]| marks.iter().any(|mark| held >> mark & 1 == 1);
            let has_stops = holds(b".") && class(field).form == Form::Text;
            let is_numbered = class(field).role != Some(Role::Title)
                && (holds(b"0123456789") || !value.is_ascii())
                && words(value).any(|word| word.shape.has_digit());
            (if has_stops { value.matches(". ").count() } else { 0 })
                + usize::from(holds(b",(;"))
                + usize::from(is_numbered)
        };
        let has_examples = reader.pairs > 0;
        // A whole word in the place of "Jr." is as likely another name.
        let has_long_suffix = lists()
            .any(|names| names.list.names.iter().any(|name| name.suffix.len() > "Jnr.".len()));
        let run_on = parse.fields.windows(2).filter(|pair| {
            &text[pair[0].span.end..pair[1].span.start] == " "
                && pair.iter().all(|field| class(field).form.is_prose())
                && !pair[0].span.of(text).ends_with(['.', '?'])
        });
        Self {
            base: 1.0,
            rivals: doubt(if has_long_suffix { share / 2.0 } else { share }),
            names: lists()
                .map(|names| doubt(1.0 / (1.0 + (-names.margin).exp())))
                .fold(0.0, f32::max),
            oddness: (1.0 + parse.oddness.max(0.0)).ln(),
            unshown: if has_examples { (between.unshown as f32).sqrt() } else { 0.0 },
            unfamiliar: if has_examples || reader.has_list {
                (between.unfamiliar.len() as f32).sqrt()
            } else {
                0.0
            },
            new_layout: f32::from(has_examples && !parse.is_accepted),
            new_names: f32::from(has_examples && lists().any(|names| !names.is_accepted)),
            no_list: f32::from(!reader.has_list),
            fault: f32::from(!between.strange.is_empty()),
            gave_up: f32::from(parses.stop() != Stop::Solved),
            unusual: f32::from(
                reader.knowledge.is_some()
                    && ![Role::Journal, Role::Volume, Role::Pages].into_iter().all(has),
            ),
            texts: texts().count().saturating_sub(2) as f32,
            inner_marks: (texts().map(inner_marks).sum::<usize>() as f32).sqrt(),
            bodies: f32::from(
                lists().any(|names| names.list.names.iter().any(|name| name.given.is_empty())),
            ),
            run_on: f32::from(run_on.count() > 0),
            ..Self::default()
        }
    }

    /// The probability that a row with these signs is right.
    pub(crate) fn confidence(&self, route: Route) -> f32 {
        static FITTED: LazyLock<Calibration> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../data/confidence.json"))
                .expect("the tests load these weights")
        });
        self.probability(&FITTED.0[route as usize])
    }

    /// The same under other `weights`.
    pub fn probability(&self, weights: &Signs) -> f32 {
        let odds: f32 =
            self.values().iter().zip(weights.values()).map(|(sign, weight)| sign * weight).sum();
        1.0 / (1.0 + (-odds).exp())
    }
}
