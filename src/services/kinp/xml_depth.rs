//! The XML parser recurses without a limit, so depth is measured before it runs.

use crate::error::{Result, fail};

/// Message definitions are four levels deep.
const MAX_DEPTH: usize = 32;

/// Anything malformed is left for the parser to name.
pub(super) fn check(mut xml: &str) -> Result<()> {
    let mut depth = 0usize;
    while let Some((_, markup)) = xml.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find_map(|(start, end)| Some((markup.strip_prefix(start)?, end)));
        if let Some((inside, end)) = skipped {
            xml = inside.split_once(end).map_or("", |parts| parts.1);
            continue;
        }
        let tag;
        (tag, xml) = markup.split_at(tag_len(markup));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            fail!(Limit, "XML elements are nested deeper than the limit of {MAX_DEPTH}");
        }
    }
    Ok(())
}

/// Up to the first `>` that is not in an attribute's value.
fn tag_len(markup: &str) -> usize {
    let mut quote = None;
    let ends_tag = |byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    markup.bytes().position(ends_tag).unwrap_or(markup.len())
}
