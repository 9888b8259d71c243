//! Word files: what changes in them, and all that does not.

use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bibreformat_manuscript::{Restyled, Restyler};

use crate::paper::{WORKS, read, to, try_read};
use crate::tools;
use crate::word_file::{field, packed, paragraph, part, run, shown, styled_run};

const FONT: &str = r#"<w:rFonts w:ascii="Georgia"/><w:sz w:val="22"/>"#;
const HANGING: &str =
    r#"<w:pPr><w:pStyle w:val="Works"/><w:ind w:left="720" w:hanging="720"/></w:pPr>"#;
const STYLES: &str =
    r#"<w:style w:type="paragraph" w:styleId="Works"><w:name w:val="Works"/></w:style>"#;
const NUMBERING: &str = r#"<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#;
const EQUATION: &str = "<m:oMath><m:r><m:t>f(Gold, 1967)</m:t></m:r></m:oMath>";

fn heading() -> String {
    paragraph(&run("References"))
}

fn list(works: &[&str]) -> String {
    heading()
        + &works
            .iter()
            .map(|it| paragraph(&(HANGING.to_owned() + &styled_run(FONT, it))))
            .collect::<String>()
}

fn commented(id: u32, runs: &str) -> String {
    format!(
        r#"<w:commentRangeStart w:id="{id}"/>{runs}<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#
    )
}

/// A paper with a note, a table, an equation, comments, bookmarks, tracked changes and a wrapped entry.
fn busy_paper() -> Vec<u8> {
    let changed = r#"<w:rPrChange w:id="8" w:author="A"><w:rPr/></w:rPrChange>"#;
    let body = [
        paragraph(
            &[
                styled_run(FONT, "So (Wat"),
                commented(1, &styled_run(FONT, "son & Crick")),
                styled_run(&(FONT.to_owned() + changed), ", 1953), and so (Nobody, 1999)."),
                r#"<w:r><w:footnoteReference w:id="2"/></w:r>"#.into(),
                EQUATION.into(),
            ]
            .concat(),
        ),
        paragraph(&format!(
            r#"<w:ins w:id="3" w:author="A">{}</w:ins><w:del w:id="4" w:author="A"><w:r><w:delText>(Gold, 1967)</w:delText></w:r></w:del>{}<w:hyperlink w:anchor="angluin">{}</w:hyperlink>{}"#,
            run("New (Angluin, 1982) text"),
            run(" ("),
            run("Angluin, 1982"),
            run(")"),
        )),
        format!(
            "<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/></w:tblGrid><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>",
            paragraph(&styled_run("<w:b/>", "Gold (1978)"))
        ),
        heading(),
        paragraph(&format!(
            r#"{HANGING}<w:bookmarkStart w:id="5" w:name="angluin"/>{}<w:bookmarkEnd w:id="5"/>"#,
            commented(6, &run(WORKS[0]))
        )),
        paragraph(
            &(HANGING.to_owned() + &run("Gold, E. M. (1967). Language identification in the")),
        ),
        paragraph(&(HANGING.to_owned() + &run("limit. Information and Control, 10(5), 447–474."))),
        list(&[WORKS[3], WORKS[4], WORKS[7]])[heading().len()..].into(),
    ];
    let comments = [1, 6].map(|id| {
        format!(r#"<w:comment w:id="{id}" w:author="A">{}</w:comment>"#, paragraph(&run("Why?")))
    });
    let note =
        format!(r#"<w:footnote w:id="2">{}</w:footnote>"#, paragraph(&run("See Gold (1967).")));
    packed(
        &body.concat(),
        &[("styles", STYLES), ("comments", &comments.concat()), ("footnotes", &note)],
    )
}

fn restyled(file: &[u8], restyler: Restyler) -> Restyled {
    restyler.restyle(&read("paper.docx", file)).unwrap()
}

#[test]
fn only_the_runs_of_a_citation_change() {
    let before = paragraph(
        &[styled_run("<w:i/>", "It"), styled_run(FONT, " holds (Gold, 1967)."), EQUATION.into()]
            .concat(),
    );
    let untouched = format!(
        "\n<w:p w:rsidR='00A1'  >{}<w:proofErr w:type=\"spellEnd\"/></w:p>",
        run("In 2004")
    );
    let file =
        packed(&[before, untouched.clone(), list(&WORKS[2..3])].concat(), &[("styles", STYLES)]);
    let written = restyled(&file, to("^1^").commenting(false)).written.bytes;

    let raised = format!(r#"{FONT}<w:vertAlign w:val="superscript"/>"#);
    let after = [
        styled_run("<w:i/>", "It"),
        styled_run(FONT, " holds"),
        styled_run(FONT, "."),
        styled_run(&raised, "1"),
        EQUATION.into(),
    ];
    let wanted =
        [paragraph(&after.concat()), untouched, heading(), "<w:p>".into(), HANGING.into()].concat();
    assert!(part(&written, "document").contains(&wanted), "{}", part(&written, "document"));
    let journal = styled_run(
        r#"<w:rFonts w:ascii="Georgia"/><w:i/><w:iCs/><w:sz w:val="22"/>"#,
        "Information and Control",
    );
    assert!(part(&written, "document").contains(&journal));
    assert_eq!(part(&written, "styles"), part(&file, "styles"));
}

#[test]
fn comments_bookmarks_and_tracked_changes_survive() {
    let written = restyled(&busy_paper(), to("[1]")).written.bytes;
    let paragraphs = shown(&written);
    assert_eq!(
        paragraphs[..3],
        ["So [1], and so (Nobody, 1999).\u{fffc}\u{fffc}", "New [3] text [3]", "Gold [4]"]
    );
    let openings: Vec<_> = paragraphs[4..].iter().map(|it| it.split(',').next().unwrap()).collect();
    assert_eq!(
        openings,
        ["[1]\tWatson", "[2]\tGold", "[3]\tAngluin", "[4]\tGold", "[5]\tShannon", "See Gold [2]."]
    );

    let xml = part(&written, "document");
    let inserted = format!(
        r#"<w:ins w:id="3" w:author="A">{}{}{}</w:ins>"#,
        run("New "),
        run("[3]"),
        run(" text")
    );
    for kept in [
        &inserted,
        EQUATION,
        "<w:delText>(Gold, 1967)",
        r#"<w:commentReference w:id="1"/>"#,
        &styled_run("<w:b/>", "[4]"),
    ] {
        assert!(xml.contains(kept), "{kept} is not in {xml}");
    }
    let angluin = xml.split("</w:p>").find(|it| it.contains("reversible")).unwrap();
    for moved in [
        r#"w:name="angluin""#,
        r#"<w:commentRangeStart w:id="6"/>"#,
        r#"<w:commentReference w:id="6"/>"#,
    ] {
        assert!(
            angluin.contains(moved) && xml.matches(moved).count() == 1,
            "{moved} is not in {angluin}"
        );
    }
    let comments = part(&written, "comments");
    assert_eq!(comments.matches("Why?").count(), 2);
    assert!(
        comments.contains("“(Nobody, 1999)” matches no entry.")
            && comments.contains("Nothing cites this entry.")
    );
}

#[test]
fn tracked_edits_give_the_new_paper_when_accepted_and_the_old_when_rejected() {
    let old = busy_paper();
    let [plain, tracked] = [false, true]
        .map(|it| restyled(&old, to("nature").tracking(it).commenting(false)).written.bytes);
    assert_eq!(shown(&tracked), shown(&plain));
    if tools::has("pandoc") {
        let folder = tempfile::tempdir().unwrap();
        let rejected = |file: &[u8]| {
            std::fs::write(folder.path().join("a.docx"), file).unwrap();
            let run = Command::new("pandoc")
                .args(["--track-changes=reject", "-t", "plain", "a.docx"])
                .current_dir(&folder)
                .output();
            String::from_utf8(run.unwrap().stdout).unwrap()
        };
        assert!(rejected(&old).contains("(Watson & Crick, 1953)"));
        assert_eq!(rejected(&tracked), rejected(&old));
    }
}

fn counted_paper() -> Vec<u8> {
    let counted = r#"<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>"#;
    let text =
        [run("So ["), field("REF _Ref1 \\r \\h", &run("2")), run("] and so [1] and [9].")].concat();
    let works = [WORKS[0], WORKS[2]].map(|it| paragraph(&(counted.to_owned() + &run(it))));
    packed(&[paragraph(&text), heading(), works.concat()].concat(), &[("numbering", NUMBERING)])
}

#[test]
fn automatic_numbers_stay_where_they_are_the_styles() {
    let kept = restyled(&counted_paper(), to("vancouver")).written;
    assert_eq!(
        (shown(&kept.bytes)[0].as_str(), kept.fields_made_text),
        ("So (1) and so (2) and [9].", 1)
    );
    assert!(shown(&kept.bytes)[2].starts_with("Gold EM."));
    assert_eq!(part(&kept.bytes, "document").matches(r#"<w:numId w:val="1"/>"#).count(), 2);

    let typed = restyled(&counted_paper(), to("ieee")).written.bytes;
    assert!(shown(&typed)[2].starts_with("[1]\tE. M. Gold"));
    assert_eq!(part(&typed, "document").matches(r#"<w:numId w:val="0"/>"#).count(), 2);
}

#[test]
fn a_list_may_be_a_table_or_one_paragraph() {
    let text = paragraph(&run("So [2] and so [1].")) + &heading();
    let row = |(label, work)| {
        format!(
            "<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>",
            paragraph(&run(label)),
            paragraph(&run(work))
        )
    };
    let table = format!(
        "{text}<w:tbl>{}</w:tbl>",
        [("[1]", WORKS[0]), ("[2]", WORKS[2])].map(row).concat()
    );
    let written = shown(&restyled(&packed(&table, &[]), to("vancouver")).written.bytes);
    let cells: Vec<_> = written[2..].iter().map(|it| it.split(' ').next().unwrap()).collect();
    assert_eq!(cells, ["1.", "Gold", "2.", "Angluin"]);

    let lines = [
        run(&format!("[1] {}", WORKS[0])),
        "<w:r><w:br/></w:r>".into(),
        run(&format!("[2] {}", WORKS[2])),
    ];
    let written = shown(
        &restyled(&packed(&(text + &paragraph(&lines.concat())), &[]), to("vancouver"))
            .written
            .bytes,
    );
    assert!(
        written[2].starts_with("1. Gold EM.") && written[2].contains(".\n2. Angluin D."),
        "{written:?}"
    );
}

#[test]
fn citations_in_headers_follow_the_list_but_page_numbers_and_running_heads_stay() {
    let works = [format!("[1] {}", WORKS[0]), format!("[2] {}", WORKS[2])];
    let body = paragraph(&run("So [2] and so [1].")) + &list(&[&works[0], &works[1]]);
    let simple = format!(r#"<w:fldSimple w:instr="PAGE">{}</w:fldSimple>"#, run("2"));
    let pages =
        [field(" PAGE ", &run("1")), simple].map(|it| paragraph(&(run("[") + &it + &run("]"))));
    let parts =
        [("header", &*paragraph(&run("A reply to [2], not [7]"))), ("footer", &pages.concat())];
    let file = packed(&body, &parts);
    let new = restyled(&file, to("vancouver"));
    assert_eq!(shown(&new.written.bytes).last().unwrap(), "A reply to (1), not [7]");
    assert_eq!(part(&new.written.bytes, "footer"), part(&file, "footer"));
    assert_eq!(new.links.findings, []);

    let body = paragraph(&run("So (Watson & Crick, 1953).")) + &list(&WORKS[7..]);
    let file = packed(&body, &[("header", &paragraph(&run("Watson and Crick 1953")))]);
    assert_eq!(part(&restyled(&file, to("[1]")).written.bytes, "header"), part(&file, "header"));
}

/// Its text is ambiguous in one field, and out of date in the others.
fn managed_paper() -> Vec<u8> {
    let item = |title: &str, year: u32, names: &[&str]| {
        let authors: Vec<_> =
            names.iter().map(|it| serde_json::json!({"family": it, "given": "A."})).collect();
        let record = serde_json::json!({"type": "article-journal", "title": title, "author": authors, "issued": {"date-parts": [[year]]}});
        serde_json::json!({"citationItems": [{"itemData": record}]}).to_string()
    };
    let zotero = item("Communication theory of secrecy systems", 1949, &["Shannon"]);
    let mendeley =
        item("Maximum likelihood from incomplete data", 1977, &["Dempster", "Laird", "Rubin"]);
    let end_note = |title: &str, year: u32| {
        format!(
            "<EndNote><Cite><record><contributors><authors><author>Gold, E. M.</author></authors></contributors><titles><title><style>{title}</style></title></titles><dates><year>{year}</year></dates></record></Cite></EndNote>"
        )
    };
    let stored =
        STANDARD.encode(end_note("Complexity of automaton identification from given data", 1978));
    let text = [
        run("A "),
        field(&format!("ADDIN ZOTERO_ITEM CSL_CITATION {zotero}"), &run("(Shannon, 1949)")),
        run(", b "),
        format!(
            r#"<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{}"/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"#,
            STANDARD.encode(mendeley),
            run("(Dempster et al., 1977)")
        ),
        run(", c "),
        field(
            &format!("ADDIN EN.CITE {}", end_note("Language identification in the limit", 1967)),
            &run("(Gold, 1966)"),
        ),
        run(", d "),
        field("ADDIN EN.CITE", &run("[7]")).replacen(
            "/>",
            &format!("><w:fldData>{stored}</w:fldData></w:fldChar>"),
            1,
        ),
    ];
    let cut = "Dempster, A. P., et al. (1977). Maximum likelihood from incomplete data. Journal of the Royal Statistical Society, 39(1), 1–38.";
    let works = [cut, WORKS[2], WORKS[3], WORKS[4], WORKS[5]].map(run).join("</w:p><w:p>");
    packed(
        &[
            paragraph(&text.concat()),
            heading(),
            paragraph(&field("ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY", &works)),
        ]
        .concat(),
        &[],
    )
}

#[test]
fn fields_give_links_and_authors_and_become_text() {
    let restyled = restyled(&managed_paper(), to("vancouver"));
    let paragraphs = shown(&restyled.written.bytes);
    assert_eq!(paragraphs[0], "A (1), b (2), c (3), d (4)");
    assert!(paragraphs[2].contains("secrecy") && paragraphs[5].contains("Complexity"));
    assert!(
        paragraphs[3].starts_with("2.\tDempster A, Laird A, Rubin A. Maximum"),
        "{}",
        paragraphs[3]
    );
    assert_eq!((restyled.written.fields_made_text, restyled.completed_entries), (5, 1));
    let xml = part(&restyled.written.bytes, "document");
    assert!(!xml.contains("fldChar") && !xml.contains("ADDIN") && !xml.contains("w:sdt"), "{xml}");
}

#[test]
fn written_files_validate_and_open_in_libre_office() {
    let (folder, mut names) = (tempfile::tempdir().unwrap(), Vec::new());
    for (name, file) in
        [("busy", busy_paper()), ("counted", counted_paper()), ("managed", managed_paper())]
    {
        for is_tracked in [false, true] {
            names.push(format!("{name}-{is_tracked}.docx"));
            let restyled = restyled(&file, to("ieee").tracking(is_tracked));
            restyled.save(folder.path().join(&names[names.len() - 1])).unwrap();
        }
    }
    if tools::has("openxml-audit") {
        // The standard makes those parts optional, and has list 0 mean "no list".
        let is_allowed =
            |it: &str| it.contains("A required relationship type") || it.contains("definition '0'");
        for name in &names {
            let mut audit = Command::new("openxml-audit");
            let run = audit.args(["--output", "json", name]).current_dir(&folder).output().unwrap();
            let report = String::from_utf8(run.stdout).unwrap();
            let mut errors = report.lines().filter(|it| it.contains("\"description\""));
            assert!(report.contains(name) && errors.all(is_allowed), "{report}");
        }
    }
    if tools::has("soffice") {
        let profile = format!("-env:UserInstallation=file://{}/profile", folder.path().display());
        let mut office = Command::new("soffice");
        office.args([&profile, "--headless", "--convert-to", "txt:Text"]).args(&names);
        assert!(office.current_dir(&folder).output().unwrap().status.success());
        for name in names {
            let text =
                std::fs::read_to_string(folder.path().join(name.replace("docx", "txt"))).unwrap();
            assert!(text.contains("[1]") && text.contains("E. M. Gold"), "{name}: {text}");
        }
    }
}

#[test]
fn the_result_is_the_same_however_word_has_cut_and_wrapped_the_text() {
    let texts = [
        "So (e.g., Gold, 1967, p. 4), as Angluin (1982) says (Nobody, 1999).",
        "References",
        WORKS[0],
        WORKS[2],
    ];
    let plain = packed(&texts.map(|it| paragraph(&run(it))).concat(), &[]);
    let mut rng = fastrand::Rng::with_seed(1982);
    for target in ["^1^", "[1]", "(Smith 2001)"].repeat(20) {
        let mut wrapped = |text: &str| {
            let (mut chars, mut xml) = (text.chars().peekable(), String::new());
            while chars.peek().is_some() {
                let (runs, id) = (
                    run(&chars.by_ref().take(rng.usize(1..12)).collect::<String>()),
                    rng.u32(..1 << 30),
                );
                xml += &match rng.u8(..10) {
                    0 => format!(r#"<w:ins w:id="{id}" w:author="A">{runs}</w:ins>"#),
                    1 => format!(r#"<w:hyperlink w:anchor="a">{runs}</w:hyperlink>"#),
                    2 => format!("<w:sdt><w:sdtPr/><w:sdtContent>{runs}</w:sdtContent></w:sdt>"),
                    3 => format!(r#"<w:fldSimple w:instr="REF a">{runs}</w:fldSimple>"#),
                    4 => format!(
                        r#"{runs}<w:del w:id="{id}" w:author="A"><w:r><w:delText>x</w:delText></w:r></w:del>"#
                    ),
                    5 => field("ADDIN other", &runs),
                    6 => commented(id, &runs),
                    _ => runs,
                };
            }
            paragraph(&xml)
        };
        let body = texts.map(&mut wrapped).concat();
        let wanted = shown(&restyled(&plain, to(target)).written.bytes);
        for is_tracked in [false, true] {
            let written =
                restyled(&packed(&body, &[]), to(target).tracking(is_tracked)).written.bytes;
            let xml = part(&written, "document");
            assert_eq!(shown(&written), wanted, "{body}");
            assert_eq!(
                xml.matches(r#""begin""#).count(),
                xml.matches(r#""end""#).count(),
                "{body}"
            );
            assert_eq!(
                xml.matches("<w:delText>x").count(),
                body.matches("<w:delText>x").count(),
                "{body}"
            );
            assert_eq!(
                xml.matches("<w:commentRangeEnd").count(),
                xml.matches("<w:commentReference").count()
            );
            assert!(
                xml.matches("<w:commentRangeStart").count()
                    > body.matches("<w:commentRangeStart").count()
            );
        }
    }
}

#[test]
fn damaged_and_outsized_files_are_refused() {
    let refusal = |file: &[u8]| try_read("paper.docx", file).err().unwrap().to_string();
    let whole = busy_paper();
    assert!(refusal(&whole[..whole.len() / 2]).contains("not a readable Word"));
    assert!(refusal(&packed("<w:p><w:r></w:p>", &[])).contains("not a readable Word"));
    assert!(
        refusal(&packed(&"<w:p/>".repeat(bibreformat_io::limits::WORD_TAGS), &[]))
            .contains("larger than the limit")
    );
}
