#include "results/store/details.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "base/text/input_error.hpp"
#include "results/store/journal.hpp"

namespace tourney::results {
namespace {

/// Buffers of these sizes cover many runs with one call to HDF5, and take little memory.
constexpr std::size_t read_ahead_bytes = 1 << 16;
constexpr std::size_t write_buffer_bytes = 1 << 20;

constexpr std::size_t history_width = 3;  // time, lb, ub

/// Reads an array through a buffer, since a call to HDF5 for each run would be slow.
template <class Element>
class ArrayReader {
 public:
  explicit ArrayReader(hdf5::Array array) : array_(std::move(array)) {}

  std::span<const Element> read(DetailLocation::Range range) {
    if (range.size == 0) return {};
    const std::size_t width = array_.width();
    if (range.start < first_ || range.start + range.size > first_ + buffer_.size() / width) {
      const std::size_t rows_left =
          array_.rows() - std::min<std::size_t>(range.start, array_.rows());
      const std::size_t ahead = std::min(read_ahead_bytes / sizeof(Element), rows_left);
      buffer_ = array_.read<Element>(range.start, std::max<std::size_t>(range.size, ahead));
      first_ = range.start;
    }
    return std::span(buffer_).subspan((range.start - first_) * width, range.size * width);
  }

 private:
  hdf5::Array array_;
  std::size_t first_ = 0;
  std::vector<Element> buffer_;
};

/// Appends to an array through a buffer. Nothing is sure to be written until close() is called.
template <class Element>
class ArrayWriter {
 public:
  explicit ArrayWriter(hdf5::Array array) : array_(std::move(array)) {}

  void append(std::span<const Element> elements) {
    buffer_.insert(buffer_.end(), elements.begin(), elements.end());
    if (buffer_.size() * sizeof(Element) >= write_buffer_bytes) flush();
  }

  void close() {
    flush();
    array_.close();
  }

 private:
  void flush() {
    array_.write<Element>(written_, buffer_);
    written_ += buffer_.size() / array_.width();
    buffer_.clear();
  }

  hdf5::Array array_;
  std::size_t written_ = 0;
  std::vector<Element> buffer_;
};

/// Reads each run's details from the journal if it has a record there, and else from the snapshot.
class StoredDetails : public DetailSource {
 public:
  StoredDetails(std::filesystem::path file, const hdf5::File* snapshot, Descriptor journal)
      : file_(std::move(file)), journal_(std::move(journal)) {
    if (snapshot == nullptr) return;
    logs_.emplace(snapshot->open_array("logs"));
    solutions_.emplace(snapshot->open_array("solutions"));
    histories_.emplace(snapshot->open_array("histories"));
  }

  RunDetail detail(const DetailLocation& location) override {
    if (location.record.size > 0) return read_journalled_detail(journal_, location.record);
    const auto log = read(logs_, location.log, "/logs");
    const auto solution = read(solutions_, location.solution, "/solutions");
    return {{log.begin(), log.end()}, {solution.begin(), solution.end()}, history(location)};
  }

  History history(const DetailLocation& location) override {
    if (location.record.size > 0) return read_journalled_detail(journal_, location.record).history;
    const auto rows = read(histories_, location.history, "/histories");
    History changes;
    for (std::size_t row = 0; row + history_width <= rows.size(); row += history_width) {
      changes.push_back({Seconds(rows[row]), {rows[row + 1], rows[row + 2]}});
    }
    return changes;
  }

 private:
  template <class Element>
  std::span<const Element> read(std::optional<ArrayReader<Element>>& reader,
                                DetailLocation::Range range, const char* name) const {
    try {
      return reader.value().read(range);
    } catch (const std::exception&) {
      throw InputError(file_, fmt::format("the file is damaged: cannot read {}", name));
    }
  }

  std::filesystem::path file_;
  Descriptor journal_;
  std::optional<ArrayReader<char>> logs_;
  std::optional<ArrayReader<double>> solutions_;
  std::optional<ArrayReader<double>> histories_;
};

std::uint64_t end_of(DetailLocation::Range range) { return range.start + range.size; }

}  // namespace

std::shared_ptr<DetailSource> open_details(const std::filesystem::path& file,
                                           const hdf5::File* snapshot, Descriptor journal) {
  return std::make_shared<StoredDetails>(file, snapshot, std::move(journal));
}

std::vector<DetailLocation> packed_locations(const Results& results) {
  std::vector<DetailLocation> locations;
  DetailLocation last;
  for (const auto* runs : {&results.runs, &results.superseded}) {
    for (const StoredRun& run : *runs) {
      last = {{end_of(last.log), run.location.log.size},
              {end_of(last.solution), run.location.solution.size},
              {end_of(last.history), run.location.history.size},
              {}};
      locations.push_back(last);
    }
  }
  return locations;
}

void write_details(const hdf5::File& file, const Results& results,
                   const std::function<void()>& checkpoint) {
  const std::vector<DetailLocation> locations = packed_locations(results);
  const DetailLocation last = locations.empty() ? DetailLocation{} : locations.back();
  ArrayWriter<char> logs(file.create_array<char>("logs", end_of(last.log)));
  ArrayWriter<double> solutions(file.create_array<double>("solutions", end_of(last.solution)));
  ArrayWriter<double> histories(
      file.create_array<double>("histories", end_of(last.history), history_width));
  for (const auto* runs : {&results.runs, &results.superseded}) {
    for (const StoredRun& run : *runs) {
      checkpoint();
      const RunDetail detail = results.detail(run);
      logs.append(detail.log);
      solutions.append(detail.solution);
      for (const BoundChange& change : detail.history) {
        histories.append(std::array{change.time.count(), change.bounds.lb, change.bounds.ub});
      }
    }
  }
  logs.close();
  solutions.close();
  histories.close();
}

}  // namespace tourney::results
