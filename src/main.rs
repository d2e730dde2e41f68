//! The `nextpiece` program.

fn main() -> std::process::ExitCode {
    nextpiece::internals::main()
}
