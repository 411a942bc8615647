#pragma once

#include <gtest/gtest.h>

#include "gpu/presets.h"
#include "gpu/schema.h"
#include "tests/tile_model/support/workloads.h"
#include "tile_model/price.h"

namespace tilecast::test {

class ModelTest : public ::testing::Test, protected WorkloadBuilder {
 protected:
  Estimate price_on(std::string_view name, std::initializer_list<std::string_view> settings = {}) {
    Gpu gpu = load_gpu(name);
    for (const std::string_view setting : settings) apply_setting(gpu, setting);
    return price(workload, gpu, cache);
  }

  PassEstimate pass_on(std::string_view name,
                       std::initializer_list<std::string_view> settings = {}) {
    return price_on(name, settings).passes.back();
  }

  PricingCache cache;
};

}  // namespace tilecast::test
