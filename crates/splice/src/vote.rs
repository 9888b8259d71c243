//! The programs that fit one case of the examples, and their vote on a new input.

use bibreformat_token::Span;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::Pair;
use crate::landmark::{Landmark, Survey};
use crate::likeness::{Discard, Gap, Habits};
use crate::proposals::Copying;
use crate::spliced::{RunnerUp, Spliced};
use crate::synthesis::{self, Sequence, Step};

/// A program's weight falls by a factor of e to this power for each unit of cost.
const SHARPNESS: f32 = 3.0;
/// The share of its weight that a piece keeps for each habit that it breaks.
const SURPRISE: f32 = 0.15;
/// How much the programs that give no output count against those that give one.
const ABSTENTION: f32 = 0.15;
/// How many readings each sequence puts forward.
const READINGS: usize = 4;
const RUNNERS_UP: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Ensemble {
    /// Cheapest first, and never empty.
    members: Vec<Member>,
    pub(crate) landmarks: Vec<Landmark>,
    pub(crate) examples: usize,
}

/// A sequence, and what the examples look like under it.
#[derive(Clone, Debug)]
struct Member {
    sequence: Sequence,
    /// For each step.
    habits: Vec<Habits>,
    discards: FxHashSet<Discard>,
}

/// A span for each copying step of a sequence.
type Choices = SmallVec<[Span; 6]>;

/// One output, and the weight of the programs that give it.
struct Ballot<'e> {
    spliced: Spliced,
    weight: f32,
    member: &'e Member,
    choices: Choices,
}

impl Ensemble {
    pub(crate) fn learn(pairs: &[Pair<'_>], budget: &mut usize) -> Option<Self> {
        let (sequences, landmarks) = synthesis::sequences(pairs, budget);
        let members: Vec<_> =
            sequences.into_iter().map(|found| Member::new(found, pairs)).collect();
        (!members.is_empty()).then_some(Self { members, landmarks, examples: pairs.len() })
    }

    pub(crate) fn best(&self) -> &Sequence {
        &self.members[0].sequence
    }

    /// The output with the most votes. Its confidence is their share, times `trust`.
    pub(crate) fn vote(&self, input: &str, trust: f32) -> Option<Spliced> {
        let survey = Survey::new(input, self.landmarks.len());
        let mut ballots: Vec<Ballot<'_>> = Vec::new();
        let (mut cast, mut possible) = (0.0, 0.0);
        for member in &self.members {
            let prior = weight(member.sequence.cost - self.best().cost);
            possible += prior;
            for (choices, share) in member.readings(&survey, &self.landmarks) {
                let (spliced, weight) = (member.write(input, &choices), prior * share);
                cast += weight;
                match ballots.iter_mut().find(|ballot| ballot.spliced.text == spliced.text) {
                    Some(same) => same.weight += weight,
                    None => ballots.push(Ballot { spliced, weight, member, choices }),
                }
            }
        }
        ballots.retain(|ballot| ballot.weight > 0.0);
        ballots.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let turnout = (cast / possible).min(1.0).powf(ABSTENTION);
        let confidence = |weight: f32| trust * turnout * (weight / cast).min(1.0);
        let mut ballots = ballots.into_iter();
        let Ballot { spliced, weight, member, choices } = ballots.next()?;
        let gaps = member.gaps(input, &choices);
        let is_new = |discard| !member.discards.contains(&discard);
        let runner_up = |ballot: Ballot<'_>| RunnerUp {
            text: ballot.spliced.text,
            confidence: confidence(ballot.weight),
        };
        Some(Spliced {
            confidence: confidence(weight),
            runners_up: ballots.take(RUNNERS_UP).map(runner_up).collect(),
            new_text_in_gap: gaps.iter().flat_map(|gap| gap.discards(input)).any(is_new),
            gaps: gaps.iter().map(|gap| gap.span).collect(),
            ..spliced
        })
    }
}

impl Member {
    fn new(sequence: Sequence, pairs: &[Pair<'_>]) -> Self {
        let habits_of =
            |step: &Step| step.copying().map(|copying| Habits::of(pairs, &copying.spans));
        let habits =
            sequence.steps.iter().map(|step| habits_of(step).unwrap_or_default()).collect();
        let mut member = Self { sequence, habits, discards: FxHashSet::default() };
        for (example, &(input, _)) in pairs.iter().enumerate() {
            let copies = member.sequence.steps.iter().filter_map(Step::copying);
            let choices = copies.map(|copying| copying.spans[example]);
            for gap in member.gaps(input, &choices.collect()) {
                member.discards.extend(gap.discards(input));
            }
        }
        member
    }

    /// The likeliest ways to read an input, each with its share of the sequence's weight.
    fn readings(&self, survey: &Survey<'_>, landmarks: &[Landmark]) -> Vec<(Choices, f32)> {
        let mut readings = vec![(Choices::new(), 1.0)];
        for (step, habits) in self.sequence.steps.iter().zip(&self.habits) {
            match step {
                Step::Copy(copying) => {
                    let picks = picks(copying, habits, survey, landmarks);
                    let longer = readings.iter().flat_map(|(choices, share)| {
                        picks.iter().map(move |&(span, more)| {
                            (choices.iter().copied().chain([span]).collect(), share * more)
                        })
                    });
                    readings = longer.collect();
                    readings.sort_by(|a, b| b.1.total_cmp(&a.1));
                    readings.truncate(READINGS);
                }
                Step::Each(each) if each.items(survey.text).next().is_none() => readings.clear(),
                _ => {}
            }
        }
        readings
    }

    fn write(&self, input: &str, choices: &Choices) -> Spliced {
        let (mut spliced, mut choices) = (Spliced::default(), choices.iter());
        for step in &self.sequence.steps {
            match step {
                Step::Constant(text) => spliced.push_constant(text),
                Step::Each(each) => each.write(input, &mut spliced),
                Step::Copy(copying) => {
                    let span = *choices.next().expect("a reading has a span for each copy");
                    spliced.push_copy(input, span, copying.case);
                }
            }
        }
        spliced
    }

    fn gaps(&self, input: &str, choices: &Choices) -> Vec<Gap> {
        let (mut used, mut choices) = (Vec::new(), choices.iter());
        for (index, step) in self.sequence.steps.iter().enumerate() {
            match step {
                Step::Constant(_) => {}
                Step::Copy(_) => used.extend(choices.next().map(|&span| (span, index))),
                Step::Each(each) => used.extend(each.items(input).map(|span| (span, index))),
            }
        }
        Gap::all(input, used)
    }
}

/// The spans that a step's slices pick, each with its share of their weight.
fn picks(
    copying: &Copying,
    habits: &Habits,
    survey: &Survey<'_>,
    landmarks: &[Landmark],
) -> Vec<(Span, f32)> {
    let (mut picks, mut total) = (Vec::<(Span, f32)>::new(), 0.0);
    for &(slice, cost) in &copying.slices {
        let weight = weight(cost - copying.slices[0].1);
        total += weight;
        let Some(span) = slice.find(survey, landmarks) else { continue };
        match picks.iter_mut().find(|pick| pick.0 == span) {
            Some(same) => same.1 += weight,
            None => picks.push((span, weight)),
        }
    }
    for (span, share) in &mut picks {
        *share *= SURPRISE.powi(habits.broken_by(survey.text, *span) as i32) / total;
    }
    picks
}

fn weight(extra_cost: f32) -> f32 {
    (-SHARPNESS * extra_cost).exp()
}
