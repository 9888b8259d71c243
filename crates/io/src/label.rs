//! The numbers, keys and bullets before references.

use bibreformat_token::Text;

const BULLETS: &str = "•◦▪▫■□●○◆◇►▶▸‣⁃∙·➢➤\u{f0b7}\u{f0a7}";
/// These also stand for a repeated author, or mark a study as included in a review.
const DASHES: &str = "-–*+";

/// How a label is written. One list keeps to one form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// `[12]` or `[Hal89]`.
    Bracket,
    /// `(12)`.
    Parenthesis,
    /// A number and this character, as in `12.`; a space if there is none.
    Number(char),
    Bullet(char),
}

/// The start of a line that may be a label.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub form: Form,
    pub number: Option<u32>,
    /// The length of the label.
    pub end: usize,
    /// Where the text after it starts.
    pub rest: usize,
    /// No reference starts like this, so it is a label even without others of its form.
    pub is_certain: bool,
}

/// Takes the label off `text`, if it has one that no reference could start with: `[12]`, `[Hal89]`,
/// `(12)`, `12.`, `12)`, a number and a tab, or a bullet. A year is no label.
///
/// ```
/// let (label, text) = bibreformat_io::split_label(&"[3] K. Quayle, Heat loss.".into());
/// assert_eq!((label.as_deref(), text.as_str()), (Some("[3]"), "K. Quayle, Heat loss."));
/// ```
pub fn split_label(text: &Text) -> (Option<String>, Text) {
    let trimmed = text.trimmed();
    match candidate(trimmed.as_str()).filter(|it| it.is_certain && it.rest < trimmed.len()) {
        Some(label) => {
            (Some(trimmed.as_str()[..label.end].into()), trimmed.slice(label.rest..trimmed.len()))
        }
        None => (None, text.clone()),
    }
}

pub(crate) fn is_bullet(label: &str) -> bool {
    label.parse().is_ok_and(|c: char| BULLETS.contains(c) || DASHES.contains(c))
}

pub(crate) fn candidate(line: &str) -> Option<Candidate> {
    match line.chars().next()? {
        'A'..='Z' | 'a'..='z' => None,
        '[' => bracketed(line),
        '(' => numbered(line, 1),
        '0'..='9' => numbered(line, 0),
        c if BULLETS.contains(c) => Some(ending(line, Form::Bullet(c), c.len_utf8())),
        c if DASHES.contains(c) && line[c.len_utf8()..].starts_with(char::is_whitespace) => {
            Some(Candidate { is_certain: false, ..ending(line, Form::Bullet(c), c.len_utf8()) })
        }
        _ => None,
    }
}

fn ending(line: &str, form: Form, end: usize) -> Candidate {
    let rest = line.len() - line[end..].trim_start().len();
    Candidate { form, number: None, end, rest, is_certain: true }
}

fn could_be_year(number: u32) -> bool {
    number >= 1000
}

fn bracketed(line: &str) -> Option<Candidate> {
    const LONGEST_KEY: usize = 60;
    let close = line.bytes().take(LONGEST_KEY).position(|byte| byte == b']')?;
    let key = line[1..close].trim();
    let number = key.trim_start_matches('^').parse().ok();
    let stop = number.is_some() && line[close + 1..].starts_with(['.', ':']);
    let label = ending(line, Form::Bracket, close + 1 + usize::from(stop));
    // Unlike "[Anonymous]" and "[WHO]", which are authors, keys nearly always hold a year.
    let is_key = key.starts_with(char::is_alphabetic) && key.contains(|c: char| c.is_ascii_digit());
    let is_certain = number.map_or(is_key, |number| !could_be_year(number));
    let stands_apart =
        !line[label.rest..].starts_with(['.', ',', ':', ';', '(']) || number.is_some();
    (stands_apart && !key.is_empty()).then_some(Candidate { number, is_certain, ..label })
}

fn numbered(line: &str, start: usize) -> Option<Candidate> {
    let digits = start + line[start..].bytes().take_while(u8::is_ascii_digit).count();
    let number = line[start..digits].parse().ok()?;
    let after = &line[digits..];
    let (form, end) = match (start, after.chars().next()?) {
        (1, ')') => (Form::Parenthesis, digits + 1),
        (1, _) => return None,
        (_, '.') if after.starts_with(".)") => (Form::Number(')'), digits + 2),
        (_, mark @ ('.' | ')' | '-' | ':')) => (Form::Number(mark), digits + 1),
        _ => (Form::Number(' '), digits),
    };
    let label = ending(line, form, end);
    let rest = &line[label.rest..];
    let has_tab = line[end..label.rest].contains('\t');
    let opens = rest.starts_with(|c: char| c.is_alphabetic() || "“\"‘'«„[*—_@".contains(c));
    let (possible, is_certain) = match form {
        Form::Number(' ' | '-' | ':') => (opens || has_tab, has_tab),
        _ => (opens || label.rest > end || rest.is_empty(), true),
    };
    let is_certain = is_certain && !could_be_year(number);
    possible.then_some(Candidate { number: Some(number), is_certain, ..label })
}
