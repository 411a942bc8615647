# Benchmarks written in C++, one folder each.
