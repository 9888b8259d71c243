//! Cuts any text into references. Nothing is invented, and nothing is lost without a notice.
#![no_main]

use bibreformat_fuzz::lists::{check_list, letters};
use bibreformat_io::{Entry, WordTest, split_label, split_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let given = letters(text);
    let knows_half: WordTest = &|word| word.len() % 2 == 0;
    for is_word in [None, Some(knows_half)] {
        let list = split_text(text, is_word);
        check_list(&list);
        let of_entry = |entry: &Entry| letters(entry.labelled_text().as_str());
        let kept: String = list.entries.iter().map(of_entry).collect();
        let mut rest = given.chars();
        assert!(kept.chars().all(|c| rest.any(|it| it == c)), "text is invented: {list:?}");
        let reports_a_skip = list.notices.iter().any(|notice| notice.entry.is_none());
        assert!(reports_a_skip || kept == given, "text is lost in silence: {list:?}");
    }
    let (label, rest) = split_label(&text.into());
    assert_eq!(letters(&label.unwrap_or_default()) + &letters(rest.as_str()), given);
});
