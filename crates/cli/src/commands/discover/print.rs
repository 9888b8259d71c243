//! A scenario as text, as JSON, and as events in JSON Lines.

use std::io::{self, Write};

use bibreformat_discover::StopReason;
use bibreformat_discover::text::{ConceptClass, FoundPattern, RankedDocument, Scenario, SeedMatch};
use serde::Serialize;

use crate::report::printable;

#[derive(Serialize)]
struct Report<'a> {
    seeds: &'a [SeedMatch<'a>],
    patterns: Vec<FoundPattern<'a>>,
    stop: StopReason,
    classes: Vec<ConceptClass<'a>>,
    documents: Vec<RankedDocument<'a>>,
}

impl<'a> Report<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        Self {
            seeds: scenario.seeds(),
            patterns: scenario.patterns(),
            stop: scenario.discovery().stop_reason(),
            classes: scenario.classes(),
            documents: scenario.documents(),
        }
    }
}

pub fn json(scenario: &Scenario, out: &mut impl Write) -> io::Result<()> {
    json_line(&Report::new(scenario), out)
}

pub fn events(scenario: &Scenario, out: &mut impl Write) -> io::Result<()> {
    scenario.events().try_for_each(|event| json_line(&event, out))
}

fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn text(scenario: &Scenario, out: &mut impl Write) -> io::Result<()> {
    let Report { seeds, patterns, stop, classes, documents } = Report::new(scenario);
    writeln!(out, "Seeds (documents, seed)")?;
    for seed in seeds {
        writeln!(out, "{:>6}  {}", seed.documents, printable(seed.pattern))?;
    }
    pattern_table(&patterns, stop, out)?;
    writeln!(out, "\nClasses (support, class)")?;
    for class in classes {
        writeln!(out, "{:>6}  {}", class.support, printable(&class.pattern))?;
    }
    let relevant = &documents[..documents.partition_point(|document| document.relevant)];
    writeln!(
        out,
        "\nRelevant documents: {} of {} (relevance, id)",
        relevant.len(),
        documents.len()
    )?;
    relevant.iter().try_for_each(|document| {
        writeln!(out, "{:>6.3}  {}", document.relevance, printable(document.id))
    })
}

fn pattern_table(
    patterns: &[FoundPattern],
    stop: StopReason,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\nPatterns (round, score, relevant/all documents, pattern, example)")?;
    for (round, found) in (1..).zip(patterns) {
        let support = format!("{}/{}", found.support, found.documents);
        writeln!(
            out,
            "{round:>6}  {:.2}  {support:>9}  {}",
            found.score,
            printable(&found.pattern)
        )?;
        writeln!(out, "{:25}{}", "", printable(found.example))?;
    }
    match stop {
        StopReason::Rounds => writeln!(out, "Stopped: the rounds are used up."),
        StopReason::Exhausted => writeln!(out, "Stopped: no further pattern is good enough."),
    }
}
