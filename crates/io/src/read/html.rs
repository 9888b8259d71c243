//! HTML, also where it stands inside Markdown.

use bibreformat_token::Emphasis;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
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
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let mut counter = LineCounter::new(source, first_line);
        for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
            match token {
                Token::StartTag(tag) => self.start(&tag, counter.line_at(tag.span.start)),
                Token::EndTag(tag) => {
                    self.end(&String::from_utf8_lossy(&tag.name), counter.line_at(tag.span.start))
                }
                Token::String(text) => {
                    self.text(&String::from_utf8_lossy(&text), counter.line_at(text.span.start))
                }
                _ => {}
            }
        }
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

    fn start(&mut self, tag: &StartTag<usize>, number: usize) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |name: &str| {
            tag.attributes.get(name.as_bytes()).and_then(|value| std::str::from_utf8(value).ok())
        };
        let classes = attribute("class").unwrap_or("");
        if BLOCKS.contains(&name.as_str()) {
            self.start_block(&name, classes, attribute("value").and_then(|it| it.parse().ok()));
        }
        let mut look = self.look();
        match name.as_str() {
            "br" => self.lines.end_line(),
            "q" => self.text("“", number),
            // Sites put a whole reference into a <cite> with a class, and set it upright.
            "cite" if classes.is_empty() => look.emphasis.italic = true,
            "i" | "em" => look.emphasis.italic = true,
            "b" | "strong" => look.emphasis.bold = true,
            "pre" => look.preformatted = true,
            other => look.hidden |= UNSEEN.contains(&other),
        }
        let mut inline = Css::default();
        inline.add(attribute("style").unwrap_or(""));
        let by_class = classes.split_whitespace().filter_map(|class| self.classes.get(class));
        by_class.chain([&inline]).for_each(|css| css.apply(&mut look));
        if !tag.self_closing && !VOID.contains(&name.as_str()) && self.open.len() < DEEPEST {
            let start = attribute("start").and_then(|start| start.parse().ok());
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
