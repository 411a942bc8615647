// Sets mimalloc up. It must hear before its first allocation, which the C++ runtime makes ahead of
// main.
#include <mimalloc.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#if defined(__ELF__)
namespace {

// mimalloc's operator new cannot throw, and would abort without a word.
void exit_if_out_of_memory(int error, void* /*argument*/) {
  constexpr int kRefused = 2;
  if (error != ENOMEM) return;
  std::fputs("tilecast: out of memory\n", stderr);
  std::_Exit(kRefused);
}

void set_up_allocator() {
  // An estimate is short enough for page faults to take a quarter of it.
  mi_option_enable(mi_option_large_os_pages);
  mi_option_set(mi_option_eager_commit_delay, 0);
  mi_register_error(exit_if_out_of_memory, nullptr);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const kBeforeRuntime)() = set_up_allocator;

}  // namespace
#endif
