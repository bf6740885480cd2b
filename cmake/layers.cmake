option(BENCHLENS_UNITY "Compile each folder as one file: a quicker first build, and slower rebuilds" ON)
# Each file of these is one command or format, and they give their private functions the same names.
set(BENCHLENS_FILE_BY_FILE app formats gpu harnesses inference)

# benchlens_header_set(<name> HEADERS <headers> LINK <libraries>): a precompiled header for targets to share.
function(benchlens_header_set name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LINK" ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
endfunction()

# benchlens_layer(<name> <folder> <header set> <libraries>): a static library of all sources below the folder.
function(benchlens_layer name folder header_set)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(benchlens_${name} STATIC ${sources})
  target_include_directories(benchlens_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(benchlens_${name} ${ARGN})
  target_precompile_headers(benchlens_${name} REUSE_FROM ${header_set})

  set_target_properties(benchlens_${name} PROPERTIES UNITY_BUILD ${BENCHLENS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(NORMAL_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    # What a file opens would reach the files after it.
    file(STRINGS ${source} opens_names REGEX "^using (enum|namespace)")
    if(NOT group IN_LIST BENCHLENS_FILE_BY_FILE AND NOT opens_names)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

set(BENCHLENS_CORE_HEADERS <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <span> <stop_token>
    <string_view> <unordered_map> <vector> <tl/expected.hpp> <QDateTime> <QDir> <QFileInfo> <QHash> <QJsonArray>
    <QJsonObject> <QRegularExpression> <QSet> <QStringList>)
set(BENCHLENS_UI_HEADERS ${BENCHLENS_CORE_HEADERS} <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout>
    <QComboBox> <QGraphicsView> <QLabel> <QMenu> <QPainter> <QTableView> <QToolButton> <QWidget>)
