//! Unpacks Daikatana's run-length and back-reference codes.

use super::codec::{damaged_stream, wrong_size};
use crate::error::Result;

pub(super) fn unpack(mut packed: &[u8], output: &mut [u8]) -> Result<()> {
    let (stated, mut at) = (output.len(), 0);
    while let Some(&code) = packed.split_off_first() {
        let code = usize::from(code);
        let (len, operand_len) = match code {
            0..=63 => (code + 1, code + 1),
            64..=127 => (code - 62, 0),
            128..=191 => (code - 126, 1),
            192..=253 => (code - 190, 1),
            254 => continue,
            _ => break,
        };
        let operand = packed.split_off(..operand_len).ok_or_else(damaged_stream)?;
        let end = at + len;
        if end > stated {
            return Err(wrong_size(stated as u64, "more"));
        }
        match code {
            0..=63 => output[at..end].copy_from_slice(operand),
            64..=191 => output[at..end].fill(operand.first().copied().unwrap_or(0)),
            _ => {
                let from =
                    at.checked_sub(usize::from(operand[0]) + 2).ok_or_else(damaged_stream)?;
                // Byte by byte, since a copy may overlap what it writes.
                (0..len).for_each(|step| output[at + step] = output[from + step]);
            }
        }
        at = end;
    }
    if at == stated { Ok(()) } else { Err(wrong_size(stated as u64, &at.to_string())) }
}

#[cfg(test)]
mod tests {
    use super::unpack;

    #[test]
    fn each_code_unpacks() {
        let mut output = [0xAA; 11];
        unpack(b"\x01AB\x41\x82C\xC0\x07\xFF", &mut output).unwrap();
        assert_eq!(&output, b"AB\0\0\0CCCCAB");
    }

    #[test]
    fn a_copy_from_before_the_start_or_a_wrong_size_is_refused() {
        assert!(unpack(b"\x00A\xC0\x00", &mut [0; 3]).is_err());
        assert!(unpack(b"\x01AB", &mut [0; 3]).is_err());
        assert!(unpack(b"\x01AB", &mut [0; 1]).is_err());
    }
}
