//! WordprocessingML, in and out. Nothing here knows of lists or references.

pub(crate) mod comments;
pub(crate) mod fields;
mod math;
pub(crate) mod numbering;
pub(crate) mod paragraphs;
pub(crate) mod runs;
pub(crate) mod styles;

pub(crate) const NAMESPACES: &str = concat!(
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" "#,
    r#"xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math""#,
);
