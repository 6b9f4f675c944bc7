//! The program `maszyna-track`, for scenery authors.

mod cli;
mod grade;

fn main() -> std::process::ExitCode {
    cli::run()
}
