//! What a property must do without under Miri and on WebAssembly.

const IS_SANDBOXED: bool = cfg!(any(miri, target_family = "wasm"));

/// Miri halts a program that touches a file, and WebAssembly cannot see the workspace.
pub(crate) const HAS_FILES: bool = !IS_SANDBOXED;

pub(crate) const HAS_PROCESSES: bool = !IS_SANDBOXED;

pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

pub(crate) const HAS_DATABASE: bool = cfg!(feature = "database") && HAS_FILES;

/// On WebAssembly with no operating system, the message of a panic is all that reaches the user.
pub(crate) const HAS_STDERR: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
