//! The evaluation of Yangarber et al. (2000) on any labelled corpus: precision and recall, round by round.
//!
//! `cargo run --release --example discover_evaluation -- [SVG [SEEDS TOPICS TOPIC CORPUS...]]`
//!
//! TOPICS has a line `id<TAB>topic,topic` for each document to be judged. Without it, a bundled corpus is used.

mod plot;

use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;

use bibreformat_discover::text::{Corpus, Scenario, Seeds};
use bibreformat_discover::{Config, Evidence, Measures, Method, StopReason};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 80;
/// The slides' round, precision and recall for management succession in the MUC-6 corpus.
const SLIDES: [(usize, f64, f64); 2] = [(0, 0.93, 0.11), (ROUNDS, 0.80, 0.78)];
const METHODS: [(&str, Method); 4] = [
    ("paper", Method::Paper),
    ("patterns", Method::Guided(Evidence::Patterns)),
    ("words", Method::Guided(Evidence::Words)),
    ("guided", Method::Guided(Evidence::Both)),
];

struct Task {
    corpus: Corpus,
    seeds: Seeds,
    /// For each labelled document, whether it has the topic.
    wanted: HashMap<String, bool>,
}

impl Task {
    fn load(seeds: &str, topics: &str, topic: &str, files: &[String]) -> Result<Self> {
        let read = |path| fs::read_to_string(path).map_err(|error| format!("{path}: {error}"));
        let mut wanted = HashMap::new();
        for line in read(topics)?.lines() {
            let (id, names) = line.split_once('\t').unwrap_or((line, ""));
            wanted.insert(id.to_owned(), names.split(',').any(|name| name.trim() == topic));
        }
        if !wanted.values().any(|&is_wanted| is_wanted) {
            return Err(
                format!("{topics}: no line `id<TAB>topic,topic` has the topic {topic}").into()
            );
        }
        let mut corpus = Corpus::new();
        for path in files {
            corpus.read(
                path,
                BufReader::new(File::open(path).map_err(|error| format!("{path}: {error}"))?),
            )?;
        }
        Ok(Self { corpus, seeds: Seeds::parse(seeds, &read(seeds)?)?, wanted })
    }

    fn bundled() -> Result<Self> {
        let path = |file| format!("{}/examples/data/discover/{file}", env!("CARGO_MANIFEST_DIR"));
        Self::load(
            &path("succession.txt"),
            &path("topics.tsv"),
            "succession",
            &[path("news.conllu")],
        )
    }

    fn judge(&self, scenario: &Scenario) -> Measures {
        let documents = scenario.documents().into_iter();
        Measures::new(
            documents
                .filter_map(|document| Some((document.relevant, *self.wanted.get(document.id)?))),
        )
    }

    /// The measures after 0, 1, 2… rounds, until the method stops or the slides' rounds are over.
    fn curve(&self, method: Method) -> Vec<Measures> {
        let mut curve = Vec::new();
        for rounds in 0..=ROUNDS {
            let scenario =
                self.corpus.discover(&self.seeds, &Config::default().method(method).rounds(rounds));
            if scenario.discovery().patterns().len() == rounds {
                curve.push(self.judge(&scenario));
            }
            if scenario.discovery().stop_reason() == StopReason::Exhausted {
                break;
            }
        }
        curve
    }
}

fn print_row(method: &str, round: usize, measures: Measures) {
    let [precision, recall, f1] =
        [measures.precision(), measures.recall(), measures.f_beta(1.0)].map(|share| 100.0 * share);
    println!("{method:<10}{round:>6}{precision:>11.1}{recall:>8.1}{f1:>7.1}");
}

fn run(args: &[String]) -> Result<()> {
    let task = match args {
        [] | [_] => Task::bundled()?,
        [_, seeds, topics, topic, files @ ..] if !files.is_empty() => {
            Task::load(seeds, topics, topic, files)?
        }
        _ => return Err("expected the arguments [SVG [SEEDS TOPICS TOPIC CORPUS...]]".into()),
    };
    let curves = [METHODS[0], METHODS[1]].map(|(name, method)| (name, task.curve(method)));
    println!("method     round  precision  recall     F1");
    for (name, curve) in &curves {
        curve.iter().enumerate().for_each(|(round, &measures)| print_row(name, round, measures));
    }
    println!("\nAt the end:");
    for (name, method) in METHODS {
        let scenario = task.corpus.discover(&task.seeds, &Config::default().method(method));
        print_row(name, scenario.discovery().patterns().len(), task.judge(&scenario));
    }
    println!("\nThe slides, on their own corpus:");
    for (round, precision, recall) in SLIDES {
        println!("{:<10}{round:>6}{:>11.1}{:>8.1}", "slides", 100.0 * precision, 100.0 * recall);
    }
    args.first().map_or(Ok(()), |path| plot::draw(path, &curves))
}

fn main() {
    if let Err(error) = run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
