//! Markdown, HTML and LaTeX, in and out.

mod common;

use bibreformat_io::{BibKey, Entry, Format, Labels, Source, Split};
use bibreformat_token::{Emphasis, Text};
use common::{assert_entries, entry, read, seeded, try_read, write};
use proptest::prelude::*;

const A: &str = "Quayle, K. (1998). Heat & cold. ⟨Meridian⟩, ⟪45⟫, 231–241.";
const B: &str = "Idowu, A. (2004). ⟨On ⟩Mytilus⟨ beds⟩. Leeds.";

fn written(entries: &[Entry], format: Format, labels: Labels) -> String {
    String::from_utf8(write(entries, format, labels)).unwrap()
}

#[test]
fn markdown_is_read_with_or_without_a_manuscript() {
    let a = "Quayle, K. (1998). Heat &amp; cold. *Meridian*, **45**, 231–241.";
    let b = "Idowu, A. (2004). _On_ Mytilus <i>beds</i>. Leeds.";
    let wanted = "Idowu, A. (2004). ⟨On⟩ Mytilus ⟨beds⟩. Leeds.";
    assert_entries(&read("a.md", format!("{a}\n{b}\n---")), &[A, wanted]);
    let manuscript =
        format!("# Heat\n\n1. An aim.\n\n## References\n\n1. {a}\n1. {b}\n\n## Data\n\nNone.");
    assert_entries(&read("a.MD", manuscript), &[&format!("1.¦{A}"), &format!("2.¦{wanted}")]);
}

#[test]
fn only_real_headings_bound_the_list() {
    let (a, b) = ("Quayle, K. (1998). Heat.", "Idowu, A. (2004). Wind and rain.");
    let contents = format!("Contents:\n\nReferences\n\nLinks\n\n# References\n\n{a}\n\n{b}");
    assert_entries(&read("a.md", contents), &[a, b]);
    let bold = format!("**References**\n\n{a}\n\n{b}\n\nBasic Books\n\n**Our thanks**\n\nTo all.");
    assert_entries(&read("a.md", bold), &[a, &format!("{b} Basic Books")]);
}

#[test]
fn markup_in_plain_text_is_text() {
    let line = r"Quayle, K. (1998). *Heat* in {\em houses} <i>too</i>.";
    assert_entries(&read("a.txt", line), &[line]);
}

#[test]
fn html_is_read_as_a_browser_shows_it() {
    let page = r#"<!DOCTYPE html><title>Paper</title><style>.c1{font-style:italic}</style>
        <script>let a = "<p>1999";</script><h1>Heat</h1><p>As shown (1998).<h2>Works Cited</h2>
        <b style="font-weight:normal"><ol start=7>
        <li><p>Quayle, K. (1998).
          Heat &amp; cold. <span class="c1">Meridian</span>, <strong>45</strong>, 231&ndash;241.
        <li>Idowu, A. (2004). <em>On <span style="font-style: normal">Mytilus</span> beds</em>. Leeds.
        </ol></b><h2>Comments</h2><p>None."#;
    let list = read("pasted", page);
    assert_entries(&list, &[&format!("7.¦{A}"), &format!("8.¦{B}")]);
    assert_eq!(list.entries[1].line, 6);
}

#[test]
fn a_bbl_keeps_its_keys() {
    let source = r"\begin{document}
Some prose.
\begin{thebibliography}{2}
\providecommand{\natexlab}[1]{#1}
\bibitem[{Quayle(1998)}]{quayle:98}
Quayle, K. (1998). % a comment
\newblock Heat \& cold. {\em Meridian}, \textbf{45}, 231--241.
% \bibitem{old} Gone.
\bibitem[Ido04]{idowu} Idowu,~A. (2004). \emph{On \emph{Mytilus} beds}. Leeds.
\end{thebibliography}
\end{document}";
    let list = read("a.tex", source);
    assert_entries(&list, &[A, &format!("[Ido04]¦{B}")]);
    let key = BibKey { name: "quayle:98".into(), option: Some("{Quayle(1998)}".into()) };
    assert_eq!((list.entries[0].key.as_ref(), list.entries[0].line), (Some(&key), 5));
    assert_eq!(list.notices[0].excerpt, "Some prose.");
    let kept = written(&list.entries, Format::Bbl, Labels::Keep);
    assert!(kept.contains("\\bibitem[Ido04]{idowu}\nIdowu"), "{kept}");
    let dropped = written(&list.entries, Format::Bbl, Labels::Drop);
    assert!(
        dropped.contains("\\bibitem{idowu}") && dropped.contains("[{Quayle(1998)}]{quayle:98}")
    );
}

#[test]
fn latex_without_formatted_references_is_refused() {
    for source in [r"\entry{a}{book}{}", r"\begin{document}\bibliography{a}"] {
        assert!(try_read("a.bbl", source).unwrap_err().to_string().contains("give"));
    }
}

#[test]
fn an_empty_list_is_read_back_empty() {
    for format in [Format::Text, Format::Markdown, Format::Html, Format::Bbl, Format::Docx] {
        assert_entries(&read("a", write(&[], format, Labels::Keep)), &[]);
    }
    let natbib = r"\begin{thebibliography}{0}
\expandafter\ifx\csname urlstyle\endcsname\relax
  \providecommand{\doi}{doi: \begingroup
    \urlstyle{rm}\Url}\fi
\end{thebibliography}";
    assert_entries(&read("a.bbl", natbib), &[]);
}

#[test]
fn labels_are_kept_dropped_or_numbered() {
    let entries = ["7.¦a", "", "•¦b", "c"].map(entry);
    assert_eq!(written(&entries, Format::Text, Labels::Keep), "7. a\n\n• b\nc\n");
    assert_eq!(written(&entries, Format::Text, Labels::Drop), "a\n\nb\nc\n");
    assert_eq!(written(&entries, Format::Text, Labels::Number), "1. a\n\n2. b\n3. c\n");
    assert_eq!(
        written(&entries[2..], Format::Markdown, Labels::Number),
        "\\[1\\] b\n\n\\[2\\] c\n"
    );
    assert!(written(&entries, Format::Bbl, Labels::Keep).contains("\\bibitem[{7}]{ref1}\na\n"));
}

#[test]
fn numbers_that_skip_start_a_new_list_in_markdown() {
    let entries = ["3.¦a", "4.¦b", "7.¦c"].map(entry);
    assert_eq!(
        written(&entries, Format::Markdown, Labels::Keep),
        "3. a\n\n4. b\n\n<!-- -->\n\n7. c\n"
    );
}

#[test]
fn markdown_never_opens_as_a_zip_file_does() {
    let bytes = write(&[entry("PK\u{3}\u{4}a")], Format::Markdown, Labels::Keep);
    assert_entries(&read("a.md", bytes), &["PK\u{3}\u{4}a"]);
}

#[test]
fn a_formula_too_long_for_a_word_equation_is_written_as_text() {
    let letters = "x".repeat(bibreformat_io::limits::FORMULA_BYTES + 1);
    let bytes =
        write(&[entry(&format!("Li, W. 2001. ⟦${letters}$⟧."))], Format::Docx, Labels::Keep);
    assert_entries(&read("a.docx", bytes), &[&format!("Li, W. 2001. {letters}.")]);
}

#[test]
fn formulas_go_through_every_format() {
    let marked = r"Li, W. 2001. Spin ⟦$\frac{1}{2}$⟧ at ⟦$\sqrt[{3}]{s}T_{c}^{2}$⟧, ⟦$p\bar{p}\to\mathbb{R}$⟧.";
    let marked = marked.replace(r"\to", r"\rightarrow");
    let entries = [entry(&marked)];
    for format in [Format::Markdown, Format::Html, Format::Bbl, Format::Docx] {
        let bytes = write(&entries, format, Labels::Keep);
        assert_entries(
            &Source::new("", &bytes[..]).format(format).list(Split::Auto, None).unwrap(),
            &[&marked],
        );
    }
    let plain = "Li, W. 2001. Spin 1/2 at ³√sT_(c)², pp\u{304}→ℝ.\n";
    assert_eq!(written(&entries, Format::Text, Labels::Keep), plain);
    let mathml = written(&entries, Format::Html, Labels::Keep).replace("x-tex", "x-other");
    assert_eq!(written(&read("a.html", mathml).entries, Format::Text, Labels::Keep), plain);
}

#[test]
fn deep_nesting_keeps_the_text() {
    for (name, open, close) in [
        ("a.html", "<div><i>", "</b>"),
        ("a.md", "> ", ""),
        ("a.md", "*", "*"),
        ("a.tex", r"\emph{", "}"),
    ] {
        let source = open.repeat(50_000) + "deep" + &close.repeat(50_000);
        assert_eq!(read(name, source).entries[0].text.as_str(), "deep");
    }
}

fn awkward_text() -> impl Strategy<Value = Text> {
    let word = prop::sample::select(
        &[
            "a",
            "Zoë",
            "1.",
            "2)",
            "<i>",
            "&amp;",
            "*",
            "_",
            "%",
            "\\",
            "{",
            "}",
            "[x](y)",
            "`",
            "~",
            "--",
            "–",
            "“",
            "#",
            "$",
            "(",
            ".",
            "http://a.org/~b_c",
            "+",
            "^",
            "\"",
            "α",
            "ư",
            "!",
            ">",
        ][..],
    );
    let rare = [Emphasis::SMALL_CAPS, Emphasis::RAISED, Emphasis::LOWERED];
    let rare = prop::sample::select([&rare[..], &[Emphasis::NONE; 6]].concat());
    let run = (word, any::<[bool; 3]>(), rare).prop_map(|(word, [space, italic, bold], rare)| {
        (format!("{}{word}", if space { " " } else { "" }), Emphasis { italic, bold, ..rare })
    });
    prop::collection::vec(run, 1..8).prop_map(|runs| Text::from_iter(runs).trimmed())
}

/// Whether a space is emphasised cannot be seen, and Markdown cannot say.
fn visible(text: &Text) -> Vec<(char, Emphasis)> {
    let chars = text.runs().flat_map(|(run, emphasis)| run.chars().map(move |c| (c, emphasis)));
    chars.map(|(c, emphasis)| (c, if c == ' ' { Emphasis::NONE } else { emphasis })).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn broken_markup_gives_whole_lines_in_order(
        parts in prop::collection::vec(
            prop::sample::select(&[
                "\n", "\n", " ", "    ", "é", "1999", "1. ", "- ", "# ", "*", "**", "[", "]", "[^1]: ", "|",
                "---", "```", ">", "<li>", "<ol>", "</p>", "<br>", "<pre>", "<i", "&#13;", "&", "\\",
                "\\bibitem", "\\url", "\\'", "{", "}", "$", "^", "%", "\t", "\"", ",", "References",
            ][..]),
            0..30,
        )
    ) {
        let source = parts.concat();
        for name in ["a.txt", "a.md", "a.html", "a.bbl"] {
            let entries = try_read(name, &source).map(|list| list.entries).unwrap_or_default();
            prop_assert!(entries.is_sorted_by_key(|entry| entry.line));
            prop_assert!(entries.iter().all(|entry| !entry.text.as_str().contains(['\n', '\r'])));
        }
        if let Err(error) = Source::new("a", source.as_bytes()).pairs() {
            prop_assert!(error.line <= Some(source.lines().count()));
        }
    }

    #[test]
    fn text_stays_text_in_every_format(text in awkward_text()) {
        for format in [Format::Markdown, Format::Html, Format::Bbl, Format::Docx] {
            let bytes = write(&[text.clone().into()], format, Labels::Keep);
            let list = Source::new("", &bytes[..]).format(format).list(Split::Lines, None).unwrap();
            let found: Vec<_> = list.entries.iter().map(|entry| visible(&entry.text)).collect();
            prop_assert_eq!(found, [visible(&text)], "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
