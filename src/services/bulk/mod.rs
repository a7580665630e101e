//! Work on whole archives, on all cores, with progress and cancelling.

mod check;
mod diff;
mod extract;
mod file_names;
mod find;
mod pack;
mod pairing;
mod same;
mod sidecar;

pub use check::{Report, check};
pub use diff::{Change, Difference, diff};
pub use extract::{ExtractOptions, Extracted, extract};
pub use find::{Match, Matches, find};
pub use pack::pack;

use super::CodePage;
use crate::archive::Object;
use crate::error::{Result, error};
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

/// The path from `top` to an object below it, as [`CodePage::find`] takes it.
fn path_below(top: &Object, object: &Object, code_page: CodePage) -> String {
    let (mut segments, mut at) = (Vec::new(), object.clone());
    while at != *top
        && let Some(parent) = at.parent()
    {
        let segment = at.segment().unwrap_or_default();
        let page = if segment.is_ascii() { CodePage::UTF8 } else { code_page.within(&parent) };
        segments.push(page.segment_text(&segment));
        at = parent;
    }
    segments.reverse();
    segments.join("/")
}

/// Case is ignored, and `*` also matches `/`.
fn glob(pattern: &str) -> Result<globset::GlobMatcher> {
    let glob =
        globset::GlobBuilder::new(pattern).case_insensitive(true).backslash_escape(true).build();
    Ok(glob.map_err(|cause| error!(Misuse, "{cause}"))?.compile_matcher())
}
