#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vouch::formats {

/// A spreadsheet's number format, such as "0.00%" or "yyyy年m月d日". It shows a value as Excel does, except that
/// thousands are not separated, which depends on the reader's region, and fractions are shown as decimals.
class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code = "General");

  /// The code of one of Excel's own formats. Those whose order of day and month depends on the region are year first.
  static std::string_view built_in(int id);

  std::string show(double value, bool dates_from_1904) const;

  /// A run of one format letter ("yyyy"), a placeholder ("0", "."), or literal text.
  struct Token {
    char kind;  ///< The letter or placeholder in lower case; '"' for literal text.
    std::string text;
  };

 private:
  struct Section {
    std::vector<Token> tokens;
    std::string condition;  ///< Such as ">=100"; usually empty.
  };

  std::vector<Section> sections_;
};

/// `days` since Excel's epoch, laid out by the date tokens. Nothing if it is not a date that Excel can show.
std::optional<std::string> show_date(const std::vector<NumberFormat::Token>& tokens, double days, bool from_1904);

}  // namespace vouch::formats
