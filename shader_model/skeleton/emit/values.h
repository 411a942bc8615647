// A skeleton's expressions as GLSL.
#pragma once

#include <map>
#include <string>

#include "shader_model/skeleton/emit/storage.h"

namespace tilecast::skeleton {

// One of the iterations of the parallel loops that a thread runs side by side.
struct Iteration {
  AffineNames counters;
  std::map<std::string, std::string> variables;  // by their names in the skeleton
  std::string in_range;                          // a condition; empty if it always holds
};

// Loads that it needs are written to the code first.
class ValueWriter {
 public:
  ValueWriter(const Counters& counters, Storage& storage)
      : counters_(counters), storage_(storage) {}

  std::string value(const Expression& expression, const Iteration& iteration, bool as_real);
  std::string condition(const Expression& expression, const Iteration& iteration);
  // Of an element, in its flattened array.
  std::string place(const Expression& element, const Iteration& iteration);

 private:
  std::string own_value(const Expression& expression, const Iteration& iteration);
  std::string load(const Expression& element, const Iteration& iteration);

  const Counters& counters_;
  Storage& storage_;
};

}  // namespace tilecast::skeleton
