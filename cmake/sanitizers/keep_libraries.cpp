// Preloaded into the sanitized tests. The globals of a driver that Vulkan has unloaded would look
// like leaks, at addresses that belong to no library or to the wrong one.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) { return 0; }
