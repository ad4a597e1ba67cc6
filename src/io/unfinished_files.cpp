#include "io/unfinished_files.hpp"

#include <gridtour/write.hpp>

#include <array>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gridtour::io {
namespace {

// A signal handler may neither lock nor allocate.
constexpr std::size_t kUnfinishedSlots = 64;
std::array<std::atomic<const char*>, kUnfinishedSlots> unfinished_paths{};
std::atomic<int> removals_under_way{0};

}  // namespace

UnfinishedFile::UnfinishedFile(const std::filesystem::path& path) : path_(path.string()) {
  for (std::atomic<const char*>& slot : unfinished_paths) {
    if (const char* vacant = nullptr; slot.compare_exchange_strong(vacant, path_.c_str())) {
      slot_ = &slot;
      return;
    }
  }
}

UnfinishedFile::~UnfinishedFile() {
  if (slot_ != nullptr) *slot_ = nullptr;
  // A handler on another thread may still be reading the path.
  while (removals_under_way > 0) std::this_thread::yield();
}

}  // namespace gridtour::io

namespace gridtour {

void remove_unfinished_files() noexcept {
  ++io::removals_under_way;
  for (const char* const path : io::unfinished_paths) {
    if (path != nullptr) unlink(path);
  }
  --io::removals_under_way;
}

}  // namespace gridtour
