#include "results/store/hdf5.hpp"

#include <fmt/format.h>
#include <hdf5.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace tourney::hdf5 {
namespace {

void check(std::int64_t result, std::string_view action) {
  if (result >= 0) return;
  const int cause = errno;
  const bool disk = cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO ||
                    cause == EACCES || cause == EROFS;
  throw std::runtime_error(
      fmt::format("cannot {}{}{}", action, disk ? ": " : "", disk ? std::strerror(cause) : ""));
}

template <class Element>
hid_t native_type() {
  if constexpr (std::is_same_v<Element, double>) return H5T_NATIVE_DOUBLE;
  if constexpr (std::is_same_v<Element, std::int64_t>) return H5T_NATIVE_INT64;
  return H5T_NATIVE_UINT8;
}

Handle text_type() {
  Handle type(H5Tcopy(H5T_C_S1), "make a type");
  H5Tset_size(type.id(), H5T_VARIABLE);
  H5Tset_cset(type.id(), H5T_CSET_UTF8);
  return type;
}

/// Scalar if there are no extents.
Handle make_space(const std::vector<hsize_t>& extents) {
  return {H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr),
          "make a space"};
}

Handle file_access() {
  // HDF5's exit handler crashes on a file whose closing failed, as it does on a full disk.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  errno = 0;
  Handle access(H5Pcreate(H5P_FILE_ACCESS), "start HDF5");
  H5Pset_file_locking(access.id(), false, true);
  return access;
}

Handle making_groups() {
  Handle links(H5Pcreate(H5P_LINK_CREATE), "make a link");
  H5Pset_create_intermediate_group(links.id(), 1);
  return links;
}

Handle create_dataset(hid_t file, const std::string& name, hid_t type,
                      const std::vector<hsize_t>& extents) {
  return {H5Dcreate2(file, name.c_str(), type, make_space(extents).id(), making_groups().id(),
                     H5P_DEFAULT, H5P_DEFAULT),
          "write " + name};
}

Handle open_dataset(hid_t file, const std::string& name) {
  return {H5Dopen2(file, name.c_str(), H5P_DEFAULT), "read " + name};
}

Handle write_dataset(hid_t file, const std::string& name, hid_t type,
                     const std::vector<hsize_t>& extents, const void* data) {
  Handle dataset = create_dataset(file, name, type, extents);
  if (extents.empty() || extents.front() > 0) {
    check(H5Dwrite(dataset.id(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data), "write " + name);
  }
  return dataset;
}

void write_attribute(hid_t object, const std::string& name, hid_t type, const void* value) {
  const Handle attribute(
      H5Acreate2(object, name.c_str(), type, make_space({}).id(), H5P_DEFAULT, H5P_DEFAULT),
      "write " + name);
  check(H5Awrite(attribute.id(), type, value), "write " + name);
}

template <class Element>
std::vector<Element> read_all(const Handle& dataset, hid_t type, const std::string& name) {
  const Handle space(H5Dget_space(dataset.id()), "read " + name);
  std::vector<Element> elements(H5Sget_simple_extent_npoints(space.id()));
  if (!elements.empty()) {
    check(H5Dread(dataset.id(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, elements.data()),
          "read " + name);
  }
  return elements;
}

TextCells read_texts(const Handle& dataset, const std::string& name) {
  const std::vector<char*> pointers = read_all<char*>(dataset, text_type().id(), name);
  TextCells texts;
  texts.reserve(pointers.size());
  for (char* pointer : pointers) {
    texts.emplace_back(pointer == nullptr ? "" : pointer);
    H5free_memory(pointer);
  }
  return texts;
}

/// The spaces, in memory and in the file, of some whole rows.
struct Selection {
  Handle memory;
  Handle stored;
};

Selection select_rows(const Handle& dataset, hsize_t first, hsize_t rows, hsize_t width) {
  Handle stored(H5Dget_space(dataset.id()), "select rows");
  const std::array<hsize_t, 2> start{first, 0};
  const std::array<hsize_t, 2> count{rows, width};
  check(H5Sselect_hyperslab(stored.id(), H5S_SELECT_SET, start.data(), nullptr, count.data(),
                            nullptr),
        "select rows");
  return {make_space({rows * width}), std::move(stored)};
}

}  // namespace

std::string library_version() {
  return fmt::format("{}.{}.{}", H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
}

Handle::Handle(std::int64_t id, std::string_view action) : id_(id) { check(id, action); }

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

void Handle::close() { check(H5Idec_ref(std::exchange(id_, -1)), "finish writing"); }

Array::Array(Handle dataset) : dataset_(std::move(dataset)) {
  const Handle space(H5Dget_space(dataset_.id()), "read an array");
  std::array<hsize_t, H5S_MAX_RANK> extents{};
  const int rank = H5Sget_simple_extent_dims(space.id(), extents.data(), nullptr);
  check(rank == 1 || rank == 2 ? 0 : -1, "read an array");
  rows_ = extents[0];
  width_ = rank == 2 ? extents[1] : 1;
}

template <class Element>
void Array::write(std::size_t first_row, std::span<const Element> elements) const {
  if (elements.empty()) return;
  const Selection spaces = select_rows(dataset_, first_row, elements.size() / width_, width_);
  check(H5Dwrite(dataset_.id(), native_type<Element>(), spaces.memory.id(), spaces.stored.id(),
                 H5P_DEFAULT, elements.data()),
        "write an array");
}

template <class Element>
std::vector<Element> Array::read(std::size_t first_row, std::size_t rows) const {
  check(first_row <= rows_ && rows <= rows_ - first_row ? 0 : -1, "read past the end of an array");
  std::vector<Element> elements(rows * width_);
  if (elements.empty()) return elements;
  const Selection spaces = select_rows(dataset_, first_row, rows, width_);
  check(H5Dread(dataset_.id(), native_type<Element>(), spaces.memory.id(), spaces.stored.id(),
                H5P_DEFAULT, elements.data()),
        "read an array");
  return elements;
}

File File::create(const std::filesystem::path& path) {
  const Handle access = file_access();
  return File({H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access.id()), "create it"});
}

File File::open(const std::filesystem::path& path) {
  const Handle access = file_access();
  return File({H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id()), "open it as HDF5"});
}

bool File::has(const std::string& name) const {
  return H5Lexists(file_.id(), name.c_str(), H5P_DEFAULT) > 0;
}

void File::set_attribute(const std::string& name, std::int64_t value) const {
  write_attribute(file_.id(), name, H5T_NATIVE_INT64, &value);
}

std::optional<std::int64_t> File::attribute(const std::string& name) const {
  if (H5Aexists(file_.id(), name.c_str()) <= 0) return std::nullopt;
  const Handle found(H5Aopen(file_.id(), name.c_str(), H5P_DEFAULT), "read " + name);
  const Handle space(H5Aget_space(found.id()), "read " + name);
  check(H5Sget_simple_extent_npoints(space.id()) == 1 ? 0 : -1, "read " + name);
  std::int64_t value = 0;
  check(H5Aread(found.id(), H5T_NATIVE_INT64, &value), "read " + name);
  return value;
}

void File::write_text(const std::string& name, const std::string& text) const {
  const char* const pointer = text.c_str();
  write_dataset(file_.id(), name, text_type().id(), {}, &pointer).close();
}

std::string File::read_text(const std::string& name) const {
  return read_texts(open_dataset(file_.id(), name), name).at(0);
}

void File::write_column(const std::string& name, const Column& column) const {
  const auto write = [&]<class Cell>(const std::vector<Cell>& cells) {
    if constexpr (std::is_same_v<Cell, std::string>) {
      std::vector<const char*> pointers;
      pointers.reserve(cells.size());
      for (const std::string& cell : cells) pointers.push_back(cell.c_str());
      return write_dataset(file_.id(), name, text_type().id(), {cells.size()}, pointers.data());
    } else {
      return write_dataset(file_.id(), name, native_type<Cell>(), {cells.size()}, cells.data());
    }
  };
  Handle dataset = std::visit(write, column.cells);
  if (const char* const unit = column.unit.c_str(); !column.unit.empty()) {
    write_attribute(dataset.id(), "units", text_type().id(), &unit);
  }
  dataset.close();
}

Column File::read_column(const std::string& name) const {
  const Handle dataset = open_dataset(file_.id(), name);
  const Handle type(H5Dget_type(dataset.id()), "read " + name);
  Column column{name.substr(name.find_last_of('/') + 1), "", {}};
  if (H5Tget_class(type.id()) == H5T_STRING) {
    column.cells = read_texts(dataset, name);
  } else if (H5Tget_class(type.id()) == H5T_FLOAT) {
    column.cells = read_all<double>(dataset, H5T_NATIVE_DOUBLE, name);
  } else {
    column.cells = read_all<std::int64_t>(dataset, H5T_NATIVE_INT64, name);
  }
  return column;
}

void File::write_table(const std::string& name, const Table& table) const {
  for (const Column& column : table.columns) write_column(name + "/" + column.name, column);
}

Table File::read_table(const std::string& name) const {
  std::vector<std::string> members;
  const auto collect = [](hid_t, const char* member, const H5L_info_t*, void* names) -> herr_t {
    static_cast<std::vector<std::string>*>(names)->emplace_back(member);
    return 0;
  };
  check(H5Literate_by_name(file_.id(), name.c_str(), H5_INDEX_NAME, H5_ITER_INC, nullptr, collect,
                           &members, H5P_DEFAULT),
        "read " + name);
  Table table;
  for (const std::string& member : members) {
    table.columns.push_back(read_column(fmt::format("{}/{}", name, member)));
  }
  return table;
}

template <class Element>
Array File::create_array(const std::string& name, std::size_t rows,
                         std::optional<std::size_t> width) const {
  std::vector<hsize_t> extents{rows};
  if (width) extents.push_back(*width);
  return Array(create_dataset(file_.id(), name, native_type<Element>(), extents));
}

Array File::open_array(const std::string& name) const {
  return Array(open_dataset(file_.id(), name));
}

template void Array::write(std::size_t, std::span<const char>) const;
template void Array::write(std::size_t, std::span<const double>) const;
template std::vector<char> Array::read(std::size_t, std::size_t) const;
template std::vector<double> Array::read(std::size_t, std::size_t) const;
template Array File::create_array<char>(const std::string&, std::size_t,
                                        std::optional<std::size_t>) const;
template Array File::create_array<double>(const std::string&, std::size_t,
                                          std::optional<std::size_t>) const;

}  // namespace tourney::hdf5
