# Each file <name>_fuzzer.cpp, with the folder <name> if there is one, is a libFuzzer target.
# scripts/fuzz runs it.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "_fuzzer$" "" name ${target})
  file(GLOB parts CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${target} ${source} ${parts})
  sapwood_configure_target(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE sql_session sapwood_server)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
