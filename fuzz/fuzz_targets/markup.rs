//! Reads any file as a list and as pairs, then writes the list in each format and reads it back.
//!
//! The first line is the file's name. After the name `parts` come the XML of a Word file's text,
//! styles and numbering, parted by form feeds: in a zip file, checksums would stop every mutation.
#![no_main]

use std::io::{self, Cursor, Write};

use bibreformat_fuzz::lists::{check_list, letters};
use bibreformat_io::{Entry, Format, Labels, Source, Split, Writer};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let (name, content) = (String::from_utf8_lossy(&data[..end]), &data[end + 1..]);
    let bytes = if name == "parts" { packed(content).unwrap() } else { content.to_vec() };
    let source = || Source::new(&*name, &bytes[..]);
    if let Ok(read) = source().pairs() {
        assert!(read.pairs.is_sorted_by_key(|pair| pair.line));
    }
    if let Ok(list) = source().list(Split::Auto, None) {
        check_list(&list);
        // One format for each input keeps the runs short.
        let formats = [Format::Markdown, Format::Html, Format::Bbl, Format::Docx];
        check_round_trip(&list.entries, formats[data.len() % formats.len()]).unwrap();
    }
});

fn packed(parts: &[u8]) -> io::Result<Vec<u8>> {
    let names = ["_rels/.rels", "word/document.xml", "word/styles.xml", "word/numbering.xml"];
    let main = br#"<Relationship Type="a/officeDocument" Target="word/document.xml"/>"#;
    let parts = [&main[..]].into_iter().chain(parts.split(|&byte| byte == b'\x0c'));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, xml) in names.into_iter().zip(parts) {
        zip.start_file(name, stored)?;
        zip.write_all(xml)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A reference's text never turns into markup.
fn check_round_trip(entries: &[Entry], format: Format) -> io::Result<()> {
    let mut writer = Writer::new(Vec::new(), format, Labels::Drop)?;
    entries.iter().try_for_each(|entry| writer.write(entry))?;
    let written = writer.finish()?;
    let texts = |entries: &[Entry]| -> Vec<_> {
        let texts = entries.iter().map(|entry| letters(entry.text.as_str()));
        texts.filter(|text| !text.is_empty()).collect()
    };
    let read = Source::new("", &written[..]).format(format).list(Split::Lines, None);
    let read = read.map(|list| texts(&list.entries)).map_err(|error| error.to_string());
    assert_eq!(read, Ok(texts(entries)), "{format:?}: {}", String::from_utf8_lossy(&written));
    Ok(())
}
