//! Works made up from the knowledge's own lists, and the settings that the benchmarks share.

use std::time::Duration;

use bibreformat_record::{Name, Person, Record, Role};
use bibreformat_styles::Style;
use bibreformat_token::Text;
use criterion::Criterion;

const PROBES: &str = include_str!("../../crates/knowledge/sources/probes.jsonl");
const TITLES: &str = include_str!("../../crates/knowledge/sources/values/title.txt");
const JOURNALS: &str = include_str!("../../crates/knowledge/sources/values/journal.txt");
const GIVEN: &str = include_str!("../../crates/knowledge/sources/words/given.txt");
const FAMILY: &str = include_str!("../../crates/knowledge/sources/words/family.txt");

/// Short runs, which the command line can lengthen.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args()
}

/// The lines of `list` without end, in a fixed order that mixes them.
fn shuffled(list: &'static str) -> impl Iterator<Item = &'static str> {
    const PRIME: usize = 104_729;
    let lines: Vec<_> = list.lines().collect();
    (1..).map(move |index| lines[index * PRIME % lines.len()])
}

/// People without end.
pub fn people() -> impl Iterator<Item = Name> {
    let person = |(given, family)| Name::Person(Person::new(given, family));
    shuffled(GIVEN).zip(shuffled(FAMILY)).map(person)
}

/// The probes with other people, titles and journals, so that no two works are the same.
pub fn works(count: usize) -> Vec<Record> {
    let (mut people, mut titles, mut journals) = (people(), shuffled(TITLES), shuffled(JOURNALS));
    let work = |probe| {
        let mut work: Record = serde_json::from_str(probe).expect("the probes are records");
        let persons = work.authors.names.iter_mut().filter(|it| matches!(it, Name::Person(_)));
        persons.zip(&mut people).for_each(|(name, other)| *name = other);
        for (role, values) in [(Role::Title, &mut titles), (Role::Journal, &mut journals)] {
            work.fields.entry(role).and_modify(|it| *it = values.next().unwrap_or("").into());
        }
        work
    };
    shuffled(PROBES).take(count).map(work).collect()
}

/// `works` as plain text in a bundled style.
pub fn rendered(works: &[Record], style: &str) -> Vec<Text> {
    let style = Style::named(style).expect("the style is bundled");
    works.iter().map(|work| style.render(work).text.as_str().into()).collect()
}
