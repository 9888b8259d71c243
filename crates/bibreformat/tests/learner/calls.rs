//! Each call of the learner, and its errors.

use bibreformat::{
    Config, Emphasis, Error, Kind, Learner, MAX_REFERENCE_BYTES, Name, NamedField, Person, Reason,
    Role, Side, Taken, Text,
};

use crate::{NEW, PAIRS, configs, taught};

#[test]
fn a_learner_can_be_shared_between_threads() {
    let learner = taught(Config::default(), &PAIRS);
    let predict = || learner.clone().predict(NEW.0).unwrap();
    std::thread::scope(|scope| {
        for thread in [scope.spawn(predict), scope.spawn(predict)] {
            assert_eq!(thread.join().unwrap().text(), NEW.1);
        }
    });
}

#[test]
fn bad_calls_get_typed_errors_and_change_nothing() {
    let mut learner = Learner::new();
    assert!(matches!(learner.predict(NEW.0), Err(Error::Untrained)));
    assert!(matches!(learner.observe(" ", "a"), Err(Error::Empty(Side::Input))));
    assert!(matches!(learner.observe("a", ""), Err(Error::Empty(Side::Output))));
    assert!(matches!(
        learner.observe("a".repeat(MAX_REFERENCE_BYTES + 1), "a"),
        Err(Error::TooLong { side: Side::Input, .. })
    ));
    let inside_a_letter = NamedField { span: (0..1).into(), role: Role::Title };
    assert!(matches!(
        learner.observe_with_fields("é", "e", [inside_a_letter]),
        Err(Error::Field(_))
    ));
    assert_eq!(learner.examples().len(), 0);

    let mut unknowing = Learner::with_config(Config::default().no_knowledge());
    assert!(matches!(unknowing.observe_sample(NEW.1), Err(Error::NeedsKnowledge(_))));
    assert!(matches!(unknowing.read(NEW.0), Err(Error::NeedsKnowledge(_))));
}

#[test]
fn a_contradiction_names_both_outputs() {
    let mut learner = taught(Config::default(), &PAIRS);
    learner.observe(PAIRS[0].0, PAIRS[0].1).unwrap();
    let message = learner.observe(PAIRS[0].0, "Something else.").unwrap_err().to_string();
    assert!(message.contains(PAIRS[0].1) && message.contains("Something else."), "{message}");
    assert_eq!(learner.predict(PAIRS[0].0).unwrap().text(), PAIRS[0].1);
}

#[test]
fn forgetting_an_example_undoes_it() {
    let mut learner = taught(Config::default(), &PAIRS);
    let before = learner.predict(NEW.0).unwrap();
    learner.observe(NEW.0, "R. P. Nix: Editing by example (1985)").unwrap();
    assert_ne!(learner.predict(NEW.0).unwrap(), before);
    assert!(learner.forget(NEW.0).is_some());
    assert_eq!(learner.predict(NEW.0).unwrap(), before);
}

#[test]
fn named_fields_settle_what_a_pair_leaves_open() {
    // The pair alone cannot say which "7" is printed.
    let (input, output) = (
        "Nix, R. P. (1985). Editing by example. Transactions, 7(7), 612–621.",
        "Nix RP. Editing by example. Transactions 7, 612–621 (1985).",
    );
    let roles = [
        (0..10, Role::Author),
        (12..16, Role::Year),
        (19..37, Role::Title),
        (39..51, Role::Journal),
        (53..54, Role::Volume),
        (55..56, Role::Issue),
        (59..68, Role::Pages),
    ];
    for config in configs() {
        let mut learner = Learner::with_config(config);
        learner
            .observe_with_fields(
                input,
                output,
                roles.clone().map(|(span, role)| NamedField { span: span.into(), role }),
            )
            .unwrap();
        let prediction = learner.predict(PAIRS[1].0).unwrap();
        assert_eq!(
            prediction.text(),
            "Gold EM. Language identification in the limit. Information and Control 10, 447–474 (1967)."
        );
        assert_eq!(
            (prediction.left_out()[0].field.as_str(), prediction.left_out()[0].text.as_str()),
            ("issue", "5")
        );
    }
}

#[test]
fn a_reference_is_read_into_a_record_with_no_example() {
    let input = "van Benthem, J., & Whitlow, R. T., Jr. (1997). Exploring logical dynamics. In P. Gärdenfors (Ed.), Belief revision (pp. 12–40). Stanford, CA: CSLI Publications.";
    let reading = Learner::new().read(input).unwrap();
    let record = &reading.record;
    assert!(!reading.needs_review(), "{:?}", reading.reasons);
    assert_eq!(record.kind, Kind::Chapter);
    let first = Person { particle: "van".into(), ..Person::new("J.", "Benthem") };
    let second = Person { suffix: "Jr.".into(), ..Person::new("R. T.", "Whitlow") };
    assert_eq!(record.authors.names, [Name::Person(first), Name::Person(second)]);
    assert_eq!(record.editors.names, [Name::Person(Person::new("P.", "Gärdenfors"))]);
    let fields = [Role::Booktitle, Role::Pages, Role::Place, Role::Publisher]
        .map(|role| record.get(role).unwrap());
    assert_eq!(fields, ["Belief revision", "12–40", "Stanford, CA", "CSLI Publications"]);
}

#[test]
fn a_retyped_entry_becomes_a_pair_and_any_other_a_sample() {
    let list: Vec<Text> = [PAIRS[0].0, PAIRS[1].0, NEW.0].map(Text::from).into();
    let mut learner = Learner::new();
    let taken = learner.observe_like(&list, &[PAIRS[2].1.into(), PAIRS[1].1.into()]).unwrap();
    assert_eq!(taken, [Taken::AsSample, Taken::AsPair(1)]);
    assert_eq!(learner.predict(NEW.0).unwrap().text(), NEW.1);
}

/// `text` with what stands between stars in italics.
fn starred(text: &str) -> Text {
    text.split('*').zip([Emphasis::NONE, Emphasis::ITALIC].into_iter().cycle()).collect()
}

#[test]
fn emphasis_is_learned_for_a_field_and_kept_inside_a_title() {
    for config in configs() {
        let mut learner = Learner::with_config(config);
        let input = starred(
            "Gold, E. M. (1967). Language identification in the limit. *Information and Control*, 10, 447–474.",
        );
        learner.observe(input, starred("E. M. Gold: Language identification in the limit, Information and Control *10*, 447–474 (1967).")).unwrap();
        let prediction = learner.predict(starred("Brenner, S. (1974). The genetics of *Caenorhabditis elegans* worms. *Genetics*, 77, 71–94.")).unwrap();
        assert_eq!(
            *prediction.output(),
            starred(
                "S. Brenner: The genetics of *Caenorhabditis elegans* worms, Genetics *77*, 71–94 (1974)."
            )
        );
    }
}

#[test]
fn three_thousand_authors_are_converted() {
    let families =
        ["Aad", "Abbott", "Okonkwo", "Lindqvist", "Tanaka", "García"].iter().cycle().take(3_000);
    let (inputs, outputs): (Vec<_>, Vec<_>) =
        families.map(|family| (format!("{family}, G. B."), format!("{family} GB"))).unzip();
    let input = format!(
        "{} (2012). Observation of a new particle. Physics Letters, 716(1), 11–29.",
        inputs.join(", ")
    );
    let mut learner = taught(Config::default(), &PAIRS);
    let output = format!(
        "{}. Observation of a new particle. Physics Letters. 2012;716(1):11–29.",
        outputs.join(", ")
    );
    // One whole list shows that the style cuts none.
    learner.observe(input.replace("2012", "2013"), output.replace("2012", "2013")).unwrap();
    assert!(learner.predict(input).unwrap().text() == output);
}

#[test]
fn a_reference_past_the_limit_comes_back_flagged() {
    let input = "word ".repeat(MAX_REFERENCE_BYTES);
    let prediction = taught(Config::default(), &PAIRS).predict(&input).unwrap();
    assert!(prediction.text() == input);
    assert_eq!(prediction.reasons(), [Reason::TooLong(MAX_REFERENCE_BYTES)]);
}
