//! What compiled hosts depend on, one promise to a line. A compatible change only adds lines.

use super::api::{Api, Function, Record, Type};
use super::join;

pub fn promises(api: &Api) -> String {
    let lasting = api.constants.iter().filter(|constant| !constant.name.starts_with("QKC_VERSION"));
    let mut lines: Vec<_> = lasting
        .map(|constant| format!("constant {} = {}", constant.name, constant.value))
        .chain(api.callbacks.iter().map(|callback| format!("callback {}", signature(callback))))
        .chain(api.functions.iter().map(|function| format!("function {}", signature(function))))
        .chain(api.structs.iter().flat_map(fields))
        .collect();
    lines.sort();
    join(lines, "", |line| line + "\n")
}

/// The order and types of the fields decide the layout on every platform.
fn fields(record: &Record) -> Vec<String> {
    let mut lines: Vec<_> = (record.fields.iter().enumerate())
        .map(|(index, field)| {
            format!("struct {} field {index}: {} {}", record.name, spell(&field.kind), field.name)
        })
        .collect();
    let may_grow = record.fields[0].name == "size" && record.fields[0].kind == Type::Size;
    if !may_grow {
        lines.push(format!("struct {} has {} fields", record.name, record.fields.len()));
    }
    lines
}

/// With the parameters' names, so that swapping two of one type shows.
fn signature(function: &Function) -> String {
    let parameters = join(&function.parameters, ", ", |parameter| {
        format!("{} {}", spell(&parameter.kind), parameter.name)
    });
    format!("{}({parameters}): {}", function.name, spell(&function.result))
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Void => "void".into(),
        Type::Char => "char".into(),
        Type::Size => "size_t".into(),
        Type::Float => "float".into(),
        Type::Double => "double".into(),
        Type::Integer { signed, bits } => format!("{}int{bits}_t", if *signed { "" } else { "u" }),
        Type::Handle(name) | Type::Struct(name) | Type::Callback(name) => name.clone(),
        Type::Pointer { to, is_const } => {
            format!("{}{}*", spell(to), if *is_const { " const" } else { "" })
        }
    }
}
