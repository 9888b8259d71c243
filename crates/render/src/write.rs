//! Fills a plan with the edited values of one reference.

use std::hash::Hasher;
use std::sync::Arc;

use bibreformat_record::{ClassId, ClassSet, Field, Form, Kind, Origin, Part, Piece, separators};
use bibreformat_token::{Emphasis, Span, Text, is_word_char};
use bibreformat_transform::marks::{ends_with_stop, opening_quote, without_own_quotes};
use bibreformat_transform::{Context, Facet, Value, Vocabulary};
use smallvec::SmallVec;

use crate::compose::Plan;
use crate::edits::Key;
use crate::{Doubts, Guess, Layout, Renderer, Scratch, Signature};

/// A longer name of a journal is not kept for later references.
const LONGEST_RECALLED: usize = 200;

/// One value of a reference.
#[derive(Clone, Copy, Debug)]
pub struct Item<'t> {
    /// Its class, and the span of the input that it stands for.
    pub field: Field,
    /// What to write.
    pub value: Value<'t>,
    /// Whether the value is not the input's, but what an example wrote for it.
    pub looked_up: bool,
}

/// A reference to be written.
#[derive(Clone, Copy)]
pub struct Reference<'t> {
    /// The input.
    pub text: &'t Text,
    /// All its fields, in order; none if the text only holds the values of a record.
    pub fields: &'t [Field],
    /// The kind of work.
    pub kind: Kind,
    /// The distinct values, in order.
    pub items: &'t [Item<'t>],
    /// The word lists at hand.
    pub words: &'t dyn Vocabulary,
}

impl Reference<'_> {
    /// What its layout may depend on.
    pub fn signature(&self) -> Signature {
        let classes = |keep: fn(&Item) -> bool| {
            self.items.iter().filter(|item| keep(item)).map(|item| item.field.class).collect()
        };
        Signature {
            kind: self.kind,
            present: classes(|_| true),
            plural: classes(|item| item.value.is_plural()),
        }
    }

    /// How its input was written, with one slot for each distinct value.
    pub fn input(&self) -> Layout {
        let (mut layout, mut fields) =
            (Layout::of(self.text.as_str(), self.fields), self.fields.iter());
        layout.slots.retain(|_| fields.next().is_some_and(|field| self.is_item(field)));
        layout
    }

    fn is_item(&self, field: &Field) -> bool {
        self.items.iter().any(|item| item.field == *field)
    }

    /// A hash of 64 bits of all that [`input`](Self::input) depends on.
    fn input_key(&self) -> u64 {
        let mut hasher = Fnv::EMPTY;
        for (before, separator, _) in
            separators(self.text.as_str(), self.fields).filter(|_| !self.fields.is_empty())
        {
            hasher.write(separator.as_bytes());
            // No byte of a text is this high.
            hasher.write(&[0xFF, before.index() as u8]);
        }
        for field in self.fields {
            let has_stop = ends_with_stop(field.span.of(self.text.as_str()));
            hasher.write_u8(u8::from(has_stop) + 2 * u8::from(self.is_item(field)));
        }
        hasher.finish()
    }
}

/// FNV-1a, which is as wide on every machine.
struct Fnv(u64);

impl Fnv {
    /// From a small start, some bytes would lead to zero, which further zeros leave as it is.
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A reference in the target style.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendered {
    /// What its layout was chosen by.
    pub signature: Signature,
    /// The output.
    pub text: Text,
    /// Where each part of it came from.
    pub pieces: Vec<Piece>,
    /// The classes that it holds.
    pub printed: ClassSet,
    /// What had to be guessed.
    pub doubts: Doubts,
    /// The fields whose edit could not be carried out.
    pub failed: Vec<(Field, Facet)>,
    /// Spans of the output with what else might stand there, and the odds of that.
    pub rivals: SmallVec<[(Span, String, f32); 1]>,
}

impl Renderer {
    /// Writes `reference` in the style of the lessons.
    pub fn render(&self, reference: &Reference, scratch: &mut Scratch) -> Rendered {
        self.prepare(scratch);
        let signature = reference.signature();
        let key = (signature, reference.input_key());
        let plan = scratch.plans.get(&key).cloned().unwrap_or_else(|| {
            let plan = self.plan(signature, &reference.input(), scratch);
            scratch.plans.insert(key, Arc::clone(&plan));
            plan
        });
        let mut rendered = Rendered {
            text: Text::with_capacity(reference.text.len() + 48),
            pieces: Vec::with_capacity(2 * plan.layout.slots.len() + 1),
            printed: plan.printed,
            doubts: plan.doubts.clone(),
            signature,
            failed: Vec::new(),
            rivals: SmallVec::new(),
        };
        self.write_joint(&plan.layout.opening, 0, &plan, &mut rendered);
        let mut written = [0_u8; ClassId::COUNT];
        for (place, slot) in plan.layout.slots.iter().enumerate() {
            let nth = usize::from(written[slot.class.index()]);
            written[slot.class.index()] = written[slot.class.index()].saturating_add(1);
            let Some(item) = reference
                .items
                .iter()
                .filter(|item| item.field.class == slot.class)
                .take(nth + 1)
                .last()
            else {
                continue;
            };
            let key = (slot.class, nth > 0, reference.kind);
            let ruling =
                item.value.names.filter(|names| names.len() > 1 && self.has_rules()).map(|names| {
                    let rule =
                        || Arc::new(self.edits.list_rules(key.0, key.1).ruling(names.len(), key.2));
                    Arc::clone(scratch.rulings.entry((key, names.len())).or_insert_with(rule))
                });
            let context = Context {
                quoted_by: opening_quote(rendered.text.as_str(), rendered.text.len())
                    .filter(|_| item.value.form != Form::People),
                leading: place < 2,
                typeset: self.settings.typeset,
                words: reference.words,
                ruling: ruling.as_deref(),
            };
            self.edit_value(item, key, reference.text, &context, scratch, &mut rendered);
            let value = &mut scratch.buffer;
            let joint = slot
                .joint
                .strip_prefix(',')
                .filter(|_| self.swallows_commas && value.ends_with(['?', '!']));
            let joint = joint.unwrap_or_else(|| merge(value, &slot.joint, plan.tucks));
            self.write_value(item, self.edit(key).emphasis(), reference.text, value, &mut rendered);
            self.write_joint(joint, place + 1, &plan, &mut rendered);
        }
        rendered
    }

    fn edit_value(
        &self,
        item: &Item,
        key: Key,
        input: &Text,
        context: &Context,
        Scratch { buffer: value, journals, journal_count, .. }: &mut Scratch,
        rendered: &mut Rendered,
    ) {
        value.clear();
        // A formula is copied whole, and so is the value around it.
        let has_formula = !input.is_plain()
            && input.runs_in(item.field.span).any(|(_, emphasis)| emphasis.formula);
        if !self.settings.ablation.keeps(Part::Edits)
            || item.value.names.is_none() && (item.looked_up || has_formula)
        {
            return value.push_str(item.value.text);
        }
        let edit = self.edit(key);
        let is_recalled = item.value.form == Form::Periodical;
        let known = is_recalled.then(|| journals.entry((key, context.quoted_by)).or_default());
        let certainty = if let Some((written, certainty)) =
            known.as_ref().and_then(|it| it.get(item.value.text))
        {
            value.push_str(written);
            certainty.clone()
        } else {
            let certainty = edit.apply(item.value, context, value);
            if let Some(known) = known.filter(|_| item.value.text.len() <= LONGEST_RECALLED) {
                known.insert(item.value.text.into(), (value.as_str().into(), certainty.clone()));
                *journal_count += 1;
            }
            certainty
        };
        rendered.failed.extend(certainty.failed.map(|facet| (item.field, facet)));
        let Some((facet, rival)) = certainty.doubt else {
            return rendered.doubts.probability *= certainty.probability;
        };
        rendered.doubts.add(Guess::Edit(item.field.class, facet), certainty.probability);
        let span = Span::new(0, value.len()).shifted(rendered.text.len());
        rendered
            .rivals
            .extend(rival.map(|rival| (span, rival, (1.0 / certainty.probability - 1.0).min(1.0))));
    }

    fn write_value(
        &self,
        item: &Item,
        style: Option<Emphasis>,
        input: &Text,
        value: &str,
        rendered: &mut Rendered,
    ) {
        let (source, start) = (item.field.span, rendered.text.len());
        if item.value.form == Form::People {
            self.write_words(value, style.unwrap_or(Emphasis::NONE), &mut rendered.text);
        } else if input.is_plain() || item.looked_up {
            rendered.text.push(value, style.unwrap_or(Emphasis::NONE));
        } else {
            write_emphasised(value, &input.slice(source), style, &mut rendered.text);
        }
        let origin = match source {
            _ if item.looked_up => Origin::LookedUp(source),
            _ if source.of(input.as_str()) == value => Origin::Copied(source),
            _ => Origin::Edited(source),
        };
        rendered.pieces.push(Piece { span: Span::new(start, rendered.text.len()), origin });
    }

    fn write_joint(&self, joint: &str, place: usize, plan: &Plan, rendered: &mut Rendered) {
        let span = Span::new(0, joint.len()).shifted(rendered.text.len());
        if let Some((_, rival, odds)) = plan.runner_up.as_ref().filter(|(at, ..)| *at == place) {
            let is_merged = ends_with_stop(rendered.text.as_str());
            rendered.rivals.push((
                span,
                rival.strip_prefix('.').filter(|_| is_merged).unwrap_or(rival).to_owned(),
                *odds,
            ));
        }
        if !joint.is_empty() {
            self.write_words(joint, Emphasis::NONE, &mut rendered.text);
            rendered.pieces.push(Piece { span, origin: Origin::Constant });
        }
    }

    /// Appends `text`, in which the style may emphasise some words of its own.
    fn write_words(&self, text: &str, emphasis: Emphasis, out: &mut Text) {
        let stands_alone = |start: usize, phrase: &str| {
            !text[..start].ends_with(is_word_char)
                && !text[start + phrase.len()..].starts_with(is_word_char)
        };
        let found = self.settings.emphasised.iter().find_map(|(phrase, own)| {
            let (start, _) = text
                .match_indices(phrase.as_str())
                .find(|&(start, _)| stands_alone(start, phrase))?;
            Some((start, phrase, *own))
        });
        let Some((start, phrase, own)) = found else { return out.push(text, emphasis) };
        out.push(&text[..start], emphasis);
        out.push(phrase, own);
        out.push(&text[start + phrase.len()..], emphasis);
    }
}

/// What is left of `joint` after `value`: "?." is "?", and a tucked mark goes inside the value's own quotation.
fn merge<'j>(value: &mut String, joint: &'j str, tucks: bool) -> &'j str {
    if !joint.starts_with(['.', ',']) {
        return joint;
    }
    if joint.starts_with('.') && ends_with_stop(value) {
        return &joint[1..];
    }
    let inside = if tucks { without_own_quotes(value).len() } else { value.len() };
    if inside < value.len() {
        value.insert_str(inside, &joint[..1]);
        return &joint[1..];
    }
    joint
}

/// Appends `value` so that the characters which stood out in `source` still do.
fn write_emphasised(value: &str, source: &Text, style: Option<Emphasis>, out: &mut Text) {
    let whole = source.main_emphasis(Span::new(0, source.len()));
    let (style, mut rest) = (style.unwrap_or(whole), source.as_str().char_indices().peekable());
    for c in value.chars() {
        // An edit drops marks and changes their shapes and the case, but keeps the order.
        let is_image = |own: char| {
            if is_word_char(c) {
                own.to_lowercase().eq(c.to_lowercase())
            } else {
                !is_word_char(own)
            }
        };
        let found = rest
            .clone()
            .take(if is_word_char(c) { 32 } else { 1 })
            .position(|(_, own)| is_image(own));
        let emphasis = found
            .and_then(|skipped| rest.nth(skipped))
            .map(|(offset, _)| source.emphasis_at(offset));
        // A mark keeps only what is part of its meaning, unless it stands among emphasised words.
        let is_loose = !is_word_char(c)
            && rest.peek().is_none_or(|&(next, _)| Some(source.emphasis_at(next)) != emphasis);
        let own = emphasis.map_or(style, |own| match is_loose {
            true => Emphasis { position: own.position, formula: own.formula, ..Emphasis::NONE }
                .within(Emphasis { position: whole.position, ..Emphasis::NONE })
                .within(style),
            false => own.within(whole).within(style),
        });
        out.push(c.encode_utf8(&mut [0; 4]), own);
    }
}
