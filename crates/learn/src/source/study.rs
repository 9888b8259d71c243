//! The unconverted list as evidence: it is mostly in one style, so sure parses teach doubtful ones.

use bibreformat_parse::{Counter, Scratch};
use bibreformat_record::{Field, Kind};
use bibreformat_token::Text;

use super::Reader;

/// So many references are studied at most; more add nothing that can be measured.
pub const MOST_STUDIED: usize = 400;

/// A reference of the list with its best parse.
pub(crate) struct Row {
    pub(crate) text: Text,
    pub(crate) fields: Vec<Field>,
    pub(crate) kind: Kind,
}

impl Reader {
    /// This reader after it has studied `list`. Adds the rows, as it first read them, to any `rows`.
    pub(crate) fn studied(self, list: &[Text], mut rows: Option<&mut Vec<Row>>) -> Self {
        let mut counter = Counter::new(
            &self.classes,
            self.knowledge.as_ref().map(|knowledge| knowledge.prior().clone()),
        );
        let (mut scratch, mut read) = (Scratch::default(), 0);
        for input in list {
            let cleaned = self.preparation.apply(input);
            counter.study(cleaned.text(), &self.parser, &mut scratch, |fields, parses| {
                read += 1;
                let Some(rows) = &mut rows else { return };
                let [(kind, _), _] = self.kinds(|| parses.kinds(cleaned.text().as_str(), fields));
                rows.push(Row { text: cleaned.text().clone(), fields: fields.to_vec(), kind });
            });
        }
        if read < 2 {
            self
        } else {
            Self { parser: self.parser.studied(counter), has_list: true, ..self }
        }
    }
}
