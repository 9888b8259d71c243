//! An example made ready for fitting: both sides cleaned, and any named fields moved along.

use bibreformat_token::Text;
use bibreformat_transform::{Cleaned, latex};

use super::{Example, NamedField};

/// How inputs are prepared before they are parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Preparation {
    #[default]
    Plain,
    /// The examples turn LaTeX into plain text.
    Latex,
}

impl Preparation {
    pub(crate) fn of(examples: &[&Example]) -> Self {
        let has_latex = |side: fn(&Example) -> &Text| {
            examples.iter().any(|example| latex::looks_like(&side(example).masked()))
        };
        if has_latex(Example::input) && !has_latex(Example::output) {
            Self::Latex
        } else {
            Self::Plain
        }
    }

    pub(crate) fn apply(self, input: &Text) -> Cleaned<'_> {
        match self {
            Self::Plain => Cleaned::new(input),
            Self::Latex => Cleaned::from_latex(input),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pair {
    pub(crate) input: Text,
    pub(crate) output: Text,
    pub(crate) named: Vec<NamedField>,
    pub(crate) is_sample: bool,
}

impl Pair {
    pub(crate) fn new(example: &Example, preparation: Preparation) -> Self {
        let input = preparation.apply(example.input());
        let moved = |field: &NamedField| NamedField { span: input.cleaned(field.span), ..*field };
        let named =
            example.fields().iter().map(moved).filter(|field| !field.span.is_empty()).collect();
        // A style's no-break spaces are its own, so the output is only trimmed.
        Self {
            input: input.text().clone(),
            output: example.output().trimmed(),
            named,
            is_sample: false,
        }
    }

    pub(crate) fn of_sample(sample: &Example) -> Self {
        let pair = Self::new(sample, Preparation::Plain);
        Self { output: pair.input.clone(), is_sample: true, ..pair }
    }
}
