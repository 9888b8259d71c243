//! Decoding, streaming, limits and safe writes.

mod common;

use std::fs;
use std::io::{self, Read, Write};

use bibreformat_io::{
    AtomicFile, ErrorKind, Notice, NoticeKind, Source, Split, check_output, limits,
    write_atomically,
};
use common::{read, try_read};

fn lines(source: Source) -> Vec<String> {
    let list = source.list(Split::Lines, None).unwrap();
    list.entries.iter().map(|entry| entry.text.to_string()).collect()
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn lines_stand_as_they_are_in_any_encoding() {
    let text = "\u{feff}[1] Zoë \r\n\r\n\\bibitem{a}\r *b*\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let wanted = ["[1] Zoë ", "", "\\bibitem{a}", " *b*"];
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(lines(Source::new("a", &bytes[..])), wanted);
        assert_eq!(lines(Source::new("a", Trickle(&bytes))), wanted);
    }
    assert_eq!(
        lines(Source::new("a", &b"Zo\xeb"[..]).encoding("latin1".parse().unwrap())),
        ["Zoë"]
    );
}

#[test]
fn the_colour_codes_of_a_terminal_are_no_text() {
    let pasted = "\x1b[1;32mZoë\x1b[0m, K.\t\x1b[K(1998)\n\x1b[mLi";
    assert_eq!(lines(Source::new("a", pasted.as_bytes())), ["Zoë, K.\t(1998)", "Li"]);
    assert_eq!(
        bibreformat_io::split_text("\x1b[32m[1]\x1b[0m Li", None).entries[0].text.as_str(),
        "Li"
    );
}

#[test]
fn an_encoding_that_nothing_names_is_guessed_with_a_notice() {
    for (label, line) in [
        ("windows-1252", "Müller, J., & Peña, É. (2001). “Größe”. Ecology, 7, 345–356."),
        ("windows-1250", "Dvořák, Š. (2001). Půdní uhlík v českých lesích. Lesnictví, 7."),
        ("windows-1251", "Иванов, А. (2001). Углерод в лесных почвах. Экология, 7."),
        ("Shift_JIS", "山田太郎 (2001). 森林の土壌における炭素について. 生態学, 7."),
        ("GBK", "林晓岚 (2001). 森林土壤中的碳循环研究. 生态学报, 7."),
    ] {
        let encoder = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        let bytes = encoder.encode(&format!("Li, W. (1998). Heat.\r\n{line}")).0.into_owned();
        let kind = NoticeKind::GuessedEncoding { encoding: label.parse().unwrap() };
        for how in [Split::Auto, Split::Lines] {
            let list = Source::new("a", &bytes[..]).list(how, None).unwrap();
            assert_eq!(list.entries[1].text.as_str(), line);
            let guess = &list.notices[0];
            assert_eq!((guess.kind, guess.line, guess.needs_review()), (kind, 2, false));
        }
    }
}

#[test]
fn a_guess_late_in_a_stream_is_a_doubt_of_its_entry() {
    let bytes = [&b"a\n".repeat(100_000), &b"M\xfcller\n"[..]].concat();
    let last = Source::new("a", &bytes[..]).entries(Split::Lines, None).unwrap().last();
    let entry = last.unwrap().unwrap();
    assert_eq!((entry.text.as_str(), entry.doubts[0].entry), ("Müller", Some(100_000)));
    let json = serde_json::to_string(&entry.doubts[0]).unwrap();
    assert!(json.contains(r#""kind":"guessed_encoding","encoding":"windows-1252""#), "{json}");
    assert_eq!(serde_json::from_str::<Notice>(&json).unwrap(), entry.doubts[0]);
}

#[test]
fn a_named_encoding_overrules_a_guess_but_not_utf_8() {
    let named = |bytes| Source::new("a", bytes).encoding("macintosh".parse().unwrap());
    assert_eq!(lines(named(&b"M\x9fller"[..])), ["Müller"]);
    assert_eq!(lines(named("Müller".as_bytes())), ["Müller"]);
    let list = read("a.html", b"<meta charset='koi8-r'><p>\xf1, 1998.");
    assert_eq!((list.entries[0].text.as_str(), list.notices.len()), ("Я, 1998.", 0));
}

#[test]
fn other_bytes_are_refused_with_their_cause() {
    for (bytes, start, cure) in [
        (&b"Zo\xc3\xab\nZo\xeb b"[..], "a.txt:2: the text is not valid UTF-8", "--encoding"),
        (b"Z\0o\0", "a.txt:1: this is a binary file", "--encoding utf-16le"),
        (b"\x89PNG\r\n\0", "a.txt:2: this is a binary file", "--encoding"),
        (b"%PDF-1.5", "a.txt: this is a PDF file", "pdftotext"),
    ] {
        let message = try_read("a.txt", bytes).unwrap_err().to_string();
        assert!(message.starts_with(start) && message.contains(cure), "{message}");
    }
}

#[test]
fn lines_are_handed_over_before_the_input_ends() {
    let endless = Source::new("a", io::repeat(b'\n')).entries(Split::Lines, None).unwrap();
    assert_eq!(endless.map(Result::unwrap).nth(99_999).unwrap().line, 100_000);
}

#[test]
fn a_line_past_the_limit_is_kept_and_costs_no_other() {
    let long = ",".repeat(limits::REFERENCE_BYTES + 1);
    let list = read("a.txt", format!("[1] Quayle, K. 1998,\n{long}\n[2] Idowu, A. 2004."));
    let found: Vec<_> =
        list.entries.iter().map(|it| (it.text.as_str(), it.is_too_long())).collect();
    assert_eq!(found, [("Quayle, K. 1998,", false), (&long, true), ("Idowu, A. 2004.", false)]);
}

#[test]
fn endless_input_that_is_read_whole_is_refused() {
    let refusal =
        |name, byte| Source::new(name, io::repeat(byte)).list(Split::Auto, None).unwrap_err().kind;
    assert!(matches!(refusal("a.md", b'a'), ErrorKind::TooLarge(limits::MARKUP_BYTES)));
    assert!(matches!(refusal("a.txt", b'\n'), ErrorKind::TooManyLines));
}

#[test]
fn markdown_that_is_all_marks_is_refused() {
    for mark in ["[", "- ", "1. ", "*a", "a|"] {
        let kind = try_read("a.md", mark.repeat(limits::MARKDOWN_MARKS)).unwrap_err().kind;
        assert!(matches!(kind, ErrorKind::TooMuchMarkup), "{mark}");
    }
    let deep_and_long = "[^a]: > ".repeat(30_000) + &"a\n".repeat(30_000);
    assert!(matches!(try_read("a.md", deep_and_long).unwrap_err().kind, ErrorKind::TooMuchMarkup));
}

#[test]
fn a_file_changes_only_on_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    write_atomically(&path, "old").unwrap();
    let mut abandoned = AtomicFile::create(&path).unwrap();
    abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
    // A killed program runs no destructor, so there must be nothing for one to remove.
    assert!(cfg!(windows) || fs::read_dir(&folder).unwrap().count() == 1);
    drop(abandoned);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    write_atomically(&path, "new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(AtomicFile::create(folder.path()).is_err());
}

#[cfg(unix)]
#[test]
fn permissions_and_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, new, link] = ["plain", "new", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    symlink("new", &link).unwrap();
    write_atomically(&link, "a").unwrap();
    assert_eq!(mode(&new), mode(&plain));
    fs::set_permissions(&new, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, "b").unwrap();
    assert_eq!(
        (mode(&new), link.is_symlink(), fs::read(&new).unwrap()),
        (0o640, true, b"b".into())
    );
}

#[test]
fn an_input_is_no_output_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, alias, other] = ["in", "alias", "other"].map(|name| folder.path().join(name));
    fs::write(&input, "a").and_then(|()| fs::hard_link(&input, &alias)).unwrap();
    let error = check_output(&alias, [&other, &input]).unwrap_err();
    assert!(matches!(error.kind, ErrorKind::OutputIsInput(_)));
    assert!(check_output(&other, [&input]).is_ok());
}
