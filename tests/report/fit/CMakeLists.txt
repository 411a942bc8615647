tilecast_test(fit . tilecast_base tilecast_fit tilecast_test_workloads)
