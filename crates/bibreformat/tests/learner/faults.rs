//! Ways in which content can be lost, changed or handed from one work to another.

use bibreformat::{Config, Kind, Learner, Name, Parser, Reason, Role, Taken, Text};

use crate::{NEW, PAIRS, configs, taught};

#[test]
fn a_mended_surname_stays_with_its_work() {
    let mended = (
        "Grvoes, T. (1973). Incentives in teams. Econometrica, 41(4), 617–631.",
        "Groves T. Incentives in teams. Econometrica. 1973;41(4):617–31.",
    );
    for config in configs() {
        for others in 0..PAIRS.len() {
            let learner = taught(config.clone(), &[&PAIRS[..others], &[mended]].concat());
            let prediction = learner.predict(NEW.0).unwrap();
            // Alone, the pair does not show how a name is laid out.
            let is_open =
                others == 0 && prediction.needs_review() && !prediction.text().contains("Groves");
            assert!(prediction.text() == NEW.1 || is_open, "{prediction:?}");
            let suspects = learner.suspects();
            assert!(
                matches!(&suspects[..], [slip] if slip.written.starts_with("Groves") && slip.expected.starts_with("Grvoes")),
                "{suspects:?}"
            );
        }
    }
}

#[test]
fn a_title_keeps_the_marks_at_its_ends() {
    let titles = [
        "A history of C++",
        "Generics in C#",
        "Cutting emissions by 50%",
        "Binding of Na+ and K+",
        "≥65 years and frail",
        "£5 a day",
        "(+)-Catechin in tea",
        "#MeToo and politics",
        ".NET in practice",
        "(In)visible cities",
        "(De)constructing the city",
        "Superconductivity at high T_c",
    ];
    let (learners, parser) = (configs().map(|config| taught(config, &PAIRS)), Parser::new());
    for title in titles {
        let [input, output] = [NEW.0, NEW.1].map(|text| text.replace("Editing by example", title));
        assert_eq!(parser.read(&input).record.get(Role::Title), Some(title));
        learners
            .iter()
            .for_each(|learner| assert_eq!(learner.predict(&input).unwrap().text(), output));
    }
}

#[test]
fn a_sign_that_stands_alone_is_kept_or_named() {
    for title in ["Editing towards ∞", "★ Editing by example", "Editing by example ✅"] {
        let sign = title.matches(|c: char| !c.is_ascii()).next().unwrap();
        let prediction = taught(Config::default(), &PAIRS)
            .predict(NEW.0.replace("Editing by example", title))
            .unwrap();
        let is_named = prediction.reasons().iter().any(|reason| reason.to_string().contains(sign));
        assert!(prediction.text().contains(sign) || is_named, "{prediction:?}");
    }
}

#[test]
fn a_sample_of_a_sibling_work_is_no_pair() {
    let list = [Text::from(
        "Hamilton, W. D. (1964). The genetical evolution of social behaviour. II. Journal of Theoretical Biology, 7(1), 17–52.",
    )];
    let sample = "W. D. Hamilton, “The genetical evolution of social behaviour. I,” Journal of Theoretical Biology, vol. 7, no. 1, pp. 1–16, 1964.";
    let mut learner = Learner::new();
    assert_eq!(learner.observe_like(&list, &[sample.into()]).unwrap(), [Taken::AsSample]);
    assert_eq!(
        learner.predict(&list[0]).unwrap().text(),
        sample.replace(". I,", ". II,").replace("1–16", "17–52")
    );
}

#[test]
fn leaving_out_a_title_is_flagged_unless_the_examples_do() {
    let untitled = PAIRS.map(|(input, output)| {
        (
            input,
            [output.split(". ").next().unwrap(), output.splitn(3, ". ").last().unwrap()].join(". "),
        )
    });
    let learner = taught(
        Config::default(),
        &untitled.iter().map(|(input, output)| (*input, output.as_str())).collect::<Vec<_>>(),
    );
    let prediction = learner.predict(NEW.0).unwrap();
    assert_eq!(
        (prediction.text(), prediction.reasons()),
        (&*NEW.1.replace("Editing by example. ", ""), &[][..])
    );
    assert_eq!(prediction.left_out()[0].text, "Editing by example");
    let book =
        learner.predict("Chomsky, N. (1957). Syntactic structures. The Hague: Mouton.").unwrap();
    assert!(book.text().contains("Syntactic structures") || book.needs_review(), "{}", book.text());
}

#[test]
fn identity_pairs_leave_a_lone_row_of_another_kind_as_it_is() {
    let article = "GOLD EM | Language identification in the limit | Information and Control | 10.5 | 447–474 | 1967";
    let book = "CHOMSKY N | Syntactic structures | Mouton @ The Hague | second impression | 1957";
    let mut learner = taught(Config::default(), &[(article, article)]);
    learner.study([book]);
    assert_eq!(learner.predict(book).unwrap().text(), book);
}

#[test]
fn what_is_no_reference_stays_as_it_was() {
    for text in
        ["We are grateful to the staff of the archive for their patience.", "Appendix B", "???"]
    {
        let prediction = taught(Config::default(), &PAIRS).predict(text).unwrap();
        assert_eq!((prediction.text(), prediction.reasons()), (text, &[Reason::Unreadable][..]));
    }
}

#[test]
fn awkward_entries_are_read_into_the_right_fields() {
    use Role::*;
    let cases: [(&str, &[(Role, &str)]); 12] = [
        (
            "Ames, Nora B. \"Public Gardens.\" In The Urban World, edited by Paul Rieder, 591–610. New York: Routledge, 2008.",
            &[(Booktitle, "The Urban World")],
        ),
        (
            "C. S. Xu and L. Zeller, “Repairing programs by dialogue,” arXiv preprint arXiv:2301.13999, 2023.",
            &[(Arxiv, "2301.13999")],
        ),
        (
            "P. Lanner, Reviews of Modern Physics 81, 1199 (2009), 0801.1999.",
            &[(Pages, "1199"), (Arxiv, "0801.1999")],
        ),
        (
            "Oyama TA, Chase DC. Low blood pressure in the elderly. Archives of Surgery (Chicago, Ill: 1960). 2011 Jul;146(7):865–9.",
            &[(Title, "Low blood pressure in the elderly"), (Year, "2011"), (Pages, "865–9")],
        ),
        (
            "Alban H, Atter J. Patient factors in trauma care. Scand J Trauma [Internet]. 2023 Nov [cited 2024 Sep 5];31(1):87. Available from: https://doi.org/10.5555/s13049-023",
            &[(Doi, "10.5555/s13049-023"), (Accessed, "2024 Sep 5"), (Pages, "87")],
        ),
        (
            "“lintkit,” https://example.org/lintkit.",
            &[(Title, "lintkit"), (Url, "https://example.org/lintkit")],
        ),
        (
            "M. Mikos, “Tuning language models,” January 2023. [Online]. Available: http://example.org/94380/",
            &[(Month, "January"), (Year, "2023")],
        ),
        (
            "Mander, Karin. “Two Women Speak.” The Chronicle of Higher Education, November 11, 2017.",
            &[(Day, "11"), (Journal, "The Chronicle of Higher Education")],
        ),
        (
            "Wehner, M. (1978 [1922]). Towns and trade. Berkeley: University of California Press.",
            &[(Year, "1978"), (OriginalYear, "1922"), (Title, "Towns and trade")],
        ),
        (
            "Crane, Alexander. Africa and Europe. 1891. Reprint. Miami: Mnemosyne Publishing, 1969.",
            &[(Year, "1969"), (OriginalYear, "1891"), (Title, "Africa and Europe")],
        ),
        (
            "Holm, Erik. Contra Marcum [Against Mark]. Translated and edited by Ann Reed. 5 vols. Oxford: Clarendon Press, 1965.",
            &[(Volumes, "5"), (Place, "Oxford")],
        ),
        (
            "Lund, P. (2010). Salt and strokes. Stroke, n.s. 41(3), 240–245.",
            &[(Issue, "3"), (Pages, "240–245")],
        ),
    ];
    let parser = Parser::new();
    for (input, fields) in cases {
        let record = parser.read(input).record;
        fields
            .iter()
            .for_each(|&(role, value)| assert_eq!(record.get(role), Some(value), "{record:?}"));
    }
    let series = parser.read(cases[11].0).record;
    assert!(series.fields.values().any(|value| value.as_str().contains("n.s")), "{series:?}");
    assert_eq!(
        [1, 7].map(|case| parser.read(cases[case].0).record.kind),
        [Kind::Preprint, Kind::Newspaper]
    );
}

#[test]
fn awkward_names_are_read_whole() {
    let families = |input: &str| -> Vec<String> {
        let family =
            |name| if let Name::Person(person) = name { person.family } else { name.to_string() };
        Parser::new().read(input).record.authors.names.into_iter().map(family).collect()
    };
    // Bare family names look like inverted ones.
    let one = Parser::new().read("Beck, Ulrich. Risikogesellschaft. Frankfurt: Suhrkamp, 1986.");
    assert_eq!(one.record.authors.names.len(), 1);
    let bare = Parser::new().read("Kang, Korda, Platt, J. Chem. Phys. 122, 174301 (2005).");
    assert_eq!(
        bare.record.authors.names,
        ["Kang", "Korda", "Platt"].map(|name| Name::Literal(name.into()))
    );
    assert_eq!(
        families("RAMBERT Thierry (2011). La ville et ses marges. Revue urbaine, 6, 12–30."),
        ["Rambert"]
    );
    assert_eq!(families("王, 小明 (2008). 深度学习研究. 计算机学报, 10(1), 70–79."), ["王"]);
}
