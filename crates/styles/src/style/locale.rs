//! The terms and date formats of a style's language.

use hayagriva::archive::LOCALES;
use hayagriva::citationberg::taxonomy::OtherTerm;
use hayagriva::citationberg::{Locale, LocaleCode, LocaleOptions, TermForm, Terms};

/// One locale in which the first match of a term is the one that CSL's fallback rules choose.
pub(super) fn merged(code: Option<LocaleCode>, mut of_style: Vec<Locale>) -> Locale {
    let code = code.unwrap_or_else(LocaleCode::en_us);
    let language = code.0.split('-').next().unwrap_or_default();
    let rank = |locale: &Locale| {
        let stated = locale.lang.as_ref().map(|stated| stated.0.as_str());
        [Some(code.0.as_str()), Some(language), None].iter().position(|&wanted| wanted == stated)
    };
    of_style.retain(|locale| rank(locale).is_some());
    of_style.sort_by_key(rank);
    let nearest = bundled(&code.0).or_else(|| bundled(&code.fallback()?.0));
    let english = (code != LocaleCode::en_us()).then(|| bundled("en-US")).flatten();

    let (mut terms, mut date, mut style_options) = (Vec::new(), Vec::new(), None);
    let mut has_ordinals = false;
    for locale in of_style.into_iter().chain(nearest).chain(english) {
        let own = locale.terms.map(|own| own.terms).unwrap_or_default();
        // Ordinal suffixes replace each other as a set.
        terms.extend(own.into_iter().filter(|term| !(has_ordinals && term.name.is_ordinal())));
        has_ordinals = terms.iter().any(|term| term.name.is_ordinal());
        date.extend(locale.date);
        style_options = match (style_options, locale.style_options) {
            (Some(first), Some(next)) => Some(filled_up(first, next)),
            (first, next) => first.or(next),
        };
    }
    Locale { lang: Some(code), info: None, terms: Some(Terms { terms }), date, style_options }
}

fn filled_up(first: LocaleOptions, next: LocaleOptions) -> LocaleOptions {
    LocaleOptions {
        limit_day_ordinals_to_day_1: first
            .limit_day_ordinals_to_day_1
            .or(next.limit_day_ordinals_to_day_1),
        punctuation_in_quote: first.punctuation_in_quote.or(next.punctuation_in_quote),
    }
}

/// Decodes one of hayagriva's locales, found by the code with which its bytes start.
fn bundled(code: &str) -> Option<Locale> {
    let mentions_code = |bytes: &&&[u8]| String::from_utf8_lossy(&bytes[..24]).contains(code);
    let decoded = LOCALES.iter().filter(mentions_code);
    let mut decoded = decoded.filter_map(|bytes| ciborium::from_reader::<Locale, _>(*bytes).ok());
    decoded.find(|locale| locale.lang.as_ref().is_some_and(|stated| stated.0 == code))
}

/// A quotation mark or other sign of the language.
pub(super) fn sign(locale: &Locale, term: OtherTerm) -> Option<&str> {
    locale.term(term.into(), TermForm::Long)?.single()
}
