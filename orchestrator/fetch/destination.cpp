#include "orchestrator/fetch/destination.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "base/text/descriptor.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/fetch/site.hpp"

namespace tourney::orchestrator {

bool is_plain_name(std::string_view name) {
  static const RE2 plain(R"(\w[\w.+-]{0,127})");
  return RE2::FullMatch(name, plain);
}

Destination::Destination(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (std::filesystem::exists(folder_) && !std::filesystem::is_directory(folder_)) {
    throw InputError(folder_, "not a folder; name another with -o");
  }
}

bool Destination::has(const std::string& name) const {
  return std::filesystem::exists(std::filesystem::symlink_status(folder_ / name));
}

void Destination::draft(const std::string& name, std::string_view content,
                        const std::function<void(const std::string&)>& publish) const {
  if (!is_plain_name(name)) throw FetchError(excerpt(name) + " cannot be a file's name");
  if (std::error_code error; !std::filesystem::create_directories(folder_, error) && error) {
    throw std::system_error(error, "cannot make the folder " + folder_.string());
  }
  const std::string hidden = folder_ / fmt::format(".{}.{:x}.part", name, std::random_device()());
  const std::string target = folder_ / name;
  const Descriptor file(::open(hidden.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                        target);
  if (!file) throw_errno("cannot write " + target);
  const std::unique_ptr<const char, int (*)(const char*)> remover(hidden.c_str(), ::unlink);
  file.write(content);
  file.sync();
  publish(hidden);
}

void Destination::add(const std::string& name, std::string_view content,
                      const std::function<void(const std::filesystem::path&)>& check) const {
  const std::string target = folder_ / name;
  draft(name, content, [&](const std::string& hidden) {
    try {
      if (check) check(hidden);
    } catch (const InputError&) {
      throw FetchError(fmt::format("what the server sent as {} is not such a file; it begins {}",
                                   name, excerpt(content)));
    }
    // Unlike rename, link replaces nothing; but some file systems have no links.
    if (::link(hidden.c_str(), target.c_str()) == 0 || has(name)) return;
    if (std::rename(hidden.c_str(), target.c_str()) != 0) throw_errno("cannot write " + target);
  });
}

void Destination::amend(const std::string& name, std::string_view content) const {
  draft(name, content,
        [&](const std::string& hidden) { std::filesystem::rename(hidden, folder_ / name); });
}

}  // namespace tourney::orchestrator
