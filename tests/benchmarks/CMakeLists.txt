# It measures child processes with wait4.
if(UNIX)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(benchlens_bench EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(benchlens_bench PRIVATE benchlens_report)
  target_precompile_headers(benchlens_bench REUSE_FROM core_headers)
  set_target_properties(benchlens_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
