//! Bytes to lines of text, in flat memory.

use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult};

use crate::{Encoding, Entry, Error, ErrorKind, Notice, NoticeKind, encoding, limits};

const CHUNK: usize = 64 << 10;

/// `line` without the colour codes that text from a terminal may have.
pub(crate) fn without_colours(line: String) -> String {
    let has_code = memchr::memchr(0x1b, line.as_bytes()).is_some() && line.contains("\x1b[");
    if has_code { anstream::adapter::strip_str(&line).to_string() } else { line }
}

/// The lines of a stream without their ends (LF, CRLF or CR) and colour codes. It stops after an error.
pub(crate) struct DecodedLines<'a> {
    file: String,
    bytes: Box<dyn Read + Send + 'a>,
    encoding: Encoding,
    /// Chosen at the first bytes that are not ASCII.
    decoder: Option<Decoder>,
    /// An encoding that was guessed, until the first line that shows its effect.
    guess: Option<Encoding>,
    raw: Vec<u8>,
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
            bytes,
            encoding,
            decoder: None,
            guess: None,
            raw: Vec::new(),
            chunk: String::new(),
            taken: 0,
            after_cr: false,
            number: 0,
            fault: None,
            ended: false,
        }
    }

    /// All lines, if they come to no more than `limit` bytes, and the notice of a guess.
    pub fn all(mut self, limit: usize) -> Result<(Vec<String>, Option<Notice>), Error> {
        let (mut lines, mut bytes, mut guess) = (Vec::new(), 0, None);
        while let Some(line) = self.next_within(limit - bytes, || ErrorKind::TooLarge(limit))? {
            guess = guess.or_else(|| self.notice_of_guess(self.number, &line));
            bytes += line.len();
            lines.push(line);
            if lines.len() > limits::LINES {
                return Err(Error::new(&self.file, ErrorKind::TooManyLines));
            }
        }
        Ok((lines, guess))
    }

    /// The notice of a guess that the start of the stream calls for. One that comes later is a
    /// doubt of its entry.
    pub fn early_guess(&mut self) -> Option<Notice> {
        self.fault = self.decode_chunk().err();
        let chunk = std::mem::take(&mut self.chunk);
        let guess = (1..).zip(chunk.lines()).find_map(|it| self.notice_of_guess(it.0, it.1));
        self.chunk = chunk;
        guess
    }

    /// Quotes from the first word that the guess bears on.
    fn notice_of_guess(&mut self, number: usize, line: &str) -> Option<Notice> {
        let encoding = self.guess?;
        let odd = line.find(|c: char| !c.is_ascii())?;
        let word = line[..odd].rfind([' ', '>']).map_or(0, |before| before + 1);
        self.guess = None;
        Some(Notice::new(number, NoticeKind::GuessedEncoding { encoding }, &line[word..]))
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
                return Ok(Some(without_colours(line)));
            }
            match self.fault.take() {
                Some(fault) => return Err(self.fail(fault)),
                None if self.ended => {
                    return Ok(Some(without_colours(line)).filter(|line| !line.is_empty()));
                }
                None => self.fault = self.decode_chunk().err(),
            }
        }
    }

    fn fail(&mut self, kind: ErrorKind) -> Error {
        (self.ended, self.fault, self.taken) = (true, None, self.chunk.len());
        Error::at(&self.file, self.number, kind)
    }

    /// Adds what the stream has ready to `raw`.
    fn read_more(&mut self) -> io::Result<()> {
        let before = self.raw.len();
        self.raw.resize(before + CHUNK, 0);
        let read = loop {
            match self.bytes.read(&mut self.raw[before..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.raw.truncate(before + read);
        self.ended = read == 0;
        Ok(())
    }

    fn choose_decoder(&mut self) -> io::Result<Decoder> {
        // A character may be cut in two, and a guess is the better for more text.
        while !self.ended && self.raw.len() < 4 * CHUNK && str::from_utf8(&self.raw).is_err() {
            self.read_more()?;
        }
        let cut = self.raw.iter().rev().take(4).position(|&byte| byte >= 0xc0);
        let cut = cut.filter(|_| !self.ended).map_or(0, |back| back + 1);
        let window = &self.raw[..self.raw.len() - cut];
        let marked = encoding_rs::Encoding::for_bom(&self.raw).map(|(encoding, _)| encoding);
        let chosen = marked.or_else(|| self.encoding.evident(window)).unwrap_or_else(|| {
            let guessed = encoding::guess(window);
            self.guess = Some(Encoding(Some(guessed)));
            guessed
        });
        Ok(chosen.new_decoder())
    }

    fn decode_chunk(&mut self) -> Result<(), ErrorKind> {
        self.raw.clear();
        self.chunk.clear();
        self.taken = 0;
        self.read_more()?;
        let is_open = self.encoding.0.is_none_or(|named| named.is_ascii_compatible());
        if self.decoder.is_none() && !(is_open && self.raw.is_ascii()) {
            self.decoder = Some(self.choose_decoder()?);
        }
        let mut for_ascii = encoding_rs::UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut for_ascii);
        self.chunk.reserve(decoder.max_utf8_buffer_length(self.raw.len()).unwrap_or(0));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&self.raw, &mut self.chunk, self.ended);
        if let Some(zero) = memchr::memchr(0, self.chunk.as_bytes()) {
            self.chunk.truncate(zero);
            return Err(ErrorKind::Binary);
        }
        let encoding = decoder.encoding();
        match result {
            DecoderResult::InputEmpty => Ok(()),
            _ if encoding.is_ascii_compatible() && self.raw.contains(&0) => Err(ErrorKind::Binary),
            _ => Err(ErrorKind::Encoding(encoding.name())),
        }
    }
}

impl Iterator for DecodedLines<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.next_within(limits::FILE_BYTES, || ErrorKind::LineTooLong).transpose()?;
        Some(text.map(|text| {
            let guess = self.notice_of_guess(self.number, &text);
            let doubts = guess.map(|guess| guess.about(self.number - 1)).into_iter().collect();
            Entry { text: text.into(), line: self.number, doubts, ..Entry::default() }
        }))
    }
}
