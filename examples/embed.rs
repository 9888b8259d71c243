//! Embeds the learner: teach it one pair, rewrite a list, and save what it was given.

use bibreformat::{Error, Learner};

const LIST: [&str; 3] = [
    "Gold, E. M. (1967). Language identification in the limit. Information and Control, 10(5), 447–474.",
    "Cortes, C., & Vapnik, V. (1995). Support-vector networks. Machine Learning, 20(3), 273–297.",
    "Mitchell, T. M. (1997). Machine learning. McGraw-Hill.",
];

fn main() -> Result<(), Error> {
    let mut learner = Learner::new();
    learner.observe(
        "Angluin, D. (1982). Inference of reversible languages. Journal of the ACM, 29(3), 741–765.",
        "Angluin D. Inference of reversible languages. Journal of the ACM. 1982;29(3):741–65.",
    )?;
    learner.study(LIST);

    for reference in LIST {
        let prediction = learner.predict(reference)?;
        println!("{:3.0}%  {}", 100.0 * prediction.confidence(), prediction.text());
        for reason in prediction.reasons() {
            println!("      check it: {reason}");
        }
    }

    // `bibreformat convert --model` reads the same JSON.
    let restored = Learner::from_json(&learner.to_json())?;
    println!("\nThe saved model holds {} example.", restored.examples().len());
    Ok(())
}
