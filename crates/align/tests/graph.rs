//! The cheapest paths, against brute force.

use bibreformat_align::{Edge, Graph};
use bibreformat_token::Span;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LEN: usize = 5;

fn all_costs(edges: &[Edge<()>], at: usize, used: &[u32], reuse_cost: f32) -> Vec<f32> {
    if at == LEN {
        return vec![0.0];
    }
    let through = |edge: &Edge<()>| {
        let reuses = edge.source.is_some_and(|source| used.contains(&source));
        let cost = edge.cost + if reuses { reuse_cost } else { 0.0 };
        let used: Vec<_> = used.iter().copied().chain(edge.source).collect();
        all_costs(edges, edge.span.end, &used, reuse_cost).into_iter().map(move |rest| cost + rest)
    };
    edges.iter().filter(|edge| edge.span.start == at).flat_map(through).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn cheapest_equals_brute_force(
        edges in prop::collection::vec((0..LEN, 0..3usize, -2..9i8, prop::option::of(0..4u32)), 0..24),
        reuse_cost in prop::sample::select(vec![0.0, 3.0, f32::INFINITY]),
        n in 0..8usize,
        stride in prop::sample::select(vec![1, 64]),
    ) {
        let mut graph = Graph::new(LEN);
        for (start, len, cost, source) in edges {
            graph.add(Span::new(start, start + len), cost.into(), source.map(|id| id * stride), ());
        }
        let mut expected = all_costs(graph.edges(), 0, &[], reuse_cost);
        expected.retain(|cost| cost.is_finite());
        expected.sort_by(f32::total_cmp);
        expected.truncate(n);
        let found: Vec<_> = graph.cheapest(n, reuse_cost).iter().map(|path| path.cost()).collect();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_search_past_its_budget_still_arrives() {
    let mut graph = Graph::new(200);
    for (at, source) in (0..200).flat_map(|at| (0..8).map(move |source| (at, source))) {
        graph.add(Span::new(at, at + 1), 0.0, Some(source), ());
    }
    assert_eq!(graph.cheapest(1, 1.0)[0].cost(), 192.0);
}

#[test]
fn each_reuse_in_a_long_graph_is_avoided_where_it_arises() {
    let mut graph = Graph::new(2000);
    for (source, at) in (0..).zip((0..2000).step_by(2)) {
        graph.add(Span::new(at, at + 1), 0.0, Some(source), ());
        graph.add(Span::new(at, at + 1), 0.25, None, ());
        graph.add(Span::new(at + 1, at + 2), 0.0, Some(source), ());
    }
    assert_eq!(graph.cheapest(1, 1.0)[0].cost(), 250.0);
}
