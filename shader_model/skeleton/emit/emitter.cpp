// A thread runs its iterations side by side: each statement is written once for each of them, so
// that they share loads and loops with constant bounds. They part only at branches and at loops
// whose bounds differ.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "shader_model/skeleton/emit/grid.h"
#include "shader_model/skeleton/emit/reductions.h"

namespace tilecast::skeleton {
namespace {

// What every Vulkan device allows.
constexpr uint32_t kMostGroupsOnAxis = 65535;
constexpr int64_t kMostSharedBytes = 16384;

constexpr int64_t kShortLoopTrips = 9;  // any unrolling takes these whole
constexpr int64_t kShortenedTrips = 64;

using Iterations = std::vector<Iteration>;

bool is_loop(const Statement& statement) { return statement.action == Action::kLoop; }

class Emitter {
 public:
  explicit Emitter(const EmitRequest& request)
      : request_(request),
        layout_(request.layout),
        grid_(request, counters_, code_),
        storage_(request, counters_, code_),
        values_(counters_, storage_),
        reductions_(request, storage_, code_) {}

  std::optional<EmittedKernel> emit() {
    const std::vector<Statement>& body = request_.nest.body;
    if (std::ranges::max(grid_.groups()) > kMostGroupsOnAxis) return std::nullopt;
    if (layout_.staging == kWholeNest) stage(body, std::nullopt);
    Iterations iterations = grid_.thread_iterations();
    for (const Statement& statement : body) {
      if (const std::optional<Range> range = constant_range(statement)) {
        write_outer_loop(statement, *range, iterations);
      } else {
        write(statement, iterations);
      }
    }
    reductions_.finish();
    if (code_.is_too_long() || storage_.shared_bytes() > kMostSharedBytes ||
        (layout_.staging != 0 && !has_staged_)) {
      return std::nullopt;
    }
    return EmittedKernel{source(), launch(), trip_share_};
  }

 private:
  std::string source() const {
    return fmt::format(
        "#version 450\n#extension GL_EXT_control_flow_attributes : require\n\n"
        "layout(local_size_x = {}, local_size_y = {}) in;\n\n{}\nvoid main() {{\n{}}}\n",
        layout_.threads[0], layout_.threads[1], storage_.declarations(), code_.text());
  }

  kernel::Launch launch() const {
    kernel::Launch launch{.groups = grid_.groups()};
    for (uint32_t index = 0; index < request_.uses.size(); ++index) {
      if (!request_.uses[index].used()) continue;
      const Array& array = request_.skeleton.arrays[index];
      kernel::Contents& contents = launch.buffers[{0, index}] =
          array.contents.value_or(kernel::Contents{kernel::Pattern::kUniform, {0, 1}});
      contents.element = array.real ? kernel::Element::kF32 : kernel::Element::kU32;
      contents.count = array.size();
    }
    return launch;
  }

  struct Block {
    std::string variable;
    Affine start;
  };

  // For the statements as a whole, or for one block of the loop around them.
  bool stage(std::span<const Statement> statements, const std::optional<Block>& block) {
    Counters counters = counters_;
    AffineNames names = grid_.tile_names(counters);
    if (block)
      names[block->variable] = block->start + counters.add(block->variable, layout_.staging);
    const bool staged = storage_.stage(find_accesses(statements, names, counters), counters,
                                       counters_.size(), grid_.tile_iterations() * layout_.staging);
    if (staged) code_.line("barrier();");
    has_staged_ |= staged;
    return staged;
  }

  void write_outer_loop(const Statement& loop, Range range, Iterations& iterations) {
    if (request_.shortened && range.trips > 2 * kShortenedTrips &&
        std::ranges::count_if(request_.nest.body, is_loop) == 1) {
      // With the same remainder, so that the same blocks and unrolling suit it.
      const int64_t trips = kShortenedTrips + range.trips % kShortenedTrips;
      trip_share_ =
          static_cast<double>(trips) / static_cast<double>(std::exchange(range.trips, trips));
    }
    if (layout_.staging <= kWholeNest || range.trips % layout_.staging != 0 ||
        range.trips == layout_.staging) {
      return write_counted_loop(loop, Affine{range.first}, range.trips, iterations);
    }
    const Affine start =
        open_loop("block", range.trips / layout_.staging) * layout_.staging + Affine{range.first};
    const bool staged = stage(loop.body, Block{range.variable, start});
    write_counted_loop(loop, start, layout_.staging, iterations);
    if (staged) code_.line("barrier();");
    storage_.unstage();
    code_.close();
  }

  Affine open_loop(std::string_view stem, int64_t trips) {
    const std::string name = code_.fresh_name(stem);
    forget_written_arrays();
    code_.open(fmt::format("[[dont_unroll]] for (int {0} = 0; {0} < {1}; ++{0})", name, trips));
    return counters_.add(name, trips);
  }

  void write_counted_loop(const Statement& loop, const Affine& first, int64_t trips,
                          const Iterations& iterations) {
    int64_t unroll = 1;
    if (layout_.unroll > 1 && trips <= kShortLoopTrips) {
      unroll = trips;
    } else if (trips % layout_.unroll == 0 && std::ranges::none_of(loop.body, is_loop)) {
      unroll = layout_.unroll;
    }
    const Affine start =
        unroll == trips ? first : first + open_loop(loop.target.text, trips / unroll) * unroll;
    for (int64_t step = 0; step < unroll && !code_.is_too_long(); ++step) {
      Iterations inner = iterations;
      for (Iteration& iteration : inner)
        iteration.counters[loop.target.text] = start + Affine{step};
      write_block(loop.body, std::move(inner));
    }
    if (unroll != trips) code_.close();
  }

  void write_block(const std::vector<Statement>& block, Iterations iterations) {
    for (const Statement& statement : block) write(statement, iterations);
  }

  void write(const Statement& statement, Iterations& iterations) {
    if (const std::optional<Range> range = constant_range(statement)) {
      return write_counted_loop(statement, Affine{range->first}, range->trips, iterations);
    }
    if (statement.target.form == Form::kElement) return write_stores(statement, iterations);
    for (Iteration& iteration : iterations) {
      if (statement.action == Action::kLoop || statement.action == Action::kIf) {
        while_in_range(iteration, [&](const Iteration& alone) { write_parting(statement, alone); });
        continue;
      }
      const Expression& target = statement.target;
      const std::string value = values_.value(statement.values[0], iteration, target.real);
      std::string& name = iteration.variables[target.text];
      if (statement.action == Action::kDeclare) {
        name = code_.declare(type_name(target.real), target.text, value);
      } else {
        code_.line(fmt::format("{} = {};", name, combined(statement.combine, name, value)));
      }
    }
  }

  void while_in_range(Iteration iteration, const auto& write_inside) {
    const std::string condition = std::exchange(iteration.in_range, {});
    if (!condition.empty()) code_.open(fmt::format("if ({})", condition));
    write_inside(iteration);
    if (!condition.empty()) code_.close();
  }

  void write_parting(const Statement& statement, Iteration iteration) {
    if (statement.action == Action::kIf) {
      code_.open(fmt::format("if ({})", values_.condition(statement.values[0], iteration)));
    } else {
      const std::string first = values_.value(statement.values[0], iteration, false);
      const std::string end =
          code_.declare("int", "end", values_.value(statement.values[1], iteration, false));
      const std::string& name = iteration.variables[statement.target.text] =
          code_.fresh_name(statement.target.text);
      forget_written_arrays();
      code_.open(fmt::format("for (int {0} = {1}; {0} < {2}; ++{0})", name, first, end));
    }
    write_block(statement.body, {iteration});
    code_.close();
    if (statement.otherwise.empty()) return;
    code_.open("else");
    write_block(statement.otherwise, {iteration});
    code_.close();
  }

  // The vector that the iterations fill, in the order of its components.
  std::optional<Affine> filled_vector(const Expression& target,
                                      std::span<const Iteration> iterations) const {
    const View& view = storage_.buffer(target.text);
    if (view.width == 1 || std::ssize(iterations) < view.width) return std::nullopt;
    std::optional<Affine> vector;
    for (int64_t component = 0; component < view.width; ++component) {
      const auto indices = counters_.indices_of(target, iterations[component].counters);
      if (!indices || !iterations[component].in_range.empty()) return std::nullopt;
      const auto split = Storage::vector_and_component(view, flatten(*indices, view.extents));
      if (!split || split->second != component || vector.value_or(split->first) != split->first) {
        return std::nullopt;
      }
      vector = split->first;
    }
    return vector;
  }

  std::string stored_value(const Statement& store, const Iteration& iteration) {
    const bool real = store.target.real;
    const std::string old =
        store.combine.empty() ? "" : values_.value(store.target, iteration, real);
    return combined(store.combine, old, values_.value(store.values[0], iteration, real));
  }

  void write_store(const Statement& store, const Iteration& iteration) {
    const Expression& target = store.target;
    const bool reduced = request_.uses[request_.skeleton.index_of(target.text)].reduced;
    const std::string value = reduced ? values_.value(store.values[0], iteration, target.real)
                                      : stored_value(store, iteration);
    while_in_range(iteration, [&](const Iteration& alone) {
      const std::string place = values_.place(target, alone);
      if (reduced) return reductions_.update(store, place, value);
      code_.line(
          fmt::format("{} = {};", Storage::element(storage_.buffer(target.text), place), value));
    });
  }

  void write_stores(const Statement& store, std::span<const Iteration> iterations) {
    const View& view = storage_.buffer(store.target.text);
    while (!iterations.empty()) {
      const std::optional<Affine> vector = filled_vector(store.target, iterations);
      if (vector) {
        std::string components = stored_value(store, iterations[0]);
        for (int64_t index = 1; index < view.width; ++index) {
          components += ", " + stored_value(store, iterations[index]);
        }
        code_.line(fmt::format("{}[{}] = {}({});", view.name, counters_.text(*vector),
                               type_name(view.real, view.width), components));
      } else {
        write_store(store, iterations[0]);
      }
      iterations = iterations.subspan(vector ? view.width : 1);
    }
    code_.forget(view.name + '[');
  }

  // Before a loop, whose later trips would find what was loaded out of date.
  void forget_written_arrays() {
    for (size_t index = 0; index < request_.uses.size(); ++index) {
      if (request_.uses[index].written) {
        code_.forget(storage_.buffer(request_.skeleton.arrays[index].name).name + '[');
      }
    }
  }

  const EmitRequest& request_;
  const Layout& layout_;
  Counters counters_;
  Code code_;
  Grid grid_;
  Storage storage_;
  ValueWriter values_;
  Reductions reductions_;
  bool has_staged_ = false;
  double trip_share_ = 1;
};

}  // namespace

std::optional<EmittedKernel> emit_kernel(const EmitRequest& request) {
  return Emitter(request).emit();
}

}  // namespace tilecast::skeleton
