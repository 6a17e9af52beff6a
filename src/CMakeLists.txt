foreach(layer IN LISTS SAPWOOD_LAYERS)
  add_subdirectory(${layer})
endforeach()
