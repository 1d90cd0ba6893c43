mod derive;
mod given;
mod machine;
mod replay;
mod shown;

pub use derive::*;
pub use given::*;
pub use machine::*;
pub use replay::*;
pub use shown::*;
