//! The `quadspark` command.

mod bench;
mod blending;
mod convert;
#[cfg_attr(not(feature = "editor"), path = "edit/absent.rs")]
mod edit;
mod input;
mod inspect;
mod output;
mod playback;
mod render;
mod timing;
mod visibility;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Looks at, converts and times 2D particle effects: cocos plists, Egret JSON, .pex and Particle Designer JSON.
#[derive(Parser)]
#[command(version)]
enum Command {
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    Render(render::Render),
    Bench(bench::Bench),
    Edit(edit::Edit),
}

fn main() -> ExitCode {
    // An app starts in the root folder, and can read only the files that came with it.
    #[cfg(target_os = "ios")]
    if let Ok(program) = std::env::current_exe() {
        _ = std::env::set_current_dir(program.with_file_name(""));
    }
    let outcome = match Command::parse() {
        Command::Inspect(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Edit(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
