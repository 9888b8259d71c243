//! Where the examples disagree, induced rules say which of them a reference follows (§4.2.3.1).

mod lists;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use bibreformat_record::{Class, ClassId, Form};
use bibreformat_rules::{Facts, Inducer, Mode, Symbol, Symbols, Theory};
use bibreformat_transform::Votes;

pub(crate) use lists::ListRules;
pub use wording::{Decision, InducedRule};

use crate::exemplar::{Exemplar, Printing, Shown, cue};
use crate::{Layout, Signature};

/// One example could be a slip, so a rule needs two.
const LEAST_SUPPORT: usize = 2;
/// Rules are induced from so many examples of one answer at most, and so many clauses are tried for one.
const MOST_EXAMPLES: usize = 40;
const BUDGET: usize = 200;

/// What a clause may say of a field, the most telling first.
const MODES: [&str; 11] = [
    "several(+field)",
    "single(+field)",
    "after_several(+field)",
    "after_single(+field)",
    "kind(+field, #value)",
    "previous(+field, -field)",
    "has(+field, #value)",
    "lacks(+field, #value)",
    "cue(+field, #value)",
    "next(+field, -field)",
    "class(+field, #value)",
];

/// A choice on which examples may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Question {
    Printed(ClassId),
    /// Whether the first of two classes, which is the lesser, comes before the second.
    Order(ClassId, ClassId),
    /// What stands between two classes.
    Joint(ClassId, ClassId),
}

/// A reference, as the rules see it.
#[derive(Clone, Copy)]
pub(crate) struct Case<'e> {
    pub(crate) signature: Signature,
    pub(crate) input: &'e Layout,
}

/// What the rules say of one question.
#[derive(Default)]
pub(crate) struct Verdict<'s> {
    is: Option<&'s str>,
    /// Where no rule applies, that speaks against the answers that have rules.
    is_not: Vec<&'s str>,
}

impl Verdict<'_> {
    pub(crate) fn overrules(&self, answer: &str) -> bool {
        self.is.map_or_else(|| self.is_not.contains(&answer), |ruled| ruled != answer)
    }
}

pub(crate) fn printing_answer(printing: Printing) -> &'static str {
    match printing {
        Printing::Each => "printed",
        Printing::Again(_) => "printed again",
        Printing::First => "printed once",
        Printing::Never => "left out",
    }
}

pub(crate) fn order_answer(leads: bool) -> &'static str {
    if leads { "before" } else { "after" }
}

/// A theory with the names of its symbols.
#[derive(Clone, Debug, Default)]
struct Induced {
    symbols: Symbols,
    theory: Theory,
}

impl Induced {
    /// Clauses that choose the answer of each individual, from facts about them.
    fn new(
        head: &str,
        modes: &[&str],
        describe: impl FnOnce(&mut Describer) -> Vec<(usize, String)>,
    ) -> Self {
        let mut describer = Describer::default();
        let answers = describe(&mut describer);
        let Describer { mut symbols, facts, stated } = describer;
        let examples: Vec<_> = answers
            .iter()
            .map(|(about, answer)| [Symbol::individual(*about), symbols.intern(answer)])
            .collect();
        let mut mode =
            |mode: &str| Mode::parse(mode, &mut symbols).expect("the declaration is well formed");
        let inducer =
            Inducer::new(mode(head)).max_length(2).min_support(LEAST_SUPPORT).budget(BUDGET);
        let is_stated = |mode: &Mode| stated.contains(&mode.predicate());
        let inducer = modes
            .iter()
            .map(|declaration| mode(declaration))
            .filter(is_stated)
            .fold(inducer, Inducer::body);
        Self { theory: inducer.classify(&facts, &examples).unwrap_or_default(), symbols }
    }

    /// What the clauses say of one individual.
    fn verdict(&self, describe: impl FnOnce(&mut Describer) -> usize) -> Verdict<'_> {
        if self.theory.rules().is_empty() {
            return Verdict::default();
        }
        let mut describer = Describer { symbols: self.symbols.clone(), ..Describer::default() };
        let query = [Some(Symbol::individual(describe(&mut describer))), None];
        let answers = self
            .theory
            .answers(&describer.facts, &query)
            .map(|(rule, answer)| (answer[1], rule.support() as f32));
        match answers.collect::<Votes<_>>().winner() {
            Some((answer, 1.0)) => Verdict { is: self.symbols.name(answer), is_not: Vec::new() },
            // Rules that contradict each other settle nothing.
            Some(_) => Verdict::default(),
            None => {
                let heads =
                    self.theory.rules().iter().filter_map(|rule| {
                        self.symbols.name(rule.clause().head().constants().next()?)
                    });
                Verdict { is: None, is_not: heads.collect() }
            }
        }
    }
}

/// Gathers facts about numbered individuals.
#[derive(Default)]
struct Describer {
    symbols: Symbols,
    facts: Facts,
    stated: BTreeSet<Symbol>,
}

impl Describer {
    fn state(&mut self, predicate: &str, arguments: &[Symbol]) {
        let predicate = self.symbols.intern(predicate);
        self.stated.insert(predicate);
        self.facts.add(predicate, arguments);
    }

    fn holds(&mut self, predicate: &str, about: &[usize]) {
        let arguments: smallvec::SmallVec<[_; 2]> =
            about.iter().map(|&number| Symbol::individual(number)).collect();
        self.state(predicate, &arguments);
    }

    fn has(&mut self, predicate: &str, about: usize, value: &str) {
        let value = self.symbols.intern(value);
        self.state(predicate, &[Symbol::individual(about), value]);
    }

    /// States the fields that a question is about in one case, and returns the number of the last.
    fn case(
        &mut self,
        number: usize,
        question: Question,
        case: &Case,
        varying: &[ClassId],
        classes: &[Class],
    ) -> usize {
        let (before, after) = match question {
            Question::Printed(class) => (None, class),
            Question::Order(a, b) | Question::Joint(a, b) => (Some(a), b),
        };
        let (own, name) = (3 * number, |class: ClassId| {
            classes.get(class.index()).map_or("end", |class| &class.name)
        });
        let next = case.input.joints().find(|&(class, ..)| class == after).map(|(.., next)| next);
        for (class, [several, single]) in
            [(Some(after), ["several", "single"]), (before, ["after_several", "after_single"])]
        {
            let Some(class) = class.filter(|class| {
                classes
                    .get(class.index())
                    .is_some_and(|class| matches!(class.form, Form::People | Form::Range))
            }) else {
                continue;
            };
            self.holds(
                if case.signature.plural.contains(class) { several } else { single },
                &[own],
            );
        }
        self.has("kind", own, case.signature.kind.name());
        before.into_iter().for_each(|_| self.holds("previous", &[own, own + 1]));
        for &class in varying {
            self.has(
                if case.signature.present.contains(class) { "has" } else { "lacks" },
                own,
                name(class),
            );
        }
        for (field, class) in [(own, Some(after)), (own + 1, before)] {
            class
                .and_then(|class| cue(case.input, class))
                .into_iter()
                .for_each(|cue| self.has("cue", field, &cue));
        }
        if let Some(next) = next {
            self.holds("next", &[own, own + 2]);
            self.has("class", own + 2, name(next));
        }
        own
    }
}

/// What each case, by its number, answers to one question.
type Answers = Vec<(usize, String)>;

/// The questions on which the examples disagree. Each is answered when it is first asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    cases: Vec<(Signature, Layout)>,
    open: BTreeMap<Question, (Answers, OnceLock<Induced>)>,
    /// The classes that some examples have and some lack.
    varying: Vec<ClassId>,
}

/// Calls `visit` with each question that an exemplar answers.
fn each_answer<'e>(exemplar: &'e Exemplar, mut visit: impl FnMut(Question, &'e str)) {
    for class in exemplar.signature.present.iter() {
        exemplar
            .printing(class)
            .into_iter()
            .for_each(|printing| visit(Question::Printed(class), printing_answer(printing)));
    }
    let firsts = || {
        exemplar
            .fields
            .iter()
            .filter(|field| field.nth == 0 && field.class != ClassId::EDGE)
            .map(|field| field.class)
    };
    for (index, second) in firsts().enumerate() {
        firsts().take(index).for_each(|first| {
            visit(
                Question::Order(first.min(second), first.max(second)),
                order_answer(first < second),
            )
        });
    }
    exemplar
        .places()
        .for_each(|(before, joint, after)| visit(Question::Joint(before, after), &joint.whole));
}

impl Clauses {
    pub(crate) fn new(shown: &[Shown]) -> Self {
        let (mut cases, mut answers) =
            (Vec::new(), BTreeMap::<Question, Vec<(usize, &str)>>::new());
        for Shown { exemplar, count, input } in shown {
            for _ in 0..(*count as usize).min(LEAST_SUPPORT) {
                each_answer(exemplar, |question, answer| {
                    answers.entry(question).or_default().push((cases.len(), answer))
                });
                cases.push((exemplar.signature, input.clone()));
            }
        }
        // An answer that only one example gives can have no rule, and must not bend the rules of the others.
        for answers in answers.values_mut() {
            answers.sort_by_key(|&(_, answer)| answer);
            *answers = answers
                .chunk_by(|a, b| a.1 == b.1)
                .filter(|same| same.len() >= LEAST_SUPPORT)
                .flatten()
                .copied()
                .collect();
        }
        answers.retain(|_, answers| answers.iter().any(|(_, answer)| *answer != answers[0].1));
        let thinned = |answers: Vec<(usize, &str)>| {
            let some = answers
                .chunk_by(|a, b| a.1 == b.1)
                .flat_map(|same| same.iter().step_by(same.len().div_ceil(MOST_EXAMPLES)));
            some.map(|&(case, answer)| (case, answer.to_owned())).collect()
        };
        let varies = |class: &ClassId| {
            cases
                .iter()
                .any(|case| case.0.present.contains(*class) != cases[0].0.present.contains(*class))
        };
        let varying = ClassId::all().filter(varies).collect();
        Self {
            open: answers
                .into_iter()
                .map(|(question, answers)| (question, (thinned(answers), OnceLock::new())))
                .collect(),
            cases,
            varying,
        }
    }

    /// Whether the examples disagree on `question`.
    pub(crate) fn is_open(&self, question: Question) -> bool {
        self.open.contains_key(&question)
    }

    /// Whether they disagree on `class`, or on what stands beside it.
    pub(crate) fn are_open_beside(&self, class: ClassId) -> bool {
        self.open.keys().any(|&question| match question {
            Question::Printed(own) => own == class,
            Question::Order(a, b) | Question::Joint(a, b) => a == class || b == class,
        })
    }

    fn induced(&self, question: Question, classes: &[Class]) -> Option<&Induced> {
        let (answers, induced) = self.open.get(&question)?;
        let describe = |describer: &mut Describer| {
            let describe = |(number, answer): &(usize, String)| {
                let (signature, input) = &self.cases[*number];
                (
                    describer.case(
                        *number,
                        question,
                        &Case { signature: *signature, input },
                        &self.varying,
                        classes,
                    ),
                    answer.clone(),
                )
            };
            answers.iter().map(describe).collect()
        };
        Some(induced.get_or_init(|| Induced::new("answer(+field, #value)", &MODES, describe)))
    }

    pub(crate) fn verdict(
        &self,
        question: Question,
        case: &Case,
        classes: &[Class],
    ) -> Verdict<'_> {
        let describe =
            |describer: &mut Describer| describer.case(0, question, case, &self.varying, classes);
        self.induced(question, classes)
            .map_or_else(Verdict::default, |induced| induced.verdict(describe))
    }

    pub(crate) fn rules(&self, classes: &[Class]) -> Vec<InducedRule> {
        let theories = self
            .open
            .keys()
            .filter_map(|&question| Some((question, self.induced(question, classes)?)));
        theories
            .flat_map(|(question, induced)| induced.rules(Decision::of(question, classes)))
            .collect()
    }
}
