//! A hash table of numbers that is used straight from its bytes, so that it costs nothing to load.

use std::borrow::Cow;

type Slot = [u8; 8];

/// Slots of a key and a value, with linear probing. A value of 0 marks a free slot.
///
/// A key has only smaller ones between it and its home, so a miss ends as early as a hit (Amble and Knuth, 1974).
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    slots: Cow<'static, [Slot]>,
    len: usize,
}

#[inline]
fn unpack(slot: &Slot) -> (u32, u32) {
    let both = u64::from_le_bytes(*slot);
    (both as u32, (both >> 32) as u32)
}

impl Table {
    /// The table at the start of `bytes`, and the bytes after it.
    pub(super) fn from_bytes(bytes: &'static [u8]) -> Option<(Self, &'static [u8])> {
        let Some((header, rest)) = bytes.split_first_chunk() else {
            return bytes.is_empty().then(|| (Self::default(), bytes));
        };
        let (slots, len) = unpack(header);
        let (table, rest) = rest.split_at_checked(slots as usize * size_of::<Slot>())?;
        (len < slots).then_some((
            Self { slots: Cow::Borrowed(table.as_chunks().0), len: len as usize },
            rest,
        ))
    }

    /// The entries in a table that is a third free. The same entries give the same bytes.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let packed = self.with_slots(self.len + self.len / 2 + 1);
        let header = [packed.slots.len() as u32, self.len as u32].map(u32::to_le_bytes);
        [header.as_flattened(), packed.slots.as_flattened()].concat()
    }

    fn with_slots(&self, slots: usize) -> Self {
        let mut entries: Vec<_> = self.iter().collect();
        entries.sort_unstable();
        let mut table = Self { slots: vec![Slot::default(); slots].into(), len: self.len };
        entries.into_iter().for_each(|(key, value)| table.put(key, value));
        table
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.slots.iter().map(unpack).filter(|&(_, value)| value != 0)
    }

    /// The slot that holds `key` or would, with the key and the value that it holds.
    #[inline]
    fn find(&self, key: u32) -> (usize, u32, u32) {
        let mut index =
            ((u64::from(key.wrapping_mul(0x9e37_79b1)) * self.slots.len() as u64) >> 32) as usize;
        while let Some((known, value)) = self.slots.get(index).map(unpack) {
            if known >= key || value == 0 {
                return (index, known, value);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        (0, 0, 0)
    }

    /// The value of `key`, or 0.
    #[inline]
    pub(super) fn get(&self, key: u32) -> u32 {
        let (_, known, value) = self.find(key);
        if known == key { value } else { 0 }
    }

    /// Sets the value of `key`, which must not be 0.
    pub(super) fn insert(&mut self, key: u32, value: u32) {
        if self.get(key) == 0 {
            if 4 * (self.len + 1) > 3 * self.slots.len() {
                *self = self.with_slots(2 * self.slots.len() + 16);
            }
            self.len += 1;
        }
        self.put(key, value);
    }

    fn put(&mut self, mut key: u32, mut value: u32) {
        while value != 0 {
            let (index, known, old) = self.find(key);
            self.slots.to_mut()[index] = (u64::from(value) << 32 | u64::from(key)).to_le_bytes();
            (key, value) = (known, if known == key { 0 } else { old });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_holds_what_was_put_in_it_in_any_order() {
        let (mut table, keys) = (Table::default(), (0..2000_u32).map(|n| n.pow(2) % 1999 * 2));
        keys.clone().for_each(|key| table.insert(key, key + 1));
        let (saved, _) = Table::from_bytes(table.to_bytes().leak()).unwrap();
        for (key, table) in keys.flat_map(|key| [(key, &table), (key, &saved)]) {
            assert_eq!((table.get(key), table.get(key + 1)), (key + 1, 0));
        }
    }
}
