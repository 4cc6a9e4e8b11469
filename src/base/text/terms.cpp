#include "base/text/terms.hpp"

#include <unicode/uchar.h>

#include <algorithm>

#include "base/text/numerals.hpp"
#include "base/text/script.hpp"
#include "base/text/stem.hpp"

namespace vouch::text {
namespace {

constexpr std::size_t kLongestCode = 40;

bool is_digit(char32_t character) { return character >= '0' && character <= '9'; }

bool is_letter(char32_t character) {
  if (character < 0x80) return character >= 'a' && character <= 'z';
  return !is_han(character) && (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

class Scanner {
 public:
  Scanner(std::string_view text, const std::function<void(const Term&)>& visit) : text_(text), visit_(visit) {}

  void scan() {
    while (at_ < text_.size()) {
      const char32_t next = peek(at_);
      if (is_han(next)) {
        chinese();
      } else if (is_letter(next) || is_digit(next)) {
        compound();
      } else {
        next_character(text_, at_);
      }
    }
  }

 private:
  char32_t peek(std::size_t at) const { return at < text_.size() ? next_character(text_, at) : U'\0'; }

  void emit(std::string_view term, TermKind kind, std::size_t start) const { visit_({term, kind, {start, at_}}); }
  void emit_as_written(TermKind kind, std::size_t start) const { emit(text_.substr(start, at_ - start), kind, start); }

  void chinese() {
    std::u32string numeral;
    std::size_t numeral_start = at_;
    for (std::size_t previous = at_; is_han(peek(at_));) {
      const std::size_t start = at_;
      const char32_t character = next_character(text_, at_);
      emit_as_written(TermKind::kCharacter, start);
      if (previous != start) emit_as_written(TermKind::kPair, previous);
      previous = start;
      if (!is_chinese_numeral(character)) continue;
      if (numeral.empty()) numeral_start = start;
      numeral += character;
      if (is_chinese_numeral(peek(at_))) continue;
      if (const auto value = chinese_numeral(numeral)) emit(std::to_string(*value), TermKind::kNumber, numeral_start);
      numeral.clear();
    }
  }

  /// Words and numbers that touch, or are joined by hyphens.
  void compound() {
    const std::size_t start = at_;
    std::string joined;
    bool letters = false;
    bool digits = false;
    do {
      if (peek(at_) == '-' || peek(at_) == '_') ++at_;
      const bool is_number = is_digit(peek(at_));
      joined += is_number ? number() : word();
      (is_number ? digits : letters) = true;
    } while (joins_on());
    if (letters && digits && joined.size() <= kLongestCode) emit(joined, TermKind::kCode, start);
  }

  bool joins_on() const {
    const char32_t next = peek(peek(at_) == '-' || peek(at_) == '_' ? at_ + 1 : at_);
    return is_letter(next) || is_digit(next);
  }

  std::string_view word() {
    const std::size_t start = at_;
    while (is_letter(peek(at_))) next_character(text_, at_);
    const std::string_view written = text_.substr(start, at_ - start);
    if (const auto value = english_numeral(written)) {
      emit(std::to_string(*value), TermKind::kNumber, start);
    } else {
      emit(stem(written), TermKind::kWord, start);
    }
    return written;
  }

  std::string number() {
    const std::size_t start = at_;
    std::string digits;
    for (; is_digit(peek(at_)) || (peek(at_) == '.' && is_digit(peek(at_ + 1))) || at_thousands_comma(); ++at_) {
      if (text_[at_] != ',') digits += text_[at_];
    }
    if (std::ranges::count(digits, '.') == 1) {  // 10.00 is 10, but version 1.2.0 stays.
      digits.erase(digits.find_last_not_of('0') + 1);
      if (digits.ends_with('.')) digits.pop_back();
    }
    emit(digits, TermKind::kNumber, start);
    return digits;
  }

  bool at_thousands_comma() const {
    return peek(at_) == ',' && is_digit(peek(at_ + 1)) && is_digit(peek(at_ + 2)) && is_digit(peek(at_ + 3)) &&
           !is_digit(peek(at_ + 4));
  }

  std::string_view text_;
  const std::function<void(const Term&)>& visit_;
  std::size_t at_ = 0;
};

}  // namespace

void for_each_term(std::string_view folded, const std::function<void(const Term&)>& visit) {
  Scanner(folded, visit).scan();
}

TermSet terms_of(std::string_view text) {
  TermSet terms;
  for_each_term(fold(text), [&](const Term& term) { terms.emplace(term.text); });
  return terms;
}

}  // namespace vouch::text
