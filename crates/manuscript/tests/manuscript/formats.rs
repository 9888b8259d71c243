//! Plain text, Markdown and LaTeX come back byte for byte.

use std::process::Command;

use crate::paper::{WORKS, by_author, read, sentences, text, to, try_read};
use crate::tools;

const PAPER: &str = "  Café\tsociety (Gold,\n1967) .  \n\n\nReferences\n\n\
    Angluin, D. (1982). Inference of reversible\n    languages. Journal of the ACM, 29(3), 741-765.\n\
    Gold, E. M. (1967). Language identification in the\n    limit. Information and Control, 10(5), 447-474.";
const WANTED: &str = "  Café\tsociety [1] .  \n\n\nReferences\n\n\
    [1] Gold, E. M. (1967). Language identification in the limit. Information and Control, 10(5), 447–474.\n\
    [2] Angluin, D. (1982). Inference of reversible languages. Journal of the ACM, 29(3), 741–765.";

#[test]
fn text_keeps_its_encoding_and_its_line_ends() {
    let windows =
        |text: &str| text.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Save; 6] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{feff}{text}").into(),
        &windows,
        &utf16,
    ];
    for form in forms {
        let written = to("[1]").restyle(&read("paper.txt", form(PAPER))).unwrap().written;
        assert_eq!((written.bytes, written.former_encoding), (form(WANTED), None));
    }
}

#[test]
fn text_that_its_encoding_cannot_hold_becomes_utf_8() {
    let paper = by_author("Café (Watson & Crick, 1953).").replace('–', "-");
    let paper = read("paper.txt", paper.chars().map(|c| c as u8).collect::<Vec<_>>());
    let restyled = to("^1^").order(bibreformat_manuscript::Order::Input).restyle(&paper).unwrap();
    assert!(text(&restyled).starts_with("\u{feff}Café.⁸\n"));
    assert_eq!(restyled.written.former_encoding, Some("windows-1252"));
}

#[test]
fn plain_text_may_mark_raised_numbers_with_carets() {
    let paper = read("paper.txt", crate::paper::numbered("So.^(1,2) And^3^ 2^4 or x^(2)."));
    let restyled = to("[1,2]").restyle(&paper).unwrap();
    assert!(text(&restyled).starts_with("So [1,2]. And [3] 2^4 or x^(2).\n"));
}

#[test]
fn markdown_keeps_its_markup() {
    let paper = "---\ntitle: On (Gold, 1967)\n---\n\n> *So (Gold,\n> 1967)* and **so** ([Angluin, 1982](#angluin)) &amp; \\*.\n\n\
        ![A plot (Gold, 1978).](plot.png)\n\n```\n(Gold, 1967)\n```\n\n<!-- (Gold, 1967) -->\n\n\
        <table><tr><td>Gold (1978)</td></tr></table>\n\n- (Watson *&* Crick, 1953)(a)";
    let wanted = "---\ntitle: On (Gold, 1967)\n---\n\n> *So [3]* and **so** [\\[1\\]](#angluin) &amp; \\*.\n\n\
        ![A plot [4].](plot.png)\n\n```\n(Gold, 1967)\n```\n\n<!-- (Gold, 1967) -->\n\n\
        <table><tr><td>Gold [4]</td></tr></table>\n\n- \\[8\\](a)";
    assert_eq!(sentences(&by_author(paper), "[1]"), wanted);
}

#[test]
fn the_items_of_a_markdown_list_become_paragraphs_and_its_notes_stay() {
    let paper = format!(
        "So \\[2\\].[^n]\n\n## References\n\n1. {}\n2. {}\n\n[^n]: A note of 1999, on \\[1\\].\n",
        WORKS[2], WORKS[0]
    );
    let restyled = to("apa").restyle(&read("paper.md", paper)).unwrap();
    let wanted = "So (Angluin, 1982).[^n]\n\n## References\n\n\
        Angluin, D. (1982). Inference of reversible languages. *Journal of the ACM*, *29*(3), 741–765.\n\n\
        Gold, E. M. (1967). Language identification in the limit. *Information and Control*, *10*(5), 447–474.\n\n\
        [^n]: A note of 1999, on (Gold, 1967).\n";
    assert_eq!(text(&restyled), wanted);
}

const LATEX: &str = r"\documentclass{article}
\usepackage[numbers]{natbib}
\begin{document}
% \cite{angluin} \begin{thebibliography}
So \citep[see][p.~4]{gold} and \cite{angluin, lost}.
\begin{thebibliography}{9}
\setlength{\itemsep}{0pt}
\bibitem{angluin} Angluin, D. (1982). Inference of reversible languages. \emph{Journal of the ACM}, 29(3), 741--765.
\bibitem{gold} Gold, E. M. (1967). Language identification in the limit.
  \emph{Information and Control}, 10(5), 447--474.
\end{thebibliography}
The end.
\end{document}
";

#[test]
fn latex_gets_new_items_in_the_order_of_its_cite_commands() {
    let restyled = to("vancouver").restyle(&read("paper.tex", LATEX)).unwrap();
    let (before, after) =
        (&LATEX[..LATEX.find(r"\bibitem").unwrap()], &LATEX[LATEX.find("\n\\end{theb").unwrap()..]);
    let items = text(&restyled).strip_prefix(before).unwrap().strip_suffix(after).unwrap();
    assert!(
        items.starts_with("\\bibitem{gold}\nGold EM.")
            && items.contains("\\bibitem{angluin}\nAngluin D."),
        "{items}"
    );
    let findings: Vec<_> =
        restyled.links.findings.iter().map(|it| (it.line, it.to_string())).collect();
    assert_eq!(findings, [(5, "“lost” matches no entry".into())]);
}

#[test]
fn latex_counts_the_citations_of_the_files_that_it_includes() {
    let folder = tempfile::tempdir().unwrap();
    let body = "\\include{parts/one}\n\\input{missing}\n\\cite{angluin}";
    let paper = LATEX
        .replace(r"So \citep[see][p.~4]{gold} and \cite{angluin, lost}.", body)
        .replace(r"\usepackage[numbers]{natbib}", r"\input{glyphtounicode}");
    std::fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, source) in [
        ("paper.tex", paper.as_str()),
        ("parts/one.tex", "% \\cite{angluin}\n\\input parts/two.tex"),
        ("parts/two.tex", r"\cite{gold} \input{parts/one}"),
    ] {
        std::fs::write(folder.path().join(name), source).unwrap();
    }
    let paper = bibreformat_manuscript::Manuscript::open(folder.path().join("paper.tex")).unwrap();
    let restyled = to("vancouver").restyle(&paper).unwrap();
    assert_eq!(restyled.links.cited, [1, 0]);
    let findings: Vec<_> =
        restyled.links.findings.iter().map(|it| (it.line, it.to_string())).collect();
    let wanted = "cannot read the included file “missing”, so its citations do not count";
    assert_eq!(findings, [(6, wanted.into())]);
    let refusal = restyled.save(folder.path().join("parts/two.tex")).unwrap_err();
    assert!(refusal.to_string().contains("would overwrite the input"));
}

#[test]
fn latex_by_author_and_year_compiles() {
    let paper = LATEX.replace("[numbers]", "").replace(", lost", "");
    let restyled = to("apa").restyle(&read("paper.tex", paper)).unwrap();
    assert!(text(&restyled).contains(r"\bibitem[{Gold(1967)}]{gold}"));
    if tools::has("pdflatex") {
        let folder = tempfile::tempdir().unwrap();
        restyled.save(folder.path().join("new.tex")).unwrap();
        let run = Command::new("pdflatex")
            .args(["-halt-on-error", "new.tex"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
}

#[test]
fn a_paper_is_never_saved_over_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (path, paper) = (folder.path().join("paper.md"), by_author("So (Gold, 1967)."));
    std::fs::write(&path, &paper).unwrap();
    let restyled =
        to("[1]").restyle(&bibreformat_manuscript::Manuscript::open(&path).unwrap()).unwrap();
    assert!(restyled.save(&path).unwrap_err().to_string().contains("would overwrite the input"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), paper);
}

#[test]
fn other_and_outsized_files_are_refused() {
    let refusal = |name, bytes: &[u8]| try_read(name, bytes).err().unwrap().to_string();
    assert!(refusal("paper.pdf", b"%PDF-1.7").contains("a PDF file"));
    assert!(refusal("paper.html", b"<p>So [1].</p>").contains("a manuscript in HTML"));
    assert!(
        refusal("paper.tex", br"\begin{document}\bibliography{a}\end{document}").contains(".bbl")
    );
    assert!(
        refusal("paper.txt", &vec![b'a'; bibreformat_io::limits::MARKUP_BYTES + 1])
            .contains("larger than the limit")
    );
}
