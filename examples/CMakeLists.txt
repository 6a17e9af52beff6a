# A project of its own, which needs an installed Sapwood:
#   cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.25)
project(sapwood_examples LANGUAGES C CXX)

find_package(sapwood REQUIRED)
find_package(Threads REQUIRED)

add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE sapwood::sapwood)

add_executable(online_build online_build.cpp)
target_link_libraries(online_build PRIVATE sapwood::sapwood Threads::Threads)

add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE sapwood::sapwood)
