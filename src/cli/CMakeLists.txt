find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

sapwood_layer(cli PkgConfig::libedit PkgConfig::utf8proc spdlog::spdlog)

add_executable(sapwood main.cpp)
sapwood_configure_target(sapwood)
target_link_libraries(sapwood PRIVATE sapwood_cli CLI11::CLI11)

# Sanitizers bring an allocator of their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc REQUIRED)
  target_link_libraries(sapwood PRIVATE mimalloc)
  # No symbol of it is named, so the linker must be told to keep it.
  target_link_options(sapwood PRIVATE LINKER:--no-as-needed)
endif()
