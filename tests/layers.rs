//! Imports run one way: down the folders as `src/lib.rs` lists them, and likewise inside `input`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module's path from the crate's root.
type Module = Vec<String>;

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The code of each file that is part of the product, without its comments and unit tests.
fn modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let describe = |path: PathBuf| {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = inside.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code: Vec<&str> =
            product.lines().filter(|line| !line.trim().starts_with("//")).collect();
        let is_apart = |part: &String| ["tests", "lib", "main", "unstable"].contains(&&**part);
        (!module.iter().any(is_apart)).then(|| (module, code.join("\n")))
    };
    sources(root.clone()).into_iter().filter_map(describe).collect()
}

/// The paths in text that starts with one, such as `a::{b, c::d}`.
fn paths(text: &str) -> Vec<Module> {
    if let Some(list) = text.strip_prefix('{') {
        let items = list.split('}').next().unwrap().split(',');
        return items.flat_map(|item| paths(item.trim())).collect();
    }
    let name = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    match text[name.len()..].strip_prefix("::") {
        Some(rest) => {
            paths(rest).into_iter().map(|rest| [vec![name.into()], rest].concat()).collect()
        }
        None if name.is_empty() => Vec::new(),
        None => vec![vec![name.into()]],
    }
}

/// For each file, the files that it names. A folder's `mod.rs` names all that are in it.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let named_by = |(module, code): (&Module, &String)| {
        let mut named: BTreeSet<Module> = modules
            .keys()
            .filter(|other| other[..other.len() - 1] == module[..])
            .cloned()
            .collect();
        for (word, base) in [("crate::", &[][..]), ("super::", &module[..module.len() - 1])] {
            for path in code.split(word).skip(1).flat_map(paths) {
                let full = [base, &path].concat();
                // A re-export at the crate's root would hide which folder an item comes from.
                let mut files = (1..=full.len()).rev().map(|length| full[..length].to_vec());
                let file = files.find(|file| modules.contains_key(file));
                named.insert(file.unwrap_or_else(|| panic!("{module:?} imports {full:?}")));
            }
        }
        named.remove(module);
        (module.clone(), named)
    };
    modules.iter().map(named_by).collect()
}

/// Checks that the modules directly inside `parent` import only from those that `code` declares
/// before them, and returns them.
fn assert_layered(parent: &[&str], code: &str) -> Vec<String> {
    let declared =
        code.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let order: Vec<String> = declared.map(|name| name.trim_end_matches(';').into()).collect();
    let layer = |module: &Module| {
        let name = module.get(parent.len()).filter(|_| module[..parent.len()] == *parent)?;
        Some(order.iter().position(|known| known == name).unwrap())
    };
    for (module, named) in imports().iter().filter(|(module, _)| layer(module).is_some()) {
        for other in named {
            assert!(layer(other) <= layer(module), "{module:?} imports {other:?}");
        }
    }
    order
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let order = assert_layered(&[], include_str!("../src/lib.rs")).join(" ");
    assert_eq!(order, "base sys grid stats solver input exec output run jobs report cli unstable");
    assert!(imports().values().map(BTreeSet::len).sum::<usize>() > 500);
}

#[test]
fn reading_knows_nothing_of_guessing() {
    let order = assert_layered(&["input"], include_str!("../src/input/mod.rs")).join(" ");
    assert_eq!(
        order,
        "options container records rows detect open walk combine dataset corpus tests"
    );
}

#[test]
fn there_is_no_cycle_among_the_files_of_input() {
    let mut left = imports();
    left.retain(|module, _| module[0] == "input");
    assert!(left.len() > 25);
    // Files that import none of the others are taken away, until only cycles could remain.
    while let Some(leaf) =
        left.keys().find(|module| left[*module].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

#[test]
fn each_concern_stays_in_its_folder() {
    let command =
        ["clap", "indicatif", "anstream", "println!", "print!", "process::exit", "ExitCode"];
    let system = ["std::os", "rustix", "nix::", "libc", "signal_hook", "target_os", "/proc"];
    let homes: [(&[&str], &[&str]); 6] = [
        (&command, &["cli"]),
        (&system, &["sys"]),
        (&["encoding_rs", "\\xEF", "0xEF", "feff"], &["input", "container", "text"]),
        (&["csv::Writer", "ByteRecord, Writer"], &["output", "csv"]),
        (&["ReaderBuilder"], &["input", "records", "fields"]),
        (&["run.json", "puzzles.csv\"", "summary.csv"], &["report", "folder"]),
    ];
    for (module, code) in modules() {
        for (words, home) in homes {
            let is_home = module.len() >= home.len() && module[..home.len()] == *home;
            let stray = words.iter().find(|word| code.contains(**word));
            assert!(is_home || stray.is_none(), "{module:?} uses {stray:?}");
        }
    }
}
