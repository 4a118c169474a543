//! Passes facts about the build to the crate, which records them in every run.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let rustc = Command::new(variable("RUSTC")).arg("--version").output();
    let rustc = rustc.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    println!("cargo::rustc-env=NINEBENCH_RUSTC={}", rustc.unwrap_or_default());
    println!("cargo::rustc-env=NINEBENCH_TARGET={}", variable("TARGET"));
    println!("cargo::rustc-env=NINEBENCH_OPT_LEVEL={}", variable("OPT_LEVEL"));
    println!("cargo::rustc-env=NINEBENCH_TARGET_FEATURES={}", variable("CARGO_CFG_TARGET_FEATURE"));
    println!("cargo::rerun-if-changed=build.rs");
}
