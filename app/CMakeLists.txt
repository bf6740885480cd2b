benchlens_layer(app . ui_headers PUBLIC benchlens_ui)
set_source_files_properties(commands.cpp PROPERTIES COMPILE_DEFINITIONS BENCHLENS_VERSION="${PROJECT_VERSION}")

add_custom_target(include_order COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/includeorder.cmake)

add_executable(benchlens main.cpp)
add_dependencies(benchlens include_order)
target_link_libraries(benchlens PRIVATE benchlens_app)
target_precompile_headers(benchlens REUSE_FROM ui_headers)
set_target_properties(benchlens PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
