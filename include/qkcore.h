/*
 * qkcore: opens game data as one lazy tree of objects, edits it, and saves by copying what did not
 * change. MIT OR Apache-2.0. Generated from src/ffi by build.rs; edit it there.
 *
 * These rules hold for every function, and are not repeated.
 *
 * Status    A function that can fail returns QKC_OK or the reason. Its last argument may be null;
 *           otherwise a failure stores an error there, which the caller frees. Where a search finds
 *           nothing, the status is QKC_NOT_FOUND and the error is null. Other outputs are written
 *           only on success. Anything that loads can fail with QKC_CORRUPT, QKC_UNSUPPORTED,
 *           QKC_SOURCE_CHANGED, QKC_NOT_DOWNLOADED, QKC_LIMIT or QKC_IO.
 * Null      A null pointer is QKC_MISUSE unless the function allows it. Options may be null.
 * Handles   A handle that a function stores belongs to the caller, who frees it with the one free
 *           function of its type. Those accept null. Handles may be freed in any order: each keeps
 *           alive what it needs.
 * Bytes in  A pointer and a length, not kept after the call. QKC_STR(s) gives both for a C string.
 *           A null pointer is fine with length 0. Paths on disk are UTF-8 C strings.
 * Bytes out A qkc_view is not NUL-terminated, and lives until the handle that it came from is
 *           freed, whatever is edited or saved. Or bytes are copied to `buffer`, with a NUL after
 *           them if there is room, and `length` is set. If they do not fit, the status is
 *           QKC_BUFFER_TOO_SMALL, with a null error, and `length` is still set.
 * Options   Set `size` to the struct's sizeof. Zero in any other field is the safe default.
 * Threads   A function that takes a const handle may run on any number of threads at once, edits
 *           included. One that takes it without const must be alone with it. There is no global
 *           state, and no thread outlives its call.
 * Floats    Floating-point traps that the host has enabled do not fire inside the library, and its
 *           control word is unchanged afterwards.
 */

#ifndef QKCORE_H
#define QKCORE_H

#include <stddef.h>
#include <stdint.h>

/** As a length: the bytes end at a NUL. */
#define QKC_NUL_TERMINATED ((size_t)-1)

/** The pointer and the length arguments for a C string. */
#define QKC_STR(string) (string), QKC_NUL_TERMINATED

/** As an index to insert at: after all the others. */
#define QKC_LAST ((size_t)-1)

/** A version as `QKC_VERSION` and `qkc_version` give it. */
#define QKC_MAKE_VERSION(major, minor, patch) ((major) * 10000 + (minor) * 100 + (patch))

/** cdecl, whatever the host's default is. Declare callbacks with it too. */
#if defined(_WIN32) || defined(__WIN32__)
#define QKC_CALL __cdecl
#elif defined(__GNUC__) && defined(__i386__)
#define QKC_CALL __attribute__((__cdecl__))
#else
#define QKC_CALL
#endif

/* Structs have their natural alignment, even in a host that packs its own. */
#if defined(_MSC_VER) || defined(__BORLANDC__) || defined(__GNUC__)
#define QKC_PACKED_
#pragma pack(push, 8)
#endif

/**
 * The version of this header: major * 10000 + minor * 100 + patch.
 */
#define QKC_VERSION 100

/**
 * The first part of `QKC_VERSION`.
 */
#define QKC_VERSION_MAJOR 0

/**
 * The second part of `QKC_VERSION`.
 */
#define QKC_VERSION_MINOR 1

/**
 * The third part of `QKC_VERSION`.
 */
#define QKC_VERSION_PATCH 0

/**
 * A string of any bytes in `data`; also an enum that is held as text.
 */
#define QKC_VALUE_BYTES 0

/**
 * 32-bit floats in `data`: a QuArK float array, a vector or the like.
 */
#define QKC_VALUE_FLOATS 1

/**
 * Signed 32-bit integers in `data`.
 */
#define QKC_VALUE_INTS 2

/**
 * Unsigned 32-bit integers in `data`.
 */
#define QKC_VALUE_UINTS 3

/**
 * Numbers of one byte in `data`, such as a colour's b, g, r and a.
 */
#define QKC_VALUE_OCTETS 4

/**
 * UTF-16 in `data`, which need not be valid.
 */
#define QKC_VALUE_WIDE 5

/**
 * 0 or 1 in `integer`.
 */
#define QKC_VALUE_BOOL 6

/**
 * A signed number in `integer`.
 */
#define QKC_VALUE_INT 7

/**
 * An unsigned number, cast, in `integer`; also an enum that is held as a number.
 */
#define QKC_VALUE_UINT 8

/**
 * A 32-bit float in `single`.
 */
#define QKC_VALUE_FLOAT 9

/**
 * A 64-bit float in `real`.
 */
#define QKC_VALUE_DOUBLE 10

/**
 * A list of `integer` elements. It cannot be set as a whole.
 */
#define QKC_VALUE_LIST 11

/**
 * A property that the type list lacks: `integer` bits in `data`. It cannot be set.
 */
#define QKC_VALUE_RAW 12

/**
 * Objects of the class can be archive entries, and the targets of links.
 */
#define QKC_CLASS_FILE 1

/**
 * Objects of the class usually have children.
 */
#define QKC_CLASS_CONTAINER 2

/**
 * Inside a QuArK file, a file of the class has its bytes in the specific `Data`.
 */
#define QKC_CLASS_DATA 4

/**
 * No format: an entry that qkcore does not open as a tree. In options, the default.
 */
#define QKC_FORMAT_NONE 0

/**
 * QuArK's binary form.
 */
#define QKC_FORMAT_QUARK_BINARY 1

/**
 * QuArK's text form.
 */
#define QKC_FORMAT_QUARK_TEXT 2

/**
 * The PAK of Quake, Quake II, Hexen II and Half-Life.
 */
#define QKC_FORMAT_PAK 3

/**
 * SiN's PAK.
 */
#define QKC_FORMAT_SIN 4

/**
 * Daikatana's PAK.
 */
#define QKC_FORMAT_DAIKATANA 5

/**
 * Quake's texture WAD.
 */
#define QKC_FORMAT_WAD2 6

/**
 * Half-Life's texture WAD.
 */
#define QKC_FORMAT_WAD3 7

/**
 * ZIP, PK3 and PK4.
 */
#define QKC_FORMAT_ZIP 8

/**
 * KingsIsle's archive.
 */
#define QKC_FORMAT_KIWAD 9

/**
 * KingsIsle's serialized object file.
 */
#define QKC_FORMAT_BIND 10

/**
 * Maps the file instead of reading it, so that plainly stored entries are not copied. Only for
 * files that nobody will change: a mapped file that shrinks kills the process.
 */
#define QKC_OPEN_MAP 1

/**
 * Objects whose contents were loaded.
 */
#define QKC_COUNTER_OBJECTS_LOADED 0

/**
 * Bytes read from the file.
 */
#define QKC_COUNTER_BYTES_READ 1

/**
 * Bytes that the last save or export took over unchanged.
 */
#define QKC_COUNTER_BYTES_COPIED 2

/**
 * Bytes that the last save or export wrote anew.
 */
#define QKC_COUNTER_BYTES_REWRITTEN 3

/**
 * Bytes of names and values that did not have to be stored again.
 */
#define QKC_COUNTER_BYTES_INTERNED 4

/**
 * An object of a QuArK file.
 */
#define QKC_KIND_OBJECT 0

/**
 * A QuArK file link, `name = @`.
 */
#define QKC_KIND_LINK 1

/**
 * A QuArK include, `name = !`.
 */
#define QKC_KIND_INCLUDE 2

/**
 * A whole file: the root, or an entry of an archive.
 */
#define QKC_KIND_FILE 3

/**
 * A folder of an archive.
 */
#define QKC_KIND_FOLDER 4

/**
 * An instance of a property class.
 */
#define QKC_KIND_INSTANCE 5

/**
 * A property that is a list of objects.
 */
#define QKC_KIND_LIST 6

/**
 * A null pointer, where an instance could be.
 */
#define QKC_KIND_NULL 7

/**
 * Its specifics and its list of children are in memory.
 */
#define QKC_STATE_LOADED 1

/**
 * It, or something below it, has been edited since the last save.
 */
#define QKC_STATE_MODIFIED 2

/**
 * It is in a QuArK text file that starts with a UTF-8 byte-order mark.
 */
#define QKC_STATE_UTF8 4

/**
 * As a property's `kind`: it holds objects, which are among its instance's children.
 */
#define QKC_VALUE_OBJECT 13

/**
 * Each property has its size and hash, so what is unknown can be kept.
 */
#define QKC_MODE_DEEP 0

/**
 * Values only.
 */
#define QKC_MODE_SHALLOW 1

/**
 * Shallow, with six-byte CoreObject headers at every depth.
 */
#define QKC_MODE_CORE 2

/**
 * Serializer flag: the flags are stored in front of the data, and replace the configured ones.
 */
#define QKC_SERIALIZER_STATEFUL 1

/**
 * Serializer flag: lengths take 8 or 32 bits.
 */
#define QKC_SERIALIZER_COMPACT_LENGTHS 2

/**
 * Serializer flag: enums and bit sets are text.
 */
#define QKC_SERIALIZER_TEXT_ENUMS 4

/**
 * Serializer flag: a marker says whether the body is compressed.
 */
#define QKC_SERIALIZER_COMPRESSION 8

/**
 * Serializer flag: delta properties are always written.
 */
#define QKC_SERIALIZER_ALL_DELTAS 16

/**
 * The `BINd` magic comes first; the game's files also have flags 7. Decoding finds it by itself.
 */
#define QKC_WIRE_BIND 1

/**
 * A message's envelope is around it all.
 */
#define QKC_WIRE_ENVELOPE 2

/**
 * The envelope holds its data as it is, not compressed.
 */
#define QKC_WIRE_STORED_ENVELOPE 4

/**
 * Shallow data leaves out deprecated properties, as some servers do.
 */
#define QKC_WIRE_SKIP_DEPRECATED 8

/**
 * Decoding refuses what the type list lacks (`QKC_UNKNOWN_TYPE`) instead of keeping it.
 */
#define QKC_WIRE_STRICT 16

/**
 * A mask of 0 means 0, which selects every property, and not the default.
 */
#define QKC_WIRE_MASK_ZERO 32

/**
 * As a service ID: whichever service has the message.
 */
#define QKC_ANY_SERVICE -1

/**
 * Mounts under all earlier mounts, not over them.
 */
#define QKC_MOUNT_LOWEST 1

/**
 * As `QKC_OPEN_MAP`.
 */
#define QKC_MOUNT_MAP 2

/**
 * Ignores ASCII case. Without it, an archive compares as its own engine would, and a folder as its
 * file system does.
 */
#define QKC_SEARCH_IGNORE_CASE 1

/**
 * Puts each linked QuArK file's tree in the place of its link.
 */
#define QKC_RESOLVE_FOLLOW_LINKS 1

/**
 * Leaves what cannot be found as the link or include that it is, instead of failing.
 */
#define QKC_RESOLVE_KEEP_UNRESOLVED 2

/**
 * Damage, or another failure: `status`, and the message in `value`.
 */
#define QKC_ROW_ERROR 0

/**
 * Something that is sound but may not work in the game: `status`, and the message in `value`.
 */
#define QKC_ROW_WARNING 1

/**
 * The object at `path` was added; or, with a `name`, that specific was, with `value`.
 */
#define QKC_ROW_ADDED 2

/**
 * The object at `path` was removed; or, with a `name`, that specific was, which had `old_value`.
 */
#define QKC_ROW_REMOVED 3

/**
 * The object at `path` changed; or, with a `name`, that specific went from `old_value` to `value`.
 */
#define QKC_ROW_CHANGED 4

/**
 * The specifics or the children of the object at `path` are in another order.
 */
#define QKC_ROW_REORDERED 5

/**
 * The object at `path` has the specific, with `value`.
 */
#define QKC_ROW_MATCH 6

/**
 * A file called `name`, of the mount `id`, which is at `path` on disk.
 */
#define QKC_ROW_FILE 7

/**
 * A folder called `name`, of the mount `id`, which is at `path` on disk.
 */
#define QKC_ROW_FOLDER 8

/**
 * The mount `id`, which is at `path` on disk, and whose files appear in the folder `name`.
 */
#define QKC_ROW_MOUNT 9

/**
 * Just a `name`.
 */
#define QKC_ROW_NAME 10

/**
 * In JSON, enums that are held as numbers are written by their names.
 */
#define QKC_BULK_NAME_ENUMS 1

/**
 * In JSON, 64-bit integers are strings, for tools that would round them.
 */
#define QKC_BULK_QUOTE_64_BIT 2

/**
 * Extraction writes each BINd and QuArK entry as JSON, with `.json` added to its name.
 */
#define QKC_BULK_JSON 4

/**
 * Extraction replaces files that are there with other contents. Without it, each is a failure.
 */
#define QKC_BULK_OVERWRITE 8

/**
 * An open file of any format.
 */
typedef struct qkc_archive qkc_archive;

/**
 * The CoreObject buffer: encoded bytes, and the settings that they are in. Filling it again reuses
 * its memory.
 */
typedef struct qkc_buffer qkc_buffer;

/**
 * Bytes that a call has made for the caller.
 */
typedef struct qkc_bytes qkc_bytes;

/**
 * The classes, type list and limits that files are opened with.
 */
typedef struct qkc_context qkc_context;

/**
 * A failure's details.
 */
typedef struct qkc_error qkc_error;

/**
 * What CoreObjects need beyond a type list: the core-ID and behavior tables, and the templates of an
 * install. A template that cannot be had is `QKC_UNRESOLVED`.
 */
typedef struct qkc_game qkc_game;

/**
 * A message with a value in each field. Views of its values end when it is next changed.
 */
typedef struct qkc_message qkc_message;

/**
 * An object: a QuArK object, a file, a folder, or an instance of a property class. The handle
 * survives moves, renames and saves. Several handles can name one object; compare their IDs.
 */
typedef struct qkc_object qkc_object;

/**
 * A list of objects that a call has found or made.
 */
typedef struct qkc_objects qkc_objects;

/**
 * The message definitions of any number of services.
 */
typedef struct qkc_protocol qkc_protocol;

/**
 * Rows that a call has found: problems, differences, matches or names.
 */
typedef struct qkc_report qkc_report;

/**
 * Folders and archives in priority order, seen as one tree of files.
 */
typedef struct qkc_search qkc_search;

/**
 * An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.
 */
typedef struct qkc_specifics qkc_specifics;

/**
 * Finds frames in a stream that arrives in pieces of any size.
 */
typedef struct qkc_splitter qkc_splitter;

/**
 * A seekable reader of an entry's contents.
 */
typedef struct qkc_stream qkc_stream;

/**
 * The classes of a game client. It never changes. Classes are known by their index in it, and a
 * class, property or option beyond the last is `QKC_NOT_FOUND`.
 */
typedef struct qkc_types qkc_types;

/**
 * What a call came to: `QKC_OK`, or why it failed.
 */
typedef int32_t qkc_status;

/**
 * Bytes that belong to a handle. They are not NUL-terminated: print them with `%.*s`.
 */
typedef struct qkc_view {
  /**
   * Never null.
   */
  const char *data;
  /**
   * In bytes.
   */
  size_t length;
} qkc_view;

/**
 * A QuArK class, which the longest suffix of a name chooses.
 */
typedef struct qkc_class {
  /**
   * Its number in its context; 0 for the unknown class.
   */
  uint32_t id;
  /**
   * `QKC_CLASS_` flags.
   */
  uint32_t flags;
  /**
   * Such as `:e`; empty for the unknown class.
   */
  struct qkc_view suffix;
  /**
   * What its objects are, in a few words.
   */
  struct qkc_view description;
} qkc_class;

/**
 * How a file is opened.
 */
typedef struct qkc_open_options {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * `QKC_OPEN_` flags.
   */
  uint32_t flags;
  /**
   * Overrides what the contents suggest, as for a PAK that could be Daikatana's.
   */
  uint32_t format;
  /**
   * What to call a file that has no path, as a UTF-8 C string: its root's name, and its name in
   * messages.
   */
  const char *name;
} qkc_open_options;

/**
 * Fills all of `buffer` from `offset` of a host's file, and returns 0; anything else is `QKC_IO`.
 * It may be called from several threads at once.
 */
typedef int32_t (QKC_CALL *qkc_read_fn)(void *user, uint64_t offset, void *buffer, size_t length);

/**
 * Told once that the library is done with `user`, on whichever thread frees the last handle.
 */
typedef void (QKC_CALL *qkc_release_fn)(void *user);

/**
 * A file of the host's own file system. It must not change while the library has it.
 */
typedef struct qkc_host_file {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * Passed to the callbacks.
   */
  void *user;
  /**
   * Reads the file.
   */
  qkc_read_fn read;
  /**
   * May be null. It is called even if the function that took the file fails, unless that is
   * with `QKC_MISUSE` for a null argument.
   */
  qkc_release_fn release;
  /**
   * The file's length in bytes.
   */
  uint64_t length;
} qkc_host_file;

/**
 * Told how far long work has come, on the calling thread. Work with several stages counts each
 * from zero. Returning anything but 0 cancels the work, with `QKC_CANCELLED`.
 */
typedef int32_t (QKC_CALL *qkc_progress_fn)(void *user, uint64_t done, uint64_t total);

/**
 * How a file is written.
 */
typedef struct qkc_save_options {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * May be null. While entries are being compressed it can read the archive, but not edit it.
   */
  qkc_progress_fn progress;
  /**
   * Passed to `progress`.
   */
  void *user;
  /**
   * Converts to this format: between QuArK's two forms, or between any two archive formats.
   */
  uint32_t format;
  /**
   * From 1 (fast) to 12 (small), for entries that are compressed anew. The default is 6.
   */
  uint32_t compression_level;
  /**
   * The most threads to use. The default is one for each core.
   */
  uint32_t threads;
  /**
   * Zero.
   */
  uint32_t reserved;
} qkc_save_options;

/**
 * Takes all of the next bytes of a file, and returns 0; anything else is `QKC_IO`.
 */
typedef int32_t (QKC_CALL *qkc_write_fn)(void *user, const void *data, size_t length);

/**
 * The value of a specific. QuArK objects have only `QKC_VALUE_BYTES` and `QKC_VALUE_FLOATS`.
 */
typedef struct qkc_value {
  /**
   * See `kind`.
   */
  int64_t integer;
  /**
   * See `kind`.
   */
  double real;
  /**
   * See `kind`.
   */
  float single;
  /**
   * A `QKC_VALUE_` constant, which says where the value is.
   */
  uint32_t kind;
  /**
   * Not aligned: copy numbers out with `memcpy`.
   */
  const void *data;
  /**
   * Of `data`, in bytes.
   */
  size_t length;
} qkc_value;

/**
 * A class of a type list.
 */
typedef struct qkc_property_class {
  /**
   * Such as `class WizClientObject`.
   */
  struct qkc_view name;
  /**
   * How many bases it has, near and far.
   */
  size_t base_count;
  /**
   * How many properties it has, inherited ones included.
   */
  size_t property_count;
  /**
   * What stands for it on the wire.
   */
  uint32_t hash;
} qkc_property_class;

/**
 * A property of a class, or a field of a message.
 */
typedef struct qkc_property {
  /**
   * Such as `m_location`.
   */
  struct qkc_view name;
  /**
   * The type as the game spells it; for a list, that of one element.
   */
  struct qkc_view type_name;
  /**
   * How many names an enum or a bit set has.
   */
  size_t option_count;
  /**
   * Its hash, which the `_by_key` functions take. It serves every class that has the property.
   */
  uint32_t key;
  /**
   * The flags that masks select by.
   */
  uint32_t flags;
  /**
   * The `QKC_VALUE_` of one of its values. An enum's is `QKC_VALUE_UINT`.
   */
  uint32_t kind;
  /**
   * 1 if it is a list, else 0.
   */
  uint32_t is_list;
} qkc_property;

/**
 * The six bytes in front of an object in CoreObject data.
 */
typedef struct qkc_core_header {
  /**
   * The template ID; or, where `core_id` is 0, a class hash.
   */
  uint32_t template_id;
  /**
   * Chooses the class; 0 if the object is not a CoreObject.
   */
  uint8_t core_id;
  /**
   * The kind of template.
   */
  uint8_t namespace_id;
} qkc_core_header;

/**
 * How objects are serialized.
 */
typedef struct qkc_wire {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * A `QKC_MODE_`.
   */
  uint32_t mode;
  /**
   * `QKC_SERIALIZER_` flags.
   */
  uint32_t flags;
  /**
   * A property is written when it has all of these flags. The default is 7 in deep mode, else 24.
   */
  uint32_t mask;
  /**
   * `QKC_WIRE_` flags.
   */
  uint32_t options;
} qkc_wire;

/**
 * Returns the name of the class that a core ID stands for, or null to leave it to the tables. The
 * string is copied at once.
 */
typedef const char *(QKC_CALL *qkc_core_class_fn)(void *user, uint8_t core_id);

/**
 * Returns the name of the class of a behavior's instances, an empty string if the client has none, or
 * null to leave it to the tables. The string is copied at once.
 */
typedef const char *(QKC_CALL *qkc_behavior_class_fn)(void *user, const char *behavior);

/**
 * Sets the `core_id` and `namespace_id` of objects from the template `header->template_id`. Leaving
 * `core_id` at 0 leaves it to the tables.
 */
typedef void (QKC_CALL *qkc_core_ids_fn)(void *user,
                                         const char *template_class,
                                         struct qkc_core_header *header);

/**
 * What is asked before the tables. Any may be null. They run on whichever threads use the game, with
 * no lock held, and their answers are remembered.
 */
typedef struct qkc_game_hooks {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * Passed to the callbacks.
   */
  void *user;
  /**
   * See its type.
   */
  qkc_core_class_fn core_class;
  /**
   * See its type.
   */
  qkc_behavior_class_fn behavior_class;
  /**
   * See its type.
   */
  qkc_core_ids_fn core_ids;
  /**
   * Called when the hooks have been replaced, or the game has been freed.
   */
  qkc_release_fn release;
} qkc_game_hooks;

/**
 * The definition of a message.
 */
typedef struct qkc_message_type {
  /**
   * Such as `MSG_NEWOBJECT`.
   */
  struct qkc_view name;
  /**
   * How many fields are transmitted.
   */
  size_t field_count;
  /**
   * The service that it belongs to.
   */
  uint8_t service;
  /**
   * Its number in that service, which shifts between game revisions.
   */
  uint8_t number;
} qkc_message_type;

/**
 * One frame.
 */
typedef struct qkc_frame {
  /**
   * A message's record, or all that follows the header of a control frame.
   */
  struct qkc_view body;
  /**
   * 1 for a control frame, 0 for a message.
   */
  uint8_t is_control;
  /**
   * What a control frame is for.
   */
  uint8_t opcode;
  /**
   * A message's service ID.
   */
  uint8_t service;
  /**
   * A message's number in that service.
   */
  uint8_t number;
} qkc_frame;

/**
 * Where links and includes are resolved, besides the file itself and the folder that it is in.
 */
typedef struct qkc_resolve_options {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * QuArK's folder, as a C string. It sets both the search path and the add-ons.
   */
  const char *quark_folder;
  /**
   * With `quark_folder`: the game whose default add-ons count, such as `Quake 1`.
   */
  const char *game;
  /**
   * Where linked files and add-ons are looked for.
   */
  const struct qkc_search *search;
  /**
   * The add-on set as one C string, a name to a line, `Defaults.qrk` first.
   */
  const char *add_ons;
  /**
   * `QKC_RESOLVE_` flags.
   */
  uint32_t flags;
  /**
   * The most that includes and links may add, in MiB. The default is 256.
   */
  uint32_t max_expansion_mib;
} qkc_resolve_options;

/**
 * One row of a report. Its `kind` says which other fields are used. Paths in a tree, names of
 * specifics and values are UTF-8.
 */
typedef struct qkc_row {
  /**
   * See `kind`.
   */
  uint64_t id;
  /**
   * A `QKC_ROW_` constant.
   */
  uint32_t kind;
  /**
   * See `kind`.
   */
  qkc_status status;
  /**
   * See `kind`.
   */
  struct qkc_view path;
  /**
   * See `kind`.
   */
  struct qkc_view name;
  /**
   * See `kind`.
   */
  struct qkc_view value;
  /**
   * See `kind`.
   */
  struct qkc_view old_value;
} qkc_row;

/**
 * How work on a whole tree is done.
 */
typedef struct qkc_bulk_options {
  /**
   * The struct's sizeof.
   */
  size_t size;
  /**
   * May be null.
   */
  qkc_progress_fn progress;
  /**
   * Passed to `progress`.
   */
  void *user;
  /**
   * `QKC_BULK_` flags.
   */
  uint32_t flags;
  /**
   * The Windows code page of QuArK's names and values; 65001 is UTF-8. The default is 1252.
   */
  uint32_t code_page;
  /**
   * The most threads to use. The default is one for each core.
   */
  uint32_t threads;
  /**
   * Zero.
   */
  uint32_t reserved;
} qkc_bulk_options;

/**
 * Success.
 */
#define QKC_OK 0

/**
 * No such object, specific or file.
 */
#define QKC_NOT_FOUND 1

/**
 * The call makes no sense here: a null pointer, another archive's object, a move into itself.
 */
#define QKC_MISUSE 2

/**
 * The operating system or a host callback failed.
 */
#define QKC_IO 3

/**
 * The data is damaged.
 */
#define QKC_CORRUPT 4

/**
 * The data is in a format, or uses a feature, that qkcore does not read.
 */
#define QKC_UNSUPPORTED 5

/**
 * The target format cannot hold a name or a value.
 */
#define QKC_DOES_NOT_FIT 6

/**
 * Someone else changed the file after it was opened.
 */
#define QKC_SOURCE_CHANGED 7

/**
 * The object or value is not of the type that the call needs.
 */
#define QKC_WRONG_TYPE 8

/**
 * An index or a number is out of range.
 */
#define QKC_OUT_OF_RANGE 9

/**
 * A limit on depth or size was reached.
 */
#define QKC_LIMIT 10

/**
 * A large buffer could not be allocated.
 */
#define QKC_OUT_OF_MEMORY 11

/**
 * The progress callback asked to stop.
 */
#define QKC_CANCELLED 12

/**
 * The game has not downloaded this entry yet.
 */
#define QKC_NOT_DOWNLOADED 13

/**
 * A link, an include or a template could not be resolved.
 */
#define QKC_UNRESOLVED 14

/**
 * A class, property, core ID or message is not in the type list or the tables.
 */
#define QKC_UNKNOWN_TYPE 15

/**
 * The caller's buffer is too small. The length that it needs has been stored.
 */
#define QKC_BUFFER_TOO_SMALL 16

/**
 * A bug in qkcore. It was stopped at the boundary.
 */
#define QKC_INTERNAL 17

#ifdef __cplusplus
extern "C" {
#endif /* __cplusplus */

/**
 * The version of the library, as `QKC_VERSION` is the header's.
 */
uint32_t QKC_CALL qkc_version(void);

/**
 * 1 if this library serves a host that was built with the header of `version`, else 0. Pass
 * `QKC_VERSION`. The library must be no older, and of the same major version; before 1.0, of the
 * same minor version.
 */
uint32_t QKC_CALL qkc_is_compatible(uint32_t version);

/**
 * A status in a few words, such as "not found". The string is static.
 */
const char *QKC_CALL qkc_status_name(qkc_status status);

/**
 * The status that came with an error; `QKC_OK` for null.
 */
qkc_status QKC_CALL qkc_error_status(const struct qkc_error *error);

/**
 * The file, the path inside it, the offset or line, and the cause, as one line of UTF-8 with no
 * control characters. It lives as long as the error, and is empty for null.
 */
const char *QKC_CALL qkc_error_message(const struct qkc_error *error);

/**
 * The line of text that an error is at, from 1; or -1.
 */
int64_t QKC_CALL qkc_error_line(const struct qkc_error *error);

/**
 * The byte offset that an error is at; or -1.
 */
int64_t QKC_CALL qkc_error_offset(const struct qkc_error *error);

/**
 * Frees an error.
 */
void QKC_CALL qkc_error_free(struct qkc_error *error);

/**
 * The bytes.
 */
qkc_status QKC_CALL qkc_bytes_view(const struct qkc_bytes *bytes,
                                   struct qkc_view *contents,
                                   struct qkc_error **error);

/**
 * Frees bytes.
 */
void QKC_CALL qkc_bytes_free(struct qkc_bytes *bytes);

/**
 * Makes a context with QuArK's classes and no type list.
 */
qkc_status QKC_CALL qkc_context_new(struct qkc_context **context, struct qkc_error **error);

/**
 * Frees a context.
 */
void QKC_CALL qkc_context_free(struct qkc_context *context);

/**
 * The class of the longest suffix that `name` ends with. No suffix is an error: a name with none
 * that is known has class 0.
 */
qkc_status QKC_CALL qkc_context_class_of(const struct qkc_context *context,
                                         const char *name,
                                         size_t name_length,
                                         struct qkc_class *info,
                                         struct qkc_error **error);

/**
 * Makes `suffix` a class with these `QKC_CLASS_` flags, also for files that are open. A suffix
 * that is known already keeps its class, which is what `info` then gets.
 */
qkc_status QKC_CALL qkc_context_register_class(const struct qkc_context *context,
                                               const char *suffix,
                                               size_t suffix_length,
                                               const char *description,
                                               size_t description_length,
                                               uint32_t flags,
                                               struct qkc_class *info,
                                               struct qkc_error **error);

/**
 * Sets the largest serialized object that is decoded, after inflating. The default is 256 MiB.
 */
qkc_status QKC_CALL qkc_context_set_max_inflated(const struct qkc_context *context,
                                                 uint64_t bytes,
                                                 struct qkc_error **error);

/**
 * Sets the largest compressed entry that is opened as a tree, which unpacks it to a temporary
 * file. The default is 2 GiB. Reading an entry's contents has no limit.
 */
qkc_status QKC_CALL qkc_context_set_max_unpacked(const struct qkc_context *context,
                                                 uint64_t bytes,
                                                 struct qkc_error **error);

/**
 * Opens a file, whose format is told from its contents. Only its top level is read, or all of it
 * if it is QuArK text or BINd.
 */
qkc_status QKC_CALL qkc_archive_open(const struct qkc_context *context,
                                     const char *path,
                                     const struct qkc_open_options *options,
                                     struct qkc_archive **archive,
                                     struct qkc_error **error);

/**
 * Opens a copy of a file that is in memory. `qkc_archive_open_host` does without the copy.
 */
qkc_status QKC_CALL qkc_archive_open_memory(const struct qkc_context *context,
                                            const void *data,
                                            size_t length,
                                            const struct qkc_open_options *options,
                                            struct qkc_archive **archive,
                                            struct qkc_error **error);

/**
 * Opens a file of the host's own file system, which is read on demand.
 */
qkc_status QKC_CALL qkc_archive_open_host(const struct qkc_context *context,
                                          const struct qkc_host_file *file,
                                          const struct qkc_open_options *options,
                                          struct qkc_archive **archive,
                                          struct qkc_error **error);

/**
 * Makes an empty archive or QuArK file that is not on disk yet.
 */
qkc_status QKC_CALL qkc_archive_new(const struct qkc_context *context,
                                    uint32_t format,
                                    struct qkc_archive **archive,
                                    struct qkc_error **error);

/**
 * Frees an archive's handle, without saving. Its objects stay usable.
 */
void QKC_CALL qkc_archive_free(struct qkc_archive *archive);

/**
 * The object that stands for the whole file.
 */
qkc_status QKC_CALL qkc_archive_root(const struct qkc_archive *archive,
                                     struct qkc_object **root,
                                     struct qkc_error **error);

/**
 * The `QKC_FORMAT_` that it is saved in.
 */
qkc_status QKC_CALL qkc_archive_format(const struct qkc_archive *archive,
                                       uint32_t *format,
                                       struct qkc_error **error);

/**
 * One of the `QKC_COUNTER_` counters.
 */
qkc_status QKC_CALL qkc_archive_counter(const struct qkc_archive *archive,
                                        uint32_t counter,
                                        uint64_t *value,
                                        struct qkc_error **error);

/**
 * Stores 1 if its path names another file now, or its file has been written to; else 0.
 */
qkc_status QKC_CALL qkc_archive_is_stale(const struct qkc_archive *archive,
                                         uint32_t *is_stale,
                                         struct qkc_error **error);

/**
 * Saves over its own file, which is then wholly new or, after any failure, wholly old, with the
 * edits still there to save. `QKC_SOURCE_CHANGED` if someone else has changed or replaced the file;
 * `QKC_DOES_NOT_FIT` if the format cannot hold something; `QKC_MISUSE` if it has no file.
 */
qkc_status QKC_CALL qkc_archive_save(const struct qkc_archive *archive,
                                     const struct qkc_save_options *options,
                                     struct qkc_error **error);

/**
 * As `qkc_archive_save`, to `path`, which becomes its own file. The old one is let go.
 */
qkc_status QKC_CALL qkc_archive_save_as(const struct qkc_archive *archive,
                                        const char *path,
                                        const struct qkc_save_options *options,
                                        struct qkc_error **error);

/**
 * Writes a copy to `path`. The archive keeps its file, and stays modified. Text with includes
 * cannot become binary (`QKC_UNRESOLVED`); its `qkc_object_effective` tree can.
 */
qkc_status QKC_CALL qkc_archive_export(const struct qkc_archive *archive,
                                       const char *path,
                                       const struct qkc_save_options *options,
                                       struct qkc_error **error);

/**
 * The bytes that a save would write.
 */
qkc_status QKC_CALL qkc_archive_to_bytes(const struct qkc_archive *archive,
                                         const struct qkc_save_options *options,
                                         struct qkc_bytes **bytes,
                                         struct qkc_error **error);

/**
 * Passes the bytes that a save would write to `write`, in order and in little memory.
 */
qkc_status QKC_CALL qkc_archive_write(const struct qkc_archive *archive,
                                      qkc_write_fn write,
                                      void *user,
                                      const struct qkc_save_options *options,
                                      struct qkc_error **error);

/**
 * Another handle to the same object.
 */
qkc_status QKC_CALL qkc_object_retain(const struct qkc_object *object,
                                      struct qkc_object **retained,
                                      struct qkc_error **error);

/**
 * Frees an object's handle. The object stays in its tree.
 */
void QKC_CALL qkc_object_free(struct qkc_object *object);

/**
 * The archive that it belongs to. `QKC_NOT_FOUND` for a decoded or spawned object.
 */
qkc_status QKC_CALL qkc_object_archive(const struct qkc_object *object,
                                       struct qkc_archive **archive,
                                       struct qkc_error **error);

/**
 * A number, never 0, that tells it from the other objects of its archive. It lasts through moves,
 * renames and saves, and through unloading unless its ancestors were edited.
 */
qkc_status QKC_CALL qkc_object_id(const struct qkc_object *object,
                                  uint64_t *id,
                                  struct qkc_error **error);

/**
 * Its `QKC_KIND_`.
 */
qkc_status QKC_CALL qkc_object_kind(const struct qkc_object *object,
                                    uint32_t *kind,
                                    struct qkc_error **error);

/**
 * Its `QKC_STATE_` flags. This loads nothing.
 */
qkc_status QKC_CALL qkc_object_state(const struct qkc_object *object,
                                     uint32_t *flags,
                                     struct qkc_error **error);

/**
 * Its full name, with the suffix. In an archive this is the last part of its path; a typed object
 * is called after its property, or its index in a list.
 */
qkc_status QKC_CALL qkc_object_name(const struct qkc_object *object,
                                    struct qkc_view *name,
                                    struct qkc_error **error);

/**
 * The QuArK class that its name gives it.
 */
qkc_status QKC_CALL qkc_object_class(const struct qkc_object *object,
                                     struct qkc_class *info,
                                     struct qkc_error **error);

/**
 * The `QKC_FORMAT_` of a file's contents; `QKC_FORMAT_NONE` for other files and objects.
 */
qkc_status QKC_CALL qkc_object_format(const struct qkc_object *object,
                                      uint32_t *format,
                                      struct qkc_error **error);

/**
 * Copies out its path from the root, as `qkc_object_find` takes it.
 */
qkc_status QKC_CALL qkc_object_path(const struct qkc_object *object,
                                    char *buffer,
                                    size_t capacity,
                                    size_t *length,
                                    struct qkc_error **error);

/**
 * The word that `qkc_object_set_host_word` left, or 0.
 */
qkc_status QKC_CALL qkc_object_host_word(const struct qkc_object *object,
                                         size_t *word,
                                         struct qkc_error **error);

/**
 * Leaves a word on the object for the host's own use, such as a pointer. It is neither saved nor
 * cloned. While it is not 0, the object is not unloaded with its parent.
 */
qkc_status QKC_CALL qkc_object_set_host_word(const struct qkc_object *object,
                                             size_t word,
                                             struct qkc_error **error);

/**
 * Loads it now. All other functions do so when they need to; this finds damage early.
 */
qkc_status QKC_CALL qkc_object_load(const struct qkc_object *object, struct qkc_error **error);

/**
 * Loads it and all below it. Damage in one place does not stop the rest; the first is returned.
 */
qkc_status QKC_CALL qkc_object_load_all(const struct qkc_object *object,
                                        struct qkc_error **error);

/**
 * Gives back the memory of what is unmodified at and below it. The object stays loaded, which is
 * no error, if it is modified, if a handle or a host word is on something below it, or if it came
 * in one read with its parent, as small objects and all of a text file do.
 */
qkc_status QKC_CALL qkc_object_unload(const struct qkc_object *object,
                                      struct qkc_error **error);

/**
 * Its parent. `QKC_NOT_FOUND` for the root and for a removed object.
 */
qkc_status QKC_CALL qkc_object_parent(const struct qkc_object *object,
                                      struct qkc_object **parent,
                                      struct qkc_error **error);

/**
 * Its position among its parent's children. `QKC_NOT_FOUND` if it has no parent.
 */
qkc_status QKC_CALL qkc_object_index(const struct qkc_object *object,
                                     size_t *index,
                                     struct qkc_error **error);

/**
 * How many children it has.
 */
qkc_status QKC_CALL qkc_object_child_count(const struct qkc_object *object,
                                           size_t *count,
                                           struct qkc_error **error);

/**
 * The child at `index`. `QKC_NOT_FOUND` beyond the last, so a loop needs no count.
 */
qkc_status QKC_CALL qkc_object_child(const struct qkc_object *object,
                                     size_t index,
                                     struct qkc_object **child,
                                     struct qkc_error **error);

/**
 * The first child with this name but for ASCII case; in an archive, the one that the format's
 * engine would pick. The name is taken literally.
 */
qkc_status QKC_CALL qkc_object_child_named(const struct qkc_object *object,
                                           const char *name,
                                           size_t name_length,
                                           struct qkc_object **child,
                                           struct qkc_error **error);

/**
 * The object at a `/`-separated path below this one, through nested files and into objects.
 * `name[n]` is the n-th sibling of that name, from 0, and `%XX` is the byte with that hex code.
 */
qkc_status QKC_CALL qkc_object_find(const struct qkc_object *object,
                                    const char *path,
                                    size_t path_length,
                                    struct qkc_object **result,
                                    struct qkc_error **error);

/**
 * All objects below it whose class has this ID, depth first. This loads them all.
 */
qkc_status QKC_CALL qkc_object_find_by_class(const struct qkc_object *object,
                                             uint32_t class_id,
                                             struct qkc_objects **objects,
                                             struct qkc_error **error);

/**
 * How many objects a list has.
 */
qkc_status QKC_CALL qkc_objects_count(const struct qkc_objects *objects,
                                      size_t *count,
                                      struct qkc_error **error);

/**
 * A new handle to the object at `index` of a list. `QKC_NOT_FOUND` beyond the last.
 */
qkc_status QKC_CALL qkc_objects_get(const struct qkc_objects *objects,
                                    size_t index,
                                    struct qkc_object **object,
                                    struct qkc_error **error);

/**
 * Frees a list.
 */
void QKC_CALL qkc_objects_free(struct qkc_objects *objects);

/**
 * Makes an empty child at `index` or `QKC_LAST`: an object, link or include in a QuArK object, a
 * file or folder in an archive. A file with the name of a QuArK file is an empty binary one.
 * `child` may be null.
 */
qkc_status QKC_CALL qkc_object_create_child(const struct qkc_object *parent,
                                            size_t index,
                                            const char *name,
                                            size_t name_length,
                                            uint32_t kind,
                                            struct qkc_object **child,
                                            struct qkc_error **error);

/**
 * Puts `child` at `index` or `QKC_LAST`. It may be a removed object, which is how an edit is undone,
 * or one from elsewhere in the archive, which moves; `index` is where it is afterwards. Another
 * archive's object is `QKC_MISUSE`: clone that.
 *
 * An entry that moves into a QuArK file becomes a tree if it is a QuArK file, or a `Data` specific
 * if it is text or of unknown class; any other is `QKC_DOES_NOT_FIT`. The way back works too. In an
 * instance, `child` takes the place of the object or null at `index`.
 */
qkc_status QKC_CALL qkc_object_insert(const struct qkc_object *parent,
                                      size_t index,
                                      const struct qkc_object *child,
                                      struct qkc_error **error);

/**
 * Takes it out of the tree. While a handle to it is held it stays usable, even after a save, and
 * can be put back. `index` may be null; it gets the place that the object had. An instance's nested
 * object leaves a null behind, and its list an empty one.
 */
qkc_status QKC_CALL qkc_object_remove(const struct qkc_object *object,
                                      size_t *index,
                                      struct qkc_error **error);

/**
 * Gives it a new full name. A WAD texture's inner name changes with it.
 */
qkc_status QKC_CALL qkc_object_rename(const struct qkc_object *object,
                                      const char *name,
                                      size_t name_length,
                                      struct qkc_error **error);

/**
 * Makes a deep clone of it as a child of `parent`, at `index` or `QKC_LAST`. What is unloaded is
 * not loaded for this. `parent` may be in another archive, which then gets its own copy of the
 * stored bytes. `clone` may be null.
 */
qkc_status QKC_CALL qkc_object_clone(const struct qkc_object *object,
                                     const struct qkc_object *parent,
                                     size_t index,
                                     struct qkc_object **clone,
                                     struct qkc_error **error);

/**
 * For a clipboard: a QuArK file, in `QKC_FORMAT_QUARK_BINARY` or `_TEXT`, whose root has copies of
 * these objects as its children.
 */
qkc_status QKC_CALL qkc_object_serialize(const struct qkc_object *const *objects,
                                         size_t count,
                                         uint32_t format,
                                         struct qkc_bytes **bytes,
                                         struct qkc_error **error);

/**
 * Parses a QuArK file, and inserts its root's children from `index` on, or at `QKC_LAST`. If any
 * cannot be inserted, none is. `pasted` may be null.
 */
qkc_status QKC_CALL qkc_object_paste(const struct qkc_object *parent,
                                     size_t index,
                                     const void *data,
                                     size_t length,
                                     struct qkc_objects **pasted,
                                     struct qkc_error **error);

/**
 * A snapshot of its specifics. For an instance these are the properties that are present and are
 * not objects; for an archive or a plain entry, the format's own fields. Like a handle to the
 * object, it keeps the object's parent from being unloaded.
 */
qkc_status QKC_CALL qkc_object_specifics(const struct qkc_object *object,
                                         struct qkc_specifics **specifics,
                                         struct qkc_error **error);

/**
 * Frees a snapshot.
 */
void QKC_CALL qkc_specifics_free(struct qkc_specifics *specifics);

/**
 * How many specifics a snapshot has.
 */
qkc_status QKC_CALL qkc_specifics_count(const struct qkc_specifics *specifics,
                                        size_t *count,
                                        struct qkc_error **error);

/**
 * The specific at `index`. A float array has its plain name. `QKC_NOT_FOUND` beyond the last.
 */
qkc_status QKC_CALL qkc_specifics_get(const struct qkc_specifics *specifics,
                                      size_t index,
                                      struct qkc_view *name,
                                      struct qkc_value *value,
                                      struct qkc_error **error);

/**
 * The index of the first specific of this name, ignoring ASCII case. In a QuArK object a text
 * specific and a float array of one name are separate; `floats` is 1 for the latter.
 */
qkc_status QKC_CALL qkc_specifics_find(const struct qkc_specifics *specifics,
                                       const char *name,
                                       size_t name_length,
                                       uint32_t floats,
                                       size_t *index,
                                       struct qkc_error **error);

/**
 * An element of the list at `index`. `QKC_NOT_FOUND` beyond the last of either.
 */
qkc_status QKC_CALL qkc_specifics_element(const struct qkc_specifics *specifics,
                                          size_t index,
                                          size_t element,
                                          struct qkc_value *value,
                                          struct qkc_error **error);

/**
 * Copies out the first specific of this name, ignoring ASCII case, as text. A QuArK float array is
 * a separate specific, which this does not find. A property of any type is spelled out, wide
 * strings as UTF-8; one that is absent gives its default, here and in all getters.
 */
qkc_status QKC_CALL qkc_object_get(const struct qkc_object *object,
                                   const char *name,
                                   size_t name_length,
                                   char *buffer,
                                   size_t capacity,
                                   size_t *length,
                                   struct qkc_error **error);

/**
 * A specific as a whole number, whether it is held as text, a float or a number, whatever the
 * locale. An enum gives its number. `QKC_WRONG_TYPE` if it is none; `QKC_OUT_OF_RANGE` if it does
 * not fit.
 */
qkc_status QKC_CALL qkc_object_get_int(const struct qkc_object *object,
                                       const char *name,
                                       size_t name_length,
                                       int64_t *number,
                                       struct qkc_error **error);

/**
 * As `qkc_object_get_int`, unsigned.
 */
qkc_status QKC_CALL qkc_object_get_uint(const struct qkc_object *object,
                                        const char *name,
                                        size_t name_length,
                                        uint64_t *number,
                                        struct qkc_error **error);

/**
 * A specific as one real number, whichever way it is held.
 */
qkc_status QKC_CALL qkc_object_get_double(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          double *number,
                                          struct qkc_error **error);

/**
 * Copies out a specific as floats: a float array, a vector, or text such as `-576 0 3224`.
 * `capacity` and `count` are in floats.
 */
qkc_status QKC_CALL qkc_object_get_floats(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          float *floats,
                                          size_t capacity,
                                          size_t *count,
                                          struct qkc_error **error);

/**
 * A QuArK packed integer, as colours are. An absent one is 0.
 */
qkc_status QKC_CALL qkc_object_get_packed(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          int32_t *number,
                                          struct qkc_error **error);

/**
 * A specific as it is held. Its bytes, if it has any, are copied to `buffer`; if they do not fit,
 * only `value->length` is set. `buffer` may be null for a number.
 */
qkc_status QKC_CALL qkc_object_get_value(const struct qkc_object *object,
                                         const char *name,
                                         size_t name_length,
                                         void *buffer,
                                         size_t capacity,
                                         struct qkc_value *value,
                                         struct qkc_error **error);

/**
 * As `qkc_object_get_value`, for the property with this key, which spares comparing names.
 */
qkc_status QKC_CALL qkc_object_get_by_key(const struct qkc_object *object,
                                          uint32_t key,
                                          void *buffer,
                                          size_t capacity,
                                          struct qkc_value *value,
                                          struct qkc_error **error);

/**
 * `QKC_OK` if it has this specific, else `QKC_NOT_FOUND`. An absent property is not had.
 */
qkc_status QKC_CALL qkc_object_has(const struct qkc_object *object,
                                   const char *name,
                                   size_t name_length,
                                   struct qkc_error **error);

/**
 * Sets a specific to text. In a QuArK object this replaces the first of that name in place or
 * appends one, and THE EMPTY STRING REMOVES IT. A property parses the text as its type needs, and
 * an empty string stays one. All setters of properties fail with `QKC_NOT_FOUND` if the class has
 * none of that name, and with `QKC_WRONG_TYPE` or `QKC_OUT_OF_RANGE` if the value does not suit it.
 */
qkc_status QKC_CALL qkc_object_set(const struct qkc_object *object,
                                   const char *name,
                                   size_t name_length,
                                   const char *text,
                                   size_t text_length,
                                   struct qkc_error **error);

/**
 * Sets a specific to a whole number, keeping the form that is there. A new QuArK one is text.
 */
qkc_status QKC_CALL qkc_object_set_int(const struct qkc_object *object,
                                       const char *name,
                                       size_t name_length,
                                       int64_t number,
                                       struct qkc_error **error);

/**
 * As `qkc_object_set_int`, unsigned.
 */
qkc_status QKC_CALL qkc_object_set_uint(const struct qkc_object *object,
                                        const char *name,
                                        size_t name_length,
                                        uint64_t number,
                                        struct qkc_error **error);

/**
 * Sets a specific to a real number, keeping the form that is there. A new QuArK one is text.
 */
qkc_status QKC_CALL qkc_object_set_double(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          double number,
                                          struct qkc_error **error);

/**
 * Sets a specific to floats, keeping the form that is there: text stays text, which cannot hold NaN
 * or infinity (`QKC_DOES_NOT_FIT`). A new QuArK specific is a float array.
 */
qkc_status QKC_CALL qkc_object_set_floats(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          const float *floats,
                                          size_t count,
                                          struct qkc_error **error);

/**
 * Sets a QuArK packed integer, in its shortest form.
 */
qkc_status QKC_CALL qkc_object_set_packed(const struct qkc_object *object,
                                          const char *name,
                                          size_t name_length,
                                          int32_t number,
                                          struct qkc_error **error);

/**
 * Sets a specific to a value of any kind. In a QuArK object, `QKC_VALUE_FLOATS` sets the float array
 * of that name, and any other kind the text specific.
 */
qkc_status QKC_CALL qkc_object_set_value(const struct qkc_object *object,
                                         const char *name,
                                         size_t name_length,
                                         const struct qkc_value *value,
                                         struct qkc_error **error);

/**
 * As `qkc_object_set_value`, for the property with this key.
 */
qkc_status QKC_CALL qkc_object_set_by_key(const struct qkc_object *object,
                                          uint32_t key,
                                          const struct qkc_value *value,
                                          struct qkc_error **error);

/**
 * Removes the first specific of this name, text before floats. A property becomes absent.
 */
qkc_status QKC_CALL qkc_object_unset(const struct qkc_object *object,
                                     const char *name,
                                     size_t name_length,
                                     struct qkc_error **error);

/**
 * Appends a QuArK text specific with no check, so that duplicates and empty values are possible.
 */
qkc_status QKC_CALL qkc_object_add(const struct qkc_object *object,
                                   const char *name,
                                   size_t name_length,
                                   const char *text,
                                   size_t text_length,
                                   struct qkc_error **error);

/**
 * As `qkc_object_add`, from one `name=value` string.
 */
qkc_status QKC_CALL qkc_object_add_pair(const struct qkc_object *object,
                                        const char *pair,
                                        size_t pair_length,
                                        struct qkc_error **error);

/**
 * Inserts a QuArK specific at `index` or `QKC_LAST`, with no check.
 */
qkc_status QKC_CALL qkc_object_insert_specific(const struct qkc_object *object,
                                               size_t index,
                                               const char *name,
                                               size_t name_length,
                                               const struct qkc_value *value,
                                               struct qkc_error **error);

/**
 * Replaces the name and value of the QuArK specific at `index`.
 */
qkc_status QKC_CALL qkc_object_replace_specific(const struct qkc_object *object,
                                                size_t index,
                                                const char *name,
                                                size_t name_length,
                                                const struct qkc_value *value,
                                                struct qkc_error **error);

/**
 * Removes the QuArK specific at `index`.
 */
qkc_status QKC_CALL qkc_object_remove_specific(const struct qkc_object *object,
                                               size_t index,
                                               struct qkc_error **error);

/**
 * Inserts `value` at `index` or `QKC_LAST` of a property that is a list of values.
 */
qkc_status QKC_CALL qkc_object_insert_element(const struct qkc_object *object,
                                              const char *name,
                                              size_t name_length,
                                              size_t index,
                                              const struct qkc_value *value,
                                              struct qkc_error **error);

/**
 * Replaces an element of a property that is a list of values.
 */
qkc_status QKC_CALL qkc_object_replace_element(const struct qkc_object *object,
                                               const char *name,
                                               size_t name_length,
                                               size_t index,
                                               const struct qkc_value *value,
                                               struct qkc_error **error);

/**
 * Removes an element of a property that is a list of values.
 */
qkc_status QKC_CALL qkc_object_remove_element(const struct qkc_object *object,
                                              const char *name,
                                              size_t name_length,
                                              size_t index,
                                              struct qkc_error **error);

/**
 * In an archive or a folder: the entry that is stored under `path`, taken literally. The format's
 * own engine decides on case, and on which of several entries counts. This is the fast look-up.
 */
qkc_status QKC_CALL qkc_object_entry(const struct qkc_object *folder,
                                     const char *path,
                                     size_t path_length,
                                     struct qkc_object **entry,
                                     struct qkc_error **error);

/**
 * All entries at any depth of an archive or a folder, in stored order, duplicates included.
 */
qkc_status QKC_CALL qkc_object_entries(const struct qkc_object *folder,
                                       struct qkc_objects **entries,
                                       struct qkc_error **error);

/**
 * Copies out the full path that an entry or a folder is stored under in its archive.
 */
qkc_status QKC_CALL qkc_object_entry_path(const struct qkc_object *entry,
                                          char *buffer,
                                          size_t capacity,
                                          size_t *length,
                                          struct qkc_error **error);

/**
 * In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.
 */
qkc_status QKC_CALL qkc_object_make_entry(const struct qkc_object *folder,
                                          const char *path,
                                          size_t path_length,
                                          struct qkc_object **entry,
                                          struct qkc_error **error);

/**
 * In an archive or a folder: the folder at `path`, made if it is not there.
 */
qkc_status QKC_CALL qkc_object_make_folder(const struct qkc_object *folder,
                                           const char *path,
                                           size_t path_length,
                                           struct qkc_object **made,
                                           struct qkc_error **error);

/**
 * Sets the contents of the entry at `path`, adding it and its folders if need be. `entry` may be
 * null.
 */
qkc_status QKC_CALL qkc_object_put(const struct qkc_object *folder,
                                   const char *path,
                                   size_t path_length,
                                   const void *data,
                                   size_t length,
                                   struct qkc_object **entry,
                                   struct qkc_error **error);

/**
 * What its archive records about an entry, as text: `compression`, and for ZIP `time` and
 * `comment`, for WADs `type`.
 */
qkc_status QKC_CALL qkc_object_entry_fields(const struct qkc_object *entry,
                                            struct qkc_specifics **fields,
                                            struct qkc_error **error);

/**
 * Changes one of an entry's fields. An empty value gives it its default.
 */
qkc_status QKC_CALL qkc_object_set_entry_field(const struct qkc_object *entry,
                                               const char *name,
                                               size_t name_length,
                                               const char *text,
                                               size_t text_length,
                                               struct qkc_error **error);

/**
 * The length of a file's contents. For an unmodified entry this reads nothing.
 */
qkc_status QKC_CALL qkc_object_content_size(const struct qkc_object *file,
                                            uint64_t *size,
                                            struct qkc_error **error);

/**
 * A file's contents, unpacked and checked, with any edits made below it; or a QuArK object's `Data`.
 * In a mapped archive, an entry that is stored plainly is not copied.
 */
qkc_status QKC_CALL qkc_object_content(const struct qkc_object *file,
                                       struct qkc_bytes **bytes,
                                       struct qkc_error **error);

/**
 * As `qkc_object_content`, straight into `buffer` and with no NUL after it. A failed read may have
 * written to the buffer.
 */
qkc_status QKC_CALL qkc_object_read_content(const struct qkc_object *file,
                                            void *buffer,
                                            size_t capacity,
                                            size_t *length,
                                            struct qkc_error **error);

/**
 * Replaces an entry's contents with a copy of these. Objects that were below it count as removed.
 */
qkc_status QKC_CALL qkc_object_set_content(const struct qkc_object *file,
                                           const void *data,
                                           size_t length,
                                           struct qkc_error **error);

/**
 * Replaces an entry's contents with those of a file on disk. A large one is held open and read by
 * the save, which fails with `QKC_SOURCE_CHANGED` if it has been rewritten by then.
 */
qkc_status QKC_CALL qkc_object_set_content_from_file(const struct qkc_object *file,
                                                     const char *path,
                                                     struct qkc_error **error);

/**
 * Replaces an entry's contents with those of a host's file, which is read by the save.
 */
qkc_status QKC_CALL qkc_object_set_content_from_host(const struct qkc_object *file,
                                                     const struct qkc_host_file *source,
                                                     struct qkc_error **error);

/**
 * A reader of a file's contents as they are now, which needs little memory however large they are.
 * It lasts through saves, unless one drops those bytes from the file (`QKC_SOURCE_CHANGED`).
 */
qkc_status QKC_CALL qkc_object_open_stream(const struct qkc_object *file,
                                           struct qkc_stream **stream,
                                           struct qkc_error **error);

/**
 * Reads `capacity` bytes, or fewer at the end. A ZIP entry's CRC is checked by the read that reaches
 * the end, unless stored bytes were skipped.
 */
qkc_status QKC_CALL qkc_stream_read(struct qkc_stream *stream,
                                    void *buffer,
                                    size_t capacity,
                                    size_t *length,
                                    struct qkc_error **error);

/**
 * Goes to `position`, from the start. In compressed data, going back inflates again from there.
 */
qkc_status QKC_CALL qkc_stream_seek(struct qkc_stream *stream,
                                    uint64_t position,
                                    struct qkc_error **error);

/**
 * Where the next read starts, and the length of the contents.
 */
qkc_status QKC_CALL qkc_stream_tell(struct qkc_stream *stream,
                                    uint64_t *position,
                                    uint64_t *size,
                                    struct qkc_error **error);

/**
 * Frees a stream.
 */
void QKC_CALL qkc_stream_free(struct qkc_stream *stream);

/**
 * The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.
 */
qkc_status QKC_CALL qkc_string_id(const char *text,
                                  size_t text_length,
                                  uint32_t *id,
                                  struct qkc_error **error);

/**
 * The hash, and so the key, of a property. For a list, `type_name` is that of one element.
 */
qkc_status QKC_CALL qkc_property_hash(const char *type_name,
                                      size_t type_name_length,
                                      const char *name,
                                      size_t name_length,
                                      uint32_t *hash,
                                      struct qkc_error **error);

/**
 * Merges a type list, as wiztype dumps it in version 1 or 2, into the context's. It serves objects
 * that are loaded from now on. Where both have a class, the new one counts.
 */
qkc_status QKC_CALL qkc_context_load_types(const struct qkc_context *context,
                                           const char *path,
                                           struct qkc_error **error);

/**
 * As `qkc_context_load_types`, from memory.
 */
qkc_status QKC_CALL qkc_context_add_types(const struct qkc_context *context,
                                          const void *json,
                                          size_t length,
                                          struct qkc_error **error);

/**
 * As `qkc_context_load_types`, with a list that is loaded already. A context that has none shares it.
 */
qkc_status QKC_CALL qkc_context_share_types(const struct qkc_context *context,
                                            const struct qkc_types *types,
                                            struct qkc_error **error);

/**
 * The context's type list as it is now.
 */
qkc_status QKC_CALL qkc_context_types(const struct qkc_context *context,
                                      struct qkc_types **types,
                                      struct qkc_error **error);

/**
 * Frees a type list's handle.
 */
void QKC_CALL qkc_types_free(struct qkc_types *types);

/**
 * How many classes it has.
 */
qkc_status QKC_CALL qkc_types_count(const struct qkc_types *types,
                                    size_t *count,
                                    struct qkc_error **error);

/**
 * The index of the class with this name, with or without its `class ` keyword.
 */
qkc_status QKC_CALL qkc_types_find(const struct qkc_types *types,
                                   const char *name,
                                   size_t name_length,
                                   size_t *class_index,
                                   struct qkc_error **error);

/**
 * The index of the class with this hash.
 */
qkc_status QKC_CALL qkc_types_find_hash(const struct qkc_types *types,
                                        uint32_t hash,
                                        size_t *class_index,
                                        struct qkc_error **error);

/**
 * Describes a class.
 */
qkc_status QKC_CALL qkc_types_class(const struct qkc_types *types,
                                    size_t class_index,
                                    struct qkc_property_class *info,
                                    struct qkc_error **error);

/**
 * The name of one of a class's bases, nearest first.
 */
qkc_status QKC_CALL qkc_types_base(const struct qkc_types *types,
                                   size_t class_index,
                                   size_t index,
                                   struct qkc_view *name,
                                   struct qkc_error **error);

/**
 * Describes one of a class's properties, in wire order.
 */
qkc_status QKC_CALL qkc_types_property(const struct qkc_types *types,
                                       size_t class_index,
                                       size_t index,
                                       struct qkc_property *info,
                                       struct qkc_error **error);

/**
 * Describes the property of a class that has this name. This is how to get a key.
 */
qkc_status QKC_CALL qkc_types_find_property(const struct qkc_types *types,
                                            size_t class_index,
                                            const char *name,
                                            size_t name_length,
                                            struct qkc_property *info,
                                            struct qkc_error **error);

/**
 * One of the names of an enum or a bit set, and its value.
 */
qkc_status QKC_CALL qkc_types_option(const struct qkc_types *types,
                                     size_t class_index,
                                     size_t property_index,
                                     size_t index,
                                     struct qkc_view *name,
                                     uint32_t *value,
                                     struct qkc_error **error);

/**
 * Makes an instance of a class of the type list, with its defaults, as a tree of its own.
 * `qkc_object_clone` puts a copy into another tree.
 */
qkc_status QKC_CALL qkc_context_new_instance(const struct qkc_context *context,
                                             const char *class_name,
                                             size_t class_name_length,
                                             struct qkc_object **object,
                                             struct qkc_error **error);

/**
 * For an instance or a BINd file: the type list that it was made with, which may lack its class, and
 * the hash of that class. All functions for instances give `QKC_WRONG_TYPE` for other objects.
 */
qkc_status QKC_CALL qkc_object_instance_class(const struct qkc_object *object,
                                              struct qkc_types **types,
                                              uint32_t *hash,
                                              struct qkc_error **error);

/**
 * The header that an instance has in CoreObject data.
 */
qkc_status QKC_CALL qkc_object_core_header(const struct qkc_object *object,
                                           struct qkc_core_header *header,
                                           struct qkc_error **error);

/**
 * Sets the header that an instance has in CoreObject data. Its class does not change.
 */
qkc_status QKC_CALL qkc_object_set_core_header(const struct qkc_object *object,
                                               const struct qkc_core_header *header,
                                               struct qkc_error **error);

/**
 * The settings of the data that an instance was decoded from. `QKC_NOT_FOUND` if it was not.
 */
qkc_status QKC_CALL qkc_object_wire(const struct qkc_object *object,
                                    struct qkc_wire *wire,
                                    struct qkc_error **error);

/**
 * The child that is the value of an object property: an instance, a null or a list. If the property
 * is absent, it is made present first.
 */
qkc_status QKC_CALL qkc_object_property_child(const struct qkc_object *object,
                                              const char *name,
                                              size_t name_length,
                                              struct qkc_object **child,
                                              struct qkc_error **error);

/**
 * Makes an instance with its defaults, or a null if `class_name` is empty. In a list of objects it
 * is inserted at `index` or `QKC_LAST`; in an instance it replaces the child at `index`. A class that
 * does not derive from the property's is `QKC_WRONG_TYPE`. `child` may be null.
 */
qkc_status QKC_CALL qkc_object_create_instance(const struct qkc_object *parent,
                                               size_t index,
                                               const char *class_name,
                                               size_t class_name_length,
                                               struct qkc_object **child,
                                               struct qkc_error **error);

/**
 * Makes an empty buffer.
 */
qkc_status QKC_CALL qkc_buffer_new(struct qkc_buffer **buffer, struct qkc_error **error);

/**
 * Frees a buffer.
 */
void QKC_CALL qkc_buffer_free(struct qkc_buffer *buffer);

/**
 * Fills it with an instance and all below it. Absent properties that the mask wants get their
 * defaults. After a failure the buffer is empty.
 */
qkc_status QKC_CALL qkc_buffer_encode(struct qkc_buffer *buffer,
                                      const struct qkc_object *object,
                                      const struct qkc_wire *wire,
                                      struct qkc_error **error);

/**
 * Fills it with a copy of bytes that are in the settings `wire`. They must not be its own.
 */
qkc_status QKC_CALL qkc_buffer_assign(struct qkc_buffer *buffer,
                                      const void *data,
                                      size_t length,
                                      const struct qkc_wire *wire,
                                      struct qkc_error **error);

/**
 * Its bytes. Unlike other views, this one ends when the buffer is filled again.
 */
qkc_status QKC_CALL qkc_buffer_view(const struct qkc_buffer *buffer,
                                    struct qkc_view *contents,
                                    struct qkc_error **error);

/**
 * The header of the CoreObject in it, without decoding the object.
 */
qkc_status QKC_CALL qkc_buffer_header(const struct qkc_buffer *buffer,
                                      struct qkc_core_header *header,
                                      struct qkc_error **error);

/**
 * Makes a game with the built-in tables and no install. It follows the context's type list.
 */
qkc_status QKC_CALL qkc_game_new(const struct qkc_context *context,
                                 struct qkc_game **game,
                                 struct qkc_error **error);

/**
 * Frees a game. Objects that it made stay usable.
 */
void QKC_CALL qkc_game_free(struct qkc_game *game);

/**
 * Adds the rows of a tables file, over those that are there.
 */
qkc_status QKC_CALL qkc_game_load_tables(const struct qkc_game *game,
                                         const char *path,
                                         struct qkc_error **error);

/**
 * As `qkc_game_load_tables`, from memory.
 */
qkc_status QKC_CALL qkc_game_add_tables(const struct qkc_game *game,
                                        const void *json,
                                        size_t length,
                                        struct qkc_error **error);

/**
 * Says which class a core ID stands for.
 */
qkc_status QKC_CALL qkc_game_set_core_class(const struct qkc_game *game,
                                            uint8_t core_id,
                                            const char *class_name,
                                            size_t class_name_length,
                                            struct qkc_error **error);

/**
 * Says which class a behavior's instances have; an empty name if the client has none.
 */
qkc_status QKC_CALL qkc_game_set_behavior_class(const struct qkc_game *game,
                                                const char *behavior,
                                                size_t behavior_length,
                                                const char *class_name,
                                                size_t class_name_length,
                                                struct qkc_error **error);

/**
 * Says which IDs objects get from templates of this class, and of those derived from it.
 */
qkc_status QKC_CALL qkc_game_set_template_class_ids(const struct qkc_game *game,
                                                    const char *class_name,
                                                    size_t class_name_length,
                                                    uint8_t core_id,
                                                    uint8_t namespace_id,
                                                    struct qkc_error **error);

/**
 * Says which IDs objects get from one template, whatever its class.
 */
qkc_status QKC_CALL qkc_game_set_template_ids(const struct qkc_game *game,
                                              uint32_t template_id,
                                              uint8_t core_id,
                                              uint8_t namespace_id,
                                              struct qkc_error **error);

/**
 * Sets what is asked before the tables; `hooks` is null for nothing.
 */
qkc_status QKC_CALL qkc_game_set_hooks(const struct qkc_game *game,
                                       const struct qkc_game_hooks *hooks,
                                       struct qkc_error **error);

/**
 * Sets about how many bytes of templates are kept in memory. The default is 64 MiB.
 */
qkc_status QKC_CALL qkc_game_set_cache_limit(const struct qkc_game *game,
                                             size_t bytes,
                                             struct qkc_error **error);

/**
 * Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it again
 * picks up changes on disk.
 */
qkc_status QKC_CALL qkc_game_open_install(const struct qkc_game *game,
                                          const char *folder,
                                          struct qkc_error **error);

/**
 * Takes templates from a search path that has `Root.wad`'s files at its top, beside the other
 * archives. What is mounted over them overrides them.
 */
qkc_status QKC_CALL qkc_game_use_search(const struct qkc_game *game,
                                        const struct qkc_search *search,
                                        struct qkc_error **error);

/**
 * Copies out the manifest's path for a template ID.
 */
qkc_status QKC_CALL qkc_game_template_path(const struct qkc_game *game,
                                           uint32_t template_id,
                                           char *buffer,
                                           size_t capacity,
                                           size_t *length,
                                           struct qkc_error **error);

/**
 * The manifest's template ID for a path.
 */
qkc_status QKC_CALL qkc_game_template_id(const struct qkc_game *game,
                                         const char *path,
                                         size_t path_length,
                                         uint32_t *template_id,
                                         struct qkc_error **error);

/**
 * Adds a template to the manifest in memory, or gives an ID a new path.
 */
qkc_status QKC_CALL qkc_game_register_template(const struct qkc_game *game,
                                               uint32_t template_id,
                                               const char *path,
                                               size_t path_length,
                                               struct qkc_error **error);

/**
 * The manifest with what was registered, as the contents for `TemplateManifest.xml`.
 */
qkc_status QKC_CALL qkc_game_manifest(const struct qkc_game *game,
                                      struct qkc_bytes **bytes,
                                      struct qkc_error **error);

/**
 * A template, loaded on demand. It is a tree of its own, so editing it changes nothing else.
 */
qkc_status QKC_CALL qkc_game_template(const struct qkc_game *game,
                                      uint32_t template_id,
                                      struct qkc_object **object,
                                      struct qkc_error **error);

/**
 * Makes a CoreObject from a template, with one slot in `m_inactiveBehaviors` for each of the
 * template's behaviors. One with no known class gets a null slot. `info` may be null; from it come
 * all properties of matching name and type, but the template ID, the behaviors and a scale of zero.
 * `QKC_UNKNOWN_TYPE` if no core ID is known for the template.
 */
qkc_status QKC_CALL qkc_game_spawn(const struct qkc_game *game,
                                   uint32_t template_id,
                                   const struct qkc_object *info,
                                   struct qkc_object **object,
                                   struct qkc_error **error);

/**
 * A `QKC_ROW_NAME` for each behavior of a template that spawning cannot give a class.
 */
qkc_status QKC_CALL qkc_game_unmapped_behaviors(const struct qkc_game *game,
                                                uint32_t template_id,
                                                struct qkc_report **names,
                                                struct qkc_error **error);

/**
 * Makes a CoreObject of the class of `header->core_id`, with no behaviors. It needs no install.
 */
qkc_status QKC_CALL qkc_game_new_core_object(const struct qkc_game *game,
                                             const struct qkc_core_header *header,
                                             struct qkc_object **object,
                                             struct qkc_error **error);

/**
 * Appends a slot for the behavior with this name: an instance, or a null if the client is known to
 * have no class for it. `QKC_UNKNOWN_TYPE` if nothing is known of it. `slot` may be null.
 */
qkc_status QKC_CALL qkc_game_add_behavior(const struct qkc_game *game,
                                          const struct qkc_object *object,
                                          const char *behavior,
                                          size_t behavior_length,
                                          struct qkc_object **slot,
                                          struct qkc_error **error);

/**
 * The behavior template that a CoreObject's slot was made from. `QKC_NOT_FOUND` beyond the last.
 */
qkc_status QKC_CALL qkc_game_behavior_template(const struct qkc_game *game,
                                               const struct qkc_object *object,
                                               size_t slot,
                                               struct qkc_object **behavior,
                                               struct qkc_error **error);

/**
 * Decodes a serialized object in any mode into a tree of its own, which shares no memory or lock
 * with another. Only CoreObject data needs the tables or an install.
 */
qkc_status QKC_CALL qkc_game_decode(const struct qkc_game *game,
                                    const void *data,
                                    size_t length,
                                    const struct qkc_wire *wire,
                                    struct qkc_object **object,
                                    struct qkc_error **error);

/**
 * As `qkc_game_decode`, for what is in a buffer.
 */
qkc_status QKC_CALL qkc_game_decode_buffer(const struct qkc_game *game,
                                           const struct qkc_buffer *buffer,
                                           struct qkc_object **object,
                                           struct qkc_error **error);

/**
 * Makes a protocol with no services.
 */
qkc_status QKC_CALL qkc_protocol_new(struct qkc_protocol **protocol, struct qkc_error **error);

/**
 * Frees a protocol. Its messages stay usable.
 */
void QKC_CALL qkc_protocol_free(struct qkc_protocol *protocol);

/**
 * Adds the service that one XML file defines, in the place of any with its ID.
 */
qkc_status QKC_CALL qkc_protocol_load(struct qkc_protocol *protocol,
                                      const char *path,
                                      struct qkc_error **error);

/**
 * As `qkc_protocol_load`, from memory.
 */
qkc_status QKC_CALL qkc_protocol_add_xml(struct qkc_protocol *protocol,
                                         const void *xml,
                                         size_t length,
                                         struct qkc_error **error);

/**
 * As `qkc_protocol_load`, from an entry; or, given an archive's root, from each XML file in it that
 * has `Messages` in its name.
 */
qkc_status QKC_CALL qkc_protocol_add_from(struct qkc_protocol *protocol,
                                          const struct qkc_object *source,
                                          struct qkc_error **error);

/**
 * The definition at `index`, by service and number. Its view ends when a service is next added.
 */
qkc_status QKC_CALL qkc_protocol_message_type(const struct qkc_protocol *protocol,
                                              size_t index,
                                              struct qkc_message_type *info,
                                              struct qkc_error **error);

/**
 * Makes a message with its defaults. `service` may be `QKC_ANY_SERVICE` unless several have the name.
 */
qkc_status QKC_CALL qkc_protocol_new_message(const struct qkc_protocol *protocol,
                                             const char *name,
                                             size_t name_length,
                                             int32_t service,
                                             struct qkc_message **message,
                                             struct qkc_error **error);

/**
 * Reads the message in a frame. `QKC_UNKNOWN_TYPE` if it is not defined; `QKC_WRONG_TYPE` for a
 * control frame.
 */
qkc_status QKC_CALL qkc_protocol_parse(const struct qkc_protocol *protocol,
                                       const struct qkc_frame *frame,
                                       struct qkc_message **message,
                                       struct qkc_error **error);

/**
 * Frees a message.
 */
void QKC_CALL qkc_message_free(struct qkc_message *message);

/**
 * Its definition.
 */
qkc_status QKC_CALL qkc_message_definition(const struct qkc_message *message,
                                           struct qkc_message_type *info,
                                           struct qkc_error **error);

/**
 * The field at `index`, and its value. `QKC_NOT_FOUND` beyond the last.
 */
qkc_status QKC_CALL qkc_message_field(const struct qkc_message *message,
                                      size_t index,
                                      struct qkc_property *info,
                                      struct qkc_value *value,
                                      struct qkc_error **error);

/**
 * The value of a field.
 */
qkc_status QKC_CALL qkc_message_get(const struct qkc_message *message,
                                    const char *field,
                                    size_t field_length,
                                    struct qkc_value *value,
                                    struct qkc_error **error);

/**
 * Sets a field, checking the value against its type and range. Text is parsed as the type needs.
 */
qkc_status QKC_CALL qkc_message_set(struct qkc_message *message,
                                    const char *field,
                                    size_t field_length,
                                    const struct qkc_value *value,
                                    struct qkc_error **error);

/**
 * Fills `buffer` from a `STR` field that holds an object in the settings `wire`.
 */
qkc_status QKC_CALL qkc_message_get_buffer(const struct qkc_message *message,
                                           const char *field,
                                           size_t field_length,
                                           const struct qkc_wire *wire,
                                           struct qkc_buffer *buffer,
                                           struct qkc_error **error);

/**
 * Sets a `STR` field to what is in `buffer`.
 */
qkc_status QKC_CALL qkc_message_set_buffer(struct qkc_message *message,
                                           const char *field,
                                           size_t field_length,
                                           const struct qkc_buffer *buffer,
                                           struct qkc_error **error);

/**
 * The message as one frame. `QKC_DOES_NOT_FIT` if its record is too long for the length field.
 */
qkc_status QKC_CALL qkc_message_to_frame(const struct qkc_message *message,
                                         struct qkc_bytes **bytes,
                                         struct qkc_error **error);

/**
 * The bytes of a frame of either kind.
 */
qkc_status QKC_CALL qkc_frame_to_bytes(const struct qkc_frame *frame,
                                       struct qkc_bytes **bytes,
                                       struct qkc_error **error);

/**
 * Makes a splitter at the start of a stream.
 */
qkc_status QKC_CALL qkc_splitter_new(struct qkc_splitter **splitter, struct qkc_error **error);

/**
 * Frees a splitter.
 */
void QKC_CALL qkc_splitter_free(struct qkc_splitter *splitter);

/**
 * Adds the next bytes of the stream. The bodies of earlier frames end here.
 */
qkc_status QKC_CALL qkc_splitter_feed(struct qkc_splitter *splitter,
                                      const void *data,
                                      size_t length,
                                      struct qkc_error **error);

/**
 * The next frame; `QKC_NOT_FOUND` until more is fed. After a malformed frame (`QKC_CORRUPT`) the next
 * one follows, but a stream that is out of step stays so.
 */
qkc_status QKC_CALL qkc_splitter_next(struct qkc_splitter *splitter,
                                      struct qkc_frame *frame,
                                      struct qkc_error **error);

/**
 * Makes an empty search path.
 */
qkc_status QKC_CALL qkc_search_new(const struct qkc_context *context,
                                   struct qkc_search **search,
                                   struct qkc_error **error);

/**
 * Frees a search path. Files that were opened from it stay usable.
 */
void QKC_CALL qkc_search_free(struct qkc_search *search);

/**
 * Mounts a folder or an archive, so that its files appear in the folder `point`, which is empty for
 * the top. It goes over all earlier mounts, unless the `QKC_MOUNT_` flags say otherwise. `mount_id`
 * may be null. Any number of archives can be mounted: only the first 128 keep their file open.
 */
qkc_status QKC_CALL qkc_search_mount(const struct qkc_search *search,
                                     const char *path,
                                     const char *point,
                                     size_t point_length,
                                     uint32_t flags,
                                     uint64_t *mount_id,
                                     struct qkc_error **error);

/**
 * As `qkc_search_mount`, for the root of an open archive, a nested one or a folder in one. Edits to it
 * show at once. `mount_id` may be null.
 */
qkc_status QKC_CALL qkc_search_mount_object(const struct qkc_search *search,
                                            const struct qkc_object *folder,
                                            const char *point,
                                            size_t point_length,
                                            uint32_t flags,
                                            uint64_t *mount_id,
                                            struct qkc_error **error);

/**
 * Mounts every archive in a folder, as engines do: by name, later ones over earlier ones. `failures`
 * gets a `QKC_ROW_ERROR` for each that could not be opened; the others are mounted.
 */
qkc_status QKC_CALL qkc_search_mount_archives_in(const struct qkc_search *search,
                                                 const char *folder,
                                                 const char *point,
                                                 size_t point_length,
                                                 uint32_t flags,
                                                 struct qkc_report **failures,
                                                 struct qkc_error **error);

/**
 * Takes a mount away. `QKC_NOT_FOUND` if there is none with this ID.
 */
qkc_status QKC_CALL qkc_search_unmount(const struct qkc_search *search,
                                       uint64_t mount_id,
                                       struct qkc_error **error);

/**
 * A `QKC_ROW_MOUNT` for each mount, highest priority first.
 */
qkc_status QKC_CALL qkc_search_mounts(const struct qkc_search *search,
                                      struct qkc_report **mounts,
                                      struct qkc_error **error);

/**
 * Opens again each archive that has changed on disk. `failures` gets a `QKC_ROW_ERROR` for each that
 * could not be opened; those stay as they were. Folders are always read as they are now.
 */
qkc_status QKC_CALL qkc_search_reload(const struct qkc_search *search,
                                      struct qkc_report **failures,
                                      struct qkc_error **error);

/**
 * The file at `path` in the mount of highest priority that has one. `mount_id` may be null; it gets
 * that mount. No path leads out of a mounted folder, except through a link that is in it.
 */
qkc_status QKC_CALL qkc_search_open(const struct qkc_search *search,
                                    const char *path,
                                    size_t path_length,
                                    uint32_t flags,
                                    struct qkc_object **file,
                                    uint64_t *mount_id,
                                    struct qkc_error **error);

/**
 * A `QKC_ROW_FILE` or `QKC_ROW_FOLDER` for each name in a folder of all mounts together, sorted.
 */
qkc_status QKC_CALL qkc_search_list(const struct qkc_search *search,
                                    const char *folder,
                                    size_t folder_length,
                                    uint32_t flags,
                                    struct qkc_report **names,
                                    struct qkc_error **error);

/**
 * The effective tree of a QuArK file, with its includes expanded, as a new file that has not been
 * saved. `QKC_UNRESOLVED` names an include that has no template, or a cycle of links; `QKC_LIMIT` is
 * a runaway expansion.
 */
qkc_status QKC_CALL qkc_object_effective(const struct qkc_object *file,
                                         const struct qkc_resolve_options *options,
                                         struct qkc_archive **effective,
                                         struct qkc_error **error);

/**
 * How many rows a report has.
 */
qkc_status QKC_CALL qkc_report_count(const struct qkc_report *report,
                                     size_t *count,
                                     struct qkc_error **error);

/**
 * The row at `index`. `QKC_NOT_FOUND` beyond the last.
 */
qkc_status QKC_CALL qkc_report_row(const struct qkc_report *report,
                                   size_t index,
                                   struct qkc_row *row,
                                   struct qkc_error **error);

/**
 * Frees a report.
 */
void QKC_CALL qkc_report_free(struct qkc_report *report);

/**
 * Extracts the entries of an archive, or of a folder in one, into `folder`, and nowhere else. With
 * globs, which are C strings, only entries that match one. Names that some file system cannot hold or
 * tell apart are escaped, in a way that `qkc_archive_pack` undoes. `failures` gets a `QKC_ROW_ERROR`
 * for each entry that could not be extracted, and each glob that matched nothing.
 */
qkc_status QKC_CALL qkc_object_extract(const struct qkc_object *archive,
                                       const char *folder,
                                       const char *const *globs,
                                       size_t glob_count,
                                       const struct qkc_bulk_options *options,
                                       struct qkc_report **failures,
                                       struct qkc_error **error);

/**
 * Makes an archive of all files below `folder`, that is yet to be saved. That save reads and
 * compresses them, and gives the same bytes on any number of threads. `output` may be null; it is
 * where the archive will go, so that this file is left out. With `QKC_FORMAT_NONE`, the format is
 * the one that the folder was extracted from, or that of `output`'s extension.
 */
qkc_status QKC_CALL qkc_archive_pack(const struct qkc_context *context,
                                     const char *folder,
                                     const char *output,
                                     uint32_t format,
                                     struct qkc_archive **archive,
                                     struct qkc_error **error);

/**
 * Checks the structure of an object and all below it, nested files included, and every CRC.
 * `problems` gets a `QKC_ROW_ERROR` for all damage, and a `QKC_ROW_WARNING` for what engines refuse.
 */
qkc_status QKC_CALL qkc_object_check(const struct qkc_object *object,
                                     const struct qkc_bulk_options *options,
                                     struct qkc_report **problems,
                                     struct qkc_error **error);

/**
 * What was added, removed, changed and reordered between two objects, down to the specific or
 * property. Identical stored bytes are neither unpacked nor loaded.
 */
qkc_status QKC_CALL qkc_object_diff(const struct qkc_object *first,
                                    const struct qkc_object *second,
                                    const struct qkc_bulk_options *options,
                                    struct qkc_report **differences,
                                    struct qkc_error **error);

/**
 * A `QKC_ROW_MATCH` for every specific or property called `name` at or below `object`, nested files
 * included, and a `QKC_ROW_ERROR` for what could not be searched. `glob` is a C string that values
 * must match, or null. Both are UTF-8, and ignore case.
 */
qkc_status QKC_CALL qkc_object_find_by_specific(const struct qkc_object *object,
                                                const char *name,
                                                size_t name_length,
                                                const char *glob,
                                                const struct qkc_bulk_options *options,
                                                struct qkc_report **matches,
                                                struct qkc_error **error);

/**
 * An object and all below it as JSON, with every value, order and duplicate.
 */
qkc_status QKC_CALL qkc_object_to_json(const struct qkc_object *object,
                                       const struct qkc_bulk_options *options,
                                       struct qkc_bytes **bytes,
                                       struct qkc_error **error);

/**
 * Reads the JSON of a file or a QuArK object, as a file that is not saved yet.
 */
qkc_status QKC_CALL qkc_archive_from_json(const struct qkc_context *context,
                                          const void *json,
                                          size_t length,
                                          struct qkc_archive **archive,
                                          struct qkc_error **error);

/**
 * Reads the JSON of an instance. `qkc_object_wire` then gives the settings in its `$wire`, or else
 * `wire`.
 */
qkc_status QKC_CALL qkc_object_from_json(const struct qkc_context *context,
                                         const void *json,
                                         size_t length,
                                         const struct qkc_wire *wire,
                                         struct qkc_object **object,
                                         struct qkc_error **error);

#ifdef __cplusplus
} /* extern "C" */
#endif /* __cplusplus */

#ifdef QKC_PACKED_
#pragma pack(pop)
#undef QKC_PACKED_
#endif

#endif  /* QKCORE_H */
