use bibreformat_token::{Span, fold};

use crate::links::{self, Link};
use crate::pair::Pair;
use crate::{AlignError, Path};

/// Settings for [`align`].
#[derive(Clone, Debug)]
pub struct Options {
    paths: usize,
    reuse_cost: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self { paths: 1, reuse_cost: links::REUSE }
    }
}

impl Options {
    /// How many alignments to find. The default is 1; time grows in proportion at most.
    #[must_use]
    pub fn paths(self, paths: usize) -> Self {
        Self { paths, ..self }
    }

    /// The cost of using a word of the input again; infinity forbids it. The default is 1,
    /// where a constant word costs from 1.45 to 3.2 by its length.
    #[must_use]
    pub fn reuse_cost(self, reuse_cost: f32) -> Self {
        Self { reuse_cost, ..self }
    }
}

/// How a piece of the output differs from its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// The same words and marks, but for case, accents and ligatures.
    Case,
    /// The start of a word: `D` for `Dana`, `Dec` for `December`.
    Prefix,
    /// The last digits of a number: `65` for `765`.
    Suffix,
}

impl Edit {
    pub(crate) fn shortens(self) -> bool {
        self != Edit::Case
    }
}

/// Where a piece of the output comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// Nowhere in the input.
    Constant,
    /// These bytes of the input, unchanged.
    Copy(Span),
    /// These bytes of the input, edited.
    Edit(Span, Edit),
}

impl Source {
    /// The bytes of the input, unless the piece is a constant.
    pub fn span(self) -> Option<Span> {
        match self {
            Source::Constant => None,
            Source::Copy(span) | Source::Edit(span, _) => Some(span),
        }
    }

    /// The bytes of the input, and whether their case changes, if they are written whole.
    fn whole(self) -> Option<(Span, bool)> {
        match self {
            Source::Copy(span) => Some((span, false)),
            Source::Edit(span, Edit::Case) => Some((span, true)),
            _ => None,
        }
    }
}

/// A piece of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// Its bytes in the output.
    pub output: Span,
    /// Where it comes from.
    pub source: Source,
}

/// An output cut into fields and the constants between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment {
    cost: f32,
    segments: Vec<Segment>,
}

/// The cheapest alignments of `output` with `input`, cheapest first.
///
/// # Errors
/// If either text is past [`MAX_WORDS`](crate::MAX_WORDS) or [`MAX_BYTES`](crate::MAX_BYTES).
pub fn align(input: &str, output: &str, options: &Options) -> Result<Vec<Alignment>, AlignError> {
    let pair = Pair::new(input, output)?;
    let graph = links::graph(&pair);
    let paths = graph.cheapest(options.paths, options.reuse_cost);
    Ok(paths.iter().map(|path| Alignment::along(path, &pair)).collect())
}

impl Alignment {
    fn along(path: &Path<'_, Option<Link>>, pair: &Pair<'_>) -> Self {
        let mut alignment = Self { cost: path.cost(), segments: Vec::new() };
        for (edge, word) in path.edges().iter().zip(&pair.output.words) {
            let Some(Link { input, edit }) = edge.label else { continue };
            let span = pair.input.words[input].span;
            let source = edit.map_or(Source::Copy(span), |edit| Source::Edit(span, edit));
            let segment = Segment { output: word.span, source };
            if let Some(last) = alignment.segments.last_mut()
                && let Some(joined) = join(*last, segment, pair)
            {
                *last = joined;
            } else {
                alignment.write_constant_up_to(word.span.start);
                alignment.segments.push(segment);
            }
        }
        alignment.write_constant_up_to(pair.output.text.len());
        alignment
    }

    fn write_constant_up_to(&mut self, end: usize) {
        let start = self.segments.last().map_or(0, |last| last.output.end);
        if start < end {
            self.segments.push(Segment { output: Span::new(start, end), source: Source::Constant });
        }
    }

    /// The cost of its path. Only the differences between one pair's alignments mean anything.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The segments in order. They tile the output, and no two constants adjoin.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The output again, with each copy read from `input`. An edit is written only if its source
    /// bears it out, so a result equal to `output` proves the alignment sound.
    ///
    /// # Panics
    /// May panic if the texts are not those that were aligned.
    pub fn rebuild(&self, input: &str, output: &str) -> String {
        let text_of = |segment: &Segment| {
            let written = segment.output.of(output);
            match segment.source {
                Source::Constant => written,
                Source::Edit(span, edit) if bears_out(span.of(input), edit, written) => written,
                Source::Copy(span) | Source::Edit(span, _) => span.of(input),
            }
        };
        self.segments.iter().map(text_of).collect()
    }
}

fn bears_out(source: &str, edit: Edit, written: &str) -> bool {
    let (source, written) = (fold(source), fold(written));
    match edit {
        Edit::Case => source == written,
        Edit::Prefix => source.starts_with(&written),
        Edit::Suffix => source.ends_with(&written),
    }
}

/// The two fields as one, if the same marks stand between them in both texts.
fn join(left: Segment, right: Segment, pair: &Pair<'_>) -> Option<Segment> {
    let ((first, recased), (last, also_recased)) = (left.source.whole()?, right.source.whole()?);
    let between = pair.input.text.get(first.end..last.start)?;
    let same = between == &pair.output.text[left.output.end..right.output.start];
    (same && !between.contains(bibreformat_token::is_word_char)).then(|| {
        let span = Span::new(first.start, last.end);
        let edited = recased || also_recased;
        let source = if edited { Source::Edit(span, Edit::Case) } else { Source::Copy(span) };
        Segment { output: Span::new(left.output.start, right.output.end), source }
    })
}
