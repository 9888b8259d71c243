//! `bibreformat knowledge`.

use bibreformat::{Knowledge, Record};
use bibreformat_styles::{Style, read_bib};
use serde_json::json;

use crate::folder::Folder;
use crate::styles::HOUSE_CSL;
use crate::works::{PLAIN, lines};

const BIB: &str = "
@article{a, author = {Valiant, Leslie G.}, title = {A theory of the learnable},
  journal = {Communications of the ACM}, volume = 27, number = 11, pages = {1134--1142}, year = 1984}
@book{b, author = {Kuhn, Thomas S.}, title = {The structure of scientific revolutions},
  publisher = {University of Chicago Press}, address = {Chicago}, year = 1962}
@article{broken, author = {
";

fn knowledge(folder: &Folder) -> Knowledge {
    Knowledge::from_bytes(&std::fs::read(folder.path("my.bin")).unwrap()).unwrap()
}

#[test]
fn a_style_of_ones_own_fills_in_what_no_example_shows() {
    let folder = Folder::new().with("my.bib", BIB).with("house.csl", HOUSE_CSL);
    let run = folder.run("knowledge my.bib --style house.csl -o my.bin");
    run.says("my.bib, line 6: `@article{broken` was skipped").says("learned from 2 records");
    assert_eq!(folder.run("convert list.txt -e pairs.tsv --knowledge my.bin").lines(), PLAIN);

    let folder = folder
        .with("like.txt", "Coase, R.H. / The nature of the firm / Economica / 1937")
        .with("list.txt", "Dawkins, R. (1976). The selfish gene. Oxford: Oxford University Press.");
    let run = folder.run("convert list.txt --like like.txt --knowledge my.bin");
    assert_eq!(run.lines(), ["Dawkins, R. / The selfish gene / 1976"]);
}

#[test]
fn knowledge_is_rebuilt_from_its_sources_alone() {
    let records: Vec<Record> = read_bib(BIB).records;
    let apa = Style::named("apa").unwrap();
    let texts: Vec<_> = records.iter().map(|record| apa.render(record).text).collect();
    let folder = Folder::new()
        .with("from/words/family.txt", "Quillfeather\n")
        .with("from/values/journal.txt", "Economica\n")
        .with("from/kinds.txt", "")
        .with("from/typed.txt", "")
        .with("from/probes.jsonl", lines(records.iter().map(|record| json!(record))))
        .with("apa.jsonl", json!({"style": "apa", "weight": 100, "texts": texts}).to_string())
        .with("stale.jsonl", json!({"style": "apa", "weight": 100, "texts": []}).to_string());
    let run = folder.run("knowledge --sources from --renderings apa.jsonl -o my.bin");
    run.says("learned from 2 renderings in 1 style");
    assert!(knowledge(&folder).knows_word("quillfeather"));
    assert!(!knowledge(&folder).knows_word("johnson"));
    let run = folder.run("knowledge --sources from --renderings stale.jsonl -o my.bin");
    run.fails(1, "apa has 0 texts for 2 probes");
}

#[test]
fn other_files_are_refused() {
    let folder = Folder::new();
    folder.run("knowledge list.txt -o my.bin").fails(1, "list.txt: there is no BibTeX entry in it");
    folder.run("convert list.txt --to apa --knowledge pairs.tsv").fails(1, "no knowledge file");
}
