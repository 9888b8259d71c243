# Shared by the checks that act as a user would: moves to a temporary folder outside the checkout.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"

# Installs the program with these arguments of `cargo install`, and converts the sample list with it.
install_and_convert() {
    local data=$checkout/examples/data
    cargo install --root "$outside/installed" "$@"
    "$outside/installed/bin/bibreformat" convert "$data/list.txt" --examples "$data/pairs.tsv" |
        diff - "$data/expected.txt"
}
