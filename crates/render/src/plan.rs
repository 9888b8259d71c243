//! The layout for one signature, put together from the votes of all witnesses.

use std::collections::BTreeMap;

use bibreformat_record::{ClassId, ClassSet, Form};

use crate::affixes::Candidate;
use crate::balance::{balanced, is_balanced};
use crate::clauses::{Question, Verdict};
use crate::witness::{Say, Source, Witness};
use crate::{Doubts, Guess, Layout, Signature, Slot};

/// A composed layout, with what had to be guessed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) layout: Layout,
    pub(crate) doubts: Doubts,
    /// Whether commas and full stops go inside closing quotation marks.
    pub(crate) tucks: bool,
    /// The place and text of the likeliest other joint, with its odds against the chosen one.
    pub(crate) runner_up: Option<(usize, String, f32)>,
}

/// The witnesses and rules that have a say on one signature.
pub(crate) struct Panel<'w> {
    pub(crate) target: Signature,
    pub(crate) says: Vec<Say<'w>>,
    pub(crate) answers: BTreeMap<Question, Verdict<'w>>,
    pub(crate) forms: &'w [Form],
    /// The classes that have a label in one kind of work and none in another.
    pub(crate) labelled_by_kind: ClassSet,
}

impl Panel<'_> {
    /// What is left of a known style's say on a point where an example contradicts it.
    pub(crate) const DISPUTED: f32 = 0.0005;

    /// What the rules leave of the say of `witness`, which answers `question` so.
    pub(crate) fn credit(&self, witness: &Witness, question: Question, answer: &str) -> f32 {
        self.answers
            .get(&question)
            .filter(|_| witness.source == Source::Lesson)
            .map_or(1.0, |verdict| verdict.credit(answer))
    }

    pub(crate) fn form(&self, class: ClassId) -> Option<Form> {
        self.forms.get(class.index()).copied()
    }

    pub(crate) fn plan(&self, unprinted: ClassSet) -> Plan {
        let mut doubts = Doubts::default();
        let order = self.order(unprinted, &mut doubts);
        let edged: Vec<_> =
            [ClassId::EDGE].iter().chain(&order).chain(&[ClassId::EDGE]).copied().collect();
        let tucks = self.tucks();
        let places: Vec<_> =
            edged.windows(2).map(|pair| self.joints(pair[0], pair[1], tucks)).collect();
        let mut joints: Vec<_> = places.iter().map(|candidates| candidates[0].clone()).collect();
        let mut lessons = self.says.iter().filter(|say| say.witness.source == Source::Lesson);
        if !is_balanced(joints.iter().map(|(text, _)| text.as_str()))
            && lessons
                .any(|say| is_balanced(say.witness.joints.iter().map(|(_, joint, _)| joint.text())))
        {
            joints = balanced(&places).unwrap_or(joints);
        }
        self.enclose_numbers(&edged, &mut joints);
        for (pair, (_, probability)) in edged.windows(2).zip(&joints) {
            doubts.add(Guess::Joint(self.target.kind, pair[0], pair[1]), probability.max(0.2));
        }
        let rivals =
            places.iter().zip(&joints).enumerate().filter_map(|(place, (candidates, chosen))| {
                let marks = |text: &str| {
                    text.replace(|c: char| c.is_alphanumeric() || ".,;: ".contains(c), "")
                };
                let (text, probability) = candidates
                    .iter()
                    .find(|(text, _)| *text != chosen.0 && marks(text) == marks(&chosen.0))?;
                Some((place, text.clone(), (probability / chosen.1).min(1.0)))
            });
        let runner_up = rivals.max_by(|a, b| a.2.total_cmp(&b.2)).filter(|rival| rival.2 > 0.1);
        let mut joints = joints.into_iter().map(|(text, _)| text);
        let opening = joints.next().unwrap_or_default();
        let slots = order.into_iter().zip(joints).map(|(class, joint)| Slot {
            class,
            joint,
            merged: false,
        });
        Plan { layout: Layout { opening, slots: slots.collect() }, doubts, tucks, runner_up }
    }

    /// Moves a number that no lesson shows inside the brackets of the words that it follows: "[Report 12]".
    fn enclose_numbers(&self, edged: &[ClassId], joints: &mut [Candidate]) {
        let lessons = || self.says.iter().filter(|say| say.witness.source == Source::Lesson);
        for (place, pair) in edged.windows(2).enumerate() {
            let is_new_number = self.form(pair[1]) == Some(Form::Count)
                && !lessons().any(|say| say.witness.printed.contains(pair[1]));
            if is_new_number
                && self.form(pair[0]) == Some(Form::Text)
                && matches!(joints[place].0.as_str(), "] " | ") ")
            {
                let closer = joints[place].0.remove(0);
                joints[place + 1].0.insert(0, closer);
            }
        }
    }

    fn tucks(&self) -> bool {
        let lean = |say: &Say| -> f32 {
            let tucked = say.witness.joints.iter().filter_map(|(_, joint, _)| joint.tucked);
            let weight =
                if say.witness.source == Source::Lesson { 1.0 } else { say.witness.weight * 1e-3 };
            tucked.map(|tucked| if tucked { weight } else { -weight }).sum()
        };
        self.says.iter().map(lean).sum::<f32>() > 0.0
    }
}
