#include "results/exchange/feature_rows.hpp"

#include "results/exchange/assembly.hpp"
#include "results/exchange/csv.hpp"

namespace tourney::results {

std::vector<Instance> read_feature_rows(const std::filesystem::path& file,
                                        const std::vector<std::string>& names) {
  const Sheet sheet = read_csv(file);
  std::vector<std::size_t> columns;
  columns.reserve(names.size());
  for (const std::string& name : names) columns.push_back(sheet.require({name}));
  const std::size_t name_column = instance_column(sheet);
  std::vector<Instance> instances;
  for (const Sheet::Row& row : sheet.rows) {
    Instance& instance = instances.emplace_back();
    instance.name = sheet.name(row, name_column);
    for (const std::size_t column : columns)
      instance.inspection.features.push_back(sheet.number(row, column));
  }
  return instances;
}

}  // namespace tourney::results
