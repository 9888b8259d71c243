//! What examples show about the edits of one class of field.

use bibreformat_token::Emphasis;
use serde::{Deserialize, Serialize};

use crate::facet::{Facet, MOST_OPTIONS, Setting};
use crate::settings::Matching;

/// How likely an option still is after one example that it does not explain: examples have typos.
const SLIP: f32 = 0.02;

/// A place in a list of names where a style writes something of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Joint {
    /// Between the two names of a pair.
    Pair,
    /// Between names of a longer list, but for the last.
    Middle,
    /// Before the last name of a longer list.
    Last,
    /// After one name, for those left out.
    OthersAfterOne,
    /// After several names, for those left out.
    Others,
}

impl Joint {
    pub(crate) const ALL: [Joint; 5] =
        [Joint::Pair, Joint::Middle, Joint::Last, Joint::OthersAfterOne, Joint::Others];
}

/// The options and joints that were seen to explain some values.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Evidence {
    /// For each observation, the set of options that explain it.
    pub(crate) options: Vec<(Facet, u64)>,
    pub(crate) joints: Vec<(Joint, String)>,
}

impl Evidence {
    pub(crate) fn add_matching(&mut self, matching: &Matching) {
        self.options.extend(matching.telling());
    }

    /// Adds the observations of `other`.
    pub fn merge(&mut self, other: &Evidence) {
        self.options.extend_from_slice(&other.options);
        self.joints.extend_from_slice(&other.joints);
    }

    /// Notes that a field was set with `emphasis`.
    pub fn add_emphasis(&mut self, emphasis: Emphasis) {
        let setting = match (emphasis.italic, emphasis.bold) {
            (false, false) => Setting::Upright,
            (true, false) => Setting::Italic,
            (false, true) => Setting::Bold,
            (true, true) => Setting::BoldItalic,
        };
        self.options.push((Facet::Setting, 1 << setting as u8));
    }

    /// Only the observations about facets that `keep` accepts.
    pub fn only(&self, keep: impl Fn(Facet) -> bool) -> Evidence {
        let options = self.options.iter().filter(|(facet, _)| keep(*facet)).copied().collect();
        Evidence {
            options,
            joints: if keep(Facet::Joints) { self.joints.clone() } else { Vec::new() },
        }
    }

    /// Notes that the value was seen only after its edit, so that leaving `facet` alone is no explanation.
    pub fn rule_out_keeping(&mut self, facet: Facet) {
        for (_, mask) in self.options.iter_mut().filter(|(seen, mask)| *seen == facet && *mask > 1)
        {
            *mask &= !1;
        }
    }

    /// The likelihood of each option of `facet`, scaled so that the best has 1.
    pub(crate) fn likelihoods(&self, facet: Facet) -> [f32; MOST_OPTIONS] {
        let (misses, count) = (self.misses(facet), facet.option_count());
        let fewest = misses[..count].iter().min().copied().unwrap_or(0);
        misses.map(|missed| SLIP.powi(missed.saturating_sub(fewest).min(12) as i32))
    }

    fn misses(&self, facet: Facet) -> [u32; MOST_OPTIONS] {
        let mut misses = [0; MOST_OPTIONS];
        for (_, mask) in self.options.iter().filter(|(seen, _)| *seen == facet) {
            (0..facet.option_count())
                .for_each(|option| misses[option] += u32::from(mask >> option & 1 == 0));
        }
        misses
    }

    pub(crate) fn mask(&self, facet: Facet) -> Option<u64> {
        self.options.iter().find(|(seen, _)| *seen == facet).map(|&(_, mask)| mask)
    }

    pub(crate) fn joints_at(&self, joint: Joint) -> impl Iterator<Item = &str> {
        self.joints.iter().filter(move |(seen, _)| *seen == joint).map(|(_, text)| text.as_str())
    }

    /// One observation for each facet and joint: the options that explain the most.
    pub fn summary(&self) -> Evidence {
        let best = |&facet: &Facet| {
            self.mask(facet)?;
            let likelihoods = self.likelihoods(facet);
            let options = (0..facet.option_count()).filter(|&option| likelihoods[option] == 1.0);
            Some((facet, options.fold(0, |mask, option| mask | 1 << option)))
        };
        let commonest = |joint: Joint| {
            let votes = crate::Votes::from_iter(self.joints_at(joint).map(|text| (text, 1.0)));
            Some((joint, votes.winner()?.0.to_owned()))
        };
        Evidence {
            options: Facet::ALL.iter().filter_map(best).collect(),
            joints: Joint::ALL.into_iter().filter_map(commonest).collect(),
        }
    }

    /// How surprising the observed options are, in nats: 0 if the usual ones explain them.
    pub fn rarity(&self) -> f32 {
        let share = |&(facet, mask): &(Facet, u64)| -> f32 {
            let allowed = (0..facet.option_count()).filter(|option| mask >> option & 1 == 1);
            allowed.map(|option| facet.usual_share(option)).sum()
        };
        self.options.iter().map(|seen| -share(seen).clamp(1e-3, 1.0).ln()).sum()
    }

    /// The options of `facet` that change a value and explain nearly all observations, as one observation.
    pub fn common_edit(&self, facet: Facet) -> Option<Evidence> {
        let (misses, seen) = (
            self.misses(facet),
            self.options.iter().filter(|(seen, _)| *seen == facet).count() as u32,
        );
        let mask = (1..facet.option_count())
            .filter(|&option| misses[option] * 7 < seen)
            .fold(0, |mask, option| mask | 1 << option);
        (mask != 0).then(|| Evidence { options: vec![(facet, mask)], joints: Vec::new() })
    }

    /// Notes that a list of unknown length was shortened to `shown` names.
    pub fn add_cut(&mut self, shown: usize) {
        self.add_cut_of(MOST_OPTIONS, shown);
    }

    /// Notes that a list of at most `longest` names was shortened to `shown`.
    pub(crate) fn add_cut_of(&mut self, longest: usize, shown: usize) {
        let up_to = |count: usize| u64::MAX >> (MOST_OPTIONS - 1).saturating_sub(count);
        let shown = shown.min(MOST_OPTIONS - 2);
        self.options
            .extend([(Facet::CutFrom, up_to(longest) & !up_to(shown)), (Facet::CutTo, 1 << shown)]);
    }

    /// Whether anything was observed of `facet`.
    pub fn speaks_of(&self, facet: Facet) -> bool {
        self.mask(facet).is_some()
    }

    /// This summary, with what it leaves open settled by a `wider` one as far as they agree.
    #[must_use]
    pub fn narrowed_by(mut self, wider: &Evidence) -> Evidence {
        for &(facet, theirs) in &wider.options {
            match self.options.iter_mut().find(|(seen, _)| *seen == facet) {
                Some((_, mask)) if *mask & theirs != 0 => *mask &= theirs,
                Some(_) => {}
                None => self.options.push((facet, theirs)),
            }
        }
        let unseen: Vec<_> = wider
            .joints
            .iter()
            .filter(|(joint, _)| self.joints_at(*joint).next().is_none())
            .cloned()
            .collect();
        self.joints.extend(unseen);
        self.options.sort_unstable();
        self.joints.sort_unstable();
        self
    }

    /// On how many facets and joints two summaries cannot both be right.
    pub fn conflicts(&self, other: &Evidence) -> usize {
        let options = self
            .options
            .iter()
            .filter(|&&(facet, mask)| other.mask(facet).is_some_and(|theirs| mask & theirs == 0));
        let joints = self
            .joints
            .iter()
            .filter(|(joint, text)| other.joints_at(*joint).any(|theirs| theirs != text));
        options.count() + joints.count()
    }
}
