// Generated from src/ffi by build.rs; edit it there. MIT OR Apache-2.0.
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
  // The version of this header: major * 10000 + minor * 100 + patch.
  QKC_VERSION_ = 100;
  // The first part of `QKC_VERSION`.
  QKC_VERSION_MAJOR = 0;
  // The second part of `QKC_VERSION`.
  QKC_VERSION_MINOR = 1;
  // The third part of `QKC_VERSION`.
  QKC_VERSION_PATCH = 0;
  // Success.
  QKC_OK = 0;
  // No such object, specific or file.
  QKC_NOT_FOUND = 1;
  // The call makes no sense here: a null pointer, another archive's object, a move into itself.
  QKC_MISUSE = 2;
  // The operating system or a host callback failed.
  QKC_IO = 3;
  // The data is damaged.
  QKC_CORRUPT = 4;
  // The data is in a format, or uses a feature, that qkcore does not read.
  QKC_UNSUPPORTED = 5;
  // The target format cannot hold a name or a value.
  QKC_DOES_NOT_FIT = 6;
  // Someone else changed the file after it was opened.
  QKC_SOURCE_CHANGED = 7;
  // The object or value is not of the type that the call needs.
  QKC_WRONG_TYPE = 8;
  // An index or a number is out of range.
  QKC_OUT_OF_RANGE = 9;
  // A limit on depth or size was reached.
  QKC_LIMIT = 10;
  // A large buffer could not be allocated.
  QKC_OUT_OF_MEMORY = 11;
  // The progress callback asked to stop.
  QKC_CANCELLED = 12;
  // The game has not downloaded this entry yet.
  QKC_NOT_DOWNLOADED = 13;
  // A link, an include or a template could not be resolved.
  QKC_UNRESOLVED = 14;
  // A class, property, core ID or message is not in the type list or the tables.
  QKC_UNKNOWN_TYPE = 15;
  // The caller's buffer is too small. The length that it needs has been stored.
  QKC_BUFFER_TOO_SMALL = 16;
  // A bug in qkcore. It was stopped at the boundary.
  QKC_INTERNAL = 17;
  // A string of any bytes in `data`; also an enum that is held as text.
  QKC_VALUE_BYTES = 0;
  // 32-bit floats in `data`: a QuArK float array, a vector or the like.
  QKC_VALUE_FLOATS = 1;
  // Signed 32-bit integers in `data`.
  QKC_VALUE_INTS = 2;
  // Unsigned 32-bit integers in `data`.
  QKC_VALUE_UINTS = 3;
  // Numbers of one byte in `data`, such as a colour's b, g, r and a.
  QKC_VALUE_OCTETS = 4;
  // UTF-16 in `data`, which need not be valid.
  QKC_VALUE_WIDE = 5;
  // 0 or 1 in `integer`.
  QKC_VALUE_BOOL = 6;
  // A signed number in `integer`.
  QKC_VALUE_INT = 7;
  // An unsigned number, cast, in `integer`; also an enum that is held as a number.
  QKC_VALUE_UINT = 8;
  // A 32-bit float in `single`.
  QKC_VALUE_FLOAT = 9;
  // A 64-bit float in `real`.
  QKC_VALUE_DOUBLE = 10;
  // A list of `integer` elements. It cannot be set as a whole.
  QKC_VALUE_LIST = 11;
  // A property that the type list lacks: `integer` bits in `data`. It cannot be set.
  QKC_VALUE_RAW = 12;
  // Objects of the class can be archive entries, and the targets of links.
  QKC_CLASS_FILE = 1;
  // Objects of the class usually have children.
  QKC_CLASS_CONTAINER = 2;
  // Inside a QuArK file, a file of the class has its bytes in the specific `Data`.
  QKC_CLASS_DATA = 4;
  // No format: an entry that qkcore does not open as a tree. In options, the default.
  QKC_FORMAT_NONE = 0;
  // QuArK's binary form.
  QKC_FORMAT_QUARK_BINARY = 1;
  // QuArK's text form.
  QKC_FORMAT_QUARK_TEXT = 2;
  // The PAK of Quake, Quake II, Hexen II and Half-Life.
  QKC_FORMAT_PAK = 3;
  // SiN's PAK.
  QKC_FORMAT_SIN = 4;
  // Daikatana's PAK.
  QKC_FORMAT_DAIKATANA = 5;
  // Quake's texture WAD.
  QKC_FORMAT_WAD2 = 6;
  // Half-Life's texture WAD.
  QKC_FORMAT_WAD3 = 7;
  // ZIP, PK3 and PK4.
  QKC_FORMAT_ZIP = 8;
  // KingsIsle's archive.
  QKC_FORMAT_KIWAD = 9;
  // KingsIsle's serialized object file.
  QKC_FORMAT_BIND = 10;
  // Maps the file instead of reading it, so that plainly stored entries are not copied. Only for
  // files that nobody will change: a mapped file that shrinks kills the process.
  QKC_OPEN_MAP = 1;
  // Objects whose contents were loaded.
  QKC_COUNTER_OBJECTS_LOADED = 0;
  // Bytes read from the file.
  QKC_COUNTER_BYTES_READ = 1;
  // Bytes that the last save or export took over unchanged.
  QKC_COUNTER_BYTES_COPIED = 2;
  // Bytes that the last save or export wrote anew.
  QKC_COUNTER_BYTES_REWRITTEN = 3;
  // Bytes of names and values that did not have to be stored again.
  QKC_COUNTER_BYTES_INTERNED = 4;
  // An object of a QuArK file.
  QKC_KIND_OBJECT = 0;
  // A QuArK file link, `name = @`.
  QKC_KIND_LINK = 1;
  // A QuArK include, `name = !`.
  QKC_KIND_INCLUDE = 2;
  // A whole file: the root, or an entry of an archive.
  QKC_KIND_FILE = 3;
  // A folder of an archive.
  QKC_KIND_FOLDER = 4;
  // An instance of a property class.
  QKC_KIND_INSTANCE = 5;
  // A property that is a list of objects.
  QKC_KIND_LIST = 6;
  // A null pointer, where an instance could be.
  QKC_KIND_NULL = 7;
  // Its specifics and its list of children are in memory.
  QKC_STATE_LOADED = 1;
  // It, or something below it, has been edited since the last save.
  QKC_STATE_MODIFIED = 2;
  // It is in a QuArK text file that starts with a UTF-8 byte-order mark.
  QKC_STATE_UTF8 = 4;
  // As a property's `kind`: it holds objects, which are among its instance's children.
  QKC_VALUE_OBJECT = 13;
  // Each property has its size and hash, so what is unknown can be kept.
  QKC_MODE_DEEP = 0;
  // Values only.
  QKC_MODE_SHALLOW = 1;
  // Shallow, with six-byte CoreObject headers at every depth.
  QKC_MODE_CORE = 2;
  // Serializer flag: the flags are stored in front of the data, and replace the configured ones.
  QKC_SERIALIZER_STATEFUL = 1;
  // Serializer flag: lengths take 8 or 32 bits.
  QKC_SERIALIZER_COMPACT_LENGTHS = 2;
  // Serializer flag: enums and bit sets are text.
  QKC_SERIALIZER_TEXT_ENUMS = 4;
  // Serializer flag: a marker says whether the body is compressed.
  QKC_SERIALIZER_COMPRESSION = 8;
  // Serializer flag: delta properties are always written.
  QKC_SERIALIZER_ALL_DELTAS = 16;
  // The `BINd` magic comes first; the game's files also have flags 7. Decoding finds it by itself.
  QKC_WIRE_BIND = 1;
  // A message's envelope is around it all.
  QKC_WIRE_ENVELOPE = 2;
  // The envelope holds its data as it is, not compressed.
  QKC_WIRE_STORED_ENVELOPE = 4;
  // Shallow data leaves out deprecated properties, as some servers do.
  QKC_WIRE_SKIP_DEPRECATED = 8;
  // Decoding refuses what the type list lacks (`QKC_UNKNOWN_TYPE`) instead of keeping it.
  QKC_WIRE_STRICT = 16;
  // A mask of 0 means 0, which selects every property, and not the default.
  QKC_WIRE_MASK_ZERO = 32;
  // As a service ID: whichever service has the message.
  QKC_ANY_SERVICE = -1;
  // Mounts under all earlier mounts, not over them.
  QKC_MOUNT_LOWEST = 1;
  // As `QKC_OPEN_MAP`.
  QKC_MOUNT_MAP = 2;
  // Ignores ASCII case. Without it, an archive compares as its own engine would, and a folder as its
  // file system does.
  QKC_SEARCH_IGNORE_CASE = 1;
  // Puts each linked QuArK file's tree in the place of its link.
  QKC_RESOLVE_FOLLOW_LINKS = 1;
  // Leaves what cannot be found as the link or include that it is, instead of failing.
  QKC_RESOLVE_KEEP_UNRESOLVED = 2;
  // Damage, or another failure: `status`, and the message in `value`.
  QKC_ROW_ERROR = 0;
  // Something that is sound but may not work in the game: `status`, and the message in `value`.
  QKC_ROW_WARNING = 1;
  // The object at `path` was added; or, with a `name`, that specific was, with `value`.
  QKC_ROW_ADDED = 2;
  // The object at `path` was removed; or, with a `name`, that specific was, which had `old_value`.
  QKC_ROW_REMOVED = 3;
  // The object at `path` changed; or, with a `name`, that specific went from `old_value` to `value`.
  QKC_ROW_CHANGED = 4;
  // The specifics or the children of the object at `path` are in another order.
  QKC_ROW_REORDERED = 5;
  // The object at `path` has the specific, with `value`.
  QKC_ROW_MATCH = 6;
  // A file called `name`, of the mount `id`, which is at `path` on disk.
  QKC_ROW_FILE = 7;
  // A folder called `name`, of the mount `id`, which is at `path` on disk.
  QKC_ROW_FOLDER = 8;
  // The mount `id`, which is at `path` on disk, and whose files appear in the folder `name`.
  QKC_ROW_MOUNT = 9;
  // Just a `name`.
  QKC_ROW_NAME = 10;
  // In JSON, enums that are held as numbers are written by their names.
  QKC_BULK_NAME_ENUMS = 1;
  // In JSON, 64-bit integers are strings, for tools that would round them.
  QKC_BULK_QUOTE_64_BIT = 2;
  // Extraction writes each BINd and QuArK entry as JSON, with `.json` added to its name.
  QKC_BULK_JSON = 4;
  // Extraction replaces files that are there with other contents. Without it, each is a failure.
  QKC_BULK_OVERWRITE = 8;

type
  Pqkc_archive = ^qkc_archive;
  Pqkc_buffer = ^qkc_buffer;
  Pqkc_bulk_options = ^qkc_bulk_options;
  Pqkc_bytes = ^qkc_bytes;
  Pqkc_cardinal = ^Cardinal;
  Pqkc_class = ^qkc_class;
  Pqkc_context = ^qkc_context;
  Pqkc_core_header = ^qkc_core_header;
  Pqkc_double = ^Double;
  Pqkc_error = ^qkc_error;
  Pqkc_frame = ^qkc_frame;
  Pqkc_game = ^qkc_game;
  Pqkc_game_hooks = ^qkc_game_hooks;
  Pqkc_host_file = ^qkc_host_file;
  Pqkc_int64 = ^Int64;
  Pqkc_integer = ^Integer;
  Pqkc_message = ^qkc_message;
  Pqkc_message_type = ^qkc_message_type;
  Pqkc_object = ^qkc_object;
  Pqkc_objects = ^qkc_objects;
  Pqkc_open_options = ^qkc_open_options;
  Pqkc_pansichar = ^PAnsiChar;
  Pqkc_property = ^qkc_property;
  Pqkc_property_class = ^qkc_property_class;
  Pqkc_protocol = ^qkc_protocol;
  Pqkc_report = ^qkc_report;
  Pqkc_resolve_options = ^qkc_resolve_options;
  Pqkc_row = ^qkc_row;
  Pqkc_save_options = ^qkc_save_options;
  Pqkc_search = ^qkc_search;
  Pqkc_single = ^Single;
  Pqkc_size = ^qkc_size;
  Pqkc_specifics = ^qkc_specifics;
  Pqkc_splitter = ^qkc_splitter;
  Pqkc_stream = ^qkc_stream;
  Pqkc_types = ^qkc_types;
  Pqkc_uint64 = ^UInt64;
  Pqkc_value = ^qkc_value;
  Pqkc_view = ^qkc_view;
  Pqkc_wire = ^qkc_wire;
  PPqkc_archive = ^Pqkc_archive;
  PPqkc_buffer = ^Pqkc_buffer;
  PPqkc_bytes = ^Pqkc_bytes;
  PPqkc_context = ^Pqkc_context;
  PPqkc_error = ^Pqkc_error;
  PPqkc_game = ^Pqkc_game;
  PPqkc_message = ^Pqkc_message;
  PPqkc_object = ^Pqkc_object;
  PPqkc_objects = ^Pqkc_objects;
  PPqkc_protocol = ^Pqkc_protocol;
  PPqkc_report = ^Pqkc_report;
  PPqkc_search = ^Pqkc_search;
  PPqkc_specifics = ^Pqkc_specifics;
  PPqkc_splitter = ^Pqkc_splitter;
  PPqkc_stream = ^Pqkc_stream;
  PPqkc_types = ^Pqkc_types;

  // An open file of any format.
  qkc_archive = record
  end;

  // The CoreObject buffer: encoded bytes, and the settings that they are in. Filling it again reuses
  // its memory.
  qkc_buffer = record
  end;

  // Bytes that a call has made for the caller.
  qkc_bytes = record
  end;

  // The classes, type list and limits that files are opened with.
  qkc_context = record
  end;

  // A failure's details.
  qkc_error = record
  end;

  // What CoreObjects need beyond a type list: the core-ID and behavior tables, and the templates of an
  // install. A template that cannot be had is `QKC_UNRESOLVED`.
  qkc_game = record
  end;

  // A message with a value in each field. Views of its values end when it is next changed.
  qkc_message = record
  end;

  // An object: a QuArK object, a file, a folder, or an instance of a property class. The handle
  // survives moves, renames and saves. Several handles can name one object; compare their IDs.
  qkc_object = record
  end;

  // A list of objects that a call has found or made.
  qkc_objects = record
  end;

  // The message definitions of any number of services.
  qkc_protocol = record
  end;

  // Rows that a call has found: problems, differences, matches or names.
  qkc_report = record
  end;

  // Folders and archives in priority order, seen as one tree of files.
  qkc_search = record
  end;

  // An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.
  qkc_specifics = record
  end;

  // Finds frames in a stream that arrives in pieces of any size.
  qkc_splitter = record
  end;

  // A seekable reader of an entry's contents.
  qkc_stream = record
  end;

  // The classes of a game client. It never changes. Classes are known by their index in it, and a
  // class, property or option beyond the last is `QKC_NOT_FOUND`.
  qkc_types = record
  end;

  // Fills all of `buffer` from `offset` of a host's file, and returns 0; anything else is `QKC_IO`.
  // It may be called from several threads at once.
  qkc_read_fn = function(
    user: Pointer;
    offset: UInt64;
    buffer: Pointer;
    length: qkc_size): Integer; cdecl;

  // Told once that the library is done with `user`, on whichever thread frees the last handle.
  qkc_release_fn = procedure(
    user: Pointer); cdecl;

  // Told how far long work has come, on the calling thread. Work with several stages counts each
  // from zero. Returning anything but 0 cancels the work, with `QKC_CANCELLED`.
  qkc_progress_fn = function(
    user: Pointer;
    done: UInt64;
    total: UInt64): Integer; cdecl;

  // Takes all of the next bytes of a file, and returns 0; anything else is `QKC_IO`.
  qkc_write_fn = function(
    user: Pointer;
    data: Pointer;
    length: qkc_size): Integer; cdecl;

  // Returns the name of the class that a core ID stands for, or null to leave it to the tables. The
  // string is copied at once.
  qkc_core_class_fn = function(
    user: Pointer;
    core_id: Byte): PAnsiChar; cdecl;

  // Returns the name of the class of a behavior's instances, an empty string if the client has none, or
  // null to leave it to the tables. The string is copied at once.
  qkc_behavior_class_fn = function(
    user: Pointer;
    behavior: PAnsiChar): PAnsiChar; cdecl;

  // Sets the `core_id` and `namespace_id` of objects from the template `header->template_id`. Leaving
  // `core_id` at 0 leaves it to the tables.
  qkc_core_ids_fn = procedure(
    user: Pointer;
    template_class: PAnsiChar;
    header: Pqkc_core_header); cdecl;

  // Bytes that belong to a handle. They are not NUL-terminated: print them with `%.*s`.
  qkc_view = record
    // Never null.
    data: PAnsiChar;
    // In bytes.
    length: qkc_size;
  end;

  // A QuArK class, which the longest suffix of a name chooses.
  qkc_class = record
    // Its number in its context; 0 for the unknown class.
    id: Cardinal;
    // `QKC_CLASS_` flags.
    flags: Cardinal;
    // Such as `:e`; empty for the unknown class.
    suffix: qkc_view;
    // What its objects are, in a few words.
    description: qkc_view;
  end;

  // How a file is opened.
  qkc_open_options = record
    // The struct's sizeof.
    size: qkc_size;
    // `QKC_OPEN_` flags.
    flags: Cardinal;
    // Overrides what the contents suggest, as for a PAK that could be Daikatana's.
    format: Cardinal;
    // What to call a file that has no path, as a UTF-8 C string: its root's name, and its name in
    // messages.
    name: PAnsiChar;
  end;

  // A file of the host's own file system. It must not change while the library has it.
  qkc_host_file = record
    // The struct's sizeof.
    size: qkc_size;
    // Passed to the callbacks.
    user: Pointer;
    // Reads the file.
    read: qkc_read_fn;
    // May be null. It is called even if the function that took the file fails, unless that is
    // with `QKC_MISUSE` for a null argument.
    release: qkc_release_fn;
    // The file's length in bytes.
    length: UInt64;
  end;

  // How a file is written.
  qkc_save_options = record
    // The struct's sizeof.
    size: qkc_size;
    // May be null. While entries are being compressed it can read the archive, but not edit it.
    progress: qkc_progress_fn;
    // Passed to `progress`.
    user: Pointer;
    // Converts to this format: between QuArK's two forms, or between any two archive formats.
    format: Cardinal;
    // From 1 (fast) to 12 (small), for entries that are compressed anew. The default is 6.
    compression_level: Cardinal;
    // The most threads to use. The default is one for each core.
    threads: Cardinal;
    // Zero.
    reserved: Cardinal;
  end;

  // The value of a specific. QuArK objects have only `QKC_VALUE_BYTES` and `QKC_VALUE_FLOATS`.
  qkc_value = record
    // See `kind`.
    integer_: Int64;
    // See `kind`.
    real: Double;
    // See `kind`.
    single_: Single;
    // A `QKC_VALUE_` constant, which says where the value is.
    kind: Cardinal;
    // Not aligned: copy numbers out with `memcpy`.
    data: Pointer;
    // Of `data`, in bytes.
    length: qkc_size;
  end;

  // A class of a type list.
  qkc_property_class = record
    // Such as `class WizClientObject`.
    name: qkc_view;
    // How many bases it has, near and far.
    base_count: qkc_size;
    // How many properties it has, inherited ones included.
    property_count: qkc_size;
    // What stands for it on the wire.
    hash: Cardinal;
  end;

  // A property of a class, or a field of a message.
  qkc_property = record
    // Such as `m_location`.
    name: qkc_view;
    // The type as the game spells it; for a list, that of one element.
    type_name: qkc_view;
    // How many names an enum or a bit set has.
    option_count: qkc_size;
    // Its hash, which the `_by_key` functions take. It serves every class that has the property.
    key: Cardinal;
    // The flags that masks select by.
    flags: Cardinal;
    // The `QKC_VALUE_` of one of its values. An enum's is `QKC_VALUE_UINT`.
    kind: Cardinal;
    // 1 if it is a list, else 0.
    is_list: Cardinal;
  end;

  // The six bytes in front of an object in CoreObject data.
  qkc_core_header = record
    // The template ID; or, where `core_id` is 0, a class hash.
    template_id: Cardinal;
    // Chooses the class; 0 if the object is not a CoreObject.
    core_id: Byte;
    // The kind of template.
    namespace_id: Byte;
  end;

  // How objects are serialized.
  qkc_wire = record
    // The struct's sizeof.
    size: qkc_size;
    // A `QKC_MODE_`.
    mode: Cardinal;
    // `QKC_SERIALIZER_` flags.
    flags: Cardinal;
    // A property is written when it has all of these flags. The default is 7 in deep mode, else 24.
    mask: Cardinal;
    // `QKC_WIRE_` flags.
    options: Cardinal;
  end;

  // What is asked before the tables. Any may be null. They run on whichever threads use the game, with
  // no lock held, and their answers are remembered.
  qkc_game_hooks = record
    // The struct's sizeof.
    size: qkc_size;
    // Passed to the callbacks.
    user: Pointer;
    // See its type.
    core_class: qkc_core_class_fn;
    // See its type.
    behavior_class: qkc_behavior_class_fn;
    // See its type.
    core_ids: qkc_core_ids_fn;
    // Called when the hooks have been replaced, or the game has been freed.
    release: qkc_release_fn;
  end;

  // The definition of a message.
  qkc_message_type = record
    // Such as `MSG_NEWOBJECT`.
    name: qkc_view;
    // How many fields are transmitted.
    field_count: qkc_size;
    // The service that it belongs to.
    service: Byte;
    // Its number in that service, which shifts between game revisions.
    number: Byte;
  end;

  // One frame.
  qkc_frame = record
    // A message's record, or all that follows the header of a control frame.
    body: qkc_view;
    // 1 for a control frame, 0 for a message.
    is_control: Byte;
    // What a control frame is for.
    opcode: Byte;
    // A message's service ID.
    service: Byte;
    // A message's number in that service.
    number: Byte;
  end;

  // Where links and includes are resolved, besides the file itself and the folder that it is in.
  qkc_resolve_options = record
    // The struct's sizeof.
    size: qkc_size;
    // QuArK's folder, as a C string. It sets both the search path and the add-ons.
    quark_folder: PAnsiChar;
    // With `quark_folder`: the game whose default add-ons count, such as `Quake 1`.
    game: PAnsiChar;
    // Where linked files and add-ons are looked for.
    search: Pqkc_search;
    // The add-on set as one C string, a name to a line, `Defaults.qrk` first.
    add_ons: PAnsiChar;
    // `QKC_RESOLVE_` flags.
    flags: Cardinal;
    // The most that includes and links may add, in MiB. The default is 256.
    max_expansion_mib: Cardinal;
  end;

  // One row of a report. Its `kind` says which other fields are used. Paths in a tree, names of
  // specifics and values are UTF-8.
  qkc_row = record
    // See `kind`.
    id: UInt64;
    // A `QKC_ROW_` constant.
    kind: Cardinal;
    // See `kind`.
    status: Integer;
    // See `kind`.
    path: qkc_view;
    // See `kind`.
    name: qkc_view;
    // See `kind`.
    value: qkc_view;
    // See `kind`.
    old_value: qkc_view;
  end;

  // How work on a whole tree is done.
  qkc_bulk_options = record
    // The struct's sizeof.
    size: qkc_size;
    // May be null.
    progress: qkc_progress_fn;
    // Passed to `progress`.
    user: Pointer;
    // `QKC_BULK_` flags.
    flags: Cardinal;
    // The Windows code page of QuArK's names and values; 65001 is UTF-8. The default is 1252.
    code_page: Cardinal;
    // The most threads to use. The default is one for each core.
    threads: Cardinal;
    // Zero.
    reserved: Cardinal;
  end;

// The version of the library, as `QKC_VERSION` is the header's.
function qkc_version: Cardinal; cdecl; external QKC_LIBRARY;

// 1 if this library serves a host that was built with the header of `version`, else 0. Pass
// `QKC_VERSION`. The library must be no older, and of the same major version; before 1.0, of the
// same minor version.
function qkc_is_compatible(
  version: Cardinal): Cardinal; cdecl; external QKC_LIBRARY;

// A status in a few words, such as "not found". The string is static.
function qkc_status_name(
  status: Integer): PAnsiChar; cdecl; external QKC_LIBRARY;

// The status that came with an error; `QKC_OK` for null.
function qkc_error_status(
  error: Pqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The file, the path inside it, the offset or line, and the cause, as one line of UTF-8 with no
// control characters. It lives as long as the error, and is empty for null.
function qkc_error_message(
  error: Pqkc_error): PAnsiChar; cdecl; external QKC_LIBRARY;

// The line of text that an error is at, from 1; or -1.
function qkc_error_line(
  error: Pqkc_error): Int64; cdecl; external QKC_LIBRARY;

// The byte offset that an error is at; or -1.
function qkc_error_offset(
  error: Pqkc_error): Int64; cdecl; external QKC_LIBRARY;

// Frees an error.
procedure qkc_error_free(
  error: Pqkc_error); cdecl; external QKC_LIBRARY;

// The bytes.
function qkc_bytes_view(
  bytes: Pqkc_bytes;
  contents: Pqkc_view;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees bytes.
procedure qkc_bytes_free(
  bytes: Pqkc_bytes); cdecl; external QKC_LIBRARY;

// Makes a context with QuArK's classes and no type list.
function qkc_context_new(
  context: PPqkc_context;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a context.
procedure qkc_context_free(
  context: Pqkc_context); cdecl; external QKC_LIBRARY;

// The class of the longest suffix that `name` ends with. No suffix is an error: a name with none
// that is known has class 0.
function qkc_context_class_of(
  context: Pqkc_context;
  name: PAnsiChar;
  name_length: qkc_size;
  info: Pqkc_class;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes `suffix` a class with these `QKC_CLASS_` flags, also for files that are open. A suffix
// that is known already keeps its class, which is what `info` then gets.
function qkc_context_register_class(
  context: Pqkc_context;
  suffix: PAnsiChar;
  suffix_length: qkc_size;
  description: PAnsiChar;
  description_length: qkc_size;
  flags: Cardinal;
  info: Pqkc_class;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets the largest serialized object that is decoded, after inflating. The default is 256 MiB.
function qkc_context_set_max_inflated(
  context: Pqkc_context;
  bytes: UInt64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets the largest compressed entry that is opened as a tree, which unpacks it to a temporary
// file. The default is 2 GiB. Reading an entry's contents has no limit.
function qkc_context_set_max_unpacked(
  context: Pqkc_context;
  bytes: UInt64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Opens a file, whose format is told from its contents. Only its top level is read, or all of it
// if it is QuArK text or BINd.
function qkc_archive_open(
  context: Pqkc_context;
  path: PAnsiChar;
  options: Pqkc_open_options;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Opens a copy of a file that is in memory. `qkc_archive_open_host` does without the copy.
function qkc_archive_open_memory(
  context: Pqkc_context;
  data: Pointer;
  length: qkc_size;
  options: Pqkc_open_options;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Opens a file of the host's own file system, which is read on demand.
function qkc_archive_open_host(
  context: Pqkc_context;
  file_: Pqkc_host_file;
  options: Pqkc_open_options;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an empty archive or QuArK file that is not on disk yet.
function qkc_archive_new(
  context: Pqkc_context;
  format: Cardinal;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees an archive's handle, without saving. Its objects stay usable.
procedure qkc_archive_free(
  archive: Pqkc_archive); cdecl; external QKC_LIBRARY;

// The object that stands for the whole file.
function qkc_archive_root(
  archive: Pqkc_archive;
  root: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The `QKC_FORMAT_` that it is saved in.
function qkc_archive_format(
  archive: Pqkc_archive;
  format: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// One of the `QKC_COUNTER_` counters.
function qkc_archive_counter(
  archive: Pqkc_archive;
  counter: Cardinal;
  value: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Stores 1 if its path names another file now, or its file has been written to; else 0.
function qkc_archive_is_stale(
  archive: Pqkc_archive;
  is_stale: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Saves over its own file, which is then wholly new or, after any failure, wholly old, with the
// edits still there to save. `QKC_SOURCE_CHANGED` if someone else has changed or replaced the file;
// `QKC_DOES_NOT_FIT` if the format cannot hold something; `QKC_MISUSE` if it has no file.
function qkc_archive_save(
  archive: Pqkc_archive;
  options: Pqkc_save_options;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_archive_save`, to `path`, which becomes its own file. The old one is let go.
function qkc_archive_save_as(
  archive: Pqkc_archive;
  path: PAnsiChar;
  options: Pqkc_save_options;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Writes a copy to `path`. The archive keeps its file, and stays modified. Text with includes
// cannot become binary (`QKC_UNRESOLVED`); its `qkc_object_effective` tree can.
function qkc_archive_export(
  archive: Pqkc_archive;
  path: PAnsiChar;
  options: Pqkc_save_options;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The bytes that a save would write.
function qkc_archive_to_bytes(
  archive: Pqkc_archive;
  options: Pqkc_save_options;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Passes the bytes that a save would write to `write`, in order and in little memory.
function qkc_archive_write(
  archive: Pqkc_archive;
  write: qkc_write_fn;
  user: Pointer;
  options: Pqkc_save_options;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Another handle to the same object.
function qkc_object_retain(
  object_: Pqkc_object;
  retained: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees an object's handle. The object stays in its tree.
procedure qkc_object_free(
  object_: Pqkc_object); cdecl; external QKC_LIBRARY;

// The archive that it belongs to. `QKC_NOT_FOUND` for a decoded or spawned object.
function qkc_object_archive(
  object_: Pqkc_object;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A number, never 0, that tells it from the other objects of its archive. It lasts through moves,
// renames and saves, and through unloading unless its ancestors were edited.
function qkc_object_id(
  object_: Pqkc_object;
  id: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its `QKC_KIND_`.
function qkc_object_kind(
  object_: Pqkc_object;
  kind: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its `QKC_STATE_` flags. This loads nothing.
function qkc_object_state(
  object_: Pqkc_object;
  flags: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its full name, with the suffix. In an archive this is the last part of its path; a typed object
// is called after its property, or its index in a list.
function qkc_object_name(
  object_: Pqkc_object;
  name: Pqkc_view;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The QuArK class that its name gives it.
function qkc_object_class(
  object_: Pqkc_object;
  info: Pqkc_class;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The `QKC_FORMAT_` of a file's contents; `QKC_FORMAT_NONE` for other files and objects.
function qkc_object_format(
  object_: Pqkc_object;
  format: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Copies out its path from the root, as `qkc_object_find` takes it.
function qkc_object_path(
  object_: Pqkc_object;
  buffer: PAnsiChar;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The word that `qkc_object_set_host_word` left, or 0.
function qkc_object_host_word(
  object_: Pqkc_object;
  word_: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Leaves a word on the object for the host's own use, such as a pointer. It is neither saved nor
// cloned. While it is not 0, the object is not unloaded with its parent.
function qkc_object_set_host_word(
  object_: Pqkc_object;
  word_: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Loads it now. All other functions do so when they need to; this finds damage early.
function qkc_object_load(
  object_: Pqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Loads it and all below it. Damage in one place does not stop the rest; the first is returned.
function qkc_object_load_all(
  object_: Pqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Gives back the memory of what is unmodified at and below it. The object stays loaded, which is
// no error, if it is modified, if a handle or a host word is on something below it, or if it came
// in one read with its parent, as small objects and all of a text file do.
function qkc_object_unload(
  object_: Pqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its parent. `QKC_NOT_FOUND` for the root and for a removed object.
function qkc_object_parent(
  object_: Pqkc_object;
  parent: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its position among its parent's children. `QKC_NOT_FOUND` if it has no parent.
function qkc_object_index(
  object_: Pqkc_object;
  index: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// How many children it has.
function qkc_object_child_count(
  object_: Pqkc_object;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The child at `index`. `QKC_NOT_FOUND` beyond the last, so a loop needs no count.
function qkc_object_child(
  object_: Pqkc_object;
  index: qkc_size;
  child: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The first child with this name but for ASCII case; in an archive, the one that the format's
// engine would pick. The name is taken literally.
function qkc_object_child_named(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  child: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The object at a `/`-separated path below this one, through nested files and into objects.
// `name[n]` is the n-th sibling of that name, from 0, and `%XX` is the byte with that hex code.
function qkc_object_find(
  object_: Pqkc_object;
  path: PAnsiChar;
  path_length: qkc_size;
  result_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// All objects below it whose class has this ID, depth first. This loads them all.
function qkc_object_find_by_class(
  object_: Pqkc_object;
  class_id: Cardinal;
  objects: PPqkc_objects;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// How many objects a list has.
function qkc_objects_count(
  objects: Pqkc_objects;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A new handle to the object at `index` of a list. `QKC_NOT_FOUND` beyond the last.
function qkc_objects_get(
  objects: Pqkc_objects;
  index: qkc_size;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a list.
procedure qkc_objects_free(
  objects: Pqkc_objects); cdecl; external QKC_LIBRARY;

// Makes an empty child at `index` or `QKC_LAST`: an object, link or include in a QuArK object, a
// file or folder in an archive. A file with the name of a QuArK file is an empty binary one.
// `child` may be null.
function qkc_object_create_child(
  parent: Pqkc_object;
  index: qkc_size;
  name: PAnsiChar;
  name_length: qkc_size;
  kind: Cardinal;
  child: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Puts `child` at `index` or `QKC_LAST`. It may be a removed object, which is how an edit is undone,
// or one from elsewhere in the archive, which moves; `index` is where it is afterwards. Another
// archive's object is `QKC_MISUSE`: clone that.
//
// An entry that moves into a QuArK file becomes a tree if it is a QuArK file, or a `Data` specific
// if it is text or of unknown class; any other is `QKC_DOES_NOT_FIT`. The way back works too. In an
// instance, `child` takes the place of the object or null at `index`.
function qkc_object_insert(
  parent: Pqkc_object;
  index: qkc_size;
  child: Pqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Takes it out of the tree. While a handle to it is held it stays usable, even after a save, and
// can be put back. `index` may be null; it gets the place that the object had. An instance's nested
// object leaves a null behind, and its list an empty one.
function qkc_object_remove(
  object_: Pqkc_object;
  index: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Gives it a new full name. A WAD texture's inner name changes with it.
function qkc_object_rename(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a deep clone of it as a child of `parent`, at `index` or `QKC_LAST`. What is unloaded is
// not loaded for this. `parent` may be in another archive, which then gets its own copy of the
// stored bytes. `clone` may be null.
function qkc_object_clone(
  object_: Pqkc_object;
  parent: Pqkc_object;
  index: qkc_size;
  clone: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// For a clipboard: a QuArK file, in `QKC_FORMAT_QUARK_BINARY` or `_TEXT`, whose root has copies of
// these objects as its children.
function qkc_object_serialize(
  objects: PPqkc_object;
  count: qkc_size;
  format: Cardinal;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Parses a QuArK file, and inserts its root's children from `index` on, or at `QKC_LAST`. If any
// cannot be inserted, none is. `pasted` may be null.
function qkc_object_paste(
  parent: Pqkc_object;
  index: qkc_size;
  data: Pointer;
  length: qkc_size;
  pasted: PPqkc_objects;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A snapshot of its specifics. For an instance these are the properties that are present and are
// not objects; for an archive or a plain entry, the format's own fields. Like a handle to the
// object, it keeps the object's parent from being unloaded.
function qkc_object_specifics(
  object_: Pqkc_object;
  specifics: PPqkc_specifics;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a snapshot.
procedure qkc_specifics_free(
  specifics: Pqkc_specifics); cdecl; external QKC_LIBRARY;

// How many specifics a snapshot has.
function qkc_specifics_count(
  specifics: Pqkc_specifics;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The specific at `index`. A float array has its plain name. `QKC_NOT_FOUND` beyond the last.
function qkc_specifics_get(
  specifics: Pqkc_specifics;
  index: qkc_size;
  name: Pqkc_view;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The index of the first specific of this name, ignoring ASCII case. In a QuArK object a text
// specific and a float array of one name are separate; `floats` is 1 for the latter.
function qkc_specifics_find(
  specifics: Pqkc_specifics;
  name: PAnsiChar;
  name_length: qkc_size;
  floats: Cardinal;
  index: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// An element of the list at `index`. `QKC_NOT_FOUND` beyond the last of either.
function qkc_specifics_element(
  specifics: Pqkc_specifics;
  index: qkc_size;
  element: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Copies out the first specific of this name, ignoring ASCII case, as text. A QuArK float array is
// a separate specific, which this does not find. A property of any type is spelled out, wide
// strings as UTF-8; one that is absent gives its default, here and in all getters.
function qkc_object_get(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  buffer: PAnsiChar;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A specific as a whole number, whether it is held as text, a float or a number, whatever the
// locale. An enum gives its number. `QKC_WRONG_TYPE` if it is none; `QKC_OUT_OF_RANGE` if it does
// not fit.
function qkc_object_get_int(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Pqkc_int64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_get_int`, unsigned.
function qkc_object_get_uint(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A specific as one real number, whichever way it is held.
function qkc_object_get_double(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Pqkc_double;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Copies out a specific as floats: a float array, a vector, or text such as `-576 0 3224`.
// `capacity` and `count` are in floats.
function qkc_object_get_floats(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  floats: Pqkc_single;
  capacity: qkc_size;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A QuArK packed integer, as colours are. An absent one is 0.
function qkc_object_get_packed(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Pqkc_integer;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A specific as it is held. Its bytes, if it has any, are copied to `buffer`; if they do not fit,
// only `value->length` is set. `buffer` may be null for a number.
function qkc_object_get_value(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  buffer: Pointer;
  capacity: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_get_value`, for the property with this key, which spares comparing names.
function qkc_object_get_by_key(
  object_: Pqkc_object;
  key: Cardinal;
  buffer: Pointer;
  capacity: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// `QKC_OK` if it has this specific, else `QKC_NOT_FOUND`. An absent property is not had.
function qkc_object_has(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a specific to text. In a QuArK object this replaces the first of that name in place or
// appends one, and THE EMPTY STRING REMOVES IT. A property parses the text as its type needs, and
// an empty string stays one. All setters of properties fail with `QKC_NOT_FOUND` if the class has
// none of that name, and with `QKC_WRONG_TYPE` or `QKC_OUT_OF_RANGE` if the value does not suit it.
function qkc_object_set(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  text: PAnsiChar;
  text_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a specific to a whole number, keeping the form that is there. A new QuArK one is text.
function qkc_object_set_int(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Int64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_set_int`, unsigned.
function qkc_object_set_uint(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: UInt64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a specific to a real number, keeping the form that is there. A new QuArK one is text.
function qkc_object_set_double(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Double;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a specific to floats, keeping the form that is there: text stays text, which cannot hold NaN
// or infinity (`QKC_DOES_NOT_FIT`). A new QuArK specific is a float array.
function qkc_object_set_floats(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  floats: Pqkc_single;
  count: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a QuArK packed integer, in its shortest form.
function qkc_object_set_packed(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  number: Integer;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a specific to a value of any kind. In a QuArK object, `QKC_VALUE_FLOATS` sets the float array
// of that name, and any other kind the text specific.
function qkc_object_set_value(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_set_value`, for the property with this key.
function qkc_object_set_by_key(
  object_: Pqkc_object;
  key: Cardinal;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Removes the first specific of this name, text before floats. A property becomes absent.
function qkc_object_unset(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Appends a QuArK text specific with no check, so that duplicates and empty values are possible.
function qkc_object_add(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  text: PAnsiChar;
  text_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_add`, from one `name=value` string.
function qkc_object_add_pair(
  object_: Pqkc_object;
  pair: PAnsiChar;
  pair_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Inserts a QuArK specific at `index` or `QKC_LAST`, with no check.
function qkc_object_insert_specific(
  object_: Pqkc_object;
  index: qkc_size;
  name: PAnsiChar;
  name_length: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Replaces the name and value of the QuArK specific at `index`.
function qkc_object_replace_specific(
  object_: Pqkc_object;
  index: qkc_size;
  name: PAnsiChar;
  name_length: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Removes the QuArK specific at `index`.
function qkc_object_remove_specific(
  object_: Pqkc_object;
  index: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Inserts `value` at `index` or `QKC_LAST` of a property that is a list of values.
function qkc_object_insert_element(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  index: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Replaces an element of a property that is a list of values.
function qkc_object_replace_element(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  index: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Removes an element of a property that is a list of values.
function qkc_object_remove_element(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  index: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// In an archive or a folder: the entry that is stored under `path`, taken literally. The format's
// own engine decides on case, and on which of several entries counts. This is the fast look-up.
function qkc_object_entry(
  folder: Pqkc_object;
  path: PAnsiChar;
  path_length: qkc_size;
  entry: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// All entries at any depth of an archive or a folder, in stored order, duplicates included.
function qkc_object_entries(
  folder: Pqkc_object;
  entries: PPqkc_objects;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Copies out the full path that an entry or a folder is stored under in its archive.
function qkc_object_entry_path(
  entry: Pqkc_object;
  buffer: PAnsiChar;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.
function qkc_object_make_entry(
  folder: Pqkc_object;
  path: PAnsiChar;
  path_length: qkc_size;
  entry: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// In an archive or a folder: the folder at `path`, made if it is not there.
function qkc_object_make_folder(
  folder: Pqkc_object;
  path: PAnsiChar;
  path_length: qkc_size;
  made: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets the contents of the entry at `path`, adding it and its folders if need be. `entry` may be
// null.
function qkc_object_put(
  folder: Pqkc_object;
  path: PAnsiChar;
  path_length: qkc_size;
  data: Pointer;
  length: qkc_size;
  entry: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// What its archive records about an entry, as text: `compression`, and for ZIP `time` and
// `comment`, for WADs `type`.
function qkc_object_entry_fields(
  entry: Pqkc_object;
  fields: PPqkc_specifics;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Changes one of an entry's fields. An empty value gives it its default.
function qkc_object_set_entry_field(
  entry: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  text: PAnsiChar;
  text_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The length of a file's contents. For an unmodified entry this reads nothing.
function qkc_object_content_size(
  file_: Pqkc_object;
  size: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A file's contents, unpacked and checked, with any edits made below it; or a QuArK object's `Data`.
// In a mapped archive, an entry that is stored plainly is not copied.
function qkc_object_content(
  file_: Pqkc_object;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_object_content`, straight into `buffer` and with no NUL after it. A failed read may have
// written to the buffer.
function qkc_object_read_content(
  file_: Pqkc_object;
  buffer: Pointer;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Replaces an entry's contents with a copy of these. Objects that were below it count as removed.
function qkc_object_set_content(
  file_: Pqkc_object;
  data: Pointer;
  length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Replaces an entry's contents with those of a file on disk. A large one is held open and read by
// the save, which fails with `QKC_SOURCE_CHANGED` if it has been rewritten by then.
function qkc_object_set_content_from_file(
  file_: Pqkc_object;
  path: PAnsiChar;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Replaces an entry's contents with those of a host's file, which is read by the save.
function qkc_object_set_content_from_host(
  file_: Pqkc_object;
  source: Pqkc_host_file;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A reader of a file's contents as they are now, which needs little memory however large they are.
// It lasts through saves, unless one drops those bytes from the file (`QKC_SOURCE_CHANGED`).
function qkc_object_open_stream(
  file_: Pqkc_object;
  stream: PPqkc_stream;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Reads `capacity` bytes, or fewer at the end. A ZIP entry's CRC is checked by the read that reaches
// the end, unless stored bytes were skipped.
function qkc_stream_read(
  stream: Pqkc_stream;
  buffer: Pointer;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Goes to `position`, from the start. In compressed data, going back inflates again from there.
function qkc_stream_seek(
  stream: Pqkc_stream;
  position: UInt64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Where the next read starts, and the length of the contents.
function qkc_stream_tell(
  stream: Pqkc_stream;
  position: Pqkc_uint64;
  size: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a stream.
procedure qkc_stream_free(
  stream: Pqkc_stream); cdecl; external QKC_LIBRARY;

// The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.
function qkc_string_id(
  text: PAnsiChar;
  text_length: qkc_size;
  id: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The hash, and so the key, of a property. For a list, `type_name` is that of one element.
function qkc_property_hash(
  type_name: PAnsiChar;
  type_name_length: qkc_size;
  name: PAnsiChar;
  name_length: qkc_size;
  hash: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Merges a type list, as wiztype dumps it in version 1 or 2, into the context's. It serves objects
// that are loaded from now on. Where both have a class, the new one counts.
function qkc_context_load_types(
  context: Pqkc_context;
  path: PAnsiChar;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_context_load_types`, from memory.
function qkc_context_add_types(
  context: Pqkc_context;
  json: Pointer;
  length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_context_load_types`, with a list that is loaded already. A context that has none shares it.
function qkc_context_share_types(
  context: Pqkc_context;
  types: Pqkc_types;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The context's type list as it is now.
function qkc_context_types(
  context: Pqkc_context;
  types: PPqkc_types;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a type list's handle.
procedure qkc_types_free(
  types: Pqkc_types); cdecl; external QKC_LIBRARY;

// How many classes it has.
function qkc_types_count(
  types: Pqkc_types;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The index of the class with this name, with or without its `class ` keyword.
function qkc_types_find(
  types: Pqkc_types;
  name: PAnsiChar;
  name_length: qkc_size;
  class_index: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The index of the class with this hash.
function qkc_types_find_hash(
  types: Pqkc_types;
  hash: Cardinal;
  class_index: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Describes a class.
function qkc_types_class(
  types: Pqkc_types;
  class_index: qkc_size;
  info: Pqkc_property_class;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The name of one of a class's bases, nearest first.
function qkc_types_base(
  types: Pqkc_types;
  class_index: qkc_size;
  index: qkc_size;
  name: Pqkc_view;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Describes one of a class's properties, in wire order.
function qkc_types_property(
  types: Pqkc_types;
  class_index: qkc_size;
  index: qkc_size;
  info: Pqkc_property;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Describes the property of a class that has this name. This is how to get a key.
function qkc_types_find_property(
  types: Pqkc_types;
  class_index: qkc_size;
  name: PAnsiChar;
  name_length: qkc_size;
  info: Pqkc_property;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// One of the names of an enum or a bit set, and its value.
function qkc_types_option(
  types: Pqkc_types;
  class_index: qkc_size;
  property_index: qkc_size;
  index: qkc_size;
  name: Pqkc_view;
  value: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an instance of a class of the type list, with its defaults, as a tree of its own.
// `qkc_object_clone` puts a copy into another tree.
function qkc_context_new_instance(
  context: Pqkc_context;
  class_name: PAnsiChar;
  class_name_length: qkc_size;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// For an instance or a BINd file: the type list that it was made with, which may lack its class, and
// the hash of that class. All functions for instances give `QKC_WRONG_TYPE` for other objects.
function qkc_object_instance_class(
  object_: Pqkc_object;
  types: PPqkc_types;
  hash: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The header that an instance has in CoreObject data.
function qkc_object_core_header(
  object_: Pqkc_object;
  header: Pqkc_core_header;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets the header that an instance has in CoreObject data. Its class does not change.
function qkc_object_set_core_header(
  object_: Pqkc_object;
  header: Pqkc_core_header;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The settings of the data that an instance was decoded from. `QKC_NOT_FOUND` if it was not.
function qkc_object_wire(
  object_: Pqkc_object;
  wire: Pqkc_wire;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The child that is the value of an object property: an instance, a null or a list. If the property
// is absent, it is made present first.
function qkc_object_property_child(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  child: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an instance with its defaults, or a null if `class_name` is empty. In a list of objects it
// is inserted at `index` or `QKC_LAST`; in an instance it replaces the child at `index`. A class that
// does not derive from the property's is `QKC_WRONG_TYPE`. `child` may be null.
function qkc_object_create_instance(
  parent: Pqkc_object;
  index: qkc_size;
  class_name: PAnsiChar;
  class_name_length: qkc_size;
  child: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an empty buffer.
function qkc_buffer_new(
  buffer: PPqkc_buffer;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a buffer.
procedure qkc_buffer_free(
  buffer: Pqkc_buffer); cdecl; external QKC_LIBRARY;

// Fills it with an instance and all below it. Absent properties that the mask wants get their
// defaults. After a failure the buffer is empty.
function qkc_buffer_encode(
  buffer: Pqkc_buffer;
  object_: Pqkc_object;
  wire: Pqkc_wire;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Fills it with a copy of bytes that are in the settings `wire`. They must not be its own.
function qkc_buffer_assign(
  buffer: Pqkc_buffer;
  data: Pointer;
  length: qkc_size;
  wire: Pqkc_wire;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Its bytes. Unlike other views, this one ends when the buffer is filled again.
function qkc_buffer_view(
  buffer: Pqkc_buffer;
  contents: Pqkc_view;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The header of the CoreObject in it, without decoding the object.
function qkc_buffer_header(
  buffer: Pqkc_buffer;
  header: Pqkc_core_header;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a game with the built-in tables and no install. It follows the context's type list.
function qkc_game_new(
  context: Pqkc_context;
  game: PPqkc_game;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a game. Objects that it made stay usable.
procedure qkc_game_free(
  game: Pqkc_game); cdecl; external QKC_LIBRARY;

// Adds the rows of a tables file, over those that are there.
function qkc_game_load_tables(
  game: Pqkc_game;
  path: PAnsiChar;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_game_load_tables`, from memory.
function qkc_game_add_tables(
  game: Pqkc_game;
  json: Pointer;
  length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Says which class a core ID stands for.
function qkc_game_set_core_class(
  game: Pqkc_game;
  core_id: Byte;
  class_name: PAnsiChar;
  class_name_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Says which class a behavior's instances have; an empty name if the client has none.
function qkc_game_set_behavior_class(
  game: Pqkc_game;
  behavior: PAnsiChar;
  behavior_length: qkc_size;
  class_name: PAnsiChar;
  class_name_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Says which IDs objects get from templates of this class, and of those derived from it.
function qkc_game_set_template_class_ids(
  game: Pqkc_game;
  class_name: PAnsiChar;
  class_name_length: qkc_size;
  core_id: Byte;
  namespace_id: Byte;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Says which IDs objects get from one template, whatever its class.
function qkc_game_set_template_ids(
  game: Pqkc_game;
  template_id: Cardinal;
  core_id: Byte;
  namespace_id: Byte;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets what is asked before the tables; `hooks` is null for nothing.
function qkc_game_set_hooks(
  game: Pqkc_game;
  hooks: Pqkc_game_hooks;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets about how many bytes of templates are kept in memory. The default is 64 MiB.
function qkc_game_set_cache_limit(
  game: Pqkc_game;
  bytes: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it again
// picks up changes on disk.
function qkc_game_open_install(
  game: Pqkc_game;
  folder: PAnsiChar;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Takes templates from a search path that has `Root.wad`'s files at its top, beside the other
// archives. What is mounted over them overrides them.
function qkc_game_use_search(
  game: Pqkc_game;
  search: Pqkc_search;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Copies out the manifest's path for a template ID.
function qkc_game_template_path(
  game: Pqkc_game;
  template_id: Cardinal;
  buffer: PAnsiChar;
  capacity: qkc_size;
  length: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The manifest's template ID for a path.
function qkc_game_template_id(
  game: Pqkc_game;
  path: PAnsiChar;
  path_length: qkc_size;
  template_id: Pqkc_cardinal;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Adds a template to the manifest in memory, or gives an ID a new path.
function qkc_game_register_template(
  game: Pqkc_game;
  template_id: Cardinal;
  path: PAnsiChar;
  path_length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The manifest with what was registered, as the contents for `TemplateManifest.xml`.
function qkc_game_manifest(
  game: Pqkc_game;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A template, loaded on demand. It is a tree of its own, so editing it changes nothing else.
function qkc_game_template(
  game: Pqkc_game;
  template_id: Cardinal;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a CoreObject from a template, with one slot in `m_inactiveBehaviors` for each of the
// template's behaviors. One with no known class gets a null slot. `info` may be null; from it come
// all properties of matching name and type, but the template ID, the behaviors and a scale of zero.
// `QKC_UNKNOWN_TYPE` if no core ID is known for the template.
function qkc_game_spawn(
  game: Pqkc_game;
  template_id: Cardinal;
  info: Pqkc_object;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A `QKC_ROW_NAME` for each behavior of a template that spawning cannot give a class.
function qkc_game_unmapped_behaviors(
  game: Pqkc_game;
  template_id: Cardinal;
  names: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a CoreObject of the class of `header->core_id`, with no behaviors. It needs no install.
function qkc_game_new_core_object(
  game: Pqkc_game;
  header: Pqkc_core_header;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Appends a slot for the behavior with this name: an instance, or a null if the client is known to
// have no class for it. `QKC_UNKNOWN_TYPE` if nothing is known of it. `slot` may be null.
function qkc_game_add_behavior(
  game: Pqkc_game;
  object_: Pqkc_object;
  behavior: PAnsiChar;
  behavior_length: qkc_size;
  slot: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The behavior template that a CoreObject's slot was made from. `QKC_NOT_FOUND` beyond the last.
function qkc_game_behavior_template(
  game: Pqkc_game;
  object_: Pqkc_object;
  slot: qkc_size;
  behavior: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Decodes a serialized object in any mode into a tree of its own, which shares no memory or lock
// with another. Only CoreObject data needs the tables or an install.
function qkc_game_decode(
  game: Pqkc_game;
  data: Pointer;
  length: qkc_size;
  wire: Pqkc_wire;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_game_decode`, for what is in a buffer.
function qkc_game_decode_buffer(
  game: Pqkc_game;
  buffer: Pqkc_buffer;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a protocol with no services.
function qkc_protocol_new(
  protocol: PPqkc_protocol;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a protocol. Its messages stay usable.
procedure qkc_protocol_free(
  protocol: Pqkc_protocol); cdecl; external QKC_LIBRARY;

// Adds the service that one XML file defines, in the place of any with its ID.
function qkc_protocol_load(
  protocol: Pqkc_protocol;
  path: PAnsiChar;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_protocol_load`, from memory.
function qkc_protocol_add_xml(
  protocol: Pqkc_protocol;
  xml: Pointer;
  length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_protocol_load`, from an entry; or, given an archive's root, from each XML file in it that
// has `Messages` in its name.
function qkc_protocol_add_from(
  protocol: Pqkc_protocol;
  source: Pqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The definition at `index`, by service and number. Its view ends when a service is next added.
function qkc_protocol_message_type(
  protocol: Pqkc_protocol;
  index: qkc_size;
  info: Pqkc_message_type;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a message with its defaults. `service` may be `QKC_ANY_SERVICE` unless several have the name.
function qkc_protocol_new_message(
  protocol: Pqkc_protocol;
  name: PAnsiChar;
  name_length: qkc_size;
  service: Integer;
  message: PPqkc_message;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Reads the message in a frame. `QKC_UNKNOWN_TYPE` if it is not defined; `QKC_WRONG_TYPE` for a
// control frame.
function qkc_protocol_parse(
  protocol: Pqkc_protocol;
  frame: Pqkc_frame;
  message: PPqkc_message;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a message.
procedure qkc_message_free(
  message: Pqkc_message); cdecl; external QKC_LIBRARY;

// Its definition.
function qkc_message_definition(
  message: Pqkc_message;
  info: Pqkc_message_type;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The field at `index`, and its value. `QKC_NOT_FOUND` beyond the last.
function qkc_message_field(
  message: Pqkc_message;
  index: qkc_size;
  info: Pqkc_property;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The value of a field.
function qkc_message_get(
  message: Pqkc_message;
  field: PAnsiChar;
  field_length: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a field, checking the value against its type and range. Text is parsed as the type needs.
function qkc_message_set(
  message: Pqkc_message;
  field: PAnsiChar;
  field_length: qkc_size;
  value: Pqkc_value;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Fills `buffer` from a `STR` field that holds an object in the settings `wire`.
function qkc_message_get_buffer(
  message: Pqkc_message;
  field: PAnsiChar;
  field_length: qkc_size;
  wire: Pqkc_wire;
  buffer: Pqkc_buffer;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Sets a `STR` field to what is in `buffer`.
function qkc_message_set_buffer(
  message: Pqkc_message;
  field: PAnsiChar;
  field_length: qkc_size;
  buffer: Pqkc_buffer;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The message as one frame. `QKC_DOES_NOT_FIT` if its record is too long for the length field.
function qkc_message_to_frame(
  message: Pqkc_message;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The bytes of a frame of either kind.
function qkc_frame_to_bytes(
  frame: Pqkc_frame;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes a splitter at the start of a stream.
function qkc_splitter_new(
  splitter: PPqkc_splitter;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a splitter.
procedure qkc_splitter_free(
  splitter: Pqkc_splitter); cdecl; external QKC_LIBRARY;

// Adds the next bytes of the stream. The bodies of earlier frames end here.
function qkc_splitter_feed(
  splitter: Pqkc_splitter;
  data: Pointer;
  length: qkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The next frame; `QKC_NOT_FOUND` until more is fed. After a malformed frame (`QKC_CORRUPT`) the next
// one follows, but a stream that is out of step stays so.
function qkc_splitter_next(
  splitter: Pqkc_splitter;
  frame: Pqkc_frame;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an empty search path.
function qkc_search_new(
  context: Pqkc_context;
  search: PPqkc_search;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a search path. Files that were opened from it stay usable.
procedure qkc_search_free(
  search: Pqkc_search); cdecl; external QKC_LIBRARY;

// Mounts a folder or an archive, so that its files appear in the folder `point`, which is empty for
// the top. It goes over all earlier mounts, unless the `QKC_MOUNT_` flags say otherwise. `mount_id`
// may be null. Any number of archives can be mounted: only the first 128 keep their file open.
function qkc_search_mount(
  search: Pqkc_search;
  path: PAnsiChar;
  point: PAnsiChar;
  point_length: qkc_size;
  flags: Cardinal;
  mount_id: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// As `qkc_search_mount`, for the root of an open archive, a nested one or a folder in one. Edits to it
// show at once. `mount_id` may be null.
function qkc_search_mount_object(
  search: Pqkc_search;
  folder: Pqkc_object;
  point: PAnsiChar;
  point_length: qkc_size;
  flags: Cardinal;
  mount_id: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Mounts every archive in a folder, as engines do: by name, later ones over earlier ones. `failures`
// gets a `QKC_ROW_ERROR` for each that could not be opened; the others are mounted.
function qkc_search_mount_archives_in(
  search: Pqkc_search;
  folder: PAnsiChar;
  point: PAnsiChar;
  point_length: qkc_size;
  flags: Cardinal;
  failures: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Takes a mount away. `QKC_NOT_FOUND` if there is none with this ID.
function qkc_search_unmount(
  search: Pqkc_search;
  mount_id: UInt64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A `QKC_ROW_MOUNT` for each mount, highest priority first.
function qkc_search_mounts(
  search: Pqkc_search;
  mounts: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Opens again each archive that has changed on disk. `failures` gets a `QKC_ROW_ERROR` for each that
// could not be opened; those stay as they were. Folders are always read as they are now.
function qkc_search_reload(
  search: Pqkc_search;
  failures: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The file at `path` in the mount of highest priority that has one. `mount_id` may be null; it gets
// that mount. No path leads out of a mounted folder, except through a link that is in it.
function qkc_search_open(
  search: Pqkc_search;
  path: PAnsiChar;
  path_length: qkc_size;
  flags: Cardinal;
  file_: PPqkc_object;
  mount_id: Pqkc_uint64;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A `QKC_ROW_FILE` or `QKC_ROW_FOLDER` for each name in a folder of all mounts together, sorted.
function qkc_search_list(
  search: Pqkc_search;
  folder: PAnsiChar;
  folder_length: qkc_size;
  flags: Cardinal;
  names: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The effective tree of a QuArK file, with its includes expanded, as a new file that has not been
// saved. `QKC_UNRESOLVED` names an include that has no template, or a cycle of links; `QKC_LIMIT` is
// a runaway expansion.
function qkc_object_effective(
  file_: Pqkc_object;
  options: Pqkc_resolve_options;
  effective: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// How many rows a report has.
function qkc_report_count(
  report: Pqkc_report;
  count: Pqkc_size;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// The row at `index`. `QKC_NOT_FOUND` beyond the last.
function qkc_report_row(
  report: Pqkc_report;
  index: qkc_size;
  row: Pqkc_row;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Frees a report.
procedure qkc_report_free(
  report: Pqkc_report); cdecl; external QKC_LIBRARY;

// Extracts the entries of an archive, or of a folder in one, into `folder`, and nowhere else. With
// globs, which are C strings, only entries that match one. Names that some file system cannot hold or
// tell apart are escaped, in a way that `qkc_archive_pack` undoes. `failures` gets a `QKC_ROW_ERROR`
// for each entry that could not be extracted, and each glob that matched nothing.
function qkc_object_extract(
  archive: Pqkc_object;
  folder: PAnsiChar;
  globs: Pqkc_pansichar;
  glob_count: qkc_size;
  options: Pqkc_bulk_options;
  failures: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Makes an archive of all files below `folder`, that is yet to be saved. That save reads and
// compresses them, and gives the same bytes on any number of threads. `output` may be null; it is
// where the archive will go, so that this file is left out. With `QKC_FORMAT_NONE`, the format is
// the one that the folder was extracted from, or that of `output`'s extension.
function qkc_archive_pack(
  context: Pqkc_context;
  folder: PAnsiChar;
  output: PAnsiChar;
  format: Cardinal;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Checks the structure of an object and all below it, nested files included, and every CRC.
// `problems` gets a `QKC_ROW_ERROR` for all damage, and a `QKC_ROW_WARNING` for what engines refuse.
function qkc_object_check(
  object_: Pqkc_object;
  options: Pqkc_bulk_options;
  problems: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// What was added, removed, changed and reordered between two objects, down to the specific or
// property. Identical stored bytes are neither unpacked nor loaded.
function qkc_object_diff(
  first: Pqkc_object;
  second: Pqkc_object;
  options: Pqkc_bulk_options;
  differences: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// A `QKC_ROW_MATCH` for every specific or property called `name` at or below `object`, nested files
// included, and a `QKC_ROW_ERROR` for what could not be searched. `glob` is a C string that values
// must match, or null. Both are UTF-8, and ignore case.
function qkc_object_find_by_specific(
  object_: Pqkc_object;
  name: PAnsiChar;
  name_length: qkc_size;
  glob: PAnsiChar;
  options: Pqkc_bulk_options;
  matches: PPqkc_report;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// An object and all below it as JSON, with every value, order and duplicate.
function qkc_object_to_json(
  object_: Pqkc_object;
  options: Pqkc_bulk_options;
  bytes: PPqkc_bytes;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Reads the JSON of a file or a QuArK object, as a file that is not saved yet.
function qkc_archive_from_json(
  context: Pqkc_context;
  json: Pointer;
  length: qkc_size;
  archive: PPqkc_archive;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

// Reads the JSON of an instance. `qkc_object_wire` then gives the settings in its `$wire`, or else
// `wire`.
function qkc_object_from_json(
  context: Pqkc_context;
  json: Pointer;
  length: qkc_size;
  wire: Pqkc_wire;
  object_: PPqkc_object;
  error: PPqkc_error): Integer; cdecl; external QKC_LIBRARY;

implementation

end.
