//! The program `maszyna-track`, for scenery authors.

mod check;
mod commands;
mod export;
mod files;
mod grade;
mod measure;
mod mend;
mod messages;
mod railway;
mod report;
mod server;
mod support;

fn main() -> std::process::ExitCode {
    commands::run()
}
