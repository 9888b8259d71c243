//! `convert --to`, and the list of styles.

use serde_json::Value;

use crate::folder::Folder;
use crate::works::{APA, labelled, lines};

pub const HOUSE_CSL: &str = r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
  <info><title>House</title><id>house</id></info>
  <citation><layout><text variable="title"/></layout></citation>
  <bibliography><layout><group delimiter=" / ">
    <names variable="author"><name initialize-with="." name-as-sort-order="all"/></names>
    <text variable="title"/><text variable="container-title"/>
    <date variable="issued"><date-part name="year"/></date>
  </group></layout></bibliography>
</style>"#;

#[test]
fn a_named_style_decides_the_labels() {
    let folder = Folder::new().with("list.txt", lines(labelled("[#] ", 4, &APA)));
    for split in ["auto", "lines"] {
        let run = folder.run(&format!("convert list.txt --to apa --split {split}"));
        assert_eq!(run.says("--labels keep").lines(), APA);
        let run = folder.run(&format!("convert list.txt --to vancouver --split {split}"));
        run.prints(
            "\n5. Angluin D. Inference of reversible languages. Journal of the ACM. 1982;29",
        );
    }
    let folder = folder.with("list.txt", lines(labelled("[Ab6#] ", 4, &APA)));
    let run = folder.run("convert list.txt --to ieee");
    run.says("--labels keep").prints("\n[2] D. Angluin, “Inference of");
}

#[test]
fn a_csl_file_is_followed_and_its_omissions_are_listed() {
    let run = Folder::new().with("house.csl", HOUSE_CSL).run("convert list.txt --to house.csl");
    run.prints("Hardin, G. / The tragedy of the commons / Science / 1968\n");
    run.says("leaves out: issue (3), pages (3), volume (3)");
}

#[test]
fn records_get_the_names_behind_a_dash_and_keys_of_their_own() {
    let folder =
        Folder::new().with("list.txt", lines([APA[0], "", &APA[0].replace("Gold, E. M.", "———.")]));
    let run = folder.run("convert list.txt --to csl-json --split lines");
    let items: Vec<Value> = serde_json::from_str(run.text()).unwrap();
    assert_eq!((items.len(), &items[1]["author"][0]["family"]), (2, &"Gold".into()));
    assert_ne!(items[0]["id"], items[1]["id"]);

    for format in ["bibtex", "ris"] {
        let rows = folder.run(&format!("convert list.txt --to {format} --format jsonl")).rows();
        let entries: Vec<_> = rows.iter().map(|row| row["output"].as_str().unwrap()).collect();
        let file = folder.run(&format!("convert list.txt --to {format}"));
        assert_eq!(entries.join("\n\n") + "\n", file.text());
        assert_eq!(rows[1]["record"]["fields"]["volume"], "10");
    }
}

#[test]
fn what_the_target_lacks_flags_the_row() {
    let folder = Folder::new().with("list.txt", APA[1].replace(" (1982).", ""));
    for to in ["apa", "bibtex"] {
        let run = folder.run(&format!("convert list.txt --to {to} --strict"));
        assert_eq!(run.says("list.txt:1: ").says("the input lacks the year").status, 3);
    }
}

#[test]
fn a_wrong_target_is_refused_with_advice() {
    let folder = Folder::new().with("bad.csl", "<html/>");
    folder.run("convert list.txt --to vancover").fails(1, "nearest names are vancouver");
    folder.run("convert list.txt --to bad.csl").fails(1, "bad.csl: this is no valid CSL style");
    folder.run("convert list.txt --to ris -o list.docx").fails(1, "records are plain text");
}

#[test]
fn styles_lists_names_with_titles() {
    let run = Folder::new().run("styles");
    for name in ["apa ", "ieee ", "vancouver ", "bibtex "] {
        assert!(run.lines().iter().any(|line| line.starts_with(name)), "{name}");
    }
}
