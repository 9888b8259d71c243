//! A Word document of paragraphs in the Bibliography style. Labels are text, so they stay as given.

use std::io::{self, BufWriter, IntoInnerError, Write};

use bibreformat_token::{Emphasis, Text};
use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::html::escape;

pub(super) const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
"#;
pub(super) const FOOT: &str = "<w:sectPr/></w:body></w:document>\n";

const FIXED_PARTS: [(&str, &str); 4] = [
    ("[Content_Types].xml", include_str!("docx/content-types.xml")),
    ("_rels/.rels", include_str!("docx/package-rels.xml")),
    ("word/_rels/document.xml.rels", include_str!("docx/document-rels.xml")),
    ("word/styles.xml", include_str!("docx/styles.xml")),
];

/// The zip file, open at the document's text.
pub(super) struct Package<W: Write>(BufWriter<ZipWriter<StreamWriter<W>>>);

impl<W: Write> Package<W> {
    pub fn new(out: W) -> io::Result<Self> {
        // A fixed date, so that the same list gives the same bytes.
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT);
        let mut zip = ZipWriter::new_stream(out);
        for (name, content) in FIXED_PARTS {
            zip.start_file(name, options)?;
            zip.write_all(content.as_bytes())?;
        }
        zip.start_file("word/document.xml", options)?;
        Ok(Self(BufWriter::new(zip)))
    }

    pub fn put(&mut self, xml: &str) -> io::Result<()> {
        self.0.write_all(xml.as_bytes())
    }

    pub fn finish(self) -> io::Result<W> {
        let zip = self.0.into_inner().map_err(IntoInnerError::into_error)?;
        Ok(zip.finish()?.into_inner())
    }
}

pub(super) fn entry(out: &mut String, label: Option<&str>, text: &Text) {
    out.push_str(r#"<w:p><w:pPr><w:pStyle w:val="Bibliography"/></w:pPr>"#);
    if let Some(label) = label {
        run(out, &format!("{label}\t"), Emphasis::NONE);
    }
    text.runs().for_each(|(text, emphasis)| run(out, text, emphasis));
    out.push_str("</w:p>\n");
}

fn run(out: &mut String, text: &str, emphasis: Emphasis) {
    out.push_str("<w:r>");
    if emphasis != Emphasis::NONE {
        let bold = if emphasis.bold { "<w:b/><w:bCs/>" } else { "" };
        let italic = if emphasis.italic { "<w:i/><w:iCs/>" } else { "" };
        out.extend(["<w:rPr>", bold, italic, "</w:rPr>"]);
    }
    for (index, part) in text.split('\t').enumerate() {
        if index > 0 {
            out.push_str("<w:tab/>");
        }
        if !part.is_empty() {
            out.push_str(r#"<w:t xml:space="preserve">"#);
            escape(out, part);
            out.push_str("</w:t>");
        }
    }
    out.push_str("</w:r>");
}
