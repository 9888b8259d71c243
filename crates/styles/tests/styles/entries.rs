//! Records in bundled styles and in `.csl` files.

use bibreformat_record::{Kind, Name, Record, Role};
use bibreformat_styles::{Doubt, Missing, Style, StyleError};
use bibreformat_token::Text;

use crate::{article, record};

fn starred(text: &Text) -> String {
    let runs = text.runs().map(|(run, emphasis)| {
        let stars = "*".repeat(usize::from(emphasis.italic) + 2 * usize::from(emphasis.bold));
        format!("{stars}{run}{stars}")
    });
    runs.collect()
}

fn render(style: &str, record: &Record) -> String {
    starred(&Style::named(style).unwrap().render(record).text)
}

fn csl(macros: &str, layout: &str) -> String {
    format!(
        r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
        <info><title>House</title><id>house</id></info>{macros}
        <citation><layout><text variable="title"/></layout></citation>
        <bibliography><layout suffix=".">{layout}</layout></bibliography></style>"#
    )
}

#[test]
fn famous_styles_set_an_article_and_its_number() {
    #[rustfmt::skip]
    let cases = [
        ("apa", None, "Angluin, D., & Smith, C. H. (1983). Inductive inference. *Computing Surveys*, *15*(3), 237–269."),
        ("IEEE", Some("[12]"), "D. Angluin and C. H. Smith, “Inductive inference,” *Computing Surveys*, vol. 15, no. 3, pp. 237–269, 1983."),
        ("Vancouver", Some("12."), "Angluin D, Smith CH. Inductive inference. Computing Surveys. 1983;15(3):237–69."),
        ("nature", Some("12."), "Angluin, D. & Smith, C. H. Inductive inference. *Computing Surveys* **15**, 237–269 (1983)."),
        ("MLA 9", None, "Angluin, Dana, and Carl H. Smith. “Inductive Inference.” *Computing Surveys*, vol. 15, no. 3, 1983, pp. 237–69."),
        ("chicago", None, "Angluin, Dana, and Carl H. Smith. 1983. “Inductive Inference.” *Computing Surveys* 15 (3): 237–69."),
        ("harvard", None, "Angluin, D. and Smith, C.H. (1983) ‘Inductive inference’, *Computing Surveys*, 15(3), pp. 237–269."),
    ];
    for (name, label, wanted) in cases {
        let style = Style::named(name).unwrap();
        let entry = style.render(&article(""));
        assert_eq!(starred(&entry.text), wanted);
        assert_eq!(style.numbering().map(|numbering| numbering.label(12)).as_deref(), label);
        assert!(!entry.needs_review, "{name}");
    }
}

#[test]
fn content_keeps_its_spelling() {
    #[rustfmt::skip]
    let cases = [
        ("chicago", "title = {mRNA and p53 in the iPhone era}", "“mRNA and p53 in the iPhone Era.”"),
        ("chicago", "title = {Die Sorge um sich und andere}", "“Die Sorge um sich und andere.”"),
        ("chicago", "title = {The market for ``lemons'' today}", "“The Market for ‘Lemons’ Today.”"),
        ("chicago", "title = {Is it so?}", "“Is It So?” *Comp"),
        ("apa", "title = {Is it so?}", "Is it so? *Comp"),
        ("apa", r"title = {Genes of \emph{E. coli} <b>}", "Genes of *E. coli* <b>."),
        ("apa", r"journal = {\emph{Mind}}", "*Mind*"),
        ("apa", "year = {1998a}", "(1998a)."),
        ("vancouver", "year = {1998a}", "1998;15"),
        ("apa", "year = {in press}", "(in press)."),
        ("ieee", "month = {März}", "Mar. 1983"),
        ("ieee", "month = {Spring}", "Spring 1983"),
        ("apa", "volume = {XIV}", "*XIV*(3)"),
        ("apa", "volume = {007B}", "*007B*(3)"),
        ("vancouver", "pages = {e0417726}", ":e0417726."),
        ("vancouver", "pages = {S160-S163}", ":S160–3."),
        ("apa", "title = {On `Ideas.'}", "On ‘Ideas.’ *Comp"),
        ("ieee", "pages = {041301}", "p. 041301,"),
        ("ieee", "pages = {xi--xiv}", "pp. xi–xiv,"),
        ("apa", "author = {Smith JA and others}", "Smith, J. A. et al. (1983)"),
        ("vancouver", "author = {Smith JA and Lee K and others}", "Smith JA, Lee K, et al. Ind"),
        ("apa", "author = {{Ortega y Gasset}, José}", "Ortega y Gasset, J. (1983)"),
        ("apa", "author = {van der Walt, J.R.}", "van der Walt, J. R. (1983)"),
        ("apa", "author = {{Food and Drug Administration}}", "Food and Drug Administration. (1983)"),
        ("apa", "note = {Reprinted 1990}", "237–269. Reprinted 1990"),
    ];
    let results = cases
        .map(|(style, change, wanted)| (wanted, render(style, &article(&format!("{change},")))));
    let wrong: Vec<_> = results.iter().filter(|(wanted, text)| !text.contains(wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn apa_keeps_the_last_of_many_authors() {
    let names: Vec<_> = ('A'..='Y').map(|letter| format!("{letter}son, Kim")).collect();
    let text = render("apa", &article(&format!("author = {{{}}},", names.join(" and "))));
    assert!(text.contains("Rson, K., Sson, K., … Yson, K. (1983)"), "{text}");
}

#[test]
fn editions_are_numbered_and_editors_kept() {
    let book = record(
        "@book{b, editor = {Eric Hobsbawm}, title = {Tradition}, edition = {second},
           publisher = {Blackwell}, year = 1983}",
    );
    assert_eq!(
        render("apa", &book),
        "Hobsbawm, E. (Ed.). (1983). *Tradition* (2nd ed.). Blackwell."
    );
    assert_eq!(render("nature", &book), "Hobsbawm, E. (ed.). *Tradition*. (Blackwell, 1983).");
}

fn chapter() -> Record {
    record(
        "@incollection{c, author = {H. Paul Grice}, title = {Logic and conversation}, year = 1975,
           editor = {Peter Cole and Jerry L. Morgan}, booktitle = {Speech acts}, pages = {41-58},
           publisher = {Academic Press}, address = {New York}}",
    )
}

#[test]
fn a_label_leads_only_before_an_explicit_name() {
    let label = r#"<label form="short" prefix="(" suffix=")"/>"#;
    let cases = [
        (label.to_owned(), "Peter Cole, Jerry L. Morgan(eds.)."),
        (format!("<name/>{label}"), "Peter Cole, Jerry L. Morgan(eds.)."),
        (format!("{label}<name/>"), "(eds.)Peter Cole, Jerry L. Morgan."),
    ];
    for (children, wanted) in cases {
        let xml = csl("", &format!(r#"<names variable="editor">{children}</names>"#));
        assert_eq!(Style::from_csl(&xml).unwrap().render(&chapter()).text.as_str(), wanted);
    }
}

#[test]
fn medical_styles_put_the_label_after_the_editors() {
    for (name, label) in [("vancouver", "editors"), ("nlm", "editors"), ("ama", "eds")] {
        let text = render(name, &chapter());
        assert!(text.contains(&format!(". In: Cole P, Morgan JL, {label}. ")), "{text}");
    }
}

#[test]
fn no_offered_style_runs_a_word_into_the_editors() {
    for name in Style::names() {
        let text = Style::named(name).unwrap().render(&chapter()).text;
        let letters: Vec<_> = text.as_str().chars().collect();
        let is_glued = letters.windows(2).any(|it| it[0].is_lowercase() && it[1].is_uppercase());
        assert!(!is_glued && !text.as_str().contains(": ,"), "{name}: {}", text.as_str());
    }
}

#[test]
fn says_what_the_style_needs_and_the_record_lacks() {
    let missing = |style, record: &Record| Style::named(style).unwrap().render(record).missing;
    let book = record("@book{b, author = {Kuhn, T.}, title = {Revolutions}, publisher = {Basic}}");
    assert_eq!(missing("apa", &book), [Missing::Field(Role::Year)]);
    assert_eq!(missing("vancouver", &book), [Role::Year, Role::Place].map(Missing::Field));

    let shortened = article("author = {Smith, J. and others},");
    assert_eq!(missing("apa", &shortened), [Missing::FurtherNames(Role::Author)]);
    let mut dashed = article("");
    dashed.authors.names = vec![Name::Repeated("———".into())];
    assert_eq!(missing("apa", &dashed), [Missing::RepeatedNames(Role::Author)]);
}

#[test]
fn every_offered_style_renders_odd_records() {
    let mut odd = article("");
    for &role in Role::ALL.iter().filter(|&&role| article("").people(role).is_none()) {
        odd.set(role, "é\u{fdd0}0\u{fdd0}–99999999999999999999 .");
    }
    for name in Style::names() {
        let style = Style::named(name).unwrap();
        assert!(style.render(&odd).text.as_str().contains("\u{fdd0}0\u{fdd0}–9999"), "{name}");
        assert!(style.render(&Record::new(Kind::Other)).needs_review, "{name}");
    }
}

#[test]
fn a_file_is_followed_and_what_it_drops_is_listed() {
    let layout = r#"<text variable="citation-number" prefix="(" suffix=") "/>
        <names variable="author"><name form="short" and="symbol"/></names>
        <text variable="title" prefix=": " text-case="uppercase"/>"#;
    let style = Style::from_csl(&format!("\u{feff}{}", csl("", layout))).unwrap();
    let entry = style.render(&article(""));
    assert_eq!(entry.text.as_str(), "Angluin & Smith: INDUCTIVE INFERENCE.");
    assert_eq!(style.numbering().unwrap().label(3), "(3)");
    assert_eq!(entry.left_out, [Role::Journal, Role::Volume, Role::Issue, Role::Pages, Role::Year]);
    assert_eq!(
        entry.doubts,
        [Role::Journal, Role::Volume, Role::Year].map(|role| Doubt::NoPlace { role })
    );
}

#[test]
fn a_dependent_style_takes_its_bundled_parent() {
    let dependent = |parent| {
        Style::from_csl(&format!(
            r#"<style xmlns="http://purl.org/net/xbiblio/csl" version="1.0" default-locale="de-DE">
            <info><title>Journal</title><id>journal</id>
            <link href="http://www.zotero.org/styles/{parent}" rel="independent-parent"/></info></style>"#
        ))
    };
    assert!(dependent("ieee").unwrap().render(&article("")).text.as_str().contains("S. 237–269"));
    assert!(matches!(dependent("unheard-of"), Err(StyleError::Dependent { .. })));
}

#[test]
fn bad_styles_are_refused() {
    let call = r#"<text macro="a"/>"#;
    let circular = csl(&format!(r#"<macro name="a">{call}</macro>"#), call);
    let deep = csl("", &("<group>".repeat(5000) + &"</group>".repeat(5000)));
    for (xml, reason) in [
        (&*circular, "calls itself"),
        (&csl("", call), "no macro `a`"),
        (&deep, "nest over 100 deep"),
        ("", "no XML"),
    ] {
        let error = Style::from_csl(xml).unwrap_err();
        assert!(matches!(&error, StyleError::Invalid { reason: found } if found.contains(reason)));
    }
    let Err(StyleError::Unknown { near, .. }) = Style::named("vancover") else { panic!() };
    assert_eq!(near[0], "vancouver");
}

#[test]
fn small_capitals_and_raised_numbers_are_set() {
    let layout = r#"<names variable="editor" font-variant="small-caps"><name form="short"/></names>
        <number variable="edition" prefix=" " vertical-align="sup"/>
        <date variable="issued"><date-part name="year"/></date>"#;
    let mut chapter = chapter();
    chapter.set(Role::Edition, "3rd");
    let text = Style::from_csl(&csl("", layout)).unwrap().render(&chapter).text;
    assert_eq!(text.to_plain(), "Cole, Morgan ³1975.");
    assert!(text.emphasis_at(0).small_caps);
}

#[test]
fn marks_are_not_doubled_inside_quotation_marks() {
    assert!(render("frontiers", &chapter()).contains("“Logic and conversation,” in *Speech acts*"));
}

#[test]
fn a_style_claims_nothing_that_the_record_does_not_say() {
    let early = record(
        "@article{a, author = {Fenn, M.}, title = {Impact}, journal = {Stroke}, year = 2013, doi = {10.5555/a}}",
    );
    for name in ["chicago", "harvard", "apa"] {
        let text = render(name, &early).to_lowercase();
        assert!(!["ahead", "preprint", "advance"].iter().any(|it| text.contains(it)), "{text}");
    }
    let entry = Style::named("sage-vancouver").unwrap().render(&early);
    assert_eq!(entry.doubts, [Doubt::Added { words: "Epub ahead of print".into() }]);

    let page = record("@online{a, title = {lintkit}, url = {https://example.org/lintkit}}");
    assert_eq!(render("apa", &page), "*lintkit*. (n.d.). https://example.org/lintkit");
}

#[test]
fn a_record_that_is_only_a_note_stays_as_it_is() {
    let mut unread = Record::new(Kind::Other);
    unread.set(Role::Note, "; see the appendix,");
    for name in Style::names() {
        let entry = Style::named(name).unwrap().render(&unread);
        assert_eq!((entry.text.as_str(), entry.missing), ("; see the appendix,", vec![]), "{name}");
    }
}

#[test]
fn two_fields_never_run_together() {
    let entry = render("vancouver", &article("series = {new series},"));
    assert!(entry.ends_with("1983;new series 15(3):237–69."), "{entry}");
}
