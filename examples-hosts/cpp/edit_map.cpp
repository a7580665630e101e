// Lists and dims the lights of a map inside a PAK, and spawns a CoreObject.
#include <iostream>

#include <qkcore.hpp>

int main() {
    qkc::Context context = *qkc::Context::create();
    qkc::Result<qkc::Archive> pak = context.open("pak0.pak");
    if (!pak) {
        std::cerr << pak.error().what() << '\n';
        return 1;
    }

    qkc::Object lights = *pak->root()->find("maps/start.qkm/worldspawn:b/Lights:g");
    for (const qkc::Object &light : *lights.children()) {
        light.set_int("light", *light.get_int("light") / 2).check();
        std::cout << *light.name();
        for (const qkc::Specific &specific : *light.specifics()) {
            std::cout << ", " << specific.name.str() << " = " << specific.bytes().str();
        }
        std::cout << '\n';
    }
    pak->save().check();

    context.load_types("types.json").check();
    qkc::Game game = *context.new_game();
    game.open_install(".").check();
    qkc::Object hat = *game.spawn(100);
    hat.set_floats("m_location", {120, -40, 8}).check();
    qkc::Buffer buffer = *qkc::Buffer::create();
    qkc::View sent = *buffer.encode(hat, qkc::wire(QKC_MODE_CORE));
    qkc::Object received = *game.decode(sent, qkc::wire(QKC_MODE_CORE));
    std::cout << "a hat at " << *received.get("m_location") << '\n';
}
