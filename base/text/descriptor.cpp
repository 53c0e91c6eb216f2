#include "base/text/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace tourney::base {

void throw_errno(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), action);
}

Descriptor Descriptor::open_if_present(const std::filesystem::path& file, int flags) {
  const int number = ::open(file.c_str(), flags | O_CLOEXEC, 0666);
  if (number < 0 && errno != ENOENT) throw_errno("cannot open " + file.string());
  return {number, file.string()};
}

Descriptor Descriptor::open(const std::filesystem::path& file, int flags) {
  Descriptor opened = open_if_present(file, flags);
  if (!opened) {
    throw std::system_error(ENOENT, std::generic_category(), "cannot open " + opened.name_);
  }
  return opened;
}

Descriptor::Descriptor(Descriptor&& other) noexcept
    : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  Descriptor taken(std::move(other));
  std::swap(number_, taken.number_);
  std::swap(name_, taken.name_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
    if (written < 0) throw_errno("cannot write " + name_);
    bytes.remove_prefix(written);
  }
}

std::string Descriptor::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        ::pread(number_, &bytes[filled], size - filled, static_cast<off_t>(offset + filled)));
    if (count < 0) throw_errno("cannot read " + name_);
    if (count == 0) break;
    filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

std::uint64_t Descriptor::size() const {
  struct stat status {};
  if (::fstat(number_, &status) != 0) throw_errno("cannot read " + name_);
  return status.st_size;
}

void Descriptor::truncate(std::uint64_t size) const {
  if (::ftruncate(number_, static_cast<off_t>(size)) != 0) throw_errno("cannot write " + name_);
}

void Descriptor::sync() const {
  if (::fdatasync(number_) != 0) throw_errno("cannot write " + name_);
}

bool Descriptor::is_at(const std::filesystem::path& file) const {
  struct stat opened {};
  struct stat named {};
  return ::fstat(number_, &opened) == 0 && ::stat(file.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace tourney::base
