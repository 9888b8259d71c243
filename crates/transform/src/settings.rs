//! One option for each facet, and a walk over all the options that matter to a value.

use smallvec::SmallVec;

use crate::facet::{Choice, Facet};

/// The options in force. They note which facets an edit asked about, as only those can matter.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) options: [u8; Facet::COUNT],
    pub(crate) asked: SmallVec<[Facet; 16]>,
    asked_bits: u32,
}

impl Settings {
    pub(crate) fn new(options: [u8; Facet::COUNT]) -> Self {
        Self { options, asked: SmallVec::new(), asked_bits: 0 }
    }

    #[inline]
    pub(crate) fn number(&mut self, facet: Facet) -> usize {
        if self.asked_bits >> facet as u32 & 1 == 0 {
            self.asked_bits |= 1 << facet as u32;
            self.asked.push(facet);
        }
        self.options[facet as usize].into()
    }

    #[inline]
    pub(crate) fn get<C: Choice>(&mut self) -> C {
        C::ALL[self.number(C::FACET)]
    }

    /// Moves on to the next combination of the facets asked about, like an odometer.
    fn advance(&mut self) -> bool {
        self.asked_bits = 0;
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
pub(crate) fn each_variant(
    mut write: impl FnMut(&mut Settings, &mut String),
    mut visit: impl FnMut(&str, &Settings),
) {
    let (mut settings, mut text) = (Settings::new([0; Facet::COUNT]), String::new());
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
pub(crate) struct Matching([u64; Facet::COUNT]);

impl Matching {
    pub(crate) const NONE: Self = Self([0; Facet::COUNT]);

    pub(crate) fn add(&mut self, settings: &Settings) {
        for &facet in Facet::ALL {
            let asked = settings.asked_bits >> facet as u32 & 1 == 1;
            let chosen = 1 << settings.options[facet as usize];
            self.0[facet as usize] |= if asked { chosen } else { facet.every_option() };
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    /// The facets of which the match rules some option out.
    pub(crate) fn telling(&self) -> impl Iterator<Item = (Facet, u64)> {
        let masks = Facet::ALL.iter().copied().zip(self.0);
        masks.filter(|&(facet, mask)| mask != 0 && mask != facet.every_option())
    }
}
