//! The parser on made-up styles, with no knowledge but the forms of values.

use bibreformat_generate::{Dice, Style, Written, record};
use bibreformat_parse::{Breadth, Counter, Hints, MAX_WORDS, Parse, Parser, Priors, Scratch};
use bibreformat_record::{Ablation, Class, Field, Part, Role};
use bibreformat_search::Stop;

const BROAD: Breadth = Breadth { parses: 6, margin: 12.0 };

/// So many references in the style of this seed.
fn list(seed: u64, count: usize) -> Vec<Written> {
    let mut dice = Dice::new(seed);
    let style = Style::new(&mut dice, 0.6);
    (0..count).map(|_| style.write(&record(&mut dice))).collect()
}

fn taught(examples: &[Written], ablation: Ablation) -> Parser {
    let classes = Class::of_roles();
    let mut counter = Counter::new(&classes, None);
    examples.iter().for_each(|example| counter.reference(&example.text, &example.fields, 1.0));
    Parser::new(&classes, Priors { ablation, ..Priors::default() }, counter)
}

fn parses(parser: &Parser, text: &str) -> Vec<Parse> {
    parser.parse(&text.into(), &Hints::default(), BROAD, &mut Scratch::default()).all().to_vec()
}

fn count_right(parser: &Parser, rows: &[Written]) -> usize {
    let is_right = |row: &&Written| {
        parser.is_same(&parses(parser, &row.text)[0].fields, &row.fields, &row.text)
    };
    rows.iter().filter(is_right).count()
}

#[test]
fn a_style_is_read_by_its_examples_whatever_its_marks() {
    let right = |ablation| {
        let of_seed = |seed| {
            let rows = list(seed, 50);
            count_right(&taught(&rows[..30], ablation), &rows[30..])
        };
        (0..10).map(of_seed).sum::<usize>()
    };
    let [whole, without_counts] =
        [Ablation::default(), Ablation::default().without(Part::Ngrams)].map(right);
    assert!(whole >= 180 && without_counts < whole, "{whole} and {without_counts} of 200");
}

#[test]
fn parses_come_cheapest_first_and_cost_what_their_features_add_up_to() {
    let mut rivals = 0;
    for seed in 0..6 {
        let rows = list(seed, 15);
        let parser = taught(&rows[..3], Ablation::default());
        for row in &rows[3..] {
            let (mut scratch, text) = (Scratch::default(), row.text.as_str().into());
            let found = parser.parse(
                &text,
                &Hints::default(),
                Breadth { parses: 3, margin: 4.0 },
                &mut scratch,
            );
            // A search that gives up settles for a parse without its penalties.
            let found = if found.stop() == Stop::Solved { found.all().to_vec() } else { continue };
            assert!(found.is_sorted_by(|a, b| a.cost <= b.cost));
            let mut scorer = parser.scorer(&text, &Hints::default(), &mut scratch);
            for parse in &found {
                assert!(
                    parse.fields.is_sorted_by(|a: &Field, b: &Field| a.span.end <= b.span.start)
                );
                assert_eq!(scorer.cost(&parse.fields), parse.cost, "{}", row.text);
            }
            rivals += found.len() - 1;
        }
    }
    assert!(rivals > 20, "{rivals}");
}

#[test]
fn a_separator_costs_what_its_words_do_whatever_the_same_text_held_before() {
    let (classes, mut scratch) = (Class::of_roles(), Scratch::default());
    let mut counter = Counter::new(&classes, None);
    let field =
        |span: std::ops::Range<usize>, role: Role| Field { span: span.into(), class: role.into() };
    counter.reference(
        "Salt. doi org 12",
        &[field(0..4, Role::Title), field(14..16, Role::Number)],
        1.0,
    );
    let parser = Parser::new(&classes, Priors::default(), counter);
    // Before a DOI the address is one word, and before anything else it is two.
    for text in ["Peat. doi.org/10.1000/182", "Peat. doi.org/182"] {
        let used = parser.parse(&text.into(), &Hints::default(), BROAD, &mut scratch);
        assert_eq!(used.all(), parses(&parser, text));
    }
}

#[test]
fn a_text_with_no_word_or_too_many_has_no_parse() {
    let parser = taught(&list(0, 3), Ablation::default());
    for text in [String::new(), " ,.; ".to_owned(), "a ".repeat(MAX_WORDS + 1)] {
        assert!(parses(&parser, &text).is_empty());
    }
}

#[test]
fn the_shortcut_of_a_long_list_reads_as_well_as_the_lattice_does() {
    let (mut taken, mut worse) = (0, 0);
    for seed in 0..4 {
        let (rows, mut scratch) = (list(seed, 500), Scratch::default());
        let parser = taught(&rows[..30], Ablation::default());
        let mut counter = Counter::new(&Class::of_roles(), None);
        rows[30..400].iter().for_each(|row| {
            counter.study(&row.text.as_str().into(), &parser, &mut scratch, |_, _| ())
        });
        let studied = parser.studied(counter);
        for row in &rows[400..] {
            let best = &parses(&studied, &row.text)[0];
            // The shortcut adds up no costs.
            let plain = &parses(&parser, &row.text)[0];
            if best.cost == 0.0 {
                taken += 1;
                worse += usize::from(!parser.is_same(&best.fields, &plain.fields, &row.text));
            }
            // Where it only narrows the lattice, the list's counts may choose another class for the same cut.
            let is_cut_right = |parse: &Parse| {
                let starts =
                    |fields: &[Field]| fields.iter().map(|it| it.span.start).collect::<Vec<_>>();
                starts(&parse.fields) == starts(&row.fields)
            };
            worse += usize::from(is_cut_right(plain) && !is_cut_right(best));
        }
    }
    assert!(taken > 200 && 100 * worse <= taken, "{taken} taken, {worse} worse");
}
