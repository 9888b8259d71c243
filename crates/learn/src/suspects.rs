//! Which examples look wrong.

use std::fmt;

use bibreformat_token::Text;

use crate::model::Engine;
use crate::reason::brief;
use crate::{Model, Scratch};

/// An example is suspect if the model is at least so sure of another output for it.
const OUTVOTED: f32 = 0.6;

/// An example that looks wrong. Its `Display` says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// The example's input.
    pub input: Text,
    /// What its output has.
    pub written: String,
    /// What was expected there.
    pub expected: String,
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "its output has '{}' where '{}' was expected",
            brief(&self.written),
            brief(&self.expected)
        )
    }
}

impl Model {
    /// The examples whose output misspells their input, or goes against the other examples.
    pub fn suspects(&self) -> Vec<Suspect> {
        let Engine::References(rewriter) = &self.engine else { return Vec::new() };
        let mut scratch = Scratch::default();
        let suspect = |(index, example): (usize, &crate::Example)| {
            let (written, expected) =
                match rewriter.teaching.slips.iter().find(|slip| slip.pair == index) {
                    Some(slip) => differing(&slip.written, &slip.expected),
                    None => {
                        let lesson = &rewriter.teaching.lessons[index];
                        let peers = rewriter
                            .teaching
                            .lessons
                            .iter()
                            .filter(|other| other.signature.kind == lesson.signature.kind);
                        let prediction = (peers.take(3).count() == 3)
                            .then(|| rewriter.predict(example.input(), &mut scratch))?;
                        let is_outvoted = prediction.confidence() >= OUTVOTED
                            && prediction.text() != example.output().as_str().trim();
                        is_outvoted.then(|| {
                            differing(example.output().as_str().trim(), prediction.text())
                        })?
                    }
                };
            Some(Suspect { input: example.input().clone(), written, expected })
        };
        self.examples.iter().enumerate().filter_map(suspect).collect()
    }
}

/// The two texts without the words that they share at either end.
fn differing(a: &str, b: &str) -> (String, String) {
    let [a, b] = [a, b].map(|text| text.split(' ').collect::<Vec<_>>());
    let room = a.len().min(b.len()) - 1;
    let head = a.iter().zip(&b).take(room).take_while(|(a, b)| a == b).count();
    let tail =
        a.iter().rev().zip(b.iter().rev()).take(room - head).take_while(|(a, b)| a == b).count();
    (a[head..a.len() - tail].join(" "), b[head..b.len() - tail].join(" "))
}
