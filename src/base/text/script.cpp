#include "base/text/script.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "base/text/icu.hpp"
#include "base/text/utf8.hpp"

namespace vouch::text {
namespace {

constexpr char32_t kFirstHan = 0x3400;
constexpr char32_t kLastCommonHan = 0x9FFF;

bool is_common_han(char32_t character) { return character >= kFirstHan && character <= kLastCommonHan; }

char16_t transliterate(char16_t character) {
  static std::mutex mutex;
  static const std::unique_ptr<icu::Transliterator> kToSimplified(icu_call(
      [](UErrorCode& status) { return icu::Transliterator::createInstance("Hant-Hans", UTRANS_FORWARD, status); }));
  icu::UnicodeString converted(character);
  const std::scoped_lock lock(mutex);
  kToSimplified->transliterate(converted);
  if (converted == u"帐") return u'账';  // 帳戶 in Taiwan is 账户 on the mainland, not 帐户.
  return converted.length() == 1 && is_common_han(converted[0]) ? converted[0] : character;
}

/// ICU takes microseconds for a character, so each is asked about once.
char16_t simplified(char32_t character) {
  static std::array<std::atomic<char16_t>, kLastCommonHan - kFirstHan + 1> known{};
  auto& slot = known[character - kFirstHan];
  if (slot.load(std::memory_order_relaxed) == 0) slot = transliterate(static_cast<char16_t>(character));
  return slot.load(std::memory_order_relaxed);
}

}  // namespace

bool is_han(char32_t character) {
  return is_common_han(character) || character == U'〇' || (character >= 0x20000 && character <= 0x323AF);
}

Language language_of(std::string_view text) {
  std::size_t han = 0;
  std::size_t words = 0;
  bool in_word = false;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    const bool letter = !is_han(character) && u_isalpha(static_cast<UChar32>(character)) != 0;
    han += is_han(character) ? 1 : 0;
    words += letter && !in_word ? 1 : 0;
    in_word = letter;
  }
  return han > words ? Language::kChinese : Language::kEnglish;
}

std::string simplify(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0; at < text.size();) {
    std::size_t start = at;
    const char32_t character = next_character(text, at);
    if (is_common_han(character)) U8_APPEND_UNSAFE(result, start, simplified(character));  // Three bytes for three.
  }
  return result;
}

std::string fold(std::string_view text) {
  static const icu::Normalizer2* const kFolder = icu_call(icu::Normalizer2::getNFKCCasefoldInstance);
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded, static_cast<std::int32_t>(text.size()));
  UErrorCode status = U_ZERO_ERROR;
  kFolder->normalizeUTF8(0, text, sink, nullptr, status);
  std::string straight;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = folded.find("’", copied)) != std::string::npos; copied = at + 3) {
    straight.append(folded, copied, at - copied) += '\'';
  }
  return simplify(straight.append(folded, copied));
}

}  // namespace vouch::text
