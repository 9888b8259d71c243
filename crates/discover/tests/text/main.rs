//! Parsed text in; clauses, patterns and errors out.

mod clauses;
mod conllu;
mod seeds;

use bibreformat_discover::Config;
use bibreformat_discover::text::{Corpus, Seeds};

/// One sentence of CoNLL-U from `form/lemma/tag/head/relation[/misc]` tokens. An empty lemma is the form.
fn sentence(tokens: &str) -> String {
    let line = |(number, token): (usize, &str)| {
        let parts: Vec<_> = token.split('/').chain(["_"]).collect();
        let [form, lemma, tag, head, relation, misc, ..] = parts[..] else {
            panic!("too few parts in {token}")
        };
        let lemma = if lemma.is_empty() { form } else { lemma };
        let (universal, treebank) = match tag {
            "V" => ("VERB", "VBD"),
            "VBN" => ("VERB", "VBN"),
            "NUM" => ("NUM", "CD"),
            _ => ("NOUN", "NN"),
        };
        format!(
            "{number}\t{form}\t{lemma}\t{universal}\t{treebank}\t_\t{head}\t{relation}\t_\t{misc}\n"
        )
    };
    (1..).zip(tokens.split_whitespace()).map(line).chain(["\n".to_owned()]).collect()
}

fn corpus(conllu: &str) -> Corpus {
    let mut corpus = Corpus::new();
    corpus.read("news", conllu.as_bytes()).unwrap();
    corpus
}

/// The events of `seeds`, each as `subject|verb|object|complement`.
fn events(conllu: &str, seeds: &str) -> Vec<String> {
    let (corpus, seeds) = (corpus(conllu), Seeds::parse("seeds", seeds).unwrap());
    let scenario = corpus.discover(&seeds, &Config::default());
    let slots = scenario
        .events()
        .map(|event| [event.subject, Some(event.verb), event.object, event.complement]);
    slots.map(|slots| slots.map(Option::unwrap_or_default).join("|")).collect()
}
