find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(benchmarks)
add_subdirectory(fuzz)

# Optimising test code costs build time and gains nothing.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

benchlens_header_set(core_test_headers HEADERS ${BENCHLENS_CORE_HEADERS} <QTemporaryDir> <QTest> LINK Qt6::Test)
benchlens_header_set(ui_test_headers HEADERS ${BENCHLENS_UI_HEADERS} <QSignalSpy> <QTemporaryDir> <QTest>
                     LINK Qt6::Test Qt6::Widgets Qt6::Charts Qt6::Svg)

benchlens_layer(test_support support core_test_headers PUBLIC benchlens_model Qt6::Test)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
                            "BENCHLENS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BENCHLENS_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# The thread pool and the job runner alone, so that their suite needs little built under ThreadSanitizer.
add_custom_command(OUTPUT moc_jobrunner.cpp DEPENDS ../ui/common/jobrunner.h
                   COMMAND Qt6::moc -fui/common/jobrunner.h ${PROJECT_SOURCE_DIR}/ui/common/jobrunner.h -o moc_jobrunner.cpp)
add_library(benchlens_jobs STATIC ../core/model/parallel.cpp ../ui/common/jobrunner.cpp moc_jobrunner.cpp)
target_include_directories(benchlens_jobs PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(benchlens_jobs PUBLIC Qt6::Test Threads::Threads PRIVATE Boost::headers)
set_target_properties(benchlens_jobs PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Every tst_*.cpp is one suite, linked to the layer that its folder mirrors.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tst_*.cpp)
set(moc_files)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  string(REGEX MATCH "^(core/)?([a-z]+)/" folder ${suite})
  set(layer ${CMAKE_MATCH_2})
  if(CMAKE_MATCH_1)
    set(header_set core_test_headers)
  else()
    set(header_set ui_test_headers)
  endif()
  # These check how their notes are worded too.
  if(layer MATCHES "^(pair|judge|explain)$")
    set(layer report)
  endif()
  add_custom_command(OUTPUT ${name}.moc COMMAND Qt6::moc -i ${CMAKE_CURRENT_SOURCE_DIR}/${suite} -o ${name}.moc DEPENDS ${suite})
  add_custom_target(${name}_moc DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
  list(APPEND moc_files ${name}_moc)
  add_executable(${name} ${suite})
  add_dependencies(${name} ${name}_moc)
  if(layer STREQUAL "app" OR name STREQUAL "tst_sharing")
    add_dependencies(${name} benchlens)
  endif()
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  if(name STREQUAL "tst_jobs")
    target_link_libraries(${name} PRIVATE benchlens_jobs)
  else()
    target_link_libraries(${name} PRIVATE benchlens_${layer} benchlens_test_support)
    target_precompile_headers(${name} REUSE_FROM ${header_set})
  endif()
  add_test(NAME ${name} COMMAND ${name})
  # Qt counts a suite's set-up and clean-up as two passes, so one with no more has tested nothing.
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
                       ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp"
                       SKIP_REGULAR_EXPRESSION "Totals: [0-2] passed, 0 failed, [1-9]")
endforeach()
add_custom_target(test_moc_files)
add_dependencies(test_moc_files ${moc_files})
