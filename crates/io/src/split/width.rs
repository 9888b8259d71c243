//! The width at which a list was wrapped, if it was.

/// How a line's length compares with the lines that are known to be wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// The list is not wrapped, or not at a width that this line keeps to.
    Unwrapped,
    /// The next word had ample room.
    Short,
    /// The next word may have had room.
    Slack,
    Full,
}

impl Fit {
    pub fn weight(self) -> f32 {
        match self {
            Self::Unwrapped => 4.0,
            Self::Short => 7.0,
            Self::Slack => 2.5,
            Self::Full => -1.0,
        }
    }
}

/// A line's columns, without and with the first word of the next line.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    length: usize,
    reach: usize,
}

impl Extent {
    pub fn new(indent: usize, line: &str, next: &str) -> Self {
        let length = indent + line.chars().count();
        Self { length, reach: length + 1 + next.chars().take_while(|&c| c != ' ').count() }
    }
}

pub(super) struct Width {
    /// The reach that nearly every wrapped line has.
    least_reach: usize,
    longest: usize,
}

impl Width {
    /// Measures the lines that plainly go on in the next, if they are enough among `total`.
    pub fn of(mut wrapped: Vec<Extent>, total: usize) -> Option<Self> {
        const WIDEST_PAGE: usize = 200;
        wrapped.retain(|extent| extent.length <= WIDEST_PAGE);
        if wrapped.is_empty() || wrapped.len() * 30 < total {
            return None;
        }
        let longest = wrapped.iter().map(|extent| extent.length).max()?;
        let rank = wrapped.len() / 20;
        let (_, least, _) = wrapped.select_nth_unstable_by_key(rank, |extent| extent.reach);
        Some(Self { least_reach: least.reach.min(longest + 1), longest })
    }

    /// Allows for proportional type, in which full lines differ in their number of characters.
    pub fn fit(&self, Extent { length, reach }: Extent) -> Fit {
        match reach {
            _ if length * 4 > self.longest * 5 + 20 => Fit::Unwrapped,
            _ if reach * 100 < self.least_reach * 85 => Fit::Short,
            _ if reach < self.least_reach => Fit::Slack,
            _ => Fit::Full,
        }
    }
}
