//! Loading a style, and records a second in each style and format.

use std::io::sink;

use bibreformat_record::Record;
use bibreformat_styles::{RecordFormat, RecordWriter, Style};
use criterion::{Criterion, Throughput};

fn main() {
    let works = include_str!("../tests/works.jsonl").lines();
    let works: Vec<Record> = works.map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("load/apa", |b| b.iter(|| Style::named("apa")));

    let mut group = criterion.benchmark_group("records");
    group.throughput(Throughput::Elements(works.len() as u64));
    for name in ["apa", "vancouver"] {
        let style = Style::named(name).unwrap();
        let render = || works.iter().map(|work| style.render(work)).collect::<Vec<_>>();
        group.bench_function(name, |b| b.iter(render));
    }
    for name in ["bibtex", "ris", "csl-json"] {
        let mut writer = RecordWriter::new(RecordFormat::from_name(name).unwrap(), sink());
        let mut write = || works.iter().map(|work| writer.write(work)).collect::<Vec<_>>();
        group.bench_function(name, |b| b.iter(&mut write));
    }
}
