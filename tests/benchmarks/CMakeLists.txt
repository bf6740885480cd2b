# It measures child processes with wait4.
if(UNIX)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(benchlens_bench EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(benchlens_bench PRIVATE benchlens_report)
  target_precompile_headers(benchlens_bench REUSE_FROM core_headers)

  # A program of its own, since a child's peak memory is never below its parent's.
  add_executable(benchlens_bench_window EXCLUDE_FROM_ALL window/windowbench.cpp)
  target_link_libraries(benchlens_bench_window PRIVATE benchlens_ui)
  target_precompile_headers(benchlens_bench_window REUSE_FROM ui_headers)

  add_dependencies(benchlens_bench benchlens benchlens_bench_window)
  set_target_properties(benchlens_bench benchlens_bench_window
                        PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_executable(benchlens_chartbench EXCLUDE_FROM_ALL charts/chartbench.cpp)
target_link_libraries(benchlens_chartbench PRIVATE benchlens_ui)
target_precompile_headers(benchlens_chartbench REUSE_FROM ui_headers)
set_target_properties(benchlens_chartbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
