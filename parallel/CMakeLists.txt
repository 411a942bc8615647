tilecast_library(parallel . PRIVATE TBB::tbb)
