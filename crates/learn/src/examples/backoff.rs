//! Backs off from fine fields to the ones that hold them. Where no example shows what a style does with the
//! place of a meeting, it is safest where it was: in the meeting's name, or else as the work's place.

use bibreformat_record::{Class, ClassId, ClassSet, Field, Role};
use bibreformat_token::Span;
use bibreformat_transform::marks::{Mark, bracket_depth};
use smallvec::SmallVec;

/// The role of the field that text in `role` is often a part of.
const fn host(role: Role) -> Option<Role> {
    match role {
        Role::EventPlace | Role::EventDate => Some(Role::Booktitle),
        Role::Version | Role::TranslatedTitle => Some(Role::Title),
        Role::Arxiv => Some(Role::Journal),
        _ => None,
    }
}

/// How finely the examples' inputs are cut.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grain {
    /// The classes that some example has.
    pub(crate) shown: ClassSet,
    /// Those that one has twice, and once right after the title of a book or meeting.
    pub(crate) echoed: ClassSet,
}

/// The classes of `fields` that stand after the title of a book or meeting, and elsewhere too.
pub(crate) fn echoes(fields: &[Field]) -> ClassSet {
    let after_book = fields.windows(2).filter(|pair| pair[0].class == Role::Booktitle.into());
    after_book.map(|pair| pair[1].class).filter(|&class| count(fields, class) > 1).collect()
}

fn count(fields: &[Field], class: ClassId) -> usize {
    fields.iter().filter(|field| field.class == class).count()
}

/// `fields`, with those that are finer than `grain` taken into their hosts.
pub(crate) fn coarse(
    text: &str,
    fields: &[Field],
    grain: Grain,
    classes: &[Class],
) -> SmallVec<[Field; 10]> {
    let (role, mut coarse) =
        (|field: &Field| classes[field.class.index()].role, SmallVec::<[Field; 10]>::new());
    for (index, field) in fields.iter().enumerate() {
        // A second year, place or publisher that runs on from a meeting's name is a part of that name.
        let is_echo = matches!(role(field), Some(Role::Year | Role::Place | Role::Publisher))
            && coarse.last().is_some_and(|last| {
                role(last) == Some(Role::Booktitle)
                    && &text[last.span.end..field.span.start] == ", "
            })
            && count(fields, field.class) > 1
            && !grain.echoed.contains(field.class);
        let own = role(field).and_then(host).filter(|_| !grain.shown.contains(field.class));
        let Some(host) = own.or(is_echo.then_some(Role::Booktitle)) else {
            coarse.push(*field);
            continue;
        };
        let limit = fields.get(index + 1).map_or(text.len(), |next| next.span.start);
        // A preprint's number with its label is all that it has for a journal.
        let is_alone = host == Role::Journal
            && !fields.iter().any(|other| {
                matches!(role(other), Some(Role::Journal | Role::Booktitle | Role::Publisher))
            });
        let floor = coarse.last().map_or(0, |last| last.span.end);
        match coarse.last_mut() {
            Some(last)
                if role(last) == Some(host) || is_alone && role(last) == Some(Role::Genre) =>
            {
                *last = Field {
                    span: closed(text, Span::new(last.span.start, field.span.end), limit),
                    class: host.into(),
                };
            }
            _ if is_alone => {
                let start = floor + text[floor..].find(char::is_alphanumeric).unwrap_or(0);
                coarse.push(Field {
                    span: closed(text, Span::new(start, field.span.end), limit),
                    class: host.into(),
                });
            }
            _ if role(field) == Some(Role::EventPlace)
                && !fields.iter().any(|other| role(other) == Some(Role::Place)) =>
            {
                coarse.push(Field { class: Role::Place.into(), ..*field });
            }
            _ => coarse.push(*field),
        }
    }
    coarse
}

/// `span` up to the bracket before `limit` that closes what it opens.
fn closed(text: &str, span: Span, limit: usize) -> Span {
    let is_open = bracket_depth(span.of(text)) > 0;
    let close =
        text[span.end..limit].char_indices().find(|&(_, c)| is_open && Mark::of(c) == Mark::Close);
    close.map_or(span, |(offset, c)| Span::new(span.start, span.end + offset + c.len_utf8()))
}
