//! Bytes to lines of text, in flat memory.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::{Error, ErrorKind, UnknownName, limits};

const CHUNK: usize = 64 << 10;

/// A character encoding, parsed from a label such as `windows-1252`. The default is UTF-8.
/// A byte order mark in the file overrules it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = UnknownName;

    fn from_str(label: &str) -> Result<Self, UnknownName> {
        let expected = "a label such as utf-8, utf-16le, windows-1252, macintosh or shift_jis";
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| UnknownName::new(label, expected))
    }
}

/// The lines of a stream without their ends (LF, CRLF or CR). It stops after an error.
pub(crate) struct DecodedLines<'a> {
    file: String,
    bytes: BufReader<Box<dyn Read + Send + 'a>>,
    decoder: Decoder,
    chunk: String,
    taken: usize,
    after_cr: bool,
    /// The number of the line last returned.
    number: usize,
    /// Waits until the lines before it are out.
    fault: Option<ErrorKind>,
    ended: bool,
}

impl<'a> DecodedLines<'a> {
    pub fn new(file: String, bytes: Box<dyn Read + Send + 'a>, encoding: Encoding) -> Self {
        Self {
            file,
            bytes: BufReader::with_capacity(CHUNK, bytes),
            decoder: encoding.0.new_decoder(),
            chunk: String::with_capacity(CHUNK),
            taken: 0,
            after_cr: false,
            number: 0,
            fault: None,
            ended: false,
        }
    }

    /// All lines, if they come to no more than `limit` bytes.
    pub fn all(mut self, limit: usize) -> Result<Vec<String>, Error> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while let Some(line) = self.next_within(limit - bytes, || ErrorKind::TooLarge(limit))? {
            bytes += line.len();
            lines.push(line);
            if lines.len() > limits::LINES {
                return Err(Error::new(&self.file, ErrorKind::TooManyLines));
            }
        }
        Ok(lines)
    }

    fn next_within(
        &mut self,
        limit: usize,
        refusal: impl Fn() -> ErrorKind,
    ) -> Result<Option<String>, Error> {
        let mut line = String::new();
        self.number += 1;
        loop {
            let mut rest = &self.chunk[self.taken..];
            if !rest.is_empty() && std::mem::take(&mut self.after_cr) && rest.starts_with('\n') {
                self.taken += 1;
                rest = &rest[1..];
            }
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
            let part = &rest[..end.unwrap_or(rest.len())];
            if line.len() + part.len() > limit {
                return Err(self.fail(refusal()));
            }
            line.push_str(part);
            self.taken += part.len();
            if let Some(end) = end {
                self.after_cr = rest.as_bytes()[end] == b'\r';
                self.taken += 1;
                return Ok(Some(line));
            }
            match self.fault.take() {
                Some(fault) => return Err(self.fail(fault)),
                None if self.ended => return Ok(Some(line).filter(|line| !line.is_empty())),
                None => self.fault = self.decode_chunk().err(),
            }
        }
    }

    fn fail(&mut self, kind: ErrorKind) -> Error {
        (self.ended, self.fault, self.taken) = (true, None, self.chunk.len());
        Error::at(&self.file, self.number, kind)
    }

    fn decode_chunk(&mut self) -> Result<(), ErrorKind> {
        self.chunk.clear();
        self.taken = 0;
        let bytes = self.bytes.fill_buf()?;
        self.ended = bytes.is_empty();
        let (result, read) =
            self.decoder.decode_to_string_without_replacement(bytes, &mut self.chunk, self.ended);
        let malformed = matches!(result, DecoderResult::Malformed(..));
        let encoding = self.decoder.encoding();
        let zero_ahead = malformed && encoding.is_ascii_compatible() && bytes.contains(&0);
        self.bytes.consume(read);
        if let Some(zero) = self.chunk.find('\0') {
            self.chunk.truncate(zero);
            return Err(ErrorKind::Binary);
        }
        match (malformed, zero_ahead) {
            (true, true) => Err(ErrorKind::Binary),
            (true, false) => Err(ErrorKind::Encoding(encoding.name())),
            _ => Ok(()),
        }
    }
}

impl Iterator for DecodedLines<'_> {
    type Item = Result<(usize, String), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.next_within(limits::FILE_BYTES, || ErrorKind::LineTooLong).transpose()?;
        Some(line.map(|line| (self.number, line)))
    }
}
