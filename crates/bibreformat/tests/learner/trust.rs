//! What a prediction says about itself.

use bibreformat::{Config, Origin, Priorities};

use crate::{NEW, PAIRS, configs, taught};

#[test]
fn a_reference_like_the_examples_is_not_flagged() {
    for config in configs() {
        let prediction = taught(config, &PAIRS).predict(NEW.0).unwrap();
        assert_eq!((prediction.text(), prediction.reasons()), (NEW.1, &[][..]));
    }
}

#[test]
fn each_piece_has_its_origin() {
    let prediction = taught(Config::default(), &PAIRS).predict(NEW.0).unwrap();
    let describe = |piece: &bibreformat::Piece| match piece.origin {
        Origin::Copied(span) => format!("<{}>", span.of(NEW.0)),
        Origin::Edited(span) => format!("[{}]", span.of(NEW.0)),
        _ => piece.span.of(prediction.text()).to_owned(),
    };
    let described: String = prediction.pieces().iter().map(describe).collect();
    assert_eq!(
        described,
        "[Nix, R. P.]. <Editing by example>. <Transactions on Programming Languages>. <1985>;<7>(<4>):[612–621]."
    );
}

#[test]
fn an_open_choice_gives_a_runner_up() {
    // "81–106" shows no shortening, so it is open whether "612–621" is shortened.
    let learner = taught(Config::default().no_knowledge(), &PAIRS[2..3]);
    let prediction = learner.predict(NEW.0).unwrap();
    assert!(prediction.text().ends_with("612–621.") && prediction.needs_review());
    assert!(
        prediction.runners_up().iter().any(|rival| rival.text == NEW.1),
        "{:?}",
        prediction.runners_up()
    );
}

#[test]
fn the_example_with_a_slip_is_named() {
    for (slip, mended) in
        [("identifcation", "identification"), ("1976", "1967"), ("1967:10", "1967;10")]
    {
        let output = PAIRS[1].1.replace(mended, slip);
        let learner =
            taught(Config::default(), &[PAIRS[0], (PAIRS[1].0, &output), PAIRS[2], PAIRS[3]]);
        let suspects = learner.suspects();
        assert_eq!(suspects.len(), 1, "{slip}: {suspects:?}");
        assert_eq!(suspects[0].input.as_str(), PAIRS[1].0);
        assert!(
            suspects[0].written.contains(slip) && suspects[0].expected.contains(mended),
            "{suspects:?}"
        );
    }
    assert_eq!(taught(Config::default(), &PAIRS).suspects(), []);
}

#[test]
fn the_kind_that_most_rows_lack_has_the_highest_priority() {
    let house = |input| {
        (
            input,
            "[1967] GOLD EM | Language identification in the limit | Information and Control | 10.5 | 447–474",
        )
    };
    let learner = taught(Config::default(), &[house(PAIRS[1].0)]);
    let list = [
        "Hall, M. A. (1999). Correlation-based feature selection. PhD thesis, University of Waikato.",
        "Vapnik, V. N. (1998). Statistical learning theory. New York: Wiley.",
        "Duda, R. O. (1973). Pattern classification. New York: Wiley.",
        "Pearl, J. (1988). Probabilistic reasoning. San Mateo: Morgan Kaufmann.",
        NEW.0,
    ];
    let predictions = list.map(|input| learner.predict(input).unwrap());
    let priorities =
        predictions.each_ref().map(|prediction| Priorities::new(&predictions).of(prediction));
    assert!(priorities[1] > priorities[0] && priorities[0] > priorities[4], "{priorities:?}");
}

#[test]
fn the_explanation_is_in_plain_words() {
    let learner = taught(Config::default(), &PAIRS);
    let learned = learner.explain().unwrap().to_string();
    for phrase in [
        "issue: in 4 of 4 examples",
        "article: <author>. <title>. <journal>. <year>;<volume>(<issue>):<pages>.  (4)",
        "no dots after initials",
    ] {
        assert!(learned.contains(phrase), "{learned}");
    }
    let read = learner.explain_reference(NEW.0).unwrap().to_string();
    assert!(read.contains("Read as an article\n  author: R. P. Nix\n  year: 1985\n"), "{read}");
}
