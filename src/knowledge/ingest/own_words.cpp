#include "knowledge/ingest/own_words.hpp"

#include <format>
#include <ranges>
#include <set>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "knowledge/ingest/written_dates.hpp"

namespace vouch::ingest {
namespace {

using formats::Block;
using text::Pattern;

constexpr std::size_t kOpeningLines = 12;
constexpr std::size_t kLongestOpeningLine = 400;

// A sentence or an article starts with these. After a quotation mark they would speak of another document.
constexpr std::string_view kThisInChinese =
    R"((?:^|[。;,、)条 .])本(?:实施|暂行|试行|管理|操作|指导|员工)?(?:办法|规定|条例|法|法典|细则|规则|制度|通知|公告|)"
    R"(通告|政策|章程|规程|准则|指引|指南|手册|标准|意见|决定|解释|规范|守则|方案|文件|须知|收费表|价目表) ?)";
constexpr std::string_view kThisInEnglish =
    R"((?:^|[.;)] |^\d[\d.]* )(?:this|these) (?:[a-z&-]+ ){0,3}?(?:policy|policies|handbook|manual|document|notice|)"
    R"(regulations?|rules|guidelines|guidance|procedures?|code|terms|conditions|standard|schedule|circular|act) )";

/// In `expression`, {0} and {1} stand for "this document" in the two languages, and {2} for a date.
Pattern statement(std::string_view expression) {
  return Pattern(std::vformat(expression, std::make_format_args(kThisInChinese, kThisInEnglish, date_expression())));
}

/// The days that are stated for one purpose. An ambiguous one is kept as nothing.
class Stated {
 public:
  void add(std::optional<Date> day) { days_.insert(day); }

  void add_matches(const Pattern& pattern, std::string_view line) {
    static const Pattern kOfAPart(R"(\b(?:this|these) (?:[a-z&-]+ )*?(?:of|to|in|under) (?:the |our )?[a-z]+ )"
                                  R"((?:[a-z]+ )?(?:takes?|is|are|comes?|becomes?|will|shall|expires?) )");
    if (kOfAPart.found_in(line)) return;
    for (const text::Span date : pattern.find_all(line)) add(read_date(date.of(line)));
  }

  std::optional<Date> agreed() const { return days_.size() == 1 ? *days_.begin() : std::nullopt; }

 private:
  std::set<std::optional<Date>> days_;
};

void read_sentences(std::string_view line, Stated& from, Stated& until) {
  static const Pattern kFromInChinese = statement(
      "{0}(?:[已业]?经[^。;]{{1,40}}?(?:通过|批准|同意)后?,? ?)?(?:有效期)?[自从于] ?({2}) ?"
      "(?:起?(?:开始|正式)*(?:施行|实施|执行|生效|试行|实行)|起?[至到])");
  static const Pattern kUntilInChinese = statement(
      "{0}(?:[自从于][^,。;]{{1,30}}, ?)?(?:的?有效期限?(?:为?[^,。;]{{1,4}}年,)?(?:[自从] ?{2} ?起?,?)?截?止?[至到]|"
      "[自从] ?{2} ?起?(?:施行|实施|执行)?[至到]) ?({2})");
  static const Pattern kYears =
      statement("{0}[自从于] ?{2}[^,。;]{{1,8}}, ?有效期为? ?([0-9一二两三四五六七八九十]{{1,2}}) ?年(?:[。;]|$)");
  static const Pattern kFromInEnglish = statement(
      "{1}(?:(?:will |shall )?(?:takes?|took) effect|(?:is|are|becomes?|became|(?:will|shall) be(?:come)?) "
      "(?:effective|valid|in force)|(?:will |shall )?(?:comes?|came|enters?|goes|go) into (?:force|effect))"
      "(?: on| from| as of| as from| starting)? (?:the )?({2})");
  static const Pattern kUntilInEnglish = statement(
      "{1}(?:(?:[a-z]+ ){{2,6}}{2},? (?:and )?)?(?:(?:will |shall )?expires? on|(?:(?:is|are|(?:will |shall )?"
      "remains?) (?:valid|effective|in force|in effect) )?(?:until|through)) (?:the )?({2})");
  from.add_matches(kFromInChinese, line);
  from.add_matches(kFromInEnglish, line);
  until.add_matches(kUntilInChinese, line);
  until.add_matches(kUntilInEnglish, line);
  if (const auto years = kYears.find(line); years && from.agreed()) {
    const auto count = static_cast<int>(read_number(years->of(line)).value_or(0));
    const Date end(std::chrono::year_month_day(*from.agreed()) + std::chrono::years(count));
    until.add(count == 0 ? std::nullopt : std::optional(end - std::chrono::days(1)));
  }
}

void read_label(std::string_view line, Stated& from, Stated& until) {
  static const Pattern kFrom = statement(
      R"((?:^(?:- )?|[|·;] )(?:(?:生效|施行|实施|执行)(?:日期|时间)|effective(?: date| from| as of)?|valid from|)"
      R"(date effective|in force from) ?:? ?({2})(?:起|\.|。)?(?:$| ?[|·;]))");
  static const Pattern kUntil =
      statement(R"((?:^(?:- )?|[|·;] )(?:有效期截?至|expiry date|expiration date|valid (?:until|through)) ?:? ?({2}))"
                R"((?:\.|。)?(?:$| ?[|·;]))");
  from.add_matches(kFrom, line);
  until.add_matches(kUntil, line);
}

}  // namespace

std::vector<std::string> opening_lines(const formats::Extracted& document) {
  static const Pattern kAboutItself(R"(^\W*(?:document (?:control|information|details)|文件信息|文档信息)$)");
  std::vector<std::string> lines;
  for (bool headed = false; const Block& block : document.blocks | std::views::take(kOpeningLines)) {
    if (block.text.size() > kLongestOpeningLine) break;
    std::string line = text::fold(block.text);
    if (block.kind == Block::Kind::kHeading) {
      const bool is_title = block.text == document.title || (!headed && lines.empty());
      if (!is_title && !kAboutItself.found_in(line)) break;
      headed = true;
    }
    // A row of several values is about what it lists.
    if (block.kind != Block::Kind::kTableRow || !line.contains(" | ")) lines.push_back(std::move(line));
  }
  return lines;
}

library::Labels validity_in(const formats::Extracted& document) {
  static const Pattern kWorthReading(
      "本.{1,60}(?:[施实實执執试試]行|[实實]施|生效|有效期|[至到])|(?i:(?:this|these) "
      ".{1,80}(?:effect|force|valid|expir))");
  Stated from;
  Stated until;
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::kTableRow || !kWorthReading.found_in(block.text)) continue;
    read_sentences(text::fold(block.text), from, until);
  }
  for (const std::string& line : opening_lines(document)) read_label(line, from, until);
  const library::Labels dates{.valid_from = from.agreed(), .valid_until = until.agreed()};
  return dates.check() ? dates : library::Labels();
}

}  // namespace vouch::ingest
