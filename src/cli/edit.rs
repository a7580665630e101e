//! The verbs that write a file: `set`, `put`, `rm`, `mv` and `convert`.

use std::path::Path;

use qkcore::{
    Archive, Error, ErrorKind, Format, Kind, Object, Result, SaveOptions, Value, Wire, json,
};

use crate::Verdict;
use crate::arguments::{Convert, Edited, Mv, Put, Rm, Set};
use crate::session::{Session, is_standard, label, parse};

fn refuse<T>(kind: ErrorKind, cause: String) -> Result<T> {
    Err(Error::new(kind, cause))
}

/// Opens the file, lets `change` at its root, and saves it.
fn edit(
    session: &Session,
    edited: &Edited,
    change: impl FnOnce(&Object) -> Result<()>,
) -> Result<Verdict> {
    let archive = session.open(&edited.file)?;
    change(&archive.root()).map_err(|error| error.in_file(label(&edited.file)))?;
    if edited.output.is_some() || is_standard(&edited.file) || archive.root().is_modified() {
        session.save(
            &archive,
            edited.output.as_ref().unwrap_or(&edited.file),
            SaveOptions::default(),
        )?;
    }
    Ok(Verdict::Success)
}

pub fn set(session: &Session, arguments: &Set) -> Result<Verdict> {
    edit(session, &arguments.edited, |root| {
        let object = session.find(root, &arguments.path)?;
        if arguments.field {
            return object.set_entry_field(&arguments.name, &arguments.value);
        }
        let (all, page) = (object.specifics()?, session.code_page.within(&object));
        let (name, text) = (page.encode(&arguments.name)?, page.encode(&arguments.value)?);
        let is_float_array = object.holds_quark()
            && all.position(&name, false).is_none()
            && all.position(&name, true).is_some();
        let floats = (arguments.floats || is_float_array)
            .then(|| Value::Bytes(&text).to_floats())
            .transpose()?;
        let value = floats.as_deref().map_or(Value::Bytes(&text), Value::from);
        match arguments.add {
            false => object.set_value(&name, value),
            true if object.holds_quark() => object.add(&name, value),
            true => object.insert_element(&name, None, value),
        }
    })
}

/// What a path leads into, with the folders that it lacks made, and the name that it gives.
fn destination(session: &Session, root: &Object, path: &str) -> Result<(Object, Option<Vec<u8>>)> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (mut parent, missing) = session.code_page.follow(root, folder)?;
    parent.load()?;
    if !missing.is_empty() && !parent.holds_entries() {
        return refuse(ErrorKind::NotFound, format!("there is no `{folder}`"));
    }
    for name in missing {
        parent = parent.create_child(None, name, Kind::Folder)?;
    }
    let name = Some(name)
        .filter(|name| !name.is_empty())
        .map(|name| session.code_page.within(&parent).name_in_path(name));
    Ok((parent, name.transpose()?))
}

pub fn put(session: &Session, arguments: &Put) -> Result<Verdict> {
    let fill = |file: &Object| match &arguments.source {
        source if is_standard(source) => file.set_content_from(std::io::stdin().lock()),
        source if source.is_file() || !source.exists() => file.set_content_from_file(source),
        source => file
            .set_content_from(std::fs::File::open(source)?)
            .map_err(|error| error.in_file(source.display())),
    };
    edit(session, &arguments.edited, |root| {
        let (found, missing) = session.code_page.follow(root, &arguments.path)?;
        let goes_inside =
            arguments.path.ends_with('/') || missing.is_empty() && found.kind() == Kind::Folder;
        let old = Some(found).filter(|_| missing.is_empty() && !goes_inside);
        let (parent, name) = match &old {
            Some(old) if old.kind() == Kind::File => return fill(old),
            Some(old) => (old.parent().unwrap_or_else(|| old.clone()), Some(old.name().into())),
            None => destination(
                session,
                root,
                &[arguments.path.as_str(), if goes_inside { "/" } else { "" }].concat(),
            )?,
        };
        let index = old.as_ref().and_then(Object::index);
        if parent.kind() == Kind::List || parent.instance_class().is_ok() {
            parse(&arguments.source, |text| {
                json::parse_instance(&session.context, text, Wire::BIND)
            })?
            .clone_into(&parent, index)?;
            return old
                .filter(|_| parent.kind() == Kind::List)
                .map_or(Ok(()), |old| old.remove().map(drop));
        }
        let name = name.map_or_else(|| own_name(session, &parent, &arguments.source), Ok)?;
        if parent.holds_entries() {
            return fill(&parent.make_entry(name)?);
        }
        // An entry knows how to become a QuArK object.
        let entry = Archive::new(&session.context, Format::Zip)?.root().make_entry(&name)?;
        fill(&entry)?;
        entry.clone_into(&parent, index)?;
        old.map_or(Ok(()), |old| old.remove().map(drop))
    })
}

fn own_name(session: &Session, parent: &Object, source: &Path) -> Result<Vec<u8>> {
    match source.file_name().filter(|_| !is_standard(source)) {
        Some(name) => Ok(session.code_page.within(parent).encode(&name.to_string_lossy())?.into()),
        None => refuse(ErrorKind::Misuse, "the path must give it a name".into()),
    }
}

pub fn rm(session: &Session, arguments: &Rm) -> Result<Verdict> {
    edit(session, &arguments.edited, |root| {
        // All are found first, since a removal shifts the indexes in later paths.
        let mut objects = arguments
            .paths
            .iter()
            .map(|path| session.find(root, path))
            .collect::<Result<Vec<_>>>()?;
        objects.dedup();
        objects.iter().try_for_each(|object| {
            let Some(name) = &arguments.specific else { return object.remove().map(drop) };
            object.load()?;
            match object.unset(&session.code_page.within(object).encode(name)?)? {
                true => Ok(()),
                false => refuse(ErrorKind::NotFound, format!("there is no specific `{name}`")),
            }
        })
    })
}

pub fn mv(session: &Session, arguments: &Mv) -> Result<Verdict> {
    edit(session, &arguments.edited, |root| {
        let object = session.find(root, &arguments.path)?;
        let (found, missing) = session.code_page.follow(root, &arguments.new_path)?;
        let is_folder = missing.is_empty()
            && found != object
            && matches!(found.kind(), Kind::Folder | Kind::List);
        let (parent, name) = destination(
            session,
            root,
            &[arguments.new_path.as_str(), if is_folder { "/" } else { "" }].concat(),
        )?;
        if matches!(object.kind(), Kind::Instance | Kind::List | Kind::Null) {
            let place = name.map(|name| parent.child_named(name)).transpose()?.flatten();
            return parent.insert(place.and_then(|place| place.index()), &object);
        }
        let name = name.unwrap_or_else(|| object.name().into());
        // QuArK objects share names freely, but an engine would see only one of two entries.
        if parent.holds_entries() && parent.child_named(&name)?.is_some_and(|taken| taken != object)
        {
            return refuse(
                ErrorKind::Misuse,
                format!("there is a `{}` there already: remove it first", qkcore::Printable(&name)),
            );
        }
        object.rename(name)?;
        if object.parent().as_ref() == Some(&parent) {
            Ok(())
        } else {
            parent.insert(None, &object)
        }
    })
}

fn open_file_or_dump(session: &Session, path: &Path) -> Result<Archive> {
    let as_json = |bytes: &[u8]| json::parse(&session.context, bytes);
    if !path.is_file() {
        let as_file = |bytes: &[u8]| {
            Archive::from_bytes(&session.context, bytes.to_vec(), &session.open_options(path))
        };
        return parse(
            path,
            |bytes| if json::is_json(bytes) { as_json(bytes) } else { as_file(bytes) },
        );
    }
    session.open(path).or_else(|error| {
        parse(path, |bytes| if json::is_json(bytes) { as_json(bytes) } else { Err(error) })
    })
}

pub fn convert(
    session: &Session,
    Convert { file, written, resolving }: &Convert,
) -> Result<Verdict> {
    let mut archive = open_file_or_dump(session, file)?;
    let (own, name) = (archive.format(), written.output.as_os_str().as_encoded_bytes());
    let format = match (written.format, Format::for_name(name)) {
        (Some(format), _) => format,
        (None, Some(Format::Wad2)) if !own.suits(name) => {
            return refuse(
                ErrorKind::Misuse,
                "`.wad` can be wad2, wad3 or kiwad: say which with --format".into(),
            );
        }
        (None, by_name) => by_name.filter(|_| !own.suits(name)).unwrap_or(own),
    };
    let has_includes =
        || archive.root().descendants().flatten().any(|object| object.kind() == Kind::Include);
    if resolving.effective
        || own == Format::QuarkText && format == Format::QuarkBinary && has_includes()
    {
        archive = session.resolver(resolving)?.effective(&archive.root())?;
    }
    session.save(
        &archive,
        &written.output,
        SaveOptions {
            format: Some(format),
            compression_level: written.level.unwrap_or(0),
            ..SaveOptions::default()
        },
    )?;
    Ok(Verdict::Success)
}
