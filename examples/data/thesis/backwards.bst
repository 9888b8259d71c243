% A style as unlike apalike and plain as can be: the year first, then the source, the title, and the authors last.

ENTRY { address author booktitle editor institution journal number pages publisher school title volume year } {} {}
INTEGERS { index }
STRINGS { list }

% value prefix -> writes both, unless the value is empty
FUNCTION {part} { swap$ duplicate$ empty$ { pop$ pop$ } { * write$ } if$ }

FUNCTION {names}
{ duplicate$ empty$ { pop$ "" } 'skip$ if$ 'list :=
  #0 'index :=
  ""
  { index list num.names$ < }
    { index #0 > { " + " * } 'skip$ if$
      index #1 + 'index :=
      list index "{vv~}{ll}{ (f.)}" format.name$ *
    }
  while$
}

FUNCTION {open} { "\bibitem{" cite$ * "}" * write$ newline$ "[" year * "]" * write$ }

% title -> writes the end of an entry
FUNCTION {close} { " :: " part author names " <= " part newline$ }

FUNCTION {sentence.title} { title "t" change.case$ }

FUNCTION {article}
{ open pages " pp " part number " no " part volume " vol " part journal " @ " part sentence.title close }

FUNCTION {inproceedings}
{ open pages " pp " part booktitle " @ " part editor names " | ed " part
  address " | at " part publisher " | by " part sentence.title close
}

FUNCTION {incollection} { inproceedings }

FUNCTION {book} { open address " at " part publisher " by " part title close }

FUNCTION {phdthesis} { open address " at " part school " dissertation of " part title close }

FUNCTION {techreport} { open address " at " part institution " memo of " part number " # " part sentence.title close }

READ
ITERATE {call.type$}
