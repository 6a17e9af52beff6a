# The folders of src/, lowest first. Each names those before it that it uses.
set(SAPWOOD_LAYERS
    base io wal storage txn types expr sort heap index table catalog
    parser binder rewrite planner executor commands system_views engine server api)
if(SAPWOOD_BUILD_CLI)
  list(APPEND SAPWOOD_LAYERS cli)
endif()

# Every row passes through these. In a unity build GCC uses up its allowance for inlining long before
# it has reached all their small functions, so they get a larger one.
set(SAPWOOD_HOT_LAYERS wal storage txn sort heap index table)

# Each target asks for its own optimization and unity build, so that a project which takes in these
# sources builds them as the presets do, and keeps its settings for its own.
function(sapwood_configure_target target)
  set(is_release "$<OR:$<CONFIG:Release>,$<STREQUAL:$<CONFIG>,>>")
  target_compile_options(${target} PRIVATE $<${is_release}:-O2>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion
                         -Wno-sign-conversion -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # When it optimizes, GCC 12 sees an overlap in assigning a short literal to a std::string.
    target_compile_options(${target} PRIVATE $<${is_release}:-Wno-restrict>)
  endif()
  if(SAPWOOD_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  if(NOT DEFINED CACHE{CMAKE_UNITY_BUILD_BATCH_SIZE})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# Makes the library sapwood_<name> from every source under the current folder but main.cpp.
# It may include, and is linked to, only the layers after USES and those that they use in turn.
# After LIBRARIES come the third-party libraries that it alone needs.
function(sapwood_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  set(target sapwood_${name})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  set(reach ${name})
  foreach(used IN LISTS layer_USES)
    get_target_property(further sapwood_${used} SAPWOOD_REACH)
    list(APPEND reach ${further})
  endforeach()
  list(REMOVE_DUPLICATES reach)
  list(JOIN reach "," allowed)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed}
            -DSTAMP=${stamp} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    DEPENDS ${files}
    COMMENT "Checking the includes of ${name}")
  # As a source of the library, the stamp would make each layer wait for the one below to be built.
  add_custom_target(${target}_includes DEPENDS ${stamp})

  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${files})
  add_dependencies(${target} ${target}_includes)
  set_property(TARGET ${target} PROPERTY SAPWOOD_REACH ${reach})
  # The same objects go into the binary and into the shared library. That exports none of their
  # functions, so GCC need not refrain from inlining them.
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # A call into libc, such as to memcpy, then takes one jump and not two.
  target_compile_options(${target} PRIVATE -fno-plt)
  if(name IN_LIST SAPWOOD_HOT_LAYERS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE --param=inline-unit-growth=150
                                             --param=max-inline-insns-single=200)
  endif()
  sapwood_configure_target(${target})
  target_link_libraries(${target} PRIVATE ${layer_LIBRARIES})
  if(NOT layer_USES)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC fmt::fmt Threads::Threads)
  else()
    list(TRANSFORM layer_USES PREPEND sapwood_)
    target_link_libraries(${target} PUBLIC ${layer_USES})
  endif()
endfunction()
