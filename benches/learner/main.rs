//! The learner on one thread, from APA to IEEE. An element is a reference, unless a group says otherwise.

#[path = "../common/mod.rs"]
mod common;
mod peer;
mod task;

use std::hint::black_box;

use bibreformat::{Knowledge, Learner, Prediction, Priorities, Scratch, Text};
use bibreformat_parse::{Breadth, Counter, Hints, Parser, Priors};
use bibreformat_record::Class;
use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};

use peer::Peer;
use task::{Task, predict};

const KNOWLEDGE: &[u8] = include_bytes!("../../crates/knowledge/data/knowledge.bin");

fn main() {
    let mut criterion = common::criterion();
    let task = Task::new(300, 10_000);
    for bench in [parse, observe, against_hayagriva, from_nothing, correction, scaling, authors] {
        bench(&mut criterion, &task);
    }
    criterion.final_summary();
}

fn group<'c>(
    criterion: &'c mut Criterion,
    name: &str,
    elements: u64,
) -> BenchmarkGroup<'c, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(elements));
    group
}

/// Times `predict` alone: the learner is fitted and the scratch is warm.
fn time_predict(
    group: &mut BenchmarkGroup<WallTime>,
    id: BenchmarkId,
    learner: &Learner,
    list: &[Text],
) {
    let mut scratch = None;
    group.bench_function(id, |bencher| {
        let scratch = scratch.get_or_insert_with(|| {
            let mut scratch = Scratch::default();
            predict(learner, list, &mut scratch);
            scratch
        });
        bencher.iter(|| predict(learner, list, scratch));
    });
}

/// The parser alone, on the knowledge with no example, as broadly as `predict` searches.
fn parse(criterion: &mut Criterion, task: &Task) {
    let (classes, prior) = (Class::of_roles(), Knowledge::built_in().counts().clone());
    let priors = Priors { general: Some(prior.clone()), ..Priors::default() };
    let parser = Parser::new(&classes, priors, Counter::new(&classes, Some(&prior)));
    let (hints, breadth) = (Hints::default(), Breadth { parses: 4, margin: 5.0 });
    let mut scratch = bibreformat_parse::Scratch::default();
    group(criterion, "parse", 1_000).bench_function("apa", |bencher| {
        bencher.iter(|| {
            for text in &task.list[..1_000] {
                black_box(parser.parse(text, &hints, breadth, &mut scratch));
            }
        });
    });
}

/// `observe` and the fit, which the first prediction sets off. An element is an example.
fn observe(criterion: &mut Criterion, task: &Task) {
    let mut group = group(criterion, "observe", 1);
    for examples in [3, 30, 300] {
        group.throughput(Throughput::Elements(examples as u64));
        group.bench_function(BenchmarkId::new("examples", examples), |bencher| {
            bencher.iter(|| task.taught(examples).predict(&task.pairs[0].0));
        });
    }
}

/// Our whole `predict` after 30 examples, beside hayagriva's rendering of the same works.
fn against_hayagriva(criterion: &mut Criterion, task: &Task) {
    let learner = task.taught(30);
    let mut group = group(criterion, "apa_to_ieee", 1);
    // hayagriva takes longer for each reference of a longer list.
    for references in [100, 1_000] {
        group.throughput(Throughput::Elements(references as u64));
        let id = |name| BenchmarkId::new(name, references);
        time_predict(&mut group, id("predict"), &learner, &task.list[..references]);

        let peer = Peer::ieee(&task.works[..references]);
        assert_eq!(peer.render().len(), references);
        group.bench_function(id("hayagriva"), |bencher| bencher.iter(|| peer.render()));
    }
}

/// Unpacks the knowledge, observes 10 examples, and studies and rewrites a list of 100.
fn from_nothing(criterion: &mut Criterion, task: &Task) {
    group(criterion, "from_nothing", 100).bench_function("10_examples_100_references", |bencher| {
        // A process unpacks the built-in knowledge only once, so each run pays for a copy.
        bencher.iter_with_large_drop(|| {
            let knowledge = Knowledge::from_bytes(KNOWLEDGE).expect("the knowledge is valid");
            (knowledge, task.convert(task.taught(10), 100))
        });
    });
}

/// From a 51st example to the next reference to ask about, in a list of 500.
fn correction(criterion: &mut Criterion, task: &Task) {
    let mut before = task.taught(50);
    before.study(&task.list[..500]);
    predict(&before, &task.list[..1], &mut Scratch::default());
    let answer = &common::rendered(&task.works[..1], "ieee")[0];
    let correct = |mut learner: Learner| {
        learner.observe(&task.list[0], answer).expect("the pair is valid");
        let predictions = predict(&learner, &task.list[..500], &mut Scratch::default());
        let priorities = Priorities::new(&predictions);
        let order = |a: &Prediction, b: &Prediction| priorities.of(a).total_cmp(&priorities.of(b));
        predictions.into_iter().max_by(order)
    };
    group(criterion, "correction", 500).bench_function("50_examples_500_references", |bencher| {
        bencher.iter_batched(|| before.clone(), correct, BatchSize::PerIteration);
    });
}

/// `predict` with ten times the examples, and a whole conversion with ten times the references.
fn scaling(criterion: &mut Criterion, task: &Task) {
    let mut group = group(criterion, "scaling", 1_000);
    for examples in [30, 300] {
        let id = BenchmarkId::new("examples", examples);
        time_predict(&mut group, id, &task.taught(examples), &task.list[..1_000]);
    }
    for references in [100, 1_000, 10_000] {
        group.throughput(Throughput::Elements(references as u64));
        group.bench_function(BenchmarkId::new("references", references), |bencher| {
            bencher.iter(|| task.convert(task.taught(30), references));
        });
    }
}

/// `predict` with ten times the length of one reference.
fn authors(criterion: &mut Criterion, task: &Task) {
    let learner = task.taught(30);
    let mut group = group(criterion, "length", 1);
    for authors in [300, 3_000] {
        let list = [task::with_authors(authors)];
        // Giving up would be quick too.
        let output = &predict(&learner, &list, &mut Scratch::default())[0];
        assert!(output.text().contains("vol. 716"), "the reference is not rewritten");
        time_predict(&mut group, BenchmarkId::new("authors", authors), &learner, &list);
    }
}
