//! Refuses a system that the crate cannot run on. Passes facts about the build to the crate, which
//! records them in every run.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let is_unix = env::var_os("CARGO_CFG_UNIX").is_some();
    let words =
        ["POINTER_WIDTH", "ENDIAN"].map(|fact| variable(&format!("CARGO_CFG_TARGET_{fact}")));
    if !is_unix || words != ["64", "little"] {
        return println!(
            "cargo::error=ninebench needs a 64-bit, little-endian Unix system, such as Linux on x86-64 or \
             aarch64, and {} is none. On Windows, use WSL.",
            variable("TARGET")
        );
    }
    let rustc = Command::new(variable("RUSTC")).arg("--version").output();
    let rustc = rustc.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    println!("cargo::rustc-env=NINEBENCH_RUSTC={}", rustc.unwrap_or_default());
    println!("cargo::rustc-env=NINEBENCH_TARGET={}", variable("TARGET"));
    println!("cargo::rustc-env=NINEBENCH_OPT_LEVEL={}", variable("OPT_LEVEL"));
    println!("cargo::rustc-env=NINEBENCH_TARGET_FEATURES={}", variable("CARGO_CFG_TARGET_FEATURE"));
    println!("cargo::rerun-if-changed=build.rs");
}
