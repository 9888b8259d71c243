//! Finds the list of a Word file, and puts new entries into the paragraphs of the old ones.

use bibreformat_token::{Emphasis, Span, Text};
use rustc_hash::FxHashMap;

use super::editor::Editor;
use super::layout::{ItemKind, Layout, attribute, inside, name};
use super::properties::Properties;
use super::runs::Insertion;
use crate::document::links::Placed;
use crate::document::{Content, NewEntry, find_list};
use crate::entry::ListBuilder;
use crate::label::is_bullet;
use crate::line::Line;
use crate::{Entry, ErrorKind, List, Split, WordTest, read};

/// The index of a paragraph, and some of its text.
type Stretch = (usize, Span);

/// The place of an entry.
pub(super) struct Slot {
    /// The cell of a table that holds its label.
    label: Option<Stretch>,
    /// What it takes of each of its paragraphs. There is at least one.
    text: Vec<Stretch>,
}

pub(super) fn find(
    mut lines: Vec<Line>,
    layout: &Layout,
    content: &mut Content,
    is_word: Option<WordTest>,
) -> Result<Vec<Slot>, ErrorKind> {
    // A paragraph may hold several entries, so the splitter gets each line under a number of its own.
    let mut stretches: Vec<Stretch> = Vec::with_capacity(lines.len());
    for own in lines.chunk_by_mut(|a, b| a.number == b.number) {
        let paragraph = own[0].number - 1;
        let mut spans = lines_of(content.paragraphs[paragraph].text.as_str());
        for line in own {
            line.number = stretches.len();
            line.doubts.iter_mut().for_each(|doubt| doubt.line = line.number);
            stretches.push((paragraph, spans.next().unwrap_or_default()));
        }
    }
    let mut list = ListBuilder::default();
    read::tidy(&mut lines, Split::Auto, &mut list.notices);
    let (Content { mut list, links, .. }, extents) = find_list(lines, is_word, list);
    restore_lines(&mut list, |number| stretches[number].0 + 1);

    let cell = |number: usize| stretches.get(number).and_then(|it| layout.blocks[it.0].cell);
    let mut slots = Vec::with_capacity(extents.len());
    for (index, extent) in extents.iter().enumerate() {
        // A row of a table has the number of its first line alone.
        let next = extents.get(index + 1).map_or(usize::MAX, |next| next[0]);
        let row = cell(extent[0]).map(|it| it.0);
        let in_row = (extent[extent.len() - 1] + 1..next)
            .take_while(|&it| row.is_some() && cell(it).map(|it| it.0) == row);
        let mut numbers: Vec<_> = extent.iter().copied().chain(in_row).collect();
        if row.is_some() {
            numbers = (numbers[0]..=numbers[numbers.len() - 1]).collect();
        }
        let has_label_cell = numbers.len() > 1
            && cell(numbers[0]) != cell(numbers[1])
            && list.entries[index].label.is_some();
        let label = has_label_cell.then(|| stretches[numbers.remove(0)]);
        if numbers.iter().any(|&it| cell(it) != cell(numbers[0]) || stretches[it].1.is_empty()) {
            let found = "a manuscript whose references are spread over the cells of a table";
            return Err(ErrorKind::Unsupported {
                found,
                advice: "give each reference a paragraph",
            });
        }
        let paragraphs = numbers.chunk_by(|&a, &b| stretches[a].0 == stretches[b].0);
        let whole = |own: &[usize]| {
            let (first, last) = (stretches[own[0]], stretches[own[own.len() - 1]]);
            (first.0, Span::new(first.1.start, last.1.end))
        };
        slots.push(Slot { label, text: paragraphs.map(whole).collect() });
    }
    for (paragraph, _) in slots.iter().flat_map(|slot| slot.text.iter().chain(&slot.label)) {
        content.paragraphs[*paragraph].is_in_list = true;
    }
    (content.list, content.links) = (list, links);
    Ok(slots)
}

/// The stretches between the breaks of a paragraph that are not blank.
fn lines_of(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    let spans = text.split('\n').map(move |line| {
        start += line.len() + 1;
        Span::new(start - 1 - line.len(), start - 1)
    });
    spans.filter(|span| span.of(text).chars().any(|c| !crate::line::is_space(c)))
}

fn restore_lines(list: &mut List, line_of: impl Fn(usize) -> usize) {
    for entry in &mut list.entries {
        entry.line = line_of(entry.line);
    }
    for notice in list.entries.iter_mut().flat_map(|it| &mut it.doubts).chain(&mut list.notices) {
        notice.line = line_of(notice.line);
        if let crate::NoticeKind::OutsideList { last_line }
        | crate::NoticeKind::SkippedReferences { last_line } = &mut notice.kind
        {
            *last_line = line_of(*last_line);
        }
    }
}

pub(super) fn replace(
    editor: &mut Editor,
    slots: &[Slot],
    content: &Content,
    entries: &[NewEntry],
) {
    let old = &content.list;
    // In a tracked revision a comment stays on the deleted text, so that rejecting restores it.
    let mut carried = vec![[String::new(), String::new()]; slots.len()];
    for (place, entry) in entries.iter().enumerate() {
        if !editor.is_tracked && (entry.origin != place || !is_same(entry, &old.entries[place])) {
            carried[place] = take_belongings(editor, &slots[entry.origin]);
        }
    }
    for (((slot, old), entry), carried) in slots.iter().zip(&old.entries).zip(entries).zip(carried)
    {
        if is_same(entry, old) && entry.comment.is_none() && carried.iter().all(String::is_empty) {
            slot.text
                .iter()
                .for_each(|&(it, span)| editor.release((it, span.start)..(it, span.end)));
        } else {
            let links = content.links_in(entry.origin, &entry.text);
            fill(editor, [slot, &slots[entry.origin]], old, entry, links, carried);
        }
    }
}

fn is_same(entry: &NewEntry, old: &Entry) -> bool {
    (&entry.label, &entry.text) == (&old.label, &old.text)
}

/// Writes `entry`, which stood at `origin`, in the `slot` of `old`.
fn fill(
    editor: &mut Editor,
    [slot, origin]: [&Slot; 2],
    old: &Entry,
    entry: &NewEntry,
    mut links: Vec<Placed>,
    [before, after]: [String; 2],
) {
    let label = entry.label.as_deref().or(old.label.as_deref().filter(|it| is_bullet(it)));
    let (paragraph, span) = slot.text[0];
    let numbered = slot.label.map_or(paragraph, |cell| cell.0);
    let automatic = editor.layout.blocks[numbered].label.as_deref();
    if automatic.is_some() && automatic != label {
        stop_numbering(editor, numbered);
    }
    let typed = label.filter(|_| automatic != label);
    let mut text = Text::new();
    match (slot.label, typed) {
        (Some((cell, span)), _) if !span.is_empty() => {
            let runs = editor.runs(&typed.unwrap_or_default().into(), model(editor, (cell, span)));
            editor.replace(cell, span, Insertion { xml: runs, stands_alone: true });
        }
        (_, Some(typed)) => {
            let written = span.of(editor.paragraphs[paragraph].text.as_str()).trim_start();
            let gap = old.label.as_deref().and_then(|it| written.strip_prefix(it));
            let has_space = gap.is_some_and(|it| !it.trim_start_matches(' ').starts_with('\t'));
            text.push(&format!("{typed}{}", if has_space { ' ' } else { '\t' }), Emphasis::NONE);
        }
        _ => {}
    }
    links.iter_mut().for_each(|link| link.span = link.span.shifted(text.len()));
    text.append(&entry.text);
    let usual = model(editor, slot.text[0]);
    let mut runs = editor.linked_runs(&text, &links, |target| {
        target.and_then(|target| link_model(editor, origin, target)).or(usual)
    });
    if let Some(comment) = &entry.comment {
        runs = editor.commented(runs, comment);
    }
    editor.replace(
        paragraph,
        span,
        Insertion { xml: [before, runs, after].concat(), stands_alone: true },
    );
    for &(paragraph, span) in &slot.text[1..] {
        editor.replace(paragraph, span, Insertion { xml: String::new(), stands_alone: false });
        remove_paragraph(editor, paragraph, span);
    }
}

/// The item whose font most of `stretch` has.
fn model(editor: &Editor, (paragraph, span): Stretch) -> Option<usize> {
    let items = editor.items_in(paragraph, span).filter(|&item| editor.is_ordinary(item));
    items.max_by_key(|&item| editor.layout.items[item].span.len())
}

/// The first item of the link to `target` in `slot`.
fn link_model(editor: &Editor, slot: &Slot, target: &str) -> Option<usize> {
    slot.text.iter().find_map(|&(paragraph, span)| {
        let (link, _) = editor.layout.links_in(paragraph, span).find(|it| it.1 == target)?;
        editor.items_in(paragraph, link).find(|&it| editor.layout.items[it].kind == ItemKind::Text)
    })
}

/// Takes out of an entry what is to go with it: the XML to put before its new text, and behind it.
/// A bookmark or comment that reaches beyond the entry stays.
fn take_belongings(editor: &mut Editor, slot: &Slot) -> [String; 2] {
    let (layout, xml) = (editor.layout, editor.xml);
    let items = slot.text.iter().flat_map(|&(paragraph, span)| {
        let all = layout.blocks[paragraph].items.clone();
        let first =
            all.start + layout.items[all.clone()].partition_point(|it| it.span.start < span.start);
        (first..all.end).take_while(move |&it| layout.items[it].span.end <= span.end)
    });
    let key = |item: usize| {
        let source = &xml[layout.items[item].xml.clone()];
        (name(source).starts_with("comment"), attribute(source, name(source), "id"))
    };
    let mut counts = FxHashMap::<_, usize>::default();
    for item in items.clone().filter(|&it| layout.items[it].kind == ItemKind::Mark) {
        *counts.entry(key(item)).or_default() += 1;
    }
    let mut taken = [String::new(), String::new()];
    for index in items {
        let item = &layout.items[index];
        // A comment has a start, an end and a reference.
        let is_whole = || counts[&key(index)] == 2 + usize::from(key(index).0);
        if item.kind == ItemKind::Object || item.kind == ItemKind::Mark && is_whole() {
            let source = &xml[item.xml.clone()];
            let out = &mut taken[usize::from(!name(source).ends_with("Start"))];
            match item.run.map(|run| layout.runs[run].properties.clone().map_or("", |it| &xml[it]))
            {
                Some(properties) => {
                    out.extend(["<w:r>", &editor.ids.renew(properties), source, "</w:r>"])
                }
                None => out.push_str(source),
            }
            editor.changes.entry(index).or_default().is_deleted = true;
        }
    }
    taken
}

fn stop_numbering(editor: &mut Editor, paragraph: usize) {
    let old = properties(editor, paragraph);
    let mut new =
        old.clone().with(r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>"#.into());
    if editor.is_tracked && old.get("pPrChange").is_none() {
        let old = Some(old.without(&["rPr", "sectPr"]).to_xml()).filter(|it| !it.is_empty());
        let old = editor.ids.renew(old.as_deref().unwrap_or("<w:pPr/>"));
        new = new.with(format!("<w:pPrChange{}>{old}</w:pPrChange>", editor.ids.change()));
    }
    set_properties(editor, paragraph, &new);
}

/// Removes a paragraph that held only `span`, the wrapped rest of an entry.
fn remove_paragraph(editor: &mut Editor, paragraph: usize, span: Span) {
    let (block, old) = (&editor.layout.blocks[paragraph], properties(editor, paragraph));
    let is_left = |item: usize| {
        let (item, change) = (&editor.layout.items[item], editor.changes.get(&item));
        let is_gone = change.is_some_and(|it| it.is_deleted || !it.deleted.is_empty());
        let is_hint = name(&editor.xml[item.xml.clone()]) == "lastRenderedPageBreak";
        !(is_gone || is_hint) || item.xml.start < block.xml.start
    };
    let is_alone = span.len() == editor.paragraphs[paragraph].text.len();
    if !is_alone || block.items.clone().any(is_left) || old.get("sectPr").is_some() {
        return;
    }
    if editor.is_tracked {
        let mark = Properties::of_run(old.get("rPr").unwrap_or_default());
        let mark = mark.with(format!("<w:del{}/>", editor.ids.change()));
        set_properties(editor, paragraph, &old.with(mark.to_xml()));
    } else {
        editor.splices.delete(block.xml.clone());
    }
}

fn properties(editor: &Editor, paragraph: usize) -> Properties {
    Properties::of_paragraph(
        editor.layout.blocks[paragraph].properties.clone().map_or("", |it| &editor.xml[it]),
    )
}

fn set_properties(editor: &mut Editor, paragraph: usize, new: &Properties) {
    let block = &editor.layout.blocks[paragraph];
    let start = inside(editor.xml, &block.xml).start;
    match block.properties.clone() {
        Some(old) => editor.splices.replace(old, new.to_xml()),
        None if editor.xml[start..].starts_with("/>") => {
            editor.splices.replace(start..start + 2, format!(">{}</w:p>", new.to_xml()));
        }
        None => editor.splices.insert(start, new.to_xml()),
    }
}
