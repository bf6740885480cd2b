benchlens_header_set(core_headers HEADERS ${BENCHLENS_CORE_HEADERS} LINK Qt6::Core)

benchlens_layer(model model core_headers PUBLIC Qt6::Core tl::expected Threads::Threads
                PRIVATE Boost::headers FastFloat::fast_float ${XXHASH_LIBRARY})
benchlens_layer(stats stats core_headers PUBLIC benchlens_model PRIVATE Boost::headers Eigen3::Eigen)
benchlens_layer(readers readers core_headers PUBLIC benchlens_model
                PRIVATE benchlens_stats simdjson::simdjson pugixml::pugixml tomlplusplus::tomlplusplus ${CSV_LIBRARY}
                        ${MD4C_LIBRARY} ${ZIP_LIBRARY} SQLite::SQLite3 ZLIB::ZLIB)
file(GLOB formats CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/formats/*.toml)
qt_add_resources(benchlens_readers formats PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${formats})
benchlens_layer(examples examples core_headers PUBLIC benchlens_model)
benchlens_layer(catalogue catalogue core_headers PUBLIC benchlens_readers PRIVATE SQLite::SQLite3)
set_source_files_properties(catalogue/database.cpp PROPERTIES COMPILE_DEFINITIONS SQLITE_ENABLE_SESSION SKIP_PRECOMPILE_HEADERS ON)
benchlens_layer(select select core_headers PUBLIC benchlens_catalogue benchlens_stats)
benchlens_layer(pair pair core_headers PUBLIC benchlens_select)
benchlens_layer(judge judge core_headers PUBLIC benchlens_pair)
benchlens_layer(explain explain core_headers PUBLIC benchlens_judge PRIVATE ${GIT2_LIBRARY})
benchlens_layer(runner runner core_headers PUBLIC benchlens_judge)
add_subdirectory(graph)
benchlens_layer(report report core_headers PUBLIC benchlens_explain benchlens_graph)
