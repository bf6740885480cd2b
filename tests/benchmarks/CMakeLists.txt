# It measures child processes with wait4.
if(UNIX)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(benchlens_bench EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(benchlens_bench PRIVATE benchlens_report)
  target_precompile_headers(benchlens_bench REUSE_FROM core_headers)
  set_target_properties(benchlens_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(benchlens_bench benchlens)

  # Programs of their own, since a child's peak memory is never below its parent's.
  foreach(part window chart findings graph)
    add_executable(benchlens_bench_${part} EXCLUDE_FROM_ALL inside/${part}bench.cpp)
    target_link_libraries(benchlens_bench_${part} PRIVATE benchlens_ui)
    target_precompile_headers(benchlens_bench_${part} REUSE_FROM ui_headers)
    set_target_properties(benchlens_bench_${part} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    add_dependencies(benchlens_bench benchlens_bench_${part})
  endforeach()
endif()
