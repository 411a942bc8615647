#include <array>
#include <string_view>

#include "gpu/core/shader_core.h"

namespace tilecast {
namespace {

constexpr std::array<std::string_view, 4> kHalfArithmeticNames = {"none", "same-rate", "paired",
                                                                  "double-rate"};

template <auto... Path>
constexpr Key<ShaderCore> rule(KeyInfo info) {
  return key<&ShaderCore::rules, Path...>(info);
}

template <auto Member>
constexpr Key<ShaderCore> filter_cost(std::string_view name, std::string_view help) {
  return rule<&CoreRules::filter_costs, Member>({name, "samples", 1, 16, help});
}

template <auto Unit>
constexpr Key<ShaderCore> unit_rate(std::string_view name, std::string_view unit,
                                    std::string_view help) {
  return key<Unit, &UnitTiming::per_cycle>({name, unit, 0.001, 4096, help});
}

template <auto Unit>
constexpr Key<ShaderCore> unit_latency(std::string_view name, std::string_view help) {
  return key<Unit, &UnitTiming::latency_cycles>({name, "cycles", 0.01, 10000, help});
}

template <auto Operation, auto Unit>
constexpr Key<ShaderCore> expansion_part(std::string_view name, std::string_view help) {
  return rule<&CoreRules::expansions, Operation, Unit>({name, "instructions", 0, 64, help});
}

// Only the preprocessor can join the names at compile time.
#define TILECAST_EXPANSION_PART(operation, unit, help)                                             \
  expansion_part<&Expansions::operation, &Expansion::unit>("core.expansion." #operation "." #unit, \
                                                           "Work of the " #unit " unit for " help)
#define TILECAST_EXPANSION(operation, help)              \
  TILECAST_EXPANSION_PART(operation, fma, help),         \
      TILECAST_EXPANSION_PART(operation, convert, help), \
      TILECAST_EXPANSION_PART(operation, special, help)

constexpr std::array kCoreKeys = {
    rule<&CoreRules::warp_width>({"core.warp_width", "threads", 1, 128, "Threads in a warp"}),
    rule<&CoreRules::wide_warps>(
        {.name = "core.wide_warps", .help = "Fragment and compute warps double if they fit"}),
    rule<&CoreRules::max_threads>(
        {"core.max_threads", "threads", 1, 8192, "Most threads resident in a core"}),
    rule<&CoreRules::register_file_words>(
        {"core.register_file_words", "words", 16, 1 << 20, "32-bit registers in a core"}),
    rule<&CoreRules::max_registers>(
        {"core.max_registers", "registers", 8, 1024, "Registers of a thread, before it spills"}),
    rule<&CoreRules::register_granule>(
        {"core.register_granule", "registers", 1, 256, "Step in which registers are given"}),
    rule<&CoreRules::warp_granule>(
        {"core.warp_granule", "warps", 1, 16, "Step in which resident warps fall"}),
    rule<&CoreRules::position_registers>(
        {"core.position_registers", "registers", 0, 256, "Least given to a position shader"}),
    rule<&CoreRules::uniform_registers>(
        {"core.uniform_registers", "words", 0, 65536, "Uniforms that are read without a load"}),
    rule<&CoreRules::shared_memory_bytes>(
        {"core.shared_memory_bytes", "bytes", 0, 1 << 20, "Zero if it is cached memory"}),
    rule<&CoreRules::half_arithmetic>({.name = "core.half_arithmetic",
                                       .help = "What 16-bit arithmetic gains",
                                       .choices = kHalfArithmeticNames}),
    rule<&CoreRules::fuses_multiply_add>(
        {.name = "core.fuses_multiply_add", .help = "A multiply and an add are one instruction"}),
    rule<&CoreRules::fuses_compare>(
        {.name = "core.fuses_compare", .help = "A select or branch makes its own comparison"}),
    rule<&CoreRules::fuses_shift>(
        {.name = "core.fuses_shift", .help = "Bitwise logic can shift one operand"}),
    rule<&CoreRules::special_blocks_convert>(
        {.name = "core.special_blocks_convert",
         .help = "A special instruction takes a convert slot"}),
    rule<&CoreRules::buffers_use_texture>(
        {.name = "core.buffers_use_texture", .help = "Read-only buffers use the texture unit"}),
    rule<&CoreRules::interpolates_in_shader>(
        {.name = "core.interpolates_in_shader", .help = "Varyings also cost arithmetic"}),
    rule<&CoreRules::streams_vertices>(
        {.name = "core.streams_vertices", .help = "Attributes and outputs cost bytes, not lines"}),
    rule<&CoreRules::loads_pixel_origin>(
        {.name = "core.loads_pixel_origin", .help = "A fragment's position needs a load"}),
    rule<&CoreRules::select_limit>(
        {"core.select_limit", "instructions", 0, 256, "Longest branch that becomes selects"}),
    rule<&CoreRules::loads_in_flight>(
        {"core.loads_in_flight", "loads", 1, 64, "Loads and samples that one warp overlaps"}),
    rule<&CoreRules::merges_accesses>({.name = "core.merges_accesses",
                                       .help = "Neighbouring storage accesses become one vector"}),
    rule<&CoreRules::access_lanes>(
        {"core.access_lanes", "threads", 1, 128, "Neighbours whose accesses are served together"}),
    rule<&CoreRules::shared_atomic_cost>(
        {"core.shared_atomic_cost", "factor", 0.01, 100, "Over that of an atomic on a buffer"}),
    rule<&CoreRules::scheduled_latency_cycles>({"core.scheduled_latency_cycles", "cycles", 1, 64,
                                                "Arithmetic latency that the compiler plans for"}),
    rule<&CoreRules::three_register_slots>(
        {"core.three_register_slots", "slots", 1, 4, "A multiply-add of three registers"}),
    rule<&CoreRules::dependent_slots>(
        {"core.dependent_slots", "slots", 1, 4, "An instruction that reads the one before it"}),

    filter_cost<&FilterCosts::depth_compare>("core.filter.depth_compare", "A shadow sample"),
    filter_cost<&FilterCosts::wide_texel>("core.filter.wide_texel", "A texel above 32 bits"),
    filter_cost<&FilterCosts::astc>("core.filter.astc", "A sample of an ASTC image"),
    filter_cost<&FilterCosts::float32_channel>("core.filter.float32_channel",
                                               "Filtering each 32-bit channel"),

    unit_rate<&ShaderCore::issue>("core.issue.per_cycle", "instructions",
                                  "Arithmetic of any kind, counted by thread"),
    unit_rate<&ShaderCore::fma>("core.fma.per_cycle", "instructions", "32-bit multiply-adds"),
    unit_rate<&ShaderCore::convert>("core.convert.per_cycle", "instructions",
                                    "Moves, comparisons and conversions"),
    unit_rate<&ShaderCore::special>("core.special.per_cycle", "instructions", "Special functions"),
    unit_rate<&ShaderCore::load_store>("core.load_store.per_cycle", "lines",
                                       "64-byte lines loaded or stored"),
    unit_rate<&ShaderCore::varying>("core.varying.per_cycle", "components",
                                    "32-bit components interpolated"),
    unit_rate<&ShaderCore::texture>("core.texture.per_cycle", "samples", "Bilinear samples"),
    unit_rate<&ShaderCore::shared>("core.shared.per_cycle", "passes",
                                   "Passes over the 32 banks of shared memory"),
    unit_rate<&ShaderCore::atomic>("core.atomic.per_cycle", "updates",
                                   "Atomic updates of one address"),
    unit_latency<&ShaderCore::issue>("core.issue.latency_cycles",
                                     "Between two instructions of a warp"),
    unit_latency<&ShaderCore::fma>("core.fma.latency_cycles", "Of a multiply-add"),
    unit_latency<&ShaderCore::convert>("core.convert.latency_cycles", "Of a move or conversion"),
    unit_latency<&ShaderCore::special>("core.special.latency_cycles", "Of a special function"),
    unit_latency<&ShaderCore::load_store>("core.load_store.latency_cycles", "Of a load that hits"),
    unit_latency<&ShaderCore::varying>("core.varying.latency_cycles", "Of an interpolation"),
    unit_latency<&ShaderCore::texture>("core.texture.latency_cycles", "Of a sample that hits"),
    unit_latency<&ShaderCore::shared>("core.shared.latency_cycles", "Of a shared-memory load"),
    unit_latency<&ShaderCore::atomic>("core.atomic.latency_cycles", "Of an atomic's result"),
    key<&ShaderCore::barrier_cycles>(
        {"core.barrier_cycles", "cycles", 0, 100000, "From the last warp's arrival to release"}),
    key<&ShaderCore::launch_cycles>(
        {"core.launch_cycles", "cycles", 0, 100000, "A warp's start and end, outside its shader"}),

    TILECAST_EXPANSION(add, "a floating-point add"),
    TILECAST_EXPANSION(min_max, "a minimum or maximum"),
    TILECAST_EXPANSION(compare, "a comparison, select, move or branch"),
    TILECAST_EXPANSION(round, "rounding"),
    TILECAST_EXPANSION(resize, "a conversion between 16 and 32 bits"),
    TILECAST_EXPANSION(to_integer, "a conversion to or from an integer"),
    TILECAST_EXPANSION(reciprocal, "a reciprocal"),
    TILECAST_EXPANSION(inverse_sqrt, "an inverse square root"),
    TILECAST_EXPANSION(sqrt, "a square root"),
    TILECAST_EXPANSION(exp2, "an exponential"),
    TILECAST_EXPANSION(log2, "a logarithm"),
    TILECAST_EXPANSION(sine, "a sine or cosine"),
    TILECAST_EXPANSION(second_sine, "a cosine beside the sine"),
    TILECAST_EXPANSION(integer_add, "an integer add"),
    TILECAST_EXPANSION(integer_multiply, "an integer multiply"),
    TILECAST_EXPANSION(integer_divide, "an integer division"),
    TILECAST_EXPANSION(logic, "bitwise logic"),
    TILECAST_EXPANSION(shift, "a shift"),
    TILECAST_EXPANSION(bit_count, "counting or reversing bits"),
    TILECAST_EXPANSION(cross_lane, "reading another lane"),
};

#undef TILECAST_EXPANSION
#undef TILECAST_EXPANSION_PART

}  // namespace

std::span<const Key<ShaderCore>> core_keys() { return kCoreKeys; }

}  // namespace tilecast
