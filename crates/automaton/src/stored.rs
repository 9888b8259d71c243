use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Automaton;
use crate::automaton::State;

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("automaton has no start state")]
    Empty,
    #[error("automaton's state {0} has a stray or repeated transition, or an impossible cost")]
    State(usize),
}

fn check<S: Ord>(states: &[State<S>]) -> Result<(), Damage> {
    let is_cost = |cost: f32| cost >= 0.0 && cost.is_finite();
    let is_sound = |state: &State<S>| {
        state.stop_cost.is_none_or(is_cost)
            && state.transitions.is_sorted_by(|a, b| a.symbol < b.symbol)
            && state
                .transitions
                .iter()
                .all(|to| to.target.index() < states.len() && is_cost(to.cost))
    };
    match states.iter().position(|state| !is_sound(state)) {
        Some(index) => Err(Damage::State(index)),
        None if states.is_empty() => Err(Damage::Empty),
        None => Ok(()),
    }
}

impl<S: Serialize> Serialize for Automaton<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.states.serialize(serializer)
    }
}

impl<'de, S: Ord + Deserialize<'de>> Deserialize<'de> for Automaton<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let states = Vec::deserialize(deserializer)?;
        check(&states).map_err(de::Error::custom)?;
        Ok(Self { states })
    }
}
