//! The program `maszyna-track`, for scenery authors.

mod cli;
mod grade;
mod program;
mod survey;

fn main() -> std::process::ExitCode {
    cli::run()
}
