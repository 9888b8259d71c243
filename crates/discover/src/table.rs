//! Rows of varying length in one allocation.

#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    cells: Vec<T>,
    /// Row `i` is `cells[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { cells: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Table<T> {
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.cells.extend(row);
        self.bounds.push(self.cells.len());
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn row(&self, index: usize) -> &[T] {
        &self.cells[self.bounds[index]..self.bounds[index + 1]]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<T: Copy> Table<T> {
    /// Sorts `(row, cell)` entries into rows by counting. Cells of one row keep their order.
    pub fn group(entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let rows = entries.clone().map(|(row, _)| row + 1).max().unwrap_or(0);
        let mut bounds = vec![0; rows + 1];
        entries.clone().for_each(|(row, _)| bounds[row + 1] += 1);
        (0..rows).for_each(|row| bounds[row + 1] += bounds[row]);

        let mut cells: Vec<T> = entries.clone().map(|(_, cell)| cell).collect();
        let mut next = bounds.clone();
        entries.for_each(|(row, cell)| {
            cells[next[row]] = cell;
            next[row] += 1;
        });
        Self { cells, bounds }
    }
}
