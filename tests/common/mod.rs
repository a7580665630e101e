//! What the test programs share.

use std::path::{Path, PathBuf};

/// A folder of the corpus of real files; `None`, with a note, if there is none.
pub fn corpus(folder: &str) -> Option<PathBuf> {
    let root = std::env::var_os("QKCORE_CORPUS");
    if root.is_none() {
        // Past the test harness, which hides what passing tests print.
        let note = format!("skipped: set QKCORE_CORPUS to test the real files in {folder}\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    root.map(|root| Path::new(&root).join(folder))
}

/// One of the project's own samples.
pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples-c/sample").join(name)
}

pub fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}
