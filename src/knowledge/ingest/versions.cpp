#include "knowledge/ingest/versions.hpp"

#include <algorithm>
#include <format>

#include "base/core/hash.hpp"
#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/written_dates.hpp"
#include "knowledge/ingest/editions.hpp"
#include "knowledge/ingest/own_words.hpp"

namespace vouch::ingest {
namespace {

using library::Clue;
using library::Edition;
using text::Pattern;

constexpr std::size_t kMostClues = 500;
constexpr std::size_t kLongestTitleLine = 120;

/// 人发〔2021〕3号, in any brackets.
const Pattern& reference_number() {
  static const Pattern kReference(R"(\p{Han}{1,12}[〔\[(【] ?(?:19|20)\d\d ?[〕\])】] ?第? ?\d{1,5} ?号)");
  return kReference;
}

/// The day from which a clause repeals, if it names one. The day on which the old rules were issued is not it.
std::optional<Date> day_in(std::string_view clause) {
  static const Pattern kChinese(
      std::format("[自从于] ?({}) ?(?:起,? ?原?《[^,。;]*|起?,?(?:正式|予以|同时|即行|一并)*)"
                  "(?:废止|废除|作废|停止执行)",
                  text::date_expression()));
  static const Pattern kEnglish(std::format(R"(\b(?:from|on|of|effective) (?:the )?({}))", text::date_expression()));
  const auto found = kChinese.find(clause).or_else([&] { return kEnglish.find(clause); });
  return found ? text::read_date(found->of(clause)) : std::nullopt;
}

Edition filled(Edition edition, const Edition& other) {
  if (edition.year == 0) edition = {other.year, other.month_and_day, edition.version, edition.stage};
  if (edition.version == 0) edition.version = other.version;
  if (edition.stage == 0) edition.stage = other.stage;
  return edition;
}

class Gatherer {
 public:
  explicit Gatherer(const formats::Extracted& document) : document_(document) {}

  Signs gather(const std::filesystem::path& file) && {
    const std::vector<std::string> opening = opening_lines(document_);
    for (const std::string& line : opening) read_opening(line);
    read_front_matter();
    read_names(file, opening.empty() ? "" : opening.front());
    bool in_list = false;
    for (const formats::Block& block : document_.blocks) in_list = read_repeals(block.text, in_list);
    return std::move(signs_);
  }

 private:
  void add(std::string_view name, Clue clue) {
    if (clue.repeals) clue.repealed_from = repealed_from_;
    clue.key = sha256(name).substr(0, 24);
    if (name.empty() || signs_.clues.size() == kMostClues || std::ranges::contains(signs_.clues, clue)) return;
    signs_.clues.push_back(std::move(clue));
  }

  void add_reference(std::string_view reference, bool repeals) {
    static const Pattern kPart(R"(^\p{Han}+|\d+)");
    std::string plain;
    for (const text::Span part : kPart.find_all(reference)) plain.append(part.of(reference)) += ' ';
    add(plain, {.repeals = repeals});
  }

  void read_opening(const std::string& line) {
    static const Pattern kDraft(
        R"(^[^\pL\pN]*(?:(?:status|状态): ?)?(?:(?:征求意见|送审|讨论|草)稿|草案|(?:working |consultation )?draft))"
        R"((?:[^\pL\pN]*$| ?[-–—,:] ?(?:not|for|do not) | for (?:comment|consultation|discussion|review)| v?\d))");
    static const Pattern kYear(R"((?:19|20)\d\d)");
    signs_.draft |= kDraft.found_in(line);
    if (line.size() > kLongestTitleLine) return;
    if (const auto found = reference_number().find(line); found && text::trim(line) == found->of(line)) {
      add_reference(found->of(line), false);
      issued_.year = text::read_number(kYear.find(line)->of(line)).value_or(0);
      return;
    }
    static const Pattern kOnlyAMark(
        R"(^[^\pL\pN]*(?:v\d|version|rev|版本|第.{1,3}版|\d{4}.{0,8}(?:修订|修正|版|edition)))");
    if (!kOnlyAMark.found_in(line)) return;
    // After a word for standing rules, every kind of mark counts.
    if (const Name marks = read_name("policy " + line); marks.generic) stated_ = filled(stated_, marks.edition);
  }

  void read_front_matter() {
    for (const auto& [written, values] : document_.properties) {
      const std::string key = text::fold(written);
      const std::string value = values.empty() ? "" : text::fold(values.front());
      signs_.draft |= (key == "draft" && value == "true") || (key == "status" && value == "draft");
      if (key == "version") stated_ = filled(stated_, read_name("policy version " + value).edition);
    }
  }

  void read_names(const std::filesystem::path& file, std::string_view first_line) {
    const Name of_file = read_name(file.stem().string());
    const bool titled = !document_.title.empty();
    Name title = read_name(titled || first_line.size() > kLongestTitleLine ? document_.title : first_line);
    if (!titled && !title.standing) title = {};
    signs_.draft |= title.draft || of_file.draft;

    Edition edition = filled(title.edition, stated_);
    if (title.standing) edition = filled(filled(edition, of_file.edition), issued_);
    if (!title.generic) add(title.stem, {.edition = edition, .standing = title.standing});
    if (of_file.stem.empty()) return;
    // Files of one name in different folders are kin only where that name is all that they have, and says enough.
    const bool anywhere = title.stem.empty() && of_file.standing && !of_file.generic;
    const Clue by_file{.edition = filled(of_file.edition, stated_), .standing = of_file.standing};
    add(anywhere ? of_file.stem : (file.parent_path() / of_file.stem).string(), by_file);
  }

  void add_repealed(std::string_view written) {
    const Name name = read_name(written);
    if (!name.generic) add(name.stem, {.edition = name.edition, .repeals = true});
  }

  /// The titles and reference numbers in a clause, but none of which only a part is meant.
  void add_cited(std::string_view clause) {
    static const Pattern kCitation(R"((?:(?:根据|依据|按照|依照|参照)?《[^《》]+》(?:\([^()]*(?:\(\d+\)[^()]*)?\))?)"
                                   R"((?:的?第[^,。;《]{1,12}[条章款项节]|中|的(?:有关|相关|部分)|与)?))");
    static const Pattern kInPart(R"(^[^《]|[^》)]$)");
    static const Pattern kTitle("《(.+)》");
    static const Pattern kInner("〈([^〈〉]+)〉");
    for (const text::Span found : kCitation.find_all(clause)) {
      const std::string_view citation = found.of(clause);
      if (kInPart.found_in(citation)) continue;
      const std::string_view cited = kTitle.find(citation)->of(citation);
      const std::string_view remark = citation.substr(citation.rfind("》") + std::string_view("》").size());
      const auto reference = reference_number().find(remark);
      if (reference) add_reference(reference->of(remark), true);
      // A notice that issues rules is repealed with them.
      const auto inner = cited.contains("印发") ? kInner.find(cited) : std::nullopt;
      const std::string name(inner ? inner->of(cited) : cited);
      add_repealed(read_name(name + std::string(remark)).standing ? name + std::string(remark) : name);
    }
    static const Pattern kBareReference(
        R"((?:^废止|^|[,、原和及 ])([^,、原和及 (《》]+号)文件?(?:[、和及]|同时|即|予以|一并|相应|自|废止|作废|$))");
    for (const text::Span found : kBareReference.find_all(clause)) {
      if (reference_number().found_in(found.of(clause))) add_reference(found.of(clause), true);
    }
  }

  void add_if_rules(std::string_view written) {
    const Name name = read_name(written);
    if (name.standing || name.edition != Edition()) add_repealed(written);
  }

  /// "The Gym Policy is repealed", with no condition after it.
  void read_withdrawals(std::string_view line) {
    constexpr std::string_view kIsRepealed =
        R"(["”']? (?:(?:is|are|was|were|ha(?:s|ve) been|(?:will|shall) be) (?:hereby |now )?)"
        R"((?:repealed|withdrawn|revoked|rescinded)|(?:is|are) no longer in (?:force|effect)))";
    static const Pattern kStatement(std::format(
        R"((?:^|[.;] |\d )((?:[^.;]|\.\d){{1,150}}?{0}(?: in full| in its entirety)?(?:,? (?:with immediate effect|)"
        R"(effective immediately|(?:with effect from|effective from|effective|as of|as from|from|on) (?:the )?{1}))?))"
        R"((?:$|[.;]| and (?:is )?replaced\b))",
        kIsRepealed, text::date_expression()));
    static const Pattern kSubject(
        std::format(R"(^[^\pL]*(?:(?:with effect from|effective|as of|from|on) {1},? )?(?:the |our )?["“']?(.+?){0})",
                    kIsRepealed, text::date_expression()));
    // One at a time, since the stop that ends one statement also opens the next.
    while (const auto found = kStatement.find(line)) {
      const std::string_view statement = found->of(line);
      line.remove_prefix(found->start + statement.size());
      repealed_from_ = day_in(statement);
      if (const auto subject = kSubject.find(statement)) add_if_rules(subject->of(statement));
    }
  }

  /// Whether the lines that follow may list what is repealed.
  bool read_repeals(const std::string& written, bool in_list) {
    static const Pattern kWorthReading(
        "[废廢][止除]|作[废廢]|停止[执執]行|"
        "(?i:replace|supersede|revoke|repeal|withdrawn|rescinded|no longer in)");
    static const Pattern kListed(R"(^[^《。]{0,40}《[^。]*[。;]?$)");
    static const Pattern kRepealed("[^。;]*?(?:同时|即行|即日起|一并|予以|相应)(?:废止|废除|作废|停止执行)");
    // Without such a word, nothing but a date may stand between the names and the verb.
    static const Pattern kRepealedAlone(
        R"(((?:[自从于][^,。;《]{1,20}起,? ?原?)?(?:(?:《[^《》]+》(?:\([^()]*\))?|\p{Han}{1,12}[〔\[]\d{4}[〕\]]\d+号(?:文件?)?))"
        R"([、和及]?)+ ?(?:已?[自从于][^,。;《]{1,20})?(?:现?已经?|现予|正式)?(?:废止|废除|作废|停止执行))(?:[,。;]|$))");
    static const Pattern kRepealing(
        "(?:^|[,。; ])(?:同时|现|(?:经研究)?现?决定)?((?:[自从于][^,。;《]{1,20}起,?)?废止[^。;]+)");
    static const Pattern kAnnouncesList("(?:下列|以下)[^。]*废止[^。]{0,6}[:。]$|废止(?:下列|以下)[^。]*[:。]$");
    static const Pattern kReplaces(
        R"((?:^|[.;] |\d )(?:(?:this|these|it) [^.;]{0,80}?\b)?(?:replaces|supersedes|revokes|repeals):? )"
        R"((?:and (?:replaces|supersedes) )?(?:the )?(?:previous |former |earlier )?["“']?)"
        R"(([^;"”]+?)["”']?(?:$|;|\.$|\. |, | (?:dated|issued|which|in its|in full|with effect|and all)\b))");
    if (!in_list && !kWorthReading.found_in(written)) return false;
    static const Pattern kBetweenRepeals("(?:废止|废除|作废|停止执行)(,)");
    std::string line = text::fold(written);
    for (const text::Span comma : kBetweenRepeals.find_all(line)) line[comma.start] = ';';  // Each has its own date.
    if (in_list && kListed.found_in(line)) {
      add_cited(line);
      return true;
    }
    for (const Pattern* clause : {&kRepealed, &kRepealedAlone, &kRepealing}) {
      for (const text::Span found : clause->find_all(line)) {
        repealed_from_ = day_in(found.of(line));
        add_cited(found.of(line));
      }
    }
    read_withdrawals(line);
    repealed_from_.reset();
    for (const text::Span found : kReplaces.find_all(line)) add_if_rules(found.of(line));
    if (!kAnnouncesList.found_in(line)) return false;
    repealed_from_ = day_in(line);
    return true;
  }

  const formats::Extracted& document_;
  Signs signs_;
  std::optional<Date> repealed_from_;  // By the clause or list that is being read.
  Edition stated_;                     // By a line of its own, or by front matter.
  Edition issued_;                     // By its reference number.
};

}  // namespace

Signs signs_in(const formats::Extracted& document, const std::filesystem::path& file) {
  return Gatherer(document).gather(file);
}

}  // namespace vouch::ingest
