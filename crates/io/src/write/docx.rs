//! A Word document of paragraphs in the Bibliography style. Labels are text, so they stay as given.

use std::io::{self, BufWriter, IntoInnerError, Write};

use bibreformat_token::{Emphasis, Text};
use zip::ZipWriter;
use zip::write::StreamWriter;

use crate::package::part_options;
use crate::word::comments::Comments;
use crate::word::{NAMESPACES, runs};
use crate::xml::DECLARATION;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats";

/// The zip file, open at the document's text.
pub(super) struct Document<W: Write> {
    zip: BufWriter<ZipWriter<StreamWriter<W>>>,
    comments: Comments,
}

impl<W: Write> Document<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut zip = ZipWriter::new_stream(out);
        put_part(&mut zip, "_rels/.rels", &relationships(&[("officeDocument", "word/document")]))?;
        let head = format!("{DECLARATION}<w:document {NAMESPACES}><w:body>\n");
        put_part(&mut zip, "word/document.xml", &head)?;
        Ok(Self { zip: BufWriter::new(zip), comments: Comments::default() })
    }

    pub fn paragraph(
        &mut self,
        out: &mut String,
        label: Option<&str>,
        text: &Text,
        comment: Option<&str>,
    ) -> io::Result<()> {
        out.push_str(r#"<w:p><w:pPr><w:pStyle w:val="Bibliography"/></w:pPr>"#);
        if let Some(label) = label {
            runs::run(out, &format!("{label}\t"), Emphasis::NONE);
        }
        match comment {
            Some(comment) => self.comments.around(out, comment, |out| runs::text(out, text)),
            None => runs::text(out, text),
        }
        out.push_str("</w:p>\n");
        self.zip.write_all(out.as_bytes())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.zip.write_all(b"<w:sectPr/></w:body></w:document>\n")?;
        let mut zip = self.zip.into_inner().map_err(IntoInnerError::into_error)?;
        let comments = self.comments.part();
        let mut parts = vec![("styles", include_str!("docx-styles.xml"))];
        parts.extend(comments.as_deref().map(|xml| ("comments", xml)));
        for (name, xml) in &parts {
            put_part(&mut zip, &format!("word/{name}.xml"), xml)?;
        }
        let names: Vec<_> = parts.iter().map(|&(name, _)| (name, name)).collect();
        put_part(&mut zip, "word/_rels/document.xml.rels", &relationships(&names))?;
        put_part(&mut zip, "[Content_Types].xml", &content_types(&names))?;
        Ok(zip.finish()?.into_inner())
    }
}

fn put_part<W: Write>(
    zip: &mut ZipWriter<StreamWriter<W>>,
    name: &str,
    xml: &str,
) -> io::Result<()> {
    zip.start_file(name, part_options())?;
    zip.write_all(xml.as_bytes())
}

/// Lists `parts`, each a kind and a file's stem.
pub(crate) fn relationships(parts: &[(&str, &str)]) -> String {
    let all: String = (1..).zip(parts).map(|(id, part)| relationship(id, part)).collect();
    let namespace = format!("{SCHEMAS}/package/2006/relationships");
    format!(r#"{DECLARATION}<Relationships xmlns="{namespace}">{all}</Relationships>"#)
}

pub(crate) fn relationship(id: usize, (kind, stem): &(&str, &str)) -> String {
    let kind = format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}");
    format!(r#"<Relationship Id="rId{id}" Type="{kind}" Target="{stem}.xml"/>"#)
}

pub(crate) fn content_type((kind, stem): &(&str, &str)) -> String {
    let kind = format!("{TYPES}-officedocument.wordprocessingml.{kind}+xml");
    format!(r#"<Override PartName="/word/{stem}.xml" ContentType="{kind}"/>"#)
}

fn content_types(parts: &[(&str, &str)]) -> String {
    let all: String =
        [("document.main", "document")].iter().chain(parts).map(content_type).collect();
    format!(
        r#"{DECLARATION}<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>{all}</Types>"#
    )
}
