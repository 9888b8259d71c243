//! Groups the atoms of all examples into classes, by the company that they keep on both sides.

use std::collections::BTreeMap;

use bibreformat_parse::Symbol;
use bibreformat_record::{Class, ClassId, Form, Role, separators};
use bibreformat_transform::{NameHabits, NameList, Votes};
use rustc_hash::FxHashMap;

use super::atoms::{Atom, MOST_CLASSES};
use crate::account::Account;
use crate::pair::Pair;

/// An atom that is less like every class than this opens a new one.
const LEAST_LIKENESS: f32 = 0.3;
const ROUNDS: usize = 3;

/// One thing about an atom's surroundings: which thing, its value, and how much it tells.
type Trait = (u8, Symbol, f32);

/// An atom with what tells its class.
pub(super) struct Context {
    form: Form,
    role: Option<Role>,
    /// Whether text of this atom may be a list of names.
    reads_as_names: bool,
    traits: Vec<Trait>,
    /// Its text, if an earlier atom has the same, and then that atom's index.
    repeats: Option<usize>,
    sample: String,
}

/// Forms that one class may mix: a year may be a page, and a range a single one.
fn family(form: Form) -> Form {
    if matches!(form, Form::Year | Form::Range) { Form::Count } else { form }
}

pub(super) fn contexts(pair: &Pair, atoms: &[Atom], apart: &Account) -> Vec<Context> {
    let (input, placed) = (pair.input.as_str(), apart.output_fields());
    let around: Vec<_> =
        separators(input, &apart.input_fields()).map(|(_, text, _)| text).collect();
    let joints: Vec<_> =
        separators(pair.output.as_str(), &placed).map(|(_, text, _)| text).collect();
    let form_of = |atom: Option<&Atom>| atom.map_or(Symbol::default(), |atom| atom.form.into());
    let context = |(index, atom): (usize, &Atom)| {
        let text = atom.span.of(input);
        let mut traits = vec![(0, atom.form.into(), if atom.form.is_prose() { 0.5 } else { 2.5 })];
        let mut add = |kind: u8, text: &str| {
            let marks = text.trim_start_matches(['.', ' ']);
            traits.push((
                kind,
                Symbol::of(marks),
                if text.contains(char::is_alphabetic) { 1.6 } else { 0.8 },
            ));
        };
        add(1, around[index]);
        add(2, around[index + 1]);
        let place = placed.iter().position(|field| field.class.index() == index);
        add(3, place.map_or("dropped", |place| joints[place]));
        add(4, place.map_or("dropped", |place| joints[place + 1]));
        let rank = atoms[..index]
            .iter()
            .filter(|earlier| family(earlier.form) == family(atom.form))
            .count();
        let is_first_prose = rank == 0 && atom.form.is_prose();
        traits.push((5, Symbol::of(&rank.to_string()), if is_first_prose { 6.0 } else { 1.0 }));
        traits.push((6, form_of(index.checked_sub(1).map(|previous| &atoms[previous])), 0.8));
        traits.push((7, form_of(atoms.get(index + 1)), 0.8));
        let output_form = |place: Option<usize>| {
            form_of(
                place.and_then(|place| placed.get(place)).map(|field| &atoms[field.class.index()]),
            )
        };
        traits.push((8, output_form(place.and_then(|place| place.checked_sub(1))), 0.5));
        traits.push((9, output_form(place.map(|place| place + 1)), 0.5));
        let repeats = atoms[..index]
            .iter()
            .position(|earlier| atom.form == Form::Year && earlier.span.of(input) == text);
        let reads_as_names = atom.form == Form::Text
            && NameList::read(text, NameHabits::default(), &()).oddness() < 1.0;
        Context {
            form: atom.form,
            role: atom.role,
            reads_as_names,
            traits,
            repeats,
            sample: text.to_owned(),
        }
    };
    atoms.iter().enumerate().map(context).collect()
}

#[derive(Default)]
struct Group {
    members: f32,
    forms: BTreeMap<Form, f32>,
    role: Option<Role>,
    traits: FxHashMap<(u8, Symbol), f32>,
}

impl Group {
    fn add(&mut self, context: &Context, weight: f32) {
        self.members += weight;
        self.role = self.role.or(context.role);
        *self.forms.entry(context.form).or_default() += weight;
        context
            .traits
            .iter()
            .for_each(|&(kind, value, _)| *self.traits.entry((kind, value)).or_default() += weight);
    }

    fn form(&self) -> Form {
        let weight = |(&form, &count): (&Form, &f32)| {
            (form, count * if matches!(form, Form::Range | Form::People) { 2.0 } else { 1.0 })
        };
        Votes::from_iter(self.forms.iter().map(weight))
            .winner()
            .map_or(Form::Text, |(form, _)| form)
    }

    /// How like the members `context` is, from 0 to 1; above 1 if the caller says so.
    fn likeness(&self, context: &Context) -> f32 {
        let form = self.form();
        match self.role.zip(context.role) {
            Some((own, given)) => return if own == given { 2.0 } else { 0.0 },
            None if self.members < 0.5
                || !(family(form) == family(context.form)
                    || form == Form::People && context.reads_as_names) =>
            {
                return 0.0;
            }
            None => {}
        }
        let shared = |&(kind, value, weight): &Trait| {
            weight * (self.traits.get(&(kind, value)).copied().unwrap_or(0.0) / self.members).sqrt()
        };
        let likeness = context.traits.iter().map(shared).sum::<f32>()
            / context.traits.iter().map(|&(.., weight)| weight).sum::<f32>();
        if form.is_prose() && form != context.form { likeness - 0.25 } else { likeness }
    }
}

/// The classes, and the class of each atom of each example.
pub(super) fn group(examples: &[Vec<Context>]) -> (Vec<Class>, Vec<Vec<ClassId>>) {
    let (mut groups, mut chosen): (Vec<Group>, Vec<Vec<usize>>) =
        (Vec::new(), vec![Vec::new(); examples.len()]);
    for index in (0..examples.len()).cycle().take(ROUNDS * examples.len()) {
        examples[index]
            .iter()
            .zip(&chosen[index])
            .for_each(|(context, &group)| groups[group].add(context, -1.0));
        chosen[index] = assign(&examples[index], &mut groups);
        examples[index]
            .iter()
            .zip(&chosen[index])
            .for_each(|(context, &group)| groups[group].add(context, 1.0));
    }
    // Classes are numbered in the order in which they first occur, so that the first list of people comes first.
    let mut used: Vec<(usize, usize, &Context)> = Vec::new();
    for (contexts, groups) in examples.iter().zip(&chosen) {
        for (position, (context, &group)) in contexts.iter().zip(groups).enumerate() {
            match used.iter_mut().find(|(_, known, _)| *known == group) {
                Some(first) => first.0 = first.0.min(position),
                None => used.push((position, group, context)),
            }
        }
    }
    used.sort_by_key(|&(position, group, _)| (position, group));
    let id = |group: &usize| {
        used.iter()
            .position(|(_, known, _)| known == group)
            .and_then(ClassId::new)
            .unwrap_or_default()
    };
    let class = |&(_, group, first): &(usize, usize, &Context)| Class {
        form: groups[group].form(),
        role: groups[group].role,
        name: name(&groups[group], first),
    };
    (
        used.iter().map(class).collect(),
        chosen.iter().map(|groups| groups.iter().map(id).collect()).collect(),
    )
}

fn name(group: &Group, first: &Context) -> String {
    const SHOWN: usize = 24;
    let sample = &first.sample[..first.sample.floor_char_boundary(SHOWN)];
    let cut = if sample.len() < first.sample.len() { "…" } else { "" };
    group.role.map_or_else(|| format!("field like “{sample}{cut}”"), |role| role.to_string())
}

/// Gives each atom of one example a group of its own, the best matches first.
fn assign(contexts: &[Context], groups: &mut Vec<Group>) -> Vec<usize> {
    let mut matches = Vec::new();
    for (atom, context) in
        contexts.iter().enumerate().filter(|(_, context)| context.repeats.is_none())
    {
        matches.extend(
            groups
                .iter()
                .enumerate()
                .map(|(group, members)| (members.likeness(context), atom, group)),
        );
    }
    matches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen = vec![None; contexts.len()];
    for &(_, atom, group) in matches.iter().filter(|(likeness, ..)| *likeness >= LEAST_LIKENESS) {
        if chosen[atom].is_none() && !chosen.contains(&Some(group)) {
            chosen[atom] = Some(group);
        }
    }
    for (atom, context) in contexts.iter().enumerate() {
        let is_free = |group: &usize| !chosen.contains(&Some(*group));
        let empty = (0..groups.len()).filter(is_free).find(|&group| groups[group].members < 0.5);
        let nearest = || {
            matches
                .iter()
                .filter(|(_, of, _)| *of == atom)
                .map(|&(.., group)| group)
                .find(is_free)
                .filter(|_| groups.len() >= MOST_CLASSES)
        };
        let group = chosen[atom]
            .or(context.repeats.and_then(|first| chosen[first]))
            .or(empty)
            .or_else(nearest)
            .unwrap_or(groups.len());
        if group == groups.len() {
            groups.push(Group::default());
        } else if Some(group) == empty {
            groups[group] = Group::default();
        }
        chosen[atom] = Some(group);
    }
    chosen.into_iter().flatten().collect()
}
