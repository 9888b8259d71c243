//! A few ordinary articles in two styles.

use std::fmt::Display;

pub const APA: [&str; 3] = [
    "Gold, E. M. (1967). Language identification in the limit. Information and Control, 10(5), 447–474.",
    "Angluin, D. (1982). Inference of reversible languages. Journal of the ACM, 29(3), 741–765.",
    "Hardin, G. (1968). The tragedy of the commons. Science, 162(3859), 1243–1248.",
];

pub const PLAIN: [&str; 3] = [
    "E. M. Gold. Language identification in the limit. Information and Control, 10:447–474, 1967.",
    "D. Angluin. Inference of reversible languages. Journal of the ACM, 29:741–765, 1982.",
    "G. Hardin. The tragedy of the commons. Science, 162:1243–1248, 1968.",
];

pub const BEFORE: [&str; 2] = [
    "Valiant, L. G. (1984). A theory of the learnable. Communications of the ACM, 27(11), 1134–1142.",
    "Coase, R. H. (1937). The nature of the firm. Economica, 4(16), 386–405.",
];

pub const AFTER: [&str; 2] = [
    "L. G. Valiant. A theory of the learnable. Communications of the ACM, 27:1134–1142, 1984.",
    "R. H. Coase. The nature of the firm. Economica, 4:386–405, 1937.",
];

pub fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

/// `references`, each behind `label` with its number, counted from `first`, in place of `#`.
pub fn labelled(label: &str, first: usize, references: &[&str]) -> Vec<String> {
    let line = |(number, text): (usize, _)| label.replace('#', &number.to_string()) + text;
    (first..).zip(references.iter().copied()).map(line).collect()
}

/// A file of pairs whose sides have these labels.
pub fn pairs(input: &str, output: &str) -> String {
    let sides = labelled(input, 8, &BEFORE).into_iter().zip(labelled(output, 8, &AFTER));
    lines(sides.map(|(input, output)| format!("{input}\t{output}")))
}
