//! Finds objects by a specific or a property.

use globset::GlobMatcher;

use super::{Options, files, join};
use crate::archive::Object;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Kind, Value};
use crate::services::CodePage;

/// An object that has the specific.
#[derive(Clone, Debug)]
pub struct Match {
    /// Its path from where the search began, as [`CodePage::find`] takes it.
    pub path: String,
    /// The value, or the element of a list, as UTF-8 where it is text.
    pub value: Vec<u8>,
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Matches {
    /// One for each value that matches, in the order of the tree.
    pub found: Vec<Match>,
    /// What could not be searched.
    pub failures: Vec<Error>,
}

impl Matches {
    fn add(&mut self, below: Self, path: &str) {
        self.found.extend(
            below.found.into_iter().map(|found| Match { path: join(path, &found.path), ..found }),
        );
        self.failures.extend(below.failures);
    }
}

struct Search<'a> {
    name: &'a str,
    value: Option<(&'a str, GlobMatcher)>,
    code_page: CodePage,
}

/// Finds every specific or property called `name` at or below `start`, nested files included. With
/// `value`, only those that match that glob. Both ignore case.
pub fn find(start: &Object, name: &str, value: Option<&str>, options: &Options) -> Result<Matches> {
    let value = value.map(|text| super::glob(text).map(|glob| (text, glob))).transpose()?;
    Search { name, value, code_page: options.code_page }.file(start, options)
}

impl Search<'_> {
    fn file(&self, object: &Object, options: &Options) -> Result<Matches> {
        let mut matches = Matches::default();
        if let Err(error) = object.load() {
            matches
                .failures
                .extend(Some(error).filter(|error| error.kind() != ErrorKind::NotDownloaded));
            return Ok(matches);
        }
        let page = self.code_page.within(object);
        if !object.holds_entries() {
            // Damage is met again, and reported, where it is.
            let _ = object.load_all();
            return Ok(self.tree(object, page));
        }
        self.specifics(object, page, &mut matches)?;
        let files = files(object)?;
        let below = options.work.map(
            &files,
            || (),
            |(), (_, file)| file.visit(|| self.file(file, &Options::nested(self.code_page))),
        )?;
        files.iter().zip(below).for_each(|((path, _), below)| matches.add(below, path));
        Ok(matches)
    }

    fn tree(&self, object: &Object, page: CodePage) -> Matches {
        let mut matches = Matches::default();
        let mut search = || {
            self.specifics(object, page, &mut matches)?;
            // Paths cost more than the search, so only parents of a match work theirs out.
            let mut segments = None;
            for (index, child) in
                object.children()?.enumerate().filter(|(_, child)| child.kind() != Kind::Null)
            {
                let below = self.tree(&child, page);
                if !below.found.is_empty() && segments.is_none() {
                    segments = Some(object.children_with_segments()?);
                }
                let segment = segments
                    .as_ref()
                    .filter(|_| !below.found.is_empty())
                    .and_then(|all: &Vec<_>| all.get(index));
                matches.add(
                    below,
                    &segment.map(|segment| page.segment_text(&segment.0)).unwrap_or_default(),
                );
            }
            Ok(())
        };
        let result: Result<()> = search();
        matches.failures.extend(result.err());
        matches
    }

    fn specifics(&self, object: &Object, page: CodePage, matches: &mut Matches) -> Result<()> {
        let mut offer = |value: Value| {
            let elements =
                if let Value::List(list) = value { list.iter().collect() } else { vec![value] };
            for text in elements.iter().map(|element| page.value_text(element)) {
                let is_wanted = |(literal, glob): &(&str, GlobMatcher)| {
                    literal.as_bytes() == text || glob.is_match(&*String::from_utf8_lossy(&text))
                };
                if self.value.as_ref().is_none_or(is_wanted) {
                    matches.found.push(Match { path: String::new(), value: text });
                }
            }
        };
        if let Some(instance) = object.instance()? {
            let view = instance.view();
            // By name, so that a property of a class that the type list lacks is found too.
            if view
                .position(self.name.into())
                .is_some_and(|position| !view.is_child(&view.slots[position]))
            {
                object.with_value(self.name, offer)?;
            }
        } else if let Ok(name) = page.encode(self.name) {
            object
                .specifics()?
                .iter()
                .filter(|specific| specific.name.eq_ignore_ascii_case(&name))
                .for_each(|specific| offer(specific.value));
        }
        Ok(())
    }
}
