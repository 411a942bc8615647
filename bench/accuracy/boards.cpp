#include "bench/accuracy/boards.h"

namespace tilecast::bench {
namespace {

constexpr Board kMaliBoards[] = {
    {"g31_520", "mali-g31", "clock_mhz=520 dram_gb_per_s=6.29", true},
    {"g31_600", "mali-g31", "clock_mhz=600 dram_gb_per_s=7.39", true},
    {"g52mc1_mt8365_a", "mali-g52", "cores=1 clock_mhz=800 dram_gb_per_s=12.8"},
    {"g52_ok3562_wl", "mali-g52", "cores=1 clock_mhz=900 dram_gb_per_s=8.4"},
    {"g57mc2_mt8370", "mali-g57", ""},
    {"g610_594_720p", "rk3588", "clock_mhz=594", true},
    {"g720_panfrost_off", "mali-g720", "cores=10 clock_mhz=1000", true},
};
constexpr Board kAdrenoBoards[] = {{"a750_full", "adreno-750", "clock_mhz=680", true}};
constexpr Board kPowerVrBoards[] = {{"bxm_k3", "powervr-bxm-4-64", ""}};
constexpr Board kVideoCoreBoards[] = {{"v3d71_a", "videocore-vii", ""}};

constexpr FitGroup kFitGroups[] = {
    {"mali",
     "geometry.vertex_cycles=1 geometry.primitive_cycles=3 fragment.primitive_cycles=6 "
     "schedule.serial_share=0.15 schedule.pass_us=25",
     kMaliBoards},
    {"adreno", "schedule.serial_share=0.15 schedule.pass_us=20", kAdrenoBoards},
    {"powervr",
     "geometry.vertex_cycles=1 geometry.primitive_cycles=2 fragment.primitive_cycles=4 "
     "schedule.serial_share=0.15 schedule.pass_us=25",
     kPowerVrBoards},
    {"videocore",
     "geometry.primitive_cycles=3 fragment.primitive_cycles=4 schedule.serial_share=0.15 "
     "schedule.pass_us=25",
     kVideoCoreBoards},
};

}  // namespace

std::span<const FitGroup> fit_groups() { return kFitGroups; }

}  // namespace tilecast::bench
