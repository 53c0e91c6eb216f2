#include "tests/support/shared_data.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text/input_file.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {

std::filesystem::path source_folder() { return SOURCE_DIR; }

std::filesystem::path shared_data(const std::string& name) {
  const char* const chosen = std::getenv("TOURNEY_DATA");
  return (chosen != nullptr ? chosen : source_folder().parent_path() / "shared/data") / name;
}

std::vector<std::filesystem::path> shared_files(const std::string& folder) {
  const std::filesystem::directory_iterator entries(shared_data(folder));
  std::vector<std::filesystem::path> files(begin(entries), end(entries));
  std::ranges::sort(files);
  return files;
}

std::vector<CsvRow> read_plain_csv(const std::filesystem::path& file, char separator) {
  const std::string text = read_text(file);
  Lines lines(file, text);
  const auto names = split_cells(lines.next().value_or(""), separator);
  std::vector<CsvRow> rows;
  while (const auto line = lines.next()) {
    const auto cells = split_cells(*line, separator);
    CsvRow& row = rows.emplace_back();
    for (std::size_t column = 0; column < std::min(names.size(), cells.size()); ++column) {
      row.emplace(names[column], cells[column]);
    }
  }
  return rows;
}

bool in_ci() {
  const char* const value = std::getenv("CI");
  return value != nullptr && std::string_view(value) == "true";
}

}  // namespace tourney::testing
