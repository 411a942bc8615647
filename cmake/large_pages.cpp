// An estimate is short enough for page faults to take a quarter of it, so the allocator is asked
// for large pages. It must hear before its first allocation, which the C++ runtime makes ahead of
// main.
#include <mimalloc.h>

#if defined(__ELF__)
namespace {

void ask_for_large_pages() {
  mi_option_enable(mi_option_large_os_pages);
  mi_option_set(mi_option_eager_commit_delay, 0);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const kBeforeRuntime)() = ask_for_large_pages;

}  // namespace
#endif
