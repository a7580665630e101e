//! P/Invoke declarations, in C# that Mono, Unity and .NET all compile.

use super::api::{Api, Function, Record, Type, Variable};
use super::{NOTICE, join};

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

const PRELUDE: &str = "
// The C interface, under the names of qkcore.h, whose opening comment has the rules that all
// functions share. Each function that takes text has an overload for strings, passed as UTF-8.
using System;
using System.Runtime.InteropServices;

namespace QkCore
{
";

const NATIVE: &str = r#"    /// <summary>The constants and functions.</summary>
    public static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "qkcore";
#endif
        static readonly System.Text.Encoding Strict = new System.Text.UTF8Encoding(false, true);

        static byte[] Terminated(string text)
        {
            return text == null ? null : Strict.GetBytes(text + "\0");
        }

        static UIntPtr LengthOf(string text)
        {
            return (UIntPtr)(text == null ? 0 : Strict.GetByteCount(text));
        }

        static byte[] CString(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
                throw new ArgumentException("a C string cannot hold a NUL");
            return Terminated(text);
        }

        /// <summary>As a length: the bytes end at a NUL.</summary>
        public static readonly UIntPtr QKC_NUL_TERMINATED = (UIntPtr)(void*)(-1L);

        /// <summary>As an index to insert at: after all the others.</summary>
        public static readonly UIntPtr QKC_LAST = QKC_NUL_TERMINATED;
"#;

pub fn declarations(api: &Api) -> String {
    let records = join(api.handles.iter().chain(&api.structs), "\n", record);
    let callbacks = join(&api.callbacks, "\n", |callback| {
        format!(
            "{}    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n    \
             public unsafe delegate {};\n",
            summary("    ", &callback.doc),
            heading(callback)
        )
    });
    let constants = join(&api.constants, "\n", |constant| {
        let (doc, kind) = (summary("        ", &constant.doc), spell(&constant.kind));
        format!("{doc}        public const {kind} {} = {};\n", constant.name, constant.value)
    });
    let functions = join(&api.functions, "\n", |function| {
        format!(
            "{}        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, \
             ExactSpelling = true)]\n        public static extern {};\n{}",
            summary("        ", &function.doc),
            heading(function),
            string_overload(function).unwrap_or_default()
        )
    });
    format!(
        "// {NOTICE}{PRELUDE}{records}\n{callbacks}\n{NATIVE}\n{constants}\n{functions}    }}\n}}\n"
    )
}

pub fn identifier(name: &str) -> String {
    format!("{}{name}", if KEYWORDS.split(' ').any(|keyword| keyword == name) { "@" } else { "" })
}

fn summary(indent: &str, doc: &[String]) -> String {
    let text = join(doc, &format!("\n{indent}///"), |line| {
        line.replace('&', "&amp;").replace('<', "&lt;")
    });
    format!("{indent}/// <summary>{}</summary>\n", text.trim_start())
}

fn record(record: &Record) -> String {
    let fields = join(&record.fields, "", |field| {
        // A delegate would keep the struct from being pointed to.
        let kind = match &field.kind {
            Type::Callback(name) => format!("IntPtr /* {name} */"),
            kind => spell(kind),
        };
        let doc = summary("        ", &field.doc);
        format!("{doc}        public {kind} {};\n", identifier(&field.name))
    });
    let doc = summary("    ", &record.doc);
    format!("{doc}    public unsafe struct {}\n    {{\n{fields}    }}\n", record.name)
}

fn declare(parameter: &Variable) -> String {
    format!("{} {}", spell(&parameter.kind), identifier(&parameter.name))
}

fn heading(function: &Function) -> String {
    let parameters = join(&function.parameters, ", ", declare);
    format!("{} {}({parameters})", spell(&function.result), function.name)
}

/// The function with a string for each `const char *` and the length after it.
fn string_overload(function: &Function) -> Option<String> {
    let text = Type::Pointer { to: Box::new(Type::Char), is_const: true };
    let (mut declared, mut pinned, mut passed) = (Vec::new(), Vec::new(), Vec::new());
    let mut parameters = function.parameters.iter().peekable();
    while let Some(parameter) = parameters.next() {
        let (plain, name) = (&parameter.name, identifier(&parameter.name));
        if parameter.kind != text {
            declared.push(declare(parameter));
            passed.push(name);
            continue;
        }
        declared.push(format!("string {name}"));
        passed.push(format!("{plain}_utf8"));
        if parameters.next_if(|next| next.name == format!("{plain}_length")).is_some() {
            pinned.push(format!("{plain}_utf8 = Terminated({name})"));
            passed.push(format!("LengthOf({name})"));
        } else {
            pinned.push(format!("{plain}_utf8 = CString({name})"));
        }
    }
    let Function { name, result, doc, .. } = function;
    (!pinned.is_empty()).then(|| {
        format!(
            "\n{}        public static {} {name}({})\n        {{\n            \
             fixed (byte* {})\n                return {name}({});\n        }}\n",
            summary("        ", doc),
            spell(result),
            declared.join(", "),
            pinned.join(", "),
            passed.join(", ")
        )
    })
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Void => "void".into(),
        Type::Char => "byte".into(),
        Type::Size => "UIntPtr".into(),
        Type::Float => "float".into(),
        Type::Double => "double".into(),
        Type::Integer { signed, bits } => {
            let names =
                [["byte", "sbyte"], ["ushort", "short"], ["uint", "int"], ["ulong", "long"]];
            names[(bits / 8).ilog2() as usize][usize::from(*signed)].into()
        }
        Type::Handle(name) | Type::Struct(name) | Type::Callback(name) => name.clone(),
        Type::Pointer { to, .. } => format!("{}*", spell(to)),
    }
}
