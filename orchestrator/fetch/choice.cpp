#include "orchestrator/fetch/choice.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::orchestrator {
namespace {

/// Returns the requested names as the index spells them. Those that it lacks go to `unlisted`.
std::set<std::string> listed_spellings(const Index& index, const FetchRequest& request,
                                       std::vector<std::string>& unlisted) {
  std::vector<std::string> known;
  std::map<std::string, std::string> meanings;
  for (const Listing& listing : index.listings) {
    known.push_back(listing.name);
    meanings[lower_case(listing.name)] = listing.name;
    for (const std::string& file : listing.files) meanings.emplace(lower_case(file), listing.name);
  }
  std::set<std::string> spellings;
  for (const std::string& name : request.names) {
    const auto found = meanings.find(lower_case(name));
    if (found != meanings.end()) {
      spellings.insert(found->second);
    } else if (index.gaps.empty()) {
      throw InputError(unknown_word("instance", name, known, " in " + request.library));
    } else {
      unlisted.push_back(name);
    }
  }
  return spellings;
}

}  // namespace

Choice choose_instances(const Index& index, const FetchRequest& request) {
  Choice choice;
  if (request.names.empty()) choice.unlisted = index.gaps;
  const std::set<std::string> named = listed_spellings(index, request, choice.unlisted);
  std::set<std::string> seen;
  for (const Listing& listing : index.listings) {
    if (!request.names.empty() && !named.contains(listing.name)) continue;
    if (!seen.insert(listing.name).second) continue;
    const auto leave_out = [&](const std::string& reason) {
      choice.remarks.push_back(fmt::format("left out {}: {}", excerpt(listing.name), reason));
    };
    if (listing.size > request.max_size) {
      if (!named.empty()) leave_out(fmt::format("its size, {}, is above --max-vars", listing.size));
    } else if (!is_plain_name(listing.name)) {
      leave_out("that cannot be a file's name");
    } else if (listing.files.empty()) {
      leave_out("the library has it in no format that tourney reads");
    } else {
      choice.instances.push_back(listing);
    }
  }
  if (choice.instances.empty() && choice.unlisted.empty()) {
    throw InputError("nothing to fetch; " + (choice.remarks.empty()
                                                 ? "no instance is within --max-vars"
                                                 : list_some(choice.remarks)));
  }
  return choice;
}

}  // namespace tourney::orchestrator
