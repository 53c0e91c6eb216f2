#include "models/learners/learner.hpp"

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::models {

LearnerOptions::LearnerOptions(const std::vector<OptionSpec>& declared, const OptionValues& given) {
  for (const OptionSpec& option : declared) {
    const auto found = given.find(option.name);
    values_[option.name] =
        found == given.end() ? option.default_value : option.accept(found->second);
  }
}

const std::string& LearnerOptions::text(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) throw std::logic_error("the learner declares no option " + name);
  return found->second;
}

int LearnerOptions::integer(const std::string& name) const {
  return static_cast<int>(parse_integer(text(name)).value());
}

double LearnerOptions::real(const std::string& name) const {
  return parse_number(text(name)).value();
}

const Learner& find_learner(std::string_view name) {
  const auto found = std::ranges::find(learners(), lower_case(name), &Learner::name);
  if (found == learners().end()) {
    throw InputError(unknown_word("learner", name, names_of(learners())));
  }
  return *found;
}

void save_model(const Model& model, ArchiveWriter& archive) {
  archive.list(model.kind());
  model.save(archive);
}

ModelPointer load_model(ArchiveReader& archive) {
  return find_learner(archive.list<std::string>()).load(archive);
}

}  // namespace tourney::models
