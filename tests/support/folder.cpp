#include "tests/support/folder.hpp"

#include <fcntl.h>

#include <cstdlib>

#include "base/text/descriptor.hpp"
#include "base/text/input_file.hpp"

namespace tourney::testing {

namespace fs = std::filesystem;

Folder::Folder() {
  std::string name = fs::temp_directory_path() / "tourney tést XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_errno("cannot make " + name);
  path_ = fs::canonical(name);
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::write(const std::string& name, std::string_view text) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  write_file(file, text);
  if (text.starts_with("#!")) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  return file;
}

std::string Folder::read(const std::string& name) const {
  const Descriptor file = Descriptor::open_if_present(path_ / name, O_RDONLY);
  return file ? file.read_at(0, file.size()) : "";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace tourney::testing
