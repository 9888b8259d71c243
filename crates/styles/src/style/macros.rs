//! A style's macros, checked so that expanding them ends soon.

use hayagriva::citationberg::{CslMacro, Layout, LayoutRenderingElement as Element, TextTarget};
use rustc_hash::FxHashMap;

use super::StyleError;

/// How deep elements may nest once macros are expanded.
const MAX_DEPTH: usize = 100;
/// How many elements one record may reach once macros are expanded.
const MAX_ELEMENTS: usize = 100_000;

#[derive(Clone, Debug)]
pub(super) struct Macros(FxHashMap<String, Vec<Element>>);

impl Macros {
    pub fn new(macros: Vec<CslMacro>, layout: &Layout) -> Result<Self, StyleError> {
        let macros = Self(macros.into_iter().map(|body| (body.name, body.children)).collect());
        let mut check = Check { macros: &macros, sizes: FxHashMap::default() };
        check.all(&layout.elements, 0).map_err(|reason| StyleError::Invalid { reason })?;
        Ok(macros)
    }

    pub fn get(&self, name: &str) -> &[Element] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

struct Check<'a> {
    macros: &'a Macros,
    /// The size of each macro at each depth at which it is called.
    sizes: FxHashMap<(&'a str, usize), usize>,
}

impl<'a> Check<'a> {
    /// The most elements that one record can reach in `elements`.
    fn all(&mut self, elements: &'a [Element], depth: usize) -> Result<usize, String> {
        if depth > MAX_DEPTH {
            return Err(format!("a macro calls itself, or elements nest over {MAX_DEPTH} deep"));
        }
        let mut size = 0;
        for element in elements {
            size += 1 + self.inside(element, depth + 1)?;
            if size > MAX_ELEMENTS {
                return Err(format!("its macros expand to over {MAX_ELEMENTS} elements"));
            }
        }
        Ok(size)
    }

    fn inside(&mut self, element: &'a Element, depth: usize) -> Result<usize, String> {
        match element {
            Element::Text(text) if let TextTarget::Macro { name } = &text.target => {
                if let Some(&size) = self.sizes.get(&(name.as_str(), depth)) {
                    return Ok(size);
                }
                let body = self.macros.0.get(name);
                let size =
                    self.all(body.ok_or_else(|| format!("it has no macro `{name}`"))?, depth)?;
                self.sizes.insert((name, depth), size);
                Ok(size)
            }
            Element::Group(group) => self.all(&group.children, depth),
            Element::Names(names) => {
                names.substitute().map_or(Ok(0), |s| self.all(&s.children, depth))
            }
            Element::Choose(choose) => {
                let branches = choose.branches().map(|branch| &branch.children);
                let mut branches =
                    branches.chain(choose.otherwise.iter().map(|last| &last.children));
                branches.try_fold(0, |most, branch| Ok(most.max(self.all(branch, depth)?)))
            }
            _ => Ok(0),
        }
    }
}
