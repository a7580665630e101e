// qkcore.hpp, with and without exceptions. It runs in a folder of samples.
#include <qkcore.hpp>

#include "expect.h"

using namespace qkc;

static const char WORLD[] = "maps/start.qkm/worldspawn:b";

static Archive open_pak() { return *Context::create()->open("pak0.pak"); }

static Object open_world() { return *open_pak().root()->find(WORLD); }

static void handles_copy_move_and_outlive_their_owners() {
    Object world = open_world(), copy = world, empty;
    EXPECT(copy.raw() != world.raw() && *copy.id() == *world.id() && *copy.path() == WORLD);
    Object moved = std::move(world);
    EXPECT(!world.raw() && *moved.name() == "worldspawn:b" && *moved.kind() == QKC_KIND_OBJECT);
    copy = empty;
    EXPECT(copy.name().status() == QKC_MISUSE && copy.children().status() == QKC_MISUSE);
    EXPECT(copy.specifics().status() == QKC_MISUSE);
}

static void a_loop_may_edit_what_it_walks() {
    Object world = open_world();
    Object group = *world.create_child("all:g", QKC_KIND_OBJECT, 0);
    for (Object &child : *world.children()) {
        if (*child.id() != *group.id()) EXPECT(group.insert(child));
    }
    EXPECT(*world.child_count() == 1 && *group.child_count() == 3);
    Object clone = *group.child(1)->clone_into(world);
    EXPECT(clone.rename("More:g") && *clone.remove() == 1);
    EXPECT(clone.parent().status() == QKC_NOT_FOUND && clone.children()->size() == 2);
}

static void specifics_keep_their_bytes() {
    Object world = open_world();
    const std::string bytes = std::string(300, '\xFF') + '\0' + "end";
    EXPECT(world.set("bytes", bytes) && *world.get("bytes") == bytes);
    Specifics before = *world.specifics();
    EXPECT(world.set("bytes", "") && world.unset("message") && world.specifics()->size() == 0);
    EXPECT(before.size() == 2 && before[1].name == "bytes" && before[1].bytes() == bytes);
    EXPECT(world.get("bytes").value_or("none") == "none");
    const std::vector<float> many(40, 0.5f);
    EXPECT(world.set_floats("v", many) && *world.get_floats("v") == many);
    EXPECT(world.set_uint("n", UINT64_MAX) && *world.get_uint("n") == UINT64_MAX);
    EXPECT(world.set_double("d", 1.25) && *world.get_double("d") == 1.25);
}

static void contents_are_read_saved_and_mounted() {
    Context context = *Context::create();
    Archive zip = *context.new_archive(QKC_FORMAT_ZIP);
    const std::string text(1000, 'x');
    EXPECT(zip.root()->put("a/b.txt", "")->content()->empty());
    EXPECT(zip.root()->entry("a/b.txt")->set_content(text) && zip.save_as("new.zip"));
    SaveOptions as_pak;
    as_pak.format = QKC_FORMAT_PAK;
    EXPECT(zip.export_to("new.pak", as_pak));
    EXPECT(zip.save_as(std::string("cut\0short", 9)).status() == QKC_MISUSE);

    Search search = *context.new_search();
    uint64_t mount = *search.mount(".");
    Archive pak = *context.open_memory(*search.open("new.pak")->content());
    EXPECT(*pak.format() == QKC_FORMAT_PAK && *pak.root()->entry("a/b.txt")->content() == text);
    EXPECT(search.unmount(mount) && search.open("new.pak").status() == QKC_NOT_FOUND);
    EXPECT(search.mount("new.zip", "mod"));
    Stream stream = *search.open("mod/a/b.txt")->open_stream();
    char tail[8];
    EXPECT(stream.seek(997) && *stream.read(tail, sizeof tail) == 3 && tail[2] == 'x');
}

static void unloading_shows_in_the_state() {
    Object map = *open_pak().root()->entry("maps/start.qkm");
    EXPECT(*map.child_count() == 1 && *map.state() == QKC_STATE_LOADED);
    EXPECT(map.unload() && *map.state() == 0);
}

static void failures_are_values() {
    Archive pak = open_pak();
    auto children = pak.root()->put("bad.qkm", "QQRKSRC1\n{\n  a = =\n")->children();
    EXPECT(!children && children.status() == QKC_CORRUPT && children.error().line() == 3);
    EXPECT(std::strstr(children.error().what(), "bad.qkm") && children.error().offset() == -1);
    SaveOptions options;
    options.progress = [](uint64_t, uint64_t) { return false; };
    EXPECT(pak.save(options).status() == QKC_CANCELLED);
    EXPECT(Context::create()->new_game()->load_tables("missing.json").status() == QKC_NOT_FOUND);
}

#ifdef __cpp_exceptions
static void failures_are_thrown() {
    SaveOptions options;
    options.progress = [](uint64_t, uint64_t) -> bool { throw 7; };
    int caught = 0;
    try {
        open_pak().save(options).check();
    } catch (int seven) {
        caught = seven;
    }
    try {
        open_world().get_int("message").value_or(0);
    } catch (const Error &error) {
        caught += error.status() == QKC_WRONG_TYPE;
    }
    EXPECT(caught == 8);
}
#endif

int main() {
    handles_copy_move_and_outlive_their_owners();
    a_loop_may_edit_what_it_walks();
    specifics_keep_their_bytes();
    contents_are_read_saved_and_mounted();
    unloading_shows_in_the_state();
    failures_are_values();
#ifdef __cpp_exceptions
    failures_are_thrown();
#endif
}
