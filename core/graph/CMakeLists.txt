benchlens_layer(graph . core_headers PUBLIC benchlens_readers PRIVATE pugixml::pugixml)
