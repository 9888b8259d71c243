//! The rules of an independent style, checked so that expanding its macros ends soon.

use rustc_hash::FxHashMap;

use super::StyleError;
use super::xml::{Element, MAX_DEPTH};

/// How many elements one record may reach once macros are expanded.
const MAX_ELEMENTS: usize = 100_000;

/// A long value or affix counts as one element for each so many bytes.
const BYTES_OF_AN_ELEMENT: usize = 200;

#[derive(Debug)]
pub(super) struct Sheet {
    pub root: Element,
    /// Whether works go by labels such as `Angl82`.
    pub uses_labels: bool,
    pub uses_year_letters: bool,
    /// The index of each macro among the root's children.
    macros: FxHashMap<String, usize>,
}

impl Sheet {
    pub fn new(root: Element) -> Result<Self, StyleError> {
        let macros = root.children.iter().enumerate().filter(|(_, child)| child.name == "macro");
        let macros = macros.filter_map(|(index, it)| Some((it.get("name")?.to_owned(), index)));
        let uses_year_letters =
            root.child("citation").is_some_and(|it| it.is("disambiguate-add-year-suffix"));
        let uses_labels = prints_labels(&root);
        let sheet = Self { macros: macros.collect(), uses_labels, uses_year_letters, root };
        let mut check = Check { sheet: &sheet, sizes: FxHashMap::default() };
        let citation = sheet.root.child("citation");
        let citation = citation.ok_or_else(|| StyleError::invalid("it has no <citation>"))?;
        for section in [citation, sheet.bibliography()] {
            if section.child("layout").is_none() {
                return Err(StyleError::invalid(format!("its <{}> has no layout", section.name)));
            }
            check.size(section, 0).map_err(StyleError::invalid)?;
        }
        Ok(sheet)
    }

    pub fn citation(&self) -> &Element {
        self.root.child("citation").expect("a sheet is made only of a style with a citation")
    }

    /// What lays out an entry. A style for footnotes alone gives the whole reference in a note.
    pub fn bibliography(&self) -> &Element {
        self.root.child("bibliography").unwrap_or_else(|| self.citation())
    }

    /// The keys that the list is sorted by.
    pub fn sort_keys(&self) -> &[Element] {
        let sort = self.root.child("bibliography").and_then(|it| it.child("sort"));
        sort.map_or(&[], |sort| &sort.children)
    }

    pub fn body_of(&self, name: &str) -> Option<&Element> {
        Some(&self.root.children[*self.macros.get(name)?])
    }

    /// The name that the CSL project gives the style, which ends its id: `plos`.
    pub fn name(&self) -> &str {
        self.info("id").rsplit('/').next().unwrap_or_default()
    }

    /// The text of an element of the style's `<info>`.
    pub fn info(&self, name: &str) -> &str {
        self.root.child("info").and_then(|info| info.child(name)).map_or("", |it| it.text.trim())
    }
}

/// The layout of a citation or bibliography. Any that stand before it are for single languages.
pub(super) fn layout(section: &Element) -> &Element {
    section.all("layout").last().expect("a sheet is made only of sections with a layout")
}

fn prints_labels(element: &Element) -> bool {
    element.get("variable") == Some("citation-label") || element.children.iter().any(prints_labels)
}

struct Check<'a> {
    sheet: &'a Sheet,
    /// The size of each macro at each depth at which it is called.
    sizes: FxHashMap<(&'a str, usize), usize>,
}

impl<'a> Check<'a> {
    /// The most elements that one record can reach from `element`.
    fn size(&mut self, element: &'a Element, depth: usize) -> Result<usize, String> {
        if depth > MAX_DEPTH {
            return Err(format!("a macro calls itself, or elements nest over {MAX_DEPTH} deep"));
        }
        if let Some(name) = element.get("macro") {
            if let Some(&size) = self.sizes.get(&(name, depth)) {
                return Ok(size);
            }
            let body = self.sheet.body_of(name);
            let size = self.size(body.ok_or(format!("it has no macro `{name}`"))?, depth + 1)?;
            self.sizes.insert((name, depth), size);
            return Ok(size);
        }
        let mut inside = 0;
        for child in &element.children {
            let size = self.size(child, depth + 1)?;
            inside = if element.name == "choose" { size.max(inside) } else { inside + size };
            if inside > MAX_ELEMENTS {
                return Err(format!("its macros expand to over {MAX_ELEMENTS} elements"));
            }
        }
        Ok(1 + element.attribute_bytes() / BYTES_OF_AN_ELEMENT + inside)
    }
}
