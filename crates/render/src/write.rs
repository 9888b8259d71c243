//! Fills a plan with the edited values of one reference.

use bibreformat_record::{ClassSet, Field, Form, Kind, Origin, Piece, separators};
use bibreformat_token::{Emphasis, Span, Text, words};
use bibreformat_transform::{Context, Value, Vocabulary, opening_quote};
use smallvec::SmallVec;

use crate::plan::Plan;
use crate::{Doubts, Guess, Layout, Renderer, Scratch, Signature};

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
    /// All its fields, in order.
    pub fields: &'t [Field],
    /// The kind of work.
    pub kind: Kind,
    /// The values, one for each class.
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
}

/// A reference in the target style.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    /// The output.
    pub text: Text,
    /// Where each part of it came from.
    pub pieces: Vec<Piece>,
    /// The classes that it holds.
    pub printed: ClassSet,
    /// What had to be guessed.
    pub doubts: Doubts,
    /// Spans of the output with what else might stand there, and the odds of that.
    pub rivals: SmallVec<[(Span, String, f32); 1]>,
}

impl Renderer {
    /// Writes `reference` in the style of the lessons.
    pub fn render(&self, reference: &Reference, scratch: &mut Scratch) -> Rendered {
        let input = reference.text.as_str();
        let cues = self
            .clauses
            .telling(separators(input, reference.fields).map(|(_, text, after)| (text, after)));
        let plan =
            self.plan(reference.signature(), cues, || Layout::of(input, reference.fields), scratch);

        let mut rendered = Rendered {
            text: Text::with_capacity(input.len() + 48),
            pieces: Vec::with_capacity(2 * plan.layout.slots.len() + 1),
            printed: plan.layout.classes(),
            doubts: plan.doubts.clone(),
            rivals: SmallVec::new(),
        };
        self.write_joint(&plan.layout.opening, 0, &plan, &mut rendered);
        for (place, slot) in plan.layout.slots.iter().enumerate() {
            let item = reference
                .items
                .iter()
                .find(|item| item.field.class == slot.class)
                .expect("a plan prints only the classes at hand");
            let context = Context {
                quoted_by: opening_quote(rendered.text.as_str(), rendered.text.len())
                    .filter(|_| item.value.form == Form::Text),
                leading: place < 2,
                typeset: self.typeset,
                words: reference.words,
            };
            let value = &mut scratch.buffer;
            self.edit_value(item, reference.kind, &context, value, &mut rendered);
            let joint = merge(value, &slot.joint, plan.tucks);
            self.write_value(item, reference, value, &mut rendered);
            self.write_joint(joint, place + 1, &plan, &mut rendered);
        }
        rendered
    }

    fn edit_value(
        &self,
        item: &Item,
        kind: Kind,
        context: &Context,
        value: &mut String,
        rendered: &mut Rendered,
    ) {
        value.clear();
        if self.copies || item.looked_up && item.value.names.is_none() {
            return value.push_str(item.value.text);
        }
        let certainty = self.edit(item.field.class, kind).apply(item.value, context, value);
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
        reference: &Reference,
        value: &str,
        rendered: &mut Rendered,
    ) {
        let (source, start) = (item.field.span, rendered.text.len());
        let style = self.edit(item.field.class, reference.kind).emphasis();
        if item.value.form == Form::People {
            self.write_words(value, style.unwrap_or(Emphasis::NONE), &mut rendered.text);
        } else if reference.text.is_plain() || item.looked_up {
            rendered.text.push(value, style.unwrap_or(Emphasis::NONE));
        } else {
            write_emphasised(value, &reference.text.slice(source), style, &mut rendered.text);
        }
        let origin = match source {
            _ if item.looked_up => Origin::LookedUp(source),
            _ if source.of(reference.text.as_str()) == value => Origin::Copied(source),
            _ => Origin::Edited(source),
        };
        rendered.pieces.push(Piece { span: Span::new(start, rendered.text.len()), origin });
    }

    fn write_joint(&self, joint: &str, place: usize, plan: &Plan, rendered: &mut Rendered) {
        let span = Span::new(0, joint.len()).shifted(rendered.text.len());
        if let Some((_, rival, odds)) = plan.runner_up.as_ref().filter(|(at, ..)| *at == place) {
            let is_merged = rendered.text.as_str().ends_with(STOPS);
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
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + phrase.len()..].starts_with(char::is_alphanumeric)
        };
        let found = self.emphasised.iter().find_map(|(phrase, own)| {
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

const STOPS: [char; 3] = ['.', '?', '!'];

/// What is left of `joint` after `value`: "?." is "?", and a tucked mark goes inside the value's own quotation.
fn merge<'j>(value: &mut String, joint: &'j str, tucks: bool) -> &'j str {
    if !joint.starts_with(['.', ',']) {
        return joint;
    }
    let is_quoted = value.ends_with('”') || (value.ends_with('’') && value.contains('‘'));
    let bare = if is_quoted { value.trim_end_matches(['”', '’']) } else { value.as_str() };
    if joint.starts_with('.') && bare.ends_with(STOPS) {
        return &joint[1..];
    }
    if is_quoted && tucks {
        let inside = bare.len();
        value.insert_str(inside, &joint[..1]);
        return &joint[1..];
    }
    joint
}

/// Appends `value` so that the words which stood out in `source` still do.
fn write_emphasised(value: &str, source: &Text, style: Option<Emphasis>, out: &mut Text) {
    let marks: SmallVec<[Emphasis; 16]> =
        source.tokens().filter(|token| token.shape.is_word()).map(|token| token.emphasis).collect();
    let whole = source.main_emphasis(Span::new(0, source.len()));
    let style = style.unwrap_or(whole);
    if words(value).count() != marks.len() {
        return out.push(value, style);
    }
    let (mut end, mut previous) = (0, style);
    for (word, mark) in words(value).zip(marks) {
        let own = mark.within(whole).within(style);
        out.push(&value[end..word.span.start], if own == previous { own } else { style });
        out.push(word.span.of(value), own);
        (end, previous) = (word.span.end, own);
    }
    out.push(&value[end..], style);
}
