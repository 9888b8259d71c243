//! The state of a list that is being taught: its proposals, what to ask next, and what can be undone.

use std::collections::HashSet;

use anyhow::Result;
use bibreformat::{Example, Prediction, Priorities, Text};
use bibreformat_io::Entry;

use super::model::Model;

pub struct Row {
    /// Where it starts in the list's file.
    pub line: usize,
    pub input: Text,
    /// There is none before the first example.
    pub prediction: Option<Prediction>,
    pub is_answered: bool,
    is_skipped: bool,
}

impl Row {
    /// The output so far, or the input to start from.
    pub fn proposal(&self) -> &Text {
        self.prediction.as_ref().map_or(&self.input, Prediction::output)
    }

    pub fn is_doubtful(&self) -> bool {
        !self.is_answered && self.prediction.as_ref().is_none_or(Prediction::needs_review)
    }
}

enum Step {
    Skip(usize),
    /// A row, with any answer that it had before.
    Answer(usize, Option<Example>),
}

pub struct Session<'l> {
    model: Model<'l>,
    rows: Vec<Row>,
    /// It begins with the answers of earlier runs.
    history: Vec<Step>,
}

impl<'l> Session<'l> {
    pub fn new(model: Model<'l>, list: &[Entry]) -> Result<Self> {
        let row = |entry: &Entry| Row {
            line: entry.line,
            input: model.input(entry),
            prediction: None,
            is_answered: false,
            is_skipped: false,
        };
        let rows: Vec<_> = list.iter().filter(|entry| !entry.is_too_long()).map(row).collect();
        let row_of = |answer: &Example| rows.iter().position(|row| row.input == *answer.input());
        let history =
            model.answers().filter_map(row_of).map(|row| Step::Answer(row, None)).collect();
        let mut session = Self { model, rows, history };
        session.predict()?;
        Ok(session)
    }

    pub fn model(&self) -> &Model<'l> {
        &self.model
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn has_emphasis(&self) -> bool {
        self.rows.iter().any(|row| !row.input.is_plain() || !row.proposal().is_plain())
    }

    /// The open row whose answer would teach most: a doubtful one if there is any, and of equals the first.
    pub fn most_useful(&self) -> Option<usize> {
        let unanswered = || self.rows.iter().enumerate().filter(|(_, row)| !row.is_answered);
        let priorities =
            Priorities::new(unanswered().filter_map(|(_, row)| row.prediction.as_ref()));
        let priority = |row: &Row| row.prediction.as_ref().map_or(0.0, |it| priorities.of(it));
        let best = unanswered().filter(|(_, row)| !row.is_skipped).min_by(|(_, a), (_, b)| {
            b.is_doubtful().cmp(&a.is_doubtful()).then(priority(b).total_cmp(&priority(a)))
        });
        best.map(|(index, _)| index)
    }

    /// The row that starts on this line, or else the first that holds these words.
    pub fn find(&self, query: &str) -> Option<usize> {
        let on_line = self.rows.iter().position(|row| query.parse() == Ok(row.line));
        let words = query.to_lowercase();
        let holds_words = |row: &Row| row.input.as_str().to_lowercase().contains(&words);
        on_line.or_else(|| self.rows.iter().position(holds_words))
    }

    /// Learns and saves an answer, and returns how many other rows it changed. The inner error is the
    /// learner's refusal of the answer.
    pub fn answer(
        &mut self,
        row: usize,
        answer: &Example,
    ) -> Result<Result<usize, bibreformat::Error>> {
        let earlier = self.model.answer(answer.input()).cloned();
        if let Err(refusal) = self.model.set(answer.input(), Some(answer)) {
            return Ok(Err(refusal));
        }
        self.model.save()?;
        self.history.push(Step::Answer(row, earlier));
        Ok(Ok(self.predict()?.into_iter().filter(|&changed| changed != row).count()))
    }

    pub fn skip(&mut self, row: usize) {
        self.rows[row].is_skipped = true;
        self.history.push(Step::Skip(row));
    }

    /// Offers the skipped rows again.
    pub fn forget_skips(&mut self) {
        self.rows.iter_mut().for_each(|row| row.is_skipped = false);
        self.history.retain(|step| !matches!(step, Step::Skip(_)));
    }

    /// Takes back the last step. Returns its row, with the answer that was taken back.
    pub fn undo(&mut self) -> Result<Option<(usize, Option<Example>)>> {
        Ok(match self.history.pop() {
            None => None,
            Some(Step::Skip(row)) => {
                self.rows[row].is_skipped = false;
                Some((row, None))
            }
            Some(Step::Answer(row, earlier)) => {
                let undone = self.model.answer(&self.rows[row].input).cloned();
                self.model.set(&self.rows[row].input, earlier.as_ref())?;
                self.model.save()?;
                self.predict()?;
                Some((row, undone))
            }
        })
    }

    /// Renews every proposal, and returns the rows where it changed.
    fn predict(&mut self) -> Result<Vec<usize>> {
        let (learner, is_trained) = (self.model.learner(), self.model.is_trained());
        let answered: HashSet<_> = learner.examples().map(|it| it.input().as_str()).collect();
        let mut changed = Vec::new();
        for (index, row) in self.rows.iter_mut().enumerate() {
            let prediction = is_trained.then(|| learner.predict(&row.input)).transpose()?;
            if prediction.as_ref().map_or(&row.input, Prediction::output) != row.proposal() {
                changed.push(index);
            }
            row.prediction = prediction;
            row.is_answered = answered.contains(row.input.as_str());
        }
        Ok(changed)
    }
}
