//! Records as reference managers and publishers export them.

use bibreformat_record::{Kind, Role};
use bibreformat_styles::{RecordFormat, RecordWriter, StoredRecord, Style};

use crate::{rare_works, works};

fn read(file: &str) -> Vec<StoredRecord> {
    let read = RecordFormat::from_opening(file.as_bytes()).unwrap().read(file);
    assert_eq!(read.bad_entries, []);
    read.entries
}

fn in_apa(stored: &StoredRecord) -> String {
    Style::named("apa").unwrap().render(&stored.record).text.to_plain().into()
}

fn unread(stored: &StoredRecord) -> Vec<(&str, bool)> {
    stored.unread.iter().map(|field| (field.name.as_str(), field.is_cited)).collect()
}

#[test]
fn one_article_reads_alike_from_every_format() {
    let files = [
        "% Encoding: UTF-8\n@article{berg_2001,\n title = {Soil {CO}\\textsubscript{2}},\n author = {van der Berg, Jan and {Soil Group}},\n\
         journaltitle = {Ecology}, volume = 7, number = 4, pages = {345--356}, date = {2001-03-15},\n\
         doi = {https://doi.org/10.1000/abc}, note = {Publisher: Wiley\nPMID: 123}, abstract = {Long.}}",
        "Provider: A database\r\n\r\nTY  - JOUR\r\nID  - berg_2001\r\nJO  - Ecol\r\nT1  - Soil\r\nCO<sub>2</sub>\r\nA1  - van der Berg J\r\nAU  - Soil Group\r\n\
         JF  - Ecology\r\nT2  - Ecology\r\nVL  - 7\r\nIS  - 4\r\nSP  - 345\r\nEP  - 356\r\nPY  - 2001\r\nDA  - 2001/03/15/\r\n\
         DO  - 10.1000/abc\r\nN1  - <p>My own remark</p>\r\nN1  - PMID: 123\r\nER  -\r\n",
        r#"[{"id": "http://zotero.org/users/1/items/AB", "citation-key": "berg_2001", "type": "article-journal",
            "title": "Soil CO<sub>2</sub>", "container-title": ["Ecology"], "volume": 7, "issue": "4",
            "author": [{"family": "Berg", "given": "Jan", "dropping-particle": "van der"}, {"literal": "Soil Group"}],
            "page": "345-356", "issued": {"date-parts": [["2001", 3, 15]]}, "DOI": "10.1000/abc",
            "note": "PMID: 123\nRead this again"}]"#,
    ];
    for file in files {
        let [stored] = &read(file)[..] else { panic!("{file}") };
        let wanted = "van der Berg, J., & Soil Group. (2001). Soil CO₂. Ecology, 7(4), 345–356. https://doi.org/10.1000/abc";
        assert_eq!(in_apa(stored), wanted);
        let fields = [Role::Month, Role::Day, Role::Pmid].map(|role| stored.record.get(role));
        assert_eq!(fields, ["March", "15", "123"].map(Some), "{file}");
        assert_eq!(stored.key.as_deref(), Some("berg_2001"));
        assert!(!stored.unread.is_empty() && stored.unread.iter().all(|field| !field.is_cited));
    }
}

#[test]
fn what_web_pages_and_word_processors_leave_in_is_understood() {
    let ris = read("TY  - JOUR\nAU\u{a0} – O&#39;Neill, A.\nT2  - Genes &amp; Development\nER  -");
    assert_eq!(ris[0].record.get(Role::Journal), Some("Genes & Development"));
    assert_eq!(ris[0].record.authors.names[0].to_string(), "A. O'Neill");
}

#[test]
fn a_field_that_references_print_is_told_from_bookkeeping() {
    let film = read(
        r#"{"type": "motion_picture", "title": "M", "director": [{"family": "Lang"}], "language": "de"}"#,
    );
    assert_eq!(unread(&film[0]), [("type", true), ("director", true), ("language", false)]);
    let part = read("@inbook{a, title = {T}, chapter = 3, keywords = {k}}");
    assert_eq!(unread(&part[0]), [("chapter", true), ("keywords", false)]);
}

#[test]
fn the_habits_of_bib_files_are_understood() {
    let entries = read(
        r"@misc{a, title = {T}, eprint = {2011.09127}, archivePrefix = {arXiv}, primaryClass = {cs.LG}}
          @misc{b, title = {T}, howpublished = {\url{https://example.org/a_b}}, note = {Second printing}}
          @book{c, title = {Monte {Carlo} Methods}, subtitle = {A Primer}, series = {S}, number = 4}",
    );
    let [preprint, page, book] = [0, 1, 2].map(|index| &entries[index].record);
    assert_eq!((preprint.kind, preprint.get(Role::Arxiv)), (Kind::Preprint, Some("2011.09127")));
    assert_eq!(
        [Role::Url, Role::Note].map(|it| page.get(it)),
        ["https://example.org/a_b", "Second printing"].map(Some)
    );
    assert_eq!(
        [Role::Title, Role::SeriesNumber].map(|it| book.get(it)),
        ["Monte Carlo Methods: A Primer", "4"].map(Some)
    );
    assert_eq!(entries[2].proper_names, ["Carlo"]);
}

#[test]
fn a_bad_item_is_named_by_its_line_and_costs_no_other() {
    let json = RecordFormat::CslJson.read("[\n{\"title\": \"A\"},\n7,\n{\"title\": \"B\"}\n]");
    assert_eq!(json.entries.iter().map(|it| it.line).collect::<Vec<_>>(), [2, 4]);
    assert_eq!(json.bad_entries[0].line, 3);
    let broken = RecordFormat::CslJson.read("[\n{\"title\": \"A\"\n{");
    assert!(broken.entries.is_empty() && broken.bad_entries[0].line == 3);
    let ris =
        RecordFormat::Ris.read("TI  - No type\nER  - \nTY  - BOOK\nTI  - A\nTY  - BOOK\nTI  - B");
    assert_eq!((ris.entries.len(), ris.bad_entries[0].line), (2, 1));
}

#[test]
fn a_typed_list_is_no_file_of_records() {
    for list in [
        "[1] A. Lee, Title.",
        "@ home (2001). A tweet.",
        "@lee (2001, May 2). A tweet.",
        "{WHO} (2001). Report.",
    ] {
        assert_eq!(RecordFormat::from_opening(list.as_bytes()), None, "{list}");
    }
    let utf16: Vec<_> =
        "\u{feff}@book{a, title={T}}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(RecordFormat::from_opening(&utf16), Some(RecordFormat::Bibtex));
}

#[test]
fn a_file_that_is_cut_or_spliced_anywhere_is_read_without_a_panic() {
    let apa = Style::named("apa").unwrap();
    for format in [RecordFormat::Bibtex, RecordFormat::Ris, RecordFormat::CslJson] {
        let mut writer = RecordWriter::new(format, Vec::new());
        works().iter().chain(&rare_works()).for_each(|work| drop(writer.write(work).unwrap()));
        let file = String::from_utf8(writer.finish().unwrap()).unwrap();
        let cuts: Vec<_> = file.char_indices().map(|(at, _)| at).step_by(23).collect();
        let mut set = 0;
        for cut in cuts.windows(2) {
            let entries = format.read(&[&file[..cut[0]], &file[cut[1]..]].concat()).entries;
            set += entries.iter().filter(|it| !apa.render(&it.record).text.is_empty()).count();
        }
        assert!(set > cuts.len(), "{format:?}");
    }
}

#[test]
fn the_last_page_of_ris_is_neither_doubled_nor_lost() {
    let entry = |pages: &str| read(&format!("TY  - JOUR\n{pages}\nER  -")).remove(0);
    for (pages, wanted) in [
        ("SP  - 345-356\nEP  - 356", "345-356"),
        ("SP  - 345-56\nEP  - 356", "345-56"),
        ("SP  - 345-56\nEP  - 56", "345-56"),
        ("SP  - 15\nEP  - 115", "15–115"),
    ] {
        assert_eq!(entry(pages).record.get(Role::Pages), Some(wanted));
    }
    assert_eq!(unread(&entry("EP  - 356")), [("EP", false)]);
}

#[test]
fn a_number_belongs_to_the_series_of_a_cross_reference() {
    let entries = read(
        "@inproceedings{a, title = {T}, crossref = {b}}
         @proceedings{b, title = {P}, series = {Lecture Notes}, number = 12}",
    );
    assert_eq!(entries[0].record.get(Role::SeriesNumber), Some("12"));
}
