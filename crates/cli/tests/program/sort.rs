//! `convert --sort author`.

use crate::folder::Folder;
use crate::works::{APA, PLAIN, labelled, lines};

fn article(authors: &str, year: u32) -> String {
    format!("{authors} ({year}). The nature of the firm. Economica, 4(16), 386–405.")
}

/// The inputs in the order in which they are converted.
fn sorted(list: &[String]) -> Vec<String> {
    let folder = Folder::new().with("list.txt", lines(list));
    let rows = folder.run("convert list.txt -e pairs.tsv --sort author --format jsonl").rows();
    rows.iter().map(|row| row["input"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn labels_travel_with_their_references() {
    let folder = Folder::new().with("list.txt", lines(labelled("[#] ", 1, &APA)));
    let run = folder.run("convert list.txt -e pairs.tsv --sort author");
    run.says("citations in your text are not changed");
    assert_eq!(run.lines(), [1, 0, 2].map(|index| format!("[{}] {}", index + 1, PLAIN[index])));
    let run = folder.run("convert list.txt -e pairs.tsv --sort author --labels number");
    assert_eq!(run.lines(), labelled("[#] ", 1, &[PLAIN[1], PLAIN[0], PLAIN[2]]));
}

#[test]
fn accents_and_small_particles_do_not_count() {
    let list = [
        article("Åberg, K.", 1990),
        article("Adams, J.", 1985),
        article("Adams, J.", 1991),
        article("Adams, J., & Brown, T.", 1970),
        article("van Dijk, T. A.", 1980),
        article("Łukasiewicz, J.", 1920),
        article("Müller, H.", 1999),
        article("Munro, A.", 1999),
        article("Van Dyke, J.", 2003),
        article("The World Bank.", 2010),
    ];
    assert_eq!(sorted(&list.iter().rev().cloned().collect::<Vec<_>>()), list);
}

#[test]
fn a_dash_stays_only_under_the_authors_that_it_stands_for() {
    let list = [
        article("Zadeh, L. A.", 1975),
        article("———.", 1978),
        article("———.", 1965),
        article("Coase, R. H.", 1960),
        article("———.", 1988),
    ];
    let wanted = [
        article("Coase, R. H.", 1960),
        article("———.", 1988),
        article("Zadeh, L. A.", 1965),
        article("Zadeh, L. A.", 1975),
        article("———.", 1978),
    ];
    assert_eq!(sorted(&list), wanted);
}

#[test]
fn sorting_needs_the_knowledge() {
    let run = Folder::new().run("convert list.txt -e pairs.tsv --sort author --no-knowledge");
    run.fails(1, "cannot sort by author");
}
