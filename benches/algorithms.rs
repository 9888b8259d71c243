//! The algorithm crates, each alone on references in APA. An element is a reference.
//! `discover` has a benchmark of its own.

mod common;

use bibreformat_align::{Options, align};
use bibreformat_automaton::Automaton;
use bibreformat_ngram::{Ngrams, Smoothing};
use bibreformat_record::{Record, Role};
use bibreformat_rules::{Facts, Inducer, Mode, Symbol, Symbols};
use bibreformat_search::{Limits, Problem, Search, Successors};
use bibreformat_token::{Shape, Text, tokens};
use criterion::Throughput;

const REFERENCES: usize = 200;

fn main() {
    let works = common::works(REFERENCES);
    let [apa, ieee] = ["apa", "ieee"].map(|style| common::rendered(&works, style));
    let all_shapes = || apa.iter().map(shapes).collect::<Vec<_>>();
    let sequences = all_shapes();

    let mut criterion = common::criterion();
    let mut group = criterion.benchmark_group("algorithms");
    group.throughput(Throughput::Elements(REFERENCES as u64));
    group.bench_function("token", |bencher| bencher.iter(all_shapes));
    group.bench_function("automaton", |bencher| bencher.iter(|| automaton(&sequences)));
    group.bench_function("ngram", |bencher| bencher.iter(|| ngram(&sequences)));
    group.bench_function("search", |bencher| bencher.iter(|| search(&apa)));
    group.bench_function("rules", |bencher| {
        bencher.iter(|| rules(&works).expect("the modes are valid"))
    });
    group.bench_function("align", |bencher| bencher.iter(|| segments(&apa, &ieee)));
    group.finish();
    criterion.final_summary();
}

fn shapes(text: &Text) -> Vec<Shape> {
    tokens(text.as_str()).map(|token| token.shape).collect()
}

/// Induces a 2-reversible automaton, and scores its samples.
fn automaton(sequences: &[Vec<Shape>]) -> Option<f32> {
    let automaton = Automaton::induce(2, sequences.iter().map(|shapes| (shapes.clone(), 1.0)));
    sequences.iter().map(|shapes| automaton.cost(shapes.iter().copied())).sum()
}

/// Counts trigrams, and asks for the probability of each.
fn ngram(sequences: &[Vec<Shape>]) -> f32 {
    let trigrams = || sequences.iter().flat_map(|shapes| shapes.windows(3));
    let mut ngrams = Ngrams::new(3);
    trigrams().for_each(|it| ngrams.observe(&it[..2], it[2], 1.0));
    let smoothing = Smoothing::WittenBell { strength: 1.0, shortest: 0 };
    trigrams().map(|it| ngrams.probability(&it[..2], it[2], smoothing, 0.05)).sum()
}

/// Cuts a text at spaces into stretches near one length. A state is the length read so far.
struct Cuts<'t>(&'t str);

impl Problem for Cuts<'_> {
    type State = usize;

    fn start(&mut self) -> usize {
        0
    }

    fn bound(&mut self, &at: &usize) -> f32 {
        (self.0.len() - at) as f32
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at == self.0.len()
    }

    fn successors(&mut self, &at: &usize, next: &mut Successors<'_, usize>) {
        let mut end = at;
        for word in self.0[at..].split_inclusive(' ').take(10) {
            end += word.len();
            next.push((end - at + (end - at).abs_diff(40)) as f32, end, self.bound(&end));
        }
    }
}

/// Finds the four best cuts of each text.
fn search(texts: &[Text]) -> usize {
    let mut search = Search::new();
    let solutions = |text: &Text| {
        search.run(&mut Cuts(text.as_str()), Limits { results: 4, ..Limits::default() });
        search.solutions().count()
    };
    texts.iter().map(solutions).sum()
}

/// Induces clauses that tell the kind of a work from the fields that it has.
fn rules(works: &[Record]) -> Result<usize, bibreformat_rules::Error> {
    let mut symbols = Symbols::new();
    let inducer = Inducer::new(Mode::parse("kind(+work, #kind)", &mut symbols)?)
        .body(Mode::parse("has(+work, #role)", &mut symbols)?)
        .body(Mode::parse("lacks(+work, #role)", &mut symbols)?);
    let (mut facts, mut examples) = (Facts::new(), Vec::new());
    for (index, work) in (0..).zip(works) {
        let individual = Symbol::individual(index);
        for role in Role::ALL.iter() {
            let predicate = symbols.intern(if work.has(*role) { "has" } else { "lacks" });
            facts.add(predicate, &[individual, symbols.intern(role.name())]);
        }
        examples.push([individual, symbols.intern(work.kind.name())]);
    }
    Ok(inducer.classify(&facts, &examples)?.rules().len())
}

/// Aligns each pair, and counts the segments of the best alignments.
fn segments(inputs: &[Text], outputs: &[Text]) -> usize {
    let options = Options::default();
    let best = |(input, output): (&Text, &Text)| {
        let paths = align(input.as_str(), output.as_str(), &options);
        paths.expect("a reference is within the limits")[0].segments().len()
    };
    inputs.iter().zip(outputs).map(best).sum()
}
