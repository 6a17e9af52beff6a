# The limit beside which `bench/run tpcb` puts the engines.
add_executable(do_nothing_server main.cpp)
sapwood_configure_target(do_nothing_server)
target_link_libraries(do_nothing_server PRIVATE Threads::Threads)
