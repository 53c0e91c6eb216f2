#include "orchestrator/farm/messages.hpp"

template <class... Alternatives>
struct nlohmann::adl_serializer<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;

  static void to_json(json& node, const Variant& value) {
    node = json::array();
    node.push_back(value.index());
    std::visit([&](const auto& held) { node.push_back(json(held)); }, value);
  }

  static void from_json(const json& node, Variant& value) {
    std::size_t index = 0;
    const auto read_if_chosen = [&]<class Alternative>() {
      if (node.at(0) == index++) node.at(1).get_to(value.template emplace<Alternative>());
    };
    (read_if_chosen.template operator()<Alternatives>(), ...);
  }
};

namespace tourney::orchestrator {

TOURNEY_ENCODE(WorkerInfo, host, cores);
TOURNEY_ENCODE(Request, worker, worker_info, outcomes, handed_back, wanted, leaving);
TOURNEY_ENCODE(Reply, tasks, dismissed, caps);

std::string encode(const Request& request) { return pack(request); }
std::string encode(const Reply& reply) { return pack(reply); }
Request decode_request(std::string_view bytes) { return unpack(bytes).get<Request>(); }
Reply decode_reply(std::string_view bytes) { return unpack(bytes).get<Reply>(); }

}  // namespace tourney::orchestrator
