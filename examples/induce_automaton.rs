//! Learns what initials look like from three samples, using the `automaton` crate alone.
//!
//! Standard output is a drawing: pipe it to `dot -Tsvg`.

use bibreformat_automaton::Automaton;

/// Reads every capital as `A`, and all else as it stands.
fn shapes(text: &str) -> Vec<char> {
    text.chars().map(|c| if c.is_uppercase() { 'A' } else { c }).collect()
}

fn main() {
    let samples = ["D.", "E. M.", "J.-P."].map(|initials| (shapes(initials), 1.0));
    let automaton = Automaton::induce(1, samples);
    for text in ["S.", "C. A. R.", "H.-J. K.", "ACM"] {
        match automaton.cost(shapes(text)) {
            Some(cost) => eprintln!("{text:<10}probability {:.3}", (-cost).exp()),
            None => eprintln!("{text:<10}rejected"),
        }
    }
    print!("{}", automaton.to_dot(|shape| format!("{shape:?}")));
}
