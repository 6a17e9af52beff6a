cmake_minimum_required(VERSION 3.25)
project(sapwood VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Transactional SQL database that speaks PostgreSQL's dialect")

option(SAPWOOD_BUILD_CLI "Build the sapwood binary, and install and package everything"
       ${PROJECT_IS_TOP_LEVEL})
option(SAPWOOD_BUILD_TESTS "Build the unit tests" OFF)
option(SAPWOOD_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

include(GNUInstallDirs)
include(cmake/Layers.cmake)
add_subdirectory(src)

if(SAPWOOD_BUILD_CLI)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench/embedded)
  add_subdirectory(bench/limit)
endif()

if(SAPWOOD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
