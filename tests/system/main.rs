//! The whole system, real firmware on real RTL, tested through its console and its pins.

mod card;
mod dla;
mod examples;
mod exhibit;
mod fire;
mod gallery;
mod helpers;
mod kernel;
mod launch;
mod menu;
mod mouse;
mod ocean;
mod released;
mod scripts;
mod snow;
