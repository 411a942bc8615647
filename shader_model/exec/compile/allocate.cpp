// Linear-scan allocation. The register freed last is reused first, so that few are ever touched and
// they stay in the first-level cache.

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "shader_model/exec/compile/program.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxRegisters = 1 << 14;

// Steps are at positions from 1 up. Inputs are written at 0, and outputs read after the last.
struct Lifetime {
  uint32_t first = kNone;
  uint32_t last = 0;
  uint32_t offset = kNone;
};

std::span<Operand> operands_of(Program& program, const Step& step) {
  return std::span(program.operands).subspan(step.first_operand, step.operand_count);
}

std::vector<Lifetime> find_lifetimes(Program& program, uint32_t virtual_registers) {
  std::vector<Lifetime> lifetimes(virtual_registers);
  const auto touch = [&](uint32_t virtual_register, uint32_t position) {
    if (virtual_register == kNone) return;
    Lifetime& lifetime = lifetimes[virtual_register];
    lifetime.first = std::min(lifetime.first, position);
    lifetime.last = position;
  };
  for (const uint32_t input : program.input_offsets) touch(input, 0);
  uint32_t position = 1;
  for (const Step& step : program.steps) {
    for (const Operand& operand : operands_of(program, step)) {
      if (operand.lane_mask != 0) touch(operand.offset, position);
    }
    for (const uint32_t result : step.results) touch(result, position);
    ++position;
  }
  for (const uint32_t output : program.output_offsets) touch(output, position);
  return lifetimes;
}

// A register that is used both inside and outside a loop must last through all its trips.
void extend_over_loops(const Program& program, std::vector<Lifetime>& lifetimes) {
  const std::vector<Loop>& loops = program.module->loops;
  if (loops.empty()) return;
  const auto start_of = [&](uint32_t block) -> uint32_t {
    return 1 + (block < program.blocks.size() ? program.blocks[block].body.begin
                                              : program.steps.size());
  };
  std::vector<uint32_t> loop_at(program.steps.size() + 2, kNone);
  for (uint32_t block = 1; block < program.blocks.size(); ++block) {
    std::fill(loop_at.begin() + start_of(block), loop_at.begin() + start_of(block + 1),
              program.module->blocks[block].loop);
  }
  for (Lifetime& lifetime : lifetimes) {
    if (lifetime.first == kNone) continue;
    const Lifetime was = lifetime;
    for (uint32_t loop = loop_at[was.first]; loop != kNone && was.last >= start_of(loops[loop].end);
         loop = loops[loop].parent) {
      lifetime.first = start_of(loops[loop].header) - 1;
    }
    for (uint32_t loop = loop_at[was.last];
         loop != kNone && was.first < start_of(loops[loop].header); loop = loops[loop].parent) {
      lifetime.last = start_of(loops[loop].end);
    }
  }
}

// Lists of virtual registers, one for each position.
class ByPosition {
 public:
  ByPosition(size_t positions, size_t registers) : heads_(positions, kNone), next_(registers) {}

  void add(uint32_t position, uint32_t virtual_register) {
    next_[virtual_register] = std::exchange(heads_[position], virtual_register);
  }

  template <class Visit>
  void for_each(uint32_t position, Visit visit) const {
    for (uint32_t at = heads_[position]; at != kNone; at = next_[at]) visit(at);
  }

 private:
  std::vector<uint32_t> heads_;
  std::vector<uint32_t> next_;
};

void assign_offsets(Program& program, std::vector<Lifetime>& lifetimes) {
  const size_t positions = program.steps.size() + 2;
  ByPosition starting(positions, lifetimes.size());
  ByPosition ending(positions, lifetimes.size());
  for (uint32_t index = 0; index < lifetimes.size(); ++index) {
    if (lifetimes[index].first == kNone) continue;
    starting.add(lifetimes[index].first, index);
    ending.add(lifetimes[index].last, index);
  }
  std::vector<uint32_t> free;
  for (uint32_t position = 0; position < positions; ++position) {
    const bool in_place =
        position - 1 < program.steps.size() && program.steps[position - 1].in_place;
    const auto is_released_early = [&](uint32_t index) {
      return in_place && lifetimes[index].first < position;
    };
    ending.for_each(position, [&](uint32_t index) {
      if (is_released_early(index)) free.push_back(lifetimes[index].offset);
    });
    starting.for_each(position, [&](uint32_t index) {
      if (free.empty())
        free.push_back(std::exchange(program.file_words, program.file_words + kBatchLanes));
      lifetimes[index].offset = free.back();
      free.pop_back();
    });
    ending.for_each(position, [&](uint32_t index) {
      if (!is_released_early(index)) free.push_back(lifetimes[index].offset);
    });
    if (program.file_words > kMaxRegisters * kBatchLanes) {
      throw InputError("the shader keeps more than 16384 values at once");
    }
  }
}

}  // namespace

void allocate_registers(Program& program, uint32_t virtual_registers) {
  std::vector<Lifetime> lifetimes = find_lifetimes(program, virtual_registers);
  extend_over_loops(program, lifetimes);
  const uint32_t spare = program.uniforms.size() * kChunkLanes;
  program.file_words = spare + kBatchLanes;
  assign_offsets(program, lifetimes);

  for (Operand& operand : program.operands) {
    if (operand.lane_mask != 0) operand.offset = lifetimes[operand.offset].offset;
  }
  for (Step& step : program.steps) {
    for (uint32_t& result : step.results) {
      if (result != kNone) result = lifetimes[result].offset;
    }
  }
  for (std::vector<uint32_t>* offsets : {&program.input_offsets, &program.output_offsets}) {
    for (uint32_t& offset : *offsets) offset = offset == kNone ? spare : lifetimes[offset].offset;
  }
}

}  // namespace tilecast::shader
