//! How a made-up style writes a list of people.

use std::collections::BTreeSet;

use bibreformat_record::{Name, People, Person};
use bibreformat_token::Span;
use bibreformat_transform::{NameList, NameParts};

use crate::marks::Picker;

/// The order of a name's parts, and the marks around and between them.
#[derive(Clone, Debug, Default, PartialEq)]
struct Layout {
    open: String,
    /// Whether the family name leads.
    is_inverted: bool,
    inner: String,
    close: String,
}

impl Layout {
    fn natural() -> Self {
        Self { inner: " ".into(), ..Self::default() }
    }

    fn inverted(inner: &str) -> Self {
        Self { is_inverted: true, inner: inner.into(), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NameStyle {
    first: Layout,
    others: Layout,
    /// The mark after an initial, what follows it inside a name, and inside a hyphenated one; none for whole names.
    pub(crate) initials: Option<[&'static str; 3]>,
    is_shouted: bool,
    particle_trails: bool,
    /// Between two names, inside a longer list, and before its last.
    joints: [String; 3],
    /// From how many names on a list is shortened, and to how many.
    pub(crate) cut: Option<(usize, usize)>,
    et_al: String,
    /// What stands before the last name of a shortened list, if that name is kept.
    ellipsis: Option<&'static str>,
}

impl NameStyle {
    /// The styles of authors and of editors.
    pub(crate) fn new(pick: &mut Picker) -> [Self; 2] {
        let initials = *pick.dice.pick(&[
            None,
            None,
            Some([".", " ", "-"]),
            Some([".", " ", "-"]),
            Some([".", "", "-"]),
            Some(["", "", ""]),
            Some(["", "", "-"]),
            Some(["", " ", "-"]),
        ]);
        let is_shouted = pick.dice.chance(0.15);
        let (open, close) = if pick.is_odd() {
            pick.with_oddness(0.6).wrap("()", false)
        } else {
            Default::default()
        };
        let first = match (open.is_empty(), pick.dice.between(0, 5)) {
            (false, 0) => Layout { open, inner: close + " ", ..Layout::default() },
            (false, 1) => Layout::inverted(pick.dice.among(",|: | / |; |_| - |=")),
            (false, _) => Layout { close, ..Layout::inverted(&format!(" {open}")) },
            (true, 0 | 1) => Layout::natural(),
            (true, 2) if initials.is_some() || is_shouted => Layout::inverted(" "),
            (true, _) => Layout::inverted(", "),
        };
        let others = if first.inner == ", " && pick.dice.chance(0.3) {
            Layout::natural()
        } else {
            first.clone()
        };
        let middle = std::iter::repeat_with(|| {
            if pick.is_odd() {
                pick.tight("/|/| / |; ")
            } else {
                pick.dice.among(", |, |, |; ").into()
            }
        });
        let middle = middle
            .into_iter()
            .find(|middle| {
                !middle.contains(['.', '-'])
                    && (middle.trim() != first.inner.trim() || first.inner == ", ")
            })
            .unwrap_or_default();
        let and = if pick.dice.chance(0.3) {
            "&".into()
        } else {
            pick.label("and|and|and|und|e|och|i")[0].clone()
        };
        let serial = if middle.starts_with([',', ';']) && pick.dice.chance(0.5) {
            middle.trim_end()
        } else {
            ""
        };
        let joints = match pick.dice.between(0, 9) {
            0..3 => [middle.clone(), middle.clone(), middle.clone()],
            3 | 4 => [format!("{serial} {and} "), middle.clone(), format!("{serial} {and} ")],
            _ => [format!(" {and} "), middle.clone(), format!("{serial} {and} ")],
        };
        let from = pick.dice.between(3, 7);
        let cut =
            pick.dice.chance(0.35).then(|| (from, *pick.dice.pick(&[1, 1, from - 1, from - 2])));
        let et_al = format!(
            "{}{}",
            pick.dice.among(" |, "),
            pick.label("et al.|et al.|et al.|et al|and others")[0]
        );
        let ellipsis = pick.dice.chance(0.06).then(|| pick.dice.among(", … |, . . . |, ... "));
        let authors = Self {
            first,
            others,
            initials,
            is_shouted,
            particle_trails: pick.dice.chance(0.1),
            joints,
            cut,
            et_al,
            ellipsis,
        };
        let editors = if pick.dice.chance(0.5) {
            Self { first: Layout::natural(), others: Layout::natural(), ..authors.clone() }
        } else {
            authors.clone()
        };
        [authors, editors]
    }

    fn given(&self, given: &str) -> String {
        let Some([dot, space, hyphen]) = self.initials else { return given.to_owned() };
        let initial = |part: &str| {
            part.chars().take(1).flat_map(char::to_uppercase).chain(dot.chars()).collect::<String>()
        };
        let words = given.split([' ', '.']).filter(|word| !word.is_empty()).fold(
            Vec::<String>::new(),
            |mut words, word| {
                match words.last_mut().filter(|_| word.starts_with('-')) {
                    Some(last) => last.push_str(word),
                    None => words.push(word.to_owned()),
                }
                words
            },
        );
        words
            .iter()
            .map(|word| word.split('-').map(initial).collect::<Vec<_>>().join(hyphen))
            .collect::<Vec<_>>()
            .join(space)
    }

    fn person(
        &self,
        person: &Person,
        Layout { open, is_inverted, inner, close }: &Layout,
        text: &mut String,
    ) -> NameParts {
        let mut parts = NameParts::default();
        let push = |before: &str, part: &str, is_shouted: bool, text: &mut String| {
            if part.is_empty() {
                return Span::default();
            }
            text.push_str(before);
            let start = text.len();
            text.push_str(&if is_shouted { part.to_uppercase() } else { part.to_owned() });
            Span::new(start, text.len())
        };
        let trails = self.particle_trails && *is_inverted;
        text.push_str(open);
        if !is_inverted {
            parts.given = push("", &self.given(&person.given), false, text);
            text.push_str(inner);
        }
        parts.particle =
            push("", if trails { "" } else { &person.particle }, self.is_shouted, text);
        parts.family = push(
            if parts.particle.is_empty() { "" } else { " " },
            &person.family,
            self.is_shouted,
            text,
        );
        if *is_inverted {
            parts.given = push(inner, &self.given(&person.given), false, text);
            parts.particle = parts.particle.max(push(
                " ",
                if trails { &person.particle } else { "" },
                false,
                text,
            ));
        }
        text.push_str(close);
        let suffix = if self.initials.is_some_and(|[dot, ..]| dot.is_empty()) {
            person.suffix.trim_end_matches('.')
        } else {
            &person.suffix
        };
        parts.suffix = push(
            if inner == ", " || self.joints[2].starts_with(',') && !is_inverted {
                ", "
            } else {
                " "
            },
            suffix,
            false,
            text,
        );
        parts
    }

    /// The list as text, with its names. Notes the devices that it uses.
    pub(crate) fn write(
        &self,
        people: &People,
        devices: &mut BTreeSet<String>,
    ) -> (String, NameList) {
        let (mut text, mut list, length) = (String::new(), NameList::default(), people.names.len());
        let shown = self
            .cut
            .filter(|&(from, _)| length >= from || people.others)
            .map_or(length, |(_, to)| to.min(length));
        let is_whole = shown == length && !people.others;
        devices.insert(format!("{} names", length.min(self.cut.map_or(3, |(from, _)| from))));
        for (index, name) in people.names[..shown].iter().enumerate() {
            text.push_str(match index {
                0 => "",
                _ if !is_whole || index + 1 < length => &self.joints[1],
                1 => &self.joints[0],
                _ => &self.joints[2],
            });
            let (layout, start) = (if index == 0 { &self.first } else { &self.others }, text.len());
            list.names.push(match name {
                Name::Person(person) => {
                    let given = &person.given;
                    let traits = [
                        !person.particle.is_empty(),
                        !person.suffix.is_empty(),
                        given.contains('-'),
                        given.contains(' '),
                        given.contains('.'),
                    ];
                    devices.extend(
                        (0..)
                            .zip(traits)
                            .filter(|(_, has)| *has)
                            .map(|(number, _)| format!("trait {number} in {layout:?}")),
                    );
                    self.person(person, layout, &mut text)
                }
                body => {
                    text.push_str(&if self.is_shouted {
                        body.to_string().to_uppercase()
                    } else {
                        body.to_string()
                    });
                    devices.insert("an organisation".into());
                    NameParts { family: Span::new(start, text.len()), ..NameParts::default() }
                }
            });
        }
        if let Some(ellipsis) =
            self.ellipsis.filter(|_| shown + 1 < length && shown > 1 && !people.others)
            && let Name::Person(last) = &people.names[length - 1]
        {
            list.others = Some(Span::new(text.len(), text.len() + ellipsis.len()));
            text.push_str(ellipsis);
            list.names.push(self.person(last, &self.others, &mut text));
            devices.insert(format!("an ellipsis before {last:?}"));
        } else if !is_whole {
            list.others = Some(Span::new(
                text.len() + self.et_al.find(char::is_alphabetic).unwrap_or(0),
                text.len() + self.et_al.len(),
            ));
            text.push_str(&self.et_al);
        }
        (text, list)
    }
}
