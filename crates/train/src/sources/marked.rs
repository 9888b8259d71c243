//! Model-written references with their fields marked as `{role:text}`.

use anyhow::{Context, Result};
use bibreformat_generate::Written;
use bibreformat_record::{Kind, Role};
use bibreformat_token::Span;

use super::{MODEL_WRITTEN, is_held_out};
use crate::labelled::{Labelled, List, organisation};

const BODY: &str = "{body:";

/// The lists in one file.
pub fn lists(name: &str, text: &str) -> Result<Vec<List>> {
    let list = |(number, lines): (usize, &str)| {
        let rows = lines
            .lines()
            .map(|line| row(line).with_context(|| format!("cannot read '{line}'")))
            .collect::<Result<_>>()?;
        Ok(List {
            source: MODEL_WRITTEN.into(),
            rows,
            is_one_style: true,
            is_held_out: is_held_out(&format!("{name} {number}")),
        })
    };
    text.split("\n\n").enumerate().map(list).collect()
}

fn row(line: &str) -> Option<Labelled> {
    let ((kind, mut rest), mut written) = (line.split_once('\t')?, Written::default());
    while let Some((before, marked)) = rest.split_once('{') {
        let (role, marked) = marked.split_once(':')?;
        let mut depth = 1;
        let end = marked.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        let value = marked[..end].replace(BODY, "").replace('}', "");
        // The parts of names are not marked, so only an organisation on its own is a known list.
        let is_body = marked.starts_with(BODY)
            && value.len() + BODY.len() + 1 == end
            && marked[..end].ends_with('}');

        written.text.push_str(before);
        written.push(
            Role::from_name(role)?,
            &value,
            is_body.then(|| organisation(Span::new(0, value.len()))),
        );
        rest = &marked[end + 1..];
    }
    written.text.push_str(rest);
    Some(Labelled::of(written, Some(Kind::from_name(kind)?)).cleaned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_give_fields() {
        let row =
            row("report\t{author:{body:World Bank}} ({year:2001}). {title:Attacking poverty}.")
                .unwrap();
        assert_eq!(row.text.as_str(), "World Bank (2001). Attacking poverty.");
        assert_eq!(
            row.values().collect::<Vec<_>>(),
            [
                (Role::Author, "World Bank"),
                (Role::Year, "2001"),
                (Role::Title, "Attacking poverty")
            ]
        );
        assert_eq!(
            row.record().unwrap().authors.names,
            [bibreformat_record::Name::Literal("World Bank".into())]
        );
    }
}
