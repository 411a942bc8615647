tilecast_test(base . tilecast_base)
