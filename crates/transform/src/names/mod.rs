//! Lists of names: reading them, writing them in any style, and finding them in an output.

mod find;
mod items;
mod joints;
mod list;
mod person;
mod read;
mod write;

pub(crate) use find::find_list;
pub(crate) use joints::{Joints, guess_joint};
pub use list::{NameList, NameOrder};
pub use read::NameHabits;
pub(crate) use write::write_list;
