sapwood_layer(api USES server)
target_include_directories(sapwood_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(sapwood_api PRIVATE SAPWOOD_VERSION="${PROJECT_VERSION}")

# libsapwood.so. It is linked from the objects that the binary is, so nothing is compiled twice.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(sapwood_library SHARED $<TARGET_OBJECTS:sapwood_api>)
add_library(sapwood::sapwood ALIAS sapwood_library)
target_link_libraries(sapwood_library PRIVATE sapwood_server)
target_link_options(sapwood_library PRIVATE LINKER:--version-script=${exports})
target_compile_features(sapwood_library INTERFACE cxx_std_20)
target_include_directories(sapwood_library INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(
  sapwood_library
  PROPERTIES OUTPUT_NAME sapwood
             EXPORT_NAME sapwood
             VERSION ${PROJECT_VERSION}
             SOVERSION 0
             LINKER_LANGUAGE CXX
             LINK_DEPENDS ${exports}
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
