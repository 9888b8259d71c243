//! Equal values, such as volume 1 and issue 1, are told apart by what the other examples do (§4.2.1.3).

use bibreformat_record::{ClassId, separators};
use rustc_hash::FxHashMap;

use crate::account::Account;
use crate::pair::Pair;

/// Lets equal values change places in an output where that gives it joints that other outputs have.
pub(crate) fn untangle(pairs: &[Pair], accounts: &mut [Account]) {
    let mut counts: FxHashMap<(ClassId, &str, ClassId), usize> = FxHashMap::default();
    for (pair, account) in
        pairs.iter().zip(&*accounts).filter(|(pair, account)| twins(pair, account).is_empty())
    {
        separators(pair.output.as_str(), &account.output_fields())
            .for_each(|joint| *counts.entry(joint).or_default() += 1);
    }
    for (pair, account) in pairs.iter().zip(accounts) {
        let support = |account: &Account| -> usize {
            separators(pair.output.as_str(), &account.output_fields())
                .filter_map(|joint| counts.get(&joint))
                .sum()
        };
        for (a, b) in twins(pair, account) {
            let mut swapped = account.clone();
            for placed in swapped.placed.iter_mut().filter(|placed| [a, b].contains(&placed.source))
            {
                placed.source = a + b - placed.source;
            }
            if support(&swapped) > support(account) {
                *account = swapped;
            }
        }
    }
}

/// The pairs of sources that are the same number, yet of different classes.
fn twins(pair: &Pair, account: &Account) -> Vec<(usize, usize)> {
    const MOST_FIELDS: usize = 32;
    let fields = &account.input_fields()[..account.sources.len().min(MOST_FIELDS)];
    let text = |index: usize| fields[index].span.of(pair.input.as_str());
    let are_twins = |&(a, b): &(usize, usize)| {
        fields[a].class != fields[b].class
            && text(a) == text(b)
            && text(a).starts_with(char::is_numeric)
    };
    (0..fields.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(are_twins).collect()
}
