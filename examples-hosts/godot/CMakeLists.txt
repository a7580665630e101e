cmake_minimum_required(VERSION 3.16)
project(qkcore_godot C)

find_package(qkcore 0.1 REQUIRED)
find_path(GODOT_HEADERS gdnative_api_struct.gen.h REQUIRED DOC "Godot 3's GDNative headers")

add_library(qkcore_godot MODULE
    plugin/core_class.c plugin/object_class.c plugin/plugin.c plugin/variants.c)
set_target_properties(qkcore_godot PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_include_directories(qkcore_godot SYSTEM PRIVATE "${GODOT_HEADERS}")
target_link_libraries(qkcore_godot PRIVATE qkcore::static)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Keeps this copy of qkcore apart from another plugin's.
    target_link_options(qkcore_godot PRIVATE "LINKER:--exclude-libs,ALL")
endif()
