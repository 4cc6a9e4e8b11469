#include "knowledge/models/encoders/tokenizer.hpp"

#include <sentencepiece_processor.h>

#include <algorithm>

#include "base/system/mapped_file.hpp"

namespace vouch::models {
namespace {

// SentencePiece begins <unk> <s> </s>, and XLM-R <s> <pad> </s> <unk>, so every other id is one higher.
constexpr int kBegin = 0;
constexpr int kEnd = 2;
constexpr int kUnknown = 3;

}  // namespace

Tokenizer::Tokenizer() : pieces_(std::make_unique<sentencepiece::SentencePieceProcessor>()) {}
Tokenizer::~Tokenizer() = default;

Result<std::shared_ptr<const Tokenizer>> Tokenizer::load(const std::filesystem::path& path) {
  const system::MappedFile file = VOUCH_TRY(system::MappedFile::open(path));
  auto tokenizer = std::make_shared<Tokenizer>();
  auto& pieces = *tokenizer->pieces_;
  if (!pieces.LoadFromSerializedProto(file.bytes()).ok() || pieces.unk_id() != 0 || pieces.bos_id() != 1 ||
      pieces.eos_id() != 2) {
    return fail(ErrorCode::kInvalid,
                "cannot use " + path.string() + ": it is not a SentencePiece vocabulary like XLM-R's");
  }
  return tokenizer;
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  std::vector<int> ids = pieces_->EncodeAsIds(text);
  for (int& id : ids) id = id == 0 ? kUnknown : id + 1;
  return ids;
}

std::size_t Tokenizer::id_limit() const { return static_cast<std::size_t>(pieces_->GetPieceSize()) + 1; }

std::vector<int> single_sequence(std::span<const int> text, std::size_t max_tokens) {
  std::vector<int> ids{kBegin};
  ids.append_range(text.first(std::min(text.size(), max_tokens - 2)));
  ids.push_back(kEnd);
  return ids;
}

std::vector<int> pair_sequence(std::span<const int> first, std::span<const int> second, std::size_t max_tokens) {
  const std::size_t room = max_tokens - 4;
  const bool first_is_longer = first.size() > second.size();
  auto& longer = first_is_longer ? first : second;
  auto& shorter = first_is_longer ? second : first;
  shorter = shorter.first(std::min(shorter.size(), room / 2));
  longer = longer.first(std::min(longer.size(), room - shorter.size()));

  std::vector<int> ids = single_sequence(first, max_tokens);
  ids.push_back(kEnd);
  ids.append_range(second);
  ids.push_back(kEnd);
  return ids;
}

}  // namespace vouch::models
