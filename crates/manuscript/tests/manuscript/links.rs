//! Links stay on their words, and anchors with their entries.

use crate::paper::{WORKS, read, text, to};
use crate::word_file::{field, packed, paragraph, part, run, shown, styled_run};

const TITLE: &str = "Inference of reversible languages";

#[test]
fn markdown_keeps_links_and_anchors() {
    let angluin =
        WORKS[0].replace(TITLE, "[Inference of Reversible Languages](https://example.org/a_(1))");
    let paper = format!(
        "So ([Gold, 1967](#gold)) and [Angluin (1982)](#angluin).\n\n# References {{#list .unnumbered}}\n\n\
         <a id=\"angluin\"></a>{angluin}\n\n[]{{#gold}}{} <https://doi.org/10.1000/xyz>\n",
        WORKS[2]
    );
    let restyled = to("[1]").restyle(&read("paper.md", paper)).unwrap();
    let wanted = "So [\\[1\\]](#gold) and [Angluin [2]](#angluin).\n\n# References {#list .unnumbered}\n\n\
        \\[1\\] []{#gold}Gold, E. M. (1967). Language identification in the limit. *Information and Control*, \
        *10*(5), 447–474. <https://doi.org/10.1000/xyz>\n\n\
        \\[2\\] <a id=\"angluin\"></a>Angluin, D. (1982). \
        [Inference of reversible languages](https://example.org/a_\\(1\\)). *Journal of the ACM*, *29*(3), 741–765.\n";
    assert_eq!(text(&restyled), wanted);
    assert_eq!(restyled.list.summary.to_review, 0);
}

#[test]
fn a_link_whose_words_are_gone_flags_its_entry() {
    let angluin = WORKS[0].replace("741–765", "[741–765](https://example.org/pages)");
    let paper = format!("So (Angluin, 1982).\n\n# References\n\n{angluin}\n");
    let list = to("vancouver").restyle(&read("paper.md", paper)).unwrap().list;
    let doubts: Vec<_> = list.rows[0].doubts.iter().map(ToString::to_string).collect();
    assert_eq!(doubts, ["left out the address behind a link: “https://example.org/pages”"]);
    assert_eq!(list.summary.to_review, 1);
}

#[test]
fn word_keeps_links_with_their_look() {
    let code = r#" HYPERLINK "https://example.org/a?b&c" \l "top" "#;
    let link = field(code, &styled_run(r#"<w:rStyle w:val="Hyperlink"/>"#, TITLE));
    let (before, after) = WORKS[0].split_once(TITLE).unwrap();
    let cited = format!(r#"<w:hyperlink w:anchor="gold">{}</w:hyperlink>"#, run("Gold, 1967"));
    let paragraphs = [
        [run("So ("), cited, run(") and Angluin (1982).")].concat(),
        run("References"),
        [run(before), link.clone(), run(after)].concat(),
        run(WORKS[2]),
    ];
    let paper = read("paper.docx", packed(&paragraphs.map(|it| paragraph(&it)).concat(), &[]));
    let [plain, tracked] = [false, true].map(|it| to("[1]").tracking(it).restyle(&paper).unwrap());
    let xml = part(&plain.written.bytes, "document");
    let written: Vec<_> = xml.split("</w:p>").collect();
    assert!(written[0].contains(&field(r#" HYPERLINK \l "gold" "#, &run("[1]"))), "{xml}");
    assert!(!written[2].contains("HYPERLINK") && written[3].contains(&link), "{xml}");
    assert_eq!(plain.list.summary.to_review, 0);
    assert_eq!(shown(&tracked.written.bytes), shown(&plain.written.bytes));
}

#[test]
fn latex_keeps_href() {
    let link = format!(r"\href{{https://example.org/a\%20b\#top}}{{{TITLE}}}");
    let paper = format!(
        "\\cite{{a}}\n\\begin{{thebibliography}}{{9}}\n\\bibitem{{a}} {}\n\\end{{thebibliography}}\n",
        WORKS[0].replace(TITLE, &link)
    );
    let restyled = to("vancouver").restyle(&read("paper.tex", paper)).unwrap();
    assert!(
        text(&restyled).contains(&format!("Angluin D. {link}. Journal")),
        "{}",
        text(&restyled)
    );
    assert_eq!(
        (restyled.list.rows[0].text().contains("href"), restyled.list.summary.to_review),
        (false, 0)
    );
}
