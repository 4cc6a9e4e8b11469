#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "knowledge/models/encoders/encoder.hpp"

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace vouch::models {

/// A SentencePiece vocabulary, numbered as XLM-R numbers it. Any thread may call any method.
class Tokenizer final : public TokenCounter {
 public:
  /// Invalid: the file is not such a vocabulary.
  static Result<std::shared_ptr<const Tokenizer>> load(const std::filesystem::path& path);

  Tokenizer();
  ~Tokenizer() override;

  /// The text's ids, without markers. Text that spells a marker, such as "</s>", is ordinary text.
  std::vector<int> encode(std::string_view text) const;
  std::size_t count(std::string_view text) const override { return encode(text).size(); }

  /// Every id is below this.
  std::size_t id_limit() const;

 private:
  std::unique_ptr<sentencepiece::SentencePieceProcessor> pieces_;
};

/// `<s> text </s>`, with the text's end cut off to fit `max_tokens`.
std::vector<int> single_sequence(std::span<const int> text, std::size_t max_tokens);

/// `<s> first </s></s> second </s>`. To fit `max_tokens` the longer text is cut, and then both alike.
std::vector<int> pair_sequence(std::span<const int> first, std::span<const int> second, std::size_t max_tokens);

}  // namespace vouch::models
