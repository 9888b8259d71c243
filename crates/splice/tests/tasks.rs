//! Everyday tasks, each learned from its first few rows.

use bibreformat_splice::Program;

/// The first row that comes out wrong, in words.
fn first_failure(pairs: &[(&str, &str)], shown: usize) -> Option<String> {
    let Some(program) = Program::learn(&pairs[..shown]) else { return Some("no program".into()) };
    pairs.iter().find_map(|&(input, wanted)| {
        let got = program.apply(input).map(|spliced| spliced.text);
        (got.as_deref() != Some(wanted)).then(|| format!("{input:?} gave {got:?} by {program}"))
    })
}

#[test]
fn every_task_is_learned_but_the_known_failures() {
    let mut surprises = Vec::new();
    for task in include_str!("tasks.txt").split("\n## ").skip(1) {
        let (title, rows) = task.split_once('\n').unwrap();
        let shown: usize = title.split(' ').next().unwrap().parse().unwrap();
        let pairs: Vec<_> = rows.lines().map(|row| row.split_once(" => ").unwrap()).collect();
        let failure = first_failure(&pairs, shown);
        if failure.is_some() != title.ends_with("(fails)") {
            surprises.push(format!("{title}: {}", failure.as_deref().unwrap_or("now passes")));
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}
