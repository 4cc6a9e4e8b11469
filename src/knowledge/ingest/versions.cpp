#include "knowledge/ingest/versions.hpp"

#include <algorithm>

#include "base/core/hash.hpp"
#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "knowledge/ingest/editions.hpp"
#include "knowledge/ingest/own_words.hpp"
#include "knowledge/ingest/written_dates.hpp"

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
      issued_.year = read_number(kYear.find(line)->of(line)).value_or(0);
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
        R"((?:^|[,、原和及 ])([^,、原和及 (《》]+号)文件?(?:[、和及]|同时|即|予以|废止|$))");
    for (const text::Span found : kBareReference.find_all(clause)) {
      if (reference_number().found_in(found.of(clause))) add_reference(found.of(clause), true);
    }
  }

  /// Whether the lines that follow may list what is repealed.
  bool read_repeals(const std::string& written, bool in_list) {
    static const Pattern kWorthReading("[废廢][止除]|作[废廢]|停止[执執]行|(?i:replace|supersede|revoke|repeal)");
    static const Pattern kListed(R"(^[^《。]{0,40}《[^。]*[。;]?$)");
    static const Pattern kRepealed("([^。;]*?)(?:同时|即行|即日起|一并|予以|相应)(?:废止|废除|作废|停止执行)");
    static const Pattern kRepealing("(?:^|[,。; ])(?:同时|现|决定|现决定)?废止([^。;]+)");
    static const Pattern kAnnouncesList("(?:下列|以下)[^。]*废止[^。]{0,6}[:。]$|废止(?:下列|以下)[^。]*[:。]$");
    static const Pattern kReplaces(
        R"((?:^|[.;] |\d )(?:(?:this|these|it) [^.;]{0,80}?\b)?(?:replaces|supersedes|revokes|repeals):? )"
        R"((?:and (?:replaces|supersedes) )?(?:the )?(?:previous |former |earlier )?["“']?)"
        R"(([^;"”]+?)["”']?(?:$|;|\.$|\. |, | (?:dated|issued|which|in its|in full|with effect|and all)\b))");
    if (!in_list && !kWorthReading.found_in(written)) return false;
    const std::string line = text::fold(written);
    if (in_list && kListed.found_in(line)) {
      add_cited(line);
      return true;
    }
    for (const Pattern* clause : {&kRepealed, &kRepealing}) {
      for (const text::Span found : clause->find_all(line)) add_cited(found.of(line));
    }
    for (const text::Span found : kReplaces.find_all(line)) {
      const Name name = read_name(found.of(line));
      if (name.standing || name.edition != Edition()) add_repealed(found.of(line));
    }
    return kAnnouncesList.found_in(line);
  }

  const formats::Extracted& document_;
  Signs signs_;
  Edition stated_;  // By a line of its own, or by front matter.
  Edition issued_;  // By its reference number.
};

}  // namespace

Signs signs_in(const formats::Extracted& document, const std::filesystem::path& file) {
  return Gatherer(document).gather(file);
}

}  // namespace vouch::ingest
