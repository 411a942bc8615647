find_package(GTest REQUIRED)

foreach(folder support base formats gpu capture device scenes shader_model frontend tile_model
               report cli gui install conformance fuzz)
  add_subdirectory(${folder})
endforeach()
