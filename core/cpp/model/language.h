#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace actionline {

constexpr std::string_view A_LANGUAGE = "a language tag such as \"de\" or \"pt-BR\"";

/// The tags that JavaScript's `Intl` takes, short of their rarer parts.
bool isLanguageTag(std::string_view tag);

/// "de" for "de-AT", and nothing for "de".
std::string_view widerLanguage(std::string_view tag);

/// `decimals` are all shown. Without them, a number has as many as it needs. Without a language it has no separators,
/// and with one that is not in the table it has those of English.
std::string formatNumber(double value, std::optional<int> decimals, std::string_view language);

}  // namespace actionline
