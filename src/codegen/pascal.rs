//! The Pascal unit, in the dialect that Delphi 7 to 12 and Free Pascal share.

use std::collections::BTreeMap;

use super::api::{Api, Constant, Function, Record, Type};
use super::{NOTICE, comment, join};

/// Reserved words, and names that a field or parameter would hide from the declarations after it.
const TAKEN: &str = "and array as asm begin byte cardinal case class const constructor destructor \
    div do double downto else end except exports file finalization finally for function goto if \
    implementation in inherited initialization inline integer interface is label library mod nil \
    not object of on operator or out packed pointer private procedure program property protected \
    public published raise record repeat result set shl shr single string then threadvar to try \
    type unit until uses var while with word xor";

const PRELUDE: &str = "
// The C interface, under the names of qkcore.h, whose opening comment has the rules that all
// functions share. A name that Pascal has taken gets an underscore after it.
unit qkcore;

{$IFDEF FPC}
  {$MODE DELPHI}
  {$PACKRECORDS C}
{$ELSE}
  {$ALIGN 8}
{$ENDIF}

interface

type
  // Not NativeUInt, which has eight bytes in 32-bit Delphi 7 to 2007.
  qkc_size = {$IF SizeOf(Pointer) = 8} UInt64 {$ELSE} Cardinal {$IFEND};
  qkc_status = Integer;

const
  QKC_LIBRARY = {$IFDEF MSWINDOWS} 'qkcore.dll' {$ELSE}
    {$IFDEF FPC} 'qkcore' {$ELSE} 'libqkcore.so' {$ENDIF} {$ENDIF};
  // As a length: the bytes end at a NUL.
  QKC_NUL_TERMINATED = High(qkc_size);
  // As an index to insert at: after all the others.
  QKC_LAST = High(qkc_size);
";

pub fn unit(api: &Api) -> String {
    let constants = join(&api.constants, "", |constant| self::constant(api, constant));
    let pointers = pointers(api);
    let handles = join(&api.handles, "\n", record);
    let callbacks = join(&api.callbacks, "\n", |callback| {
        let doc = comment("  //", &callback.doc);
        format!("{doc}  {} = {};\n", callback.name, heading(callback, "", "    "))
    });
    let structs = join(&api.structs, "\n", record);
    let functions = join(&api.functions, "\n", |function| {
        let heading = heading(function, &format!(" {}", function.name), "  ");
        format!("{}{heading}; external QKC_LIBRARY;\n", comment("//", &function.doc))
    });
    format!(
        "// {NOTICE}{PRELUDE}{constants}\ntype\n{pointers}\n{handles}\n{callbacks}\n{structs}\n\
         {functions}\nimplementation\n\nend.\n"
    )
}

pub fn identifier(name: &str) -> String {
    format!("{name}{}", if TAKEN.split(' ').any(|taken| taken == name) { "_" } else { "" })
}

fn constant(api: &Api, constant: &Constant) -> String {
    let Constant { name, value, doc, .. } = constant;
    // Pascal ignores case, so `QKC_VERSION` would be `qkc_version`.
    let taken = api.functions.iter().any(|function| function.name.eq_ignore_ascii_case(name));
    format!("{}  {name}{} = {value};\n", comment("  //", doc), if taken { "_" } else { "" })
}

/// Parameters cannot spell a pointer type out, so each gets a name.
fn pointers(api: &Api) -> String {
    let parameters = api.functions.iter().chain(&api.callbacks).flat_map(|it| &it.parameters);
    let mut targets = BTreeMap::new();
    for variable in parameters.chain(api.structs.iter().flat_map(|record| &record.fields)) {
        let mut kind = &variable.kind;
        while let Type::Pointer { to, .. } = kind {
            if !matches!(**to, Type::Void | Type::Char) {
                // Shorter names first, since Delphi wants `Px` declared before `PPx`.
                targets.insert((spell(kind).matches('P').count(), spell(kind)), spell(to));
            }
            kind = to;
        }
    }
    join(targets, "", |((_, name), target)| format!("  {name} = ^{target};\n"))
}

fn record(record: &Record) -> String {
    let fields = join(&record.fields, "", |field| {
        let doc = comment("    //", &field.doc);
        format!("{doc}    {}: {};\n", identifier(&field.name), spell(&field.kind))
    });
    format!("{}  {} = record\n{fields}  end;\n", comment("  //", &record.doc), record.name)
}

fn heading(function: &Function, name: &str, indent: &str) -> String {
    let mut parameters = join(&function.parameters, ";", |parameter| {
        format!("\n{indent}{}: {}", identifier(&parameter.name), spell(&parameter.kind))
    });
    if !parameters.is_empty() {
        parameters = format!("({parameters})");
    }
    match &function.result {
        Type::Void => format!("procedure{name}{parameters}; cdecl"),
        result => format!("function{name}{parameters}: {}; cdecl", spell(result)),
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Void => unreachable!("void is only pointed to or returned"),
        Type::Char => "AnsiChar".into(),
        Type::Size => "qkc_size".into(),
        Type::Float => "Single".into(),
        Type::Double => "Double".into(),
        Type::Integer { signed, bits } => {
            let names = [
                ["Byte", "ShortInt"],
                ["Word", "SmallInt"],
                ["Cardinal", "Integer"],
                ["UInt64", "Int64"],
            ];
            names[(bits / 8).ilog2() as usize][usize::from(*signed)].into()
        }
        Type::Handle(name) | Type::Struct(name) | Type::Callback(name) => name.clone(),
        Type::Pointer { to, .. } => match &**to {
            Type::Void => "Pointer".into(),
            Type::Char => "PAnsiChar".into(),
            to => match spell(to) {
                own if own.contains("qkc_") => format!("P{own}"),
                // Apart from the System unit's own pointer types, which this unit must not hide.
                built_in => format!("Pqkc_{}", built_in.to_lowercase()),
            },
        },
    }
}
