find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

sapwood_layer(cli USES api LIBRARIES PkgConfig::libedit PkgConfig::utf8proc spdlog::spdlog)

add_executable(sapwood main.cpp)
sapwood_configure_target(sapwood)
target_link_libraries(sapwood PRIVATE sapwood_cli CLI11::CLI11)
