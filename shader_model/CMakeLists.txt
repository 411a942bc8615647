foreach(folder ir profile texture exec glsl cost kernel component skeleton)
  tilecast_subdirectory(${folder})
endforeach()
