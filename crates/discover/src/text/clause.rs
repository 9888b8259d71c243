//! Clauses in normal form: active voice, with missing and pronominal subjects filled in.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::labels::{NUMBER, PERSON, Relation, Tag, class_of_lemma};
use super::sentence::Sentence;
use super::vocabulary::Vocabulary;
use crate::WordId;

/// How many of a list of coordinated arguments are repeated: for each member of another list, or
/// for each further verb that shares the list. Without a limit, the clauses of a sentence could
/// number the square of its tokens.
pub const MAX_CONJUNCTS: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Argument {
    /// The head's name class, or else its lemma.
    pub word: WordId,
    /// The phrase's bytes in the sentence.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Clause {
    pub subject: Option<Argument>,
    pub verb: WordId,
    pub object: Option<Argument>,
    pub complement: Option<Argument>,
    pub negated: bool,
}

/// What a verb hands down to the verbs below it.
#[derive(Clone, Copy, Default)]
struct Surface {
    subject: Option<usize>,
    passive: bool,
}

/// The clauses of a sentence, main clause first.
pub(super) fn clauses(sentence: &Sentence, vocabulary: &mut Vocabulary) -> Vec<Clause> {
    let surfaces = vec![Surface::default(); sentence.tokens.len()];
    let expanded = vec![false; sentence.tokens.len()];
    let mut analysis = Analysis { sentence, vocabulary, surfaces, expanded, clauses: Vec::new() };
    for &token in sentence.top_down() {
        if analysis.heads_clause(token) {
            analysis.surfaces[token] =
                Surface { subject: analysis.subject(token), passive: analysis.is_passive(token) };
            analysis.emit(token);
        }
    }
    analysis.clauses
}

struct Analysis<'a> {
    sentence: &'a Sentence,
    vocabulary: &'a mut Vocabulary,
    surfaces: Vec<Surface>,
    /// For each token, whether it has been an argument.
    expanded: Vec<bool>,
    clauses: Vec<Clause>,
}

impl Analysis<'_> {
    fn lemma(&self, token: usize) -> &str {
        &self.vocabulary[self.sentence.tokens[token].lemma]
    }

    fn has(&self, head: usize, relation: Relation) -> bool {
        self.sentence.child(head, relation).is_some()
    }

    fn heads_clause(&self, at: usize) -> bool {
        use Relation::*;
        let token = &self.sentence.tokens[at];
        if token.tag.is_verb() {
            !matches!(
                token.relation,
                Auxiliary | PassiveAuxiliary | Copula | Modifier | Preposition | Case
            )
        } else {
            self.has(at, Copula)
        }
    }

    fn own_subject(&self, verb: usize) -> Option<usize> {
        let child = |relation| self.sentence.child(verb, relation);
        child(Relation::Subject).or_else(|| child(Relation::PassiveSubject))
    }

    fn subject(&self, verb: usize) -> Option<usize> {
        match self.own_subject(verb) {
            Some(own) => self.antecedent(own, verb).or(Some(own)),
            None => self.inherited_subject(verb),
        }
    }

    fn inherited_subject(&self, verb: usize) -> Option<usize> {
        let governor = self.sentence.tokens[verb].head?;
        let above = self.surfaces[governor].subject;
        match self.sentence.tokens[verb].relation {
            Relation::OpenComplement => self.sentence.child(governor, Relation::Object).or(above),
            Relation::Conjunct | Relation::AdverbialClause => above,
            Relation::PrepositionClause => {
                self.surfaces[self.sentence.tokens[governor].head?].subject
            }
            Relation::NounClause => Some(governor),
            _ => None,
        }
    }

    /// What a pronoun stands for in "the firm *that* bought" and "Acme said *it* bought".
    fn antecedent(&self, pronoun: usize, verb: usize) -> Option<usize> {
        use Relation::{ClausalComplement, Conjunct, NounClause};
        let governor = self.sentence.tokens[verb].head?;
        let above = self.surfaces[governor].subject;
        let is_subject = self.sentence.tokens[pronoun].relation != Relation::Object;
        match (self.sentence.tokens[verb].relation, self.lemma(pronoun)) {
            (NounClause, "who" | "whom" | "which" | "that") => Some(governor),
            (ClausalComplement | Conjunct, "it" | "they") if is_subject => above,
            (ClausalComplement | Conjunct, "he" | "she") if is_subject => {
                above.filter(|&noun| self.class(noun) == Some(PERSON))
            }
            _ => None,
        }
    }

    fn is_passive(&self, verb: usize) -> bool {
        use Relation::*;
        let token = &self.sentence.tokens[verb];
        if token.tag == Tag::Passive
            || self.has(verb, PassiveSubject)
            || self.has(verb, PassiveAuxiliary)
        {
            return true;
        }
        let is_bare_participle = token.tag == Tag::PastParticiple
            && ![Subject, Auxiliary, Object].into_iter().any(|relation| self.has(verb, relation));
        // "has bought and sold" shares its auxiliary, and so its voice.
        let shares_active = token.relation == Conjunct
            && token.head.is_some_and(|head| !self.surfaces[head].passive);
        is_bare_participle && !shares_active
    }

    /// The noun that `preposition` attaches to `verb`, under either scheme of labels.
    fn noun_after(&self, preposition: &str, verb: usize) -> Option<usize> {
        let sentence = self.sentence;
        let is_wanted = |token: usize| self.lemma(token) == preposition;
        let below = sentence.children(verb, Relation::Preposition).find(|&token| is_wanted(token));
        below.and_then(|token| sentence.child(token, Relation::PrepositionObject)).or_else(|| {
            let mut nouns = sentence.children(verb, Relation::Oblique);
            nouns.find(|&noun| sentence.children(noun, Relation::Case).any(is_wanted))
        })
    }

    /// The noun or adjective in "named him *president*" and "became *president*".
    fn predicate(&self, verb: usize) -> Option<usize> {
        use Relation::*;
        if !self.sentence.tokens[verb].tag.is_verb() {
            return Some(verb);
        }
        let mut nominal = [Predicate, OpenComplement, ClausalComplement]
            .into_iter()
            .flat_map(|relation| self.sentence.children(verb, relation));
        nominal.find(|&token| !self.heads_clause(token))
    }

    /// The heads of the subject, the object and the complement.
    fn arguments(&self, verb: usize) -> [Option<usize>; 3] {
        let Surface { subject, passive } = self.surfaces[verb];
        let predicate = self.predicate(verb);
        let own_object = self.sentence.child(verb, Relation::Object);
        let (subject, object) = if passive {
            (self.noun_after("by", verb), subject)
        } else {
            // A small clause, "named [him president]", holds the object as its own subject.
            let small = || self.own_subject(predicate.filter(|&token| token != verb)?);
            (
                subject,
                own_object.map(|own| self.antecedent(own, verb).unwrap_or(own)).or_else(small),
            )
        };
        let role = self.noun_after("as", verb);
        let (object, complement) = match object {
            Some(_) => (object, predicate.or(own_object.filter(|_| passive)).or(role)),
            None => (predicate, role),
        };
        match object
            .filter(|_| complement.is_none() && !passive)
            .and_then(|title| self.appointee(verb, title))
        {
            Some(person) => [subject, Some(person), object],
            None => [subject, object, complement],
        }
    }

    /// Parsers often take "named Ann Lee president" for one noun phrase, with the person modifying the title.
    fn appointee(&self, verb: usize, title: usize) -> Option<usize> {
        if !matches!(self.lemma(verb), "name" | "appoint" | "elect") || self.class(title).is_some()
        {
            return None;
        }
        let modifiers = [Relation::Modifier, Relation::NounModifier]
            .map(|relation| self.sentence.children(title, relation));
        modifiers
            .into_iter()
            .flatten()
            .filter(|&token| token < title && self.class(token) == Some(PERSON))
            .max()
    }

    fn emit(&mut self, head: usize) {
        let [subject, object, complement] = self.arguments(head);
        let (subjects, objects) = (self.conjuncts(subject), self.conjuncts(object));
        let complement = complement.map(|token| self.complement(token, object));
        let verb = self.verb(head);
        let mut adverbs = self.sentence.children(head, Relation::Adverb);
        let negated = adverbs.any(|token| matches!(self.lemma(token), "not" | "n't" | "never"));
        for (rank, subject) in subjects.iter().enumerate() {
            let most = if rank < MAX_CONJUNCTS { usize::MAX } else { MAX_CONJUNCTS };
            self.clauses.extend(objects.iter().take(most).map(|object| Clause {
                subject: subject.clone(),
                verb,
                object: object.clone(),
                complement: complement.clone(),
                negated,
            }));
        }
    }

    fn verb(&mut self, head: usize) -> WordId {
        let verb = self.sentence.child(head, Relation::Copula).unwrap_or(head);
        match self.sentence.child(verb, Relation::Particle) {
            Some(particle) => {
                let phrasal = format!("{}-{}", self.lemma(verb), self.lemma(particle));
                self.vocabulary.intern(&phrasal)
            }
            None => self.sentence.tokens[verb].lemma,
        }
    }

    /// "A, B and C" as three arguments; an empty slot as one `None`.
    fn conjuncts(&mut self, first: Option<usize>) -> SmallVec<[Option<Argument>; 2]> {
        let Some(first) = first else { return smallvec![None] };
        let mut heads: SmallVec<[usize; 4]> = smallvec![first];
        let most = if self.expanded[first] { MAX_CONJUNCTS } else { usize::MAX };
        let mut visited = 0;
        while let Some(&head) = heads.get(visited) {
            let nouns = self
                .sentence
                .children(head, Relation::Conjunct)
                .filter(|&at| !self.heads_clause(at));
            heads.extend(nouns.take(most - heads.len()));
            visited += 1;
        }
        heads.iter().for_each(|&head| self.expanded[head] = true);
        heads.into_iter().map(|head| Some(self.argument(head))).collect()
    }

    fn class(&self, at: usize) -> Option<&'static str> {
        let token = &self.sentence.tokens[at];
        let number = (token.tag == Tag::Number).then_some(NUMBER);
        token.name.map(|name| name.class).or(number).or_else(|| class_of_lemma(self.lemma(at)))
    }

    fn complement(&mut self, head: usize, object: Option<usize>) -> Argument {
        let mut complement = self.argument(head);
        // An appointee is cut off the title.
        if let Some(object) = object.filter(|&object| object < head) {
            complement.span.start =
                complement.span.start.max(self.sentence.tokens[object + 1].span.start);
        }
        complement
    }

    fn argument(&mut self, head: usize) -> Argument {
        let class = self.class(head).map(|class| self.vocabulary.intern(class));
        Argument {
            word: class.unwrap_or(self.sentence.tokens[head].lemma),
            span: self.sentence.phrase(head),
        }
    }
}
