cmake_minimum_required(VERSION 3.13)
project(squares C)

find_package(Wavesmith 0.1 REQUIRED)

add_executable(squares squares.c)
target_link_libraries(squares PRIVATE Wavesmith::wavesmith)
