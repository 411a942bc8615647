tilecast_test(gpu . tilecast_gpu tilecast_base)
