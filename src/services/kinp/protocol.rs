//! Message definitions, from the game's XML.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use roxmltree::{Document, Node};

use super::{Frame, Message};
use crate::archive::{Object, parse_file};
use crate::error::{Error, Position, Result, error, fail};
use crate::formats::text_files::utf8;
use crate::model::typed::{Checked, Property, PropertyType};

/// The definition of one message.
#[derive(Debug)]
pub struct MessageType {
    /// The name of its XML element, such as `MSG_NEWOBJECT`.
    pub name: String,
    /// The service that it belongs to.
    pub service: u8,
    /// Its number in that service, which shifts between game revisions.
    pub number: u8,
    /// The fields that are transmitted, in order. Their type names are DML's, such as `STR`.
    pub fields: Vec<Property>,
    defaults: Vec<Checked<'static>>,
}

/// The messages of any number of services.
#[derive(Clone, Debug, Default)]
pub struct Protocol {
    by_number: BTreeMap<(u8, u8), Arc<MessageType>>,
    by_name: foldhash::HashMap<String, Vec<Arc<MessageType>>>,
}

fn elements<'a, 'x>(parent: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.children().filter(Node::is_element)
}

/// The fields of a message or of `_ProtocolInfo`.
fn record<'a, 'x>(holder: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    elements(holder).filter(|child| child.has_tag_name("RECORD")).take(1).flat_map(elements)
}

fn at(node: Node, error: Error) -> Error {
    error.at(Position::Line(node.document().text_pos_at(node.range().start).row.into()))
}

fn byte(holder: Node, names: &[&str]) -> Result<Option<u8>> {
    let parse = |field: Node| {
        let text = field.text().unwrap_or_default().trim();
        text.parse().map_err(|_| {
            at(
                field,
                error!(Corrupt, "{} is `{text}`, not a number up to 255", field.tag_name().name()),
            )
        })
    };
    record(holder).find(|field| names.contains(&field.tag_name().name())).map(parse).transpose()
}

fn field(node: Node) -> Result<Property> {
    let name = node.tag_name().name();
    // The game's own files misspell the attribute, and leave it off one `GlobalID`.
    let type_name =
        ["TYPE", "TPYE", "TYP"].into_iter().find_map(|spelling| node.attribute(spelling));
    let type_name = type_name.or((name == "GlobalID").then_some("GID")).unwrap_or_default();
    let int = |bytes, signed| PropertyType::Int { bytes, signed };
    let value_type = match type_name {
        "BYT" => int(1, true),
        "UBYT" | "BOOL" => int(1, false),
        "SHRT" => int(2, true),
        "USHRT" => int(2, false),
        "INT" => int(4, true),
        "UINT" => int(4, false),
        "GID" => int(8, false),
        "FLT" => PropertyType::Float,
        "DBL" => PropertyType::Double,
        "STR" => PropertyType::String,
        "WSTR" => PropertyType::Wide,
        _ => {
            return Err(at(
                node,
                error!(Corrupt, "the field `{name}` has the unknown type `{type_name}`"),
            ));
        }
    };
    let default = node.text().filter(|text| !text.trim().is_empty()).map(Box::from);
    Ok(Property {
        name: name.into(),
        type_name: type_name.into(),
        hash: 0,
        flags: 0,
        is_list: false,
        value_type,
        options: Vec::new(),
        default,
    })
}

fn service(xml: &str) -> Result<(u8, Vec<MessageType>)> {
    super::xml_depth::check(xml)?;
    let document = Document::parse(xml)
        .map_err(|error| error!(Corrupt, "{error}").at(Position::Line(error.pos().row.into())))?;
    let mut by_name = BTreeMap::new();
    for element in elements(document.root_element()) {
        by_name.entry(element.tag_name().name()).or_insert(element);
    }
    let service = by_name
        .remove("_ProtocolInfo")
        .map(|info| byte(info, &["ServiceID"]))
        .transpose()?
        .flatten();
    let service = service.ok_or_else(|| {
        error!(
            WrongType,
            "there is no `_ProtocolInfo` with a `ServiceID`, so this does not define messages"
        )
    })?;
    let mut messages = Vec::<MessageType>::new();
    for (rank, (name, element)) in (1..).zip(by_name) {
        let number = byte(element, &["_MsgOrder", "_MsgType"])?.or(u8::try_from(rank).ok());
        let Some(number) =
            number.filter(|&number| messages.iter().all(|other| other.number != number))
        else {
            return Err(at(element, error!(Corrupt, "`{name}` has no number of its own")));
        };
        let sent = record(element).filter(|field| {
            !field.attribute("NOXFER").is_some_and(|flag| flag.eq_ignore_ascii_case("true"))
        });
        let fields: Vec<_> = sent.map(field).collect::<Result<_>>()?;
        let defaults = fields.iter().map(|field| Checked::default_of(field).into_owned()).collect();
        messages.push(MessageType { name: name.into(), service, number, fields, defaults });
    }
    Ok((service, messages))
}

impl Protocol {
    /// A protocol with no services.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the service that one XML file defines, in the place of any with its ID.
    pub fn add_xml(&mut self, xml: &[u8]) -> Result<()> {
        let (service, messages) = service(&utf8(xml))?;
        self.by_number.retain(|key, _| key.0 != service);
        self.by_name
            .values_mut()
            .for_each(|namesakes| namesakes.retain(|message| message.service != service));
        for message in messages.into_iter().map(Arc::new) {
            self.by_name.entry(message.name.clone()).or_default().push(message.clone());
            self.by_number.insert((service, message.number), message);
        }
        Ok(())
    }

    /// As [`Self::add_xml`], from a file.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<()> {
        parse_file(path.as_ref(), |xml| self.add_xml(xml))
    }

    /// Adds the service in an entry; or, given an archive, those in all its `*Messages*.xml`.
    /// After a failure, nothing has been added.
    pub fn add_from(&mut self, source: &Object) -> Result<()> {
        if source.entries_are_here().is_err() {
            return source.here(|| self.add_xml(&source.content()?));
        }
        let mut extended = self.clone();
        for entry in source.entries()? {
            let name = entry
                .path
                .rsplit(|&byte| byte == b'/')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            if name.ends_with(b".xml") && memchr::memmem::find(&name, b"messages").is_some() {
                let contents = entry.object.content()?;
                // Other files have such names too.
                if utf8(&contents).contains("<_ProtocolInfo") {
                    entry.object.here(|| extended.add_xml(&contents))?;
                }
            }
        }
        *self = extended;
        Ok(())
    }

    /// All definitions, by service and number.
    pub fn messages(&self) -> impl ExactSizeIterator<Item = &Arc<MessageType>> {
        self.by_number.values()
    }

    /// A message with its defaults. `service` is needed only where several have the name.
    pub fn new_message(&self, name: &str, service: Option<u8>) -> Result<Message> {
        let mut namesakes = self
            .by_name
            .get(name)
            .into_iter()
            .flatten()
            .filter(|found| service.is_none_or(|service| found.service == service));
        match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => Ok(Message::new(only.clone(), only.defaults.clone())),
            (Some(one), Some(other)) => fail!(
                Misuse,
                "services {} and {} both have `{name}`: say which",
                one.service,
                other.service
            ),
            (None, _) => fail!(UnknownType, "no message `{name}` is defined"),
        }
    }

    /// Reads the record of a data frame.
    pub fn parse(&self, frame: &Frame) -> Result<Message> {
        let &Frame::Data { service, number, record } = frame else {
            fail!(WrongType, "a control frame has no message")
        };
        let unknown = || {
            error!(
                UnknownType,
                "message {number} of service {service} is not defined; load the XML of the game revision that sent it"
            )
        };
        Message::parse(self.by_number.get(&(service, number)).ok_or_else(unknown)?.clone(), record)
    }
}
