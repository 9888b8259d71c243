//! The words of headings above, inside and below a reference list.

#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "references", "reference", "reference list", "list of references", "references cited",
    "cited references", "references and notes", "notes and references", "bibliography",
    "selected bibliography", "select bibliography", "works cited", "works consulted",
    "literature", "literature cited", "cited literature", "literatur", "literaturverzeichnis",
    "literaturangaben", "quellenverzeichnis", "bibliographie", "bibliografie", "références",
    "références bibliographiques", "referencias", "referencias bibliográficas", "bibliografía",
    "referências", "referências bibliográficas", "bibliografia", "riferimenti bibliografici",
    "referenties", "literatuur", "referenser", "referencer", "litteratur", "lähteet", "kaynakça",
    "kaynaklar", "piśmiennictwo", "literatura", "daftar pustaka", "литература",
    "список литературы", "参考文献", "참고문헌",
];
/// The last words of headings such as "Primary sources".
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "references", "bibliography", "sources", "literature", "reading", "readings", "books",
    "articles", "chapters", "websites", "reports", "works", "publications", "quellen",
    "internetquellen", "primärliteratur", "sekundärliteratur",
];
/// The first words of what follows the list in a manuscript.
#[rustfmt::skip]
const CLOSERS: &[&str] = &[
    "appendix", "appendices", "acknowledgments", "acknowledgements", "acknowledgment",
    "acknowledgement", "figures", "tables", "figure legends", "figure captions", "footnotes",
    "endnotes", "notes", "index", "funding", "author contributions", "competing interests",
    "conflict of interest", "conflicts of interest", "supplementary material",
    "supplementary materials", "supplementary information", "supporting information",
    "about the author", "about the authors", "anhang", "danksagung", "annexe", "annexes", "anexo",
];
const CAPTIONS: &[&str] = &["table ", "figure ", "fig. ", "tabelle ", "abbildung ", "appendix "];
const LONGEST: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Opener,
    Part,
    Closer,
}

/// The kind of heading that the words of `line` would make.
pub(super) fn by_words(line: &str) -> Option<Heading> {
    if is_caption(line) {
        return Some(Heading::Closer);
    }
    if line.len() > LONGEST {
        return None;
    }
    let words = bare(line);
    if words.starts_with(char::is_lowercase) || words.contains(['.', ',']) {
        return None;
    }
    let words = words.to_lowercase();
    let is_phrase = words.chars().all(|c| c.is_alphabetic() || c == ' ');
    let mut from_end = words.rsplit(' ');
    if OPENERS.contains(&words.as_str()) || OPENERS.contains(&words.replace(' ', "").as_str()) {
        Some(Heading::Opener)
    } else if CLOSERS.contains(&words.as_str()) {
        Some(Heading::Closer)
    } else {
        let is_part = from_end.next().is_some_and(|last| PARTS.contains(&last));
        (is_phrase && is_part && from_end.count() <= 2).then_some(Heading::Part)
    }
}

/// Whether a [`Heading::Part`] could be no publisher or journal.
pub(super) fn is_plainly_part(line: &str) -> bool {
    let qualifiers =
        ["primary", "secondary", "further", "other", "online", "journal", "additional"];
    bare(line)
        .split_once(' ')
        .is_none_or(|(first, _)| qualifiers.iter().any(|it| it.eq_ignore_ascii_case(first)))
}

/// "Table 1." or "Appendix A: Proofs".
fn is_caption(line: &str) -> bool {
    let after = |word: &&str| {
        line.split_at_checked(word.len())
            .filter(|it| it.0.eq_ignore_ascii_case(word))
            .map(|it| it.1)
    };
    let number =
        CAPTIONS.iter().find_map(after).and_then(|rest| rest.split([' ', '.', ':']).next());
    line.starts_with(char::is_uppercase)
        && number.is_some_and(|it| {
            (1..=2).contains(&it.len())
                && it.bytes().all(|b| b.is_ascii_digit() || b.is_ascii_uppercase())
        })
}

/// Without its section number, its colon and any typed markup.
fn bare(line: &str) -> &str {
    let line = line.trim_start_matches(['I', 'V', 'X']).strip_prefix(". ").unwrap_or(line);
    line.trim_start_matches(|c: char| !c.is_alphabetic())
        .trim_end_matches([':', '：', '*', '_', '#', ' '])
}
