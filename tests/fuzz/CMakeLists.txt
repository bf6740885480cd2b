option(BENCHLENS_FUZZ "Build the libFuzzer program; tests/fuzz/run turns this on" OFF)

add_executable(benchlens_fuzz_seeds EXCLUDE_FROM_ALL seeds.cpp)
target_link_libraries(benchlens_fuzz_seeds PRIVATE benchlens_readers)

# An object library needs no libFuzzer, so every build tree knows how to compile and lint it.
add_library(benchlens_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(benchlens_fuzz_entry PUBLIC benchlens_graph)

if(BENCHLENS_FUZZ)
  add_executable(benchlens_fuzz)
  target_link_libraries(benchlens_fuzz PRIVATE benchlens_fuzz_entry)
  target_link_options(benchlens_fuzz PRIVATE -fsanitize=fuzzer)
endif()
