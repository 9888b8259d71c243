//! The letter case of titles, and the names of journals.

use bibreformat_record::Role;
use bibreformat_styles::{Doubt, Entry, Options, Style, WordUse};
use bibreformat_token::{Emphasis, Text};

use crate::{article, record};

fn word_use(word: &str) -> WordUse {
    let is_in = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    match () {
        () if is_in(
            "theory learning study growth cells history states united vitamin editing line",
        ) =>
        {
            WordUse::Common
        }
        () if is_in("field new river human") => WordUse::Either,
        () if is_in("europe york turing") => WordUse::Name,
        () => WordUse::Unknown,
    }
}

fn titled(style: &str, title: impl Into<Text>, expects_title_case: Option<bool>) -> Entry {
    let mut work = article("");
    work.set(Role::Title, title);
    let options = Options::default().recasing(&word_use).expecting_title_case(expects_title_case);
    Style::named(style).unwrap().render_with(&work, &options)
}

#[test]
fn titles_get_the_case_that_the_guide_asks_for() {
    #[rustfmt::skip]
    let cases = [
        ("apa", "A Theory of Learning in Europe", "A theory of learning in Europe"),
        ("apa", "Growth of mRNA and p53 in T Cells", "Growth of mRNA and p53 in T cells"),
        ("apa", "Field Theory: A Study of Vitamin A", "Field theory: A study of vitamin A"),
        ("apa", "Field theory: a study", "Field theory: A study"),
        ("vancouver", "Field theory: A study", "Field theory: a study"),
        ("vancouver", "Growth: New York in history", "Growth: New York in history"),
        ("apa", "The Growth of New York and the United States", "The growth of New York and the United States"),
        ("apa", "A Study of Phosphorylation", "A study of phosphorylation"),
        ("apa", "A THEORY OF LEARNING IN EUROPE", "A theory of learning in Europe"),
        ("chicago", "A THEORY OF LEARNING IN EUROPE", "A Theory of Learning in Europe"),
        ("chicago", "A study of off-line editing", "A Study of Off-Line Editing"),
        ("apa", "Ethik und der Geist des Kapitalismus", "Ethik und der Geist des Kapitalismus"),
        ("apa", "Growth of cells in the Human Field", "Growth of cells in the Human Field"),
    ];
    for (style, title, wanted) in cases {
        let entry = titled(style, title, None);
        assert!(entry.text.as_str().contains(wanted) && entry.doubts.is_empty(), "{entry:?}");
    }
}

#[test]
fn only_english_titles_get_title_case() {
    for title in [
        "Über sinnliche Wahrnehmung",
        "Tratado sobre ciencias naturales",
        "Wstęp do teorii mnogości i topologii",
        "Теория вероятностей и математическая статистика",
        "Histoire de la France",
    ] {
        assert!(titled("chicago", title, None).text.as_str().contains(title), "{title}");
    }
    for (title, wanted) in [
        ("De novo protein design", "De Novo Protein Design"),
        ("Why cells die", "Why Cells Die"),
        ("Fast EM algorithms", "Fast EM Algorithms"),
        ("A naïve approach", "A Naïve Approach"),
        ("Gödel’s theorem in αβ models", "Gödel’s Theorem in αβ Models"),
    ] {
        assert!(titled("chicago", title, None).text.as_str().contains(wanted), "{title}");
    }
}

#[test]
fn title_case_spares_an_abbreviation_with_inner_dots() {
    let entry = titled("chicago", "Growth, i.e. change", None);
    assert!(entry.text.as_str().contains("Growth, i.e. Change"), "{entry:?}");
    let entry = Style::named("apa").unwrap().render(&article("series = {n.s.},"));
    assert!(entry.text.as_str().contains("Surveys, n.s., 15(3)"), "{entry:?}");
}

#[test]
fn a_word_that_may_be_a_name_keeps_its_capital_and_is_flagged() {
    let entry = titled("apa", "A Study of Growth in Zarnia", None);
    assert!(entry.text.as_str().contains("A study of growth in Zarnia"));
    assert_eq!(entry.doubts, [Doubt::LetterCase { words: vec!["Zarnia".into()] }]);

    let among_sentences = titled("apa", "The Human Growth Study", Some(false));
    assert!(
        among_sentences.text.as_str().contains("The Human Growth Study")
            && among_sentences.needs_review
    );
    assert!(titled("apa", "The Human Field", Some(true)).text.as_str().contains("The human field"));
}

#[test]
fn italics_and_formulas_are_spared() {
    let runs = [
        ("Growth of ", Emphasis::NONE),
        ("Human", Emphasis::ITALIC),
        (" Cells at ", Emphasis::NONE),
        (r"$\bar{p}$", Emphasis::FORMULA),
    ];
    let title: Text = runs.into_iter().collect();
    assert!(
        titled("apa", &title, None).text.as_str().contains(r"Growth of Human cells at $\bar{p}$")
    );
    assert!(titled("chicago", &title, None).text.as_str().contains(r"Cells at $\bar{p}$"));
}

#[test]
fn only_some_guides_lower_the_title_of_a_book() {
    let book = record("@book{b, author = {Kuhn, T.}, title = {A Theory of Growth}, year = 1962}");
    let options = Options::default().recasing(&word_use);
    for (style, wanted) in [("apa", "A theory of growth"), ("ieee", "A Theory of Growth")] {
        assert!(
            Style::named(style)
                .unwrap()
                .render_with(&book, &options)
                .text
                .as_str()
                .contains(wanted)
        );
    }
}

#[test]
fn journals_are_abbreviated_or_spelled_out_as_the_style_asks() {
    let respelled = |style, journal: &str| {
        let options = Options::default().respelling_journals(true);
        Style::named(style)
            .unwrap()
            .render_with(&article(&format!("journal = {{{journal}}},")), &options)
    };
    for (style, journal, wanted) in [
        ("nature", "Annals of Neurology", " Ann. Neurol. 15"),
        ("vancouver", "Annals of Neurology", " Ann Neurol. 1983"),
        ("vancouver", "Ann. Neurol.", " Ann Neurol. 1983"),
        ("apa", "Ann Neurol", " Annals of Neurology, 15"),
    ] {
        let entry = respelled(style, journal);
        assert!(entry.text.as_str().contains(wanted) && !entry.needs_review, "{entry:?}");
    }
    assert_eq!(
        respelled("apa", "Ann. Phys.").doubts,
        [Doubt::AmbiguousJournal { name: "Ann. Phys.".into() }]
    );
    assert_eq!(
        respelled("apa", "J. Zarn. Stud.").doubts,
        [Doubt::UnknownJournal { name: "J. Zarn. Stud.".into() }]
    );
}
