#include "tests/workers/minlp/ampl_oracle.hpp"

#include <cmath>

// It must come last.
#include <asl.h>

namespace tourney::minlp {

AmplReading read_with_ampl(const std::string& file, std::vector<double> point) {
  ASL* asl = ASL_alloc(ASL_read_fg);
  fg_read(jac0dim(file.c_str(), static_cast<ftnlen>(file.size())), 0);
  AmplReading reading;
  reading.bounds.assign(LUv, LUv + 2L * n_var);
  if (n_con > 0) reading.bounds.insert(reading.bounds.end(), LUrhs, LUrhs + 2L * n_con);
  for (int index = 0; index < n_con + (n_obj > 0 ? 1 : 0); ++index) {
    fint error = 0;
    const double value =
        index < n_con ? conival(index, point.data(), &error) : objval(0, point.data(), &error);
    reading.values.push_back(error == 0 ? value : std::nan(""));
  }
  ASL_free(&asl);
  return reading;
}

}  // namespace tourney::minlp
