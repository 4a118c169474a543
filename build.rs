//! Refuses a system that the crate cannot run on. Passes facts about the build to the crate, which
//! records them in every run.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let [family, system, width, endian, flavour] =
        ["FAMILY", "OS", "POINTER_WIDTH", "ENDIAN", "ENV"]
            .map(|fact| variable(&format!("CARGO_CFG_TARGET_{fact}")));
    // OpenBSD has no way that we can use to look at a child process without reaping it.
    let is_known = ["unix", "windows"].contains(&&*family) && system != "openbsd";
    if !is_known || width != "64" || endian != "little" {
        return println!(
            "cargo::error=ninebench needs a 64-bit, little-endian system, such as Linux, macOS or \
             Windows on x86-64 or aarch64. It cannot be built for {}.",
            variable("TARGET")
        );
    }
    if family == "windows" {
        // The main thread, on which plug-ins run, gets the 8 MiB of stack that it has elsewhere.
        let flag = if flavour == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
    let rustc = Command::new(variable("RUSTC")).arg("--version").output();
    let rustc = rustc.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    println!("cargo::rustc-env=NINEBENCH_RUSTC={}", rustc.unwrap_or_default());
    println!("cargo::rustc-env=NINEBENCH_TARGET={}", variable("TARGET"));
    println!("cargo::rustc-env=NINEBENCH_OPT_LEVEL={}", variable("OPT_LEVEL"));
    println!("cargo::rustc-env=NINEBENCH_TARGET_FEATURES={}", variable("CARGO_CFG_TARGET_FEATURE"));
    println!("cargo::rerun-if-changed=build.rs");
}
