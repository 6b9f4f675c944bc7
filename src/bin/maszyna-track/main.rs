//! The program `maszyna-track`, for scenery authors.

mod commands;
mod grade;
mod mend;
mod railway;
mod support;
mod survey;

fn main() -> std::process::ExitCode {
    commands::run()
}
