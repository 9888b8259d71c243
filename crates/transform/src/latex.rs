//! LaTeX source to text with emphasis, and back. Both directions take linear time.

use bibreformat_token::{Emphasis, Text};
use unicode_normalization::char::{compose, decompose_canonical};

/// Accent commands and the combining marks that they add.
#[rustfmt::skip]
const ACCENTS: &[(&str, char)] = &[
    ("`", '\u{300}'), ("'", '\u{301}'), ("^", '\u{302}'), ("~", '\u{303}'), ("=", '\u{304}'),
    ("u", '\u{306}'), (".", '\u{307}'), ("\"", '\u{308}'), ("r", '\u{30a}'), ("H", '\u{30b}'),
    ("v", '\u{30c}'), ("d", '\u{323}'), ("c", '\u{327}'), ("k", '\u{328}'), ("b", '\u{331}'),
    ("textcommabelow", '\u{326}'),
];

/// Commands for one character of running text. The first name of a character is the one written.
#[rustfmt::skip]
const LETTERS: &[(&str, char)] = &[
    ("ss", 'ß'), ("o", 'ø'), ("O", 'Ø'), ("l", 'ł'), ("L", 'Ł'), ("ae", 'æ'), ("AE", 'Æ'),
    ("oe", 'œ'), ("OE", 'Œ'), ("aa", 'å'), ("AA", 'Å'), ("i", 'ı'), ("j", 'ȷ'), ("dh", 'ð'),
    ("DH", 'Ð'), ("th", 'þ'), ("TH", 'Þ'), ("dj", 'đ'), ("DJ", 'Đ'), ("ng", 'ŋ'), ("NG", 'Ŋ'),
    ("S", '§'), ("P", '¶'), ("dag", '†'), ("ddag", '‡'), ("pounds", '£'), ("copyright", '©'),
    ("ldots", '…'), ("dots", '…'), ("textellipsis", '…'), ("textbackslash", '\\'),
    ("textasciitilde", '~'), ("textasciicircum", '^'), ("textasciigrave", '`'), ("textless", '<'),
    ("textgreater", '>'), ("textbar", '|'), ("textregistered", '®'), ("texttrademark", '™'),
    ("textdegree", '°'), ("texteuro", '€'), ("textbullet", '•'), ("textexclamdown", '¡'),
    ("textquestiondown", '¿'), ("guillemotleft", '«'), ("guillemotright", '»'),
    ("guillemetleft", '«'), ("guillemetright", '»'), ("flqq", '«'), ("frqq", '»'),
    ("quotedblbase", '„'), ("glqq", '„'), ("grqq", '“'), ("textquotedblleft", '“'),
    ("textquotedblright", '”'), ("textquoteleft", '‘'), ("textquoteright", '’'),
    ("textendash", '–'), ("textemdash", '—'), ("textunderscore", '_'), ("textdollar", '$'),
    ("textbraceleft", '{'), ("textbraceright", '}'),
];

/// Commands for one character of a formula.
#[rustfmt::skip]
const MATH: &[(&str, char)] = &[
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("varepsilon", 'ε'),
    ("epsilon", 'ε'), ("zeta", 'ζ'), ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'), ("kappa", 'κ'),
    ("lambda", 'λ'), ("mu", 'μ'), ("nu", 'ν'), ("xi", 'ξ'), ("pi", 'π'), ("rho", 'ρ'),
    ("sigma", 'σ'), ("tau", 'τ'), ("upsilon", 'υ'), ("varphi", 'φ'), ("phi", 'φ'), ("chi", 'χ'),
    ("psi", 'ψ'), ("omega", 'ω'), ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'), ("Lambda", 'Λ'),
    ("Xi", 'Ξ'), ("Pi", 'Π'), ("Sigma", 'Σ'), ("Upsilon", 'Υ'), ("Phi", 'Φ'), ("Psi", 'Ψ'),
    ("Omega", 'Ω'), ("times", '×'), ("pm", '±'), ("cdot", '·'), ("leq", '≤'), ("le", '≤'),
    ("geq", '≥'), ("ge", '≥'), ("neq", '≠'), ("approx", '≈'), ("sim", '∼'), ("infty", '∞'),
    ("rightarrow", '→'), ("to", '→'), ("ell", 'ℓ'), ("circ", '∘'), ("prime", '′'), ("surd", '√'),
];

/// Characters that have a raised and a lowered form, then those forms.
const SCRIPTS: [&str; 3] = ["0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "₀₁₂₃₄₅₆₇₈₉₊₋"];

/// The text that LaTeX would set for `source`, with runs of white space as one space.
///
/// An unknown command leaves its arguments, or stays as written if it has none: `\apj` may be all
/// that names a journal. A `%` is a comment only at the end of a line.
///
/// ```
/// let text = bibreformat_transform::latex::decode(r#"K.~G{\"o}del. \newblock {\em Works}, 1--9."#);
/// assert_eq!(text.as_str(), "K. Gödel. Works, 1–9.");
/// assert!(text.runs().any(|(run, emphasis)| run == "Works" && emphasis.italic));
/// ```
pub fn decode(source: &str) -> Text {
    let mut decoder = Decoder { rest: source, ..Decoder::default() };
    while let Some(c) = decoder.next_char() {
        decoder.read(c);
    }
    decoder.text
}

/// Whether `source` holds a command or quotation marks that only LaTeX would use.
pub fn looks_like(source: &str) -> bool {
    let is_command = |(at, _): (usize, &str)| {
        let name = command_name(&source[at + 1..]);
        let braced = source[..at].ends_with('{') || source[at + 1 + name.len()..].starts_with('{');
        // Alone, a one-letter command could as well be part of a Windows path.
        let distinct = name.len() > 1 || braced || name.starts_with(['&', '%', '"', '\'', '`']);
        distinct && command(name).is_some()
    };
    source.match_indices('\\').any(is_command) || source.contains("``") && source.contains("''")
}

/// LaTeX source that sets `plain`. Characters that have no command stay as they are.
///
/// ```
/// assert_eq!(bibreformat_transform::latex::escape("Gödel & Co, 1–9"), r#"G{\"o}del \& Co, 1--9"#);
/// ```
pub fn escape(plain: &str) -> String {
    let mut source = String::with_capacity(plain.len());
    let mut chars = plain.chars().peekable();
    let (mut previous, mut in_address) = (' ', false);
    while let Some(mut c) = chars.next() {
        while let Some(composed) = chars.peek().and_then(|&mark| compose(c, mark)) {
            c = composed;
            chars.next();
        }
        in_address = c != ' ' && (in_address || c == '/' && source.ends_with(":/"));
        // `decode` takes `--` and `~` as part of an address, up to a brace.
        if in_address && matches!(c, '–' | '—' | '\u{a0}') {
            source.push_str("{}");
        }
        let is_greek = |c: &char| matches!(c, '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}');
        if is_greek(&c) && (is_greek(&previous) || chars.peek().is_some_and(is_greek)) {
            source.push(c);
        } else {
            escape_char(c, &mut source);
        }
        previous = c;
    }
    source
}

fn escape_char(c: char, source: &mut String) {
    if let Some(ligature) = ligature(c) {
        // Keeps neighbours from merging into a longer dash or a double quotation mark.
        if source.ends_with(&ligature[..1]) || c == '‘' && source.ends_with(['!', '?']) {
            source.push_str("{}");
        }
        return source.push_str(ligature);
    }
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => source.extend(['\\', c]),
        '\u{a0}' => source.push('~'),
        '\u{2009}' | '\u{202f}' => source.push_str("\\,"),
        '\u{ad}' => source.push_str("\\-"),
        _ if c.is_ascii() && !"\\~^`<>|".contains(c) => source.push(c),
        _ => match spelled(c) {
            Some(command) => source.push_str(&command),
            None => source.push(c),
        },
    }
}

fn ligature(c: char) -> Option<&'static str> {
    Some(match c {
        '-' | '\u{2010}' | '\u{2011}' => "-",
        '–' => "--",
        '—' => "---",
        '‘' => "`",
        '“' => "``",
        '\'' | '’' => "'",
        '”' => "''",
        _ => return None,
    })
}

/// The command for `c`, in the braces that BibTeX wants.
fn spelled(c: char) -> Option<String> {
    let script = |forms: &str| SCRIPTS[0].chars().nth(forms.chars().position(|form| form == c)?);
    (name_of(LETTERS, c).map(|name| format!("{{\\{name}}}")))
        .or_else(|| name_of(MATH, c).map(|name| format!("$\\{name}$")))
        .or_else(|| script(SCRIPTS[1]).map(|base| format!("$^{base}$")))
        .or_else(|| script(SCRIPTS[2]).map(|base| format!("$_{base}$")))
        .or_else(|| accented(c))
}

fn accented(c: char) -> Option<String> {
    let mut parts = Vec::new();
    decompose_canonical(c, |part| parts.push(part));
    let [base @ ('a'..='z' | 'A'..='Z'), marks @ ..] = &parts[..] else { return None };
    let mut source = base.to_string();
    for &mark in marks {
        let name = name_of(ACCENTS, mark)?;
        let bare = source.len() == 1 && !name.starts_with(char::is_alphabetic);
        source = if bare { format!("\\{name}{source}") } else { format!("\\{name}{{{source}}}") };
    }
    Some(format!("{{{source}}}"))
}

fn name_of(table: &[(&'static str, char)], c: char) -> Option<&'static str> {
    table.iter().find(|entry| entry.1 == c).map(|entry| entry.0)
}

fn char_of(table: &[(&str, char)], name: &str) -> Option<char> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

type Restyle = fn(Emphasis) -> Emphasis;

enum Command {
    Accent(char),
    Char(char),
    Words(&'static str),
    /// Sets the rest of the group.
    Switch(Restyle),
    /// Sets its argument.
    Styled(Restyle),
    Quoted,
    Raised,
    Lowered,
    /// Prints these words, then its argument as it stands.
    Verbatim(&'static str),
    /// Does not print its first argument.
    Hidden,
    /// Prints these words, and takes a length or a number.
    Measured(&'static str),
}

fn command(name: &str) -> Option<Command> {
    use Command::*;
    let toggled: Restyle = |now| Emphasis::ITALIC.within(now);
    let italic: Restyle = |now| Emphasis { italic: true, ..now };
    let upright: Restyle = |now| Emphasis { italic: false, ..now };
    let bold: Restyle = |now| Emphasis { bold: true, ..now };
    Some(match name {
        "em" => Switch(toggled),
        "it" | "itshape" | "sl" | "slshape" => Switch(italic),
        "bf" | "bfseries" => Switch(bold),
        "upshape" => Switch(upright),
        "rm" | "normalfont" | "sc" | "tt" | "sf" => Switch(|_| Emphasis::NONE),
        "emph" | "mkbibemph" => Styled(toggled),
        "textit" | "textsl" | "mathit" => Styled(italic),
        "textbf" | "mathbf" => Styled(bold),
        "textup" => Styled(upright),
        "textnormal" => Styled(|_| Emphasis::NONE),
        "textsc" | "texttt" | "textrm" | "textsf" | "mbox" | "natexlab" => Styled(|now| now),
        "enquote" | "mkbibquote" => Quoted,
        "textsuperscript" => Raised,
        "textsubscript" => Lowered,
        "url" | "path" | "nolinkurl" => Verbatim(""),
        "doi" => Verbatim("doi: "),
        "href" | "href@noop" | "Eprint" | "bibinfo" | "bibfield" | "BibitemShut" | "noopsort"
        | "label" | "vspace" | "selectlanguage" | "foreignlanguage" | "BIBforeignlanguage"
        | "textcolor" | "color" | "bibAnnoteFile" => Hidden,
        "penalty" | "kern" | "spacefactor" => Measured(""),
        "hskip" => Measured(" "),
        "newblock" | "par" | "newline" | "quad" | "qquad" | "space" | "thinspace" | "\\" | ","
        | ";" | ":" | " " | "\n" | "\t" | "nobreakspace" => Words(" "),
        "relax"
        | "protect"
        | "unskip"
        | "ignorespaces"
        | "allowbreak"
        | "nobreak"
        | "xspace"
        | "leavevmode"
        | "noindent"
        | "scshape"
        | "ttfamily"
        | "rmfamily"
        | "sffamily"
        | "small"
        | "footnotesize"
        | "BibitemOpen"
        | "EndOfBibitem"
        | "urldef"
        | "tempurl"
        | "BIBentryALTinterwordspacing"
        | "BIBentrySTDinterwordspacing"
        | "-"
        | "/"
        | "@"
        | "!"
        | "("
        | ")" => Words(""),
        "urlprefix" => Words("URL "),
        "bysame" => Words("———"),
        "slash" => Words("/"),
        "textquotesingle" => Words("'"),
        "textquotedbl" => Words("\""),
        "TeX" => Words("TeX"),
        "LaTeX" => Words("LaTeX"),
        "BibTeX" => Words("BibTeX"),
        "&" | "%" | "$" | "#" | "_" | "{" | "}" => Char(name.chars().next()?),
        _ => {
            let letter = || char_of(LETTERS, name).or_else(|| char_of(MATH, name)).map(Char);
            return char_of(ACCENTS, name).map(Accent).or_else(letter);
        }
    })
}

/// The name that follows a backslash: a run of letters, or any one other character.
fn command_name(source: &str) -> &str {
    let letters = source.bytes().take_while(u8::is_ascii_alphabetic).count();
    match letters {
        _ if source.starts_with("href@noop") => "href@noop",
        0 => &source[..source.chars().next().map_or(0, char::len_utf8)],
        _ => &source[..letters],
    }
}

/// What a pair of braces does to the text inside.
#[derive(Clone, Copy, Default)]
struct Group {
    emphasis: Emphasis,
    /// The index in `SCRIPTS` of the forms to use.
    script: usize,
    closer: Option<char>,
}

#[derive(Default)]
struct Decoder<'a> {
    rest: &'a str,
    text: Text,
    group: Group,
    outer: Vec<Group>,
    /// The open groups that are too deep to be remembered.
    forgotten: usize,
    /// Marks that wait for their letter, the outermost first.
    accents: Vec<char>,
    /// A space that waits for the next character, so that none doubles or ends the text.
    space: Option<Emphasis>,
    in_math: bool,
    in_quotes: bool,
    in_address: bool,
}

impl<'a> Decoder<'a> {
    fn next_char(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_ascii_start();
    }

    fn read(&mut self, c: char) {
        match c {
            '\\' => self.read_command(),
            '{' => self.open(),
            '}' => self.close(),
            '%' if self.eat("\n") || self.eat("\r\n") => self.skip_spaces(),
            '~' | '-' if self.in_address => self.put(c),
            '~' | '\t' | '\n' | '\r' => self.put(' '),
            '$' if self.in_math || self.rest.contains('$') => self.in_math = !self.in_math,
            '^' if self.in_math => self.read_script(1, "^"),
            '_' if self.in_math => self.read_script(2, "_"),
            '-' if self.eat("--") => self.put('—'),
            '-' if self.eat("-") => self.put('–'),
            '`' if self.eat("`") => self.put('“'),
            '\'' if self.eat("'") => self.put('”'),
            '`' => {
                self.in_quotes = true;
                self.put('‘');
            }
            '\'' if self.in_quotes && !self.rest.starts_with(char::is_alphabetic) => {
                self.in_quotes = false;
                self.put('’');
            }
            _ => self.put(c),
        }
    }

    fn read_command(&mut self) {
        let name = command_name(self.rest);
        self.rest = &self.rest[name.len()..];
        let Some(command) = command(name) else { return self.read_unknown(name) };
        if name.starts_with(char::is_alphabetic) && !self.in_math {
            self.skip_spaces();
        }
        match command {
            Command::Accent(_) if self.eat("{}") => self.put_all(name),
            Command::Accent(mark) => {
                self.skip_spaces();
                self.accents.push(mark);
            }
            Command::Char(c) => self.put(c),
            Command::Words(words) => self.put_all(words),
            Command::Switch(restyle) => self.group.emphasis = restyle(self.group.emphasis),
            Command::Styled(restyle) if self.open_argument() => {
                self.group.emphasis = restyle(self.group.emphasis);
            }
            Command::Quoted if self.open_argument() => {
                self.put('“');
                self.group.closer = Some('”');
            }
            Command::Styled(_) | Command::Quoted => {}
            Command::Raised => self.read_script(1, ""),
            Command::Lowered => self.read_script(2, ""),
            Command::Verbatim(prefix) => self.read_verbatim(prefix),
            Command::Hidden => {
                self.argument();
                if self.rest.trim_ascii_start().starts_with('{') {
                    self.skip_spaces();
                }
            }
            Command::Measured(words) => {
                self.skip_length();
                self.put_all(words);
            }
        }
    }

    fn read_unknown(&mut self, name: &str) {
        let next = self.rest.trim_ascii_start();
        if name.starts_with(char::is_alphabetic) && next.starts_with('{') && !next.starts_with("{}")
        {
            self.rest = next;
        } else {
            self.put('\\');
            self.put_all(name);
        }
    }

    /// Uses raised or lowered forms where there are any, and else keeps `sign` before the text.
    fn read_script(&mut self, script: usize, sign: &str) {
        if self.eat("\\circ") || self.eat("{\\circ}") {
            return self.put('°');
        }
        let has_form = |c| SCRIPTS[0].contains(c);
        let inner = self.rest.strip_prefix('{').map(|inner| inner.trim_start_matches(has_form));
        if inner.is_some_and(|end| end.starts_with('}')) && self.open_argument() {
            self.group.script = script;
        } else if self.rest.starts_with(has_form) {
            let form = self.next_char().map(|c| script_form(c, script));
            form.into_iter().for_each(|form| self.put(form));
        } else {
            self.put_all(sign);
        }
    }

    fn read_verbatim(&mut self, prefix: &str) {
        let Some(argument) = self.argument() else { return };
        if !argument.starts_with("http") {
            self.put_all(prefix);
        }
        // BibTeX breaks long lines with a `%`, and people escape addresses though they need not.
        let mut chars = argument.chars().peekable();
        while let Some(c) = chars.next() {
            match (c, chars.peek()) {
                ('%', Some('\n' | '\r')) | ('\\', Some('_' | '%' | '&' | '#')) => {}
                _ if c.is_ascii_whitespace() => {}
                _ => self.put(c),
            }
        }
        self.in_address = false;
    }

    /// Takes a braced argument as it stands. One that is never closed ends at white space.
    fn argument(&mut self) -> Option<&'a str> {
        const LONGEST: usize = 4096;
        // Each unclosed argument adds a level, so no byte is searched more often than this.
        const DEEPEST: i32 = 12;
        let inner = self.rest.strip_prefix('{')?;
        let mut depth = 1;
        let end = inner.bytes().take(LONGEST).position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0 || depth > DEEPEST
        });
        let end = end.filter(|_| depth == 0);
        let length = end.or_else(|| inner.find(char::is_whitespace)).unwrap_or(inner.len());
        self.rest = &inner[length + usize::from(end.is_some())..];
        Some(&inner[..length])
    }

    /// Skips the likes of `0` and `1em plus 0.5em minus 0.4em`.
    fn skip_length(&mut self) {
        loop {
            self.eat("-");
            self.rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            ["em", "ex", "pt", "mm", "cm", "\\@M", "\\z@"].iter().any(|unit| self.eat(unit));
            self.skip_spaces();
            if !(self.eat("plus") || self.eat("minus")) {
                break;
            }
            self.skip_spaces();
        }
    }

    fn open_argument(&mut self) -> bool {
        self.eat("{").then(|| self.open()).is_some()
    }

    fn open(&mut self) {
        const REMEMBERED: usize = 256;
        match self.outer.len() {
            ..REMEMBERED => self.outer.push(self.group),
            _ => self.forgotten += 1,
        }
        (self.group.closer, self.in_address) = (None, false);
    }

    fn close(&mut self) {
        self.accents.clear();
        self.in_address = false;
        if let Some(closer) = self.group.closer.take() {
            self.put(closer);
        }
        match self.forgotten {
            0 => self.group = self.outer.pop().unwrap_or(self.group),
            _ => self.forgotten -= 1,
        }
    }

    fn put_all(&mut self, words: &str) {
        words.chars().for_each(|c| self.put(c));
    }

    fn put(&mut self, c: char) {
        let emphasis = self.group.emphasis;
        if c == ' ' {
            self.in_address = false;
            self.space.get_or_insert(emphasis);
            return;
        }
        if let Some(space) = self.space.take().filter(|_| !self.text.is_empty()) {
            self.text.push(" ", space);
        }
        self.in_address |= c == '/' && self.text.as_str().ends_with(":/");
        let mut c = match c {
            'ı' if !self.accents.is_empty() => 'i',
            'ȷ' if !self.accents.is_empty() => 'j',
            _ => script_form(c, self.group.script),
        };
        while let Some(mark) = self.accents.pop() {
            c = compose(c, mark).unwrap_or_else(|| {
                self.text.push(c.encode_utf8(&mut [0; 4]), emphasis);
                mark
            });
        }
        self.text.push(c.encode_utf8(&mut [0; 4]), emphasis);
    }
}

fn script_form(c: char, script: usize) -> char {
    if script == 0 {
        return c;
    }
    SCRIPTS[0].find(c).and_then(|index| SCRIPTS[script].chars().nth(index)).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_characters() {
        for (source, plain) in [
            (r"{\v{S}}.~Dvo{\v r}\'ak and L{\o}vgren", "Š. Dvořák and Løvgren"),
            (r#"Stra\ss e, Garc\'{\i}a, Nguy\~{\^e}n, \" u"#, "Straße, García, Nguyễn, ü"),
            (r"``A `b' c''---O'Neil \& 5\%, 1--2", "“A ‘b’ c”—O'Neil & 5%, 1–2"),
            (r"69\penalty0 (4):\penalty0 13.\hskip 1em plus 0.5em\relax Rome", "69(4):13. Rome"),
            (
                r"\url{http://a.org/~b--c%20d_e}~and http://a.org/~b",
                "http://a.org/~b--c%20d_e and http://a.org/~b",
            ),
            (
                r"\bibinfo {year} {1999}\natexlab{}\BibitemShut {NoStop} \doi{10.1/a\_b}",
                "1999 doi: 10.1/a_b",
            ),
            (r"$\alpha$-helix, H$_2$O, Ca$^{2+}$, $x^n$, $5", "α-helix, H₂O, Ca²⁺, x^n, $5"),
            (r"\apj, \mnras{} 12, \odd{kept} 50% too", r"\apj, \mnras 12, kept 50% too"),
            (r"{\textbraceleft}a\textbraceright{} b", "{a} b"),
            ("one%\n  word \\enquote{Hi} \\~{}x \\url{open end", "oneword “Hi” ~x open end"),
        ] {
            assert_eq!(decode(source).as_str(), plain);
        }
    }

    #[test]
    fn decodes_emphasis() {
        let text = decode(r"{\em On \emph{Mytilus} beds}, \textbf{12}");
        let (none, italic) = (Emphasis::NONE, Emphasis::ITALIC);
        let runs = [("On ", italic), ("Mytilus", none), (" beds", italic), (", ", none)];
        assert_eq!(text, runs.into_iter().chain([("12", Emphasis::BOLD)]).collect());
    }

    #[test]
    fn escaped_text_decodes_to_itself() {
        for plain in [
            r"a\b {c} ~d ^e_f #1 $2 & 3% <g> |h| `i",
            "Šťastný, Łoś, Nguyễn, Țiț, Ærø, Жук, 林, λόγος",
            "“‘a’” -- b–-c --- d''e",
            "http://a.org/~b--c–d",
            "β-decay of ¹⁴C in CO₂",
        ] {
            assert_eq!(decode(&escape(plain)).as_str(), plain);
        }
    }

    #[test]
    fn tells_latex_from_plain_text() {
        assert!([r"{\em A}", r#"M\"uller"#, r"A \& B", "``A''"].into_iter().all(looks_like));
        assert!(![r"C:\temp\b", "{DNA} 1--2", "a~b", "\\"].into_iter().any(looks_like));
    }

    #[test]
    fn survives_deep_nesting() {
        let source = r"\emph{".repeat(200_000) + "deep";
        assert_eq!(decode(&source).as_str(), "deep");
        let closed = decode(&(source + &"}".repeat(200_000) + " end"));
        assert_eq!(closed.runs().last().map(|run| run.1), Some(Emphasis::NONE));
        assert_eq!(decode(&r"\url{a ".repeat(50_000)).as_str(), "a ".repeat(50_000).trim_end());
    }
}
