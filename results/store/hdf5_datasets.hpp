#pragma once

#include <hdf5.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/store/hdf5.hpp"

// How datasets are laid out so that every stored value is under a checksum which any HDF5 library
// verifies with no plug-in. For hdf5.cpp alone.

namespace tourney::results::hdf5 {

/// Throws, naming `action`, if `result` is HDF5's sign of failure.
void check(std::int64_t result, std::string_view action);

/// Scalar if there are no extents.
Handle make_space(const std::vector<hsize_t>& extents);
/// UTF-8 text in `size` bytes, or in H5T_VARIABLE.
Handle text_type(std::size_t size);

/// In chunks with a Fletcher checksum each, unless it is empty or a scalar.
Handle create_dataset(hid_t file, const std::string& name, hid_t type,
                      const std::vector<hsize_t>& extents);

/// The spaces, in memory and in the file, of some whole rows.
struct Selection {
  Handle memory;
  Handle stored;
};
Selection select_rows(const Handle& dataset, hsize_t first, hsize_t rows, hsize_t width);

/// Texts are padded to one length, since those of varying length lie in a heap that has no
/// checksums. Bytes that are not UTF-8 are replaced.
Handle write_texts(hid_t file, const std::string& name, const TextCells& texts);
/// Of either kind of length.
TextCells read_texts(const Handle& dataset, const std::string& name);

}  // namespace tourney::results::hdf5
