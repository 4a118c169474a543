//! Imports run one way, through the layers that `src/lib.rs` lists.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each source file's top module, its path, and its code without comments and unit tests.
fn modules() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let describe = |path: PathBuf| {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let top = inside.iter().next().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
        let is_product = inside.iter().all(|part| part != "tests") && top != "lib" && top != "main";
        is_product.then_some((top, path, code))
    };
    sources(root.clone()).into_iter().filter_map(describe).collect()
}

#[test]
fn no_module_imports_from_a_later_layer() {
    let mut layers = HashMap::new();
    for (layer, text) in include_str!("../src/lib.rs").split("// layer:").enumerate() {
        let names =
            text.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
        layers.extend(names.map(|name| (name.trim_end_matches(';'), layer)));
    }
    let mut imports = 0;
    for (top, path, code) in modules().into_iter().filter(|module| module.0 != "unstable") {
        for rest in code.split("crate::").skip(1) {
            let list = rest.strip_prefix('{').map(|list| list.split('}').next().unwrap());
            for item in list.map_or(vec![rest], |list| list.split(',').collect()) {
                let name =
                    item.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                // A re-export at the crate's root would hide which layer an item comes from.
                let layer = layers
                    .get(name)
                    .unwrap_or_else(|| panic!("{path:?} imports {name} from the root"));
                assert!(*layer <= layers[&*top], "{path:?} imports {name}");
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

#[test]
fn only_the_command_line_parses_flags_prints_or_exits() {
    for (_, path, code) in modules().into_iter().filter(|module| module.0 != "cli") {
        for word in ["clap", "indicatif", "println!", "print!", "process::exit", "ExitCode"] {
            assert!(!code.contains(word), "{path:?} uses {word}");
        }
    }
}
