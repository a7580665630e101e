//! The C interface as cbindgen parsed it, narrowed to what every host language can declare.
//! Anything else, such as a `bool` or an enum, stops the build.

use cbindgen::Bindings;
use cbindgen::ir::{self, IntKind, ItemContainer, Literal, PrimitiveType};

#[derive(Clone, PartialEq)]
pub enum Type {
    Void,
    Char,
    Size,
    Float,
    Double,
    Integer { signed: bool, bits: u8 },
    Handle(String),
    Struct(String),
    Callback(String),
    Pointer { to: Box<Type>, is_const: bool },
}

/// A field or a parameter.
pub struct Variable {
    pub name: String,
    pub kind: Type,
    pub doc: Vec<String>,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub result: Type,
    pub doc: Vec<String>,
}

/// A struct; without fields, a handle.
pub struct Record {
    pub name: String,
    pub fields: Vec<Variable>,
    pub doc: Vec<String>,
}

pub struct Constant {
    pub name: String,
    pub kind: Type,
    pub value: String,
    pub doc: Vec<String>,
}

#[derive(Default)]
pub struct Api {
    pub constants: Vec<Constant>,
    pub handles: Vec<Record>,
    pub callbacks: Vec<Function>,
    /// Each comes after those that it contains.
    pub structs: Vec<Record>,
    pub functions: Vec<Function>,
}

impl Api {
    pub fn of(bindings: &Bindings) -> Self {
        let reader = Reader(&bindings.items);
        let mut api = Self::default();
        for constant in &bindings.constants {
            api.constants.push(Constant {
                name: constant.export_name.clone(),
                kind: reader.kind(&constant.ty),
                value: number(&constant.value),
                doc: constant.documentation.doc_comment.clone(),
            });
        }
        for item in &bindings.items {
            match item {
                ItemContainer::OpaqueItem(handle) => api.handles.push(Record {
                    name: handle.export_name.clone(),
                    fields: Vec::new(),
                    doc: handle.documentation.doc_comment.clone(),
                }),
                ItemContainer::Struct(record) => api.structs.push(reader.record(record)),
                ItemContainer::Typedef(alias) => {
                    if let ir::Type::FuncPtr { ret, args, .. } = &alias.aliased {
                        let parameters = args.iter().map(|(name, kind)| (name, kind));
                        let (name, doc) = (&alias.export_name, &alias.documentation);
                        api.callbacks.push(reader.function(name, parameters, ret, doc));
                    }
                }
                other => panic!("not every host can declare {other:?}"),
            }
        }
        for function in &bindings.functions {
            let parameters = function.args.iter().map(|argument| (&argument.name, &argument.ty));
            let (name, doc) = (function.path.name(), &function.documentation);
            api.functions.push(reader.function(name, parameters, &function.ret, doc));
        }
        api
    }
}

fn number(literal: &Literal) -> String {
    match literal {
        Literal::Expr(digits) if digits.parse::<u64>().is_ok() => digits.clone(),
        Literal::PostfixUnaryOp { op: "-", value } => format!("-{}", number(value)),
        other => panic!("write the constant {other:?} as a plain number"),
    }
}

/// Looks names up among cbindgen's items.
struct Reader<'a>(&'a [ItemContainer]);

impl Reader<'_> {
    fn record(&self, record: &ir::Struct) -> Record {
        assert!(record.alignment.is_none(), "{} must have C's own alignment", record.export_name);
        let field = |field: &ir::Field| Variable {
            name: field.name.clone(),
            kind: self.kind(&field.ty),
            doc: field.documentation.doc_comment.clone(),
        };
        Record {
            name: record.export_name.clone(),
            fields: record.fields.iter().map(field).collect(),
            doc: record.documentation.doc_comment.clone(),
        }
    }

    fn function<'a>(
        &self,
        name: &str,
        parameters: impl Iterator<Item = (&'a Option<String>, &'a ir::Type)>,
        result: &ir::Type,
        doc: &ir::Documentation,
    ) -> Function {
        let passed = |kind| match self.kind(kind) {
            Type::Struct(_) => panic!("{name} passes a struct by value, where compilers disagree"),
            kind => kind,
        };
        let parameter = |(name, kind): (&Option<String>, _)| Variable {
            name: name.clone().expect("parameters have names"),
            kind: passed(kind),
            doc: Vec::new(),
        };
        Function {
            name: name.into(),
            parameters: parameters.map(parameter).collect(),
            result: passed(result),
            doc: doc.doc_comment.clone(),
        }
    }

    fn kind(&self, kind: &ir::Type) -> Type {
        match kind {
            ir::Type::Ptr { ty, is_const, .. } => {
                Type::Pointer { to: Box::new(self.kind(ty)), is_const: *is_const }
            }
            ir::Type::Path(path) => self.named(path.export_name()),
            ir::Type::Primitive(PrimitiveType::Void) => Type::Void,
            ir::Type::Primitive(PrimitiveType::Char) => Type::Char,
            ir::Type::Primitive(PrimitiveType::Float) => Type::Float,
            ir::Type::Primitive(PrimitiveType::Double) => Type::Double,
            &ir::Type::Primitive(PrimitiveType::Integer { signed, kind, .. }) => match kind {
                IntKind::Size | IntKind::SizeT if !signed => Type::Size,
                IntKind::B8 => Type::Integer { signed, bits: 8 },
                IntKind::B16 => Type::Integer { signed, bits: 16 },
                IntKind::B32 => Type::Integer { signed, bits: 32 },
                IntKind::B64 => Type::Integer { signed, bits: 64 },
                other => panic!("{other:?} has no fixed width"),
            },
            other => panic!("not every host can declare {other:?}"),
        }
    }

    fn named(&self, name: &str) -> Type {
        match self.0.iter().find(|item| item.deref().export_name() == name) {
            Some(ItemContainer::OpaqueItem(_)) => Type::Handle(name.into()),
            Some(ItemContainer::Struct(_)) => Type::Struct(name.into()),
            Some(ItemContainer::Typedef(alias)) => match &alias.aliased {
                ir::Type::FuncPtr { .. } => Type::Callback(name.into()),
                aliased => self.kind(aliased),
            },
            _ => panic!("{name} is not declared in src/ffi"),
        }
    }
}
