//! Parsed documents, reduced to their clauses and words.

use std::io::BufRead;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::clause::{Clause, clauses};
use super::conllu::{Item, Reader};
use super::error::{Error, Fault, excerpt};
use super::labels::{NUMBER, Tag};
use super::pattern::Pattern;
use super::sentence::Sentence;
use super::vocabulary::Vocabulary;
use crate::{Collection, DocumentId, PatternId, WordId};

/// Documents read from CoNLL-U. Trees are dropped as they are read; clauses, their sentences and word counts stay.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    pub(super) vocabulary: Vocabulary,
    pub(super) patterns: IndexSet<Pattern, FxBuildHasher>,
    pub(super) collection: Collection,
    ids: IndexSet<Box<str>, FxBuildHasher>,
    statements: Vec<Vec<Statement>>,
    has_names: bool,
}

/// A sentence that has clauses.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub text: Box<str>,
    pub clauses: Box<[Clause]>,
}

/// The document being read.
struct Draft {
    id: String,
    statements: Vec<Statement>,
    patterns: Vec<PatternId>,
    words: Vec<WordId>,
}

impl Corpus {
    /// An empty corpus.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the documents of one input, which errors call `file`.
    ///
    /// `# newdoc` starts a document. One without an id is named `file:line`, and sentences before the first
    /// `# newdoc` form a document named `file`. After an error, the documents before the faulty one remain.
    pub fn read(&mut self, file: &str, input: impl BufRead) -> Result<(), Error> {
        let mut reader = Reader::new(file, input);
        let mut sentence = Sentence::default();
        let mut draft = None;
        while let Some(item) = reader.next(&mut sentence, &mut self.vocabulary)? {
            let located = |fault: Fault| fault.at(file, reader.line());
            match item {
                Item::Document(id) => {
                    self.finish(draft.take());
                    let id = id.unwrap_or_else(|| format!("{file}:{}", reader.line()));
                    draft = Some(self.begin(id).map_err(located)?);
                }
                Item::Sentence => {
                    let open = draft.take().map_or_else(|| self.begin(file.to_owned()), Ok);
                    self.add(&sentence, draft.insert(open.map_err(located)?));
                }
            }
        }
        self.finish(draft);
        Ok(())
    }

    /// The number of documents.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether no document was read.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Whether any token was marked as part of a name. Classes such as `C-Company` depend on it.
    pub fn has_names(&self) -> bool {
        self.has_names
    }

    pub(super) fn id(&self, document: DocumentId) -> &str {
        &self.ids[document.index()]
    }

    /// The clauses of a document, each with its sentence.
    pub(super) fn clauses(&self, document: DocumentId) -> impl Iterator<Item = (&Clause, &str)> {
        let statements = self.statements[document.index()].iter();
        statements
            .flat_map(|Statement { text, clauses }| clauses.iter().map(|clause| (clause, &**text)))
    }

    fn begin(&self, id: String) -> Result<Draft, Fault> {
        if self.ids.contains(id.as_str()) {
            return Err(Fault::RepeatedDocument(excerpt(&id)));
        }
        Ok(Draft { id, statements: Vec::new(), patterns: Vec::new(), words: Vec::new() })
    }

    fn add(&mut self, sentence: &Sentence, draft: &mut Draft) {
        let number = self.vocabulary.intern(NUMBER);
        draft.words.extend(sentence.tokens.iter().filter_map(|token| match token.tag {
            Tag::Punctuation => None,
            Tag::Number => Some(number),
            _ => Some(token.lemma),
        }));
        self.has_names = self.has_names || sentence.tokens.iter().any(|token| token.name.is_some());

        let clauses = clauses(sentence, &mut self.vocabulary);
        let patterns = clauses.iter().flat_map(|clause| Pattern::of(clause).generalisations());
        draft
            .patterns
            .extend(patterns.map(|pattern| PatternId::new(self.patterns.insert_full(pattern).0)));
        if !clauses.is_empty() {
            draft
                .statements
                .push(Statement { text: sentence.text.as_str().into(), clauses: clauses.into() });
        }
    }

    fn finish(&mut self, draft: Option<Draft>) {
        if let Some(Draft { id, statements, patterns, words }) = draft {
            self.ids.insert(id.into());
            self.statements.push(statements);
            self.collection.push(patterns, words);
        }
    }
}
