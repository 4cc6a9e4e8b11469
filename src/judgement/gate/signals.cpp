#include "judgement/gate/signals.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/text/script.hpp"
#include "judgement/guards/asked_for.hpp"

namespace vouch::gate {

Signals measure(const Reading& r) {
  const auto headings = text::terms_of(r.headings);
  const auto sentence = text::terms_of(std::format("{}\n{}", r.headings, r.sentence));
  const auto passage = text::terms_of(std::format("{}\n{}", r.headings, r.passage));
  const auto both = text::terms_of(std::format("{}\n{}\n{}", r.headings, r.passage, r.second_hop));
  const auto language = text::language_of(r.question);
  Signals s;
  s["logit"] = *r.leader.logit;
  s["slogit"] = r.sentence_logit;
  s["sim"] = r.leader.similarity;
  s["kw"] = r.leader.keywords;
  s["named"] = r.leader.named;
  s["margin"] = r.rival ? r.leader.rank - r.rival->rank : 10;
  s["rival_kw"] = r.rival ? r.rival->keywords : 0;
  s["rival_sim"] = r.rival ? r.rival->similarity : 0;
  s["pcov"] = coverage(r.words, passage);
  s["scov"] = coverage(r.words, sentence);
  s["hcov"] = coverage(r.words, headings);
  s["bcov"] = coverage(r.words, both);
  s["hop"] = !r.second_hop.empty();
  s["zh"] = language == text::Language::kChinese;
  s["cross"] = language != text::language_of(r.passage);
  s["words"] = static_cast<double>(r.words.size());
  double names = 0, numbers = 0, rarest = 0, unknown = 0, missing = 0, swapped = 0, found = 0, snames = 0,
         known_missing = 0, smissing = 0;
  for (std::size_t i = 0; i < r.words.size(); ++i) {
    const Word& w = r.words[i];
    const double lack = 1 - w.share_in(both);
    found += w.rarity * w.share_in(passage);
    missing += w.rarity * lack;
    smissing += w.rarity * (1 - w.share_in(sentence));
    if (w.name) snames += 1 - w.share_in(sentence);
    if (lack < 0.5) continue;
    names += w.name;
    numbers += w.number;
    unknown += w.rarity >= 1;
    known_missing += w.rarity < 1 ? w.rarity : 0;
    rarest = std::max(rarest, static_cast<double>(w.rarity));
    if (i + 1 < r.words.size() && r.words[i + 1].follows_word && r.words[i + 1].share_in(headings) >= 1) swapped = 1;
  }
  s["names"] = names;
  s["snames"] = snames;
  s["numbers"] = numbers;
  s["rarest"] = rarest;
  s["unknown"] = unknown;
  s["missing"] = missing;
  s["smissing"] = smissing;
  s["known_missing"] = known_missing;
  s["swapped"] = swapped;
  s["found"] = found;
  s["neg"] = has_negation(r.question) && !has_negation(r.sentence);
  s["sneg"] = !has_negation(r.question) && has_negation(r.sentence);
  s["opposite"] = has_opposite(r.words, sentence, passage);
  const auto kind = guards::asked_for(r.question);
  s["kind"] = static_cast<double>(std::to_underlying(kind));
  s["nofigure"] = !guards::states(kind, r.quotation);
  return s;
}

}  // namespace vouch::gate
