use bibreformat_record::{Kind, Name, Record, Role};

use super::*;
use crate::{Style, read_bib};

/// One work of each kind, and a book that has only editors.
const WORKS: &str = r"
@article{a, author = {Dana Angluin and Carl Smith}, title = {Inductive inference}, year = 1983,
  journal = {Computing Surveys}, volume = 15, number = 3, pages = {237--269}}
@article{b, author = {Mark Gold}, title = {Language identification}, year = 1967,
  journal = {Information and Control}, doi = {10.1016/s0019}}
@book{c, author = {Thomas Kuhn}, title = {Scientific revolutions}, year = 1962,
  publisher = {Basic Books}, address = {Chicago}}
@book{d, editor = {Eric Hobsbawm}, title = {Invented tradition}, year = 1984,
  publisher = {Blackwell}, address = {Oxford}}
@incollection{e, author = {Paul Grice}, title = {Logic of conversation}, year = 1975,
  editor = {Peter Cole}, booktitle = {Speech acts}, pages = {41--58}, publisher = {Wiley}}
@inproceedings{f, author = {Stephen Cook}, title = {Theorem proving}, year = 1971,
  booktitle = {Theory of Computing}, pages = {151--158}}
@phdthesis{g, author = {Roy Fielding}, title = {Architectural styles}, year = 2000, school = {Irvine}}
@techreport{h, author = {Burr Settles}, title = {Active learning}, year = 2009, institution = {Madison}}
@misc{j, author = {Alan Turing}, title = {Intelligent machinery}, year = 1948}
@online{i, author = {Paul Graham}, title = {Great work}, year = 2023, url = {https://example.com/a}}
";

/// The first of authors, titles and years that `style` leaves out of some work.
/// A web page need not show its year: many styles date it by the visit.
fn measured_loss(style: ArchivedStyle) -> Option<&'static str> {
    let style = Style::bundled(style).unwrap();
    let works = read_bib(WORKS).records;
    assert_eq!(works.len(), 10);
    let checks = [(Role::Author, "authors"), (Role::Title, "titles"), (Role::Year, "years")];
    let is_lost = |role| {
        let is_checked = |work: &&Record| role != Role::Year || work.kind != Kind::Web;
        works.iter().filter(is_checked).any(|work| {
            let wanted = match &work.creators().names[0] {
                Name::Person(person) if role == Role::Author => &person.family,
                _ => work.get(role).unwrap(),
            };
            !fold(style.render(work).text.as_str()).contains(&fold(wanted))
        })
    };
    checks.into_iter().find(|&(role, _)| is_lost(role)).map(|(_, what)| what)
}

#[test]
fn exactly_the_styles_that_lose_nothing_are_offered() {
    let wrong: Vec<_> = (ArchivedStyle::all().iter())
        .map(|&style| (style.names()[0], measured_loss(style), loss(style)))
        .filter(|(_, measured, listed)| measured != listed)
        .collect();
    assert_eq!(wrong, []);
}

#[test]
fn every_short_name_leads_to_a_style_of_its_own() {
    for (short, name) in SHORT_NAMES {
        assert!(ArchivedStyle::by_name(short).is_none(), "{short}");
        assert!(ArchivedStyle::by_name(name).is_some(), "{name}");
    }
}
