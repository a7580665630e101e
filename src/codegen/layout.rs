//! One program in each language that prints where its compiler puts every field. Each line is a
//! field's name, its offset, its size, and the size of its struct.

use super::api::{Api, Type};
use super::{csharp, join, pascal};

/// A line from `each`, given the struct's name and the field's name and type, for all fields.
fn fields(api: &Api, each: impl Fn(&str, &str, &Type) -> String) -> String {
    join(&api.structs, "", |record| {
        join(&record.fields, "", |field| each(&record.name, &field.name, &field.kind) + "\n")
    })
}

/// An array of the lines, for `src/ffi/layout.rs`.
pub fn rust(api: &Api) -> String {
    format!("[\n{}]\n", fields(api, |record, field, _| format!("place!({record}, {field}),")))
}

pub fn c(api: &Api) -> String {
    let lines = fields(api, |record, field, _| {
        format!(
            "printf(\"{record}.{field} %d %d %d\\n\", (int)offsetof({record}, {field}), \
             (int)sizeof((({record} *)0)->{field}), (int)sizeof({record}));"
        )
    });
    format!("#include <stdio.h>\n#include \"qkcore.h\"\nint main(void) {{\n{lines}return 0;\n}}\n")
}

pub fn pascal(api: &Api) -> String {
    let lines = fields(api, |record, field, kind| {
        let place = format!("{record}(nil^).{}", pascal::identifier(field));
        // `@` of a callback would be the procedure that it names.
        let address = if matches!(kind, Type::Callback(_)) { "@@" } else { "@" };
        format!(
            "WriteLn('{record}.{field} ', qkc_size({address}{place}), ' ', SizeOf({place}), ' ', \
             SizeOf({record}));"
        )
    });
    format!("program layout;\n{{$MODE DELPHI}}\nuses qkcore;\nbegin\n{lines}end.\n")
}

pub fn csharp(api: &Api) -> String {
    let lines = fields(api, |record, field, _| {
        let name = csharp::identifier(field);
        format!(
            "{{ {record} it; var at = &it.{name}; System.Console.WriteLine(\"{record}.{field} \
             {{0}} {{1}} {{2}}\", (byte*)at - (byte*)&it, (byte*)(at + 1) - (byte*)at, \
             sizeof({record})); }}"
        )
    });
    format!("using QkCore;\nunsafe class Layout {{\nstatic void Main() {{\n{lines}}}\n}}\n")
}
