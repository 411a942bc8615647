// Loads, stores and atomics. Outside a buffer, loads give zeros and stores are dropped.

#include <algorithm>
#include <cstring>
#include <utility>

#include "shader_model/exec/recording/recording.h"
#include "shader_model/exec/run/machine.h"
#include "shader_model/exec/steps/kernels.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

using AccessBytes = std::array<std::byte, sizeof(Scalars)>;

// One run of a memory instruction.
class MemoryRun {
 public:
  MemoryRun(Machine& machine, const Step& step)
      : machine_(machine),
        step_(step),
        instruction_(machine.instruction(step)),
        access_(machine.module->memory_accesses[instruction_.immediate]),
        around_(*machine.surroundings),
        size_(access_.components * size_bytes(instruction_.type)),
        lanes_(instruction_.op == Op::kLoad || access_.space == Space::kScratch
                   ? machine.active
                   : machine.writers()) {}

  void run() {
    if (access_.space == Space::kDevice) return run_on_device_addresses();
    const LaneValues offsets = machine_.operand(step_, 1);
    const uint32_t added = access_.offset_bytes;
    if (offsets.is_uniform()) {
      offsets_.fill(offsets[0] + added);
    } else {
      for (uint32_t lane = 0; lane < kBatchLanes; ++lane) {
        offsets_[lane] = std::bit_cast<uint32_t>(offsets.data()[lane]) + added;
      }
    }
    if (access_.space == Space::kScratch) return run_on_scratch();
    if (access_.space == Space::kShared) {
      BufferView view(around_.shared);
      return run_on(view, lanes_);
    }
    if (lanes_ == 0) clear_results();
    for_each_value(machine_.operand(step_, 0), lanes_, [&](LaneSet lanes, uint32_t element) {
      run_on(around_.resources.buffer(access_, element), lanes);
    });
  }

 private:
  void clear_results() {
    if (!std::exchange(cleared_, true)) machine_.fill_results(step_, {});
  }

  void run_on_device_addresses() {
    const auto address = [&](uint32_t lane) {
      return device_address(machine_.operand(step_, 0)[lane], machine_.operand(step_, 1)[lane],
                            access_);
    };
    clear_results();
    offsets_.fill(0);
    for (LaneSet left = lanes_; left != 0;) {
      const uint32_t first = lowest_lane(left);
      Resources::DeviceBuffer& buffer = around_.resources.buffer_at(address(first));
      LaneSet inside = LaneSet{1} << first;
      for_each_lane(left, [&](uint32_t lane) {
        const uint64_t offset = address(lane) - buffer.address;
        offsets_[lane] = std::min<uint64_t>(offset, UINT32_MAX);
        inside |= LaneSet{offset < buffer.view.binding().size_bytes} << lane;
      });
      run_on(buffer.view, inside);
      left &= ~inside;
    }
  }

  void run_on_scratch() {
    const uint32_t lane_bytes = machine_.module->scratch_bytes;
    for (uint32_t lane = 0; lane < machine_.lanes; ++lane) {
      const bool inside = offsets_[lane] + uint64_t{size_} <= lane_bytes;
      offsets_[lane] = inside ? offsets_[lane] + lane * lane_bytes : UINT32_MAX;
    }
    BufferView view(machine_.scratch);
    run_on(view, lanes_);
  }

  void run_on(BufferView& view, LaneSet lanes) {
    constexpr uint32_t kAccessWork = 12;
    around_.work += kAccessWork;
    if (around_.recording != nullptr && access_.space < Space::kScratch && lanes != 0) {
      around_.recording->access_memory(
          {step_.instruction,
           access_.space == Space::kShared || access_.space == Space::kPushConstant,
           instruction_.op == Op::kAtomic, instruction_.op != Op::kLoad, &view.binding(), lanes,
           offsets_.data(), size_});
    }
    if (step_.address_only) return;
    if (instruction_.op == Op::kLoad && load_quickly(view, lanes)) return;
    if (instruction_.op == Op::kStore && store_quickly(lanes)) return;
    around_.work += count_lanes(lanes);
    clear_results();
    for_each_lane(lanes, [&](uint32_t lane) {
      if (instruction_.op == Op::kStore) return write(view, offsets_[lane], data(lane));
      const Scalars old = read(view, offsets_[lane]);
      machine_.set_results(step_, lane, old);
      if (instruction_.op != Op::kAtomic) return;
      const Scalars given = data(lane);
      write(view, offsets_[lane], {apply_atomic(access_.atomic, old[0], given[0], given[1])});
    });
  }

  bool is_overlaid() const { return !access_.read_only && access_.space < Space::kShared; }

  bool is_whole_words() const {
    return instruction_.type == Type::kFloat32 || instruction_.type == Type::kInt32;
  }

  std::vector<std::byte>& own_memory() const {
    return access_.space == Space::kShared ? around_.shared : machine_.scratch;
  }

  bool store_quickly(LaneSet lanes) const {
    if (access_.space < Space::kShared || !is_whole_words()) return false;
    const std::span<std::byte> memory = own_memory();
    for (uint32_t component = 0; component < access_.components; ++component) {
      const LaneValues values = machine_.operand(step_, 2 + component);
      for_each_lane(lanes, [&](uint32_t lane) {
        const uint32_t value = values[lane];
        const uint64_t offset = offsets_[lane] + component * sizeof value;
        if (offset + sizeof value <= memory.size())
          std::memcpy(&memory[offset], &value, sizeof value);
      });
    }
    return true;
  }

  // The usual case: all lanes read whole words from within one buffer. Those that are not active
  // read what the first active one does.
  bool load_quickly(BufferView& view, LaneSet lanes) {
    if (lanes != lanes_ || lanes == 0 || (is_overlaid() && !around_.overlay.empty())) return false;
    const uint32_t count = machine_.lanes;
    const uint32_t leader = offsets_[lowest_lane(lanes)];
    for_each_lane(first_lanes(count) & ~lanes, [&](uint32_t lane) { offsets_[lane] = leader; });
    uint32_t lowest = leader;
    uint32_t highest = leader;
    for (uint32_t lane = 0; lane < count; ++lane) {
      lowest = std::min(lowest, offsets_[lane]);
      highest = std::max(highest, offsets_[lane]);
    }
    if (lowest == highest) {
      machine_.fill_results(step_, read(view, leader));
      return true;
    }
    if (!is_whole_words()) return false;
    if (highest + uint64_t{size_} > view.binding().size_bytes) return false;
    const std::span<const std::byte> bytes = view.bytes(lowest, highest + uint64_t{size_});
    if (bytes.size() < highest - lowest + uint64_t{size_}) return false;
    for (uint32_t lane = 0; lane < count; ++lane) offsets_[lane] -= lowest;
    gather_words(machine_, step_, bytes.data(), offsets_.data());
    return true;
  }

  Scalars data(uint32_t lane) const {
    Scalars scalars{};
    for (uint32_t index = 2; index < step_.operand_count; ++index) {
      scalars[index - 2] = machine_.operand(step_, index)[lane];
    }
    return scalars;
  }

  size_t bytes_inside(const BufferView& view, uint64_t offset) const {
    const uint64_t end = view.binding().size_bytes;
    return offset < end ? std::min<uint64_t>(size_, end - offset) : 0;
  }

  Scalars read(BufferView& view, uint64_t offset) const {
    std::span<const std::byte> bytes = view.bytes(offset, offset + size_);
    AccessBytes patched{};
    if (is_overlaid() && !around_.overlay.empty()) {
      const std::span<std::byte> inside = std::span(patched).first(bytes_inside(view, offset));
      std::copy_n(bytes.begin(), std::min(bytes.size(), inside.size()), inside.begin());
      around_.overlay.patch(view.binding().id, view.binding().offset_bytes + offset, inside);
      bytes = inside;
    }
    return decode_scalars(bytes, instruction_.type, access_.components);
  }

  void write(const BufferView& view, uint64_t offset, Scalars scalars) const {
    const uint32_t scalar_bytes = size_bytes(instruction_.type);
    auto encoded = std::bit_cast<AccessBytes>(scalars);
    for (uint32_t index = 0; scalar_bytes < sizeof(uint32_t) && index < access_.components;
         ++index) {
      uint32_t scalar = scalars[index];
      if (instruction_.type == Type::kFloat16) scalar = encode_half(std::bit_cast<float>(scalar));
      std::memcpy(&encoded[index * scalar_bytes], &scalar, scalar_bytes);
    }
    const std::span<const std::byte> bytes = std::span(encoded).first(bytes_inside(view, offset));
    if (bytes.empty()) return;
    if (access_.space < Space::kShared) {
      around_.overlay.write(view.binding().id, view.binding().offset_bytes + offset, bytes);
    } else {
      std::ranges::copy(bytes, own_memory().begin() + offset);
    }
  }

  Machine& machine_;
  const Step& step_;
  const Instruction& instruction_;
  const MemoryAccess& access_;
  Surroundings& around_;
  const uint32_t size_;
  const LaneSet lanes_;
  bool cleared_ = false;
  std::array<uint32_t, kBatchLanes> offsets_;
};

}  // namespace

uint32_t apply_atomic(AtomicOp op, uint32_t old, uint32_t value, uint32_t comparator) {
  constexpr std::array kArithmetic{Op::kIAdd, Op::kFAdd, Op::kSMin, Op::kSMax, Op::kUMin, Op::kUMax,
                                   Op::kFMin, Op::kFMax, Op::kAnd,  Op::kOr,   Op::kXor};
  if (op == AtomicOp::kExchange) return value;
  if (op == AtomicOp::kCompareExchange) return old == comparator ? value : old;
  return evaluate(kArithmetic[static_cast<size_t>(op)], Type::kInt32, old, value, 0);
}

void memory_step(Machine& machine, const Step& step) { MemoryRun(machine, step).run(); }

}  // namespace tilecast::shader
