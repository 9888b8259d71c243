use bibreformat_token::{Emphasis, Text};
use bibreformat_transform::latex::{decode, is_whole};

use super::html;
use crate::label::is_bullet;

/// Writes the entries of one list.
#[derive(Default)]
pub(crate) struct Markdown {
    has_entries: bool,
    /// The number that a reader would show for the next item, if the last entry was a numbered one.
    next_number: Option<u32>,
}

impl Markdown {
    pub fn entry(&mut self, out: &mut String, label: Option<&str>, text: &Text) {
        self.start(out, label);
        body(out, &text.trimmed(), true);
        out.push('\n');
    }

    /// Writes what stands before the text of an entry.
    pub fn start(&mut self, out: &mut String, label: Option<&str>) {
        if std::mem::replace(&mut self.has_entries, true) {
            out.push('\n');
        }
        let digits = label.and_then(|label| label.strip_suffix(['.', ')']));
        let is_marker =
            |digits: &&str| digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let number = digits.filter(is_marker).and_then(|digits| digits.parse::<u32>().ok());
        // Only the first number of a list counts, so one that skips must start another list.
        if number.zip(self.next_number).is_some_and(|(number, next)| number != next) {
            out.push_str("<!-- -->\n\n");
        }
        self.next_number = number.map(|number| number + 1);
        if let Some(label) = label {
            match number {
                Some(_) => out.push_str(label),
                None if is_bullet(label) => out.push('-'),
                None => escape(out, label, true),
            }
            out.push(' ');
        }
    }
}

pub(crate) fn body(out: &mut String, text: &Text, opens_line: bool) {
    let mut start = 0;
    for (run, emphasis) in text.runs() {
        if emphasis == Emphasis::NONE || run.trim().is_empty() {
            escape(out, run, opens_line && start == 0);
        } else if emphasis.formula {
            let after = &text.as_str()[start + run.len()..];
            html::tagged(out, emphasis, |out| formula(out, run, after));
        } else {
            emphasised(out, text, start, run);
        }
        start += run.len();
    }
}

/// Writes `text` as a link to `target`.
pub(crate) fn link(out: &mut String, text: &Text, target: &str) {
    let is_bare = |c: char| !c.is_whitespace() && !c.is_control() && !"<>\\".contains(c);
    if text.as_str() == target && target.contains([':', '@']) && target.chars().all(is_bare) {
        return out.extend(["<", target, ">"]);
    }
    // After this mark it would be a picture.
    if out.ends_with('!') {
        out.insert(out.len() - 1, '\\');
    }
    out.push('[');
    body(out, text, false);
    out.push_str("](");
    for c in target.chars() {
        match c {
            '(' | ')' | '<' | '>' | '\\' => out.extend(['\\', c]),
            '\0'..=' ' => out.push_str(&format!("%{:02X}", u32::from(c))),
            _ => out.push(c),
        }
    }
    out.push(')');
}

/// Dollar signs mark a formula only around some, and never before a digit. Others are spelled out.
fn formula(out: &mut String, run: &str, after: &str) {
    let inner = run.strip_prefix('$').and_then(|rest| rest.strip_suffix('$')).map(str::trim);
    let is_safe = |inner: &&str| {
        let opens_tag = inner.split('<').skip(1).any(|rest| {
            rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
                && rest.contains('>')
        });
        is_whole(run)
            && !inner.is_empty()
            && !inner.contains(['$', '`'])
            && !inner.ends_with('\\')
            && !opens_tag
    };
    match inner.filter(is_safe).filter(|_| !after.starts_with(|c: char| c.is_ascii_digit())) {
        Some(inner) => out.extend(["$", inner, "$"]),
        None => escape(out, &decode(run).to_plain(), out.is_empty() || out.ends_with([' ', '\n'])),
    }
}

/// Stars count as emphasis only beside certain characters, so tags stand in where they would not.
fn emphasised(out: &mut String, text: &Text, start: usize, run: &str) {
    let emphasis = text.emphasis_at(start);
    let core = run.trim();
    let (lead, rest) = run.split_at(run.len() - run.trim_start().len());
    let (from, to) = (start + lead.len(), start + lead.len() + core.len());
    let flanks = |inside: Option<char>, outside: Option<char>, offset: usize| match outside {
        None | Some(' ') => true,
        Some(_) if text.emphasis_at(offset) != Emphasis::NONE => false,
        Some(c) => c.is_ascii_punctuation() || inside.is_some_and(char::is_alphanumeric),
    };
    let (before, after) = (&text.as_str()[..from], &text.as_str()[to..]);
    let stars = &"***"[..usize::from(emphasis.italic) + 2 * usize::from(emphasis.bold)];
    let has_stars = Emphasis { italic: false, bold: false, ..emphasis } == Emphasis::NONE
        && flanks(core.chars().next(), before.chars().last(), from.saturating_sub(1))
        && flanks(core.chars().last(), after.chars().next(), to);
    out.push_str(lead);
    if has_stars {
        out.push_str(stars);
        escape(out, core, false);
        out.push_str(stars);
    } else {
        html::tagged(out, emphasis, |out| escape(out, core, false));
    }
    out.push_str(&rest[core.len()..]);
}

fn escape(out: &mut String, text: &str, opens_line: bool) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in text.char_indices() {
        // As they stand, these could make the file pass for one that is not text.
        if c.is_ascii_control() && c != '\t' {
            out.push_str(&format!("&#{};", u32::from(c)));
            continue;
        }
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '*' | '`' | '[' | ']' | '<' | '~' | '^' | '$' | '|' | '@' => true,
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            '&' => !after.starts_with(' '),
            '#' | '>' | '-' | '+' | '=' | ':' | '%' | '(' => opens_line && at == 0,
            '.' | ')' => opens_line && at == digits && at > 0,
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(c);
    }
}
