//! `maszyna-track view`: the report's page with a 3D view, served to this computer's browser.

use std::process::ExitCode;

use clap::Args;

use super::args::Sources;
use crate::messages::message;
use crate::server::{Live, Server, cannot_start};
use crate::support::console;
use crate::support::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  maszyna-track view --demo
  maszyna-track view scenery/line.scn
  maszyna-track view scenery/line.scn --overlay work --default-speed 80";

/// Ride the track in your browser, which follows every save of the scenery
///
/// It shows the page of `report` with a 3D view, and lets you try values. It answers only this
/// computer, writes no file, and runs until Ctrl-C. A file alone, with no command, does the same.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ViewArgs {
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,

    #[command(flatten)]
    sources: Sources,
}

impl ViewArgs {
    pub(crate) fn run(self) -> Outcome {
        // Requests come on many threads, so none of those can be a member of the pool.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.sources.scenery.threads());
        pool.build_global().map_err(cannot_start)?;
        let server = Server::bind(self.port.unwrap_or(0))?;
        let live = Live::start(self.sources)?;

        let address = server.address();
        server.run(live, move || {
            console::print(&format!("{address}\n"))?;
            if !self.no_open
                && let Err(error) = open::that_detached(&address)
            {
                console::warning(message!("view-no-browser", cause = error.to_string()));
            }
            console::note(message!("view-serving"));
            Ok(())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
