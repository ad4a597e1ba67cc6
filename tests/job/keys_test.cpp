#include "job/keys.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <cmath>
#include <set>

#include "job/mentions.hpp"
#include "job/validate.hpp"

namespace gridtour {
namespace {

/// A value that the key allows, as a job file writes it and as the table holds it.
std::pair<std::string, KeyValue> sample_of(const Key& key) {
  const std::uint64_t most = key.range.most_whole();
  if (key.type == KeyType::flag) return {"true", true};
  if (key.is_real()) return {fmt::format("{}", key.range.most), key.range.most};
  if (key.type == KeyType::whole) return {std::to_string(most), most};
  if (key.type == KeyType::choice) return {fmt::format("\"{}\"", key.choices.back()), most};
  return {"\"words\"", std::string_view("words")};
}

/// `form` is a job file with a gap for one key and its value.
template <class Owner, class Find>
void expect_read(std::string_view form, Find owner_in) {
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    if (!key.is_plain()) continue;
    const auto [text, value] = sample_of(key);
    Job job;
    apply_job_keys(fmt::format(fmt::runtime(form), fmt::format("\"{}\": {}", key.name, text)), job);
    EXPECT_TRUE(key.get(owner_in(job)) == value) << key.name;
    for (const KeyOf<Owner>& other : keys_of<Owner>()) {
      if (&other == &key || !other.is_plain()) continue;
      EXPECT_TRUE(other.get(owner_in(job)) == other.get(Owner{})) << key.name << " " << other.name;
    }
  }
}

template <class Owner, class Find>
void expect_validated(Find owner_in) {
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    if (!key.is_real()) continue;
    for (const double bad : {key.range.least - 1, key.range.most * 2, std::nan("")}) {
      Job job{.targets = {Target{}}, .depots = {Position()}};
      key.set(owner_in(job), bad);
      EXPECT_THROW((validate(job), validate(job.options)), InputError) << key.name << " " << bad;
    }
  }
}

Job& the_job(Job& job) { return job; }
Options& the_options(Job& job) { return job.options; }
Agent& first_agent(Job& job) { return job.agents.at(0); }
Target& first_target(Job& job) { return job.targets.at(0); }
TargetRules& first_rules(Job& job) { return first_target(job).rules.edit(); }
Delivery& first_delivery(Job& job) {
  std::optional<Delivery>& to = first_rules(job).to;
  return to ? *to : to.emplace();
}

TEST(Keys, AJobFileSetsEachPlainKeyAndNoOther) {
  expect_read<Job>("{{{}}}", the_job);
  expect_read<Options>("{{{}}}", the_options);
  expect_read<Agent>(R"({{"agents": [{{{}}}]}})", first_agent);
  expect_read<Target>(R"({{"targets": [{{"at": [0, 0], {}}}]}})", first_target);
  expect_read<TargetRules>(R"({{"targets": [{{"at": [0, 0], {}}}]}})", first_rules);
  expect_read<Delivery>(R"({{"targets": [{{"at": [0, 0], "to": {{"at": [1, 0], {}}}}}]}})",
                        first_delivery);
}

TEST(Keys, AJobMadeInCodeIsHeldToTheRanges) {
  expect_validated<Job>(the_job);
  expect_validated<Options>(the_options);
  expect_validated<Agent>(first_agent);
  expect_validated<Target>(first_target);
  expect_validated<TargetRules>(first_rules);
  expect_validated<Delivery>(first_delivery);
  for (const int threads : {-1, 0, 1025}) {
    EXPECT_THROW(validate(Options{.threads = threads}), InputError) << threads;
  }
}

TEST(Keys, NamesInAJobFileAreDistinct) {
  std::set<std::string_view> names(kOtherMentions.begin(), kOtherMentions.end());
  for (const Key& key : keys_of<Job>()) EXPECT_TRUE(names.insert(key.name).second) << key.name;
  for (const Key& key : keys_of<Options>()) EXPECT_TRUE(names.insert(key.name).second) << key.name;
}

TEST(Mentions, OnlyTheLibrarysOwnAreRespelled) {
  const auto spelled = [](std::string_view message) {
    return respelled(message, [](const Mention& mention) {
      return fmt::format("<{}|{}{}>", mention.name, mention.value, mention.is_heading ? "!" : "");
    });
  };
  EXPECT_EQ(spelled("`snap`: `columns=a=b`, `seed`"), "<snap|!>: <columns|a=b>, <seed|>");
  EXPECT_EQ(spelled("a`b.txt: `other` `snap` `"), "a`b.txt: `other` <snap|> `");
  EXPECT_EQ(spelled(R"("a `snap` b", so `snap`)"), R"("a `snap` b", so <snap|>)");
  EXPECT_EQ(spelled(R"("6" nail"; `snap` or "x")"), R"("6" nail"; <snap|> or "x")");
  EXPECT_EQ(respelled("`snap`", nullptr), "`snap`");
}

}  // namespace
}  // namespace gridtour
