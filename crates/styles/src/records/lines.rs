//! Line numbers for messages.

/// Counts the lines of a file for offsets that come in rising order.
pub(super) struct Lines<'f> {
    file: &'f str,
    offset: usize,
    line: usize,
}

impl<'f> Lines<'f> {
    pub fn new(file: &'f str) -> Self {
        Self { file, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        let passed = &self.file[self.offset..offset];
        self.line += passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        self.offset = offset;
        self.line
    }
}
