#include "flags.h"

#include <algorithm>

#include "../model/fault.h"
#include "../model/limits.h"
#include "../model/text.h"

namespace actionline::sample {
namespace {

struct Flag {
  std::string_view name;
  /// What the help calls its value. A switch has none.
  std::string_view value;
  std::string_view about;
  bool mayRepeat = false;
};

constexpr Flag FLAGS[] = {
    {"--at", "TIMES", "seconds, with commas between them: 0,0.5", true},
    {"--clip", "NAME", "the clip to play; the first if left out"},
    {"--node", "ID", "only this node; may be repeated", true},
    {"--param", "NAME=VALUE", "sets a parameter; may be repeated", true},
    {"--seed", "NUMBER", "for random numbers and Shake; 0 if left out"},
    {"--screen", "WxH", "the screen's size, such as 390x844; the stage's if left out"},
    {"--safe-area", "T,R,B,L", "its insets from the top, right, bottom and left"},
    {"--language", "TAG", "the language of the texts, such as de"},
    {"--machines", "", "run the machines in place of a clip; each flag below does too"},
    {"--send", "TIME:SIGNAL", "sends a signal; may be repeated", true},
    {"--set", "TIME:NAME=VALUE", "changes a parameter; may be repeated", true},
    {"--take", "NAME", "replays a take that was recorded in the editor"},
    {"--json", "", "print JSON"},
    {"--help", "", "print this"},
};

std::vector<std::string> splitAt(std::string text, char separator) {
  std::vector<std::string> pieces;
  text += separator;
  for (size_t start = 0; start < text.size(); start += pieces.back().size() + 1)
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
  return pieces;
}

bool isDecimal(std::string_view text) {
  const auto skip = [&text](std::string_view signs, size_t longest = std::string_view::npos) {
    const size_t length = std::min({text.find_first_not_of(signs), text.size(), longest});
    text.remove_prefix(length);
    return length;
  };
  constexpr std::string_view DIGITS = "0123456789";
  skip(" \t\n");
  skip("+-", 1);
  size_t digits = skip(DIGITS);
  if (skip(".", 1)) digits += skip(DIGITS);
  if (skip("eE", 1)) {
    skip("+-", 1);
    if (!skip(DIGITS)) return false;
  }
  skip(" \t\n");
  return digits && text.empty();
}

Result<double> timeIn(std::string_view text, const std::string& what) {
  const Result<double> time = numberIn(text, what);
  return time && time.value() < 0 ? badArgument(what, "0 or more", time.value()) : time;
}

Result<Param> paramIn(const std::string& pair, const Params& defaults, const Error& wrongForm) {
  const size_t equals = pair.find('=');
  if (equals == pair.npos) return wrongForm;
  const std::string name = pair.substr(0, equals);
  const ParamValue* usual = defaults.find(name);
  if (!usual || usual->isText) return Param{name, pair.substr(equals + 1)};
  const Result<double> number = numberIn(pair.substr(equals + 1), "parameter " + quote(name));
  if (!number) return number.error();
  return Param{name, number.value()};
}

}  // namespace

Result<Flags> Flags::parse(const std::vector<std::string>& args) {
  Flags flags;
  for (auto arg = args.begin(); arg != args.end(); ++arg) {
    if (*arg == "--") {
      flags.files.insert(flags.files.end(), arg + 1, args.end());
      break;
    }
    if (arg->size() < 2 || arg->front() != '-') {
      flags.files.push_back(*arg);
      continue;
    }
    const size_t equals = arg->find('=');
    const std::string name = *arg == "-h" ? "--help" : arg->substr(0, equals);
    const Flag* flag =
        std::find_if(std::begin(FLAGS), std::end(FLAGS), [&](const Flag& each) { return each.name == name; });
    if (flag == std::end(FLAGS)) return refusal(unknownName("flag", name, namesOf(FLAGS)));
    std::vector<std::string>& values = flags.values_[flag->name];
    if (!values.empty() && !flag->mayRepeat) return refusal(name + " is given twice");
    if (flag->value.empty()) {
      if (equals != arg->npos) return refusal(name + " takes no value");
    } else if (equals != arg->npos) {
      values.push_back(arg->substr(equals + 1));
    } else if (++arg == args.end() || (arg->size() > 1 && arg->front() == '-')) {
      return refusal(name + " needs a value. For one that starts with a dash, write " + name + "=-VALUE");
    } else {
      values.push_back(*arg);
    }
  }
  return flags;
}

std::string Flags::help() {
  std::string text =
      "Usage: actionline-sample FILE --at TIMES\n\nIt prints the nodes' poses at some times of a clip, or of the "
      "machines.\n\n";
  for (const Flag& flag : FLAGS) {
    std::string term = "  " + std::string(flag.name) + " " + std::string(flag.value);
    term.resize(26, ' ');
    text += term.append(flag.about) + "\n";
  }
  return text;
}

std::vector<std::string> Flags::all(std::string_view name) const {
  return has(name) ? values_.find(name)->second : std::vector<std::string>();
}

std::string Flags::one(std::string_view name, std::string_view otherwise) const {
  return has(name) ? all(name).front() : std::string(otherwise);
}

Result<double> numberIn(std::string_view text, std::string_view what) {
  if (isDecimal(text) && std::abs(parseDecimal(text)) <= limits::MAGNITUDE) return parseDecimal(text);
  return refusal(std::string(what) + " " + mustBe("a number within ±1e15", text));
}

Result<std::vector<double>> timesIn(const Flags& flags) {
  if (!flags.has("--at")) return refusal("sample needs --at, such as --at 0,0.5");
  std::vector<double> times;
  for (const std::string& list : flags.all("--at")) {
    for (const std::string& text : splitAt(list, ',')) {
      const Result<double> time = timeIn(text, "each time of --at");
      if (!time) return time.error();
      times.push_back(time.value());
    }
  }
  return times;
}

Result<std::optional<Screen>> screenIn(const Flags& flags) {
  if (!flags.has("--screen") && flags.has("--safe-area")) return refusal("--safe-area needs --screen");
  if (!flags.has("--screen")) return std::optional<Screen>();
  std::string size = lowerCase(flags.one("--screen"));
  if (const size_t at = size.find("×"); at != size.npos) size.replace(at, std::string_view("×").size(), "x");
  std::vector<std::string> texts = splitAt(size, 'x');
  if (texts.size() != 2) return refusal("--screen " + mustBe("WIDTHxHEIGHT, such as 390x844", flags.one("--screen")));
  for (const std::string& inset : splitAt(flags.one("--safe-area", "0,0,0,0"), ',')) texts.push_back(inset);
  if (texts.size() != 6) return refusal("--safe-area " + mustBe("TOP,RIGHT,BOTTOM,LEFT", flags.one("--safe-area")));
  std::vector<double> numbers;
  for (const std::string& text : texts) {
    const Result<double> number =
        numberIn(text, numbers.size() < 2 ? "each side of --screen" : "each inset of --safe-area");
    if (!number) return number.error();
    numbers.push_back(number.value());
  }
  const std::optional<Screen> screen = Screen{numbers[0], numbers[1], {numbers[2], numbers[3], numbers[4], numbers[5]}};
  if (const Result<> checked = checkScreen(screen); !checked) return checked.error();
  return screen;
}

Result<Params> paramsIn(const Flags& flags, const Params& defaults) {
  Params params;
  for (const std::string& pair : flags.all("--param")) {
    const Result<Param> param = paramIn(pair, defaults, refusal("--param " + mustBe("NAME=VALUE", pair)));
    if (!param) return param.error();
    params.set(param.value().name, param.value().value);
  }
  return params;
}

Result<std::vector<TimedInput>> inputsIn(const Flags& flags, const Params& defaults) {
  std::vector<TimedInput> inputs;
  for (const bool isSet : {true, false}) {
    const std::string flag = isSet ? "--set" : "--send";
    for (const std::string& value : flags.all(flag)) {
      const Error wrongForm = refusal(flag + " " + mustBe(isSet ? "TIME:NAME=VALUE" : "TIME:SIGNAL", value));
      const size_t colon = value.find(':');
      if (colon == value.npos) return wrongForm;
      const Result<double> time = timeIn(value.substr(0, colon), "the time of " + flag);
      if (!time) return time.error();
      const Result<Param> param =
          isSet ? paramIn(value.substr(colon + 1), defaults, wrongForm) : Param{value.substr(colon + 1), 0};
      if (!param) return param.error();
      inputs.push_back({time.value(), isSet ? TimedInput::Call::Set : TimedInput::Call::Send, param.value().name,
                        param.value().value});
    }
  }
  return inputs;
}

}  // namespace actionline::sample
