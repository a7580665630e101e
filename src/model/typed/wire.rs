//! The settings that both ends of serialized objects must agree on.

/// How objects are, or are to be, serialized. The default is deep, flags 0, mask 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    /// Values only, with no sizes or property hashes.
    pub shallow: bool,
    /// Six-byte CoreObject headers at every depth. Implies `shallow`.
    pub core: bool,
    /// The serializer flags: [`Self::STATEFUL`] and the others.
    pub flags: u32,
    /// A property is written when it has all of these flags.
    pub mask: u32,
    /// The `BINd` magic comes first. Implies [`Self::STATEFUL`]. Decoding finds it by itself.
    pub bind: bool,
    /// A message's envelope is around it all.
    pub envelope: bool,
    /// The envelope holds its data as it is, not compressed.
    pub stored_envelope: bool,
    /// Shallow data leaves out deprecated properties, as some servers do.
    pub skip_deprecated: bool,
    /// Decoding refuses classes and properties that the type list lacks, instead of keeping them.
    pub strict: bool,
}

impl Wire {
    /// The flags are stored in front of the data, and replace the configured ones.
    pub const STATEFUL: u32 = 1;
    /// Lengths take 8 or 32 bits.
    pub const COMPACT_LENGTHS: u32 = 2;
    /// Enums and bit sets are text.
    pub const TEXT_ENUMS: u32 = 4;
    /// A marker says whether the body is compressed.
    pub const COMPRESSION: u32 = 8;
    /// Delta properties are always written.
    pub const ALL_DELTAS: u32 = 16;

    /// Deep data.
    pub const DEEP: Self = Self {
        shallow: false,
        core: false,
        flags: 0,
        mask: 7,
        bind: false,
        envelope: false,
        stored_envelope: false,
        skip_deprecated: false,
        strict: false,
    };
    /// The game's files.
    pub const BIND: Self = Self { bind: true, flags: 7, ..Self::DEEP };
    /// Most messages.
    pub const SHALLOW: Self = Self { shallow: true, mask: 24, ..Self::DEEP };
    /// A player's own CoreObjects. Those shown to other players have mask 28.
    pub const CORE: Self = Self { core: true, ..Self::SHALLOW };

    /// With what each setting implies filled in.
    pub(crate) fn completed(self) -> Self {
        Self {
            shallow: self.shallow || self.core,
            flags: self.flags | u32::from(self.bind),
            ..self
        }
    }

    #[inline]
    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// The flags that change how a value is spelled.
    #[inline]
    pub(crate) fn value_flags(&self) -> u32 {
        self.flags & (Self::COMPACT_LENGTHS | Self::TEXT_ENUMS)
    }
}

impl Default for Wire {
    fn default() -> Self {
        Self::DEEP
    }
}
