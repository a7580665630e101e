//! From a template to a new CoreObject.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::session::{Mapping, Session, Template};
use super::{CoreIds, Game};
use crate::archive::{Object, TEMPLATE_ID};
use crate::error::{Result, error, fail};
use crate::formats::property::{BEHAVIOR_SLOTS, CoreClasses};
use crate::model::typed::{
    Checked, CoreHeader, Identity, PropertyClass, PropertyKey, PropertyType, TypedBuilder,
    TypedTable, string_id,
};
use crate::model::{Kind, Value};

const SCALE: &str = "m_fScale";
const BEHAVIOR_NAME_ID: &str = "m_behaviorTemplateNameID";

/// Adds the property at `index` with `value` if it is called `name`, and says whether it is.
fn preset(
    builder: &mut TypedBuilder,
    class: PropertyClass,
    index: u32,
    name: &str,
    value: Value,
) -> Result<bool> {
    let property = &class.types.properties[index as usize];
    if property.name() == name {
        let slot = Checked::whole(property, &value)
            .map_err(|error| error.under(name))?
            .put(index, &mut builder.store);
        builder.slot(slot);
    }
    Ok(property.name() == name)
}

impl Session {
    fn ids(&self, template_id: u32, template: &Template) -> Result<CoreIds> {
        let class = template.table.nodes[0]
            .identity
            .class
            .and_then(|class| self.types.class_at(class as usize));
        let (name, tables) = (class.map_or("", |class| class.name()), &self.settings.tables);
        let answer =
            self.settings.hooks.as_ref().and_then(|hooks| hooks.core_ids(template_id, name));
        let listed = || {
            tables
                .template_ids
                .get(&template_id)
                .or_else(|| class?.lineage().find_map(|class| tables.template_classes.get(class)))
                .copied()
        };
        answer.or_else(listed).ok_or_else(|| {
            error!(
                UnknownType,
                "no core ID is known for template {template_id}, a {name}; \
                 add one to `template_classes` or `template_ids` in a tables file"
            )
        })
    }

    fn behavior_instance(
        &self,
        builder: &mut TypedBuilder,
        class: Option<u32>,
        name: &str,
    ) -> Result<()> {
        let Some(class) = class.and_then(|class| self.types.class_at(class as usize)) else {
            builder.leaf(Kind::Null, Identity::default());
            return Ok(());
        };
        builder.default_instance(class, None, |builder, index| {
            preset(builder, class, index, BEHAVIOR_NAME_ID, string_id(name).into())
        })
    }

    fn core_object(
        &self,
        header: CoreHeader,
        template: Option<&Template>,
    ) -> Result<Arc<TypedTable>> {
        let class = PropertyClass { types: &self.types, index: self.of_core_id(header.core_id)? };
        let full_id = u64::from(header.template_id) | u64::from(header.namespace_id) << 40;
        let mut builder = TypedBuilder::default();
        builder.default_instance(class, Some(header), |builder, index| {
            let property = &self.types.properties[index as usize];
            let Some(template) = template.filter(|_| {
                property.hash == BEHAVIOR_SLOTS
                    && property.is_list
                    && property.value_type == PropertyType::Object
            }) else {
                return Ok(preset(builder, class, index, TEMPLATE_ID, full_id.into())?
                    || preset(builder, class, index, SCALE, 1.0.into())?);
            };
            builder.child_slot(index);
            let slots = builder.open(Kind::List, Identity::default());
            for (class, name) in template.classes.iter().zip(&template.names) {
                self.behavior_instance(builder, *class, name.as_deref().unwrap_or_default())?;
            }
            builder.close(slots);
            Ok::<_, crate::Error>(true)
        })?;
        Ok(builder.finish(self.types.clone(), None))
    }
}

impl Game {
    /// A new CoreObject from a template, with one behavior slot for each of the template's.
    ///
    /// A behavior with no known class gets a null slot; [`Self::unmapped_behaviors`] names those.
    /// From `info` come all properties of matching name and type, but the template ID, the
    /// behaviors and a scale of zero.
    pub fn spawn(&self, template_id: u32, info: Option<&Object>) -> Result<Object> {
        let version = (self.0.version.load(SeqCst), self.context().types_version());
        let object = match self.0.lanes.spawn(template_id, version) {
            Some(object) => object,
            None => {
                let prototype = self.prototype(template_id)?;
                self.0.lanes.remember(template_id, version, &prototype, self.context());
                self.context().adopt(prototype)
            }
        };
        info.map_or(Ok(()), |info| copy_info(info, &object)).map(|()| object)
    }

    fn prototype(&self, template_id: u32) -> Result<Arc<TypedTable>> {
        let session = self.session();
        let template = session.template(template_id)?;
        let prototype = match template.prototype.get() {
            Some(prototype) => prototype,
            None => {
                let CoreIds(core_id, namespace_id) = session.ids(template_id, &template)?;
                let made = session.core_object(
                    CoreHeader { core_id, namespace_id, template_id },
                    Some(&template),
                )?;
                template.prototype.get_or_init(|| made)
            }
        };
        Ok(prototype.clone())
    }

    /// The names of a template's behaviors that neither the tables nor the type list give a class.
    pub fn unmapped_behaviors(&self, template_id: u32) -> Result<Vec<String>> {
        Ok(self.session().template(template_id)?.unmapped.clone())
    }

    /// A new CoreObject of the class of `header.core_id`, with no behaviors. It needs no install.
    pub fn new_core_object(&self, header: CoreHeader) -> Result<Object> {
        Ok(self.context().adopt(self.session().core_object(header, None)?))
    }

    /// Appends a slot for the behavior called `name`, and returns it: an instance, or a null if the
    /// client is known to have no class for it.
    pub fn add_behavior(&self, object: &Object, name: &str) -> Result<Object> {
        let (session, mut builder) = (self.session(), TypedBuilder::default());
        let class = match session.behavior(name) {
            Mapping::Class(class) => Some(class),
            Mapping::Null => None,
            Mapping::Unknown => fail!(
                UnknownType,
                "no class of the type list is known for `{name}`; add it to `behaviors` in a tables file"
            ),
        };
        session.behavior_instance(&mut builder, class, name)?;
        let behavior = self.context().adopt(builder.finish(session.types.clone(), None));
        behavior.clone_into(&object.property_child(PropertyKey(BEHAVIOR_SLOTS))?, None)
    }

    /// The behavior template that a CoreObject's slot was made from; `None` beyond the template's.
    pub fn behavior_template(&self, object: &Object, slot: usize) -> Result<Option<Object>> {
        let header = object.core_header()?;
        if header.core_id == 0 {
            return object.here(|| fail!(WrongType, "this is not a CoreObject"));
        }
        self.template(header.template_id)?
            .child_named("m_behaviors")?
            .map_or(Ok(None), |behaviors| behaviors.child(slot))
    }
}

fn copy_info(info: &Object, object: &Object) -> Result<()> {
    let (Some(from), Some(to)) = (info.instance()?, object.instance()?) else {
        return info.here(|| fail!(WrongType, "an info object is an instance of a property class"));
    };
    let (view, class) = (from.view(), to.view().class());
    for (position, slot) in view.slots.iter().enumerate() {
        let Some(given) = view
            .property(slot)
            .filter(|given| given.name() != TEMPLATE_ID && given.hash != BEHAVIOR_SLOTS)
        else {
            continue;
        };
        let own = class.and_then(|class| class.property(given.name()));
        let Some(own) =
            own.filter(|own| own.type_name == given.type_name && own.is_list == given.is_list)
        else {
            continue;
        };
        if let Some(child) = view
            .is_child(slot)
            .then(|| info.child(view.children_before(position)))
            .transpose()?
            .flatten()
        {
            child.clone_into(object, object.property_child(own.key())?.index())?;
        } else if !(given.name() == SCALE && view.value(slot) == Value::Float(0.0)) {
            object.set_value(own.key(), view.value(slot))?;
        }
    }
    Ok(())
}
