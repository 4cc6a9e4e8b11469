#include "knowledge/ingest/own_words.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/written_dates.hpp"
#include "knowledge/ingest/editions.hpp"

namespace vouch::ingest {
namespace {

using formats::Block;
using text::Pattern;

constexpr std::chrono::days kOneDay(1);
constexpr std::size_t kOpeningLines = 12;
constexpr std::size_t kLongestOpeningLine = 400;

// A sentence or an article starts with these. After a quotation mark they would speak of another document.
constexpr std::string_view kThisInChinese =
    R"((?:^|[。;,、)条 .])本(?:实施|暂行|试行|管理|操作|指导|员工)?(?:办法|规定|条例|法|法典|细则|规则|制度|通知|公告|)"
    R"(通告|政策|章程|规程|准则|指引|指南|手册|标准|意见|决定|解释|规范|守则|方案|文件|须知|收费表|价目表) ?)";
constexpr std::string_view kThisInEnglish =
    R"((?:^|[.;)] |^\d[\d.]* )(?:this|these) (?:[a-z&-]+ ){0,3}?(?:policy|policies|handbook|manual|document|notice|)"
    R"(regulations?|rules|guidelines|guidance|procedures?|code|terms|conditions|standard|schedule|circular|act|price list|tariff) )";

/// In `expression`, {0} and {1} stand for "this document" in the two languages, and {2} for a date.
Pattern statement(std::string_view expression) {
  return Pattern(
      std::vformat(expression, std::make_format_args(kThisInChinese, kThisInEnglish, text::date_expression())));
}

/// The days that are stated for one purpose. An ambiguous one is kept as nothing.
class Stated {
 public:
  void add(std::optional<Date> day) { days_.insert(day); }

  void add_matches(const Pattern& pattern, std::string_view line, std::chrono::days shift = {}) {
    static const Pattern kOfAPart(R"(\b(?:this|these) (?:[a-z&-]+ )*?(?:of|to|in|under) (?:the |our )?[a-z]+ )"
                                  R"((?:[a-z]+ )?(?:takes?|is|are|comes?|becomes?|will|shall|expires?) )");
    if (kOfAPart.found_in(line)) return;
    for (const text::Span date : pattern.find_all(line)) {
      add(text::read_date(date.of(line)).transform([&](Date day) { return day + shift; }));
    }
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
      "{1}(?:(?:[a-z]+ ){{2,6}}{2},? (?:and )?)?(?:(?:will |shall )?(?:expires?|ends?) on|(?:runs? |(?:is|are|(?:will "
      "|shall )?"
      "remains?) (?:valid|effective|in force|in effect) )?(?:until|through)) (?:the )?({2})");
  static const Pattern kClosesInChinese = statement("{0}的?(?:截止(?:日期|时间)?[为:到至]?) ?({2})");
  static const Pattern kRepealedInChinese =
      statement("{0}已?[自从于] ?({2}) ?起?(?:正式|予以)?(?:废止|失效|作废|停止执行)(?:[,。;]|$)");
  static const Pattern kRepealedInEnglish = statement(
      "{1}(?:(?:is|are|was|were|ha(?:s|ve) been|(?:will|shall) be) (?:hereby )?(?:repealed|withdrawn|revoked|rescinded|"
      "superseded)|(?:is|are) no longer (?:in force|in effect|valid)),? "
      "(?:with effect from|effective from|effective|as of|as from|from|on) (?:the )?({2})");
  until.add_matches(kClosesInChinese, line);
  until.add_matches(kRepealedInChinese, line, -kOneDay);
  until.add_matches(kRepealedInEnglish, line, -kOneDay);
  from.add_matches(kFromInChinese, line);
  from.add_matches(kFromInEnglish, line);
  until.add_matches(kUntilInChinese, line);
  until.add_matches(kUntilInEnglish, line);
  if (const auto years = kYears.find(line); years && from.agreed()) {
    const auto count = static_cast<int>(text::read_number(years->of(line)).value_or(0));
    const Date end(std::chrono::year_month_day(*from.agreed()) + std::chrono::years(count));
    until.add(count == 0 ? std::nullopt : std::optional(end - kOneDay));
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

/// The first opening line that is more than a title, a number, a date or a greeting. Empty if there is none.
std::string first_statement(const formats::Extracted& document, const std::vector<std::string>& opening) {
  static const Pattern kSaysSomething(R"([.。!?;]$|\b\d{1,3}\b|\d{5}|.{60})");
  static const Pattern kOnlyAMark = statement(R"(\d ?号$|^(?:[^:]{{1,20}}: ?)?{2}$|^(?:version|版本):? ?v?[\d.]+$)");
  const std::string title = text::fold(document.title);
  const auto found = std::ranges::find_if(opening, [&](const std::string& line) {
    return line != title && kSaysSomething.found_in(line) && !kOnlyAMark.found_in(line);
  });
  return found == opening.end() ? "" : *found;
}

/// "The following fees take effect on…" speaks of the whole if it comes first, and no later line gives another day.
std::optional<Date> start_of_what_follows(const formats::Extracted& document, std::string_view first) {
  static const Pattern kAnnounces = statement(
      "^(?:经[^,。;]{{1,20}},)?(?:现?决定)?[自从] ?{2} "
      "?起,?(?:开始|正式|统一)?(?:执行|实行|施行|适用|启用)(?:以下|下列|如下)|"
      "^(?:以下|下列)[^,。;]{{1,12}}[自从于] ?{2} ?起?(?:开始|正式)?(?:施行|实施|执行|生效|实行|适用)|"
      "^the (?:following (?:[a-z-]+ ){{1,4}}|(?:[a-z-]+ ){{1,3}}below )(?:will |shall )?(?:takes? effect|appl(?:y|ies)|"
      "(?:is|are|be|becomes?) effective|comes? into (?:force|effect))(?: on| from| as of| starting)? (?:the )?{2}|"
      "^(?:with effect from|effective(?: from)?|from|as of|starting) {2},? the following ");
  static const Pattern kDate = statement("{2}");
  if (!kAnnounces.found_in(first)) return std::nullopt;
  Stated start;
  for (const Block& block : document.blocks) {
    const std::string line = text::fold(block.text);
    if (const auto found = kAnnounces.find(line)) start.add_matches(kDate, found->of(line));
  }
  return start.agreed();
}

/// An offer or an agreement may be one of many in a document. It is the document if it comes first, or is its title.
void read_offer(const formats::Extracted& document, std::string_view title, std::string_view first, Stated& from,
                Stated& until) {
  static const Pattern kTitle(R"((?:\b(?:offer|promo|promotion|campaign|agreement|contract|quotation)(?: terms.*)?|)"
                              R"((?:活动|优惠|促销|协议书?|合同|报价单)(?:方案|规则|细则|通知|公告|说明)?)$)");
  static const Pattern kOffer(R"(\bthis (?:[a-z-]+ ){0,2}?(?:offer|promotion|campaign|agreement|contract|quotation)\b|)"
                              R"(本次?(?:(?:优惠|促销)?活动|优惠|促销|协议|合同|报价单?))");
  const auto read = [&](std::string line) {
    const auto found = kOffer.find(line);
    if (!found) return;
    const std::string_view offer = found->of(line);
    line.replace(found->start, offer.size(), offer.starts_with("this") ? "this document" : "本文件");
    read_sentences(line, from, until);
  };
  if (!kTitle.found_in(title)) {
    if (const auto found = kOffer.find(first); found && found->start == 0) read(std::string(first));
    return;
  }
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::kTableRow) read(text::fold(block.text));
  }
}

bool says_it_is_repealed(const formats::Extracted& document) {
  static const Pattern kRepealed = statement(
      "(?:{0}|^(?:注意?|说明): "
      "?本(?:文件|办法|规定|制度))现?(?:已经?被?(?:废止|失效|作废|停止执行)|不再(?:执行|有效))(?:[,。;!]|$)|"
      "(?:{1}|^(?:note|warning|important): this (?:policy|document) )(?:(?:is|are) (?:now |hereby )?(?:no longer "
      "(?:in force|in effect|valid|current)|obsolete|repealed|withdrawn|superseded)(?:[.;!]|$| and )|"
      "ha(?:s|ve) (?:expired|been (?:repealed|withdrawn|revoked|rescinded|superseded|replaced))(?:[.;!]|$| and | by ))|"
      R"(^[^\pL\pN]*(?:(?:status|状态|时效性): ?(?:expired|失效|废止)|(?:(?:status|状态|时效性): ?)?)"
      R"((?:superseded|obsolete|withdrawn|repealed|已废止|已失效|已?作废))[^\pL\pN]*$)");
  const std::vector<std::string> opening = opening_lines(document);
  const std::string first = first_statement(document, opening);
  for (const std::string& line : opening) {
    if (kRepealed.found_in(line)) return true;
    if (line == first) break;  // Further down, "withdrawn" may be an item of a list.
  }
  return std::ranges::any_of(document.properties, [](const auto& property) {
    const auto& [key, values] = property;
    return !values.empty() && text::fold(key) == "status" &&
           kRepealed.found_in(text::fold("status: " + values.front()));
  });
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
      "本.{1,60}(?:[施实實执執试試]行|[实實]施|生效|有效期|[至到]|[废廢]止|失效|作[废廢])|(?i:(?:this|these) "
      ".{1,80}(?:effect|force|valid|expir|ends? on|repealed|withdrawn|revoked|rescinded|superseded))");
  Stated from;
  Stated until;
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::kTableRow || !kWorthReading.found_in(block.text)) continue;
    read_sentences(text::fold(block.text), from, until);
  }
  const std::vector<std::string> opening = opening_lines(document);
  for (const std::string& line : opening) read_label(line, from, until);
  const std::string first = first_statement(document, opening);
  if (const auto start = start_of_what_follows(document, first)) from.add(start);
  const bool untitled = document.title.empty() && !opening.empty();
  read_offer(document, untitled ? opening.front() : text::fold(document.title), first, from, until);
  const library::Labels dates{.valid_from = from.agreed(), .valid_until = until.agreed()};
  return dates.check() ? dates : library::Labels();
}

library::Labels validity_on(Date today, const formats::Extracted& document, const std::filesystem::path& file) {
  library::Labels dates = validity_in(document);
  if (dates.valid_until.value_or(today) < today) return dates;
  if (is_marked_repealed(document.title) || is_marked_repealed(file.stem().string()) || says_it_is_repealed(document)) {
    dates.valid_until = today - kOneDay;
    if (!dates.check()) dates.valid_from.reset();
  }
  return dates;
}

}  // namespace vouch::ingest
