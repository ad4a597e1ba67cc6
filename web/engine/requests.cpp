// The one entry point, which turns every failure into a reply.
#include "requests.hpp"

#include <fmt/format.h>
#include <gridtour/gridtour.hpp>

#include <fstream>
#include <map>
#include <new>

#include "cli/spelling.hpp"
#include "io/tables/table_header.hpp"
#include "job/keys.hpp"
#include "job/mentions.hpp"

namespace gridtour::web {
namespace {

Message answer(const Message& request) {
  static const std::map<std::string, Message (*)(const Message&)> handlers{
      {"describe", describe},   {"survey", survey},   {"table", preview_table},
      {"floor", preview_floor}, {"job", preview_job}, {"plan", plan},
      {"write", write},         {"pack", pack}};
  return handlers.at(request.at("ask"))(request);
}

std::string reply_to(const char* request) {
  const auto text_of = [](const Message& reply) {
    return reply.dump(-1, ' ', false, Message::error_handler_t::replace);
  };
  const auto failure = [&](std::string_view kind, std::string_view text) {
    return text_of({{"failure", {{"kind", kind}, {"text", marked(text)}}}});
  };
  try {
    return text_of(answer(Message::parse(request)));
  } catch (const InputError& error) {
    return failure("input", error.what());
  } catch (const std::bad_alloc&) {
    return failure("memory", "");
  } catch (const std::length_error&) {  // More than 32 bits can count.
    return failure("memory", "");
  } catch (const std::exception& error) {
    return failure("internal", error.what());
  }
}

}  // namespace

Message describe(const Message& /*request*/) {
  Message keys = Message::object();
  const auto add_all = [&](const auto& table) {
    for (const Key& key : table) {
      keys[std::string(key.name)] = cli::option_for(key.name);
    }
  };
  add_all(keys_of<Job>());
  add_all(keys_of<Options>());
  const auto roles = io::role_names();
  return {{"version", version()},
          {"options", keys},
          {"roles", std::vector(roles.begin(), roles.end())}};
}

Job job_of(const Message& keys) {
  Job job;
  apply_job_keys(keys.dump(), job);
  job.source.clear();  // Else the map's name would begin every message.
  return job;
}

std::string marked(std::string_view message) {
  return respelled(message, [](const Mention& mention) {
    return fmt::format("\1{}={}\2", mention.name, mention.value);
  });
}

std::string attached(const std::string& name, std::string_view bytes) {
  std::string path = std::string(kOutputFolder) + name;
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) throw std::bad_alloc();
  return path;
}

}  // namespace gridtour::web

/// The reply is good until the next call.
extern "C" const char* gridtour_answer(const char* request) {
  static std::string reply;
  reply = gridtour::web::reply_to(request);
  return reply.c_str();
}
