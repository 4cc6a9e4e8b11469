"""Writes the values that the encoders' tests compare against: what `transformers` gives in fp32.

Run it with a Python that has torch and transformers. It fetches the default models itself.
"""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

EMBEDDER = ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42")
RERANKER = ("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825")
OUTPUT = Path(__file__).resolve().parent.parent / "tests/knowledge/models/encoders/references.json"

TEXTS = {
    "english_question": "How much does a replacement debit card cost?",
    "english": "A lost debit card is replaced for a fee of 10 yuan, unless it was damaged when issued.",
    "chinese_question": "补办借记卡要多少钱？",
    "chinese": "借记卡遗失后可到任一网点补办，每张收取工本费10元；因卡片质量问题换卡的除外。",
    "traditional": "員工請年假須提前三個工作天申請，並經部門主管核准。",
    "mixed": "请在App里打开Settings，把VPN切换到HK-02节点 (port 8443)。",
    "full_width": "ＡＴＭ单日限额２００００元，型号ＸＺ－９０００\u3000（Ⅱ类账户①）",
    "emoji": "Thanks 👍🏽 转账成功了🎉 👨\u200d👩\u200d👧 🫠🫠 𪚥𪚥",
    "spacing": "  Step 1:\tsign in.\r\n\r\nStep 2:   pay\u00a0the cafe\u0301's bill.",
    "empty": "",
    "long_english": " ".join(f"Branch {n} opens at {7 + n % 4} and replaces cards for {n} yuan." for n in range(40)),
    "long_chinese": "".join(f"第{n}条：逾期{n + 3}天的，按日收取万分之五的利息。" for n in range(36)),
}

PAIRS = [
    *(("english_question", text) for text in ("english", "chinese", "traditional", "emoji", "empty", "long_english")),
    *(("chinese_question", text) for text in ("english", "chinese", "mixed", "full_width", "spacing", "long_chinese")),
    ("long_english", "chinese"),
    ("long_english", "long_chinese"),
]


def rounded(vector: torch.Tensor) -> list[float]:
    return [round(value, 4) for value in torch.nn.functional.normalize(vector, dim=0).tolist()]


def embeddings() -> list[dict[str, Any]]:
    name, revision = EMBEDDER
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModel.from_pretrained(name, revision=revision).eval()
    cases = []
    for key, text in TEXTS.items():
        inputs = tokenizer([text], truncation=True, max_length=128, return_tensors="pt")
        rows = model(**inputs).last_hidden_state[0]
        case = {"text": key, "ids": inputs["input_ids"][0].tolist(), "mean": rounded(rows.mean(0))}
        if key == "chinese":
            case["first_token"] = rounded(rows[0])
        cases.append(case)
    return cases


def scores() -> list[dict[str, Any]]:
    name, revision = RERANKER
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForSequenceClassification.from_pretrained(name, revision=revision).eval()
    cases = []
    for query, text in PAIRS:
        inputs = tokenizer([TEXTS[query]], [TEXTS[text]], truncation=True, max_length=512, return_tensors="pt")
        logit = round(model(**inputs).logits.item(), 4)
        cases.append({"query": query, "text": text, "ids": inputs["input_ids"][0].tolist(), "logit": logit})
    return cases


def one_a_line(cases: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]"


def main() -> None:
    torch.set_grad_enabled(False)
    texts = json.dumps(TEXTS, ensure_ascii=False, indent=0)
    OUTPUT.write_text(
        f'{{"texts": {texts},\n"embeddings": {one_a_line(embeddings())},\n"scores": {one_a_line(scores())}}}\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
