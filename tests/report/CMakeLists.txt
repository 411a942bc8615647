add_subdirectory(fit)
