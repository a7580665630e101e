//! The verbs for serialized objects: `decode`, `encode`, `spawn`, `hash` and `types`.

use std::io::Write;

use qkcore::game::Game;
use qkcore::{Error, ErrorKind, Printable, Result, Wire, json};

use crate::Verdict;
use crate::arguments::{Decode, Encode, Hash, Spawn, Types, WireArguments};
use crate::session::{Session, label, parse, write};
use crate::terminal::{Output, complain, warn};

impl WireArguments {
    /// `base`, with what the command line says instead.
    fn over(&self, base: Wire) -> Wire {
        let mode = [
            (self.core, Wire::CORE),
            (self.shallow, Wire::SHALLOW),
            (self.deep || self.bind, Wire::DEEP),
        ]
        .into_iter()
        .find(|mode| mode.0);
        // Another mode starts from its own defaults.
        let base = mode
            .map(|mode| mode.1)
            .filter(|mode| (mode.shallow, mode.core) != (base.shallow, base.core))
            .unwrap_or(base);
        Wire {
            flags: self.flags.unwrap_or(if self.bind && !base.bind {
                Wire::BIND.flags
            } else {
                base.flags
            }),
            mask: self.mask.unwrap_or(base.mask),
            bind: self.bind || base.bind,
            envelope: self.envelope || base.envelope,
            skip_deprecated: self.skip_deprecated || base.skip_deprecated,
            strict: self.strict,
            ..base
        }
    }

    fn game(&self, session: &Session) -> Result<Game> {
        let game = Game::new(&session.context);
        self.tables.iter().try_for_each(|tables| game.load_tables(tables))?;
        self.install.iter().try_for_each(|install| game.open_install(install)).map(|()| game)
    }
}

pub fn decode(session: &Session, arguments: &Decode, out: &mut Output) -> Result<Verdict> {
    let (game, wire, mut verdict) =
        (arguments.wire.game(session)?, arguments.wire.over(Wire::DEEP), Verdict::Success);
    for blob in &arguments.blobs {
        match parse(blob, |data| game.decode(data, wire)) {
            Ok(object) => json::write(&object, &session.json(&arguments.json), &mut *out)?,
            Err(error) => (_, verdict) = (complain(&error), Verdict::Failure),
        }
    }
    Ok(verdict)
}

pub fn encode(session: &Session, arguments: &Encode) -> Result<Verdict> {
    let object = parse(&arguments.json, |text| {
        json::parse_instance(&session.context, text, arguments.wire.over(Wire::DEEP))
    })?;
    let encoded = object.encode(arguments.wire.over(object.wire()?.unwrap_or_default()));
    write(&arguments.output, &encoded.map_err(|error| error.in_file(label(&arguments.json)))?)?;
    Ok(Verdict::Success)
}

pub fn spawn(session: &Session, arguments: &Spawn) -> Result<Verdict> {
    let game = arguments.wire.game(session)?;
    let object = game.spawn(arguments.template_id, None)?;
    for name in game.unmapped_behaviors(arguments.template_id)? {
        warn(format_args!(
            "no class is known for the behavior `{}`, so its slot is null",
            Printable(name.as_bytes())
        ));
    }
    for (path, value) in &arguments.set {
        let (owner, name) = path.rsplit_once('/').unwrap_or(("", path));
        object.at(owner)?.set(name, value)?;
    }
    write(&arguments.output, &object.encode(arguments.wire.over(Wire::CORE))?)?;
    Ok(Verdict::Success)
}

pub fn hash(Hash { texts, type_name }: &Hash, out: &mut Output) -> Result<Verdict> {
    for text in texts {
        writeln!(
            out,
            "{}",
            type_name.as_ref().map_or_else(
                || qkcore::string_id(text),
                |type_name| qkcore::property_hash(type_name, text)
            )
        )?;
    }
    Ok(Verdict::Success)
}

pub fn types(session: &Session, arguments: &Types, out: &mut Output) -> Result<Verdict> {
    let (types, mut line) =
        (session.context.types(), |text: String| writeln!(out, "{}", Printable(text.as_bytes())));
    if types.classes().len() == 0 {
        return Err(Error::new(
            ErrorKind::Misuse,
            "give a type list with --types, or in QKC_TYPES",
        ));
    }
    let Some(wanted) = &arguments.class else {
        types
            .classes()
            .try_for_each(|class| line(format!("{:>10}  {}", class.hash(), class.name())))?;
        return Ok(Verdict::Success);
    };
    let Some(class) = types.class(wanted).or_else(|| types.class_by_hash(wanted.parse().ok()?))
    else {
        let similar: Vec<_> = types
            .classes()
            .map(|class| class.name())
            .filter(|name| name.to_lowercase().contains(&wanted.to_lowercase()))
            .take(10)
            .collect();
        let advice = if similar.is_empty() {
            String::new()
        } else {
            format!("; it has {}", similar.join(", "))
        };
        return Err(Error::new(
            ErrorKind::UnknownType,
            format!("the type list has no class `{wanted}`{advice}"),
        ));
    };
    line(format!("{} (hash {})", class.name(), class.hash()))?;
    class.bases().try_for_each(|base| line(format!("  is a {base}")))?;
    for property in class.properties() {
        let (list, default) = (
            if property.is_list() { "[]" } else { "" },
            property.stated_default().map(|default| format!(" = {default}")),
        );
        let (name, key, flags) = (property.name(), property.key().0, property.flags());
        line(format!(
            "  {name}: {}{list}{} (hash {key}, flags {flags})",
            property.type_name(),
            default.unwrap_or_default()
        ))?;
        property
            .options()
            .try_for_each(|(option, value)| line(format!("      {option} = {value}")))?;
    }
    Ok(Verdict::Success)
}
