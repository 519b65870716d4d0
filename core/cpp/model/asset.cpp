#include "asset.h"

#include "text.h"

namespace actionline {

bool isSound(const Json& asset) {
  const std::string_view uri = asset["uri"].text();
  if (uri.substr(0, 5) == "data:") return lowerCase(uri.substr(5, 6)) == "audio/";
  const std::string ending = lowerCase(uri.substr(uri.size() < 4 ? 0 : uri.size() - 4));
  return ending == ".wav" || ending == ".ogg" || ending == ".mp3";
}

bool isFont(const Json& asset) { return asset.written("font")["name"].isText(); }

Names frameNamesOf(const Json& asset) {
  Names names;
  for (const Json& frame : asset["frames"]) names.push_back(frame["name"].text());
  if (!asset["frames"] && !isSound(asset) && !isFont(asset)) names.push_back(asset["id"].text());
  return names;
}

}  // namespace actionline
