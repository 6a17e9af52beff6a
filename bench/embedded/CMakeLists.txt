# The program behind `bench/run embedded`. It is built only on demand, and links both libraries as
# any program would.
find_package(SQLite3 QUIET)
if(SQLite3_FOUND)
  add_executable(sapwood_embedded_bench EXCLUDE_FROM_ALL main.cpp)
  sapwood_configure_target(sapwood_embedded_bench)
  target_link_libraries(sapwood_embedded_bench PRIVATE sapwood::sapwood SQLite::SQLite3
                                                       Threads::Threads)
endif()
