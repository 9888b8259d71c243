//! Sets expanded tokens as text.

use bibreformat_token::{Emphasis, Span};

use super::commands::{Command, Style, command};
use super::expand::Expander;
use super::formula::Formula;
use super::input::{Kind, Token, is_letter, source_of};
use super::page::Page;
use super::{Decoded, with_script};

#[derive(Clone, Copy, Default)]
struct Group {
    style: Style,
    /// The index of the link that it is the text of.
    link: Option<usize>,
}

pub(super) struct Setter<'s, 'd> {
    pub tokens: Expander<'s, 'd>,
    keeps_formulas: bool,
    pub page: Page,
    /// The links and the unknown commands so far.
    pub found: Decoded,
    group: Group,
    outer: Vec<Group>,
    /// The open groups that are too deep to be remembered.
    forgotten: usize,
    in_quotes: bool,
}

impl<'s, 'd> Setter<'s, 'd> {
    pub fn new(tokens: Expander<'s, 'd>, keeps_formulas: bool) -> Self {
        Self {
            tokens,
            keeps_formulas,
            page: Page::default(),
            found: Decoded::default(),
            group: Group::default(),
            outer: Vec::new(),
            forgotten: 0,
            in_quotes: false,
        }
    }

    pub fn set(&mut self, token: &Token) {
        if self.page.accents.is_empty() {
            self.page.origin = token.origin;
        }
        match &token.kind {
            Kind::Command(name) => {
                if command(name).and_then(|command| self.run(command, name, token)).is_none() {
                    self.set_unknown(name, token);
                }
            }
            Kind::Char(c) => self.set_char(*c),
            Kind::Open => self.open(),
            Kind::Close => self.close(),
            Kind::End => {}
        }
    }

    fn set_char(&mut self, c: char) {
        let input = &mut self.tokens.input;
        let c = match c {
            '~' | '-' if self.page.in_address => c,
            '~' | '\u{a0}' => ' ',
            '$' => {
                let dollars = vec![Kind::Char('$'); 1 + usize::from(input.eat_str("$"))];
                match input.until(&dollars) {
                    Some(formula) => return self.set_formula(formula),
                    None => return self.put_all(&"$".repeat(dollars.len())),
                }
            }
            '-' if input.eat_str("--") => '—',
            '-' if input.eat_str("-") => '–',
            '`' if input.eat_str("`") => '“',
            '\'' if input.eat_str("'") => '”',
            '`' => {
                self.in_quotes = true;
                '‘'
            }
            '\'' if self.in_quotes && !input.peek_char().is_some_and(char::is_alphabetic) => {
                self.in_quotes = false;
                '’'
            }
            _ => c,
        };
        self.page.put(c, self.group.style);
    }

    /// Fails if the command lacks an argument.
    fn run(&mut self, command: Command, name: &str, token: &Token) -> Option<()> {
        let input = &mut self.tokens.input;
        match command {
            Command::Accent(mark) => self.set_accent(mark, name),
            Command::Char(c) => self.page.put(c, self.group.style),
            Command::Words(words) => self.put_all(words),
            Command::Journal(_) if self.keeps_formulas => self.keep(name, token),
            Command::Journal(journal) => {
                self.put_all(journal);
                self.put_all(if token.is_spaced { " " } else { "" });
            }
            Command::Switch(restyle) => restyle(&mut self.group.style),
            Command::Styled(restyle) => {
                self.open_argument()?;
                restyle(&mut self.group.style);
            }
            Command::Open => self.open(),
            Command::Close => self.close(),
            Command::Unskip => self.page.space = None,
            Command::IgnoreSpaces => input.skip_spaces(),
            Command::Address => {
                let address = self.address()?;
                self.put_all(&address);
                self.page.in_address = false;
            }
            Command::Verb => {
                let mark = input.next()?.kind;
                let text = source_of(&input.until(&[mark])?);
                self.put_all(&text);
            }
            Command::Link => self.open_link()?,
            Command::Math => input.argument().map(|formula| self.set_formula(formula))?,
            Command::MathUntil(end) => {
                input
                    .until(&[Kind::Command(end.into())])
                    .map(|formula| self.set_formula(formula))?;
            }
            Command::Begin | Command::End => {
                let prefix = if name == "end" { name } else { "" };
                let name = format!("{prefix}{}", source_of(&input.argument()?));
                match self.tokens.definitions.get(&name) {
                    Some(_) => {
                        input.put_back([Token::new(Kind::Command(name.into()), token.origin)])
                    }
                    None if prefix.is_empty() => self.note_unknown(format!("\\begin{{{name}}}")),
                    None => {}
                }
            }
            Command::Measured(words) => {
                self.skip_length();
                self.put_all(words);
            }
            Command::Boxed(words) => {
                let keywords = ["to", "spread", "width", "height", "depth"];
                while keywords.iter().any(|keyword| self.tokens.input.eat_str(keyword)) {
                    self.skip_length();
                }
                self.put_all(words);
            }
            Command::Code => {
                let c = if input.eat_str("`") {
                    source_of(&[input.next()?]).chars().next_back()
                } else {
                    char::from_u32(self.tokens.number()?.try_into().ok()?)
                };
                self.page.put(c.filter(|c| !c.is_control())?, self.group.style);
            }
            Command::Ordinal => {
                let argument = input.argument()?;
                let suffix =
                    source_of(&argument).parse().map_or("", bibreformat_token::ordinal_ending);
                let suffix = suffix.chars().map(|c| Token::new(Kind::Char(c), token.origin));
                input.put_back(argument.into_iter().chain(suffix));
            }
            Command::Kept(open, close) => self.keep_call(name, token, open, close)?,
            Command::Input => {
                match input.peek() {
                    Some(Kind::Open) => input.argument(),
                    _ => input.until(&[Kind::Char(' ')]),
                };
                self.note_unknown("\\input".into());
            }
        }
        Some(())
    }

    fn set_accent(&mut self, mark: char, name: &str) {
        let input = &mut self.tokens.input;
        input.skip_spaces();
        self.page.accents.push(mark);
        if input.eat(&Kind::Open) {
            // With nothing under it, as in `\~{}`, an accent is a character.
            if input.eat(&Kind::Close) {
                self.page.accents.pop();
                return self.put_all(name);
            }
            self.open();
        }
    }

    fn set_unknown(&mut self, name: &str, token: &Token) {
        self.note_unknown(format!("\\{name}"));
        if name.starts_with(is_letter) && self.tokens.input.eat(&Kind::Open) {
            if !self.tokens.input.eat(&Kind::Close) {
                return self.open();
            }
            return self.keep(name, &Token::new(Kind::End, token.origin));
        }
        self.keep(name, token);
    }

    /// Sets a command as it is written.
    fn keep(&mut self, name: &str, token: &Token) {
        let emphasis = Emphasis { formula: self.keeps_formulas, ..self.group.style.emphasis };
        self.page.put_run(&format!("\\{name}"), emphasis);
        self.put_all(if token.is_spaced { " " } else { "" });
    }

    fn keep_call(&mut self, name: &str, token: &Token, open: &str, close: &str) -> Option<()> {
        let input = &mut self.tokens.input;
        let star = if input.eat_str("*") { "*" } else { "" };
        let options: Vec<_> = std::iter::from_fn(|| input.option()).collect();
        let mut groups = vec![input.argument()?];
        groups.extend(
            (input.peek() == Some(&Kind::Open) && open.is_empty())
                .then(|| input.argument())
                .flatten(),
        );
        self.note_unknown(format!("\\{name}"));
        if self.keeps_formulas {
            let options = options.iter().map(|option| format!("[{}]", source_of(option)));
            let groups = groups.iter().map(|group| format!("{{{}}}", source_of(group)));
            let call = format!("\\{name}{star}{}", options.chain(groups).collect::<String>());
            self.page.put_run(&call, Emphasis { formula: true, ..self.group.style.emphasis });
        } else {
            let words = |words: &str| {
                Vec::from_iter(words.chars().map(|c| Token::new(Kind::Char(c), token.origin)))
            };
            groups.extend(options.into_iter().filter(|option| !option.is_empty()));
            let inner = groups.join(&words(if open.is_empty() { " " } else { ", " })[..]);
            self.tokens.input.put_back([words(open), inner, words(close)].concat());
        }
        Some(())
    }

    fn note_unknown(&mut self, command: String) {
        const MOST: usize = 8;
        if self.found.unknown.len() < MOST && !self.found.unknown.contains(&command) {
            self.found.unknown.push(command);
        }
    }

    fn set_formula(&mut self, tokens: Vec<Token>) {
        let source = source_of(&self.tokens.self_contained(tokens));
        let (formula, unknown) = Formula::parse_noting(&source);
        let outer = self.group.style.emphasis;
        if self.keeps_formulas && !(formula.is_plain() && unknown.is_empty()) {
            self.page.put_run(&format!("${source}$"), Emphasis { formula: true, ..outer });
        } else {
            for (run, own) in formula.spelled().runs() {
                let style = Style { emphasis: with_script(outer, own), case: None };
                run.chars().for_each(|c| self.page.put(c, style));
            }
        }
        unknown.into_iter().for_each(|command| self.note_unknown(command));
    }

    /// Takes an argument without its white space, and without the escapes that it does not need.
    fn address(&mut self) -> Option<String> {
        let input = &mut self.tokens.input;
        let tokens = match input.peek_char() {
            Some(mark) if mark.is_ascii_punctuation() => {
                input.next();
                input.until(&[Kind::Char(mark)])?
            }
            _ => input.argument()?,
        };
        let mut address = String::new();
        for token in self.tokens.expanded(tokens) {
            match token.kind {
                Kind::Char(c) if c != ' ' => address.push(c),
                Kind::Command(name) => match command(&name) {
                    Some(Command::Char(c)) => address.push(c),
                    _ if &*name == "~" => address.push('~'),
                    None | Some(Command::Accent(_) | Command::Journal(_)) => {
                        address.extend(["\\", &name])
                    }
                    Some(_) => {}
                },
                _ => {}
            }
        }
        Some(address)
    }

    fn open_link(&mut self) -> Option<()> {
        self.tokens.input.option();
        let target = self.address()?;
        self.open_argument()?;
        let start = self.page.text.len();
        self.group.link = Some(self.found.links.len());
        self.found.links.push((Span::new(start, start), target));
        Some(())
    }

    /// Skips the likes of `0`, `=\z@` and `1em plus 0.5em minus 0.4\fontdimen4\font`.
    fn skip_length(&mut self) {
        const UNITS: [&str; 11] =
            ["em", "ex", "pt", "mm", "cm", "in", "bp", "sp", "mu", "fill", "fil"];
        let is_register = |kind: Option<&Kind>| matches!(kind, Some(Kind::Command(name)) if command(name).is_none());
        loop {
            self.tokens.input.eat_str("=");
            self.tokens.input.skip_spaces();
            let mut has_value = false;
            loop {
                let next = self.tokens.peek();
                let is_digit = matches!(next, Some(Kind::Char('0'..='9' | '.' | '-')));
                if !is_digit && !is_register(next) {
                    break;
                }
                let taken = self.tokens.input.next();
                has_value = is_digit;
                if !is_digit && taken.is_some_and(|it| it.name() != Some("fontdimen")) {
                    break;
                }
            }
            let input = &mut self.tokens.input;
            if has_value {
                UNITS.iter().any(|unit| input.eat_str(unit));
                input.eat_str(" ");
            }
            if !(input.eat_str("plus") || input.eat_str("minus")) {
                break;
            }
        }
    }

    /// Opens the group of an argument, which may be one token without braces.
    fn open_argument(&mut self) -> Option<()> {
        let input = &mut self.tokens.input;
        input.skip_spaces();
        if !input.eat(&Kind::Open) {
            let close = Token::new(Kind::Close, self.page.origin);
            let argument = input.argument()?;
            input.put_back(argument.into_iter().chain([close]));
        }
        self.open();
        Some(())
    }

    fn open(&mut self) {
        const REMEMBERED: usize = 256;
        match self.outer.len() {
            ..REMEMBERED => self.outer.push(self.group),
            _ => self.forgotten += 1,
        }
        (self.group.link, self.page.in_address) = (None, false);
    }

    fn close(&mut self) {
        self.page.accents.clear();
        self.page.in_address = false;
        if let Some(link) = self.group.link.take() {
            self.found.links[link].0.end = self.page.text.len();
        }
        match self.forgotten {
            0 => self.group = self.outer.pop().unwrap_or(self.group),
            _ => self.forgotten -= 1,
        }
    }

    fn put_all(&mut self, words: &str) {
        words.chars().for_each(|c| self.page.put(c, self.group.style));
    }
}
