//! Name variables: which names are listed, and what stands in for absent ones.

use std::borrow::Cow;

use bibreformat_record::{Name, People, Person, Role};
use hayagriva::citationberg::json::{LiteralName, NameItem, NameValue, Value};
use hayagriva::citationberg::taxonomy::NameVariable;
use hayagriva::citationberg::{
    self as csl, InheritableNameOptions, LayoutRenderingElement as Element, NameAnd,
    NameLabelPosition, Names, NamesChild, ToAffixes, ToFormatting,
};

use super::assemble::without_placeholders;
use super::elements::Frame;
use super::tailor::Tailor;
use crate::Missing;
use crate::given::spaced;
use crate::variables::{PEOPLE, surname};

/// Each list that hayagriva sets needs a variable of its own; which one does not matter.
#[rustfmt::skip]
const SLOTS: [NameVariable; 12] = {
    use NameVariable::*;
    [
        Author, Chair, Compiler, Composer, Contributor, Curator, Director, Editor, Guest, Host,
        Illustrator, Interviewer,
    ]
};

/// How a list of names ends.
#[derive(Clone, Copy)]
enum Ending {
    /// With its last name, after this word.
    Complete(Option<NameAnd>),
    EtAl,
}

impl<'a> Tailor<'a> {
    pub fn people(&self, variable: NameVariable) -> Option<(Role, &'a People)> {
        let role = match PEOPLE.iter().find(|(_, wanted)| *wanted == variable)?.0 {
            Role::Author if self.has_editors_as_authors => Role::Editor,
            role => role,
        };
        Some((role, self.record.people(role).filter(|people| !people.is_empty())?))
    }

    pub fn names(&mut self, element: &Names) -> Option<Element> {
        let element = &*self.heir(element);
        let lists = element.variable.iter().filter_map(|&v| self.labelled_list(element, v));
        let mut lists: Vec<_> = lists.collect();
        if lists.is_empty() {
            lists.extend(self.substitute(element));
        }
        let frame = Frame::new(element.to_formatting(), &element.to_affixes(), element.display);
        frame.around(lists, Some(element.delimiter(&self.style.name_options)))
    }

    /// `element` with the parts that it takes over from the names that it stands in for.
    fn heir<'e>(&self, element: &'e Names) -> Cow<'e, Names> {
        if self.bequest.is_empty() || element.name().is_some() {
            return Cow::Borrowed(element);
        }
        let mut heir = element.clone();
        let keeps_label = element.label().is_some();
        let taken =
            self.bequest.iter().filter(|c| !(keeps_label && matches!(c, NamesChild::Label(_))));
        heir.children.splice(..0, taken.cloned());
        Cow::Owned(heir)
    }

    fn substitute(&mut self, element: &Names) -> Option<Element> {
        let candidates = &element.substitute()?.children;
        let first_printed = self.printed.len();
        let bequest = element.children.iter().filter(|c| !matches!(c, NamesChild::Substitute(_)));
        let outer = std::mem::replace(&mut self.bequest, bequest.cloned().collect());
        let found = candidates.chunks(1).find_map(|candidate| {
            let mut kept = Vec::new();
            self.extend(candidate, &mut kept);
            Frame::default().around(kept, None)
        });
        self.bequest = outer;
        self.spent.extend(&self.printed[first_printed..]);
        found
    }

    fn labelled_list(&mut self, element: &Names, variable: NameVariable) -> Option<Element> {
        let (role, people) =
            self.people(variable).filter(|(role, _)| !self.spent.contains(role))?;
        let is_plural = people.names.len() > 1 || people.others;
        let label = |tailor: &mut Self, wanted| {
            let (label, _) = placed_label(element).filter(|&(_, position)| position == wanted)?;
            tailor.label(label, variable.into(), is_plural)
        };
        let before = label(self, NameLabelPosition::BeforeName);
        let list = self.list(element, role, people);
        let after = match variable {
            NameVariable::Author if role == Role::Editor => self.editor_mark(is_plural),
            _ => label(self, NameLabelPosition::AfterName),
        };
        Frame::default().around([before, Some(list?), after].into_iter().flatten().collect(), None)
    }

    /// ` (eds.)`, for editors who stand where the style expects authors.
    fn editor_mark(&mut self, is_plural: bool) -> Option<Element> {
        let term = self.term(NameVariable::Editor.into(), csl::TermForm::Short, is_plural)?;
        let affixes = csl::Affixes { prefix: Some(" (".into()), suffix: Some(")".into()) };
        Frame::new(Default::default(), &affixes, None).around(vec![term], None)
    }

    /// The names, cut short as the style or the record's own "et al." demands.
    fn list(&mut self, element: &Names, role: Role, people: &People) -> Option<Element> {
        let name = element.name().cloned().unwrap_or_default();
        let inherited = self.style.name_options.apply(&element.options());
        let options = name.options(&inherited);
        let limit = |limit: Option<u32>| limit.map_or(usize::MAX, |limit| limit as usize);
        let (count, first) = (people.names.len(), limit(options.et_al_use_first));
        let is_long = count + usize::from(people.others) >= limit(options.et_al_min);
        let shown = &people.names[..if is_long { first.min(count) } else { count }];
        if people.others && (!is_long || count < first || options.et_al_use_last) {
            self.missing.push(Missing::FurtherNames(role));
        }
        if shown.is_empty() {
            return None;
        }
        self.printed.push(role);
        let (runs, delimiter) = if people.others || shown.len() < count {
            if options.et_al_use_last && !people.others && shown.len() + 2 <= count {
                let open = Ending::Complete(None);
                (
                    vec![(shown, open), (&people.names[count - 1..], open)],
                    [options.delimiter, "… "].concat(),
                )
            } else {
                (vec![(shown, Ending::EtAl)], String::new())
            }
        } else {
            (vec![(shown, Ending::Complete(options.and))], String::new())
        };
        let runs =
            runs.into_iter().filter_map(|(names, ending)| self.run(element, &name, names, ending));
        Frame::new(Default::default(), &name.affixes, None).around(runs.collect(), Some(&delimiter))
    }

    /// An element that makes hayagriva set exactly `names`, then `ending`.
    fn run(
        &mut self,
        element: &Names,
        name: &csl::Name,
        names: &[Name],
        ending: Ending,
    ) -> Option<Element> {
        let slot = SLOTS.into_iter().find(|slot| !self.item.0.contains_key(&slot.to_string()))?;
        let initial_mark = name.options(&self.style.name_options).initialize_with;
        let has_dots = initial_mark.is_none_or(|mark| mark.contains('.'));
        let mut values: Vec<_> = names.iter().map(|name| self.name_value(name, has_dots)).collect();
        let mut run = Names::with_variables(vec![slot]);
        run.children.push(NamesChild::Name(name_without_list_rules(name)));
        run.children.extend(element.et_al().cloned().map(NamesChild::EtAl));
        match ending {
            Ending::Complete(and) => run.and = and,
            Ending::EtAl => {
                run.et_al_min = Some(1);
                run.et_al_use_first = u32::try_from(values.len()).ok();
                values.push(literal("…"));
            }
        }
        self.item.0.insert(slot.to_string(), Value::Names(values));
        let Some(case) = self.take_case().filter(|&case| case == csl::TextCase::Uppercase) else {
            return Some(Element::Names(run));
        };
        let call = self.as_macro(vec![Element::Names(run)]);
        Some(Element::Text(csl::Text { text_case: Some(case), ..call }))
    }

    fn name_value(&self, name: &Name, has_dots: bool) -> NameValue {
        match name {
            Name::Person(person) if person.given.is_empty() => {
                literal([surname(person), person.suffix.clone()].join(" ").trim_end())
            }
            Name::Person(person) => {
                let mut item = name_item(person, self.style.demotes_particles);
                // A style that writes "Smith JA" also writes "Jr" and "Jerry L Morgan".
                let parts = item.given.iter_mut().chain(&mut item.suffix);
                parts.for_each(|part| part.retain(|c| has_dots || c != '.'));
                NameValue::Item(item)
            }
            Name::Literal(name) | Name::Repeated(name) => literal(name),
        }
    }
}

/// The label and its side. It leads only where it stands before an explicit `<name>`.
fn placed_label(element: &Names) -> Option<(&csl::VariablelessLabel, NameLabelPosition)> {
    let (label, position) = element.label()?;
    Some((label, if element.name().is_some() { position } else { NameLabelPosition::AfterName }))
}

fn literal(name: &str) -> NameValue {
    NameValue::Literal(LiteralName { literal: without_placeholders(name) })
}

fn name_item(person: &Person, demotes_particle: bool) -> NameItem {
    let part = |part: &str| (!part.is_empty()).then(|| without_placeholders(part));
    let surname = surname(person);
    let is_demoted =
        demotes_particle && surname.len() > person.particle.len() + person.family.len();
    // Handed no particle, hayagriva would look for one, and make "Ortega y Gasset" a "Gasset".
    let (dropping, kept, family) = match surname.split_once(' ') {
        _ if is_demoted => (person.particle.as_str(), "", person.family.as_str()),
        Some((first_word, rest)) => ("", first_word, rest),
        None => ("", "", surname.as_str()),
    };
    NameItem {
        family: without_placeholders(family),
        given: part(&spaced(&person.given)),
        non_dropping_particle: part(kept),
        dropping_particle: part(dropping),
        suffix: part(&person.suffix),
        comma_suffix: None,
    }
}

/// The options without those that [`Tailor::list`] applies itself.
pub(super) fn without_list_rules(options: InheritableNameOptions) -> InheritableNameOptions {
    InheritableNameOptions {
        and: None,
        et_al_min: None,
        et_al_use_first: None,
        et_al_subsequent_min: None,
        et_al_subsequent_use_first: None,
        et_al_use_last: None,
        ..options
    }
}

/// As [`without_list_rules`]. A name element's options are private, so this goes through serde.
fn name_without_list_rules(name: &csl::Name) -> csl::Name {
    let mut json = serde_json::json!(name);
    if let Some(attributes) = json.as_object_mut() {
        attributes.retain(|key, _| key != "@and" && !key.starts_with("@et-al"));
    }
    serde_json::from_value(json).expect("a name element reads what it wrote")
}
