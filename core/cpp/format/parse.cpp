// The only file that includes RapidJSON.
#include "parse.h"

#include <algorithm>

#include "../model/fault.h"
#include "../model/limits.h"
#include "../model/text.h"

// A namespace of its own, so that a game can link another version of RapidJSON, or the same with other settings.
#define RAPIDJSON_NAMESPACE actionline_rapidjson
// Version 1.1 adds to a null pointer before it first allocates its stack.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#if defined(ACTIONLINE_COCOS_JSON)
#include <json/encodedstream.h>
#include <json/error/en.h>
#include <json/memorystream.h>
#include <json/reader.h>
#else
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#endif
#if defined(__clang__)
#pragma clang attribute pop
#endif

namespace actionline {

namespace rapid = actionline_rapidjson;

/// Makes a document of what RapidJSON's reader finds. The names in capitals are those of its handler interface.
class JsonBuilder : public rapid::BaseReaderHandler<rapid::UTF8<>, JsonBuilder> {
 public:
  explicit JsonBuilder(JsonDocument& document) : document_(document) {}

  bool Null() { return add(Json::Type::Null); }
  bool Bool(bool value) { return addNumber(Json::Type::Boolean, value); }
  /// RapidJSON 1.1 does not round every number to the nearest double, even at full precision.
  bool RawNumber(const char* text, rapid::SizeType size, bool) {
    return addNumber(Json::Type::Number, parseDecimal({text, size}));
  }
  bool String(const char* text, rapid::SizeType size, bool) {
    add(Json::Type::Text);
    open_.back().text_ = text;
    open_.back().size_ = size;
    return true;
  }
  bool Key(const char* text, rapid::SizeType size, bool) {
    key_ = {text, size};
    return true;
  }
  bool StartObject() { return start(Json::Type::Object); }
  bool StartArray() { return start(Json::Type::List); }
  bool EndObject(rapid::SizeType count) {
    const size_t first = open_.size() - count;
    arrangeMembers(first);
    return finish(first);
  }
  bool EndArray(rapid::SizeType count) { return finish(open_.size() - count); }

  const Json* root() { return store(0); }

 private:
  static constexpr size_t BLOCK_SIZE = 256;

  bool add(Json::Type type) {
    Json& value = open_.emplace_back();
    value.type_ = type;
    value.key_ = key_.data();
    value.keySize_ = static_cast<uint32_t>(key_.size());
    key_ = "";
    return true;
  }

  bool addNumber(Json::Type type, double number) {
    add(type);
    open_.back().number_ = number;
    return true;
  }

  /// The loader counts the parts exactly, and names the place. This only keeps a hopeless file from filling the memory.
  bool start(Json::Type type) { return ++parts_ <= 4 * limits::PARTS && add(type); }

  bool finish(size_t first) {
    open_[first - 1].size_ = static_cast<uint32_t>(open_.size() - first);
    const Json* items = store(first);
    open_.back().items_ = items;
    return true;
  }

  /// Moves the open values from `first` on to their last place.
  Json* store(size_t first) {
    const size_t count = open_.size() - first;
    if (count > room_) {
      room_ = std::max(count, BLOCK_SIZE);
      free_ = document_.blocks.emplace_back(std::make_unique<Json[]>(room_)).get();
    }
    Json* stored = free_;
    for (size_t index = first; index < open_.size(); index++, free_++, room_--) {
      *free_ = open_[index];
      for (const Json& inner : *free_) const_cast<Json&>(inner).parent_ = free_;
    }
    open_.resize(first);
    return stored;
  }

  /// Where JavaScript puts a key: those that are indices first, by their value.
  static double rankOf(std::string_view key) {
    const bool isIndex = !key.empty() && key.size() <= 10 && (key[0] != '0' || key.size() == 1) &&
                         key.find_first_not_of("0123456789") == std::string_view::npos;
    return isIndex ? std::min(parseDecimal(key), 4294967295.0) : 4294967295.0;
  }

  /// Sorts `order_` by key, and then by place.
  void sortKeys(size_t first) {
    order_.clear();
    for (size_t index = first; index < open_.size(); index++) order_.push_back(static_cast<uint32_t>(index - first));
    std::sort(order_.begin(), order_.end(), [&](uint32_t a, uint32_t b) {
      const int apart = open_[first + a].key().compare(open_[first + b].key());
      return apart ? apart < 0 : a < b;
    });
  }

  /// Gives the members the order that JSON.parse does. A key that is repeated has its first place and its last value.
  void arrangeMembers(size_t first) {
    const auto members = open_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto isBefore = [](const Json& a, const Json& b) { return rankOf(a.key()) < rankOf(b.key()); };
    if (!std::is_sorted(members, open_.end(), isBefore)) std::stable_sort(members, open_.end(), isBefore);
    sortKeys(first);
    bool hasRepeats = false;
    for (size_t index = order_.size(); index-- > 1;) {
      if (members[order_[index - 1]].key() != members[order_[index]].key()) continue;
      members[order_[index - 1]] = members[order_[index]];
      members[order_[index]] = Json();
      hasRepeats = true;
    }
    if (hasRepeats) {
      open_.erase(std::remove_if(members, open_.end(), [](const Json& member) { return !member; }), open_.end());
      sortKeys(first);
    }
    for (size_t index = 0; index < order_.size(); index++) open_[first + index].sorted_ = order_[index];
  }

  JsonDocument& document_;
  /// The containers that have not been closed, each followed by what it holds so far.
  std::vector<Json> open_;
  std::vector<uint32_t> order_;
  std::string_view key_ = "";
  size_t parts_ = 0;
  Json* free_ = nullptr;
  size_t room_ = 0;
};

namespace {

size_t lineOfEnd(std::string_view text) { return static_cast<size_t>(std::count(text.begin(), text.end(), '\n')) + 1; }

/// Without a byte order mark. What is not Unicode is refused rather than garbled.
Result<std::string> decodeText(std::string_view bytes) {
  rapid::MemoryStream memory(bytes.data(), bytes.size());
  rapid::AutoUTFInputStream<unsigned, rapid::MemoryStream> input(memory);
  std::string text;
  if (input.GetType() == rapid::kUTF8) return text.assign(bytes.substr(input.HasBOM() ? 3 : 0));
  if (input.GetType() != rapid::kUTF16LE && input.GetType() != rapid::kUTF16BE) return Error{"$", "not a text file"};
  std::u16string units((bytes.size() + 1) / 2 - input.HasBOM(), 0);
  for (char16_t& unit : units) unit = static_cast<char16_t>(input.Take());
  return toUtf8(units);
}

/// `before` is the text up to the fault.
std::string syntaxFault(rapid::ParseErrorCode code, std::string_view before) {
  if (code == rapid::kParseErrorTermination) return "the file is " + pastLimit(limits::PARTS, "parts");
  const std::string line = std::to_string(lineOfEnd(before));
  const size_t column = toUtf16(before.substr(before.rfind('\n') + 1)).size() + 1;
  return "not valid JSON at line " + line + ", column " + std::to_string(column) + ": " + rapid::GetParseError_En(code);
}

/// Where the first byte that is not UTF-8 lies, or the text's size.
size_t validLength(const std::string& text) {
  rapid::MemoryStream input(text.data(), text.size());
  for (size_t at = 0; at < text.size(); at = input.Tell()) {
    unsigned code = 0;
    if (!rapid::UTF8<>::Decode(input, &code)) return at;
  }
  return text.size();
}

}  // namespace

Result<std::shared_ptr<const JsonDocument>> parseJson(std::string_view bytes) {
  Result<std::string> decoded = decodeText(bytes);
  if (!decoded) return decoded.error();
  const auto document = std::make_shared<JsonDocument>();
  std::string& text = document->text = std::move(decoded).value();
  const bool hasZero = text.find('\0') != std::string::npos;
  if (const size_t valid = validLength(text); valid < text.size()) {
    if (!valid || hasZero) return Error{"$", "not a text file"};
    const std::string line = std::to_string(lineOfEnd(std::string_view(text).substr(0, valid)));
    return Error{"$", "line " + line + " is not UTF-8 text; save the file as UTF-8"};
  }
  if (text.find_first_not_of(" \t\r\n\v\f") == std::string::npos) return Error{"$", "the file is empty"};

  JsonBuilder builder(*document);
  rapid::InsituStringStream stream(text.data());
  constexpr unsigned FLAGS = rapid::kParseInsituFlag | rapid::kParseIterativeFlag | rapid::kParseNumbersAsStringsFlag;
  rapid::ParseResult parsed = rapid::Reader().Parse<FLAGS>(stream, builder);
  // The reader takes a zero byte for the end.
  if (parsed && hasZero) parsed.Set(rapid::kParseErrorDocumentRootNotSingular, stream.Tell());
  // Parsing in place has changed the text, so it is decoded again.
  if (!parsed) return Error{"$", syntaxFault(parsed.Code(), decodeText(bytes).value().substr(0, parsed.Offset()))};
  document->root = builder.root();
  return std::shared_ptr<const JsonDocument>(document);
}

}  // namespace actionline
