//! A record that is written to a file and read back is set as it was before.

use bibreformat_record::{Kind, Name, Person, Record, Role};
use bibreformat_styles::{Options, RecordFormat, RecordWriter, Style};
use bibreformat_token::{Emphasis, Text};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::{rare_works, works};

const FORMATS: [RecordFormat; 3] = [RecordFormat::Bibtex, RecordFormat::Ris, RecordFormat::CslJson];

fn styles() -> Vec<Style> {
    let named = ["apa", "vancouver", "chicago", "ieee"].map(|name| Style::named(name).unwrap());
    named.into_iter().chain([Style::plain()]).collect()
}

fn check(record: &Record, styles: &[Style]) -> Result<(), TestCaseError> {
    let options = Options::default().respelling_journals(true);
    for format in FORMATS {
        let mut writer = RecordWriter::new(format, Vec::new());
        writer.write(record).unwrap();
        let file = String::from_utf8(writer.finish().unwrap()).unwrap();
        let read = format.read(&file).entries.remove(0);
        prop_assert!(read.unread.is_empty(), "{:?}\n{file}", read.unread);
        for style in styles {
            let [direct, through] =
                [record, &read.record].map(|it| style.render_with(it, &options).text);
            prop_assert!(direct == through, "{}\n{direct}\n{through}\n{file}", style.title());
        }
    }
    Ok(())
}

#[test]
fn works_of_every_kind_go_round() {
    let styles = styles();
    works().iter().chain(&rare_works()).for_each(|work| check(work, &styles).unwrap());
}

#[test]
fn a_lone_brace_in_a_formula_leaves_a_bibtex_entry_whole() {
    let cases = [
        (r"$\left\{ x \right.$", r"$\left\lbrace  x \right.$"),
        (r"$a\}\\{b}$", r"$a\rbrace \\{b}$"),
        (r"\set{\{}", r"\set{{\textbraceleft}}"),
        (r"$\{a\}$", r"$\{a\}$"),
    ];
    for (formula, written) in cases {
        let mut record = Record::new(Kind::Book);
        let runs = [("On ", Emphasis::NONE), (formula, Emphasis::FORMULA)];
        record.set(Role::Title, Text::from_iter(runs));
        let mut writer = RecordWriter::new(RecordFormat::Bibtex, Vec::new());
        writer.write(&record).unwrap();
        let file = String::from_utf8(writer.finish().unwrap()).unwrap();
        assert!(file.contains(written), "{file}");
        assert_eq!(RecordFormat::Bibtex.read(&file).entries.len(), 1, "{file}");
    }
}

fn values(role: Role) -> Vec<Text> {
    let texts: &[&str] = match role {
        Role::Title => {
            let runs = [
                ("Über ", Emphasis::NONE),
                ("E. coli", Emphasis::ITALIC),
                (" at 10", Emphasis::NONE),
                ("6", Emphasis::RAISED),
                (" and ", Emphasis::NONE),
                (r"$\frac{1}{2}$", Emphasis::FORMULA),
                (" αβ ", Emphasis::NONE),
                ("bc", Emphasis::SMALL_CAPS),
            ];
            return vec![
                runs.into_iter().collect(),
                "50% of C++ & <i>: a “test”?".into(),
                "5 µg, 1–2 &amp; 3".into(),
            ];
        }
        Role::Year => &["1998", "1998b", "in press", "n.d.", "1990–1995", "1997-8"],
        Role::Month => &["Mar.", "11", "Spring", "Jan-Feb"],
        Role::Day => &["7", "17–19"],
        Role::Pages => &["141-58", "e0417726", "7-7", "98–108 e104", "S1–S9, 12"],
        Role::Edition => &["second", "3rd", "Rev."],
        Role::Accessed | Role::OnlineDate | Role::EventDate => {
            &["17 May 2020", "05/06/2020", "June 12–15, 2019"]
        }
        Role::OriginalYear => &["1922", "1867–1894"],
        Role::Doi => &["10.1000/a_b(1)"],
        Role::Url => &["https://example.org/~a_b?c=1#d", "https://doi.org/10.1000/c"],
        Role::Isbn => &["978-0-262-03384-8", "0028-0836"],
        Role::Arxiv => &["2301.13999v2", "hep-ph/9607731"],
        Role::Note => &["Erratum in: Stroke 42", "PMID: 123", "https://example.org/note"],
        Role::Genre => &["PhD thesis", "Working paper", "Technical Report"],
        Role::Journal => &["Annals of Neurology"],
        Role::Publisher | Role::Place => &["Taylor and Francis", "Washington, DC"],
        Role::Volume
        | Role::Issue
        | Role::Number
        | Role::SeriesNumber
        | Role::Volumes
        | Role::PageCount => &["12", "3A"],
        _ => &["Some words"],
    };
    texts.iter().map(|&text| text.into()).collect()
}

fn any_record() -> impl Strategy<Value = Record> {
    let person = |given: &str, particle: &str, family: &str, suffix: &str| {
        Name::Person(Person {
            particle: particle.into(),
            suffix: suffix.into(),
            ..Person::new(given, family)
        })
    };
    let names = vec![
        person("JR", "van der", "Walt", ""),
        person("Jean-Paul", "d’", "Alembert", "Jr."),
        person("José", "", "Ortega y Gasset", ""),
        person("M.", "", "de la Cruz", ""),
        person("", "", "Plato", ""),
        Name::Literal("Department of Health, Education, and Welfare".into()),
    ];
    let people = (subsequence(names, 0..3), any::<bool>());
    let none = Record::new(Kind::Other);
    let roles: Vec<_> = Role::ALL
        .iter()
        .copied()
        .filter(|&it| none.people(it).is_none() && it != Role::Label)
        .collect();
    let fields = subsequence(roles, 2..14).prop_flat_map(|roles| {
        roles.into_iter().map(|role| (Just(role), select(values(role)))).collect::<Vec<_>>()
    });
    (select(Kind::ALL), [people.clone(), people.clone(), people], fields).prop_map(
        |(kind, people, fields)| {
            let mut record = Record::new(kind);
            for (list, (names, others)) in
                [&mut record.authors, &mut record.editors, &mut record.translators]
                    .into_iter()
                    .zip(people)
            {
                (list.others, list.names) = (others && !names.is_empty(), names);
            }
            fields.into_iter().for_each(|(role, text)| record.set(role, text));
            record
        },
    )
}

#[test]
fn any_record_goes_round() {
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 3000,
        ..Config::default()
    };
    let styles = styles();
    if let Err(TestError::Fail(reason, _) | TestError::Abort(reason)) =
        TestRunner::new(config).run(&any_record(), |it| check(&it, &styles))
    {
        panic!("{reason}");
    }
}
