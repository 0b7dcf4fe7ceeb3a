"""English words whose class is settled here rather than by the lexicon."""

from multiword.languages.tags import FIRST_CONTENT, Tag, listed

CLASSES = listed(
    {
        Tag.DETERMINER: """a an the this these those each every either neither some any no all
            both another such its their his her our my your whose several many much few fewer
            other others""",
        Tag.PREPOSITION: """about above according across after against along alongside amid among
            amongst around as at before behind below beneath beside besides between beyond by
            concerning despite during except for from in including into like near notwithstanding
            onto on over per pursuant regarding since than through throughout toward towards under
            unlike until upon versus via vs with within without due""",
        Tag.OF: "of",
        Tag.TO: "to",
        Tag.CONJUNCTION: """and or but nor although though because if unless whereas whether while
            whilst when whenever where whereby wherein wherever why how that so yet once &""",
        Tag.PRONOUN: """i me we us you he him she it they them who whom which what whatever
            whichever whoever itself themselves himself herself ourselves yourself myself
            something anything nothing everything someone anyone everyone nobody somebody anybody
            everybody none there ones""",
        Tag.AUXILIARY: """am is are was were be been being have has had having isn't aren't wasn't
            weren't hasn't haven't hadn't it's that's there's what's he's she's i'm we're they're
            you're i've we've they've you've""",
        Tag.MODAL: """can cannot could may might must shall should will would do does did can't
            couldn't won't wouldn't shouldn't don't doesn't didn't let's i'll we'll you'll they'll
            it'll i'd we'd you'd they'd""",
        Tag.PARTICLE: """not also very too just only even then thus hence therefore however
            moreover furthermore nevertheless nonetheless otherwise meanwhile here now still again
            already always never often sometimes usually rather quite almost more most less
            perhaps indeed instead ever etc e.g. i.e. e.g i.e eg ie et al respectively namely
            especially particularly mainly mostly generally typically currently recently
            previously approximately nearly really actually simply probably possibly likely
            finally thereby thereof therein herein hereby ago yes please together else soon
            inc corp ltd plc llc gmbh""",
        Tag.LIGHT_VERB: """said say says told include includes using become becomes became seem
            seems seemed provide provides consist consists suggest suggests indicate indicates
            describe describes propose proposes demonstrate demonstrates require requires allow
            allows involve involves""",
        Tag.POSSESSIVE: "'s",
        Tag.NUMBER: """hundred thousand million billion trillion hundreds thousands millions
            billions mln bln mn bn""",
        Tag.MEASURE: "one two three four five six seven eight nine ten eleven twelve twenty",
        Tag.VAGUE: """various different certain particular specific important significant
            substantial considerable possible available appropriate relevant necessary suitable
            sufficient adequate similar same previous following next last past recent present
            proposed existing given new novel good better best bad worse poor great greater
            greatest larger largest smaller smallest big bigger biggest higher highest lowest main
            major further additional own whole entire overall typical usual useful interesting
            excellent easy difficult simple numerous respective corresponding aforementioned
            former latter earlier later first second third fourth fifth key likely little slight
            obvious reasonable proper successful serious huge enough actual detailed increased
            reduced improved resulting remaining""",
        Tag.TIME: """year years month months week weeks day days today yesterday tomorrow tonight
            decade decades century centuries morning afternoon evening night weekend quarter qtr
            monday tuesday wednesday thursday friday saturday sunday january february march april
            june july august september october november december jan feb apr jun jul aug sep sept
            oct nov dec hour hours minute minutes seconds times""",
        Tag.UNIT: """percent pct cent cents cts dollars dlrs dlr euros pounds yen usd eur gbp stg
            kg mg g km cm mm nm ml m kw mw gw kwh mwh hz khz mhz ghz tonnes tons miles metres
            meters kilometres kilometers inches ft lb lbs mph rpm""",
        Tag.GENERIC: """number numbers amount amounts lot lots kind kinds sort variety range way
            ways thing things example examples case cases fact aspect aspects part parts use
            purpose purposes reason reasons result results basis importance role lack presence
            absence majority series couple instance respect regard view need idea issue issues
            question questions matter situation situations extent paper study studies figure
            figures fig table tables section sections chapter chapters page pages article
            articles paragraph annex appendix eq author authors detail details difference
            differences advantage advantages possibility addition term terms context manner
            course rest half total findings conclusion conclusions overview""",
    }
)

UNJOINED = frozenset(
    word for word, tag in CLASSES.items() if tag < FIRST_CONTENT or tag == Tag.MEASURE
) | frozenset(
    """up down out off away well re go age able less ship ion ant ate ally king pet let son ice pan
    red ration mental ties ions ants ages rest""".split()  # noqa: SIM905
)
"""Words that make no compound by standing beside another: "set up" is not "setup", nor "port ion"
"portion"."""

SHORTENED = frozenset(
    "mr mrs ms dr prof st fig figs eq eqs no nos vs al cf vol pp art sec ca approx".split()  # noqa: SIM905
)

FOREIGN = frozenset(
    """de la le les des du une est dans pour qui que avec sur der das und ist nicht mit ein eine zu
    von den dem auf sich el los las del una por para con es il di che della gli sono nel dos em uma
    het een van voor niet zijn och att det som og av ikke ja ei ett jest nie na sie se je ve bir bu
    yang dan untuk dengan ini ang ng mga ya wa kwa si cu az egy""".split()  # noqa: SIM905
)
"""The commonest words of other languages that are written in Latin letters."""

NO_PLURALS = frozenset(
    """news series species means https ftps smtps imaps ldaps amqps mqtts rtmps rtsps cors dos saas
    paas iaas sars mers nats kubernetes postgres""".split()  # noqa: SIM905
)
"""Words that only look like plurals, even in small letters."""

PLURAL_NAMES = frozenset(
    """Windows Teams Sheets Slides Docs Rails Pandas Outposts Reuters Gates Bayes Alps
    Philippines Americas""".split()  # noqa: SIM905
)
"""Names that spell the plural of another word."""

_IRREGULAR_ENDINGS = {
    ("a", "on"): "criteria phenomena automata",
    ("a", "um"): "spectra strata bacteria maxima minima optima curricula",
    ("i", "us"): "nuclei stimuli radii loci fungi",
    ("ices", "ex"): "indices vertices vortices",
    ("es", "is"): "axes analyses parentheses",
    ("es", ""): "buses gases lenses biases",
    ("s", ""): "metrics heuristics",
    ("ves", "f"): "leaves shelves",
    ("ice", "ouse"): "mice lice",
}
"""A plural's ending and its singular's, with words that the general rules get wrong."""

IRREGULAR_PLURALS = {
    plural: plural.removesuffix(ending) + replacement
    for (ending, replacement), plurals in _IRREGULAR_ENDINGS.items()
    for plural in plurals.split()
} | {
    "children": "child",
    "feet": "foot",
    "teeth": "tooth",
    "geese": "goose",
    "men": "man",
    "corpora": "corpus",
    "genera": "genus",
    "lives": "life",
}
