benchlens_header_set(core_headers HEADERS ${BENCHLENS_CORE_HEADERS} LINK Qt6::Core)

# Each layer links only those above it.
benchlens_layer(model model core_headers PUBLIC Qt6::Core tl::expected Threads::Threads PRIVATE FastFloat::fast_float)
benchlens_layer(readers readers core_headers PUBLIC benchlens_model
                PRIVATE simdjson::simdjson pugixml::pugixml ${CSV_LIBRARY})
benchlens_layer(examples examples core_headers PUBLIC benchlens_model)
benchlens_layer(catalogue catalogue core_headers PUBLIC benchlens_readers PRIVATE SQLite::SQLite3)
benchlens_layer(stats stats core_headers PUBLIC benchlens_model PRIVATE Boost::headers Eigen3::Eigen)
benchlens_layer(analysis analysis core_headers PUBLIC benchlens_catalogue benchlens_stats)
add_subdirectory(graph)
benchlens_layer(report report core_headers PUBLIC benchlens_analysis benchlens_graph)
