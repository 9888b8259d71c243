//! The zip file that holds the parts of a Word or Excel file.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::xml::{Xml, damaged};
use crate::{ErrorKind, limits};

const LONGEST_TARGET: usize = 4096;

#[derive(Clone)]
pub(crate) struct Package {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    /// How many more bytes may be unpacked.
    allowance: usize,
}

pub(crate) struct Relationship {
    /// The last word of its type, as in `officeDocument`.
    pub kind: String,
    pub target: String,
}

impl Relationship {
    /// The name of the part that it leads to from one in `folder`.
    pub fn part(&self, folder: &str) -> String {
        self.target
            .strip_prefix('/')
            .map_or_else(|| format!("{folder}/{}", self.target), String::from)
    }
}

/// Has a fixed date, so that the same content gives the same bytes.
pub(crate) fn part_options() -> SimpleFileOptions {
    SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT)
}

impl Package {
    pub fn open(bytes: impl Read) -> Result<Self, ErrorKind> {
        let packed = read_up_to(bytes, limits::FILE_BYTES)?;
        let packed = packed.ok_or(ErrorKind::TooLarge(limits::FILE_BYTES))?;
        let archive = ZipArchive::new(Cursor::new(packed.into())).map_err(damaged)?;
        Ok(Self { archive, allowance: limits::WORD_XML_BYTES })
    }

    /// The XML of a part, which is empty if there is no such part.
    pub fn part(&mut self, name: &str) -> Result<String, ErrorKind> {
        let bytes = match self.archive.by_name(name) {
            Ok(part) if part.size() > self.allowance as u64 => None,
            Ok(part) => read_up_to(part, self.allowance).map_err(damaged)?,
            Err(ZipError::FileNotFound) => Some(Vec::new()),
            Err(error) => return Err(damaged(error)),
        };
        let bytes = bytes.ok_or(ErrorKind::TooLarge(limits::WORD_XML_BYTES))?;
        self.allowance -= bytes.len();
        String::from_utf8(bytes).map_err(damaged)
    }

    /// What the part `name` points to, by id.
    pub fn relationships(
        &mut self,
        name: &str,
    ) -> Result<FxHashMap<String, Relationship>, ErrorKind> {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let source = self.part(&format!("{folder}_rels/{file}.rels"))?;
        let ((mut xml, root), mut all) = (Xml::new(&source), FxHashMap::default());
        while let Some(element) = xml.descendant(&root)? {
            // Any number of links may name one target.
            let target = element.get("Target").filter(|target| target.len() <= LONGEST_TARGET);
            if let Some((kind, target)) = element.get("Type").zip(target) {
                let kind = kind.rsplit('/').next().unwrap_or_default().into();
                all.insert(element.get("Id").unwrap_or_default(), Relationship { kind, target });
            }
        }
        Ok(all)
    }

    /// The name of the main part: usually `word/document.xml` or `xl/workbook.xml`.
    pub fn main_part(&mut self) -> Result<Option<String>, ErrorKind> {
        let main = self.relationships("")?.into_values().filter(|it| it.kind == "officeDocument");
        Ok(main.map(|it| it.target.trim_start_matches('/').to_owned()).min())
    }

    /// The file with these parts replaced or added. The others are copied as they are packed.
    pub fn with_parts(mut self, parts: &[(String, String)]) -> Result<Vec<u8>, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let put = |zip: &mut ZipWriter<_>, (name, xml): &(String, String)| {
            zip.start_file(name, part_options())?;
            Ok::<_, ZipError>(zip.write_all(xml.as_bytes())?)
        };
        let places: Vec<_> = parts.iter().map(|it| self.archive.index_for_name(&it.0)).collect();
        for index in 0..self.archive.len() {
            match places.iter().position(|&place| place == Some(index)) {
                Some(part) => put(&mut zip, &parts[part])?,
                None => zip.raw_copy_file(self.archive.by_index_raw(index)?)?,
            }
        }
        for (part, _) in parts.iter().zip(places).filter(|it| it.1.is_none()) {
            put(&mut zip, part)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

pub(crate) fn read_up_to(bytes: impl Read, limit: usize) -> std::io::Result<Option<Vec<u8>>> {
    let mut read = Vec::new();
    bytes.take(limit as u64 + 1).read_to_end(&mut read)?;
    Ok(Some(read).filter(|read| read.len() <= limit))
}
