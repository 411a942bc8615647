tilecast_test(conformance . tilecast_test_support tilecast_glsl tilecast_launch tilecast_analysis
              tilecast_tile_model)
