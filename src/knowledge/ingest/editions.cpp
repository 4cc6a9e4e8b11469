#include "knowledge/ingest/editions.hpp"

#include <algorithm>
#include <format>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/written_dates.hpp"

namespace vouch::ingest {
namespace {

using text::Pattern;

constexpr std::size_t kLongestName = 150;
constexpr std::string_view kStandingRules =
    R"((?:办法|规定|制度|条例|细则|规程|章程|准则|守则|规则|规范|手册|指引|指南|标准|政策|须知|流程|收费表|价目表|费率表|)"
    R"(利率表|国\p{Han}+法|\b(?:policy|policies|handbook|manual|procedures?|guidelines?|guidance|rules|regulations|)"
    R"(bylaws|code of [a-z]+|terms(?: and conditions| of [a-z]+)?|fee schedule|schedule of fees|price list|tariff)))";
constexpr std::string_view kYear =
    R"((?:19|20)\d\d(?:年(?:\d\d?月(?:\d\d?日)?)?|[-./ ]\d\d?(?:[-./ ]\d\d?)?|[01]\d[0-3]\d)?)";

/// Takes marks off a name, from its end.
class Peeler {
 public:
  explicit Peeler(std::string folded) : rest_(std::move(folded)) {}

  Name peel() && {
    static const Pattern kOnTrial("(暂行|试行)(?:办法|规定|条例|细则|规则|规程)");
    static const Pattern kLeadingYear(R"(^((?:19|20)\d\d(?:年版?| ))[^度])");
    static const Pattern kLeadingDraft(R"(^([\[(]?draft[\]):]?(?: -)? ))");
    const bool led_by_draft = take(kLeadingDraft).has_value();
    if (take(kOnTrial)) name_.edition.stage = -1;
    while (take_mark()) continue;
    name_.standing = is_standing(rest_);
    if (const auto year = name_.standing ? take(kLeadingYear) : std::nullopt) note_date(*year);

    // A bare "draft" is also a bank draft or a league's.
    const bool is_a_version = name_.standing || name_.edition.version != 0;
    if ((led_by_draft || ends_in_draft_) && !is_a_version) rest_ += "draft";
    name_.draft |= (led_by_draft || ends_in_draft_) && is_a_version;
    if (!name_.standing && !dated_edition_) {
      rest_ += years_;
      name_.edition.year = name_.edition.month_and_day = 0;
    }
    static const Pattern kWord(R"([\pL\pN]+)");
    static const Pattern kGeneric(std::format(R"(^\PL*{}$)", kStandingRules));
    name_.generic = kGeneric.found_in(rest_);
    for (const text::Span word : kWord.find_all(rest_)) name_.stem += word.of(rest_);
    return std::move(name_);
  }

 private:
  static bool is_standing(std::string_view name) {
    static const Pattern kStanding(std::format("{}$", kStandingRules));
    static const Pattern kOfOneYear(R"(\d年度|\bfy ?\d|\d[-/]\d\d)");
    return kStanding.found_in(name) && !kOfOneYear.found_in(name);
  }

  /// Cuts out the pattern's group, and gives it.
  std::optional<std::string> take(const Pattern& pattern) {
    const auto found = pattern.find(rest_);
    if (!found) return std::nullopt;
    std::string taken(found->of(rest_));
    rest_.erase(found->start, taken.size());
    return taken;
  }

  static std::vector<std::int64_t> numbers_in(std::string_view mark) {
    static const Pattern kNumber(R"(\d{1,8}|[一二三四五六七八九十]+)");
    std::vector<std::int64_t> numbers;
    for (const text::Span number : kNumber.find_all(mark))
      numbers.push_back(text::read_number(number.of(mark)).value_or(0));
    numbers.resize(std::max(numbers.size(), 3UZ));
    return numbers;
  }

  void note_date(std::string_view mark) {
    const auto parts = numbers_in(mark);
    const bool packed = parts[0] > 9999;
    years_ += mark;
    if (name_.edition.year != 0) return;  // The last date in a name is its latest.
    name_.edition.year = packed ? parts[0] / 10'000 : parts[0];
    name_.edition.month_and_day = packed ? parts[0] % 10'000 : parts[1] * 100 + parts[2];
  }

  bool take_mark() {
    static const Pattern kPunctuation(R"([^\pL\pN]+$)");
    static const Pattern kReference(R"(\(\p{Han}{0,12}[〔\[(【](?:19|20)\d\d[〕\])】] ?第?\d+ ?号$)");
    static const Pattern kDatedEdition(std::format(R"((?:^|\D)({} ?(?:修订|修正)?(?:版|edition))$)", kYear));
    static const Pattern kDate(std::format(R"((?:^|\D)({})$)", kYear));
    static const Pattern kVersion(
        R"((?:\bv|\b(?:version|ver|rev|revision|edition)\.?:? ?v?|版本号?:? ?v?)\d{1,3}(?:\.\d{1,3}){0,2}版?$|)"
        R"(第[0-9一二三四五六七八九十]{1,3}(?:版|次修[订正])$|\b\d\d?(?:st|nd|rd|th) edition$)");
    static const Pattern kRevised(R"((?:修订|修正|修改|更新)[版稿本]?$|最?新版$|\b(?:revised|amended|updated)$)");
    static const Pattern kEarlier(R"((?:试行|暂行|旧版|已?废止|已?作废|已失效)$|)"
                                  R"(\b(?:old|obsolete|superseded|withdrawn|repealed|rescinded)$)");
    static const Pattern kDraft(
        R"((?:征求意见|送审|讨论|审议|[草初])稿$|草案$|\bdraft for (?:comments?|consultation|discussion|review)$)");
    static const Pattern kBareDraft(R"(\bdraft$)");
    static const Pattern kSetApart(R"((?:[(\[]|[-–—,:] )draft$)");
    static const Pattern kSaysNothing(R"((?:[终定]稿|正式版|最终版|副本)$|\b(?:final|copy)$)");

    take(kPunctuation);
    library::Edition& edition = name_.edition;
    if (const auto reference = take(kReference)) {
      edition.year = numbers_in(*reference)[0];
    } else if (const auto dated = take(kDatedEdition)) {
      note_date(*dated);
      dated_edition_ = true;
    } else if (const auto version = take(kVersion)) {
      const auto parts = numbers_in(*version);
      edition.version = (parts[0] * 1000 + parts[1]) * 1000 + parts[2];
    } else if (const auto date = take(kDate)) {
      note_date(*date);
    } else if (take(kRevised)) {
      edition.stage = 1;
    } else if (take(kEarlier)) {
      edition.stage = -1;
    } else if (take(kDraft) || (kSetApart.found_in(rest_) && take(kBareDraft))) {
      name_.draft = true;
    } else if (take(kBareDraft)) {
      ends_in_draft_ = true;
    } else {
      return take(kSaysNothing).has_value();
    }
    return true;
  }

  std::string rest_;
  Name name_;
  std::string years_;
  bool dated_edition_ = false;
  bool ends_in_draft_ = false;
};

}  // namespace

Name read_name(std::string_view written) {
  static const Pattern kShouted(R"((?:^|[^A-Za-z])DRAFT(?:$|[^A-Za-z]))");
  static const Pattern kOfMoney(R"((?i)(?:bank(?:er'?s)?|demand|sight)[ _-]draft)");
  static const Pattern kUnderDiscussion(R"(征求意见稿|[(\[【]草案[)\]】])");
  static const Pattern kHyphenBetweenWords(R"(\pL(-)\pL)");
  written = text::first_characters(written, kLongestName);
  std::string folded = text::fold(written);
  std::ranges::replace(folded, '_', ' ');
  for (const text::Span hyphen : kHyphenBetweenWords.find_all(folded)) folded[hyphen.start] = ' ';
  const bool draft = kUnderDiscussion.found_in(folded) || (kShouted.found_in(written) && !kOfMoney.found_in(written));
  Name name = Peeler(std::move(folded)).peel();
  name.draft |= draft;
  return name;
}

bool is_marked_repealed(std::string_view written) {
  constexpr std::string_view kPlain = "已?废止|已(?:失效|作废|废除)|superseded|repealed|rescinded|no longer in force";
  // These are also said of invoices, stock and students.
  constexpr std::string_view kLoose = "作废|失效|已过期|obsolete|withdrawn|revoked|expired";
  static const Pattern kMarked(std::format(
      R"([(\[【] ?(?:{0}|作废|失效|obsolete|withdrawn)(?: (?:by|on|in) [^()]*| [\d ./-]+)? ?[)\]】]|)"
      R"(^(?:{0}) ?[-–—:]|[-–—:,] ?(?:{0})$|^已(?:废止|失效|作废) |[^》]已(?:废止|失效|作废)$|)"
      R"({2}[^\pL]*(?:(?:v|版|修订)[^\pL]*)?(?:{0}|{1})[^\pL]*$|^[(\[【]?(?:{1}) ?(?:[)\]】:]|[-–—] ).*{2})",
      kPlain, kLoose, kStandingRules));
  static const Pattern kShouted(
      R"(^(?:SUPERSEDED|OBSOLETE|WITHDRAWN|REPEALED)[ _:-].*[a-z]|[a-z].*[ _-](?:SUPERSEDED|OBSOLETE|WITHDRAWN|REPEALED)$)");
  written = text::first_characters(written, kLongestName);
  std::string folded = text::fold(written);
  std::ranges::replace(folded, '_', ' ');
  return kMarked.found_in(folded) || kShouted.found_in(written);
}

}  // namespace vouch::ingest
