# The shared libprotobuf would be loaded by every command, and most never open a model.
set(Protobuf_USE_STATIC_LIBS ON)
find_package(Protobuf REQUIRED)
find_package(FlatBuffers REQUIRED)
find_program(FLATC_PROGRAM flatc REQUIRED)

set(schemas ${CMAKE_CURRENT_SOURCE_DIR}/schemas)
set(generated)
foreach(name onnxstructure tensorflowstructure)
  add_custom_command(OUTPUT ${name}.pb.h ${name}.pb.cc DEPENDS ${schemas}/${name}.proto
                     COMMAND protobuf::protoc -I${schemas} --cpp_out=. ${schemas}/${name}.proto)
  list(APPEND generated ${name}.pb.cc)
endforeach()
foreach(name samediff tflite)
  add_custom_command(OUTPUT ${name}_generated.h DEPENDS ${schemas}/${name}.fbs
                     COMMAND ${FLATC_PROGRAM} --cpp --scoped-enums --no-warnings -o . ${schemas}/${name}.fbs)
  list(APPEND generated ${name}_generated.h)
endforeach()

add_library(benchlens_schemas STATIC ${generated})
target_include_directories(benchlens_schemas SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(benchlens_schemas PUBLIC protobuf::libprotobuf flatbuffers::flatbuffers)
target_compile_options(benchlens_schemas PRIVATE -w)

benchlens_layer(graph . core_headers PUBLIC benchlens_readers PRIVATE benchlens_schemas pugixml::pugixml)
