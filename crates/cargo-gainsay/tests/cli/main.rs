//! `cargo gainsay` as a child process, on real files and in real projects.

#[cfg(unix)]
mod ci;
#[cfg(unix)]
mod coverage;
mod edited;
mod examples;
#[cfg(unix)]
mod hunting;
mod laws;
#[cfg(unix)]
mod mall;
mod minimising;
#[cfg(unix)]
mod mutants;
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
