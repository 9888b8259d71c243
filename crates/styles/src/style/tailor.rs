//! Cuts a style down to the elements that one record uses.

use bibreformat_record::{Record, Role};
use bibreformat_token::Text;
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::{StandardVariable, Term, Variable};
use hayagriva::citationberg::{
    self as csl, ChooseBranch, CslMacro, LabelPluralize, LayoutRenderingElement as Element,
    NamesChild, TermForm, TestPosition, TextCase, TextTarget, ToAffixes, ToFormatting,
    VariablelessLabel,
};

use super::Style;
use super::assemble::placeholder;
use super::elements::{Frame, value};
use crate::Missing;
use crate::variables::csl_type;

/// What the elements around a field do to its text.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub case: Option<TextCase>,
    pub strips_periods: bool,
    pub is_quoted: bool,
}

/// Whether elements called for variables. A group whose variables are all empty prints nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Calls {
    #[default]
    None,
    AllEmpty,
    SomeFilled,
}

pub(super) struct Tailor<'a> {
    pub style: &'a Style,
    pub record: &'a Record,
    pub list_number: Option<&'a str>,
    pub has_editors_as_authors: bool,
    pub context: Context,
    /// The names, months and ordinals that hayagriva sets.
    pub item: Item,
    /// The macros of the tailored style.
    pub macros: Vec<CslMacro>,
    /// The texts that the placeholders stand for.
    pub contents: Vec<Text>,
    pub printed: Vec<Role>,
    pub missing: Vec<Missing>,
    /// The fields that stood in for the authors, and so are not printed again.
    pub spent: Vec<Role>,
    /// The form of the absent names for which a substitute is being sought.
    pub bequest: Vec<NamesChild>,
    calls: Calls,
}

impl<'a> Tailor<'a> {
    pub fn new(style: &'a Style, record: &'a Record) -> Self {
        Self {
            style,
            record,
            list_number: None,
            has_editors_as_authors: false,
            context: Context::default(),
            item: Item(Default::default()),
            macros: Vec::new(),
            contents: Vec::new(),
            printed: Vec::new(),
            missing: Vec::new(),
            spent: Vec::new(),
            bequest: Vec::new(),
            calls: Calls::None,
        }
    }

    pub fn numbered(self, number: &'a str) -> Self {
        Self { list_number: Some(number), ..self }
    }

    pub fn with_editors_as_authors(self) -> Self {
        Self { has_editors_as_authors: true, ..self }
    }

    pub fn layout(&mut self) -> Option<Element> {
        let layout = &self.style.layout;
        let mut children = Vec::new();
        self.extend(&layout.elements, &mut children);
        Frame::new(layout.to_formatting(), &layout.to_affixes(), None).around(children, None)
    }

    /// Appends what `elements` leave. The chosen branch of a choice joins its parent's children.
    pub fn extend(&mut self, elements: &[Element], kept: &mut Vec<Element>) {
        for element in elements {
            let tailored = match element {
                Element::Choose(choose) => {
                    let branch = choose.branches().find(|branch| self.holds(branch));
                    let otherwise = choose.otherwise.as_ref().map(|branch| &branch.children);
                    let chosen = branch.map(|branch| &branch.children).or(otherwise);
                    self.extend(chosen.map_or(&[], Vec::as_slice), kept);
                    continue;
                }
                Element::Group(group) => {
                    let frame =
                        Frame::new(group.to_formatting(), &group.to_affixes(), group.display);
                    frame.around(self.group(&group.children), group.delimiter.as_deref())
                }
                Element::Text(text) => self.text(text),
                Element::Label(label) => self.number_label(label),
                Element::Number(number) => self.call(|tailor| tailor.number(number)),
                Element::Date(date) => self.call(|tailor| tailor.date(date)),
                Element::Names(names) => self.call(|tailor| tailor.names(names)),
            };
            kept.extend(tailored);
        }
    }

    fn holds(&self, branch: &ChooseBranch) -> bool {
        let kind = csl_type(self.record);
        let is_first = |position: &TestPosition| {
            *position == TestPosition::First && self.style.is_for_notes_alone
        };
        let never = branch.locator.iter().flatten().count()
            + branch.is_uncertain_date.iter().flatten().count();
        // A list of types is one test, as in citeproc-js: no work is of two types at once.
        let tests = (branch.type_.iter().map(|types| types.contains(&kind)))
            .chain(branch.variable.iter().flatten().map(|&variable| self.has(variable)))
            .chain(branch.is_numeric.iter().flatten().map(|&variable| self.is_numeric(variable)))
            .chain(branch.position.iter().flatten().map(is_first))
            .chain(branch.disambiguate.map(|wanted| !wanted))
            .chain(std::iter::repeat_n(false, never));
        branch.match_.test(tests)
    }

    fn group(&mut self, elements: &[Element]) -> Vec<Element> {
        let outer = std::mem::take(&mut self.calls);
        let mut children = Vec::new();
        self.extend(elements, &mut children);
        if self.calls == Calls::AllEmpty {
            children.clear();
        }
        self.calls = if children.is_empty() { outer.max(self.calls) } else { Calls::SomeFilled };
        children
    }

    fn call(&mut self, variable: impl FnOnce(&mut Self) -> Option<Element>) -> Option<Element> {
        let outer = self.calls;
        let element = variable(self);
        self.calls = outer.max(if element.is_some() { Calls::SomeFilled } else { Calls::AllEmpty });
        element
    }

    fn text(&mut self, text: &csl::Text) -> Option<Element> {
        let own = Context {
            case: text.text_case,
            strips_periods: text.strip_periods,
            is_quoted: text.quotes,
        };
        let mut children = self.within(own, |tailor| tailor.target(&text.target));
        if text.quotes && !children.is_empty() {
            children = vec![Element::Text(csl::Text { quotes: true, ..self.as_macro(children) })];
        }
        Frame::new(text.formatting, &text.affixes, text.display).around(children, None)
    }

    fn target(&mut self, target: &TextTarget) -> Vec<Element> {
        Vec::from_iter(match target {
            TextTarget::Macro { name } => return self.group(self.style.macros.get(name)),
            TextTarget::Variable {
                var: Variable::Standard(StandardVariable::YearSuffix), ..
            } => None,
            TextTarget::Variable { var, .. } => self.call(|tailor| tailor.variable(*var)),
            TextTarget::Term { term, form, plural } => self.term(*term, *form, *plural),
            TextTarget::Value { val } => self.words(val),
        })
    }

    /// Runs `inner` with the edits of `own` added to those of the elements around.
    pub fn within<T>(&mut self, own: Context, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        self.context = Context {
            case: own.case.or(outer.case),
            strips_periods: own.strips_periods || outer.strips_periods,
            is_quoted: own.is_quoted || outer.is_quoted,
        };
        let result = inner(self);
        // A case that touches only the first word is gone once a word has taken it.
        self.context = Context { case: self.context.case.and(outer.case), ..outer };
        result
    }

    /// A text element that prints `children`: no other element takes quotation marks or a case.
    pub fn as_macro(&mut self, children: Vec<Element>) -> csl::Text {
        let name = self.macros.len().to_string();
        self.macros.push(CslMacro { name: name.clone(), children });
        csl::Text::with_target(TextTarget::Macro { name })
    }

    pub fn term(&mut self, term: Term, form: TermForm, is_plural: bool) -> Option<Element> {
        let locale = &self.style.locale;
        let mut forms = std::iter::successors(Some(form), |form| form.fallback());
        let found = forms.find_map(|form| locale.term(term, form))?;
        self.words(if is_plural { found.multiple() } else { found.single() }?)
    }

    /// A term that goes with a field: `pp.`, `eds.`.
    pub fn label(
        &mut self,
        label: &VariablelessLabel,
        term: Term,
        is_plural: bool,
    ) -> Option<Element> {
        let is_plural = match label.plural {
            LabelPluralize::Contextual => is_plural,
            fixed => fixed == LabelPluralize::Always,
        };
        let own = Context {
            case: label.text_case,
            strips_periods: label.strip_periods,
            is_quoted: false,
        };
        let words = self.within(own, |tailor| tailor.term(term, label.form, is_plural));
        Frame::new(label.formatting, &label.affixes, None).around(Vec::from_iter(words), None)
    }

    /// The style's own words.
    fn words(&mut self, words: &str) -> Option<Element> {
        (!words.is_empty()).then(|| value(self.edited(words.into()).to_string()))
    }

    /// A placeholder for text from the record.
    pub fn content(&mut self, text: Text) -> Element {
        self.contents.push(text);
        value(placeholder(self.contents.len() - 1))
    }
}
