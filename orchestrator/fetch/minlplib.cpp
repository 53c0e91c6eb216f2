#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "orchestrator/fetch/library.hpp"
#include "results/exchange/csv.hpp"
#include "results/record/references.hpp"

// MINLPLib's site has an index, instancedata.csv; the best known bounds, in minlplib.solu; and each
// model as nl/NAME.nl, osil/NAME.osil or both.

namespace tourney::orchestrator {
namespace {

/// A download is held in memory, so these limits stop a server that never ends its answer.
constexpr Bytes largest_list{std::int64_t{64} << 20};
constexpr Bytes largest_model{std::int64_t{2} << 30};

std::vector<Listing> read_instance_data(const std::filesystem::path& file) {
  const Sheet sheet = read_csv(file);
  const std::size_t names = sheet.require({"name"});
  const std::size_t sizes = sheet.require({"nvars"});
  const auto formats = sheet.find({"formats"});
  std::vector<Listing> listings;
  for (const Sheet::Row& row : sheet.rows) {
    Listing listing{sheet.name(row, names), sheet.whole_number(row, sizes), {}};
    for (const std::string_view format : {"nl", "osil"}) {
      // The cell is a Python set: {'gms', 'nl', 'osil'}
      if (!formats ||
          std::ranges::count(split_words(row.cells[*formats], "{}[]'\", "), format) > 0) {
        listing.files.push_back(fmt::format("{}.{}", listing.name, format));
      }
    }
    listings.push_back(std::move(listing));
  }
  return listings;
}

/// Judges by the two ends, which tells a model from an error page and from most fragments.
bool looks_whole(std::string_view format, std::string_view content) {
  static const RE2 nl_start(R"(^[gb]\d)", RE2::Latin1);
  if (format == "osil") return trim(content).ends_with("</osil>");
  return RE2::PartialMatch(content, nl_start) && (content[0] == 'b' || content.ends_with('\n'));
}

class Minlplib : public Library {
 public:
  Minlplib(Site& site, const Destination& folder) : site_(site), folder_(folder) {}

  Index list() override {
    const std::string index = "instancedata.csv";
    if (!folder_.has(index)) folder_.add(index, site_.get(index, largest_list), read_instance_data);
    return {read_instance_data(folder_ / index), {}};
  }

  void add_references(const std::vector<Listing>& /*wanted*/) override {
    const std::string values = "minlplib.solu";
    if (folder_.has(values)) return;
    folder_.add(values, site_.get(values, largest_list),
                [](const std::filesystem::path& file) { References().read(file); });
  }

  std::optional<std::string> download(const std::string& file,
                                      const std::function<void()>& on_progress) override {
    const std::string format = file.substr(file.rfind('.') + 1);
    const std::string path = format + '/' + file;
    auto content = site_.find(path, largest_model, on_progress);
    if (content && !looks_whole(format, *content)) {
      throw FetchError(fmt::format("{}: not a whole .{} file; it begins {}", site_.url(path),
                                   format, excerpt(*content)));
    }
    return content;
  }

 private:
  Site& site_;
  const Destination& folder_;
};

}  // namespace

std::unique_ptr<Library> open_minlplib(Site& site, const Destination& folder) {
  return std::make_unique<Minlplib>(site, folder);
}

}  // namespace tourney::orchestrator
