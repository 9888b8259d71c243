//! The renderer on lessons of its own, with no known style.

use bibreformat_record::{Class, Field, Kind, Role};
use bibreformat_render::{Item, Layout, Lesson, Reference, Rendered, Renderer, Scratch, Signature};
use bibreformat_token::Span;
use bibreformat_transform::Value;

/// The text and the fields of `marked`, in which a field is `{role:value}`.
fn unmarked(marked: &str) -> (String, Vec<Field>) {
    let (mut text, mut fields) = (String::new(), Vec::new());
    for (index, part) in marked.split(['{', '}']).enumerate() {
        let Some((name, value)) = part.split_once(':').filter(|_| index % 2 == 1) else {
            text.push_str(part);
            continue;
        };
        let role = Role::ALL.iter().find(|role| role.name() == name).expect("a role");
        fields.push(Field {
            span: Span::new(0, value.len()).shifted(text.len()),
            class: (*role).into(),
        });
        text.push_str(value);
    }
    (text, fields)
}

fn taught(outputs: &[&str]) -> Renderer {
    let lesson = |marked: &&str| {
        let (text, fields) = unmarked(marked);
        let layout = Layout::of(&text, &fields);
        let signature =
            Signature { kind: Kind::Other, present: layout.classes(), plural: Default::default() };
        Lesson { signature, layout, input: Layout::default(), edits: Vec::new() }
    };
    Renderer::new(&Class::of_roles(), None, &outputs.iter().map(lesson).collect::<Vec<_>>())
}

fn written(renderer: &Renderer, marked: &str) -> Rendered {
    written_with(renderer, marked, &mut Scratch::default())
}

/// A value that stands twice is one item.
fn written_with(renderer: &Renderer, marked: &str, scratch: &mut Scratch) -> Rendered {
    let (text, fields) = unmarked(marked);
    let item = |&field: &Field| {
        let value = Value::new(field.span.of(&text), Role::ALL[field.class.index()].form());
        Item { field, value, looked_up: false }
    };
    let mut items: Vec<_> = fields.iter().map(item).collect();
    items.dedup_by_key(|item| item.value.text);
    let reference = Reference {
        text: &text.as_str().into(),
        fields: &fields,
        kind: Kind::Other,
        items: &items,
        words: &(),
    };
    renderer.render(&reference, scratch)
}

#[test]
fn an_earlier_reference_does_not_change_how_a_later_one_is_written() {
    let renderer = taught(&["{title:Salt} / {year:1999}"]);
    let pairs = [
        [
            "{place:Graz}; {place:Graz} nr {place:Linz} lot {number:4}",
            "{place:Graz}; {place:Linz} nr {place:Linz} lot {number:4}",
        ],
        ["\u{1}{place:Graz}", "\u{1}\0{place:Graz}"],
    ];
    for pair in pairs {
        let mut scratch = Scratch::default();
        let used = pair.map(|marked| written_with(&renderer, marked, &mut scratch).text);
        assert_eq!(used, pair.map(|marked| written(&renderer, marked).text));
    }
}

#[test]
fn marks_around_a_field_come_and_go_with_it() {
    let renderer =
        taught(&["»{title:Salt}« ~ {journal:Tides} {volume:4} ⟦{issue:2}⟧ ~ {year:1999}"]);
    let without_issue = written(&renderer, "{year:2001} {title:Peat}. {journal:Soils} {volume:7}");
    assert_eq!(without_issue.text.as_str(), "»Peat« ~ Soils 7 ~ 2001");
    let without_title = written(&renderer, "{year:2001} {journal:Soils} {volume:7}, {issue:3}");
    assert_eq!(without_title.text.as_str(), "Soils 7 ⟦3⟧ ~ 2001");
}

#[test]
fn an_order_that_no_lesson_shows_whole_is_put_together_from_pairs() {
    let renderer = taught(&[
        "{title:Salt} / {place:Graz} / {year:1999}",
        "{year:1999} / {publisher:Orvo} / {number:4}",
    ]);
    let rendered = written(&renderer, "{number:8}, {year:2001}, {title:Peat}, {publisher:Sela}");
    assert_eq!(rendered.text.as_str(), "Peat / 2001 / Sela / 8");
}

#[test]
fn a_field_that_no_lesson_shows_is_kept_and_doubted() {
    let renderer = taught(&["{title:Salt} ({year:1999})."; 3]);
    let [shown, unshown] =
        ["{title:Peat}, {year:2001}", "{title:Peat}, {publisher:Sela}, {year:2001}"]
            .map(|input| written(&renderer, input));
    assert_eq!(shown.text.as_str(), "Peat (2001).");
    assert!(unshown.text.as_str().contains("Sela"), "{}", unshown.text);
    assert!(unshown.doubts.probability < 0.8 && shown.doubts.probability > 0.95);
}

#[test]
fn a_rule_chooses_between_the_joints_that_lessons_show() {
    let [with_doi, without] = [
        "{title:Salt}; {journal:Tides} | {year:1999} | {doi:10.1/a}",
        "{title:Salt}: {journal:Tides} | {year:1999}",
    ];
    let renderer = taught(&[with_doi, with_doi, with_doi, without, without, without]);
    assert!(
        renderer.rules().iter().any(|rule| rule.clause.contains("doi")),
        "{:?}",
        renderer.rules()
    );
    let rendered = written(&renderer, "{title:Peat}. {journal:Soils}. {doi:10.1/b}");
    assert_eq!(rendered.text.as_str(), "Peat; Soils | 10.1/b");
}

#[test]
fn a_full_stop_is_not_written_after_a_question_mark() {
    let renderer = taught(&["{title:Salt}. {year:1999}."]);
    assert_eq!(
        written(&renderer, "{year:2001} {title:Why peat?}").text.as_str(),
        "Why peat? 2001."
    );
}
