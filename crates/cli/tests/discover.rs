//! `bibreformat discover`, as its users call it.

use std::fs::{self, File};
use std::process::{Command, Output};

use serde_json::{Value, json};

const NEWS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data/discover/news.conllu");
const SEEDS: &str =
    "C-Company {appoint,elect,promote,name} C-Person\nC-Person {resign,quit,step-down} -\n";

/// Runs in a folder that holds `seeds.txt` and `raw.txt`, with the bundled news on standard input.
fn discover(seeds: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("seeds.txt"), seeds).unwrap();
    fs::write(folder.path().join("raw.txt"), "\nLee resigned.\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_bibreformat"));
    command.args(["discover", "--seeds", "seeds.txt"]).args(args).current_dir(&folder);
    command.stdin(File::open(NEWS).unwrap()).output().unwrap()
}

fn report(args: &[&str]) -> Value {
    serde_json::from_slice(&discover(SEEDS, &[args, &["--format", "json"]].concat()).stdout)
        .unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn text_lists_patterns_classes_and_documents() {
    let output = discover(SEEDS, &[NEWS]);
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    for expected in ["- replace C-Person\n", "C-Person {succeed,replace} C-Person\n", "story-005\n"]
    {
        assert!(text(&output.stdout).contains(expected), "{expected}");
    }
}

#[test]
fn json_ranks_every_document() {
    let report = report(&[NEWS]);
    let documents = report["documents"].as_array().unwrap();
    assert_eq!(documents.len(), 100);
    assert!(documents.is_sorted_by(|a, b| a["relevance"].as_f64() >= b["relevance"].as_f64()));
    assert_eq!(
        (&documents[0]["relevant"], &documents[99]["relevant"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn rounds_limit_the_patterns() {
    let report = report(&["--method", "paper", "--rounds", "3"]);
    assert_eq!(
        (report["patterns"].as_array().unwrap().len(), &report["stop"]),
        (3, &json!("rounds"))
    );
}

#[test]
fn standard_input_and_utf_16_seeds_change_nothing() {
    let wide: Vec<_> =
        format!("\u{feff}{SEEDS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(discover(wide, &[]), discover(SEEDS, &[NEWS]));
}

#[test]
fn events_are_json_lines() {
    let output = discover(SEEDS, &["--events"]);
    let events: Vec<Value> =
        text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.contains(&json!({
        "document": "story-009", "subject": "Nancy Webb", "verb": "succeed", "object": "Sloan", "complement": null,
        "negated": false, "sentence": "Nancy Webb will succeed Sloan.",
    })));
}

#[test]
fn a_seed_that_matches_nothing_says_so() {
    let output = discover(format!("{SEEDS}C-Person resigned -"), &[]);
    let warning = "warning: seeds.txt:3: `C-Person resigned -` matches nothing; the corpus has no lemma or class resigned\n";
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), warning));
}

#[test]
fn bad_input_fails_with_its_place() {
    for (seeds, corpus, expected) in [
        (SEEDS, "raw.txt", "error: raw.txt:2: expected CoNLL-U"),
        (SEEDS, "absent", "error: cannot read absent"),
        ("C-Person resign", NEWS, "error: seeds.txt:1: expected subject"),
        ("- juggle -", NEWS, "error: seeds.txt: no seed matches any of the 100 documents"),
    ] {
        let output = discover(seeds, &[corpus]);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
        assert!(text(&output.stderr).contains(expected), "{}", text(&output.stderr));
    }
}
