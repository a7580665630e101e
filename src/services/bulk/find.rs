//! Finds objects by a specific or a property.

use globset::GlobMatcher;

use super::{Options, path_below};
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
    /// One for each value that matches, in the order that they are stored.
    pub found: Vec<Match>,
    /// What could not be searched.
    pub failures: Vec<Error>,
}

struct Search<'a> {
    start: &'a Object,
    name: &'a str,
    value: Option<(&'a str, GlobMatcher)>,
    code_page: CodePage,
}

/// Finds every specific or property called `name` at or below `start`, nested files included. With
/// `value`, only those that match that glob. Both ignore case.
pub fn find(start: &Object, name: &str, value: Option<&str>, options: &Options) -> Result<Matches> {
    let value = value.map(|text| super::glob(text).map(|glob| (text, glob))).transpose()?;
    Search { start, name, value, code_page: options.code_page }.file(start, options)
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
            self.tree(object, page, &mut matches);
            return Ok(matches);
        }
        self.specifics(object, page, &mut matches)?;
        let search =
            |file: &Object| file.visit(|| self.file(file, &Options::nested(self.code_page)));
        for below in
            options.work.map(&object.entries()?, || (), |(), entry| search(&entry.object))?
        {
            matches.found.extend(below.found);
            matches.failures.extend(below.failures);
        }
        Ok(matches)
    }

    fn tree(&self, object: &Object, page: CodePage, matches: &mut Matches) {
        match self.specifics(object, page, matches).and_then(|()| object.children()) {
            Ok(children) => children
                .filter(|child| child.kind() != Kind::Null)
                .for_each(|child| self.tree(&child, page, matches)),
            Err(error) => matches.failures.push(error),
        }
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
                    let path = path_below(self.start, object, self.code_page);
                    matches.found.push(Match { path, value: text });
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
