//! The commands of docs/guide.md, on the bundled sample files.

use std::fs;
use std::path::Path;
use std::process::Command;

use bibreformat::Text;
use bibreformat_io::{Source, Split};

use crate::folder::{DATA, Folder, Run};
use crate::tools;

const TO_HOUSE_STYLE: &str = "convert examples/data/house/references.docx \
    --like examples/data/house/samples.docx -o house.docx";

/// Runs a command that the guide shows, on copies of the sample files.
fn run_from_guide(words: &str) -> (Folder, Run) {
    let guide = fs::read_to_string(format!("{DATA}/../../docs/guide.md")).unwrap();
    assert!(guide.contains(&format!("bibreformat {words}\n")), "the guide lacks `{words}`");
    let samples =
        words.split(' ').filter_map(|word| Some((word, word.strip_prefix("examples/data")?)));
    let folder = samples
        .fold(Folder::new(), |folder, (path, name)| folder.with_copy(path, DATA.to_owned() + name));
    let run = folder.run(words);
    (folder, run)
}

fn expected(name: &str) -> String {
    fs::read_to_string(format!("{DATA}/{name}")).unwrap().replace("\r\n", "\n")
}

#[test]
fn three_pairs_convert_the_sample_list() {
    let (_, run) =
        run_from_guide("convert examples/data/list.txt --examples examples/data/pairs.tsv");
    assert_eq!(run.text(), expected("expected.txt"));
}

#[test]
fn three_samples_take_a_word_list_to_a_house_style() {
    let (folder, run) = run_from_guide(TO_HOUSE_STYLE);
    run.says("samples.docx:3: taken as a sample").says("done: 60 references");

    // No sample settles an article without an issue number, so the first run may guess, if it says so.
    let (written, wanted) =
        (read(folder.path("house.docx")), read(format!("{DATA}/house/expected.md")));
    assert_eq!((written.len(), wanted.len()), (60, 60));
    let wrong: Vec<_> = (0..60).filter(|&index| written[index] != wanted[index]).collect();
    assert!(wrong.len() <= 2, "{wrong:?}");
    let rows = folder.run(&TO_HOUSE_STYLE.replace("-o house.docx", "--format jsonl")).rows();
    assert!(wrong.iter().all(|&index| rows[index]["review"] == true), "{wrong:?}");

    let markdown = expected("house/expected.md");
    let paragraphs: Vec<_> = markdown.split("\n\n").collect();
    let mut retyped: Vec<_> = wrong.iter().map(|&index| paragraphs[index]).collect();
    retyped.push(paragraphs[1]);
    let folder = folder.with("retyped.md", retyped.join("\n\n"));
    folder
        .run(&format!("{TO_HOUSE_STYLE} --like retyped.md"))
        .says("retyped.md:1: taken as a pair");
    assert_eq!(read(folder.path("house.docx")), wanted);

    // pandoc is a second, independent reader of the Word file.
    if tools::has("pandoc") {
        let mut pandoc = Command::new("pandoc");
        pandoc.args(["-t", "commonmark", "--wrap=none"]).arg(folder.path("house.docx"));
        assert_eq!(Run::of(&mut pandoc).text(), markdown);
    }
}

#[test]
fn clean_lists_leave_few_references_to_review() {
    let (house, _) = run_from_guide(TO_HOUSE_STYLE);
    let folder = house.with_copy("list.txt", format!("{DATA}/list.txt"));
    for words in [TO_HOUSE_STYLE.trim_end_matches(" -o house.docx"), "convert list.txt --to apa"] {
        let rows = folder.run(&format!("{words} --format jsonl")).rows();
        let flagged = rows.iter().filter(|row| row["review"] == true);
        let reasons: Vec<_> = flagged.map(|row| row["reasons"].to_string()).collect();
        assert!(reasons.len() <= rows.len() / 3, "{words}: {reasons:#?}");
    }
}

fn read(path: impl AsRef<Path>) -> Vec<Text> {
    let list = Source::open(path).unwrap().list(Split::Lines, None).unwrap();
    list.entries.into_iter().map(|entry| entry.text).filter(|text| !text.is_empty()).collect()
}
