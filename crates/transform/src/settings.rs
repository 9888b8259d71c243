//! One option for each facet, and a walk over all the options that matter to a value.

use smallvec::SmallVec;

use crate::facet::{Choice, Facet};

pub(crate) type Options = [u8; Facet::CLOSED.len()];

/// The text of each open facet. With none, the value keeps its own.
pub(crate) type Literals = [Option<String>; Facet::OPEN.len()];

pub(crate) static NO_LITERALS: Literals = [const { None }; Facet::OPEN.len()];

/// Options as bits. The last stands for all further ones.
pub(crate) type OptionSet = u16;

/// The options in force. They note which facets an edit asked about, as only those can matter.
#[derive(Clone, Debug)]
pub(crate) struct Settings<'l> {
    pub(crate) options: Options,
    literals: &'l Literals,
    asked: SmallVec<[Facet; 16]>,
    asked_bits: u64,
    /// For each facet, the options that might have written the value otherwise.
    matters: [OptionSet; Facet::CLOSED.len()],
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
            matters: [0; _],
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

    /// Whether any of these facets, as bits, was asked about.
    #[inline]
    pub(crate) fn was_any_asked(&self, facets: u64) -> bool {
        self.asked_bits & facets != 0
    }

    /// Whether `option` in the place of the one in force might have changed what was written.
    #[inline]
    pub(crate) fn depends_on(&self, facet: Facet, option: u8) -> bool {
        self.matters[facet as usize] >> u32::from(option).min(OptionSet::BITS - 1) & 1 == 1
    }

    #[inline]
    fn ask(&mut self, facet: Facet, matters: OptionSet) -> usize {
        if !self.was_asked(facet) {
            self.asked_bits |= 1 << facet as u32;
            self.asked.push(facet);
        }
        self.matters[facet as usize] |= matters;
        self.options[facet as usize].into()
    }

    /// The option in force. `alike` gives the others that are known to write the value as that does.
    #[inline]
    pub(crate) fn get_among<C: Choice>(&mut self, alike: impl FnOnce(C) -> OptionSet) -> C {
        let own = C::ALL[usize::from(self.options[C::FACET as usize])];
        self.ask(C::FACET, !alike(own));
        own
    }

    /// Whether `choice` is in force.
    #[inline]
    pub(crate) fn is<C: Choice>(&mut self, choice: C) -> bool {
        self.get_among(|own: C| if own == choice { 0 } else { !choice.bit() }) == choice
    }

    #[inline]
    pub(crate) fn number(&mut self, facet: Facet) -> usize {
        self.ask(facet, OptionSet::MAX)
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
