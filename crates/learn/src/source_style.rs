//! The known styles that the inputs seem to be in. They show the parser the kinds of work that
//! no example has, and tell a chapter from a conference paper where the style does.

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Counter, Counts, Lexicon, Symbol, WordList};
use bibreformat_record::{Class, ClassId, Field, Kind, Role, separators};
use bibreformat_render::{Layout, Lesson, Signature};
use bibreformat_token::words;
use rustc_hash::FxHashMap;

/// So many styles are counted.
const MOST_STYLES: usize = 3;
/// How many references one layout counts for, in a style that fits perfectly.
const LAYOUT_WEIGHT: f32 = 1.0;
/// A style that fits worse than this says nothing of kinds.
const FIT_FOR_KINDS: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct SourceStyle {
    pub(crate) counts: Option<Arc<Counts>>,
    /// Whether each separator occurs in the style's chapters, and in its conference papers.
    kinds: FxHashMap<(ClassId, Symbol, ClassId), [bool; 2]>,
}

/// Whether `joint` has a word that belongs to a field, other than as a name before "=".
pub(crate) fn has_content(joint: &str, lexicon: &Lexicon) -> bool {
    !joint.contains('=')
        && words(joint).any(|word| lexicon.is_on(word.span.of(joint), WordList::Content))
}

/// Whether a layout can teach the parser: no "n.d." stands for its year, its joints hold no content, and its editors have a label.
pub(crate) fn is_readable(layout: &Layout, lexicon: &Lexicon) -> bool {
    let is_labelled = |role: Role| {
        let mut beside = layout
            .joints()
            .filter(|&(before, _, after)| before == role.into() || after == role.into())
            .peekable();
        beside.peek().is_none() || beside.any(|(_, joint, _)| joint.contains(char::is_alphabetic))
    };
    layout.classes().contains(Role::Year.into())
        && layout.joints().all(|(_, joint, _)| !has_content(joint, lexicon))
        && is_labelled(Role::Editor)
        && is_labelled(Role::Translator)
}

impl SourceStyle {
    /// The styles that resemble `inputs`, each a text with its fields.
    pub(crate) fn of<'t>(
        inputs: impl Iterator<Item = (&'t str, Vec<Field>)>,
        classes: &[Class],
        knowledge: &Knowledge,
    ) -> Self {
        let lesson = |(text, fields): (&str, Vec<Field>)| {
            let mut layout = Layout::of(text, &fields);
            if layout.slots.first().is_some_and(|slot| slot.class == Role::Label.into()) {
                layout.slots.remove(0);
                layout.opening.clear();
            }
            let signature = Signature {
                kind: knowledge.kinds().of(text, &fields),
                present: layout.classes(),
                plural: Default::default(),
            };
            Lesson { signature, layout, input: Layout::default(), edits: Vec::new() }
        };
        let lessons: Vec<_> = inputs.map(lesson).collect();
        if lessons.is_empty() {
            return Self::default();
        }
        let (mut counter, mut kinds) =
            (Counter::new(classes, Some(knowledge.counts())), FxHashMap::<_, [bool; 2]>::default());
        for (rank, style) in knowledge.catalog().resembling(&lessons).take(MOST_STYLES).enumerate()
        {
            let weight = LAYOUT_WEIGHT * style.share * style.fit * style.fit;
            let readable = style.layouts.iter().filter(|(_, layout)| {
                weight > 0.003 && is_readable(layout, knowledge.counts().lexicon())
            });
            for (signature, layout) in readable {
                counter.company(layout.slots.iter().map(|slot| slot.class), weight * 0.2);
                for (before, joint, after) in layout.joints() {
                    counter.separator(before, joint, after, weight);
                    if rank == 0
                        && style.fit >= FIT_FOR_KINDS
                        && matches!(signature.kind, Kind::Chapter | Kind::Conference)
                    {
                        kinds.entry((before, bare(joint), after)).or_default()
                            [usize::from(signature.kind == Kind::Conference)] = true;
                    }
                }
            }
        }
        Self { counts: Some(Arc::new(counter.finish())), kinds }
    }

    /// `kind`, unless the separators are those that the style keeps for its twin.
    pub(crate) fn corrected(&self, kind: Kind, text: &str, fields: &[Field]) -> Kind {
        if !matches!(kind, Kind::Chapter | Kind::Conference) {
            return kind;
        }
        let seen = separators(text, fields).filter_map(|(before, separator, after)| {
            self.kinds.get(&(before, bare(separator), after))
        });
        match seen.map(|&[chapter, conference]| i32::from(conference) - i32::from(chapter)).sum() {
            ..0 => Kind::Chapter,
            0 => kind,
            _ => Kind::Conference,
        }
    }
}

/// A separator without the full stop that may have merged with a value.
fn bare(separator: &str) -> Symbol {
    Symbol::of(separator.trim_start_matches('.'))
}
