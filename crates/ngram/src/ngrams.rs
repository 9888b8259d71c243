use std::hash::Hash;

use smallvec::SmallVec;

use crate::count::Count;
use crate::table::Table;

/// The highest order of a model.
pub const MAX_ORDER: usize = 64;

/// A context's place in the tree. A context always comes after its suffixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ContextId(u32);

impl ContextId {
    pub(crate) const EMPTY: ContextId = ContextId(0);

    pub(crate) fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("memory runs out before 2^32 contexts"))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Context<S> {
    pub(crate) total: Count,
    pub(crate) followers: SmallVec<[S; 4]>,
}

impl<S> Context<S> {
    fn new() -> Self {
        Self { total: Count::ZERO, followers: SmallVec::new() }
    }
}

/// How often each symbol followed each context, for contexts up to a fixed length.
///
/// Weights that are not positive and finite count for nothing.
#[derive(Clone, Debug)]
pub struct Ngrams<S> {
    order: usize,
    pub(crate) contexts: Vec<Context<S>>,
    /// From a context and an older symbol to the context that is longer by that symbol.
    pub(crate) longer: Table<S, ContextId>,
    pub(crate) counts: Table<S, Count>,
}

impl<S: Clone + Hash + Ord> Ngrams<S> {
    /// An empty model with contexts of up to `order - 1` symbols.
    /// The order is held between 1 and [`MAX_ORDER`].
    pub fn new(order: usize) -> Self {
        Self {
            order: order.clamp(1, MAX_ORDER),
            contexts: vec![Context::new()],
            longer: Table::with_capacity(0),
            counts: Table::with_capacity(0),
        }
    }

    /// The length of the longest context, plus one.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number of distinct n-grams of all lengths.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Whether nothing was counted.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Counts `next` under every suffix of `context` that the order allows, the empty one included.
    pub fn observe(&mut self, context: &[S], next: S, weight: f32) {
        self.observe_borrowed(context, &next, weight);
    }

    pub(crate) fn observe_borrowed(&mut self, context: &[S], next: &S, weight: f32) {
        let Some(count) = Count::new(weight) else { return };
        let mut id = ContextId::EMPTY;
        self.add(id, next, count);
        for older in context.iter().rev().take(self.order - 1) {
            id = self.lengthen(id, older);
            self.add(id, next, count);
        }
    }

    /// The weight with which `next` followed `context`.
    /// Of a context too long for the order, only the end is read.
    pub fn count(&self, context: &[S], next: S) -> f32 {
        self.find(context).map_or(0.0, |id| self.count_in(id, &next))
    }

    /// The weight with which anything followed `context`.
    pub fn total(&self, context: &[S]) -> f32 {
        self.find(context).map_or(0.0, |id| self.contexts[id.index()].total.get())
    }

    /// The symbols that followed `context`, ascending, with their counts.
    /// Allocates only for more than 32 of them.
    pub fn followers(&self, context: &[S]) -> impl Iterator<Item = (S, f32)> + use<S> {
        let followers = self.find(context).map(|id| self.sorted_followers(id));
        followers.into_iter().flatten().map(|(next, count)| (next, count.get()))
    }

    /// As [`followers`](Self::followers), but unsorted, which is quicker.
    #[inline]
    pub fn followers_as_seen(&self, context: &[S]) -> impl Iterator<Item = (&S, f32)> + use<'_, S> {
        let id = self.find(context);
        let followers = id.map_or(&[][..], |id| &self.contexts[id.index()].followers);
        followers.iter().filter_map(move |next| Some((next, self.count_in(id?, next))))
    }

    /// Adds the counts of `other`, times `weight`. Contexts too long for this model are left out.
    pub fn merge(&mut self, other: &Self, weight: f32) {
        self.absorb(other, |count| count.scaled(weight));
    }

    /// Forgets every n-gram counted less than `min_count`. Totals shrink by what is forgotten.
    pub fn prune(&mut self, min_count: f32) {
        let whole = std::mem::replace(self, Self::new(self.order));
        self.absorb(&whole, |count| (count.get() >= min_count).then_some(count));
    }

    /// The seen suffixes of `context`, from the empty one up.
    #[inline]
    pub(crate) fn suffixes(&self, context: &[S]) -> impl Iterator<Item = ContextId> {
        let mut older = context[context.len().saturating_sub(self.order - 1)..].iter().rev();
        std::iter::successors(Some(ContextId::EMPTY), move |&id| self.longer.get(id, older.next()?))
    }

    #[inline]
    pub(crate) fn find(&self, context: &[S]) -> Option<ContextId> {
        let mut older = context.iter().rev().take(self.order - 1);
        older.try_fold(ContextId::EMPTY, |id, symbol| self.longer.get(id, symbol))
    }

    #[inline]
    pub(crate) fn count_in(&self, id: ContextId, next: &S) -> f32 {
        self.counts.get(id, next).map_or(0.0, |count| count.get())
    }

    pub(crate) fn sorted_followers(&self, id: ContextId) -> SmallVec<[(S, Count); 32]> {
        let mut followers: SmallVec<_> =
            self.counted_followers(id).map(|(next, count)| (next.clone(), count)).collect();
        followers.sort_unstable();
        followers
    }

    fn counted_followers(&self, id: ContextId) -> impl Iterator<Item = (&S, Count)> {
        let followers = &self.contexts[id.index()].followers;
        followers
            .iter()
            .map(move |next| (next, self.counts.get(id, next).expect("every follower has a count")))
    }

    #[inline]
    pub(crate) fn lengthen(&mut self, id: ContextId, older: &S) -> ContextId {
        *self.longer.get_or_insert_with(id, older, || {
            self.contexts.push(Context::new());
            ContextId::new(self.contexts.len() - 1)
        })
    }

    #[inline]
    pub(crate) fn add(&mut self, id: ContextId, next: &S, count: Count) {
        let context = &mut self.contexts[id.index()];
        context.total += count;
        *self.counts.get_or_insert_with(id, next, || {
            context.followers.push(next.clone());
            Count::ZERO
        }) += count;
    }

    /// Adds what `keep` makes of each count of `other`, and creates no context without a count.
    fn absorb(&mut self, other: &Self, keep: impl Fn(Count) -> Option<Count>) {
        let kept = |id| other.counted_followers(id).filter_map(|(next, n)| Some((next, keep(n)?)));
        let mut links: Vec<_> = other.longer.iter().collect();
        links.sort_unstable_by_key(|&(.., id)| id);

        kept(ContextId::EMPTY).for_each(|(next, count)| self.add(ContextId::EMPTY, next, count));
        // For each context of `other`: the same context here, and its length.
        let mut twins = vec![None; other.contexts.len()];
        twins[0] = Some((ContextId::EMPTY, 0));
        for (shorter, older, id) in links {
            let Some((shorter, length)) = twins[shorter.index()] else { continue };
            if length + 1 < self.order && kept(id).next().is_some() {
                let twin = self.lengthen(shorter, older);
                kept(id).for_each(|(next, count)| self.add(twin, next, count));
                twins[id.index()] = Some((twin, length + 1));
            }
        }
    }
}
