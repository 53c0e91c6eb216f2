#pragma once

#include <cstdint>
#include <vector>

#include "base/values/option_spec.hpp"
#include "models/data/archive.hpp"
#include "models/data/matrix.hpp"

namespace tourney::models {

enum class Scale : std::uint8_t {
  /// Values stay as they are.
  raw,
  /// Values are shifted and scaled to a mean of 0 and a standard deviation of 1.
  standard,
  /// A value x becomes sign(x) log(1 + |x| / u), where u is a small value of the feature, and is
  /// then standardised. This suits counts and coefficients, which span many orders of magnitude.
  logarithmic,
};

/// Declares the option `scale` of a learner.
OptionSpec scale_option(Scale default_scale);
/// Reads the value of that option. Throws InputError for an unknown name.
Scale parse_scale(std::string_view name);

/// Turns features into a learner's inputs. A missing value becomes the median of the training part,
/// and a feature that is constant there becomes 0 unless the scale is raw.
class Scaling {
 public:
  Scaling(const Matrix& training, Scale scale);
  explicit Scaling(ArchiveReader& archive) : columns_(archive.list<std::vector<Column>>()) {}
  void save(ArchiveWriter& archive) const { archive.list(columns_); }

  /// Returns the number of features.
  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  /// Throws std::runtime_error unless `features` has as many columns as the training data had.
  [[nodiscard]] Matrix apply(Matrix features) const;

 private:
  struct Column {
    double median = 0;
    /// This is the u of the logarithm, or 0 if no logarithm is taken.
    double unit = 0;
    double centre = 0;
    double factor = 1;

    [[nodiscard]] double apply(double value) const;
  };

  std::vector<Column> columns_;
};

}  // namespace tourney::models
