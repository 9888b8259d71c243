//! Finds the fields of the examples and their classes with no knowledge of references (§4.2.1.4).

mod atoms;
mod classes;
mod labels;
mod people;

use bibreformat_record::{Class, ClassId, Field, Form};
use bibreformat_transform::{NameHabits, NameList};

use crate::account::{Account, Locator, Source};
use crate::pair::Pair;
use crate::runs::aligned_words;
use atoms::Atom;

/// The classes, and an account of each pair. The last class is for text that an output adds.
pub(crate) fn induce(pairs: &[Pair]) -> (Vec<Class>, Vec<Account>) {
    let words: Vec<_> =
        pairs.iter().map(|pair| aligned_words(pair.input.as_str(), pair.output.as_str())).collect();
    let labels = labels::Labels::new(pairs, &words);
    let atoms: Vec<_> =
        pairs.iter().zip(&words).map(|(pair, words)| atoms::cut(pair, words, &labels)).collect();
    let contexts: Vec<_> = pairs
        .iter()
        .zip(&atoms)
        .map(|(pair, atoms)| classes::contexts(pair, atoms, &apart(pair, atoms)))
        .collect();
    let (mut classes, ids) = classes::group(&contexts);
    classes.push(Class { form: Form::Text, role: None, name: "added text".into() });
    let account = |((pair, atoms), ids): ((&Pair, &Vec<Atom>), &Vec<ClassId>)| {
        locate(pair, atoms, ids, &classes)
    };
    let accounts = pairs.iter().zip(&atoms).zip(&ids).map(account).collect();
    (classes, accounts)
}

/// Where each atom went, when each is taken for a class of its own.
fn apart(pair: &Pair, atoms: &[Atom]) -> Account {
    let classes: Vec<_> = atoms
        .iter()
        .map(|atom| Class { form: atom.form, role: None, name: String::new() })
        .collect();
    locate(pair, atoms, &ClassId::all().collect::<Vec<_>>(), &classes)
}

fn locate(pair: &Pair, atoms: &[Atom], ids: &[ClassId], classes: &[Class]) -> Account {
    let input = pair.input.as_str();
    let source = |(atom, &class): (&Atom, &ClassId)| {
        let names = (classes[class.index()].form == Form::People)
            .then(|| NameList::read(atom.span.of(input), NameHabits::default(), &()));
        Source { field: Field { span: atom.span, class }, names }
    };
    Locator::new(input, pair.output.as_str(), classes, &())
        .account(atoms.iter().zip(ids).map(source).collect())
}
