# Each folder here tests the layer of the same name, and becomes the program <layer>_test.
# support/ holds the fixtures that several of them share.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
sapwood_configure_target(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC sapwood_base GTest::gmock rapidcheck)
# Optimizing test code would double the build's time and find nothing more.
target_compile_options(test_support PUBLIC -O0)

foreach(layer IN LISTS SAPWOOD_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    sapwood_configure_target(${layer}_test)
    target_link_libraries(${layer}_test PRIVATE test_support sapwood_${layer} GTest::gtest_main)
    add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
    set_tests_properties(${layer} PROPERTIES TIMEOUT 900)
  endif()
endforeach()
