option(BENCHLENS_FUZZ "Build the libFuzzer program; tests/fuzz/run turns this on" OFF)

# Workspaces need no widgets, so the fuzzer need not build the rest of ui.
add_library(benchlens_fuzz_subjects STATIC EXCLUDE_FROM_ALL ../../ui/state/runtree.cpp ../../ui/state/workspace.cpp)
target_link_libraries(benchlens_fuzz_subjects PUBLIC benchlens_report)
target_precompile_headers(benchlens_fuzz_subjects REUSE_FROM core_headers)
set_target_properties(benchlens_fuzz_subjects PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(benchlens_fuzz_seeds EXCLUDE_FROM_ALL seeds.cpp)
target_link_libraries(benchlens_fuzz_seeds PRIVATE benchlens_fuzz_subjects)

# An object library needs no libFuzzer, so every build tree knows how to compile and lint it.
add_library(benchlens_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(benchlens_fuzz_entry PUBLIC benchlens_fuzz_subjects)

if(BENCHLENS_FUZZ)
  add_executable(benchlens_fuzz)
  target_link_libraries(benchlens_fuzz PRIVATE benchlens_fuzz_entry)
  target_link_options(benchlens_fuzz PRIVATE -fsanitize=fuzzer)
endif()
