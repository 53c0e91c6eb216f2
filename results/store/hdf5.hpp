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

/// This namespace wraps the small part of HDF5's C interface that a results file needs. Every
/// failure throws std::runtime_error, and so does reading data that has been damaged.
namespace tourney::results::hdf5 {

std::string library_version();

/// Owns an HDF5 identifier of any kind.
class Handle {
 public:
  /// Takes ownership of `id`. Throws, naming `action`, if it is negative, which is how HDF5 fails.
  Handle(std::int64_t id, std::string_view action);
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&&) = delete;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle();

  [[nodiscard]] std::int64_t id() const { return id_; }
  /// Closes the object now. Unlike the destructor, it throws if buffered data cannot be written.
  void close();

 private:
  std::int64_t id_ = -1;
};

/// An array is a dataset of doubles or bytes with one or two dimensions. It is read and written in
/// whole rows, which lie one after another in memory.
class Array {
 public:
  explicit Array(Handle dataset);
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// Returns the number of elements in a row, which is 1 for a one-dimensional dataset.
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

/// This is an open HDF5 file. Names are paths from the root, and writing creates the groups on the
/// way.
class File {
 public:
  /// create() starts an empty file, and open() opens one for reading. Neither takes HDF5's file
  /// lock, because a results file is never changed in place, only replaced.
  static File create(const std::filesystem::path& path);
  static File open(const std::filesystem::path& path);
  void close() { file_.close(); }

  /// Returns the names in a group, sorted.
  [[nodiscard]] std::vector<std::string> members(const std::string& group) const;
  /// Copies the member `name` of the root of `source`, with everything below it.
  void copy_from(const File& source, const std::string& name) const;

  void set_attribute(const std::string& name, std::int64_t value) const;
  /// Returns an attribute of the root, or nothing if there is none of that name.
  [[nodiscard]] std::optional<std::int64_t> attribute(const std::string& name) const;

  /// Writes one text, up to any null character, with a digest that read_text() checks.
  void write_text(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read_text(const std::string& name) const;
  void write_column(const std::string& name, const Column& column) const;
  [[nodiscard]] Column read_column(const std::string& name) const;
  /// Writes a group with a dataset for each column.
  void write_table(const std::string& name, const Table& table) const;
  /// Returns the group's columns in the order of their names, and without their units.
  [[nodiscard]] Table read_table(const std::string& name) const;

  /// Creates an array of a fixed size. It is one-dimensional unless a width is given.
  template <class Element>
  [[nodiscard]] Array create_array(const std::string& name, std::size_t rows,
                                   std::optional<std::size_t> width = std::nullopt) const;
  [[nodiscard]] Array open_array(const std::string& name) const;

 private:
  explicit File(Handle file) : file_(std::move(file)) {}
  Handle file_;
};

}  // namespace tourney::results::hdf5
