//! Makes and opens Word files.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats";

/// A Word file with this `body`, and with these other parts, each a kind and what its root holds.
pub fn packed(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let namespaces = format!(
        r#"xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{SCHEMAS}/officeDocument/2006/math""#
    );
    let relationships = |parts: &[(&str, &str)]| {
        let each = parts.iter().map(|(kind, file)| {
            format!(r#"<Relationship Id="{kind}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{file}.xml"/>"#)
        });
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{}</Relationships>"#,
            each.collect::<String>()
        )
    };
    let names: Vec<_> = others.iter().map(|it| (it.0, it.0)).collect();
    let types = names.iter().chain(&[("document.main", "document")]).map(|(kind, file)| {
        format!(r#"<Override PartName="/word/{file}.xml" ContentType="{TYPES}-officedocument.wordprocessingml.{kind}+xml"/>"#)
    });
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/>{}</Types>"#,
        types.collect::<String>()
    );
    let mut parts = vec![
        ("[Content_Types].xml".into(), types),
        ("_rels/.rels".into(), relationships(&[("officeDocument", "word/document")])),
        ("word/_rels/document.xml.rels".into(), relationships(&names)),
    ];
    for (kind, xml) in
        [("document", format!("<w:body>{body}</w:body>").as_str())].iter().chain(others)
    {
        parts
            .push((format!("word/{kind}.xml"), format!("<w:{kind} {namespaces}>{xml}</w:{kind}>")));
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        write!(zip, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{xml}").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The XML of `word/{name}.xml`.
pub fn part(file: &[u8], name: &str) -> String {
    let (mut zip, mut xml) = (zip::ZipArchive::new(Cursor::new(file)).unwrap(), String::new());
    zip.by_name(&format!("word/{name}.xml")).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

pub fn run(text: &str) -> String {
    styled_run("", text)
}

pub fn styled_run(properties: &str, text: &str) -> String {
    let properties =
        if properties.is_empty() { String::new() } else { format!("<w:rPr>{properties}</w:rPr>") };
    format!(
        r#"<w:r>{properties}<w:t xml:space="preserve">{}</w:t></w:r>"#,
        text.replace('&', "&amp;")
    )
}

pub fn paragraph(content: &str) -> String {
    format!("<w:p>{content}</w:p>")
}

pub fn field(code: &str, result: &str) -> String {
    let code = code.replace('&', "&amp;").replace('<', "&lt;");
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    format!(
        r#"{}<w:r><w:instrText xml:space="preserve">{code}</w:instrText></w:r>{}{result}{}"#,
        mark("begin"),
        mark("separate"),
        mark("end")
    )
}

/// The paragraphs as they are shown, with tracked changes accepted.
pub fn shown(file: &[u8]) -> Vec<String> {
    let document = bibreformat_io::Source::new("paper.docx", file).document(None).unwrap();
    document.paragraphs().iter().map(|it| it.text.to_string()).collect()
}
