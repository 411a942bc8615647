# A program that links tilecast_allocator allocates with mimalloc, on large pages. Sanitizers bring
# an allocator of their own.

add_library(tilecast_allocator INTERFACE)
if(NOT TILECAST_SANITIZER)
  find_package(mimalloc REQUIRED)
  add_library(tilecast_allocator_setup OBJECT ${CMAKE_CURRENT_LIST_DIR}/allocator.cpp)
  target_link_libraries(tilecast_allocator_setup PRIVATE mimalloc)
  target_link_libraries(tilecast_allocator INTERFACE $<TARGET_OBJECTS:tilecast_allocator_setup>
                                                     mimalloc)
endif()
