# `cmake --install`, a Debian package from `cpack`, and the target `windows_zip`.
include(GNUInstallDirs)

set(packaging ${PROJECT_SOURCE_DIR}/scripts/packaging)
configure_file(${packaging}/enginejs.1.in enginejs.1 @ONLY)

install(TARGETS enginejs)
install(FILES ${PROJECT_BINARY_DIR}/enginejs.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${packaging}/completion.bash RENAME enginejs DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${packaging}/completion.zsh RENAME _enginejs DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
file(GLOB licences CONFIGURE_DEPENDS scripts/enginejs/host/packing/licences/*.txt)
foreach(licence IN LISTS licences)
  file(REAL_PATH ${licence} licence) # A link would be installed as one.
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
endforeach()
install(DIRECTORY assets examples DESTINATION ${CMAKE_INSTALL_DATADIR}/enginejs)

# Those that scripts/port has built by then. `pack` looks for them from the program's folder.
cmake_path(SET runtimes_home NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/enginejs/runtimes)
foreach(target windows web linux)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/runtimes/${target} DESTINATION ${runtimes_home} USE_SOURCE_PERMISSIONS OPTIONAL)
endforeach()

add_custom_target(windows_zip
                  COMMAND ${CMAKE_COMMAND} -DRUNTIMES=${PROJECT_BINARY_DIR}/runtimes
                          -DOUTPUT=${PROJECT_BINARY_DIR}/enginejs-${PROJECT_VERSION}-windows.zip
                          -P ${packaging}/windows_zip.cmake
                  VERBATIM)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The enginejs project")
set(CPACK_PACKAGE_DESCRIPTION "Games are written in Lua 5.4 on a C core that does physics, drawing and sound.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see these: SDL2_image, SDL2_mixer, libzip and OpenGL are loaded on first use,
# and busted by `enginejs test`.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsdl2-image-2.0-0 (>= 2.6), libsdl2-mixer-2.0-0 (>= 2.6), libzip4 (>= 1.7), lua-busted")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1)
include(CPack)
