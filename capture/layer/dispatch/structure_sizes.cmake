# Writes a `case` that returns the size of each structure in vulkan_core.h that has an sType. A
# type's name and its sType's differ only in letter case and underscores.
function(tilecast_structure_sizes output)
  file(STRINGS ${Vulkan_INCLUDE_DIR}/vulkan/vulkan_core.h lines
       REGEX "^typedef struct Vk[A-Za-z0-9]+ {|^ +VK_STRUCTURE_TYPE_[A-Z0-9_]+ = [0-9]+,")
  set(cases "")
  foreach(line IN LISTS lines)
    if(line MATCHES "VK_STRUCTURE_TYPE_([A-Z0-9_]+)")
      string(REPLACE "_" "" letters ${CMAKE_MATCH_1})
      set(type_of_${letters} VK_STRUCTURE_TYPE_${CMAKE_MATCH_1})
    elseif(line MATCHES "struct Vk([A-Za-z0-9]+)")
      string(TOUPPER ${CMAKE_MATCH_1} letters)
      if(DEFINED type_of_${letters})
        string(APPEND cases "case ${type_of_${letters}}: return sizeof(Vk${CMAKE_MATCH_1});\n")
      endif()
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "${cases}")
endfunction()
