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

/// The file that defines an item. A folder's `mod.rs` may have taken it from one of its files.
fn home_of(modules: &BTreeMap<Module, String>, item: &[String]) -> Option<Module> {
    let length = (1..=item.len()).rfind(|&length| modules.contains_key(&item[..length]))?;
    let (file, code) = (&item[..length], &modules[&item[..length]]);
    let uses = code.split("use ").skip(1).flat_map(|rest| paths(rest.trim_start_matches("self::")));
    let mut passed_on = uses
        .map(|path| [file, &path].concat())
        .filter(|path| path.last() == item.get(length) && modules.contains_key(&path[..=length]));
    passed_on.next().map_or(Some(file.into()), |path| home_of(modules, &path))
}

/// For each file, the files whose items it names. A folder's `mod.rs` names all that are in it.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let named_by = |(module, code): (&Module, &String)| {
        let is_inside = |other: &&Module| other[..other.len() - 1] == module[..];
        let mut named: BTreeSet<Module> = modules.keys().filter(is_inside).cloned().collect();
        for (word, base) in [("crate::", &[][..]), ("super::", &module[..module.len() - 1])] {
            for item in code.split(word).skip(1).flat_map(paths).map(|path| [base, &path].concat())
            {
                // A re-export at the crate's root would hide which folder an item comes from.
                let home = home_of(&modules, &item);
                named.insert(home.unwrap_or_else(|| panic!("{module:?} imports {item:?}")));
            }
        }
        named.remove(module);
        (module.clone(), named)
    };
    modules.iter().map(named_by).collect()
}

/// Checks that each module directly inside `parent` imports only from those before it in `order`.
fn assert_layered(parent: &[&str], order: &str) {
    let layer = |module: &Module| {
        let name = module.get(parent.len()).filter(|_| module[..parent.len()] == *parent)?;
        Some(order.split(' ').position(|known| known == name).unwrap())
    };
    for (module, named) in imports().iter().filter(|(module, _)| layer(module).is_some()) {
        for other in named {
            assert!(layer(other) <= layer(module), "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    assert_layered(&[], "base sys grid stats solver input exec output run jobs report cli");
    assert!(imports().values().map(BTreeSet::len).sum::<usize>() > 500);
}

#[test]
fn reading_knows_nothing_of_guessing() {
    let order = "options column_name container corpus records rule_options rows detect open combine dataset walk";
    assert_layered(&["input"], order);
}

/// A file may use what its own folder's `mod.rs` defines, such as the type that it adds methods to.
#[test]
fn no_files_import_each_other_in_a_cycle() {
    let mut imports = imports();
    imports.iter_mut().for_each(|(module, named)| named.retain(|other| !module.starts_with(other)));
    assert!(imports.len() > 250);
    for start in imports.keys() {
        let (mut seen, mut chains) = (BTreeSet::new(), vec![vec![start]]);
        while let Some(chain) = chains.pop() {
            for next in imports[chain[chain.len() - 1]].iter().filter(|&next| seen.insert(next)) {
                assert!(next != start, "these files form a cycle: {chain:?}");
                chains.push([&chain[..], &[next]].concat());
            }
        }
    }
}

/// Other code asks `base::options` how to spell an option, since its caller may not be the command.
#[test]
fn only_the_command_names_its_flags() {
    let others = ["ninebench ", "cargo ", "--features", "zstd ", "drop_flag(", "command.push("];
    for (module, code) in modules().iter().filter(|(module, _)| module[0] != "cli") {
        for line in code.lines().filter(|line| others.iter().all(|other| !line.contains(other))) {
            let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
            assert!(!line.split("--").skip(1).any(is_flag), "{module:?}: {line}");
        }
    }
}

#[test]
fn each_concern_stays_in_its_folder() {
    let command =
        ["clap", "indicatif", "anstream", "println!", "print!", "process::exit", "ExitCode"];
    let system = [
        "std::os",
        "rustix",
        "nix::",
        "libc",
        "signal_hook",
        "target_os",
        "/proc",
        "windows_sys",
        "(windows)",
        "(unix)",
    ];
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
