use std::path::Path;
use std::str::FromStr;

use crate::UnknownName;

/// How a list is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Plain text, which has no emphasis.
    #[default]
    Text,
    /// CommonMark.
    Markdown,
    /// An HTML page or fragment.
    Html,
    /// LaTeX's `thebibliography`, alone or in a manuscript.
    Bbl,
    /// A Word document.
    Docx,
}

impl Format {
    /// The format that the extension of `path` names, in either letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_lowercase().as_str() {
            "text" | "txt" => Ok(Self::Text),
            "markdown" | "md" => Ok(Self::Markdown),
            "html" | "htm" | "xhtml" => Ok(Self::Html),
            "bbl" | "tex" | "latex" => Ok(Self::Bbl),
            "docx" => Ok(Self::Docx),
            _ => Err(UnknownName::new(name, "text, markdown, html, bbl or docx")),
        }
    }
}
