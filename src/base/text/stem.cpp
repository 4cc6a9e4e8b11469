#include "base/text/stem.hpp"

#include <sqlite3.h>

#include <array>
#include <stdexcept>

namespace vouch::text {
namespace {

/// SQLite's full-text extension has the stemmer, and lends it only through a connection.
class Stemmer {
 public:
  Stemmer() {
    fts5_api* api = nullptr;
    sqlite3_stmt* request = nullptr;
    sqlite3_open(":memory:", &connection_);
    sqlite3_prepare_v2(connection_, "SELECT fts5(?)", -1, &request, nullptr);
    sqlite3_bind_pointer(request, 1, static_cast<void*>(&api), "fts5_api_ptr", nullptr);
    sqlite3_step(request);
    sqlite3_finalize(request);
    void* context = nullptr;
    std::array<const char*, 1> splitter = {"ascii"};
    if (api == nullptr || api->xFindTokenizer(api, "porter", &context, &methods_) != SQLITE_OK ||
        methods_.xCreate(context, splitter.data(), 1, &tokenizer_) != SQLITE_OK) {
      throw std::runtime_error("this SQLite was built without FTS5");
    }
  }
  Stemmer(const Stemmer&) = delete;
  Stemmer& operator=(const Stemmer&) = delete;
  ~Stemmer() {
    methods_.xDelete(tokenizer_);
    sqlite3_close(connection_);
  }

  std::string stem(std::string_view word) const {
    std::string result;
    const auto keep = [](void* into, int /*flags*/, const char* token, int size, int /*start*/, int /*end*/) {
      static_cast<std::string*>(into)->append(token, size);
      return SQLITE_OK;
    };
    methods_.xTokenize(tokenizer_, &result, FTS5_TOKENIZE_DOCUMENT, word.data(), static_cast<int>(word.size()), keep);
    return result;
  }

 private:
  sqlite3* connection_ = nullptr;
  fts5_tokenizer methods_{};
  Fts5Tokenizer* tokenizer_ = nullptr;
};

}  // namespace

std::string stem(std::string_view word) {
  thread_local const Stemmer kStemmer;
  return kStemmer.stem(word);
}

}  // namespace vouch::text
