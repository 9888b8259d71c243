#!/bin/sh
# Renders references.bib with BibTeX as apalike.txt, plain.txt and backwards.txt: one reference a line, in the same order.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp references.bib backwards.bst "$work"

for style in apalike plain backwards; do
    # One run an entry, so that no style sorts the list or adds a letter to a year.
    sed -n 's/^@.*{\(.*\),$/\1/p' references.bib | while read -r key; do
        printf '\\citation{%s}\n\\bibstyle{%s}\n\\bibdata{references}\n' "$key" "$style" >"$work/one.aux"
        (cd "$work" && bibtex -terse one >&2)
        tr '\n' ' ' <"$work/one.bbl" | sed -E "s/.*\{$key\}//; s/\\\\end\{thebibliography\}//
            s/\\\\(newblock|em) //g; s/[{}]//g; s/~/ /g; s/--/–/g; s/ +/ /g; s/^ //; s/ $//"
        echo
    done >"$style.txt"
done
