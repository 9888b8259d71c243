//! Builds the elements of a tailored style.

use hayagriva::citationberg::{
    Affixes, Display, Formatting, Group, LayoutRenderingElement as Element, Text, TextTarget,
};

/// What surrounds the output of an element.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Frame {
    pub formatting: Formatting,
    pub affixes: Affixes,
}

impl Frame {
    pub fn new(formatting: Formatting, affixes: &Affixes, display: Option<Display>) -> Self {
        let mut affixes = affixes.clone();
        // An entry is one line here, so a block is set off by spaces.
        if display.is_some() {
            affixes.prefix.get_or_insert_default().insert(0, ' ');
            affixes.suffix.get_or_insert_default().push(' ');
        }
        Self { formatting, affixes }
    }

    /// `children` in this frame, or nothing if there are none.
    pub fn around(self, mut children: Vec<Element>, delimiter: Option<&str>) -> Option<Element> {
        if children.is_empty() || children.len() == 1 && self == Self::default() {
            return children.pop();
        }
        let Formatting { font_style, font_weight, .. } = self.formatting;
        let mut children = children;
        // hayagriva formats a group's affixes along with its content, which CSL does not.
        if font_style.is_some() || font_weight.is_some() {
            let inner = Group { font_style, font_weight, ..group(children, delimiter) };
            children = vec![Element::Group(inner)];
        }
        let Affixes { prefix, suffix } = self.affixes;
        Some(Element::Group(Group { prefix, suffix, ..group(children, delimiter) }))
    }
}

fn group(children: Vec<Element>, delimiter: Option<&str>) -> Group {
    Group {
        children,
        font_style: None,
        font_variant: None,
        font_weight: None,
        text_decoration: None,
        vertical_align: None,
        prefix: None,
        suffix: None,
        delimiter: delimiter.map(Into::into),
        display: None,
    }
}

pub(super) fn value(val: String) -> Element {
    Element::Text(Text::with_target(TextTarget::Value { val }))
}
