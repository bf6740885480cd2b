include(GNUInstallDirs)
install(TARGETS benchlens)

if(NOT UNIX OR APPLE)
  return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES benchlens.desktop DESTINATION ${data}/applications)
install(FILES org.benchlens.BenchLens.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/benchlens.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME benchlens)
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${data}/doc/benchlens)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/benchlens)

# The man page is made from the program's own help, so it is remade whenever the program is.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/benchlens.1)
install(CODE "
  execute_process(COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/manpage\" \"$<TARGET_FILE:benchlens>\"
                  OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND gzip -9nf \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME benchlens)
set(CPACK_PACKAGE_CONTACT "The BenchLens project")
set(CPACK_PACKAGE_DESCRIPTION "BenchLens compares benchmark results of GPU libraries and neural-network
inference. It plots them, tests each difference for significance and shows the
machines' specs, in a window or from the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is run or loaded rather than linked, and so unknown to dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, fonts-dejavu-core, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, qt6-wayland")
include(CPack)
