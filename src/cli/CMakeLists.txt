find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

sapwood_layer(cli spdlog::spdlog)

add_executable(sapwood main.cpp)
sapwood_configure_target(sapwood)
target_compile_definitions(sapwood PRIVATE SAPWOOD_VERSION="${PROJECT_VERSION}")
target_link_libraries(sapwood PRIVATE sapwood_cli CLI11::CLI11)

# Sanitizers bring an allocator of their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc REQUIRED)
  target_link_libraries(sapwood PRIVATE mimalloc)
  # No symbol of it is named, so the linker must be told to keep it.
  target_link_options(sapwood PRIVATE LINKER:--no-as-needed)
endif()
