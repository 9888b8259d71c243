//! Pandoc's tables, whose columns must stay aligned.

use std::process::Command;

use crate::paper::{by_author, numbered, read, sentences, to};
use crate::tools;

const GRID: &str = "\
+-----------------+-----------+
| 研究            | Size      |
+=================+==========:+
| First (Angluin, | 12 (Gold, |
| 1982) here      | 1967)     |
+-----------------+-----------+
| Both as in Gold (1978)      |
+-----------------------------+";

const MULTILINE: &str = "\
--------------------------
Study             Size
----------------- --------
First (Angluin,   12
1982)

Gold (1967)       13
--------------------------";

#[test]
fn a_citation_that_is_wrapped_in_its_cell_is_found() {
    let wanted = "\
+-----------------+-----------+
| 研究            | Size      |
+=================+==========:+
| First [1] here  | 12 [3]    |
|                 |           |
+-----------------+-----------+
| Both as in Gold [4]         |
+-----------------------------+";
    assert_eq!(sentences(&by_author(GRID), "[1]"), wanted);
    let wanted = "\
--------------------------
Study             Size
----------------- --------
First [1]         12

Gold [3]          13
--------------------------";
    assert_eq!(sentences(&by_author(MULTILINE), "[1]"), wanted);
}

#[test]
fn columns_grow_and_keep_their_alignment() {
    let grid = "+:-------+---+\n| So [1] | a |\n+--------+---+\n| Both       |\n+------------+";
    let wanted = "\
+:-------------------+---+
| So (Angluin, 1982) | a |
+--------------------+---+
| Both                   |
+------------------------+";
    assert_eq!(sentences(&numbered(grid), "apa"), wanted);
    let simple = "      Size Study\n  -------- -----\n   big [3] So [1]";
    let wanted = "                Size Study\n  ------------------ -----\n    big (Gold, 1967) So (Angluin, 1982)";
    assert_eq!(sentences(&numbered(simple), "apa"), wanted);
}

#[test]
fn citations_count_where_their_table_stands_and_code_stays() {
    let paper = format!(
        "```\n\n{MULTILINE}\n```\n\nSo (Shannon, 1949a).\n\n{GRID}\n\nSo (Watson & Crick, 1953)."
    );
    let paper = read(
        "paper.md",
        by_author(&paper.replace("Gold (1978)", "Gold (1979)")).replace('\n', "\r\n"),
    );
    let links = to("[1]").restyle(&paper).unwrap().links;
    assert_eq!(links.cited, [4, 0, 2, 7]);
    assert_eq!((links.findings[0].line, links.findings[0].text.as_str()), (21, "Gold (1979)"));
}

#[test]
fn pandoc_reads_the_same_cells() {
    if !tools::has("pandoc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let html = |markdown: &str| {
        std::fs::write(folder.path().join("a.md"), markdown).unwrap();
        let run =
            Command::new("pandoc").args(["--wrap=none", "a.md"]).current_dir(&folder).output();
        let html = String::from_utf8(run.unwrap().stdout).unwrap();
        html.lines().filter(|it| it.starts_with("<td") || it.starts_with("<th")).collect::<String>()
    };
    let tables = "\
+--------+---+
| So [1] | a |
+--------+---+

    Size Study
  ------ -----
   a [1] b

-------- -----
a [1]    b
c

d        e [1]
-------- -----";
    assert_eq!(html(tables).matches("[1]").count(), 4);
    assert_eq!(
        html(&sentences(&numbered(tables), "apa")),
        html(tables).replace("[1]", "(Angluin, 1982)")
    );
}
