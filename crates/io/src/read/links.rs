//! Links. Those that a site adds to each reference are taken out, and a DOI behind one is kept.

use bibreformat_token::{Emphasis, Span, Text};
use rustc_hash::FxHashMap;

use crate::line::{Line, Link, Role};
use crate::split::is_address;
use crate::{Entry, Notice, NoticeKind, label};

/// What the links say that publishers put after a reference, in small letters and without spaces.
#[rustfmt::skip]
const SERVICES: &[&str] = &[
    "googlescholar", "scholar", "pubmed", "pubmedcentral", "pmcfreearticle", "pmc", "medline",
    "crossref", "article", "viewarticle", "chapter", "book", "abstract", "fulltext", "freefulltext",
    "pdf", "viewpdf", "html", "doi", "cas", "ads", "isi", "webofscience", "scopus", "viewinscopus",
    "mathscinet", "math", "zbmath", "bibtex", "bib", "edit", "pubmedncbi", "publisherfulltext",
];
/// These stand for the address itself.
const PLACEHOLDERS: &[&str] = &["link", "here", "url", "website"];
/// What stands around and between such links.
const FRAMES: [char; 12] = [' ', '\u{a0}', '\t', '[', ']', '(', ')', '|', '/', '·', '•', '®'];

/// Takes out links that are the page's own, and spells out addresses that it has shortened.
pub(super) fn clear(lines: &mut Vec<Line>) {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let mut linked = 0;
    for line in lines.iter().filter(|line| !line.links.is_empty()) {
        linked += 1;
        line.links.iter().for_each(|link| *counts.entry(words(line, link)).or_default() += 1);
    }
    if linked == 0 {
        return;
    }
    let is_common =
        |words: &str| counts.get(words).is_some_and(|&count| count >= 3.max(linked / 4));
    let mut kept: Vec<Line> = Vec::with_capacity(lines.len());
    for mut line in lines.drain(..) {
        if is_navigation(&line) {
            line.role = Role::Aside;
        } else if !line.links.is_empty() {
            let end = end_of_text(&mut line, is_common);
            line.text = rewritten(&line, Span::new(start_of_text(&line).min(end), end)).trimmed();
        }
        match kept.last_mut() {
            Some(before)
                if line.text.is_empty()
                    || !line.links.is_empty() && label::is_bullet(line.as_str()) =>
            {
                before.links.append(&mut line.links)
            }
            _ => kept.extend(Some(line).filter(|line| !line.text.is_empty())),
        }
    }
    *lines = kept;
}

fn words(line: &Line, link: &Link) -> String {
    link.span
        .of(line.as_str())
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn is_internal(link: &Link) -> bool {
    link.target.starts_with('#')
}

/// A line of a table of contents is one link to a place on the page.
fn is_navigation(line: &Line) -> bool {
    let text = line.as_str();
    matches!(&line.links[..], [link] if is_internal(link) && link.span.len() == text.len())
        && text.chars().filter(|c| c.is_alphabetic()).count() > 2
        && !text.contains(", ")
        && !matches!(line.role, Role::Heading(_))
}

/// Whether the link leads back to where the reference is cited, as `^`, `↑` and `a b c` do.
fn is_backlink(line: &Line, link: &Link) -> bool {
    let (text, own) = (line.as_str(), link.span.of(line.as_str()));
    let is_in_word = text[..link.span.start].ends_with(char::is_alphanumeric)
        || text[link.span.end..].starts_with(char::is_alphanumeric);
    let letters = || own.chars().filter(|c| c.is_alphanumeric());
    is_internal(link)
        && letters().count() <= 2
        && letters().all(|c| c.is_ascii_lowercase())
        && !(is_in_word && own.contains(|c: char| c.is_ascii_graphic() && c != '^'))
}

fn start_of_text(line: &Line) -> usize {
    let mut start = 0;
    for link in &line.links {
        let before = &line.as_str()[start..link.span.start];
        if !is_backlink(line, link)
            || !before.chars().all(|c| c.is_whitespace() || "^↑,".contains(c))
        {
            break;
        }
        start = link.span.end;
    }
    start
}

/// Where the links start that follow the reference. They are marked as the site's.
fn end_of_text(line: &mut Line, is_common: impl Fn(&str) -> bool) -> usize {
    let mut end = line.text.len();
    for index in (0..line.links.len()).rev() {
        let (link, text) = (&line.links[index], line.as_str());
        let before = text[..link.span.start].trim_end_matches(FRAMES);
        let follows_link = index > 0 && line.links[index - 1].span.end >= before.len();
        // After a word or a comma, the link is part of the sentence.
        let is_apart = follows_link
            || !before.ends_with(|c: char| c.is_alphabetic() || ",:".contains(c))
            || text[before.len()..link.span.start].contains(['[', '|'])
            || matches!(line.role, Role::Heading(_));
        let words = words(line, link);
        let is_added = is_common(&words)
            && words.chars().all(char::is_alphabetic)
            && !is_address(link.span.of(text));
        let is_service = SERVICES.contains(&words.as_str())
            || is_added && !PLACEHOLDERS.contains(&words.as_str());
        if !text[link.span.end..end].trim_matches(FRAMES).is_empty()
            || !(is_apart && is_service || is_backlink(line, link))
        {
            break;
        }
        // A closing bracket before the link is the reference's own.
        end = text[..link.span.start]
            .trim_end_matches(|c| FRAMES.contains(&c) && !")]/".contains(c))
            .len();
        end = end.max(index.checked_sub(1).map_or(0, |before| line.links[before].span.end));
        line.links[index].is_service = true;
    }
    end
}

/// The text inside `span`, with the address in place of a link's text that only stands for it.
fn rewritten(line: &Line, span: Span) -> Text {
    let (mut text, mut at) = (Text::new(), span.start);
    for link in
        line.links.iter().filter(|link| span.contains(link.span) && link.target.starts_with("http"))
    {
        let shown = link.span.of(line.as_str()).trim();
        let start = shown.split_once('…').or_else(|| shown.split_once("...")).map(|parts| parts.0);
        let is_shortened =
            start.is_some_and(|start| start.contains('.') && link.target.contains(start));
        let is_last = line.as_str()[link.span.end..span.end]
            .trim_start_matches(['.', ']', ')', ' '])
            .is_empty();
        if is_shortened || is_last && PLACEHOLDERS.contains(&words(line, link).as_str()) {
            text.append(&line.text.slice(at..link.span.start));
            text.push(&link.target, Emphasis::NONE);
            at = link.span.end;
        }
    }
    text.append(&line.text.slice(at..span.end));
    text
}

/// Settles what becomes of the targets of each entry's links.
#[derive(Default)]
pub(crate) struct Targets {
    /// The index of an entry, and an address that it does not show.
    unshown: Vec<(usize, String)>,
}

impl Targets {
    /// Adds a DOI that `entry`, the one at `index`, has only behind a link.
    pub fn add(&mut self, index: usize, entry: &mut Entry, links: &[Link]) {
        const MOST: usize = 32;
        if links.is_empty() {
            return;
        }
        let text = entry.text.as_str().to_lowercase();
        let has_doi = text.match_indices("10.").any(|(at, _)| is_doi(&text[at..]));
        let links = links.iter().take(MOST);
        if let Some(doi) = links.clone().find_map(|link| doi_in(&link.target)).filter(|_| !has_doi)
        {
            entry.text.push(&format!(" https://doi.org/{doi}"), Emphasis::NONE);
        } else if !has_doi && !text.split(' ').any(is_address) {
            // An entry that has the last part of an address, such as an arXiv number, has it all.
            let is_shown = |target: &str| {
                let last = target.trim_end_matches('/').rsplit(['/', '=']).next().unwrap_or("");
                last.contains(|c: char| c.is_ascii_digit()) && text.contains(&last.to_lowercase())
            };
            let lost = links.filter(|it| {
                !it.is_service && it.target.starts_with("http") && !is_shown(&it.target)
            });
            self.unshown.extend(lost.map(|link| (index, link.target.clone())));
        }
    }

    /// Flags the entries that lost an address. One site behind many of them gets one notice instead.
    pub fn report(self, entries: &mut [Entry]) -> Vec<Notice> {
        let mut notices = Vec::new();
        let host = |target: &str| target.split('/').nth(2).unwrap_or("").to_owned();
        let mut by_host: FxHashMap<String, (usize, bool)> = FxHashMap::default();
        self.unshown.iter().for_each(|(_, target)| by_host.entry(host(target)).or_default().0 += 1);
        for (index, target) in self.unshown {
            let notice = Notice::new(entries[index].line, NoticeKind::LinkTarget, &target);
            let (count, is_reported) = by_host.entry(host(&target)).or_default();
            if *count < 3.max(entries.len() / 2) {
                entries[index].doubts.push(notice);
            } else if !std::mem::replace(is_reported, true) {
                notices.push(notice);
            }
        }
        notices
    }
}

fn is_doi(text: &str) -> bool {
    let rest = text.strip_prefix("10.").unwrap_or("");
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    digits >= 4 && rest[digits..].starts_with('/')
}

/// The DOI of a resolver's address, or of a publisher's that has it after `/doi/`.
pub(crate) fn doi_in(target: &str) -> Option<String> {
    let path = target.split(['?', '#']).next().unwrap_or(target);
    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    let start = path.match_indices("10.").map(|it| it.0).find(|&at| is_doi(&path[at..]))?;
    let is_named = start == 0 || path[..start].to_ascii_lowercase().contains("doi");
    (is_named && !path.contains(|c: char| c.is_whitespace() || c.is_control()))
        .then(|| path[start..].into())
}
