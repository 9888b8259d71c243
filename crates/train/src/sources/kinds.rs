//! Tells the kind of a labelled reference whose source does not say it.

use anyhow::{Context, Result};
use bibreformat_record::{Kind, Role};
use bibreformat_token::words;

use crate::labelled::Labelled;

/// Rules of which the first that fits decides: a kind, the roles that it needs, and words of which the
/// last role needs one.
pub struct KindRules(Vec<(Kind, Vec<Role>, Vec<String>)>);

impl KindRules {
    /// Reads lines such as `thesis: genre = thesis dissertation`.
    pub fn new(lines: &[String]) -> Result<Self> {
        let rule = |line: &str| {
            let (kind, rest) = line.split_once(':')?;
            let (roles, words) = rest.split_once('=').unwrap_or((rest, ""));
            let roles = roles.split_whitespace().map(Role::from_name).collect::<Option<_>>()?;
            Some((
                Kind::from_name(kind)?,
                roles,
                words.split_whitespace().map(str::to_owned).collect(),
            ))
        };
        lines
            .iter()
            .map(|line| rule(line).with_context(|| format!("kinds.txt: cannot read '{line}'")))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn kind(&self, row: &Labelled) -> Option<Kind> {
        let fits = |(_, roles, wanted): &&(Kind, Vec<Role>, Vec<String>)| {
            let has_word = |value: &str| {
                wanted.is_empty()
                    || words(value).any(|word| wanted.contains(&word.span.of(value).to_lowercase()))
            };
            roles
                .iter()
                .all(|role| row.values().any(|(own, value)| own == *role && has_word(value)))
        };
        self.0.iter().find(fits).map(|(kind, ..)| *kind)
    }
}
