//! Lists of people, drawn from the lists of names and written as the known styles write them.

use bibreformat_record::{Name, People, Person, Role};
use bibreformat_transform::{Context, Edit, Evidence, Facet, NameList, Value};

use super::KnowledgeBuilder;

/// How many lists are drawn. They are counted as authors, and other people are taken to look the same.
const LISTS: usize = 3_000;
const LENGTHS: [usize; 16] = [1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 6, 9];
const PARTICLES: [&str; 6] = ["van", "de", "von", "van der", "da", "de la"];
const DASHES: [&str; 6] = ["———", "———", "---", "___", "—", "——"];

/// A fixed sequence of numbers (SplitMix64), so that the same sources give the same knowledge.
struct Dice(u64);

impl Dice {
    fn below(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % sides as u64) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// A listed name or, `unlisted` times in a hundred, a blend of two, as real lists are full of rare names.
    fn name(&mut self, names: &[String], unlisted: usize) -> String {
        let [first, second] = [(); 2].map(|()| &names[self.below(names.len())]);
        if self.percent(unlisted) {
            first.chars().take(4).chain(second.chars().skip(1)).collect()
        } else {
            first.clone()
        }
    }

    /// The edit of one style or, now and then, the initials of one with the order and joints of others.
    fn edit(&mut self, styles: &[&Evidence]) -> Edit {
        let [first, second, third] = [(); 3].map(|()| styles[self.below(styles.len())]);
        if self.percent(70) {
            return Edit::learn(first, &[]);
        }
        let is_order = |facet| matches!(facet, Facet::FirstOrder | Facet::Order);
        let mut mixed = first.only(|facet| !is_order(facet) && facet != Facet::Joints);
        mixed.merge(&second.only(is_order));
        mixed.merge(&third.only(|facet| facet == Facet::Joints));
        Edit::learn(&mixed, &[])
    }

    fn person(&mut self, given: &[String], family: &[String]) -> Name {
        let mut person = Person::new(self.name(given, 15), self.name(family, 45));
        let initial =
            |dice: &mut Dice| format!("{}.", dice.name(given, 0).chars().next().unwrap_or('A'));
        match self.below(100) {
            0..12 => person.given = initial(self),
            12..22 => person.given = format!("{} {}", initial(self), initial(self)),
            22..50 => person.given = format!("{} {}", person.given, initial(self)),
            50..54 => person.given = format!("{} {}", person.given, self.name(given, 15)),
            54..58 => person.given = format!("{}-{}", person.given, self.name(given, 15)),
            58 => person.given = format!("{} {}", initial(self), person.given),
            59 => person.given = format!("{} {} {}", initial(self), initial(self), initial(self)),
            _ => {}
        }
        match self.below(200) {
            0..6 => person.particle = PARTICLES[self.below(PARTICLES.len())].into(),
            6..12 => person.family = format!("{}-{}", person.family, self.name(family, 45)),
            12..16 => person.family = format!("{} {}", person.family, self.name(family, 45)),
            16 | 17 => person.family = format!("O’{}", person.family),
            18..21 => person.family = format!("Mc{}", person.family),
            21 => person.suffix = if self.percent(75) { "Jr." } else { "III" }.into(),
            _ => {}
        }
        Name::Person(person)
    }
}

pub(super) fn written(people: &People, edit: &Edit) -> String {
    let ((text, names), mut out) = (NameList::of_people(people), String::new());
    edit.apply(Value::people(&text, &names), &Context::default(), &mut out);
    out
}

impl KnowledgeBuilder {
    pub(super) fn add_made_up_people(&mut self) {
        let by_weight: Vec<_> = self
            .name_styles
            .iter()
            .flat_map(|(evidence, weight)| std::iter::repeat_n(evidence, weight.ceil() as usize))
            .collect();
        if self.given.is_empty() || self.family.is_empty() || by_weight.is_empty() {
            return;
        }
        let mut dice = Dice(0);
        for _ in 0..LISTS {
            let names = (0..LENGTHS[dice.below(LENGTHS.len())])
                .map(|_| dice.person(&self.given, &self.family))
                .collect();
            let people = People { names, others: dice.percent(2) };
            let edit = dice.edit(&by_weight);
            self.counter.value(Role::Author.into(), &written(&people, &edit), 1.0);
        }
        DASHES.iter().for_each(|dash| self.counter.value(Role::Author.into(), dash, 5.0));
    }
}
