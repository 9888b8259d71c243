use bibreformat_discover::Config;
use bibreformat_discover::text::{MAX_CONJUNCTS, MAX_SENTENCE_TOKENS, Seeds};

use crate::{corpus, events, sentence};

const ANY_VERB: &str = "- {ask,be,buy,have,hire,join,name,retire,say,sell,step-down} -";

/// The same sentence with spaCy's labels and with Universal Dependencies must give `expected`.
#[track_caller]
fn check(spacy: &str, universal: &str, expected: &[&str]) {
    assert_eq!(events(&sentence(spacy), ANY_VERB), expected, "spaCy");
    assert_eq!(events(&sentence(universal), ANY_VERB), expected, "Universal Dependencies");
}

#[test]
fn a_passive_is_turned_round() {
    check(
        "Lee//N/3/nsubjpass was/be/V/3/auxpass named/name/VBN/0/ROOT chief//N/3/oprd by//P/3/agent Acme//N/5/pobj",
        "Lee//N/3/nsubj:pass was/be/V/3/aux:pass named/name/VBN/0/root chief//N/3/xcomp by//P/6/case Acme//N/3/obl:agent",
        &["Acme|name|Lee|chief"],
    );
}

#[test]
fn a_participle_is_a_passive_of_its_noun() {
    check(
        "land//N/0/ROOT bought/buy/VBN/1/acl by//P/2/agent Acme//N/3/pobj",
        "land//N/0/root bought/buy/VBN/1/acl by//P/4/case Acme//N/2/obl",
        &["Acme|buy|land|"],
    );
}

#[test]
fn the_features_tell_the_voice_under_any_treebank_tags() {
    let voiced = |tokens, tags| events(&sentence(tokens).replace("VBN\t_", tags), ANY_VERB);
    let participle = "land//N/0/root bought/buy/VBN/1/acl by//P/4/case Acme//N/2/obl";
    for tags in ["V\tTense=Past|VerbForm=Part", "VB\tVerbForm=Part", "_\tVoice=Pass", "VVN\t_"] {
        assert_eq!(voiced(participle, tags), ["Acme|buy|land|"], "{tags}");
    }
    for tags in ["V\tTense=Pres|VerbForm=Part", "VBG\tVerbForm=Part", "V\tVerbForm=Part|Voice=Act"]
    {
        assert_eq!(voiced(participle, tags), ["land|buy||"], "{tags}");
    }
    let unmarked = "land//N/3/nsubj was/be/V/3/aux bought/buy/VBN/0/root";
    assert_eq!(voiced(unmarked, "V\tVerbForm=Part|Voice=Pass"), ["|buy|land|"]);
}

#[test]
fn a_coordinated_participle_shares_the_voice() {
    let active = "Acme//N/3/nsubj has/have/V/3/aux bought/buy/VBN/0/root sold/sell/VBN/3/conj";
    assert_eq!(events(&sentence(active), ANY_VERB), ["Acme|buy||", "Acme|sell||"]);
    let passive =
        "land//N/3/nsubj:pass was/be/V/3/aux:pass bought/buy/VBN/0/root sold/sell/VBN/3/conj";
    assert_eq!(events(&sentence(passive), ANY_VERB), ["|buy|land|", "|sell|land|"]);
}

#[test]
fn a_copula_is_the_verb() {
    check(
        "Lee//N/2/nsubj is/be/V/0/ROOT chief//N/2/attr",
        "Lee//N/3/nsubj is/be/V/3/cop chief//N/0/root",
        &["Lee|be|chief|"],
    );
}

#[test]
fn a_particle_joins_its_verb_and_as_marks_a_complement() {
    check(
        "Lee//N/2/nsubj stepped/step/V/0/ROOT down//P/2/prt as//P/2/prep vice//N/6/compound chair//N/4/pobj",
        "Lee//N/2/nsubj stepped/step/V/0/root down//P/2/compound:prt as//P/6/case vice//N/6/compound chair//N/2/obl",
        &["Lee|step-down||vice chair"],
    );
}

#[test]
fn a_small_clause_gives_object_and_complement() {
    check(
        "Acme//N/2/nsubj named/name/V/0/ROOT Lee//N/4/nsubj chief//N/2/ccomp",
        "Acme//N/2/nsubj named/name/V/0/root Lee//N/2/obj chief//N/2/xcomp",
        &["Acme|name|Lee|chief"],
    );
}

#[test]
fn an_appointee_is_cut_off_the_title() {
    let glued = |verb| {
        format!(
            "{verb}//V/0/ROOT Ann//N/3/compound/NER=B-PERSON Lee//N/4/compound/NER=I-PERSON chief//N/1/dobj"
        )
    };
    assert_eq!(events(&sentence(&glued("name")), ANY_VERB), ["|name|Ann Lee|chief"]);
    assert_eq!(events(&sentence(&glued("sell")), ANY_VERB), ["|sell|Ann Lee chief|"]);
}

#[test]
fn missing_subjects_are_inherited() {
    check(
        "Acme//N/2/nsubj asked/ask/V/0/ROOT Lee//N/2/dobj retire//V/2/xcomp after//P/2/prep selling/sell/V/5/pcomp",
        "Acme//N/2/nsubj asked/ask/V/0/root Lee//N/2/obj retire//V/2/xcomp after//P/6/mark selling/sell/V/2/advcl",
        &["Acme|ask|Lee|", "Lee|retire||", "Acme|sell||"],
    );
}

#[test]
fn pronouns_are_resolved() {
    check(
        "Acme//N/2/nsubj said/say/V/0/ROOT it//N/4/nsubj hired/hire/V/2/ccomp Lee//N/4/dobj who//N/7/nsubj retired/retire/V/5/relcl",
        "Acme//N/2/nsubj said/say/V/0/root it//N/4/nsubj hired/hire/V/2/ccomp Lee//N/4/obj who//N/7/nsubj retired/retire/V/5/acl:relcl",
        &["Acme|say||", "Acme|hire|Lee|", "Lee|retire||"],
    );
    let not_the_speaker =
        "Acme//N/2/nsubj/NER=B-ORG said/say/V/0/root she//N/4/nsubj retired/retire/V/2/ccomp";
    assert_eq!(events(&sentence(not_the_speaker), "C-Person retire -"), ["she|retire||"]);
}

#[test]
fn coordinated_arguments_give_a_clause_each() {
    check(
        "Acme//N/2/nsubj hired/hire/V/0/ROOT Al//N/2/dobj Bo//N/3/conj Cy//N/4/conj",
        "Acme//N/2/nsubj hired/hire/V/0/root Al//N/2/obj Bo//N/3/conj Cy//N/3/conj",
        &["Acme|hire|Al|", "Acme|hire|Bo|", "Acme|hire|Cy|"],
    );
}

#[test]
fn every_member_of_the_longest_coordination_gives_a_clause() {
    let chain: String =
        (2..MAX_SENTENCE_TOKENS).map(|head| format!(" Al//N/{head}/conj")).collect();
    assert_eq!(
        events(&sentence(&format!("hire//V/0/root Al//N/1/obj{chain}")), ANY_VERB).len(),
        MAX_SENTENCE_TOKENS - 1
    );
}

#[test]
fn a_long_coordination_is_repeated_only_up_to_the_limit() {
    const NAMES: usize = 100;
    let count = |rest: &str| {
        let subjects = " Al//N/2/conj".repeat(NAMES - 1);
        events(&sentence(&format!("hire//V/0/root Al//N/1/nsubj{subjects}{rest}")), ANY_VERB).len()
    };
    assert_eq!(count(" retire//V/1/conj"), NAMES + MAX_CONJUNCTS);
    let objects = format!(" Bo//N/{}/conj", NAMES + 2).repeat(NAMES - 1);
    let unpaired = (NAMES - MAX_CONJUNCTS).pow(2);
    assert_eq!(count(&format!(" Bo//N/1/obj{objects}")), NAMES * NAMES - unpaired);
}

#[test]
fn names_are_read_in_every_notation() {
    for [first, last, outside] in [
        ["NER=B-PERSON", "NER=I-PERSON", "_"],
        ["ner=B-PER", "start_char=4|ner=E-PER", "ner=O"],
        ["NE=B-PERSON", "NE=L-PERSON", "NE=O"],
        ["name=PERSON", "name=PERSON", "_"],
    ] {
        let text = format!(
            "Ann//N/3/nsubj/{first} Lee//N/1/flat/{last} sold/sell/V/0/root/{outside} ten//NUM/3/obj"
        );
        assert_eq!(
            events(&sentence(&text), "C-Person sell C-Number"),
            ["Ann Lee|sell|ten|"],
            "{first}"
        );
    }
}

#[test]
fn an_event_says_when_it_is_negated() {
    let corpus = corpus(&sentence(
        "Lee//N/3/nsubj never//P/3/neg retired/retire/V/0/ROOT/SpaceAfter=No .//P/3/punct",
    ));
    let seeds = Seeds::parse("seeds", ANY_VERB).unwrap();
    let event = corpus.discover(&seeds, &Config::default()).events().next().unwrap();
    assert_eq!((event.negated, event.sentence), (true, "Lee never retired."));
}

#[test]
fn verbs_between_the_same_arguments_form_a_class() {
    let story = |verb| sentence(&format!("firm//N/2/nsubj {verb}//V/0/root her//N/2/obj"));
    let verbs = ["fire", "hire", "hire", "expel", "fire", "hire"];
    let corpus = corpus(&verbs.map(|verb| format!("# newdoc\n{}", story(verb))).concat());
    let seeds = Seeds::parse("seeds", "company - C-Person").unwrap();
    let classes = corpus.discover(&seeds, &Config::default()).classes();
    let classes: Vec<_> =
        classes.iter().map(|class| (class.pattern.as_str(), class.support)).collect();
    assert_eq!(classes, [("C-Company {hire,fire} C-Person", 5)]);
}
