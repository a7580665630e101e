//! The C header, and the list of exports for Windows linkers.

use super::api::Api;
use super::{NOTICE, join};

const CONVENTION: &str = "QKC_CALL ";

/// cbindgen's header, with what it has no setting for.
pub fn header(bindings: &cbindgen::Bindings) -> String {
    let mut plain = Vec::new();
    bindings.write(&mut plain);
    let (mut header, mut in_signature) = (String::new(), false);
    for line in String::from_utf8_lossy(&plain).lines() {
        if line.starts_with("#endif") && line.contains("QKCORE_H") {
            header += "#ifdef QKC_PACKED_\n#pragma pack(pop)\n#undef QKC_PACKED_\n#endif\n\n";
        }
        let starts_signature = convention_at(line);
        header += &match (starts_signature, line.split_once(" // ")) {
            (Some(at), _) => format!("{}{CONVENTION}{}\n", &line[..at], &line[at..]),
            _ if in_signature => format!("{}{line}\n", " ".repeat(CONVENTION.len())),
            // C89 has no `//`, which cbindgen writes after its own directives.
            (_, Some((code, comment))) => format!("{} /* {comment} */\n", code.trim_end()),
            _ => format!("{line}\n"),
        };
        in_signature = (in_signature || starts_signature.is_some()) && !line.ends_with(';');
    }
    header
}

/// Where the calling convention goes, if the line starts a function or a callback's type.
fn convention_at(line: &str) -> Option<usize> {
    let (before, _) = line.split_once('(').filter(|_| line.starts_with(char::is_lowercase))?;
    if line.starts_with("typedef") { Some(before.len() + 1) } else { before.rfind("qkc_") }
}

pub fn module_definition(api: &Api) -> String {
    let exports = join(&api.functions, "", |function| format!("    {}\n", function.name));
    format!("; {NOTICE}\nLIBRARY qkcore.dll\nEXPORTS\n{exports}")
}
