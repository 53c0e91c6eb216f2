#include "results/store/hdf5_datasets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "results/record/encoding.hpp"

namespace tourney::results::hdf5 {
namespace {

/// Chunks are small, because each is read whole to verify it. HDF5's cache holds sixteen of these.
constexpr std::size_t chunk_bytes = 1 << 16;
/// A column of texts that is larger than this is mostly padding, and is compressed.
constexpr std::size_t largest_plain_texts = 1 << 20;

std::size_t rows_in_chunk(std::size_t row_bytes) {
  return std::max<std::size_t>(1, chunk_bytes / row_bytes);
}

std::size_t size_of(const Handle& dataset, const std::string& name) {
  const Handle space(H5Dget_space(dataset.id()), "read " + name);
  return H5Sget_simple_extent_npoints(space.id());
}

TextCells read_varying_texts(const Handle& dataset, const std::string& name) {
  std::vector<char*> pointers(size_of(dataset, name));
  TextCells texts;
  if (pointers.empty()) return texts;
  check(H5Dread(dataset.id(), text_type(H5T_VARIABLE).id(), H5S_ALL, H5S_ALL, H5P_DEFAULT,
                pointers.data()),
        "read " + name);
  texts.reserve(pointers.size());
  for (char* pointer : pointers) {
    texts.emplace_back(pointer == nullptr ? "" : pointer);
    H5free_memory(pointer);
  }
  return texts;
}

}  // namespace

void check(std::int64_t result, std::string_view action) {
  if (result >= 0) return;
  const int cause = errno;
  const bool disk = cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO ||
                    cause == EACCES || cause == EROFS;
  throw std::runtime_error(
      fmt::format("cannot {}{}{}", action, disk ? ": " : "", disk ? std::strerror(cause) : ""));
}

Handle make_space(const std::vector<hsize_t>& extents) {
  return {H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr),
          "make a space"};
}

Handle text_type(std::size_t size) {
  Handle type(H5Tcopy(H5T_C_S1), "make a type");
  H5Tset_size(type.id(), size);
  H5Tset_cset(type.id(), H5T_CSET_UTF8);
  return type;
}

Handle create_dataset(hid_t file, const std::string& name, hid_t type,
                      const std::vector<hsize_t>& extents) {
  const Handle links(H5Pcreate(H5P_LINK_CREATE), "make a link");
  H5Pset_create_intermediate_group(links.id(), 1);
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE), "make a dataset");
  H5Pset_obj_track_times(layout.id(), false);
  if (!extents.empty() && std::ranges::count(extents, 0) == 0) {
    const std::size_t row_bytes = H5Tget_size(type) * (extents.size() > 1 ? extents[1] : 1);
    std::vector<hsize_t> chunk = extents;
    // The last chunk takes as much room as any, so all are about equally full.
    const hsize_t chunks = 1 + (extents[0] - 1) / rows_in_chunk(row_bytes);
    chunk[0] = 1 + (extents[0] - 1) / chunks;
    H5Pset_chunk(layout.id(), static_cast<int>(chunk.size()), chunk.data());
    if (H5Tget_class(type) == H5T_STRING && extents[0] * row_bytes > largest_plain_texts) {
      H5Pset_deflate(layout.id(), 1);
    }
    H5Pset_fletcher32(layout.id());
  }
  return {H5Dcreate2(file, name.c_str(), type, make_space(extents).id(), links.id(), layout.id(),
                     H5P_DEFAULT),
          "write " + name};
}

Selection select_rows(const Handle& dataset, hsize_t first, hsize_t rows, hsize_t width) {
  Handle stored(H5Dget_space(dataset.id()), "select rows");
  const int rank = H5Sget_simple_extent_ndims(stored.id());
  check(rank == 1 || rank == 2 ? 0 : -1, "select rows");
  const std::array<hsize_t, 2> start{first, 0};
  const std::array<hsize_t, 2> count{rows, width};
  check(H5Sselect_hyperslab(stored.id(), H5S_SELECT_SET, start.data(), nullptr, count.data(),
                            nullptr),
        "select rows");
  return {make_space({rows * width}), std::move(stored)};
}

Handle write_texts(hid_t file, const std::string& name, const TextCells& texts) {
  std::size_t width = 1;
  for (const std::string& text : texts) width = std::max(width, as_utf8(text).size() + 1);
  const Handle type = text_type(width);
  Handle dataset = create_dataset(file, name, type.id(), {texts.size()});
  std::string padded;
  for (std::size_t first = 0; first < texts.size(); first += rows_in_chunk(width)) {
    const std::size_t rows = std::min(rows_in_chunk(width), texts.size() - first);
    padded.assign(rows * width, '\0');
    for (std::size_t row = 0; row < rows; ++row)
      as_utf8(texts[first + row]).copy(&padded[row * width], width);
    const Selection spaces = select_rows(dataset, first, rows, 1);
    check(H5Dwrite(dataset.id(), type.id(), spaces.memory.id(), spaces.stored.id(), H5P_DEFAULT,
                   padded.data()),
          "write " + name);
  }
  return dataset;
}

TextCells read_texts(const Handle& dataset, const std::string& name) {
  const Handle type(H5Dget_type(dataset.id()), "read " + name);
  check(H5Tget_class(type.id()) == H5T_STRING ? 0 : -1, "read " + name);
  if (H5Tis_variable_str(type.id()) > 0) return read_varying_texts(dataset, name);
  const std::size_t width = H5Tget_size(type.id());
  const std::size_t size = size_of(dataset, name);
  TextCells texts;
  std::string padded;
  while (texts.size() < size) {
    const std::size_t rows = std::min(rows_in_chunk(width), size - texts.size());
    padded.resize(rows * width);
    if (rows == size) {
      check(H5Dread(dataset.id(), type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, padded.data()),
            "read " + name);
    } else {
      const Selection spaces = select_rows(dataset, texts.size(), rows, 1);
      check(H5Dread(dataset.id(), type.id(), spaces.memory.id(), spaces.stored.id(), H5P_DEFAULT,
                    padded.data()),
            "read " + name);
    }
    for (std::size_t start = 0; start < padded.size(); start += width) {
      texts.emplace_back(&padded[start], ::strnlen(&padded[start], width));
    }
  }
  return texts;
}

}  // namespace tourney::results::hdf5
