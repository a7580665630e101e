//! Passes null in each pointer argument of each export. The calls come from the header, so a new
//! function is covered at once.

use std::fmt::Write;

use crate::program::{ROOT, generated, run, sample, samples};

struct Function<'a> {
    documentation: &'a str,
    returns: &'a str,
    name: &'a str,
    /// Each one's type without `const` and `struct`, and its name.
    arguments: Vec<(String, &'a str)>,
}

fn split_name(declaration: &str) -> (&str, &str) {
    declaration.split_at(declaration.rfind([' ', '*', '\n']).map_or(0, |before| before + 1))
}

fn functions(header: &str) -> impl Iterator<Item = Function<'_>> {
    header.split_once("extern \"C\" {").unwrap().1.split("/**").skip(1).map(|item| {
        let (documentation, declaration) = item.split_once("*/").unwrap();
        let (head, rest) = declaration.split_once('(').unwrap();
        let (returns, name) = split_name(head.trim());
        let arguments = rest.split_once(')').unwrap().0.split(',').filter(|one| *one != "void");
        let arguments = arguments.map(|one| split_name(one.trim())).map(|(type_name, name)| {
            (type_name.replace("struct ", "").replace("const", "").replace(' ', ""), name)
        });
        Function { documentation, returns, name, arguments: arguments.collect() }
    })
}

const HANDLES: &str = "archive buffer bytes context game message object objects protocol report search \
                       specifics splitter stream types";

/// A sound argument, and for a new handle the statement that frees it.
fn sound(type_name: &str, name: &str, slot: usize) -> (String, Option<String>) {
    let base = type_name.trim_end_matches('*');
    let handle =
        base.strip_prefix("qkc_").filter(|base| HANDLES.split(' ').any(|one| one == *base));
    let argument = match (type_name, handle) {
        ("qkc_error**", _) => "&error".into(),
        ("qkc_object**", _) if name == "objects" => "(const qkc_object *[]){object}".into(),
        (_, Some(handle)) if type_name.ends_with("**") => {
            return (
                format!("({base} **)&made[{slot}]"),
                Some(format!("qkc_{handle}_free(made[{slot}]);")),
            );
        }
        (_, Some(handle)) => handle.into(),
        ("char**", _) => "(const char *[]){\"a\"}".into(),
        ("char*" | "void*", _) => "(char[8]){\"a\"}".into(),
        ("qkc_write_fn", _) => "write_fn".into(),
        ("qkc_host_file*", _) => {
            "&(qkc_host_file){.size = sizeof(qkc_host_file), .read = no_read}".into()
        }
        _ if ["options*", "wire*", "hooks*"].iter().any(|sized| type_name.ends_with(sized)) => {
            format!("&({base}){{.size = sizeof({base})}}")
        }
        _ if base != type_name => format!("&({base}){{0}}"),
        _ => "1".into(),
    };
    (argument, None)
}

impl Function<'_> {
    /// The header says so for all functions, or in this one's comment.
    fn allows_null(&self, name: &str) -> bool {
        let mut sentences = self.documentation.split(". ");
        ["error", "options", "wire", "user"].contains(&name)
            || sentences.any(|one| one.contains("null") && one.contains(&format!("`{name}`")))
    }

    fn call_with_null(&self, null: usize) -> String {
        let arguments = self.arguments.iter().enumerate().map(|(slot, (type_name, name))| {
            if slot == null { ("NULL".into(), None) } else { sound(type_name, name, slot) }
        });
        let (arguments, frees): (Vec<_>, Vec<_>) = arguments.unzip();
        let (call, name) =
            (format!("{}({})", self.name, arguments.join(", ")), self.arguments[null].1);
        if !self.arguments.iter().any(|argument| argument.0 == "qkc_error**")
            || !self.returns.contains("status")
        {
            return format!("(void){call}; calls++;");
        }
        let refusal =
            if self.allows_null(name) { "NULL".into() } else { format!("\"`{name}` is null\"") };
        let frees: String = frees.into_iter().flatten().collect();
        format!(
            "{{ void *made[16] = {{0}}; make_handles(argv[1]); judge(\"{} {name}\", {refusal}, {call}); \
             {frees} (void)made; free_handles(); }}",
            self.name
        )
    }
}

#[test]
fn null_in_any_pointer_argument_is_allowed_or_refused_by_name() {
    let (header, folder) = (generated("qkcore.h"), samples());
    let (mut body, mut count) = (String::new(), 0);
    for function in functions(&header) {
        for (slot, (type_name, _)) in function.arguments.iter().enumerate() {
            if type_name.ends_with('*') || type_name.ends_with("_fn") {
                writeln!(body, "{}", function.call_with_null(slot)).unwrap();
                count += 1;
            }
        }
    }
    let source = folder.path().join("nulls.c");
    let end = r#"printf("%d calls\n", calls); return argc != 2 || failures > 0;"#;
    let program = format!(
        "#include \"{ROOT}/tests/misuse/nulls.h\"\nint main(int argc, char **argv) {{\n{body}{end} }}\n"
    );
    std::fs::write(&source, program).unwrap();
    let printed = run(source.to_str().unwrap(), folder.path(), &[&sample("GameMessages.xml")]);
    print!("{printed}");
    assert!(count > 600 && printed == format!("{count} calls\n"));
}
