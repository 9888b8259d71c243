//! Made-up records. The people have names of random syllables, and none of the works exists.

use bibreformat_record::{Kind, Name, People, Person, Record, Role};

use crate::Dice;
use crate::dice::capitalized;

const SUBJECTS: &str = "salt marshes|small firms|river deltas|spoken dialects|sparse graphs|thin films|coastal towns|young adults|peat soils|\
    medieval charters|wheat crops|tidal inlets|neural circuits|county courts|glass fibres|urban foxes|trade routes|dairy herds|flood plains";
const ASPECTS: &str = "growth|decay|structure|memory|drainage|ownership|colour|stability|migration|pricing|repair|counting|erosion|teaching";
const FIELDS: &str = "Hydrology|Phonetics|Rural History|Soil Biology|Applied Geometry|Maritime Law|Child Health|Glass Science|Regional Trade";
const PLACES: &str = "Lisbon|Tartu|Leeds|Graz|Uppsala|Dunedin|Halifax|Padua|Ghent|Austin|Buenos Aires|Cape Town|Ann Arbor|Kyoto";
const GIVEN: &str = "Anna|Boris|Clara|David|Elif|Farid|Greta|Hugo|Ingrid|Jonas|Karin|Luca|Marta|Nils|Olga|Pedro|Rosa|Simon|Tessa|Viktor";

/// A made-up person.
pub fn person(dice: &mut Dice) -> Person {
    let (first, second) = (dice.among(GIVEN), dice.among(GIVEN));
    let given = match dice.between(0, 11) {
        0..3 => format!("{first} {}.", &second[..1]),
        3 => format!("{first}-{second}"),
        4 => format!("{}. {}.", &first[..1], &second[..1]),
        _ => first.to_owned(),
    };
    let particle = if dice.chance(0.04) { dice.among("van|de|von|van der") } else { "" };
    Person { particle: particle.into(), ..Person::new(given, dice.name()) }
}

fn people(dice: &mut Dice) -> People {
    let length = *dice.pick(&[1, 1, 1, 2, 2, 2, 3, 3, 4, 6]);
    People { names: (0..length).map(|_| Name::Person(person(dice))).collect(), others: false }
}

/// One of the `patterns`, in which `1` stands for a subject, `2` for an aspect, `3` for a field of
/// study, `4` for a name, `5` for a place and `9` for a digit.
fn filled(dice: &mut Dice, patterns: &str) -> String {
    let mut text = String::new();
    for c in dice.among(patterns).chars() {
        match c {
            '1' => text.push_str(dice.among(SUBJECTS)),
            '2' => text.push_str(dice.among(ASPECTS)),
            '3' => text.push_str(dice.among(FIELDS)),
            '4' => text.push_str(&dice.name()),
            '5' => text.push_str(dice.among(PLACES)),
            '9' => text.push(dice.letter("123456789")),
            _ => text.push(c),
        }
    }
    capitalized(&text)
}

/// A made-up article, chapter, conference paper, book, thesis or report.
pub fn record(dice: &mut Dice) -> Record {
    use Kind::*;
    let mut record = Record::new(*dice.pick(&[
        Article, Article, Article, Article, Article, Chapter, Conference, Book, Book, Book, Thesis,
        Report,
    ]));
    record.authors = people(dice);
    record.set(Role::Year, dice.between(1950, 2024).to_string());
    let titles = "2 and 2 in 1|on the 2 of 1|2 of 1: a study of 2|a model of 2 for 1|how 1 cope with 2|does 2 matter for 1?|the 2 of 1 near 5";
    let fields: &[(Role, f32, &str)] = match record.kind {
        Article => &[
            (Role::Journal, 1.0, "Journal of 3|3 Letters|Annals of 3|3 Quarterly|4 Review of 3"),
            (Role::Volume, 1.0, "9|99|99|999"),
            (Role::Issue, 0.6, "9"),
        ],
        Chapter => &[
            (Role::Booktitle, 1.0, "Handbook of 3|Essays in 3|Advances in 3"),
            (Role::Publisher, 1.0, "4 Press|4 Books"),
            (Role::Place, 0.8, "5"),
        ],
        Conference => &[
            (
                Role::Booktitle,
                1.0,
                "Proceedings of the Conference on 3|Proceedings of the 4 Workshop on 3",
            ),
            (Role::Publisher, 0.3, "4 Press"),
        ],
        Book => &[
            (Role::Publisher, 1.0, "4 Press|4 Books|5 University Press"),
            (Role::Place, 0.8, "5"),
            (Role::Edition, 0.1, "9"),
        ],
        Thesis => &[(Role::Genre, 1.0, "PhD thesis"), (Role::Publisher, 1.0, "University of 5")],
        _ => &[
            (Role::Genre, 1.0, "Technical Report|Working Paper"),
            (Role::Number, 0.8, "99|999"),
            (Role::Publisher, 1.0, "4 Institute of 3"),
        ],
    };
    for &(role, probability, patterns) in
        [(Role::Title, 1.0, titles), (Role::Identifier, 0.1, "B99-9999")].iter().chain(fields)
    {
        if dice.chance(probability) {
            record.set(role, filled(dice, patterns));
        }
    }
    if record.kind.is_part() {
        let first = dice.between(10, 1800);
        record.set(Role::Pages, format!("{first}–{}", first + dice.between(3, 40)));
    }
    if record.kind == Chapter {
        record.editors = people(dice);
    }
    if record.kind == Article && dice.chance(0.25) {
        record.set(
            Role::Doi,
            format!("10.5555/{}.{}", dice.name().to_lowercase(), dice.between(100, 99_999)),
        );
    }
    record
}
