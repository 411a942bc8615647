#include "shader_model/skeleton/emit/reductions.h"

#include <fmt/core.h>

#include <algorithm>

namespace tilecast::skeleton {
namespace {

std::string_view identity_of(const Statement& assignment) {
  if (assignment.combine == "+") return "0";
  if (assignment.combine == "min") return assignment.target.real ? "3.4028234e38" : "2147483647";
  return assignment.target.real ? "-3.4028234e38" : "-2147483647 - 1";
}

}  // namespace

Reductions::Reductions(const EmitRequest& request, Storage& storage, Code& code)
    : threads_(request.layout.threads[0] * request.layout.threads[1]),
      storage_(storage),
      code_(code) {
  Counters serial;
  for (const Access& access : find_accesses(request.nest.body, {}, serial)) {
    const std::string& array = access.element->text;
    if (!request.uses[request.skeleton.index_of(array)].reduced || !access.indices) continue;
    const View& view = storage.buffer(array);
    const Affine place = flatten(*access.indices, view.extents);
    if (!place.factors.empty() || !serial.interval(place).is_within(view.size)) continue;
    partials_.push_back({access.assignment,
                         code.declare(type_name(view.real), array, identity_of(*access.assignment)),
                         place.constant});
  }
}

void Reductions::update(const Statement& assignment, const std::string& place,
                        const std::string& value) {
  const auto partial = std::ranges::find(partials_, &assignment, &Partial::assignment);
  if (partial == partials_.end()) return update_atomically(assignment, place, value);
  code_.line(fmt::format("{} = {};", partial->variable,
                         combined(assignment.combine, partial->variable, value)));
}

void Reductions::update_atomically(const Statement& assignment, const std::string& place,
                                   const std::string& value) {
  const View& view = storage_.buffer(assignment.target.text);
  if (!view.real) {
    const std::map<std::string_view, std::string_view> names = {
        {"+", "Add"}, {"min", "Min"}, {"max", "Max"}};
    return code_.line(fmt::format("atomic{}({}, {});", names.at(assignment.combine),
                                  Storage::element(view, place), value));
  }
  const std::string element = Storage::element(view, code_.declare("int", "place", place));
  const std::string update = combined(assignment.combine, "intBitsToFloat(expected)",
                                      code_.declare("float", "update", value));
  code_.open(fmt::format("for (int expected = {};;)", element));
  code_.line(fmt::format("int found = atomicCompSwap({}, expected, floatBitsToInt({}));", element,
                         update));
  code_.line("if (found == expected) break;");
  code_.line("expected = found;");
  code_.close();
}

void Reductions::finish() {
  for (const Partial& partial : partials_) {
    const std::string tree = code_.fresh_name("tree");
    const std::string own = tree + "[gl_LocalInvocationIndex]";
    storage_.declare_shared(type_name(partial.assignment->target.real), tree, threads_,
                            threads_ * kElementBytes);
    code_.line(fmt::format("{} = {};", own, partial.variable));
    code_.open(fmt::format("for (uint adders = {}; adders > 0; adders /= 2)", threads_ / 2));
    code_.line("barrier();");
    code_.line(fmt::format(
        "if (gl_LocalInvocationIndex < adders) {} = {};", own,
        combined(partial.assignment->combine, own, tree + "[gl_LocalInvocationIndex + adders]")));
    code_.close();
    code_.open("if (gl_LocalInvocationIndex == 0)");
    update_atomically(*partial.assignment, std::to_string(partial.place), own);
    code_.close();
  }
}

}  // namespace tilecast::skeleton
