cmake_minimum_required(VERSION 3.16)
project(count_entries C)

find_package(qkcore 0.1 REQUIRED)

add_executable(count_entries count_entries.c)
target_link_libraries(count_entries PRIVATE qkcore::qkcore)

add_executable(count_entries_static count_entries.c)
target_link_libraries(count_entries_static PRIVATE qkcore::static)
