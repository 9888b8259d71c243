//! Word's automatic numbers and bullets.

use rustc_hash::FxHashMap;

use super::xml::{self, Node};
use crate::ErrorKind;

const LEVELS: u32 = 9;
const LONGEST_PATTERN: usize = 40;

#[derive(Default)]
struct Level {
    /// The label, with `%1` for the count of the first level.
    pattern: String,
    is_bullet: bool,
    start: u32,
    count: Option<u32>,
}

/// Paragraphs name a list, and lists that share a definition share its counts.
#[derive(Default)]
pub(super) struct Numbering {
    definitions: FxHashMap<u32, u32>,
    /// By definition and depth.
    levels: FxHashMap<(u32, u32), Level>,
    /// By list and depth, until its first paragraph.
    restarts: FxHashMap<(u32, u32), u32>,
}

impl Numbering {
    pub fn read(source: &str) -> Result<Self, ErrorKind> {
        let mut all = Self::default();
        let (mut definition, mut list, mut depth) = (0, 0, 0);
        xml::walk(source, |node| {
            let Node::Open(element) = node else { return };
            let number = |name| element.number(name).unwrap_or(0);
            let value = || element.get("val").filter(|value| value.len() <= LONGEST_PATTERN);
            match element.name() {
                "abstractNum" => definition = number("abstractNumId"),
                "num" => list = number("numId"),
                "lvl" | "lvlOverride" => depth = number("ilvl"),
                "abstractNumId" => {
                    definition = number("val");
                    all.definitions.insert(list, definition);
                }
                "startOverride" => drop(all.restarts.insert((list, depth), number("val"))),
                "start" => all.level(definition, depth).start = number("val"),
                "lvlText" => all.level(definition, depth).pattern = value().unwrap_or_default(),
                "numFmt" => {
                    all.level(definition, depth).is_bullet = value().as_deref() == Some("bullet")
                }
                _ => {}
            }
        })?;
        Ok(all)
    }

    fn level(&mut self, definition: u32, depth: u32) -> &mut Level {
        self.levels.entry((definition, depth)).or_default()
    }

    /// Counts a paragraph of `list`, and gives its label. Counts are written in digits.
    pub fn next_label(&mut self, list: u32, depth: u32) -> Option<String> {
        let definition = *self.definitions.get(&list).filter(|_| depth < LEVELS)?;
        let restart = self.restarts.remove(&(list, depth));
        (depth + 1..LEVELS).for_each(|deeper| self.level(definition, deeper).count = None);
        let level = self.level(definition, depth);
        if level.is_bullet {
            return Some("•".into());
        }
        let next = level.count.map_or(level.start, |count| count.saturating_add(1));
        level.count = Some(restart.unwrap_or(next));
        let mut label = level.pattern.trim().to_owned();
        for depth in 0..=depth {
            let Level { count, start, .. } = *self.level(definition, depth);
            label = label.replace(&format!("%{}", depth + 1), &count.unwrap_or(start).to_string());
        }
        Some(label).filter(|label| !label.is_empty())
    }
}
