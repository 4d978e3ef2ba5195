//! A board in the browser.

fn main() -> std::process::ExitCode {
    plyline::run_board()
}
