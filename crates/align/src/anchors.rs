//! Words whose source is not in doubt. They settle the doubtful words around them (§4.2.1.3).

use bibreformat_token::Shape;

use crate::pair::Pair;

/// From so many occurrences on, as in a long list of names, a word is taken to keep its order.
const LIST_LIKE: usize = 5;

/// A word of the output, and its place in the input.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub(crate) output: usize,
    pub(crate) input: usize,
}

pub(crate) struct Anchors {
    /// In the order of the output.
    anchors: Vec<Anchor>,
    /// For each word of the input, whether an anchor uses it.
    taken: Vec<bool>,
}

impl Anchors {
    pub(crate) fn of(pair: &Pair<'_>) -> Self {
        let anchors: Vec<_> = (0..pair.output.words.len())
            .filter_map(|output| Some(Anchor { output, input: sure_source(pair, output)? }))
            .collect();
        let mut taken = vec![false; pair.input.words.len()];
        anchors.iter().for_each(|anchor| taken[anchor.input] = true);
        Self { anchors, taken }
    }

    /// The anchor at word `output`, or else the nearest on either side of it.
    pub(crate) fn around(&self, output: usize) -> &[Anchor] {
        match self.anchors.binary_search_by_key(&output, |anchor| anchor.output) {
            Ok(at) => &self.anchors[at..=at],
            Err(after) => &self.anchors[after.saturating_sub(1)..self.anchors.len().min(after + 1)],
        }
    }

    pub(crate) fn takes(&self, input: usize) -> bool {
        self.taken[input]
    }
}

fn sure_source(pair: &Pair<'_>, output: usize) -> Option<usize> {
    let word = &pair.output.words[output];
    let sources = pair.input.occurrences(word.class);
    let count = pair.output.occurrences(word.class).len();
    let may_be_chance = matches!(word.shape, Shape::Initial | Shape::Letter)
        || word.is_small()
        || (word.shape.has_digit() && count > 1);
    let sure = !may_be_chance && sources.len() == count && (count == 1 || count >= LIST_LIKE);
    sure.then(|| sources[word.rank])
}
