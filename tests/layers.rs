//! Imports point down the table of layers in the manual.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_layer_imports_from_one_above_it() {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let layers: Vec<&str> = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(
        layers.len(),
        fs::read_dir("src").unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    );

    let mut upward = Vec::new();
    // The first layer is the binary, a crate of its own.
    for (depth, layer) in layers.iter().enumerate().skip(1) {
        for path in sources(&Path::new("src").join(layer)) {
            let text = fs::read_to_string(&path).unwrap_or_default();
            let is_test = path.components().any(|part| part.as_os_str().to_string_lossy().starts_with("test"));
            let code = if is_test { "" } else { text.split("#[cfg(test)]\nmod tests {").next().unwrap() };
            for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
                for used in line.split("crate::").skip(1) {
                    // A name taken from the root of the crate would hide its layer.
                    if !layers[depth..].iter().any(|lower| used.starts_with(lower)) {
                        upward.push(format!("{}: {}", path.display(), line.trim()));
                    }
                }
            }
        }
    }
    assert_eq!(upward, Vec::<String>::new());
}
