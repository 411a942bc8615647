# cmake -DFOLDER=gpu -DOUTPUT=FILE.cpp -P embed.cmake defines what gpu/embedded.h declares.

file(GLOB_RECURSE descriptions ${FOLDER}/*.toml)
list(SORT descriptions COMPARE NATURAL)
set(entries "")
foreach(description IN LISTS descriptions)
  cmake_path(GET description STEM LAST_ONLY name)
  cmake_path(GET description PARENT_PATH parent)
  cmake_path(GET parent FILENAME folder)
  file(READ ${description} text)
  string(APPEND entries "    {\"${folder}\", \"${name}\", R\"toml(${text})toml\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"gpu/embedded.h\"

constexpr tilecast::EmbeddedDescription kDescriptions[] = {
${entries}};

std::span<const tilecast::EmbeddedDescription> tilecast::embedded_descriptions() {
  return kDescriptions;
}
")
