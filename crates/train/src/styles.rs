//! Writes records as labelled references: in published styles, in made-up ones, and as people type them.

use bibreformat_generate::{Dice, Written};
use bibreformat_knowledge::Renderings;
use bibreformat_record::{Class, ClassSet, Field, Form, Record, Role};
use bibreformat_render::{Lesson, Renderer, Scratch, Spread};

use crate::labelled::Labelled;
use crate::sources::{Sources, is_held_out};
use crate::stock::Stock;

/// A published style, learned from all its renderings of the probes.
pub struct Known {
    pub name: String,
    renderer: Renderer,
    /// The classes that it has a place for.
    printed: ClassSet,
}

/// The published styles that are fitted to, or those that are held out. Each stands the oftener, the more it is used.
pub struct Styles {
    known: Vec<Known>,
    draws: Vec<usize>,
}

/// One style to write in.
pub enum Style<'s> {
    Known(&'s Known, Box<Scratch>),
    Invented(Box<bibreformat_generate::Style>),
}

/// Whether a style writes references, and no entries of a database.
pub fn is_prose(style: &Renderings) -> bool {
    !style.style.starts_with("bibtex-entry")
}

/// How likely a user is to want a style. An older edition is less in use than the current one.
pub fn weight(style: &Renderings) -> f32 {
    let is_old = style.style.contains("th-edition")
        || style.style.rsplit('@').next().is_some_and(|year| year.parse::<u16>().is_ok());
    style.weight * if is_old { 0.3 } else { 1.0 }
}

/// What the editions and variants of a style share.
pub fn family(name: &str) -> &str {
    name.split(['@', '.']).next().unwrap_or(name)
}

impl Styles {
    pub fn new(sources: &Sources, lessons: &[Vec<Lesson>], held_out: bool) -> Self {
        let mut styles = Self { known: Vec::new(), draws: Vec::new() };
        // Everybody's styles are too important to leave out.
        let is_wanted = |style: &Renderings| {
            is_prose(style)
                && held_out == (style.weight < 100.0 && is_held_out(family(&style.style)))
        };
        for (style, lessons) in
            sources.renderings.iter().zip(lessons).filter(|(style, _)| is_wanted(style))
        {
            let lessons: Vec<_> =
                lessons.iter().filter(|lesson| !lesson.layout.slots.is_empty()).cloned().collect();
            let printed = lessons.iter().fold(ClassSet::default(), |printed, lesson| {
                printed.union(lesson.layout.classes())
            });
            styles.draws.extend(std::iter::repeat_n(
                styles.known.len(),
                style.weight.cbrt().round() as usize,
            ));
            styles.known.push(Known {
                name: style.style.clone(),
                renderer: Renderer::new(&Class::of_roles(), None, &lessons),
                printed,
            });
        }
        styles
    }

    /// A published style, or with the probability `invented` a made-up one that is at most so odd.
    pub fn draw(&self, dice: &mut Dice, invented: f32, oddness: f32) -> Style<'_> {
        if dice.chance(invented) {
            let oddness = oddness * dice.between(0, 10) as f32 / 10.0;
            return Style::Invented(bibreformat_generate::Style::new(dice, oddness).into());
        }
        Style::Known(&self.known[*dice.pick(&self.draws)], Box::default())
    }
}

impl Style<'_> {
    pub fn write(&mut self, record: &Record) -> Labelled {
        let (known, scratch) = match self {
            Style::Invented(style) => return Labelled::of(style.write(record), Some(record.kind)),
            Style::Known(known, scratch) => (known, scratch),
        };
        let spread = Spread::new(record);
        let mut items = spread.items();
        items.retain(|item| known.printed.contains(item.field.class));
        let rendered = known.renderer.render(&spread.reference(&items, &()), scratch);
        let field = |piece: &bibreformat_record::Piece| {
            let item = items.iter().find(|item| Some(item.field.span) == piece.origin.source())?;
            Some(Field { span: piece.span, class: item.field.class })
        };
        let fields: Vec<_> = rendered.pieces.iter().filter_map(field).collect();
        Labelled {
            text: rendered.text,
            names: vec![None; fields.len()],
            fields,
            kind: Some(record.kind),
        }
    }
}

/// One of the layouts that people type, filled with values.
pub fn typed(dice: &mut Dice, sources: &Sources, stock: &Stock) -> Labelled {
    let (layout, names) =
        (dice.pick(sources.lines("typed")), bibreformat_generate::Style::new(dice, 0.03));
    let fill = |dice: &mut Dice, kind| {
        let (mut written, mut parts) = (Written::default(), layout.split(['{', '}']));
        while let Some(separator) = parts.next() {
            written.attach(separator);
            match parts.next().and_then(Role::from_name) {
                Some(role) if role.form() == Form::People => {
                    let (text, list) =
                        names.people(&stock.people(dice, role), role == Role::Author);
                    written.push(role, &text, Some(list));
                }
                Some(Role::Note) => {
                    let role = *dice.pick(&[Role::Note, Role::Status, Role::Medium]);
                    written.push(role, stock.value(dice, role, kind), None);
                }
                Some(role) => written.push(role, stock.value(dice, role, kind), None),
                None => {}
            }
        }
        Labelled::of(written, kind)
    };
    // The fields tell the kind, and the kind which values suit them.
    let kind = sources.kinds.kind(&fill(dice, None)).filter(|_| !layout.contains("{genre}"));
    let kind = kind.map(|kind| {
        if layout.contains("{booktitle}") && !layout.contains("{editor}") && dice.chance(0.6) {
            bibreformat_record::Kind::Conference
        } else {
            kind
        }
    });
    let row = fill(dice, kind);
    Labelled { kind: sources.kinds.kind(&row), ..row }
}
