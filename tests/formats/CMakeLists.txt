find_package(astcenc REQUIRED)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET egl glesv2)

tilecast_test(formats . tilecast_formats astcenc::astcenc PkgConfig::gles)
