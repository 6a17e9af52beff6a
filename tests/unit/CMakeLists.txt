# Each folder here tests the layer of the same name, and becomes the program <layer>_test.
# simulation/ runs the whole engine on a faulty disk, out_of_memory/ on a faulty allocator, and
# support/ holds the shared fixtures.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
sapwood_configure_target(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC sapwood_base GTest::gmock rapidcheck)
# Optimizing test code would double the build's time and find nothing more.
target_compile_options(test_support PUBLIC -O0)

# Makes the program <folder>_test, if the folder has any sources.
function(sapwood_unit_test folder library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_test ${sources})
    sapwood_configure_target(${folder}_test)
    target_link_libraries(${folder}_test PRIVATE test_support ${library} GTest::gtest_main)
    add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
    set_tests_properties(${folder} PROPERTIES TIMEOUT 1800)
  endif()
endfunction()

foreach(layer IN LISTS SAPWOOD_LAYERS)
  sapwood_unit_test(${layer} sapwood_${layer})
endforeach()

# Apart from the other fixtures, so that the tests of lower layers need no engine.
add_library(sql_session STATIC support/engine/sql_session.cpp)
sapwood_configure_target(sql_session)
target_link_libraries(sql_session PUBLIC test_support sapwood_engine)

target_link_libraries(engine_test PRIVATE sql_session)
sapwood_unit_test(simulation sql_session)
sapwood_unit_test(out_of_memory sql_session)

# Only for the programs that need it, because it takes the place of a sanitizer's operator new.
add_library(allocation_fault OBJECT support/allocator/allocation_fault.cpp)
sapwood_configure_target(allocation_fault)
target_link_libraries(allocation_fault PRIVATE test_support)
target_link_libraries(api_test PRIVATE allocation_fault)
target_link_libraries(out_of_memory_test PRIVATE allocation_fault)

option(SAPWOOD_BUILD_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)
if(SAPWOOD_BUILD_FUZZERS)
  add_subdirectory(../fuzz fuzz)
endif()
