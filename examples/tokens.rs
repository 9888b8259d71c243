//! Prints the tokens of a reference with their shapes, using the `token` crate alone.

fn main() {
    let reference = "Angluin, D. (1982). Inference of reversible languages.";
    for token in bibreformat_token::words(reference) {
        println!("{:<12}{:?}", token.span.of(reference), token.shape);
    }
}
