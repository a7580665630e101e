//! One property of a class, and the names of its enum values.

use super::type_list::without_keyword;
use crate::model::Number;

/// How a property's values are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PropertyType {
    /// One bit.
    Bool,
    /// An integer of whole bytes.
    Int {
        /// Its size: 1, 2, 4 or 8.
        bytes: u8,
        /// Whether it can be negative.
        signed: bool,
    },
    /// An integer of 2 to 7, or 24, bits.
    Bits {
        /// Its size.
        bits: u8,
        /// Whether it can be negative.
        signed: bool,
    },
    /// A 32-bit float.
    Float,
    /// A 64-bit float.
    Double,
    /// A vector, colour, point, size, rectangle or matrix.
    Numbers {
        /// The type of each component.
        element: Number,
        /// How many there are.
        count: u8,
    },
    /// A string of any bytes.
    String,
    /// A string of 16-bit units.
    Wide,
    /// An enum or a set of bits.
    Enum,
    /// An object, or null.
    Object,
    /// A type whose layout nobody knows. Deep data carries it as it is.
    Opaque,
}

/// Finds a property without comparing names. It is the property's hash, so it serves every class
/// that has the property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PropertyKey(pub u32);

/// A property as a type list describes it.
#[derive(Clone, Debug)]
pub struct Property {
    pub(crate) name: Box<str>,
    pub(crate) type_name: Box<str>,
    pub(crate) hash: u32,
    pub(crate) flags: u32,
    pub(crate) is_list: bool,
    pub(crate) value_type: PropertyType,
    pub(crate) options: Vec<(Box<str>, u32)>,
    pub(crate) default: Option<Box<str>>,
}

impl PropertyType {
    pub(crate) fn of(type_name: &str, flags: u32) -> Self {
        let int = |bytes, signed| Self::Int { bytes, signed };
        let numbers = |element, count| Self::Numbers { element, count };
        match (type_name.as_bytes(), without_keyword(type_name)) {
            (b"std::string", _) => Self::String,
            (b"std::wstring", _) => Self::Wide,
            _ if type_name.starts_with("enum ")
                || flags & (Property::ENUM | Property::BITS) != 0 =>
            {
                Self::Enum
            }
            ([b'b', b'i', bits @ b'2'..=b'7'], _) => Self::Bits { bits: bits - b'0', signed: true },
            ([b'b', b'u', b'i', bits @ b'2'..=b'7'], _) => {
                Self::Bits { bits: bits - b'0', signed: false }
            }
            (_, "s24") => Self::Bits { bits: 24, signed: true },
            (_, "u24") => Self::Bits { bits: 24, signed: false },
            (_, "bool") => Self::Bool,
            (_, "char") => int(1, true),
            (_, "unsigned char") => int(1, false),
            (_, "short") => int(2, true),
            (_, "unsigned short" | "wchar_t") => int(2, false),
            (_, "int" | "long") => int(4, true),
            (_, "unsigned int" | "unsigned long") => int(4, false),
            (_, "__int64") => int(8, true),
            (_, "unsigned __int64" | "gid") => int(8, false),
            (_, "float") => Self::Float,
            (_, "double") => Self::Double,
            (_, "Point<float>") => numbers(Number::F32, 2),
            (_, "Vector3D" | "Euler") => numbers(Number::F32, 3),
            (_, "Quaternion" | "Rect<float>") => numbers(Number::F32, 4),
            (_, "Matrix3x3") => numbers(Number::F32, 9),
            (_, "Point<int>" | "Size<int>") => numbers(Number::I32, 2),
            (_, "Rect<int>") => numbers(Number::I32, 4),
            (_, "Point<unsigned int>") => numbers(Number::U32, 2),
            (_, "Point<unsigned char>") => numbers(Number::U8, 2),
            (_, "Color") => numbers(Number::U8, 4),
            (_, "SerializedBuffer" | "SimpleVert" | "SimpleFace") => Self::Opaque,
            _ => Self::Object,
        }
    }
}

impl Property {
    /// It is left out of deep data.
    pub const DEPRECATED: u32 = 1 << 6;
    /// It may be left out when it has not changed.
    pub const DELTA: u32 = 1 << 8;
    /// It is a set of bits.
    pub const BITS: u32 = 1 << 20;
    /// It is an enum.
    pub const ENUM: u32 = 1 << 21;

    /// The name, such as `m_globalID.m_full`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The C++ type; for a list, that of one element.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// How its values are held.
    pub fn value_type(&self) -> PropertyType {
        self.value_type
    }

    /// Its key, which is its hash.
    pub fn key(&self) -> PropertyKey {
        PropertyKey(self.hash)
    }

    /// The flags that masks select by.
    pub fn flags(&self) -> u32 {
        self.flags
    }

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        self.is_list
    }

    /// The names and values of an enum or bit set, in the type list's order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.options.iter().map(|(name, value)| (&**name, *value))
    }

    /// The default that the type list states, as it is spelled there.
    pub fn stated_default(&self) -> Option<&str> {
        self.default.as_deref()
    }

    /// For an object property, the class that its objects derive from, without its keyword.
    pub fn object_class(&self) -> &str {
        let bare = without_keyword(&self.type_name);
        let pointee = bare.strip_prefix("SharedPointer<").and_then(|inner| inner.strip_suffix('>'));
        without_keyword(pointee.unwrap_or(bare).trim_end_matches(['*', ' ']))
    }

    /// The number that an enum's text stands for: names or numbers, joined by `|`.
    pub fn enum_value(&self, text: &[u8]) -> Option<u32> {
        let words =
            str::from_utf8(text).ok()?.split('|').map(str::trim).filter(|word| !word.is_empty());
        let value = |word| {
            self.options()
                .find(|option| option.0 == word)
                .map(|option| option.1)
                .or_else(|| enum_number(word))
        };
        words.into_iter().try_fold(0, |all, word| Some(all | value(word)?))
    }

    /// The text for an enum's number. What has no name is written in decimal.
    pub fn enum_text(&self, value: u32) -> String {
        if self.flags & Self::BITS == 0 {
            return self
                .options()
                .find(|option| option.1 == value)
                .map_or_else(|| value.to_string(), |option| option.0.into());
        }
        let (mut names, mut rest) = (Vec::new(), value);
        for (name, bits) in self.options() {
            if value & bits == bits && rest & bits != 0 {
                names.push(name.to_owned());
                rest &= !bits;
            }
        }
        names.extend((rest != 0).then(|| rest.to_string()));
        names.join("|")
    }
}

/// Negative values are written both as they are and as their 32-bit image.
pub(crate) fn enum_number(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| text.parse().ok().map(i32::cast_unsigned))
}
