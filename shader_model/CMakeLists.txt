foreach(folder ir profile texture exec glsl cost kernel component skeleton)
  add_subdirectory(${folder})
endforeach()
