#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace actionline {

/// A read-only part of a file, which lives as long as its project. Asking for what is not there gives a missing
/// value, so lookups chain: `node["pin"]["x"].text("left")`.
class Json {
 public:
  /// It is there, if only as null.
  explicit operator bool() const { return type_ != Type::Missing; }
  bool isNull() const { return type_ == Type::Null; }
  bool isBoolean() const { return type_ == Type::Boolean; }
  bool isNumber() const { return type_ == Type::Number; }
  bool isText() const { return type_ == Type::Text; }
  bool isList() const { return type_ == Type::List; }
  bool isObject() const { return type_ == Type::Object; }
  bool isNested() const { return isList() || isObject(); }

  bool boolean(bool otherwise = false) const { return isBoolean() ? number_ != 0 : otherwise; }
  double number(double otherwise = 0) const { return isNumber() ? number_ : otherwise; }
  std::string_view text(std::string_view otherwise = {}) const {
    return isText() ? std::string_view(text_, size_) : otherwise;
  }

  /// The items of a list, or the members of an object in the order in which JavaScript has them.
  const Json* begin() const { return isNested() ? items_ : nullptr; }
  const Json* end() const { return begin() + size(); }
  size_t size() const { return isNested() ? size_ : 0; }
  const Json& at(size_t index) const;

  /// A member. One that a later version of the format took the name of is missing: it means nothing in this file.
  const Json& operator[](std::string_view key) const;
  /// A member, whatever it means.
  const Json& written(std::string_view key) const;

  /// Its name, if it is a member.
  std::string_view key() const { return {key_, keySize_}; }
  const Json* parent() const { return parent_; }

  /// As JSON.stringify writes it.
  std::string stringify() const;

 private:
  friend class JsonBuilder;
  friend class Checker;
  enum class Type : uint8_t { Missing, Null, Boolean, Number, Text, List, Object };

  Type type_ = Type::Missing;
  /// Set while the file is checked, and never afterwards.
  mutable bool isNewer_ = false;
  uint32_t size_ = 0;
  uint32_t keySize_ = 0;
  /// In the nth member of an object: the index of the member that is nth by its key.
  uint32_t sorted_ = 0;
  const char* key_ = "";
  const Json* parent_ = nullptr;
  union {
    double number_ = 0;
    const char* text_;
    const Json* items_;
  };
};

inline constexpr Json MISSING_JSON{};

/// Owns a parsed file. Its values lie in flat blocks, so that no depth of nesting can overflow the stack.
struct JsonDocument {
  std::string text;
  std::vector<std::unique_ptr<Json[]>> blocks;
  const Json* root = &MISSING_JSON;
};

}  // namespace actionline
