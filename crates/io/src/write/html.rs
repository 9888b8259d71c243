use bibreformat_token::{Emphasis, Text};

pub(super) const HEAD: &str = r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<title>References</title>
<style>.csl-entry { padding-left: 2em; text-indent: -2em; }</style>
</head>
<body>
"#;
pub(super) const FOOT: &str = "</body>\n</html>\n";

pub(super) fn entry(out: &mut String, label: Option<&str>, text: &Text) {
    out.push_str(r#"<p class="csl-entry">"#);
    if let Some(label) = label {
        escape(out, label);
        out.push(' ');
    }
    for (run, emphasis) in text.runs() {
        let (open, close) = tags(emphasis);
        out.push_str(open);
        escape(out, run);
        out.push_str(close);
    }
    out.push_str("</p>\n");
}

pub(super) fn tags(emphasis: Emphasis) -> (&'static str, &'static str) {
    match (emphasis.italic, emphasis.bold) {
        (false, false) => ("", ""),
        (true, false) => ("<i>", "</i>"),
        (false, true) => ("<b>", "</b>"),
        (true, true) => ("<b><i>", "</i></b>"),
    }
}

/// Serves XML too, which has no way to write a control character.
pub(super) fn escape(out: &mut String, text: &str) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\u{b}' | '\u{c}' => out.push(' '),
            '\0'..='\u{8}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                out.push(char::REPLACEMENT_CHARACTER)
            }
            _ => out.push(c),
        }
    }
}
