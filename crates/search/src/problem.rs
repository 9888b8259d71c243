use crate::frontier::{Entry, Frontier};
use crate::tree::{Node, NodeId, Tree};

/// What a search needs to know.
pub trait Problem {
    /// A point on a path. It is cloned once for each expansion, so keep it small.
    type State: Clone;

    /// Where every path begins.
    fn start(&mut self) -> Self::State;

    /// Never more than the true cost from `state` to a goal: a finite number, or infinity at a dead
    /// end. It is asked of the start only; other bounds are given to [`Successors::push`].
    fn bound(&mut self, state: &Self::State) -> f32;

    /// Whether a path ends here. Goals are not expanded.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Offers each state that is one step from `state`.
    fn successors(&mut self, state: &Self::State, next: &mut Successors<'_, Self::State>);
}

/// Takes the successors of the state that is being expanded.
#[derive(Debug)]
pub struct Successors<'s, State> {
    tree: &'s mut Tree<State>,
    frontier: &'s mut Frontier,
    parent: NodeId,
    cost: f32,
    bound: f32,
    excess: f32,
    slack: f32,
}

impl<'s, State> Successors<'s, State> {
    #[inline]
    pub(crate) fn new(
        tree: &'s mut Tree<State>,
        frontier: &'s mut Frontier,
        parent: Entry,
        cutoff: f32,
    ) -> Self {
        let Node { cost, bound, .. } = tree[parent.node()];
        let excess = parent.excess();
        let slack = (bound + (cutoff - excess)).min(f32::MAX);
        Self { tree, frontier, parent: parent.node(), cost, bound, excess, slack }
    }

    /// Offers a state with the cost of the step to it and its own bound.
    /// It is dropped at once if their sum is above the [slack](Self::slack), infinite or NaN.
    #[inline]
    pub fn push(&mut self, step_cost: f32, state: State, bound: f32) {
        let ahead = step_cost + bound;
        if ahead <= self.slack {
            let cost = self.cost + step_cost;
            let node = self.tree.push(Node { state, parent: self.parent, cost, bound });
            // Under an exact bound the best step adds exactly zero. `cost + bound` would drift by
            // rounding instead, and turn a long plateau into many small hills.
            self.frontier.push(Entry::new(self.excess + (ahead - self.bound), node));
        }
    }

    /// The largest sum of step cost and bound that is still kept. Work on a successor can be
    /// skipped once it is known to lie above this.
    #[inline]
    pub fn slack(&self) -> f32 {
        self.slack
    }
}
