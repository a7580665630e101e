//! The game's hashes of names.

/// The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.
pub fn string_id(text: impl AsRef<[u8]>) -> u32 {
    let mix = |hash: u32, (index, &byte): (usize, &u8)| {
        hash ^ u32::from(byte).wrapping_sub(32).rotate_left((index % 32 * 5) as u32)
    };
    text.as_ref().iter().enumerate().fold(0, mix).cast_signed().unsigned_abs()
}

/// The hash of a property's name alone.
pub fn name_hash(name: impl AsRef<[u8]>) -> u32 {
    name.as_ref()
        .iter()
        .fold(5381u32, |hash, &byte| hash.wrapping_mul(33).wrapping_add(byte.into()))
        & 0x7FFF_FFFF
}

/// The hash of a property. For a list, `type_name` is that of one element.
pub fn property_hash(type_name: impl AsRef<[u8]>, name: impl AsRef<[u8]>) -> u32 {
    string_id(type_name).wrapping_add(name_hash(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_the_games() {
        assert_eq!(string_id(""), 0);
        assert_eq!(string_id("std::string"), 1497788074);
        assert_eq!(string_id("class WizClientObject"), 766500222);
        assert_eq!(name_hash("m_packedName"), 307420154);
        assert_eq!(property_hash("unsigned int", "m_id"), 2301988666);
        assert_eq!(
            property_hash("class SharedPointer<class BehaviorInstance>", "m_inactiveBehaviors"),
            1850812559
        );
    }
}
