//! What a program reports, what it refuses, and its laws.

use bibreformat_splice::{MAX_BYTES, MAX_PAIRS, Program};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn surnames() -> Program {
    Program::learn(&[("Dana Angluin", "ANGLUIN, D."), ("Mark Gold", "GOLD, M.")]).unwrap()
}

#[test]
fn pieces_name_their_sources() {
    let input = "Robert Nix";
    let spliced = surnames().apply(input).unwrap();
    let pieces = spliced.pieces.iter().map(|piece| {
        (piece.output.of(&spliced.text), piece.input.map(|span| span.of(input)), piece.recased)
    });
    assert_eq!(
        pieces.collect::<Vec<_>>(),
        [
            ("NIX", Some("Nix"), true),
            (", ", None, false),
            ("R", Some("R"), false),
            (".", None, false)
        ]
    );
    assert_eq!(spliced.gaps.iter().map(|gap| gap.of(input)).collect::<Vec<_>>(), ["obert "]);
    assert!(spliced.confidence > 0.9 && !spliced.new_text_in_gap);
}

#[test]
fn an_input_that_the_examples_leave_open_is_doubted() {
    let spliced = surnames().apply("John Stuart Mill").unwrap();
    assert_eq!(spliced.text, "MILL, J.");
    assert!(spliced.confidence < 0.7 && spliced.new_text_in_gap);
    assert!(spliced.runners_up.iter().any(|other| other.text == "STUART MILL, J."));
}

#[test]
fn an_accent_stays_with_its_letter() {
    assert_eq!(surnames().apply("E\u{301}mile Borel").unwrap().text, "BOREL, E\u{301}.");
}

#[test]
fn an_input_without_the_pieces_gives_nothing() {
    assert_eq!(surnames().apply(""), None);
}

#[test]
fn contradictions_and_look_ups_have_no_program() {
    assert!(Program::learn(&[]).is_none());
    assert!(Program::learn(&[("a b", "a"), ("a b", "b")]).is_none());
    assert!(Program::learn(&[("1", "January"), ("2", "February"), ("10", "October")]).is_none());
}

#[test]
fn pairs_past_the_limits_have_no_program() {
    let learns_copy = |texts: &[String]| {
        Program::learn(&texts.iter().map(|text| (&**text, &**text)).collect::<Vec<_>>()).is_some()
    };
    let numbers: Vec<_> = (0..=MAX_PAIRS).map(|number| number.to_string()).collect();
    assert!(learns_copy(&numbers[1..]) && !learns_copy(&numbers));
    assert!(learns_copy(&["a".repeat(MAX_BYTES)]) && !learns_copy(&["a".repeat(MAX_BYTES + 1)]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_program_fits_its_pairs_in_any_order(
        rows in prop::collection::vec(("[abBßİ\u{301}1 .-]{0,6}", "[abBßİ\u{301}1 .-]{0,4}", 0..4), 1..4),
        other in "[abBßİ\u{301}1 .-]{0,10}",
    ) {
        let owned = rows.iter().map(|(a, b, form)| {
            let output = [format!("{b}:{a}"), a.to_uppercase(), a.to_lowercase(), b.clone()];
            (format!("{a} {b}"), output[*form as usize].clone())
        });
        let owned: Vec<_> = owned.collect();
        let mut pairs: Vec<_> = owned.iter().map(|(input, output)| (&**input, &**output)).collect();
        let program = Program::learn(&pairs);
        pairs.reverse();
        let applied = |program: &Option<Program>| program.as_ref().map(|p| (p.to_string(), p.apply(&other)));
        prop_assert_eq!(applied(&program), applied(&Program::learn(&pairs)));
        if let Some(program) = program {
            for (input, output) in pairs {
                let spliced = program.apply(input).unwrap();
                prop_assert_eq!(&spliced.text, output);
                prop_assert!((0.0..=1.0).contains(&spliced.confidence));
                let pieces = spliced.pieces.iter().map(|piece| piece.output.of(output));
                prop_assert_eq!(pieces.collect::<String>(), output);
            }
        }
    }
}
