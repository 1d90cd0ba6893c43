mod derive;
mod given;
mod machine;
mod property;
mod replay;
mod shown;
mod tasks;

pub use derive::*;
pub use given::*;
pub use machine::*;
pub use property::*;
pub use replay::*;
pub use shown::*;
pub use tasks::*;
