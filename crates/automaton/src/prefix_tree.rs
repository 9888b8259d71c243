use crate::StateId;

/// One distinct prefix of the samples.
pub(crate) struct Prefix<'s, S> {
    pub(crate) symbols: &'s [S],
    /// The prefix that is shorter by one symbol; the empty prefix names itself.
    pub(crate) parent: StateId,
    /// The weight of the samples that begin with it.
    pub(crate) passing: f64,
    /// The weight of the samples that equal it.
    pub(crate) ending: f64,
}

impl<'s, S> Prefix<'s, S> {
    fn new(symbols: &'s [S], parent: StateId) -> Self {
        Self { symbols, parent, passing: 0.0, ending: 0.0 }
    }
}

/// The states of the automaton that accepts exactly the samples, in lexical order.
pub(crate) fn prefix_tree<S: Ord>(mut samples: Vec<(&[S], f32)>) -> Vec<Prefix<'_, S>> {
    // Sorting by weight too fixes the order in which floats are added.
    samples.sort_unstable_by(|a, b| a.0.cmp(b.0).then(a.1.total_cmp(&b.1)));
    let mut tree = vec![Prefix::new(&[], StateId::START)];
    let mut path = vec![StateId::START];
    let mut previous: &[S] = &[];
    for (sample, weight) in samples {
        let shared = previous.iter().zip(sample).take_while(|(a, b)| a == b).count();
        path.truncate(shared + 1);
        for length in shared + 1..=sample.len() {
            path.push(StateId::new(tree.len()));
            tree.push(Prefix::new(&sample[..length], path[length - 1]));
        }
        path.iter().for_each(|state| tree[state.index()].passing += f64::from(weight));
        tree[path[sample.len()].index()].ending += f64::from(weight);
        previous = sample;
    }
    tree
}
