//! For each algorithm crate, a prediction that depends on it.

use bibreformat::{Config, Part};

use crate::{NEW, PAIRS, taught};

const TO_IEEE: (&str, &str) = (
    PAIRS[1].0,
    "E. M. Gold, “Language identification in the limit,” Information and Control, vol. 10, no. 5, pp. 447–474, 1967.",
);
const IN_IEEE: &str =
    "R. P. Nix, “Editing by example,” Transactions, vol. 7, no. 4, pp. 612–621, 1985.";

fn assert_needs(part: Part, config: Config, pairs: &[(&str, &str)], (input, output): (&str, &str)) {
    assert_eq!(taught(config.clone(), pairs).predict(input).unwrap().text(), output);
    assert_ne!(taught(config.without(part), pairs).predict(input).unwrap().text(), output);
}

#[test]
fn tokens_keep_an_accent_with_its_initial() {
    let input = NEW.0.replace("R. P.", "E\u{301}mile P.");
    let prediction = taught(Config::default(), &PAIRS).predict(input).unwrap();
    assert_eq!(prediction.text(), NEW.1.replace("RP", "E\u{301}P"));
}

#[test]
fn alignment_finds_fields_that_only_a_space_parts() {
    let pair = (
        "Gold, E. M. (1967). Language identification in the limit Information and Control, 10, 447–474.",
        "E. M. Gold: Language identification in the limit // Information and Control // 10 // 447–474 // 1967",
    );
    let new = (
        "Nix, R. P. (1985). Editing by example. Transactions, 7, 612–621.",
        "R. P. Nix: Editing by example // Transactions // 7 // 612–621 // 1985",
    );
    assert_needs(Part::Alignment, Config::default(), &[pair], new);
}

#[test]
fn automata_know_that_pages_hold_no_space() {
    assert_needs(
        Part::Automata,
        Config::default(),
        &[TO_IEEE],
        ("Nix, R. P. (1985). Editing by example. Transactions, 7, 4 612–621.", IN_IEEE),
    );
}

#[test]
fn ngrams_know_what_follows_what() {
    assert_needs(
        Part::Ngrams,
        Config::default(),
        &[TO_IEEE],
        ("Nix, R. P. (1985). Editing by example. Transactions, 7, 4, 612–621.", IN_IEEE),
    );
}

#[test]
fn the_search_finds_no_field_twice() {
    let input = "Nix, R. P. (1985). Editing by example. Transactions, 7(4), 612–621, 640.";
    assert_needs(
        Part::Search,
        Config::default(),
        &[TO_IEEE],
        (input, &IN_IEEE.replace("621", "621, 640")),
    );
}

#[test]
fn rules_choose_a_joint_by_a_cue_in_the_input() {
    let pairs = [
        (
            "Gold, E. M. (1967). Language identification. Information and Control, 10, 447–474.",
            "Gold EM. Language identification. Information and Control 10:447–474, 1967.",
        ),
        (
            "Valiant, L. G. (1984). A theory of the learnable. Communications, 27, 1134–1142.",
            "Valiant LG. A theory of the learnable. Communications 27:1134–1142, 1984.",
        ),
        (
            "Quinlan, J. R. (1986). Induction of decision trees. Machine Learning, 1, 81–106.",
            "Quinlan JR. Induction of decision trees. Machine Learning 1:81–106, 1986.",
        ),
        (
            "Angluin, D. (1988). Queries and concepts. Machine Learning, 2, columns 319–342.",
            "Angluin D. Queries and concepts. Machine Learning 2, cols. 319–342, 1988.",
        ),
        (
            "Haussler, D. (1988). Quantifying bias. Artificial Intelligence, 36, columns 177–221.",
            "Haussler D. Quantifying bias. Artificial Intelligence 36, cols. 177–221, 1988.",
        ),
    ];
    let new = (
        "Nix, R. P. (1985). Editing by example. Transactions, 7, columns 612–621.",
        "Nix RP. Editing by example. Transactions 7, cols. 612–621, 1985.",
    );
    assert_needs(Part::Rules, Config::default(), &pairs, new);
}

#[test]
fn edits_cut_names_and_pages() {
    assert_needs(Part::Edits, Config::default(), &PAIRS, NEW);
}
