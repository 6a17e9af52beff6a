# What `cmake --install` lays out, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
set(packaging ${CMAKE_CURRENT_LIST_DIR}/packaging)

install(TARGETS sapwood)
install(TARGETS sapwood_library EXPORT sapwood)
install(DIRECTORY include/sapwood TYPE INCLUDE)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

# The library's own dependencies are private, so its targets are all that find_package needs.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sapwood)
install(EXPORT sapwood FILE sapwood-config.cmake NAMESPACE sapwood:: DESTINATION ${package_folder})
# Every release keeps the API of those before it.
write_basic_package_version_file(sapwood-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sapwood-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so that it holds for whatever prefix is chosen at install time.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${packaging}/sapwood.pc.in sapwood.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sapwood.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES ${packaging}/sapwood.service DESTINATION lib/systemd/system)
install(FILES ${packaging}/sysusers.conf DESTINATION lib/sysusers.d RENAME sapwood.conf)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sapwood project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A server, a shell, an importer, and a library that embeds the same engine.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tzdata, systemd | systemd-standalone-sysusers | systemd-sysusers")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS postgresql-client)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${packaging}/postinst ${packaging}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
