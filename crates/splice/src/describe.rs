//! Programs in plain words.

use crate::branches::{Asks, Branches, Test};
use crate::case::Case;
use crate::class::Class;
use crate::each::Each;
use crate::landmark::{Atom, Landmark, LandmarkId};
use crate::slice::{Cut, Direction, Slice};
use crate::synthesis::Step;

pub(crate) fn branches(program: &Branches) -> String {
    match program {
        Branches::One(ensemble) if ensemble.best().steps.is_empty() => "nothing".to_owned(),
        Branches::One(ensemble) => {
            let steps = ensemble.best().steps.iter().map(|one| step(one, &ensemble.landmarks));
            steps.collect::<Vec<_>>().join("; then ")
        }
        Branches::Split { test, passed, failed } => {
            format!(
                "if the text {}: ({}); otherwise: {}",
                asks(test),
                branches(passed),
                branches(failed)
            )
        }
    }
}

fn asks(test: &Test) -> String {
    let thing = pattern(std::slice::from_ref(&test.atom));
    match test.asks {
        Asks::AtLeast(1) => format!("has any {thing}"),
        Asks::AtLeast(count) => format!("has a {} {thing}", ordinal(count)),
        Asks::AtStart => format!("starts with any {thing}"),
    }
}

fn step(step: &Step, landmarks: &[Landmark]) -> String {
    match step {
        Step::Constant(text) => format!("“{text}”"),
        Step::Copy(copying) => slice(copying.slices[0].0, landmarks) + case(copying.case),
        Step::Each(Each { class: of, initials, separator, case: cased }) => {
            let part = if *initials { "the first letter of " } else { "" };
            let joint = match separator.as_str() {
                "" => "run together".to_owned(),
                _ => format!("with “{separator}” between"),
            };
            format!("{part}every {}{}, {joint}", class(*of), case(*cased))
        }
    }
}

fn case(case: Case) -> &'static str {
    match case {
        Case::Kept => "",
        Case::Upper => ", in capitals",
        Case::Lower => ", in small letters",
        Case::Title => ", with each word capitalized",
        Case::Sentence => ", with only its first letter a capital",
        Case::Opening => ", starting with a capital",
    }
}

fn slice(slice: Slice, landmarks: &[Landmark]) -> String {
    let place = |cut| place(cut, landmarks, &nth(cut, "first", "last"));
    match slice {
        Slice::Match(cut) => {
            format!(
                "the {} {}",
                nth(cut, "first", "last"),
                pattern(&landmarks[cut.landmark.0].after)
            )
        }
        Slice::Between(start, end) if is_text_edge(start) && is_text_edge(end) => {
            "the whole text".to_owned()
        }
        Slice::Between(start, end) => format!("the text from {} to {}", place(start), place(end)),
        Slice::Reach(anchor, other) if other.landmark == LandmarkId::CHARACTERS => {
            characters(anchor, other, landmarks)
        }
        Slice::Reach(anchor, other) => {
            let way = if other.direction == Direction::Forward { "to" } else { "back to" };
            let far = self::place(other, landmarks, &nth(other, "next", "previous"));
            format!("the text from {} {way} {far}", place(anchor))
        }
    }
}

fn is_text_edge(cut: Cut) -> bool {
    cut.landmark == LandmarkId::CHARACTERS && cut.passed == 0
}

/// A fixed number of characters, counted from `anchor`.
fn characters(anchor: Cut, count: Cut, landmarks: &[Landmark]) -> String {
    let Landmark { before, after } = &landmarks[anchor.landmark.0];
    let (which, side, inside, outside) = match count.direction {
        Direction::Forward => ("first", "after", after, before),
        Direction::Backward => ("last", "before", before, after),
    };
    let unit = match inside[..] {
        [Atom::Run(Class::Digits) | Atom::Exactly(Class::Digits, _)] => "digit",
        [Atom::Run(Class::Word | Class::Letters | Class::Capitals | Class::Small)] => "letter",
        _ => "character",
    };
    let (amount, rank) = (counted(count.passed + 1, unit), nth(anchor, "first", "last"));
    match anchor.shift {
        0 if is_text_edge(anchor) => format!("the {which} {amount}"),
        0 if outside.is_empty() && !inside.is_empty() => {
            format!("the {which} {amount} of the {rank} {}", pattern(inside))
        }
        _ => format!("the {amount} {side} {}", place(anchor, landmarks, &rank)),
    }
}

fn place(cut: Cut, landmarks: &[Landmark], rank: &str) -> String {
    let Landmark { before, after } = &landmarks[cut.landmark.0];
    let (shift, place) = match (before.is_empty(), after.is_empty()) {
        (true, true) if cut.direction == Direction::Forward => {
            (cut.passed as isize, "the start".into())
        }
        (true, true) => (-(cut.passed as isize), "the end".into()),
        (true, false) => (cut.shift, format!("the start of the {rank} {}", pattern(after))),
        (false, true) => (cut.shift, format!("the end of the {rank} {}", pattern(before))),
        (false, false) => {
            let (before, after) = (pattern(before), pattern(after));
            (cut.shift, format!("the {rank} place between {before} and {after}"))
        }
    };
    let distance = match shift.unsigned_abs() {
        1 => "one character".to_owned(),
        count => counted(count, "character"),
    };
    match shift {
        0 => place,
        1.. => format!("the point {distance} after {place}"),
        _ => format!("the point {distance} before {place}"),
    }
}

fn counted(count: usize, unit: &str) -> String {
    if count == 1 { unit.to_owned() } else { format!("{count} {unit}s") }
}

/// "first", "2nd" and so on, in the cut's direction.
fn nth(cut: Cut, forward: &str, backward: &str) -> String {
    match (cut.passed, cut.direction) {
        (0, Direction::Forward) => forward.to_owned(),
        (0, Direction::Backward) => backward.to_owned(),
        (passed, Direction::Forward) if forward == "first" => ordinal(passed + 1),
        (passed, Direction::Forward) => format!("{} {forward}", ordinal(passed + 1)),
        (passed, Direction::Backward) => format!("{} {backward}", ordinal(passed + 1)),
    }
}

fn ordinal(number: usize) -> String {
    format!("{number}{}", bibreformat_token::ordinal_ending(number as u64))
}

fn pattern(atoms: &[Atom]) -> String {
    let atom = |atom: &Atom| match atom {
        Atom::Run(of) => class(*of),
        Atom::Exactly(Class::Digits, digits) => format!("{digits}-digit number"),
        Atom::Exactly(of, length) => format!("{length}-letter {}", class(*of)),
        Atom::Holding(mark) => format!("word with “{mark}”"),
        Atom::Literal(text) => format!("“{text}”"),
    };
    atoms.iter().map(atom).collect::<Vec<_>>().join(" + ")
}

fn class(class: Class) -> String {
    String::from(match class {
        Class::Word => "word",
        Class::Digits => "number",
        Class::Alphanumeric => "run of letters and digits",
        Class::Letters => "run of letters",
        Class::Space => "space",
        Class::Decimal => "decimal number",
        Class::Compound => "word without its outer marks",
        Class::Capitals => "run of capitals",
        Class::Small => "run of small letters",
        Class::Marks => "run of marks",
        Class::Delimiters => "bracket or separator",
        Class::Field(separator) => return format!("part set off by “{separator}”"),
    })
}
