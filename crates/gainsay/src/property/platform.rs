//! What a property must do without under Miri and on WebAssembly.

/// WebAssembly with no operating system, where the standard library's I/O fails, panics or is lost.
const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Miri halts a program that touches a file.
pub(crate) const HAS_FILES: bool = !cfg!(miri) && !IS_BARE_WASM;

pub(crate) const HAS_PROCESSES: bool = !cfg!(any(miri, target_family = "wasm"));

/// SQLite is C, which Miri cannot run, and which is not built for WebAssembly.
pub(crate) const HAS_DATABASE: bool =
    cfg!(feature = "database") && !cfg!(any(miri, target_family = "wasm"));

/// Without it, the message of a panic is all that reaches the user.
pub(crate) const HAS_STDERR: bool = !IS_BARE_WASM;
