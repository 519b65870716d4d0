// For libFuzzer. Most changes to bytes are not JSON, so it mostly changes whole values.
#include <random>

#include "../../core/cpp/format/parse.h"
#include "../../core/cpp/model/text.h"
#include "exercise.h"

namespace {

using actionline::Json;

constexpr const char* NUMBERS[] = {"0",    "1",      "2",    "-1",  "0.5",  "1e-9",
                                   "2e-9", "1e-300", "1e-4", "1e4", "1e15", "-1e15"};

void listValues(const Json& value, std::vector<const Json*>& values) {
  values.push_back(&value);
  for (const Json& inner : value) listValues(inner, values);
}

std::string withReplaced(const Json& value, const Json* old, const std::string& replacement) {
  if (&value == old) return replacement;
  if (!value.isNested()) return value.stringify();
  std::string json;
  for (const Json& inner : value) {
    json += json.empty() ? "" : ",";
    json += (value.isObject() ? actionline::jsonString(inner.key()) + ":" : "") + withReplaced(inner, old, replacement);
  }
  return value.isObject() ? "{" + json + "}" : "[" + json + "]";
}

/// `into` with one value changed: a number to an extreme one, an action to one of `from`, else to any of its kind.
std::string mutated(std::string_view into, std::string_view from, unsigned seed) {
  const auto target = actionline::parseJson(into);
  const auto source = actionline::parseJson(from);
  if (!target || !source) return {};
  std::vector<const Json*> places;
  std::vector<const Json*> values;
  listValues(*target.value()->root, places);
  listValues(*source.value()->root, values);
  std::minstd_rand random(seed);
  for (int tries = 0; tries < 200; tries++) {
    const Json& old = *places[random() % places.size()];
    const Json& other = *values[random() % values.size()];
    const bool areActions = old["type"] && other["type"] && old.key() != "ease" && other.key() != "ease";
    if (old.isNumber() && tries % 8 == 0 && old.key() != "version")
      return withReplaced(*places[0], &old, NUMBERS[random() % std::size(NUMBERS)]);
    if (areActions || (!old.key().empty() && old.key() == other.key()) || (old.isNumber() && other["random"]))
      return withReplaced(*places[0], &old, other.stringify());
  }
  return {};
}

std::string_view textOf(const uint8_t* bytes, size_t size) { return {reinterpret_cast<const char*>(bytes), size}; }

size_t put(const std::string& text, uint8_t* bytes, size_t room) {
  return text.size() > room ? 0 : text.copy(reinterpret_cast<char*>(bytes), room);
}

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t room);

size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t room, unsigned seed) {
  const size_t changed = seed % 5 ? put(mutated(textOf(bytes, size), textOf(bytes, size), seed), bytes, room) : 0;
  return changed ? changed : LLVMFuzzerMutate(bytes, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* one, size_t size, const uint8_t* other, size_t otherSize,
                                 uint8_t* bytes, size_t room, unsigned seed) {
  return put(mutated(textOf(one, size), textOf(other, otherSize), seed), bytes, room);
}

int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  exercise(textOf(bytes, size));
  return 0;
}
}
