//! Work on whole archives, on all cores, with progress and cancelling.

mod check;
mod diff;
mod extract;
mod file_names;
mod find;
mod pack;
mod sidecar;

pub use check::{Report, check};
pub use diff::{Change, Difference, diff};
pub use extract::{ExtractOptions, Extracted, extract};
pub use find::{Match, Matches, find};
pub use pack::pack;

use super::CodePage;
use crate::archive::Object;
use crate::error::{Result, error};
use crate::model::Kind;
use crate::work::Work;

/// What a pass over an archive needs.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// What QuArK's names and values are in.
    pub code_page: CodePage,
    /// Threads and progress.
    pub work: Work<'a>,
}

impl Options<'_> {
    /// For nested archives, which are done by the thread that meets them.
    fn nested(code_page: CodePage) -> Self {
        Self { code_page, work: Work { threads: 1, progress: None } }
    }
}

fn join(path: &str, segment: &str) -> String {
    [path, if path.is_empty() || segment.is_empty() { "" } else { "/" }, segment].concat()
}

/// The entries below a folder or an archive, with their paths from there as [`CodePage::find`]
/// takes them.
fn files(folder: &Object) -> Result<Vec<(String, Object)>> {
    fn collect(folder: &Object, path: &str, files: &mut Vec<(String, Object)>) -> Result<()> {
        for (segment, child) in CodePage::UTF8.children(folder)? {
            match child.kind() {
                Kind::Folder => collect(&child, &join(path, &segment), files)?,
                _ => files.push((join(path, &segment), child)),
            }
        }
        Ok(())
    }
    let mut files = Vec::new();
    collect(folder, "", &mut files).map(|()| files)
}

/// Case is ignored, and `*` also matches `/`.
fn glob(pattern: &str) -> Result<globset::GlobMatcher> {
    let glob =
        globset::GlobBuilder::new(pattern).case_insensitive(true).backslash_escape(true).build();
    Ok(glob.map_err(|cause| error!(Misuse, "{cause}"))?.compile_matcher())
}
