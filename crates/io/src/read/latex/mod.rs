//! `thebibliography`, in a `.bbl` file or a manuscript.

mod amsrefs;

use std::borrow::Cow;

use bibreformat_token::{Span, Text};
use bibreformat_transform::latex::{Decoded, Decoder, encode, escape_into, spell_formulas};

use super::Content;
use crate::line::{Line, LineBuilder, LineCounter, Link};
use crate::{BibKey, Entry, ErrorKind, Notice, NoticeKind, limits};

pub(crate) const BEGIN: &str = "\\begin{thebibliography}";
/// The commands in a `\bibitem`'s option by which packages find its authors and year.
const CITATION_COMMANDS: [&str; 3] = ["\\citeauthoryear", "\\citename", "\\astroncite"];

/// How a package starts a reference.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    /// `\bibitem[option]{key}`
    Bibitem,
    /// `\harvarditem[short]{authors}{year}{key}`, and the likes of it in other packages.
    Harvard,
    /// `\bib{key}{kind}{fields}`
    Amsrefs,
}

/// The command that starts a reference, and where.
#[derive(Clone, Copy)]
struct Start {
    opening: Opening,
    at: usize,
    arguments: usize,
}

pub(super) fn read(source: &str) -> Result<Content, ErrorKind> {
    let source: String = source.split_inclusive('\n').flat_map(without_comment).collect();
    let mut starts: Vec<_> = starts(&source).take(limits::LINES + 1).collect();
    if starts.len() > limits::LINES {
        return Err(ErrorKind::TooManyLines);
    }
    if starts.iter().any(|start| start.opening == Opening::Bibitem) {
        starts.retain(|start| {
            start.opening == Opening::Bibitem || source[start.at..].starts_with("\\harvard")
        });
    }
    let Some(first) = starts.first() else { return without_items(&source) };
    let (mut decoder, mut lines) = (Decoder::new(), LineCounter::new(&source, 1));
    let before = &source[..first.at];
    // What the preamble prints is no reference, but what it defines is needed.
    decoder.decode(before);
    let prose = before.rsplit_once(BEGIN).map_or(before, |parts| parts.0);
    let (mut items, mut notices) = (Vec::new(), Vec::from_iter(outside(prose, 1)));
    let ends = starts[1..].iter().map(|start| start.at).chain([source.len()]);
    for (start, end) in starts.iter().zip(ends) {
        let item = &source[start.arguments..end];
        let (inside, after) = item.split_at(end_of_list(item).unwrap_or(item.len()));
        let line = lines.line_at(start.at);
        let (inside, heading) = without_heading(&mut decoder, inside);
        items.push(entry(&mut decoder, start.opening, inside, line));
        let line = lines.line_at(start.arguments + inside.len());
        notices.extend(heading.map(|it| Notice::new(line, NoticeKind::Heading, it.as_str())));
        notices.extend(outside(after, lines.line_at(end - after.len())));
    }
    Ok(Content::Items(items, notices))
}

/// A comment leaves its `%`, which joins the lines around it.
pub(crate) fn without_comment(line: &str) -> [&str; 2] {
    let mut in_address = false;
    let mut escaped = false;
    let mut previous = b' ';
    let comment = line.bytes().position(|byte| {
        // People type "50%" and "%20" unescaped, and mean no comment.
        let opens = byte == b'%' && !escaped && !in_address && !previous.is_ascii_digit();
        in_address = (in_address || byte == b'/') && !matches!(byte, b' ' | b'}');
        escaped = byte == b'\\' && !escaped;
        previous = byte;
        opens
    });
    comment.map_or([line, ""], |at| [&line[..at], "%\n"])
}

/// Leaves out longer names such as `\bibitemsep`, and definitions that mention the command.
fn starts(source: &str) -> impl Iterator<Item = Start> {
    source.match_indices('\\').filter_map(|(at, _)| {
        let rest = source[at + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let arguments = source.len() - rest.len();
        let opens_line = || source[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0;
        let opening = match &source[at + 1..arguments] {
            "bibitem" => Opening::Bibitem,
            "bib" if opens_line() => Opening::Amsrefs,
            "harvarditem" => Opening::Harvard,
            name if name.ends_with("item") && name != "item" && opens_line() => Opening::Harvard,
            _ => return None,
        };
        skip_filler(rest).starts_with(['[', '{']).then_some(Start { opening, at, arguments })
    })
}

/// Packages have their own names for the list, such as `mcitethebibliography`.
pub(crate) fn end_of_list(item: &str) -> Option<usize> {
    item.match_indices("\\end{").map(|(at, _)| at).find(|&at| {
        let name = item[at + "\\end{".len()..].split(|c: char| !c.is_ascii_alphabetic()).next();
        name.is_some_and(|name| name.ends_with("bibliography") || name == "biblist")
    })
}

/// Takes off a last paragraph such as `\subsection*{Books}`, which heads the items that follow.
fn without_heading<'a>(decoder: &mut Decoder, item: &'a str) -> (&'a str, Option<Text>) {
    let last = item
        .trim_end()
        .rsplit_once("\n\n")
        .filter(|parts| parts.0.ends_with('.') || parts.0.trim().contains('\n'));
    let stands_apart = |last: &str| {
        last.starts_with(['\\', '{'])
            && !last.contains(['.', ',', '/'])
            && !last.contains("newblock")
    };
    let Some((before, last)) = last.filter(|parts| stands_apart(parts.1.trim_start())) else {
        return (item, None);
    };
    let Decoded { text, unknown, .. } = decoder.decode(last);
    let is_heading = unknown.is_empty()
        && !text.is_empty()
        && !text.as_str().contains(|c: char| c.is_ascii_digit() || c == '.');
    if is_heading { (&item[..before.len() + 2], Some(text)) } else { (item, None) }
}

fn skip_filler(source: &str) -> &str {
    source.trim_start_matches(|c: char| c.is_whitespace() || c == '%')
}

fn entry(decoder: &mut Decoder, opening: Opening, item: &str, line: usize) -> (Entry, Vec<Link>) {
    let (option, rest) =
        argument(item, '[', ']').map_or((None, item), |(it, rest)| (Some(it), rest));
    let (name, option, body) =
        match (opening, three_arguments(rest).filter(|_| opening != Opening::Bibitem)) {
            (Opening::Amsrefs, Some(([name, kind, fields], _))) => {
                (Some(name), None, Cow::from(amsrefs::layout(kind, fields)))
            }
            (_, Some(([authors, year, name], body))) => {
                let option = format!(
                    "{{{}({year}){}}}",
                    option.unwrap_or(authors),
                    option.map_or("", |_| authors)
                );
                (Some(name), Some(option), body.into())
            }
            _ => match argument(rest, '{', '}') {
                Some((name, body)) => (Some(name), option.map(String::from), body.into()),
                None => (None, None, item.into()),
            },
        };
    let option = option.map(|option| self_contained(decoder, &option));
    // An author and year are there for citations, and are not printed.
    let label = (option.as_deref())
        .filter(|option| !option.contains(['(', ',']) && !option.contains("cite"))
        .map(|option| decoder.decode(option))
        .filter(|label| label.unknown.is_empty() && !label.text.is_empty())
        .map(|label| format!("[{}]", spell_formulas(&label.text)));
    let name = name.map(|name| name.replace("%\n", "").trim().to_owned());
    let key = name.map(|name| BibKey { name, option });
    let Decoded { text, links, unknown, .. } = decoder.decode(&body);
    let doubts = doubt(&unknown, line).into_iter().collect();
    let links = unplaced(links, &text).collect();
    (Entry { text, label, key, line, doubts }, links)
}

/// The `links` of `text`. No site adds any to LaTeX, so their places in a line do not matter.
fn unplaced(links: Vec<(Span, String)>, text: &Text) -> impl Iterator<Item = Link> {
    links.into_iter().map(|(span, target)| {
        let shown = text.as_str().get(span.range()).unwrap_or_default().into();
        Link { shown, target, ..Link::default() }
    })
}

fn doubt(unknown: &[String], line: usize) -> Option<Notice> {
    (!unknown.is_empty()).then(|| Notice::new(line, NoticeKind::UnknownCommand, &unknown.join(" ")))
}

/// A `\bibitem`'s option without the macros of its style, which a list in another style will lack.
fn self_contained(decoder: &mut Decoder, option: &str) -> String {
    let as_written = option.replace("%\n", "").replace('\n', " ");
    let names = option
        .split('\\')
        .skip(1)
        .filter_map(|it| it.split(|c: char| !c.is_ascii_alphabetic()).next());
    if names.clone().all(|name| name.len() <= 2 || matches!(name, "natexlab" | "etalchar")) {
        return as_written;
    }
    let mut is_understood = true;
    let mut rewritten = |source: &str| {
        let (decoded, mut written) = (decoder.decode(source), String::from("{"));
        is_understood &= decoded.unknown.is_empty();
        encode(&decoded.text, &mut written, escape_into);
        written + "}"
    };
    let command = CITATION_COMMANDS.iter().find_map(|&it| Some((it, option.split_once(it)?.1)));
    let option = match command {
        Some((command, mut rest)) => {
            let mut option = format!("\\protect{command}");
            while let Some((part, after)) = argument(rest, '{', '}') {
                option.push_str(&rewritten(part));
                rest = after;
            }
            let tail = rewritten(rest);
            option + &tail[1..tail.len() - 1]
        }
        None => rewritten(option),
    };
    if is_understood { option } else { as_written }
}

fn three_arguments(source: &str) -> Option<([&str; 3], &str)> {
    let (first, rest) = argument(source, '{', '}')?;
    let (second, rest) = argument(rest, '{', '}')?;
    let (third, rest) = argument(rest, '{', '}')?;
    Some(([first, second, third], rest))
}

/// The argument that `source` starts with, and what follows it.
pub(crate) fn argument(source: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inner = skip_filler(source).strip_prefix(open)?;
    let mut depth = 0;
    let end = inner.find(|c| {
        let closes = c == close && depth == 0;
        depth += i32::from(c == '{') - i32::from(c == '}');
        closes
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

/// Reports the prose in `source`. Lines that start with a command are the preamble of a `.bbl`.
fn outside(source: &str, first_line: usize) -> Option<Notice> {
    let is_prose = |(_, line): &(usize, &str)| line.trim_start().starts_with(char::is_alphanumeric);
    let mut prose = (first_line..).zip(source.lines()).filter(is_prose);
    let (line, text) = prose.next()?;
    let last_line = prose.last().map_or(line, |last| last.0);
    Some(Notice::new(line, NoticeKind::OutsideList { last_line }, text))
}

fn without_items(source: &str) -> Result<Content, ErrorKind> {
    let opens_line = |start: &str| source.lines().any(|line| line.trim_start().starts_with(start));
    let (found, advice) = if source.contains("\\entry{") {
        (
            "biblatex's data, with no formatted references",
            "give the .bib file, or the list as it is printed",
        )
    } else if source.contains("\\begin{document}") {
        ("a LaTeX manuscript without \\bibitem", "give its .bbl file")
    } else if opens_line("@") {
        ("BibTeX's data, with no formatted references", "give it a name that ends in .bib")
    } else if opens_line("<") && source.contains("</") {
        ("HTML or XML under the name of a LaTeX file", "give it a name that ends in .html")
    } else {
        let (lines, notices) = loose_lines(source);
        return Ok(Content::Lines(lines, notices));
    };
    Err(ErrorKind::Unsupported { found, advice })
}

/// Lines of LaTeX outside any `thebibliography`. A group that spans lines keeps them together.
fn loose_lines(source: &str) -> (Vec<Line>, Vec<Notice>) {
    let (mut builder, mut decoder) = (LineBuilder::default(), Decoder::new());
    let (mut group, mut depth, mut first) = (String::new(), 0, 1);
    for (number, line) in (1..).zip(source.lines().chain([""])) {
        let line = line.trim();
        if !line.starts_with("\\begin{") && !line.starts_with("\\end{") {
            let item = line.strip_prefix("\\item ");
            builder.next.label = item.map(|_| "•".into()).or(builder.next.label.take());
            group.extend([item.unwrap_or(line), "\n"]);
            depth = (depth + line.matches('{').count()).saturating_sub(line.matches('}').count());
        }
        if depth == 0 || line.is_empty() {
            let Decoded { text, links, unknown, .. } = decoder.decode(&group);
            if !is_definition(&group) && !text.is_empty() {
                builder.append(&text, first);
                builder.next.doubts.extend(doubt(&unknown, first));
                builder.next.links.extend(unplaced(links, &text));
            }
            builder.end_line();
            (group, depth, first) = (String::new(), 0, number + 1);
        }
    }
    builder.finish()
}

/// Definitions print nothing, and are all that the `.bbl` of an empty list holds.
fn is_definition(source: &str) -> bool {
    const COMMANDS: [&str; 7] = [
        "providecommand",
        "newcommand",
        "renewcommand",
        "def",
        "let",
        "expandafter",
        "makeatletter",
    ];
    let name = |rest| str::split(rest, |c: char| !c.is_ascii_alphabetic()).next();
    source.strip_prefix('\\').and_then(name).is_some_and(|name| COMMANDS.contains(&name))
}
