# Each file <name>_fuzzer.cpp is a libFuzzer target, which scripts/fuzz runs on seeds/<name>.txt.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  add_executable(${target} ${source})
  sapwood_configure_target(${target})
  target_link_libraries(${target} PRIVATE sql_session sapwood_server)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
