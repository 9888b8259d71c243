//! LaTeX source to text with emphasis, and back. Both directions take linear time.
//!
//! Reading follows TeX's own stages: `input` cuts tokens, `expand` replaces macros (the source's
//! own, and those of `kernel.tex` and `packages.tex`), and `setter` sets what is left.

mod commands;
mod decode;
mod escape;
mod expand;
mod fallbacks;
mod formula;
mod input;
mod macros;
mod page;
mod setter;
mod symbols;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use bibreformat_token::{Emphasis, Position, Text};
pub use decode::{Decoded, Decoder};
pub use escape::{encode, escape, escape_into, is_whole};
pub use fallbacks::Fallbacks;
pub use formula::{Atom, Font, Formula, Node};

/// The text that LaTeX would set for `source`, with formulas spelled out on one line. To keep them
/// as they are written, use a [`Decoder`].
///
/// ```
/// let text = bibreformat_transform::latex::decode(r#"K.~G{\"o}del. \newblock {\em Works}, 1--9."#);
/// assert_eq!(text.as_str(), "K. Gödel. Works, 1–9.");
/// assert!(text.runs().any(|(run, emphasis)| run == "Works" && emphasis.italic));
/// ```
pub fn decode(source: &str) -> Text {
    decode_with_origins(source).0
}

/// The text of [`decode`], and for each of its bytes and then its end the offset in `source`.
/// The offsets never fall.
///
/// ```
/// let (text, origins) = bibreformat_transform::latex::decode_with_origins(r"{\em A}~\ss");
/// assert_eq!((text.as_str(), &origins[..]), ("A ß", &[5, 7, 8, 8, 11][..]));
/// ```
pub fn decode_with_origins(source: &str) -> (Text, Vec<usize>) {
    let Decoded { text, origins, .. } = Decoder::spelling_formulas().decode(source);
    (text, origins)
}

/// `text` with its formulas spelled out, for a format that has none.
pub fn spell_formulas(text: &Text) -> Cow<'_, Text> {
    if text.is_plain() || text.runs().all(|(_, emphasis)| !emphasis.formula) {
        return Cow::Borrowed(text);
    }
    let mut spelled = Text::new();
    for (run, outer) in text.runs() {
        let inner = if outer.formula { decode(run) } else { run.into() };
        for (run, own) in inner.runs() {
            spelled.push(run, Emphasis { formula: false, ..with_script(outer, own) });
        }
    }
    Cow::Owned(spelled)
}

/// The emphasis around a formula, raised or lowered where a part of it is so by its `own`.
fn with_script(outer: Emphasis, own: Emphasis) -> Emphasis {
    if own.position == Position::Baseline {
        outer
    } else {
        Emphasis { position: own.position, ..outer }
    }
}

/// Whether `source` holds a command or quotation marks that only LaTeX would use.
pub fn looks_like(source: &str) -> bool {
    let is_command = |(at, _): (usize, &str)| {
        let name = input::command_name(&source[at + 1..]);
        let braced = source[..at].ends_with('{') || source[at + 1 + name.len()..].starts_with('{');
        // Alone, a one-letter command could as well be part of a Windows path.
        let distinct = name.len() > 1 || braced || name.starts_with(['&', '%', '"', '\'', '`']);
        let is_macro = || name.len() > 2 && macros::Definitions::default().get(name).is_some();
        distinct && (commands::command(name).is_some() || is_macro())
    };
    source.match_indices('\\').any(is_command) || source.contains("``") && source.contains("''")
}
