//! Cuts lines into references: finds the section, drops what pages add, decides at each line
//! whether a reference starts there, and joins the rest.

mod boundary;
mod cues;
mod furniture;
mod heading;
mod hyphen;
mod join;
mod labels;
mod manuscript;
mod prior;
mod section;
mod width;

use crate::decode::without_colours;
use crate::entry::{ListBuilder, Trace};
use crate::line::Line;
use crate::{List, Notice, NoticeKind, read};
use boundary::Boundary;
pub(crate) use cues::{is_address, is_dated, is_reference};
use hyphen::Spelling;
pub(crate) use section::{has_list, is_list, outside_list};

/// Answers whether a word, given in small letters, is known.
pub type WordTest<'a> = &'a dyn Fn(&str) -> bool;

/// Cuts plain text, as it was pasted, into references.
pub fn split_text(text: &str, is_word: Option<WordTest>) -> List {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut list = ListBuilder::default();
    split(read::plain(lines.map(|line| without_colours(line.into()))), is_word, &mut list);
    list.finish()
}

pub(crate) fn split(mut lines: Vec<Line>, is_word: Option<WordTest>, list: &mut ListBuilder) {
    lines.iter_mut().for_each(|line| join::mend_spaces(&mut line.text));
    furniture::remove(&mut lines, &mut list.notices);
    match list.traces {
        Some(_) => manuscript::keep_list(&mut lines, &mut list.notices),
        None => section::keep_list(&mut lines, &mut list.notices),
    }
    let marks = labels::find(&lines);
    let boundaries = boundary::decide(&lines, &marks);
    let spelling = Spelling::new(&lines, &boundaries, is_word);
    list.reserve(boundaries.iter().filter(|boundary| boundary.starts_entry).count());
    let mut rest = lines.as_mut_slice();
    let mut first = 0;
    for group in boundaries.chunk_by(|_, next| !next.starts_entry) {
        let own;
        (own, rest) = rest.split_at_mut(group.len());
        if let Some(traces) = &mut list.traces {
            let links = own.iter().flat_map(|line| line.links.clone()).collect();
            traces.push(Trace { lines: own.iter().map(|line| line.number).collect(), links });
        }
        let mut doubts: Vec<_> = own.iter().zip(group).filter_map(doubt).collect();
        marks[first].take_off(&mut own[0]);
        if own.len() > 1 {
            own[0].text = join::join(own, &spelling, |doubt| doubts.push(doubt));
        }
        let mut whole = std::mem::take(&mut own[0]);
        whole.doubts.append(&mut doubts);
        for line in &mut own[1..] {
            whole.links.append(&mut line.links);
            whole.doubts.append(&mut line.doubts);
        }
        join::mend_addresses(&mut whole.text);
        list.push_line(whole);
        first += group.len();
    }
}

fn doubt((line, boundary): (&Line, &Boundary)) -> Option<Notice> {
    let kind =
        if boundary.starts_entry { NoticeKind::DoubtfulBreak } else { NoticeKind::DoubtfulJoin };
    boundary.is_doubtful.then(|| Notice::new(line.number, kind, line.as_str()))
}
