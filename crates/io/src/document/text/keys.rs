//! The keys that a LaTeX manuscript cites, in its own text and in the files that it includes.

use std::fs::File;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::latex::uncommented;
use super::lines_of;
use crate::document::{CitedKey, Include};
use crate::limits;
use crate::package::read_up_to;
use crate::read::latex::argument;

/// The arguments of a command are not looked for further than this.
const LONGEST_COMMAND: usize = 2000;

/// TeX itself has no more files open at a time.
const DEEPEST: usize = 15;

/// The keys of `source`, and the files that it includes. Those are looked for in `folder`.
pub(super) fn read(source: &str, folder: Option<&Path>) -> (Vec<CitedKey>, Vec<Include>) {
    let mut reader = Reader { root: folder, allowance: limits::MARKUP_BYTES, ..Reader::default() };
    reader.scan(source, folder, None, 0);
    (reader.keys, reader.includes)
}

#[derive(Default)]
struct Reader<'a> {
    /// The folder of the manuscript.
    root: Option<&'a Path>,
    keys: Vec<CitedKey>,
    includes: Vec<Include>,
    seen: FxHashSet<PathBuf>,
    /// How many more bytes of included files may be read.
    allowance: usize,
}

impl Reader<'_> {
    /// Reads a file in `folder`. An included one has the `line` of the manuscript that brings it in.
    fn scan(&mut self, source: &str, folder: Option<&Path>, line: Option<usize>, depth: usize) {
        let lines = lines_of(source);
        let code = uncommented(source, &lines);
        // What a preamble includes is macros, often from TeX's own folders.
        let body = code.find("\\begin{document}").unwrap_or(0);
        for (at, _) in code.match_indices('\\') {
            let command = &code[at + 1..code.floor_char_boundary(at + LONGEST_COMMAND)];
            let rest = command.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let (name, rest) =
                (&command[..command.len() - rest.len()], rest.trim_start_matches('*'));
            let line = line.unwrap_or_else(|| lines.partition_point(|line| line.start <= at));
            self.keys.extend(cited(name, rest).map(|name| CitedKey { name: name.into(), line }));
            if let Some(file) = included(name, rest).filter(|_| at >= body) {
                self.include(file, folder, line, depth + 1);
            }
        }
    }

    fn include(&mut self, name: String, folder: Option<&Path>, line: usize, depth: usize) {
        let folders = self.root.into_iter().chain(folder);
        let mut paths = folders.flat_map(|it| [it.join(format!("{name}.tex")), it.join(&name)]);
        let path = paths.find(|it| it.is_file()).and_then(|it| it.canonicalize().ok());
        if path.as_ref().is_some_and(|it| !self.seen.insert(it.clone())) {
            return;
        }
        let read = |path: &PathBuf| read_up_to(File::open(path).ok()?, self.allowance).ok()?;
        let bytes = path.as_ref().filter(|_| depth <= DEEPEST).and_then(read);
        self.includes.push(Include { name, line, path: path.clone().filter(|_| bytes.is_some()) });
        if let Some((bytes, path)) = bytes.zip(path) {
            self.allowance -= bytes.len();
            self.scan(&String::from_utf8_lossy(&bytes), path.parent(), Some(line), depth);
        }
    }
}

/// The keys of a command with "cite" in its `name`, unless it is one that sets options.
fn cited<'c>(name: &str, mut rest: &'c str) -> impl Iterator<Item = &'c str> + use<'c> {
    const OTHERS: [&str; 6] = ["style", "font", "text", "authoryear", "citename", "astroncite"];
    let name = name.to_ascii_lowercase();
    if !name.contains("cite") || OTHERS.iter().any(|it| name.contains(it)) {
        rest = "";
    }
    while let Some((_, after)) = argument(rest, '[', ']').or_else(|| argument(rest, '<', '>')) {
        rest = after;
    }
    let keys = argument(rest, '{', '}').map_or("", |it| it.0).split(',').map(str::trim);
    keys.filter(|key| !key.is_empty() && !key.contains(['#', '\\', ' ']))
}

/// The file that the command `name` includes, if it is such a command.
fn included(name: &str, rest: &str) -> Option<String> {
    let file = match name {
        "input" | "include" | "subfile" => match argument(rest, '{', '}') {
            Some((file, _)) => file.trim().to_owned(),
            None => rest.trim_start().split([' ', '\t', '}']).next()?.to_owned(),
        },
        "import" | "subimport" => {
            let (folder, rest) = argument(rest, '{', '}')?;
            format!("{}/{}", folder.trim_end_matches('/'), argument(rest, '{', '}')?.0)
        }
        _ => return None,
    };
    // A macro's parameter names no file.
    Some(file).filter(|it| !it.is_empty() && !it.contains('#'))
}
