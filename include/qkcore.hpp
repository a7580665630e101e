// qkcore for C++11 and later, with or without exceptions. MIT OR Apache-2.0.
//
// Each call that can fail returns a Result. Test it, or take its value with `*`, `->` or value(),
// which on a failure throw qkc::Error or, without exceptions, print it and abort.
// Handles free themselves, in any order. raw() gives the C handle, for all that is not wrapped
// here, and qkc::call turns any C function into a Result. qkcore.h says what each function does.
#ifndef QKCORE_HPP
#define QKCORE_HPP

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "qkcore.h"

#if __cplusplus >= 201703L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#include <string_view>
#define QKC_CPP17_ 1
#define QKC_NODISCARD_ [[nodiscard]]
#elif defined(__GNUC__)
#define QKC_NODISCARD_ __attribute__((warn_unused_result))
#else
#define QKC_NODISCARD_
#endif

#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define QKC_EXCEPTIONS_ 1
#define QKC_FLAVOR_ throwing
#else
#define QKC_FLAVOR_ aborting
#endif

namespace qkc {
// So that one program can have code of both kinds.
inline namespace QKC_FLAVOR_ {

/// Bytes that something else owns. They may hold NUL, and need not end with one.
class View {
public:
    View() : data_(""), size_(0) {}
    View(const void *data, size_t size) : data_(static_cast<const char *>(data)), size_(size) {}
    View(const char *text) : View(text ? text : "", text ? std::strlen(text) : 0) {}
    View(const std::string &text) : View(text.data(), text.size()) {}
    View(qkc_view view) : View(view.data, view.length) {}
#ifdef QKC_CPP17_
    View(std::string_view text) : View(text.data(), text.size()) {}
    operator std::string_view() const { return std::string_view(data_, size_); }
#endif
    const char *data() const { return data_; }
    size_t size() const { return size_; }
    const char *begin() const { return data_; }
    const char *end() const { return data_ + size_; }
    std::string str() const { return std::string(begin(), end()); }
    friend bool operator==(View a, View b) {
        return a.size_ == b.size_ && (a.size_ == 0 || std::memcmp(a.data_, b.data_, a.size_) == 0);
    }
    friend bool operator!=(View a, View b) { return !(a == b); }

private:
    const char *data_;
    size_t size_;
};

/// A status, with the library's details if it gave any.
class Error : public std::exception {
public:
    Error() : status_(QKC_OK) {}
    /// Takes over `details`, which may be null.
    Error(qkc_status status, qkc_error *details) : status_(status) {
        if (details) details_.reset(details, qkc_error_free);
    }
    qkc_status status() const { return status_; }
    const char *what() const noexcept override {
        return details_ ? qkc_error_message(details_.get()) : qkc_status_name(status_);
    }
    /// Whether a search came up empty. A file that could not be opened is a failure, not that.
    bool is_absence() const { return status_ == QKC_NOT_FOUND && !details_; }
    int64_t line() const { return qkc_error_line(details_.get()); }
    int64_t offset() const { return qkc_error_offset(details_.get()); }

private:
    qkc_status status_;
    std::shared_ptr<qkc_error> details_;
};

/// Success, or an Error.
class Status {
public:
    Status(Error error = Error()) : error_(std::move(error)) {}
    explicit operator bool() const { return status() == QKC_OK; }
    qkc_status status() const { return error_.status(); }
    const Error &error() const { return error_; }
    /// Throws the error if there is one; without exceptions, prints it and aborts.
    void check() const {
        if (*this) return;
#ifdef QKC_EXCEPTIONS_
        throw error_;
#else
        std::fprintf(stderr, "qkcore: %s\n", error_.what());
        std::fflush(stderr);
        std::abort();
#endif
    }

private:
    Error error_;
};

/// A value, or an Error.
template <class T> class Result : public Status {
public:
    Result(Status status, T value = T()) : Status(std::move(status)), value_(std::move(value)) {}
    T &value() & { return check(), value_; }
    const T &value() const & { return check(), value_; }
    /// By value, so that `for (auto &child : *object.children())` does not dangle.
    T value() && { return check(), std::move(value_); }
    T &operator*() & { return value(); }
    const T &operator*() const & { return value(); }
    T operator*() && { return std::move(*this).value(); }
    T *operator->() { return &value(); }
    const T *operator->() const { return &value(); }
    /// `fallback` stands in for absence only, not for damage.
    T value_or(T fallback) const { return error().is_absence() ? fallback : value(); }

private:
    T value_;
};

/// Calls a C function with all its arguments but the last, the error.
template <class Function, class... Arguments>
QKC_NODISCARD_ Status call(Function function, Arguments... arguments) {
    qkc_error *details = nullptr;
    qkc_status status = function(arguments..., &details);
    return Error(status, details);
}

/// A path on disk, in UTF-8.
class Path {
public:
    Path(const char *text) : text_(text) {}
    /// One that holds a NUL is refused, not cut short.
    Path(const std::string &text)
        : text_(text.find('\0') == std::string::npos ? text.c_str() : nullptr) {}
    const char *c_str() const { return text_; }

private:
    const char *text_;
};

namespace detail {

template <class T, void(QKC_CALL *Free)(T *)> class Handle {
public:
    using Raw = T;
    Handle() = default;
    /// Takes over a C handle.
    explicit Handle(T *owned) : raw_(owned) {}
    T *raw() const { return raw_.get(); }
    T *release() { return raw_.release(); }

private:
    struct Deleter {
        void operator()(T *raw) const { Free(raw); }
    };
    std::unique_ptr<T, Deleter> raw_;
};

/// For a function whose last output is a plain value.
template <class T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    T value = T();
    Status status = qkc::call(function, arguments..., &value);
    return Result<T>(std::move(status), value);
}

/// For a function whose last output is a handle.
template <class T, class Function, class... Arguments>
Result<T> make(Function function, Arguments... arguments) {
    typename T::Raw *raw = nullptr;
    Status status = qkc::call(function, arguments..., &raw);
    return Result<T>(std::move(status), T(raw));
}

/// For a function that ends with a buffer, its capacity and a length.
template <class Container, class Function, class... Arguments>
Result<Container> copy(Function function, Arguments... arguments) {
    Container items;
    for (size_t length = 15;;) {
        if (length > items.max_size()) return Status(Error(QKC_OUT_OF_MEMORY, nullptr));
        items.resize(length);
        Status status = qkc::call(function, arguments..., &items[0], items.size(), &length);
        if (status.status() == QKC_BUFFER_TOO_SMALL) continue;
        items.resize(length);
        return Result<Container>(std::move(status), std::move(items));
    }
}

/// All that `item` gives for the indices from 0, until there is no more.
template <class T, class Item> Result<std::vector<T>> collect(Item item) {
    std::vector<T> items;
    for (;;) {
        Result<T> next = item(items.size());
        if (next.error().is_absence()) return {Status(), std::move(items)};
        if (!next) return Status(next.error());
        items.push_back(*std::move(next));
    }
}

} // namespace detail

/// The settings for serializing: a QKC_MODE_, and a mask, where 0 is the mode's default.
inline qkc_wire wire(uint32_t mode, uint32_t mask = 0) {
    return qkc_wire{sizeof(qkc_wire), mode, 0, mask, 0};
}

/// One of an object's specifics. Its views live as long as the Specifics that it came from.
struct Specific {
    View name;
    qkc_value value;
    /// The bytes of a string or an array.
    View bytes() const { return value.length ? View(value.data, value.length) : View(); }
};

/// An object's specifics at one moment, as a range of Specific.
class Specifics {
public:
    std::vector<Specific>::const_iterator begin() const { return items_.begin(); }
    std::vector<Specific>::const_iterator end() const { return items_.end(); }
    size_t size() const { return items_.size(); }
    const Specific &operator[](size_t index) const { return items_[index]; }

private:
    friend class Object;
    using Snapshot = detail::Handle<qkc_specifics, qkc_specifics_free>;
    Snapshot snapshot_;
    std::vector<Specific> items_;
};

/// A seekable reader of an entry's contents.
class Stream : public detail::Handle<qkc_stream, qkc_stream_free> {
public:
    using Handle::Handle;
    QKC_NODISCARD_ Result<size_t> read(void *buffer, size_t capacity) {
        return detail::get<size_t>(qkc_stream_read, raw(), buffer, capacity);
    }
    QKC_NODISCARD_ Status seek(uint64_t position) {
        return call(qkc_stream_seek, raw(), position);
    }
};

/// A QuArK object, a file, a folder or an instance. A copy is another handle to the same object.
class Object : public detail::Handle<qkc_object, qkc_object_free> {
public:
    using Handle::Handle;
    Object() = default;
    Object(Object &&) = default;
    Object(const Object &other) : Handle(retain(other.raw())) {}
    Object &operator=(Object other) noexcept {
        Handle::operator=(std::move(other));
        return *this;
    }

    /// Tells it from the other objects of its archive.
    QKC_NODISCARD_ Result<uint64_t> id() const {
        return detail::get<uint64_t>(qkc_object_id, raw());
    }
    QKC_NODISCARD_ Result<uint32_t> kind() const {
        return detail::get<uint32_t>(qkc_object_kind, raw());
    }
    QKC_NODISCARD_ Result<uint32_t> state() const {
        return detail::get<uint32_t>(qkc_object_state, raw());
    }
    QKC_NODISCARD_ Result<std::string> name() const {
        Result<qkc_view> view = detail::get<qkc_view>(qkc_object_name, raw());
        return {view, view ? View(*view).str() : std::string()};
    }
    QKC_NODISCARD_ Result<std::string> path() const {
        return detail::copy<std::string>(qkc_object_path, raw());
    }
    QKC_NODISCARD_ Status unload() const { return call(qkc_object_unload, raw()); }

    QKC_NODISCARD_ Result<Object> parent() const {
        return detail::make<Object>(qkc_object_parent, raw());
    }
    QKC_NODISCARD_ Result<size_t> child_count() const {
        return detail::get<size_t>(qkc_object_child_count, raw());
    }
    QKC_NODISCARD_ Result<Object> child(size_t index) const {
        return detail::make<Object>(qkc_object_child, raw(), index);
    }
    /// The children as they are now, so a loop over them may move and remove them.
    QKC_NODISCARD_ Result<std::vector<Object>> children() const {
        return detail::collect<Object>([this](size_t index) { return child(index); });
    }
    QKC_NODISCARD_ Result<Object> find(View path) const {
        return detail::make<Object>(qkc_object_find, raw(), path.data(), path.size());
    }
    QKC_NODISCARD_ Result<Object> entry(View path) const {
        return detail::make<Object>(qkc_object_entry, raw(), path.data(), path.size());
    }

    QKC_NODISCARD_ Result<Object> create_child(View name, uint32_t kind = QKC_KIND_OBJECT,
                                               size_t index = QKC_LAST) const {
        return detail::make<Object>(qkc_object_create_child, raw(), index, name.data(), name.size(),
                                    kind);
    }
    QKC_NODISCARD_ Status insert(const Object &child, size_t index = QKC_LAST) const {
        return call(qkc_object_insert, raw(), index, child.raw());
    }
    /// Gives the index that puts it back.
    QKC_NODISCARD_ Result<size_t> remove() const {
        return detail::get<size_t>(qkc_object_remove, raw());
    }
    QKC_NODISCARD_ Status rename(View name) const {
        return call(qkc_object_rename, raw(), name.data(), name.size());
    }
    QKC_NODISCARD_ Result<Object> clone_into(const Object &parent, size_t index = QKC_LAST) const {
        return detail::make<Object>(qkc_object_clone, raw(), parent.raw(), index);
    }

    QKC_NODISCARD_ Result<Specifics> specifics() const {
        auto snapshot = detail::make<Specifics::Snapshot>(qkc_object_specifics, raw());
        if (!snapshot) return Status(snapshot.error());
        auto items = detail::collect<Specific>([&](size_t index) -> Result<Specific> {
            qkc_view name = {"", 0};
            qkc_value value = qkc_value();
            Status status = call(qkc_specifics_get, snapshot->raw(), index, &name, &value);
            return {status, Specific{name, value}};
        });
        if (!items) return Status(items.error());
        Specifics all;
        all.snapshot_ = *std::move(snapshot);
        all.items_ = *std::move(items);
        return {Status(), std::move(all)};
    }
    QKC_NODISCARD_ Result<std::string> get(View name) const {
        return detail::copy<std::string>(qkc_object_get, raw(), name.data(), name.size());
    }
    QKC_NODISCARD_ Result<int64_t> get_int(View name) const {
        return detail::get<int64_t>(qkc_object_get_int, raw(), name.data(), name.size());
    }
    QKC_NODISCARD_ Result<uint64_t> get_uint(View name) const {
        return detail::get<uint64_t>(qkc_object_get_uint, raw(), name.data(), name.size());
    }
    QKC_NODISCARD_ Result<double> get_double(View name) const {
        return detail::get<double>(qkc_object_get_double, raw(), name.data(), name.size());
    }
    QKC_NODISCARD_ Result<std::vector<float>> get_floats(View name) const {
        return detail::copy<std::vector<float>>(qkc_object_get_floats, raw(), name.data(),
                                                name.size());
    }
    /// In a QuArK object, the empty string removes the specific.
    QKC_NODISCARD_ Status set(View name, View text) const {
        return call(qkc_object_set, raw(), name.data(), name.size(), text.data(), text.size());
    }
    QKC_NODISCARD_ Status set_int(View name, int64_t number) const {
        return call(qkc_object_set_int, raw(), name.data(), name.size(), number);
    }
    QKC_NODISCARD_ Status set_uint(View name, uint64_t number) const {
        return call(qkc_object_set_uint, raw(), name.data(), name.size(), number);
    }
    QKC_NODISCARD_ Status set_double(View name, double number) const {
        return call(qkc_object_set_double, raw(), name.data(), name.size(), number);
    }
    QKC_NODISCARD_ Status set_floats(View name, const std::vector<float> &floats) const {
        return call(qkc_object_set_floats, raw(), name.data(), name.size(), floats.data(),
                    floats.size());
    }
    QKC_NODISCARD_ Status unset(View name) const {
        return call(qkc_object_unset, raw(), name.data(), name.size());
    }

    QKC_NODISCARD_ Result<std::string> content() const {
        return detail::copy<std::string>(qkc_object_read_content, raw());
    }
    QKC_NODISCARD_ Result<Stream> open_stream() const {
        return detail::make<Stream>(qkc_object_open_stream, raw());
    }
    QKC_NODISCARD_ Status set_content(View data) const {
        return call(qkc_object_set_content, raw(), data.data(), data.size());
    }
    QKC_NODISCARD_ Result<Object> put(View path, View data) const {
        return detail::make<Object>(qkc_object_put, raw(), path.data(), path.size(), data.data(),
                                    data.size());
    }

private:
    static qkc_object *retain(const qkc_object *object) {
        qkc_object *retained = nullptr;
        qkc_object_retain(object, &retained, nullptr);
        return retained;
    }
};

/// How a file is written. Zero is the default, as in qkc_save_options.
struct SaveOptions {
    uint32_t format = QKC_FORMAT_NONE;
    uint32_t compression_level = 0;
    uint32_t threads = 0;
    /// Returns false to cancel. What it throws stops the save, and comes out of it.
    std::function<bool(uint64_t done, uint64_t total)> progress;
};

/// An open file of any format.
class Archive : public detail::Handle<qkc_archive, qkc_archive_free> {
public:
    using Handle::Handle;
    QKC_NODISCARD_ Result<Object> root() const {
        return detail::make<Object>(qkc_archive_root, raw());
    }
    QKC_NODISCARD_ Result<uint32_t> format() const {
        return detail::get<uint32_t>(qkc_archive_format, raw());
    }
    QKC_NODISCARD_ Status save(const SaveOptions &options = SaveOptions()) const {
        return write(options, qkc_archive_save);
    }
    QKC_NODISCARD_ Status save_as(Path path, const SaveOptions &options = SaveOptions()) const {
        return write(options, qkc_archive_save_as, path.c_str());
    }
    QKC_NODISCARD_ Status export_to(Path path, const SaveOptions &options = SaveOptions()) const {
        return write(options, qkc_archive_export, path.c_str());
    }

private:
    struct Saving {
        const SaveOptions &options;
        std::exception_ptr thrown;
    };

    // No exception may pass through the library.
    static int32_t QKC_CALL report(void *user, uint64_t done, uint64_t total) {
        Saving &saving = *static_cast<Saving *>(user);
#ifdef QKC_EXCEPTIONS_
        try {
            return !saving.options.progress(done, total);
        } catch (...) {
            saving.thrown = std::current_exception();
            return 1;
        }
#else
        return !saving.options.progress(done, total);
#endif
    }

    template <class Function, class... Arguments>
    Status write(const SaveOptions &options, Function function, Arguments... arguments) const {
        Saving saving = {options, nullptr};
        qkc_save_options plain = qkc_save_options();
        plain.size = sizeof plain;
        plain.progress = options.progress ? report : nullptr;
        plain.user = &saving;
        plain.format = options.format;
        plain.compression_level = options.compression_level;
        plain.threads = options.threads;
        Status status = call(function, raw(), arguments..., &plain);
        if (saving.thrown) std::rethrow_exception(saving.thrown);
        return status;
    }
};

/// Encoded bytes, and the settings that they are in. Filling it again reuses its memory.
class Buffer : public detail::Handle<qkc_buffer, qkc_buffer_free> {
public:
    using Handle::Handle;
    QKC_NODISCARD_ static Result<Buffer> create() { return detail::make<Buffer>(qkc_buffer_new); }
    /// The view ends when the buffer is filled again, or freed.
    QKC_NODISCARD_ Result<View> encode(const Object &object, const qkc_wire &settings) & {
        qkc_view bytes = {"", 0};
        Status status = call(qkc_buffer_encode, raw(), object.raw(), &settings);
        if (status) status = call(qkc_buffer_view, raw(), &bytes);
        return {status, bytes};
    }
};

/// Folders and archives in priority order, seen as one tree of files.
class Search : public detail::Handle<qkc_search, qkc_search_free> {
public:
    using Handle::Handle;
    /// Gives the mount's ID.
    QKC_NODISCARD_ Result<uint64_t> mount(Path path, View point = View(), uint32_t flags = 0) const {
        return detail::get<uint64_t>(qkc_search_mount, raw(), path.c_str(), point.data(),
                                     point.size(), flags);
    }
    QKC_NODISCARD_ Status unmount(uint64_t id) const { return call(qkc_search_unmount, raw(), id); }
    QKC_NODISCARD_ Result<Object> open(View path, uint32_t flags = 0) const {
        qkc_object *file = nullptr;
        Status status = call(qkc_search_open, raw(), path.data(), path.size(), flags, &file, nullptr);
        return {status, Object(file)};
    }
};

/// The tables and templates that CoreObjects need.
class Game : public detail::Handle<qkc_game, qkc_game_free> {
public:
    using Handle::Handle;
    QKC_NODISCARD_ Status load_tables(Path path) const {
        return call(qkc_game_load_tables, raw(), path.c_str());
    }
    QKC_NODISCARD_ Status open_install(Path folder) const {
        return call(qkc_game_open_install, raw(), folder.c_str());
    }
    QKC_NODISCARD_ Result<Object> spawn(uint32_t template_id, const Object &info = Object()) const {
        return detail::make<Object>(qkc_game_spawn, raw(), template_id, info.raw());
    }
    QKC_NODISCARD_ Result<Object> decode(View data, const qkc_wire &settings) const {
        return detail::make<Object>(qkc_game_decode, raw(), data.data(), data.size(), &settings);
    }
};

/// The classes, type list and limits that files are opened with. Everything starts here.
class Context : public detail::Handle<qkc_context, qkc_context_free> {
public:
    using Handle::Handle;
    /// QKC_UNSUPPORTED if the library that was loaded does not suit this header.
    QKC_NODISCARD_ static Result<Context> create() {
        if (!qkc_is_compatible(QKC_VERSION)) return Status(Error(QKC_UNSUPPORTED, nullptr));
        return detail::make<Context>(qkc_context_new);
    }
    QKC_NODISCARD_ Status load_types(Path path) const {
        return call(qkc_context_load_types, raw(), path.c_str());
    }
    QKC_NODISCARD_ Result<Archive> open(Path path, const qkc_open_options *options = nullptr) const {
        return detail::make<Archive>(qkc_archive_open, raw(), path.c_str(), options);
    }
    QKC_NODISCARD_ Result<Archive> open_memory(View data,
                                               const qkc_open_options *options = nullptr) const {
        return detail::make<Archive>(qkc_archive_open_memory, raw(), data.data(), data.size(),
                                     options);
    }
    QKC_NODISCARD_ Result<Archive> new_archive(uint32_t format) const {
        return detail::make<Archive>(qkc_archive_new, raw(), format);
    }
    QKC_NODISCARD_ Result<Search> new_search() const {
        return detail::make<Search>(qkc_search_new, raw());
    }
    QKC_NODISCARD_ Result<Game> new_game() const { return detail::make<Game>(qkc_game_new, raw()); }
};

} // namespace QKC_FLAVOR_
} // namespace qkc

#undef QKC_CPP17_
#undef QKC_EXCEPTIONS_
#undef QKC_FLAVOR_
#undef QKC_NODISCARD_

#endif
