#include "judgement/guards/whole_clause.hpp"

#include <algorithm>
#include <optional>

#include "base/text/script.hpp"
#include "base/text/sentences.hpp"
#include "base/text/words.hpp"
#include "judgement/guards/cues.hpp"

namespace vouch::guards {
namespace {

using text::Span;

/// How many sentences away a condition still bears on the answer, when it does not say what it refers to.
constexpr std::size_t kReachOfCondition = 3;

struct Sentence {
  Span span;
  std::string folded;
  std::size_t line = 0;
  bool in_list = false;
  bool in_table = false;
  std::size_t indent = 0;
  bool quoted = false;

  bool introduces() const { return folded.ends_with(':'); }
};

/// Sentences `first` to `last`, both included.
struct Run {
  std::size_t first = 0;
  std::size_t last = 0;
};

class Section {
 public:
  Section(std::string_view text, AskedFor asked) : text_(text), asked_(asked) {
    std::size_t number = 0;
    bool in_steps = false;  // Under "Step 1" and the like, paragraphs belong to the list.
    for (const Span line : text::lines(text)) {
      const std::string_view words = line.of(text);
      in_steps = in_steps || text::is_step(words);
      for (const Span part : text::sentences(words)) {
        sentences_.push_back({.span = {line.start + part.start, line.start + part.end},
                              .folded = text::fold(part.of(words)),
                              .line = number,
                              .in_list = in_steps || text::is_list_item(words),
                              .in_table = text::is_table_row(words),
                              .indent = words.find_first_not_of(' ')});
      }
      ++number;
    }
  }

  void quote(Span answering) {
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      if (sentences_[i].span.start < answering.end && answering.start < sentences_[i].span.end) quote_sentence(i);
    }
  }

  std::vector<Span> quoted() const {
    std::vector<Span> spans;
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      if (!sentences_[i].quoted) continue;
      if (i > 0 && sentences_[i - 1].quoted) {
        spans.back().end = sentences_[i].span.end;
      } else {
        spans.push_back(sentences_[i].span);
      }
    }
    return spans;
  }

 private:
  void take(Run run) {
    for (std::size_t i = run.first; i <= run.last; ++i) sentences_[i].quoted = true;
  }

  Run grow(std::size_t at, const auto& belongs) const {
    Run run{at, at};
    while (run.first > 0 && belongs(sentences_[run.first - 1])) --run.first;
    while (run.last + 1 < sentences_.size() && belongs(sentences_[run.last + 1])) ++run.last;
    return run;
  }

  Run line_at(std::size_t at) const {
    return grow(at, [&](const Sentence& other) { return other.line == sentences_[at].line; });
  }

  /// Indented lines between items belong to the list.
  Run list_at(std::size_t at) const {
    return grow(at, [](const Sentence& other) { return other.in_list || other.indent > 0; });
  }

  void quote_sentence(std::size_t at) {
    if (sentences_[at].in_table) {  // A row stands alone, but for the notes under its table.
      const Run table = grow(at, [](const Sentence& other) { return other.in_table; });
      take(asked_ == AskedFor::kWholeTable ? table : Run{at, at});
      take_conditions({table.last, table.last});
      return;
    }
    Run clause = sentences_[at].in_list ? from_list(at) : from_prose(at);
    take(clause);
    if (asked_ == AskedFor::kSteps && !sentences_[clause.last].in_list) clause.last = take_steps_after(clause.last);
    take_conditions(clause);
  }

  Run from_prose(std::size_t at) {
    Run clause{at, at};
    if (at > 0 && refers_back(sentences_[at].folded)) --clause.first;
    if (sentences_[clause.first].in_list) clause.first = take_introduction(list_at(clause.first).first);
    if (at > 0 && sentences_[at - 1].introduces()) clause.first = at - 1;
    const std::size_t end_of_line = line_at(at).last;
    if (end_of_line + 1 == sentences_.size() || !sentences_[end_of_line].introduces()) return clause;
    if (at != end_of_line && is_figure(asked_)) return clause;
    clause.last =
        sentences_[end_of_line + 1].in_list ? list_at(end_of_line + 1).last : unmarked_list_from(end_of_line + 1);
    return clause;
  }

  /// After a colon, a list may have no markers. It runs on while its lines are unfinished.
  std::size_t unmarked_list_from(std::size_t first) const {
    std::size_t last = line_at(first).last;
    const auto finished = [](std::string_view words) { return words.ends_with('.') || words.ends_with("。"); };
    while (last + 1 < sentences_.size() && !finished(sentences_[last].folded)) last = line_at(last + 1).last;
    return last;
  }

  Run from_list(std::size_t at) {
    const Run list = list_at(at);
    const std::size_t first = take_introduction(list.first);
    Run item = line_at(at);
    const bool introduced = first != list.first;
    const bool numbered = is_numbered(sentences_[item.first].span.of(text_));
    // Numbered paragraphs with no introduction are clauses of a document, not steps, unless steps are asked for.
    const bool one_item_will_do = is_figure(asked_) || (!introduced && asked_ != AskedFor::kSteps &&
                                                        (numbered ? is_long(list) : asked_ == AskedFor::kYesOrNo));
    if (!one_item_will_do) return {first, list.last};
    const std::size_t indent = sentences_[at].indent;
    while (item.last < list.last && sentences_[item.last + 1].indent > indent) ++item.last;
    for (std::size_t above = item.first, level = indent; above-- > list.first;) {
      if (sentences_[above].indent >= level) continue;
      take(line_at(above));
      level = sentences_[above].indent;
    }
    take_conditions({list.last, list.last});
    return item;
  }

  bool is_long(Run run) const { return sentences_[run.last].span.end - sentences_[run.first].span.start > 1000; }

  /// Takes the sentence that introduces the list starting at `first`, if there is one, and gives the new start.
  std::size_t take_introduction(std::size_t first) {
    if (first == 0) return first;
    sentences_[first - 1].quoted = true;
    return first - 1;
  }

  std::size_t take_steps_after(std::size_t last) {
    for (std::size_t i = last + 1; i < sentences_.size() && i <= last + kReachOfCondition; ++i) {
      if (!sentences_[i].in_list) continue;
      if (!is_numbered(sentences_[i].span.of(text_))) break;
      take({i - 1, list_at(i).last});
      return list_at(i).last;
    }
    // What to do may be told in prose, in the rest of the paragraph.
    const Run rest{last, std::min(line_at(last).last, last + kReachOfCondition)};
    take(rest);
    return rest.last;
  }

  /// Whether they have a word of substance in common.
  bool share_a_word(Run clause, const Sentence& other) const {
    const text::TermSet terms =
        text::terms_of(text::Span{sentences_[clause.first].span.start, sentences_[clause.last].span.end}.of(text_));
    return std::ranges::any_of(text::key_terms(other.folded), [&](const text::KeyTerm& term) {
      return (term.kind == text::TermKind::kWord || term.kind == text::TermKind::kPair) && terms.contains(term.text);
    });
  }

  /// Whether the sentence at `at` qualifies the clause, of which `last` is the last sentence taken so far.
  bool bears_on(Run clause, std::size_t last, std::size_t at) const {
    const Sentence& next = sentences_[at];
    if (next.in_table) return false;
    if (makes_exception(next.folded) && speaks_of_the_above(next.folded)) return true;
    if (at > clause.last + kReachOfCondition) return false;
    const bool follows = at == last + 1;
    const bool same_paragraph = next.line == sentences_[last].line;
    if (follows && !next.in_list && carries_on(next.folded)) return true;
    if (at == clause.last + 1 && same_paragraph) {
      const bool another_figure = is_figure(asked_) && states(asked_, next.folded) && share_a_word(clause, next);
      if (another_figure || sets_limit(next.folded) || (refers_back(next.folded) && has_negation(next.folded)))
        return true;
    }
    // An exception inside another paragraph is that paragraph's own.
    const bool opens_paragraph = next.line != sentences_[at - 1].line;
    return makes_exception(next.folded) &&
           (same_paragraph || follows || (opens_paragraph && !refers_back(next.folded) && share_a_word(clause, next)));
  }

  void take_conditions(Run clause) {
    std::size_t last = clause.last;
    for (std::size_t i = last + 1; i < sentences_.size(); ++i) {
      if (!bears_on(clause, last, i)) continue;
      const Sentence& next = sentences_[i];
      // Or it would seem to speak of the answer.
      if (refers_back(next.folded) && next.line == sentences_[i - 1].line) sentences_[i - 1].quoted = true;
      last = next.introduces() && i + 1 < sentences_.size() && sentences_[i + 1].in_list ? list_at(i + 1).last : i;
      take({i, last});
      i = last;
    }
  }

  std::string_view text_;
  AskedFor asked_;
  std::vector<Sentence> sentences_;
};

}  // namespace

std::vector<Span> whole_clause(std::string_view section, std::span<const Span> answering, AskedFor asked) {
  Section parsed(section, asked);
  for (const Span span : answering) parsed.quote(span);
  return parsed.quoted();
}

}  // namespace vouch::guards
