tilecast_test(frontend . tilecast_analysis tilecast_glsl TBB::tbb)
