//! LaTeX source to text with emphasis, and back.
