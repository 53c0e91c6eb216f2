#include "workers/process/scratch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "workers/process/this_host.hpp"

namespace tourney::workers {
namespace {

namespace fs = std::filesystem;

/// mkdtemp(3) replaces these letters with random ones.
constexpr std::string_view random_suffix = "XXXXXX";

/// The prefix has the host's name, as TMPDIR may be shared by hosts that cannot see each other's
/// locks.
std::string scratch_prefix() {
  return fmt::format("tourney-scratch-{}-{}-", ::getuid(), host_name());
}

/// Removes a folder and all in it, even the parts that a solver made read-only.
void remove_tree(const fs::path& path) {
  std::error_code failure;
  fs::remove_all(path, failure);
  if (!failure) return;
  const auto open_up = [&](const fs::path& entry) {
    if (fs::is_directory(fs::symlink_status(entry, failure))) {
      fs::permissions(entry, fs::perms::owner_all, failure);
    }
  };
  open_up(path);
  for (fs::recursive_directory_iterator entry(path, failure), end; entry != end;
       entry.increment(failure)) {
    open_up(entry->path());
  }
  fs::remove_all(path, failure);
}

}  // namespace

void Scratch::claim() {
  // A sweep may take the folder before it is locked, and the system's cleaner at any time.
  while (!lock_ || !lock_.is_at(path_)) {
    std::string name =
        fs::absolute(fs::temp_directory_path()) / scratch_prefix().append(random_suffix);
    if (::mkdtemp(name.data()) == nullptr) throw_errno("cannot make " + name);
    path_ = name;
    lock_ = Descriptor::open_if_present(path_, O_RDONLY | O_DIRECTORY);
    ::flock(lock_.number(), LOCK_SH);
  }
}

Scratch::~Scratch() {
  if (lock_) remove_tree(path_);
}

fs::path Scratch::fresh(const char* name) {
  claim();
  fs::path folder = path_ / name;
  // Emptying a folder is quicker than making one.
  if (fs::symlink_status(folder).permissions() == fs::perms::owner_all &&
      fs::is_directory(folder)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      remove_tree(entry.path());
    }
    return folder;
  }
  remove_tree(folder);
  if (::mkdir(folder.c_str(), 0700) != 0) throw_errno("cannot make " + folder.string());
  return folder;
}

void sweep_scratch() {
  const std::string prefix = scratch_prefix();
  std::error_code failure;
  for (const auto& entry : fs::directory_iterator(fs::temp_directory_path(failure), failure)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix) || name.size() != prefix.size() + random_suffix.size()) continue;
    const Descriptor folder(
        ::open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), name);
    if (folder && ::flock(folder.number(), LOCK_EX | LOCK_NB) == 0) remove_tree(entry.path());
  }
}

}  // namespace tourney::workers
