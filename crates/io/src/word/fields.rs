//! Fields, which have a code that is not shown and then a result that is.

use super::paragraphs::Piece;
use crate::xml::escape;

/// The fields that are open, the innermost last.
#[derive(Default)]
pub(crate) struct Fields(Vec<Field>);

#[derive(Default)]
struct Field {
    code: String,
    has_result: bool,
    /// It stands in the code of another, where its result is not shown.
    is_in_code: bool,
}

/// What a field's code asks for, as far as that bears on the text.
pub(crate) enum Instruction {
    Link(String),
    /// A character, by its code in the named font.
    Symbol(char, String),
    /// The equations of old versions of Word.
    Equation,
}

impl Fields {
    pub fn hide_text(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_in_code || !field.has_result)
    }

    pub fn begin(&mut self) {
        self.0.push(Field { is_in_code: self.hide_text(), ..Field::default() });
    }

    pub fn add_code(&mut self, code: &str) {
        const LONGEST: usize = 4096;
        if let Some(field) = self.0.last_mut().filter(|field| field.code.len() < LONGEST) {
            field.code.push_str(code);
        }
    }

    /// Starts the result of the innermost field.
    pub fn separate(&mut self) -> Option<Piece> {
        let field = self.0.last_mut()?;
        field.has_result = true;
        match Instruction::of(&field.code).filter(|_| !field.is_in_code)? {
            Instruction::Link(target) => Some(Piece::LinkStart(target)),
            _ => None,
        }
    }

    /// Closes the innermost field, and gives its instruction unless its result has said it all.
    pub fn end(&mut self) -> Option<Instruction> {
        let field = self.0.pop().filter(|field| !field.is_in_code)?;
        Instruction::of(&field.code)
            .filter(|it| matches!(it, Instruction::Link(_)) == field.has_result)
    }

    /// A code that is never closed must not hide the rest of the document.
    pub fn end_paragraph(&mut self) {
        while self.hide_text() {
            self.0.pop();
        }
    }
}

impl Instruction {
    pub fn of(code: &str) -> Option<Self> {
        let (name, arguments) = code.trim().split_once(' ')?;
        let first = arguments.split([' ', '"']).find(|word| !word.is_empty())?;
        let quoted = || arguments.split('"').nth(1);
        match name.to_ascii_uppercase().as_str() {
            "HYPERLINK" => {
                let address = if first == "\\l" { "" } else { quoted().unwrap_or(first) };
                let anchor = arguments.split_once("\\l ").and_then(|it| it.1.split('"').nth(1));
                Some(Self::Link(link_target(&address.replace("\\\\", "\\"), anchor)))
            }
            "SYMBOL" => Some(Self::Symbol(
                char::from_u32(first.parse().ok()?)?,
                quoted().unwrap_or("").into(),
            )),
            "EQ" => Some(Self::Equation),
            _ => None,
        }
    }
}

/// Word keeps the `#` part of a link's target apart. A link without an address stays in the document.
pub(crate) fn link_target(address: &str, anchor: Option<&str>) -> String {
    match anchor {
        None if !address.is_empty() => address.into(),
        _ => format!("{address}#{}", anchor.unwrap_or_default()),
    }
}

/// The runs that go before and behind others to make them a link. Unlike `w:hyperlink`, such a
/// field can be a tracked insertion.
pub(crate) fn link_marks(target: &str) -> [String; 2] {
    let target = target.replace('\\', "\\\\").replace('"', "%22");
    let code = match target.split_once('#') {
        Some(("", anchor)) => format!(r#" HYPERLINK \l "{anchor}" "#),
        Some((address, anchor)) => format!(r#" HYPERLINK "{address}" \l "{anchor}" "#),
        None => format!(r#" HYPERLINK "{target}" "#),
    };
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let mut start = mark("begin") + r#"<w:r><w:instrText xml:space="preserve">"#;
    escape(&mut start, &code);
    [start + "</w:instrText></w:r>" + &mark("separate"), mark("end")]
}
