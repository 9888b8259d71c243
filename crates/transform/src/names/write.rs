//! Writes names in any order, with whole given names or initials.

use bibreformat_token::{Shape, words};
use unicode_normalization::char::is_combining_mark;

use super::items::is_digraph;
use super::joints::Joints;
use super::list::{NameList, Parts};
use crate::Context;
use crate::evidence::Joint;
use crate::facet::*;
use crate::prose::curled;
use crate::range::is_dash;
use crate::settings::Settings;

pub(crate) fn write_list(
    text: &str,
    list: &NameList,
    context: &Context,
    joints: &mut Joints,
    settings: &mut Settings,
    out: &mut String,
) {
    let given = list.len() - usize::from(list.last_after_gap && list.len() > 1);
    let is_cut = list.len() > 1 && list.is_cut(settings.number(Facet::CutFrom));
    let shown = if is_cut { settings.number(Facet::CutTo).clamp(1, given) } else { given };
    let is_whole = shown == list.len() && !list.others;
    for (index, name) in list.names[..shown].iter().enumerate() {
        match index {
            0 => {}
            1 if is_whole && shown == 2 => out.push_str(joints.get(Joint::Pair)),
            _ if is_whole && index + 1 == shown => out.push_str(joints.get(Joint::Last)),
            _ => out.push_str(joints.get(Joint::Middle)),
        }
        write_name(text, name, index == 0, context, settings, out);
    }
    if is_whole {
        return;
    }
    let knows_last = shown < list.len() && (list.last_after_gap || !list.others);
    if knows_last && (!is_cut || settings.get::<Ellipsis>() == Ellipsis::Last) {
        let ellipsis = joints.get(Joint::Others);
        out.push_str(if ellipsis.contains(char::is_alphabetic) { ", … " } else { ellipsis });
        write_name(text, &list.names[list.len() - 1], false, context, settings, out);
    } else {
        let others = joints.get(if shown == 1 { Joint::OthersAfterOne } else { Joint::Others });
        out.push_str(if others.contains(char::is_alphabetic) { others } else { ", et al." });
    }
}

pub(super) fn write_name(
    text: &str,
    name: &Parts,
    is_first: bool,
    context: &Context,
    settings: &mut Settings,
    out: &mut String,
) {
    let start = out.len();
    if name.given.is_empty() {
        let is_shouted = settings.get::<Capitals>() != Capitals::Usual;
        let name = name.whole.of(text);
        if is_shouted { out.push_str(&name.to_uppercase()) } else { out.push_str(name) }
    } else {
        write_person(text, name, order_of(is_first, settings), settings, out);
    }
    if out[start..].contains(['\'', '’']) {
        let name = curled(out.split_off(start), context, settings);
        out.push_str(&name);
    }
}

fn order_of(is_first: bool, settings: &mut Settings) -> FirstOrder {
    match if is_first { Order::AsFirst } else { settings.get() } {
        Order::AsFirst => settings.get(),
        Order::Natural => FirstOrder::Natural,
        Order::Comma => FirstOrder::Comma,
        Order::Space => FirstOrder::Space,
        Order::Bracket => FirstOrder::Bracket,
    }
}

fn write_person(
    text: &str,
    name: &Parts,
    order: FirstOrder,
    settings: &mut Settings,
    out: &mut String,
) {
    let [given, particle, family, suffix] =
        [name.given, name.particle, name.family, name.suffix].map(|span| span.of(text));
    let write_particle =
        |settings: &mut Settings, out: &mut String| match settings.get::<Capitals>() {
            Capitals::Usual => out.push_str(particle),
            _ => out.push_str(&particle.to_uppercase()),
        };
    let write_surname = |with_particle: bool, settings: &mut Settings, out: &mut String| {
        if with_particle && !particle.is_empty() {
            write_particle(settings, out);
            out.push(' ');
        }
        write_family(family, settings, out);
    };
    if settings.get::<Given>() == Given::Drop {
        return write_surname(true, settings, out);
    }
    if order == FirstOrder::Natural {
        write_given(given, settings, out);
        out.push(' ');
        write_surname(true, settings, out);
        if !suffix.is_empty() {
            write_suffix(
                if settings.get::<Suffix>() == Suffix::Comma { ", " } else { " " },
                suffix,
                settings,
                out,
            );
        }
        return;
    }
    let joint = if order == FirstOrder::Comma { ", " } else { " " };
    let particle_leads = particle.is_empty() || settings.get::<Particle>() == Particle::Before;
    let suffix_place = (!suffix.is_empty()).then(|| settings.get::<InvertedSuffix>());
    write_surname(particle_leads, settings, out);
    match suffix_place {
        Some(InvertedSuffix::Middle) => write_suffix(" ", suffix, settings, out),
        Some(InvertedSuffix::MiddleComma) => write_suffix(", ", suffix, settings, out),
        _ => {}
    }
    let is_bracketed = order == FirstOrder::Bracket;
    out.push_str(if is_bracketed { " (" } else { joint });
    write_given(given, settings, out);
    if !particle_leads {
        out.extend([" ", particle]);
    }
    if is_bracketed {
        out.push(')');
    }
    match suffix_place {
        Some(InvertedSuffix::Last) => write_suffix(joint, suffix, settings, out),
        Some(InvertedSuffix::LastSpace) => write_suffix(" ", suffix, settings, out),
        _ => {}
    }
}

fn write_suffix(joint: &str, suffix: &str, settings: &mut Settings, out: &mut String) {
    let bare = suffix.trim_end_matches('.');
    if !matches!(bare, "Jr" | "Sr") || settings.get::<SuffixDot>() == SuffixDot::Keep {
        return out.extend([joint, suffix]);
    }
    out.extend([joint, bare, if settings.get::<Dots>() == Dots::With { "." } else { "" }]);
}

pub(super) fn write_family(family: &str, settings: &mut Settings, out: &mut String) {
    if settings.get::<Capitals>() != Capitals::Usual {
        out.push_str(&family.to_uppercase());
    } else if family.contains(char::is_lowercase) {
        out.push_str(family);
    } else {
        write_unshouted(family, out);
    }
}

/// `ARAÚJO-PENTEADO` as `Araújo-Penteado`.
fn write_unshouted(name: &str, out: &mut String) {
    let mut in_word = false;
    for c in name.chars() {
        if in_word && !out.ends_with("Mc") {
            out.extend(c.to_lowercase())
        } else {
            out.push(c)
        }
        in_word = bibreformat_token::is_word_char(c);
    }
}

/// One given name or initial.
struct Unit<'t> {
    text: &'t str,
    is_initial: bool,
    after_hyphen: bool,
}

fn first_letter(word: &str) -> &str {
    let end = word.char_indices().skip(1).find(|&(_, c)| !is_combining_mark(c));
    &word[..end.map_or(word.len(), |(offset, _)| offset)]
}

fn each_unit<'t>(given: &'t str, mut visit: impl FnMut(Unit<'t>)) {
    let mut skip_to = 0;
    for token in words(given).filter(|token| !given[..token.span.start].ends_with(['\'', '’'])) {
        if token.span.start < skip_to {
            continue;
        }
        let rest = &given[token.span.start..];
        let word = &rest[..rest.find(|c| c == ' ' || c == '.' || is_dash(c)).unwrap_or(rest.len())];
        skip_to = token.span.start + word.len();
        let is_dotted = rest[word.len()..].starts_with('.');
        let mut after_hyphen = given[..token.span.start].trim_end().ends_with(is_dash);
        let is_whole_word = word.len() == token.span.len();
        if token.shape == Shape::Upper && is_whole_word && are_initials(word) {
            let mut letters = word;
            while !letters.is_empty() {
                let text = first_letter(letters);
                letters = &letters[text.len()..];
                visit(Unit {
                    text,
                    is_initial: true,
                    after_hyphen: std::mem::take(&mut after_hyphen),
                });
            }
        } else {
            let is_initial = is_whole_word
                && (token.shape == Shape::Initial
                    || (is_dotted && (token.shape == Shape::Letter || is_digraph(word))));
            let text = if is_dotted && !is_initial { &rest[..=word.len()] } else { word };
            visit(Unit { text, is_initial, after_hyphen });
        }
    }
}

/// `JRT` is three initials, `JOHN` a name.
fn are_initials(capitals: &str) -> bool {
    let letters = capitals.chars().filter(|c| c.is_alphabetic()).count();
    let sounds_like_a_name =
        matches!(capitals, "JOHN" | "PAUL" | "MARK" | "KARL" | "CARL" | "HANS" | "MARY" | "RUTH")
            || capitals.matches(['A', 'E', 'I', 'O', 'U', 'É', 'Ã']).count() > 1;
    letters <= 3 || (letters == 4 && !sounds_like_a_name)
}

pub(super) fn write_given(given: &str, settings: &mut Settings, out: &mut String) {
    let how = settings.get::<Given>();
    // Whether the unit before was written as an initial.
    let mut previous: Option<bool> = None;
    each_unit(given, |unit| {
        let is_small = unit.text.starts_with(char::is_lowercase) && !unit.is_initial;
        let is_initial = unit.is_initial || (how != Given::Keep && !is_small);
        if previous.is_some()
            && ((how == Given::FirstInitial && !unit.after_hyphen)
                || (how != Given::Keep && is_small && unit.after_hyphen))
        {
            return;
        }
        match previous {
            Some(true) if is_initial => write_between_initials(unit.after_hyphen, settings, out),
            Some(_) => out.push(if unit.after_hyphen { '-' } else { ' ' }),
            None => {}
        }
        if is_initial {
            out.push_str(if unit.is_initial { unit.text } else { first_letter(unit.text) });
            if settings.get::<Dots>() == Dots::With {
                out.push('.');
            }
        } else if settings.get::<Capitals>() == Capitals::All {
            out.push_str(&unit.text.to_uppercase());
        } else if unit.text.contains(char::is_lowercase) {
            out.push_str(unit.text);
        } else {
            write_unshouted(unit.text, out);
        }
        previous = Some(is_initial);
    });
}

fn write_between_initials(hyphenated: bool, settings: &mut Settings, out: &mut String) {
    let dotted = settings.get::<Dots>() == Dots::With;
    match hyphenated.then(|| settings.get::<Hyphen>()) {
        Some(Hyphen::Bare) => {
            out.truncate(out.len() - usize::from(dotted));
            out.push('-');
        }
        Some(Hyphen::Keep) => out.push('-'),
        Some(Hyphen::IfDotted) if dotted => out.push('-'),
        _ => match settings.get::<Spaces>() {
            Spaces::With => out.push(' '),
            Spaces::IfDotted if dotted => out.push(' '),
            _ => {}
        },
    }
}
