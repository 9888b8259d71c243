//! Where the examples disagree, induced rules say which of them a reference follows (§4.2.3.1).

use std::collections::BTreeMap;

use bibreformat_record::{Class, ClassId, ClassSet};
use bibreformat_rules::{Facts, Inducer, Mode, Rule, Symbol, Symbols, Theory};
use bibreformat_transform::Votes;

use crate::Signature;
use crate::witness::Witness;

/// One example could be a slip, so a rule needs two.
const LEAST_SUPPORT: usize = 2;
/// Rules are induced from so many examples at most, which bounds the time that noise can cost.
const MOST_EXAMPLES: usize = 200;
/// What is left of an example's say where a rule decides against it, and where its own rule does not apply.
const OVERRULED: f32 = 0.01;
const UNRULED: f32 = 0.03;
const PREDICATES: [&str; 6] = ["kind", "several", "single", "has", "lacks", "cue"];

/// A choice on which examples may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Question {
    /// Whether a class is printed.
    Printed(ClassId),
    /// Whether the first of two classes, which is the lesser, comes before the second.
    Order(ClassId, ClassId),
    /// What stands between two classes.
    Joint(ClassId, ClassId),
}

/// What the rules say of one question.
pub(crate) enum Verdict<'s> {
    Is(&'s str),
    /// No rule applies, which speaks against the answers that have rules.
    IsNot(Vec<&'s str>),
}

impl Verdict<'_> {
    /// What is left of the say of an example that gives `answer`.
    pub(crate) fn credit(&self, answer: &str) -> f32 {
        match self {
            Verdict::Is(ruled) if *ruled != answer => OVERRULED,
            Verdict::IsNot(denied) if denied.contains(&answer) => UNRULED,
            _ => 1.0,
        }
    }
}

/// A separator of the input, with the class of the field after it.
pub(crate) type Cue<'t> = (&'t str, ClassId);

/// An example, as the rules see it.
pub(crate) struct Case<'l> {
    pub(crate) witness: &'l Witness,
    pub(crate) cues: Vec<Cue<'l>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    symbols: Symbols,
    theories: BTreeMap<Question, Theory>,
    /// The cues that some clause asks about.
    cues: Vec<(String, ClassId)>,
}

pub(crate) fn printed_answer(is_printed: bool) -> &'static str {
    if is_printed { "printed" } else { "left out" }
}

/// The question on the order of two classes, and the answer that `first` comes first.
pub(crate) fn order_question(first: ClassId, second: ClassId) -> (Question, &'static str) {
    (
        Question::Order(first.min(second), first.max(second)),
        if first < second { "before" } else { "after" },
    )
}

fn cue_name((text, class): Cue, classes: &[Class]) -> String {
    match classes.get(class.index()) {
        Some(class) => format!("{text:?} before the {class}"),
        None => format!("{text:?} at the end"),
    }
}

/// Calls `fact` with each predicate and constant that holds of a reference, the most telling first.
fn each_fact(
    signature: Signature,
    cues: &[Cue],
    classes: &[Class],
    mut fact: impl FnMut(&str, &str),
) {
    fact("kind", signature.kind.name());
    for (id, class) in ClassId::all().zip(classes) {
        fact(if signature.present.contains(id) { "has" } else { "lacks" }, &class.name);
        if signature.present.contains(id)
            && matches!(
                class.form,
                bibreformat_record::Form::People | bibreformat_record::Form::Range
            )
        {
            fact(if signature.plural.contains(id) { "several" } else { "single" }, &class.name);
        }
    }
    cues.iter().for_each(|&cue| fact("cue", &cue_name(cue, classes)));
}

impl Clauses {
    pub(crate) fn induce(cases: &[Case], classes: &[Class]) -> Self {
        let cases = &cases[..cases.len().min(MOST_EXAMPLES)];
        let mut answers: BTreeMap<Question, Vec<(usize, &str)>> = BTreeMap::new();
        for (index, Case { witness, .. }) in cases.iter().enumerate() {
            for class in witness.signature.present.iter() {
                answers
                    .entry(Question::Printed(class))
                    .or_default()
                    .push((index, printed_answer(witness.printed.contains(class))));
            }
            let mut earlier = ClassSet::default();
            for class in witness.order() {
                for (question, answer) in earlier
                    .iter()
                    .filter(|_| !earlier.contains(class))
                    .map(|first| order_question(first, class))
                {
                    answers.entry(question).or_default().push((index, answer));
                }
                earlier = earlier.with(class);
            }
            for (before, joint, after) in &witness.joints {
                answers
                    .entry(Question::Joint(*before, *after))
                    .or_default()
                    .push((index, joint.text()));
            }
        }
        answers.retain(|_, answers| answers.iter().any(|(_, answer)| *answer != answers[0].1));
        let mut clauses = Self::default();
        if !answers.is_empty() {
            clauses.answer_all(answers, cases, classes);
        }
        clauses
    }

    fn answer_all(
        &mut self,
        answers: BTreeMap<Question, Vec<(usize, &str)>>,
        cases: &[Case],
        classes: &[Class],
    ) {
        let symbols = &mut self.symbols;
        let mut mode = |predicate: &str| {
            Mode::parse(&format!("{predicate}(+reference, #value)"), symbols)
                .expect("the declaration is well formed")
        };
        let inducer = Inducer::new(mode("answer")).max_length(2).min_support(LEAST_SUPPORT);
        let inducer = PREDICATES
            .into_iter()
            .fold(inducer, |inducer, predicate| inducer.body(mode(predicate)));
        let mut facts = Facts::new();
        for (index, case) in cases.iter().enumerate() {
            each_fact(case.witness.signature, &case.cues, classes, |predicate, value| {
                facts.add(
                    symbols.intern(predicate),
                    &[Symbol::individual(index), symbols.intern(value)],
                );
            });
        }
        for (question, answers) in answers {
            let examples: Vec<_> = answers
                .iter()
                .map(|&(index, answer)| [Symbol::individual(index), symbols.intern(answer)])
                .collect();
            self.theories
                .extend(inducer.classify(&facts, &examples).ok().map(|theory| (question, theory)));
        }
        let literals =
            self.theories.values().flat_map(Theory::rules).flat_map(|rule| rule.clause().body());
        let asked: Vec<_> = literals
            .flat_map(|literal| literal.constants())
            .filter_map(|value| symbols.name(value))
            .collect();
        let cues = cases
            .iter()
            .flat_map(|case| &case.cues)
            .filter(|&&cue| asked.contains(&cue_name(cue, classes).as_str()));
        self.cues = cues.map(|&(text, class)| (text.to_owned(), class)).collect();
        self.cues.sort_unstable();
        self.cues.dedup();
        self.cues.truncate(u64::BITS as usize);
    }

    /// The set of the cues in `cues` that some clause asks about.
    pub(crate) fn telling<'t>(&self, cues: impl Iterator<Item = Cue<'t>>) -> u64 {
        let position = |(text, class): Cue| {
            self.cues.iter().position(|(known, of)| *of == class && known == text)
        };
        cues.filter_map(position).fold(0, |set, position| set | 1 << position)
    }

    /// What the rules answer for a reference with this signature and set of cues.
    pub(crate) fn answers(
        &self,
        signature: Signature,
        cues: u64,
        classes: &[Class],
    ) -> BTreeMap<Question, Verdict<'_>> {
        let (mut facts, reference) = (Facts::new(), Symbol::individual(0));
        let cues = self.cues.iter().enumerate().filter(|(position, _)| cues >> position & 1 == 1);
        let cues: Vec<_> = cues.map(|(_, (text, class))| (text.as_str(), *class)).collect();
        each_fact(signature, &cues, classes, |predicate, value| {
            if let Some((predicate, value)) =
                self.symbols.get(predicate).zip(self.symbols.get(value))
            {
                facts.add(predicate, &[reference, value]);
            }
        });
        let query = [Some(reference), None];
        let name = |symbol| self.symbols.name(symbol);
        let verdict = |(&question, theory): (&Question, &Theory)| {
            let answers = theory
                .answers(&facts, &query)
                .map(|(rule, answer)| (answer[1], rule.support() as f32));
            let verdict = match Votes::from_iter(answers).winner() {
                Some((answer, 1.0)) => Verdict::Is(name(answer)?),
                // Rules that contradict each other settle nothing.
                Some(_) => return None,
                None => Verdict::IsNot(
                    theory
                        .rules()
                        .iter()
                        .filter_map(|rule| name(rule.clause().head().constants().next()?))
                        .collect(),
                ),
            };
            Some((question, verdict))
        };
        self.theories.iter().filter_map(verdict).collect()
    }

    /// Each rule as a sentence.
    pub(crate) fn describe(&self, classes: &[Class]) -> Vec<String> {
        let rules = self.theories.iter().flat_map(|(question, theory)| {
            theory.rules().iter().map(move |rule| (*question, rule))
        });
        rules.map(|(question, rule)| self.sentence(question, rule, classes)).collect()
    }

    fn sentence(&self, question: Question, rule: &Rule, classes: &[Class]) -> String {
        let name = |symbol: Option<Symbol>| {
            symbol.and_then(|symbol| self.symbols.name(symbol)).unwrap_or_default()
        };
        let class = |id: ClassId, edge: &str| {
            classes.get(id.index()).map_or(edge.to_owned(), Class::to_string)
        };
        let conditions = rule.clause().body().iter().map(|literal| {
            let value = name(literal.constants().next());
            match name(Some(literal.predicate())) {
                "kind" => format!("the kind of work is {value}"),
                "several" => format!("the {value} field names several"),
                "single" => format!("the {value} field names only one"),
                "has" => format!("the {value} field is there"),
                "lacks" => format!("the {value} field is missing"),
                _ => format!("the input has {value}"),
            }
        });
        let (conditions, answer) = (
            conditions.collect::<Vec<_>>().join(" and "),
            name(rule.clause().head().constants().next()),
        );
        let action = match question {
            Question::Printed(id) => format!("the {} is {answer}", class(id, "")),
            Question::Order(first, second) => {
                format!("the {} comes {answer} the {}", class(first, ""), class(second, ""))
            }
            Question::Joint(before, after) => format!(
                "{answer:?} stands between the {} and the {}",
                class(before, "start"),
                class(after, "end")
            ),
        };
        format!("If {conditions}, {action} ({} examples).", rule.support())
    }
}
