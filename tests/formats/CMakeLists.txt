tilecast_test(formats . tilecast_formats)
