benchlens_header_set(ui_headers HEADERS ${BENCHLENS_UI_HEADERS} LINK Qt6::Widgets Qt6::Charts Qt6::Svg)

benchlens_layer(ui . ui_headers PUBLIC benchlens_report benchlens_runner benchlens_examples Qt6::Widgets Qt6::Charts Qt6::Svg)

# One moc file per header: AUTOMOC's single file would be rebuilt whenever any widget changes.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
set(moc_sources)
foreach(header IN LISTS headers)
  file(STRINGS ${header} declares_object REGEX "^ *Q_OBJECT")
  if(declares_object)
    get_filename_component(name ${header} NAME_WE)
    file(RELATIVE_PATH include ${PROJECT_SOURCE_DIR} ${header})
    add_custom_command(OUTPUT moc_${name}.cpp COMMAND Qt6::moc -f${include} ${header} -o moc_${name}.cpp DEPENDS ${header})
    list(APPEND moc_sources ${CMAKE_CURRENT_BINARY_DIR}/moc_${name}.cpp)
  endif()
endforeach()
target_sources(benchlens_ui PRIVATE ${moc_sources})
set_source_files_properties(${moc_sources} PROPERTIES UNITY_GROUP moc)

qt_add_resources(benchlens_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/benchlens.svg)
