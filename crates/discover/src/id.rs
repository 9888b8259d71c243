//! Distinct indices into the flat vectors of a collection.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The id at `index`. Count from zero without large gaps: tables are as long as the highest id.
            ///
            /// # Panics
            /// If `index` does not fit in 32 bits.
            pub fn new(index: usize) -> Self {
                Self(u32::try_from(index).expect("ids fit in 32 bits"))
            }

            /// The index that this id stands for.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A document, numbered in the order of its arrival.
    DocumentId
}
id! {
    /// Anything that a document either matches or does not.
    PatternId
}
id! {
    /// A word of the vocabulary.
    WordId
}
