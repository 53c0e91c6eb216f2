#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/tables/table.hpp"
#include "results/namespace.hpp"

/// The little of HDF5 that a results file needs. Failures throw std::runtime_error, and so does
/// reading what has been damaged.
namespace tourney::results::hdf5 {

std::string library_version();

/// Owns an HDF5 identifier of any kind.
class Handle {
 public:
  /// Throws, naming `action`, if `id` is HDF5's sign of failure.
  Handle(std::int64_t id, std::string_view action);
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&&) = delete;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle();

  [[nodiscard]] std::int64_t id() const { return id_; }
  /// Closes now, and throws if what was buffered cannot be written.
  void close();

 private:
  std::int64_t id_ = -1;
};

/// A dataset of doubles or bytes, as one flat run of whole rows.
class Array {
 public:
  explicit Array(Handle dataset);
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The elements in a row; 1 for a one-dimensional dataset.
  [[nodiscard]] std::size_t width() const { return width_; }
  template <class Element>
  void write(std::size_t first_row, std::span<const Element> elements) const;
  template <class Element>
  [[nodiscard]] std::vector<Element> read(std::size_t first_row, std::size_t rows) const;
  void close() { dataset_.close(); }

 private:
  Handle dataset_;
  std::size_t rows_ = 0;
  std::size_t width_ = 1;
};

/// Names are paths from the root; groups on the way are made as needed.
class File {
 public:
  /// Neither takes HDF5's file lock: a results file is never changed, only replaced.
  static File create(const std::filesystem::path& path);
  static File open(const std::filesystem::path& path);
  void close() { file_.close(); }

  /// The names in a group, sorted.
  [[nodiscard]] std::vector<std::string> members(const std::string& group) const;
  /// Copies a member of the root of `source`, with all that it holds.
  void copy_from(const File& source, const std::string& name) const;

  void set_attribute(const std::string& name, std::int64_t value) const;
  /// Nothing if the root has no such attribute.
  [[nodiscard]] std::optional<std::int64_t> attribute(const std::string& name) const;

  void write_text(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read_text(const std::string& name) const;
  void write_column(const std::string& name, const Column& column) const;
  [[nodiscard]] Column read_column(const std::string& name) const;
  /// A group with a dataset for each column.
  void write_table(const std::string& name, const Table& table) const;
  [[nodiscard]] Table read_table(const std::string& name) const;

  /// One-dimensional unless a width is given.
  template <class Element>
  [[nodiscard]] Array create_array(const std::string& name, std::size_t rows,
                                   std::optional<std::size_t> width = std::nullopt) const;
  [[nodiscard]] Array open_array(const std::string& name) const;

 private:
  explicit File(Handle file) : file_(std::move(file)) {}
  Handle file_;
};

}  // namespace tourney::results::hdf5
