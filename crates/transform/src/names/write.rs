//! Writes a list of names in the layout that the settings hold.

use bibreformat_token::is_word_char;

use super::given::{dot, write_given};
use super::{FAMILY, GIVEN, NameList, NameParts};
use crate::facet::{Capitals, Particle, SuffixDot};
use crate::prose::{Holds, curled};
use crate::settings::Settings;
use crate::{Context, Facet};

pub(crate) fn write_list(
    text: &str,
    list: &NameList,
    context: &Context,
    settings: &mut Settings,
    out: &mut String,
) {
    let ruled = context.ruling.and_then(|ruling| ruling.is_cut).filter(|_| list.others.is_none());
    let is_cut =
        list.len() > 1 && ruled.unwrap_or_else(|| list.is_cut(settings.number(Facet::CutFrom)));
    let shown = if is_cut {
        settings.number(Facet::CutTo).clamp(1, list.leading())
    } else {
        list.leading()
    };
    let is_whole = shown == list.len() && list.others.is_none();
    for (index, name) in list.names[..shown].iter().enumerate() {
        if index > 0 {
            let ruled = context
                .ruling
                .filter(|_| is_whole)
                .and_then(|ruling| ruling.joints.get(index - 1)?.as_deref());
            let facet = joint_facet(index, is_whole.then_some(shown));
            out.push_str(ruled.unwrap_or_else(|| settings.literal(facet).unwrap_or(", ")));
        }
        write_name(text, name, index == 0, context, settings, out);
    }
    if is_whole {
        return;
    }
    let knows_last = shown < list.len() && (list.others.is_none() || list.leading() < list.len());
    let own = list.others.map(|others| others.of(text));
    let others = if shown == 1 { Facet::OthersAfterOne } else { Facet::Others };
    match knows_last
        .then(|| settings.literal(Facet::Ellipsis))
        .flatten()
        .filter(|text| !text.is_empty())
    {
        Some(ellipsis) => out.push_str(ellipsis),
        None if knows_last && !is_cut => out.push_str(own.unwrap_or_default()),
        None => return out.push_str(settings.literal(others).unwrap_or(" et al.")),
    }
    write_name(text, &list.names[list.len() - 1], false, context, settings, out);
}

/// The facet of the joint before the name `index`, in a list that is `whole` with so many names, or is cut.
pub(super) fn joint_facet(index: usize, whole: Option<usize>) -> Facet {
    match whole {
        Some(2) => Facet::PairJoint,
        Some(length) if index + 1 == length => Facet::LastJoint,
        _ => Facet::MiddleJoint,
    }
}

pub(super) fn write_name(
    text: &str,
    name: &NameParts,
    is_first: bool,
    context: &Context,
    settings: &mut Settings,
    out: &mut String,
) {
    let start = out.len();
    if !name.given.is_empty() {
        let facet = if is_first { Facet::FirstName } else { Facet::OtherNames };
        write_person(text, name, settings.literal(facet).unwrap_or("\u{2} \u{1}"), settings, out);
    } else if settings.get::<Capitals>() == Capitals::Usual {
        out.push_str(name.whole().of(text));
    } else {
        out.push_str(&name.whole().of(text).to_uppercase());
    }
    if Holds::of(&out[start..]).quotes() {
        let name = curled(out.split_off(start), context, settings);
        out.push_str(&name);
    }
}

/// Whether a layout has the family name before the given names.
pub(super) fn is_inverted(layout: &str) -> bool {
    layout.find(FAMILY) < layout.find(GIVEN)
}

fn write_person(
    text: &str,
    name: &NameParts,
    layout: &str,
    settings: &mut Settings,
    out: &mut String,
) {
    let [particle, family, suffix] =
        [name.particle, name.family, name.suffix].map(|span| span.of(text));
    let inverted = (!particle.is_empty() || !suffix.is_empty()) && is_inverted(layout);
    let particle_trails =
        inverted && !particle.is_empty() && settings.get::<Particle>() == Particle::After;
    let before_suffix = (!suffix.is_empty()).then(|| {
        settings
            .literal(if inverted { Facet::InvertedSuffix } else { Facet::Suffix })
            .unwrap_or(" ")
    });
    for c in layout.chars() {
        match c {
            FAMILY => {
                if !particle.is_empty() && !particle_trails {
                    match settings.get::<Capitals>() {
                        Capitals::Usual if particle.len() > 1 && name.is_shouted(text) => {
                            out.push_str(&particle.to_lowercase())
                        }
                        Capitals::Usual => out.push_str(particle),
                        _ => out.push_str(&particle.to_uppercase()),
                    }
                    out.push(' ');
                }
                write_family(family, settings, out);
                if let Some(joint) = before_suffix.and_then(|joint| joint.strip_prefix(FAMILY)) {
                    write_suffix(joint, suffix, settings, out);
                }
            }
            GIVEN => {
                write_given(text, name, settings, out);
                out.extend(particle_trails.then_some([" ", particle]).into_iter().flatten());
            }
            _ => out.push(c),
        }
    }
    if let Some(joint) = before_suffix.filter(|joint| !joint.starts_with(FAMILY)) {
        write_suffix(joint, suffix, settings, out);
    }
}

fn write_suffix(joint: &str, suffix: &str, settings: &mut Settings, out: &mut String) {
    let bare = suffix.trim_end_matches('.');
    let is_shortened = bare.len() == 2 && bare.ends_with(char::is_lowercase);
    if is_shortened && settings.get::<SuffixDot>() == SuffixDot::AsInitials {
        out.extend([joint, bare, dot(settings)]);
    } else {
        out.extend([joint, suffix]);
    }
}

pub(super) fn write_family(family: &str, settings: &mut Settings, out: &mut String) {
    match settings.get::<Capitals>() {
        Capitals::Usual => write_unshouted(family, out),
        _ => out.push_str(&family.to_uppercase()),
    }
}

/// `ARAÚJO-PENTEADO` as `Araújo-Penteado`. A name that has small letters stays as it is.
pub(super) fn write_unshouted(name: &str, out: &mut String) {
    if name.contains(char::is_lowercase) {
        return out.push_str(name);
    }
    let mut in_word = false;
    for c in name.chars() {
        if in_word && !out.ends_with("Mc") {
            out.extend(c.to_lowercase().take(1))
        } else {
            out.push(c)
        }
        in_word = is_word_char(c);
    }
}
