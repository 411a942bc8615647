#include "bench/accuracy/boards.h"

namespace tilecast::bench {
namespace {

constexpr Board kJobManagerBoards[] = {
    {"g31_520", "mali-g31", "clock_mhz=520 dram_gb_per_s=6.29", true, "mali-g31-2ee"},
    {"g31_600", "mali-g31", "clock_mhz=600 dram_gb_per_s=7.39", true, "mali-g31-2ee"},
    {"g52mc1_mt8365_a", "mali-g52", "cores=1 clock_mhz=800 dram_gb_per_s=12.8"},
    {"g52_ok3562_wl", "mali-g52", "cores=1 clock_mhz=900 dram_gb_per_s=8.4"},
    {"g57mc2_mt8370", "mali-g57", ""},
};
constexpr Board kCommandStreamBoards[] = {{"g610_594_720p", "rk3588", "clock_mhz=594", true}};
constexpr Board kFifthGenerationBoards[] = {
    {"g720_panfrost_off", "mali-g720", "cores=10 clock_mhz=1000", true}};
constexpr Board kAdrenoBoards[] = {{"a750_full", "adreno-750", "clock_mhz=680", true}};
constexpr Board kPowerVrBoards[] = {{"bxm_k3", "powervr-bxm-4-64", ""}};
constexpr Board kVideoCoreBoards[] = {{"v3d71_a", "videocore-vii", ""}};

constexpr FitGroup kFitGroups[] = {
    {"mali-to-g78",
     "geometry.vertex_cycles=1 geometry.position_cycles=1 fragment.primitive_cycles=6 "
     "schedule.serial_share=0.15 schedule.pass_us=50",
     kJobManagerBoards},
    {"mali-g610-to-g715",
     "geometry.vertex_cycles=1 geometry.position_cycles=1 fragment.primitive_cycles=6 "
     "schedule.serial_share=0.15 schedule.pass_us=50",
     kCommandStreamBoards},
    // Nothing is fitted here, because the one run is up to seven times slower than Arm's driver.
    {"mali-from-g720", "", kFifthGenerationBoards},
    {"adreno", "schedule.serial_share=0.15 schedule.pass_us=20", kAdrenoBoards},
    {"powervr",
     "geometry.vertex_cycles=1 geometry.position_cycles=1 fragment.primitive_cycles=4 "
     "schedule.serial_share=0.15 schedule.pass_us=50",
     kPowerVrBoards},
    {"videocore",
     "geometry.vertex_cycles=1 geometry.position_cycles=1 fragment.primitive_cycles=4 "
     "memory.dram_efficiency=0.6 "
     "core.texture.per_cycle=2 schedule.serial_share=0.15 schedule.pass_us=50",
     kVideoCoreBoards},
};

}  // namespace

std::span<const FitGroup> fit_groups() { return kFitGroups; }

}  // namespace tilecast::bench
