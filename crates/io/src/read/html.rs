//! HTML, also where it stands inside Markdown.

use std::convert::Infallible;

use bibreformat_token::Emphasis;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use rustc_hash::FxHashMap;

use crate::line::{Line, LineBuilder, LineCounter, Role};

/// Elements nested deeper than this give their text but not their formatting.
const DEEPEST: usize = 256;

#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "div", "li", "ol", "ul", "dl", "dt", "dd", "table", "tr", "td", "th", "h1", "h2", "h3",
    "h4", "h5", "h6", "pre", "blockquote", "section", "article", "header", "footer", "aside",
    "main", "body", "hr", "figure", "figcaption", "caption",
];
const INLINE: &[&str] =
    &["i", "em", "b", "strong", "cite", "span", "a", "u", "sub", "sup", "br", "small", "img", "q"];
const VOID: &[&str] = &["br", "hr", "img", "meta", "link", "input", "wbr", "col", "area", "source"];
const UNSEEN: &[&str] = &["script", "style", "title", "template", "nav", "button", "select", "svg"];
const REFERENCE_CLASSES: &[&str] = &["csl-entry", "MsoBibliography", "EndNoteBibliography"];

pub(super) fn read(source: &str) -> Vec<Line> {
    let mut reader = HtmlReader::default();
    reader.read(source, 1);
    reader.lines.finish()
}

/// Whether `tag`, as in `</em>`, is HTML rather than a reference's own text in angle brackets.
pub(super) fn is_known_tag(tag: &str) -> bool {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '>', '/', '\n']).next().unwrap_or("");
    name.starts_with('!') || INLINE.iter().chain(BLOCKS).any(|it| it.eq_ignore_ascii_case(name))
}

#[derive(Clone, Copy, Default)]
struct Look {
    emphasis: Emphasis,
    hidden: bool,
    preformatted: bool,
}

/// What some CSS declarations set.
#[derive(Clone, Copy, Default)]
struct Css {
    italic: Option<bool>,
    bold: Option<bool>,
    hidden: bool,
}

impl Css {
    fn add(&mut self, declarations: &str) {
        for (property, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
            let value = value.split_whitespace().next().unwrap_or("").to_ascii_lowercase();
            match property.trim().to_ascii_lowercase().as_str() {
                _ if value == "inherit" => {}
                "font-style" => self.italic = Some(value != "normal"),
                "font-weight" => {
                    self.bold = Some(value.starts_with("bold") || value.parse().unwrap_or(0) >= 600)
                }
                "display" => self.hidden = value == "none",
                _ => {}
            }
        }
    }

    fn apply(self, look: &mut Look) {
        look.emphasis.italic = self.italic.unwrap_or(look.emphasis.italic);
        look.emphasis.bold = self.bold.unwrap_or(look.emphasis.bold);
        look.hidden |= self.hidden;
    }
}

/// A start tag, with the attributes that are read.
#[derive(Default)]
struct Tag {
    name: String,
    line: usize,
    classes: String,
    inline: Css,
    start: Option<u32>,
    value: Option<u32>,
}

impl Tag {
    fn set(&mut self, attribute: &[u8], value: &str) {
        match attribute {
            b"class" => self.classes = value.into(),
            b"style" => self.inline.add(value),
            b"start" => self.start = value.parse().ok(),
            b"value" => self.value = value.parse().ok(),
            _ => {}
        }
    }
}

struct Element {
    name: String,
    look: Look,
    /// The number of the next item, in an `<ol>`.
    counter: Option<u32>,
}

#[derive(Default)]
pub(super) struct HtmlReader {
    pub lines: LineBuilder,
    open: Vec<Element>,
    /// Word processors export emphasis as classes.
    classes: FxHashMap<String, Css>,
}

impl HtmlReader {
    pub fn read(&mut self, source: &str, first_line: usize) {
        let (mut counter, mut tag) = (LineCounter::new(source, first_line), Tag::default());
        let mut attribute = Vec::new();
        // The default emitter would queue an error for each odd character, and keep all attributes.
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span<usize>| {
            let lossy = String::from_utf8_lossy;
            match event {
                CallbackEvent::OpenStartTag { name } => {
                    let line = counter.line_at(span.start);
                    tag = Tag { name: lossy(name).into(), line, ..Tag::default() };
                }
                CallbackEvent::AttributeName { name } => name.clone_into(&mut attribute),
                CallbackEvent::AttributeValue { value } => tag.set(&attribute, &lossy(value)),
                CallbackEvent::CloseStartTag { self_closing } => {
                    self.start(std::mem::take(&mut tag), self_closing);
                }
                CallbackEvent::EndTag { name } => {
                    self.end(&lossy(name), counter.line_at(span.start))
                }
                CallbackEvent::String { value } => {
                    self.text(&lossy(value), counter.line_at(span.start))
                }
                _ => {}
            }
            None::<Infallible>
        });
        emitter.naively_switch_states(true);
        let Ok(()) = Tokenizer::new_with_emitter(source, emitter).finish();
    }

    pub fn emphasis(&self) -> Emphasis {
        self.look().emphasis
    }

    /// Forgets the tags that a Markdown paragraph left open.
    pub fn close_all(&mut self) {
        self.open.clear();
    }

    fn look(&self) -> Look {
        self.open.last().map(|element| element.look).unwrap_or_default()
    }

    fn start(&mut self, tag: Tag, closes_itself: bool) {
        let Tag { name, line, classes, inline, start, value } = tag;
        if BLOCKS.contains(&name.as_str()) {
            self.start_block(&name, &classes, value);
        }
        let mut look = self.look();
        match name.as_str() {
            "br" => self.lines.end_line(),
            "q" => self.text("“", line),
            // Sites put a whole reference into a <cite> with a class, and set it upright.
            "cite" if classes.is_empty() => look.emphasis.italic = true,
            "i" | "em" => look.emphasis.italic = true,
            "b" | "strong" => look.emphasis.bold = true,
            "pre" => look.preformatted = true,
            other => look.hidden |= UNSEEN.contains(&other),
        }
        let by_class = classes.split_whitespace().filter_map(|class| self.classes.get(class));
        by_class.chain([&inline]).for_each(|css| css.apply(&mut look));
        if !closes_itself && !VOID.contains(&name.as_str()) && self.open.len() < DEEPEST {
            let counter = (name == "ol").then_some(start.unwrap_or(1));
            self.open.push(Element { name, look, counter });
        }
    }

    fn start_block(&mut self, name: &str, classes: &str, value: Option<u32>) {
        self.lines.end_paragraph();
        // These need no end tag: the next of their kind in the same list or table closes them.
        if matches!(name, "p" | "li" | "dt" | "dd" | "td" | "tr") {
            let is_scope = |it: &Element| matches!(it.name.as_str(), "ol" | "ul" | "dl" | "table");
            let nearest = self.open.iter().rposition(|it| it.name == name || is_scope(it));
            if let Some(index) = nearest.filter(|&index| self.open[index].name == name) {
                self.open.truncate(index);
            }
        }
        if let [b'h', level @ b'1'..=b'6'] = name.as_bytes() {
            self.lines.next.role = Role::Heading(level - b'0');
        } else if classes.split_whitespace().any(|class| REFERENCE_CLASSES.contains(&class)) {
            self.lines.next.role = Role::Reference;
        }
        if name == "li" {
            let list = self.open.iter_mut().rfind(|it| it.name == "ol" || it.name == "ul");
            self.lines.next.label = Some(match list.and_then(|list| list.counter.as_mut()) {
                Some(counter) => {
                    let number = value.unwrap_or(*counter);
                    *counter = number.saturating_add(1);
                    format!("{number}.")
                }
                None => "•".into(),
            });
        }
    }

    fn end(&mut self, name: &str, number: usize) {
        if let Some(index) = self.open.iter().rposition(|element| element.name == name) {
            self.open.truncate(index);
        }
        if BLOCKS.contains(&name) {
            self.lines.end_paragraph();
            (self.lines.next.role, self.lines.next.label) = (Role::Body, None);
        } else if name == "q" {
            self.text("”", number);
        }
    }

    fn text(&mut self, text: &str, first_line: usize) {
        let Look { emphasis, hidden, preformatted } = self.look();
        if self.open.last().is_some_and(|element| element.name == "style") {
            return self.read_style_sheet(text);
        }
        for (number, line) in (first_line..).zip(text.split('\n')).filter(|_| !hidden) {
            match (number > first_line, preformatted) {
                (true, true) => self.lines.end_line(),
                (true, false) => self.space(emphasis, number),
                _ => {}
            }
            if preformatted {
                self.lines.push(line, emphasis, number);
                continue;
            }
            for (index, word) in line.split([' ', '\t']).enumerate() {
                if index > 0 {
                    self.space(emphasis, number);
                }
                self.lines.push(word, emphasis, number);
            }
        }
    }

    fn space(&mut self, emphasis: Emphasis, number: usize) {
        if !self.lines.is_blank() && !self.lines.next.as_str().ends_with(' ') {
            self.lines.push(" ", emphasis, number);
        }
    }

    /// Takes the rules for one class, such as `span.c2 {…}`. They never hide text, since a rule
    /// may be meant for print or for small screens.
    fn read_style_sheet(&mut self, sheet: &str) {
        for (selectors, block) in sheet.split('}').filter_map(|rule| rule.rsplit_once('{')) {
            let mut css = Css::default();
            css.add(block);
            let simple = selectors.split(',').map(str::trim).filter(|it| !it.contains(' '));
            for (_, class) in simple.filter_map(|selector| selector.split_once('.')) {
                let known = self.classes.entry(class.into()).or_default();
                (known.italic, known.bold) = (css.italic.or(known.italic), css.bold.or(known.bold));
            }
        }
    }
}
