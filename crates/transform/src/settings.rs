//! One option for each facet, and a walk over all the options that matter to a value.

use smallvec::SmallVec;

use crate::facet::{Choice, Facet};

pub(crate) type Options = [u8; Facet::CLOSED.len()];

/// The text of each open facet. With none, the value keeps its own.
pub(crate) type Literals = [Option<String>; Facet::OPEN.len()];

pub(crate) static NO_LITERALS: Literals = [const { None }; Facet::OPEN.len()];

/// The options in force. They note which facets an edit asked about, as only those can matter.
#[derive(Clone, Debug)]
pub(crate) struct Settings<'l> {
    pub(crate) options: Options,
    literals: &'l Literals,
    asked: SmallVec<[Facet; 16]>,
    asked_bits: u64,
    /// The facets of which it was only asked whether they have some option, and those options.
    tested_bits: u64,
    tested: [u8; Facet::CLOSED.len()],
    /// A facet whose option could not be carried out for this value.
    pub(crate) failed: Option<Facet>,
}

impl<'l> Settings<'l> {
    #[inline]
    pub(crate) fn new(options: Options, literals: &'l Literals) -> Self {
        Self {
            options,
            literals,
            asked: SmallVec::new(),
            asked_bits: 0,
            tested_bits: 0,
            tested: [0; _],
            failed: None,
        }
    }

    /// The first option of every facet.
    pub(crate) fn usual(literals: &'l Literals) -> Self {
        Self::new([0; Facet::CLOSED.len()], literals)
    }

    #[inline]
    pub(crate) fn was_asked(&self, facet: Facet) -> bool {
        self.asked_bits >> facet as u32 & 1 == 1
    }

    /// Whether `option` in the place of the one in force could have changed what was written.
    #[inline]
    pub(crate) fn depends_on(&self, facet: Facet, option: u8) -> bool {
        let is_tested = self.tested_bits >> facet as u32 & 1 == 1;
        self.was_asked(facet) && (!is_tested || self.tested[facet as usize] == option)
    }

    /// Whether `choice` is in force. If it is not, and nothing else is asked, no other option can matter.
    #[inline]
    pub(crate) fn is<C: Choice>(&mut self, choice: C) -> bool {
        let (facet, option) = (C::FACET, choice.index() as u8);
        let is_only = !self.was_asked(facet)
            || self.tested_bits >> facet as u32 & 1 == 1 && self.tested[facet as usize] == option;
        let holds = self.number(facet) == choice.index();
        self.tested_bits |= u64::from(is_only && !holds) << facet as u32;
        self.tested[facet as usize] = option;
        holds
    }

    #[inline]
    pub(crate) fn number(&mut self, facet: Facet) -> usize {
        self.tested_bits &= !(1 << facet as u32);
        if !self.was_asked(facet) {
            self.asked_bits |= 1 << facet as u32;
            self.asked.push(facet);
        }
        self.options[facet as usize].into()
    }

    #[inline]
    pub(crate) fn get<C: Choice>(&mut self) -> C {
        C::ALL[self.number(C::FACET)]
    }

    #[inline]
    pub(crate) fn literal(&mut self, facet: Facet) -> Option<&'l str> {
        self.asked_bits |= 1 << facet as u32;
        self.literals[facet.open_index()].as_deref()
    }

    /// Moves on to the next combination of the facets asked about, like an odometer.
    fn advance(&mut self) -> bool {
        (self.asked_bits, self.failed) = (0, None);
        while let Some(facet) = self.asked.pop() {
            let option = &mut self.options[facet as usize];
            if usize::from(*option) + 1 < facet.option_count() {
                *option += 1;
                self.asked.clear();
                return true;
            }
            *option = 0;
        }
        false
    }
}

/// Calls `visit` with every text that `write` can produce, and the settings that produce it.
pub(crate) fn each_variant<'l>(
    literals: &'l Literals,
    mut write: impl FnMut(&mut Settings<'l>, &mut String),
    mut visit: impl FnMut(&str, &Settings),
) {
    let (mut settings, mut text) = (Settings::usual(literals), String::new());
    loop {
        text.clear();
        write(&mut settings, &mut text);
        visit(&text, &settings);
        if !settings.advance() {
            return;
        }
    }
}

/// For each facet, the options under which some variant matched.
#[derive(Clone)]
pub(crate) struct Matching([u64; Facet::CLOSED.len()]);

impl Matching {
    pub(crate) const NONE: Self = Self([0; Facet::CLOSED.len()]);

    pub(crate) fn add(&mut self, settings: &Settings) {
        for &facet in Facet::CLOSED {
            let chosen = 1 << settings.options[facet as usize];
            self.0[facet as usize] |=
                if settings.was_asked(facet) { chosen } else { facet.every_option() };
        }
    }

    pub(crate) fn merge(&mut self, other: &Matching) {
        self.0.iter_mut().zip(other.0).for_each(|(own, theirs)| *own |= theirs);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    /// The facets of which the match rules some option out.
    pub(crate) fn telling(&self) -> impl Iterator<Item = (Facet, u64)> {
        let masks = Facet::CLOSED.iter().copied().zip(self.0);
        masks.filter(|&(facet, mask)| mask != 0 && mask != facet.every_option())
    }
}
