//! Alignments of references, and their laws.

use bibreformat_align::{AlignError, MAX_BYTES, MAX_WORDS, Options, Source, align};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The output with each field as `<text@offset of its source>`.
fn marked(input: &str, output: &str) -> String {
    let best = &align(input, output, &Options::default()).unwrap()[0];
    let pieces = best.segments().iter().map(|segment| match segment.source.span() {
        Some(span) => format!("<{}@{}>", segment.output.of(output), span.start),
        None => segment.output.of(output).to_owned(),
    });
    pieces.collect()
}

#[test]
fn fields_find_their_sources() {
    let cases = [
        (
            "Angluin, D. (1982). Inference of reversible languages.",
            "<D@9>. <Angluin@0>. <Inference of Reversible Languages@20>. <1982@13>.",
        ),
        ("H. Ahonen, H. Mannila", "<Ahonen@3>, <H@0>., <Mannila@14>, <H@11>."),
        ("Ahonen, H., Mannila, H.", "<H@8>. <Ahonen@0>, <H@21>. <Mannila@12>"),
        ("Helena Ahonen and Heikki Mannila", "<Ahonen@7> <H@0>, <Mannila@25> <H@18>"),
        ("H. H. Ahonen", "<Ahonen@6>, <H. H@0>."),
        ("Smith JA, Jones AJ", "<J@6>. <A@7>. <Smith@0> and <A@16>. <J@17>. <Jones@10>"),
        ("John A. Smith", "<Smith@8> <J@0><A@5>"),
        ("Nature 2(2), 741-765", "<Nature@0>, vol. <2@7>, no. <2@9>, pp. <741@13>–<65@17>"),
        ("Fu, Booth. Trees and graphs", "<Fu@0> and <Booth@4>: <Trees and graphs@11>"),
        ("In vivo tests. Cell Biology", "<In vivo tests@0>. In <Cell Biology@15>"),
        ("Gold 1967", "<gold@0>:<1967@5> <Gold@0>"),
        ("Müller, Ö.", "<Ö@9>. <MULLER@0>"),
    ];
    for (input, expected) in cases {
        let pieces = expected.split(['<', '>']);
        let output: String = pieces.filter_map(|piece| piece.split('@').next()).collect();
        assert_eq!(marked(input, &output), expected);
    }
}

#[test]
fn a_runner_up_reads_a_small_word_as_a_constant() {
    let (input, output) = ("Fu and Booth", "Fu and Booth");
    let found = align(input, output, &Options::default().paths(2)).unwrap();
    assert_eq!(found[0].segments().len(), 1);
    assert!(found[1].segments().iter().any(|segment| segment.source == Source::Constant));
}

#[test]
fn thousands_of_authors_keep_their_own_initials() {
    let names = (0..3000).map(|n| (["H", "J", "H"][n % 3], format!("Name{}", n * n % 2999)));
    let (input, output): (String, String) = names
        .map(|(given, family)| (format!("{given}. {family}, "), format!("{family}, {given}., ")))
        .unzip();
    let best = &align(&input, &output, &Options::default()).unwrap()[0];
    let sources: Vec<_> = best.segments().iter().filter_map(|piece| piece.source.span()).collect();
    assert_eq!(sources.len(), 6000);
    assert!(sources.chunks(2).all(|name| name[1].end + 2 == name[0].start));
}

#[test]
fn texts_past_the_limits_are_refused() {
    let refusal = |text: String| align("a", &text, &Options::default()).unwrap_err();
    let (bytes, words) = (MAX_BYTES + 1, MAX_WORDS + 1);
    assert_eq!(refusal(",".repeat(bytes)), AlignError::TooLong { bytes });
    assert_eq!(refusal("a ".repeat(words)), AlignError::TooManyWords { words });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn an_alignment_rebuilds_the_output(
        input in "[abABÉéßﬁ\u{301}12 .,-]{0,24}",
        output in "[abABÉéßﬁ\u{301}12 .,-]{0,24}",
    ) {
        let found = align(&input, &output, &Options::default().paths(4)).unwrap();
        prop_assert!(!found.is_empty() && found.is_sorted_by_key(|alignment| alignment.cost()));
        for alignment in found {
            prop_assert_eq!(&alignment.rebuild(&input, &output), &output);
        }
    }
}
