//! What bibreformat knows about references before the first example.
