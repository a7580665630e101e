// Generated from src/ffi by build.rs; edit it there. MIT OR Apache-2.0.
// The C interface, under the names of qkcore.h, whose opening comment has the rules that all
// functions share. Each function that takes text has an overload for strings, passed as UTF-8.
using System;
using System.Runtime.InteropServices;

namespace QkCore
{
    /// <summary>An open file of any format.</summary>
    public unsafe struct qkc_archive
    {
    }

    /// <summary>The CoreObject buffer: encoded bytes, and the settings that they are in. Filling it again reuses
    /// its memory.</summary>
    public unsafe struct qkc_buffer
    {
    }

    /// <summary>Bytes that a call has made for the caller.</summary>
    public unsafe struct qkc_bytes
    {
    }

    /// <summary>The classes, type list and limits that files are opened with.</summary>
    public unsafe struct qkc_context
    {
    }

    /// <summary>A failure's details.</summary>
    public unsafe struct qkc_error
    {
    }

    /// <summary>What CoreObjects need beyond a type list: the core-ID and behavior tables, and the templates of an
    /// install. A template that cannot be had is `QKC_UNRESOLVED`.</summary>
    public unsafe struct qkc_game
    {
    }

    /// <summary>A message with a value in each field. Views of its values end when it is next changed.</summary>
    public unsafe struct qkc_message
    {
    }

    /// <summary>An object: a QuArK object, a file, a folder, or an instance of a property class. The handle
    /// survives moves, renames and saves. Several handles can name one object; compare their IDs.</summary>
    public unsafe struct qkc_object
    {
    }

    /// <summary>A list of objects that a call has found or made.</summary>
    public unsafe struct qkc_objects
    {
    }

    /// <summary>The message definitions of any number of services.</summary>
    public unsafe struct qkc_protocol
    {
    }

    /// <summary>Rows that a call has found: problems, differences, matches or names.</summary>
    public unsafe struct qkc_report
    {
    }

    /// <summary>Folders and archives in priority order, seen as one tree of files.</summary>
    public unsafe struct qkc_search
    {
    }

    /// <summary>An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.</summary>
    public unsafe struct qkc_specifics
    {
    }

    /// <summary>Finds frames in a stream that arrives in pieces of any size.</summary>
    public unsafe struct qkc_splitter
    {
    }

    /// <summary>A seekable reader of an entry's contents.</summary>
    public unsafe struct qkc_stream
    {
    }

    /// <summary>The classes of a game client. It never changes. Classes are known by their index in it, and a
    /// class, property or option beyond the last is `QKC_NOT_FOUND`.</summary>
    public unsafe struct qkc_types
    {
    }

    /// <summary>Bytes that belong to a handle. They are not NUL-terminated: print them with `%.*s`.</summary>
    public unsafe struct qkc_view
    {
        /// <summary>Never null.</summary>
        public byte* data;
        /// <summary>In bytes.</summary>
        public UIntPtr length;
    }

    /// <summary>A QuArK class, which the longest suffix of a name chooses.</summary>
    public unsafe struct qkc_class
    {
        /// <summary>Its number in its context; 0 for the unknown class.</summary>
        public uint id;
        /// <summary>`QKC_CLASS_` flags.</summary>
        public uint flags;
        /// <summary>Such as `:e`; empty for the unknown class.</summary>
        public qkc_view suffix;
        /// <summary>What its objects are, in a few words.</summary>
        public qkc_view description;
    }

    /// <summary>How a file is opened.</summary>
    public unsafe struct qkc_open_options
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>`QKC_OPEN_` flags.</summary>
        public uint flags;
        /// <summary>Overrides what the contents suggest, as for a PAK that could be Daikatana's.</summary>
        public uint format;
        /// <summary>What to call a file that has no path, as a UTF-8 C string: its root's name, and its name in
        /// messages.</summary>
        public byte* name;
    }

    /// <summary>A file of the host's own file system. It must not change while the library has it.</summary>
    public unsafe struct qkc_host_file
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>Passed to the callbacks.</summary>
        public void* user;
        /// <summary>Reads the file.</summary>
        public IntPtr /* qkc_read_fn */ read;
        /// <summary>May be null. It is called even if the function that took the file fails, unless that is
        /// with `QKC_MISUSE` for a null argument.</summary>
        public IntPtr /* qkc_release_fn */ release;
        /// <summary>The file's length in bytes.</summary>
        public ulong length;
    }

    /// <summary>How a file is written.</summary>
    public unsafe struct qkc_save_options
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>May be null. While entries are being compressed it can read the archive, but not edit it.</summary>
        public IntPtr /* qkc_progress_fn */ progress;
        /// <summary>Passed to `progress`.</summary>
        public void* user;
        /// <summary>Converts to this format: between QuArK's two forms, or between any two archive formats.</summary>
        public uint format;
        /// <summary>From 1 (fast) to 12 (small), for entries that are compressed anew. The default is 6.</summary>
        public uint compression_level;
        /// <summary>The most threads to use. The default is one for each core.</summary>
        public uint threads;
        /// <summary>Zero.</summary>
        public uint reserved;
    }

    /// <summary>The value of a specific. QuArK objects have only `QKC_VALUE_BYTES` and `QKC_VALUE_FLOATS`.</summary>
    public unsafe struct qkc_value
    {
        /// <summary>See `kind`.</summary>
        public long integer;
        /// <summary>See `kind`.</summary>
        public double real;
        /// <summary>See `kind`.</summary>
        public float single;
        /// <summary>A `QKC_VALUE_` constant, which says where the value is.</summary>
        public uint kind;
        /// <summary>Not aligned: copy numbers out with `memcpy`.</summary>
        public void* data;
        /// <summary>Of `data`, in bytes.</summary>
        public UIntPtr length;
    }

    /// <summary>A class of a type list.</summary>
    public unsafe struct qkc_property_class
    {
        /// <summary>Such as `class WizClientObject`.</summary>
        public qkc_view name;
        /// <summary>How many bases it has, near and far.</summary>
        public UIntPtr base_count;
        /// <summary>How many properties it has, inherited ones included.</summary>
        public UIntPtr property_count;
        /// <summary>What stands for it on the wire.</summary>
        public uint hash;
    }

    /// <summary>A property of a class, or a field of a message.</summary>
    public unsafe struct qkc_property
    {
        /// <summary>Such as `m_location`.</summary>
        public qkc_view name;
        /// <summary>The type as the game spells it; for a list, that of one element.</summary>
        public qkc_view type_name;
        /// <summary>How many names an enum or a bit set has.</summary>
        public UIntPtr option_count;
        /// <summary>Its hash, which the `_by_key` functions take. It serves every class that has the property.</summary>
        public uint key;
        /// <summary>The flags that masks select by.</summary>
        public uint flags;
        /// <summary>The `QKC_VALUE_` of one of its values. An enum's is `QKC_VALUE_UINT`.</summary>
        public uint kind;
        /// <summary>1 if it is a list, else 0.</summary>
        public uint is_list;
    }

    /// <summary>The six bytes in front of an object in CoreObject data.</summary>
    public unsafe struct qkc_core_header
    {
        /// <summary>The template ID; or, where `core_id` is 0, a class hash.</summary>
        public uint template_id;
        /// <summary>Chooses the class; 0 if the object is not a CoreObject.</summary>
        public byte core_id;
        /// <summary>The kind of template.</summary>
        public byte namespace_id;
    }

    /// <summary>How objects are serialized.</summary>
    public unsafe struct qkc_wire
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>A `QKC_MODE_`.</summary>
        public uint mode;
        /// <summary>`QKC_SERIALIZER_` flags.</summary>
        public uint flags;
        /// <summary>A property is written when it has all of these flags. The default is 7 in deep mode, else 24.</summary>
        public uint mask;
        /// <summary>`QKC_WIRE_` flags.</summary>
        public uint options;
    }

    /// <summary>What is asked before the tables. Any may be null. They run on whichever threads use the game, with
    /// no lock held, and their answers are remembered.</summary>
    public unsafe struct qkc_game_hooks
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>Passed to the callbacks.</summary>
        public void* user;
        /// <summary>See its type.</summary>
        public IntPtr /* qkc_core_class_fn */ core_class;
        /// <summary>See its type.</summary>
        public IntPtr /* qkc_behavior_class_fn */ behavior_class;
        /// <summary>See its type.</summary>
        public IntPtr /* qkc_core_ids_fn */ core_ids;
        /// <summary>Called when the hooks have been replaced, or the game has been freed.</summary>
        public IntPtr /* qkc_release_fn */ release;
    }

    /// <summary>The definition of a message.</summary>
    public unsafe struct qkc_message_type
    {
        /// <summary>Such as `MSG_NEWOBJECT`.</summary>
        public qkc_view name;
        /// <summary>How many fields are transmitted.</summary>
        public UIntPtr field_count;
        /// <summary>The service that it belongs to.</summary>
        public byte service;
        /// <summary>Its number in that service, which shifts between game revisions.</summary>
        public byte number;
    }

    /// <summary>One frame.</summary>
    public unsafe struct qkc_frame
    {
        /// <summary>A message's record, or all that follows the header of a control frame.</summary>
        public qkc_view body;
        /// <summary>1 for a control frame, 0 for a message.</summary>
        public byte is_control;
        /// <summary>What a control frame is for.</summary>
        public byte opcode;
        /// <summary>A message's service ID.</summary>
        public byte service;
        /// <summary>A message's number in that service.</summary>
        public byte number;
    }

    /// <summary>Where links and includes are resolved, besides the file itself and the folder that it is in.</summary>
    public unsafe struct qkc_resolve_options
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>QuArK's folder, as a C string. It sets both the search path and the add-ons.</summary>
        public byte* quark_folder;
        /// <summary>With `quark_folder`: the game whose default add-ons count, such as `Quake 1`.</summary>
        public byte* game;
        /// <summary>Where linked files and add-ons are looked for.</summary>
        public qkc_search* search;
        /// <summary>The add-on set as one C string, a name to a line, `Defaults.qrk` first.</summary>
        public byte* add_ons;
        /// <summary>`QKC_RESOLVE_` flags.</summary>
        public uint flags;
        /// <summary>The most that includes and links may add, in MiB. The default is 256.</summary>
        public uint max_expansion_mib;
    }

    /// <summary>One row of a report. Its `kind` says which other fields are used. Paths in a tree, names of
    /// specifics and values are UTF-8.</summary>
    public unsafe struct qkc_row
    {
        /// <summary>See `kind`.</summary>
        public ulong id;
        /// <summary>A `QKC_ROW_` constant.</summary>
        public uint kind;
        /// <summary>See `kind`.</summary>
        public int status;
        /// <summary>See `kind`.</summary>
        public qkc_view path;
        /// <summary>See `kind`.</summary>
        public qkc_view name;
        /// <summary>See `kind`.</summary>
        public qkc_view value;
        /// <summary>See `kind`.</summary>
        public qkc_view old_value;
    }

    /// <summary>How work on a whole tree is done.</summary>
    public unsafe struct qkc_bulk_options
    {
        /// <summary>The struct's sizeof.</summary>
        public UIntPtr size;
        /// <summary>May be null.</summary>
        public IntPtr /* qkc_progress_fn */ progress;
        /// <summary>Passed to `progress`.</summary>
        public void* user;
        /// <summary>`QKC_BULK_` flags.</summary>
        public uint flags;
        /// <summary>The Windows code page of QuArK's names and values; 65001 is UTF-8. The default is 1252.</summary>
        public uint code_page;
        /// <summary>The most threads to use. The default is one for each core.</summary>
        public uint threads;
        /// <summary>Zero.</summary>
        public uint reserved;
    }

    /// <summary>Fills all of `buffer` from `offset` of a host's file, and returns 0; anything else is `QKC_IO`.
    /// It may be called from several threads at once.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int qkc_read_fn(void* user, ulong offset, void* buffer, UIntPtr length);

    /// <summary>Told once that the library is done with `user`, on whichever thread frees the last handle.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void qkc_release_fn(void* user);

    /// <summary>Told how far long work has come, on the calling thread. Work with several stages counts each
    /// from zero. Returning anything but 0 cancels the work, with `QKC_CANCELLED`.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int qkc_progress_fn(void* user, ulong done, ulong total);

    /// <summary>Takes all of the next bytes of a file, and returns 0; anything else is `QKC_IO`.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate int qkc_write_fn(void* user, void* data, UIntPtr length);

    /// <summary>Returns the name of the class that a core ID stands for, or null to leave it to the tables. The
    /// string is copied at once.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate byte* qkc_core_class_fn(void* user, byte core_id);

    /// <summary>Returns the name of the class of a behavior's instances, an empty string if the client has none, or
    /// null to leave it to the tables. The string is copied at once.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate byte* qkc_behavior_class_fn(void* user, byte* behavior);

    /// <summary>Sets the `core_id` and `namespace_id` of objects from the template `header->template_id`. Leaving
    /// `core_id` at 0 leaves it to the tables.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void qkc_core_ids_fn(void* user, byte* template_class, qkc_core_header* header);

    /// <summary>The constants and functions.</summary>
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

        /// <summary>The version of this header: major * 10000 + minor * 100 + patch.</summary>
        public const uint QKC_VERSION = 100;

        /// <summary>The first part of `QKC_VERSION`.</summary>
        public const uint QKC_VERSION_MAJOR = 0;

        /// <summary>The second part of `QKC_VERSION`.</summary>
        public const uint QKC_VERSION_MINOR = 1;

        /// <summary>The third part of `QKC_VERSION`.</summary>
        public const uint QKC_VERSION_PATCH = 0;

        /// <summary>Success.</summary>
        public const int QKC_OK = 0;

        /// <summary>No such object, specific or file.</summary>
        public const int QKC_NOT_FOUND = 1;

        /// <summary>The call makes no sense here: a null pointer, another archive's object, a move into itself.</summary>
        public const int QKC_MISUSE = 2;

        /// <summary>The operating system or a host callback failed.</summary>
        public const int QKC_IO = 3;

        /// <summary>The data is damaged.</summary>
        public const int QKC_CORRUPT = 4;

        /// <summary>The data is in a format, or uses a feature, that qkcore does not read.</summary>
        public const int QKC_UNSUPPORTED = 5;

        /// <summary>The target format cannot hold a name or a value.</summary>
        public const int QKC_DOES_NOT_FIT = 6;

        /// <summary>Someone else changed the file after it was opened.</summary>
        public const int QKC_SOURCE_CHANGED = 7;

        /// <summary>The object or value is not of the type that the call needs.</summary>
        public const int QKC_WRONG_TYPE = 8;

        /// <summary>An index or a number is out of range.</summary>
        public const int QKC_OUT_OF_RANGE = 9;

        /// <summary>A limit on depth or size was reached.</summary>
        public const int QKC_LIMIT = 10;

        /// <summary>A large buffer could not be allocated.</summary>
        public const int QKC_OUT_OF_MEMORY = 11;

        /// <summary>The progress callback asked to stop.</summary>
        public const int QKC_CANCELLED = 12;

        /// <summary>The game has not downloaded this entry yet.</summary>
        public const int QKC_NOT_DOWNLOADED = 13;

        /// <summary>A link, an include or a template could not be resolved.</summary>
        public const int QKC_UNRESOLVED = 14;

        /// <summary>A class, property, core ID or message is not in the type list or the tables.</summary>
        public const int QKC_UNKNOWN_TYPE = 15;

        /// <summary>The caller's buffer is too small. The length that it needs has been stored.</summary>
        public const int QKC_BUFFER_TOO_SMALL = 16;

        /// <summary>A bug in qkcore. It was stopped at the boundary.</summary>
        public const int QKC_INTERNAL = 17;

        /// <summary>A string of any bytes in `data`; also an enum that is held as text.</summary>
        public const uint QKC_VALUE_BYTES = 0;

        /// <summary>32-bit floats in `data`: a QuArK float array, a vector or the like.</summary>
        public const uint QKC_VALUE_FLOATS = 1;

        /// <summary>Signed 32-bit integers in `data`.</summary>
        public const uint QKC_VALUE_INTS = 2;

        /// <summary>Unsigned 32-bit integers in `data`.</summary>
        public const uint QKC_VALUE_UINTS = 3;

        /// <summary>Numbers of one byte in `data`, such as a colour's b, g, r and a.</summary>
        public const uint QKC_VALUE_OCTETS = 4;

        /// <summary>UTF-16 in `data`, which need not be valid.</summary>
        public const uint QKC_VALUE_WIDE = 5;

        /// <summary>0 or 1 in `integer`.</summary>
        public const uint QKC_VALUE_BOOL = 6;

        /// <summary>A signed number in `integer`.</summary>
        public const uint QKC_VALUE_INT = 7;

        /// <summary>An unsigned number, cast, in `integer`; also an enum that is held as a number.</summary>
        public const uint QKC_VALUE_UINT = 8;

        /// <summary>A 32-bit float in `single`.</summary>
        public const uint QKC_VALUE_FLOAT = 9;

        /// <summary>A 64-bit float in `real`.</summary>
        public const uint QKC_VALUE_DOUBLE = 10;

        /// <summary>A list of `integer` elements. It cannot be set as a whole.</summary>
        public const uint QKC_VALUE_LIST = 11;

        /// <summary>A property that the type list lacks: `integer` bits in `data`. It cannot be set.</summary>
        public const uint QKC_VALUE_RAW = 12;

        /// <summary>Objects of the class can be archive entries, and the targets of links.</summary>
        public const uint QKC_CLASS_FILE = 1;

        /// <summary>Objects of the class usually have children.</summary>
        public const uint QKC_CLASS_CONTAINER = 2;

        /// <summary>Inside a QuArK file, a file of the class has its bytes in the specific `Data`.</summary>
        public const uint QKC_CLASS_DATA = 4;

        /// <summary>No format: an entry that qkcore does not open as a tree. In options, the default.</summary>
        public const uint QKC_FORMAT_NONE = 0;

        /// <summary>QuArK's binary form.</summary>
        public const uint QKC_FORMAT_QUARK_BINARY = 1;

        /// <summary>QuArK's text form.</summary>
        public const uint QKC_FORMAT_QUARK_TEXT = 2;

        /// <summary>The PAK of Quake, Quake II, Hexen II and Half-Life.</summary>
        public const uint QKC_FORMAT_PAK = 3;

        /// <summary>SiN's PAK.</summary>
        public const uint QKC_FORMAT_SIN = 4;

        /// <summary>Daikatana's PAK.</summary>
        public const uint QKC_FORMAT_DAIKATANA = 5;

        /// <summary>Quake's texture WAD.</summary>
        public const uint QKC_FORMAT_WAD2 = 6;

        /// <summary>Half-Life's texture WAD.</summary>
        public const uint QKC_FORMAT_WAD3 = 7;

        /// <summary>ZIP, PK3 and PK4.</summary>
        public const uint QKC_FORMAT_ZIP = 8;

        /// <summary>KingsIsle's archive.</summary>
        public const uint QKC_FORMAT_KIWAD = 9;

        /// <summary>KingsIsle's serialized object file.</summary>
        public const uint QKC_FORMAT_BIND = 10;

        /// <summary>Maps the file instead of reading it, so that plainly stored entries are not copied. Only for
        /// files that nobody will change: a mapped file that shrinks kills the process.</summary>
        public const uint QKC_OPEN_MAP = 1;

        /// <summary>Objects whose contents were loaded.</summary>
        public const uint QKC_COUNTER_OBJECTS_LOADED = 0;

        /// <summary>Bytes read from the file.</summary>
        public const uint QKC_COUNTER_BYTES_READ = 1;

        /// <summary>Bytes that the last save or export took over unchanged.</summary>
        public const uint QKC_COUNTER_BYTES_COPIED = 2;

        /// <summary>Bytes that the last save or export wrote anew.</summary>
        public const uint QKC_COUNTER_BYTES_REWRITTEN = 3;

        /// <summary>Bytes of names and values that did not have to be stored again.</summary>
        public const uint QKC_COUNTER_BYTES_INTERNED = 4;

        /// <summary>An object of a QuArK file.</summary>
        public const uint QKC_KIND_OBJECT = 0;

        /// <summary>A QuArK file link, `name = @`.</summary>
        public const uint QKC_KIND_LINK = 1;

        /// <summary>A QuArK include, `name = !`.</summary>
        public const uint QKC_KIND_INCLUDE = 2;

        /// <summary>A whole file: the root, or an entry of an archive.</summary>
        public const uint QKC_KIND_FILE = 3;

        /// <summary>A folder of an archive.</summary>
        public const uint QKC_KIND_FOLDER = 4;

        /// <summary>An instance of a property class.</summary>
        public const uint QKC_KIND_INSTANCE = 5;

        /// <summary>A property that is a list of objects.</summary>
        public const uint QKC_KIND_LIST = 6;

        /// <summary>A null pointer, where an instance could be.</summary>
        public const uint QKC_KIND_NULL = 7;

        /// <summary>Its specifics and its list of children are in memory.</summary>
        public const uint QKC_STATE_LOADED = 1;

        /// <summary>It, or something below it, has been edited since the last save.</summary>
        public const uint QKC_STATE_MODIFIED = 2;

        /// <summary>It is in a QuArK text file that starts with a UTF-8 byte-order mark.</summary>
        public const uint QKC_STATE_UTF8 = 4;

        /// <summary>As a property's `kind`: it holds objects, which are among its instance's children.</summary>
        public const uint QKC_VALUE_OBJECT = 13;

        /// <summary>Each property has its size and hash, so what is unknown can be kept.</summary>
        public const uint QKC_MODE_DEEP = 0;

        /// <summary>Values only.</summary>
        public const uint QKC_MODE_SHALLOW = 1;

        /// <summary>Shallow, with six-byte CoreObject headers at every depth.</summary>
        public const uint QKC_MODE_CORE = 2;

        /// <summary>Serializer flag: the flags are stored in front of the data, and replace the configured ones.</summary>
        public const uint QKC_SERIALIZER_STATEFUL = 1;

        /// <summary>Serializer flag: lengths take 8 or 32 bits.</summary>
        public const uint QKC_SERIALIZER_COMPACT_LENGTHS = 2;

        /// <summary>Serializer flag: enums and bit sets are text.</summary>
        public const uint QKC_SERIALIZER_TEXT_ENUMS = 4;

        /// <summary>Serializer flag: a marker says whether the body is compressed.</summary>
        public const uint QKC_SERIALIZER_COMPRESSION = 8;

        /// <summary>Serializer flag: delta properties are always written.</summary>
        public const uint QKC_SERIALIZER_ALL_DELTAS = 16;

        /// <summary>The `BINd` magic comes first; the game's files also have flags 7. Decoding finds it by itself.</summary>
        public const uint QKC_WIRE_BIND = 1;

        /// <summary>A message's envelope is around it all.</summary>
        public const uint QKC_WIRE_ENVELOPE = 2;

        /// <summary>The envelope holds its data as it is, not compressed.</summary>
        public const uint QKC_WIRE_STORED_ENVELOPE = 4;

        /// <summary>Shallow data leaves out deprecated properties, as some servers do.</summary>
        public const uint QKC_WIRE_SKIP_DEPRECATED = 8;

        /// <summary>Decoding refuses what the type list lacks (`QKC_UNKNOWN_TYPE`) instead of keeping it.</summary>
        public const uint QKC_WIRE_STRICT = 16;

        /// <summary>A mask of 0 means 0, which selects every property, and not the default.</summary>
        public const uint QKC_WIRE_MASK_ZERO = 32;

        /// <summary>As a service ID: whichever service has the message.</summary>
        public const int QKC_ANY_SERVICE = -1;

        /// <summary>Mounts under all earlier mounts, not over them.</summary>
        public const uint QKC_MOUNT_LOWEST = 1;

        /// <summary>As `QKC_OPEN_MAP`.</summary>
        public const uint QKC_MOUNT_MAP = 2;

        /// <summary>Ignores ASCII case. Without it, an archive compares as its own engine would, and a folder as its
        /// file system does.</summary>
        public const uint QKC_SEARCH_IGNORE_CASE = 1;

        /// <summary>Puts each linked QuArK file's tree in the place of its link.</summary>
        public const uint QKC_RESOLVE_FOLLOW_LINKS = 1;

        /// <summary>Leaves what cannot be found as the link or include that it is, instead of failing.</summary>
        public const uint QKC_RESOLVE_KEEP_UNRESOLVED = 2;

        /// <summary>Damage, or another failure: `status`, and the message in `value`.</summary>
        public const uint QKC_ROW_ERROR = 0;

        /// <summary>Something that is sound but may not work in the game: `status`, and the message in `value`.</summary>
        public const uint QKC_ROW_WARNING = 1;

        /// <summary>The object at `path` was added; or, with a `name`, that specific was, with `value`.</summary>
        public const uint QKC_ROW_ADDED = 2;

        /// <summary>The object at `path` was removed; or, with a `name`, that specific was, which had `old_value`.</summary>
        public const uint QKC_ROW_REMOVED = 3;

        /// <summary>The object at `path` changed; or, with a `name`, that specific went from `old_value` to `value`.</summary>
        public const uint QKC_ROW_CHANGED = 4;

        /// <summary>The specifics or the children of the object at `path` are in another order.</summary>
        public const uint QKC_ROW_REORDERED = 5;

        /// <summary>The object at `path` has the specific, with `value`.</summary>
        public const uint QKC_ROW_MATCH = 6;

        /// <summary>A file called `name`, of the mount `id`, which is at `path` on disk.</summary>
        public const uint QKC_ROW_FILE = 7;

        /// <summary>A folder called `name`, of the mount `id`, which is at `path` on disk.</summary>
        public const uint QKC_ROW_FOLDER = 8;

        /// <summary>The mount `id`, which is at `path` on disk, and whose files appear in the folder `name`.</summary>
        public const uint QKC_ROW_MOUNT = 9;

        /// <summary>Just a `name`.</summary>
        public const uint QKC_ROW_NAME = 10;

        /// <summary>In JSON, enums that are held as numbers are written by their names.</summary>
        public const uint QKC_BULK_NAME_ENUMS = 1;

        /// <summary>In JSON, 64-bit integers are strings, for tools that would round them.</summary>
        public const uint QKC_BULK_QUOTE_64_BIT = 2;

        /// <summary>Extraction writes each BINd and QuArK entry as JSON, with `.json` added to its name.</summary>
        public const uint QKC_BULK_JSON = 4;

        /// <summary>Extraction replaces files that are there with other contents. Without it, each is a failure.</summary>
        public const uint QKC_BULK_OVERWRITE = 8;

        /// <summary>The version of the library, as `QKC_VERSION` is the header's.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern uint qkc_version();

        /// <summary>1 if this library serves a host that was built with the header of `version`, else 0. Pass
        /// `QKC_VERSION`. The library must be no older, and of the same major version; before 1.0, of the
        /// same minor version.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern uint qkc_is_compatible(uint version);

        /// <summary>A status in a few words, such as "not found". The string is static.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte* qkc_status_name(int status);

        /// <summary>The status that came with an error; `QKC_OK` for null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_error_status(qkc_error* error);

        /// <summary>The file, the path inside it, the offset or line, and the cause, as one line of UTF-8 with no
        /// control characters. It lives as long as the error, and is empty for null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern byte* qkc_error_message(qkc_error* error);

        /// <summary>The line of text that an error is at, from 1; or -1.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern long qkc_error_line(qkc_error* error);

        /// <summary>The byte offset that an error is at; or -1.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern long qkc_error_offset(qkc_error* error);

        /// <summary>Frees an error.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_error_free(qkc_error* error);

        /// <summary>The bytes.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_bytes_view(qkc_bytes* bytes, qkc_view* contents, qkc_error** error);

        /// <summary>Frees bytes.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_bytes_free(qkc_bytes* bytes);

        /// <summary>Makes a context with QuArK's classes and no type list.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_new(qkc_context** context, qkc_error** error);

        /// <summary>Frees a context.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_context_free(qkc_context* context);

        /// <summary>The class of the longest suffix that `name` ends with. No suffix is an error: a name with none
        /// that is known has class 0.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_class_of(qkc_context* context, byte* name, UIntPtr name_length, qkc_class* info, qkc_error** error);

        /// <summary>The class of the longest suffix that `name` ends with. No suffix is an error: a name with none
        /// that is known has class 0.</summary>
        public static int qkc_context_class_of(qkc_context* context, string name, qkc_class* info, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_context_class_of(context, name_utf8, LengthOf(name), info, error);
        }

        /// <summary>Makes `suffix` a class with these `QKC_CLASS_` flags, also for files that are open. A suffix
        /// that is known already keeps its class, which is what `info` then gets.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_register_class(qkc_context* context, byte* suffix, UIntPtr suffix_length, byte* description, UIntPtr description_length, uint flags, qkc_class* info, qkc_error** error);

        /// <summary>Makes `suffix` a class with these `QKC_CLASS_` flags, also for files that are open. A suffix
        /// that is known already keeps its class, which is what `info` then gets.</summary>
        public static int qkc_context_register_class(qkc_context* context, string suffix, string description, uint flags, qkc_class* info, qkc_error** error)
        {
            fixed (byte* suffix_utf8 = Terminated(suffix), description_utf8 = Terminated(description))
                return qkc_context_register_class(context, suffix_utf8, LengthOf(suffix), description_utf8, LengthOf(description), flags, info, error);
        }

        /// <summary>Sets the largest serialized object that is decoded, after inflating. The default is 256 MiB.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_set_max_inflated(qkc_context* context, ulong bytes, qkc_error** error);

        /// <summary>Sets the largest compressed entry that is opened as a tree, which unpacks it to a temporary
        /// file. The default is 2 GiB. Reading an entry's contents has no limit.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_set_max_unpacked(qkc_context* context, ulong bytes, qkc_error** error);

        /// <summary>Opens a file, whose format is told from its contents. Only its top level is read, or all of it
        /// if it is QuArK text or BINd.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_open(qkc_context* context, byte* path, qkc_open_options* options, qkc_archive** archive, qkc_error** error);

        /// <summary>Opens a file, whose format is told from its contents. Only its top level is read, or all of it
        /// if it is QuArK text or BINd.</summary>
        public static int qkc_archive_open(qkc_context* context, string path, qkc_open_options* options, qkc_archive** archive, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_archive_open(context, path_utf8, options, archive, error);
        }

        /// <summary>Opens a copy of a file that is in memory. `qkc_archive_open_host` does without the copy.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_open_memory(qkc_context* context, void* data, UIntPtr length, qkc_open_options* options, qkc_archive** archive, qkc_error** error);

        /// <summary>Opens a file of the host's own file system, which is read on demand.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_open_host(qkc_context* context, qkc_host_file* file, qkc_open_options* options, qkc_archive** archive, qkc_error** error);

        /// <summary>Makes an empty archive or QuArK file that is not on disk yet.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_new(qkc_context* context, uint format, qkc_archive** archive, qkc_error** error);

        /// <summary>Frees an archive's handle, without saving. Its objects stay usable.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_archive_free(qkc_archive* archive);

        /// <summary>The object that stands for the whole file.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_root(qkc_archive* archive, qkc_object** root, qkc_error** error);

        /// <summary>The `QKC_FORMAT_` that it is saved in.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_format(qkc_archive* archive, uint* format, qkc_error** error);

        /// <summary>One of the `QKC_COUNTER_` counters.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_counter(qkc_archive* archive, uint counter, ulong* value, qkc_error** error);

        /// <summary>Stores 1 if its path names another file now, or its file has been written to; else 0.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_is_stale(qkc_archive* archive, uint* is_stale, qkc_error** error);

        /// <summary>Saves over its own file, which is then wholly new or, after any failure, wholly old, with the
        /// edits still there to save. `QKC_SOURCE_CHANGED` if someone else has changed or replaced the file;
        /// `QKC_DOES_NOT_FIT` if the format cannot hold something; `QKC_MISUSE` if it has no file.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_save(qkc_archive* archive, qkc_save_options* options, qkc_error** error);

        /// <summary>As `qkc_archive_save`, to `path`, which becomes its own file. The old one is let go.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_save_as(qkc_archive* archive, byte* path, qkc_save_options* options, qkc_error** error);

        /// <summary>As `qkc_archive_save`, to `path`, which becomes its own file. The old one is let go.</summary>
        public static int qkc_archive_save_as(qkc_archive* archive, string path, qkc_save_options* options, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_archive_save_as(archive, path_utf8, options, error);
        }

        /// <summary>Writes a copy to `path`. The archive keeps its file, and stays modified. Text with includes
        /// cannot become binary (`QKC_UNRESOLVED`); its `qkc_object_effective` tree can.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_export(qkc_archive* archive, byte* path, qkc_save_options* options, qkc_error** error);

        /// <summary>Writes a copy to `path`. The archive keeps its file, and stays modified. Text with includes
        /// cannot become binary (`QKC_UNRESOLVED`); its `qkc_object_effective` tree can.</summary>
        public static int qkc_archive_export(qkc_archive* archive, string path, qkc_save_options* options, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_archive_export(archive, path_utf8, options, error);
        }

        /// <summary>The bytes that a save would write.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_to_bytes(qkc_archive* archive, qkc_save_options* options, qkc_bytes** bytes, qkc_error** error);

        /// <summary>Passes the bytes that a save would write to `write`, in order and in little memory.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_write(qkc_archive* archive, qkc_write_fn write, void* user, qkc_save_options* options, qkc_error** error);

        /// <summary>Another handle to the same object.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_retain(qkc_object* @object, qkc_object** retained, qkc_error** error);

        /// <summary>Frees an object's handle. The object stays in its tree.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_object_free(qkc_object* @object);

        /// <summary>The archive that it belongs to. `QKC_NOT_FOUND` for a decoded or spawned object.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_archive(qkc_object* @object, qkc_archive** archive, qkc_error** error);

        /// <summary>A number, never 0, that tells it from the other objects of its archive. It lasts through moves,
        /// renames and saves, and through unloading unless its ancestors were edited.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_id(qkc_object* @object, ulong* id, qkc_error** error);

        /// <summary>Its `QKC_KIND_`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_kind(qkc_object* @object, uint* kind, qkc_error** error);

        /// <summary>Its `QKC_STATE_` flags. This loads nothing.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_state(qkc_object* @object, uint* flags, qkc_error** error);

        /// <summary>Its full name, with the suffix. In an archive this is the last part of its path; a typed object
        /// is called after its property, or its index in a list.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_name(qkc_object* @object, qkc_view* name, qkc_error** error);

        /// <summary>The QuArK class that its name gives it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_class(qkc_object* @object, qkc_class* info, qkc_error** error);

        /// <summary>The `QKC_FORMAT_` of a file's contents; `QKC_FORMAT_NONE` for other files and objects.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_format(qkc_object* @object, uint* format, qkc_error** error);

        /// <summary>Copies out its path from the root, as `qkc_object_find` takes it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_path(qkc_object* @object, byte* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>The word that `qkc_object_set_host_word` left, or 0.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_host_word(qkc_object* @object, UIntPtr* word, qkc_error** error);

        /// <summary>Leaves a word on the object for the host's own use, such as a pointer. It is neither saved nor
        /// cloned. While it is not 0, the object is not unloaded with its parent.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_host_word(qkc_object* @object, UIntPtr word, qkc_error** error);

        /// <summary>Loads it now. All other functions do so when they need to; this finds damage early.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_load(qkc_object* @object, qkc_error** error);

        /// <summary>Loads it and all below it. Damage in one place does not stop the rest; the first is returned.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_load_all(qkc_object* @object, qkc_error** error);

        /// <summary>Gives back the memory of what is unmodified at and below it. The object stays loaded, which is
        /// no error, if it is modified, if a handle or a host word is on something below it, or if it came
        /// in one read with its parent, as small objects and all of a text file do.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_unload(qkc_object* @object, qkc_error** error);

        /// <summary>Its parent. `QKC_NOT_FOUND` for the root and for a removed object.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_parent(qkc_object* @object, qkc_object** parent, qkc_error** error);

        /// <summary>Its position among its parent's children. `QKC_NOT_FOUND` if it has no parent.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_index(qkc_object* @object, UIntPtr* index, qkc_error** error);

        /// <summary>How many children it has.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_child_count(qkc_object* @object, UIntPtr* count, qkc_error** error);

        /// <summary>The child at `index`. `QKC_NOT_FOUND` beyond the last, so a loop needs no count.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_child(qkc_object* @object, UIntPtr index, qkc_object** child, qkc_error** error);

        /// <summary>The first child with this name but for ASCII case; in an archive, the one that the format's
        /// engine would pick. The name is taken literally.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_child_named(qkc_object* @object, byte* name, UIntPtr name_length, qkc_object** child, qkc_error** error);

        /// <summary>The first child with this name but for ASCII case; in an archive, the one that the format's
        /// engine would pick. The name is taken literally.</summary>
        public static int qkc_object_child_named(qkc_object* @object, string name, qkc_object** child, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_child_named(@object, name_utf8, LengthOf(name), child, error);
        }

        /// <summary>The object at a `/`-separated path below this one, through nested files and into objects.
        /// `name[n]` is the n-th sibling of that name, from 0, and `%XX` is the byte with that hex code.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_find(qkc_object* @object, byte* path, UIntPtr path_length, qkc_object** result, qkc_error** error);

        /// <summary>The object at a `/`-separated path below this one, through nested files and into objects.
        /// `name[n]` is the n-th sibling of that name, from 0, and `%XX` is the byte with that hex code.</summary>
        public static int qkc_object_find(qkc_object* @object, string path, qkc_object** result, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_object_find(@object, path_utf8, LengthOf(path), result, error);
        }

        /// <summary>All objects below it whose class has this ID, depth first. This loads them all.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_find_by_class(qkc_object* @object, uint class_id, qkc_objects** objects, qkc_error** error);

        /// <summary>How many objects a list has.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_objects_count(qkc_objects* objects, UIntPtr* count, qkc_error** error);

        /// <summary>A new handle to the object at `index` of a list. `QKC_NOT_FOUND` beyond the last.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_objects_get(qkc_objects* objects, UIntPtr index, qkc_object** @object, qkc_error** error);

        /// <summary>Frees a list.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_objects_free(qkc_objects* objects);

        /// <summary>Makes an empty child at `index` or `QKC_LAST`: an object, link or include in a QuArK object, a
        /// file or folder in an archive. A file with the name of a QuArK file is an empty binary one.
        /// `child` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_create_child(qkc_object* parent, UIntPtr index, byte* name, UIntPtr name_length, uint kind, qkc_object** child, qkc_error** error);

        /// <summary>Makes an empty child at `index` or `QKC_LAST`: an object, link or include in a QuArK object, a
        /// file or folder in an archive. A file with the name of a QuArK file is an empty binary one.
        /// `child` may be null.</summary>
        public static int qkc_object_create_child(qkc_object* parent, UIntPtr index, string name, uint kind, qkc_object** child, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_create_child(parent, index, name_utf8, LengthOf(name), kind, child, error);
        }

        /// <summary>Puts `child` at `index` or `QKC_LAST`. It may be a removed object, which is how an edit is undone,
        /// or one from elsewhere in the archive, which moves; `index` is where it is afterwards. Another
        /// archive's object is `QKC_MISUSE`: clone that.
        ///
        /// An entry that moves into a QuArK file becomes a tree if it is a QuArK file, or a `Data` specific
        /// if it is text or of unknown class; any other is `QKC_DOES_NOT_FIT`. The way back works too. In an
        /// instance, `child` takes the place of the object or null at `index`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_insert(qkc_object* parent, UIntPtr index, qkc_object* child, qkc_error** error);

        /// <summary>Takes it out of the tree. While a handle to it is held it stays usable, even after a save, and
        /// can be put back. `index` may be null; it gets the place that the object had. An instance's nested
        /// object leaves a null behind, and its list an empty one.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_remove(qkc_object* @object, UIntPtr* index, qkc_error** error);

        /// <summary>Gives it a new full name. A WAD texture's inner name changes with it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_rename(qkc_object* @object, byte* name, UIntPtr name_length, qkc_error** error);

        /// <summary>Gives it a new full name. A WAD texture's inner name changes with it.</summary>
        public static int qkc_object_rename(qkc_object* @object, string name, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_rename(@object, name_utf8, LengthOf(name), error);
        }

        /// <summary>Makes a deep clone of it as a child of `parent`, at `index` or `QKC_LAST`. What is unloaded is
        /// not loaded for this. `parent` may be in another archive, which then gets its own copy of the
        /// stored bytes. `clone` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_clone(qkc_object* @object, qkc_object* parent, UIntPtr index, qkc_object** clone, qkc_error** error);

        /// <summary>For a clipboard: a QuArK file, in `QKC_FORMAT_QUARK_BINARY` or `_TEXT`, whose root has copies of
        /// these objects as its children.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_serialize(qkc_object** objects, UIntPtr count, uint format, qkc_bytes** bytes, qkc_error** error);

        /// <summary>Parses a QuArK file, and inserts its root's children from `index` on, or at `QKC_LAST`. If any
        /// cannot be inserted, none is. `pasted` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_paste(qkc_object* parent, UIntPtr index, void* data, UIntPtr length, qkc_objects** pasted, qkc_error** error);

        /// <summary>A snapshot of its specifics. For an instance these are the properties that are present and are
        /// not objects; for an archive or a plain entry, the format's own fields. Like a handle to the
        /// object, it keeps the object's parent from being unloaded.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_specifics(qkc_object* @object, qkc_specifics** specifics, qkc_error** error);

        /// <summary>Frees a snapshot.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_specifics_free(qkc_specifics* specifics);

        /// <summary>How many specifics a snapshot has.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_specifics_count(qkc_specifics* specifics, UIntPtr* count, qkc_error** error);

        /// <summary>The specific at `index`. A float array has its plain name. `QKC_NOT_FOUND` beyond the last.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_specifics_get(qkc_specifics* specifics, UIntPtr index, qkc_view* name, qkc_value* value, qkc_error** error);

        /// <summary>The index of the first specific of this name, ignoring ASCII case. In a QuArK object a text
        /// specific and a float array of one name are separate; `floats` is 1 for the latter.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_specifics_find(qkc_specifics* specifics, byte* name, UIntPtr name_length, uint floats, UIntPtr* index, qkc_error** error);

        /// <summary>The index of the first specific of this name, ignoring ASCII case. In a QuArK object a text
        /// specific and a float array of one name are separate; `floats` is 1 for the latter.</summary>
        public static int qkc_specifics_find(qkc_specifics* specifics, string name, uint floats, UIntPtr* index, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_specifics_find(specifics, name_utf8, LengthOf(name), floats, index, error);
        }

        /// <summary>An element of the list at `index`. `QKC_NOT_FOUND` beyond the last of either.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_specifics_element(qkc_specifics* specifics, UIntPtr index, UIntPtr element, qkc_value* value, qkc_error** error);

        /// <summary>Copies out the first specific of this name, ignoring ASCII case, as text. A QuArK float array is
        /// a separate specific, which this does not find. A property of any type is spelled out, wide
        /// strings as UTF-8; one that is absent gives its default, here and in all getters.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get(qkc_object* @object, byte* name, UIntPtr name_length, byte* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>Copies out the first specific of this name, ignoring ASCII case, as text. A QuArK float array is
        /// a separate specific, which this does not find. A property of any type is spelled out, wide
        /// strings as UTF-8; one that is absent gives its default, here and in all getters.</summary>
        public static int qkc_object_get(qkc_object* @object, string name, byte* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get(@object, name_utf8, LengthOf(name), buffer, capacity, length, error);
        }

        /// <summary>A specific as a whole number, whether it is held as text, a float or a number, whatever the
        /// locale. An enum gives its number. `QKC_WRONG_TYPE` if it is none; `QKC_OUT_OF_RANGE` if it does
        /// not fit.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_int(qkc_object* @object, byte* name, UIntPtr name_length, long* number, qkc_error** error);

        /// <summary>A specific as a whole number, whether it is held as text, a float or a number, whatever the
        /// locale. An enum gives its number. `QKC_WRONG_TYPE` if it is none; `QKC_OUT_OF_RANGE` if it does
        /// not fit.</summary>
        public static int qkc_object_get_int(qkc_object* @object, string name, long* number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_int(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>As `qkc_object_get_int`, unsigned.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_uint(qkc_object* @object, byte* name, UIntPtr name_length, ulong* number, qkc_error** error);

        /// <summary>As `qkc_object_get_int`, unsigned.</summary>
        public static int qkc_object_get_uint(qkc_object* @object, string name, ulong* number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_uint(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>A specific as one real number, whichever way it is held.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_double(qkc_object* @object, byte* name, UIntPtr name_length, double* number, qkc_error** error);

        /// <summary>A specific as one real number, whichever way it is held.</summary>
        public static int qkc_object_get_double(qkc_object* @object, string name, double* number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_double(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>Copies out a specific as floats: a float array, a vector, or text such as `-576 0 3224`.
        /// `capacity` and `count` are in floats.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_floats(qkc_object* @object, byte* name, UIntPtr name_length, float* floats, UIntPtr capacity, UIntPtr* count, qkc_error** error);

        /// <summary>Copies out a specific as floats: a float array, a vector, or text such as `-576 0 3224`.
        /// `capacity` and `count` are in floats.</summary>
        public static int qkc_object_get_floats(qkc_object* @object, string name, float* floats, UIntPtr capacity, UIntPtr* count, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_floats(@object, name_utf8, LengthOf(name), floats, capacity, count, error);
        }

        /// <summary>A QuArK packed integer, as colours are. An absent one is 0.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_packed(qkc_object* @object, byte* name, UIntPtr name_length, int* number, qkc_error** error);

        /// <summary>A QuArK packed integer, as colours are. An absent one is 0.</summary>
        public static int qkc_object_get_packed(qkc_object* @object, string name, int* number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_packed(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>A specific as it is held. Its bytes, if it has any, are copied to `buffer`; if they do not fit,
        /// only `value->length` is set. `buffer` may be null for a number.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_value(qkc_object* @object, byte* name, UIntPtr name_length, void* buffer, UIntPtr capacity, qkc_value* value, qkc_error** error);

        /// <summary>A specific as it is held. Its bytes, if it has any, are copied to `buffer`; if they do not fit,
        /// only `value->length` is set. `buffer` may be null for a number.</summary>
        public static int qkc_object_get_value(qkc_object* @object, string name, void* buffer, UIntPtr capacity, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_get_value(@object, name_utf8, LengthOf(name), buffer, capacity, value, error);
        }

        /// <summary>As `qkc_object_get_value`, for the property with this key, which spares comparing names.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_get_by_key(qkc_object* @object, uint key, void* buffer, UIntPtr capacity, qkc_value* value, qkc_error** error);

        /// <summary>`QKC_OK` if it has this specific, else `QKC_NOT_FOUND`. An absent property is not had.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_has(qkc_object* @object, byte* name, UIntPtr name_length, qkc_error** error);

        /// <summary>`QKC_OK` if it has this specific, else `QKC_NOT_FOUND`. An absent property is not had.</summary>
        public static int qkc_object_has(qkc_object* @object, string name, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_has(@object, name_utf8, LengthOf(name), error);
        }

        /// <summary>Sets a specific to text. In a QuArK object this replaces the first of that name in place or
        /// appends one, and THE EMPTY STRING REMOVES IT. A property parses the text as its type needs, and
        /// an empty string stays one. All setters of properties fail with `QKC_NOT_FOUND` if the class has
        /// none of that name, and with `QKC_WRONG_TYPE` or `QKC_OUT_OF_RANGE` if the value does not suit it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set(qkc_object* @object, byte* name, UIntPtr name_length, byte* text, UIntPtr text_length, qkc_error** error);

        /// <summary>Sets a specific to text. In a QuArK object this replaces the first of that name in place or
        /// appends one, and THE EMPTY STRING REMOVES IT. A property parses the text as its type needs, and
        /// an empty string stays one. All setters of properties fail with `QKC_NOT_FOUND` if the class has
        /// none of that name, and with `QKC_WRONG_TYPE` or `QKC_OUT_OF_RANGE` if the value does not suit it.</summary>
        public static int qkc_object_set(qkc_object* @object, string name, string text, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name), text_utf8 = Terminated(text))
                return qkc_object_set(@object, name_utf8, LengthOf(name), text_utf8, LengthOf(text), error);
        }

        /// <summary>Sets a specific to a whole number, keeping the form that is there. A new QuArK one is text.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_int(qkc_object* @object, byte* name, UIntPtr name_length, long number, qkc_error** error);

        /// <summary>Sets a specific to a whole number, keeping the form that is there. A new QuArK one is text.</summary>
        public static int qkc_object_set_int(qkc_object* @object, string name, long number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_int(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>As `qkc_object_set_int`, unsigned.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_uint(qkc_object* @object, byte* name, UIntPtr name_length, ulong number, qkc_error** error);

        /// <summary>As `qkc_object_set_int`, unsigned.</summary>
        public static int qkc_object_set_uint(qkc_object* @object, string name, ulong number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_uint(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>Sets a specific to a real number, keeping the form that is there. A new QuArK one is text.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_double(qkc_object* @object, byte* name, UIntPtr name_length, double number, qkc_error** error);

        /// <summary>Sets a specific to a real number, keeping the form that is there. A new QuArK one is text.</summary>
        public static int qkc_object_set_double(qkc_object* @object, string name, double number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_double(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>Sets a specific to floats, keeping the form that is there: text stays text, which cannot hold NaN
        /// or infinity (`QKC_DOES_NOT_FIT`). A new QuArK specific is a float array.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_floats(qkc_object* @object, byte* name, UIntPtr name_length, float* floats, UIntPtr count, qkc_error** error);

        /// <summary>Sets a specific to floats, keeping the form that is there: text stays text, which cannot hold NaN
        /// or infinity (`QKC_DOES_NOT_FIT`). A new QuArK specific is a float array.</summary>
        public static int qkc_object_set_floats(qkc_object* @object, string name, float* floats, UIntPtr count, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_floats(@object, name_utf8, LengthOf(name), floats, count, error);
        }

        /// <summary>Sets a QuArK packed integer, in its shortest form.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_packed(qkc_object* @object, byte* name, UIntPtr name_length, int number, qkc_error** error);

        /// <summary>Sets a QuArK packed integer, in its shortest form.</summary>
        public static int qkc_object_set_packed(qkc_object* @object, string name, int number, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_packed(@object, name_utf8, LengthOf(name), number, error);
        }

        /// <summary>Sets a specific to a value of any kind. In a QuArK object, `QKC_VALUE_FLOATS` sets the float array
        /// of that name, and any other kind the text specific.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_value(qkc_object* @object, byte* name, UIntPtr name_length, qkc_value* value, qkc_error** error);

        /// <summary>Sets a specific to a value of any kind. In a QuArK object, `QKC_VALUE_FLOATS` sets the float array
        /// of that name, and any other kind the text specific.</summary>
        public static int qkc_object_set_value(qkc_object* @object, string name, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_set_value(@object, name_utf8, LengthOf(name), value, error);
        }

        /// <summary>As `qkc_object_set_value`, for the property with this key.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_by_key(qkc_object* @object, uint key, qkc_value* value, qkc_error** error);

        /// <summary>Removes the first specific of this name, text before floats. A property becomes absent.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_unset(qkc_object* @object, byte* name, UIntPtr name_length, qkc_error** error);

        /// <summary>Removes the first specific of this name, text before floats. A property becomes absent.</summary>
        public static int qkc_object_unset(qkc_object* @object, string name, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_unset(@object, name_utf8, LengthOf(name), error);
        }

        /// <summary>Appends a QuArK text specific with no check, so that duplicates and empty values are possible.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_add(qkc_object* @object, byte* name, UIntPtr name_length, byte* text, UIntPtr text_length, qkc_error** error);

        /// <summary>Appends a QuArK text specific with no check, so that duplicates and empty values are possible.</summary>
        public static int qkc_object_add(qkc_object* @object, string name, string text, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name), text_utf8 = Terminated(text))
                return qkc_object_add(@object, name_utf8, LengthOf(name), text_utf8, LengthOf(text), error);
        }

        /// <summary>As `qkc_object_add`, from one `name=value` string.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_add_pair(qkc_object* @object, byte* pair, UIntPtr pair_length, qkc_error** error);

        /// <summary>As `qkc_object_add`, from one `name=value` string.</summary>
        public static int qkc_object_add_pair(qkc_object* @object, string pair, qkc_error** error)
        {
            fixed (byte* pair_utf8 = Terminated(pair))
                return qkc_object_add_pair(@object, pair_utf8, LengthOf(pair), error);
        }

        /// <summary>Inserts a QuArK specific at `index` or `QKC_LAST`, with no check.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_insert_specific(qkc_object* @object, UIntPtr index, byte* name, UIntPtr name_length, qkc_value* value, qkc_error** error);

        /// <summary>Inserts a QuArK specific at `index` or `QKC_LAST`, with no check.</summary>
        public static int qkc_object_insert_specific(qkc_object* @object, UIntPtr index, string name, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_insert_specific(@object, index, name_utf8, LengthOf(name), value, error);
        }

        /// <summary>Replaces the name and value of the QuArK specific at `index`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_replace_specific(qkc_object* @object, UIntPtr index, byte* name, UIntPtr name_length, qkc_value* value, qkc_error** error);

        /// <summary>Replaces the name and value of the QuArK specific at `index`.</summary>
        public static int qkc_object_replace_specific(qkc_object* @object, UIntPtr index, string name, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_replace_specific(@object, index, name_utf8, LengthOf(name), value, error);
        }

        /// <summary>Removes the QuArK specific at `index`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_remove_specific(qkc_object* @object, UIntPtr index, qkc_error** error);

        /// <summary>Inserts `value` at `index` or `QKC_LAST` of a property that is a list of values.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_insert_element(qkc_object* @object, byte* name, UIntPtr name_length, UIntPtr index, qkc_value* value, qkc_error** error);

        /// <summary>Inserts `value` at `index` or `QKC_LAST` of a property that is a list of values.</summary>
        public static int qkc_object_insert_element(qkc_object* @object, string name, UIntPtr index, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_insert_element(@object, name_utf8, LengthOf(name), index, value, error);
        }

        /// <summary>Replaces an element of a property that is a list of values.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_replace_element(qkc_object* @object, byte* name, UIntPtr name_length, UIntPtr index, qkc_value* value, qkc_error** error);

        /// <summary>Replaces an element of a property that is a list of values.</summary>
        public static int qkc_object_replace_element(qkc_object* @object, string name, UIntPtr index, qkc_value* value, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_replace_element(@object, name_utf8, LengthOf(name), index, value, error);
        }

        /// <summary>Removes an element of a property that is a list of values.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_remove_element(qkc_object* @object, byte* name, UIntPtr name_length, UIntPtr index, qkc_error** error);

        /// <summary>Removes an element of a property that is a list of values.</summary>
        public static int qkc_object_remove_element(qkc_object* @object, string name, UIntPtr index, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_remove_element(@object, name_utf8, LengthOf(name), index, error);
        }

        /// <summary>In an archive or a folder: the entry that is stored under `path`, taken literally. The format's
        /// own engine decides on case, and on which of several entries counts. This is the fast look-up.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_entry(qkc_object* folder, byte* path, UIntPtr path_length, qkc_object** entry, qkc_error** error);

        /// <summary>In an archive or a folder: the entry that is stored under `path`, taken literally. The format's
        /// own engine decides on case, and on which of several entries counts. This is the fast look-up.</summary>
        public static int qkc_object_entry(qkc_object* folder, string path, qkc_object** entry, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_object_entry(folder, path_utf8, LengthOf(path), entry, error);
        }

        /// <summary>All entries at any depth of an archive or a folder, in stored order, duplicates included.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_entries(qkc_object* folder, qkc_objects** entries, qkc_error** error);

        /// <summary>Copies out the full path that an entry or a folder is stored under in its archive.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_entry_path(qkc_object* entry, byte* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_make_entry(qkc_object* folder, byte* path, UIntPtr path_length, qkc_object** entry, qkc_error** error);

        /// <summary>In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.</summary>
        public static int qkc_object_make_entry(qkc_object* folder, string path, qkc_object** entry, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_object_make_entry(folder, path_utf8, LengthOf(path), entry, error);
        }

        /// <summary>In an archive or a folder: the folder at `path`, made if it is not there.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_make_folder(qkc_object* folder, byte* path, UIntPtr path_length, qkc_object** made, qkc_error** error);

        /// <summary>In an archive or a folder: the folder at `path`, made if it is not there.</summary>
        public static int qkc_object_make_folder(qkc_object* folder, string path, qkc_object** made, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_object_make_folder(folder, path_utf8, LengthOf(path), made, error);
        }

        /// <summary>Sets the contents of the entry at `path`, adding it and its folders if need be. `entry` may be
        /// null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_put(qkc_object* folder, byte* path, UIntPtr path_length, void* data, UIntPtr length, qkc_object** entry, qkc_error** error);

        /// <summary>Sets the contents of the entry at `path`, adding it and its folders if need be. `entry` may be
        /// null.</summary>
        public static int qkc_object_put(qkc_object* folder, string path, void* data, UIntPtr length, qkc_object** entry, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_object_put(folder, path_utf8, LengthOf(path), data, length, entry, error);
        }

        /// <summary>What its archive records about an entry, as text: `compression`, and for ZIP `time` and
        /// `comment`, for WADs `type`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_entry_fields(qkc_object* entry, qkc_specifics** fields, qkc_error** error);

        /// <summary>Changes one of an entry's fields. An empty value gives it its default.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_entry_field(qkc_object* entry, byte* name, UIntPtr name_length, byte* text, UIntPtr text_length, qkc_error** error);

        /// <summary>Changes one of an entry's fields. An empty value gives it its default.</summary>
        public static int qkc_object_set_entry_field(qkc_object* entry, string name, string text, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name), text_utf8 = Terminated(text))
                return qkc_object_set_entry_field(entry, name_utf8, LengthOf(name), text_utf8, LengthOf(text), error);
        }

        /// <summary>The length of a file's contents. For an unmodified entry this reads nothing.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_content_size(qkc_object* file, ulong* size, qkc_error** error);

        /// <summary>A file's contents, unpacked and checked, with any edits made below it; or a QuArK object's `Data`.
        /// In a mapped archive, an entry that is stored plainly is not copied.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_content(qkc_object* file, qkc_bytes** bytes, qkc_error** error);

        /// <summary>As `qkc_object_content`, straight into `buffer` and with no NUL after it. A failed read may have
        /// written to the buffer.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_read_content(qkc_object* file, void* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>Replaces an entry's contents with a copy of these. Objects that were below it count as removed.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_content(qkc_object* file, void* data, UIntPtr length, qkc_error** error);

        /// <summary>Replaces an entry's contents with those of a file on disk. A large one is held open and read by
        /// the save, which fails with `QKC_SOURCE_CHANGED` if it has been rewritten by then.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_content_from_file(qkc_object* file, byte* path, qkc_error** error);

        /// <summary>Replaces an entry's contents with those of a file on disk. A large one is held open and read by
        /// the save, which fails with `QKC_SOURCE_CHANGED` if it has been rewritten by then.</summary>
        public static int qkc_object_set_content_from_file(qkc_object* file, string path, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_object_set_content_from_file(file, path_utf8, error);
        }

        /// <summary>Replaces an entry's contents with those of a host's file, which is read by the save.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_content_from_host(qkc_object* file, qkc_host_file* source, qkc_error** error);

        /// <summary>A reader of a file's contents as they are now, which needs little memory however large they are.
        /// It lasts through saves, unless one drops those bytes from the file (`QKC_SOURCE_CHANGED`).</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_open_stream(qkc_object* file, qkc_stream** stream, qkc_error** error);

        /// <summary>Reads `capacity` bytes, or fewer at the end. A ZIP entry's CRC is checked by the read that reaches
        /// the end, unless stored bytes were skipped.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_stream_read(qkc_stream* stream, void* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>Goes to `position`, from the start. In compressed data, going back inflates again from there.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_stream_seek(qkc_stream* stream, ulong position, qkc_error** error);

        /// <summary>Where the next read starts, and the length of the contents.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_stream_tell(qkc_stream* stream, ulong* position, ulong* size, qkc_error** error);

        /// <summary>Frees a stream.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_stream_free(qkc_stream* stream);

        /// <summary>The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_string_id(byte* text, UIntPtr text_length, uint* id, qkc_error** error);

        /// <summary>The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.</summary>
        public static int qkc_string_id(string text, uint* id, qkc_error** error)
        {
            fixed (byte* text_utf8 = Terminated(text))
                return qkc_string_id(text_utf8, LengthOf(text), id, error);
        }

        /// <summary>The hash, and so the key, of a property. For a list, `type_name` is that of one element.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_property_hash(byte* type_name, UIntPtr type_name_length, byte* name, UIntPtr name_length, uint* hash, qkc_error** error);

        /// <summary>The hash, and so the key, of a property. For a list, `type_name` is that of one element.</summary>
        public static int qkc_property_hash(string type_name, string name, uint* hash, qkc_error** error)
        {
            fixed (byte* type_name_utf8 = Terminated(type_name), name_utf8 = Terminated(name))
                return qkc_property_hash(type_name_utf8, LengthOf(type_name), name_utf8, LengthOf(name), hash, error);
        }

        /// <summary>Merges a type list, as wiztype dumps it in version 1 or 2, into the context's. It serves objects
        /// that are loaded from now on. Where both have a class, the new one counts.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_load_types(qkc_context* context, byte* path, qkc_error** error);

        /// <summary>Merges a type list, as wiztype dumps it in version 1 or 2, into the context's. It serves objects
        /// that are loaded from now on. Where both have a class, the new one counts.</summary>
        public static int qkc_context_load_types(qkc_context* context, string path, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_context_load_types(context, path_utf8, error);
        }

        /// <summary>As `qkc_context_load_types`, from memory.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_add_types(qkc_context* context, void* json, UIntPtr length, qkc_error** error);

        /// <summary>As `qkc_context_load_types`, with a list that is loaded already. A context that has none shares it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_share_types(qkc_context* context, qkc_types* types, qkc_error** error);

        /// <summary>The context's type list as it is now.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_types(qkc_context* context, qkc_types** types, qkc_error** error);

        /// <summary>Frees a type list's handle.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_types_free(qkc_types* types);

        /// <summary>How many classes it has.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_count(qkc_types* types, UIntPtr* count, qkc_error** error);

        /// <summary>The index of the class with this name, with or without its `class ` keyword.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_find(qkc_types* types, byte* name, UIntPtr name_length, UIntPtr* class_index, qkc_error** error);

        /// <summary>The index of the class with this name, with or without its `class ` keyword.</summary>
        public static int qkc_types_find(qkc_types* types, string name, UIntPtr* class_index, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_types_find(types, name_utf8, LengthOf(name), class_index, error);
        }

        /// <summary>The index of the class with this hash.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_find_hash(qkc_types* types, uint hash, UIntPtr* class_index, qkc_error** error);

        /// <summary>Describes a class.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_class(qkc_types* types, UIntPtr class_index, qkc_property_class* info, qkc_error** error);

        /// <summary>The name of one of a class's bases, nearest first.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_base(qkc_types* types, UIntPtr class_index, UIntPtr index, qkc_view* name, qkc_error** error);

        /// <summary>Describes one of a class's properties, in wire order.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_property(qkc_types* types, UIntPtr class_index, UIntPtr index, qkc_property* info, qkc_error** error);

        /// <summary>Describes the property of a class that has this name. This is how to get a key.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_find_property(qkc_types* types, UIntPtr class_index, byte* name, UIntPtr name_length, qkc_property* info, qkc_error** error);

        /// <summary>Describes the property of a class that has this name. This is how to get a key.</summary>
        public static int qkc_types_find_property(qkc_types* types, UIntPtr class_index, string name, qkc_property* info, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_types_find_property(types, class_index, name_utf8, LengthOf(name), info, error);
        }

        /// <summary>One of the names of an enum or a bit set, and its value.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_types_option(qkc_types* types, UIntPtr class_index, UIntPtr property_index, UIntPtr index, qkc_view* name, uint* value, qkc_error** error);

        /// <summary>Makes an instance of a class of the type list, with its defaults, as a tree of its own.
        /// `qkc_object_clone` puts a copy into another tree.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_context_new_instance(qkc_context* context, byte* class_name, UIntPtr class_name_length, qkc_object** @object, qkc_error** error);

        /// <summary>Makes an instance of a class of the type list, with its defaults, as a tree of its own.
        /// `qkc_object_clone` puts a copy into another tree.</summary>
        public static int qkc_context_new_instance(qkc_context* context, string class_name, qkc_object** @object, qkc_error** error)
        {
            fixed (byte* class_name_utf8 = Terminated(class_name))
                return qkc_context_new_instance(context, class_name_utf8, LengthOf(class_name), @object, error);
        }

        /// <summary>For an instance or a BINd file: the type list that it was made with, which may lack its class, and
        /// the hash of that class. All functions for instances give `QKC_WRONG_TYPE` for other objects.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_instance_class(qkc_object* @object, qkc_types** types, uint* hash, qkc_error** error);

        /// <summary>The header that an instance has in CoreObject data.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_core_header(qkc_object* @object, qkc_core_header* header, qkc_error** error);

        /// <summary>Sets the header that an instance has in CoreObject data. Its class does not change.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_set_core_header(qkc_object* @object, qkc_core_header* header, qkc_error** error);

        /// <summary>The settings of the data that an instance was decoded from. `QKC_NOT_FOUND` if it was not.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_wire(qkc_object* @object, qkc_wire* wire, qkc_error** error);

        /// <summary>The child that is the value of an object property: an instance, a null or a list. If the property
        /// is absent, it is made present first.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_property_child(qkc_object* @object, byte* name, UIntPtr name_length, qkc_object** child, qkc_error** error);

        /// <summary>The child that is the value of an object property: an instance, a null or a list. If the property
        /// is absent, it is made present first.</summary>
        public static int qkc_object_property_child(qkc_object* @object, string name, qkc_object** child, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_object_property_child(@object, name_utf8, LengthOf(name), child, error);
        }

        /// <summary>Makes an instance with its defaults, or a null if `class_name` is empty. In a list of objects it
        /// is inserted at `index` or `QKC_LAST`; in an instance it replaces the child at `index`. A class that
        /// does not derive from the property's is `QKC_WRONG_TYPE`. `child` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_create_instance(qkc_object* parent, UIntPtr index, byte* class_name, UIntPtr class_name_length, qkc_object** child, qkc_error** error);

        /// <summary>Makes an instance with its defaults, or a null if `class_name` is empty. In a list of objects it
        /// is inserted at `index` or `QKC_LAST`; in an instance it replaces the child at `index`. A class that
        /// does not derive from the property's is `QKC_WRONG_TYPE`. `child` may be null.</summary>
        public static int qkc_object_create_instance(qkc_object* parent, UIntPtr index, string class_name, qkc_object** child, qkc_error** error)
        {
            fixed (byte* class_name_utf8 = Terminated(class_name))
                return qkc_object_create_instance(parent, index, class_name_utf8, LengthOf(class_name), child, error);
        }

        /// <summary>Makes an empty buffer.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_buffer_new(qkc_buffer** buffer, qkc_error** error);

        /// <summary>Frees a buffer.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_buffer_free(qkc_buffer* buffer);

        /// <summary>Fills it with an instance and all below it. Absent properties that the mask wants get their
        /// defaults. After a failure the buffer is empty.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_buffer_encode(qkc_buffer* buffer, qkc_object* @object, qkc_wire* wire, qkc_error** error);

        /// <summary>Fills it with a copy of bytes that are in the settings `wire`. They must not be its own.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_buffer_assign(qkc_buffer* buffer, void* data, UIntPtr length, qkc_wire* wire, qkc_error** error);

        /// <summary>Its bytes. Unlike other views, this one ends when the buffer is filled again.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_buffer_view(qkc_buffer* buffer, qkc_view* contents, qkc_error** error);

        /// <summary>The header of the CoreObject in it, without decoding the object.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_buffer_header(qkc_buffer* buffer, qkc_core_header* header, qkc_error** error);

        /// <summary>Makes a game with the built-in tables and no install. It follows the context's type list.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_new(qkc_context* context, qkc_game** game, qkc_error** error);

        /// <summary>Frees a game. Objects that it made stay usable.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_game_free(qkc_game* game);

        /// <summary>Adds the rows of a tables file, over those that are there.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_load_tables(qkc_game* game, byte* path, qkc_error** error);

        /// <summary>Adds the rows of a tables file, over those that are there.</summary>
        public static int qkc_game_load_tables(qkc_game* game, string path, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_game_load_tables(game, path_utf8, error);
        }

        /// <summary>As `qkc_game_load_tables`, from memory.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_add_tables(qkc_game* game, void* json, UIntPtr length, qkc_error** error);

        /// <summary>Says which class a core ID stands for.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_core_class(qkc_game* game, byte core_id, byte* class_name, UIntPtr class_name_length, qkc_error** error);

        /// <summary>Says which class a core ID stands for.</summary>
        public static int qkc_game_set_core_class(qkc_game* game, byte core_id, string class_name, qkc_error** error)
        {
            fixed (byte* class_name_utf8 = Terminated(class_name))
                return qkc_game_set_core_class(game, core_id, class_name_utf8, LengthOf(class_name), error);
        }

        /// <summary>Says which class a behavior's instances have; an empty name if the client has none.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_behavior_class(qkc_game* game, byte* behavior, UIntPtr behavior_length, byte* class_name, UIntPtr class_name_length, qkc_error** error);

        /// <summary>Says which class a behavior's instances have; an empty name if the client has none.</summary>
        public static int qkc_game_set_behavior_class(qkc_game* game, string behavior, string class_name, qkc_error** error)
        {
            fixed (byte* behavior_utf8 = Terminated(behavior), class_name_utf8 = Terminated(class_name))
                return qkc_game_set_behavior_class(game, behavior_utf8, LengthOf(behavior), class_name_utf8, LengthOf(class_name), error);
        }

        /// <summary>Says which IDs objects get from templates of this class, and of those derived from it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_template_class_ids(qkc_game* game, byte* class_name, UIntPtr class_name_length, byte core_id, byte namespace_id, qkc_error** error);

        /// <summary>Says which IDs objects get from templates of this class, and of those derived from it.</summary>
        public static int qkc_game_set_template_class_ids(qkc_game* game, string class_name, byte core_id, byte namespace_id, qkc_error** error)
        {
            fixed (byte* class_name_utf8 = Terminated(class_name))
                return qkc_game_set_template_class_ids(game, class_name_utf8, LengthOf(class_name), core_id, namespace_id, error);
        }

        /// <summary>Says which IDs objects get from one template, whatever its class.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_template_ids(qkc_game* game, uint template_id, byte core_id, byte namespace_id, qkc_error** error);

        /// <summary>Sets what is asked before the tables; `hooks` is null for nothing.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_hooks(qkc_game* game, qkc_game_hooks* hooks, qkc_error** error);

        /// <summary>Sets about how many bytes of templates are kept in memory. The default is 64 MiB.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_set_cache_limit(qkc_game* game, UIntPtr bytes, qkc_error** error);

        /// <summary>Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it again
        /// picks up changes on disk.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_open_install(qkc_game* game, byte* folder, qkc_error** error);

        /// <summary>Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it again
        /// picks up changes on disk.</summary>
        public static int qkc_game_open_install(qkc_game* game, string folder, qkc_error** error)
        {
            fixed (byte* folder_utf8 = CString(folder))
                return qkc_game_open_install(game, folder_utf8, error);
        }

        /// <summary>Takes templates from a search path that has `Root.wad`'s files at its top, beside the other
        /// archives. What is mounted over them overrides them.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_use_search(qkc_game* game, qkc_search* search, qkc_error** error);

        /// <summary>Copies out the manifest's path for a template ID.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_template_path(qkc_game* game, uint template_id, byte* buffer, UIntPtr capacity, UIntPtr* length, qkc_error** error);

        /// <summary>The manifest's template ID for a path.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_template_id(qkc_game* game, byte* path, UIntPtr path_length, uint* template_id, qkc_error** error);

        /// <summary>The manifest's template ID for a path.</summary>
        public static int qkc_game_template_id(qkc_game* game, string path, uint* template_id, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_game_template_id(game, path_utf8, LengthOf(path), template_id, error);
        }

        /// <summary>Adds a template to the manifest in memory, or gives an ID a new path.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_register_template(qkc_game* game, uint template_id, byte* path, UIntPtr path_length, qkc_error** error);

        /// <summary>Adds a template to the manifest in memory, or gives an ID a new path.</summary>
        public static int qkc_game_register_template(qkc_game* game, uint template_id, string path, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_game_register_template(game, template_id, path_utf8, LengthOf(path), error);
        }

        /// <summary>The manifest with what was registered, as the contents for `TemplateManifest.xml`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_manifest(qkc_game* game, qkc_bytes** bytes, qkc_error** error);

        /// <summary>A template, loaded on demand. It is a tree of its own, so editing it changes nothing else.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_template(qkc_game* game, uint template_id, qkc_object** @object, qkc_error** error);

        /// <summary>Makes a CoreObject from a template, with one slot in `m_inactiveBehaviors` for each of the
        /// template's behaviors. One with no known class gets a null slot. `info` may be null; from it come
        /// all properties of matching name and type, but the template ID, the behaviors and a scale of zero.
        /// `QKC_UNKNOWN_TYPE` if no core ID is known for the template.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_spawn(qkc_game* game, uint template_id, qkc_object* info, qkc_object** @object, qkc_error** error);

        /// <summary>A `QKC_ROW_NAME` for each behavior of a template that spawning cannot give a class.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_unmapped_behaviors(qkc_game* game, uint template_id, qkc_report** names, qkc_error** error);

        /// <summary>Makes a CoreObject of the class of `header->core_id`, with no behaviors. It needs no install.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_new_core_object(qkc_game* game, qkc_core_header* header, qkc_object** @object, qkc_error** error);

        /// <summary>Appends a slot for the behavior with this name: an instance, or a null if the client is known to
        /// have no class for it. `QKC_UNKNOWN_TYPE` if nothing is known of it. `slot` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_add_behavior(qkc_game* game, qkc_object* @object, byte* behavior, UIntPtr behavior_length, qkc_object** slot, qkc_error** error);

        /// <summary>Appends a slot for the behavior with this name: an instance, or a null if the client is known to
        /// have no class for it. `QKC_UNKNOWN_TYPE` if nothing is known of it. `slot` may be null.</summary>
        public static int qkc_game_add_behavior(qkc_game* game, qkc_object* @object, string behavior, qkc_object** slot, qkc_error** error)
        {
            fixed (byte* behavior_utf8 = Terminated(behavior))
                return qkc_game_add_behavior(game, @object, behavior_utf8, LengthOf(behavior), slot, error);
        }

        /// <summary>The behavior template that a CoreObject's slot was made from. `QKC_NOT_FOUND` beyond the last.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_behavior_template(qkc_game* game, qkc_object* @object, UIntPtr slot, qkc_object** behavior, qkc_error** error);

        /// <summary>Decodes a serialized object in any mode into a tree of its own, which shares no memory or lock
        /// with another. Only CoreObject data needs the tables or an install.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_decode(qkc_game* game, void* data, UIntPtr length, qkc_wire* wire, qkc_object** @object, qkc_error** error);

        /// <summary>As `qkc_game_decode`, for what is in a buffer.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_game_decode_buffer(qkc_game* game, qkc_buffer* buffer, qkc_object** @object, qkc_error** error);

        /// <summary>Makes a protocol with no services.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_new(qkc_protocol** protocol, qkc_error** error);

        /// <summary>Frees a protocol. Its messages stay usable.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_protocol_free(qkc_protocol* protocol);

        /// <summary>Adds the service that one XML file defines, in the place of any with its ID.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_load(qkc_protocol* protocol, byte* path, qkc_error** error);

        /// <summary>Adds the service that one XML file defines, in the place of any with its ID.</summary>
        public static int qkc_protocol_load(qkc_protocol* protocol, string path, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path))
                return qkc_protocol_load(protocol, path_utf8, error);
        }

        /// <summary>As `qkc_protocol_load`, from memory.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_add_xml(qkc_protocol* protocol, void* xml, UIntPtr length, qkc_error** error);

        /// <summary>As `qkc_protocol_load`, from an entry; or, given an archive's root, from each XML file in it that
        /// has `Messages` in its name.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_add_from(qkc_protocol* protocol, qkc_object* source, qkc_error** error);

        /// <summary>The definition at `index`, by service and number. Its view ends when a service is next added.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_message_type(qkc_protocol* protocol, UIntPtr index, qkc_message_type* info, qkc_error** error);

        /// <summary>Makes a message with its defaults. `service` may be `QKC_ANY_SERVICE` unless several have the name.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_new_message(qkc_protocol* protocol, byte* name, UIntPtr name_length, int service, qkc_message** message, qkc_error** error);

        /// <summary>Makes a message with its defaults. `service` may be `QKC_ANY_SERVICE` unless several have the name.</summary>
        public static int qkc_protocol_new_message(qkc_protocol* protocol, string name, int service, qkc_message** message, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name))
                return qkc_protocol_new_message(protocol, name_utf8, LengthOf(name), service, message, error);
        }

        /// <summary>Reads the message in a frame. `QKC_UNKNOWN_TYPE` if it is not defined; `QKC_WRONG_TYPE` for a
        /// control frame.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_protocol_parse(qkc_protocol* protocol, qkc_frame* frame, qkc_message** message, qkc_error** error);

        /// <summary>Frees a message.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_message_free(qkc_message* message);

        /// <summary>Its definition.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_definition(qkc_message* message, qkc_message_type* info, qkc_error** error);

        /// <summary>The field at `index`, and its value. `QKC_NOT_FOUND` beyond the last.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_field(qkc_message* message, UIntPtr index, qkc_property* info, qkc_value* value, qkc_error** error);

        /// <summary>The value of a field.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_get(qkc_message* message, byte* field, UIntPtr field_length, qkc_value* value, qkc_error** error);

        /// <summary>The value of a field.</summary>
        public static int qkc_message_get(qkc_message* message, string field, qkc_value* value, qkc_error** error)
        {
            fixed (byte* field_utf8 = Terminated(field))
                return qkc_message_get(message, field_utf8, LengthOf(field), value, error);
        }

        /// <summary>Sets a field, checking the value against its type and range. Text is parsed as the type needs.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_set(qkc_message* message, byte* field, UIntPtr field_length, qkc_value* value, qkc_error** error);

        /// <summary>Sets a field, checking the value against its type and range. Text is parsed as the type needs.</summary>
        public static int qkc_message_set(qkc_message* message, string field, qkc_value* value, qkc_error** error)
        {
            fixed (byte* field_utf8 = Terminated(field))
                return qkc_message_set(message, field_utf8, LengthOf(field), value, error);
        }

        /// <summary>Fills `buffer` from a `STR` field that holds an object in the settings `wire`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_get_buffer(qkc_message* message, byte* field, UIntPtr field_length, qkc_wire* wire, qkc_buffer* buffer, qkc_error** error);

        /// <summary>Fills `buffer` from a `STR` field that holds an object in the settings `wire`.</summary>
        public static int qkc_message_get_buffer(qkc_message* message, string field, qkc_wire* wire, qkc_buffer* buffer, qkc_error** error)
        {
            fixed (byte* field_utf8 = Terminated(field))
                return qkc_message_get_buffer(message, field_utf8, LengthOf(field), wire, buffer, error);
        }

        /// <summary>Sets a `STR` field to what is in `buffer`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_set_buffer(qkc_message* message, byte* field, UIntPtr field_length, qkc_buffer* buffer, qkc_error** error);

        /// <summary>Sets a `STR` field to what is in `buffer`.</summary>
        public static int qkc_message_set_buffer(qkc_message* message, string field, qkc_buffer* buffer, qkc_error** error)
        {
            fixed (byte* field_utf8 = Terminated(field))
                return qkc_message_set_buffer(message, field_utf8, LengthOf(field), buffer, error);
        }

        /// <summary>The message as one frame. `QKC_DOES_NOT_FIT` if its record is too long for the length field.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_message_to_frame(qkc_message* message, qkc_bytes** bytes, qkc_error** error);

        /// <summary>The bytes of a frame of either kind.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_frame_to_bytes(qkc_frame* frame, qkc_bytes** bytes, qkc_error** error);

        /// <summary>Makes a splitter at the start of a stream.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_splitter_new(qkc_splitter** splitter, qkc_error** error);

        /// <summary>Frees a splitter.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_splitter_free(qkc_splitter* splitter);

        /// <summary>Adds the next bytes of the stream. The bodies of earlier frames end here.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_splitter_feed(qkc_splitter* splitter, void* data, UIntPtr length, qkc_error** error);

        /// <summary>The next frame; `QKC_NOT_FOUND` until more is fed. After a malformed frame (`QKC_CORRUPT`) the next
        /// one follows, but a stream that is out of step stays so.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_splitter_next(qkc_splitter* splitter, qkc_frame* frame, qkc_error** error);

        /// <summary>Makes an empty search path.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_new(qkc_context* context, qkc_search** search, qkc_error** error);

        /// <summary>Frees a search path. Files that were opened from it stay usable.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_search_free(qkc_search* search);

        /// <summary>Mounts a folder or an archive, so that its files appear in the folder `point`, which is empty for
        /// the top. It goes over all earlier mounts, unless the `QKC_MOUNT_` flags say otherwise. `mount_id`
        /// may be null. Any number of archives can be mounted: only the first 128 keep their file open.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_mount(qkc_search* search, byte* path, byte* point, UIntPtr point_length, uint flags, ulong* mount_id, qkc_error** error);

        /// <summary>Mounts a folder or an archive, so that its files appear in the folder `point`, which is empty for
        /// the top. It goes over all earlier mounts, unless the `QKC_MOUNT_` flags say otherwise. `mount_id`
        /// may be null. Any number of archives can be mounted: only the first 128 keep their file open.</summary>
        public static int qkc_search_mount(qkc_search* search, string path, string point, uint flags, ulong* mount_id, qkc_error** error)
        {
            fixed (byte* path_utf8 = CString(path), point_utf8 = Terminated(point))
                return qkc_search_mount(search, path_utf8, point_utf8, LengthOf(point), flags, mount_id, error);
        }

        /// <summary>As `qkc_search_mount`, for the root of an open archive, a nested one or a folder in one. Edits to it
        /// show at once. `mount_id` may be null.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_mount_object(qkc_search* search, qkc_object* folder, byte* point, UIntPtr point_length, uint flags, ulong* mount_id, qkc_error** error);

        /// <summary>As `qkc_search_mount`, for the root of an open archive, a nested one or a folder in one. Edits to it
        /// show at once. `mount_id` may be null.</summary>
        public static int qkc_search_mount_object(qkc_search* search, qkc_object* folder, string point, uint flags, ulong* mount_id, qkc_error** error)
        {
            fixed (byte* point_utf8 = Terminated(point))
                return qkc_search_mount_object(search, folder, point_utf8, LengthOf(point), flags, mount_id, error);
        }

        /// <summary>Mounts every archive in a folder, as engines do: by name, later ones over earlier ones. `failures`
        /// gets a `QKC_ROW_ERROR` for each that could not be opened; the others are mounted.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_mount_archives_in(qkc_search* search, byte* folder, byte* point, UIntPtr point_length, uint flags, qkc_report** failures, qkc_error** error);

        /// <summary>Mounts every archive in a folder, as engines do: by name, later ones over earlier ones. `failures`
        /// gets a `QKC_ROW_ERROR` for each that could not be opened; the others are mounted.</summary>
        public static int qkc_search_mount_archives_in(qkc_search* search, string folder, string point, uint flags, qkc_report** failures, qkc_error** error)
        {
            fixed (byte* folder_utf8 = CString(folder), point_utf8 = Terminated(point))
                return qkc_search_mount_archives_in(search, folder_utf8, point_utf8, LengthOf(point), flags, failures, error);
        }

        /// <summary>Takes a mount away. `QKC_NOT_FOUND` if there is none with this ID.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_unmount(qkc_search* search, ulong mount_id, qkc_error** error);

        /// <summary>A `QKC_ROW_MOUNT` for each mount, highest priority first.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_mounts(qkc_search* search, qkc_report** mounts, qkc_error** error);

        /// <summary>Opens again each archive that has changed on disk. `failures` gets a `QKC_ROW_ERROR` for each that
        /// could not be opened; those stay as they were. Folders are always read as they are now.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_reload(qkc_search* search, qkc_report** failures, qkc_error** error);

        /// <summary>The file at `path` in the mount of highest priority that has one. `mount_id` may be null; it gets
        /// that mount. No path leads out of a mounted folder, except through a link that is in it.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_open(qkc_search* search, byte* path, UIntPtr path_length, uint flags, qkc_object** file, ulong* mount_id, qkc_error** error);

        /// <summary>The file at `path` in the mount of highest priority that has one. `mount_id` may be null; it gets
        /// that mount. No path leads out of a mounted folder, except through a link that is in it.</summary>
        public static int qkc_search_open(qkc_search* search, string path, uint flags, qkc_object** file, ulong* mount_id, qkc_error** error)
        {
            fixed (byte* path_utf8 = Terminated(path))
                return qkc_search_open(search, path_utf8, LengthOf(path), flags, file, mount_id, error);
        }

        /// <summary>A `QKC_ROW_FILE` or `QKC_ROW_FOLDER` for each name in a folder of all mounts together, sorted.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_search_list(qkc_search* search, byte* folder, UIntPtr folder_length, uint flags, qkc_report** names, qkc_error** error);

        /// <summary>A `QKC_ROW_FILE` or `QKC_ROW_FOLDER` for each name in a folder of all mounts together, sorted.</summary>
        public static int qkc_search_list(qkc_search* search, string folder, uint flags, qkc_report** names, qkc_error** error)
        {
            fixed (byte* folder_utf8 = Terminated(folder))
                return qkc_search_list(search, folder_utf8, LengthOf(folder), flags, names, error);
        }

        /// <summary>The effective tree of a QuArK file, with its includes expanded, as a new file that has not been
        /// saved. `QKC_UNRESOLVED` names an include that has no template, or a cycle of links; `QKC_LIMIT` is
        /// a runaway expansion.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_effective(qkc_object* file, qkc_resolve_options* options, qkc_archive** effective, qkc_error** error);

        /// <summary>How many rows a report has.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_report_count(qkc_report* report, UIntPtr* count, qkc_error** error);

        /// <summary>The row at `index`. `QKC_NOT_FOUND` beyond the last.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_report_row(qkc_report* report, UIntPtr index, qkc_row* row, qkc_error** error);

        /// <summary>Frees a report.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern void qkc_report_free(qkc_report* report);

        /// <summary>Extracts the entries of an archive, or of a folder in one, into `folder`, and nowhere else. With
        /// globs, which are C strings, only entries that match one. Names that some file system cannot hold or
        /// tell apart are escaped, in a way that `qkc_archive_pack` undoes. `failures` gets a `QKC_ROW_ERROR`
        /// for each entry that could not be extracted, and each glob that matched nothing.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_extract(qkc_object* archive, byte* folder, byte** globs, UIntPtr glob_count, qkc_bulk_options* options, qkc_report** failures, qkc_error** error);

        /// <summary>Extracts the entries of an archive, or of a folder in one, into `folder`, and nowhere else. With
        /// globs, which are C strings, only entries that match one. Names that some file system cannot hold or
        /// tell apart are escaped, in a way that `qkc_archive_pack` undoes. `failures` gets a `QKC_ROW_ERROR`
        /// for each entry that could not be extracted, and each glob that matched nothing.</summary>
        public static int qkc_object_extract(qkc_object* archive, string folder, byte** globs, UIntPtr glob_count, qkc_bulk_options* options, qkc_report** failures, qkc_error** error)
        {
            fixed (byte* folder_utf8 = CString(folder))
                return qkc_object_extract(archive, folder_utf8, globs, glob_count, options, failures, error);
        }

        /// <summary>Makes an archive of all files below `folder`, that is yet to be saved. That save reads and
        /// compresses them, and gives the same bytes on any number of threads. `output` may be null; it is
        /// where the archive will go, so that this file is left out. With `QKC_FORMAT_NONE`, the format is
        /// the one that the folder was extracted from, or that of `output`'s extension.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_pack(qkc_context* context, byte* folder, byte* output, uint format, qkc_archive** archive, qkc_error** error);

        /// <summary>Makes an archive of all files below `folder`, that is yet to be saved. That save reads and
        /// compresses them, and gives the same bytes on any number of threads. `output` may be null; it is
        /// where the archive will go, so that this file is left out. With `QKC_FORMAT_NONE`, the format is
        /// the one that the folder was extracted from, or that of `output`'s extension.</summary>
        public static int qkc_archive_pack(qkc_context* context, string folder, string output, uint format, qkc_archive** archive, qkc_error** error)
        {
            fixed (byte* folder_utf8 = CString(folder), output_utf8 = CString(output))
                return qkc_archive_pack(context, folder_utf8, output_utf8, format, archive, error);
        }

        /// <summary>Checks the structure of an object and all below it, nested files included, and every CRC.
        /// `problems` gets a `QKC_ROW_ERROR` for all damage, and a `QKC_ROW_WARNING` for what engines refuse.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_check(qkc_object* @object, qkc_bulk_options* options, qkc_report** problems, qkc_error** error);

        /// <summary>What was added, removed, changed and reordered between two objects, down to the specific or
        /// property. Identical stored bytes are neither unpacked nor loaded.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_diff(qkc_object* first, qkc_object* second, qkc_bulk_options* options, qkc_report** differences, qkc_error** error);

        /// <summary>A `QKC_ROW_MATCH` for every specific or property called `name` at or below `object`, nested files
        /// included, and a `QKC_ROW_ERROR` for what could not be searched. `glob` is a C string that values
        /// must match, or null. Both are UTF-8, and ignore case.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_find_by_specific(qkc_object* @object, byte* name, UIntPtr name_length, byte* glob, qkc_bulk_options* options, qkc_report** matches, qkc_error** error);

        /// <summary>A `QKC_ROW_MATCH` for every specific or property called `name` at or below `object`, nested files
        /// included, and a `QKC_ROW_ERROR` for what could not be searched. `glob` is a C string that values
        /// must match, or null. Both are UTF-8, and ignore case.</summary>
        public static int qkc_object_find_by_specific(qkc_object* @object, string name, string glob, qkc_bulk_options* options, qkc_report** matches, qkc_error** error)
        {
            fixed (byte* name_utf8 = Terminated(name), glob_utf8 = CString(glob))
                return qkc_object_find_by_specific(@object, name_utf8, LengthOf(name), glob_utf8, options, matches, error);
        }

        /// <summary>An object and all below it as JSON, with every value, order and duplicate.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_to_json(qkc_object* @object, qkc_bulk_options* options, qkc_bytes** bytes, qkc_error** error);

        /// <summary>Reads the JSON of a file or a QuArK object, as a file that is not saved yet.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_archive_from_json(qkc_context* context, void* json, UIntPtr length, qkc_archive** archive, qkc_error** error);

        /// <summary>Reads the JSON of an instance. `qkc_object_wire` then gives the settings in its `$wire`, or else
        /// `wire`.</summary>
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        public static extern int qkc_object_from_json(qkc_context* context, void* json, UIntPtr length, qkc_wire* wire, qkc_object** @object, qkc_error** error);
    }
}
