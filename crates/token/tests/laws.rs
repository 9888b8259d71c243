//! The laws of tokens and of text with emphasis.

use bibreformat_token::{Emphasis, Shape, Text, fold, tokens};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn runs() -> impl Strategy<Value = Vec<(String, Emphasis)>> {
    let emphasis = any::<(bool, bool)>().prop_map(|(italic, bold)| Emphasis { italic, bold });
    prop::collection::vec(("\\PC{0,6}", emphasis), 0..6)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn tokens_tile_the_text(text in any::<String>()) {
        prop_assert!(tokens(&text).all(|token| !token.span.is_empty()));
        let rebuilt: String = tokens(&text).map(|token| token.span.of(&text)).collect();
        prop_assert_eq!(rebuilt, text);
    }

    #[test]
    fn slices_at_tokens_rebuild_text_and_emphasis(runs in runs()) {
        let text: Text = runs.into_iter().collect();
        let mut rebuilt = Text::new();
        for token in text.tokens() {
            let slice = text.slice(token.span);
            prop_assert_eq!(slice.emphasis_at(0), token.emphasis);
            rebuilt.append(&slice);
        }
        prop_assert_eq!(rebuilt, text);
    }
}

#[test]
fn shapes_hold_in_any_script() {
    use Shape::*;
    let cases = [
        ("E\u{301}", Initial),
        ("Жаворонская", Capitalized),
        ("mRNA", Mixed),
        ("林晓岚", Uncased),
        ("1998a", Suffixed),
        ("S114", Code),
        ("1234567", Digits(5)),
    ];
    for (word, shape) in cases {
        assert_eq!(tokens(word).map(|token| token.shape).collect::<Vec<_>>(), [shape], "{word}");
    }
}

#[test]
fn spellings_fold_alike() {
    assert_eq!(fold("Eﬃcient"), "efficient");
    assert_eq!(fold("Größe"), fold("GRO\u{308}SSE"));
}
