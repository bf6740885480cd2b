# Run with `cmake -P`. Fails if a file includes one from a folder that comes later in this list, or is not in it.
cmake_minimum_required(VERSION 3.22)
set(order
    core/model core/stats core/readers core/examples core/catalogue core/select core/pair core/judge core/explain
    core/runner core/graph core/report
    ui/common ui/state ui/tree ui/tables ui/charts ui/graph ui/layers ui/import ui/measure ui/reports ui/page ui/window
    app)

if(NOT ROOT)
  get_filename_component(ROOT ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
endif()

function(place_of path result)
  string(REGEX MATCH "^(app|(core|ui)/[^/]+)" folder ${path})
  list(FIND order "${folder}" place)
  set(${result} ${place} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/core/*.h ${ROOT}/core/*.cpp ${ROOT}/ui/*.h ${ROOT}/ui/*.cpp ${ROOT}/app/*.h ${ROOT}/app/*.cpp)
foreach(file IN LISTS files)
  place_of(${file} own)
  file(STRINGS ${ROOT}/${file} includes REGEX "^#include [\"<](app|core|ui|tests|\\.\\.)/")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include .([^\">]+).*" "\\1" included "${line}")
    place_of(${included} other)
    if(other GREATER own OR other EQUAL -1)
      message(SEND_ERROR "${file} includes ${included}, against the order in cmake/includeorder.cmake")
    endif()
  endforeach()
endforeach()
