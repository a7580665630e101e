//! The verbs that only look: `ls`, `cat`, `dump` and `get`.

use std::io::Write;

use qkcore::{Error, ErrorKind, Format, Kind, Object, Printable, Result, json};

use crate::Verdict;
use crate::arguments::{Cat, Dump, Get, Ls};
use crate::session::{Session, label};
use crate::terminal::{Output, complain};

struct Listing<'a> {
    session: &'a Session,
    arguments: &'a Ls,
    has_types: bool,
    verdict: Verdict,
}

pub fn ls(session: &Session, arguments: &Ls, out: &mut Output) -> Result<Verdict> {
    let object = session.look_up(&arguments.file, &arguments.path, &arguments.resolving)?;
    let has_types = session.context.types().classes().len() > 0;
    let (mut listing, path) = (
        Listing { session, arguments, has_types, verdict: Verdict::Success },
        arguments.path.trim_matches('/'),
    );
    if object.kind() == Kind::File && object.format()?.is_none() {
        listing.line(&object, path, out)?;
    } else {
        listing.children(
            &object,
            &if path.is_empty() { String::new() } else { format!("{path}/") },
            out,
        )?;
    }
    Ok(listing.verdict)
}

impl Listing<'_> {
    fn children(&mut self, parent: &Object, prefix: &str, out: &mut Output) -> Result<()> {
        for (segment, child) in self.session.code_page.children(parent)? {
            let path = [prefix, &segment].concat();
            self.line(&child, &path, out)?;
            let enters = child.kind() != Kind::File
                || self.has_types
                || Format::for_name(child.name()).is_some();
            if self.arguments.recursive && enters {
                match child.load() {
                    Ok(()) => self.children(&child, &(path + "/"), out)?,
                    Err(error) if error.kind() == ErrorKind::NotDownloaded => {}
                    Err(error) => (_, self.verdict) = (complain(&error), Verdict::Failure),
                }
                // Keeps a listing of a whole archive small.
                if child.kind() == Kind::File {
                    child.unload()?;
                }
            }
        }
        Ok(())
    }

    fn line(&self, object: &Object, path: &str, out: &mut Output) -> Result<()> {
        if self.arguments.long {
            let class = match object.kind() {
                Kind::Object | Kind::File if object.class().id != 0 => {
                    object.class().description.into()
                }
                Kind::Instance => object.class_name()?.unwrap_or_else(|| "unknown class".into()),
                other => format!("{other:?}").to_lowercase(),
            };
            let size = (object.kind() == Kind::File).then(|| object.content_size()).transpose()?;
            write!(
                out,
                "{:<18} {:>10}  ",
                Printable(class.as_bytes()).to_string(),
                size.map_or("-".into(), |size| size.to_string())
            )?;
        }
        Ok(writeln!(out, "{path}{}", if object.kind() == Kind::Folder { "/" } else { "" })?)
    }
}

pub fn cat(session: &Session, arguments: &Cat, out: &mut Output) -> Result<Verdict> {
    let root = session.open(&arguments.file)?.root();
    let files =
        arguments.paths.iter().map(|path| session.find(&root, path)).collect::<Result<Vec<_>>>()?;
    files.iter().try_for_each(|file| file.write_content(&mut *out))?;
    Ok(Verdict::Success)
}

pub fn dump(session: &Session, arguments: &Dump, out: &mut Output) -> Result<Verdict> {
    let object = session.look_up(&arguments.file, &arguments.path, &arguments.resolving)?;
    json::write(&object, &session.json(&arguments.json), out)?;
    Ok(Verdict::Success)
}

pub fn get(session: &Session, arguments: &Get, out: &mut Output) -> Result<Verdict> {
    let object = session.look_up(&arguments.file, &arguments.path, &arguments.resolving)?;
    let all = if arguments.field { object.entry_fields() } else { object.specifics()? };
    let page = session.code_page.within(&object);
    let Some(name) = &arguments.name else {
        for specific in all.iter() {
            writeln!(
                out,
                "{} = {}",
                Printable(&page.value_text(&specific.name.into())),
                Printable(&page.value_text(&specific.value))
            )?;
        }
        return Ok(Verdict::Success);
    };
    let encoded = page.encode(name)?;
    let text = match arguments.field {
        true => all.value(&encoded).map(|value| page.value_text(&value)),
        false => object.with_value(&encoded, |value| page.value_text(&value))?,
    };
    let missing = || {
        let lacks_types =
            object.instance_class().is_ok_and(|(types, hash)| types.class_by_hash(hash).is_none());
        let advice = if lacks_types {
            "; its class is not in the type list: give one with --types"
        } else {
            ""
        };
        Error::new(ErrorKind::NotFound, format!("it has no `{name}`{advice}"))
            .under(&arguments.path)
            .in_file(label(&arguments.file))
    };
    out.value(&text.ok_or_else(missing)?)?;
    Ok(Verdict::Success)
}
