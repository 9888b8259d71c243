//! `bibreformat explain`.

use crate::folder::{Folder, Run};
use crate::works::{APA, PLAIN};

#[test]
fn it_says_what_was_learned() {
    Folder::new().run("explain -e pairs.tsv").prints("Layouts").prints("<author>. <title>.");
}

#[test]
fn a_reference_is_given_by_its_line_or_as_text() {
    let folder = Folder::new();
    let by_line = folder.run("explain list.txt -e pairs.tsv --line 2");
    let as_text = Run::of(folder.command("explain list.txt -e pairs.tsv --reference").arg(APA[1]));
    assert_eq!(by_line.prints(PLAIN[1]).text(), as_text.text());
    folder.run("explain list.txt -e pairs.tsv --line 9").fails(1, "starts on line 3");
}

#[test]
fn without_examples_it_shows_the_fields() {
    Folder::new().run("explain list.txt --line 2").prints("  journal: Journal of the ACM\n");
    Folder::new().run("explain list.txt").fails(1, "give --examples");
}
