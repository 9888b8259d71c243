use bibreformat_token::{Emphasis, Text};

use super::html;
use crate::label::is_bullet;

pub(super) fn entry(out: &mut String, label: Option<&str>, text: &Text, count: usize) {
    if count > 1 {
        out.push('\n');
    }
    if let Some(label) = label {
        match label.strip_suffix(['.', ')']).map(str::parse::<u32>) {
            Some(Ok(_)) => out.push_str(label),
            _ if is_bullet(label) => out.push('-'),
            _ => escape(out, label, true),
        }
        out.push(' ');
    }
    let text = text.trimmed();
    let mut start = 0;
    for (run, emphasis) in text.runs() {
        if emphasis == Emphasis::NONE || run.trim().is_empty() {
            escape(out, run, start == 0);
        } else {
            emphasised(out, &text, start, run);
        }
        start += run.len();
    }
    out.push('\n');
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
    let (open, close) =
        if flanks(core.chars().next(), before.chars().last(), from.saturating_sub(1))
            && flanks(core.chars().last(), after.chars().next(), to)
        {
            (stars, stars)
        } else {
            html::tags(emphasis)
        };
    out.extend([lead, open]);
    escape(out, core, false);
    out.extend([close, &rest[core.len()..]]);
}

fn escape(out: &mut String, text: &str, opens_line: bool) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in text.char_indices() {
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
