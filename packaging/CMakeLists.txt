include(GNUInstallDirs)
install(TARGETS benchlens)
