//! `plyline-board`: a local server for a page on which to play, analyse, review and replay games.
//!
//! A tab holds its own game, sends a line of it with every request, and gets back what the rules
//! or an engine make of that. Apart from this, it has each change written to the store.

mod arguments;
mod assets;
mod catalogue;
mod collection;
mod engines;
mod files;
mod grading;
mod guard;
mod position;
mod progress;
mod routes;
mod search;
mod store;
mod study;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use arguments::Options;
use engines::Engines;
use files::Files;
use routes::Site;
use store::Store;

/// A fixed port lets an open tab carry on with its game after the server is started again.
const USUAL_PORT: u16 = 7595;

/// Runs `plyline-board` with the process's arguments.
pub fn run_board() -> ExitCode {
    crate::base::start_logging();
    match serve(Options::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to stderr, which may be closed.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn serve(options: Options) -> Result<()> {
    let files = Files::new(options.file, options.game.clone())?;
    let engines = Arc::new(Engines::new(options.engines)?);
    let listener = listen(options.port)?;
    let port = listener.local_addr()?.port();
    let (game, store) = (options.game.unwrap_or_default(), Store::new(options.store));
    let site = Site { game, engines: Arc::clone(&engines), files, store };
    ctrlc::set_handler(move || {
        engines.shut_down();
        std::process::exit(0);
    })?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        announce(&format!("http://127.0.0.1:{port}/"), options.opens_browser);
        Ok(axum::serve(listener, routes::router(site, port)).await?)
    })
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let wanted = port.unwrap_or(USUAL_PORT);
    match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)) {
        Err(_) if port.is_none() => listen(Some(0)),
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {wanted} is in use: give another with --port, or --port 0 for any free one")
        }
        bound => bound.with_context(|| format!("cannot listen on port {wanted}")),
    }
}

fn announce(url: &str, opens_browser: bool) {
    let _ = writeln!(io::stdout(), "{url}");
    if opens_browser && open::that_detached(url).is_err() {
        tell("Open that address in a browser.");
    }
    tell("The board is running. Ctrl-C stops it.");
}
