//! The `ninebench` command.

fn main() -> std::process::ExitCode {
    ninebench::cli::main()
}
