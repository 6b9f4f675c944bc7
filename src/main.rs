//! The program `maszyna-track`, for scenery authors.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
