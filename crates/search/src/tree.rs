use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    /// The start, which is its own parent.
    pub(crate) const ROOT: NodeId = NodeId(0);
}

#[derive(Clone, Debug)]
pub(crate) struct Node<State> {
    pub(crate) state: State,
    pub(crate) parent: NodeId,
    pub(crate) cost: f32,
    pub(crate) bound: f32,
}

/// Every path that a search has kept, as links from each node to its parent.
#[derive(Clone, Debug)]
pub(crate) struct Tree<State>(Vec<Node<State>>);

impl<State> Tree<State> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, node: Node<State>) -> NodeId {
        let id = u32::try_from(self.0.len()).expect("memory runs out before 2^32 nodes");
        self.0.push(node);
        NodeId(id)
    }

    pub(crate) fn solution(&self, goal: NodeId) -> Solution<'_, State> {
        Solution { tree: self, goal }
    }
}

impl<State> Index<NodeId> for Tree<State> {
    type Output = Node<State>;

    fn index(&self, id: NodeId) -> &Node<State> {
        &self.0[id.0 as usize]
    }
}

impl<State> IndexMut<NodeId> for Tree<State> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<State> {
        &mut self.0[id.0 as usize]
    }
}

/// A path from the start to a goal.
#[derive(Clone, Debug)]
pub struct Solution<'s, State> {
    tree: &'s Tree<State>,
    goal: NodeId,
}

impl<'s, State> Solution<'s, State> {
    /// The sum of the costs of its steps.
    pub fn cost(&self) -> f32 {
        self.tree[self.goal].cost
    }

    /// Its last state.
    pub fn goal(&self) -> &'s State {
        &self.tree[self.goal].state
    }

    /// Its states from the goal back to the start, without allocating.
    pub fn backwards(&self) -> impl Iterator<Item = &'s State> + use<'s, State> {
        let tree = self.tree;
        let parent = move |&id: &NodeId| (id != NodeId::ROOT).then(|| tree[id].parent);
        std::iter::successors(Some(self.goal), parent).map(move |id| &tree[id].state)
    }

    /// Its states from the start to the goal.
    pub fn path(&self) -> Vec<State>
    where
        State: Clone,
    {
        let mut path: Vec<_> = self.backwards().cloned().collect();
        path.reverse();
        path
    }
}
