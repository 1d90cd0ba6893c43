//! `cargo gainsay` as a child process, on real files and in real projects.

#[cfg(unix)]
mod ci;
mod edited;
mod examples;
#[cfg(unix)]
mod hunting;
mod laws;
#[cfg(unix)]
mod mall;
mod minimising;
mod report;
mod running;
mod sharing;
mod shelf;
mod shop;
#[cfg(unix)]
mod targets;
mod transfer;
#[cfg(unix)]
mod vault;
mod workspaces;
