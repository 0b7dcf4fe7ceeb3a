"""Which lone characters build words, and which only stand beside them."""

from collections import Counter
from functools import cache

from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.wordlists import zipf_frequencies

FREE = (
    "很较更均为将只仅呈该某各请并所第越就个来时当太最也都又再即及或而且则若把被从对于以由使让到至"
    "按其此每这那们着了得地是在与和有没未已应需能会要"
)
"""Words of grammar, which belong to no new word."""
PREFIXES = "元子父超预过欠非自亚反副半微抗伪准逆双负"
CLASSIFIERS = "型组号类级种项期段层位条点"
"""After a figure or letter, these make a label: A组, 2号."""
NEVER_FIRST = "中上下内里用本不可无后好一两几数岁年向常作做如因经见予占随"
NEVER_LAST = "中上下内里外前后间处出可不无好掉过起成完入去大小高低多少长短强弱快慢见用等一约常"


@cache
def suffixes() -> Counter[str]:
    """For each character, how many everyday words are a word of two characters and then it."""
    zipf, known = zipf_frequencies("zh"), Segmenter().jieba.has_word
    return Counter(
        word[2] for word in zipf.words() if len(word) == 3 and zipf[word[:2]] and known(word)
    )
