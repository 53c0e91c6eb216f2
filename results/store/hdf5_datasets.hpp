#pragma once

#include <hdf5.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/store/hdf5.hpp"

// These functions lay out datasets so that every stored value is under a checksum, which any HDF5
// library verifies with no plug-in. Only hdf5.cpp uses them.

namespace tourney::results::hdf5 {

/// Throws std::runtime_error, naming `action`, if `result` is negative, which is how HDF5 fails. If
/// errno points to the disk, the message gives that cause.
void check(std::int64_t result, std::string_view action);

/// Returns a dataspace with these extents, or a scalar one if there are none.
Handle make_space(const std::vector<hsize_t>& extents);
/// Returns the type of UTF-8 text in `size` bytes. H5T_VARIABLE gives text of varying length.
Handle text_type(std::size_t size);

/// Creates a dataset. Unless it is empty or a scalar, it has chunks with a Fletcher checksum each.
Handle create_dataset(hid_t file, const std::string& name, hid_t type,
                      const std::vector<hsize_t>& extents);

/// These two dataspaces select the same whole rows, in memory and in the file.
struct Selection {
  Handle memory;
  Handle stored;
};
Selection select_rows(const Handle& dataset, hsize_t first, hsize_t rows, hsize_t width);

/// Writes texts padded to one length, because texts of varying length lie in a heap that has no
/// checksums. Bytes that are not UTF-8 are replaced.
Handle write_texts(hid_t file, const std::string& name, const TextCells& texts);
/// Reads texts of either fixed or varying length.
TextCells read_texts(const Handle& dataset, const std::string& name);

}  // namespace tourney::results::hdf5
