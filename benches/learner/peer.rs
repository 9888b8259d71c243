//! hayagriva's rendering alone, from records that are ready.

use bibreformat_record::Record;
use bibreformat_styles::{RecordFormat, RecordWriter};
use hayagriva::archive::{ArchivedStyle, locales};
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::{IndependentStyle, Locale, Style};
use hayagriva::{BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest};

pub struct Peer {
    style: IndependentStyle,
    locales: Vec<Locale>,
    items: Vec<Item>,
}

impl Peer {
    pub fn ieee(works: &[Record]) -> Self {
        let Some(Style::Independent(style)) = ArchivedStyle::by_name("ieee").map(|it| it.get())
        else {
            panic!("hayagriva bundles the IEEE style");
        };
        let mut writer = RecordWriter::new(RecordFormat::CslJson, Vec::new());
        let written = works.iter().try_for_each(|work| writer.write(work).map(drop));
        let json = written.and_then(|()| writer.finish()).expect("memory can be written to");
        let items = serde_json::from_slice(&json).expect("hayagriva reads CSL-JSON");
        // With the one locale that it needs, it spends no time on looking for it.
        let mut locales = locales();
        locales.retain(|locale| locale.lang.as_ref().is_some_and(|code| code.0 == "en-US"));
        Self { style, locales, items }
    }

    /// The references as plain text. hayagriva lists what is cited, so each is cited once.
    pub fn render(&self) -> Vec<String> {
        let mut driver = BibliographyDriver::new();
        for item in &self.items {
            let cited = vec![CitationItem::with_entry(item)];
            driver.citation(CitationRequest::from_items(cited, &self.style, &self.locales));
        }
        let rendered = driver.finish(BibliographyRequest::new(&self.style, None, &self.locales));
        let items = rendered.bibliography.into_iter().flat_map(|list| list.items);
        items.map(|item| format!("{:#}", item.content)).collect()
    }
}
